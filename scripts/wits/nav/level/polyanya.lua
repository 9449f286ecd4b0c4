-- The .mesh files of the Polyanya benchmarks, version 2: flat convex polygons and their neighbours.
local faces = require "wits.nav.level.faces"
local fault = require "wits.nav.import.fault"
local files = require "wits.files"

---@param text string
---@return fun(what: string, least: number?, most: number?): number, integer number of the next word, and its line
local function numbers_of(text)
  local next_word, line = text:gmatch "(%s*)(%S+)", 1
  return function(what, least, most)
    local gap, word = next_word()
    if not word then
      fault.raise(line, "it ends where %s should be", what)
    end
    line = gap == " " and line or line + select(2, gap:gsub("\n", ""))
    local number = tonumber(word)
    if not (number and math.abs(number) < math.huge) then
      local found = word:lower():find "nan" and "NaN" or fault.quote(word)
      fault.raise(line, "%s is %s, and must be a number", what, found)
    elseif least and not (math.tointeger(number) and number >= least and number <= most) then
      fault.raise(
        line,
        "%s is %s, which is out of range: it must be from %d to %d",
        what,
        word,
        least,
        most
      )
    end
    return least and math.tointeger(number) or number + 0.0, line
  end
end

---Neighbour i lies across the edge that ends at vertex i.
---@param read wits.level.Faces
---@param number function
---@param vertex_count integer
---@param face_count integer
local function read_polygon(read, number, vertex_count, face_count)
  local size, line = number("the size of a polygon", 3, 4096)
  local first = #read.corners
  for corner = 1, size do
    read.corners[first + corner] = number("the index of a vertex", 0, vertex_count - 1) + 1
  end
  for corner = 1, size do
    local is_wall = number("a neighbour", -1, face_count - 1) == -1
    read.walls[first + (corner - 2) % size + 1] = is_wall or nil
  end
  faces.close(read, size)
  read.lines[#read.sizes] = line
end

---@param bytes string
---@return wits.level.Faces
return function(bytes)
  local text, found = files.clean(bytes):gsub("^(%s*)mesh%f[%s]", "%1")
  if found == 0 then
    fault.raise(1, "it must start with the word 'mesh'")
  end
  local number, read = numbers_of(text), faces.new()
  local version, line = number "the version"
  if version ~= 2 then
    fault.raise(line, "it is of version %s, and Wits reads version 2", fault.quote(version))
  end
  local vertex_count = number("the number of vertices", 0, 1 << 24) --[[@as integer]]
  local face_count = number("the number of polygons", 0, 1 << 22) --[[@as integer]]
  read.walls, read.lines = {}, {}
  for vertex = 0, vertex_count - 1 do
    local x = number "a coordinate"
    local y = number "a coordinate"
    read.points[3 * vertex + 1], read.points[3 * vertex + 2], read.points[3 * vertex + 3] =
      x, y, 0.0
    for _ = 1, number("the number of a vertex's polygons", 0, 1 << 22) do
      number("a vertex's polygon", -1, face_count - 1)
    end
  end
  for _ = 1, face_count do
    read_polygon(read, number, vertex_count, face_count)
  end
  return read
end
