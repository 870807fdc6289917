-- A pack needs nothing more to work any way up. From the repository's root: lope play --rules examples/planets
local rules = require "lope.rules"

rules.extends "action_rpg"
rules.motor { up_turn_rate_deg = 300 } -- gentler on the eye than the usual 720
