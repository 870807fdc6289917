-- Added to the sandbox's main.lua by film.sh: presses keys, edits and shows the pack, and saves each frame.
---@diagnostic disable: duplicate-set-field, undefined-global -- it wraps the sandbox's callbacks, and sees its locals
-- luacheck: globals love game notices theme banners

local WIDTH, HEIGHT, EDITOR_HEIGHT, FRAME_SECONDS = 800, 500, 172, 0.05
local EYE, PITCH = { 42.4, 5.8, 13.2 }, -0.25
local PACK = "mygame/init.lua"
local GLIDE = [[

rules.button "glide" { hold = { "Glide" } }
rules.state "Glide" { requires = { "Body.Falling" },
  motion = function(c) c.velocity = c.forward * 4 - c.up * 1.5 end }]]

local text = 'local rules = require "lope.rules"\nrules.extends "base"\nrules.motor { jump_height = 1.0 }'
local saved, cursor, frame = text, #text - 2, 0
local font = love.graphics.newFont("DejaVuSansMono.ttf", 16)

local function wait(seconds)
  for _ = 1, seconds / FRAME_SECONDS + 0.5 do coroutine.yield() end
end

local function hold(key, seconds)
  love.keypressed(key, key)
  wait(seconds)
  love.keyreleased(key, key)
end

--- Replaces some characters before the cursor.
local function edit(erased, typed)
  text = text:sub(1, cursor - erased) .. typed .. text:sub(cursor + 1)
  cursor = cursor - erased + #typed
end

--- The sandbox notices the change by itself, as it would an editor's.
local function save()
  local file, loads = assert(io.open(PACK, "w")), game.session.loads
  file:write(text, "\n")
  file:close()
  saved = text
  repeat coroutine.yield() until game.session.loads ~= loads
end

local function run_to(x)
  love.keypressed("w", "w")
  repeat coroutine.yield() until game.session.hero:position() > x
end

local story = coroutine.wrap(function()
  save()
  notices.list, frame = {}, 1
  run_to(36)
  hold("space", 0.9)
  wait(0.1)
  hold("space", 0.9)
  love.keyreleased("w", "w")
  for _ = 1, 3 do edit(1, "") wait(0.1) end
  for typed in ("2.8"):gmatch "." do edit(0, typed) wait(0.2) end
  save()
  wait(0.6)
  love.keypressed("space", "space")
  run_to(39.5)
  love.keyreleased("space", "space")
  love.keyreleased("w", "w")
  cursor = #text
  for typed in GLIDE:gmatch "..?.?.?" do edit(0, typed) wait(0.05) end
  wait(0.4)
  save()
  wait(0.8)
  run_to(41)
  hold("space", 0.5)
  love.keyreleased("w", "w")
  hold("g", 3.5)
  os.exit(0)
end)

local function draw_editor()
  local top, line = HEIGHT - EDITOR_HEIGHT, font:getHeight() + 3
  theme.box({ 0.09, 0.11, 0.15 }, 0, top, WIDTH, EDITOR_HEIGHT, 0)
  theme.print(theme.normal, text == saved and theme.dim or theme.warm,
    PACK .. (text == saved and "" or "  (not saved)"), 16, top + 8)
  local y, before = top + 34, text:sub(1, cursor)
  local row = select(2, before:gsub("\n", ""))
  theme.box(theme.warm, 16 + font:getWidth(before:match "[^\n]*$"), y + row * line, 2, font:getHeight(), 0)
  for words in text:gmatch "[^\n]+" do
    theme.print(font, theme.text, words, 16, y)
    y = y + line
  end
end

love.window.setMode(WIDTH, HEIGHT, { depth = 24 })

-- A camera that stands still keeps the file small.
local camera = game.camera
local follow = camera.update
function camera.aim() return -math.pi / 2, 0 end
function camera.update(...)
  camera.yaw, camera.pitch = 0, PITCH
  follow(...)
  camera.eye, camera.focal = EYE, 1.9
end

function love.update()
  story()
  game:update(FRAME_SECONDS)
end

function love.draw()
  game.scene:draw(camera, game.session.hero)
  banners.draw_notices(theme.MARGIN, 0.36 * WIDTH)
  draw_editor()
  if frame == 0 then return end
  local path = ("frames/%04d.png"):format(frame)
  frame = frame + 1
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(path, "wb"))
    file:write(image:encode "png":getString())
    file:close()
  end)
end
