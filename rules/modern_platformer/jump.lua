-- Jumping: a brisk rise, a hang at the apex, a faster fall, and one more jump in the air.
local rules = require "lope.rules"

local DOUBLE_JUMP_SPEED = 11
local HANG_SPEED = 2.5 -- up or down

rules.motor {
  gravity = 36,
  max_fall_speed = 22,
  air_acceleration = 55,

  jump_speed = 12.5,
  jump_cut_speed = 4,
  coyote_time = 0.1,
  jump_buffer = 0.12,
}

rules.button "jump" { press = { "Movement.Jump", "Movement.WallJump", "Movement.DoubleJump" } }

rules.state "Movement.Jump" { forbids = { "Movement.Fly", "Movement.Dash" }, grants = { "Air.Jumped" } }

-- It lasts until the landing, and an active state cannot start again: so there is one for each time in the air.
rules.state "Movement.DoubleJump" {
  requires = { "Body.Airborne" },
  forbids = { "Movement.Fly", "Movement.Dash" },
  grants = { "Air.Jumped" },
  enter = function(c) c:jump(DOUBLE_JUMP_SPEED) end,
  ends_on = { "Body.Grounded" },
}

rules.gait "Fall" { gravity = 50, requires = { "Body.Falling" }, priority = 3 }

-- While the button stays down, gravity eases over the top of the arc, which gives time to aim the landing.
rules.sensor "apex" {
  requires = { "Air.Jumped", "Button.jump" },
  sense = function(c) return math.abs(c.velocity.y) < HANG_SPEED end,
  grants = { "Air.Apex" },
}

rules.gait "Hang" { gravity = 18, requires = { "Air.Apex", "Body.Airborne" }, priority = 4 }
