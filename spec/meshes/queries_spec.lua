local floors = require "spec.meshes.floors"
local wits = require "wits"
local vec = wits.vec

local function assert_at(expected, point)
  assert.near(0, point:distance(expected), 1e-4, tostring(point))
end

describe("among stacked floors", function()
  local mesh = floors.bridge()

  it("a point stands on the one that is nearest in height", function()
    assert.same({ 0, 3 }, mesh:floors { 5, 5 })
    assert.same({}, mesh:floors { 15, 8 })
    assert.same({ 0, 3 }, { mesh:height_at { 5, 5, 1 }, mesh:height_at { 5, 5, 2.9 } })
    assert.equal(1.5, mesh:height_at { 15, 1, 1 })
    assert.is_false(mesh:walkable { 5, 5, 9 })
  end)

  it("the area is that of them all, as seen from above", function()
    assert.equal(100 + 20 + 12 + 36, mesh.area)
  end)

  it("a path goes round by the ramp, and no line leads from one to the other", function()
    local path = assert(mesh:path({ 5, 5, 0 }, { 5, 5, 3 }))
    assert.is_true(path.length > 30 and floors.can_follow(mesh, path))
    assert.is_false(mesh:line_clear({ 4, 5, 0 }, { 6, 5, 3 }))
  end)

  it("a ray passes under the bridge, and stops at the edge of its own floor", function()
    local hit = mesh:raycast({ 5, 1, 0 }, { 5, 19, 0 })
    assert.same({ true, 0.5, vec(0, -1) }, { hit.blocked, hit.fraction, hit.normal })
    assert_at({ 5, 6, 3 }, mesh:raycast({ 5, 5, 3 }, { 5, 19, 0 }).point)
    assert.is_false(mesh:raycast({ 5, 1, 0 }, { 19, 1, 0 }).blocked)
  end)

  it("a slide goes on along the wall", function()
    assert_at({ 9, 6, 3 }, mesh:slide({ 5, 5, 3 }, { 9, 9, 3 }))
  end)

  it("the nearest point is so in three dimensions", function()
    assert_at({ 12, 6, 3 }, mesh:nearest { 12, 7, 3 })
    assert_at({ 10, 7, 0 }, mesh:nearest { 12, 7, 0 })
  end)

  it("a point off the mesh gives no path, unless a partial one is asked for", function()
    assert.same({ nil, "start blocked" }, { mesh:path({ -0.01, 5 }, { 5, 5 }) })
    assert.same({ nil, "goal blocked" }, { mesh:path({ 5, 5 }, { 5, 10.01 }) })
    local path = mesh:path({ 5, 5 }, { 5, 12 }, { partial = true })
    assert.is_true(path.partial)
    assert_at({ 5, 10 }, path[#path])
  end)
end)

describe("on a mesh, the search", function()
  local mesh = floors.squares [[
    ..........#..
    .####.###.#..
    .#......#.#..
    .#.####.#.###
    ...#.........]]
  local from, to = { 0.5, 0.5 }, { 12.5, 4.5 }
  local shortest = mesh:path(from, to, { algorithm = "polyanya" }).length

  for algorithm in ("astar dijkstra bfs dfs greedy ida sma dstar hpa theta"):gmatch "%S+" do
    it(algorithm .. " finds a way that can be walked, and no way where there is none", function()
      local options = { algorithm = algorithm, cluster_size = algorithm == "hpa" and 4 or nil }
      local path = assert(mesh:path(from, to, options))
      assert.is_true(floors.can_follow(mesh, path))
      assert.same({ vec(from), vec(to) }, { path[1], path[#path] })
      assert.is_true(path.length >= shortest - 1e-9)
      assert.is_true(algorithm == "dfs" or path.length < 1.25 * shortest, path.length)
      assert.same({ nil, "unreachable" }, { mesh:path(from, { 12, 1 }, options) })
    end)
  end

  it("by a flow field leads to the goal from everywhere", function()
    local flow = assert(mesh:flow(to))
    for seed = 1, 30 do
      local path = assert(flow:path(mesh:random_point { seed = seed, from = to }))
      assert.is_true(floors.can_follow(mesh, path))
      assert.equal(vec(to), path[#path])
    end
  end)
end)
