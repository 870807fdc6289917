-- Dashes. Each is root motion: it goes where the stick points, or else forward, and then the stick is ignored.
local rules = require "lope.rules"
local shared = require "shared"

rules.button "dash" { press = { "UnusualSkills.StepDodge", "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash" } }

rules.state "UnusualSkills.SimpleDash" {
  requires = { "Body.Grounded" },
  forbids = shared.busy "Body.InWater",
  checks = shared.needs_energy,
  spread_cost = { energy = 15 },
  priority = 30,
  motion = rules.root_motion { distance = 4, seconds = 0.3, curve = { 0, 0.3, 0.58, 0.82, 1 } },
}

rules.state "UnusualSkills.StepDodge" {
  requires = { "Body.Grounded", "Button.aim" },
  forbids = shared.busy "Body.InWater",
  checks = shared.needs_energy,
  spread_cost = { energy = 10 },
  priority = 30,
  motion = rules.root_motion { distance = 1.5, seconds = 0.25, ease = "out", turns = false },
}

rules.state "UnusualSkills.JumpDash" {
  requires = { "Body.Airborne" },
  forbids = shared.busy("Body.InWater", "Spent.JumpDash"),
  checks = shared.needs_energy,
  spread_cost = { energy = 20 },
  priority = 30,
  motion = rules.root_motion { distance = 3, seconds = 0.25 },
  next = "Spent.JumpDash",
}

-- Once in the air is all there is: this lasts until something holds the body up again.
rules.state "Spent.JumpDash" {
  requires = { "Body.Airborne" },
  ends_on = { "Body.Grounded", "Movement.Swim", "UnusualSkills.OnLadder" },
}
