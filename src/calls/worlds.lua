local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Worlds"

describe.table "lope.WorldOptions" {
  options = true,
  'rules: string = "action_rpg" -- A built-in pack\'s name, a `.lua` file, or a folder with `init.lua`.',
  "tick_rate: integer = 60 -- Ticks a second, from 10 to 250.",
  "watch: boolean -- Reload when a file of a pack changes.",
  "interpolate: boolean = true -- Blend render values between ticks.",
  "seed: integer = 0 -- For the rules' random numbers.",
  "threads: integer = 1 -- How many threads step the characters, up to 64.",
  "read: fun(path: string): string|nil -- Supplies packs and levels, as from an archive.",
}

describe.result "counters" {
  class = "lope.Counters",
  "rule_calls: count -- Calls into Lua since the world was made.",
  "rule_bytes: count -- The memory that the rules' Lua holds now.",
  "characters: count",
  "colliders: count",
}

describe.alias "lope.EventType" [["jumped"|"landed"|"stepped"|"footstep"|"state_entered"|"state_exited"|"gait_changed"
  | "traversal"|"notify"|"volume_entered"|"volume_exited"|"crushed"|"stuck"|"task_finished"|"reloaded"
  | "reload_failed"|"script_error"|"refused"|"overflow"|"recording_failed"|"bumped"|"pushed"
  | "appeared"|"disappeared"|"corrected"|"disconnected"|"level_differs"]]

describe.table "lope.Event" {
  "type: lope.EventType",
  "tick: integer",
  "character: character?",
  "collider: collider?",
  "volume: volume?",
  "surface: integer? -- The index of the surface or the kind of cell that was stood on or touched, if it has one.",
  "tags: string[]? -- The tags of the collider and of that surface.",
  "name: string?",
  "message: string?",
  "[string]: any -- Its own values, such as a landing's `speed`.",
}

call "lope.new_world(options: lope.WorldOptions?) -> lope.World" {
  "Makes a world.", c = "world_create", fails = true, by_hand = true,
}
call "World:destroy()" {
  "Frees the world now. Otherwise the collector does, or a `<close>` variable under Lua 5.4.", by_hand = true,
}
call "World:update(seconds: number) -> ticks: count" {
  "Runs as many ticks as `seconds` covers, and keeps the remainder.",
  "After a stall it runs a quarter of a second's ticks at most.",
}
call "World:step(ticks: count = 1)" { "Runs exactly that many ticks, or one." }
call "World:tick() -> integer" { "The number of ticks run so far.", by_hand = true }
call "World:tick_rate() -> integer" { "The ticks in a second.", by_hand = true }
call "World:before_tick(callback: fun(tick: integer)?)" {
  "Calls `callback(tick)` before each tick: the place to move platforms. `nil` removes it.", by_hand = true,
}
call "World:events() -> lope.Event[]" {
  "The events since the last call, oldest first.", c = "world_next_event", by_hand = true,
}
change "World:reload()" {
  "Loads every pack again. On failure the old rules keep running.", fails = true, recorded_by_hand = true,
}
change "World:load_rules(rules: string)" {
  "Loads a further pack now, so that volumes and commands may use its names.", fails = true, recorded_by_hand = true,
}
call "World:counters() -> counters" { "Counts for profiling and tests." }
