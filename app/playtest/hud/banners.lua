-- The notices, at the top where they hide only sky, and a badge below when time is not running as usual.
local notices = require "notices"
local theme = require "hud.theme"

local MOST_LINES = 8
local SLIDE_SECONDS = 0.25
local PROGRESS_SECONDS = 0.15

local banners = {}

---@param notice playtest.Notice
---@return number height
local function draw_notice(notice, x, top, width)
  local color = theme[notice.mood] --[[@as number[] ]]
  local height = theme.card_of(x, top, width, function(left, y, room)
    y = y + theme.paragraph(theme.normal, color, notice.title, left + 6, y, room - 6, 2)
    if not notice.text then return y end
    return y + 4 + theme.paragraph(theme.normal, theme.text, notice.text, left + 6, y + 4, room - 6, MOST_LINES)
  end)
  theme.box(color, x + 5, top + 8, 3, height - 16)
  return height
end

---@param left number the edge of the free room
---@param right number
function banners.draw_notices(left, right)
  local top, width = theme.MARGIN, 0
  for _, notice in ipairs(notices.list) do
    width = math.max(width, theme.normal:getWidth(notice.title), theme.normal:getWidth(notice.text or ""))
  end
  width = math.min(width + 4 * theme.PADDING, right - left)
  for _, notice in ipairs(notices.list) do
    local shown = math.min(notice.left / SLIDE_SECONDS, 1)
    local x = (left + right - width) / 2 + (1 - shown) ^ 2 * love.graphics.getWidth()
    top = top + (draw_notice(notice, x, top, width) + 6) * shown
  end
end

---@param text string?
function banners.draw_badge(text)
  if not text then return end
  local width = theme.normal:getWidth(text) + 28
  local x, y = (love.graphics.getWidth() - width) / 2, love.graphics.getHeight() - theme.MARGIN - 30
  theme.box(theme.card, x, y, width, 30, 15)
  theme.print(theme.normal, theme.warm, text, x + 14, y + 7)
end

--- For work that holds up the frame: gives a function that shows how much is done, from 0 to 1.
---@param title string
---@return fun(done: number)
function banners.progress(title)
  local due = love.timer.getTime() + PROGRESS_SECONDS
  return function(done)
    if love.timer.getTime() < due then return end
    local width, height = love.graphics.getDimensions()
    love.event.pump()
    love.graphics.clear(theme.card)
    theme.print(theme.normal, theme.text, title, width / 2 - 150, height / 2 - 26)
    theme.box(theme.well, width / 2 - 150, height / 2, 300, 8)
    theme.box(theme.plain, width / 2 - 150, height / 2, 8 + 292 * done, 8)
    love.graphics.present()
    due = love.timer.getTime() + PROGRESS_SECONDS
  end
end

return banners
