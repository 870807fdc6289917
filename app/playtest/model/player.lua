-- Plays the clip that `c:animation()` names, and cross-fades to the next.
local affine = require "rig.affine"
local measure = require "rig.measure"
local poses = require "rig.poses"

local FADE_SECONDS = 0.16
local MOVING_SPEED = 0.1
local FASTEST_RATE = 4 -- of a loop, past which the feet are left to slide
local BY_PHASE = { traversal = true, root_motion = true, ladder = true }

---@class playtest.Layer
---@field take playtest.Take
---@field share number of the clip, from 0 to 1
---@field weight number over the layers before it

---@class playtest.Player
---@field private model playtest.Model
---@field private layers playtest.Layer[] the newest last
---@field private stride number from 0 to 1, from one step of the left foot to the next
local Player = {}
Player.__index = Player

---@param model playtest.Model
---@return playtest.Player
function Player.new(model) return setmetatable({ model = model, layers = {}, stride = 0 }, Player) end

--- What suits a character whose pack names no clip, or one that nothing stands for.
---@param character lope.Character
local function plain_clip(character)
  if not character:grounded() then return "fall" end
  local speed = character:planar_speed()
  return speed < MOVING_SPEED and "idle" or (character:crouched() or speed < 2.2) and "walk" or "jog"
end

--- Whether the legs are carrying the body.
function Player:is_on_foot() return self.layers[#self.layers].take.on_foot end

--- All loops on foot share one stride, so that a fade between two of them keeps its step.
---@param character lope.Character
---@param seconds number
---@param pace number how fast the body goes forward, in the model's units
function Player:update(character, seconds, pace)
  local name, phase = character:animation()
  local take, stands_in = self.model:find(name or plain_clip(character), plain_clip(character))
  local layers = self.layers
  if not layers[1] or layers[#layers].take ~= take then
    layers[#layers + 1] = { take = take, share = 0, weight = layers[1] and 0 or 1 }
  end
  local newest, walks = layers[#layers], take.on_foot and character:motion() ~= "swim"
  if walks then
    local rate = math.max(-FASTEST_RATE, math.min(pace / take.measures.speed, FASTEST_RATE))
    self.stride = (self.stride + seconds * rate / take.clip.seconds) % 1
  end
  for _, layer in ipairs(layers) do
    local own = layer.take
    local share = layer.share + seconds / math.max(own.clip.seconds, 1e-3)
    layer.share = walks and own.on_foot and (self.stride + own.first_step) % 1
      or own.measures.loops and share % 1 or math.min(share, 1)
    layer.weight = math.min(layer.weight + math.abs(seconds) / FADE_SECONDS, 1)
  end
  if not (stands_in or walks) and (BY_PHASE[character:motion()] or not take.measures.loops and character:state()) then
    newest.share = phase
  end
  while layers[2] and layers[2].weight == 1 do table.remove(layers, 1) end
end

--- lope moves the body, so the root's own travel is taken out of the pose.
---@private
---@param layer playtest.Layer
---@return rig.Pose
function Player:sample(layer)
  local skeleton, take = self.model.skeleton, layer.take
  local pose = poses.sample(take.clip.channels, layer.share * take.clip.seconds)
  local root, rest = skeleton.root, skeleton.nodes[skeleton.root]
  if rest.matrix then return pose end
  local placed = skeleton:place(pose, skeleton:line_to(root))
  local body = measure.body_at(take.measures.path, take.start, layer.share)
  local into, own = affine.inverse(placed[rest.parent] or skeleton.frame), pose[root] or {}
  local half_turn, q = affine.yaw_between(body, affine.IDENTITY) / 2, own.rotation or rest.rotation
  local axis = affine.direction(into, { 0, 1, 0 })
  local sine, w = math.sin(half_turn) / affine.distance(axis, { 0, 0, 0 }), math.cos(half_turn)
  local x, y, z = axis[1] * sine, axis[2] * sine, axis[3] * sine
  own.position = affine.place(into, affine.place(affine.inverse(body), affine.origin(placed[root])))
  own.rotation = {
    w * q[1] + x * q[4] + y * q[3] - z * q[2], w * q[2] + y * q[4] + z * q[1] - x * q[3],
    w * q[3] + z * q[4] + x * q[2] - y * q[1], w * q[4] - x * q[1] - y * q[2] - z * q[3],
  }
  pose[root] = own
  return pose
end

--- Each node, in the body's frame and the model's units.
---@return rig.Matrix[]
function Player:place()
  local skeleton, pose = self.model.skeleton, self:sample(self.layers[1])
  for i = 2, #self.layers do
    pose = poses.mix(skeleton.nodes, pose, self:sample(self.layers[i]), self.layers[i].weight)
  end
  return skeleton:place(pose)
end

return Player
