local raises = require "spec.support.raises"
local stage = require "spec.movement.stage"
local wits = require "wits"
local act, steer, vec = wits.act, wits.steer, wits.vec

local function distance(a, b)
  return a.position:distance(getmetatable(b) == getmetatable(a.position) and b or b.position)
end

local function alone(root, body, options)
  local world = wits.world(options)
  return world, stage.spawn(world, root, { 0, 0 }, body)
end

---An agent that keeps one velocity, and that nobody avoids.
local function drifter(world, position, velocity)
  local body = { avoidance = false, max_speed = 100 }
  return stage.spawn(world, act.steer { steer.custom(velocity) }, position, body)
end

local function is_agent(agent)
  return function()
    return agent
  end
end

local function watch(world, seconds, look)
  for _ = 1, math.ceil(seconds / world.dt) do
    world:step()
    look()
  end
end

describe("arrive", function()
  for _, body in ipairs { "kinematic", "dynamic" } do
    it(("stops a %s body cleanly from 10 to 144 Hz"):format(body), function()
      for _, rate in ipairs { 10, 24, 30, 60, 144 } do
        local world, agent = alone(act.arrive { 10, 0 }, { body = body }, { dt = 1 / rate })
        watch(world, 6, function()
          assert.is_true(agent.position.x <= 10 + 1e-9 and agent.velocity.x >= 0)
          assert.equal(0, agent.facing)
        end)
        assert.equal("success", agent.status)
        assert.near(10, agent.position.x, 1e-5)
        assert.equal(0, agent.speed)
      end
    end)
  end

  it("slows down over `slow_within`, and stops at `within`", function()
    local world, agent = alone(act.arrive { 20, 0, within = 2, slow_within = 8 })
    stage.crossing(world, agent, 9.9)
    assert.near(4, agent.speed, 1e-9)
    stage.crossing(world, agent, 16)
    assert.near(2, agent.speed, 0.1)
    assert.equal("success", stage.finish(world, agent))
    assert.near(18, agent.position.x, 1e-5)
  end)
end)

