-- A map as an OBJ file that lies on the level that it was made from.
local affine = require "wits.nav.level.affine"
local level = require "wits.nav.level"

---Only axes and one scale went into `m`, so its inverse is its transpose over the scale squared.
---@param m wits.level.Affine
---@param point wits.Vec
---@return string
local function vertex(m, point)
  local scale_squared, numbers = m[1] ^ 2 + m[2] ^ 2 + m[3] ^ 2, {}
  for axis = 1, 3 do
    numbers[axis] = point:dot { table.unpack(m, 3 * axis - 2, 3 * axis) } / scale_squared + 0.0
  end
  return ("v %.9g %.9g %.9g"):format(table.unpack(numbers))
end

---A mesh's open polygons as faces and its links as lines, or the floors of an octree's cubes.
---@param map wits.Mesh|wits.Octree
---@param path string of the level
---@param given wits.ReadingOptions how it was read
---@return string
return function(map, path, given)
  local m, lines, count = level.transform_for(path, given), {}, 0
  local function add(element, points)
    local corners = {}
    for i, point in ipairs(points) do
      lines[#lines + 1] = vertex(m, point)
      corners[i] = count + (affine.mirrors(m) and #points + 1 - i or i)
    end
    lines[#lines + 1], count = element .. " " .. table.concat(corners, " "), count + #points
  end
  for node = 1, map:count() do
    if map:position(node) then
      add("f", map:outline(node))
    end
  end
  for _, link in ipairs(map.kind == "mesh" and map:links() or {}) do
    add("l", { link.from, link.to })
  end
  return table.concat(lines, "\n") .. "\n"
end
