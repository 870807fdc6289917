-- Save this while the game runs from its folder, and the change is live.
local rules = require "lope.rules"

rules.extends "action_rpg"
rules.gait "Jog" { speed = 4.5 }