describe("a steering behavior", function()
  it("seeks at full speed", function()
    local world, agent = alone(act.seek { 30, 40, speed = 2 })
    world:step(60)
    assert.near(0, distance(agent, vec(1.2, 1.6)), 1e-9)
    assert.equal("success", stage.finish(world, agent))
  end)

  it("flees until it is far enough", function()
    local world, agent = alone(act.steer { steer.flee { -1, 0, distance = 5 }, ends = true })
    assert.equal("success", stage.finish(world, agent))
    assert.near(4, agent.position.x, 0.1)
  end)

  it("departs to a distance, and rests there", function()
    local world, agent = alone(act.depart { 0, 1, distance = 6 }, { body = "dynamic" })
    assert.equal("success", stage.finish(world, agent))
    world:step(30)
    assert.near(0, distance(agent, vec(0, -5)), 1e-3)
  end)

  it("pursues to where the target will be, and so is sooner than one that seeks", function()
    local function time_to_catch(form)
      local world = wits.world()
      local target = drifter(world, { 10, -10 }, { 0, 3 })
      assert.equal(
        "success",
        stage.finish(world, stage.spawn(world, form(is_agent(target)), { 0, 0 }))
      )
      return world.time
    end
    assert.is_true(time_to_catch(act.pursue) < 0.85 * time_to_catch(act.seek))
  end)

  it("pursues round a wall", function()
    local world, at = stage.world [[
      .......
      .A.#.B.
      ...#...
      ...#...]]
    local target = world:spawn(nil, { position = at.B })
    local agent = stage.spawn(world, act.pursue(is_agent(target)), at.A)
    assert.equal("success", stage.finish(world, agent))
    assert.near(0.8, distance(agent, target), 0.01)
    assert.equal(at.B, target.position)
  end)

  it("evades the place where the threat will be", function()
    local world = wits.world()
    local threat = drifter(world, { -3, -1 }, { 0, 8 })
    local agent = stage.spawn(world, act.evade(is_agent(threat)), { 0, 0 })
    world:step(3)
    assert.is_true(threat.position.y < agent.position.y)
    assert.is_true(agent.velocity.x > 0 and agent.velocity.y < 0)
  end)

  it("wanders smoothly, each agent its own way", function()
    local world, agent = alone(act.steer { steer.wander { turn_rate = 1 } }, { avoidance = false })
    local other, turned = stage.spawn(world, act.steer { steer.wander() }, { 0, 0 }), 0
    local before = agent.facing
    watch(world, 20, function()
      local turn = math.abs((agent.facing - before + math.pi) % (2 * math.pi) - math.pi)
      assert.is_true(turn <= world.dt + 1e-6)
      assert.near(4, agent.speed, 1e-6)
      before, turned = agent.facing, turned + turn
    end)
    assert.is_true(turned > 2 and distance(agent, other) > 1)
  end)

  it("matches a velocity", function()
    local world = wits.world()
    local root = act.steer { steer.match_velocity(is_agent(drifter(world, { 9, 9 }, { 1, -2 }))) }
    local agent = stage.spawn(world, root, { 0, 0 }, { body = "dynamic" })
    world:step(60)
    assert.near(0, (agent.velocity - vec(1, -2)):length(), 1e-9)
  end)

  it("faces one way while it goes another", function()
    local world, agent = alone(act.steer { steer.seek { 100, 0 }, steer.face { 0, 1e6 } })
    world:step(10)
    assert.near(math.pi / 2, agent.facing, 1e-5)
    assert.near(4, agent.velocity.x, 1e-9)
  end)

  it("aligns with another agent", function()
    local world = wits.world()
    local other = world:spawn(nil, { position = { 5, 5 }, facing = 1 })
    local agent = stage.spawn(world, act.align { 0.5, with = is_agent(other) }, { 0, 0 })
    assert.equal("success", stage.finish(world, agent))
    assert.near(1.5, agent.facing, 1e-9)
  end)

  it("looks where it goes, ahead of a later opinion", function()
    local world, agent =
      alone(act.steer { steer.custom { 0, -1 }, steer.look_where_going(), steer.align(0) })
    world:step(3)
    assert.near(-math.pi / 2, agent.facing, 1e-9)
  end)

  it("may be a function, for which nil is no opinion", function()
    local function until_past_one(agent)
      return agent.position.x < 1 and vec(2, 0) or nil
    end
    local world, agent =
      alone(act.steer { steer.priority { steer.custom(until_past_one), steer.custom { 0, 1 } } })
    world:step(10)
    assert.near(0, (agent.velocity - vec(2, 0)):length(), 1e-9)
    world:step(60)
    assert.near(0, (agent.velocity - vec(0, 1)):length(), 1e-9)
  end)

  it("fails without a target", function()
    local world, agent = alone(act.pursue(is_agent(nil)))
    assert.equal("failure", stage.finish(world, agent))
    assert.equal("no target", agent.move_error)
  end)

  it("refuses a wrong setting by name, and a place in a tree", function()
    for pattern, case in pairs {
      slow_within = { act.arrive, { 1, 1, slow_within = -1 } },
      weight = { steer.seek, { 1, 1, weight = 0 / 0 } },
      ["needs a behavior"] = { act.steer, {} },
      ["steer.seek"] = { wits.bt.sequence, { steer.seek { 1, 1 } } },
    } do
      raises(function()
        case[1](case[2])
      end, pattern)
    end
  end)
end)

describe("following", function()
  local CORNER = { { 0, 0 }, { 10, 0 }, { 10, 10 } }

  local function off_corner(position)
    return math.min(math.abs(position.y), math.abs(position.x - 10))
  end

  it(
    "a path ends at rest on its last point, and prediction keeps a heavy body from running wide",
    function()
      local function widest(prediction)
        local body, most = { body = { "dynamic", max_acceleration = 4 } }, 0
        local world, agent = alone(act.follow_path { CORNER, prediction = prediction }, body)
        watch(world, 12, function()
          most = math.max(most, agent.position.x - 10)
          assert.is_true(off_corner(agent.position) < 2.5)
        end)
        assert.equal("success", agent.status)
        assert.near(0, distance(agent, vec(10, 10)), 1e-3)
        return most
      end
      assert.is_true(widest(0.5) < widest(0) / 2)
    end
  )

  it("a path that crosses itself takes each leg in turn, and may loop", function()
    local world, agent =
      alone(act.follow_path { { 0, 0 }, { 8, 8 }, { 8, 0 }, { 0, 8 }, loop = true })
    local corners, met = { vec(8, 8), vec(8, 0), vec(0, 8), vec(0, 0) }, {}
    watch(world, 20, function()
      for i, corner in ipairs(corners) do
        met[#met + 1] = distance(agent, corner) < 1 and met[#met] ~= i and i or nil
      end
    end)
    assert.same({ 4, 1, 2, 3, 4, 1, 2, 3, 4 }, met)
  end)

  it("a lane keeps its side and its width", function()
    local world = wits.world()
    local root = act.follow_lane { { 0, 0 }, { 30, 0 }, width = 1, offset = 2 }
    local inside, outside =
      stage.spawn(world, root, { 0, -2.5 }), stage.spawn(world, root, { 0, 4 })
    stage.crossing(world, outside, 20)
    assert.near(-2.5, inside.position.y, 0.01)
    assert.near(-2, outside.position.y, 1)
    assert.equal("success", stage.finish(world, outside))
  end)

  it("a flow field leads round walls", function()
    local world, at = stage.world [[
      A..#...
      .#.#.#.
      .#...#B]]
    local agent = stage.spawn(world, act.follow_flow(at.B), at.A)
    assert.equal("success", stage.finish(world, agent))
    assert.near(0, distance(agent, at.B), 1e-5)
  end)
end)

describe("keeping clear", function()
  local HALL = ("#" .. ("."):rep(14) .. "#\n"):rep(14)

  for _, by in ipairs { "rays", "overlap" } do
    it("by " .. by .. " turns before a pillar, where a plain seek runs into it", function()
      local function result(avoid)
        local world, _, map = stage.world(HALL)
        map:fill({ 7, 6 }, { 8, 7 }, "wall")
        local root = act.steer { steer.priority { avoid, steer.seek { 14, 7.2 } } }
        local agent = stage.spawn(world, root, { 2, 7.1 }, { body = "dynamic" })
        world:step(420)
        return agent.position.x
      end
      assert.is_true(result(false) < 7)
      assert.is_true(result(steer.avoid_obstacles { by = by }) > 10)
    end)
  end

  it("of walls holds an agent off them, as hard as it is drawn to them", function()
    local world = stage.world(HALL)
    local root = act.steer { steer.custom { -2, 0 }, steer.avoid_walls(2) }
    local agent = stage.spawn(world, root, { 7, 7 })
    world:step(600)
    assert.near(1 + 0.4 + 1, agent.position.x, 0.1)
  end)
end)

describe("flocking", function()
  local function pair(behavior, apart, second)
    local world, first = alone(act.steer { behavior }, { avoidance = "none" })
    local other = stage.spawn(
      world,
      second or act.steer { behavior },
      { apart, 0 },
      { avoidance = "none" }
    )
    world:step(120)
    return first, other
  end

  it("separates, as far as its range", function()
    assert.near(3, distance(pair(steer.separation(3), 1)), 0.3)
    assert.equal(4, distance(pair(steer.separation(3), 4)))
  end)

  it("coheres", function()
    assert.is_true(distance(pair(steer.cohesion(5), 4)) < 1)
    assert.equal(6, distance(pair(steer.cohesion(5), 6)))
  end)

  it("aligns", function()
    local first = pair(steer.alignment(50), 3, act.steer { steer.custom { 0, 2 } })
    assert.is_true(first.velocity.y > 1.9 and math.abs(first.velocity.x) < 1e-9)
  end)
end)

describe("act.steer", function()
  local NESTED = act.steer {
    steer.custom { { 1, 0 }, weight = 2 },
    steer.blend {
      weight = 0.5,
      steer.priority {
        steer.flee { 90, 0, distance = 1 },
        steer.custom { 0, 3 },
        steer.custom { 9, 9 },
      },
      steer.custom { { 0, -1 }, name = "drag" },
    },
  }

  it("blends by weight and picks by priority, nested", function()
    local world, agent = alone(NESTED)
    world:step()
    assert.near(0, (agent.velocity - vec(2, 1)):length(), 1e-9)
  end)

  it("explains what each part wants", function()
    local world, agent = alone(NESTED)
    world:step(2)
    assert.matches("steer.flee[^\n]*no opinion", agent:explain())
    assert.matches("drag[^\n]*wants velocity %(0, %-1", agent:explain())
  end)

  it("goes on bit for bit after a restore, on any number of threads", function()
    local boid = wits.behavior {
      name = "boid",
      body = "dynamic",
      root = act.steer {
        steer.wander(),
        steer.separation(),
        steer.cohesion(),
        steer.alignment(),
        steer.follow_path { { 0, 0 }, { 30, 0 }, { 30, 30 }, loop = true },
      },
    }
    local function start(threads)
      local world = wits.world { threads = threads }
      for i = 0, 299 do
        world:spawn(boid, { position = { i % 20 * 1.5, i // 20 * 1.5 } })
      end
      world:step(20)
      return world
    end
    local one, three = start(1), start(3)
    assert.equal(one:hash(), three:hash())
    local saved = one:save()
    three:step(5)
    assert(three:restore(saved))
    one:step(20)
    three:step(20)
    assert.equal(one:hash(), three:hash())
  end)
end)
