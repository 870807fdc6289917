-- Lying prone. Hold the button to crawl under what a crouch cannot. The body stays down until it has room to rise.
local rules = require "lope.rules"
rules.extends "action_rpg"

local HEIGHT = 0.65
local SPEED, STRAFE_SPEED, BACK_SPEED = 1, 0.8, 0.6

rules.button "prone" { hold = { "UnusualSkills.Prone" } }

-- Being under UnusualSkills is what stops a sprint, a jump or a dash.
rules.state "UnusualSkills.Prone" {
  requires = { "Body.Footing" },
  forbids = { "UnusualSkills", "Movement.Parkour", "Movement.Swim", "Movement.Fly", "Water.Wading" },
  height = HEIGHT,
}

rules.gait "Prone" {
  speed = SPEED, strafe_speed = STRAFE_SPEED, back_speed = BACK_SPEED,
  requires = { "UnusualSkills.Prone" }, priority = 6, switch = "now",
}

rules.chooser "common_animation" { { name = "Prone", when = { state = "UnusualSkills.Prone" }, clip = "prone" } }
