-- A survey over the plan of each storey, or over a map from the side.
local cli = require "commands.terminal.cli"
local Faces = require "commands.level.faces"
local level_marks = require "commands.plot.marks"
local Plan = require "commands.plot.plan"
local report = require "commands.explore.report"
local side_plot = require "commands.plot.side"
local storeys_of = require "commands.explore.storeys"
local svg = require "commands.plot.svg"
local units = require "commands.terminal.units"

-- In pixels.
local WIDTH, MOST_HEIGHT, MARGIN, HEADER, CAPTION = 1200, 820, 40, 110, 40
local UNITS_PER_PIXEL = 4
local MOST_ZOOM = 32 -- pixels to a metre
local ROW = 1 << 32

local FLOORS = { { 214, 210, 200 }, { 236, 233, 226 } } -- from low to high
local STOOD, OPENED, CLOSED, HAZARD = "#1565d8", "#0a9a3c", "#c72c7e", "#d6331f"

--- Where a place is drawn, in whole units.
---@alias explore.Projection fun(place: number[]): integer, integer

--- The squares of a grid that hold a place, and those between two that do, which would otherwise speckle a floor.
---@param project explore.Projection
---@return table<integer, true> squares by ROW times their row, plus their column
local function squares_of(places, project, side)
  local held, squares = {}, {}
  for _, place in ipairs(places) do
    local x, y = project(place)
    held[math.floor(y / side + 0.5) * ROW + math.floor(x / side + 0.5) + ROW // 2] = true
  end
  for key in pairs(held) do
    squares[key] = true
    for _, step in ipairs { 1, ROW } do squares[key + step] = squares[key + step] or held[key + 2 * step] end
  end
  return squares
end

--- Covers places that are `side` units apart, with a rectangle for each run of squares.
---@param project explore.Projection
local function draw_cover(places, project, side, colour, opacity)
  local squares, parts = squares_of(places, project, side), {}
  for key in pairs(squares) do
    local length = 0
    while not squares[key - 1] and squares[key + length] do length = length + 1 end
    if length > 0 then
      parts[#parts + 1] = ("M%d %dh%dv1h-%dz"):format(key % ROW - ROW // 2, key // ROW, length, length)
    end
  end
  table.sort(parts)
  local transform = ("scale(%g) translate(-0.5 -0.5)"):format(side)
  return svg.element("path", { d = table.concat(parts), fill = colour, opacity = opacity, transform = transform })
end

local function is_in(storey, place) return place[2] >= storey.low and place[2] < storey.high end

local function draw_pin(x, y, text, colour, pixel)
  local style = { fill = colour, font_size = 12 * pixel, font_weight = "bold", text_anchor = "middle" }
  local halo = { stroke = "white", stroke_width = 3 * pixel, stroke_linejoin = "round" }
  for key, value in pairs(style) do halo[key] = value end
  local dot = { cx = x, cy = y, r = 4.5 * pixel, fill = colour, stroke = "white", stroke_width = pixel }
  return svg.element("circle", dot) .. svg.text(x, y - 8 * pixel, text, halo) .. svg.text(x, y - 8 * pixel, text, style)
end

---@param run explore.Run
---@param storey explore.Storey
---@param project explore.Projection
---@param side number the places' spacing, and `pixel` a pixel, in the projection's units
local function draw_survey(run, storey, project, side, pixel)
  local group = { class = "survey", draw_cover(storey, project, side, STOOD, 0.4) }
  for _, change in ipairs(run.other and { { run.opened, OPENED }, { run.closed, CLOSED } } or {}) do
    local places = {}
    for _, patch in ipairs(change[1]) do
      for _, place in ipairs(patch) do places[#places + 1] = is_in(storey, place) and place or nil end
    end
    group[#group + 1] = draw_cover(places, project, side, change[2], 0.85)
  end
  local function pin(place, text, colour)
    local x, y = project(place)
    group[#group + 1] = is_in(storey, place) and draw_pin(x, y, text, colour, pixel) or nil
  end
  pin(run.spawn.position, "start", svg.INK)
  for i, hazard in ipairs(run.hazards) do pin(hazard.position, ("%d %s"):format(i, hazard.kind), HAZARD) end
  return svg.element("g", group)
end

--- The level's faces that reach into a storey.
---@param faces Faces
---@param storey explore.Storey
---@return Faces
local function faces_of(faces, storey)
  local function within(triangles)
    local kept = { area = 0, overhead = triangles.overhead }
    for _, t in ipairs(triangles) do
      if math.max(t[2], t[5], t[8]) >= storey.low and math.min(t[2], t[5], t[8]) < storey.high then
        kept[#kept + 1], kept.area = t, kept.area + t.area
      end
    end
    return kept
  end
  local floors = {}
  for i, patch in ipairs(faces.floors) do floors[i] = within(patch) end
  return setmetatable({ floors = floors, walls = within(faces.walls) }, { __index = faces })
end

---@param storey explore.Storey
local function caption_of(storey)
  local low, high = math.huge, -math.huge
  for _, place in ipairs(storey) do low, high = math.min(low, place[2]), math.max(high, place[2]) end
  if not storey[1] then return "Nothing was stood on" end
  return (high - low < 0.1 and "At a height of %.1f m" or "At heights from %.1f to %.1f m"):format(low + 0.001, high)
end

---@param run explore.Run
local function draw_legend(run, pixels_per_metre)
  local keys = { { "Stood on", STOOD, 0.4 }, { "Not found", svg.blend(FLOORS, 0.5), 1 } }
  if run.other then keys[3], keys[4] = { "Opened", OPENED, 0.85 }, { "Closed", CLOSED, 0.85 } end
  local group, metres = { fill = svg.FAINT_INK }, svg.round_step(60 / pixels_per_metre)
  for i, key in ipairs(keys) do
    local x = MARGIN + 110 * (i - 1)
    group[i] = svg.element("rect", { x = x, y = 76, width = 14, height = 14, fill = key[2], opacity = key[3] })
      .. svg.text(x + 20, 88, key[1])
  end
  local right, length = WIDTH - MARGIN, metres * pixels_per_metre
  local bar = { d = ("M%g 80v7h%.1fv-7"):format(right, -length), fill = "none", stroke = svg.INK }
  group[#group + 1] = svg.element("path", bar)
    .. svg.text(right - length - 8, 88, ("+X is right, -Z is up; %g m"):format(metres), { text_anchor = "end" })
  return svg.element("g", group)
end

---@param run explore.Run
local function plot_storeys(run, title, subtitle)
  local faces, marks = Faces.of(run.level.world, run.level), level_marks.of(run.level)
  local across, down = math.max(faces.max[1] - faces.min[1], 1), math.max(faces.max[3] - faces.min[3], 1)
  local spacing = math.max(0.5, 2 * math.max(across, down) / WIDTH)
  local storeys = storeys_of(run.survey:places(spacing), spacing)
  local columns = storeys[2] and across < 2 * down and 2 or 1
  local room = (WIDTH - MARGIN) / columns
  local zoom = math.min((room - MARGIN) / across, MOST_HEIGHT / down, MOST_ZOOM)
  local drawn = {
    svg.heading(MARGIN, title, subtitle),
    draw_legend(run, zoom),
  }
  local row_height = CAPTION + down * zoom + MARGIN
  for i, storey in ipairs(storeys) do
    local plan, here = Plan.new(faces_of(faces, storey), zoom * UNITS_PER_PIXEL), {}
    function plan:colour(band) return svg.blend(FLOORS, (band - self.lowest) / (self.highest - self.lowest + 1)) end
    for _, mark in ipairs(marks) do here[#here + 1] = mark.colour and is_in(storey, mark.at) and mark or nil end
    local volumes, names = level_marks.draw(plan, here, UNITS_PER_PIXEL)
    local left, top = MARGIN + (i - 1) % columns * room, HEADER + (i - 1) // columns * row_height
    local function project(place) return plan:project(place[1], place[3]) end
    drawn[#drawn + 1] = svg.text(left, top + 12, caption_of(storey), { font_size = 14, font_weight = "bold" })
    drawn[#drawn + 1] = svg.element("g", {
      transform = ("translate(%g %g) scale(%g)"):format(left, top + CAPTION, 1 / UNITS_PER_PIXEL),
      svg.element("rect", {
        width = across * plan.units_per_metre, height = down * plan.units_per_metre, fill = "none", stroke = "#d5d5d0",
        stroke_width = UNITS_PER_PIXEL,
      }),
      plan:draw(0.8 * UNITS_PER_PIXEL), volumes, names,
      draw_survey(run, storey, project, spacing * plan.units_per_metre, UNITS_PER_PIXEL),
    })
  end
  return svg.document(WIDTH, math.ceil(HEADER + math.ceil(#storeys / columns) * row_height), title, drawn)
end

---@param run explore.Run
---@return string svg
return function(run)
  local given = run.given
  local title, subtitle = cli.file_name(given.level), report.effort(run)
  if run.other then subtitle = subtitle .. ", against " .. given.against end
  if not given.tile_pixels then return plot_storeys(run, title, subtitle) end
  local all = run.survey:places() --[[@as explore.Storey]]
  all.low, all.high = -math.huge, math.huge
  subtitle = subtitle .. (run.other and "; blue was stood on, green opened, pink closed" or "; blue was stood on")
  return side_plot(run.level, {}, units.of(given) or units.METRES, title, subtitle, function(zoom)
    return draw_survey(run, all, function(place) return place[1] * zoom, -place[2] * zoom end, zoom / 2, 1)
  end)
end
