-- Checks that the constructors of maps share.
local core = require "wits.core"
local suggest = require "wits.suggest"

local options = {}

---Raises for the first name in `given` that `known` lacks, or whose value is of another type.
---@param given table
---@param known table<any, string> the types that each option takes, as "string or table"
---@param what string whose options these are
function options.check(given, known, what)
  if type(given) ~= "table" then
    core.raise(("%s takes a table of options, not a %s"):format(what, type(given)))
  end
  local names = suggest.names(given)
  for key in next, given do
    names[#names + 1] = type(key) ~= "string" and key or nil
  end
  for _, name in ipairs(names) do
    if not known[name] then
      core.raise(("unknown option '%s' of %s%s"):format(name, what, suggest.hint(name, known)))
    elseif not known[name]:find(type(given[name]), 1, true) then
      local label = name == 1 and "the first value" or name
      core.raise(
        ("%s of %s must be a %s, not a %s"):format(label, what, known[name], type(given[name]))
      )
    end
  end
end

---@param given any
---@param what string whose options these are
---@return table named the fields that are no part of its list
function options.without_list(given, what)
  if type(given) ~= "table" then
    core.raise(("%s takes a table of options, not a %s"):format(what, type(given)))
  end
  local named = options.union(given)
  for index = 1, #given do
    named[index] = nil
  end
  return named
end

---@param ... table from the weakest to the strongest
---@return table all their fields
function options.union(...)
  local all = {}
  for _, source in ipairs { ... } do
    for name, value in next, source do
      all[name] = value
    end
  end
  return all
end

---@param value any
---@param choices table its keys are the right values
---@param what string
---@return any chosen `choices[value]`
function options.choose(value, choices, what)
  if not choices[value] then
    core.raise(("unknown %s '%s'%s"):format(what, value, suggest.hint(value, choices)))
  end
  return choices[value]
end

---@param first string[]
---@param found table<string, true>
---@return string[] names `first` in order, then the rest sorted
local function in_order(first, found)
  local names, seen = {}, {}
  for _, list in ipairs { first, suggest.names(found) } do
    for _, name in ipairs(list) do
      names[#names + 1] = not seen[name] and name or nil
      seen[name] = true
    end
  end
  return names
end

---The flags and the areas of a new map: those declared, and those that its terrain uses.
---@param declared { flags: string[]?, areas: string[]? }
---@param ... table<any, any> tables whose values are terrain
---@return string[] flags
---@return string[] areas
function options.names(declared, ...)
  local flags, areas = {}, {}
  for _, terrains in ipairs { ... } do
    for _, terrain in next, terrains do
      if type(terrain) == "table" then
        areas[terrain.area or false] = true
        local list = type(terrain.flags) == "table" and terrain.flags or { terrain.flags }
        for _, flag in ipairs(list) do
          flags[flag] = true
        end
      end
    end
  end
  return in_order(declared.flags or {}, flags),
    in_order({ "ground", table.unpack(declared.areas or {}) }, areas)
end

return options
