-- Keeps a lope collider for each fixture of love.physics, and gives the bodies what characters push them with.
-- Copy this file into your game. docs/guides/physics.md explains it.

---@class Mirror
---@field private world table One from `lope.new_world_2d`.
---@field private physics love.World
---@field private bodies table<table, love.Body> By collider.
---@field private offsets table<table, number[]> Where each of those colliders lies in its body.
local Mirror = {}
Mirror.__index = Mirror

--- Both worlds must have the same pixels to a metre: see `love.physics.setMeter`.
---@param physics love.World
function Mirror.new(world, physics)
  return setmetatable({ world = world, physics = physics, bodies = {}, offsets = {} }, Mirror)
end

--- Where the shape's collider lies in its body.
local function offset_of(shape)
  if shape:getType() == "circle" then return shape:getPoint() end
  if shape:getType() == "polygon" then return 0, 0 end
  error(("only circles and polygons are mirrored, not this %s"):format(shape:getType()), 3)
end

local function add_shape(world, shape, place, options)
  if shape:getType() == "circle" then
    options.center, options.radius = place, shape:getRadius()
    return world:add_sphere(options)
  end
  options.position, options.points = place, { shape:getPoints() }
  return world:add_convex(options)
end

--- Call it once the body has its fixtures and its mass. Sensors are left out. Only a dynamic body can be pushed.
---@param body love.Body
---@return table? collider That of its first fixture, whose children are the others.
function Mirror:add(body)
  local first
  for _, fixture in ipairs(body:getFixtures()) do
    local shape = not fixture:isSensor() and fixture:getShape()
    if shape and first then
      local x, y = offset_of(shape)
      add_shape(self.world, shape, { x - self.offsets[first][1], y - self.offsets[first][2] }, { parent = first })
    elseif shape then
      local x, y = offset_of(shape)
      local mass = body:getType() == "dynamic" and body:getMass() or nil
      first = add_shape(self.world, shape, { body:getWorldPoint(x, y) }, { rotation = body:getAngle(), mass = mass })
      self.bodies[first], self.offsets[first] = body, { x, y }
    end
  end
  return first
end

--- Takes the colliders to where their bodies now are. That of a destroyed body is removed.
---@private
function Mirror:follow()
  for collider, body in pairs(self.bodies) do
    if body:isDestroyed() then
      collider:remove()
      self.bodies[collider], self.offsets[collider] = nil, nil
    elseif body:getType() ~= "static" then
      local x, y = body:getWorldPoint(self.offsets[collider][1], self.offsets[collider][2])
      collider:move(x, y, body:getAngle())
    end
  end
end

--- Call it in place of both worlds' `update`. It takes the 2D world's `before_tick`.
---@param seconds number
---@return lope.Event[] events All that `world:events` would have given.
function Mirror:update(seconds)
  local events = {}
  local function take_events()
    for _, event in ipairs(self.world:events()) do
      local body = event.type == "pushed" and self.bodies[event.collider]
      if body and not body:isDestroyed() then
        body:applyLinearImpulse(event.impulse[1], event.impulse[2], event.position[1], event.position[2])
      end
      events[#events + 1] = event
    end
  end
  -- A frame may hold several ticks, and each one's pushes must be given before the next.
  self.world:before_tick(function()
    take_events()
    self.physics:update(1 / self.world:tick_rate())
    self:follow()
  end)
  self.world:update(seconds)
  take_events()
  return events
end

return Mirror
