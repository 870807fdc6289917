-- The camera: behind the character, from its eyes or from the side. It reacts to tags, and keeps out of walls.
local vector = require "vector"

local MAX_PITCH = 1.45
local CLEARANCE_METRES = 0.18
local NEAR_METRES = 0.05
local SNAP_METRES = 4 -- a longer jump of the character is a teleport
local PITCH_AT_REST = -0.25
local FLAT_METRES = 9 -- from the middle of a flat view to its top

---@class playtest.Framing
---@field tag? string
---@field distance number behind the character
---@field shoulder number to its right
---@field fov_deg number from bottom to top

--- The first whose tag the character has. A gait's tags appear only once the body really moves at its speed.
---@type playtest.Framing[]
local FRAMINGS = {
  { tag = "Stance.Aiming", distance = 2.2, shoulder = 0.6, fov_deg = 50 },
  { tag = "Event.Movement.Sprint", distance = 5.6, shoulder = 0, fov_deg = 68 },
  { tag = "Movement.Run.Sprint", distance = 4.8, shoulder = 0, fov_deg = 68 },
  { tag = "Event.Movement.Jog", distance = 6, shoulder = 0, fov_deg = 62 },
  { tag = "Event.Movement.Walk", distance = 3.4, shoulder = 0, fov_deg = 58 },
  { distance = 4.4, shoulder = 0, fov_deg = 60 },
}

---@alias playtest.View "third"|"first"|"side"|"flat"

---@class playtest.Camera
---@field view playtest.View
---@field yaw number
---@field pitch number
---@field zoom number
---@field eye playtest.Vector
---@field right playtest.Vector
---@field up playtest.Vector
---@field forward playtest.Vector
---@field focal number the distance at which the view is two metres high
---@field reach number from the eye to the character
---@field framing playtest.Framing as it is now, on its way to the wanted one
---@field private pivot? playtest.Vector
local Camera = { NEAR_METRES = NEAR_METRES }
Camera.__index = Camera

