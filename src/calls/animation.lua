local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Animation"

call "Character:animation() -> clip: string?, phase: number, overlay: string?" {
  "The clip, phase and overlay pose that the pack's chooser `animation` picks.", by_hand = true,
}

describe.result "blend_values" {
  class = "lope.BlendValues",
  doc = "The vectors are in the body's frame, where +X is right, +Y is up and -Z is forward.",
  "velocity: vec3 -- The body's velocity, without that of a platform.",
  "acceleration: vec3 -- The acceleration in the last tick.",
  "turn_rate: number -- In radians a second, positive to the left.",
  "slope: number -- The angle in radians by which the ground rises ahead, or 0 in the air.",
  "side_slope: number -- The angle by which the ground rises to the right.",
}

call "Character:blend_values() -> blend_values" { "Parameters for blending animation clips." }

describe.result "prediction" {
  class = "lope.Prediction",
  "seconds: number -- The time from now.",
  "position: vec3 -- The position of the feet at that time.",
  "velocity: vec3",
  "facing: number",
  "rotation: quat",
  "grounded: boolean",
}

call "Character:predict(seconds: number, count: count = 1) -> lope.Prediction[]" {
  "Runs the character's rules ahead under its current command or task, and changes nothing.",
  "It returns `count` evenly spaced entries, of which the last is at `seconds`.",
  by_hand = true,
}

describe.def "limbs" {
  class = "lope.LimbOptions",
  doc = "The measurements of your model. Any that you leave out is worked out from the hull and the pack.",
  "left_foot: vec3 -- Where the clip has the left foot, in the body's frame.",
  "right_foot: vec3 -- Where the clip has the right foot.",
  "hand_spacing: number -- The distance between the hands, on a ledge or a rung.",
  "hand_height: number -- The average height of a climber's hands above the body's position.",
  "rung_spacing: number -- The distance between the rungs that you draw, counted from the ladder's foot.",
}

describe.table "lope.LimbTarget" {
  "on: \"ground\"|\"ledge\"|\"rung\"|\"rail\"|\"hold\" -- What the limb rests on. A hold is the place in a state's "
    .. "`hands` or `hands_at`.",
  "position: vec3 -- The point on that surface.",
  "normal: vec3 -- The normal of that surface.",
  "weight: number -- Rises to 1 as the limb reaches out, and falls to 0 as it lets go.",
}

describe.table "lope.LimbTargets" {
  doc = "A limb that is free is left out.",
  "left_hand: lope.LimbTarget?", "right_hand: lope.LimbTarget?",
  "left_foot: lope.LimbTarget?", "right_foot: lope.LimbTarget?",
}

call "Character:limb_targets(options: limbs_def?) -> lope.LimbTargets" {
  "Targets for inverse kinematics: where the hands and feet belong, interpolated between ticks.", by_hand = true,
}
