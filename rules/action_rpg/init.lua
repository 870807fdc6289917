-- action_rpg: a third-person hero who sprints, hurdles, climbs, dashes and swims, while energy and breath last.
local rules = require "lope.rules"

rules.extends "base"

require "stats"
require "ground"
require "jump"
require "parkour"
require "dashes"
require "ladders"
require "water"
require "breath"
require "flight"
require "host"
require "animation"

-- A pack that extends this one gets these from `rules.extends`.
return require "shared"
