-- Circles, and now and then stoops on the nearest bird.
local wits = require "wits"
local bt, act, steer = wits.bt, wits.act, wits.steer

return wits.behavior {
  name = "hawk",
  body = "dynamic",
  root = bt.sequence {
    bt.succeed {
      bt.timeout {
        8,
        act.steer {
          name = "soar",
          speed = 2,
          steer.priority { steer.avoid_obstacles(1), steer.wander() },
        },
      },
    },
    bt.timeout { 3, act.pursue { "nearest('bird')", name = "stoop" } },
  },
}
