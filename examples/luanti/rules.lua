-- How mobs move. Save this file while the server runs, and they move by the new numbers at once.
local rules = require "lope.rules"

rules.extends "action_rpg"

-- A whole node is a step, and a mob fits through a door.
rules.motor { height = 1.7, eye_height = 1.5, step_height = 1.05, snap_distance = 1.05 }
rules.gait "Jog" { speed = 3 }

-- A crowd is cheaper with no `footstep` events, and if it looks for a better way only now and then.
rules.motor { stride = 0 }
rules.navigation { acceptance_radius = 1, resolve_every = 5 }
