-- Keeps with its flock, clear of the trees and away from hawks. Change a weight while it plays.
local wits = require "wits"
local act, steer = wits.act, wits.steer

return wits.behavior {
  name = "bird",
  think_every = 0.1,
  body = { "dynamic", max_acceleration = 14 },
  params = { wary = 5 },
  root = act.steer {
    steer.priority {
      steer.avoid_obstacles { lookahead = 0.6 },
      steer.blend {
        steer.evade { "nearest('hawk', param.wary)", weight = 3, name = "scatter" },
        steer.separation { 1.3, weight = 1.5 },
        steer.alignment { 4, weight = 1 },
        steer.cohesion { 5, weight = 0.4 },
        steer.avoid_walls { 2, weight = 1 },
        steer.wander { weight = 0.5 },
      },
    },
  },
}
