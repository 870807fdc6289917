-- Crouch in the air to hang for a moment and then slam down. The host hears how far it fell.
local rules = require "lope.rules"

local WIND_UP_SECONDS, SLAM_SPEED = 0.25, 20

rules.vars { pound_from = 0 }

-- The button's `hold` is not given, so it still crouches.
rules.button "crouch" { press = { "Movement.GroundPound" } }

rules.state "Movement.GroundPound" {
  requires = { "Body.Airborne" },
  forbids = { "Status", "UnusualSkills", "Movement.Parkour", "Movement.Swim", "Movement.Fly" },
  checks = { rested = rules.not_exhausted "energy" },
  cost = { energy = 15 },
  ends_on = { "Body.Grounded", "Body.InWater" },
  duration = 5, -- a steep face never becomes ground
  enter = function(c) c.vars.pound_from = c.position.y end,
  motion = function(c)
    local winding_up = c:time_in "Movement.GroundPound" < WIND_UP_SECONDS
    c.velocity = c.up * (winding_up and 0 or -SLAM_SPEED)
  end,
  exit = function(c)
    if c.ground then c:emit("ground_pound", { drop = c.vars.pound_from - c.position.y }) end
  end,
}

-- "..." keeps what action_rpg already lists.
rules.state "UnusualSkills.JumpDash" { forbids = { "...", "Movement.GroundPound" } }
rules.state "Movement.Parkour" { forbids = { "...", "Movement.GroundPound" } }

rules.chooser "animation" { { name = "GroundPound", when = { state = "Movement.GroundPound" }, clip = "ground_pound" } }
