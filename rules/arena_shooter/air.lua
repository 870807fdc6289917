-- In the air there is no friction, and only the speed along the stick is limited. So a player who holds the stick at an
-- angle to their path gains speed, and keeps it by jumping again on landing: strafe jumping.
local rules = require "lope.rules"

rules.motor {
  gravity = 20.32,
  air_acceleration = 1,

  jump_speed = 6.858, -- an apex of 1.157 m
  jump_cut_speed = false,
  jump_buffer = 0.15, -- a press just before landing jumps before friction can act
  coyote_time = 0,
}
