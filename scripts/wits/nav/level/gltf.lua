-- glTF 2.0, as text or binary: the triangles of its scene, with each node's transform. A named node
-- that holds nothing is a spawn.
local affine = require "wits.nav.level.affine"
local core = require "wits.core"
local faces = require "wits.nav.level.faces"
local fault = require "wits.nav.import.fault"
local open = require "wits.nav.level.gltf_data"

local TRIANGLES, STRIP, FAN = 4, 5, 6
local UNIT_MATRIX = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
-- Extensions without which the geometry is not all there.
local UNREAD = {
  KHR_draco_mesh_compression = true,
  EXT_meshopt_compression = true,
  KHR_meshopt_compression = true,
  EXT_mesh_gpu_instancing = true,
}

---@param node wits.import.Record
---@param field string
---@param default number[]
---@return number[]
local function numbers_in(node, field, default)
  if node:get(field) == nil then
    return default
  end
  local list, numbers = node:inner(node:list(field), field), {}
  for index = 1, #default do
    numbers[index] = list:number(index)
  end
  return numbers
end

---@param node wits.import.Record
---@return wits.level.Affine
local function transform_of(node)
  if node:get "matrix" == nil then
    return affine.from_parts(
      numbers_in(node, "translation", { 0, 0, 0 }),
      numbers_in(node, "rotation", { 0, 0, 0, 1 }),
      numbers_in(node, "scale", { 1, 1, 1 })
    )
  end
  local matrix, m = numbers_in(node, "matrix", UNIT_MATRIX), {}
  for index = 0, 11 do
    m[index + 1] = matrix[index // 3 * 4 + index % 3 + 1]
  end
  return m
end

---@param mode integer
---@param triangle integer from 0
---@return integer, integer, integer places in the list of indices
local function places_of(mode, triangle)
  if mode == STRIP then
    return triangle + 1, triangle + 2 + triangle % 2, triangle + 3 - triangle % 2
  elseif mode == FAN then
    return triangle + 2, triangle + 3, 1
  end
  return 3 * triangle + 1, 3 * triangle + 2, 3 * triangle + 3
end

---@param into wits.level.Faces
---@param primitive wits.import.Record
---@param points number[]
---@param transform wits.level.Affine
local function add_points(into, primitive, points, transform)
  local all, first = into.points, #into.points
  for index = 1, #points, 3 do
    local x, y, z = affine.apply(transform, points[index], points[index + 1], points[index + 2])
    if x + y + z ~= x + y + z then
      primitive:fail("vertex %d has a coordinate that is NaN or infinite", index // 3)
    end
    all[first + index], all[first + index + 1], all[first + index + 2] = x, y, z
  end
end

---@param file wits.level.Gltf
---@param into wits.level.Faces
---@param primitive wits.import.Record
---@param transform wits.level.Affine
local function add_primitive(file, into, primitive, transform)
  local mode = primitive:whole("mode", TRIANGLES)
  local attributes = primitive:inner(primitive:get "attributes", "attributes")
  if mode < TRIANGLES or mode > FAN or attributes:get "POSITION" == nil then
    return
  end
  local points = file:numbers(attributes, "POSITION", "VEC3")
  local indices = primitive:get "indices" and file:numbers(primitive, "indices", "SCALAR")
  local vertex_count, first, corners = #points // 3, #into.points // 3, into.corners
  local index_count = indices and #indices or vertex_count
  local triangle_count = mode == TRIANGLES and index_count // 3 or index_count - 2
  faces.check_room(into, vertex_count, triangle_count)
  add_points(into, primitive, points, transform)
  local function add_corner(place)
    local index = indices and indices[place] or place - 1
    if math.type(index) ~= "integer" or index < 0 or index >= vertex_count then
      primitive:fail(
        "the index %s is out of range: there are %d vertices",
        fault.quote(index),
        vertex_count
      )
    end
    corners[#corners + 1] = first + index + 1
  end
  local mirrored = affine.mirrors(transform)
  for triangle = 0, triangle_count - 1 do
    local a, b, c = places_of(mode, triangle)
    add_corner(a)
    add_corner(mirrored and c or b)
    add_corner(mirrored and b or c)
    faces.close(into, 3)
  end
end

---@param file wits.level.Gltf
---@param into wits.level.Faces
---@param node wits.import.Record
---@param transform wits.level.Affine
---@param above string? the name of the nearest node above it that has one
local function add_node(file, into, node, transform, above)
  local name = node:text "name"
  if node:get "mesh" ~= nil then
    local mesh = file:follow(node, "mesh", "meshes")
    for _, primitive in ipairs(mesh:records("primitives", "primitive")) do
      local material = primitive:get "material"
        and file:follow(primitive, "material", "materials"):text "name"
      into.labels[#into.labels + 1] =
        { material or "", name or "", mesh:text "name" or "", above or "" }
      add_primitive(file, into, primitive, transform)
    end
  elseif
    name
    and #node:list "children" == 0
    and node:get "camera" == nil
    and node:get "extensions" == nil
  then
    local position = core.vec(affine.apply(transform, 0, 0, 0))
    into.spawns[#into.spawns + 1] =
      { name = name, layer = above or "", position = position, facing = 0, properties = {} }
  end
end

---Without a scene, every node that is no child.
---@param file wits.level.Gltf
---@return wits.import.Record list of node numbers
local function roots_of(file)
  local root = file.root
  if #root:list "scenes" > 0 then
    local scene = root:get "scene" and file:follow(root, "scene", "scenes")
      or root:records("scenes", "scene")[1]
    return scene:inner(scene:list "nodes", "nodes")
  end
  local nodes, is_child, roots = root:records("nodes", "node"), {}, {}
  for _, node in ipairs(nodes) do
    for _, child in ipairs(node:list "children") do
      is_child[child] = true
    end
  end
  for index = 0, #nodes - 1 do
    roots[#roots + 1] = not is_child[index] and index or nil
  end
  return root:inner(roots, "nodes")
end

---@param file wits.level.Gltf
local function check_extensions(file)
  for _, list in ipairs { "extensionsRequired", "extensionsUsed" } do
    for _, name in ipairs(file.root:list(list)) do
      if UNREAD[name] and (list == "extensionsRequired" or name:find "instancing") then
        fault.raise(nil, "it needs %s, which Wits does not read: export it without", name)
      end
    end
  end
end

---@param bytes string
---@param path string
---@return wits.level.Faces
return function(bytes, path)
  local file, read, seen = open(bytes, path), faces.new(), {}
  check_extensions(file)
  local families = { { children = roots_of(file), transform = affine.IDENTITY } }
  for _, family in ipairs(families) do
    for place = 1, #family.children.fields do
      local node, index = file:follow(family.children, place, "nodes")
      if seen[index] then
        node:fail "it has two parents, or is its own ancestor"
      end
      seen[index] = true
      local transform = affine.combine(family.transform, transform_of(node))
      add_node(file, read, node, transform, family.name)
      local children = node:inner(node:list "children", "children")
      families[#families + 1] =
        { children = children, transform = transform, name = node:text "name" or family.name }
    end
  end
  return read
end
