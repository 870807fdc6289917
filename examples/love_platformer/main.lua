-- A platformer on a Tiled map. Arrows run, climb and swim; Space jumps, or with Down drops through; X dashes.
-- Save cove.tmx in Tiled while it runs, and the change is live.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
local lope = require "lope"

local ZOOM, LOWEST = 2.5, 500
local COLOURS = { solid = { 0.36, 0.3, 0.33 }, one_way = { 0.8, 0.58, 0.3 }, water = { 0.2, 0.55, 0.85, 0.6 } }

local world = assert(lope.new_world_2d { watch = true, read = love.filesystem.read })
local scene = assert(world:load_scene "cove.tmx")
local hero = assert(world:spawn { position = scene:spawns()[1].position })
local coins, parts = 0, setmetatable({}, { __mode = "k" })

local isDown = love.keyboard.isDown
local function axis(less, more) return (isDown(more) and 1 or 0) - (isDown(less) and 1 or 0) end

function love.update(dt)
  local buttons = { jump = isDown "space", dash = isDown "x" }
  hero:command { move = { axis("left", "right"), axis("down", "up") }, buttons = buttons }
  world:update(dt)
  for _, event in ipairs(world:events()) do
    if event.type == "volume_entered" and event.volume:name() == "Coin" then
      event.volume:remove()
      coins = coins + 1
      print("coins", coins)
    elseif event.type == "state_entered" or event.message and event.type ~= "state_exited" then
      print(event.type, event.name or event.message)
    end
  end
  if select(2, hero:position()) > LOWEST then hero:teleport(scene:spawns()[1].position) end
end

-- A real game draws its tiles' pictures. This draws what lope made of them.
local function draw_collider(collider)
  parts[collider] = parts[collider] or collider:parts()
  love.graphics.push()
  love.graphics.translate(collider:render_position())
  for _, part in ipairs(parts[collider]) do
    local t = part.triangles
    love.graphics.setColor(COLOURS[part.role])
    for i = 1, #t, 6 do love.graphics.polygon("fill", t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5]) end
  end
  love.graphics.pop()
end

local function draw_ladder(ladder)
  local x, foot = ladder.position[1], ladder.position[2]
  love.graphics.setColor(COLOURS.one_way)
  for y = foot - ladder.height, foot - 1, 4 do love.graphics.rectangle("line", x - 5, y, 10, 4) end
end

function love.draw()
  local x, y = hero:render_position()
  love.graphics.clear(0.62, 0.8, 0.9)
  love.graphics.print({ { 0, 0, 0 }, ("Coins: %d"):format(coins) }, 10, 10)
  love.graphics.translate(love.graphics.getWidth() / 2, love.graphics.getHeight() * 0.6)
  love.graphics.scale(ZOOM)
  love.graphics.translate(-x, -y)
  for _, ladder in ipairs(world:ladders()) do draw_ladder(ladder:info()) end
  love.graphics.setColor(1, 0.85, 0.1)
  for _, coin in ipairs(world:volumes()) do
    local center = coin:info().center
    love.graphics.circle("fill", center[1], center[2], 4)
  end
  love.graphics.setColor(0.85, 0.25, 0.25)
  love.graphics.rectangle("fill", x - hero:radius(), y - hero:height(), 2 * hero:radius(), hero:height(), 2)
  love.graphics.setColor(1, 1, 1)
  love.graphics.circle("fill", x + 2 * hero:direction(), y - hero:height() + 6, 1.5)
  for _, collider in ipairs(world:colliders()) do draw_collider(collider) end
  love.graphics.setColor(1, 1, 1)
end
