---@meta
-- How an agent gets about. The manual is docs/steering.md and docs/crowds.md.

---@alias wits.BodyModel "kinematic"|"dynamic"|"car"

---@class wits.Body
---@field [1] wits.BodyModel
---@field max_acceleration number? By default 10.
---@field max_turn_rate number? Radians a second. By default 2 pi.
---@field max_angular_acceleration number? By default 8 pi.
---@field turning_radius number? Of a car. By default 2.

---@alias wits.AvoidanceMethod "none"|"force"|"rvo"|"orca"

---@class wits.Avoidance
---@field [1] wits.AvoidanceMethod? By default "orca".
---@field neighbours integer? It heeds this many of the nearest. By default 6, and at most 32.
---@field range number? Between centres. By default as far as it goes in one horizon.
---@field horizon number? Seconds that it looks ahead for agents. By default 1.
---@field wall_horizon number? And for walls. By default 0.1.
---@field height number? Agents further apart in z ignore each other. By default 2.
---@field priority integer? The lower of two gives way.
---@field layers integer[]? Those that it is on, from 1 to 16. By default the first.
---@field avoids integer[]? It heeds agents on these layers. By default on all.

---@class wits.Locomotion
---@field body (wits.BodyModel|wits.Body)? By default kinematic.
---@field avoidance (wits.AvoidanceMethod|wits.Avoidance|false)? False makes it pass through others.
---@field filter wits.Filter? What terrain is closed or dear to it, in every movement.
---@field flying boolean? It finds its way in the world's `air`.
---@field driven boolean? The game moves it: see `world:set_poses` and `world:wanted`.
