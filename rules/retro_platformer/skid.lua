-- Pushing against a run skids: the body turns at once, and slides on for a moment.
local rules = require "lope.rules"

local LEAST_SPEED = 2.5

rules.sensor "reversing" {
  requires = { "Body.Grounded", "Body.Moving", "Input.Move" },
  sense = function(c) return c.wish:dot(c.velocity) < 0 end,
  grants = { "Input.Reverse" },
}

rules.state "Movement.Skid" {
  auto = true,
  requires = { "Input.Reverse", "Body.Grounded" },
  checks = { fast = function(c) return c.speed >= LEAST_SPEED end },
}

rules.gait "Skid" { acceleration = 26, braking = 26, requires = { "Movement.Skid" }, priority = 3 }
