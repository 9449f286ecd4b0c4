-- Levels: faces in the world's axes, each with its terrain, from files, lists and other levels.
local affine = require "wits.nav.level.affine"
local core = require "wits.core"
local faces = require "wits.nav.level.faces"
local fault = require "wits.nav.import.fault"
local files = require "wits.files"
local lists = require "wits.nav.level.lists"
local options = require "wits.nav.options"
local source = require "wits.nav.source"
local suggest = require "wits.suggest"

local READERS = { obj = "obj", gltf = "gltf", glb = "gltf", mesh = "polyanya" }
local AXES = { y_up = "x -z y", z_up = "x y z", y = "x -z y", z = "x y z" }

---@class wits.Level
---@field points number[]
---@field corners integer[]
---@field sizes integer[]
---@field marks integer[]
---@field terrains wits.Terrain[]
---@field walls table<integer, true>
---@field lines table<integer, integer> of its file, by face
---@field spawns table<integer|string, wits.Spawn>
---@field file string?
local Level = { __name = "level" }

local level = {}

---The options that say how to read a file.
level.READING = {
  axes = "string",
  scale = "number",
  at = "table or userdata",
  flip = "boolean",
  legend = "table",
  skip = "string or table",
}
level.OPTIONS = options.union(
  level.READING,
  { file = "string", vertices = "table", polygons = "table", box = "table" }
)

---@param axes string for each of the world's, the file's axis that it is
---@param given table
---@return wits.level.Affine
local function transform_of(axes, given)
  local scale, at = given.scale or 1, core.to_vec(given.at or { 0, 0 })
  if not (scale > 0 and scale < math.huge) then
    core.raise(("scale is %s, and must be above 0"):format(fault.quote(scale)))
  elseif not at then
    core.raise "at must be a point"
  end
  local m, row, used = { 0, 0, 0, 0, 0, 0, 0, 0, 0, at.x, at.y, at.z }, 0, {}
  local rest = (AXES[axes:lower():gsub("[- ]?up$", "_up"):gsub("__", "_")] or axes:lower()):gsub(
    "([-+]?)([xyz])[ ,]*",
    function(sign, axis)
      row = used[axis] and 4 or row + 1
      m[(axis:byte() - ("x"):byte()) * 3 + row], used[axis] = sign == "-" and -scale or scale, true
      return ""
    end
  )
  if rest ~= "" or row ~= 3 then
    core.raise(
      ('axes is %s, and must be "y_up", "z_up" or three axes such as "x -z y"'):format(
        fault.quote(axes)
      )
    )
  end
  return m
end

---From a file's axes and units to the world's.
---@param path string
---@param given table
---@return wits.level.Affine
function level.transform_for(path, given)
  return transform_of(given.axes or (files.extension(path) == "mesh" and "z_up" or "y_up"), given)
end

---@param read wits.level.Faces
---@param wanted table its keys are names
---@param what string
local function check_names(read, wanted, what)
  local known = {}
  for _, label in ipairs(read.labels) do
    for _, name in ipairs(label) do
      known[name] = name ~= "" or nil
    end
  end
  for _, name in ipairs(suggest.names(wanted)) do
    if not known[name] then
      fault.unknown(what, name, suggest.names(known))
    end
  end
end

---@param read wits.level.Faces
---@param given table
---@return table<integer, wits.Terrain|false> terrains by mark; false for faces to leave out
local function look_up_labels(read, given)
  local meanings, terrains = options.union(given.legend or {}), {}
  for _, name in ipairs(type(given.skip) == "table" and given.skip or { given.skip }) do
    meanings[name] = false
  end
  check_names(read, meanings, "name")
  for mark, label in ipairs(read.labels) do
    for _, name in ipairs(label) do
      if terrains[mark] == nil or meanings[name] == false then
        terrains[mark] = meanings[name]
      end
    end
  end
  return terrains
end

