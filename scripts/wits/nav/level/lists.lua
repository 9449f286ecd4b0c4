-- Faces that a script gives as lists of vertices and polygons.
local core = require "wits.core"
local faces = require "wits.nav.level.faces"

local lists = {}

---@param into wits.level.Faces
---@param vertices any[]
local function add_vertices(into, vertices)
  for index = 1, #vertices do
    local vertex = core.to_vec(vertices[index])
    if not vertex then
      core.raise(("vertex %d must be a point, as { x, y } or { x, y, z }"):format(index))
    end
    table.move({ vertex.x, vertex.y, vertex.z }, 1, 3, 3 * index - 2, into.points)
  end
end

---@param polygon table
---@return table? terrain its fields that have names
local function terrain_of(polygon)
  local terrain
  for name, value in next, polygon do
    if type(name) == "string" then
      terrain = terrain or {}
      terrain[name] = value
    end
  end
  return terrain
end

---@param vertices any[]
---@param polygons any[]
---@return wits.level.Faces
---@return table<integer, wits.Terrain> terrains by mark
function lists.read(vertices, polygons)
  local read, terrains = faces.new(), {}
  add_vertices(read, vertices)
  for face = 1, #polygons do
    local polygon = polygons[face]
    if type(polygon) ~= "table" then
      core.raise(("polygon %d must be a list of vertices' numbers, as { 1, 2, 3 }"):format(face))
    end
    for corner = 1, #polygon do
      local index = math.type(polygon[corner]) and math.tointeger(polygon[corner])
      if not index or index < 1 or index > #vertices then
        local message = "polygon %d uses vertex %s, which is out of range: they count from 1 to %d"
        core.raise(message:format(face, polygon[corner], #vertices))
      end
      read.corners[#read.corners + 1] = index
    end
    local terrain = terrain_of(polygon)
    if terrain or terrains[#read.labels] then
      read.labels[#read.labels + 1] = {}
      terrains[#read.labels] = terrain
    end
    faces.close(read, #polygon)
  end
  return read, terrains
end

---A solid block, as the vertices and the polygons of `lists.read`.
---@param corners any[] two opposite ones
---@return number[][]
---@return integer[][]
function lists.box(corners)
  local a, b = core.to_vec(corners[1]), core.to_vec(corners[2])
  if not (a and b) then
    core.raise "box must be a list of two opposite corners"
  end
  local vertices = {}
  for index = 0, 7 do
    local x, y, z =
      index & 1 > 0 and math.max or math.min,
      index & 2 > 0 and math.max or math.min,
      index & 4 > 0 and math.max or math.min
    vertices[index + 1] = { x(a.x, b.x), y(a.y, b.y), z(a.z, b.z) }
  end
  return vertices,
    {
      { 1, 3, 4, 2 },
      { 5, 6, 8, 7 },
      { 1, 2, 6, 5 },
      { 2, 4, 8, 6 },
      { 4, 3, 7, 8 },
      { 3, 1, 5, 7 },
    }
end

return lists
