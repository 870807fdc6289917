-- A posed skeleton that can be bent further: branches are turned and moved whole, in the body's frame.
local affine = require "rig.affine"
local vector = require "vector"

local ONE = { 1, 1, 1 }

---@class playtest.Posture
---@field skeleton rig.Skeleton
---@field placed rig.Matrix[]
local Posture = {}
Posture.__index = Posture

---@param skeleton rig.Skeleton
---@param placed rig.Matrix[]
---@return playtest.Posture
function Posture.new(skeleton, placed) return setmetatable({ skeleton = skeleton, placed = placed }, Posture) end

---@param node integer
---@return playtest.Vector
function Posture:at(node) return affine.origin(self.placed[node]) end

--- Where a direction that a node has at rest now points.
---@param node integer
---@param direction playtest.Vector
function Posture:carried(node, direction)
  local own = affine.direction(affine.inverse(self.skeleton.rest[node]), direction)
  return vector.unit(affine.direction(self.placed[node], own))
end

--- Transforms a node and all that hangs from it, or with none the whole model.
---@param node integer?
---@param matrix rig.Matrix
function Posture:apply(node, matrix)
  for _, index in ipairs(node and self.skeleton:branch(node) or self.skeleton.order) do
    self.placed[index] = affine.times(matrix, self.placed[index])
  end
end

---@param offset playtest.Vector
function Posture:shift(offset) self:apply(nil, affine.upright(offset, 0)) end

--- Turns a branch about its own joint, or the whole model about the feet.
---@param node integer?
---@param axis playtest.Vector
---@param angle number
function Posture:turn(node, axis, angle)
  if math.abs(angle) < 1e-5 then return end
  local pivot, rotation = node and self:at(node) or { 0, 0, 0 }, vector.scale(vector.unit(axis), math.sin(angle / 2))
  rotation[4] = math.cos(angle / 2)
  self:apply(node, affine.times(affine.of(pivot, rotation, ONE), affine.upright(vector.scale(pivot, -1), 0)))
end

--- Turns a branch some share of the shortest way from one direction to another.
---@param node integer
---@param from playtest.Vector
---@param to playtest.Vector
---@param share number?
function Posture:swing(node, from, to, share)
  local axis = vector.cross(from, to)
  self:turn(node, axis, affine.atan2(vector.length(axis), vector.dot(from, to)) * (share or 1))
end

--- The lengths of a limb's two bones.
---@param limb rig.Limb
---@return number, number
function Posture:bones(limb)
  local middle = self:at(limb.lower)
  return affine.distance(self:at(limb.upper), middle), affine.distance(middle, self:at(limb.tip))
end

--- Bends a limb so that its tip comes as near to a goal as it can. The tip keeps the way that it faces.
---@param limb rig.Limb
---@param goal playtest.Vector
---@param outward playtest.Vector the way that the knee or the elbow should point, added to the way that it does
function Posture:reach(limb, goal, outward)
  local top, tip = self:at(limb.upper), self.placed[limb.tip]
  local upper, lower = self:bones(limb)
  local along = vector.unit(vector.sub(goal, top))
  local span = math.max(math.min(affine.distance(goal, top), upper + lower), math.abs(upper - lower), 1e-6)
  local bent = vector.sub(self:at(limb.lower), vector.mix(top, self:at(limb.tip), upper / (upper + lower)))
  bent = vector.add(bent, outward, upper)
  local down_limb = (span * span + upper * upper - lower * lower) / (2 * span)
  local out = vector.unit(vector.add(bent, along, -vector.dot(bent, along)))
  local middle = vector.add(vector.add(top, along, down_limb), out, math.sqrt(math.max(upper ^ 2 - down_limb ^ 2, 0)))
  self:swing(limb.upper, vector.sub(self:at(limb.lower), top), vector.sub(middle, top))
  self:swing(limb.lower, vector.sub(self:at(limb.tip), middle), vector.sub(vector.add(top, along, span), middle))
  local kept = affine.times(affine.upright(vector.sub(self:at(limb.tip), affine.origin(tip)), 0), tip)
  self:apply(limb.tip, affine.times(kept, affine.inverse(self.placed[limb.tip])))
end

return Posture
