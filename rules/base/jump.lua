-- Jumping. Body.Footing outlasts the ground by the coyote time, and a buffered press waits for the landing.
local rules = require "lope.rules"

rules.button "jump" { press = { "Movement.Jump" }, buffered = true }

rules.state "Movement.Jump" {
  requires = { "Body.Footing" },
  forbids = { "Movement.Fly" },
  launch = true,
  ends_on = { "Body.Grounded" },
}
