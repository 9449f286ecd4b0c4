local stage = require "spec.movement.stage"
local throng = require "spec.movement.throng"
local wits = require "wits"
local act, vec = wits.act, wits.vec

local function muster(world, leader, count, options)
  options.leader = "leader"
  local follower = wits.behavior {
    name = "follower",
    blackboard = { leader = wits.key.agent },
    root = act.formation(options),
  }
  local followers = {}
  for i = 1, count do
    local position = leader.position + vec(-1 - i % 2, i - count / 2)
    followers[i] = world:spawn(follower, { position = position, blackboard = { leader = leader } })
  end
  return followers
end

---Where the living followers stand, as the leader sees them, in a fixed order.
local function places(leader, followers)
  local found = {}
  for _, follower in ipairs(followers) do
    local offset = follower.alive and (follower.position - leader.position):rotated(-leader.facing)
    found[#found + 1] = offset and ("%.1f %.1f"):format(offset.x + 1e-2, offset.y + 1e-2) or nil
  end
  table.sort(found)
  return found
end

for name, case in pairs {
  line = { "line", { "0.0 -2.0", "0.0 -4.0", "0.0 2.0", "0.0 4.0" } },
  column = { "column", { "-2.0 0.0", "-4.0 0.0", "-6.0 0.0", "-8.0 0.0" } },
  wedge = { "wedge", { "-1.4 -1.4", "-1.4 1.4", "-2.8 -2.8", "-2.8 2.8" } },
  circle = { "circle", { "-2.0 0.0", "0.0 -2.0", "0.0 2.0", "2.0 0.0" } },
  ["list of slots"] = {
    { { 1, 0 }, { -1, 1 }, { -1, -1 }, { -3, 0 } },
    { "-2.0 -2.0", "-2.0 2.0", "-6.0 0.0", "2.0 0.0" },
  },
} do
  it("a formation holds a " .. name .. " on the march", function()
    local world = wits.world()
    local leader = stage.spawn(world, act.move_to { 100, 100, speed = 2 }, { 0, 0 })
    local followers = muster(world, leader, 4, { shape = case[1], spacing = 2 })
    world:step(900)
    assert.same(case[2], places(leader, followers))
    assert.near(2, leader.speed, 1e-6)
  end)
end

describe("a formation", function()
  it("closes ranks after a loss, comes to rest, and shows its slots", function()
    local world = wits.world()
    local leader = world:spawn(nil)
    local followers = muster(world, leader, 4, { shape = "column" })
    world:step(300)
    leader:nearest():despawn()
    world:step(300)
    assert.same({ "-1.5 0.0", "-3.0 0.0", "-4.5 0.0" }, places(leader, followers))
    assert.equal(0, leader:nearest().speed)
    assert.matches("slot 1 of 3", leader:nearest():explain())
  end)

  it("files through a door and forms again", function()
    local world = wits.world { map = throng.rooms({ width = 1, length = 1 }, 0) }
    local leader = stage.spawn(world, act.move_to { 18.5, 5.5, speed = 2 }, { 4.5, 5.5 })
    local followers = muster(world, leader, 4, { shape = "wedge" })
    assert.is_true(throng.run(world, { leader }).overlap <= 0.1)
    world:step(300)
    assert.equal("success", leader.status)
    assert.same({ "-1.1 -1.1", "-1.1 1.1", "-2.1 -2.1", "-2.1 2.1" }, places(leader, followers))
  end)

  it("fails when its leader is gone", function()
    local world = wits.world()
    local leader = world:spawn(nil)
    local follower = muster(world, leader, 1, {})[1]
    world:step(5)
    leader:despawn()
    world:step()
    assert.same({ "failure", "no target" }, { follower.status, follower.move_error })
  end)

  it("keeps its slots in a save", function()
    local world = wits.world()
    muster(world, stage.spawn(world, act.wander(20), { 0, 0 }), 6, { shape = "circle" })
    world:step(40)
    local saved = world:save()
    world:step(100)
    local hash = world:hash()
    assert(world:restore(saved))
    world:step(100)
    assert.equal(hash, world:hash())
  end)
end)
