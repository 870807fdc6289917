-- In a side view: ladders, water and one-way platforms.
local rules = require "lope.rules"

rules.extends "../base/side_view.lua"

rules.state "Movement.Climb" { motion = rules.ladder { speed = 3, push_off_speed = 3 } }

-- A leap from a ladder or out of the water is a standing jump, under the same gravity.
rules.state "Movement.LetGo" { enter = function(c) c:jump(12) end }
rules.gait "HeldLeap" { gravity = 30, requires = { "Movement.LetGo", "Button.jump" }, priority = 4 }

-- The top speed in the air is still that of the take-off, but a swimmer has one of its own.
rules.state "Air.Momentum" { auto = true, requires = { "Body.Airborne" }, forbids = { "Movement.Swim" } }
rules.motor { speed_ban_tags = { "Air.Momentum", "Movement.Skid" } }
