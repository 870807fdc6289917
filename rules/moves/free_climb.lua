-- Free climbing. Hold the button at any steep face to climb it with the stick, while energy lasts. The top is mantled,
-- and jump leaps off. A face that is tagged Surface.NoClimb gives no hold.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local SPEED, LEAP_SPEED = 1.6, 4
local REACH = 0.6 -- from the hull
local HANDS = 1.2 -- above the feet
local GRIP = 0.4 -- above that, where a model's hands are shown
local MOST_LEAN = 0.5 -- of the face's normal, up or down
local STROKE = 0.5 -- metres from one change of hands to the next
local ENERGY_A_SECOND = 5

---@param c lope.View
---@param shift lope.Vec3 From where the hands are.
---@return lope.Hit? hold
---@return boolean? forbidden
local function find_hold(c, shift)
  local hit = c:raycast(c.position + c.up * HANDS + shift, c.forward * (c.radius + REACH))
  local forbidden = hit and hit.tags["Surface.NoClimb"]
  return hit and math.abs(hit.normal.y) < MOST_LEAN and not forbidden and hit or nil, forbidden
end

--- Where a steep roof or a boulder leans away from the hands, the body scrambles on until it can stand.
---@param c lope.View
---@return lope.Hit?
local function find_foothold(c)
  local hit = not c.ground and c:sweep(c.forward * REACH)
  if not hit or hit.tags["Surface.NoClimb"] or hit.tags["Surface.NoParkour"] then return nil end
  return hit.normal.y > -MOST_LEAN and hit or nil
end

---@param c lope.View
---@param dt number
local function climb(c, dt)
  local wall, stick = find_hold(c, c.up * 0) or find_foothold(c), c.stick
  if not wall then return c:cancel "UnusualSkills.Climb" end
  c:ride(wall)
  c.facing = (-wall.normal):yaw()
  local aside, upward, inward = c.right * stick.x, wall.normal:cross(c.right) * stick.y, -wall.normal
  if not find_hold(c, aside * c.radius) then aside = aside * 0 end
  if stick.y > 0 then
    local step = upward:with_length(SPEED * dt)
    local overhang = c:sweep(step)
    if overhang and overhang.normal.y < 0 then inward = inward * 0 end -- so that the head slides round a coping
    local hold, forbidden = find_hold(c, step)
    if not hold then
      c.wish = c.forward -- parkour looks where the wish points
      local ledge = c:probe_ledge()
      if ledge and ledge.room_to_stand then return c:finish "UnusualSkills.Climb" end
      if forbidden or not find_foothold(c) then upward = upward * 0 end
    end
  end
  c.velocity = (aside + upward + inward) * SPEED -- what presses into the face is lost on it
  if not c.vars.climb_hold or c.vars.climb_hold:distance(wall.position + c.up * GRIP) > STROKE / 2 then
    c.vars.climb_hold = find_hold(c, c.up * GRIP + (aside + upward) * (STROKE / 2)) or wall
  end
  c.phase = c.phase + (aside + upward):length() * SPEED * dt / (2 * STROKE)
end

rules.vars { climb_hold = rules.anchor() }

rules.button "climb" { hold = { "UnusualSkills.Climb" } }

rules.state "UnusualSkills.Climb" {
  forbids = rpg.busy "Movement.ClimbLeap",
  checks = { hold = function(c) return find_hold(c, c.up * 0) ~= nil, "no steep face within reach" end },
  cancels = { "Movement.Swim" },
  drain = { energy = ENERGY_A_SECOND },
  ends_when_empty = "energy",
  next_when_done = "Movement.Parkour",
  cooldown = 0.2,
  facing = "state",
  priority = 25,
  motion = climb,
  hands = "climb_hold",
  exit = function(c) c.vars.climb_hold = nil end,
}

rules.state "Movement.Swim" { forbids = { "...", "UnusualSkills.Climb" } }

rules.button "jump" { press = { "Movement.ClimbLeap", "..." } }

rules.state "Movement.ClimbLeap" {
  requires = { "UnusualSkills.Climb" },
  cancels = { "UnusualSkills.Climb" },
  enter = function(c) c.velocity = c.velocity + (c.up - c.forward) * LEAP_SPEED end,
  duration = 0.3, -- keeps the hands off until the face is out of reach
}

rules.chooser "common_animation" { { name = "Climb", when = { state = "UnusualSkills.Climb" }, clip = "free_climb" } }
