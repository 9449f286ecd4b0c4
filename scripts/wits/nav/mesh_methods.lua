-- The methods that a mesh has beyond those of every map.
local core = require "wits.core"

local native = core.nav

local QUESTIONS = {
  "floors",
  "height_at",
  "raycast",
  "slide",
  "polygon_at",
  "get",
  "node_terrain",
  "get_area",
  "links",
  "link_between",
  "tiles",
  "get_tile",
}
local EDITS = { "set", "set_area", "add_link", "add_obstacle", "remove", "set_tile", "remove_tile" }

---@param mesh wits.Mesh
---@return table<string, integer> hashes by place
local function hashes_of(mesh)
  local hashes = {}
  for _, tile in ipairs(mesh:tiles()) do
    hashes[tile.x .. " " .. tile.y] = tile.hash
  end
  return hashes
end

---@param editor fun(name: string, edit: function): function
---@param tell fun(mesh: wits.Mesh, name: string, ...: any) tells the observers of an edit
---@return table<string, function>
return function(editor, tell)
  local methods = {}
  for _, name in ipairs(QUESTIONS) do
    methods[name] = native["mesh_" .. name]
  end
  for _, name in ipairs(EDITS) do
    methods[name] = editor(name, native["mesh_" .. name])
  end

  function methods.count(self)
    return native.mesh_summary(self).nodes
  end

  -- Observers hear of the tiles that came of it, so that a recording needs no level and no Recast.
  methods.rebake = core.public(function(self, level, corner, opposite)
    local old_tiles, before = native.mesh_tiles(self), hashes_of(self)
    local done, message = require("wits.nav.mesh").rebake(self, level, corner, opposite or corner)
    local after = hashes_of(self)
    for _, tile in ipairs(old_tiles) do
      if not after[tile.x .. " " .. tile.y] then
        tell(self, "remove_tile", tile.x, tile.y)
      end
    end
    for _, tile in ipairs(self:tiles()) do
      if before[tile.x .. " " .. tile.y] ~= tile.hash then
        tell(self, "set_tile", self:get_tile(tile.x, tile.y))
      end
    end
    return done, message
  end)
  return methods
end
