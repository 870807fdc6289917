-- A mannequin for a character. Its visor shows its facing, its pose its stance, and its shirt what moves it.
local meshes = require "draw.meshes"
local poses = require "draw.poses"
local stage = require "draw.stage"
local vector = require "vector"

local MODEL_METRES = 1.8
local SPINE, THIGH, UPPER_ARM = 0.55, 0.44, 0.29

local SHIRTS = {
  walk = { 0.13, 0.45, 0.95 }, fall = { 0.2, 0.7, 0.98 }, swim = { 1, 0.8, 0.2 }, fly = { 0.7, 0.5, 1 },
  ladder = { 0.2, 0.78, 0.45 }, traversal = { 0.95, 0.35, 0.75 }, root_motion = { 1, 0.33, 0.25 },
  script = { 1, 0.55, 0.1 },
}
local OTHERS_SHIRT = { 0.3, 0.68, 0.4 }
local SKIN, TROUSERS, VISOR = { 0.95, 0.94, 0.9 }, { 0.17, 0.2, 0.3 }, { 0.07, 0.09, 0.14 }

---@class playtest.Figure
---@field private character lope.Character
---@field private standing number its height when it last stood
---@field private phase number
---@field private pose? playtest.Pose
local Figure = { SHIRTS = SHIRTS }
Figure.__index = Figure

---@param character lope.Character
---@return playtest.Figure
function Figure.new(character)
  return setmetatable({ character = character, standing = character:height(), phase = 0 }, Figure)
end

---@param seconds number of game time
function Figure:update(seconds)
  local character = self.character
  if not character:crouched() then self.standing = character:height() end
  local motion, velocity, speed = character:motion(), { character:velocity() }, character:planar_speed()
  local right, up, forward = vector.turned_axes(character:rotation())
  local rise = vector.dot(velocity, up)
  local cadence = motion == "ladder" and rise * 4 or motion == "swim" and 4 or math.min(4 + speed * 1.5, 16)
  self.phase = self.phase + cadence * seconds

  local wanted = (motion == "script" and poses[character:animation()] or poses[motion] or poses.script) {
    phase = self.phase, speed = speed, rising = rise > 0,
    way = speed > 0.01 and vector.unit { vector.dot(velocity, right), 0, vector.dot(velocity, forward) } or { 0, 0, 1 },
    squat = MODEL_METRES * (1 - character:height() / self.standing),
  }
  local pose, share = self.pose or wanted, vector.ease(math.abs(seconds), 22)
  pose.hips, pose.lean = vector.mix(pose.hips, wanted.hips, share), pose.lean + (wanted.lean - pose.lean) * share
  for side = 1, 2 do
    pose.feet[side] = vector.mix(pose.feet[side], wanted.feet[side], share)
    pose.hands[side] = vector.mix(pose.hands[side], wanted.hands[side], share)
  end
  self.pose = pose
end

--- The middle joint and the end of a limb of two equal bones, which reaches for a goal and bends one way.
local function bend(root, goal, bone, toward)
  local span = math.min(vector.length(vector.sub(goal, root)), 2 * bone)
  local along = vector.unit(vector.sub(goal, root))
  local out = vector.unit(vector.add(toward, along, -vector.dot(toward, along)))
  return vector.add(vector.add(root, along, span / 2), out, math.sqrt(bone * bone - span * span / 4)),
    vector.add(root, along, span)
end

---@param is_player boolean
function Figure:draw(is_player)
  local pose, scale = assert(self.pose), self.standing / MODEL_METRES
  local origin = { self.character:render_position() }
  local right, up, forward = vector.turned_axes(self.character:render_rotation())
  local function place(at)
    return vector.add(vector.add(vector.add(origin, up, at[2] * scale), right, at[1] * scale), forward, at[3] * scale)
  end
  local function limb(color, from, to, radius)
    love.graphics.setColor(color)
    stage.tube(place(from), place(to), radius * scale)
    stage.ball(place(from), radius * scale)
    stage.ball(place(to), radius * scale)
  end

  local shirt = is_player and (SHIRTS[self.character:motion()] or SHIRTS.script) or OTHERS_SHIRT
  local spine = { 0, math.cos(pose.lean), math.sin(pose.lean) }
  local neck = vector.add(pose.hips, spine, SPINE)
  for i, side in ipairs { -1, 1 } do
    local hip = vector.add(pose.hips, { side * 0.085, 0, 0 })
    local knee, foot = bend(hip, pose.feet[i], THIGH, { side * 0.15, 0.1, 1 })
    limb(TROUSERS, hip, knee, 0.085)
    limb(TROUSERS, knee, foot, 0.068)
    limb(SKIN, foot, vector.add(foot, { 0, 0, 0.13 }), 0.069)
    local shoulder = vector.add(vector.add(neck, spine, -0.08), { side * 0.2, 0, 0 })
    local elbow, hand = bend(shoulder, vector.add(neck, pose.hands[i]), UPPER_ARM, { side * 0.4, -0.3, -1 })
    limb(shirt, shoulder, elbow, 0.066)
    limb(SKIN, elbow, hand, 0.052)
  end
  local function across(color, middle, half, radius)
    limb(color, vector.add(middle, { -half, 0, 0 }), vector.add(middle, { half, 0, 0 }), radius)
  end
  across(TROUSERS, vector.add(pose.hips, spine, 0.03), 0.06, 0.115)
  across(shirt, vector.add(neck, spine, -0.12), 0.11, 0.115)
  limb(shirt, vector.add(pose.hips, spine, 0.17), vector.add(neck, spine, -0.16), 0.155)

  local head = vector.add(vector.add(neck, spine, 0.08), { 0, 0.09, 0.01 })
  love.graphics.setColor(SKIN)
  stage.ball(place(head), 0.145 * scale)
  love.graphics.setColor(VISOR)
  stage.draw(meshes.ball, place(vector.add(head, { 0, 0.015, 0.06 })), vector.scale(right, 0.14 * scale),
    vector.scale(up, 0.07 * scale), vector.scale(forward, 0.115 * scale))
end

return Figure
