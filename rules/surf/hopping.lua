-- Holding jump hops on every landing, before friction can act, and nothing limits the speed that a hop keeps.
local rules = require "lope.rules"

rules.button "jump" { hold = { "Movement.Jump" }, press = false, buffered = false }
rules.state "Movement.Jump" { launch = true, enter = false }
