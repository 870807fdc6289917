-- From left to right: a safe, a crate, the hero, a see-saw and a wrecking ball.
local lope = require "lope"
local Mirror = require "mirror"

local METRE, GROUND = 32, 400

return function()
  love.physics.setMeter(METRE)
  local world = assert(lope.new_world_2d { pixels_per_metre = METRE })
  local physics = love.physics.newWorld(0, 9.81 * METRE)
  local mirror = Mirror.new(world, physics)

  local function add(x, y, angle, shape, kilograms)
    local body = love.physics.newBody(physics, x, y, kilograms and "dynamic" or "static")
    local fixture = love.physics.newFixture(body, shape)
    body:setAngle(angle)
    fixture:setFriction(0.5)
    if kilograms then
      fixture:setDensity(kilograms / body:getMass())
      body:resetMassData()
    end
    mirror:add(body)
    return body
  end

  local box = love.physics.newRectangleShape
  local ground = add(0, GROUND + 100, 0, box(6000, 200))
  local yard = {
    world = world, physics = physics, mirror = mirror, hero = world:spawn { position = { 0, GROUND } },
    safe = add(-900, GROUND - 32, 0, box(64, 64), 2000),
    crate = add(-80, GROUND - 16, 0, box(40, 32), 20),
    plank = add(200, GROUND - 20, -0.18, box(192, 4), 60),
    ball = add(680, GROUND - 130, 0, love.physics.newCircleShape(20), 500),
  }
  love.physics.newRevoluteJoint(ground, yard.plank, 200, GROUND - 20, true)
  love.physics.newDistanceJoint(ground, yard.ball, 520, GROUND - 230, 680, GROUND - 130)
  return yard
end
