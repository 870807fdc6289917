-- Flight has no button: the host requests it, and it outranks every other way of moving until the host cancels it.
local rules = require "lope.rules"

rules.state "Movement.Fly" {
  cancels = {
    "Movement.Run", "Movement.Crouch", "Movement.Jump", "Movement.Parkour", "Movement.Swim", "UnusualSkills",
  },
  priority = 50,
}

rules.gait "Fly" {
  speed = 8, acceleration = 20, braking = 20,
  requires = { "Movement.Fly" }, priority = 20, switch = "now",
}
