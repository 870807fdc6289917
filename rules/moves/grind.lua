-- Grinding. Landing on a spline tagged Rail rides it, the way that the body was going. A slope adds speed or takes it,
-- jump leaves, a wall drops the body, and the end throws it off unless another rail goes on from there.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local REACH = 0.5 -- from the feet
local LEAST_SPEED, TOP_SPEED = 5, 18
local FRICTION = 1 -- m/s²
local SETTLE = 10 -- how quickly the feet close on the rail
local CLEARANCE = 0.03 -- above it, so that a collider which stands for the rail is not scraped
local SHEER = 0.95 -- the rise in a metre of a rail that is taken up or down, as the body is going
local STILL = 0.0001 -- m/s

rules.tags { "Rail" }
rules.vars { rail = rules.thing(), rail_distance = 0.0, rail_speed = 0.0, rail_rise = 0.0 }

--- Takes the rail that is nearest to a place, of those that go on the way that the body is going.
---@param c lope.View
---@param place lope.Vec3
---@param reach number
---@param velocity lope.Vec3
---@return lope.SeenThing?
local function take_rail(c, place, reach, velocity)
  for _, rail in ipairs(c:near("Rail", reach, place)) do
    local distance = rail:along(place)
    local _, way = rail:at(distance)
    local relative = velocity - rail.velocity
    local speed = (math.abs(way.y) > SHEER and relative or relative:flat()):dot(way)
    if math.abs(speed) < STILL then speed = c.forward:dot(way) end
    if math.abs(speed) < STILL then speed = distance > rail.length / 2 and -STILL or STILL end -- the longer way
    if rail.closed or (speed < 0 and distance or rail.length - distance) > CLEARANCE then
      c.vars.rail, c.vars.rail_distance, c.vars.rail_speed, c.vars.rail_rise = rail, distance, speed, way.y * speed
      return rail
    end
  end
end

---@param c lope.View
---@param dt number
local function land(c, dt)
  local rail = take_rail(c, c.position, REACH + math.abs(c.velocity.y) * dt / 2, c.velocity)
  if not rail then return false, "no rail underfoot" end
  local _, way = rail:at(c.vars.rail_distance)
  return c.velocity.y <= 0 or (c.velocity - rail.velocity):slide(way).y < 0, "rising from the rail"
end

---@param c lope.View
---@param dt number
local function grind(c, dt)
  local rail, distance, speed = c.vars.rail, c.vars.rail_distance, c.vars.rail_speed
  if not rail then return c:cancel "UnusualSkills.Grind" end
  local here, way = rail:at(distance)
  local astray = here + c.up * CLEARANCE - c.position
  if astray:length() > 3 * REACH then return c:request "Movement.RailDrop" end -- something is in the way
  local sign = speed < 0 and -1 or 1
  speed = sign * math.max(LEAST_SPEED, math.min(sign * (speed - way.y * c.gravity * dt) - FRICTION * dt, TOP_SPEED))
  distance = distance + speed * dt
  c:ride(rail)
  c.facing = way * speed
  while not rail.closed and (distance < 0 or distance > rail.length) do
    local beyond = distance < 0 and -distance or distance - rail.length
    c.velocity = way * speed
    local onward = take_rail(c, (rail:at(distance)), REACH, c.velocity + rail.velocity)
    if not onward then return c:finish "UnusualSkills.Grind" end
    sign = c.vars.rail_speed < 0 and -1 or 1
    distance, speed = c.vars.rail_distance + sign * beyond, sign * math.abs(speed)
    rail, way = onward, select(2, onward:at(distance))
  end
  c.vars.rail_distance, c.vars.rail_speed, c.vars.rail_rise = distance, speed, way.y * speed
  c.velocity = ((rail:at(distance) - here) / dt):clamped(math.abs(speed)) + astray * SETTLE
end

rules.state "UnusualSkills.Grind" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = rpg.busy("Movement.Swim", "Movement.RailJump", "Movement.RailDrop"),
  checks = { rail = land },
  grounded = true, -- so an air dash is given back, and a jump ends
  facing = "state",
  priority = 25,
  motion = grind,
}

rules.button "jump" { press = { "Movement.RailJump", "..." } }

rules.state "Movement.RailJump" {
  requires = { "UnusualSkills.Grind" },
  cancels = { "UnusualSkills.Grind" },
  launch = true,
  enter = function(c) c.velocity = c.velocity + c.up * math.max(c.vars.rail_rise, 0) end,
  duration = 0.1,
}

rules.state "Movement.RailDrop" {
  cancels = { "UnusualSkills.Grind" },
  enter = function(c) c.velocity = c.up * 0 end,
  duration = 0.6, -- long enough to fall clear
}

rules.chooser "common_animation" { { name = "Grind", when = { state = "UnusualSkills.Grind" }, clip = "grind" } }
