-- Every move of the library, over traversal_adventure. From the repository's root: lope play --rules examples/moves
local rules = require "lope.rules"

rules.extends "traversal_adventure"

rules.extends "moves.beam"
rules.extends "moves.drop_through"
rules.extends "moves.free_climb"
rules.extends "moves.glide"
rules.extends "moves.gravity_flip"
rules.extends "moves.grind"
rules.extends "moves.knockback"
rules.extends "moves.lock_on"
rules.extends "moves.lunge"
rules.extends "moves.prone"
rules.extends "moves.rope"
rules.extends "moves.surfaces"
rules.extends "moves.triple_jump"
rules.extends "moves.zipline"
