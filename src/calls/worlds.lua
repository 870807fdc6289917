local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Worlds"

describe.table "lope.WorldOptions" {
  options = true,
  'rules: string = "action_rpg" -- The pack: a built-in name, a `.lua` file, or a folder with `init.lua`.',
  "tick_rate: integer = 60 -- Ticks a second, from 10 to 250.",
  "watch: boolean -- Reloads a pack or a scene when one of its files changes.",
  "interpolate: boolean = true -- Interpolates the `render_` values between ticks.",
  "seed: integer = 0 -- The seed of the rules' random numbers.",
  "threads: integer = 1 -- How many threads step the characters, up to 64.",
  "read: fun(path: string): string|nil -- Returns a file's contents, in place of the file system. Use it to "
    .. "load from an archive.",
}

describe.result "counters" {
  class = "lope.Counters",
  "rule_calls: count -- The number of calls of rule functions since the world was made.",
  "rule_bytes: count -- The memory that the rules' Lua holds now.",
  "characters: count -- The number of characters.",
  "colliders: count -- The number of colliders.",
}

describe.alias "lope.EventType" [["jumped"|"landed"|"stepped"|"footstep"|"state_entered"|"state_exited"|"gait_changed"
  | "traversal"|"notify"|"volume_entered"|"volume_exited"|"crushed"|"stuck"|"task_finished"|"reloaded"
  | "reload_failed"|"script_error"|"refused"|"overflow"|"recording_failed"|"bumped"|"pushed"
  | "appeared"|"disappeared"|"corrected"|"disconnected"|"level_differs"]]

describe.table "lope.Event" {
  "type: lope.EventType -- What happened.",
  "tick: integer -- The tick in which it happened.",
  "character: character? -- The character that it happened to.",
  "collider: collider? -- The collider that was stood on, bumped or pushed, or that crushed the body.",
  "volume: volume? -- The volume that was entered or left.",
  "surface: integer? -- The index of the surface or the kind of cell that was stood on or touched, if it has one.",
  "tags: string[]? -- The tags of the collider and of that surface.",
  "name: string? -- The state, gait, action or other name that the event is about.",
  "message: string? -- Text for people to read, such as an error.",
  "[string]: any -- The further values of this type of event, such as a landing's `speed`.",
}

call "lope.new_world(options: lope.WorldOptions?) -> lope.World" {
  "Makes a world.", c = "world_create", fails = true, by_hand = true,
}
call "World:destroy()" {
  "Frees the world now. Otherwise the garbage collector frees it, or a `<close>` variable under Lua 5.4.",
  by_hand = true,
}
call "World:update(seconds: number) -> ticks: count" {
  "Runs as many ticks as fit in `seconds`, and keeps the remainder for the next call.",
  "After a stall it runs at most a quarter of a second's ticks.",
}
call "World:step(ticks: count = 1)" { "Runs exactly that many ticks, or one by default." }
call "World:tick() -> integer" { "The number of ticks run so far.", by_hand = true }
call "World:tick_rate() -> integer" { "The number of ticks in a second.", by_hand = true }
call "World:before_tick(callback: fun(tick: integer)?)" {
  "Calls `callback(tick)` before each tick. Move platforms there. `nil` removes the callback.", by_hand = true,
}
call "World:events() -> lope.Event[]" {
  "The events since the last call, oldest first.", c = "world_next_event", by_hand = true,
}
change "World:reload()" {
  "Loads every pack again, and then every scene. If a pack fails to load, the old rules keep running.",
  fails = true, recorded_by_hand = true,
}
change "World:load_rules(rules: string)" {
  "Loads a further pack now, so that volumes and commands may use its names.", fails = true, recorded_by_hand = true,
}
call "World:counters() -> counters" { "Counters for profiling and tests." }
