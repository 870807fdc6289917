-- The patches of ground that one survey stood on and another did not.

local MOST_PLACES = 400000

---@class explore.Patch
---@field [integer] number[] its places
---@field position number[] the one nearest to its middle
---@field area number
---@field order integer among those of one area

local function key_of(x, y, z) return ("%d %d %d"):format(x, y, z) end

--- Takes out of `cubes` all that touch the one with this key, and those that touch them.
---@return explore.Patch
local function take_patch(cubes, key)
  local patch, open = {}, { cubes[key] }
  cubes[key] = nil
  while open[1] do
    local cube = table.remove(open)
    table.move(cube, 1, #cube, #patch + 1, patch)
    for i = 0, 26 do
      local next_key = key_of(cube.x + i % 3 - 1, cube.y + i // 3 % 3 - 1, cube.z + i // 9 - 1)
      open[#open + 1], cubes[next_key] = cubes[next_key], nil
    end
  end
  return patch
end

---@param patch explore.Patch
---@param spacing number
local function measure(patch, spacing)
  local middle, least = { 0, 0, 0 }, math.huge
  for _, place in ipairs(patch) do
    for axis = 1, 3 do middle[axis] = middle[axis] + place[axis] / #patch end
  end
  for _, place in ipairs(patch) do
    local off = (place[1] - middle[1]) ^ 2 + (place[2] - middle[2]) ^ 2 + (place[3] - middle[3]) ^ 2
    if off < least then patch.position, least = place, off end
  end
  patch.area = #patch * spacing ^ 2
end

--- The largest come first.
---@param survey lope.Survey
---@param other lope.Survey
---@param fewest integer places in a patch
---@return explore.Patch[]
return function(survey, other, fewest)
  local spacing = math.max(0.5, math.sqrt(survey:area() / MOST_PLACES))
  local cubes, keys, patches, side = {}, {}, {}, 3 * spacing
  for _, place in ipairs(survey:places(spacing)) do
    if not other:reaches(place) then
      local x, y, z = math.floor(place[1] / side), math.floor(place[2] / side), math.floor(place[3] / side)
      local key = key_of(x, y, z)
      if not cubes[key] then cubes[key], keys[#keys + 1] = { x = x, y = y, z = z }, key end
      table.insert(cubes[key], place)
    end
  end
  for order, key in ipairs(keys) do
    local patch = cubes[key] and take_patch(cubes, key)
    if patch and #patch >= fewest then
      measure(patch, spacing)
      patch.order, patches[#patches + 1] = order, patch
    end
  end
  table.sort(patches, function(a, b) return a.area > b.area or a.area == b.area and a.order < b.order end)
  return patches
end
