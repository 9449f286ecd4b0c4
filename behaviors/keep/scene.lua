-- A level in 3D. The courier takes the bridge while the door is open, and the ledge when it is
-- shut. A second walks under the bridge, and the raven flies over it all.
local level = require "level"
local wits = require "wits"

local DOOR = wits.vec(18.5, 9, 0)

---@param world wits.World
---@param file string
---@param home wits.Point
---@param away wits.Point
local function send(world, file, home, away)
  world:spawn(file, { position = home, blackboard = { home = home, away = away } })
end

return wits.scene {
  settings = { open_for = 14, shut_for = 20 }, -- seconds

  map = function()
    return assert(wits.nav.bake {
      level,
      radius = 0.4,
      climb = 0.5,
      cell_size = 0.2,
      cell_height = 0.1,
      links = { { { 13.8, 18.5, 4 }, { 17.8, 18.5, 4 }, kind = "jump" } },
    })
  end,

  air = function()
    return assert(wits.nav.octree { level, radius = 0.4 })
  end,

  setup = function(world)
    send(world, "courier.lua", { 3, 9, 0 }, { 31, 12, 0 })
    send(world, "courier.lua", { 14, 2, -3 }, { 14, 20, -3 })
    send(world, "raven.lua", { 3, 3, 1.5 }, { 32, 4, 10.5 })
  end,

  -- The door waits for anyone who is in it.
  update = function(world, settings)
    local map = world.map --[[@as wits.Mesh]]
    local is_due_open = world.time % (settings.open_for + settings.shut_for) < settings.open_for
    if is_due_open ~= map:walkable(DOOR) and not world:nearest { near = DOOR, radius = 2 } then
      map:set({ flag = "door" }, { wall = not is_due_open })
    end
  end,
}
