-- `wits bake`: makes a navmesh or an octree from a level, and writes it as a binary map.
local counted = require("wits.view.text").counted
local files = require "wits.files"
local nav = require "wits.nav"
local options = require "wits.cli.options"
local progress = require "wits.cli.progress"
local svg = require "wits.cli.path.svg"

local EXAMPLES = [[
Examples:
   wits bake castle.glb -o castle.nav --radius 0.4 --jump 2 --svg castle.svg
   wits bake castle.glb -o castle.air --air --cell-size 1
   wits bake floor.obj -o floor.nav --ready --axes z_up]]

local SETTINGS = {
  { "radius", "Of the agents." },
  { "height", "The headroom that they need." },
  { "climb", "The highest step that they take." },
  { "slope", "The steepest floor, in degrees." },
  { "jump", "Link gaps up to this wide." },
  { "drop", "Link ledges up to this high." },
  { "cell_size", "The width of a voxel." },
  { "cell_height", "Its height." },
  { "tile_size", "In world units." },
  { "min_region", "Drop islands of fewer cells." },
  { "edge_length", "The longest edge along a wall." },
  { "edge_error", "Cells that an edge may stray." },
  { "detail_spacing", "Cells between samples of height." },
  { "detail_error", "Cell heights that the floor may stray." },
  { "headroom", "With --air: how far above the level they fly." },
}

local command = {}

local wrong_usage, with_options = options.usage_of "bake"

---@param parser table
function command.describe(parser)
  parser:summary "Make a navmesh or an octree from a 3D level."
  parser:description "Make a navmesh or an octree from a 3D level, and write it as a binary map."
  parser:usage "Usage: wits bake LEVEL -o FILE [options]"
  parser:epilog(EXAMPLES)
  parser:argument("LEVEL", "An OBJ, glTF, GLB or .mesh file.")
  parser:option("-o --output", "Where to write the map."):argname "FILE"
  parser:option("--svg", "Draw the result from above."):argname "FILE"
  parser:option("--obj", "Write the result as a model, in the level's axes."):argname "FILE"
  parser:mutex(
    parser:flag("--air", "Make an octree, for agents that fly."),
    parser:flag("--ready", "The level is a navmesh already.")
  )
  options.threads(parser)
  local settings = {}
  for i, setting in ipairs(SETTINGS) do
    settings[i] = options.number(parser, "--" .. setting[1]:gsub("_", "-"), setting[2])
  end
  parser:group("The agents and the bake", table.unpack(settings))
  parser:group(
    "The level (a NAME is that of a material, an object or a group)",
    parser:option("--skip", "Leave these faces out."):argname("NAME"):count "*",
    parser:option("--wall", "Nobody walks on these."):argname("NAME"):count "*",
    parser:option("--area", "Give these an area of the same name."):argname("NAME"):count "*",
    parser:option("--flag", "Give these a flag of the same name."):argname("NAME"):count "*",
    parser:flag("--flip", "Turn every face over."),
    options.axes_and_scale(parser)
  )
end

---@param arguments table
---@return table<string, wits.TerrainFields>?
local function legend_of(arguments)
  local legend = {}
  for kind, field in pairs { wall = "wall", area = "area", flag = "flags" } do
    for _, name in ipairs(arguments[kind]) do
      legend[name] = legend[name] or {}
      legend[name][field] = kind == "wall" or name
    end
  end
  return next(legend) and legend
end

---@param arguments table
---@return wits.Mesh|wits.Octree
local function make(arguments)
  local given = {
    axes = arguments.axes,
    scale = arguments.scale,
    flip = arguments.flip,
    skip = options.unless_empty(arguments.skip),
    legend = legend_of(arguments),
  }
  for _, setting in ipairs(SETTINGS) do
    given[setting[1]] = arguments[setting[1]]
  end
  given.slope = given.slope and math.rad(given.slope)
  local bar <close> = progress()
  local map, message
  if arguments.ready then
    map, message = with_options(nav.load, arguments.LEVEL, given)
  else
    given.file = arguments.LEVEL
    if not arguments.air then
      given.threads, given.progress = arguments.threads, bar.show
    end
    map, message = with_options(arguments.air and nav.octree or nav.bake, given)
  end
  if map and map.kind ~= "mesh" and not arguments.air then
    map, message = nil, arguments.LEVEL .. ": it is no navmesh"
  end
  return map or error(message, 0)
end

---@param map wits.Mesh|wits.Octree
---@return string
local function summary_of(map)
  if map.kind == "octree" then
    return counted(map:count(), "open cube")
  end
  local skipped = map.skipped or 0
  return ("%s in %s, %s, area %.1f%s"):format(
    counted(map:count(), "polygon"),
    counted(#map:tiles(), "tile"),
    counted(#map:links(), "link"),
    map.area,
    skipped > 0 and ("; skipped %s without area"):format(counted(skipped, "face")) or ""
  )
end

---@param arguments table
---@return integer
function command.run(arguments)
  local outputs = {}
  for _, name in ipairs { "output", "svg", "obj" } do
    outputs[#outputs + 1] = arguments[name] and files.absolute(arguments[name])
    if outputs[#outputs] == files.absolute(arguments.LEVEL) then
      wrong_usage(("--%s would write over the level"):format(name))
    end
  end
  if #outputs == 0 then
    wrong_usage "give -o FILE, or --svg or --obj to only look"
  end
  local map = make(arguments)
  local summary = summary_of(map)
  if arguments.output then
    options.write(arguments.output, map:serialize())
  end
  if arguments.svg then
    options.write(arguments.svg, svg.draw({ map = map }, files.name(arguments.LEVEL), summary))
  end
  if arguments.obj then
    local export = require "wits.nav.level.export"
    options.write(arguments.obj, export(map, arguments.LEVEL, arguments))
  end
  io.stdout:write(summary, "\n")
  return 0
end

return command
