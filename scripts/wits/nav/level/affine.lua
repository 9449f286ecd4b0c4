-- Transforms, as the twelve numbers of three columns and a translation.
local affine = {}

---@alias wits.level.Affine number[]

affine.IDENTITY = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }

---@param m wits.level.Affine
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
function affine.apply(m, x, y, z)
  return m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
    m[3] * x + m[6] * y + m[9] * z + m[12]
end

---@param outer wits.level.Affine
---@param inner wits.level.Affine which acts first
---@return wits.level.Affine
function affine.combine(outer, inner)
  local both = {}
  for column = 0, 9, 3 do
    for row = 1, 3 do
      both[column + row] = outer[row] * inner[column + 1]
        + outer[row + 3] * inner[column + 2]
        + outer[row + 6] * inner[column + 3]
        + (column == 9 and outer[row + 9] or 0)
    end
  end
  return both
end

---Whether it turns faces inside out.
---@param m wits.level.Affine
---@return boolean
function affine.mirrors(m)
  return m[1] * (m[5] * m[9] - m[8] * m[6])
      - m[4] * (m[2] * m[9] - m[8] * m[3])
      + m[7] * (m[2] * m[6] - m[5] * m[3])
    < 0
end

---@param translation number[]
---@param rotation number[] a unit quaternion: x, y, z, w
---@param scale number[]
---@return wits.level.Affine
function affine.from_parts(translation, rotation, scale)
  local x, y, z, w = table.unpack(rotation)
  local columns = {
    { 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w) },
    { 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w) },
    { 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y) },
    translation,
  }
  local m = {}
  for index = 0, 11 do
    m[index + 1] = columns[index // 3 + 1][index % 3 + 1] * (scale[index // 3 + 1] or 1)
  end
  return m
end

return affine
