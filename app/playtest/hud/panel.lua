-- The panel: what the character is doing, what its rules say, and why its last press did nothing.
local Figure = require "draw.figure"
local Log = require "log"
local theme = require "hud.theme"
local vector = require "vector"

local WIDTH = 280
local GRAPH_HEIGHT, GRAPH_SECONDS = 46, 4
local CHIP_HEIGHT, CHIP_GAP, CHIP_ROWS = 18, 4, 5
local MOST_STATS, MOST_VARS, ROW_HEIGHT = 6, 8, 14
local FRESH_SECONDS = 4 -- for which a refusal, or a line of the log, stays bright
local STATE_CHIP = { 0.2, 0.45, 0.85, 0.75 }
local STAT_COLORS = { health = theme.bad, energy = theme.warm, stamina = theme.warm, breath = theme.plain }

local graphics = love.graphics

---@alias playtest.Section fun(session: playtest.Session, x: number, y: number, width: number): number

local function heading(text, x, y)
  theme.print(theme.tiny, theme.dim, text, x, y + 9)
  return y + 24
end

---@type playtest.Section
local function title(session, x, y, width)
  theme.paragraph(theme.normal, theme.text, session.pack.name, x, y, width, 1)
  local feet, scale = { session.hero:position() }, session.level.metres_per_pixel
  local place = (scale and ("%.0f, %.0f px"):format(feet[1] / scale, -feet[2] / scale) or vector.words(feet))
    .. " on " .. session.level.name
  return y + 24 + theme.paragraph(theme.tiny, theme.dim, place, x, y + 18, width, 1)
end

---@type playtest.Section
local function gait(session, x, y, width)
  local hero = session.hero
  local speed, queued, motion = ("%.2f"):format(hero:planar_speed()), hero:queued_gait(), hero:motion()
  theme.print(theme.large, theme.text, speed, x, y)
  theme.print(theme.small, theme.dim, "m/s", x + theme.large:getWidth(speed) + 5, y + 8)
  theme.print(theme.normal, queued and theme.warm or theme.text, hero:gait() .. (queued and ", then " .. queued or ""),
    x, y - 3, width)
  theme.print(theme.tiny, theme.dim, motion, x, y + 14, width)
  theme.box(Figure.SHIRTS[motion] or theme.dim, x + width - theme.tiny:getWidth(motion) - 12, y + 17, 7, 7)
  return y + 31
end

