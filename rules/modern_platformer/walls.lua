-- Walls. Pushing into one slows the fall, and a jump near one kicks off it.
local rules = require "lope.rules"

local REACH = 0.2 -- so a player who has already turned away still gets the kick
local KICK_SPEED = 8
local MOST_LEAN = 0.3 -- of a wall's normal, up or down

--- The upright wall just ahead or just behind.
---@param c lope.View
---@return lope.Hit?
local function near_wall(c)
  for _, reach in ipairs { REACH, -REACH } do
    local hit = c:sweep(c.forward * reach)
    if hit and hit.collider and math.abs(hit.normal.y) < MOST_LEAN then return hit end
  end
end

rules.state "Movement.WallSlide" {
  auto = true,
  requires = { "Body.Falling", "Body.AtWall", "Input.Move" },
  forbids = { "Movement.Fly", "Movement.Dash" },
  checks = { upright = function(c) return math.abs(c.wall.y) < MOST_LEAN end },
}

rules.gait "WallSlide" { max_fall_speed = 3, requires = { "Movement.WallSlide" }, priority = 5 }

rules.state "Movement.WallJump" {
  requires = { "Body.Airborne" },
  forbids = { "Movement.Fly", "Movement.Dash" },
  checks = { wall = function(c) return near_wall(c) ~= nil, "no wall in reach" end },
  enter = function(c)
    local wall = assert(near_wall(c))
    local away = wall.normal:flat():normalized()
    c.velocity = away * KICK_SPEED + wall.velocity
    c.facing = away:yaw()
    c:jump()
  end,
  duration = 0.18,
  facing = "state",
  next = "Air.Jumped",
}

-- For that moment the stick is ignored. Still held toward the wall, it would undo the kick.
rules.gait "WallJump" { air_acceleration = 0, requires = { "Movement.WallJump", "Body.Airborne" }, priority = 6 }

-- So that a kick hangs at its apex too.
rules.state "Air.Jumped" { requires = { "Body.Airborne" }, ends_on = { "Body.Grounded" } }
