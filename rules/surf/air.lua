-- The push reaches its cap of 0.762 m/s in a single tick. So a stick held square to the path, the best strafe, adds
-- 0.762 squared to the square of the speed on every tick.
local rules = require "lope.rules"

rules.motor { air_acceleration = 150, max_fall_speed = 88.9 }
