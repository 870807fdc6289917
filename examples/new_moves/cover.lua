-- Hold cover at a wall to put the back to it, and edge along it as far as its corner.
local rules = require "lope.rules"

local REACH, SPEED, WAIST = 0.8, 1.8, 0.8

rules.vars { cover_way = rules.vec3(0, 0, 0) } -- toward the wall

---@param c lope.View
---@param toward lope.Vec3
---@param aside lope.Vec3
local function wall_at(c, toward, aside)
  return c:raycast(c.position + c.up * WAIST + aside, toward * (c.radius + REACH))
end

rules.button "cover" { hold = { "UnusualSkills.Cover" } }

rules.state "UnusualSkills.Cover" {
  requires = { "Body.Grounded" },
  checks = { wall = function(c) return wall_at(c, c.forward, rules.vec3()) ~= nil, "no wall ahead" end },
  enter = function(c) c.vars.cover_way = c.forward end,
  crouch = true,
  facing = "state",
  motion = function(c)
    local wall = wall_at(c, c.vars.cover_way, rules.vec3())
    if not wall then return c:cancel "UnusualSkills.Cover" end
    local toward = -wall.normal:flat():normalized()
    local along = c.wish:slide(toward)
    if not wall_at(c, toward, along:with_length(c.radius)) then along = rules.vec3() end
    c.vars.cover_way, c.facing, c.velocity = toward, (-toward):yaw(), (along + toward) * SPEED
  end,
}
