local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Characters"

describe.def "character" {
  class = "lope.SpawnOptions",
  includes = "thing",
  recorded_as = { "rules", "position", "yaw" },
  "position: vec3 -- Where the feet are.",
  "yaw: number -- The direction that it faces. The view starts that way too, except in a 2D world.",
  "rules: pack -- A pack for this character, in place of the world's.",
  "solid: boolean -- Solid characters block each other.",
  "has_hull: boolean = true -- When false, ticks skip the character until `c:set_hull`.",
  "up: direction = { 0, 1, 0 } -- Its up direction. Its frame, in which its yaws are measured, is the world's "
    .. "turned by the shortest arc from +Y to this.",
}

describe.table "lope.Command" {
  options = true,
  "move: number[]|{ right: number?, forward: number? } -- The stick. If you leave it out, it is centred.",
  "yaw: number -- The view's yaw. If you leave it out, it stays as it was.",
  "pitch: number -- The view's pitch. If you leave it out, it stays as it was.",
  "buttons: table<string, boolean> -- The buttons that are down, by the pack's names. All others are released.",
}

change "World:spawn(options: character_def?) -> character" {
  "Adds a character. It fails only when `rules` does not load or a limit is reached.",
  c = "character_spawn", fails = true, rarely = true,
}
change "Character:remove()" { "Removes the character.", by_hand = true }
change "Character:command(command: lope.Command?)" {
  "Sets the player's input, which holds until the next command. A press between two ticks counts once.",
  by_hand = true, recorded_by_hand = true,
}
change "Character:teleport(position: vec3)" { "Moves the character at once. It keeps its velocity." }
change "Character:set_velocity(velocity: vec3)" {
  "Sets the velocity. An upward one lifts the character off the ground.",
}
change "Character:set_facing(yaw: number)" { "Turns the body to that yaw at once." }
change "Character:set_up(up: vec3)" {
  "Starts to turn the character to this up, as fast as its rules and the room allow.",
  "A volume that has an up overrides it.",
}
change "Character:reset_up(up: vec3)" {
  "For a respawn: turns the character at once, as if it had been spawned with this up.",
  "Its feet stay where they are.",
}
change "Character:set_enabled(on: boolean)" {
  "A disabled character, such as one in a vehicle, does not move and is not solid, and its timers stand still.",
}
change "Character:set_hull(radius: number = 0, height: number = 0)" {
  "Gives the character a standing capsule of its own. `nil` goes back to the pack's value.",
}
change "Character:set_rules(rules: pack?)" {
  "Puts the character under another pack, or with `nil` under the world's.", fails = true,
}
change "Character:add_root_motion(delta: vec3)" {
  "Adds to how far your animation moves the body in the next tick, in the body's frame.",
}
change "Character:add_root_turn(yaw: number)" {
  "Adds to how far your animation turns the body in the next tick. The turn follows the move.",
}

describe.result "snapshot" {
  class = "lope.Snapshot",
  doc = "It has a field for each getter from `position` to `queued_gait`, and also these.",
  getters = "Character",
  c = "character_snapshot",
  "position: vec3 -- The position of the feet.",
  "render_position: vec3 -- The position, interpolated between ticks.",
  "velocity: vec3 -- The body's own velocity, without that of a platform under it.",
  "facing: number -- The body's yaw.",
  "rotation: quat -- The rotation for a model that is upright along +Y and faces -Z. It combines the frame and "
    .. "the facing.",
  "render_rotation: quat -- The rotation, interpolated between ticks.",
  "up: vec3 -- The current up direction, which may be part of the way through a turn.",
  "frame: quat -- The rotation from the character's frame to the world's. The facing and the command's angles "
    .. "are in that frame.",
  "render_frame: quat -- The frame, interpolated between ticks.",
  "planar_speed: number -- The horizontal speed.",
  "radius: metres -- The radius of the hull.",
  "height: metres -- The height of the hull, which is lower in a crouch.",
  "eye_height: metres -- The height of the eye above the feet.",
  "render_eye_height: metres -- The eye height, interpolated between ticks.",
  "grounded: boolean -- Whether the body is on the ground.",
  "crouched: boolean -- Whether the hull is lowered.",
  "enabled: boolean -- Whether the character is enabled.",
  "immersion: number -- The fraction of the hull's height that is under water.",
  "motion: string -- What moves the body: `\"walk\"`, `\"fall\"`, `\"script\"`, or a built-in motion's name.",
  "state: string? -- The state that moves the body.",
  "gait: string -- The active gait.",
  "queued_gait: string? -- The gait that is waiting to become active.",
  "ground: lope.Collider? -- The collider that it stands on.",
  "ground_normal: number[]? -- The normal of the ground.",
  "ground_tags: string[]? -- The tags of the ground.",
  "animation: { clip: string?, phase: number, overlay: string? } -- What `c:animation()` returns.",
  "command: lope.Command -- The current command.",
}

call "Character:ground_tags() -> tags" {
  "The tags of the collider that it stands on, and then those of the triangle or cell.",
}

describe.result "contact" {
  class = "lope.Contact",
  "collider: collider? -- The collider that the body touches.",
  "character: character? -- The character that the body touches, in place of a collider.",
  "position: vec3 -- The point of contact.",
  "normal: vec3 -- Points toward the body.",
  "speed: number -- The speed at which the two met in the last move, or 0 if they only rest against each other.",
  "surface: count -- The index of the triangle's surface or the cell's kind, or 0.",
}

call "Character:contacts() -> lope.Contact[]" {
  "Everything that the body touched at the end of its last move, including the ground.", by_hand = true,
}
call "Character:ground() -> collider?, nx: number, ny: number, nz: number" {
  "The collider that it stands on and the normal there, or `nil` in the air.",
  c = "character_snapshot", by_hand = true,
}
call "Character:view() -> yaw: number, pitch: number" {
  "The yaw and pitch of the last command.", c = "character_snapshot", by_hand = true,
}
call "Character:snapshot() -> snapshot" { "The values of all the getters, as a new table.", by_hand = true }
