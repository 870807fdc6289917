-- What the rest of the game tells the hero. shared.lua lists what these stop.
local rules = require "lope.rules"

rules.tags { "Status.Stunned", "Weapon.Sword" }

-- The host requests and cancels these. Neither can start while the hero's hands are busy.
local HANDS_BUSY = { "Movement.Parkour", "UnusualSkills" }

rules.state "Combat.Attacking" { forbids = HANDS_BUSY }
rules.state "UI.Open" { forbids = HANDS_BUSY }
