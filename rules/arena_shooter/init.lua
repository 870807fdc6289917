-- arena_shooter: Quake 3's movement, at 2.54 cm to its unit. Fast, slippery, and faster still for a strafe jumper.
-- No Lua runs in its ticks.
local rules = require "lope.rules"

rules.extends "base"

require "ground"
require "air"
