-- The map as characters, from above.
local BLOCKS = { [0] = " ", "▀", "▄", "█" }
local PLAIN_BLOCKS = { [0] = " ", '"', "_", "#" }
local MOST_WAYPOINTS = 5000

local ground = {}

---Whether there is floor at a point, at any height.
---@param map wits.Map
---@param point wits.Point
---@return boolean
function ground.is_open(map, point)
  ---@cast map wits.Mesh
  return map:walkable(point) or map.kind == "mesh" and #map:floors(point) > 0
end

---Without a map, a square round the agents that grows by doubling, so that the view holds still.
---@param world wits.World
---@param agents wits.Agent[]
---@return wits.view.Bounds
function ground.bounds(world, agents)
  if world.map then
    local low, high = world.map:bounds()
    return { left = low.x, top = low.y, right = high.x, bottom = high.y }
  end
  local reach = 8.0
  for _, agent in ipairs(agents) do
    local position = agent.position
    while math.max(math.abs(position.x), math.abs(position.y)) >= reach do
      reach = reach * 2
    end
  end
  return { left = -reach, top = -reach, right = reach, bottom = reach }
end

---A pixel that covers several units is a wall if most of its four quarters are. While a thin wall
---can still be drawn, half will do.
---@param map wits.Map
---@param bounds wits.view.Bounds
---@param scale number
---@return fun(x: number, y: number): integer wall 1 or 0, for the pixel with that centre
local function wall_test(map, bounds, scale)
  local point, quarter, enough = { 0, 0 }, scale / 4, scale <= 2 and 2 or 3
  local function wall(x, y)
    point[1], point[2] = x, y
    return ground.is_open(map, point) and 0 or 1
  end
  return function(x, y)
    if x < bounds.left or x > bounds.right or y < bounds.top or y > bounds.bottom then
      return 0
    elseif scale <= 1 then
      return wall(x, y)
    end
    local upper = wall(x - quarter, y - quarter) + wall(x + quarter, y - quarter)
    local lower = wall(x - quarter, y + quarter) + wall(x + quarter, y + quarter)
    return upper + lower >= enough and 1 or 0
  end
end

---@param cells string[]
---@param graph wits.Graph
---@param camera wits.view.Camera
local function add_waypoints(cells, graph, camera)
  for node = 1, math.min(graph:count(), MOST_WAYPOINTS) do
    local cell = camera:cell_of(graph:position(node) --[[@as wits.Vec]])
    if cell then
      cells[cell] = "+"
    end
  end
end

---@param map wits.Map?
---@param bounds wits.view.Bounds
---@param camera wits.view.Camera
---@param unicode boolean
---@return string[] cells row by row
function ground.draw(map, bounds, camera, unicode)
  local cells, blocks, scale = {}, unicode and BLOCKS or PLAIN_BLOCKS, camera.scale
  local wall = map and wall_test(map, bounds, scale)
  for row = 0, camera.rows - 1 do
    local y = camera.top + (2 * row + 0.5) * scale
    for column = 0, camera.columns - 1 do
      local x = camera.left + (column + 0.5) * scale
      cells[#cells + 1] = blocks[wall and wall(x, y) + 2 * wall(x, y + scale) or 0]
    end
  end
  if map and map.kind == "graph" then
    add_waypoints(cells, map --[[@as wits.Graph]], camera)
  end
  return cells
end

return ground