---@return playtest.Camera
function Camera.new()
  local usual = FRAMINGS[#FRAMINGS]
  local framing = { distance = usual.distance, shoulder = usual.shoulder, fov_deg = usual.fov_deg }
  return setmetatable({ view = "third", yaw = 0, pitch = 0, zoom = 1, reach = math.huge, framing = framing }, Camera)
end

--- Cuts to a new view.
---@param yaw number
---@param view playtest.View?
function Camera:reset(yaw, view)
  self.view = view or self.view
  self.yaw, self.pitch = self.view == "side" and 0 or yaw, self.view == "first" and 0 or PITCH_AT_REST
  if self.view == "flat" then self.yaw, self.pitch = 0, 0 end
  self.pivot, self.reach = nil, math.huge
end

function Camera:turn(yaw, pitch)
  if self.view == "flat" then return end
  if self.view ~= "side" then self.yaw = (self.yaw + yaw + math.pi) % (2 * math.pi) - math.pi end
  self.pitch = math.max(-MAX_PITCH, math.min(MAX_PITCH, self.pitch + pitch))
end

---@param notches number
function Camera:zoom_by(notches) self.zoom = math.max(0.4, math.min(12, self.zoom * 0.88 ^ notches)) end

--- The yaw and pitch of the player's command. Behind a character the camera looks down a little when the aim is level.
---@return number, number
function Camera:aim()
  if self.view == "flat" then return 0, 0 end
  return self.yaw, self.view == "first" and self.pitch or math.min(self.pitch - PITCH_AT_REST, MAX_PITCH)
end

---@param hero lope.Character
local function wanted_framing(hero)
  local has = {}
  for _, tag in ipairs(hero:tags()) do has[tag] = true end
  for _, framing in ipairs(FRAMINGS) do
    if has[framing.tag] then return framing end
  end
  return FRAMINGS[#FRAMINGS]
end

--- How far the camera can go from a point within the character's hull.
---@param world lope.World
---@param hero lope.Character
local function room_for(world, hero, from, direction, distance)
  local ball = { center = from, radius = math.min(CLEARANCE_METRES, 0.6 * hero:radius()), ignore = { "OneWay" } }
  local hit = world:sweep(ball, vector.scale(direction, distance))
  return hit and hit.distance or distance
end

--- The pivot trails the head's height a little, but stays inside the hull, where there is always room.
---@private
---@param hero lope.Character
---@param stance playtest.Frame
function Camera:follow(hero, stance, seconds)
  local height = hero:render_eye_height() * 0.9
  local was = self.pivot and vector.into(stance, self.pivot)
  if was and vector.length(vector.above(was, -height)) < SNAP_METRES then
    height = was[2] + (height - was[2]) * vector.ease(seconds, 12)
  end
  height = math.max(hero:radius(), math.min(hero:height() - hero:radius(), height))
  self.pivot = vector.out_of(stance, { 0, height, 0 })
  return self.pivot
end

--- The view turns with the character's frame, except from the side, where the level stays as it is on the screen.
---@private
---@param stance playtest.Frame
function Camera:take_axes(stance)
  local frame = (self.view == "side" or self.view == "flat") and vector.frame_of() or stance
  local right, up, forward = vector.axes(self.yaw, self.pitch)
  self.right, self.up, self.forward = vector.turn(frame, right), vector.turn(frame, up), vector.turn(frame, forward)
end

---@param world lope.World
---@param hero lope.Character
---@param seconds number
function Camera:update(world, hero, seconds)
  local framing, wanted = self.framing, wanted_framing(hero)
  for key, now in pairs(framing) do framing[key] = now + (wanted[key] - now) * vector.ease(seconds, 4) end
  local stance = vector.stance_of(hero)
  self:take_axes(stance)
  self.focal = 1 / math.tan(math.rad(framing.fov_deg + (self.view == "first" and 12 or 0)) / 2)
  if self.view == "flat" then
    self.reach = FLAT_METRES * self.zoom * self.focal
    self.eye = vector.add(vector.out_of(stance, { 0, 1, 0 }), { 0, 0, self.reach })
    return
  elseif self.view == "first" then
    self.eye, self.reach = vector.out_of(stance, { 0, hero:render_eye_height(), 0 }), 0
    return
  end
  local pivot = self:follow(hero, stance, seconds)
  local distance = framing.distance * self.zoom * (self.view == "side" and 2.2 or 1)
  local boom = vector.add(vector.scale(self.forward, -distance), self.right, framing.shoulder)
  local direction = vector.unit(boom)
  -- In at once, so that no frame shows the inside of a wall, but out gently.
  local room = room_for(world, hero, pivot, direction, vector.length(boom))
  self.reach = room <= self.reach and room or self.reach + (room - self.reach) * vector.ease(seconds, 6)
  self.eye = vector.add(pivot, direction, self.reach)
end

--- A point as the camera sees it: to the right, up and ahead.
---@param point playtest.Vector
---@return playtest.Vector
function Camera:see(point)
  local offset = vector.sub(point, self.eye)
  return { vector.dot(offset, self.right), vector.dot(offset, self.up), vector.dot(offset, self.forward) }
end

--- Where on the screen a point from `see` is, if it is ahead.
---@param seen playtest.Vector
---@return number x
---@return number y
function Camera:pixel(seen)
  local width, height = love.graphics.getDimensions()
  local scale = self.focal * height / 2 / seen[3]
  return width / 2 + seen[1] * scale, height / 2 - seen[2] * scale
end

--- The direction of what a pixel shows.
---@return playtest.Vector
function Camera:ray(x, y)
  local width, height = love.graphics.getDimensions()
  local scale = self.focal * height / 2
  local level = vector.add(self.forward, self.right, (x - width / 2) / scale)
  return vector.unit(vector.add(level, self.up, (height / 2 - y) / scale))
end

return Camera
