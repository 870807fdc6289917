-- A picture of one character's way under the recorded rules and under others: from above, and height and speed in time.
local cli = require "commands.terminal.cli"
local ground = require "commands.plot.ground"
local svg = require "commands.plot.svg"

-- In pixels.
local MARGIN, TOP, MAP_SIZE, CHART_LEFT, CHART_WIDTH, CHART_HEIGHT, CHART_GAP = 32, 122, 520, 630, 520, 225, 70

-- A longer recording is shown from a little before the paths part.
local MOST_SECONDS, LEAD_SECONDS = 30, 3
local LEAST_MAP_METRES = 4

local OLD = { stroke = svg.FAINT_INK, stroke_width = 3.5, stroke_opacity = 0.55 }
local NEW = { stroke = svg.series_colour(1), stroke_width = 1.6 }

--- One sample a tick: { seconds, x, y, z, level speed }.
local function trace(playback, id, first, last)
  local samples, rate = {}, playback.world:tick_rate()
  cli.check(playback.replay:seek(first))
  repeat
    local tick, c = playback.world:tick(), playback:characters()[id]
    if c then
      local x, y, z = c:position()
      samples[#samples + 1] = { tick / rate, x, y, z, c:planar_speed() }
    end
  until tick >= last or not playback:step()
  return samples
end

local function extent(paths, column)
  local low, high = math.huge, -math.huge
  for _, path in ipairs(paths) do
    for _, sample in ipairs(path) do low, high = math.min(low, sample[column]), math.max(high, sample[column]) end
  end
  return low, high
end

local function line(path, style, project)
  local fields, points = { fill = "none", stroke_linejoin = "round", stroke_linecap = "round", class = "path" }, {}
  for index, sample in ipairs(path) do points[index] = ("%.1f,%.1f"):format(project(sample)) end
  for key, value in pairs(style) do fields[key] = value end
  fields.points = table.concat(points, " ")
  return svg.element("polyline", fields)
end

local function frame(title, width, height)
  return svg.text(0, -10, title, { font_size = 14, font_weight = "bold" }) .. "\n"
    .. svg.element("rect", { width = width, height = height, fill = "none", stroke = svg.FAINT_INK })
end

local function from_above(world, paths, parting)
  local west, east = extent(paths, 2)
  local north, south = extent(paths, 4)
  local low, high = extent(paths, 3)
  local size = math.max(east - west, south - north, LEAST_MAP_METRES) * 1.15
  local left, top, scale = (west + east - size) / 2, (north + south - size) / 2, MAP_SIZE / size
  local function project(sample) return (sample[2] - left) * scale, (sample[4] - top) * scale end
  local function mark(sample, radius, fill, stroke)
    local x, y = project(sample)
    return svg.element("circle", { cx = x, cy = y, r = radius, fill = fill, stroke = stroke, stroke_width = 1.5 })
  end
  local bar = svg.round_step(size / 10)
  local x, y = project(paths[1][1])
  return svg.element("g", {
    transform = ("translate(%d %d)"):format(MARGIN, TOP),
    ground(world, { left = left, top = top, size = size, low = low, high = high }, MAP_SIZE),
    frame("From above", MAP_SIZE, MAP_SIZE),
    line(paths[1], OLD, project), line(paths[2], NEW, project),
    mark(paths[1][#paths[1]], 5, svg.FAINT_INK, "white"), mark(paths[2][#paths[2]], 3.5, NEW.stroke, "white"),
    svg.text(x + 10, y + 4, "start"),
    svg.element("path",
      { d = ("M0 %dv7h%.1fv-7"):format(MAP_SIZE + 10, bar * scale), fill = "none", stroke = svg.INK }),
    svg.text(bar * scale + 8, MAP_SIZE + 19, ("%g m"):format(bar), { fill = svg.FAINT_INK }),
    svg.text(MAP_SIZE, MAP_SIZE + 19, "+X is right, -Z is up; higher ground is darker",
      { fill = svg.FAINT_INK, text_anchor = "end" }),
    parting and mark(parting, 7, "none", svg.INK),
  })
end

local function chart(title, paths, column, top, marked_seconds)
  local first, last = extent(paths, 1)
  local low, high = extent(paths, column)
  local step = svg.round_step(math.max(high - low, 0.5) / 5)
  low, high = math.floor(low / step + 0.01) * step, (math.floor(high / step) + 1) * step
  local function x_of(seconds) return (seconds - first) / math.max(last - first, 1e-9) * CHART_WIDTH end
  local function y_of(value) return (high - value) / (high - low) * CHART_HEIGHT end
  local function project(sample) return x_of(sample[1]), y_of(sample[column]) end
  local group, faint = { transform = ("translate(%d %d)"):format(CHART_LEFT, top) }, svg.FAINT_INK
  for index = 0, math.floor((high - low) / step + 0.5) do
    local y = y_of(low + index * step)
    group[#group + 1] = svg.element("path", { d = ("M0 %.1fh%d"):format(y, CHART_WIDTH), stroke = "#e4e2db" })
    group[#group + 1] = svg.text(-6, y + 4, ("%g"):format(low + index * step), { text_anchor = "end", fill = faint })
  end
  local pace = svg.round_step(math.max(last - first, 0.1) / 8)
  for index = math.ceil(first / pace), math.floor(last / pace) do
    group[#group + 1] = svg.text(x_of(index * pace), CHART_HEIGHT + 19, ("%g s"):format(index * pace),
      { text_anchor = "middle", fill = faint })
  end
  group[#group + 1] = frame(title, CHART_WIDTH, CHART_HEIGHT)
  group[#group + 1] = line(paths[1], OLD, project)
  group[#group + 1] = line(paths[2], NEW, project)
  group[#group + 1] = marked_seconds and svg.element("path",
    { d = ("M%.1f 0v%d"):format(x_of(marked_seconds), CHART_HEIGHT), stroke = svg.INK, stroke_dasharray = "3 3" })
  return svg.element("g", group)
end

local function legend(marked)
  local function sample(x, style) return line({ { x }, { x + 28 } }, style, function(point) return point[1], -4 end) end
  return svg.element("g", {
    transform = ("translate(%d 84)"):format(MARGIN),
    sample(0, OLD), svg.text(36, 0, "As recorded"), sample(140, NEW), svg.text(176, 0, "Under the new rules"),
    marked and svg.element("circle", { cx = 338, cy = -4, r = 7, fill = "none", stroke = svg.INK, stroke_width = 1.5 })
      .. svg.element("path", { d = "M354 -12v16", stroke = svg.INK, stroke_dasharray = "3 3" })
      .. svg.text(364, 0, marked),
  })
end

---@param given table<string, any> the command's arguments
---@param old Playback
---@param new Playback
---@param story replay_compare.Story
---@return string svg
return function(given, old, new, story)
  local file, rules, id = given.file, given.rules, story.id or story.seen[1]
  local rate, tick = old.world:tick_rate(), story.parted or story.tick
  local first = math.max(story.known[id] - 1, old.first_tick)
  local is_cut = old.last_tick - first > MOST_SECONDS * rate
  if is_cut and tick then first = math.max(first, tick - LEAD_SECONDS * rate) end
  local last = is_cut and first + MOST_SECONDS * rate or math.huge
  local paths, parting = { trace(old, id, first, last), trace(new, id, first, last) }, nil
  for _, sample in ipairs(paths[1]) do parting = parting or tick and sample[1] >= tick / rate and sample or nil end
  local title = ("%s under %s"):format(cli.file_name(file), rules)
  local subtitle = ("Character %d%s%s"):format(id, story.tick and ", which first differs at " .. old:moment(story.tick)
    or ", which behaves the same", is_cut and ("; at most %d s are shown"):format(MOST_SECONDS) or "")
  return svg.document(CHART_LEFT + CHART_WIDTH + MARGIN, TOP + MAP_SIZE + 56, title, {
    svg.heading(MARGIN, title, subtitle),
    legend(tick and (story.parted and "The paths part" or "The first difference") .. ", at tick " .. tick),
    from_above(old.world, paths, parting),
    chart("Height of the feet (m)", paths, 3, TOP, parting and parting[1]),
    chart("Level speed (m/s)", paths, 5, TOP + CHART_HEIGHT + CHART_GAP, parting and parting[1]),
  })
end
