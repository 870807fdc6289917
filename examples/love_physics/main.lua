-- lope beside love.physics. The arrow keys run, and Space jumps.
-- From the repository: LUA_CPATH="build/lib/lua/5.1/?.so" love examples/love_physics
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
local yard = require "yard"()
local hero, graphics = yard.hero, love.graphics

function love.update(dt)
  local down = love.keyboard.isDown
  hero:command { move = { (down "right" and 1 or 0) - (down "left" and 1 or 0), 0 }, buttons = { jump = down "space" } }
  yard.mirror:update(dt)
end

local function draw_body(body)
  local shape = body:getFixtures()[1]:getShape()
  graphics.setColor(body:getType() == "static" and { 0.3, 0.34, 0.4 } or { 0.85, 0.6, 0.3 })
  if shape:getType() == "circle" then
    graphics.circle("fill", body:getX(), body:getY(), shape:getRadius())
  else
    graphics.polygon("fill", body:getWorldPoints(shape:getPoints()))
  end
  graphics.setColor(1, 1, 1)
  if body:getMass() > 0 then
    graphics.printf(("%.0f kg"):format(body:getMass()), body:getX() - 50, body:getY() - 52, 100, "center")
  end
end

function love.draw()
  local x, y = hero:render_position()
  graphics.clear(0.1, 0.12, 0.17)
  graphics.translate(graphics.getWidth() / 2 - x, 0)
  for _, body in ipairs(yard.physics:getBodies()) do draw_body(body) end
  for _, joint in ipairs(yard.physics:getJoints()) do graphics.line(joint:getAnchors()) end
  local radius, height = hero:radius(), hero:height()
  graphics.rectangle("fill", x - radius, y - height, 2 * radius, height, radius)
end
