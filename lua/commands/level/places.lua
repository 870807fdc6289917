-- Finds places on a level where a character can stand. It draws on `math.random`.
local places = {}

local TRIES_PER_PLACE, MIN_TRIES = 40, 2000
local MAX_WEIGHT_SQUARE_METRES = 400 -- so that a vast ground plane does not take every place
local ROOF_WEIGHT = 0.05
local GAP_METRES = 0.05
local DIRECTIONS = 8

-- Tried in order, until one yields a place. `roam_metres` of open way keeps a character out of closed boxes.
local STANDARDS = {
  { min_normal_y = 0.8, roam_metres = 4, choosy = true },
  { min_normal_y = 0.7, roam_metres = 1.5, ceilings = true },
  { min_normal_y = 0.5, roam_metres = 0, ceilings = true },
}

---@class places.Hull
---@field radius number
---@field height number

--- Triangles that are level enough, each with the running total of their weights.
---@param faces Faces
local function candidates(faces, standard)
  local triangles, totals = {}, { [0] = 0 }
  for _, patches in ipairs { faces.floors, standard.ceilings and faces.ceilings or nil } do
    for _, patch in ipairs(patches) do
      for _, t in ipairs(patch) do
        if math.abs(t.normal_y) >= standard.min_normal_y then
          triangles[#triangles + 1] = t
          totals[#triangles] = totals[#triangles - 1]
            + math.min(t.area, MAX_WEIGHT_SQUARE_METRES) * (patch.overhead > 0.5 and ROOF_WEIGHT or 1)
        end
      end
    end
  end
  return triangles, totals
end

local function pick(triangles, totals)
  local wanted, low, high = math.random() * totals[#triangles], 1, #triangles
  while low < high do
    local middle = (low + high) // 2
    if totals[middle] < wanted then low = middle + 1 else high = middle end
  end
  return triangles[low]
end

local function point_on(t)
  local u, v = math.random(), math.random()
  if u + v > 1 then u, v = 1 - u, 1 - v end
  local function along(i) return t[i] + u * (t[i + 3] - t[i]) + v * (t[i + 6] - t[i]) end
  return along(1), along(2), along(3)
end

---@param world lope.World
---@param hull places.Hull
local function has_room(world, hull, standard, x, y, z)
  local reach, open = hull.radius + GAP_METRES, standard.roam_metres == 0
  if world:raycast(x, y + GAP_METRES, z, 0, hull.height, 0) then return false end
  for i = 1, DIRECTIONS do
    local dx, dz = math.cos(2 * math.pi * i / DIRECTIONS), math.sin(2 * math.pi * i / DIRECTIONS)
    for _, level in ipairs { hull.radius, hull.height / 2, hull.height - hull.radius } do
      if world:raycast(x, y + level, z, dx * reach, 0, dz * reach) then return false end
    end
    local side_x, side_y, side_z = x + dx * hull.radius, y + hull.radius, z + dz * hull.radius
    if world:raycast(side_x, side_y, side_z, 0, hull.height - hull.radius, 0) then return false end
    if standard.choosy and not world:raycast(side_x, side_y, side_z, 0, -3 * hull.radius, 0) then return false end
    open = open or not world:raycast(x, y + hull.height / 2, z, dx * standard.roam_metres, 0, dz * standard.roam_metres)
  end
  return open
end

--- Under a floor with no ceiling in between is, as a rule, the inside of something solid.
---@param faces Faces
local function is_buried(faces, x, y, z) return not faces.mixed_winding and select(2, faces:look(x, y, z, 1)) end

--- Up to `count` places, and none if the level has no room for the hull.
---@param world lope.World holds the level
---@param faces Faces
---@param hull places.Hull
---@param count integer
---@return number[][]
function places.find(world, faces, hull, count)
  local found = {}
  if math.max(faces.max[1] - faces.min[1], faces.max[3] - faces.min[3]) < 2 * hull.radius then return found end
  for _, standard in ipairs(STANDARDS) do
    local triangles, totals = candidates(faces, standard)
    for _ = 1, triangles[1] and math.max(MIN_TRIES, count * TRIES_PER_PLACE) or 0 do
      local t = pick(triangles, totals)
      local x, y, z = point_on(t)
      local feet = y + hull.radius * (1 / math.abs(t.normal_y) - 1) -- a round foot rests higher on a slope
      if not (standard.choosy and is_buried(faces, x, y, z)) and has_room(world, hull, standard, x, feet, z) then
        found[#found + 1] = { x, feet, z }
        if #found == count then break end
      end
    end
    if found[1] then break end
  end
  return found
end

return places
