-- Draws measurements: each gait's jump to scale, its start and its stop, and bars for what it can cross.
local svg = require "commands.plot.svg"

local WIDTH, MARGIN, GUTTER = 1000, 56, 56
local INNER = WIDTH - 2 * MARGIN
local TALLEST_JUMP, CURVE_HEIGHT, BAR_PITCH, LEGEND_PITCH = 280, 150, 20, 22
local GRID, DASHES = "#e3e0d8", "5 4"
local MOST_POINTS = 400

local BARS = {
  { title = "Widest gap", key = "widest_gap", more = "widest_gap_combined" },
  { title = "Highest ledge", key = "highest_ledge", more = "highest_ledge_combined" },
  { title = "Stopping distance", key = "stopping_distance" },
}

---@class measure.Series
---@field gait measure.Gait
---@field colour string
---@field dashed boolean it is of the pack that is compared against

---@class measure.Canvas : { [integer]: string }
---@field series measure.Series[]
---@field unit cli.Unit

local function add(canvas, element) canvas[#canvas + 1] = element end

local function heading(canvas, x, y, text)
  add(canvas, svg.text(x, y, text, { font_size = 14, font_weight = "bold" }))
end

local function label(canvas, x, y, text, anchor)
  add(canvas, svg.text(x, y, text, { fill = svg.FAINT_INK, text_anchor = anchor }))
end

local function line(canvas, x1, y1, x2, y2, colour)
  add(canvas, svg.element("line", { x1 = x1, y1 = y1, x2 = x2, y2 = y2, stroke = colour }))
end

---@param series measure.Series
---@param points string
local function stroke(series, points)
  return svg.element("polyline", {
    points = points, fill = "none", stroke = series.colour, stroke_width = series.dashed and 1.6 or 2.4,
    stroke_linejoin = "round", stroke_dasharray = series.dashed and DASHES or nil,
  })
end

--- Gaits of one name share a colour.
---@param sheets measure.Sheet[]
---@return measure.Series[]
local function series_of(sheets)
  local list, colours, count = {}, {}, 0
  for n, sheet in ipairs(sheets) do
    for _, gait in ipairs(sheet.gaits) do
      if not colours[gait.name] then count, colours[gait.name] = count + 1, svg.series_colour(count + 1) end
      list[#list + 1] = { gait = gait, colour = colours[gait.name], dashed = n > 1 }
    end
  end
  return list
end

local function legend(canvas, top, sheets)
  local y = top
  for n, sheet in ipairs(sheets) do
    local x = MARGIN
    for _, series in ipairs(canvas.series) do
      if series.dashed == (n > 1) then
        local width = 52 + 7.5 * #series.gait.name
        if x + width > WIDTH - MARGIN then x, y = MARGIN, y + LEGEND_PITCH end
        add(canvas, stroke(series, ("%g,%g %g,%g"):format(x, y - 4, x + 24, y - 4)))
        add(canvas, svg.text(x + 30, y, series.gait.name))
        x = x + width
      end
    end
    if sheets[2] then label(canvas, x, y, "in " .. sheet.pack, "start") end
    y = y + LEGEND_PITCH
  end
  return y
end

--- The largest x and y of the curves under `key`, with a little room; nil if there are none.
local function extent(canvas, key)
  local x, y = nil, nil
  for _, series in ipairs(canvas.series) do
    for _, point in ipairs(series.gait[key] or {}) do
      x, y = math.max(x or 0.05, point[1] * 1.06), math.max(y or 0.05, point[2] * 1.12)
    end
  end
  return x, y
end

--- A grid with the curves under `key`. `frame` is in pixels, and `most_x` and `most_y` in the curves' own units.
local function chart(canvas, frame, key, most_x, most_y)
  local bottom, across, up = frame.top + frame.height, frame.width / most_x, frame.height / most_y
  local x_unit, y_unit = key == "arc" and canvas.unit.per_metre or 1, canvas.unit.per_metre
  for x = 0, most_x * x_unit, svg.round_step(56 / across * x_unit) do
    local at = frame.left + x / x_unit * across
    line(canvas, at, frame.top, at, bottom, GRID)
    label(canvas, at, bottom + 16, ("%.4g"):format(x), "middle")
  end
  for y = 0, most_y * y_unit, svg.round_step(28 / up * y_unit) do
    local at = bottom - y / y_unit * up
    line(canvas, frame.left, at, frame.left + frame.width, at, y == 0 and svg.INK or GRID)
    label(canvas, frame.left - 8, at + 4, ("%.4g"):format(y), "end")
  end
  for _, series in ipairs(canvas.series) do
    local curve, points = series.gait[key] or {}, {}
    local function put(x, y) points[#points + 1] = ("%.1f,%.1f"):format(frame.left + x * across, bottom - y * up) end
    for i, point in ipairs(curve) do
      if i == #curve or (i - 1) % (#curve // MOST_POINTS + 1) == 0 then put(point[1], point[2]) end
    end
    if key == "starting" and curve[1] then put(most_x, curve[#curve][2]) end
    if curve[1] then add(canvas, stroke(series, table.concat(points, " "))) end
  end
end

local function jumps(canvas, top)
  local length, height = extent(canvas, "arc")
  if not length then return top end
  local scale = math.min(INNER / length, TALLEST_JUMP / height)
  heading(canvas, MARGIN, top, ("A running jump, to scale (%s)"):format(canvas.unit.name))
  chart(canvas, { left = MARGIN, top = top + 12, width = INNER, height = height * scale }, "arc", INNER / scale, height)
  return top + height * scale + 68
end

local function speeds(canvas, top)
  local width = (INNER - GUTTER) / 2
  local start_seconds, fastest = extent(canvas, "starting")
  if not start_seconds then return top end
  local frame = { left = MARGIN, top = top + 12, width = width, height = CURVE_HEIGHT }
  heading(canvas, frame.left, top, ("Starting: speed (%s/s) over time (s)"):format(canvas.unit.name))
  chart(canvas, frame, "starting", start_seconds * 1.2, fastest)
  frame.left = MARGIN + width + GUTTER
  heading(canvas, frame.left, top, "Stopping, with the stick released")
  chart(canvas, frame, "stopping", (extent(canvas, "stopping")), fastest)
  return top + CURVE_HEIGHT + 68
end

local function bars(canvas, left, top, width, kind)
  local most, y = 0.01, top + 10
  for _, series in ipairs(canvas.series) do
    most = math.max(most, series.gait[kind.more] or series.gait[kind.key] or 0)
  end
  local start, scale = left + 64, (width - 64 - (kind.more and 76 or 40)) / most
  heading(canvas, left, top, ("%s (%s)"):format(kind.title, canvas.unit.name))
  local function figure(metres) return ("%." .. canvas.unit.digits .. "f"):format(metres * canvas.unit.per_metre) end
  for _, series in ipairs(canvas.series) do
    local value, more = series.gait[kind.key], series.gait[kind.more]
    local function bar(length, opacity)
      add(canvas, svg.element("rect", {
        x = start, y = y + 3, width = length * scale, height = BAR_PITCH - 7, rx = 2, fill = series.colour,
        fill_opacity = opacity, stroke = series.dashed and series.colour or nil,
        stroke_dasharray = series.dashed and "3 2" or nil,
      }))
    end
    if value then
      label(canvas, start - 8, y + 14, series.gait.name, "end")
      if more then bar(more, series.dashed and 0 or 0.3) end
      bar(value, series.dashed and 0.35 or 1)
      local text = figure(value) .. (more and " / " .. figure(more) or "")
      add(canvas, svg.text(start + (more or value) * scale + 6, y + 14, text))
      y = y + BAR_PITCH
    end
  end
  return y
end

---@param sheet measure.Sheet
---@param other measure.Sheet?
---@return string
return function(sheet, other)
  local sheets, title = { sheet, other }, sheet.pack .. (other and " against " .. other.pack or "")
  local canvas = { series = series_of(sheets), unit = sheet.unit }
  add(canvas, svg.text(MARGIN, 44, title, { font_size = 22, font_weight = "bold" }))
  local subtitle = "Measured at %d Hz. A bar's second figure is with air moves: another press of jump, or a dash."
  label(canvas, MARGIN, 64, subtitle:format(sheet.tick_rate), "start")
  local top = speeds(canvas, jumps(canvas, legend(canvas, 92, sheets) + 18))
  local bottom, width = top, INNER / #BARS
  for i, kind in ipairs(BARS) do
    bottom = math.max(bottom, bars(canvas, MARGIN + (i - 1) * width, top, width - 12, kind))
  end
  return svg.document(WIDTH, math.ceil(bottom + 28), title, canvas)
end
