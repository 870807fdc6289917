local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Tags, states and stats"

call "Character:has_tag(tag: string) -> boolean" {
  "Whether the character has the tag or a child of it. An active state's name is a tag too.",
}
for _, query in ipairs {
  { "has_all", "Whether it has all of the tags. Give them as arguments or as one list." },
  { "has_any", "Whether it has at least one of the tags." },
  { "has_none", "Whether it has none of the tags." },
  { "has_exact", "Whether it has exactly these tags. A child does not count for its parent." },
} do
  call(("Character:%s(...: string|string[]) -> boolean"):format(query[1])) {
    query[2], c = "character_match_tags", by_hand = true,
  }
end
change "Character:add_tag(tag: string, seconds: number = 0)" {
  "Adds a tag for `seconds`, or without them until it is removed. With 0 seconds nothing is added.",
  "Additions are counted, so each needs its own removal.",
  by_hand = true, up_to_rules = true,
}
change "Character:remove_tag(tag: string)" { "Takes back one addition of the tag, or else all of its timed additions." }

change "Character:request(state: string, vars: table<string, any>?)" {
  "Starts a state now, if it passes the same gate as for a button. `vars` holds new values for vars.",
  "The state's checks see them, and they are kept only if it starts.",
  also = { "character_request_with" }, refuses = true, by_hand = true, recorded_by_hand = true,
}
change "Character:cancel(state: string)" { "Ends a state now.", refuses = true, recorded_by_hand = true }
change "Character:finish(state: string)" {
  "Ends a state as completed, so that its `next_when_done` is requested. A client may not do this.",
  refuses = true,
}
call "Character:why(state: string, vars: table<string, any>?)" {
  "Returns what `request` would, without starting the state. The reason lists every condition that failed.",
  also = { "character_why_with" }, refuses = true, by_hand = true,
}
call "Character:time_in(state: string) -> seconds: number?" {
  "The seconds that the state has run, or `nil` when it is not active.", by_hand = true,
}
call "Character:report_refusals(on: boolean)" {
  "While this is on, each press that starts nothing and each refused `next` state gives a `refused` event.",
}

call "Character:stat(stat: string) -> number" { "The stat's value.", by_hand = true }
call "Character:stat_max(stat: string) -> number" { "The stat's maximum.", c = "character_stat", by_hand = true }
change "Character:set_stat(stat: string, value: number)" {
  "Sets a stat. The value is clamped between 0 and the stat's maximum.",
}
call "Character:exhausted(stat: string) -> boolean" {
  "Whether the stat ran out and is not yet back at its `recover_at`.",
}

change "Character:set_speed_modifier(name: string, factor: number = 1, seconds: number = 0)" {
  "Multiplies the gait's speed, for `seconds` or until it is set again.",
  "Modifiers with different names stack, and one with the same name is replaced. A factor of 1 or `nil` removes it.",
  by_hand = true, up_to_rules = true,
}

describe.def "scales" {
  class = "lope.ScaleOptions",
  "speed: number = 1",
  "acceleration: number = 1",
  "braking: number = 1",
  "friction: number = 1",
  "air_acceleration: number = 1",
  "jump_speed: number = 1",
  "gravity: number = 1",
}

change "Character:set_scales(name: string, scales: scales_def?, seconds: number = 0)" {
  "Multiplies the gait's figures, for `seconds` or until they are set again.",
  "Scales with different names stack, and those with the same name are replaced. `nil` removes them.",
  "A speed modifier is a scale that has only `speed`.",
  by_hand = true, up_to_rules = true,
}
change "Character:set_drift(name: string, velocity: vec3?, seconds: number = 0)" {
  "Adds a velocity to whatever moves the body, for `seconds` or until it is set again.",
  "Drifts with different names add up, and one with the same name is replaced. `nil` removes it.",
  by_hand = true, up_to_rules = true,
}
change "Character:set_gait_override(gait: string?)" { "Forces a gait at once, until it is cleared with `nil`." }
call "Character:why_gait() -> string" { "Explains why the active gait was chosen, and why each other one was not." }

call "Character:var(var: string) -> value: any, y: number?, z: number?" {
  "The value of a var.",
  "A vector, or an anchor's place in the world, comes as three numbers, and a thing as its handle.",
  by_hand = true,
}
change "Character:set_var(var: string, value: value)" {
  "Sets a var. A vector may be given as three numbers.",
  overload = "fun(self: lope.Character, var: string, x: number, y: number, z: number)", by_hand = true,
}
call "Character:choose(chooser: string, inputs: table<string, any>?) -> row: table<string, any>?, why: string?" {
  "Runs a chooser. It returns the first matching row's `name` and outputs, and why each earlier row failed.",
  by_hand = true,
}

local function list(name, doc)
  call(("Character:%s() -> string[]"):format(name)) { doc, c = "character_list", by_hand = true }
end

list("tags", "The character's tags now, without the parents that they imply.")
list("states", "The character's active states.")
for _, name in ipairs { "declared_tags", "declared_states", "gaits", "stats", "vars", "buttons", "choosers" } do
  list(name, ("The %s that its pack declares, in order of name."):format((name:gsub("^declared_", ""))))
end
