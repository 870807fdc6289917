-- action_rpg with five more moves. From the repository's root:
--   lope play --rules examples/new_moves
--   lope run examples/new_moves/test.lua
local rules = require "lope.rules"

rules.extends "action_rpg"

require "ground_pound"
require "vines"
require "homing"
require "pole"
require "cover"
