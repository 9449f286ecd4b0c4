local raises = require "spec.support.raises"
local sandbox = require "spec.support.sandbox"
local stage = require "spec.movement.stage"
local wits = require "wits"
local act, steer, vec = wits.act, wits.steer, wits.vec

local function wrapped(angle)
  return (angle + math.pi) % (2 * math.pi) - math.pi
end

---Runs it to success, and gives the most of each thing that its body limits.
local function extremes(world, agent)
  local most = { speed = 0, acceleration = 0, turn_rate = 0, angular = 0, curve = 0, skid = 0 }
  local velocity, facing, spin = agent.velocity, agent.facing, 0
  while agent.status ~= "success" do
    world:step()
    local turn_rate = wrapped(agent.facing - facing) / world.dt
    for name, value in pairs {
      speed = agent.speed,
      acceleration = agent.velocity:distance(velocity) / world.dt,
      turn_rate = math.abs(turn_rate),
      angular = math.abs(turn_rate - spin) / world.dt,
      curve = agent.speed > 0 and math.abs(turn_rate) / agent.speed or 0,
      skid = math.abs(vec(1, 0):rotated(agent.facing):cross(agent.velocity).z),
    } do
      most[name] = math.max(most[name], value)
    end
    velocity, facing, spin = agent.velocity, agent.facing, turn_rate
    assert.is_true(math.abs(facing) <= math.pi and world.time < 60, agent.move_error)
  end
  return most
end

