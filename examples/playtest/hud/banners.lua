-- The notices, along the bottom of the window, and a badge at the top when time is not running as usual.
local notices = require "notices"
local theme = require "hud.theme"

local MAX_WIDTH = 680
local MOST_LINES = 8
local SLIDE_SECONDS = 0.25

local banners = {}

---@param notice playtest.Notice
---@return number height
local function draw_notice(notice, x, bottom, width)
  local color = theme[notice.mood]
  local height = theme.card_of(x, bottom, width, function(left, y, room)
    y = y + theme.paragraph(theme.normal, color, notice.title, left + 6, y, room - 6, 2)
    if not notice.text then return y end
    return y + 4 + theme.paragraph(theme.normal, theme.text, notice.text, left + 6, y + 4, room - 6, MOST_LINES)
  end, true)
  theme.box(color, x + 5, bottom - height + 8, 3, height - 16)
  return height
end

---@param left number the edge of the free room
---@param right number
function banners.draw_notices(left, right)
  local width = math.min(math.max(right - left, 480), MAX_WIDTH)
  local bottom = love.graphics.getHeight() - theme.MARGIN
  for i = #notices.list, 1, -1 do
    local notice = notices.list[i]
    local shown = math.min(notice.left / SLIDE_SECONDS, 1)
    local x = (left + right - width) / 2 + (1 - shown) ^ 2 * love.graphics.getWidth()
    bottom = bottom - (draw_notice(notice, x, bottom, width) + 6) * shown
  end
end

---@param text string?
function banners.draw_badge(text)
  if not text then return end
  local width = theme.normal:getWidth(text) + 28
  local x = (love.graphics.getWidth() - width) / 2
  theme.box(theme.card, x, theme.MARGIN, width, 30, 15)
  theme.print(theme.normal, theme.warm, text, x + 14, theme.MARGIN + 7)
end

return banners
