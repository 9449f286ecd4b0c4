-- The nodes of a map as SVG, in world units. Each node has a class, and each class is one <path>.

-- Past the first, hexagons and triangles are a few pixels wide and are drawn as boxes. Past the
-- second, a box stands for several cells, which keeps the file of a huge map to a few megabytes.
local MOST_OUTLINES, MOST_BOXES = 10000, 1 << 20
local MOST_LINKS, MOST_DOTS = 30000, 30000
local SHADES = 4

---@alias wits.cli.Strokes table<string, string[]> path data for each class

local picture = { STOREYS = 12 }

---@param number number
---@return string
function picture.number(number)
  return (("%.3f"):format(number):gsub("%.?0+$", ""))
end

---@param points wits.Vec[]|wits.Path
---@return string path data
function picture.line(points)
  local parts = {}
  for index = 1, #points do
    parts[index] = picture.number(points[index].x) .. " " .. picture.number(points[index].y)
  end
  return "M" .. table.concat(parts, " ")
end

---Floor is one shade darker for each doubling of its cost.
---@param terrain wits.TerrainFields
---@return string
local function class_of(terrain)
  if terrain.wall then
    return "wall"
  elseif terrain.cost <= 1 then
    return terrain.cost < 1 and "cheap" or "floor"
  end
  return "dear" .. math.min(math.ceil(math.log(terrain.cost, 2)), SHADES)
end

---@param strokes wits.cli.Strokes
---@param class string
---@param data string
local function add(strokes, class, data)
  strokes[class] = strokes[class] or {}
  table.insert(strokes[class], data)
end

