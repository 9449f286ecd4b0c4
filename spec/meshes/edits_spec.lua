local floors = require "spec.meshes.floors"
local raises = require "spec.support.raises"
local wits = require "wits"
local nav = wits.nav

local WEST, EAST = { 0.5, 0.5 }, { 4.5, 0.5 }

---A short way through the middle, and a long one round it.
local function two_ways(middle, options)
  options = options or {}
  options.legend = { M = middle }
  return floors.squares("..M..\n.###.\n.....", options)
end

local function is_direct(mesh, filter)
  return assert(mesh:path(WEST, EAST, filter)).length < 4.01
end

describe("terrain on a mesh", function()
  it("makes a route dear by its area, for all or for one filter", function()
    local mesh = two_ways { area = "mud" }
    assert.is_false(is_direct(mesh, { costs = { mud = 9 } }))
    mesh:set_area("mud", { speed = 0.5 })
    assert.near(5, mesh:path(WEST, EAST).cost, 1e-9)
    mesh:set_area("mud", { cost = 9 })
    assert.is_false(is_direct(mesh))
    assert.same({ cost = 9, speed = 1 }, mesh:get_area "mud")
  end)

  it("closes by a flag, for one filter or for all, and opens again", function()
    local mesh = two_ways { flags = "door" }
    assert.is_false(is_direct(mesh, { avoid = "door" }))
    mesh:set({ flag = "door" }, { wall = true })
    assert.same({ false, 11 }, { is_direct(mesh), mesh.area })
    mesh:set({ 2.5, 0.5 }, { wall = false })
    assert.is_true(is_direct(mesh))
  end)
end)

describe("a link", function()
  local function islands()
    return floors.squares "..#.."
  end

  it("joins what is apart, one way or both, until it is removed", function()
    local mesh = islands()
    local id = mesh:add_link({ 1.5, 0.5 }, { 3.5, 0.5 }, { kind = "ladder", one_way = true })
    for _, algorithm in ipairs { "astar", "polyanya", "hpa", "dstar" } do
      local path = assert(mesh:path(WEST, EAST, { algorithm = algorithm }))
      assert.equal("ladder", mesh:link_between(path[2], path[3]).kind)
      assert.same({ nil, "unreachable" }, { mesh:path(EAST, WEST, { algorithm = algorithm }) })
    end
    mesh:remove(id)
    assert.is_false(mesh:connected(WEST, EAST))
    raises(function()
      mesh:remove(id)
    end, "no link or obstacle")
  end)

  it("that teleports is taken even when it lies the other way", function()
    local mesh = floors.squares(
      ("."):rep(40),
      { links = { { { 0.5, 0.5 }, { 39.5, 0.5 }, kind = "teleport" } } }
    )
    assert.near(5, mesh:path({ 3.5, 0.5 }, { 37.5, 0.5 }).cost, 0.01)
  end)

  it("is closed to a filter by its flags", function()
    local mesh = floors.squares(
      "..#..",
      { links = { { { 1.5, 0.5 }, { 3.5, 0.5 }, terrain = { flags = "climb" } } } }
    )
    assert.same(
      { true, false },
      { mesh:connected(WEST, EAST), mesh:connected(WEST, EAST, { avoid = "climb" }) }
    )
  end)

  it("is refused far from any floor", function()
    raises(function()
      islands():add_link(WEST, { 40, 40 })
    end, "end")
  end)
end)

describe("an obstacle", function()
  it("cuts its shape out, grown by the agents' radius, and leaves no trace", function()
    local mesh = floors.flat({ { 0, 0, 20, 20 } }, { radius = 0.5 })
    local before = mesh:path({ 2, 10 }, { 18, 10 }).length
    local id = mesh:add_obstacle { at = { 10, 10 }, size = { 2, 6 } }
    assert.near(400 - 3 * 7, mesh.area, 0.3)
    assert.near(3 + 2 * math.sqrt(6.5 ^ 2 + 3.5 ^ 2), mesh:path({ 2, 10 }, { 18, 10 }).length, 0.3)
    mesh:remove(id)
    assert.same({ 400, before }, { mesh.area, mesh:path({ 2, 10 }, { 18, 10 }).length })
  end)

  it("leaves other floors alone", function()
    local mesh = floors.bridge()
    mesh:add_obstacle { at = { 5, 5, 3 }, radius = 1.5 }
    assert.same({ 0 }, mesh:floors { 5, 5 })
  end)

  it("may lay terrain in place of a wall", function()
    local mesh = floors.flat({ { 0, 0, 20, 20 } }, { areas = { "fire" } })
    mesh:add_obstacle { at = { 10, 10 }, radius = 2, terrain = { area = "fire", cost = 5 } }
    assert.near(400, mesh.area, 1e-6)
    assert.equal("fire", mesh:node_terrain(mesh:node_at { 10, 10 }).area)
    assert.is_true(#mesh:path({ 2, 10 }, { 18, 10 }) > 2)
  end)
end)

describe("a tile", function()
  local function tiled(level)
    return assert(nav.bake { { box = { { 0, 0, -1 }, { 18, 5, 0 } } }, level, tile_size = 6 })
  end

  it("streams out and in, and its references are stale meanwhile", function()
    local mesh = tiled()
    local bytes, old, area = mesh:get_tile(1, 0), mesh:polygon_at { 9, 2 }, mesh.area
    mesh:remove_tile(1, 0)
    assert.same({ nil, "unreachable" }, { mesh:path({ 2, 2 }, { 16, 2 }) })
    assert.same({ nil, "stale" }, { mesh:get(old) })
    raises(function()
      mesh:set(old, "wall")
    end, "stale")
    mesh:set_tile(bytes)
    assert.same({ area, 2 }, { mesh.area, #mesh:path({ 2, 2 }, { 16, 2 }) })
  end)

  it("is swapped for that of another bake, and a damaged one is refused", function()
    local mesh, walled = tiled(), tiled { box = { { 8, 0, 0 }, { 10, 5, 3 } } }
    local hash, bytes = mesh:hash(), walled:get_tile(1, 0)
    raises(function()
      mesh:set_tile(bytes:sub(1, -2))
    end, "tile")
    assert.equal(hash, mesh:hash())
    mesh:set_tile(bytes)
    assert.is_false(mesh:connected({ 2, 2 }, { 16, 2 }))
  end)
end)

it("a mesh's binary form keeps its edits, and a damaged one is refused", function()
  local mesh = two_ways({ area = "mud" }, { areas = { mud = { speed = 0.5 } } })
  mesh:add_link({ 0.5, 2.5 }, EAST, { kind = "teleport" })
  mesh:add_obstacle { at = { 2.5, 2.5 }, radius = 0.2 }
  local bytes = mesh:serialize()
  local copy = assert(nav.from_string(bytes))
  assert.same({ mesh:hash(), mesh.area }, { copy:hash(), copy.area })
  assert.equal(mesh:path(WEST, EAST).cost, copy:path(WEST, EAST).cost)
  for length = 8, #bytes - 1, 37 do
    assert.is_nil(nav.from_string(bytes:sub(1, length)))
  end
end)
