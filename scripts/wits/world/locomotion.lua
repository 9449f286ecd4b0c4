-- How an agent gets about: the options that a behavior, `spawn` and the agent's own fields share.
local arguments = require "wits.arguments"
local core = require "wits.core"
local suggest = require "wits.suggest"

local LIMIT, SETTING = arguments.between(1e-6, 1e6), arguments.between(0, 1e6)
local LAYERS = arguments.list_of(
  arguments.rule("", function(value)
    return math.type(value) == "integer" and value >= 1 and value <= 16
  end),
  "a list of whole numbers from 1 to 16"
)

local METHODS = { "none", "force", "rvo", "orca" }

-- Each is a word, or a table of that word and options.
local PARTS = {
  body = {
    word = arguments.one_of("kinematic", "dynamic", "car"),
    options = {
      max_acceleration = LIMIT,
      max_turn_rate = LIMIT,
      max_angular_acceleration = LIMIT,
      turning_radius = LIMIT,
    },
  },
  avoidance = {
    word = arguments.one_of(table.unpack(METHODS)),
    options = {
      neighbours = arguments.whole(0),
      range = SETTING,
      horizon = SETTING,
      wall_horizon = SETTING,
      height = SETTING,
      priority = arguments.whole(-1000000),
      layers = LAYERS,
      avoids = LAYERS,
    },
  },
}
local FILTER = { avoid = arguments.texts, require = arguments.texts, costs = arguments.table }

local locomotion = {}

---@type table<string, wits.Rule>
locomotion.RULES = {
  body = arguments.either(PARTS.body.word, arguments.table),
  avoidance = arguments.either(arguments.one_of(false, table.unpack(METHODS)), arguments.table),
  filter = arguments.table,
  flying = arguments.flag,
  driven = arguments.flag,
}

local NAMES = suggest.names(locomotion.RULES)

---Checks the inside of a value that has passed its rule.
---@param name string
---@param value any
function locomotion.check(name, value)
  local part = type(value) == "table" and PARTS[name]
  if name == "filter" then
    arguments.options(value, FILTER, name)
  elseif part then
    arguments.check_named(value, part.options, name)
    if value[1] ~= nil or name == "body" then
      arguments.check(value[1], part.word, "the first item of " .. name)
    end
  end
end

---Picks these options out of others.
---@param given table
---@param base table? gives those that are left out
---@return table? picked nil if there are none
function locomotion.pick(given, base)
  local picked = nil
  for _, name in ipairs(NAMES) do
    local value = given[name]
    if value ~= nil then
      locomotion.check(name, value)
    elseif base then
      value = base[name]
    end
    if value ~= nil then
      picked = picked or {}
      picked[name] = core.copy(value)
    end
  end
  return picked
end

---Raises for one that this world cannot take, such as a flag that its map lacks.
---@param bridge userdata
---@param picked table?
function locomotion.try(bridge, picked)
  for _, name in ipairs(picked and NAMES or {}) do
    core.resolve_locomotion(bridge, name, picked and picked[name])
  end
end

---@param agent wits.Agent
---@param picked table?
function locomotion.apply(agent, picked)
  for name, value in next, picked or {} do
    core.set_locomotion(agent, name, value)
  end
end

---@return boolean
local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in next, a do
    if not same(value, b[key]) then
      return false
    end
  end
  for key in next, b do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---After a reload: the agents that had what their behavior said take what it says now.
---@param state wits.world.State
---@param loaded wits.LoadedBehavior
---@param before table?
function locomotion.reload(state, loaded, before)
  local now = loaded.behavior.locomotion or {}
  for _, name in ipairs(NAMES) do
    local old = core.resolve_locomotion(state.bridge, name, (before or {})[name])
    local changed = not same(old, core.resolve_locomotion(state.bridge, name, now[name]))
    for _, agent in ipairs(changed and state.world:agents() or {}) do
      if core.behavior_of(agent) == loaded.id and same(old, core.get_locomotion(agent, name)) then
        core.set_locomotion(agent, name, now[name])
      end
    end
  end
end

return locomotion
