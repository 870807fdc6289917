-- surf: competitive_shooter with the brakes off. A ramp over the slope limit is not ground, so it has no friction:
-- hold the stick toward it, and steer with the view. No Lua runs in its ticks.
local rules = require "lope.rules"

rules.extends "competitive_shooter"

require "air"
require "hopping"
