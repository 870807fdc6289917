-- Puts a posture's hands and feet where `c:limb_targets()` says that they belong. All is in the body's frame.
local affine = require "rig.affine"
local vector = require "vector"

local UP, FORWARD, RIGHT = { 0, 1, 0 }, { 0, 0, -1 }, { 1, 0, 0 }
local NAMES = { legs = { "left_foot", "right_foot" }, arms = { "left_hand", "right_hand" } }
local TAKING_RATE = 14 -- holds a second
local MOVING_RATE = 38 -- at which a limb closes on a new rung or stair
local JUMP_METRES = 0.07 -- a target that moves so far up or down at once is another rung or stair
local PLANTED_METRES = 0.25 -- a foot that is lifted this high carries no weight
local PALM_METRES, RUNG_METRES = 0.035, 0.06 -- from a wrist to what the hand lies on; from a ladder's face to a rung
local MOST_LEAN = math.rad(70)
local STRAIGHT = 0.97 -- the share of its length to which a limb is stretched

---@class playtest.Hold
---@field weight number
---@field on? string
---@field place playtest.Vector
---@field normal playtest.Vector
---@field seen? playtest.Vector its target, in the world
---@field slack number how far it is still above that

---@class playtest.Holds
---@field private legs playtest.Hold[]
---@field private arms playtest.Hold[]
local Holds = {}
Holds.__index = Holds

---@return playtest.Holds
function Holds.new()
  local function free() return { weight = 0, place = { 0, 0, 0 }, normal = UP, slack = 0 } end
  return setmetatable({ legs = { free(), free() }, arms = { free(), free() } }, Holds)
end

local function clamp(value, low, high) return math.max(low, math.min(value, high)) end

--- A target comes, goes and changes at once. The limb takes a moment.
---@param hold playtest.Hold
---@param target lope.LimbTarget?
---@param body playtest.Frame
local function follow(hold, target, body, seconds)
  local most = TAKING_RATE * seconds
  hold.weight = hold.weight + clamp((target and target.weight or 0) - hold.weight, -most, most)
  if target then
    local normal = vector.into(body, vector.add(body.origin, target.normal))
    local drop = hold.seen and hold.on == target.on and vector.dot(vector.sub(hold.seen, target.position), body[2]) or 0
    local is_stepped = target.on == "rung" or target.on == "ground" and normal[2] > 0.99
    hold.slack = hold.slack + (is_stepped and math.abs(drop) > JUMP_METRES and drop or 0)
    hold.slack = hold.slack * (1 - vector.ease(seconds, MOVING_RATE))
    hold.on, hold.normal, hold.place = target.on, normal, vector.above(vector.into(body, target.position), hold.slack)
    local clear = target.on == "rung" and RUNG_METRES + 0.3 * math.abs(hold.slack) or 0
    hold.place = vector.add(hold.place, normal, clear)
  end
  hold.seen = target and target.position
end

--- Where an ankle goes. On the ground it keeps the lift that the clip gives it.
---@param hold playtest.Hold
---@param ankle playtest.Vector
---@param ankle_height number at rest
local function foot_goal(hold, ankle, ankle_height)
  local goal = hold.on == "ground" and vector.above(ankle, hold.place[2])
    or vector.above(vector.add(hold.place, hold.normal, ankle_height), ankle_height)
  return vector.mix(ankle, goal, hold.weight)
end

--- The fingers lie over a ledge or a rung, so the wrist is a little short of it.
---@param hold playtest.Hold
local function hand_goal(hold)
  local fingers = hold.normal[2] > 0.5 and FORWARD or UP
  return vector.add(vector.add(hold.place, hold.normal, PALM_METRES), fingers, -2 * PALM_METRES), fingers
end

