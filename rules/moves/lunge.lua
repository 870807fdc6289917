-- The lunge. The button throws the body at the nearest enemy, or else straight ahead, and stops short of it. One that
-- arrives tells the host, with a `hit` event whose `target` is the enemy.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local DISTANCE = 5
local STOP_SHORT, BLADE = 1, 1.2
local RECOVERY_SECONDS = 0.3
local ENERGY = 12

-- In the form that `lope bake` writes, so one of your own clips can take its place.
local THRUST = {
  seconds = 0.35,
  path = { { 0, 0, 0 }, { 0, 0, -1.5 }, { 0, 0, -2.8 }, { 0, 0, -3.8 }, { 0, 0, -4.5 }, { 0, 0, -4.9 }, { 0, 0, -5 } },
}

rules.tags { "Team.Enemy" }
rules.vars { foe = rules.thing() }

rules.button "lunge" { press = { "UnusualSkills.Lunge" } }

rules.state "UnusualSkills.Lunge" {
  requires = { "Body.Grounded" },
  forbids = rpg.busy("Body.InWater", "Combat.Recovering"),
  checks = rpg.needs_energy,
  cost = { energy = ENERGY },
  enter = function(c) c.vars.foe = c:nearest("Team.Enemy", DISTANCE + STOP_SHORT) end,
  facing = "state",
  priority = 30,
  motion = rules.root_motion { clip = THRUST, warp_to = "foe", stop_short = STOP_SHORT, max_distance = DISTANCE },
  next_when_done = "Combat.Recovering",
}

-- An enemy that has got far away, as by a respawn, is not chased.
rules.modifier "lunge_gives_up" {
  requires = { "UnusualSkills.Lunge" },
  before_select = function(c)
    local foe = c.vars.foe
    if foe and foe:closest(c.position):distance(c.position) > DISTANCE + 2 * STOP_SHORT then c.vars.foe = nil end
  end,
}

rules.state "Combat.Recovering" {
  duration = RECOVERY_SECONDS,
  scales = { speed = 0.3 },
  enter = function(c, dt)
    local foe = c.vars.foe
    if not foe then return end
    local way = foe:closest(c.position) - c.position
    local reach = BLADE + foe.velocity:length() * dt -- a character is seen as it was when the tick began
    local wall = c:raycast(c.position + c.up * c.height / 2, way)
    if way:length() <= reach and (not wall or wall.thing == foe) then c:emit("hit", { target = foe }) end
  end,
}

rules.chooser "common_animation" { { name = "Lunge", when = { state = "UnusualSkills.Lunge" }, clip = "lunge" } }
