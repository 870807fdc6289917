-- Walk or jump into a collider that is tagged Surface.Vine to climb it. Jump leaps off, and the top is mantled.
local rules = require "lope.rules"

local REACH_METRES, CHEST_METRES = 0.15, 1
local CLIMB_SPEED, LEAP_SPEED = 2, 4

---@param c lope.View
---@return lope.Hit?
local function find_vine(c)
  local hit = c:raycast(c.position + c.up * CHEST_METRES, c.forward * (c.radius + REACH_METRES))
  return hit and hit.tags["Surface.Vine"] and hit or nil
end

-- A collider's tags are not the character's, so a sensor turns one into the other.
rules.sensor "vine" { sense = function(c) return find_vine(c) ~= nil end, grants = { "Near.Vine" } }

rules.state "Movement.Vine" {
  auto = true,
  requires = { "Near.Vine" },
  forbids = { "Status", "UnusualSkills", "Movement.Parkour", "Movement.GroundPound", "Movement.VineLeap" },
  checks = {
    pushing = function(c) return c.wish:dot(c.forward) > 0.5, "the stick is not toward it" end,
    rested = rules.not_exhausted "energy",
  },
  drain = { energy = 5 },
  ends_when_empty = "energy",
  facing = "state",
  motion = function(c)
    local vine = find_vine(c)
    local climb = vine and -c.wish:dot(vine.normal) or 0
    if not vine or (c.ground and climb <= 0) then return c:cancel "Movement.Vine" end
    c.facing = (-vine.normal):yaw()
    c.velocity = (c.up * climb + c.wish:slide(vine.normal)) * CLIMB_SPEED
    if climb > 0 and not c.ground then c:request "Movement.Parkour" end -- refused until the top is in reach
  end,
}

rules.button "jump" { press = { "Movement.VineLeap", "..." } }

rules.state "Movement.VineLeap" {
  requires = { "Movement.Vine" },
  duration = 0.3, -- keeps the hands off until the vine is out of reach
  enter = function(c) c.velocity = (c.up - c.forward) * LEAP_SPEED end,
}

rules.state "Movement.Run.Sprint" { forbids = { "...", "Movement.Vine" } }

rules.chooser "animation" { { name = "Vine", when = { state = "Movement.Vine" }, clip = "vine_climb" } }
