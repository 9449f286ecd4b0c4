local spec = require "wits.spec"

local function open(settings)
  local world = spec.scene("scene.lua", { settings = settings })
  return world, table.unpack(world:agents())
end

describe("the courier", function()
  it("takes the bridge while the door is open", function()
    local _, courier = open()
    assert.agent(courier).reaches({ 14, 9.5, 0 }, { within = 4, distance = 1.5 })
    assert.agent(courier).reaches(courier.bb.away, { within = 5 })
  end)

  it("turns back when the door shuts, and jumps to the wall", function()
    local _, courier = open { open_for = 2, shut_for = 100 }
    assert.agent(courier).enters("crouch", { within = 12 })
    assert.near(4, courier.position.z, 0.2)
    assert.agent(courier).reaches(courier.bb.away, { within = 8 })
    assert.agent(courier).enters("leap", { within = 10 })
    assert.agent(courier).reaches(courier.bb.home, { within = 8 })
  end)

  it("in the moat passes under the bridge", function()
    local _, _, courier = open()
    assert.agent(courier).reaches({ 14, 9, -3 }, { within = 2 })
    assert.agent(courier).reaches(courier.bb.away, { within = 3 })
  end)
end)

it("the raven flies to the top of the tower, through open air", function()
  local world, _, _, raven = open()
  assert.agent(raven).eventually(function()
    assert.is_true(world.air:walkable(raven.position))
    return raven:is_in "perch"
  end, { within = 12 })
  assert.near(10.5, raven.position.z, 0.01)
end)
