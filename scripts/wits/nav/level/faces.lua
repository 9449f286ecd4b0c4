-- Polygons in flat lists, as the readers of level files give them and the core takes them.
local fault = require "wits.nav.import.fault"

local MOST_FACES, MOST_VERTICES = 1 << 22, 1 << 24

---@class wits.level.Faces
---@field points number[] three for each vertex
---@field corners integer[] vertices, one face after another
---@field sizes integer[] the number of corners of each face
---@field marks integer[] each face's place in `labels`, or in a level's `terrains`
---@field labels string[][] the names that some faces go by, the most telling first
---@field walls table<integer, true>? the corners whose edge to the next joins nothing
---@field lines integer[]? of the file, for each face
---@field spawns wits.Spawn[]

local faces = {}

---@return wits.level.Faces
function faces.new()
  return { points = {}, corners = {}, sizes = {}, marks = {}, labels = { {} }, spawns = {} }
end

---@param into wits.level.Faces
---@param vertex_count number that are about to be added
---@param face_count number
function faces.check_room(into, vertex_count, face_count)
  if #into.points // 3 + vertex_count > MOST_VERTICES or #into.sizes + face_count > MOST_FACES then
    fault.raise(nil, "it is past the limit of %d faces on %d vertices", MOST_FACES, MOST_VERTICES)
  end
end

---Ends the face whose corners have just been added. It goes by the last of the labels.
---@param into wits.level.Faces
---@param size integer
function faces.close(into, size)
  local face = #into.sizes + 1
  into.sizes[face], into.marks[face] = size, #into.labels
end

return faces
