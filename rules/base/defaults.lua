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

  mass = 70,
  push_force = 400,

  gravity = 19.62,
  max_fall_speed = 55,
  air_acceleration = 8,

  jump_speed = 6.5,
  jump_cut_speed = 2,
  coyote_time = 0.12,
  jump_buffer = 0.12,

  facing = "view",
  turn_rate_deg = 720,
  spare_timers = 8,
}

rules.navigation {
  acceptance_radius = 1.5,
  resolve_every = 0.35,
  stuck_time = 1.5,
  retries = 1,

  max_drop = 3,
  link_cost = 2,
  link_wait = 10,

  wait_distance = 7,
  wait_delay = 0.75,
  resume_distance = 4.5,
  escort_patience = 60,
}

rules.defaults "gait" { speed = 4, acceleration = 40, braking = 40, max_wait = 1.5 }
rules.defaults "stat" { max = 100 }

rules.defaults "swim" {
  start_depth = 0.8, end_depth = 0.6, float_depth = 0.75,
  rise_speed = 1, drag = 5, stroke = 1.5,
}

rules.defaults "ladder" {
  speed = 1.5, fast_speed = 3, slide_speed = 6,
  rung = 0.4, push_off_speed = 2, transition = 0.45,
}

rules.defaults "traversal" {
  rest_reach = 0.75, full_reach = 3.5, full_reach_speed = 5,
  max_height = 4, max_depth = 1.5, floor_drop = 0.5, max_angle_deg = 65,
  min_approach_speed = 2.5,
  ends = "anywhere", seconds = 0.8, ease = "linear", keep_speed = 0.5, leap = 0.1, clearance = 0.05,
}
