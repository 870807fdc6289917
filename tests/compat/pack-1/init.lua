-- NEVER EDIT: a pack as written for lope 0.1. See tests/compat/README.md.
local rules = require "lope.rules"

rules.extends "base"
require "motions"
require "functions"

rules.motor {
  radius = 0.3, height = 1.8, crouch_height = 1.2, step_height = 0.35, snap_distance = 0.4, max_slope_deg = 45,
  eye_height = 1.6, eye_transition = 0.15, facing = "movement", turn_rate_deg = 720, plane = false, moving_speed = 0.1,
  stride = 1.4, gait_cooldown = 0, initial_state = "Born", rotation_ban_tags = { "Status.Rooted" },
  speed_ban_tags = { "Status.Rooted" }, gravity = 20, max_fall_speed = 50, jump_height = 1, jump_cut_speed = false,
  coyote_time = 0.1, jump_buffer = 0.1, air_acceleration = 8,
}

rules.tags { "Status.Rooted", "Status.Stunned", "Zone.Mud" }
rules.vars { score = 0, lucky = false, home = rules.vec3(1, 2, 3), hook = rules.anchor() }

rules.defaults "gait" { braking = 50 }
rules.gait "Run" { speed = 5, strafe_speed = 4, back_speed = 3, acceleration = 50, grants = { "Pace.Run" } }
rules.gait "Skate" {
  requires = { "Zone.Mud" }, requires_any = { "Body" }, forbids = { "Status" }, priority = 50, speed = 2, friction = 4,
  stop_speed = 1, air_speed_cap = 1, switch = "now", max_wait = 1, gravity = 10, jump_speed = 3,
}
rules.remove "Movement.Run.Sprint"
rules.remove("Sprint", "gait")

rules.stat "mana" { max = 50, regen = 5, regen_delay = 10, period = 0.5, recover_at = 10 }

rules.state "Born" { duration = 0.05, next = "Grown" }
rules.state "Grown" { suspended_by = { "Status.Stunned" }, grants = { "Age.Adult" } }
rules.state "Cast" {
  requires = { "Body.Grounded" }, requires_any = { "Age" }, forbids = { "Status" }, cooldown = 0.1, duration = 0.5,
  checks = { rested = rules.not_exhausted "mana" }, server_checks = { allowed = function() return true end },
  cancels = { "Kneel" }, cancels_after = { "Dodge" }, cost = { mana = 10 }, drain = { mana = 0 },
  spread_cost = { mana = 0 }, ends_on = { "Body.InWater" }, ends_when_empty = "mana", facing = "view",
  enter = function(c) c.vars.score = c.vars.score + 1 end,
  exit = function(c) c:emit("cast", { score = c.vars.score }) end,
}
rules.state "Kneel" { crouch = true }
rules.state "Crawl" { height = 0.7 }
rules.state "Hop" { requires = { "Zone.Mud" }, launch = true, duration = 0.1 }

rules.button "cast" { press = { "Cast" }, buffered = false }
rules.button "kneel" { hold = { "Kneel" } }
rules.button "jump" { press = { "Hop", "Over", "..." } }

rules.chooser "landing" {
  columns = { "speed", "surface", "combo" }, outputs = { "clip" },
  { name = "Roll", when = { speed = { 9 }, tags = { forbids = { "Status" } } }, clip = "roll" },
  { name = "Splash", when = { surface = { "mud", "water" }, combo = rules.one_of { 1, 2 } }, clip = "splash" },
  fallback = { clip = "land" },
}
rules.chooser "animation" { { name = "Any", overlay = "calm", chooser = "clips" } }
rules.chooser "clips" {
  { name = "Dodge", when = { state = "Dodge" }, clip = "dodge" },
  { name = "Idle", when = { motion = "walk", gait = "Run", speed = { nil, 0.1 } }, clip = "idle" },
  fallback = { clip = "move" },
}

rules.navigation {
  acceptance_radius = 1, resolve_every = 0.35, stuck_time = 1.5, retries = 1, max_drop = 3, link_cost = 2,
  link_wait = 10, wait_distance = 7, wait_delay = 0.75, resume_distance = 4.5, escort_patience = 60,
}
rules.resolver {
  cost = function(c, point, path_length, destination)
    if c:is_claimed(point) or not destination.points[point.index].enabled then return nil, "claimed" end
    return path_length
  end,
}
