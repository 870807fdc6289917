-- These are Lua, in lua/host, and have no twin in C.
local describe = require "generate.calls.describe"

describe.subject "Two dimensions"

describe.table "lope.World2dOptions" {
  is = "lope.WorldOptions",
  doc = "Those of `lope.new_world`, with `modern_platformer` for its rules by default, and this.",
  options = true,
  "pixels_per_metre: number = 16",
}

describe.table "lope.View2d" {
  doc = "A world or a handle, seen in pixels with y down. It has all the calls of what it stands for, and these.",
  "in_3d: fun(self: lope.View2d): any -- What it stands for, which speaks in metres.",
  "pixels_per_metre: fun(self: lope.View2d): number",
  "direction: fun(self: lope.View2d): integer -- Of a character: 1 when it faces right, and -1 when left.",
  "[string]: any",
}

describe.call "lope.new_world_2d(options: lope.World2dOptions?) -> lope.View2d" {
  "Makes a world that is seen from the side: see [Two dimensions](../guides/two-dimensions.md).",
  c = false, fails = true, by_hand = true,
}
describe.call "lope.view_2d(handle: any, pixels_per_metre: number = 16) -> lope.View2d" {
  "Sees a world, a replay or any other handle in pixels. It changes no rules.", c = false, by_hand = true,
}
