local spec = require "wits.spec"
local wits = require "wits"

describe("a villager", function()
  local world, at

  local function furnish(kind, seats, ...)
    local objects = {}
    for i, position in ipairs { ... } do
      objects[i] = world:spawn(nil, {
        position = position,
        avoidance = false,
        blackboard = { seats = wits.key.resource(seats) },
      })
    end
    world.bb[kind] = objects
    return table.unpack(objects)
  end

  local function villager(needs)
    return world:spawn("villager.lua", { position = at.V, blackboard = needs })
  end

  before_each(function()
    world, at = spec.world [[
      ################
      #A..V.........B#
      #..............#
      ################]]
    assert(world:load "villager.lua")
  end)

  it("sees to its greatest need first", function()
    furnish("tables", 1, at.A)
    furnish("beds", 1, at.B)
    local agent = villager { hunger = 65, fatigue = 95 }
    assert.agent(agent).enters("sleep", { within = 0.3 })
    assert.agent(agent).eventually("fatigue < 1", { within = 15 })
    assert.agent(agent).enters("eat", { within = 0.5 })
  end)

  it("takes the nearest free bed, and the next villager the other", function()
    local near, far = furnish("beds", 1, at.A, at.B)
    local first, second = villager { fatigue = 90 }, villager { fatigue = 90 }
    assert.agent(first).reaches(near)
    assert.agent(second).reaches(far)
  end)

  it("strolls until a seat comes free", function()
    furnish("wells", 1, at.A)
    villager { thirst = 90 }
    local second = villager { thirst = 90 }
    assert.agent(second).enters("stroll", { within = 0.3 })
    assert.agent(second).enters("drink", { within = 4 })
  end)

  it("finishes its meal, however tired it gets", function()
    furnish("tables", 1, at.A)
    furnish("beds", 1, at.B)
    local agent = villager { hunger = 70 }
    assert.agent(agent).enters "seated"
    agent.bb.fatigue = 100
    assert.agent(agent).stays_in("eat", { during = 3 })
    assert.agent(agent).enters("sleep", { within = 2 })
  end)

  it("works when nothing presses", function()
    furnish("fields", 3, at.B)
    assert.agent(villager {}).eventually "world.grain > 0"
  end)
end)

it("the village seats nobody twice, and meets every need without dithering", function()
  spec.across_seeds(2, function()
    local world, met = spec.scene "scene.lua", {}
    for _ = 1, 150 do
      world:step(60)
      local seated = {}
      for _, agent in ipairs(world:agents { tag = "villager" }) do
        if agent:is_in "seated" then
          local place = agent.bb.place
          seated[place], met[agent.id .. agent:active()[1]] = (seated[place] or 0) + 1, true
          assert.is_true(seated[place] <= place.bb.seats)
        end
      end
    end
    for _, agent in ipairs(world:agents { tag = "villager" }) do
      assert(met[agent.id .. "eat"] and met[agent.id .. "drink"] and met[agent.id .. "sleep"])
    end
    assert.same({}, world:warnings())
  end)
end)
