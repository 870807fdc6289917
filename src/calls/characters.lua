local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Characters"

describe.def "character" {
  class = "lope.SpawnOptions",
  includes = "thing",
  recorded_as = { "rules", "position", "yaw" },
  "position: vec3 -- Of the feet.",
  "yaw: number",
  "rules: pack -- Another pack than the world's.",
  "solid: boolean -- Solid characters block each other.",
  "has_hull: boolean = true -- When false, ticks skip the character until `c:set_hull`.",
  "up: direction = { 0, 1, 0 } -- Its frame, in which its yaws are measured, is +Y turned to this by the shortest arc.",
}

describe.table "lope.Command" {
  options = true,
  "move: number[]|{ right: number?, forward: number? } -- The stick. Left out, it is centred.",
  "yaw: number -- Left out, it stays.",
  "pitch: number -- Left out, it stays.",
  "buttons: table<string, boolean> -- By the pack's names. Those that are left out are released.",
}

change "World:spawn(options: character_def?) -> character" {
  "It fails only when `rules` does not load or a limit is reached.", c = "character_spawn", fails = true, rarely = true,
}
change "Character:remove()" { by_hand = true }
change "Character:command(command: lope.Command?)" {
  "Says what the player asks for, and holds until it is replaced. A press between two ticks counts once.",
  by_hand = true, recorded_by_hand = true,
}
change "Character:teleport(position: vec3)" { "Moves it at once. It keeps its velocity." }
change "Character:set_velocity(velocity: vec3)" { "An upward velocity lifts it off the ground." }
change "Character:set_facing(yaw: number)" {}
change "Character:set_up(up: vec3)" {
  "It turns to this up, as fast as its rules and the room allow, except in a volume that has one.",
}
change "Character:reset_up(up: vec3)" {
  "Gives it at once the frame that a spawn with this up has, as for a respawn. Its feet stay put, as in a teleport.",
}
change "Character:set_enabled(on: boolean)" {
  "Disabled (in a vehicle, say), it is neither moved nor solid, and its timers stand still.",
}
change "Character:set_hull(radius: number = 0, height: number = 0)" {
  "Gives it a standing capsule of its own. `nil` takes the pack's figure.",
}
change "Character:set_rules(rules: pack?)" { "Puts it under another pack, or with `nil` the world's.", fails = true }
change "Character:add_root_motion(delta: vec3)" {
  "Adds to what your animation moves it by in the next tick, in its own frame.",
}
change "Character:add_root_turn(yaw: number)" { "The same for what it turns it by, which is done after that move." }

describe.result "snapshot" {
  class = "lope.Snapshot",
  doc = "It has a field for each getter from `position` to `queued_gait`, and these.",
  getters = "Character",
  c = "character_snapshot",
  "position: vec3 -- Of the feet.",
  "render_position: vec3 -- Blended between ticks.",
  "velocity: vec3 -- Its own, without that of a platform under it.",
  "facing: number -- A yaw.",
  "rotation: quat -- Turns a model that is upright along +Y and faces -Z to stand and face as the body does.",
  "render_rotation: quat -- Blended between ticks.",
  "up: vec3 -- Now, which may be part of the way through a turn.",
  "frame: quat -- Turns what is in its frame, as its facing and its command's angles are, into the world's.",
  "render_frame: quat -- Blended between ticks.",
  "planar_speed: number",
  "radius: metres",
  "height: metres",
  "eye_height: metres",
  "render_eye_height: metres -- Blended between ticks.",
  "grounded: boolean",
  "crouched: boolean",
  "enabled: boolean",
  "immersion: number -- The share of its height that is under water.",
  'motion: string -- `"walk"`, `"fall"`, `"script"`, or a built-in motion\'s name.',
  "state: string? -- The state that moves the body.",
  "gait: string",
  "queued_gait: string?",
  "ground: lope.Collider?",
  "ground_normal: number[]?",
  "ground_tags: string[]?",
  "animation: { clip: string?, phase: number, overlay: string? }",
  "command: lope.Command -- The one in force.",
}

call "Character:ground_tags() -> string[]" {
  "Those of the collider that it stands on, and then of the triangle or cell.", by_hand = true,
}
describe.table "lope.Contact" {
  "collider: collider?",
  "character: character? -- In place of a collider.",
  "position: vec3",
  "normal: vec3 -- Toward the body.",
  "speed: number -- At which the two came together in the last move; 0 when they only rest.",
  "surface: integer -- The index of the triangle's surface or the cell's kind, or 0.",
}

call "Character:contacts() -> lope.Contact[]" {
  "What its last move left it touching, the ground included.", by_hand = true,
}
call "Character:ground() -> collider?, nx: number, ny: number, nz: number" {
  "What it stands on and the normal there, or `nil` in the air.", c = "character_snapshot", by_hand = true,
}
call "Character:view() -> yaw: number, pitch: number" {
  "The angles of the last command.", c = "character_snapshot", by_hand = true,
}
call "Character:snapshot() -> snapshot" { "All of these, as a new table.", by_hand = true }
