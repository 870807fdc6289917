-- Ziplines. A jump that brings the hands to a spline tagged Zipline catches it. Gravity and the stick pull the body
-- along, and jump or the end of the line lets go, with the speed that it has gathered.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local HANDS, REACH = 2, 0.7 -- above the feet, and from there
local PULL, TOP_SPEED = 4, 16
local DRAG = 0.25 -- the share of the speed that a second takes away
local SETTLE = 10 -- how quickly the hands close on the line
local HOP_SPEED = 4

rules.tags { "Zipline" }
rules.vars { zipline = rules.thing(), zip_distance = 0.0, zip_speed = 0.0 }

---@param c lope.View
local function catch(c)
  local line, _, place = c:nearest("Zipline", REACH, c.position + c.up * HANDS)
  if not line then return false, "no zipline within reach" end
  local distance = line:along(place)
  local _, way = line:at(distance)
  c.vars.zipline, c.vars.zip_distance, c.vars.zip_speed = line, distance, (c.velocity - line.velocity):dot(way)
  return true
end

---@param c lope.View
---@param dt number
local function slide(c, dt)
  local line, distance, speed = c.vars.zipline, c.vars.zip_distance, c.vars.zip_speed
  if not line then return c:cancel "UnusualSkills.Zipline" end
  local here, way = line:at(distance)
  local astray = here - (c.position + c.up * HANDS)
  if astray:length() > 1.5 * REACH then return c:cancel "UnusualSkills.Zipline" end -- something is in the way
  speed = speed + (c.wish:dot(way) * PULL - way.y * c.gravity - speed * DRAG) * dt
  speed = math.max(-TOP_SPEED, math.min(speed, TOP_SPEED))
  distance = distance + speed * dt
  c:ride(line)
  c.facing = way * speed
  if not line.closed and (distance < 0 or distance > line.length) then
    c.velocity = way * speed
    return c:finish "UnusualSkills.Zipline"
  end
  c.vars.zip_distance, c.vars.zip_speed = distance, speed
  c.velocity = (line:at(distance) - here) / dt + astray * SETTLE
end

rules.state "UnusualSkills.Zipline" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = rpg.busy "Movement.Swim",
  checks = { line = catch },
  cooldown = 0.6, -- long enough to fall clear
  facing = "state",
  priority = 25,
  motion = slide,
  hands_at = rules.vec3(0, HANDS, 0),
}

rules.button "jump" { press = { "Movement.ZiplineHop", "..." } }

rules.state "Movement.ZiplineHop" {
  requires = { "UnusualSkills.Zipline" },
  cancels = { "UnusualSkills.Zipline" },
  enter = function(c) c:jump(HOP_SPEED) end,
  duration = 0.2,
}

rules.chooser "common_animation" { { name = "Zipline", when = { state = "UnusualSkills.Zipline" }, clip = "zipline" } }
