-- A page that shows a map and, if there was a search, the nodes that it expanded and its path.
local picture = require "wits.cli.path.picture"

local LONGEST_SIDE, NARROWEST, MARGIN, FOOTER, LARGEST_CELL = 1024, 640, 16, 72, 48

local COLOURS = {
  { "floor", "#f6f4ee" },
  { "wall", "#39404d" },
  { "cheap", "#dcefd8" },
  { "dear1", "#ecdfc0" },
  { "dear2", "#dcc594" },
  { "dear3", "#c5a56a" },
  { "dear4", "#a58148" },
  { "link", "#b4b9c2" },
  { "leap", "#e08a00" },
  { "waypoint", "#7d8594" },
  { "searched", "#3d9be9" },
  { "start", "#15904b" },
  { "goal", "#8431c4" },
  { "path", "#e0392d" },
}
local STYLE = [[
.searched{opacity:.45}
.faces path{stroke:#7d8594;stroke-linejoin:round}
.path{fill:none;stroke-linejoin:round;stroke-linecap:round}
text{font:13px sans-serif;fill:#222}]]
local KEY = { "start", "goal", "path", "searched", "wall", "dear2" }
local MESH_KEY = { "storey1", "storey" .. picture.STOREYS, "wall", "dear2", "leap" }
local LABELS = { dear2 = "costly", leap = "link", [MESH_KEY[1]] = "low", [MESH_KEY[2]] = "high" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---@class wits.cli.PathScene
---@field map wits.Map
---@field path wits.Path?
---@field from wits.Vec?
---@field to wits.Vec?
---@field radius number?

local svg = {}

---@param text string
---@return string
local function escape(text)
  text = utf8.len(text) and text:gsub("\xEF\xBF[\xBE\xBF]", "?") or text:gsub("[\x80-\xFF]", "?")
  return (text:gsub("%c", "?"):gsub("[&<>]", ENTITIES))
end

---@return string
local function style_sheet()
  local rules = {}
  for index, entry in ipairs(COLOURS) do
    rules[index] = (".%s{fill:%s;stroke:%s}\n"):format(entry[1], entry[2], entry[2])
  end
  for storey = 1, picture.STOREYS do
    local shade = (storey - 1) * 130 // picture.STOREYS
    local colour = ("#%02x%02x%02x"):format(240 - shade, 242 - shade * 3 // 4, 236 - shade // 2)
    rules[#rules + 1] = (".storey%d{fill:%s;stroke:%s}\n"):format(storey, colour, colour)
  end
  return ("<style>\n%s%s\n</style>\n"):format(table.concat(rules), STYLE)
end

---@param scene wits.cli.PathScene
---@param pixel number its size in world units
---@return string
local function route(scene, pixel)
  local parts = {}
  if scene.path then
    local line = '<path class="path" stroke-width="%g" opacity="%g" d="%s"/>\n'
    local data = picture.line(scene.path)
    parts[1] = line:format(2.5 * pixel, 1, data)
    parts[2] = scene.radius and line:format(2 * scene.radius, 0.2, data) or nil
  end
  local dot = '<circle class="%s" cx="%s" cy="%s" r="%g" stroke-width="0"/>\n'
  for index, point in ipairs { scene.from, scene.to } do
    parts[#parts + 1] =
      dot:format(KEY[index], picture.number(point.x), picture.number(point.y), 6 * pixel)
  end
  return table.concat(parts)
end

---@param name string
---@param caption string
---@param key string[] classes
---@param top number
---@return string
local function footer(name, caption, key, top)
  local text = '<text x="%d" y="%g">%s</text>\n'
  local parts =
    { text:format(MARGIN, top + 8, escape(name)), text:format(MARGIN, top + 28, escape(caption)) }
  for index, class in ipairs(key) do
    local x = MARGIN + (index - 1) * 96
    local swatch = ('<path class="%s" stroke-width="10" d="M%d %gh10"/>'):format(class, x, top + 47)
    parts[#parts + 1] = swatch .. text:format(x + 20, top + 52, LABELS[class] or class)
  end
  return table.concat(parts)
end

---@param scene wits.cli.PathScene
---@param name string of the map
---@param caption string
---@return string
function svg.draw(scene, name, caption)
  local map = scene.map
  local least, greatest = map:bounds()
  local size = greatest - least
  local scale = LONGEST_SIDE / math.max(size.x, size.y, 1e-3)
  scale = map.kind == "grid" and math.min(scale, LARGEST_CELL) or scale
  scale = scale > 1 and math.floor(scale) or scale
  local width = math.ceil(math.max(size.x * scale + 2 * MARGIN, NARROWEST))
  local bottom = math.ceil(size.y * scale + 2 * MARGIN)
  local place = { scale, scale, MARGIN - least.x * scale, MARGIN - least.y * scale }
  if map.kind == "mesh" or map.kind == "octree" then -- from above, where z is up, y runs upwards
    place[2], place[4] = -scale, MARGIN + greatest.y * scale
  end
  local key = scene.from and KEY or map.kind == "mesh" and MESH_KEY or {}
  local page =
    '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">\n'
  return table.concat {
    page:format(width, bottom + FOOTER, width, bottom + FOOTER),
    ("<title>%s</title>\n"):format(escape(name)),
    style_sheet(),
    '<rect width="100%" height="100%" fill="#fff"/>\n',
    ('<g transform="matrix(%.10g 0 0 %.10g %.10g %.10g)">\n'):format(table.unpack(place)),
    picture[map.kind](
      map,
      scene.path and scene.path.visited or {},
      1 / scale,
      scene.from and scene.from.z
    ),
    route(scene, 1 / scale),
    "</g>\n",
    footer(name, caption, key, bottom),
    "</svg>\n",
  }
end

return svg
