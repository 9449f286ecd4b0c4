-- Flies between its perch and the tower.
local wits = require "wits"
local bt, act = wits.bt, wits.act

return wits.behavior {
  name = "raven",
  flying = true,
  body = "dynamic",
  blackboard = { home = wits.key.vec, away = wits.key.vec },
  root = bt.sequence {
    act.move_to { "away", name = "out" },
    bt.wait { 3, name = "perch" },
    act.move_to { "home", name = "back" },
    bt.wait(3),
  },
}