---@param into wits.Level
---@param read wits.level.Faces|wits.Level
---@param transform wits.level.Affine
local function add_places(into, read, transform)
  local points, from, first = into.points, read.points, #into.points
  for index = 1, #from, 3 do
    points[first + index], points[first + index + 1], points[first + index + 2] =
      affine.apply(transform, from[index], from[index + 1], from[index + 2])
  end
  for _, spawn in ipairs(read.spawns) do
    local moved = options.union(
      spawn,
      { position = core.vec(affine.apply(transform, spawn.position:unpack())) }
    )
    into.spawns[#into.spawns + 1], into.spawns[moved.name] = moved, into.spawns[moved.name] or moved
  end
end

---@param into wits.Level
---@param read wits.level.Faces|wits.Level
---@param terrains table<integer, wits.Terrain|false>
---@param transform wits.level.Affine
---@param flip boolean?
local function add_faces(into, read, terrains, transform, flip)
  local offset, first, marks = #into.points // 3, 0, {}
  local reversed, walls, corners =
    affine.mirrors(transform) ~= (flip or false), read.walls or {}, into.corners
  add_places(into, read, transform)
  for face, size in ipairs(read.sizes) do
    local terrain = terrains[read.marks[face]]
    if terrain ~= false then
      for corner = 1, size do
        local place = #corners + 1
        corners[place] = offset + read.corners[first + (reversed and size + 1 - corner or corner)]
        into.walls[place] = walls[first + (reversed and (size - corner - 1) % size + 1 or corner)]
      end
      if terrain and not marks[terrain] then
        marks[terrain], into.terrains[#into.terrains + 1] = #into.terrains + 1, terrain
      end
      local added = #into.sizes + 1
      into.sizes[added], into.marks[added], into.lines[added] =
        size, marks[terrain] or 1, read.lines and read.lines[face]
    end
    first = first + size
  end
end

---@return wits.Level
local function new_level()
  local made = options.union(faces.new(), { terrains = { "floor" }, walls = {}, lines = {} })
  return setmetatable(made, Level)
end

---@param into wits.Level
---@param bytes string
---@param given table
---@param path string
---@return true
local function add_file(into, bytes, given, path)
  local extension = files.extension(path) or ""
  if not READERS[extension] then
    fault.raise(
      nil,
      "'.%s' is not a known format of level (.%s)",
      extension,
      table.concat(suggest.names(READERS), ", .")
    )
  end
  local transform = level.transform_for(path, given)
  local read = require("wits.nav.level." .. READERS[extension])(bytes, path)
  if #read.sizes == 0 then
    fault.raise(nil, "it has no faces")
  end
  add_faces(into, read, look_up_labels(read, given), transform, given.flip)
  return true
end

---@param bytes string
---@param given table the options of level.READING
---@param path string
---@return wits.Level?
---@return string? message
---@return integer? line
function level.from_bytes(bytes, given, path)
  local made = new_level()
  local sound, message, line = fault.catch(add_file, made, bytes, given, path)
  return sound and made, message, line
end

---@param path string?
---@param message string?
---@param line integer?
---@return nil
---@return string? message with the place in front
function level.fail(path, message, line)
  return nil, path and ("%s%s: %s"):format(path, line and ":" .. line or "", message) or message
end

---@param given table
---@return wits.Level?
---@return string? message
local function from_file(given)
  local path = source.locate(given.file, "a level")
  local bytes, missing = files.read(path)
  if not bytes then
    return nil, missing
  end
  local made, message, line = level.from_bytes(bytes, given, path)
  if not made then
    return level.fail(path, message, line)
  end
  made.file = path
  return made
end

---@param into wits.Level
---@param given table
---@param vertices table
---@param polygons table
local function add_lists(into, given, vertices, polygons)
  local read, terrains = lists.read(vertices, polygons)
  add_faces(into, read, terrains, transform_of(given.axes or "z_up", given), given.flip)
end

---@param named table options without their list
---@return wits.Level?
---@return string? message
local function from_options(named)
  local made = new_level()
  if named.file then
    local read, message = from_file(named)
    if not read then
      return nil, message
    end
    made = read
  end
  if named.vertices or named.polygons then
    add_lists(made, named, named.vertices or {}, named.polygons or {})
  end
  if named.box then
    add_lists(made, named, lists.box(named.box))
  end
  return made
end

---@param given table|string the options of level.OPTIONS, and in its list other levels or theirs
---@param known table<string, string> all the options that it may have
---@param what string whose they are
---@return wits.Level?
---@return string? message
function level.build(given, known, what)
  if getmetatable(given) == Level then
    return given --[[@as wits.Level]]
  end
  given = type(given) == "string" and { file = given } or given --[[@as table]]
  local named = options.without_list(given, what)
  options.check(named, known, what)
  local made, message = from_options(named)
  if not made then
    return nil, message
  end
  local is_moved = named.axes or named.scale or named.at or named.flip
  for index = 1, #given do
    local part, problem = level.build(given[index], level.OPTIONS, "a level")
    if not part or #given == 1 and #made.points == 0 and not is_moved then
      return part, problem
    end
    add_faces(made, part, part.terrains, transform_of(named.axes or "z_up", named), named.flip)
  end
  return made
end

return level
