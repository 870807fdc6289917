local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Animation"

call "Character:animation() -> clip: string?, phase: number, overlay: string?" {
  "What the pack's chooser `animation` picks.", by_hand = true,
}

describe.result "blend_values" {
  class = "lope.BlendValues",
  doc = "The vectors are in the body's frame, where +X is right, +Y is up and -Z is forward.",
  "velocity: vec3 -- Without what a platform gives.",
  "acceleration: vec3 -- In the last tick.",
  "turn_rate: number -- Radians a second, positive to the left.",
  "slope: number -- Radians by which the ground rises ahead; 0 in the air.",
  "side_slope: number -- The same, to the right.",
}

call "Character:blend_values() -> blend_values" { "What clips are blended by." }

describe.table "lope.Prediction" {
  "seconds: number -- From now.",
  "position: vec3",
  "velocity: vec3",
  "facing: number",
  "rotation: quat",
  "grounded: boolean",
}

call "Character:predict(seconds: number, count: count = 1) -> lope.Prediction[]" {
  "Where the command or task that it has will take it: evenly spaced, the last at `seconds`. It changes nothing.",
  by_hand = true,
}

describe.def "limbs" {
  class = "lope.LimbOptions",
  doc = "The measures of your model. Each that is left out follows from the hull and the pack.",
  "left_foot: vec3 -- Where the clip has it, in the body's frame.",
  "right_foot: vec3",
  "hand_spacing: number -- From one hand to the other, on a ledge or a rung.",
  "hand_height: number -- Of a climber's hands above the body's position, on average.",
  "rung_spacing: number -- As you draw ladders, from their foot.",
}

describe.table "lope.LimbTarget" {
  'on: "ground"|"ledge"|"rung"|"rail"|"hold" -- A hold is the place in a state\'s `hands`.',
  "position: vec3",
  "normal: vec3",
  "weight: number -- It rises to 1 as the limb reaches out, and falls as it lets go.",
}

describe.table "lope.LimbTargets" {
  doc = "A limb that is free is left out.",
  "left_hand: lope.LimbTarget?", "right_hand: lope.LimbTarget?",
  "left_foot: lope.LimbTarget?", "right_foot: lope.LimbTarget?",
}

call "Character:limb_targets(options: limbs_def?) -> lope.LimbTargets" {
  "Where the hands and feet belong, in the world as it is drawn between ticks.", by_hand = true,
}
