-- Maps from levels: navmeshes that are ready or baked, and octrees. It is also the format of the
-- files that hold a ready navmesh.
local core = require "wits.core"
local level = require "wits.nav.level"
local map = require "wits.nav.map"
local options = require "wits.nav.options"
local suggest = require "wits.suggest"

local native = core.nav

local FITTINGS = {
  radius = "number",
  height = "number",
  climb = "number",
  flags = "table",
  areas = "table",
  links = "table",
}
local READY = options.union(level.OPTIONS, FITTINGS)
local BAKED = options.union(READY, {
  slope = "number",
  cell_size = "number",
  cell_height = "number",
  tile_size = "number",
  min_region = "number",
  edge_length = "number",
  edge_error = "number",
  detail_spacing = "number",
  detail_error = "number",
  jump = "number",
  drop = "number",
  threads = "number",
  progress = "function",
})
local AIR = options.union(
  level.OPTIONS,
  { radius = "number", cell_size = "number", headroom = "number", bounds = "table" }
)
local NO_RECAST = "Wits was built without Recast, so it cannot bake: install the Debian packages "
  .. "g++ and librecast-dev, and build it again (%s)"

local mesh = { OPTIONS = options.union(level.READING, FITTINGS) }

---`areas` may list names, and give factors by name.
---@param given table
---@param made wits.Level
---@return { flags: string[], areas: string[] }
local function names_of(given, made)
  local declared, of_links =
    { flags = given.flags, areas = { table.unpack(given.areas or {}) } }, {}
  for _, name in ipairs(suggest.names(given.areas or {})) do
    table.insert(declared.areas, name)
  end
  for index, link in ipairs(given.links or {}) do
    of_links[index] = type(link) == "table" and link.terrain
  end
  local flags, areas = options.names(declared, made.terrains, of_links)
  return { flags = flags, areas = areas }
end

---Links and areas are part of the mesh as it is made, and no edits for a save to hold.
---@param made userdata
---@param given table
---@return userdata
local function fit_out(made, given)
  local areas = suggest.names(given.areas or {})
  for _, name in ipairs(areas) do
    native.mesh_set_area(made, name, given.areas[name])
  end
  for _, link in ipairs(given.links or {}) do
    native.mesh_add_link(made, link[1], link[2], options.without_list(link, "a link"))
  end
  return (#areas > 0 or given.links) and assert(native.deserialize(native.serialize(made))) or made
end

---@param built wits.Level
---@param given table
---@param made userdata?
---@param message string?
---@return any map
---@return string? message
---@return integer? line
local function finish(built, given, made, message)
  if not made then
    return nil, message, built.lines[tonumber((message or ""):match "^polygon (%d+)")]
  end
  local skipped = native.kind(made) == "mesh" and native.mesh_summary(made).skipped or nil
  made = map.finish(fit_out(made, given))
  made.spawns, native.fields(made).skipped = built.spawns, skipped
  return made
end

---@param known table<string, string>
---@param what string
---@param make fun(built: wits.Level, given: table): userdata?, string?
---@return fun(given: any): any, string?
local function builder(known, what, make)
  return function(given)
    local built, problem = level.build(given, known, what)
    if not built then
      return nil, problem
    end
    given = (type(given) == "string" or given == built) and {} or given
    local made, message, line = finish(built, given, make(built, given))
    if not made then
      return level.fail(built.file, message, line)
    end
    return made
  end
end

---@param built wits.Level
---@param given table
---@return userdata?
---@return string? message
local function make_ready(built, given)
  local made, message = native.mesh(built, names_of(given, built), given)
  if made and #built.sizes > 0 and native.mesh_summary(made).polygons == 0 then
    return nil,
      "no polygon has an area as seen from above: the up axis is likely wrong, which `axes` sets"
  end
  return made, message
end

---@return userdata
local function baker()
  local loaded, module = pcall(require, "wits.recast")
  return loaded and module or core.raise(NO_RECAST:format(tostring(module):match "[^\n]*[^\n:]"))
end

mesh.build = builder(READY, "a mesh", make_ready)

mesh.bake = builder(BAKED, "a bake", function(built, given)
  local settings = options.union({ drop = given.jump }, given)
  return native.bake(
    built,
    names_of(given, built),
    settings,
    baker(),
    given.threads,
    given.progress
  )
end)

mesh.octree = builder(AIR, "an octree", function(built, given)
  return native.octree(built, nil, given)
end)

---@param bytes string
---@param given table
---@param path string
---@return wits.Mesh?
---@return string? message
---@return integer? line
function mesh.read(bytes, given, path)
  local built, message, line = level.from_bytes(bytes, given, path)
  if not built then
    return nil, message, line
  end
  return finish(built, given, make_ready(built, given))
end

---Bakes again the tiles between two corners. The observers are for the caller to tell.
---@param target wits.Mesh
---@param given any a level, or its options
---@param corner wits.Point
---@param opposite wits.Point
---@return true?
---@return string? message
function mesh.rebake(target, given, corner, opposite)
  local built, message = level.build(given, level.OPTIONS, "a level")
  if not built then
    return nil, message
  end
  return native.rebake(built, nil, {}, baker(), nil, nil, target, corner, opposite)
end

return mesh
