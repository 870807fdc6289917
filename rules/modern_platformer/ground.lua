-- On the ground: one speed, reached in a tenth of a second.
local rules = require "lope.rules"

rules.defaults "gait" { speed = 8, acceleration = 80, braking = 100 }

rules.gait "Run" { speed = 8 }
rules.gait "Crouch" { speed = 3, requires = { "Body.Crouched", "Body.Grounded" } }

-- There is no sprint. The button stays, so that a host can keep one set of keys for every pack.
rules.remove "Movement.Run.Sprint"
rules.remove "Sprint"
