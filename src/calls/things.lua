local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Names and properties"

call "World:find(name: string) -> lope.Collider|lope.Volume|lope.Ladder|lope.Character|lope.Object|lope.Spline|nil" {
  "The thing with that name, or `nil`.",
  "If several share it, the first kind in this list wins, and then the lowest id.",
  by_hand = true,
}
call "Thing:name() -> string?" { "The name that the thing was added with.", c = "thing_get", by_hand = true }
call "Thing:properties() -> table<string, number|string|boolean>" {
  "A copy of the properties that the thing was added with.", c = "thing_get", by_hand = true,
}

describe.table "lope.ThingOptions" {
  doc = "Every call that adds a thing takes these too.",
  options = true,
  name = "thing",
  "name: label -- Any text. `world:find` looks a thing up by it.",
  "properties: properties -- Your game's own data. Rules can read it, and lope itself ignores it.",
}
