local floors = require "spec.meshes.floors"
local wits = require "wits"

local POLYANYA = { algorithm = "polyanya" }
local ROUNDS = tonumber(os.getenv "WITS_ROUNDS" or 12)

local function random_convex(size)
  local x, y, radius, corners =
    math.random() * size, math.random() * size, 1 + math.random() * 4, {}
  local count, first = math.random(3, 6), math.random() * 7
  for index = 1, count do
    local angle = first + (index + math.random() * 0.8) * 2 * math.pi / count
    corners[index] = { x + radius * math.cos(angle), y + radius * math.sin(angle) }
  end
  return corners
end

-- Blocks on a lattice make many paths of equal length, and lines through many vertices. No two
-- touch at a corner alone, since the oracle would slip between them.
local function random_blocks(size)
  local rows, obstacles = {}, {}
  for y = 0, size - 1 do
    local row = {}
    for x = 0, size - 1 do
      local is_wall = x % 2 == 1 and y % 2 == 1 and math.random() < 0.7
      row[x + 1] = is_wall and "#" or "."
      obstacles[#obstacles + 1] = is_wall
          and { { x, y }, { x + 1, y }, { x + 1, y + 1 }, { x, y + 1 } }
        or nil
    end
    rows[y + 1] = table.concat(row)
  end
  return table.concat(rows, "\n"), obstacles
end

local function compare(mesh, from, to, shortest)
  local where = ("from %s to %s"):format(wits.vec(table.unpack(from)), wits.vec(table.unpack(to)))
  local exact, why = mesh:path(from, to, POLYANYA)
  local quick = mesh:path(from, to)
  if not shortest then
    assert.equal("unreachable", why, where)
    return 1
  end
  assert.near(shortest, assert(exact, why).length, 1e-3, where)
  assert.is_true(quick.length >= exact.length - 1e-6, where)
  assert.is_true(floors.can_follow(mesh, exact))
  assert.is_true(floors.can_follow(mesh, quick))
  return shortest > 0 and quick.length / shortest or 1
end

describe("the shortest path on a mesh", function()
  it("is that of a visibility graph among random obstacles", function()
    local excess, count = 0, 0
    for seed = 1, ROUNDS do
      math.randomseed(seed)
      local mesh, obstacles =
        floors.flat { { 0, 0, 17, 40 }, { 17, 0, 40, 11 }, { 17, 11, 40, 40 } }, {}
      for index = 1, 18 do
        obstacles[index] = random_convex(40)
        mesh:add_obstacle { corners = obstacles[index] }
      end
      local function inside(point)
        return math.min(point[1], point[2]) > 0 and math.max(point[1], point[2]) < 40
      end
      for _ = 1, 6 do
        local from, to = { mesh:random_point():unpack() }, { mesh:random_point():unpack() }
        excess, count =
          excess + compare(mesh, from, to, floors.shortest(obstacles, from, to, inside)), count + 1
      end
    end
    assert.is_true(excess / count < 1.01)
  end)

  it(
    "is that of a visibility graph from vertices and edges, turned and far from the origin",
    function()
      for seed = 1, ROUNDS do
        math.randomseed(seed)
        local text, obstacles = random_blocks(9)
        local angle, far = seed % 3 == 0 and 0 or math.random() * 7, seed % 2 * 5000
        local function place(x, y)
          return {
            far + x * math.cos(angle) - y * math.sin(angle),
            far + x * math.sin(angle) + y * math.cos(angle),
          }
        end
        local mesh = floors.squares(text, { place = place, split = seed % 4 < 2 })
        for _ = 1, 10 do
          local from, to =
            { math.random(0, 9), math.random(0, 18) / 2 },
            { math.random(0, 18) / 2, math.random(0, 9) }
          local shortest = floors.shortest(obstacles, from, to, next)
          compare(mesh, place(table.unpack(from)), place(table.unpack(to)), shortest)
        end
      end
    end
  )

  it("takes little work where very many paths are equally short", function()
    local mesh = floors.squares((("."):rep(61) .. "\n" .. (".#"):rep(30) .. ".\n"):rep(30))
    assert.is_true(mesh:path({ 0.5, 0.5 }, { 60.5, 58.5 }, POLYANYA).work < 10 * mesh:count())
  end)

  it("does not slip between two obstacles that touch at a corner", function()
    local mesh = floors.squares "....\n.#..\n..#.\n...."
    for _, options in ipairs { {}, POLYANYA } do
      assert.is_true(mesh:path({ 1.9, 2.1 }, { 2.1, 1.9 }, options).length > 3.5)
    end
    assert.is_false(mesh:line_clear({ 1.5, 2.5 }, { 2.5, 1.5 }))
  end)

  it(
    "has no corner on a straight route past collinear portals, however far from the origin",
    function()
      for _, far in ipairs { 0, 5000, 1e6 } do
        for turn = 0, 11 do
          local function place(x, y)
            local cosine, sine = math.cos(turn / 2), math.sin(turn / 2)
            return { far + (x * cosine - y * sine) * 0.3, far + (x * sine + y * cosine) * 0.3 }
          end
          local mesh =
            floors.squares(("........\n"):rep(8), { place = place, split = turn % 2 == 0 })
          for _, line in ipairs {
            { 0, 0, 8, 8 },
            { 0, 3, 8, 3 },
            { 0, 0, 8, 0 },
            { 7, 1, 1, 7 },
            { 0.5, 0.25, 7.5, 3.75 },
          } do
            for _, options in ipairs { {}, POLYANYA } do
              assert.equal(2, #mesh:path(place(line[1], line[2]), place(line[3], line[4]), options))
            end
          end
        end
      end
    end
  )

  it("stays near the shortest on thin triangles", function()
    local function place(x, y)
      return { x * 0.2 + y * 3, y * 25 }
    end
    math.randomseed(1)
    local mesh = floors.squares(
      (("."):rep(90) .. "\n" .. ("....###...#....."):rep(6):sub(1, 90) .. "\n"):rep(3),
      { place = place, split = true }
    )
    local excess = 0
    for _ = 1, 100 do
      local from, to = mesh:random_point(), mesh:random_point()
      excess = excess + mesh:path(from, to).length / mesh:path(from, to, POLYANYA).length
    end
    assert.is_true(excess / 100 < 1.01)
  end)

  it("has no limit on its nodes or its corners", function()
    local mesh = floors.squares((".....\n####.\n.....\n.####\n"):rep(1500))
    for _, options in ipairs { {}, POLYANYA } do
      assert.equal(6002, #mesh:path({ 0.5, 0.5 }, { 0.5, 5999.5 }, options) + 1)
    end
  end)
end)

describe("the public meshes", function()
  local function rows_of(path)
    local rows = {}
    for line in io.lines(path) do
      local numbers = {}
      for word in line:gmatch "%S+" do
        numbers[#numbers + 1] = tonumber(word)
      end
      rows[#rows + 1] = #numbers >= 5 and { table.unpack(numbers, #numbers - 4) } or nil
    end
    assert.is_true(#rows > 0)
    return rows
  end

  local function check(mesh_name, answers, tolerance)
    local folder = floors.data(pending) .. "/meshes/v2/"
    local mesh = assert(wits.nav.load(folder .. mesh_name .. ".mesh"))
    for _, row in ipairs(rows_of(folder .. answers)) do
      local path = assert(mesh:path({ row[1], row[2] }, { row[3], row[4] }, POLYANYA))
      assert.is_true(
        row[5] < 0 or math.abs(path.length - row[5]) <= tolerance,
        table.concat(row, " ")
      )
      assert.is_true(floors.can_follow(mesh, path))
    end
  end

  it("give their true lengths", function()
    check("arena", "arena.euclidean.tsv", 5e-5)
    check("arena-merged", "arena.euclidean.tsv", 5e-5)
    check("aurora-merged", "aurora.euclidean.tsv", 5e-4) -- it has three decimals
  end)

  it("give those of the edge cases", function()
    for name, tolerance in pairs {
      ["bad-ambig"] = 0.02,
      ["bad-collinear"] = 0.002,
      ["bad-collinear2-rot0"] = 1e-9,
      ["bad-collinear2-rot45"] = 1e-9,
      ["bad-collinear2-rot90"] = 1e-9,
      square = 1e-9,
    } do
      check("edge-cases/" .. name, "edge-cases/" .. name .. ".scen", tolerance)
    end
  end)
end)
