-- Dropping through the one-way platform underfoot, at the press of a button. It suits any pack.
local rules = require "lope.rules"

local SECONDS = 0.15 -- enough to sink into it; what the body is inside stays passable until it is clear

rules.surfaces { "OneWay" }

rules.button "drop" { press = { "Movement.DropThrough" } }

rules.state "Movement.DropThrough" {
  requires = { "OneWay" },
  passes_through = { "OneWay" },
  duration = SECONDS,
}
