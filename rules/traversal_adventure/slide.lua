-- Sliding. Crouching at a sprint drops under what a crouch cannot. Flat ground slows it, and a slope keeps it going.
local rules = require "lope.rules"
local shared = require "shared"

local LEAST_SPEED = 5.5 -- over a jog
local BOOST, TOP_SPEED, END_SPEED = 1.5, 14, 2.5
local FRICTION, SLOPE_PULL, STEERING = 5.5, 22, 6 -- m/s²

---@param c lope.View
---@param dt number
local function slide(c, dt)
  local ground, way = c.ground, c.velocity:flat()
  if not ground or c.speed < END_SPEED then
    c:cancel "Movement.Slide"
    return
  end
  local steered = (way + c.wish:slide(way:normalized()) * (STEERING * dt)):with_length(c.speed - FRICTION * dt)
  c.velocity = (steered + ground.normal:flat() * (SLOPE_PULL * dt)):clamped(TOP_SPEED)
  c.facing = c.velocity:yaw()
end

rules.button "crouch" { press = { "Movement.Slide" }, buffered = true }

rules.state "Movement.Slide" {
  requires = { "Body.Grounded" },
  forbids = shared.busy("Water.Wading", "Movement.Swim", "Movement.Grapple"),
  checks = {
    fast = function(c) return c.speed >= LEAST_SPEED, "too slow" end,
    energy_not_empty = shared.needs_energy.energy_not_empty,
  },
  cost = { energy = 8 },
  enter = function(c) c.velocity = c.velocity:with_length(c.speed + BOOST) end,
  ends_on = shared.busy("Body.Airborne", "Water.Wading", "Movement.Swim", "Movement.Grapple"),
  cooldown = 0.4,
  height = 0.9,
  facing = "state",
  priority = 5,
  motion = slide,
}
