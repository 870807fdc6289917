-- Ropes. A jump that brings the hands to a spline tagged Rope swings on it, from its higher end. The stick pumps the
-- swing, sprint climbs, crouch slides down, and jump lets go. A host draws the rope from `rope_top` to the hands.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local HANDS, REACH = 1.6, 0.7 -- above the feet, and from there
local PUMP = 3 -- m/s²
local CLIMB_SPEED, SHORTEST = 1.5, 1
local HOP_SPEED = 3.5 -- added to the swing's own rise
local CLEAR_SECONDS = 0.6 -- long enough to swing clear

rules.tags { "Rope" }
rules.vars { rope = rules.thing(), rope_top = rules.anchor(), rope_length = 0.0 }
rules.timer "rope_left" {}

---@param c lope.View
local function catch(c)
  local hands = c.position + c.up * HANDS
  local ropes = c:near("Rope", REACH, hands)
  local rope = ropes[ropes[1] == c.vars.rope and c:timer "rope_left" and 2 or 1]
  if not rope then return false, "no rope within reach" end
  local first, last = rope:at(0), rope:at(rope.length)
  local top = first.y > last.y and first or last
  c.vars.rope, c.vars.rope_top, c.vars.rope_length = rope, { position = top, thing = rope }, top:distance(hands)
  return true
end

---@param c lope.View
---@param dt number
local function swing(c, dt)
  local rope, top, hands = c.vars.rope, c.vars.rope_top, c.position + c.up * HANDS
  if not rope or top:distance(hands) > rope.length + 2 * REACH then return c:cancel "UnusualSkills.Rope" end
  c:ride(rope)
  local climb = (c:has_tag "Button.crouch" and 1 or c:has_tag "Button.sprint" and -1 or 0) * CLIMB_SPEED
  c.vars.rope_length = math.max(SHORTEST, math.min(c.vars.rope_length + climb * dt, rope.length))
  local free = hands + (c.velocity + (c.wish * PUMP - c.up * c.gravity) * dt) * dt
  local held = top + (free - top):clamped(math.max(c.vars.rope_length, top:distance(hands) - CLIMB_SPEED * dt))
  c.velocity = (held - hands) / dt
  c:draw_line(top, held, "orange")
end

rules.state "UnusualSkills.Rope" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = rpg.busy("Movement.Swim", "Movement.RopeLeap"),
  checks = { rope = catch },
  exit = function(c)
    c.vars.rope_top = nil
    c:start_timer("rope_left", CLEAR_SECONDS)
  end,
  priority = 25,
  motion = swing,
  hands_at = rules.vec3(0, HANDS, 0),
}

rules.button "jump" { press = { "Movement.RopeLeap", "..." } }

rules.state "Movement.RopeLeap" {
  requires = { "UnusualSkills.Rope" },
  cancels = { "UnusualSkills.Rope" },
  enter = function(c) c.velocity = c.velocity:with_y(math.max(c.velocity.y, 0) + HOP_SPEED) end,
  duration = 0.2,
}

rules.chooser "common_animation" { { name = "Rope", when = { state = "UnusualSkills.Rope" }, clip = "rope_swing" } }
