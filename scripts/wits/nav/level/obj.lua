-- Wavefront OBJ. It reads vertices, faces, and the names of materials, groups and objects.
local faces = require "wits.nav.level.faces"
local fault = require "wits.nav.import.fault"
local files = require "wits.files"

local LABELS = { usemtl = 1, g = 2, o = 3 }

---@param word string?
---@param line integer
---@return number
local function coordinate(word, line)
  local number = tonumber(word or "")
  if not word or word == "" then
    fault.raise(line, "a vertex needs three coordinates")
  elseif word:lower():find "nan" or word:find "#IND" then
    fault.raise(line, "a coordinate is NaN")
  elseif not (number and math.abs(number) < math.huge) then
    fault.raise(line, "the coordinate %s is not a finite number", fault.quote(word))
  end
  return number + 0.0
end

---@param into wits.level.Faces
---@param rest string
---@param line integer
local function read_vertex(into, rest, line)
  local points, x, y, z = into.points, rest:match "^%s*(%S*)%s*(%S*)%s*(%S*)"
  local count = #points
  points[count + 1], points[count + 2], points[count + 3] =
    coordinate(x, line), coordinate(y, line), coordinate(z, line)
end

---A face of one or two corners, as some programs write an edge, becomes a triangle without area.
---@param into wits.level.Faces
---@param rest string
---@param line integer
local function read_face(into, rest, line)
  local corners, size, vertex_count = into.corners, 0, #into.points // 3
  for word in rest:gmatch "%S+" do
    local index = math.tointeger(tonumber(word:match "^([-+]?%d+)%f[/\0]" or ""))
    if not index then
      fault.raise(line, "%s is not the index of a vertex", fault.quote(word))
    elseif index == 0 or index < -vertex_count then
      fault.raise(
        line,
        "the index %d is out of range: %d vertices come before it, counted from 1",
        index,
        vertex_count
      )
    end
    corners[#corners + 1], size = index < 0 and vertex_count + 1 + index or index, size + 1
  end
  if size == 0 then
    fault.raise(line, "a face has no vertices")
  end
  for _ = size + 1, 3 do
    corners[#corners + 1] = corners[#corners]
  end
  faces.close(into, math.max(size, 3))
  into.lines[#into.sizes] = line
end

---A face may come before its vertices.
---@param read wits.level.Faces
local function check_indices(read)
  local vertex_count, corner = #read.points // 3, 0
  for face, size in ipairs(read.sizes) do
    for _ = 1, size do
      corner = corner + 1
      if read.corners[corner] > vertex_count then
        fault.raise(
          read.lines[face],
          "the index %d is out of range: there are %d vertices",
          read.corners[corner],
          vertex_count
        )
      end
    end
  end
end

---A line that ends in a backslash goes on in the next.
---@param text string
---@return fun(): string?, integer
local function statements(text)
  local next_line, number = text:gmatch "([^\n]*)\n", 0
  return function()
    local first, parts = number + 1, nil
    for line in next_line do
      number = number + 1
      local comment = line:find("#", 1, true)
      line = comment and not line:find "%d%.#" and line:sub(1, comment - 1) or line
      if line:byte(-1) ~= 92 then
        return parts and table.concat(parts, " ") .. " " .. line or line, first
      end
      parts = parts or {}
      parts[#parts + 1] = line:sub(1, -2)
    end
    return nil, first
  end
end

---@param bytes string
---@return wits.level.Faces
return function(bytes)
  local read, names = faces.new(), { "", "", "" }
  read.lines = {}
  for statement, line in statements(files.clean(bytes) .. "\n\n") do
    local keyword, rest = statement:match "^%s*(%S*)(.*)"
    if keyword == "v" then
      read_vertex(read, rest, line)
    elseif keyword == "f" then
      read_face(read, rest, line)
    elseif LABELS[keyword] then
      names[LABELS[keyword]] = rest:match "%S.*" and rest:match "^%s*(.*%S)" or ""
      read.labels[#read.labels + 1] = { table.unpack(names) }
    end
  end
  faces.check_room(read, 0, 0)
  check_indices(read)
  return read
end
