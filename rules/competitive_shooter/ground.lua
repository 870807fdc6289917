-- On the ground. Friction acts whatever the stick says, so pushing the other way (counter-strafing) adds to it, and
-- stops the body in a third of the time that letting go does.
local rules = require "lope.rules"

rules.motor { step_height = 0.457, snap_distance = 0.457, stride = 2 }

-- With `friction`, an acceleration is a multiple of the gait's speed.
rules.defaults "gait" { friction = 5.2, stop_speed = 2.032, acceleration = 5.5, switch = "now" }

rules.gait "Run" { speed = 6.35 }

-- Slow gaits would barely outpull the friction, so they push harder.
rules.gait "Crouch" { speed = 2.159, acceleration = 10, requires = { "Body.Crouched", "Body.Grounded" } }
rules.button "walk" {}
rules.gait "Walk" { speed = 3.302, acceleration = 8, requires = { "Button.walk", "Body.Grounded" }, priority = 1 }

-- There is no sprint. The button stays, so that a host can keep one set of keys for every pack.
rules.remove "Movement.Run.Sprint"
rules.remove "Sprint"
