-- The lunge. The button throws the body at the nearest enemy, or else straight ahead, and stops short of it. One that
-- arrives tells the host, with a `hit` event whose `target` is the enemy.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local DISTANCE, SECONDS = 5, 0.35
local STOP_SHORT = 1
local RECOVERY_SECONDS = 0.3
local ENERGY = 12

rules.tags { "Team.Enemy" }
rules.vars { foe = rules.thing() }

rules.button "lunge" { press = { "UnusualSkills.Lunge" } }

rules.state "UnusualSkills.Lunge" {
  requires = { "Body.Grounded" },
  forbids = rpg.busy("Body.InWater", "Combat.Recovering"),
  checks = rpg.needs_energy,
  cost = { energy = ENERGY },
  enter = function(c)
    local foe, _, place = c:nearest("Team.Enemy", DISTANCE + STOP_SHORT)
    c.vars.foe = foe
    if foe then c.facing = (place - c.position):yaw() end
  end,
  facing = "state",
  priority = 30,
  motion = rules.root_motion { distance = DISTANCE, seconds = SECONDS, ease = "out", direction = "facing" },
  next_when_done = "Combat.Recovering",
}

rules.modifier "lunge_arrives" {
  requires = { "UnusualSkills.Lunge" },
  after_move = function(c)
    local foe = c.vars.foe
    if not foe or foe:closest(c.position):distance(c.position) > STOP_SHORT then return end
    c:emit("hit", { target = foe })
    c:finish "UnusualSkills.Lunge"
  end,
}

rules.state "Combat.Recovering" { duration = RECOVERY_SECONDS, scales = { speed = 0.3 } }

rules.chooser "common_animation" { { name = "Lunge", when = { state = "UnusualSkills.Lunge" }, clip = "lunge" } }
