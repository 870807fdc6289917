-- In the air the push is strong but stops at 0.762 m/s along the stick: a path bends by turning the view with it.
local rules = require "lope.rules"

rules.defaults "gait" { air_speed_cap = 0.762 }

rules.motor {
  gravity = 20.32,
  air_acceleration = 12,

  jump_height = 1.448,
  jump_cut_speed = false,
  jump_buffer = 0,
  coyote_time = 0,
}
