-- Holding jump hops on every landing, before friction can act, and nothing limits the speed that a hop keeps.
local rules = require "lope.rules"

rules.button "jump" { hold = { "Movement.Jump" }, press = false, buffered = false }

-- A held state ends when its `requires` fails, and starts again when it holds: here, on leaving and meeting the ground.
rules.state "Movement.Jump" { launch = true, enter = false, ends_on = false }
