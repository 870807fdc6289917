-- Draws whatever a world holds: colliders, ladders, splines, characters and volumes.
local Figure = require "draw.figure"
local Look = require "draw.look"
local meshes = require "draw.meshes"
local Puppet = require "model.puppet"
local stage = require "draw.stage"
local vector = require "vector"
local Wires = require "draw.wires"

local LADDER, WATER, VOLUME = { 0.2, 0.25, 0.33 }, { 0.1, 0.52, 0.75, 0.55 }, { 0.75, 0.35, 0.9, 0.2 }
local PULL = { 0.75, 0.35, 0.9, 0.04 } -- of a planet, which the camera is mostly inside
local RUNG_METRES = 0.3
local BLOBS = 3
local BLOB_REACH_METRES = 40
local HIDDEN_WITHIN_METRES = 0.55 -- of the camera, where the player's figure would fill the view

local graphics = love.graphics

---@class playtest.Volume: lope.VolumeOptions as `volume:info()` gives it
---@field center playtest.Vector
---@field size playtest.Vector
---@field rotation number[]
---@field radius number
---@field water boolean

---@class playtest.Scene
---@field private world lope.World
---@field private paints table<lope.Collider, string>
---@field private looks table<lope.Collider, playtest.Look>
---@field private wires playtest.Wires
---@field private model? playtest.Model
---@field private figures table<lope.Character, playtest.Figure|playtest.Puppet>
local Scene = {}
Scene.__index = Scene

---@param world lope.World
---@param paints table<lope.Collider, string>
---@param model playtest.Model? to show characters as
---@return playtest.Scene
function Scene.new(world, paints, model)
  return setmetatable({
    world = world, paints = paints, model = model, looks = {}, figures = {}, wires = Wires.new(),
  }, Scene)
end

--- After a reload, in which an edited thing may keep its handle.
function Scene:renew()
  for _, collider in ipairs(self.world:colliders()) do
    local look = self.looks[collider]
    if look and look:may_be_stale() then
      look:release()
      self.looks[collider] = nil
    end
  end
  self.wires = Wires.new()
end

--- Follows what has come and gone, and animates the figures.
---@param seconds number of game time
function Scene:update(seconds)
  local kept, figures = {}, {}
  for _, collider in ipairs(self.world:colliders()) do
    kept[collider], self.looks[collider] = self.looks[collider] or Look.new(collider, self.paints[collider]), nil
    kept[collider]:update()
  end
  for _, gone in pairs(self.looks) do gone:release() end
  for _, character in ipairs(self.world:characters()) do
    figures[character] = self.figures[character] or self.model and Puppet.new(character, self.model)
      or Figure.new(character)
    figures[character]:update(seconds)
  end
  self.looks, self.figures = kept, figures
  self.wires:update(self.world)
end

---@private
function Scene:seconds() return self.world:tick() / self.world:tick_rate() end

---@private
---@param still_only boolean
function Scene:draw_colliders(still_only)
  for _, collider in ipairs(self.world:colliders()) do
    local look = self.looks[collider]
    if look and (look.is_still or not still_only) then look:draw(self:seconds()) end
  end
end

---@param ladder playtest.Ladder
---@param carrier lope.Collider?
---@param rung number metres from one to the next
local function draw_ladder(ladder, carrier, rung)
  local frame = vector.frame_of(carrier)
  local right, _, forward = vector.axes(ladder.yaw, 0)
  local foot = vector.add(ladder.position, forward, -0.06)
  local function on_rail(side, height)
    return vector.out_of(frame, vector.above(vector.add(foot, right, side * ladder.width / 2), height))
  end
  for side = -1, 1, 2 do
    stage.tube(on_rail(side, 0), on_rail(side, ladder.height + RUNG_METRES), 0.035)
    stage.ball(on_rail(side, ladder.height + RUNG_METRES), 0.035)
  end
  for height = rung, ladder.height, rung do stage.tube(on_rail(-1, height), on_rail(1, height), 0.022) end
end

