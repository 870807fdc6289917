-- retro_platformer: a side-scroller of the 8-bit kind. Speed is earned, it carries into the jump, and edges are final.
local rules = require "lope.rules"

rules.extends "base"

-- Seen from +Z at yaw 0, the stick's right axis runs along X, and z never changes.
rules.motor { plane = "xy", facing = "movement", turn_rate_deg = 90000 } -- it flips, as a sprite does
rules.defaults "gait" { switch = "now" }

require "ground"
require "skid"
require "jump"

-- In a 2D world it also climbs, swims and drops through platforms.
rules.in_side_view "side_view.lua"
