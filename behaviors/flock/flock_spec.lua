local spec = require "wits.spec"
local wits = require "wits"

---How far each goes the way of those near it: 1 if all do, and about 0 by chance.
local function order_of(birds)
  local sum = 0
  for _, bird in ipairs(birds) do
    local heading = wits.vec(0, 0)
    for _, mate in ipairs(bird:find { tag = "bird", radius = 4 }) do
      heading = heading + mate.velocity
    end
    sum = sum + heading:normalized():dot(bird.velocity:normalized())
  end
  return sum / #birds
end

it("birds that start every which way form flocks, and keep flying", function()
  spec.across_seeds(3, function()
    local world = spec.scene("scene.lua", { settings = { hawks = 0 } })
    world:step(10)
    assert.is_true(order_of(world:agents()) < 0.6)
    world:step(1200)
    local speed = 0
    for _, bird in ipairs(world:agents()) do
      speed = speed + bird.speed / #world:agents()
    end
    assert.is_true(order_of(world:agents()) > 0.7 and speed > 2.5)
  end)
end)

it("a bird keeps its distance from a hawk that stoops", function()
  local world = spec.world()
  local hawk = world:spawn("hawk.lua", { tags = "hawk" })
  assert.agent(hawk).enters("soar", { within = 0.1 })
  world:step(470)
  local bird = world:spawn("bird.lua", { tags = "bird", position = hawk.position + { 0, 4 } })
  assert.agent(hawk).enters("stoop", { within = 1 })
  assert.agent(hawk).is_not.reaches(bird, { within = 3 })
end)
