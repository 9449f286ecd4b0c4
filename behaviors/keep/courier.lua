-- Goes to and fro by whatever way is open, and crouches before a jump.
local wits = require "wits"
local bt, act = wits.bt, wits.act

local leap = bt.sequence {
  name = "leap",
  bt.wait { 0.4, name = "crouch" },
  act.cross { speed = 7 },
}

return wits.behavior {
  name = "courier",
  blackboard = { home = wits.key.vec, away = wits.key.vec },
  root = bt.sequence {
    act.move_to { "away", name = "out", cross = { jump = leap } },
    bt.wait(1),
    act.move_to { "home", name = "back", cross = { jump = leap } },
    bt.wait(1),
  },
}
