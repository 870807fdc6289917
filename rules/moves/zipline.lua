-- Ziplines. A jump that brings the hands to a spline tagged Zipline catches it. Gravity and the stick pull the body
-- along, and jump or the end of the line lets go, with the speed that it has gathered. Lines that meet end to end are
-- ridden as one.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local HANDS, REACH = 2, 0.7 -- above the feet, and from there
local PULL, TOP_SPEED = 4, 16
local DRAG = 0.25 -- the share of the speed that a second takes away
local SETTLE = 10 -- how quickly the hands close on the line
local HOP_SPEED = 4 -- added to the line's own rise
local CLEAR_SECONDS = 0.6 -- long enough to fall clear
local LEAST_LEFT = 0.03 -- of a line that is worth taking
local STILL = 0.0001 -- m/s

rules.tags { "Zipline" }
rules.vars { zipline = rules.thing(), zip_distance = 0.0, zip_speed = 0.0 }
rules.timer "zipline_left" {}

--- Takes the line that is nearest to a place, of those that go on the way that the body is going.
---@param c lope.View
---@param place lope.Vec3
---@param velocity lope.Vec3
---@param except lope.SeenThing?
---@return lope.SeenThing?
local function take_line(c, place, velocity, except)
  for _, line in ipairs(c:near("Zipline", REACH, place)) do
    local distance = line:along(place)
    local _, way = line:at(distance)
    local speed = (velocity - line.velocity):dot(way)
    if math.abs(speed) < STILL then speed = distance > line.length / 2 and -STILL or STILL end -- the longer way
    if line ~= except and (line.closed or (speed < 0 and distance or line.length - distance) > LEAST_LEFT) then
      c.vars.zipline, c.vars.zip_distance, c.vars.zip_speed = line, distance, speed
      return line
    end
  end
end

---@param c lope.View
local function catch(c)
  local just_left = c:timer "zipline_left" and c.vars.zipline or nil
  return take_line(c, c.position + c.up * HANDS, c.velocity, just_left) ~= nil, "no zipline within reach"
end

---@param c lope.View
---@param dt number
local function slide(c, dt)
  local line, distance, speed = c.vars.zipline, c.vars.zip_distance, c.vars.zip_speed
  if not line then return c:cancel "UnusualSkills.Zipline" end
  local here, way = line:at(distance)
  local astray = here - (c.position + c.up * HANDS)
  if astray:length() > 1.5 * REACH then return c:request "Movement.ZiplineDrop" end -- something is in the way
  speed = speed + (c.wish:dot(way) * PULL - way.y * c.gravity - speed * DRAG) * dt
  speed = math.max(-TOP_SPEED, math.min(speed, TOP_SPEED))
  distance = distance + speed * dt
  c:ride(line)
  c.facing = way * speed
  while not line.closed and (distance < 0 or distance > line.length) do
    local beyond = distance < 0 and -distance or distance - line.length
    c.velocity = way * speed
    local onward = take_line(c, (line:at(distance)), c.velocity + line.velocity, line)
    if not onward then return c:finish "UnusualSkills.Zipline" end
    local sign = c.vars.zip_speed < 0 and -1 or 1
    distance, speed = c.vars.zip_distance + sign * beyond, sign * math.abs(speed)
    line, way = onward, select(2, onward:at(distance))
  end
  c.vars.zip_distance, c.vars.zip_speed = distance, speed
  c.velocity = ((line:at(distance) - here) / dt):clamped(math.abs(speed)) + astray * SETTLE
end

rules.state "UnusualSkills.Zipline" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = rpg.busy("Movement.Swim", "Movement.ZiplineHop", "Movement.ZiplineDrop"),
  checks = { line = catch },
  exit = function(c) c:start_timer("zipline_left", CLEAR_SECONDS) end,
  facing = "state",
  priority = 25,
  motion = slide,
  hands_at = rules.vec3(0, HANDS, 0),
}

rules.button "jump" { press = { "Movement.ZiplineHop", "..." } }

rules.state "Movement.ZiplineHop" {
  requires = { "UnusualSkills.Zipline" },
  cancels = { "UnusualSkills.Zipline" },
  enter = function(c)
    local rise = math.max(c.velocity.y, 0)
    c:jump(HOP_SPEED)
    c.velocity = c.velocity + c.up * rise
  end,
  duration = 0.2,
}

rules.state "Movement.ZiplineDrop" {
  cancels = { "UnusualSkills.Zipline" },
  enter = function(c) c.velocity = c.up * 0 end,
  duration = CLEAR_SECONDS,
}

rules.chooser "common_animation" { { name = "Zipline", when = { state = "UnusualSkills.Zipline" }, clip = "zipline" } }
