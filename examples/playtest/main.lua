-- The playtest sandbox that `lope play` starts. This file only hands LÖVE's callbacks to the modules.
local options = require "options"(love.arg.parseGameArguments(arg))

io.stdout:setvbuf "line"
package.path = love.filesystem.getSource() .. "/../course/?.lua;" .. package.path
if options.module then package.preload.lope = assert(package.loadlib(options.module, "luaopen_lope")) end

local actions = require "actions"
local banners = require "hud.banners"
local Game = require "game"
local input = require "input"
local key_card = require "hud.key_card"
local notices = require "notices"
local panel = require "hud.panel"
local sketch = require "draw.sketch"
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
  game:update(seconds)
  if options.trace then trace(game) end
  if not love.window.hasFocus() then love.timer.sleep(UNFOCUSED_SLEEP_SECONDS) end
end

function love.draw()
  local hero, camera = game.session.hero, game.camera
  local width, height = love.graphics.getDimensions()
  game.scene:draw(camera, hero, function() end)
  if game.shows.overlay then
    sketch.shapes(camera, camera.view == "first" and hero:debug_draw("contacts", "probe", "path", "verdict") or hero:debug_draw())
  end
  if camera.view == "first" then theme.box(theme.text, width / 2 - 2, height / 2 - 2, 4, 4) end
  if game.shows.panel then panel.draw(game.session) end
  key_card.draw(game, actions)
  banners.draw_badge(game:badge())
  banners.draw_notices(panel.WIDTH + 2 * theme.MARGIN, width - key_card.WIDTH - 2 * theme.MARGIN)
end

---@param device "key"|"pad"
---@param control string
---@param repeated boolean?
local function press(device, control, repeated)
  if not repeated then input.tap(device, control) end
  for _, action in ipairs(actions) do
    local wanted = action[device] == control and (action.repeats or not repeated)
    if wanted and action.run and (not action.offered or action.offered(game)) then action.run(game) end
  end
end

function love.keypressed(_, scancode, repeated) press("key", scancode, repeated) end
function love.gamepadpressed(_, button) press("pad", button) end
function love.mousemoved(_, _, dx, dy) input.look_by_mouse(game.camera, dx, dy) end
function love.wheelmoved(_, notches) game.camera:zoom_by(notches) end

function love.mousepressed(_, _, button)
  if button == 1 then love.mouse.setRelativeMode(true) else press("key", "mouse" .. button) end
end

function love.focus(focused)
  if not focused then love.mouse.setRelativeMode(false) end
end