--- Leans the chest over hands that are below it, and then moves the whole body as far as the arms fall short.
---@private
---@param posture playtest.Posture
function Holds:pull_to_hands(posture)
  local skeleton, weight = posture.skeleton, (self.arms[1].weight + self.arms[2].weight) / 2
  if weight == 0 then return end
  local left, right = skeleton.arms[1], skeleton.arms[2]
  local upper, lower = posture:bones(left)
  local _, spine = skeleton:fork(skeleton.hips or left.tip, left.tip)
  local shoulders = (posture:at(left.upper)[2] + posture:at(right.upper)[2]) / 2
  local over = (shoulders - math.max(self.arms[1].place[2], self.arms[2].place[2])) / (upper + lower)
  if spine then posture:turn(spine, RIGHT, -MOST_LEAN * weight * clamp(over / 1.6, 0, 1)) end
  for side, arm in ipairs(skeleton.arms) do
    local way = vector.sub(hand_goal(self.arms[side]), posture:at(arm.upper))
    local short = math.max(vector.length(way) - STRAIGHT * (upper + lower), 0)
    -- A ledge that is still ahead is reached for, and hardly draws the body to it.
    posture:shift(vector.scale(vector.unit(way), short * self.arms[side].weight ^ 4))
  end
end

---@private
---@param posture playtest.Posture
function Holds:place_hands(posture)
  for side, arm in ipairs(posture.skeleton.arms) do
    local hold, rest = self.arms[side], posture.skeleton.rest
    if hold.weight > 0 then
      local goal, fingers = hand_goal(hold)
      local elbow = vector.scale({ side == 1 and -0.7 or 0.7, -0.6, 0.6 }, 2 * hold.weight)
      posture:reach(arm, vector.mix(posture:at(arm.tip), goal, hold.weight), elbow)
      -- At rest a rig's arms are held out, with the palms down.
      local along = vector.unit(vector.sub(affine.origin(rest[arm.tip]), affine.origin(rest[arm.lower])))
      posture:swing(arm.tip, posture:carried(arm.tip, along), fingers, hold.weight)
      posture:swing(arm.tip, posture:carried(arm.tip, vector.add(UP, along, -along[2])), hold.normal, hold.weight)
    end
  end
end

--- The hips go down with the lower foot. Each leg then bends to its own ground, and its foot lies along that.
---@private
---@param posture playtest.Posture
---@param scale number metres for each of the model's units
---@param sink number how much lower the hips are to be, besides
function Holds:place_limbs(posture, scale, sink)
  local skeleton, goals, planted, drop = posture.skeleton, {}, {}, 0
  for side, leg in ipairs(skeleton.legs) do
    local hold, ankle, ankle_height = self.legs[side], posture:at(leg.tip), skeleton.rest[leg.tip][11] * scale
    goals[side] = foot_goal(hold, ankle, ankle_height)
    local lift = clamp((ankle[2] - ankle_height) / PLANTED_METRES, 0, 1)
    planted[side] = hold.on == "ground" and hold.weight * (1 - lift) or 0
    drop = math.min(drop, (goals[side][2] - ankle[2]) * math.min(2 * planted[side], 1))
  end
  posture:shift { 0, drop - sink, 0 }
  local has_arms = skeleton.arms[1] and skeleton.arms[1].upper and skeleton.arms[2].upper
  if has_arms then self:pull_to_hands(posture) end
  for side, leg in ipairs(skeleton.legs) do
    local hold = self.legs[side]
    local splay = hold.on ~= "ground" and hold.weight or 0
    if leg.upper then posture:reach(leg, goals[side], { (side == 1 and -1 or 1) * splay, 0, -0.05 - splay }) end
    posture:swing(leg.tip, UP, hold.normal, planted[side])
  end
  if has_arms then self:place_hands(posture) end
end

---@param posture playtest.Posture in metres
---@param character lope.Character
---@param body playtest.Frame
---@param fit playtest.Fit
---@param seconds number
function Holds:update(posture, character, body, fit, seconds)
  local legs = posture.skeleton.legs
  local targets = character:limb_targets {
    left_foot = legs[1] and posture:at(legs[1].tip), right_foot = legs[2] and posture:at(legs[2].tip),
    hand_spacing = fit.hand_spacing, hand_height = fit.hand_height, rung_spacing = fit.rung_spacing,
  }
  for kind, names in pairs(NAMES) do
    for side, name in ipairs(names) do follow(self[kind][side], targets[name], body, seconds) end
  end
  self:place_limbs(posture, fit.scale, fit.sink)
end

return Holds
