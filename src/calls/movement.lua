local describe = require "generate.calls.describe"

describe.subject "Movement without a world"

describe.table "lope.Figures" {
  doc = "These mean what they do in a gait.",
  options = true,
  "speed: number", "strafe_speed: number", "back_speed: number",
  "acceleration: number", "braking: number", "air_acceleration: number",
  "friction: number", "stop_speed: number", "air_speed_cap: number",
  "gravity: number", "max_fall_speed: number",
}

describe.table "lope.Intent" {
  options = true,
  "wish: lope.Vector -- Level, and at most 1 long.",
  "facing: number",
  "grounded: boolean",
}

describe.call("lope.movement_step(figures: lope.Figures, intent: lope.Intent, seconds: number, velocity: vec3)"
  .. " -> velocity: vec3, displacement: vec3") {
  "Takes one step of walking or falling, exactly as a tick does. Gives the new velocity, and the displacement.",
  by_hand = true,
}
