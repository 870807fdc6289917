local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Tags, states and stats"

call "Character:has_tag(tag: string) -> boolean" {
  "A child satisfies a query for its parent. An active state's name is a tag too.",
}
for _, query in ipairs {
  { "has_all", "The tags come as arguments or as one list." }, { "has_any" }, { "has_none" },
  { "has_exact", "Whether it has these very tags, and not merely children of them." },
} do
  call(("Character:%s(...: string|string[]) -> boolean"):format(query[1])) {
    query[2], c = "character_match_tags", by_hand = true,
  }
end
change "Character:add_tag(tag: string, seconds: number = 0)" {
  "Without `seconds`, it lasts until it is removed; with 0, none is added.",
  "Additions are counted, so each needs its own removal.",
  by_hand = true, up_to_rules = true,
}
change "Character:remove_tag(tag: string)" {}

change "Character:request(state: string, vars: table<string, any>?)" {
  "Starts a state now, through the same gate as a button.",
  "`vars` has values for vars, which its checks see, and which are kept only if it starts.",
  also = { "character_request_with" }, refuses = true, by_hand = true, recorded_by_hand = true,
}
change "Character:cancel(state: string)" { "Ends a state now.", refuses = true, recorded_by_hand = true }
call "Character:why(state: string)" {
  "What `request` would return, without acting. The reason lists every failed clause.", refuses = true,
}
call "Character:time_in(state: string) -> seconds: number?" {
  "How long it has run, or `nil` when it is not active.", by_hand = true,
}
call "Character:report_refusals(on: boolean)" {
  "Each press that starts nothing, and each `next` state that is refused, then gives a `refused` event.",
}

call "Character:stat(stat: string) -> number" { by_hand = true }
call "Character:stat_max(stat: string) -> number" { c = "character_stat", by_hand = true }
change "Character:set_stat(stat: string, value: number)" { "A stat stays between 0 and its maximum." }
call "Character:exhausted(stat: string) -> boolean" {
  "Whether the stat ran out and is not yet back at its `recover_at`.",
}

change "Character:set_speed_modifier(name: string, factor: number = 1, seconds: number = 0)" {
  "Multiplies gait speed, for `seconds` or until it is set again.",
  "Different names stack, the same name replaces, and a factor of 1 or `nil` removes.",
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
  "Multiplies the gait's figures, for `seconds` or until it is set again.",
  "Different names stack, the same name replaces, and `nil` removes. A speed modifier is its name's `speed`.",
  by_hand = true, up_to_rules = true,
}
change "Character:set_drift(name: string, velocity: vec3?, seconds: number = 0)" {
  "Adds a velocity to whatever moves the body, for `seconds` or until it is set again.",
  "Different names add up, the same name replaces, and `nil` removes.",
  by_hand = true, up_to_rules = true,
}
change "Character:set_gait_override(gait: string?)" { "Forces a gait at once, until it is cleared with `nil`." }
call "Character:why_gait() -> string" { "Why the gait in force is in force, and each other one is not." }

call "Character:var(var: string) -> value: any, y: number?, z: number?" {
  "A vector, or an anchor's place in the world, comes as three numbers, and a thing as its handle.", by_hand = true,
}
change "Character:set_var(var: string, value: value)" {
  overload = "fun(self: lope.Character, var: string, x: number, y: number, z: number)", by_hand = true,
}
call "Character:choose(chooser: string, inputs: table<string, any>?) -> row: table<string, any>?, why: string?" {
  "Runs a chooser. Gives the first matching row's `name` and outputs, and why each earlier row failed.", by_hand = true,
}

local function list(name, doc)
  call(("Character:%s() -> string[]"):format(name)) { doc, c = "character_list", by_hand = true }
end

list("tags", "Those that it has now, without the parents that they imply.")
list("states", "Those that are active.")
for _, name in ipairs { "declared_tags", "declared_states", "gaits", "stats", "vars", "buttons", "choosers" } do
  list(name, "Those of its pack, in order of name.")
end
