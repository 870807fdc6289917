-- action_rpg itself, and what it shares with the packs that extend it: `busy` and `needs_energy`.
local rules = require "lope.rules"

return rules.extends "action_rpg"