---@type playtest.Section
local function graph(session, x, y, width)
  local now, span = session.world:tick(), GRAPH_SECONDS * session.world:tick_rate()
  local fastest, points = 0, {}
  for tick = now - span, now do fastest = math.max(fastest, session:speed_at(tick)) end
  local top = math.max(8, 4 * math.ceil(fastest / 4))
  theme.box(theme.well, x, y, width, GRAPH_HEIGHT, 4)
  graphics.setColor(theme.plain[1], theme.plain[2], theme.plain[3], 0.25)
  for tick = now - span + now % 2, now - 1, 2 do
    local px, rise = x + width * (1 - (now - tick) / span), session:speed_at(tick) / top * (GRAPH_HEIGHT - 4)
    graphics.rectangle("fill", px, y + GRAPH_HEIGHT - 1 - rise, 2 * width / span, rise)
    points[#points + 1], points[#points + 2] = px, y + GRAPH_HEIGHT - 1 - rise
  end
  graphics.setColor(theme.plain)
  graphics.setLineWidth(1.5)
  graphics.line(points)
  theme.print(theme.tiny, theme.dim, ("peak %.2f"):format(fastest), x + 5, y + 2)
  return y + GRAPH_HEIGHT + 2
end

---@type playtest.Section
local function stats(session, x, y, width)
  local hero = session.hero
  for i, stat in ipairs(hero:stats()) do
    if i > MOST_STATS then break end
    local value, most = hero:stat(stat), hero:stat_max(stat)
    theme.paragraph(theme.small, theme.text, stat, x, y + 5, 70, 1)
    theme.box(theme.well, x + 72, y + 9, width - 106, 7)
    if value > 0 then theme.box(STAT_COLORS[stat] or theme.good, x + 72, y + 9, (width - 106) * value / most, 7) end
    theme.print(theme.small, theme.dim, (most < 10 and "%.1f" or "%.0f"):format(value), x, y + 5, width)
    y = y + 18
  end
  return y + 2
end

--- Keeps room for `least_rows`, so that what is below does not jump about.
local function chips(names, color, least_rows, x, y, width)
  local used, rows = 0, 1
  for _, name in ipairs(names) do
    local lines, text_width = theme.wrap(theme.tiny, name, width - 12, 1)
    if used > 0 and used + text_width + 12 > width then used, rows = 0, rows + 1 end
    if rows > CHIP_ROWS then break end
    local top = y + (rows - 1) * (CHIP_HEIGHT + CHIP_GAP)
    theme.box(color, x + used, top, text_width + 12, CHIP_HEIGHT, 5)
    theme.print(theme.tiny, theme.text, lines[1], x + used + 6, top + 3)
    used = used + text_width + 12 + CHIP_GAP
  end
  return y + math.max(math.min(rows, CHIP_ROWS), least_rows) * (CHIP_HEIGHT + CHIP_GAP) - CHIP_GAP
end

---@type playtest.Section
local function states_and_tags(session, x, y, width)
  local states, is_state, tags = session.hero:states(), {}, {}
  for _, state in ipairs(states) do is_state[state] = true end
  for _, tag in ipairs(session.hero:tags()) do tags[#tags + 1] = not is_state[tag] and tag or nil end
  y = chips(states, STATE_CHIP, 1, x, heading("STATES", x, y), width)
  return chips(tags, theme.well, 2, x, heading("TAGS", x, y), width)
end

--- Where there are too many, those that changed last are shown.
---@type playtest.Section
local function vars(session, x, y, width)
  local hero, rows = session.hero, {}
  for i, name in ipairs(hero:vars()) do
    local value = { hero:var(name) }
    local row = session.shown_vars[name] or { name = name }
    local text = Log.show(value[2] and value or value[1])
    if text ~= row.text then row.text, row.changed = text, row.text and session.world:tick() or -1 end
    session.shown_vars[name], rows[i] = row, row
  end
  if not rows[1] then return y end
  y = heading(#rows > MOST_VARS and ("VARS: %d OF %d"):format(MOST_VARS, #rows) or "VARS", x, y)
  table.sort(rows, function(a, b) return a.changed > b.changed or a.changed == b.changed and a.name < b.name end)
  for i = #rows, MOST_VARS + 1, -1 do rows[i] = nil end
  table.sort(rows, function(a, b) return a.name < b.name end)
  for _, row in ipairs(rows) do
    theme.paragraph(theme.tiny, theme.dim, row.name, x, y, math.max(width - theme.tiny:getWidth(row.text) - 8, 60), 1)
    theme.print(theme.tiny, theme.text, row.text, x, y, width)
    y = y + ROW_HEIGHT
  end
  return y
end

---@type playtest.Section
local function log(session, x, y, width)
  if not session.log.lines[1] then return y end
  y = heading("PRINTED AND EMITTED", x, y)
  for _, line in ipairs(session.log.lines) do
    local fresh = session.world:tick() - line.tick < FRESH_SECONDS * session.world:tick_rate()
    local text = line.times > 1 and ("%d x %s"):format(line.times, line.text) or line.text
    theme.paragraph(theme.tiny, fresh and theme.text or theme.dim, text, x, y, width, 1)
    y = y + ROW_HEIGHT
  end
  return y
end

---@type playtest.Section
local function refusal(session, x, y, width)
  local last = session.refusal
  if not last then return y end
  local age = math.max(session.world:tick() - last.tick, 0) / session.world:tick_rate()
  y = heading(("LAST REFUSAL: %s, %.0f s ago"):format(last.button, age), x, y)
  local room = math.floor((graphics.getHeight() - y - 60) / theme.small:getHeight())
  return y + theme.paragraph(theme.small, age < FRESH_SECONDS and theme.warm or theme.dim, last.reason, x, y, width,
    math.max(room, 4))
end

local panel = { WIDTH = WIDTH }

---@param session playtest.Session
function panel.draw(session)
  theme.card_of(theme.MARGIN, theme.MARGIN, WIDTH, function(x, y, width)
    for _, section in ipairs { title, gait, graph, stats, states_and_tags, vars, log, refusal } do
      y = section(session, x, y, width)
    end
    return y
  end)
end

return panel
