-- `wits path`: finds one path on a map, or checks the lengths of a whole scenario.
local cli_options = require "wits.cli.options"
local ends = require "wits.cli.path.ends"
local files = require "wits.files"
local nav = require "wits.nav"
local report = require "wits.cli.path.report"
local scenario = require "wits.cli.path.scenario"
local svg = require "wits.cli.path.svg"

local SUCCESS, FAULT, WRONG_USAGE = 0, 1, 2

local EXAMPLES = [[
FROM and TO are each a cell (3,4), a point in world units (3.5,4.25 or 3.5,4,2)
or the name of a spawn. Put a negative one in quoted brackets: "(-3,4)".

Examples:
   wits path yard.map 1,1 12,7 --svg yard.svg
   wits path castle.tmx player exit --walls Collisions --radius 0.8
   wits path arena.map --scen arena.map.scen --algorithm astar]]

local command = {}

local wrong_usage, with_options = cli_options.usage_of "path"
local unless_empty = cli_options.unless_empty

---@param parser table
local function describe_search(parser)
  parser:group(
    "The search",
    parser
      :option(
        "--algorithm",
        "astar, jps, dijkstra, dstar, ida, sma, hpa, theta, polyanya, bfs, greedy or dfs."
      )
      :argname "NAME",
    parser:option("--heuristic", "euclidean, manhattan, octile, hex or cluster."):argname "NAME",
    cli_options.number(parser, "--weight", "Of the heuristic."),
    cli_options.number(parser, "--work-limit", "The most nodes to expand."),
    cli_options.number(parser, "--radius", "The agent's size."),
    parser:option("--avoid", "A flag that closes a place."):argname("FLAG"):count "*",
    parser:flag("--no-smooth", "Give every node on the way."),
    parser:flag("--partial", "Go as near as possible to a goal that is out of reach."),
    parser:flag("--prepare", "Build the map's index first.")
  )
end

---@param parser table
local function describe_map(parser)
  parser:group(
    "The map",
    parser:option("--walls", "A layer of walls."):argname("LAYER"):count "*",
    parser:option("--floor", "A layer outside which all is wall."):argname("LAYER"):count "*",
    parser:option("--cost-property", "The tile property that holds costs."):argname "NAME",
    parser:option("--level", "Of an LDtk project, by name or number."):argname "LEVEL",
    cli_options.number(parser, "--neighbours", "4 or 8."),
    parser:option("--corners", "clear, cut or squeeze."):argname "RULE",
    parser:option("--shape", "Of a text grid: square, hex or triangle."):argname "NAME",
    parser:option("--stagger", "Of its hexagons, such as even_rows."):argname "NAME",
    cli_options.axes_and_scale(parser)
  )
end

---@param parser table
function command.describe(parser)
  parser:summary "Find a path on a map, or check a scenario."
  parser:description "Find a path on a map, or check the lengths of a Moving AI scenario."
  parser:usage "Usage: wits path MAP FROM TO [options]\n       wits path [MAP] --scen FILE [options]"
  parser:epilog(EXAMPLES)
  parser
    :argument("MAP", "A text grid, a navmesh, or a Moving AI, Tiled, LDtk or binary map.")
    :args "?"
  parser:argument("FROM", "Where the path starts."):args "?"
  parser:argument("TO", "Where it ends."):args "?"
  parser:option("--svg", "Draw the map, the path and the nodes searched."):argname "FILE"
  parser:option("--scen", "Check every query of a .scen file."):argname "FILE"
  parser:flag("--json", "Print the result as JSON.")
  describe_search(parser)
  describe_map(parser)
end

---@param path string
---@param arguments table
---@return wits.Map
local function load_map(path, arguments)
  local map, message = with_options(nav.load, path, {
    walls = unless_empty(arguments.walls),
    floor = unless_empty(arguments.floor),
    cost_property = arguments.cost_property,
    level = arguments.level and (tonumber(arguments.level) or arguments.level),
    neighbours = arguments.neighbours,
    corners = arguments.corners,
    shape = arguments.shape,
    stagger = arguments.stagger,
    axes = arguments.axes,
    scale = arguments.scale,
  })
  if not map then
    error((tostring(message):gsub("the option walls", "--walls")), 0)
  elseif arguments.prepare then
    map:prepare()
  end
  return map
end

---@param arguments table
---@return wits.PathOptions
local function search_options(arguments)
  return {
    algorithm = arguments.algorithm,
    heuristic = arguments.heuristic,
    weight = arguments.weight,
    work_limit = arguments.work_limit,
    radius = arguments.radius,
    avoid = unless_empty(arguments.avoid),
    partial = arguments.partial,
    smooth = not (arguments.no_smooth or arguments.scen),
    visited = arguments.svg ~= nil,
  }
end

---@param arguments table
---@return integer
local function find_one(arguments)
  local map, options = load_map(arguments.MAP, arguments), search_options(arguments)
  local from, wrong_start = ends.read(map, arguments.FROM)
  local to, wrong_goal = ends.read(map, arguments.TO)
  if not (from and to) then
    return wrong_usage(wrong_start or wrong_goal or "") or WRONG_USAGE
  end
  local path, why = with_options(map.path, map, from, to, options)
  if arguments.json then
    io.stdout:write(report.path_as_json(path, why), "\n")
  elseif path then
    io.stdout:write(report.path(path))
  else
    local message = "%s: no path from %s to %s: %s\n"
    io.stderr:write(message:format(arguments.MAP, arguments.FROM, arguments.TO, why))
  end
  if arguments.svg then
    local caption = path and report.summary(path) or "no path: " .. why
    local scene = { map = map, path = path, from = from, to = to, radius = arguments.radius }
    local drawing = svg.draw(scene, files.name(arguments.MAP), caption)
    cli_options.write(arguments.svg, drawing)
  end
  return path and SUCCESS or FAULT
end

---@param arguments table
---@return integer
local function check_scenario(arguments)
  local queries, message = nav.scenarios(arguments.scen)
  if not queries or #queries == 0 then
    error(message or arguments.scen .. ": it has no queries", 0)
  end
  local options, loaded, map = search_options(arguments), nil, nil
  local outcome = scenario.check(queries, function(query)
    local path = arguments.MAP or files.join(files.folder(arguments.scen), query.map)
    map, loaded = path == loaded and map or load_map(path, arguments), path
    return with_options(
      map.path,
      map,
      ends.of_query(map, query.from),
      ends.of_query(map, query.to),
      options
    )
  end)
  local show = arguments.json and report.scenario_as_json or report.scenario
  io.stdout:write(show(arguments.scen, outcome), "\n")
  return #outcome.mismatches == 0 and SUCCESS or FAULT
end

---@param arguments table
---@return integer
function command.run(arguments)
  if arguments.scen and (arguments.FROM or arguments.svg) then
    wrong_usage "--scen takes no FROM, TO or --svg"
  elseif not (arguments.scen or arguments.TO) then
    wrong_usage "give MAP, FROM and TO, or --scen FILE"
  end
  return arguments.scen and check_scenario(arguments) or find_one(arguments)
end

return command
