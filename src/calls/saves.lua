local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Saves and recordings"

describe.alias "lope.Copy" "userdata"
describe.alias "lope.WorldCopy" "userdata"

call "World:hash() -> hash" { "16 hex digits for all that changes, the same on every machine." }
call "World:save() -> bytes: bytes" {}
change "World:restore(save: bytes)" {
  "All or nothing, and it fires nothing. The world must hold a match for all that the saved one did.",
  "With `{ partial = true }` after the save it takes what it can match, spawns and removes characters as the save has",
  "them, and also gives a list of what it left out.",
  also = { "world_restore_partial" }, fails = true, by_hand = true,
  overload = "fun(self: lope.World, save: string, options: { partial: boolean? }): true?, string[]|string",
}
call "World:copy(into: lope.WorldCopy?) -> lope.WorldCopy" {
  "A quick copy in memory, for rollback. It fills `into` again, if that is given.", also = { "copy_free" },
    by_hand = true,
}
call "World:rewind(copy: lope.WorldCopy)" {
  "Puts a copy back, across any additions and removals, unless it was made under other rules.", fails = true,
    by_hand = true,
}

call "Character:hash() -> hash" { "The same for one character, without its id." }
call "Character:save() -> bytes: bytes" { "A save of this character alone, which any world can take." }
change "Character:restore(save: bytes)" { fails = true }
change "World:spawn_saved(save: bytes, rules: pack?) -> character" {
  "Spawns a character from its save. `rules` is another pack than the world's.",
  c = "character_spawn_saved", recorded_as = { "rules", "save" }, fails = true,
}
call "Character:copy(into: lope.Copy?) -> lope.Copy" {
  "A quick copy in memory, for prediction. It reuses `into` if that fits.", by_hand = true,
}
change "Character:rewind(copy: lope.Copy)" {
  "Puts a copy back, unless it was made under other rules or another tick rate.",
  fails = true, by_hand = true, recorded_by_hand = true,
}

describe.table "lope.ReplayOptions" {
  options = true,
  "rules: string -- A pack to play under, in place of the recorded world's own.",
  "read: fun(path: string): string|nil -- Supplies the recording and that pack.",
}

describe.result "replay_info" {
  class = "lope.ReplayInfo",
  "version: string -- Of the library that recorded it.",
  "revision: count -- Of the movement that it recorded. Under another, hashes are expected to differ.",
  "first_tick: count",
  "tick_count: count",
  "ticks_played: count",
  "cut_off: boolean -- It was never stopped.",
}

describe.table "lope.Difference" {
  "tick: integer",
  "character: character? -- `nil` when it is the rest of the world that differs.",
  'fields: string -- Such as `"body.position, stats.energy"`.',
}

call "World:record(path: string)" {
  "Writes the world to a file, and then every call that changes it and a hash for each tick.", fails = true,
}
call "World:stop_recording()" { "It reports a failure that ended the recording early.", fails = true }
call "lope.open_replay(path: string, options: lope.ReplayOptions?) -> lope.Replay" {
  c = "replay_open", fails = true, by_hand = true,
}
call "Replay:world() -> lope.World" { "An ordinary world, with the recorded ids.", by_hand = true }
call "Replay:step() -> boolean" {
  "Plays a tick and checks its hash. It gives `false` when no tick is left.", fails = true, by_hand = true,
}
call "Replay:seek(tick: integer)" {
  "Puts its world at that tick, earlier or later, with no events.", fails = true, by_hand = true,
}
call "Replay:difference() -> lope.Difference?" {
  "The first hash that was not the recorded one.", c = "replay_get", by_hand = true,
}
call "Replay:info() -> replay_info" { c = "replay_get", by_hand = true }
call "Replay:close()" { "Destroys its world too, as destroying the world closes the replay.", by_hand = true }
