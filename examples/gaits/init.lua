-- Gaits from end to end. Input tags say what the player asks for, they choose a gait, and the gait's own tags tell
-- the camera once the character really moves at that speed.
local rules = require "lope.rules"

rules.extends "base"
rules.remove("Run", "gait")
rules.remove("Sprint", "gait")
rules.remove "Movement.Run.Sprint"
rules.remove("sprint", "button")

rules.motor { facing = "movement" }

-- What the player asks for. Jogging suspends the walk tag, which comes back by itself on release.
rules.state "Input.Movement.Walk" { auto = true, requires = { "Input.Move" }, suspended_by = { "Input.Movement.Jog" } }
rules.state "Input.Movement.Jog" { requires = { "Input.Move" } }
rules.button "jog" { hold = { "Input.Movement.Jog" } }

-- What the body does about it. They gather speed gently, so that the queue between them can be seen.
rules.gait "Idle" { speed = 1.5, acceleration = 3, braking = 6 }

rules.gait "Walk" {
  requires = { "Input.Movement.Walk" },
  priority = 1,
  switch = "now",
  speed = 1.5, acceleration = 3, braking = 6,
  grants = { "Event.Movement.Walk" },
}

rules.gait "Jog" {
  requires = { "Input.Movement.Jog" },
  priority = 1,
  speed = 3, acceleration = 3, braking = 6,
  grants = { "Event.Movement.Jog" },
}

-- No input chooses this one: a trigger box forces it.
rules.gait "Trudge" { priority = -1, speed = 0.75, acceleration = 3, braking = 6, grants = { "Event.Movement.Trudge" } }
