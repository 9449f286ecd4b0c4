-- The ends of a path, as they are typed.
local core = require "wits.core"
local fault = require "wits.nav.import.fault"
local suggest = require "wits.suggest"

local FARTHEST = 1e9

local ends = {}

---@param map wits.Map
---@param x number
---@param y number
---@return wits.Vec
local function on_lowest_floor(map, x, y)
  ---@cast map wits.Mesh
  return core.vec(x, y, map.kind == "mesh" and map:floors({ x, y })[1] or 0)
end

---@param map wits.Map
---@param x number
---@param y number
---@return wits.Vec
local function centre_of(map, x, y)
  if map.kind ~= "grid" then
    return on_lowest_floor(map, x, y)
  end
  ---@cast map wits.Grid
  return (map.from_tile or map.centre)(map, x --[[@as integer]], y --[[@as integer]])
end

---@param text string
---@return number[]? numbers two or three
local function numbers_in(text)
  local numbers = {}
  for word in (text:match "^%s*%((.*)%)%s*$" or text):gmatch "[^,]*" do
    local number = tonumber(word)
    if not (number and math.abs(number + 0.0) <= FARTHEST) then
      return nil
    end
    numbers[#numbers + 1] = number
  end
  return (#numbers == 2 or #numbers == 3) and numbers or nil
end

---@param map wits.Map
---@param text string a cell, a point, or the name of a spawn
---@return wits.Vec?
---@return string? message
function ends.read(map, text)
  local numbers = numbers_in(text)
  if numbers then
    local x, y, z = table.unpack(numbers)
    local is_cell = math.type(x) == "integer" and math.type(y) == "integer" and not z
    return z and core.vec(x, y, z) or (is_cell and centre_of or on_lowest_floor)(map, x, y)
  elseif map.spawns[text] then
    return map.spawns[text].position
  end
  local names = suggest.names(map.spawns)
  local spawns = #names > 0 and ", or one of the spawns " .. fault.list(names) or ""
  return nil,
    ("%s must be a cell like 3,4 or a point like 3.5,4.25%s"):format(fault.quote(text), spawns)
end

---@param map wits.Map
---@param point wits.Point the centre of a square cell, as a scenario gives it
---@return wits.Vec
function ends.of_query(map, point)
  local x, y = math.min(point[1], FARTHEST), math.min(point[2], FARTHEST)
  return centre_of(map, math.floor(x), math.floor(y))
end

return ends
