-- The keep, from blocks: a camp in the west, a dry moat with a bridge, and a wall with a door.
-- A ramp in the north leads to a ledge, from which the wall is a jump away.
local function block(corner, opposite)
  return { box = { corner, opposite } }
end

local level = {
  block({ 0, 0, -4 }, { 12, 22, 0 }), -- the camp
  block({ 12, 0, -4 }, { 16, 22, -3 }), -- the moat
  block({ 12, 7, -0.3 }, { 16, 11, 0 }), -- the bridge
  block({ 16, 0, -4 }, { 36, 22, 0 }), -- the bailey
  block({ 17, 0, 0 }, { 20, 7.5, 4 }), -- the wall
  block({ 17, 10.5, 0 }, { 20, 22, 4 }),
  block({ 17, 7.5, 3 }, { 20, 10.5, 4 }),
  block({ 30, 2, 0 }, { 34, 6, 9 }), -- the tower
  block({ 10, 17, 3.7 }, { 14.5, 20, 4 }), -- the ledge
  { -- the ramp
    vertices = { { 3, 17, 0 }, { 10, 17, 4 }, { 10, 20, 4 }, { 3, 20, 0 } },
    polygons = { { 1, 2, 3, 4 } },
  },
  { -- the sill of the door
    vertices = { { 18, 7.5, 0.05 }, { 19, 7.5, 0.05 }, { 19, 10.5, 0.05 }, { 18, 10.5, 0.05 } },
    polygons = { { 1, 2, 3, 4, flags = "door" } },
  },
}

for step = 1, 9 do -- the stairs down from the wall
  table.insert(level, block({ 19 + step, 17, 0 }, { 20 + step, 20, 4 - step * 0.4 }))
end

return level
