-- Flat shapes, and the solids that they make. An outline is a list of { x, y }, in metres with Y up.
local host = require "lope.scene.host"

local outlines = {}

--- How far every solid reaches across the plane, as in the 2D view.
outlines.DEPTH = 32

local FRONT = outlines.DEPTH / 2
local ROUND_METRES = 0.004 -- that a side of an ellipse may lie within it
local LEAST_AREA = 1e-7
local MOST_CONCAVE_CORNERS, MOST_HULL_CORNERS = 2048, 128

---@alias scene.Outline number[][]

---@return number left, number bottom, number right, number top
function outlines.bounds(outline)
  local left, bottom, right, top = math.huge, math.huge, -math.huge, -math.huge
  for _, point in ipairs(outline) do
    left, right = math.min(left, point[1]), math.max(right, point[1])
    bottom, top = math.min(bottom, point[2]), math.max(top, point[2])
  end
  return left, bottom, right, top
end

---@return scene.Outline
function outlines.rectangle(left, bottom, right, top)
  return { { left, bottom }, { right, bottom }, { right, top }, { left, top } }
end

--- A capsule is a circle whose quarters have been drawn apart.
local function round(corners, is_capsule)
  local left, bottom, right, top = outlines.bounds(corners)
  local wide, high = (right - left) / 2, (top - bottom) / 2
  local x_radius, y_radius = wide, high
  if is_capsule then x_radius, y_radius = math.min(wide, high), math.min(wide, high) end
  local steps = math.ceil(math.pi / 4 * math.sqrt(math.max(x_radius, y_radius) / (2 * ROUND_METRES)))
  steps = math.max(3, math.min(steps, 30))
  local outline = {}
  for quarter, signs in ipairs { { 1, 1 }, { -1, 1 }, { -1, -1 }, { 1, -1 } } do
    for step = 0, is_capsule and steps or steps - 1 do
      local angle = (quarter - 1 + step / steps) * math.pi / 2
      outline[#outline + 1] = {
        left + wide + signs[1] * (wide - x_radius) + x_radius * math.cos(angle),
        bottom + high + signs[2] * (high - y_radius) + y_radius * math.sin(angle),
      }
    end
  end
  return outline
end

--- An object's outline, in its own frame.
---@return scene.Outline
function outlines.of(node)
  local outline, points = {}, node.points or {}
  for i = 1, #points // 2 do
    host.refresh()
    outline[i] = { points[2 * i - 1], points[2 * i] }
  end
  if node.shape == "ellipse" or node.shape == "capsule" then return round(outline, node.shape == "capsule") end
  return outline
end

---@param change fun(x: number, y: number): number, number
---@return scene.Outline
function outlines.map(outline, change)
  local changed = {}
  for i, point in ipairs(outline) do changed[i] = { change(point[1], point[2]) } end
  return changed
end

--- From a node's frame to the one that it is in.
---@return scene.Outline
function outlines.placed(outline, node)
  local m = node.world
  return outlines.map(outline, function(x, y) return m[1] * x + m[4] * y + m[10], m[2] * x + m[5] * y + m[11] end)
end

local function turn(a, b, c) return (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1]) end

local function area_of(outline)
  local twice = 0
  for i = 3, #outline do twice = twice + turn(outline[1], outline[i - 1], outline[i]) end
  return twice / 2
end

--- Whether it is an upright rectangle with an area.
function outlines.is_box(outline)
  local left, bottom, right, top = outlines.bounds(outline)
  local whole = #outline >= 4 and (right - left) * (top - bottom) or 0
  return whole > LEAST_AREA and math.abs(whole - math.abs(area_of(outline))) <= 1e-9 * whole
end

-- Cutting into convex pieces

local function is_convex(ring)
  for i = 1, #ring do
    if turn(ring[i], ring[i % #ring + 1], ring[(i + 1) % #ring + 1]) < -LEAST_AREA then return false end
  end
  return true
end

local function is_ear(ring, a, b, c)
  if turn(a, b, c) < 0 then return false end
  for _, point in ipairs(ring) do
    local inside = turn(a, b, point) > 0 and turn(b, c, point) > 0 and turn(c, a, point) >= 0
    if inside then return false end
  end
  return true
end

--- Clips ears until what is left is convex. Nothing comes of an outline that crosses itself.
---@return scene.Outline[]?
local function convex_pieces(outline)
  local ring, pieces, is_clockwise = {}, {}, area_of(outline) < 0
  for i = 1, #outline do
    local point, last = outline[is_clockwise and #outline + 1 - i or i], ring[#ring]
    if not last or point[1] ~= last[1] or point[2] ~= last[2] then ring[#ring + 1] = point end
  end
  local at, misses = 1, 0
  while misses > 0 or not is_convex(ring) do
    host.refresh()
    if misses > #ring or #ring > MOST_CONCAVE_CORNERS then return nil end
    at = (at - 1) % #ring + 1
    local ear = { ring[(at - 2) % #ring + 1], ring[at], ring[at % #ring + 1] }
    if is_ear(ring, ear[1], ear[2], ear[3]) then
      pieces[#pieces + 1], misses = area_of(ear) > LEAST_AREA and ear or nil, 0
      table.remove(ring, at)
    else
      misses = misses + 1
    end
    at = at + 1
  end
  pieces[#pieces + 1] = area_of(ring) > LEAST_AREA and ring or nil
  return pieces[1] and pieces or nil
end

-- Solids

local function extruded(outline)
  local points = {}
  for _, point in ipairs(outline) do
    host.refresh()
    table.move({ point[1], point[2], FRONT, point[1], point[2], -FRONT }, 1, 6, #points + 1, points)
  end
  return points
end

local function walls(outline, is_closed)
  local indices = {}
  for i = 1, is_closed and #outline or #outline - 1 do
    host.refresh()
    local a, b = 2 * i - 1, 2 * (i % #outline) + 1
    table.move({ a, b, b + 1, a, b + 1, a + 1 }, 1, 6, #indices + 1, indices)
  end
  return { type = "mesh", vertices = extruded(outline), indices = indices }
end

--- The colliders for an outline, each with its `type`. A line, or what has no inside, makes walls.
---@return table[]
function outlines.solids(outline, is_line)
  local left, bottom, right, top = outlines.bounds(outline)
  if not outline[2] or right - left + top - bottom < 1e-4 then return {} end
  if is_line then return { walls(outline, false) } end
  if outlines.is_box(outline) then
    local center, size = { (left + right) / 2, (bottom + top) / 2, 0 }, { right - left, top - bottom, outlines.DEPTH }
    return { { type = "box", center = center, size = size } }
  end
  local solids = {}
  for _, piece in ipairs(convex_pieces(outline) or {}) do
    for first = 2, #piece - 1, MOST_HULL_CORNERS do
      local slice = table.move(piece, first, math.min(first + MOST_HULL_CORNERS, #piece), 2, { piece[1] })
      solids[#solids + 1] = area_of(slice) > LEAST_AREA and { type = "convex", points = extruded(slice) } or nil
    end
  end
  return solids[1] and solids or { walls(outline, true) }
end

return outlines
