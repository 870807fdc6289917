-- Jumping. The run-up sets the take-off, and the button sets the gravity.
local rules = require "lope.rules"

local STANDING_JUMP_SPEED = 12 -- 2.4 m high
local BONUS_FOR_SPEED = 0.2    -- 2.86 m from a run, and 3.22 m from a sprint

rules.motor {
  gravity = 75, -- with the button released
  max_fall_speed = 18,
  air_acceleration = 10,
  jump_cut_speed = false,
  coyote_time = 0,
  jump_buffer = 0.05,

  -- The top speed in the air is that of the gait which took off.
  speed_ban_tags = { "Body.Airborne", "Movement.Skid" },
}

rules.state "Movement.Jump" {
  launch = false,
  enter = function(c) c:jump(STANDING_JUMP_SPEED + BONUS_FOR_SPEED * math.min(c.speed, c.gait_speed)) end,
}

rules.gait "HeldRise" { gravity = 30, requires = { "Movement.Jump", "Button.jump" }, priority = 4 }
rules.gait "HeldFall" { gravity = 45, requires = { "Movement.Jump", "Button.jump", "Body.Falling" }, priority = 5 }
