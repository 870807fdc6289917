-- Balancing. Walking or landing on a spline tagged Beam holds the feet to it, at a careful pace. Pushing straight to
-- the side steps off, and so do jump and the ends.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local REACH = 0.35 -- from the feet
local SPEED = 1.5
local SIDEWAYS = 0.9 -- this much of the stick across the beam leaves it
local SETTLE = 10 -- how quickly the feet close on the beam
local STEP = 0.4 -- metres

rules.tags { "Beam" }
rules.vars { beam = rules.thing() }

--- Where on the beam the feet are, and the way that it runs there; or nil if the stick leads off it.
---@param c lope.View
---@param beam lope.SeenThing
---@return lope.Vec3?, lope.Vec3
local function footing(c, beam)
  local distance = beam:along(c.position)
  local place, way = beam:at(distance)
  local push = c.wish:dot(way)
  local off_end = not beam.closed and (distance <= 0 and push <= 0 or distance >= beam.length and push >= 0)
  return not off_end and c.wish:slide(way:flat():normalized()):length() < SIDEWAYS and place or nil, way
end

---@param c lope.View
---@param dt number
local function step_on(c, dt)
  c.vars.beam = c.velocity.y <= 0 and c:nearest("Beam", REACH - c.velocity.y * dt / 2) or nil
  return c.vars.beam and footing(c, c.vars.beam) ~= nil, "no beam underfoot"
end

---@param c lope.View
---@param dt number
local function balance(c, dt)
  local beam = c.vars.beam
  if not beam then return c:cancel "UnusualSkills.Beam" end
  local place, way = footing(c, beam)
  if not place or place:distance(c.position) > 3 * REACH then return c:cancel "UnusualSkills.Beam" end
  local pace = c.wish:dot(way) * SPEED
  c:ride(beam)
  if pace ~= 0 then c.facing = (way * pace):yaw() end
  c.velocity = way * pace + (place - c.position):slide(way) * SETTLE
  c.phase = c.phase + math.abs(pace) * dt / (2 * STEP)
end

rules.state "UnusualSkills.Beam" {
  auto = true,
  requires_any = { "Body.Moving", "Body.Falling" },
  forbids = rpg.busy "Movement.Swim",
  checks = { beam = step_on },
  grounded = true,
  facing = "state",
  priority = 25,
  motion = balance,
}

rules.button "jump" { press = { "Movement.BeamJump", "..." } }

rules.state "Movement.BeamJump" {
  requires = { "UnusualSkills.Beam" },
  cancels = { "UnusualSkills.Beam" },
  launch = true,
  duration = 0.2,
}

rules.chooser "common_animation" { { name = "Beam", when = { state = "UnusualSkills.Beam" }, clip = "balance" } }
