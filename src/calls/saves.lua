local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Saves and recordings"

describe.alias "lope.Copy" "userdata"
describe.alias "lope.WorldCopy" "userdata"

call "World:hash() -> hash" { "A hash of the world's changing state, as 16 hex digits." }
call "World:save() -> bytes: bytes" { "The world's changing state, as a string." }
change "World:restore(save: bytes)" {
  "Restores a save, whole or not at all, and sends no events.",
  "The world must have a match for every thing in the save.",
  "With `{ partial = true }` after the save, it restores what it can match, and spawns and removes characters to",
  "fit the save. It then also returns a list of what it left out.",
  also = { "world_restore_partial" }, fails = true, by_hand = true,
  overload = "fun(self: lope.World, save: string, options: { partial: boolean? }): true?, string[]|string",
  effect = "restore",
}
call "World:copy(into: lope.WorldCopy?) -> lope.WorldCopy" {
  "Takes a quick copy of the world in memory, for rollback. It reuses `into`, if you give one.",
  also = { "copy_free" }, by_hand = true,
}
call "World:rewind(copy: lope.WorldCopy)" {
  "Puts the world back as it was in the copy, undoing additions and removals too.",
  "It fails if the copy was made under other rules.",
  fails = true, by_hand = true,
}

call "Character:hash() -> hash" { "A hash of one character's state. It does not depend on the character's id." }
call "Character:save() -> bytes: bytes" { "A save of this character alone, which can be restored in any world." }
change "Character:restore(save: bytes)" { "Restores a character's save into this character.", fails = true }
change "World:spawn_saved(save: bytes, rules: pack?) -> character" {
  "Spawns a character from its save. `rules` is a pack to use in place of the world's.",
  c = "character_spawn_saved", recorded_as = { "rules", "save" }, fails = true,
}
call "Character:copy(into: lope.Copy?) -> lope.Copy" {
  "Takes a quick copy of the character in memory, for prediction. It reuses `into` if that is large enough.",
  by_hand = true,
}
change "Character:rewind(copy: lope.Copy)" {
  "Puts the character back as it was in the copy.",
  "It fails if the copy was made under other rules or another tick rate.",
  fails = true, by_hand = true, recorded_by_hand = true,
}

describe.table "lope.ReplayOptions" {
  options = true,
  "rules: string -- A pack to play under, in place of the recorded world's own.",
  "read: fun(path: string): string|nil -- Returns the contents of the recording, and of that pack's files.",
}

describe.result "replay_info" {
  class = "lope.ReplayInfo",
  "version: string -- The version of the library that made the recording.",
  "revision: count -- Its revision of movement. Under another revision, hashes are expected to differ.",
  "first_tick: count -- The world's tick when the recording began.",
  "tick_count: count -- The number of ticks in the recording.",
  "ticks_played: count -- The number of those that have been played.",
  "cut_off: boolean -- True if the recording was never stopped, as after a crash.",
}

describe.table "lope.Difference" {
  "tick: integer -- The tick whose hash differed.",
  "character: character? -- The character that differs, or `nil` when it is the rest of the world.",
  'fields: string -- The parts that differ, such as `"body.position, stats.energy"`.',
}

call "World:record(path: string)" {
  "Writes the world to a file, and then every call that changes it and a hash for each tick.", fails = true,
}
call "World:stop_recording()" {
  "Finishes the file. It reports any failure that ended the recording early.", fails = true,
}
call "lope.open_replay(path: string, options: lope.ReplayOptions?) -> lope.Replay" {
  "Opens a recording, and builds its world as it was when the recording began.",
  c = "replay_open", fails = true, by_hand = true,
}
call "Replay:world() -> lope.World" {
  "The replay's world. It is an ordinary world, whose things have the recorded ids.", by_hand = true,
}
call "Replay:step() -> boolean" {
  "Plays a tick and checks its hash. It gives `false` when no tick is left.", fails = true, by_hand = true,
}
call "Replay:seek(tick: integer)" {
  "Puts the replay's world at that tick, earlier or later. It sends no events.", fails = true, by_hand = true,
}
call "Replay:difference() -> lope.Difference?" {
  "The first tick whose hash differed from the recorded one, or `nil`.", c = "replay_get", by_hand = true,
}
call "Replay:info() -> replay_info" {
  "Facts about the recording, and how much of it has been played.", c = "replay_get", by_hand = true,
}
call "Replay:close()" {
  "Closes the replay and destroys its world. Destroying the world closes the replay too.", by_hand = true,
}
