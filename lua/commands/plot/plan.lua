-- Draws a level from above: floors in bands of height, and the walls that stand on them.
-- Only the outline of each band is kept, so the drawing's size follows the level's shape and not its triangles.
local svg = require "commands.plot.svg"

local MAX_BANDS, MIN_BAND_METRES = 20, 0.2
local OUTLIER_SHARE = 0.005 -- of the floor area, at each end of the scale of heights
local LOW_TO_HIGH = { { 178, 203, 214 }, { 202, 224, 208 }, { 238, 236, 198 }, { 243, 214, 178 } }
local OVERHEAD_OPACITY = 0.45
local WALL_SIDE_METRES, WALL_FOOT_METRES = 0.03, 0.5
local GRID = 1 << 14 -- a point is one integer, x + y * GRID

--- Where a plan is drawn: whole units, `units_per_metre` of them, from the level's least x and z.
---@class Plan
---@field faces Faces
---@field units_per_metre number
---@field band_metres number band n is centred on the height n * band_metres
---@field lowest integer
---@field highest integer
local Plan = {}
Plan.__index = Plan

--- The heights between which nearly all of the floor lies.
local function height_range(faces)
  local triangles, total = {}, 0
  for _, patch in ipairs(faces.floors) do
    table.move(patch, 1, #patch, #triangles + 1, triangles)
    total = total + patch.area
  end
  table.sort(triangles, function(a, b) return a[2] + a[5] + a[8] < b[2] + b[5] + b[8] end)
  local low, high, passed = math.huge, -math.huge, 0
  for _, t in ipairs(triangles) do
    if passed + t.area > total * OUTLIER_SHARE and passed < total * (1 - OUTLIER_SHARE) then
      low, high = math.min(low, t[2], t[5], t[8]), math.max(high, t[2], t[5], t[8])
    end
    passed = passed + t.area
  end
  if low > high then return faces.min[2], faces.min[2] end
  return low, high
end

---@param faces Faces
---@param units_per_metre number the level may be up to 16,000 units across
---@return Plan
function Plan.new(faces, units_per_metre)
  local low, high = height_range(faces)
  local step = svg.round_step(math.max((high - low) / MAX_BANDS, MIN_BAND_METRES))
  return setmetatable({
    faces = faces, units_per_metre = units_per_metre, band_metres = step,
    lowest = math.floor(low / step + 0.5), highest = math.floor(high / step + 0.5),
  }, Plan)
end

---@return integer x
---@return integer y
function Plan:project(x, z)
  local min, scale = self.faces.min, self.units_per_metre
  return math.floor((x - min[1]) * scale + 0.5), math.floor((z - min[3]) * scale + 0.5)
end

---@return string
function Plan:colour(band)
  local span = self.highest - self.lowest
  return svg.blend(LOW_TO_HIGH, span > 0 and (band - self.lowest) / span or 0.5)
end

local function point(plan, x, z)
  local across, down = plan:project(x, z)
  return math.max(across, 0) + math.max(down, 0) * GRID
end

local function band_at(plan, height)
  return math.max(plan.lowest, math.min(plan.highest, math.floor(height / plan.band_metres + 0.5)))
end

--- Adds an edge to a set, where it cancels one that runs the other way.
local function add_edge(edges, from, to)
  if from == to then return end
  local back = to * GRID * GRID + from
  if edges[back] then
    edges[back] = edges[back] > 1 and edges[back] - 1 or nil
  else
    edges[from * GRID * GRID + to] = (edges[from * GRID * GRID + to] or 0) + 1
  end
end

--- Adds the outline of the part of a triangle that lies between two heights.
local function add_slice(plan, edges, t, low, high)
  local points = {}
  for a = 1, 7, 3 do
    local b = a == 7 and 1 or a + 3
    if t[a + 1] >= low and t[a + 1] <= high then points[#points + 1] = point(plan, t[a], t[a + 2]) end
    -- Measured from the lower end, so that both triangles on an edge cut it at the very same point.
    local under, over, first, second = a, b, low, high
    if t[a + 1] > t[b + 1] then under, over, first, second = b, a, high, low end
    for _, height in ipairs { first, second } do
      if t[under + 1] < height and height < t[over + 1] then
        local s = (height - t[under + 1]) / (t[over + 1] - t[under + 1])
        points[#points + 1] =
          point(plan, t[under] + s * (t[over] - t[under]), t[under + 2] + s * (t[over + 2] - t[under + 2]))
      end
    end
  end
  for i, from in ipairs(points) do add_edge(edges, from, points[i % #points + 1]) end
end

local function add_floor(plan, bands, t, layer)
  local first, last = band_at(plan, math.min(t[2], t[5], t[8])), band_at(plan, math.max(t[2], t[5], t[8]))
  for band = first, last do
    local low = band == first and -math.huge or (band - 0.5) * plan.band_metres
    local high = band == last and math.huge or (band + 0.5) * plan.band_metres
    add_slice(plan, bands[band][layer], t, low, high)
  end
end

--- The corners of a wall's triangle that are farthest apart from above, and how far that is.
local function widest_side(t)
  local from, to, widest = 1, 4, 0
  for a = 1, 7, 3 do
    local b = a == 7 and 1 or a + 3
    local length = math.sqrt((t[a] - t[b]) ^ 2 + (t[a + 2] - t[b + 2]) ^ 2)
    if length > widest then from, to, widest = a, b, length end
  end
  return from, to, widest
end

--- A wall is drawn with the higher floor beside it, and not at all without one: that leaves out beams and lamps.
local function add_wall(plan, bands, t)
  local a, b, length = widest_side(t)
  local from, to = point(plan, t[a], t[a + 2]), point(plan, t[b], t[b + 2])
  if from == to then return end
  local top, bottom = math.max(t[2], t[5], t[8]) + 0.1, math.min(t[2], t[5], t[8])
  local dx, dz = (t[b] - t[a]) / length * WALL_SIDE_METRES, (t[b + 2] - t[a + 2]) / length * WALL_SIDE_METRES
  local floor_height = -math.huge
  for side = -1, 1, 2 do
    local x, y, z = (t[a] + t[b]) / 2 + side * dz, top, (t[a + 2] + t[b + 2]) / 2 - side * dx
    repeat
      local distance, is_floor = plan.faces:look(x, y, z, -1)
      y = y - (distance or math.huge)
    until is_floor or y < bottom - WALL_FOOT_METRES
    if y >= bottom - WALL_FOOT_METRES then floor_height = math.max(floor_height, y) end
  end
  if floor_height == -math.huge then return end
  bands[band_at(plan, floor_height)].walls[math.min(from, to) * GRID * GRID + math.max(from, to)] = 1
end

--- Path data that follows the edges end to end, making one stroke of those that are in line.
local function trace(edges)
  local sorted, onward, parts = {}, {}, {}
  for edge, count in pairs(edges) do
    for _ = 1, count do sorted[#sorted + 1] = edge end
  end
  table.sort(sorted)
  for _, edge in ipairs(sorted) do
    local from = edge // (GRID * GRID)
    onward[from] = onward[from] or {}
    table.insert(onward[from], edge % (GRID * GRID))
  end
  for _, edge in ipairs(sorted) do
    local at, dx, dy = edge // (GRID * GRID), 0, 0
    if onward[at][1] then parts[#parts + 1] = ("M%d %dl"):format(at % GRID, at // GRID) end
    while onward[at] and onward[at][1] do
      local to = table.remove(onward[at])
      local ex, ey = to % GRID - at % GRID, to // GRID - at // GRID
      local in_line = dx * ey == dy * ex and dx * ex + dy * ey > 0
      dx, dy, at = in_line and dx + ex or ex, in_line and dy + ey or ey, to
      parts[in_line and #parts or #parts + 1] = ("%d %d "):format(dx, dy)
    end
  end
  return (table.concat(parts):gsub(" ([-M])", "%1"))
end

--- The plan as a group, with the lowest band at the back. A floor with another under it is translucent, and is also
--- laid behind everything, so that it keeps its full colour where it hides nothing.
---@param line_width number in the plan's units
---@return string
function Plan:draw(line_width)
  local bands, group = {}, { class = "level", stroke_width = line_width, stroke_linejoin = "round" }
  for band = self.lowest, self.highest do bands[band] = { solid = {}, overhead = {}, walls = {} } end
  for _, patch in ipairs(self.faces.floors) do
    for _, t in ipairs(patch) do add_floor(self, bands, t, patch.overhead > 0 and "overhead" or "solid") end
  end
  for _, t in ipairs(self.faces.walls) do add_wall(self, bands, t) end
  local behind = {}
  local function add_path(list, d, style)
    style.d = d
    if d ~= "" then list[#list + 1] = svg.element("path", style) end
  end
  for band = self.lowest, self.highest do
    local colour, overhead = self:colour(band), trace(bands[band].overhead)
    add_path(behind, overhead, { fill = colour, stroke = colour })
    add_path(group, trace(bands[band].solid), { fill = colour, stroke = colour })
    add_path(group, overhead, { fill = colour, fill_opacity = OVERHEAD_OPACITY })
    add_path(group, trace(bands[band].walls), { fill = "none", stroke = "#4d5c68", stroke_opacity = 0.8 })
  end
  table.insert(group, 1, svg.element("g", behind))
  return svg.element("g", group)
end

return Plan
