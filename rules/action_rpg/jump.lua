-- One button for getting over things: parkour where there is a ledge, and a plain jump where there is none.
local rules = require "lope.rules"
local shared = require "shared"

rules.button "jump" { press = { "Movement.Parkour", "Movement.Jump", "Movement.LetGo" } }

rules.state "Movement.Jump" {
  forbids = shared.busy "Movement.Swim",
  checks = shared.needs_energy,
  cost = { energy = 8 },
  ends_on = { "Body.Grounded", "Movement.Parkour", "Movement.Swim", "UnusualSkills" },
}
