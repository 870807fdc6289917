-- modern_platformer: a side-scroller on the side of the player. It starts and stops at once, and forgives near misses.
local rules = require "lope.rules"

rules.extends "base"

-- Seen from +Z at yaw 0, the stick's right axis runs along X, and z never changes. `plane = false` frees it.
rules.motor { plane = "xy", facing = "movement", turn_rate_deg = 90000 } -- it flips, as a sprite does
rules.defaults "gait" { switch = "now" }

require "ground"
require "jump"
require "walls"
require "dash"
require "corners"

-- In a 2D world it also climbs, swims and drops through platforms.
rules.in_side_view "side_view.lua"