local ZIGZAG = [[
  A.....#.........
  ......#.........
  ......#...#.....
  ..........#.....
  ..........#...B.
  ..........#.....]]

describe("a dynamic body", function()
  it("keeps to all its limits along a path", function()
    local world, at = stage.world(ZIGZAG)
    local body =
      { "dynamic", max_acceleration = 6, max_turn_rate = 1.5, max_angular_acceleration = 5 }
    local most = extremes(world, stage.spawn(world, act.move_to(at.B), at.A, { body = body }))
    assert.near(4, most.speed, 1e-6)
    assert.near(1.5, most.turn_rate, 1e-6)
    assert.near(5, most.angular, 1e-6)
  end)

  it("keeps to its acceleration in the open", function()
    local world = wits.world()
    local root = wits.bt.sequence { act.seek { 9, 0, within = 1 }, act.move_to { 0, 9 } }
    local agent = stage.spawn(world, root, { 0, 0 }, { body = { "dynamic", max_acceleration = 3 } })
    assert.near(3, extremes(world, agent).acceleration, 1e-6)
  end)

  it("turns the short way through pi, and may spin faster than pi a second", function()
    local world = wits.world()
    local body = { "dynamic", max_turn_rate = 20, max_angular_acceleration = 400 }
    local agent = stage.spawn(world, act.align(-2), { 0, 0 }, { body = body, facing = 2 })
    world:step(2)
    assert.is_true(agent.facing > 2)
    assert.near(20, extremes(world, agent).turn_rate, 1e-6)
    assert.near(-2, agent.facing, 1e-6)
  end)
end)

describe("a car", function()
  for name, goal in pairs { ahead = { 12, 5 }, behind = { -6, 0 }, ["inside its turn"] = { 0, 1.5 } } do
    it("gets to a place " .. name .. " without a skid or too tight a turn", function()
      local world = wits.world()
      local agent = stage.spawn(
        world,
        act.move_to(goal),
        { 0, 0 },
        { body = { "car", turning_radius = 3 } }
      )
      local most = extremes(world, agent)
      assert.near(1 / 3, most.curve, 1e-6)
      assert.near(0, most.skid, 1e-9)
      assert.is_true(agent.position:distance(goal) <= 0.21)
    end)
  end

  it("follows a path round walls", function()
    local world, at = stage.world(ZIGZAG)
    local agent =
      stage.spawn(world, act.move_to(at.B), at.A, { body = { "car", turning_radius = 1 } })
    assert.equal("success", stage.finish(world, agent))
  end)
end)

it("a flyer steers in three dimensions, and a walker keeps its height", function()
  local world, root = wits.world(), act.arrive { 6, 0, 8 }
  local flyer = stage.spawn(world, root, { 0, 0 }, { flying = true, body = "dynamic" })
  local walker = stage.spawn(world, root, { 0, 5 }, { body = "dynamic" })
  world:step(300)
  assert.near(0, flyer.position:distance { 6, 0, 8 }, 1e-5)
  assert.near(0, walker.position:distance { 6, 0, 0 }, 1e-5)
end)

describe("a body that the game owns", function()
  ---A game whose bodies go at most of the velocity that is wanted.
  local function play(world, numbers)
    world:step()
    local _, count = world:wanted(numbers)
    for first = 1, 8 * count, 8 do
      for axis = 1, 3 do
        numbers[first + axis + 3] = numbers[first + axis + 3] * 0.9
        numbers[first + axis] = numbers[first + axis] + numbers[first + axis + 3] * world.dt
      end
    end
    world:set_poses(numbers)
  end

  it("stays where it is, and says what it wants", function()
    local world = wits.world()
    world:spawn(nil, { position = { 9, 9 } })
    local agent = stage.spawn(world, act.move_to { 1, 10 }, { 1, 2 }, { driven = true })
    world:step(5)
    assert.equal(vec(1, 2), agent.position)
    local numbers, count = world:wanted()
    assert.equal(1, count)
    for i, expected in ipairs { agent.id, 1, 2, 0, 0, 4, 0, math.pi / 2 } do
      assert.near(expected, numbers[i], 1e-9)
    end
  end)

  it("follows its path and avoids others, as the game moves it", function()
    local world, at = stage.world(ZIGZAG)
    local there = stage.spawn(world, act.move_to(at.B), at.A, { driven = true })
    local back, numbers = stage.spawn(world, act.move_to(at.A), at.B, { driven = true }), {}
    for _ = 1, 600 do
      play(world, numbers)
      assert.is_true(there.position:distance(back.position) > 0.72)
      assert.is_true(world.map:walkable(there.position))
    end
    assert.same({ "success", "success" }, { there.status, back.status })
  end)

  it("is stuck if the game never moves it", function()
    local world = wits.world()
    local agent = stage.spawn(
      world,
      act.move_to { 9, 9, patience = 1 },
      { 0, 0 },
      { driven = true }
    )
    assert.equal("failure", stage.finish(world, agent))
    assert.equal("stuck", agent.move_error)
  end)

  it("takes no pose of a batch in which one is wrong", function()
    local world = wits.world()
    local driven, free = world:spawn(nil, { driven = true }), world:spawn(nil)
    for pattern, rest in pairs {
      driven = { free.id, 0, 0, 0, 0, 0, 0, 0 },
      finite = { driven.id, 0 / 0, 0, 0, 0, 0, 0, 0 },
      ["8"] = { driven.id },
    } do
      raises(function()
        world:set_poses { driven.id, 1, 1, 0, 0, 0, 0, 0, table.unpack(rest) }
      end, pattern)
    end
    assert.equal(vec(0, 0), driven.position)
  end)

  it("replays from a recording", function()
    local box <close> = sandbox.new {
      ["walker.lua"] = [[local wits = require "wits"
        return wits.behavior { driven = true, root = wits.act.move_to { 5, 5 } }]],
    }
    local world = wits.world()
    world:spawn(box:path "walker.lua")
    local recording = assert(world:record(box:path "game.rec"))
    for _ = 1, 30 do
      play(world, {})
    end
    world:step()
    assert(recording:stop())
    local replay = assert(wits.replay(box:path "game.rec"))
    repeat
    until not replay:step()
    assert.equal(world:hash(), replay.world:hash())
  end)
end)

it("a reload tunes bodies and steering in mid stride, but not what spawn chose", function()
  local SOURCE = [[local wits = require "wits"
    return wits.behavior { body = %q, root = wits.act.steer { wits.steer.custom { %d, 0 } } }]]
  local box <close> = sandbox.new { ["runner.lua"] = SOURCE:format("kinematic", 1) }
  local world = wits.world { log = false }
  local plain = world:spawn(box:path "runner.lua")
  local car = world:spawn(box:path "runner.lua", { body = "car", position = { 0, 9 } })
  world:step(30)
  box:write("runner.lua", SOURCE:format("dynamic", 3))
  assert.is_true(world:reload()[1].ok)
  world:step()
  assert.near(1 + 10 / 60, plain.speed, 1e-9)
  assert.same({ "dynamic", "car" }, { plain.body[1], car.body[1] })
end)

it("an agent's own fields change how it gets about", function()
  local world = wits.world()
  local agent = stage.spawn(world, act.steer { steer.custom { 0, 0, 1 } }, { 0, 0 })
  agent.flying, agent.avoidance = true, { "rvo", horizon = 3 }
  world:step(60)
  assert.near(1, agent.position.z, 1e-9)
  assert.same({ "rvo", 3 }, { agent.avoidance[1], agent.avoidance.horizon })
end)
