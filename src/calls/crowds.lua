local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Crowds"

describe.table "lope.CommandColumns" {
  doc = "Each field is a list with an entry for each character, or one value for all. The defaults are `c:command`'s.",
  options = true,
  exact = true,
  "right: number[]|number",
  "forward: number[]|number",
  "yaw: number[]|number",
  "pitch: number[]|number",
  "buttons: table<string, boolean[]|boolean>",
}

describe.table "lope.SnapshotColumns" {
  doc = "The lists to fill, with an entry for each character. Each holds what the getter of that name returns.",
  options = true,
  exact = true,
  "x: number[]", "y: number[]", "z: number[]",
  "render_x: number[]", "render_y: number[]", "render_z: number[]",
  "velocity_x: number[]", "velocity_y: number[]", "velocity_z: number[]",
  "rotation_x: number[]", "rotation_y: number[]", "rotation_z: number[]", "rotation_w: number[]",
  "render_rotation_x: number[]", "render_rotation_y: number[]", "render_rotation_z: number[]",
  "render_rotation_w: number[]", "render_eye_height: number[]",
  "facing: number[]", "planar_speed: number[]", "height: number[]", "eye_height: number[]", "immersion: number[]",
  "grounded: boolean[]", "crouched: boolean[]",
  "motion: string[]", "state: (string|false)[] -- `false` for none.", "gait: string[]",
}

-- It is recorded as the commands that it gives.
call "World:command_all(characters: lope.Character[], columns: lope.CommandColumns)" {
  "Gives each character its command.", c = "character_command_all", by_hand = true,
}
call "World:snapshot_all(characters: lope.Character[], columns: lope.SnapshotColumns) -> lope.SnapshotColumns" {
  "Fills the lists that you give, and returns `columns`.", c = "character_snapshot_all", by_hand = true,
}
