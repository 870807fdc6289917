-- The colours, fonts and small pieces that everything over the 3D view is made of.
local notices = require "notices"
local utf8 = require "utf8"

local graphics = love.graphics

local theme = {
  MARGIN = 14,
  PADDING = 12,

  card = { 0.06, 0.08, 0.12, 0.88 },
  well = { 1, 1, 1, 0.1 },
  text = { 0.94, 0.96, 0.98 },
  dim = { 0.62, 0.68, 0.76 },
  plain = { 0.4, 0.72, 1 },
  good = { 0.36, 0.87, 0.55 },
  warm = { 1, 0.8, 0.3 },
  bad = { 1, 0.45, 0.42 },

  tiny = graphics.newFont(10),
  small = graphics.newFont(12),
  normal = graphics.newFont(14),
  large = graphics.newFont(20),
}

---@param color number[]
---@param radius number?
function theme.box(color, x, y, width, height, radius)
  graphics.setColor(color)
  radius = math.min(radius or 8, width / 2, height / 2)
  graphics.rectangle("fill", x, y, width, height, radius, radius, 6)
end

---@param font love.Font
---@param color number[]
---@param text string
---@param width number? given, the text ends that far to the right
function theme.print(font, color, text, x, y, width)
  text = notices.printable(text)
  graphics.setFont(font)
  graphics.setColor(color)
  graphics.print(text, math.floor(width and x + width - font:getWidth(text) or x), math.floor(y))
end

--- Breaks a text into at most `most` lines.
---@param font love.Font
---@param text string
---@param width number
---@param most integer
---@return string[] lines
---@return number width of the widest
function theme.wrap(font, text, width, most)
  local widest, lines = font:getWrap(notices.printable(text), width)
  if #lines <= most then return lines, widest end
  local last = lines[most] .. lines[most + 1]
  while last ~= "" and font:getWidth(last .. "…") > width do last = last:sub(1, utf8.offset(last, -1) - 1) end
  lines[most] = last .. "…"
  for i = #lines, most + 1, -1 do lines[i] = nil end
  return lines, width
end

--- Draws wrapped text, and returns its height.
---@param font love.Font
---@param color number[]
---@param text string
---@param most integer lines
---@return number
function theme.paragraph(font, color, text, x, y, width, most)
  local lines = theme.wrap(font, text, width, most)
  theme.print(font, color, table.concat(lines, "\n"), x, y)
  return #lines * font:getHeight()
end

--- Draws a card behind contents whose height is known only once they are laid out. Returns its height.
---@param contents fun(x: number, y: number, width: number): number draws, and gives the y at which it ended
---@return number
function theme.card_of(x, y, width, contents)
  local padding = theme.PADDING
  graphics.setScissor(0, 0, 0, 0)
  local height = contents(x + padding, 0, width - 2 * padding) + 2 * padding
  graphics.setScissor()
  theme.box(theme.card, x, y, width, height)
  contents(x + padding, y + padding, width - 2 * padding)
  return height
end

return theme
