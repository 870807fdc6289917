-- lope in a LÖVE game, seen from the side. The arrow keys run, and Space jumps or climbs.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
local lope = require "load_lope"

local PIXELS_PER_METRE = 60
local BOXES = {
  { center = { 0, -0.5, 0 }, size = { 60, 1, 4 } },
  { center = { 4, 0.5, 0 }, size = { 0.3, 1, 4 } },
  { center = { 10, 1.1, 0 }, size = { 4, 2.2, 4 } },
}

-- With `read`, the rules and the level come through LÖVE's file system, so this also runs from a .love archive.
local world = assert(lope.new_world { rules = "rules.lua", watch = true, read = love.filesystem.read })
for _, box in ipairs(BOXES) do world:add_box(box) end
local ramp = assert(world:load_level "ramp.obj").collider:triangles()
local hero = assert(world:spawn { position = { 0, 0, 0 } })

function love.update(dt)
  local down = love.keyboard.isDown
  local right = (down "right" and 1 or 0) - (down "left" and 1 or 0)
  hero:command { move = { right, 0 }, buttons = { jump = down "space" } }
  world:update(dt)
  for _, event in ipairs(world:events()) do
    if event.type ~= "footstep" then print(event.type, event.name or event.speed, event.message or "") end
  end
end

function love.draw()
  local x, y = hero:render_position()
  love.graphics.clear(0.1, 0.12, 0.17)
  love.graphics.print(("%s, %.1f m/s"):format(hero:animation(), hero:planar_speed()), 10, 10)
  love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() * 0.7)
  love.graphics.scale(PIXELS_PER_METRE, -PIXELS_PER_METRE)
  love.graphics.translate(-x, 0)
  love.graphics.setColor(0.45, 0.5, 0.58)
  for _, box in ipairs(BOXES) do
    local width, height = box.size[1], box.size[2]
    love.graphics.rectangle("fill", box.center[1] - width / 2, box.center[2] - height / 2, width, height)
  end
  for i = 1, #ramp, 9 do
    love.graphics.polygon("fill", ramp[i], ramp[i + 1], ramp[i + 3], ramp[i + 4], ramp[i + 6], ramp[i + 7])
  end
  love.graphics.setColor(1, 1, 1)
  local radius = hero:radius()
  love.graphics.rectangle("fill", x - radius, y, 2 * radius, hero:height(), radius, radius, 12)
end
