local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Names and properties"

call "World:find(name: string) -> lope.Collider|lope.Volume|lope.Ladder|lope.Character|lope.Object|lope.Spline|nil" {
  "The thing with that name. Of several, it gives the first by kind, in this order, and then by id.", by_hand = true,
}
call "Thing:name() -> string?" { c = "thing_get", by_hand = true }
call "Thing:properties() -> table<string, number|string|boolean>" { "A copy.", c = "thing_get", by_hand = true }

describe.table "lope.ThingOptions" {
  doc = "Every call that adds a thing takes these too.",
  options = true,
  name = "thing",
  "name: label -- Any text, by which `world:find` gives it.",
  "properties: properties -- They mean nothing to lope.",
}
