-- Running, sprinting and crouching: a button holds a state, and the state's tag picks the gait.
local rules = require "lope.rules"

rules.gait "Run" { speed = 4 }

rules.button "sprint" { hold = { "Movement.Run.Sprint" } }
rules.state "Movement.Run.Sprint" {}
rules.gait "Sprint" { speed = 7, requires = { "Movement.Run.Sprint" }, priority = 1 }

-- The gait follows the hull and not the button, so it stays slow until there is room to stand.
rules.button "crouch" { hold = { "Movement.Crouch" } }
rules.state "Movement.Crouch" { crouch = true }
rules.gait "Crouch" { speed = 2, requires = { "Body.Crouched" }, priority = 2, switch = "now" }
