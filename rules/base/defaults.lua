-- The numbers that every pack starts from, even one that extends nothing. Metres and seconds.
local rules = require "lope.rules"

rules.motor {
  radius = 0.3,
  height = 1.8,
  crouch_height = 1.2,
  eye_height = 1.6,
  eye_transition = 0.15,

  step_height = 0.35,
  snap_distance = 0.4,
  max_slope_deg = 45,
  moving_speed = 0.1,
  stride = 1.4,

  gravity = 19.62,
  max_fall_speed = 55,
  air_acceleration = 8,

  jump_speed = 6.5,
  jump_cut_speed = 2,
  coyote_time = 0.12,
  jump_buffer = 0.12,

  facing = "view",
  turn_rate_deg = 720,
}

rules.defaults "gait" { speed = 4, acceleration = 40, braking = 40, max_wait = 1.5 }
rules.defaults "stat" { max = 100 }
