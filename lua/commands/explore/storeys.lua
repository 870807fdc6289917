-- Divides the places that were stood on into storeys, at the heights that part most of those that lie over each other.

local MOST_STOREYS = 6
local ROOM_METRES, STEP_METRES = 1.5, 0.25
local FEWEST_COLUMNS, LEAST_SHARE = 8, 0.01 -- that a further cut must part

---@class explore.Storey
---@field [integer] number[] its places
---@field low number
---@field high number the heights between which they are; the outer two are infinite

--- For each pair of places with a room between them, the steps of height at which a cut would part them.
local function rooms_of(places, side)
  local columns, rooms, count = {}, {}, 0
  for _, place in ipairs(places) do
    local key = math.floor(place[1] / side) .. " " .. math.floor(place[3] / side)
    if not columns[key] then columns[key], count = {}, count + 1 end
    table.insert(columns[key], place[2])
  end
  for _, heights in pairs(columns) do
    table.sort(heights)
    for i = 2, #heights do
      if heights[i] - heights[i - 1] > ROOM_METRES then
        rooms[#rooms + 1] = { heights[i - 1] // STEP_METRES + 1, heights[i] // STEP_METRES - 1 }
      end
    end
  end
  return rooms, count
end

--- The highest of the steps that part most rooms, and how many that is.
local function best_cut(rooms)
  local parted, best, most = {}, 0, 0
  for _, room in ipairs(rooms) do
    for step = room[1], room[2] do parted[step] = (parted[step] or 0) + 1 end
  end
  for step, count in pairs(parted) do
    if count > most or count == most and step > best then best, most = step, count end
  end
  return best, most
end

---@param places number[][]
---@param spacing number between them
---@return explore.Storey[]
return function(places, spacing)
  local rooms, columns = rooms_of(places, spacing)
  local cuts = { math.huge }
  while #cuts < MOST_STOREYS do
    local step, count = best_cut(rooms)
    if count < math.max(FEWEST_COLUMNS, LEAST_SHARE * columns) then break end
    cuts[#cuts + 1] = step * STEP_METRES
    local left = {}
    for _, room in ipairs(rooms) do left[#left + 1] = (step < room[1] or step > room[2]) and room or nil end
    rooms = left
  end
  table.sort(cuts)
  local storeys = {}
  for i, cut in ipairs(cuts) do
    storeys[i] = { low = cuts[i - 1] or -math.huge, high = cut }
    for _, place in ipairs(places) do
      if place[2] >= storeys[i].low and place[2] < cut then table.insert(storeys[i], place) end
    end
  end
  return storeys
end
