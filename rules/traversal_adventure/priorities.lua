-- How the new moves fit in among action_rpg's.
local rules = require "lope.rules"
local shared = require "shared"

rules.button "jump" {
  press = { "Movement.LedgeLeap", "Movement.Parkour", "Movement.WallKick", "Movement.Jump", "Movement.LetGo" },
}

rules.state "Movement.Jump" { cancels = { "Movement.Slide" } }

-- The new moves pay their own way, so the sprint's drain stops for them.
rules.state "Movement.Run.Sprint" {
  forbids = shared.busy("Body.Crouched", "Water.Wading", "Movement.Swim", "Hands.Busy"),
}

local HANDS_BUSY = { "Movement.Parkour", "UnusualSkills", "Hands.Busy" }

rules.state "Combat.Attacking" { forbids = HANDS_BUSY }
rules.state "UI.Open" { forbids = HANDS_BUSY }
