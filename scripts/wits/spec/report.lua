-- What a failed spec prints: the map with its agents, then one agent's timeline and reasoning.
local ground = require "wits.view.ground"
local watch_of = require "wits.spec.watch"

local COLUMNS, ROWS = 76, 24
local CHANGES_SHOWN, AGENTS_LISTED = 16, 8
local OTHERS = "abcdefghijklmnopqrstuvwxyz"

local report = {}

---@param point wits.Vec
---@return string
function report.point(point)
  return ("(%.4g, %.4g)"):format(point.x, point.y)
end

---@param agent wits.Agent
---@return string
function report.name(agent)
  local behavior = agent.alive and agent.behavior
  return behavior and ("%s (%s)"):format(agent, behavior) or tostring(agent)
end

---@param low number
---@param high number
---@param centre number
---@param most integer
---@return integer first
---@return integer last
local function window(low, high, centre, most)
  local first, last = math.floor(low), math.max(math.ceil(high) - 1, math.floor(low))
  first = math.max(first, math.min(math.floor(centre) - most // 2, last - most + 1))
  return first, math.min(last, first + most - 1)
end

---@param world wits.World
---@return { x: number, y: number } low
---@return { x: number, y: number } high
local function bounds_of(world)
  if world.map then
    return world.map:bounds()
  end
  local low, high = { x = 0, y = 0 }, { x = 1, y = 1 }
  for _, agent in ipairs(world:agents()) do
    for axis in pairs(low) do
      low[axis] = math.min(low[axis], agent.position[axis] - 1)
      high[axis] = math.max(high[axis], agent.position[axis] + 1)
    end
  end
  return low, high
end

---@param world wits.World
---@param subject wits.Agent?
---@param goal wits.Vec?
---@return { symbol: string, position: wits.Vec, label: string }[] marks the first lies on top
local function marks_of(world, subject, goal)
  local marks, others = {}, 0
  for _, agent in ipairs(world:agents()) do
    others = others + (agent == subject and 0 or 1)
    local symbol = agent == subject and "@" or others <= #OTHERS and OTHERS:sub(others, others)
    local mark = { symbol = symbol or "o", position = agent.position, label = report.name(agent) }
    table.insert(marks, agent == subject and 1 or #marks + 1, mark)
  end
  if goal then
    table.insert(
      marks,
      math.min(#marks + 1, 2),
      { symbol = "X", position = goal, label = "the goal" }
    )
  end
  return marks
end

---One character for each unit of the world, about the first mark when the map is large.
---@param lines string[]
---@param world wits.World
---@param marks { symbol: string, position: wits.Vec, label: string }[]
local function add_map(lines, world, marks)
  local low, high = bounds_of(world)
  local centre = marks[1] and marks[1].position or low
  local left, right = window(low.x, high.x, centre.x, COLUMNS)
  local top, bottom = window(low.y, high.y, centre.y, ROWS)
  local symbols = {}
  for i = #marks, 1, -1 do
    local position = marks[i].position
    symbols[("%.0f %.0f"):format(position.x // 1 + 0.0, position.y // 1 + 0.0)] = marks[i].symbol
  end
  local corner = (left ~= 0 or top ~= 0) and (", from (%d, %d)"):format(left, top) or ""
  table.insert(lines, ("\nThe world at tick %d (%.2f s)%s:"):format(world.tick, world.time, corner))
  for y = top, bottom do
    local row = {}
    for x = left, right do
      local open = not world.map or ground.is_open(world.map, { x + 0.5, y + 0.5 })
      row[#row + 1] = symbols[("%d %d"):format(x, y)] or open and "." or "#"
    end
    table.insert(lines, "  " .. table.concat(row))
  end
  for i = 1, math.min(#marks, AGENTS_LISTED) do
    local mark = marks[i]
    table.insert(
      lines,
      ("  %s %s at %s"):format(mark.symbol, mark.label, report.point(mark.position))
    )
  end
  lines[#lines + 1] = #marks > AGENTS_LISTED and ("  and %d more"):format(#marks - AGENTS_LISTED)
    or nil
end

---@param lines string[]
---@param agent wits.Agent
local function add_timeline(lines, agent)
  local timeline = watch_of(agent.world):follow(agent)
  local first = math.max(1, #timeline - CHANGES_SHOWN + 1)
  table.insert(lines, ("\nTimeline of %s:"):format(report.name(agent)))
  if first + timeline.dropped > 1 then
    table.insert(lines, ("  (%d earlier changes)"):format(first + timeline.dropped - 1))
  elseif #timeline == 0 then
    table.insert(lines, "  (no steps yet)")
  end
  for i = first, #timeline do
    local change = timeline[i]
    local where = change.position and " at " .. report.point(change.position) or ""
    local seconds = change.tick * agent.world.dt
    table.insert(
      lines,
      ("  %6.2f s  tick %-5d %s%s"):format(seconds, change.tick, change.doing, where)
    )
  end
end

---@param lines string[]
---@param title string
---@param text string
local function add_section(lines, title, text)
  if text ~= "" then
    table.insert(lines, ("\n%s:\n  %s"):format(title, (text:gsub("\n", "\n  "))))
  end
end

---@param world wits.World
---@return wits.Agent?
local function first_thinker(world)
  for _, agent in ipairs(world:agents()) do
    if agent.behavior then
      return agent
    end
  end
end

---@param headline string
---@param world wits.World
---@param subject wits.Agent? by default the first agent that has a behavior
---@param goal wits.Vec?
---@return string
function report.failure(headline, world, subject, goal)
  if watch_of(world).state.closed then
    return headline
  end
  local lines, warnings = { headline }, {}
  subject = subject or first_thinker(world)
  add_map(lines, world, marks_of(world, subject, goal))
  if subject then
    add_timeline(lines, subject)
    add_section(lines, "Its last decision", subject.alive and subject:explain() or "")
  end
  for i, warning in ipairs(world:warnings()) do
    warnings[i] = warning.message
  end
  add_section(lines, "Warnings", table.concat(warnings, "\n"))
  return table.concat(lines, "\n")
end

---@param world wits.World
---@param fault wits.Report
---@return string
function report.script_error(world, fault)
  local who = fault.agent and " in " .. report.name(fault.agent) or ""
  local headline = ("a script error%s at tick %d: %s"):format(who, fault.tick, fault.message)
  local traceback = fault.traceback and "\n" .. fault.traceback or ""
  return report.failure(headline .. traceback, world, fault.agent)
end

return report
