-- Water. Shallows slow the hero down; where it is deep enough, swimming starts by itself.
local rules = require "lope.rules"

rules.sensor "wading" {
  requires = { "Body.InWater" },
  forbids = { "Movement.Swim" },
  every = 0.1,
  sense = function(c) return c.immersion > 0.1 end,
  grants = { "Water.Wading" },
}

rules.gait "Wade" {
  speed = 3, strafe_speed = 2.4, back_speed = 2,
  requires = { "Water.Wading" }, priority = 1, switch = "now",
}

-- The depths are shares of the hull's height. The gap between the first two keeps the state from flickering.
rules.state "Movement.Swim" {
  auto = true,
  requires = { "Body.InWater" },
  forbids = { "Movement.Parkour", "Movement.Fly", "UnusualSkills.OnLadder" },
  cancels = { "Movement.Run", "Movement.Crouch", "UnusualSkills" },
  priority = 10,
  motion = rules.swim { start_depth = 0.8, end_depth = 0.6, float_depth = 0.75 },
}

rules.gait "Swim" {
  speed = 2.5, acceleration = 8, braking = 8,
  requires = { "Movement.Swim" }, priority = 10, switch = "now",
}
