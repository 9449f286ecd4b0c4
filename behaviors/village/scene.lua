-- Villagers share too few beds, seats and buckets: wits run scene.lua --set villagers=20
local wits = require "wits"

-- Each is { x, y, seats }.
local PLACES = {
  beds = { { 1.5, 1.5, 1 }, { 4.5, 1.5, 1 }, { 6.5, 1.5, 1 }, { 9.5, 1.5, 1 } },
  tables = { { 24.5, 2.5, 2 }, { 28.5, 2.5, 2 } },
  wells = { { 13.5, 7.5, 1 }, { 28.5, 13.5, 1 } },
  fields = { { 3.5, 12.5, 3 }, { 9.5, 12.5, 3 } },
}

return wits.scene {
  map = "village.map",
  settings = { villagers = 10 },

  setup = function(world, settings)
    assert(world:load "villager.lua")
    for kind, places in pairs(PLACES) do
      local objects = {}
      for i, place in ipairs(places) do
        local blackboard = { seats = wits.key.resource(place[3]) }
        objects[i] = world:spawn(nil, {
          position = { place[1], place[2] },
          tags = kind,
          blackboard = blackboard,
          avoidance = false, -- a place, not a body in the way
        })
      end
      world.bb[kind] = objects
    end
    for _ = 1, settings.villagers do
      local needs =
        { hunger = math.random(70), thirst = math.random(70), fatigue = math.random(70) }
      world:spawn(
        "villager.lua",
        { position = world.map:random_point(), tags = "villager", blackboard = needs }
      )
    end
  end,
}
