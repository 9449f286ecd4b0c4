-- One small map of each kind.
local files = require "wits.files"
local nav = require("wits").nav

local ROOM = "..#..~\n.D#...\n......"
local LEGEND = { D = { flags = "door" }, ["~"] = { cost = 2.25, area = "water" } }

local LEVEL =
  nav.level { { box = { { 0, 0, -1 }, { 9, 5, 0 } } }, { box = { { 4, 0, 0 }, { 5, 2, 3 } } } }
local baked = assert(nav.bake { LEVEL, tile_size = 5, drop = 4, areas = { mud = { speed = 0.5 } } })
baked:add_link({ 2, 2 }, { 7, 2 }, { kind = "teleport" })
baked:add_obstacle { at = { 7, 3.5 }, radius = 0.1, terrain = { area = "mud" } }

for name, map in pairs {
  baked = baked,
  ready = nav.mesh {
    vertices = { { 0, 0 }, { 2, 0 }, { 2, 2, 1 }, { 0, 2 } },
    polygons = { { 1, 2, 3 }, { 1, 3, 4, flags = "door" } },
  },
  octree = nav.octree { LEVEL, cell_size = 2 },
  square = nav.grid(ROOM),
  hex = nav.grid { ROOM, shape = "hex", legend = LEGEND },
  triangle = nav.grid { ROOM, shape = "triangle", legend = LEGEND },
  graph = nav.graph {
    points = { { 0, 0 }, { 3, 1 }, { 5, 5 } },
    links = { { 1, 2 }, { 2, 3, cost = 4, one_way = true } },
  },
  visibility = nav.visibility { grid = nav.grid(ROOM), radius = 0.3 },
} do
  assert(files.write(files.join(arg[1], name), map:serialize()))
end
