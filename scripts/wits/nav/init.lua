-- wits.nav: maps and paths. See docs/maps.md, docs/meshes.md and docs/pathfinding.md.
local core = require "wits.core"
local graph = require "wits.nav.graph"
local grid = require "wits.nav.grid"
local level = require "wits.nav.level"
local load = require "wits.nav.load"
local mesh = require "wits.nav.mesh"
local movingai = require "wits.nav.movingai"
local source = require "wits.nav.source"

---@param build fun(given: table): wits.Map?, string?
---@return function constructor raises what `build` returns
local function constructor(build)
  return core.public(function(given)
    local made, message = build(type(given) == "string" and { given } or given)
    return made or core.raise(message)
  end)
end

---@class wits.nav
local nav = {
  ---@type fun(options: string|wits.GridOptions): wits.Grid
  grid = constructor(grid.build),
  ---@type fun(options: wits.GraphOptions): wits.Graph
  graph = constructor(graph.build),
  ---@type fun(options: wits.VisibilityOptions): wits.Graph
  visibility = constructor(graph.from_visibility),
  ---@type fun(options: wits.MeshOptions): wits.Mesh
  mesh = constructor(mesh.build),
  ---@type fun(options: string|wits.LevelOptions): wits.Level?, string?
  level = core.public(function(given)
    return level.build(given, level.OPTIONS, "a level")
  end),
  ---@type fun(options: string|wits.Level|wits.BakeOptions): wits.Mesh?, string?
  bake = core.public(mesh.bake),
  ---@type fun(options: string|wits.Level|wits.OctreeOptions): wits.Octree?, string?
  octree = core.public(mesh.octree),
  ---@type fun(path: string, options: wits.LoadOptions?): wits.Map?, string?
  load = core.public(load.from_file),
  ---@type fun(bytes: string, options: wits.LoadOptions?, path: string?): wits.Map?, string?
  from_string = core.public(load.from_string),
  ---@type fun(path: string): wits.Scenario[]?, string?
  scenarios = core.public(function(path)
    return movingai.scenarios(source.locate(path, "a scenario"))
  end),
}

return nav