---@param strokes wits.cli.Strokes
---@param attributes string
---@return string
local function group(strokes, attributes)
  local classes = {}
  for class in pairs(strokes) do
    classes[#classes + 1] = class
  end
  table.sort(classes)
  for index, class in ipairs(classes) do
    classes[index] = ('<path class="%s" d="%s"/>\n'):format(class, table.concat(strokes[class]))
  end
  return ("<g %s>\n%s</g>\n"):format(attributes, table.concat(classes))
end

---@param grid wits.Grid
---@param visited integer[]
---@return string
local function outlined(grid, visited)
  local ground, searched, seen = {}, {}, {}
  for node = 1, grid.width * grid.height do
    local terrain = grid:get(grid:centre((node - 1) % grid.width, (node - 1) // grid.width))
    add(ground, class_of(terrain or {}), picture.line(grid:outline(node)) .. "z")
  end
  for _, node in ipairs(visited) do
    add(searched, "searched", seen[node] and "" or picture.line(grid:outline(node)) .. "z")
    seen[node] = true
  end
  return group(ground, 'stroke-width=".03"') .. group(searched, 'stroke-width="0"')
end

---Each run of one class in a row is a single stroke, as thick as the row.
---@param columns integer
---@param rows integer
---@param class_at fun(x: integer, y: integer): string?
---@return wits.cli.Strokes
local function runs_of(columns, rows, class_at)
  local strokes = {}
  for y = 0, rows - 1 do
    local ends, current, start = {}, nil, 0
    for x = 0, columns do
      local class = x < columns and class_at(x, y) or nil
      if class ~= current and current then
        local move = ends[current] and ("m%d 0"):format(start - ends[current])
          or ("M%d %d"):format(start, y)
        add(strokes, current, move .. "h" .. x - start)
        ends[current] = x
      end
      current, start = class, class == current and start or x
    end
  end
  return strokes
end

---@param grid wits.Grid
---@param visited integer[]
---@return string
local function boxed(grid, visited)
  local stride = math.ceil(math.sqrt(grid.width * grid.height / MOST_BOXES))
  local columns, rows, seen = -(-grid.width // stride), -(-grid.height // stride), {}
  for _, node in ipairs(visited) do
    seen[(node - 1) // grid.width // stride * columns + (node - 1) % grid.width // stride] = true
  end
  local ground = runs_of(columns, rows, function(x, y)
    local class = class_of(grid:get(grid:centre(x * stride, y * stride)) or {})
    return class ~= "floor" and class or nil
  end)
  local searched = runs_of(columns, rows, function(x, y)
    return seen[y * columns + x] and "searched"
  end)
  local least, greatest = grid:bounds()
  local width, height = (greatest - least):unpack()
  local across, down = width / grid.width * stride, height / grid.height * stride
  local place = ("matrix(%.8g 0 0 %.8g %.8g %.8g)"):format(
    across,
    down,
    least.x,
    least.y + down / 2
  )
  local attributes = ('transform="%s" shape-rendering="crispEdges"'):format(place)
  local floor = { floor = { ("M0 %gh%d"):format((rows - 1) / 2, columns) } }
  return group(floor, ('%s stroke-width="%d"'):format(attributes, rows))
    .. group(ground, attributes)
    .. group(searched, attributes)
end

---@param grid wits.Grid
---@param visited integer[]
---@return string
function picture.grid(grid, visited)
  local is_small = grid.width * grid.height <= MOST_OUTLINES
  return (grid.shape ~= "square" and is_small and outlined or boxed)(grid, visited)
end

---@param graph wits.Graph
---@return wits.cli.Strokes links evenly thinned if there are very many
local function links_of(graph)
  local strokes, total, seen = {}, 0, 0
  for node = 1, graph:count() do
    total = total + #graph:links(node)
  end
  local stride = total // MOST_LINKS + 1
  for node = 1, graph:count() do
    for _, link in ipairs(graph:links(node)) do
      seen = seen + 1
      if seen % stride == 0 then
        add(strokes, "link", picture.line { graph:get(link[1]).at, graph:get(link[2]).at })
      end
    end
  end
  return strokes
end

---@param graph wits.Graph
---@param visited integer[]
---@param pixel number its size in world units
---@return string
function picture.graph(graph, visited, pixel)
  local dots, searched, stride = {}, {}, graph:count() // MOST_DOTS + 1
  for node = 1, graph:count(), stride do
    local waypoint = graph:get(node) --[[@as wits.Waypoint]]
    local class = class_of(waypoint)
    add(dots, class == "floor" and "waypoint" or class, picture.line { waypoint.at } .. "h0")
  end
  for index = 1, #visited, #visited // MOST_DOTS + 1 do
    add(searched, "searched", picture.line { graph:get(visited[index]).at } .. "h0")
  end
  local size = math.max(math.min(8, 200 / math.sqrt(graph:count())), 1) * pixel
  local round = 'stroke-linecap="round" stroke-width="%g"'
  return group(links_of(graph), round:format(pixel))
    .. group(searched, round:format(size * 2.5))
    .. group(dots, round:format(size))
end

---Each storey is painted over those below it, and a shade darker.
---@param map wits.Mesh|wits.Octree
---@param visited integer[]
---@param pixel number
---@param class_at fun(node: integer): string? nil leaves it out
---@return string
local function storeys(map, visited, pixel, class_at)
  local least, greatest = map:bounds()
  local layers, searched, rise = {}, {}, math.max(greatest.z - least.z, 1)
  for storey = 1, picture.STOREYS do
    layers[storey] = {}
  end
  for node = 1, map:count() do
    local class, outline = class_at(node), map:outline(node)
    if class then
      local z = (map:position(node) or outline[1]).z
      local storey = math.max(math.ceil((z - least.z) / rise * picture.STOREYS), 1)
      storey = math.min(storey, picture.STOREYS)
      add(
        layers[storey],
        class == "floor" and "storey" .. storey or class,
        picture.line(outline) .. "z"
      )
    end
  end
  for _, node in ipairs(visited) do
    add(searched, "searched", picture.line(map:outline(node)) .. "z")
  end
  for storey, layer in ipairs(layers) do
    layers[storey] = group(layer, ('class="faces" stroke-width="%g"'):format(pixel / 2))
  end
  return table.concat(layers) .. group(searched, 'stroke-width="0"')
end

---@param mesh wits.Mesh
---@param visited integer[]
---@param pixel number
---@return string
function picture.mesh(mesh, visited, pixel)
  local links = {}
  for _, link in ipairs(mesh:links()) do
    add(links, "leap", picture.line { link.from, link.to })
  end
  return storeys(mesh, visited, pixel, function(node)
    return class_of(mesh:node_terrain(node) or {})
  end) .. group(links, ('stroke-linecap="round" stroke-width="%g"'):format(2 * pixel))
end

---The open cubes that one level plane cuts.
---@param octree wits.Octree
---@param visited integer[]
---@param pixel number
---@param height number? of the plane; by default a third of the way up
---@return string
function picture.octree(octree, visited, pixel, height)
  local least, greatest = octree:bounds()
  height = height or least.z + (greatest.z - least.z) / 3
  return storeys(octree, visited, pixel, function(node)
    local floor, centre = octree:outline(node)[1].z, octree:position(node)
    return centre and floor <= height and height < 2 * centre.z - floor and "cheap" or nil
  end)
end

return picture
