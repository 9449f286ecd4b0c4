-- Crowds with somewhere to go, and what came of their going.
local wits = require "wits"

local throng = {}

local walker = wits.behavior {
  name = "walker",
  once = true,
  blackboard = { goal = wits.key.vec },
  root = wits.act.move_to "goal",
}

---Spawns an agent for each trip, which is a start and a goal.
function throng.send(world, trips, body)
  local agents = {}
  for i, trip in ipairs(trips) do
    local options = { position = trip[1], blackboard = { goal = trip[2] } }
    for name, value in pairs(body or {}) do
      options[name] = value
    end
    agents[i] = world:spawn(walker, options)
  end
  return agents
end

---The deepest that two agents overlap, as a part of their two radii.
function throng.overlap(world)
  local worst = 0
  for _, agent in ipairs(world:agents()) do
    local other = agent:nearest { radius = 2 * agent.radius }
    if other then
      local apart = (agent.position - other.position):length()
      worst = math.max(worst, 1 - apart / (agent.radius + other.radius))
    end
  end
  return worst
end

---Steps until each has a result, for at most two minutes.
function throng.run(world, agents, each_step)
  local outcome = { overlap = 0 }
  repeat
    world:step()
    outcome.overlap = math.max(outcome.overlap, throng.overlap(world))
    outcome.arrived, outcome.failed = 0, 0
    for _, agent in ipairs(agents) do
      outcome.arrived = outcome.arrived + (agent.status == "success" and 1 or 0)
      outcome.failed = outcome.failed + (agent.status == "failure" and 1 or 0)
      if world.map and not world.map:walkable(agent.position) then
        error(("an agent is off the map, at %.17g %.17g %.17g"):format(agent.position:unpack()))
      end
    end
    if each_step then
      each_step()
    end
  until outcome.arrived + outcome.failed == #agents or world.time > 120
  outcome.seconds = world.time
  return outcome
end

---Trips from a ring to its far side, or to one goal.
function throng.ring(count, radius, goal)
  local trips = {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    local start = wits.vec(math.cos(angle), math.sin(angle)) * radius
    trips[i] = { start, goal or -start }
  end
  return trips
end

---Two rooms, 11 high, with a passage between them, and trips for two groups that swap rooms.
function throng.rooms(passage, count)
  local ROOM, HEIGHT = 10, 11
  local width, top = 2 * ROOM + passage.length, (HEIGHT - passage.width) // 2
  local map = wits.nav.grid {
    width = width,
    height = HEIGHT,
    cells = function(x, y)
      local is_open = x < ROOM or x >= width - ROOM or y >= top and y < top + passage.width
      return is_open and "floor" or "wall"
    end,
  }
  local trips = {}
  for i = 0, count - 1 do
    local x, y = 1.5 + i // 5 * 1.5, 1.5 + i % 5 * 2
    table.insert(trips, { { x, y }, { width - x, y } })
    table.insert(trips, { { width - x, y }, { x, y } })
  end
  return map, trips
end

return throng
