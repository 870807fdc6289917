-- NEVER EDIT: part of the pack in init.lua.
local rules = require "lope.rules"

rules.motor { side_view = true }
rules.gait "Jog" { speed = 6 }
