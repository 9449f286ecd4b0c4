-- What the nodes that move an agent share: their options, and how those reach the core.
local arguments = require "wits.arguments"
local core = require "wits.core"
local node = require "wits.describe.node"
local operands = require "wits.describe.operands"

-- The options of map:path that a movement takes. The map checks their values.
local ROUTE = {
  "algorithm",
  "heuristic",
  "weight",
  "smooth",
  "partial",
  "avoid",
  "require",
  "costs",
  "work_limit",
  "node_limit",
  "cluster_size",
  "cluster_cost",
}

local movement = {}

---@type table<string, wits.Operand|wits.Rule>
movement.OPTIONS = {
  speed = operands.amount,
  patience = operands.computed(
    "number",
    arguments.rule("a number of seconds above 0", function(value)
      return type(value) == "number" and value > 0
    end)
  ),
  priority = arguments.whole(-1000000),
}
for _, option in ipairs(ROUTE) do
  movement.OPTIONS[option] = arguments.anything
end

---`act.move_to { 3, 4 }` and `act.move_to { x = 3, y = 4 }` name a point.
---@param given table
---@return table
function movement.read_bare_point(given)
  if type(given[1]) ~= "number" and given.x == nil then
    return given
  end
  local point, rest = {}, {}
  for key, value in next, given do
    local is_coordinate = type(key) == "number" or key == "x" or key == "y" or key == "z"
    local place = is_coordinate and point or rest
    place[key] = value
  end
  rest[1] = point
  return rest
end

---@param description wits.Node
---@param lowered wits.Lowered
---@param context wits.lower.Context
local function lower_route(description, lowered, context)
  local route = {}
  for _, name in ipairs(ROUTE) do
    route[name] = description.options[name]
  end
  context.has_routes = context.has_routes or next(route) ~= nil
  if next(route) and context.map then
    local sound, bytes = pcall(core.route, context.map, route)
    if not sound then
      node.fail(description, (bytes:gsub("^[^\n]-:%d+: ", "")))
    end
    context:pass(lowered, "route", bytes)
  end
end

---Adds the shared options to a definition, whose own `lower` need only pass the rest.
---@param definition wits.node.Definition
---@return function constructor
function movement.define(definition)
  local lower = definition.lower
  for name, rule in pairs(movement.OPTIONS) do
    definition.options[name] = rule
  end
  function definition.lower(description, lowered, context)
    if lower then
      lower(description, lowered, context)
    end
    context:pass_options(lowered, { "speed", "patience", "priority" })
    lower_route(description, lowered, context)
  end
  return node.define(definition)
end

return movement
