-- Wall running. A sprinting jump along a wall runs on it, for as long as sprint is held. Jump kicks off it.
local rules = require "lope.rules"
local shared = require "shared"

local REACH = 0.6 -- beside the hull
local MOST_LEAN = 0.26 -- of the wall's normal, up or down: 15 degrees
local LEAST_SPEED, SPEED, ACCELERATION = 4, 7.5, 10
local GRAVITY = 6 -- a long, shallow arc
local FASTEST_RISE, FASTEST_CATCH = 4, 6
local CLING_SPEED = 1.5
local KICK_SPEED = 5.5

-- The normal of the wall last run on. The same wall does not take a second run before a landing.
rules.vars { run_wall = rules.vec3(0, 0, 0) }

---@param c lope.View
---@param toward lope.Vec3
---@return lope.Hit?
local function wall_at(c, toward)
  local hit = c:raycast(c.position + c.up * (c.height / 2), toward:with_length(c.radius + REACH))
  return hit and math.abs(hit.normal.y) < MOST_LEAN and not hit.tags["Surface.NoParkour"] and hit or nil
end

--- The level velocity along a wall, as the wall sees it.
---@param c lope.View
---@param wall lope.Hit
local function along(c, wall) return (c.velocity - wall.velocity):flat():slide(wall.normal:flat():normalized()) end

---@param c lope.View
local function find_wall(c)
  if c.velocity.y < -FASTEST_CATCH then return false, "falling too fast" end
  local side = c.wish:cross(c.up)
  for _, toward in ipairs { side, -side } do
    local wall = wall_at(c, toward)
    local spent = wall and c:has_tag "Spent.WallRun" and wall.normal:dot(c.vars.run_wall) > 0.7
    if wall and not spent and along(c, wall):dot(c.wish:normalized()) >= LEAST_SPEED then
      c.vars.run_wall = wall.normal
      return true
    end
  end
  return false, "no fresh wall alongside"
end

---@param c lope.View
---@param dt number
local function run(c, dt)
  local normal = c.vars.run_wall --[[@as lope.Vec3]]
  local wall = wall_at(c, -normal)
  local way = wall and along(c, wall)
  if not wall or not way or way:length() < LEAST_SPEED / 2 or c.wish:dot(way:normalized()) < 0.2 then
    c:cancel "Movement.WallRun"
    return
  end
  local rise = math.min(c.velocity.y - wall.velocity.y, FASTEST_RISE) - GRAVITY * dt
  local cling = math.min(math.max(wall.distance - c.radius - 0.03, 0) / dt, CLING_SPEED)
  c.vars.run_wall = wall.normal
  c.facing = way:yaw()
  c.velocity = wall.velocity + way:move_toward(way:with_length(SPEED), ACCELERATION * dt) + c.up * rise
    - wall.normal:flat() * cling
end

rules.state "Movement.WallRun" {
  auto = true,
  requires = { "Body.Airborne", "Button.sprint", "Input.Move" },
  forbids = shared.busy("Body.Crouched", "Body.InWater", "Movement.LedgeHang", "Movement.Grapple"),
  checks = { wall = find_wall, energy_not_empty = shared.needs_energy.energy_not_empty },
  enter = function(c) c.velocity = c.velocity:with_y(math.max(c.velocity.y, 0)) end,
  grants = { "Hands.Busy" },
  drain = { energy = 12 },
  ends_when_empty = "energy",
  duration = 1.4,
  next = "Spent.WallRun",
  facing = "state",
  priority = 6,
  motion = run,
}

rules.state "Spent.WallRun" {
  requires = { "Body.Airborne" },
  ends_on = { "Body.Grounded", "Movement.Swim", "Movement.LedgeHang", "UnusualSkills.OnLadder" },
}

rules.state "Movement.WallKick" {
  requires = { "Movement.WallRun" },
  cancels = { "Movement.WallRun" },
  cost = { energy = 8 },
  enter = function(c)
    c.velocity = c.velocity + c.vars.run_wall:flat() * KICK_SPEED
    c:jump()
  end,
  duration = 0.3,
}

-- For that moment the stick is ignored. Still held along the wall, it would undo the kick.
rules.gait "WallKick" {
  requires = { "Movement.WallKick", "Body.Airborne" },
  priority = 5,
  switch = "now",
  speed = SPEED,
  air_acceleration = 0,
}
