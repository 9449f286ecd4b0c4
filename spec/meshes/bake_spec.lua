local floors = require "spec.meshes.floors"
local raises = require "spec.support.raises"
local wits = require "wits"
local nav = wits.nav

local function block(x0, y0, x1, y1, z0, z1)
  return { box = { { x0, y0, z0 }, { x1, y1, z1 } } }
end

local GROUND = block(0, 0, 30, 12, -1, 0)

local function bake(options)
  return assert(nav.bake(options))
end

local function joins(mesh, height)
  return mesh:connected({ 3, 6, 0 }, { 27, 6, height or 0 })
end

describe("a bake", function()
  it("keeps the agents' radius from every edge", function()
    local mesh = bake { GROUND, radius = 1, cell_size = 0.25 }
    assert.near(28 * 10, mesh.area, 20)
    assert.same({ false, true }, { mesh:walkable { 0.9, 6 }, mesh:walkable { 1.4, 6 } })
  end)

  it("passes a gap, a lintel, a step and a slope only if the agent can", function()
    local gap = { GROUND, block(14, 0, 16, 5, 0, 3), block(14, 7, 16, 12, 0, 3) }
    assert.is_true(joins(bake { gap, radius = 0.6 }))
    assert.is_false(joins(bake { gap, radius = 1.2 }))
    local lintel = { GROUND, block(14, 0, 16, 12, 2, 3) }
    assert.is_true(joins(bake { lintel, height = 1.6 }))
    assert.is_false(joins(bake { lintel, height = 2.4 }))
    local step = { GROUND, block(15, 0, 30, 12, 0, 0.7) }
    assert.is_true(joins(bake { step, climb = 0.9 }, 0.7))
    assert.is_false(joins(bake { step, climb = 0.4 }, 0.7))
    local ramp = floors.slabs { { 0, 0, 10, 12 }, { 10, 0, 20, 12, 0, 6 }, { 20, 0, 30, 12, 6 } }
    assert.is_true(joins(bake { ramp, slope = math.rad(35) }, 6))
    assert.is_false(joins(bake { ramp, slope = math.rad(25) }, 6))
  end)

  it("follows a hill within one polygon", function()
    local slabs = {}
    for x = 0, 29 do
      slabs[x + 1] = { x, 0, x + 1, 12, 2 * math.sin(x / 9.5), 2 * math.sin((x + 1) / 9.5) }
    end
    local mesh = bake { floors.slabs(slabs), edge_length = 0, tile_size = 100 }
    assert.is_true(mesh:count() <= 2)
    for x = 2, 28 do
      assert.near(2 * math.sin(x / 9.5), mesh:height_at { x, 6, 1 }, 0.45)
    end
  end)

  it("keeps terrain, and leaves no floor inside a solid block", function()
    local mud = floors.slabs { { 4, 0, 10, 12, 0.02, area = "mud" } }
    local mesh = bake { GROUND, mud, block(18, 2, 26, 10, 0, 5) }
    assert.equal("mud", mesh:get({ 7, 6 }).area)
    assert.is_not.equal("mud", mesh:get({ 12, 6 }).area)
    assert.is_false(mesh:connected({ 3, 6 }, { 22, 6 }))
  end)

  it("gives one result on any number of threads, and reports each tile", function()
    local seen, tiles = {}, nil
    local level = { GROUND, block(14, 2, 16, 9, 0, 3) }
    local function note(done, total)
      seen[#seen + 1], tiles = done, total
    end
    local mesh = bake { level, tile_size = 5, threads = 3, progress = note }
    assert.equal(bake({ level, tile_size = 5, threads = 1 }):serialize(), mesh:serialize())
    assert.is_true(#seen > 1 and seen[#seen] == tiles and #mesh:tiles() > 10)
    assert.equal(2, #mesh:path({ 2, 1 }, { 28, 1 }))
  end)

  it("links gaps both ways and ledges downwards, within a distance", function()
    local islands = { block(0, 0, 14, 12, -1, 0), block(16, 0, 30, 12, -1, 0) }
    assert.is_false(joins(bake { islands, jump = 1 }))
    local mesh = bake { islands, jump = 2.5 }
    assert.is_true(joins(mesh) and mesh:connected({ 27, 6 }, { 3, 6 }))
    local ledge = bake { GROUND, block(15, 0, 30, 12, 0, 1.8), drop = 2.5 }
    assert.is_false(joins(ledge, 1.8))
    assert.is_true(floors.can_follow(ledge, assert(ledge:path({ 27, 6, 1.8 }, { 3, 6, 0 }))))
    assert.is_false(joins(bake { islands, block(14.8, 0, 15.2, 12, -1, 5), jump = 2.5 }))
  end)

  it("does again just the tiles that are asked for, as a whole bake would", function()
    local mesh, walled = bake { GROUND, tile_size = 6 }, { GROUND, block(14, 0, 16, 12, 0, 3) }
    local far, near = mesh:polygon_at { 3, 3 }, mesh:polygon_at { 15, 3 }
    assert(mesh:rebake(walled, { 14, 0 }, { 16, 12 }))
    assert.is_false(joins(mesh))
    assert.near(bake({ walled, tile_size = 6 }).area, mesh.area, 1e-6)
    assert.is_table(mesh:get(far))
    assert.same({ nil, "stale" }, { mesh:get(near) })
  end)

  it("that is too large is refused with a cell size that fits", function()
    local vast = block(0, 0, 3000, 3000, -1, 0)
    local _, message = nav.bake { vast, cell_size = 0.01 }
    assert.near(0.4, tonumber(message:match "use a cell_size of ([%d.]+)"), 0.1)
  end)

  it("that is empty says why", function()
    local floor = floors.slabs { { 0, 0, 30, 12 } }
    for pattern, options in pairs {
      ["scale is likely wrong"] = { floor, scale = 0.01 },
      ["up axis is likely wrong"] = { floor, axes = "y_up" },
      ["winding is likely reversed"] = { floor, flip = true },
    } do
      assert.matches(pattern, select(2, nav.bake(options)))
    end
  end)

  it("refuses a wrong setting by name", function()
    assert.matches(
      "slope is 45, and must be in radians",
      select(2, nav.bake { GROUND, slope = 45 })
    )
    for name, value in pairs { radius = -1, height = 0 / 0, cell_sise = 1 } do
      raises(function()
        nav.bake { GROUND, [name] = value }
      end, name)
    end
  end)

  it("gives Recast's areas for its own levels", function()
    local folder = floors.data(pending) .. "/obj/recast/"
    assert.near(1585, bake({ file = folder .. "dungeon.obj" }).area, 2)
    assert.near(3997, bake({ file = folder .. "nav_test.obj" }).area, 5)
  end)
end)
