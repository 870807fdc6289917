-- Draws a lap: the path from above and from the side, coloured by state, then speed and stats over time.
local svg = require "commands.plot.svg"

-- In pixels, and then the part of the world that is drawn, in metres.
local WIDTH, LEFT, RIGHT, CHART_HEIGHT = 1200, 64, 36, 110
local MIN_X, MAX_X, MIN_Z, MAX_Z = -2, 61, -8, 15
local SCALE = (WIDTH - LEFT - RIGHT) / (MAX_X - MIN_X)

local GROUND, STONE, OUTLINE, MOVING, WATER, GRID = "#ece8df", "#d3cdbf", "#aaa291", "#e9d8a6", "#bfe0f2", "#e3e0d8"

local KINDS = {
  { "Run", "#46545f", "Movement.Run", "(standing)" },
  { "Sprint", "#e8890c", "Movement.Run.Sprint" },
  { "Crouch", "#8a4b1f", "Movement.Crouch" },
  { "Jump or fall", "#9a9400", "Movement.Jump", "Body.Airborne" },
  { "Parkour", "#d6452f", "Movement.Parkour" },
  { "Dash", "#a72cc7", "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge" },
  { "Ladder", "#1b8a4b", "UnusualSkills.OnLadder", "UnusualSkills.LadderSpeed", "UnusualSkills.LadderForceDown" },
  { "Swim", "#0097b2", "Movement.Swim" },
  { "Head under water", "#1538b8", "Effects.HeadUnderWater" },
}

local COLOUR_OF = {}
for _, kind in ipairs(KINDS) do
  for i = 3, #kind do COLOUR_OF[kind[i]] = kind[2] end
end

local function across(x) return LEFT + (x - MIN_X) * SCALE end
local function clamp(value, low, high) return math.min(math.max(value, low), high) end
local function point(x, y) return ("%.1f,%.1f"):format(x, y) end

local function heading(y, text) return svg.text(LEFT, y, text, { font_size = 14, font_weight = "bold" }) end

local function label(x, y, text, anchor)
  return svg.text(x, y, text, { fill = svg.FAINT_INK, text_anchor = anchor or "middle" })
end

