-- Draws whatever a world holds: colliders, ladders, characters and volumes.
local Figure = require "draw.figure"
local meshes = require "draw.meshes"
local stage = require "draw.stage"
local vector = require "vector"

local PAINTS = {
  plain = { 0.8, 0.79, 0.76 }, ground = { 0.66, 0.69, 0.7 }, obstacle = { 0.95, 0.72, 0.42 },
  tiles = { 0.68, 0.84, 0.88 }, moving = { 0.62, 0.53, 0.92 },
}
local LADDER, WATER, VOLUME = { 0.2, 0.25, 0.33 }, { 0.1, 0.52, 0.75, 0.55 }, { 0.75, 0.35, 0.9, 0.2 }
local RUNG_METRES = 0.3
local BLOBS = 3
local BLOB_REACH_METRES = 40
local GRID_PERIOD_METRES = 10
local HIDDEN_WITHIN_METRES = 0.55 -- of the camera, where the player's figure would fill the view

local graphics = love.graphics

---@class playtest.Scene
---@field private world lope.World
---@field private paints table<lope.Collider, string>
---@field private meshes table<lope.Collider, love.Mesh|false>
---@field private figures table<lope.Character, playtest.Figure>
local Scene = {}
Scene.__index = Scene

---@param world lope.World
---@param paints table<lope.Collider, string>
---@return playtest.Scene
function Scene.new(world, paints)
  return setmetatable({ world = world, paints = paints, meshes = {}, figures = {} }, Scene)
end

--- Follows what has come and gone, and animates the figures.
---@param seconds number of game time
function Scene:update(seconds)
  local kept, figures = {}, {}
  for _, collider in ipairs(self.world:colliders()) do
    kept[collider], self.meshes[collider] = self.meshes[collider], nil
    if kept[collider] == nil then
      kept[collider] = meshes.of_triangles(collider:triangles()) or false
      stage.forget_shadows()
    end
  end
  for _, gone in pairs(self.meshes) do
    if gone then gone:release() end
  end
  for _, character in ipairs(self.world:characters()) do
    figures[character] = self.figures[character] or Figure.new(character)
    figures[character]:update(seconds)
  end
  self.meshes, self.figures = kept, figures
end

---@param collider lope.Collider
local function axes_of(collider)
  local right, up, forward = vector.turned_axes(collider:render_rotation())
  return right, up, vector.scale(forward, -1)
end

---@private
---@param still_only boolean
function Scene:draw_colliders(still_only)
  for _, collider in ipairs(self.world:colliders()) do
    local mesh, paint = self.meshes[collider], self.paints[collider] or "plain"
    if mesh and not (still_only and paint == "moving") then
      local origin, grid = { collider:render_position() }, { 0, 0, 0, 1 }
      for axis = 1, paint == "moving" and 0 or 3 do grid[axis] = origin[axis] % GRID_PERIOD_METRES end
      stage.send("grid", grid)
      graphics.setColor(PAINTS[paint])
      stage.draw(mesh, origin, axes_of(collider))
    end
  end
end

---@private
function Scene:draw_ladders()
  graphics.setColor(LADDER)
  for _, handle in ipairs(self.world:ladders()) do
    local ladder = handle:info()
    local right, _, forward = vector.axes(ladder.yaw, 0)
    local foot = vector.add(ladder.position --[[@as playtest.Vector]], forward, -0.06)
    local left_rail, right_rail = vector.add(foot, right, -ladder.width / 2), vector.add(foot, right, ladder.width / 2)
    for _, rail in ipairs { left_rail, right_rail } do
      stage.tube(rail, vector.above(rail, ladder.height + RUNG_METRES), 0.035)
      stage.ball(vector.above(rail, ladder.height + RUNG_METRES), 0.035)
    end
    for height = RUNG_METRES, ladder.height, RUNG_METRES do
      stage.tube(vector.above(left_rail, height), vector.above(right_rail, height), 0.022)
    end
  end
end

--- A blob lies straight below a character, however high, which shows where a jump will land.
---@private
---@param hero lope.Character
function Scene:send_blobs(hero, eye)
  local blobs, characters = {}, { hero }
  for _, other in ipairs(self.world:characters()) do characters[#characters + 1] = other ~= hero and other or nil end
  for i = 1, BLOBS do
    local character = characters[i]
    local middle = character and vector.above({ character:render_position() }, character:radius())
    local drop = middle and self.world:raycast(middle, { 0, -BLOB_REACH_METRES, 0 })
    blobs[i] = drop and vector.sub(vector.above(middle, -drop), eye) or { 0, 1e6, 0 }
    blobs[i][4] = drop and character:radius() * 1.6 or 1
  end
  stage.send("blobs", blobs[1], blobs[2], blobs[3])
end

local function contains(volume, point)
  for axis = 1, 3 do
    if math.abs(point[axis] - volume.center[axis]) > volume.size[axis] / 2 then return false end
  end
  return true
end

---@param camera playtest.Camera
---@param hero lope.Character
---@param routes playtest.Routes?
function Scene:draw(camera, hero, routes)
  local volumes, under_water = {}, false
  for i, handle in ipairs(self.world:volumes()) do
    volumes[i] = handle:info()
    under_water = under_water or volumes[i].water and contains(volumes[i], camera.eye)
  end
  stage.begin(camera, under_water, function()
    self:draw_colliders(true)
    self:draw_ladders()
  end)

  stage.use "surface"
  stage.send("grid", { 0, 0, 0, 0 })
  for character, figure in pairs(self.figures) do
    if character ~= hero or camera.reach > HIDDEN_WITHIN_METRES then figure:draw(character == hero) end
  end
  self:draw_ladders()
  self:send_blobs(hero, camera.eye)
  self:draw_colliders(false)
  stage.draw_sky()

  stage.use "glass"
  stage.send("ripples", { 0, 0, 0, 0 })
  if routes then routes:draw_in_scene(camera) end
  for _, volume in ipairs(volumes) do
    local size, seconds = volume.size, self.world:tick() / self.world:tick_rate()
    stage.send("ripples", { camera.eye[1], camera.eye[3], seconds, volume.water and 1 or 0 })
    graphics.setColor(volume.water and WATER or VOLUME)
    stage.draw(volume.water and meshes.lid or meshes.cube, volume.center, { size[1], 0, 0 }, { 0, size[2] - 0.01, 0 },
      { 0, 0, size[3] })
  end
  stage.finish()
end

return Scene
