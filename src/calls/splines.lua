local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Splines"

describe.def "spline" {
  class = "lope.SplineOptions",
  includes = "thing",
  "points: points = required -- A list of at least 2 vectors.",
  "smooth: boolean -- The line curves through the points. Otherwise it is straight between them.",
  "closed: boolean -- The line goes on from the last point to the first.",
  "tags: strings -- Rules find the spline by these.",
  "parent: collider -- The points are in this collider's frame. The spline moves with it, and is removed with it.",
}

change "World:add_spline(options: spline_def) -> spline" {
  "Adds a line for rules to find and follow. Nothing collides with it.", c = "spline_add",
}
call "Spline:info() -> spline_def" { "The options that would add the same spline again.", c = "spline_get" }
call "Spline:length() -> number" { "The spline's length, in metres." }
call "Spline:at(distance: number) -> position: number[], direction: number[]" {
  "The place and direction at that distance along the spline, in the world's frame.",
  "A distance beyond an end gives that end, or wraps round a closed spline.",
  by_hand = true,
}
call "Spline:along(place: vec3) -> distance: number" {
  "The distance along the spline at which it comes nearest to the place.",
}
change "Spline:remove()" { "Removes the spline." }
