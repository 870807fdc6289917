-- Ladders. Walking into one, or onto it from the deck above, is all it takes.
local rules = require "lope.rules"

rules.state "UnusualSkills.OnLadder" {
  auto = true,
  requires = { "Body.AtLadder" },
  forbids = {
    "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge",
    "Movement.Parkour", "Movement.Fly", "Movement.LetGo",
  },
  cancels = { "Movement.Run", "Movement.Crouch", "Movement.Swim" },
  priority = 20,
  motion = rules.ladder {
    speed = 1.5,
    fast_speed = 3,
    fast_with = { "UnusualSkills.LadderSpeed" },
    slide_speed = 6,
    slide_with = { "UnusualSkills.LadderForceDown" },
    no_mount_with = { "Button.force_down" },
  },
}

rules.button "sprint" { hold = { "Movement.Run.Sprint", "UnusualSkills.LadderSpeed" } }
rules.state "UnusualSkills.LadderSpeed" { requires = { "UnusualSkills.OnLadder" } }

-- Grips the outer rails and slides, still attached.
rules.button "force_down" { hold = { "UnusualSkills.LadderForceDown" } }
rules.state "UnusualSkills.LadderForceDown" { requires = { "UnusualSkills.OnLadder" } }

-- The jump button's last resort. It lasts until the fall is over, so that a stick still held does not take hold again.
rules.state "Movement.LetGo" {
  requires = { "UnusualSkills.OnLadder" },
  cancels = { "UnusualSkills.OnLadder" },
  ends_on = { "Body.Grounded", "Movement.Swim", "Movement.Fly" },
}
