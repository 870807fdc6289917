-- competitive_shooter: deliberate movement for a game of aim. Stopping is a skill, and hopping gains nothing.
local rules = require "lope.rules"

rules.extends "base"

require "ground"
require "air"
require "hop_limit"
