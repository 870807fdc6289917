-- Flight has no button: the host requests it, and it lasts until the host cancels it.
local rules = require "lope.rules"

rules.state "Movement.Fly" {
  cancels = { "Movement.Jump" },
  motion = "fly",
}
