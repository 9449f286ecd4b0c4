-- A flock and a hawk: wits run scene.lua --set birds=500
local wits = require "wits"

return wits.scene {
  map = "grove.map",
  settings = { birds = 60, hawks = 1 },

  setup = function(world, settings)
    for i = 1, settings.birds + settings.hawks do
      local kind = i <= settings.birds and "bird" or "hawk"
      world:spawn(kind .. ".lua", {
        position = world.map:random_point(),
        facing = 2 * math.pi * math.random(),
        radius = 0.25,
        team = kind, -- flock-mates are those of one team
        tags = kind,
      })
    end
  end,
}
