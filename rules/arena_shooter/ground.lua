-- On the ground. With `friction`, an acceleration is a multiple of the gait's speed.
local rules = require "lope.rules"

rules.motor { step_height = 0.457, snap_distance = 0.457, stride = 2.4 }
rules.defaults "gait" { friction = 6, stop_speed = 2.54, acceleration = 10, switch = "now" }

rules.gait "Run" { speed = 8.128 }

-- A crouch is slower than the stop speed, so it pushes harder to get going.
rules.gait "Crouch" { speed = 2.032, acceleration = 16, requires = { "Body.Crouched", "Body.Grounded" } }
rules.button "walk" {}
rules.gait "Walk" { speed = 4.064, requires = { "Button.walk", "Body.Grounded" }, priority = 1 }

-- Everyone already runs flat out. The button stays, so that a host can keep one set of keys for every pack.
rules.remove "Movement.Run.Sprint"
rules.remove "Sprint"
