local floors = require "spec.meshes.floors"
local raises = require "spec.support.raises"
local sandbox = require "spec.support.sandbox"
local stage = require "spec.movement.stage"
local wits = require "wits"
local act, bt, vec = wits.act, wits.bt, wits.vec

local WEST, EAST = { 0.5, 0.5 }, { 6.5, 0.5 }

describe("an agent on a mesh", function()
  for _, body in ipairs { "kinematic", "dynamic" } do
    it("with a " .. body .. " body climbs to the floor above, on the ground all the way", function()
      local world = wits.world { map = floors.bridge() }
      local agent = stage.spawn(world, act.move_to { 5, 5, 3 }, { 5, 5, 0 }, { body = body })
      repeat
        world:step()
        assert.near(world.map:height_at(agent.position), agent.position.z, 1e-9)
      until agent.status ~= "running"
      assert.near(0, agent.position:distance { 5, 5, 3 }, 1e-5)
      assert.is_true(world.time > 8)
    end)
  end

  it("pays no heed to one who walks above it", function()
    local world = wits.world { map = floors.bridge() }
    local below = stage.spawn(world, act.move_to { 9, 5, 0 }, { 3, 5, 0 })
    stage.spawn(world, act.move_to { 3, 5, 3 }, { 9, 5, 3 })
    assert.equal("success", stage.finish(world, below))
    assert.near(1.5, world.time, 0.04)
  end)

  it("is slowed by an area, as it is now", function()
    local world = wits.world { map = floors.flat { { 0, 0, 90, 1, area = "mud" } } }
    local agent = stage.spawn(world, act.move_to { 89, 0.5 }, WEST)
    for _, speed in ipairs { 1, 0.25, 2 } do
      world.map:set_area("mud", { speed = speed })
      world:step(5)
      assert.near(4 * speed, agent.speed, 1e-6)
    end
  end)

  it("goes by its own filter", function()
    local map = floors.squares("...D...\n.#####.\n.......", { legend = { D = { flags = "door" } } })
    for row, filter in pairs { [0] = {}, [2] = { avoid = "door" } } do
      local world = wits.world { map = map }
      local agent = stage.spawn(world, act.move_to(EAST), WEST, { filter = filter })
      assert.near(row, stage.crossing(world, agent, 3.5), 1e-9)
    end
  end)

  it("plans again when an edit is in its way, and others go on", function()
    local world = wits.world { map = floors.flat { { 0, 0, 40, 10 }, { 0, 20, 40, 30 } } }
    local hindered = stage.spawn(world, act.move_to { 39, 5 }, { 1, 5 })
    local free = stage.spawn(world, act.move_to { 39, 25 }, { 1, 25 })
    world:step(10)
    world.map:add_obstacle { at = { 20, 5 }, radius = 2 }
    stage.crossing(world, hindered, 20)
    assert.is_true(math.abs(hindered.position.y - 5) > 1.9)
    assert.near(1 + 4 * world.time, free.position.x, 1e-6)
  end)

  it("fails when a tile on its way streams out", function()
    local map = assert(wits.nav.bake { box = { { 0, 0, -1 }, { 18, 5, 0 } }, tile_size = 6 })
    local world = wits.world { map = map }
    local agent = stage.spawn(world, act.move_to { 16, 2 }, { 2, 2 })
    world:step(10)
    map:remove_tile(1, 0)
    assert.same({ "failure", "unreachable" }, { stage.finish(world, agent), agent.move_error })
  end)

  it("gets out of an obstacle that is put on it", function()
    local world = wits.world { map = floors.flat { { 0, 0, 20, 10 } } }
    local agent = stage.spawn(world, act.move_to { 19, 5 }, { 1, 5 })
    world:step(60)
    world.map:add_obstacle { at = agent.position + { 0.1, 0 }, radius = 0.4 }
    assert.equal("success", stage.finish(world, agent))
  end)
end)

describe("at an off-mesh link", function()
  local function gap(kind, options)
    options = options or {}
    options.map =
      floors.squares("..###..", { links = { { { 1.5, 0.5 }, { 5.5, 0.5 }, kind = kind } } })
    return wits.world(options)
  end

  for kind, seconds in pairs { jump = 1.5, ladder = 1.5, teleport = 0.5 } do
    it("an agent takes a " .. kind .. " by itself", function()
      local world = gap(kind)
      assert.equal("success", stage.finish(world, stage.spawn(world, act.move_to(EAST), WEST)))
      assert.near(seconds, world.time, 0.1)
    end)
  end

  it("a node takes over, for its kind alone, and the agent faces the far end", function()
    local root = act.move_to {
      WEST,
      cross = { ladder = bt.sequence { bt.wait { 1, name = "grip" }, act.cross(1) } },
    }
    for kind, seconds in pairs { ladder = 5.5, jump = 1.5 } do
      local world = gap(kind)
      local agent = stage.spawn(world, root, { 5.5, 0.9 })
      world:step(30)
      assert.same({ kind = kind, from = vec(5.5, 0.5), to = vec(1.5, 0.5) }, agent.link)
      assert.same({ kind == "ladder", math.pi }, { agent:is_in "grip", agent.facing })
      assert.matches(kind, agent:explain())
      assert.equal("success", stage.finish(world, agent))
      assert.near(seconds, world.time, 0.25)
      assert.is_nil(agent.link)
    end
  end)

  it("the game takes over, and says how it went", function()
    for _, result in ipairs { "success", "failure" } do
      local world, task = gap "jump", nil
      world:host("leap", function(started)
        task = started
      end)
      local root = act.move_to { EAST, cross = bt.host { "leap", to = wits.expr "link_to()" } }
      local agent = stage.spawn(world, root, WEST)
      world:step(120)
      assert.same({ vec(1.5, 0.5), vec(5.5, 0.5) }, { agent.position, task.args.to })
      world:finish(task.ticket, result)
      assert.equal(result, stage.finish(world, agent))
      assert.equal(result == "success" and 6.5 or 1.5, agent.position.x)
    end
  end)

  it("an agent that is interrupted in the air lands", function()
    local world = gap "jump"
    local agent = stage.spawn(world, bt.timeout { 0.6, act.move_to(EAST) }, WEST)
    world:step(120)
    assert.same({ "failure", vec(5.5, 0.5) }, { agent.status, agent.position })
  end)

  it("another movement is refused", function()
    raises(function()
      act.move_to { EAST, cross = bt.sequence { act.face "link_to()" } }
    end, "use act.cross")
  end)

  it("a save and a recording hold the crossing and the mesh's edits", function()
    local box <close> = sandbox.new {
      ["a.lua"] = [[local wits = require "wits"
        return wits.behavior { root = wits.act.move_to { { 6.5, 0.5 }, cross = wits.act.cross(2) } }]],
    }
    local world, other = gap "jump", gap "jump"
    local recording = assert(world:record(box:path "a.rec"))
    world:spawn(box:path "a.lua", { position = WEST })
    world.map:add_obstacle { at = { 6, 0.5 }, radius = 0.1 }
    world:step(40)
    assert(other:load(box:path "a.lua"))
    assert(other:restore(world:save()))
    assert.equal("jump", other:agents()[1].link.kind)
    world.map:add_link(WEST, EAST)
    other.map:add_link(WEST, EAST)
    world:step(160)
    other:step(160)
    assert(recording:stop())
    local replay = assert(wits.replay(box:path "a.rec"))
    repeat
    until not replay:step()
    assert.same({ world:hash(), world:hash() }, { other:hash(), replay.world:hash() })
    assert.equal("success", other:agents()[1].status)
  end)
end)
