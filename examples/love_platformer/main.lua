-- A platformer on a Tiled map. Arrows run, climb and swim; Space jumps, or with Down drops through; X dashes.
-- Save cove.tmx in Tiled while it runs, and the change is live.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
local lope = require "lope"
local sketch = require "sketch"

local LOWEST = 500

local world = assert(lope.new_world_2d { watch = true, read = love.filesystem.read })
local scene = assert(world:load_scene "cove.tmx")
local hero = assert(world:spawn(scene:spawns()[1]))
local coins = 0

local isDown = love.keyboard.isDown
local function axis(less, more) return (isDown(more) and 1 or 0) - (isDown(less) and 1 or 0) end

function love.update(dt)
  local buttons = { jump = isDown "space", dash = isDown "x" }
  hero:command { move = { axis("left", "right"), axis("down", "up") }, buttons = buttons }
  world:update(dt)
  for _, event in ipairs(world:events()) do
    sketch.report(event)
    if event.type == "volume_entered" and event.volume:name() == "Coin" then
      event.volume:remove()
      coins = coins + 1
      print("coins", coins)
    elseif event.type == "state_entered" then
      print(event.type, event.name)
    end
  end
  if select(2, hero:position()) > LOWEST then hero:teleport(scene:spawns()[1].position) end
end

function love.draw()
  sketch.draw(world, hero) -- a real game draws its tiles' pictures
  love.graphics.print({ { 0, 0, 0 }, ("Coins: %d"):format(coins) }, 10, 10)
end
