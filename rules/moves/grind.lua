-- Grinding. Landing on a spline tagged Rail rides it, the way that the body was going. A slope adds speed or takes it,
-- jump leaves, and the end throws the body off.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local REACH = 0.5 -- from the feet
local LEAST_SPEED, TOP_SPEED = 5, 18
local FRICTION = 1 -- m/s²
local SETTLE = 10 -- how quickly the feet close on the rail
local CLEARANCE = 0.03 -- above it, so that a collider which stands for the rail is not scraped

rules.tags { "Rail" }
rules.vars { rail = rules.thing(), rail_distance = 0.0, rail_speed = 0.0 }

---@param c lope.View
---@param dt number
local function land(c, dt)
  local rail, _, place = c:nearest("Rail", REACH - c.velocity.y * dt / 2)
  if not rail then return false, "no rail underfoot" end
  local distance = rail:along(place)
  local _, way = rail:at(distance)
  local speed = (c.velocity - rail.velocity):flat():dot(way)
  c.vars.rail, c.vars.rail_distance = rail, distance
  c.vars.rail_speed = speed ~= 0 and speed or c.forward:dot(way)
  return true
end

---@param c lope.View
---@param dt number
local function grind(c, dt)
  local rail, distance, speed = c.vars.rail, c.vars.rail_distance, c.vars.rail_speed
  if not rail then return c:cancel "UnusualSkills.Grind" end
  local here, way = rail:at(distance)
  local astray = here + c.up * CLEARANCE - c.position
  if astray:length() > 3 * REACH then return c:cancel "UnusualSkills.Grind" end -- something is in the way
  local sign = speed < 0 and -1 or 1
  speed = sign * math.max(LEAST_SPEED, math.min(sign * (speed - way.y * c.gravity * dt) - FRICTION * dt, TOP_SPEED))
  distance = distance + speed * dt
  c:ride(rail)
  c.facing = way * speed
  if not rail.closed and (distance < 0 or distance > rail.length) then
    c.velocity = way * speed
    return c:finish "UnusualSkills.Grind"
  end
  c.vars.rail_distance, c.vars.rail_speed = distance, speed
  c.velocity = (rail:at(distance) - here) / dt + astray * SETTLE
end

rules.state "UnusualSkills.Grind" {
  auto = true,
  requires = { "Body.Falling" },
  forbids = rpg.busy "Movement.Swim",
  checks = { rail = land },
  grounded = true, -- so an air dash is given back, and a jump ends
  cooldown = 0.25,
  facing = "state",
  priority = 25,
  motion = grind,
}

rules.button "jump" { press = { "Movement.RailJump", "..." } }

rules.state "Movement.RailJump" {
  requires = { "UnusualSkills.Grind" },
  cancels = { "UnusualSkills.Grind" },
  launch = true,
  duration = 0.2,
}

rules.chooser "common_animation" { { name = "Grind", when = { state = "UnusualSkills.Grind" }, clip = "grind" } }
