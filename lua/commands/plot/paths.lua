-- A picture of paths over a level's plan, with a title, a legend and a scale bar.
local level_marks = require "commands.plot.marks"
local Plan = require "commands.plot.plan"
local svg = require "commands.plot.svg"

-- In pixels.
local MAP_WIDTH, MAP_HEIGHT, MIN_WIDTH, MARGIN, HEADER, FOOTER = 1040, 860, 720, 32, 84, 84
local RAMP_WIDTH, MAX_SCALE_BAR = 170, 130
local UNITS_PER_PIXEL = 4
local UNCROWDED_SERIES = 12 -- past this many, lines get thinner and fainter

--- An unbroken stretch of one character's way.
---@class path_plot.Path
---@field [integer] number x and z, in turn
---@field series integer paths of one series share a colour
---@field fell? boolean it ends where the character fell off the level

local function dot(x, y, size, colour)
  return svg.element("circle", { cx = x, cy = y, r = 3 * size, fill = colour, stroke = "white", stroke_width = size })
end

local function cross(x, y, size)
  local arm = 3 * size
  local d = ("M%g %gl%g %gm0 %gl%g %g"):format(x - arm, y - arm, 2 * arm, 2 * arm, -2 * arm, -2 * arm, 2 * arm)
  return svg.element("path", { d = d, stroke = svg.INK, stroke_width = 1.4 * size, stroke_linecap = "round" })
end

---@param plan Plan
---@param paths path_plot.Path[]
local function draw_paths(plan, paths)
  local series = 1
  for _, path in ipairs(paths) do series = math.max(series, path.series) end
  local crowding = math.min(1, (UNCROWDED_SERIES / series) ^ 0.2)
  local lines = {
    class = "paths", fill = "none", stroke_width = 1.5 * crowding * UNITS_PER_PIXEL, stroke_opacity = 0.85 * crowding,
    stroke_linecap = "round", stroke_linejoin = "round",
  }
  local marks = { class = "marks" }
  for _, path in ipairs(paths) do
    local colour, points = svg.series_colour(path.series), {}
    for i = 1, #path, 2 do points[#points + 1] = ("%d,%d"):format(plan:project(path[i], path[i + 1])) end
    lines[#lines + 1] = svg.element("polyline", { points = table.concat(points, " "), stroke = colour })
    local x, y = plan:project(path[1], path[2])
    marks[#marks + 1] = dot(x, y, UNITS_PER_PIXEL * crowding, colour)
    x, y = plan:project(path[#path - 1], path[#path])
    marks[#marks + 1] = path.fell and cross(x, y, UNITS_PER_PIXEL * crowding) or nil
  end
  return svg.element("g", lines) .. "\n" .. svg.element("g", marks)
end

---@param plan Plan
local function height_legend(plan)
  local count = plan.highest - plan.lowest + 1
  local group = { svg.text(0, -8, "Floor height") }
  for i = 0, count - 1 do
    local x = i * RAMP_WIDTH / count
    group[#group + 1] =
      svg.element("rect", { x = x, width = RAMP_WIDTH - x, height = 10, fill = plan:colour(plan.lowest + i) })
  end
  group[#group + 1] = svg.text(0, 26, (count > 1 and "≤ %g m" or "%g m"):format(plan.lowest * plan.band_metres))
  if count > 1 then
    local label = ("≥ %g m"):format(plan.highest * plan.band_metres)
    group[#group + 1] = svg.text(RAMP_WIDTH, 26, label, { text_anchor = "end" })
  end
  return svg.element("g", group)
end

local function marks_legend()
  local colour = svg.series_colour(1)
  return svg.element("g", {
    transform = ("translate(%d 0)"):format(RAMP_WIDTH + 40),
    svg.element("path", { d = "M0 -4h26", stroke = colour, stroke_width = 1.5 }),
    dot(0, -4, 1, colour),
    svg.text(36, 0, "A path, from its start"),
    cross(13, 16, 1),
    svg.text(36, 20, "Fell off the level"),
  })
end

local function scale_bar(right, pixels_per_metre)
  local metres = svg.round_step(MAX_SCALE_BAR / 2.5 / pixels_per_metre)
  local length = metres * pixels_per_metre
  return svg.element("g", {
    text_anchor = "end",
    svg.text(right, -8, "+X is right, -Z is up"),
    svg.element("path", { d = ("M%g 2v7h%.1fv-7"):format(right, -length), fill = "none", stroke = svg.INK }),
    svg.text(right - length / 2, 26, ("%g m"):format(metres), { text_anchor = "middle" }),
  })
end

---@param faces Faces
---@param paths path_plot.Path[]
---@param title string
---@param subtitle string
---@return string svg
return function(faces, paths, title, subtitle)
  local across, down = faces.max[1] - faces.min[1], faces.max[3] - faces.min[3]
  local pixels_per_metre = math.min(MAP_WIDTH / across, MAP_HEIGHT / down)
  local width = math.max(MIN_WIDTH, math.ceil(across * pixels_per_metre) + 2 * MARGIN)
  local height = HEADER + math.ceil(down * pixels_per_metre) + FOOTER
  local plan = Plan.new(faces, pixels_per_metre * UNITS_PER_PIXEL)
  local volumes, names = level_marks.draw(plan, faces.marks or {}, UNITS_PER_PIXEL)
  return svg.document(width, height, title, {
    svg.heading(MARGIN, title, subtitle),
    svg.element("g", {
      transform = ("translate(%g %g) scale(%g)"):format((width - across * pixels_per_metre) / 2, HEADER,
        1 / UNITS_PER_PIXEL),
      plan:draw(0.8 * UNITS_PER_PIXEL),
      volumes, draw_paths(plan, paths), names,
    }),
    svg.element("g", {
      transform = ("translate(%d %d)"):format(MARGIN, height - 44), fill = svg.FAINT_INK,
      height_legend(plan), marks_legend(), scale_bar(width - 2 * MARGIN, pixels_per_metre),
    }),
  })
end
