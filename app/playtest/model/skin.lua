-- A model's meshes, and drawing them in a pose. A part that no skin bends, such as a helmet, is a skin of one bone.
local affine = require "rig.affine"
local ffi = require "ffi"
local notices = require "notices"
local stage = require "draw.stage"

local FORMAT = {
  { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 }, { "VertexTexCoord", "float", 2 },
  { "VertexBones", "float", 4 }, { "VertexWeights", "float", 4 },
}
local NONE = {}

local graphics = love.graphics

---@class playtest.Skin
---@field height number of the model at rest
---@field private bones { node: integer, inverse_bind: rig.Matrix }[]
---@field private parts { mesh: love.Mesh, color: number[] }[]
---@field private rows love.ImageData
---@field private texture love.Image
local Skin = {}
Skin.__index = Skin

---@return love.Image?
local function load_image(image)
  local loaded, result = false, image.problem
  if image.bytes then loaded, result = pcall(graphics.newImage, love.filesystem.newFileData(image.bytes, "image")) end
  if not loaded then return notices.say("One of the model's images is left out", tostring(result)) end
  result:setWrap("repeat", "repeat")
  return result
end

--- Adds a part's bones, unless another part of its skin has, and gives the number of those before them.
---@private
function Skin:add_bones(file, part, firsts)
  local skin = part.joints and part.weights and file.skins[part.skin]
    or { joints = { part.node }, inverse_binds = affine.IDENTITY }
  if firsts[skin] then return firsts[skin] end
  firsts[skin] = #self.bones
  for i, node in ipairs(skin.joints) do
    local inverse_bind = {}
    for k = 1, 12 do inverse_bind[k] = skin.inverse_binds[12 * i - 12 + k] end
    self.bones[#self.bones + 1] = { node = node, inverse_bind = inverse_bind }
  end
  return firsts[skin]
end

local function vertex_of(part, index, first_bone)
  local vertex, is_bent, total = {}, part.joints and part.weights, 0
  for _, source in ipairs { { part.vertices, 3 }, { part.normals or NONE, 3 }, { part.uvs or NONE, 2 } } do
    for k = 1, source[2] do vertex[#vertex + 1] = source[1][(index - 1) * source[2] + k] or 0 end
  end
  for k = 1, 4 do
    vertex[8 + k] = first_bone + (is_bent and part.joints[4 * index - 4 + k] - 1 or 0)
    vertex[12 + k] = is_bent and part.weights[4 * index - 4 + k] or 1
    total = total + vertex[12 + k]
  end
  for k = 13, 16 do vertex[k] = total > 0 and vertex[k] / total or 0.25 end
  return vertex
end

---@private
---@param skeleton rig.Skeleton
function Skin:add_part(skeleton, part, first_bone, image)
  local vertices = {}
  for index = 1, #part.vertices / 3 do
    vertices[index] = vertex_of(part, index, first_bone)
    local bone = self.bones[vertices[index][9] + 1]
    local at_rest = affine.place(skeleton.rest[bone.node], affine.place(bone.inverse_bind, vertices[index]))
    self.height = math.max(self.height, at_rest[2])
  end
  local mesh = graphics.newMesh(FORMAT, vertices, part.mode, "static")
  if part.indices then mesh:setVertexMap(part.indices) end
  if image then mesh:setTexture(image) end
  local color = { love.math.linearToGamma(part.color[1], part.color[2], part.color[3]) }
  self.parts[#self.parts + 1] = { mesh = mesh, color = color }
end

--- The hands are wanted for ledges, so what a model holds in them is left out.
---@param skeleton rig.Skeleton
---@return playtest.Skin
function Skin.new(skeleton)
  local self, file = setmetatable({ bones = {}, parts = {}, height = 1e-6 }, Skin), skeleton.file
  local firsts, images, is_held = {}, {}, {}
  for _, arm in ipairs(skeleton.arms) do
    for _, index in ipairs(skeleton:branch(arm.beyond or arm.tip)) do is_held[index] = index ~= arm.tip end
  end
  for _, part in ipairs(file.parts) do
    if part.vertices[1] and (part.skin or not is_held[part.node]) then
      local image = file.images[part.image]
      if image and images[image] == nil then images[image] = load_image(image) or false end
      self:add_part(skeleton, part, self:add_bones(file, part, firsts), images[image])
    end
  end
  stage.add_shader "skin"
  self.rows = love.image.newImageData(3, math.max(#self.bones, 1), "rgba32f")
  self.texture = graphics.newImage(self.rows)
  self.texture:setFilter("nearest", "nearest")
  return self
end

---@param placed rig.Matrix[] each node, in the body's frame
---@param body playtest.Frame
function Skin:draw(placed, body)
  local floats = ffi.cast("float *", self.rows:getFFIPointer())
  for i, bone in ipairs(self.bones) do
    local matrix = affine.times(placed[bone.node], bone.inverse_bind)
    for k = 0, 11 do floats[12 * i - 12 + k] = matrix[k % 4 * 3 + math.floor(k / 4) + 1] end
  end
  self.texture:replacePixels(self.rows)
  stage.use "skin"
  stage.send("bones", self.texture)
  for _, part in ipairs(self.parts) do
    graphics.setColor(part.color)
    stage.draw(part.mesh, body.origin, body[1], body[2], body[3])
  end
  stage.use "surface"
end

return Skin
