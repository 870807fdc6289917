-- The key card: the pack's buttons, then the sandbox's own keys.
local bindings = require "bindings"
local input = require "input"
local theme = require "hud.theme"

local WIDTH = 250
local ROW_HEIGHT, MIN_ROW_HEIGHT = 20, 14
local CAPS_WIDTH, MIN_NOTE_WIDTH = 76, 30
local CAP, CAP_DOWN = { 1, 1, 1, 0.16 }, { 0.2, 0.5, 0.95, 0.95 }

---@class playtest.KeyRow
---@field cap? string without one, the row is a heading
---@field text string
---@field note? string
---@field lit? boolean

local function name_of(key, pad)
  if input.on_pad and pad then return bindings.pad_name(pad) end
  return key and bindings.key_name(key) or "no key"
end

---@param game playtest.Game
---@param actions playtest.Action[]
---@return playtest.KeyRow[]
local function rows_of(game, actions)
  local wasd = ("wasd"):gsub(".", bindings.key_name)
  local rows = {
    { cap = input.on_pad and "Left stick" or wasd, text = "move" },
    game.camera.view == "flat" and { cap = "Wheel", text = "zoom" }
      or input.on_pad and { cap = "Right stick", text = "look" }
      or game.routes and { cap = "Click", text = "send", note = "Shift: go yourself" }
      or love.mouse.getRelativeMode() and { cap = "Esc", text = "free the mouse" }
      or { cap = "Click", text = "look", note = "or arrow keys" },
  }
  for _, binding in ipairs(game.bindings) do
    rows[#rows + 1] = {
      cap = name_of(binding.key, binding.pad), text = binding.button, note = binding.does,
      lit = input.is_down(binding.key, binding.pad),
    }
  end
  rows[#rows + 1] = { text = "SANDBOX" }
  for _, action in ipairs(actions) do
    if action.text then
      local cap = action.cap or name_of(action.key, action.pad)
      rows[#rows + 1] = { cap = cap, text = action.text, lit = action.is_on and action.is_on(game) }
    end
  end
  return rows
end

---@param row playtest.KeyRow
local function draw_row(row, x, y, width, height)
  if not row.cap then return theme.print(theme.tiny, theme.dim, row.text, x + CAPS_WIDTH, y + height - 15) end
  local cap_width = math.max(theme.tiny:getWidth(row.cap) + 10, 18)
  local cap_x, middle = x + CAPS_WIDTH - 8 - cap_width, y + height / 2 - 1
  theme.box(row.lit and CAP_DOWN or CAP, cap_x, y, cap_width, height - 2, 4)
  theme.print(theme.tiny, theme.text, row.cap, cap_x + (cap_width - theme.tiny:getWidth(row.cap)) / 2, middle - 6)
  theme.paragraph(theme.small, theme.text, row.text, x + CAPS_WIDTH, middle - 7, width - CAPS_WIDTH, 1)
  local used = CAPS_WIDTH + theme.small:getWidth(row.text) + 7
  if not row.note or width - used < MIN_NOTE_WIDTH then return end
  theme.paragraph(theme.tiny, theme.dim, row.note, x + used, middle - 5, width - used, 1)
end

local key_card = { WIDTH = WIDTH }

--- A pack with more buttons than fit gets further columns.
---@param game playtest.Game
---@param actions playtest.Action[]
function key_card.draw(game, actions)
  local window_width, window_height = love.graphics.getDimensions()
  local rows = game.shows.keys and rows_of(game, actions) or { { cap = "F1", text = "keys" } }
  local room = window_height - 2 * (theme.MARGIN + theme.PADDING)
  local height = math.max(math.min(ROW_HEIGHT, math.floor(room / #rows)), MIN_ROW_HEIGHT)
  local per_column = math.floor(room / height)
  for column = 1, math.ceil(#rows / per_column) do
    local first, last = (column - 1) * per_column + 1, math.min(column * per_column, #rows)
    local x, y = window_width - column * (WIDTH + theme.MARGIN), theme.MARGIN
    if game.shows.keys then
      theme.box(theme.card, x, y, WIDTH, (last - first + 1) * height + 2 * theme.PADDING - 2)
    else
      x = window_width - theme.MARGIN - CAPS_WIDTH - 52
      theme.box(theme.card, x + 52, y, CAPS_WIDTH, height + 2 * theme.PADDING - 2)
    end
    for i = first, last do
      draw_row(rows[i], x + theme.PADDING, y + theme.PADDING + (i - first) * height, WIDTH - 2 * theme.PADDING, height)
    end
  end
end

return key_card
