local stage = require "spec.movement.stage"
local wits = require "wits"
local act, vec = wits.act, wits.vec

local function distance(a, b)
  return (a - b):length()
end

describe("act.flee", function()
  it("runs straight away in the open, and succeeds at its distance", function()
    local world = wits.world {}
    local agent = stage.spawn(world, act.flee { { 0, 0 }, distance = 15 }, { 3, 4 })
    assert.equal("success", stage.finish(world, agent))
    assert.near(0, distance(vec(9, 12), agent.position), 0.07)
  end)

  it("gets away from a threat that stands on the same spot", function()
    local world = wits.world {}
    local agent = stage.spawn(world, act.flee { 1, 1 }, { 1, 1 })
    assert.equal("success", stage.finish(world, agent))
    assert.near(10, distance(vec(1, 1), agent.position), 0.07)
  end)

  it("leaves a room by its door rather than cower in a corner", function()
    local world, at = stage.world [[
      #####################
      #.......#############
      #.A.....#############
      #...T...#############
      #.......#############
      #.......#############
      #.......#############
      #.###################
      #...................#
      #####################]]
    local agent = stage.spawn(world, act.flee { at.T, distance = 14 }, at.A)
    local nearest = math.huge
    repeat
      world:step()
      nearest = math.min(nearest, distance(at.T, agent.position))
    until agent.status ~= "running" or world.time > 10
    assert.equal("success", agent.status)
    assert.is_true(nearest > 1)
  end)

  it("waits in a dead end until a way opens, or gives up if told to", function()
    local world, at, map = stage.world [[
      ##################
      #.......T.A.#....#
      ##################]]
    local waiting = stage.spawn(world, act.flee { at.T, distance = 6 }, at.A)
    local quitting = stage.spawn(world, act.flee { at.T, distance = 6, give_up = true }, at.A)
    quitting.avoidance = false
    world:step(120)
    assert.equal("running", waiting.status)
    assert.matches("cornered", waiting:explain())
    assert.is_true(waiting.position.x > 11 and waiting.position.x < 11.61)
    assert.equal("cornered", quitting.move_error)
    map:set({ 12.5, 1.5 }, "floor")
    assert.equal("success", stage.finish(world, waiting))
  end)

  it("turns back when the threat gets ahead of it", function()
    local world = wits.world {}
    local threat = world:spawn(nil, { position = { -1, 0 } })
    local agent = stage.spawn(world, act.flee(threat), { 0, 0 })
    world:step(10)
    threat.position = { 5, 0 }
    assert.equal("success", stage.finish(world, agent))
    assert.near(-5, agent.position.x, 0.07)
  end)

  it("keeps to the links of a graph, however far apart its waypoints are", function()
    local map = wits.nav.graph {
      points = { { 0, 0 }, { 0, 40 }, { -40, 0 } },
      links = { { 1, 2 }, { 1, 3 } },
    }
    local world = wits.world { map = map }
    local agent = stage.spawn(world, act.flee { -2, 0 }, { 0, 0 })
    assert.equal("success", stage.finish(world, agent))
    assert.equal(0, agent.position.x)
  end)
end)

describe("act.wander", function()
  local function reach(map, root, from)
    local world = wits.world { map = map, dt = 0.1 }
    local agent, farthest, walked = stage.spawn(world, root, from), 0, 0
    for _ = 1, 400 do
      world:step()
      farthest = math.max(farthest, distance(from, agent.position))
      walked = walked + agent.speed * 0.1
    end
    assert.equal("running", agent.status)
    assert.is_true(walked > 100)
    return farthest
  end

  it("keeps moving, within its radius of the place it is told to stay around", function()
    local grid, centre = wits.nav.grid { width = 20, height = 20 }, vec(10.5, 10.5)
    for _, map in ipairs { false, grid, wits.nav.visibility { grid = grid, radius = 0.4 } } do
      local farthest = reach(map or nil, act.wander { 3, around = centre }, centre)
      assert.is_true(farthest > 2 and farthest <= 3)
    end
  end)

  it("drifts away when it has no such place", function()
    assert.is_true(reach(nil, act.wander(3), vec(0, 0)) > 6)
  end)

  it("reaches waypoints that lie farther apart than its radius", function()
    local map = wits.nav.graph { points = { { 0, 0 }, { 30, 0 } }, links = { { 1, 2 } } }
    assert.equal(30, reach(map, act.wander(), vec(0, 0)))
  end)

  it("fails inside a wall", function()
    local world = stage.world "#."
    local agent = stage.spawn(world, act.wander(), { 0.5, 0.5 })
    assert.equal("failure", stage.finish(world, agent))
    assert.equal("start blocked", agent.move_error)
  end)
end)