--- A line through the samples that `place` gives pixels for, in the colours of their states.
local function coloured_line(samples, place)
  local group = { fill = "none", stroke_width = 2.5, stroke_linecap = "round", stroke_linejoin = "round" }
  local points, colour = {}, nil
  local function finish()
    if points[2] then
      group[#group + 1] = svg.element("polyline", { points = table.concat(points, " "), stroke = colour })
    end
    points = { points[#points] }
  end
  for _, sample in ipairs(samples) do
    local x, y = place(sample)
    if not x or COLOUR_OF[sample.state] ~= colour then finish() end
    colour = COLOUR_OF[sample.state]
    if x then points[#points + 1] = point(x, y) else points = {} end
  end
  finish()
  return svg.element("g", group)
end

--- A solid's outline, from `low` to `high` pixels down the page. Seen from the side, a wedge lacks one corner.
local function shape(solid, high, low, fill, rise)
  local left, right = across(clamp(solid.min[1], MIN_X, MAX_X)), across(clamp(solid.max[1], MIN_X, MAX_X))
  local corners = { point(left, low), point(right, low), point(right, rise == -1 and low or high) }
  corners[4] = point(left, rise == 1 and low or high)
  return svg.element("polygon", {
    points = table.concat(corners, " "), fill = fill, stroke = (fill == STONE or fill == MOVING) and OUTLINE or fill,
    stroke_width = 0.7,
  })
end

local function fill_of(part, solid)
  return solid.motion and MOVING or (part.name == "ground" or part.water) and GROUND or STONE
end

local function ladder_line(x, from, to)
  local d = ("M%.1f %.1fV%.1f"):format(across(x), from, to)
  return svg.element("path", { d = d, stroke = svg.INK, stroke_width = 2 })
end

local function lap_parts(course)
  local parts = {}
  for _, part in ipairs(course.parts) do
    if not part.aside then parts[#parts + 1] = part end
  end
  return parts
end

local function from_above(course, samples, top)
  local function down(z) return top + (clamp(z, MIN_Z, MAX_Z) - MIN_Z) * SCALE end
  local group = { heading(top - 10, "From above") }
  local function add(solid, fill) group[#group + 1] = shape(solid, down(solid.min[3]), down(solid.max[3]), fill) end
  for _, part in ipairs(lap_parts(course)) do
    for _, solid in ipairs(part.solids) do add(solid, fill_of(part, solid)) end
    if part.water then add(part.water, WATER) end
    if part.ladder then
      local foot = part.ladder.position
      group[#group + 1] = ladder_line(foot[1], down(foot[3] - 0.4), down(foot[3] + 0.4))
    end
  end
  for _, part in ipairs(lap_parts(course)) do
    local first = part.water or part.solids[part.name == "stairs" and #part.solids or 1]
    local x = part.name == "gap" and first.min[1] - 1.5 or (first.min[1] + first.max[1]) / 2
    local z = part.start and (part.start.position[3] > 5 and 14.2 or 3.3)
    if z then group[#group + 1] = label(across(x), down(z), part.name) end
  end
  group[#group + 1] = coloured_line(samples, function(sample) return across(sample.x), down(sample.z) end)
  group[#group + 1] = svg.element("circle", { cx = across(samples[1].x), cy = down(samples[1].z), r = 4.5 })
  return svg.element("g", group), down(MAX_Z)
end

--- The section through one of the two lanes.
local function from_the_side(course, samples, top, lane)
  local function down(y) return top + (lane.high - clamp(y, lane.low, lane.high)) * SCALE end
  local group = { heading(top - 4, lane.title) }
  local function add(solid, fill)
    if solid.min[3] > lane.z or solid.max[3] < lane.z then return end
    group[#group + 1] = shape(solid, down(solid.max[2]), down(solid.min[2]), fill, solid.rise)
  end
  for _, part in ipairs(course.parts) do
    if part.water then add(part.water, WATER) end
    for _, solid in ipairs(part.solids) do add(solid, fill_of(part, solid)) end
    local foot = part.ladder and part.ladder.position
    if foot and foot[3] == lane.z then
      group[#group + 1] = ladder_line(foot[1], down(foot[2]), down(foot[2] + part.ladder.height))
    end
  end
  for y = math.ceil(lane.low / 2) * 2, lane.high - 0.5, 2 do
    group[#group + 1] = label(LEFT - 8, down(y) + 4, y .. " m", "end")
  end
  group[#group + 1] = coloured_line(samples, function(sample)
    if math.abs(sample.z - lane.z) < 2 then return across(sample.x), down(sample.y) end
  end)
  return svg.element("g", group), down(lane.low)
end

--- Axes against time. Gives the group, and a function from a sample and a value to pixels.
local function chart(samples, top, title, most)
  local seconds = samples[#samples].time
  local function place(time, value)
    return LEFT + time / seconds * (WIDTH - LEFT - RIGHT), top + CHART_HEIGHT * (1 - value / most)
  end
  local group = { heading(top - 12, title) }
  for value = 0, most, svg.round_step(most / 5) do
    local _, y = place(0, value)
    group[#group + 1] = svg.element("path", { d = ("M%d %.1fH%d"):format(LEFT, y, WIDTH - RIGHT), stroke = GRID })
    group[#group + 1] = label(LEFT - 8, y + 4, ("%g"):format(value), "end")
  end
  for time = 0, seconds, svg.round_step(seconds / 12) do
    group[#group + 1] = label(place(time, 0), top + CHART_HEIGHT + 18, ("%g s"):format(time))
  end
  return group, place
end

local function speed_chart(samples, top)
  local fastest = 5
  for _, sample in ipairs(samples) do fastest = math.max(fastest, sample.speed) end
  local group, place = chart(samples, top, "Level speed, m/s", math.ceil(fastest))
  group[#group + 1] = coloured_line(samples, function(sample) return place(sample.time, sample.speed) end)
  return svg.element("g", group), top + CHART_HEIGHT
end

local function legend(x, y, entries)
  local group = {}
  for _, entry in ipairs(entries) do
    group[#group + 1] = svg.element("path", { d = ("M%g %gh18"):format(x, y - 4), stroke = entry[2], stroke_width = 3 })
    group[#group + 1] = svg.text(x + 24, y, entry[1])
    x = x + 48 + 6.6 * #entry[1]
  end
  return svg.element("g", group)
end

local function stats_chart(samples, top)
  local stats = { { "health", "#b9a9a0" }, { "breath", "#1565d8" }, { "energy", "#e8890c" } }
  local group, place = chart(samples, top, "Stats", 100)
  for _, stat in ipairs(stats) do
    local points = {}
    for i, sample in ipairs(samples) do points[i] = point(place(sample.time, sample[stat[1]])) end
    group[#group + 1] =
      svg.element("polyline", { points = table.concat(points, " "), fill = "none", stroke = stat[2], stroke_width = 2 })
  end
  group[#group + 1] = legend(LEFT + 70, top - 12, stats)
  return svg.element("g", group), top + CHART_HEIGHT
end

---@param course table
---@param samples course.Sample[]
---@return string svg
return function(course, samples)
  local title = "One lap of the course under action_rpg"
  local elements = { svg.text(LEFT, 38, title, { font_size = 20, font_weight = "bold" }), legend(LEFT, 64, KINDS) }
  local bottom
  elements[3], bottom = from_above(course, samples, 108)
  elements[4], bottom = from_the_side(course, samples, bottom + 36,
    { title = "From the side: the way out, left to right", z = 0, low = -0.8, high = 5 })
  elements[5], bottom = from_the_side(course, samples, bottom + 36,
    { title = "From the side: the way back, right to left", z = 10, low = -5, high = 4.8 })
  elements[6], bottom = speed_chart(samples, bottom + 46)
  elements[7], bottom = stats_chart(samples, bottom + 64)
  return svg.document(WIDTH, math.ceil(bottom + 40), title, elements)
end
