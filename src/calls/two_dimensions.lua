-- These are Lua, in lua/host, and have no twin in C.
local describe = require "generate.calls.describe"

describe.subject "Two dimensions"

describe.table "lope.World2dOptions" {
  is = "lope.WorldOptions",
  doc = "It has the fields of WorldOptions too, but `rules` is `modern_platformer` by default.",
  options = true,
  "pixels_per_metre: number = 16 -- The scale between your pixels and the rules' metres.",
}

describe.table "lope.View2d" {
  doc = "A world or a handle that works in pixels, with y down. It has all of the usual calls, and also these.",
  "in_3d: fun(self: lope.View2d): any -- Returns the underlying world or handle, which works in metres.",
  "pixels_per_metre: fun(self: lope.View2d): number -- Returns the view's scale.",
  "direction: fun(self: lope.View2d): integer -- For a character, returns 1 when it faces right and -1 when it "
    .. "faces left.",
  "[string]: any",
}

describe.call "lope.new_world_2d(options: lope.World2dOptions?) -> lope.View2d" {
  "Makes a world that is seen from the side: see [2D worlds](two-dimensional-worlds.md).",
  c = false, fails = true, by_hand = true,
}
describe.call "lope.view_2d(handle: any, pixels_per_metre: number = 16) -> lope.View2d" {
  "Wraps a world, a replay or any other handle, so that it works in pixels. It changes no rules.",
  c = false, by_hand = true,
}
