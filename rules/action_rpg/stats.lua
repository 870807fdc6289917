-- The three stats. States say when they are spent; only these lines say how they come back.
local rules = require "lope.rules"

-- Any energy at all is enough to start an action. Once it has run out, nothing starts until it is back at 20.
rules.stat "energy" { max = 100, regen = 20, regen_delay = 1, recover_at = 20 }

rules.stat "breath" { max = 100, regen = 25 }
rules.stat "health" { max = 100 }
