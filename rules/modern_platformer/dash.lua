-- The dash: level, with no gravity, where the stick points or else forward. There is one for each time in the air.
local rules = require "lope.rules"

rules.button "dash" { press = { "Movement.Dash" }, buffered = true }

rules.state "Movement.Dash" {
  forbids = { "Movement.Fly", "Spent.Dash" },
  cancels = { "Movement.WallJump" },
  motion = rules.root_motion { distance = 4, seconds = 0.2 },
  cooldown = 0.25,
  next = "Spent.Dash",
}

rules.state "Spent.Dash" { requires = { "Body.Airborne" }, ends_on = { "Body.Grounded" } }
