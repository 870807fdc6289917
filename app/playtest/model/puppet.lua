-- Shows a character as a skinned model, by lope's public calls alone: clips, then blend values, then targets.
local affine = require "rig.affine"
local Holds = require "model.holds"
local Player = require "model.player"
local Posture = require "model.posture"
local vector = require "vector"

local UP = { 0, 1, 0 }
local FITS_WITHIN = 0.1 -- a model so near the hull's height is not scaled, so that baked clips suit it
local LEAN_RADIANS, MOST_LEAN = 0.005, 0.2 -- for each metre a second, each second
local EASING_RATE = 12
local USUAL_HEIGHT_METRES = 1.8 -- of one that has not yet been seen standing

---@class playtest.Fit How the model is sized to the hull, in metres.
---@field scale number
---@field sink number how far the hips are lowered, for a crouch that the clip lacks
---@field hand_spacing? number
---@field hand_height? number
---@field rung_spacing number

---@class playtest.Puppet
---@field posture playtest.Posture in metres, in the body's frame
---@field private fit playtest.Fit
---@field private standing number
---@field private character lope.Character
---@field private model playtest.Model
---@field private player playtest.Player
---@field private holds playtest.Holds
---@field private eased table<string, number>
local Puppet = {}
Puppet.__index = Puppet

---@param character lope.Character
---@param model playtest.Model
---@return playtest.Puppet
function Puppet.new(character, model)
  return setmetatable({
    character = character, model = model, player = Player.new(model), holds = Holds.new(), eased = {},
    standing = USUAL_HEIGHT_METRES,
  }, Puppet)
end

---@param model playtest.Model
---@param standing number the hull's height
---@return playtest.Fit
local function fit_to(model, standing)
  local scale, skeleton = standing / model.skin.height, model.skeleton
  local fit = { scale = math.abs(scale - 1) < FITS_WITHIN and 1 or scale, sink = 0, rung_spacing = model.rung_spacing }
  local left, right = skeleton.arms[1], skeleton.arms[2]
  if not (left and left.upper and right.upper) then return fit end
  local rest = Posture.new(skeleton, skeleton.rest)
  local upper, lower = rest:bones(left)
  fit.hand_spacing = 1.3 * affine.distance(rest:at(left.upper), rest:at(right.upper)) * fit.scale
  fit.hand_height = (rest:at(left.upper)[2] + 0.25 * (upper + lower)) * fit.scale
  return fit
end

---@private
---@param name string
---@param wanted number
---@return number
function Puppet:ease(name, wanted, seconds)
  local now = self.eased[name] or wanted
  self.eased[name] = now + (wanted - now) * vector.ease(seconds, EASING_RATE)
  return self.eased[name]
end

--- The legs run the way that the body goes, forward or backward, while the chest keeps its facing.
---@param velocity playtest.Vector in the body's frame
---@return number yaw
---@return number speed below 0 for backward
local function heading_of(velocity)
  local speed = math.sqrt(velocity[1] ^ 2 + velocity[3] ^ 2)
  local sign = velocity[3] > 0.3 * speed and -1 or 1
  return speed > 0.1 and affine.atan2(-sign * velocity[1], -sign * velocity[3]) or 0, sign * speed
end

---@private
---@param values lope.BlendValues
function Puppet:turn_and_lean(values, heading, seconds)
  local posture, skeleton, grounded = self.posture, self.model.skeleton, self.character:grounded()
  local yaw = self:ease("yaw", grounded and self.player:is_on_foot() and heading or 0, seconds)
  posture:turn(nil, UP, yaw)
  local _, spine = skeleton:fork(skeleton.hips or 1, skeleton.arms[1] and skeleton.arms[1].tip or 1)
  if spine then posture:turn(spine, UP, -0.75 * yaw) end
  local function lean(name, axis)
    local wanted = self.character:motion() == "walk" and LEAN_RADIANS * values.acceleration[axis] or 0
    return self:ease(name, math.max(-MOST_LEAN, math.min(wanted, MOST_LEAN)), seconds)
  end
  posture:turn(nil, { 1, 0, 0 }, lean("pitch", 3))
  posture:turn(nil, { 0, 0, -1 }, lean("roll", 1))
end

--- Clips disagree about where a swimmer's origin is, and a model may have no crouch. The shoulders settle both.
---@private
function Puppet:settle_height(seconds)
  local character, arm = self.character, self.model.skeleton.arms[1]
  if not (arm and arm.upper) then return end
  local shoulder, swims = self.posture:at(arm.upper)[2], character:motion() == "swim"
  local lift = swims and character:height() * math.min(character:immersion(), 0.8) - shoulder or 0
  self.posture:shift { 0, self:ease("lift", lift, seconds), 0 }
  local stature = self.model.skeleton.rest[arm.upper][11] / self.model.skin.height
  local excess = character:crouched() and shoulder - stature * character:height() or 0
  local hips = self.model.skeleton.hips and self.posture:at(assert(self.model.skeleton.hips))[2] or 0
  self.fit.sink = self:ease("sink", math.max(math.min(excess, 0.45 * hips), 0), seconds)
end

---@param seconds number of game time
function Puppet:update(seconds)
  local character = self.character
  if not character:crouched() then self.standing = character:height() end
  self.fit = fit_to(self.model, self.standing)
  local values, scale = character:blend_values(), self.fit.scale
  local heading, speed = heading_of(values.velocity)
  self.player:update(character, seconds, speed / scale)
  self.posture = Posture.new(self.model.skeleton, self.player:place())
  self.posture:apply(nil, { scale, 0, 0, 0, scale, 0, 0, 0, scale, 0, 0, 0 })
  self:turn_and_lean(values, heading, seconds)
  self:settle_height(seconds)
  self.holds:update(self.posture, character, vector.frame_of(self.character), self.fit, seconds)
end

function Puppet:draw() self.model.skin:draw(self.posture.placed, vector.frame_of(self.character)) end

return Puppet
