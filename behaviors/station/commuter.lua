-- Crosses the station and leaves. The crowd does the rest.
local wits = require "wits"
local bt, act = wits.bt, wits.act

return wits.behavior {
  name = "commuter",
  blackboard = { exit = wits.key.vec },
  shared = { team = { served = 0, held_up = 0 } },
  root = bt.selector {
    bt.sequence {
      act.move_to { "exit", within = 1, name = "walk" },
      bt.action(function(agent)
        local team = agent.world:team(agent.team)
        team.served = team.served + 1
        agent:despawn()
      end),
    },
    bt.sequence {
      name = "wait",
      bt.set { ["team.held_up"] = wits.expr "team.held_up + 1" },
      bt.wait(1),
    },
  },
}
