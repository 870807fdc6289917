-- On the ground: slow to start and slow to stop. Holding sprint raises the top speed.
local rules = require "lope.rules"

rules.defaults "gait" { speed = 5.5, acceleration = 12, braking = 14 }

rules.gait "Run" { speed = 5.5 }
rules.gait "Sprint" { speed = 9.5, acceleration = 14 }

-- Ducking at a sprint slides a long way, under whatever is low.
rules.gait "Crouch" { speed = 1.5, braking = 10 }
