local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Splines"

describe.def "spline" {
  class = "lope.SplineOptions",
  includes = "thing",
  "points: points = required -- At least 2.",
  "smooth: boolean -- It curves through the points, and does not turn at them.",
  "closed: boolean -- It goes on from the last point to the first.",
  "tags: strings -- By which rules find it.",
  "parent: collider -- The points are then in the parent's frame. It moves with the parent, and is removed with it.",
}

change "World:add_spline(options: spline_def) -> spline" {
  "Adds a line for rules to find and follow. Nothing collides with it.", c = "spline_add",
}
call "Spline:info() -> spline_def" { "The table that would make it again.", c = "spline_get" }
call "Spline:length() -> number" {}
call "Spline:at(distance: number) -> position: number[], direction: number[]" {
  "In the world. A distance beyond an end is that end, or wraps round a closed spline.", by_hand = true,
}
call "Spline:along(place: vec3) -> distance: number" { "The distance at which it comes nearest to the place." }
change "Spline:remove()" {}
