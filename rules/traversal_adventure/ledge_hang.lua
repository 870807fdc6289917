-- Hanging. A fall past a ledge at arm's length catches it. The stick shimmies along it, jump climbs it or (with the
-- stick pulled away) leaps off, and crouch lets go.
local rules = require "lope.rules"
local shared = require "shared"

local HANG_DEPTH = 1.9 -- from the hands down to the feet; parkour climbs from 2 at most
local SLACK = 0.3      -- how far above or below the hands a ledge is still taken
local REACH = 0.4      -- ahead of the hull
local WALL_GAP = 0.03
local SETTLE_SECONDS = 0.12
local LOST_DISTANCE = 1 -- a body that is kept this far from its place lets go
local SHIMMY_SPEED = 1.5
local SHIMMY_LEAD = 0.3 -- the ledge must go on this far, for the leading hand
local LEAP_SPEED = 4.5

-- Both are tied to the ledge's collider, so they move and turn with it.
rules.vars { hang_hands = rules.anchor(), hang_feet = rules.anchor() }
rules.tags { "Hands.Shimmying" }

--- A ledge that a body at `feet` could hang from, and where its feet would then be.
---@param c lope.View
---@param feet lope.Vec3
---@param toward lope.Vec3
---@param below number How far under the hands it may be.
---@return lope.Ledge? ledge
---@return lope.Vec3 place
local function find_hold(c, feet, toward, below)
  local ledge = c:probe_ledge(toward:with_length(REACH), feet)
  if not ledge then return nil, feet end
  local place = ledge.position + ledge.normal * (c.radius + WALL_GAP) - c.up * HANG_DEPTH
  local rise = place.y - feet.y
  if rise > SLACK or rise < -below then return nil, feet end
  -- A wall that spreads toward its foot holds the body further out.
  if not c:fits(place) then place = place + ledge.normal * (REACH / 2) end
  return c:fits(place) and ledge or nil, place
end

---@param c lope.View
---@param ledge lope.Ledge
---@param place lope.Vec3
local function take_hold(c, ledge, place)
  c.vars.hang_hands = ledge
  c.vars.hang_feet = { position = place, collider = ledge.collider }
end

--- The level direction from the body to its hands, or nil once the collider is gone.
---@param c lope.View
---@return lope.Vec3?
local function inward(c)
  local hands, feet = c.vars.hang_hands, c.vars.hang_feet
  return hands and feet and (hands - feet):flat():normalized()
end

---@param c lope.View
---@param dt number
local function catch(c, dt)
  if c.velocity.y > 0 then return false, "still rising" end
  local toward = c:has_tag "Input.Move" and c.wish or c.forward
  local ledge, place = find_hold(c, c.position, toward, SLACK - c.velocity.y * dt)
  if not ledge then return false, "no ledge at arm's length" end
  take_hold(c, ledge, place)
  return true
end

--- Moves the hold along the ledge, as far as there is one.
---@param c lope.View
---@param wall lope.Vec3 The direction to it.
---@param dt number
local function shimmy(c, wall, dt)
  local along = c.wish:slide(wall)
  if along:length() < 0.3 then return end
  local feet, step = c.vars.hang_feet, along * (SHIMMY_SPEED * dt)
  local clear_of_wall = feet - wall * (REACH / 4)
  if not find_hold(c, clear_of_wall + step + along:with_length(SHIMMY_LEAD), wall, SLACK) then return end
  local ledge, place = find_hold(c, clear_of_wall + step, wall, SLACK)
  if not ledge or (place - feet):dot(step) <= 0 then return end
  take_hold(c, ledge, place)
  c:add_tag("Hands.Shimmying", 2 * dt)
end

---@param c lope.View
---@param dt number
local function hang(c, dt)
  local wall, unsettled = inward(c), SETTLE_SECONDS - c:time_in "Movement.LedgeHang"
  if not wall or c.position:distance(c.vars.hang_feet) > LOST_DISTANCE + c.velocity:length() * dt then
    c:cancel "Movement.LedgeHang"
    return
  end
  if unsettled <= 0 then shimmy(c, wall, dt) end
  c.facing = wall:yaw()
  c.velocity = (c.vars.hang_feet - c.position) / math.max(unsettled, dt)
end

rules.state "Movement.LedgeHang" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = shared.busy("Button.crouch", "Movement.Swim", "Movement.LetGo", "Movement.Grapple"),
  checks = { ledge = catch },
  cancels = { "Movement.WallRun" },
  grants = { "Hands.Busy" },
  cooldown = 0.35, -- long enough to fall clear
  facing = "state",
  priority = 8,
  motion = hang,
  hands = "hang_hands",
}

---@param c lope.View
local function pulls_away(c)
  local wall = inward(c)
  return wall ~= nil and c.wish:dot(wall) < -0.5
end

-- Parkour looks where the stick points. In the middle of a shimmy, jump still means up.
rules.modifier "pull_up" {
  requires = { "Movement.LedgeHang", "Button.jump" },
  before_select = function(c)
    if not pulls_away(c) then c.wish = inward(c) or c.wish end
  end,
}

rules.state "Movement.LedgeLeap" {
  requires = { "Movement.LedgeHang" },
  checks = { stick_away = pulls_away, energy_not_empty = shared.needs_energy.energy_not_empty },
  cancels = { "Movement.LedgeHang" },
  cost = { energy = 8 },
  enter = function(c)
    c.velocity = c.velocity + c.wish:with_length(LEAP_SPEED)
    c:jump()
  end,
  duration = 0.3,
}
