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

describe.table "lope.LocomotionFigures" {
  is = "lope.Figures",
  doc = "Those of `lope.Figures`, and these.",
  options = true,
  "jump_speed: number",
  "jump_cut_speed: number|false -- Left out, releasing the button never cuts a jump.",
  "coyote_time: number", "jump_buffer: number",
  "crouch_speed: number -- In every direction. Left out, crouching changes no speed.",
  "fly_speed: number -- Likewise.",
}

describe.table "lope.LocomotionIntent" {
  options = true,
  "wish: lope.Vector -- Level, and at most 1 long.",
  "facing: number",
  "pitch: number -- Flight follows it.",
  "jump: boolean -- Whether the button is down.",
  "crouch: boolean -- Likewise.",
  "fly: boolean -- For as long as flight lasts.",
  "grounded: boolean",
  "ground_normal: lope.Vector -- Lets a jump outrun a slope.",
  "no_headroom: boolean -- A crouched body could not stand up.",
}

describe.table "lope.Locomotion" {
  doc = "It starts empty. Its other fields are the step's own.",
  options = true,
  "velocity: number[] -- Between steps, take from it what your collisions stopped.",
  "jumped: boolean -- In the last step.",
  "crouched: boolean",
  "flying: boolean",
}

describe.call("lope.locomotion_step(figures: lope.LocomotionFigures, intent: lope.LocomotionIntent, seconds: number,"
  .. " state: lope.Locomotion) -> displacement: vec3") {
  "That step with jumps, coyote time, the jump buffer, crouching and flight. Changes `state`.",
  also = { "locomotion_def_init", "locomotion_intent_init", "locomotion_init" },
  by_hand = true,
}