---@private
---@param still_only boolean
function Scene:draw_ladders(still_only)
  graphics.setColor(LADDER)
  local rung = self.model and self.model.rung_spacing or RUNG_METRES
  local function draw(ladder, carrier)
    local look = self.looks[carrier]
    if not (still_only and look and not look.is_still) then draw_ladder(ladder, carrier, rung) end
  end
  for _, handle in ipairs(self.world:ladders()) do
    local ladder = handle:info() --[[@as playtest.Ladder]]
    draw(ladder, ladder.parent)
  end
  for collider, look in pairs(self.looks) do
    for _, ladder in ipairs(look.ladders) do draw(ladder, collider) end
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
    local stance = character and vector.stance_of(character)
    local middle = stance and vector.out_of(stance, { 0, character:radius(), 0 })
    local drop = middle and self.world:raycast(middle, vector.scale(stance[2], -BLOB_REACH_METRES))
    blobs[i] = drop and vector.sub(vector.add(middle, stance[2], -drop), eye) or { 0, 1e6, 0 }
    blobs[i][4] = drop and character:radius() * 1.6 or 1
  end
  stage.send("blobs", blobs[1], blobs[2], blobs[3])
end

--- A volume's frame in the world, and its size along each axis of that.
---@param volume playtest.Volume
---@return playtest.Frame
---@return playtest.Vector
local function place_volume(volume)
  local parent, turn, radius = vector.frame_of(volume.parent), volume.rotation, volume.radius
  local right, up, forward = vector.turned_axes(turn[1], turn[2], turn[3], turn[4])
  return {
    origin = vector.out_of(parent, volume.center),
    vector.turn(parent, right), vector.turn(parent, up), vector.turn(parent, vector.scale(forward, -1)),
  }, radius > 0 and { radius, radius, radius } or volume.size
end

---@param volume playtest.Volume
local function contains(volume, point)
  local frame, size = place_volume(volume)
  local own = vector.into(frame, point)
  if volume.radius > 0 then return vector.length(own) <= size[1] end
  return math.abs(own[1]) <= size[1] / 2 and math.abs(own[2]) <= size[2] / 2 and math.abs(own[3]) <= size[3] / 2
end

--- Of water that is nearly level only the top shows.
---@param volume playtest.Volume
local function draw_volume(volume)
  local frame, size = place_volume(volume)
  local mesh = volume.radius > 0 and meshes.ball or volume.water and frame[2][2] > 0.95 and meshes.lid or meshes.cube
  stage.draw(mesh, frame.origin, vector.scale(frame[1], size[1]), vector.scale(frame[2], size[2] - 0.01),
    vector.scale(frame[3], size[3]))
end

---@private
---@param volumes playtest.Volume[]
---@param eye playtest.Vector
function Scene:draw_water_and_volumes(volumes, eye)
  local function choose(water)
    stage.send("ripples", { eye[1], eye[3], self:seconds(), water and 1 or 0 })
    graphics.setColor(water and WATER or VOLUME)
  end
  choose(true)
  for collider, look in pairs(self.looks) do
    local frame = look.water and vector.frame_of(collider)
    if frame then stage.draw(look.water, frame.origin, frame[1], frame[2], frame[3]) end
  end
  for _, volume in ipairs(volumes) do
    choose(volume.water)
    if type(volume.up) == "string" then graphics.setColor(PULL) end
    draw_volume(volume)
  end
end

---@param camera playtest.Camera
---@param hero lope.Character
---@param routes playtest.Routes|playtest.Survey|nil
function Scene:draw(camera, hero, routes)
  local volumes, under_water = {}, false
  for i, handle in ipairs(self.world:volumes()) do
    volumes[i] = handle:info() --[[@as playtest.Volume]]
    under_water = under_water or volumes[i].water and contains(volumes[i], camera.eye)
  end
  for _, look in pairs(self.looks) do
    under_water = under_water or look.water ~= nil and look:is_in_water(camera.eye)
  end
  stage.begin(camera, under_water, function()
    self:draw_colliders(true)
    self:draw_ladders(true)
  end)

  stage.use "surface"
  stage.send("grid", { 0, 0, 0, 0 })
  stage.send("upward", vector.stance_of(hero)[2])
  for character, figure in pairs(self.figures) do
    if character ~= hero or camera.reach > HIDDEN_WITHIN_METRES then figure:draw(character == hero) end
  end
  self:draw_ladders(false)
  self.wires:draw(hero)
  self:send_blobs(hero, camera.eye)
  self:draw_colliders(false)
  stage.draw_sky()

  stage.use "glass"
  stage.send("ripples", { 0, 0, 0, 0 })
  if routes then routes:draw_in_scene(camera) end
  self:draw_water_and_volumes(volumes, camera.eye)
  stage.finish()
end

return Scene
