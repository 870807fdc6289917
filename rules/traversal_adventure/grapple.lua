-- The grapple. It hooks what the view points at and reels the body in, swinging, for as long as its button is held.
local rules = require "lope.rules"
local shared = require "shared"

local RANGE, ARRIVAL = 25, 1.2
local REEL_SPEED, REEL_ACCELERATION = 13, 45
local SWING_GRAVITY, SWING_STEERING = 7, 12 -- m/s²
local SWING_DAMPING = 3 -- the share of the swing that a second takes away
local ARRIVAL_SPEED, ARRIVAL_HOP = 4, 6 -- the hop brings a ledge above the hook within reach

-- It is tied to the collider that it hit. A host draws the rope to it.
rules.vars { hook = rules.anchor() }

---@param c lope.View
local function throw(c)
  local hit = c:raycast(c.eye, c.aim * RANGE)
  if not hit then return false, "nothing in range" end
  if hit.distance < 2 * ARRIVAL then return false, "too close" end
  if hit.tags["Surface.NoGrapple"] then return false, "the hook does not hold there" end
  c.vars.hook = hit
  return true
end

---@param c lope.View
---@param dt number
local function reel(c, dt)
  local rope = c.vars.hook and c.vars.hook - c.eye
  local cut = not rope or rope:length() > 1.5 * RANGE or c:raycast(c.eye, rope - rope:with_length(ARRIVAL / 2))
  if cut or not c:has_tag "Button.grapple" then
    c:cancel "Movement.Grapple"
  elseif rope:length() < math.max(ARRIVAL, REEL_SPEED * dt) + (c.ground and c.height / 2 or 0) then
    c.velocity = c.velocity:flat():clamped(ARRIVAL_SPEED):with_y(c.ground and 0 or ARRIVAL_HOP)
    c:cancel "Movement.Grapple"
  else
    local toward = rope:normalized()
    local pull = math.min(math.max(c.velocity:dot(toward), 0) + REEL_ACCELERATION * dt, REEL_SPEED)
    local gravity = c.ground and 0 or SWING_GRAVITY
    local swing = (c.velocity + (c.wish * SWING_STEERING - c.up * gravity) * dt):slide(toward)
    c.velocity = toward * pull + swing * (1 - SWING_DAMPING * dt)
    c.facing = rope:yaw()
  end
end

rules.button "grapple" { press = { "Movement.Grapple" } }

rules.state "Movement.Grapple" {
  forbids = shared.busy "Movement.Swim",
  checks = { hook = throw, energy_not_empty = shared.needs_energy.energy_not_empty },
  grants = { "Hands.Busy" },
  cost = { energy = 12 },
  ends_on = shared.busy "Movement.Swim",
  duration = 4, -- so a body that is caught on something is let go
  cooldown = 0.3,
  facing = "state",
  priority = 9,
  motion = reel,
}
