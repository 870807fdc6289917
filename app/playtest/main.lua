-- The playtest sandbox that `lope play` starts. This file only hands LÖVE's callbacks to the modules.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
local options = require "options"(arg)

io.stdout:setvbuf "line"
for _, example in ipairs { "course", "moves", "network", "planets" } do
  package.path = ("%s/../../examples/%s/?.lua;%s"):format(love.filesystem.getSource(), example, package.path)
end
package.path = ("%s/../../lua/?.lua;%s"):format(love.filesystem.getSource(), package.path)
if options.module then package.preload.lope = assert(package.loadlib(options.module, "luaopen_lope")) end

local actions = require "actions"
local banners = require "hud.banners"
local Game = require "game"
local input = require "input"
local key_card = require "hud.key_card"
local notices = require "notices"
local overlays = require "draw.overlays"
local panel = require "hud.panel"
local quality = require "draw.quality"
local theme = require "hud.theme"
local trace = require "trace"

local WELCOME_SECONDS = 20
local UNFOCUSED_SLEEP_SECONDS = 0.02 -- so that the editor gets the processor

local game = Game.new(options)

function love.load()
  love.keyboard.setKeyRepeat(true)
  love.graphics.setLineJoin "none"
  if options.edit then
    notices.say("Edit this file, save it, and the change is live", options.edit, "plain", WELCOME_SECONDS)
  end
end

function love.update(seconds)
  for _, action in ipairs(actions(game)) do
    if action.hold then action.hold(game, input.is_down(action.key, action.pad)) end
  end
  game:update(seconds)
  local title = ("lope: %s, %d fps"):format(notices.printable(game.session.pack.name), love.timer.getFPS())
  if title ~= love.window.getTitle() then love.window.setTitle(title) end
  if options.trace then trace(game) end
  if love.window.hasFocus() then quality.update(seconds) else love.timer.sleep(UNFOCUSED_SLEEP_SECONDS) end
end

function love.draw()
  local camera, width, height = game.camera, love.graphics.getDimensions()
  game.scene:draw(camera, game:star(), game.survey or game.routes)
  overlays(game)
  if camera.view == "first" then theme.box(theme.text, width / 2 - 2, height / 2 - 2, 4, 4) end
  if game.shows.panel then panel.draw(game.session) end
  key_card.draw(game, actions(game))
  banners.draw_badge(game:badge())
  banners.draw_notices(panel.WIDTH + 2 * theme.MARGIN, width - key_card.WIDTH - 2 * theme.MARGIN)
end

---@param device "key"|"pad"
---@param control string
---@param repeated boolean?
local function press(device, control, repeated)
  if not repeated then input.press(device, control) end
  for _, action in ipairs(actions(game)) do
    local wanted = action[device] == control and (action.repeats or not repeated)
    if wanted and action.run then action.run(game) end
  end
end

function love.keypressed(_, scancode, repeated) press("key", scancode, repeated) end
function love.keyreleased(_, scancode) input.release("key", scancode) end
function love.mousereleased(_, _, button) input.release("key", "mouse" .. button) end
function love.gamepadreleased(_, button) input.release("pad", button) end
function love.gamepadpressed(_, button) press("pad", button) end
function love.mousemoved(_, _, dx, dy) input.look_by_mouse(game.camera, dx, dy) end
function love.wheelmoved(_, notches) game.camera:zoom_by(notches) end
function love.quit() game.session:close() end

function love.mousepressed(x, y, button)
  if button ~= 1 then return press("key", "mouse" .. button) end
  if game.camera.view == "flat" then return end
  if not game.routes then return love.mouse.setRelativeMode(true) end
  game.session.guide:send(game.camera.eye, game.camera:ray(x, y), input.is_shifted())
end

function love.focus(focused)
  if not focused then love.mouse.setRelativeMode(false) end
end
