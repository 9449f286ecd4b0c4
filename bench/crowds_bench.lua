-- Avoidance beside RVO2 and DetourCrowd, and how it scales. docs/performance.md has the method.
local circle = require "bench.native.circle"
local detour = require "bench.native.detour"
local harness = require "bench.harness"
local wits = require "wits"

local TURN = 20 -- steps that each takes at a time

local function enter(name, count)
  return { step = circle[name], state = circle.new(count), seconds = 0, steps = 0, overlap = 0 }
end

local function take_turn(runner, most_steps, watches)
  for _ = 1, runner.done and 0 or TURN do
    local started = os.clock()
    runner.done = runner.step(runner.state) or runner.steps + 1 == most_steps
    runner.seconds, runner.steps = runner.seconds + os.clock() - started, runner.steps + 1
    runner.overlap = watches and math.max(runner.overlap, circle.overlap(runner.state))
    if runner.done then
      return
    end
  end
end

local function race_circle(count, most_steps)
  local ours, theirs = enter("wits", count), circle.rvo2 and enter("rvo2", count)
  repeat
    for _, runner in ipairs { ours, theirs } do
      take_turn(runner, most_steps, count <= 1000)
    end
  until ours.done and (not theirs or theirs.done)
  print(("  the circle of %d, for %d steps"):format(count, ours.steps))
  harness.report { "  an agent's step", ours.seconds / ours.steps / count * 1e9, unit = "ns" }
  if theirs then
    local ratio = theirs.seconds / theirs.steps / (ours.seconds / ours.steps)
    harness.report { "  speed over RVO2", ratio, unit = "x", at_least = 2 }
  end
  return ours, theirs
end

if not circle.rvo2 then
  print "  RVO2 is left out: WITS_RVO2 does not name the place where it is installed"
end
local ours, theirs = race_circle(1000, 20000)
harness.report { "  steps until all arrive", ours.steps, at_most = 10690 }
harness.report { "  worst overlap", 100 * ours.overlap, unit = "%", at_most = 10 }
if theirs then
  harness.report { "  RVO2's steps", theirs.steps }
  harness.report { "  RVO2's worst overlap", 100 * theirs.overlap, unit = "%" }
end
race_circle(10000, 600)

local RADIUS, SPEED, RANGE, DT = 0.6, 3.5, 2.4, 1 / 30
local WIDTH, TILE, APART, FILES = 120, 10, 2.4, 10

local walker = wits.behavior {
  name = "walker",
  once = true,
  avoidance = { range = RANGE },
  blackboard = { goal = wits.key.vec },
  root = wits.act.move_to "goal",
}

-- Two blocks of agents swap sides of a floor of squares, which is as long as their number needs.
local function field_for(count)
  local field, ranks =
    { vertices = {}, polygons = {}, starts = {}, goals = {} }, count // 2 // FILES
  local columns, rows = WIDTH // TILE, math.ceil(ranks * APART / TILE) + 1
  for i = 0, (columns + 1) * (rows + 1) - 1 do
    field.vertices[i + 1] = { i % (columns + 1) * TILE, i // (columns + 1) * TILE, 0 }
    if i % (columns + 1) < columns and i // (columns + 1) < rows then
      table.insert(field.polygons, { i + 1, i + 2, i + columns + 3, i + columns + 2 })
    end
  end
  math.randomseed(1)
  for i = 0, count - 1 do
    local x, y =
      5 + i // 2 % FILES * APART + math.random(), 5 + i // 2 // FILES * APART + math.random()
    local across = x + WIDTH - 10 - FILES * APART
    field.starts[i + 1] = { i % 2 == 0 and x or across, y, 0 }
    field.goals[i + 1] = { i % 2 == 0 and across or x, y, 0 }
  end
  return field
end

local STEPS = 760 -- by when the blocks have passed through each other

---Gives a function that takes a turn, and the world.
local function on_wits(field, threads)
  local map = wits.nav.mesh { vertices = field.vertices, polygons = field.polygons }
  local world = wits.world { map = map, dt = DT, threads = threads, history = false }
  for i, start in ipairs(field.starts) do
    local board = { goal = field.goals[i] }
    world:spawn(
      walker,
      { position = start, radius = RADIUS, max_speed = SPEED, blackboard = board }
    )
  end
  return function()
    world:step(TURN)
  end, world
end

local function mean_way_left(world)
  local sum, agents = 0, world:agents()
  for _, agent in ipairs(agents) do
    sum = sum + agent.position:distance(agent.bb.goal)
  end
  return sum / #agents
end

local small, large = field_for(1000), field_for(10000)
local peer = detour.new(small.vertices, small.polygons, 1, 0.2)
assert(detour.send(peer, small.starts, small.goals, RADIUS, SPEED, RANGE))
local turn, world = on_wits(small, 1)
local turns = {
  small = turn,
  large = on_wits(large, 1),
  two = on_wits(large, 2),
  detour = function()
    detour.step(peer, DT, TURN)
  end,
}
local times = { small = 0, large = 0, two = 0, detour = 0 }
for _ = 1, STEPS // TURN do
  for _, name in ipairs { "small", "detour", "large", "two" } do
    local started = harness.wall_clock()
    turns[name]()
    times[name] = times[name] + harness.wall_clock() - started
  end
end
print "  1000 agents cross a flat mesh"
harness.report { "  speed over DetourCrowd", times.detour / times.small, unit = "x", at_least = 5 }
harness.report { "  a whole step of the world", times.small / STEPS * 1e3, unit = "ms" }
harness.report { "  mean way left at the end", mean_way_left(world) }
harness.report { "  DetourCrowd's", detour.step(peer, DT, 0) }
print "  10000 agents do"
harness.report { "  cost over that of 1000", times.large / times.small, unit = "x", at_most = 13 }
harness.report {
  "  speed on two threads over one",
  times.large / times.two,
  unit = "x",
  at_least = 1.6,
}
