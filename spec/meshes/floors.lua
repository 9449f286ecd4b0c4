-- Meshes for specs, and an oracle for their shortest paths that shares no code with Wits.
local wits = require "wits"

local floors = {}

---The folder of public data, or nil with the spec marked as pending.
function floors.data(pending)
  return os.getenv "WITS_DATA" or pending "WITS_DATA is not set"
end

---A square for each character but '#'. `options.place(x, y)` moves its corners, and
---`options.split` makes two triangles of it. A letter in `options.legend` gives terrain.
function floors.squares(text, options)
  options = options or {}
  local vertices, polygons, y = {}, {}, 0
  local function vertex(x, row)
    vertices[#vertices + 1] = options.place and options.place(x, row) or { x, row }
    return #vertices
  end
  for row in text:gmatch "%S+" do
    for x, mark in row:gmatch "()([^#])" do
      local a, b, c, d = vertex(x - 1, y), vertex(x, y), vertex(x, y + 1), vertex(x - 1, y + 1)
      for _, polygon in ipairs(options.split and { { a, b, c }, { a, c, d } } or { { a, b, c, d } }) do
        for name, value in pairs(options.legend and options.legend[mark] or {}) do
          polygon[name] = value
        end
        polygons[#polygons + 1] = polygon
      end
    end
    y = y + 1
  end
  return wits.nav.mesh {
    vertices = vertices,
    polygons = polygons,
    areas = options.areas,
    links = options.links,
  }
end

---The vertices and polygons of rectangles, each { x0, y0, x1, y1, z at x0, z at x1 }.
function floors.slabs(slabs, options)
  options = options or {}
  options.vertices, options.polygons = {}, {}
  for index, slab in ipairs(slabs) do
    local x0, y0, x1, y1, z0, z1 = table.unpack(slab)
    z0, z1 = z0 or 0, z1 or z0 or 0
    local corners = { { x0, y0, z0 }, { x1, y0, z1 }, { x1, y1, z1 }, { x0, y1, z0 } }
    table.move(corners, 1, 4, 4 * index - 3, options.vertices)
    options.polygons[index] = {
      4 * index - 3,
      4 * index - 2,
      4 * index - 1,
      4 * index,
      area = slab.area,
      flags = slab.flags,
    }
  end
  return options
end

function floors.flat(slabs, options)
  return wits.nav.mesh(floors.slabs(slabs, options))
end

---A yard with a ramp up to a bridge that runs back over it, 3 high.
function floors.bridge()
  return floors.flat {
    { 0, 0, 10, 10 },
    { 10, 0, 20, 2, 0, 3 },
    { 20, 0, 22, 6, 3 },
    { 2, 4, 20, 6, 3 },
  }
end

local function turn(a, b, c)
  return (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
end

---Whether the line passes through the inside of a convex polygon that is wound from x towards y.
local function cuts(polygon, from, to)
  local enters, leaves = 0, 1
  for index, a in ipairs(polygon) do
    local b = polygon[index % #polygon + 1]
    local start, finish = turn(a, b, from) - 1e-9, turn(a, b, to) - 1e-9
    if start <= 0 and finish <= 0 then
      return false
    elseif start < 0 then
      enters = math.max(enters, start / (start - finish))
    elseif finish < 0 then
      leaves = math.min(leaves, start / (start - finish))
    end
  end
  return enters < leaves
end

function floors.is_clear(obstacles, from, to)
  for _, obstacle in ipairs(obstacles) do
    if cuts(obstacle, from, to) then
      return false
    end
  end
  return true
end

---Dijkstra's search of the visibility graph. `inside` says which corners may be used.
function floors.shortest(obstacles, from, to, inside)
  local points, costs, closed = { from, to }, { 0 }, {}
  for _, obstacle in ipairs(obstacles) do
    for _, corner in ipairs(obstacle) do
      points[#points + 1] = inside(corner) and corner or nil
    end
  end
  while true do
    local best
    for index, cost in pairs(costs) do
      best = not closed[index] and (not best or cost < costs[best]) and index or best
    end
    if best == 2 or not best then
      return costs[2]
    end
    closed[best] = true
    for index, point in ipairs(points) do
      local cost = costs[best]
        + math.sqrt((point[1] - points[best][1]) ^ 2 + (point[2] - points[best][2]) ^ 2)
      if cost < (costs[index] or math.huge) and floors.is_clear(obstacles, points[best], point) then
        costs[index] = cost
      end
    end
  end
end

---Whether each leg of a path is a clear line or a link.
function floors.can_follow(mesh, path, filter)
  for index = 2, #path do
    local from, to = path[index - 1], path[index]
    if not (mesh:line_clear(from, to, filter) or mesh:link_between(from, to, filter)) then
      return false, ("%s to %s"):format(from, to)
    end
  end
  return true
end

return floors
