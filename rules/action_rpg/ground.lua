-- On foot: four gaits, the buttons that choose between them, and which way the hero faces.
local rules = require "lope.rules"
local shared = require "shared"

rules.remove("Run", "gait")

rules.gait "Jog" {
  speed = 5, strafe_speed = 3.5, back_speed = 3,
  switch = "now",
}

rules.gait "Walk" {
  speed = 2, strafe_speed = 1.8, back_speed = 1.5,
  requires = { "Button.walk" }, priority = 2, switch = "now",
}

rules.gait "Sprint" {
  speed = 7,
  requires = { "Movement.Run.Sprint" }, priority = 3, switch = "now",
}

rules.gait "Crouch" {
  speed = 2.25, strafe_speed = 2, back_speed = 1.8,
  requires = { "Body.Crouched" }, priority = 4, switch = "now",
}

rules.button "walk" {}

rules.state "Movement.Run" {
  auto = true,
  requires = { "Body.Grounded", "Body.Moving" },
  forbids = { "UnusualSkills", "Movement.Parkour", "Movement.Swim", "Movement.Fly" },
}

rules.state "Movement.Run.Sprint" {
  requires = { "Input.Move" },
  forbids = shared.busy("Body.Crouched", "Water.Wading", "Movement.Swim"),
  checks = shared.needs_energy,
  drain = { energy = 10 },
  ends_when_empty = "energy",
}

rules.state "Movement.Crouch" {
  forbids = { "UnusualSkills.OnLadder", "Movement.Parkour", "Movement.Swim", "Movement.Fly" },
}

-- The hero turns to face the way they go. While aiming they face the view instead, and so strafe and back away.
rules.motor { facing = "movement" }

rules.button "aim" { hold = { "Stance.Aiming" } }
rules.state "Stance.Aiming" { facing = "view" }
