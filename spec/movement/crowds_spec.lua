local raises = require "spec.support.raises"
local stage = require "spec.movement.stage"
local throng = require "spec.movement.throng"
local wits = require "wits"
local act, bt, vec = wits.act, wits.bt, wits.vec

local function cross(trips, body, options)
  local world = wits.world(options)
  local agents = throng.send(world, trips, body)
  return throng.run(world, agents), world, agents
end

local function assert_all_arrive(count, seconds, outcome)
  assert.equal(count, outcome.arrived)
  assert.is_true(outcome.seconds < seconds, "it took " .. outcome.seconds)
  assert.is_true(outcome.overlap <= 0.1, "they overlapped by " .. outcome.overlap)
end

local function assert_at_rest(world)
  world:step(math.ceil(2 / world.dt))
  for _, agent in ipairs(world:agents()) do
    assert.equal(0, agent.speed)
  end
end

local function block_bound_for(goal)
  local trips = {}
  for i = 0, 29 do
    trips[i + 1] = { { i % 6 * 1.2, i // 6 * 1.2 }, goal }
  end
  return trips
end

for name, body in pairs {
  orca = {},
  rvo = { avoidance = "rvo" },
  force = { avoidance = "force" },
  ["orca and dynamic bodies"] = { body = "dynamic" },
} do
  describe("with " .. name .. ",", function()
    it("two agents exactly head-on pass", function()
      assert_all_arrive(2, 3.5, cross({ { { -5, 0 }, { 5, 0 } }, { { 5, 0 }, { -5, 0 } } }, body))
    end)

    it("a symmetric circle does not lock up", function()
      assert_all_arrive(8, 6, cross(throng.ring(8, 4), body))
      assert_all_arrive(24, 15, cross(throng.ring(24, 6), body))
    end)

    it("thirty sent to one point settle round it and succeed", function()
      local outcome, world, agents = cross(block_bound_for { 20, 3 }, body)
      assert_all_arrive(30, 18, outcome)
      assert_at_rest(world)
      for _, agent in ipairs(agents) do
        assert.is_true((agent.position - vec(20, 3)):length() < 6)
      end
    end)

    it("two groups clear a door three agents wide", function()
      local map, trips = throng.rooms({ width = 3, length = 1 }, 20)
      local wide = { radius = 0.5, avoidance = body.avoidance, body = body.body }
      assert_all_arrive(40, 35, cross(trips, wide, { map = map, dt = 1 / 30 }))
    end)

    it("one backs out of a corridor that has room for one", function()
      local map, trips = throng.rooms({ width = 1, length = 6 }, 1)
      assert_all_arrive(2, 16, cross(trips, body, { map = map }))
    end)

    it("agents spawned on one spot part and arrive", function()
      local trips = {}
      for i, trip in ipairs(throng.ring(12, 6)) do
        trips[i] = { { 0, 0 }, trip[1] }
      end
      local outcome, world = cross(trips, body)
      assert.equal(12, outcome.arrived)
      assert.equal(0, throng.overlap(world))
    end)
  end)
end

describe("a crowd", function()
  it("stays at rest round one point while its behaviors start again", function()
    local world = wits.world { dt = 0.1 }
    local again = wits.behavior { name = "again", root = act.move_to { 20, 3 } }
    for _, trip in ipairs(block_bound_for()) do
      world:spawn(again, { position = trip[1] })
    end
    world:step(250)
    assert_at_rest(world)
    for _, agent in ipairs(world:agents()) do
      assert.equal("success", agent.status)
    end
  end)

  it("clears a door in a navmesh, and nobody leaves the floor", function()
    local _, trips = throng.rooms({ width = 3, length = 1 }, 20)
    local mesh = assert(wits.nav.bake {
      { box = { { 0, 0, -1 }, { 21, 11, 0 } } },
      { box = { { 10, 0, 0 }, { 11, 4, 3 } } },
      { box = { { 10, 7, 0 }, { 11, 11, 3 } } },
      radius = 0.4,
      cell_size = 0.2,
    })
    assert_all_arrive(40, 25, cross(trips, nil, { map = mesh }))
  end)

  it("keeps its nearest neighbours, however many more are in range", function()
    local body = { avoidance = { neighbours = 6, range = 50 } }
    assert_all_arrive(100, 30, cross(throng.ring(100, 14), body, { dt = 1 / 20 }))
  end)

  it("is the same on any number of threads, and after a restore", function()
    local function start(threads)
      local world = wits.world { threads = threads, dt = 0.1 }
      throng.send(world, throng.ring(300, 40))
      world:step(120)
      return world
    end
    local one, three, restored = start(1), start(3), start(1)
    restored:step(7)
    assert(restored:restore(one:save()))
    for _, world in ipairs { one, three, restored } do
      world:step(60)
    end
    assert.equal(one:hash(), three:hash())
    assert.equal(one:hash(), restored:hash())
  end)
end)

describe("avoidance", function()
  local HEAD_ON = { { { -5, 0 }, { 5, 0 } }, { { 5, 0 }, { -5, 0 } } }

  ---How far each of two that meet head-on goes aside.
  local function swerves(first, second, trips)
    local world, most = wits.world(), { 0, 0 }
    trips = trips or HEAD_ON
    local agents = {
      throng.send(world, { trips[1] }, first)[1],
      throng.send(world, { trips[2] }, second)[1],
    }
    local outcome = throng.run(world, agents, function()
      for i, agent in ipairs(agents) do
        most[i] = math.max(most[i], math.abs(agent.position.y))
      end
    end)
    assert.equal(2, outcome.arrived)
    return most[1], most[2], outcome.overlap
  end

  it("is left to the other by an agent that has none", function()
    local first, second, overlap = swerves({ avoidance = "none" }, {})
    assert.equal(0, first)
    assert.is_true(second >= 0.75 and overlap <= 0.1)
  end)

  it("is mostly left to the lower priority", function()
    local first, second = swerves({ avoidance = { priority = 1 } }, {})
    assert.is_true(second > 3 * first, first .. " against " .. second)
  end)

  it("ignores other layers, other floors and ghosts", function()
    local apart = { avoidance = { layers = { 2 }, avoids = { 2 } } }
    local above = { HEAD_ON[1], { { 5, 0, 3 }, { -5, 0, 3 } } }
    assert.same(
      { 0, 0 },
      { table.unpack({ swerves(apart, { avoidance = { avoids = { 1 } } }) }, 1, 2) }
    )
    assert.same({ 0, 0 }, { table.unpack({ swerves({ avoidance = false }, {}) }, 1, 2) })
    assert.same({ 0, 0, 0 }, { swerves({}, {}, above) })
  end)

  it("refuses a wrong setting by name", function()
    local world = wits.world()
    for name, options in pairs {
      horizon = { avoidance = { horizon = -1 } },
      range = { avoidance = { range = 0 / 0 } },
      neighbours = { avoidance = { neighbours = 33 } },
      max_acceleration = { body = { "dynamic", max_acceleration = 0 / 0 } },
      turning_radius = { body = { "car", turning_radius = -2 } },
      ["did you mean 'horizon'"] = { avoidance = { horizn = 1 } },
    } do
      raises(function()
        world:spawn(nil, options)
      end, name)
    end
    assert.same({}, world:agents())
  end)
end)

describe("an agent that is held up", function()
  local PASSAGE = [[
    ###########
    #...###...#
    #A...B...C#
    #...###...#
    ###########]]

  it("gets an idle one to make way, which then comes to rest", function()
    local world, at = stage.world(PASSAGE)
    local idle = world:spawn(nil, { position = at.B })
    assert_all_arrive(1, 8, throng.run(world, throng.send(world, { { at.A, at.C } })))
    assert_at_rest(world)
    assert.is_true(world.map:walkable(idle.position) and idle.position.x > 7)
  end)

  it("leaves an idle one where it is, if it can go round", function()
    local world = wits.world()
    local idle = world:spawn(nil, { position = { 0, 0 } })
    assert_all_arrive(1, 3.5, throng.run(world, throng.send(world, { { { -5, 0 }, { 5, 0 } } })))
    assert.equal(vec(0, 0), idle.position)
  end)

  it("fails as stuck when its patience runs out", function()
    local world, at = stage.world(PASSAGE)
    world:spawn(nil, { position = at.B, avoidance = "none" })
    local agent = stage.spawn(world, act.move_to { at.C, patience = 3 }, at.A)
    world:step(300)
    assert.matches("held up", agent:explain())
    assert.equal("failure", stage.finish(world, agent))
    assert.equal("stuck", agent.move_error)
    assert.is_true(world.time < 8)
  end)

  it("plans again, and so takes a way that has opened since", function()
    local world, at, map = stage.world [[
      ###########
      #..D.C....#
      #..#####..#
      #A.B......#
      ###########]]
    map:set(at.D, "wall")
    world:spawn(nil, { position = at.B, avoidance = "none" })
    local agent = stage.spawn(world, act.move_to(at.C), at.A)
    world:step(120)
    map:set(at.D, "floor")
    assert.equal("success", stage.finish(world, agent))
  end)
end)

it("a fast agent never tunnels through a thin wall", function()
  local halves = wits.nav.mesh {
    vertices = {
      { 0, 0 },
      { 5, 0 },
      { 5, 9 },
      { 0, 9 },
      { 5.01, 0 },
      { 9, 0 },
      { 9, 9 },
      { 5.01, 9 },
    },
    polygons = { { 1, 2, 3, 4 }, { 5, 6, 7, 8 } },
  }
  for _, map in ipairs { halves, wits.nav.grid((".....#...\n"):rep(9)) } do
    for _, body in ipairs { "kinematic", { "dynamic", max_acceleration = 1e4 } } do
      local world = wits.world { map = map, dt = 0.1 }
      local root = bt.timeout { 3, act.seek { 8, 6 } }
      local agent = stage.spawn(world, root, { 1, 1 }, { max_speed = 300, body = body })
      for _ = 1, 30 do
        world:step()
        assert.is_true(agent.position.x <= 5 and map:walkable(agent.position))
      end
      assert.is_true(agent.position.x > 4.5)
    end
  end
end)
