---@meta
-- Levels, navmeshes and octrees. The manual is docs/levels.md and docs/meshes.md.

---@class wits.Polygon: wits.TerrainFields
---@field [integer] integer Its corners, as places in `vertices`.

---@class wits.ReadingOptions
---@field axes string? "y_up", "z_up", or the file's axis for each of the world's, as "x -z y".
---@field scale number? World units for each of the file's.
---@field at wits.Point? Where its origin goes.
---@field flip boolean? Turns every face over.
---@field legend table<any, wits.Terrain>? Terrain by the name of a material, object or group.
---@field skip (string|string[])? Names whose faces are left out.

---@class wits.LevelOptions: wits.ReadingOptions
---@field [integer] string|wits.Level|wits.LevelOptions More parts.
---@field file string? An OBJ, glTF, GLB or .mesh file.
---@field vertices wits.Point[]?
---@field polygons wits.Polygon[]?
---@field box wits.Point[]? Two opposite corners of a solid block.

---@class wits.Area
---@field cost number? A factor on the cost of a route. By default 1 / `speed`.
---@field speed number? A factor on walking speed.

---@alias wits.LinkKind "jump"|"ladder"|"teleport"

---@class wits.MeshLinkOptions
---@field kind wits.LinkKind? By default a jump.
---@field cost number? By default its length, or next to nothing for a teleport.
---@field one_way boolean?
---@field terrain wits.Terrain? Multiplies the cost, and lets filters close the link.

---@class wits.ListedMeshLink: wits.MeshLinkOptions
---@field [1] wits.Point
---@field [2] wits.Point

---@class wits.CrossedLink
---@field kind wits.LinkKind
---@field from wits.Vec
---@field to wits.Vec

---@class wits.MeshLink: wits.CrossedLink
---@field one_way boolean
---@field cost number?
---@field id integer? Unless it is part of a tile.
---@field terrain wits.TerrainFields

---@class wits.MeshFittings
---@field radius number? Of the agents. The floor keeps this far from walls and obstacles.
---@field height number? The headroom that they need.
---@field climb number? The highest step that they take.
---@field flags string[]? Names that are first used in play.
---@field areas (string[]|table<string, wits.Area>)? Likewise, or with their factors.
---@field links wits.ListedMeshLink[]?

---@class wits.MeshOptions: wits.LevelOptions, wits.MeshFittings

---@class wits.BakeOptions: wits.MeshOptions
---@field slope number? The steepest floor, in radians.
---@field cell_size number? The width of a voxel.
---@field cell_height number?
---@field tile_size number? In world units. By default the bake chooses.
---@field min_region number? Islands of fewer cells are dropped.
---@field edge_length number? The longest edge along a wall.
---@field edge_error number? Cells that an edge may stray from the voxels.
---@field detail_spacing number? Cells between samples of height.
---@field detail_error number? Cell heights that the floor may stray from the voxels.
---@field jump number? Makes links over gaps up to this wide.
---@field drop number? Makes one-way links down ledges up to this high. By default `jump`.
---@field threads integer? The result is the same for any number.
---@field progress fun(done: integer, total: integer)? Called as tiles are done.

---@class wits.OctreeOptions: wits.LevelOptions
---@field radius number? What flyers keep from the level.
---@field cell_size number? The side of the smallest cubes.
---@field headroom number? How far above the level they may fly.
---@field bounds wits.Point[]? Two opposite corners of where they may fly, in place of that.

---@class wits.Obstacle
---@field at wits.Point? The middle of its foot.
---@field radius number? Makes a cylinder, or rounds the other shapes.
---@field size wits.Point? Makes a box.
---@field corners wits.Point[]? Makes a convex prism.
---@field angle number?
---@field height number? By default 1.
---@field terrain wits.Terrain? The floor stays, and has this terrain. By default it is a wall.

---@class wits.Hit
---@field point wits.Vec How far the ray got, on the floor.
---@field fraction number Of the way.
---@field blocked boolean
---@field normal wits.Vec? Of the wall, towards the floor.

---@alias wits.Polygons integer|wits.Point|{ flag: string }|{ area: string }

---@class wits.Mesh: wits.Map
---@field area number Of its open floor, as seen from above.
---@field skipped integer? Faces without area that were left out.
---@field settings table<string, any> What it was made with.
---@field count fun(self): integer
---@field floors fun(self, point: wits.Point, filter: wits.Filter?): number[]
---@field height_at fun(self, point: wits.Point, filter: wits.Filter?): number?, string?
---@field raycast fun(self, from: wits.Point, to: wits.Point, filter: wits.Filter?): wits.Hit?, string?
---@field slide fun(self, from: wits.Point, to: wits.Point, filter: wits.Filter?): wits.Vec?, string?
---@field polygon_at fun(self, point: wits.Point): integer?, string?
---@field get fun(self, polygon: integer|wits.Point): wits.TerrainFields?, string?
---@field set fun(self, polygons: wits.Polygons, terrain: wits.Terrain)
---@field node_terrain fun(self, node: integer): wits.TerrainFields?, string?
---@field get_area fun(self, name: string): wits.Area
---@field set_area fun(self, name: string, factors: wits.Area)
---@field add_link fun(self, from: wits.Point, to: wits.Point, options: wits.MeshLinkOptions?): integer
---@field add_obstacle fun(self, obstacle: wits.Obstacle): integer
---@field remove fun(self, id: integer)
---@field links fun(self): wits.MeshLink[]
---@field link_between fun(self, from: wits.Point, to: wits.Point, filter: wits.Filter?): wits.MeshLink?, string?
---@field tiles fun(self): { x: integer, y: integer, hash: integer }[]
---@field get_tile fun(self, x: integer, y: integer): string?, string?
---@field set_tile fun(self, tile: string)
---@field remove_tile fun(self, x: integer, y: integer)
---@field rebake fun(self, level: string|wits.Level|wits.LevelOptions, corner: wits.Point, opposite: wits.Point?): true?, string?

---@class wits.Octree: wits.Map
---@field count fun(self): integer
