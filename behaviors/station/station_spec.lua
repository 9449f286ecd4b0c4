local spec = require "wits.spec"

it("both streams keep flowing through the doors, and nobody is stuck", function()
  spec.across_seeds(3, function()
    local world = spec.scene "scene.lua"
    world:step(3600)
    for _, stream in ipairs { "leaving", "arriving" } do
      assert.is_true(world:team(stream).served > 70, world:team(stream).served)
      assert.equal(0, world:team(stream).held_up)
    end
    assert.is_true(#world:agents() < 120)
  end)
end)

it("a commuter that cannot get through waits, and goes on when it can", function()
  local world, at = spec.world "C..D..E"
  world.map:set(at.D, "wall")
  local commuter =
    world:spawn("commuter.lua", { position = at.C, team = 1, blackboard = { exit = at.E } })
  assert.agent(commuter).enters("wait", { within = 0.1 })
  world.map:set(at.D, "floor")
  world:step(180)
  assert.equal(1, world:team(1).served)
end)
