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
  "wish: lope.Vector -- The direction to move in: horizontal, and at most 1 long.",
  "facing: number -- The body's yaw.",
  "grounded: boolean -- Whether the body is on the ground.",
}

describe.call("lope.movement_step(figures: lope.Figures, intent: lope.Intent, seconds: number, velocity: vec3)"
  .. " -> velocity: vec3, displacement: vec3") {
  "Takes one step of walking or falling, exactly as a tick does. It returns the new velocity and the displacement.",
  by_hand = true,
}

describe.table "lope.LocomotionFigures" {
  is = "lope.Figures",
  doc = "It has the fields of Figures too. These mean what they do in a motor or a gait.",
  options = true,
  "jump_speed: number",
  "jump_cut_speed: number|false -- If you leave it out, releasing the button never cuts a jump.",
  "coyote_time: number", "jump_buffer: number",
  "crouch_speed: number -- The speed in every direction while crouched. If you leave it out, crouching changes "
    .. "no speed.",
  "fly_speed: number -- The speed in every direction in flight. If you leave it out, flying changes no speed.",
}

describe.table "lope.LocomotionIntent" {
  options = true,
  "wish: lope.Vector -- The direction to move in: horizontal, and at most 1 long.",
  "facing: number -- The body's yaw.",
  "pitch: number -- The view's pitch, which flight follows.",
  "jump: boolean -- Whether the jump button is down.",
  "crouch: boolean -- Whether the crouch button is down.",
  "fly: boolean -- True for as long as flight lasts.",
  "grounded: boolean -- Whether the body is on the ground.",
  "ground_normal: lope.Vector -- The normal of the ground, so that a jump uphill leaves the slope.",
  "no_headroom: boolean -- True when a crouched body has no room to stand up.",
}

describe.table "lope.Locomotion" {
  doc = "The state that is carried from step to step. Start with an empty table, and leave its other fields alone.",
  options = true,
  "velocity: number[] -- Between steps, remove from it whatever your own collisions stopped.",
  "jumped: boolean -- Whether a jump started in the last step.",
  "crouched: boolean -- Whether the body is crouched.",
  "flying: boolean -- Whether the body is flying.",
}

describe.call("lope.locomotion_step(figures: lope.LocomotionFigures, intent: lope.LocomotionIntent, seconds: number,"
  .. " state: lope.Locomotion) -> displacement: vec3") {
  "Like `movement_step`, but with jumps, coyote time, the jump buffer, crouching and flight. It changes `state`.",
  also = { "locomotion_def_init", "locomotion_intent_init", "locomotion_init" }, by_hand = true,
}
