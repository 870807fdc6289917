-- Draws a 2D world from the side. It stands in for draw/scene.lua.
local lope = require "lope"
local sketch = require "draw.sketch"
local theme = require "hud.theme"

local SKY, LINES = { 0.7, 0.81, 0.9 }, { 0, 0, 0, 0.07 }
local COLORS = {
  solid = { 0.36, 0.39, 0.46 }, one_way = { 0.8, 0.55, 0.22 }, water = { 0.1, 0.52, 0.75, 0.55 },
  ladder = { 0.45, 0.3, 0.15 }, volume = { 0.75, 0.35, 0.9, 0.3 }, own = { 0.1, 0.4, 0.2 },
}
local HERO, OTHER = { 0.95, 0.45, 0.15 }, { 0.3, 0.5, 0.85 }
local RUNG_METRES, LABELLED_WITHIN_METRES, LEAST_LINE_GAP_PIXELS = 0.3, 5, 8

local graphics = love.graphics

---@class playtest.Flat
---@field private world lope.View2d with a metre for a pixel, so that only y is turned over
---@field private tile number in metres
---@field private looks table<lope.View2d, { mesh: love.Mesh?, role: string }[]>
local Flat = {}
Flat.__index = Flat

---@param world lope.World
---@param tile number metres
---@return playtest.Flat
function Flat.new(world, tile)
  return setmetatable({ world = lope.view_2d(world, 1), tile = tile, looks = {} }, Flat)
end

local function look_of(collider)
  local look = {}
  for i, part in ipairs(collider:parts()) do
    local vertices, flat = {}, part.triangles
    for at = 1, #flat, 2 do vertices[#vertices + 1] = { flat[at], flat[at + 1] } end
    look[i] = { role = part.role, mesh = vertices[1] and graphics.newMesh(vertices, "triangles", "static") }
  end
  return look
end

--- After a reload, in which an edited collider may keep its handle.
function Flat:renew() self.looks = {} end

--- Follows the colliders that have come and gone.
function Flat:update()
  local kept = {}
  for _, collider in ipairs(self.world:colliders()) do kept[collider] = self.looks[collider] or look_of(collider) end
  self.looks = kept
end

---@private
function Flat:draw_colliders(water)
  for collider, look in pairs(self.looks) do
    graphics.push()
    graphics.translate(collider:render_position())
    graphics.rotate(collider:render_rotation())
    for _, part in ipairs(look) do
      graphics.setColor(COLORS[part.role])
      if part.mesh and (part.role == "water") == water then graphics.draw(part.mesh) end
    end
    graphics.pop()
  end
end

local function draw_ladder(ladder)
  local x, foot, half = ladder.position[1], ladder.position[2], ladder.width / 3
  graphics.line(x - half, foot, x - half, foot - ladder.height)
  graphics.line(x + half, foot, x + half, foot - ladder.height)
  for y = foot - RUNG_METRES, foot - ladder.height, -RUNG_METRES do graphics.line(x - half, y, x + half, y) end
end

local function draw_volume(volume)
  graphics.push()
  graphics.translate(volume.center[1], volume.center[2])
  graphics.rotate(volume.rotation)
  graphics.setColor(volume.water and COLORS.water or COLORS.volume)
  if volume.radius > 0 then
    graphics.circle("fill", 0, 0, volume.radius, 48)
  else
    graphics.rectangle("fill", -volume.size[1] / 2, -volume.size[2] / 2, volume.size[1], volume.size[2])
  end
  graphics.pop()
end

local function draw_character(character, color)
  local radius, height = character:radius(), character:height()
  graphics.push()
  graphics.translate(character:render_position())
  graphics.rotate(character:render_rotation())
  graphics.setColor(color)
  graphics.rectangle("fill", -radius, -height, 2 * radius, height, radius / 3, radius / 3, 6)
  graphics.setColor(theme.card)
  graphics.circle("fill", character:direction() * radius / 2, -character:render_eye_height(), radius / 4, 16)
  graphics.pop()
end

--- A line between each two tiles, to count them by.
---@private
function Flat:draw_lines(x, y, pixel)
  if self.tile < LEAST_LINE_GAP_PIXELS * pixel then return end
  local wide, high, tile = graphics.getWidth() / 2 * pixel, graphics.getHeight() / 2 * pixel, self.tile
  graphics.setColor(LINES)
  graphics.setLineWidth(pixel)
  for at = math.ceil((x - wide) / tile) * tile, x + wide, tile do graphics.line(at, y - high, at, y + high) end
  for at = math.ceil((y - high) / tile) * tile, y + high, tile do graphics.line(x - wide, at, x + wide, at) end
end

--- The game's own objects and lines.
---@private
function Flat:draw_own(camera)
  local world = self.world:in_3d()
  for _, object in ipairs(world:objects()) do
    local place = { object:position() }
    local is_near = (place[1] - camera.eye[1]) ^ 2 + (place[2] - camera.eye[2]) ^ 2 < LABELLED_WITHIN_METRES ^ 2
    sketch.dot(camera, place, theme.good)
    if is_near and object:name() then sketch.label(camera, place, object:name(), theme.good) end
  end
  for _, spline in ipairs(world:splines()) do sketch.path(camera, spline:info().points, COLORS.own) end
end

---@param camera playtest.Camera
---@param hero lope.Character
function Flat:draw(camera, hero)
  local x, y, pixel = camera.eye[1], -camera.eye[2], camera.reach / camera.focal / (graphics.getHeight() / 2)
  graphics.clear(SKY)
  graphics.push()
  graphics.translate(graphics.getWidth() / 2, graphics.getHeight() / 2)
  graphics.scale(1 / pixel)
  graphics.translate(-x, -y)
  self:draw_colliders(false)
  graphics.setColor(COLORS.ladder)
  graphics.setLineWidth(2.5 * pixel)
  for _, ladder in ipairs(self.world:ladders()) do draw_ladder(ladder:info()) end
  for _, character in ipairs(self.world:characters()) do
    draw_character(character, character:in_3d() == hero and HERO or OTHER)
  end
  self:draw_colliders(true)
  for _, volume in ipairs(self.world:volumes()) do draw_volume(volume:info()) end
  self:draw_lines(x, y, pixel)
  graphics.pop()
  self:draw_own(camera)
end

return Flat
