local raises = require "spec.support.raises"
local stage = require "spec.movement.stage"
local wits = require "wits"
local nav = wits.nav

-- A wall across the whole of the air, with a window high up in it.
local function hall(options)
  options = options or {}
  options.bounds = { { 0, 0, 0 }, { 32, 16, 16 } }
  for i, corners in ipairs {
    { { 15, 0, 0 }, { 17, 16, 10 } },
    { { 15, 0, 14 }, { 17, 16, 16 } },
    { { 15, 0, 10 }, { 17, 10, 14 } },
    { { 15, 14, 10 }, { 17, 16, 14 } },
  } do
    options[i] = { box = corners }
  end
  return assert(nav.octree(options))
end

local FROM, TO = { 3, 3, 2 }, { 29, 3, 2 }

local function assert_in_window(point)
  if math.abs(point.x - 16) <= 1 then
    assert.is_true(math.abs(point.y - 12) <= 1.5 and math.abs(point.z - 12) <= 1.5, tostring(point))
  end
end

describe("an octree", function()
  local air = hall()

  it("has large cubes where there is room", function()
    assert.is_true(air:count() < 64 * 32 * 32 / 10)
    assert.same(
      { true, false, false },
      { air:walkable(FROM), air:walkable { 14.7, 3, 3 }, air:walkable { 3, 3, 17 } }
    )
  end)

  for _, algorithm in ipairs { "astar", "theta", "dijkstra", "hpa" } do
    it("gives a smooth path in three dimensions by " .. algorithm, function()
      local path = assert(air:path(FROM, TO, { algorithm = algorithm }))
      assert.near(36.5, path.length, 2)
      assert.is_true(#path <= 6)
      for i = 2, #path do
        for part = 0, 1, 1 / 64 do
          assert_in_window(path[i - 1]:lerp(path[i], part))
        end
      end
    end)
  end

  it("has no way for a flyer that is too large, or from inside a wall", function()
    assert.same({ nil, "unreachable" }, { hall({ radius = 2.2 }):path(FROM, TO) })
    assert.same({ nil, "start blocked" }, { air:path({ 15, 3, 3 }, TO) })
  end)

  it("keeps to its binary form", function()
    local copy = assert(nav.from_string(air:serialize()))
    assert.same({ "octree", air:path(FROM, TO).length }, { copy.kind, copy:path(FROM, TO).length })
  end)

  it("refuses a wrong setting by name, and a size that it cannot hold", function()
    raises(function()
      nav.octree { box = { FROM, { 9, 9, 9 } }, cell_size = -1 }
    end, "cell_size")
    assert.matches("cell_size of", select(2, nav.octree { box = { FROM, { 9e4, 9e4, 9e4 } } }))
  end)

  for _, body in ipairs { "kinematic", "dynamic" } do
    it("takes " .. body .. " flyers through the window, both ways at once", function()
      local world = wits.world { air = air }
      local there = stage.spawn(world, wits.act.move_to(TO), FROM, { flying = true, body = body })
      local back = stage.spawn(world, wits.act.move_to(FROM), TO, { flying = true, body = body })
      for _ = 1, 1200 do
        world:step()
        assert_in_window(there.position)
        assert.is_true(there.position:distance(back.position) > 0.7)
      end
      assert.same({ "success", "success" }, { there.status, back.status })
      assert.near(0, there.position:distance(TO), 1e-5)
    end)
  end
end)
