-- Two streams of commuters, between the street in the west and the trains in the east.
local wits = require "wits"

local WEST, EAST, ROWS = 2, 46, 15

---@param world wits.World
---@param from number
---@param to number
local function enter(world, from, to)
  local position = { from, 2 + ROWS * math.random() }
  if not world:nearest { near = position, radius = 1 } then
    world:spawn("commuter.lua", {
      position = position,
      max_speed = 2.5 + math.random(),
      team = from < to and "leaving" or "arriving",
      blackboard = { exit = { to, 2 + ROWS * math.random() } },
    })
  end
end

return wits.scene {
  map = "station.map",
  settings = { rate = 2.5 }, -- commuters a second, each way

  setup = function(world)
    assert(world:load "commuter.lua")
  end,

  update = function(world, settings)
    for _, ends in ipairs { { WEST, EAST }, { EAST, WEST } } do
      if math.random() < settings.rate * world.dt then
        enter(world, ends[1], ends[2])
      end
    end
  end,
}
