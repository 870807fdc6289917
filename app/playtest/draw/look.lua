-- How one collider is drawn: a mesh for each of its parts, and the water and ladders among its cells.
local meshes = require "draw.meshes"
local stage = require "draw.stage"
local vector = require "vector"

local PAINTS = {
  plain = { 0.8, 0.79, 0.76 }, ground = { 0.66, 0.69, 0.7 }, obstacle = { 0.95, 0.72, 0.42 },
  tiles = { 0.68, 0.84, 0.88 }, moving = { 0.62, 0.53, 0.92 }, one_way = { 0.5, 0.85, 0.55 },
  conveyor = { 0.42, 0.45, 0.52 }, hazard = { 0.88, 0.3, 0.27 }, mud = { 0.45, 0.33, 0.22 },
  spring = { 0.45, 0.8, 0.45 },
}

-- By a word in a surface's tag.
local MATERIALS = {
  ice = { 0.72, 0.88, 0.98 }, mud = PAINTS.mud, grass = { 0.62, 0.74, 0.52 }, wood = { 0.8, 0.62, 0.44 },
  sand = { 0.88, 0.82, 0.6 }, stone = PAINTS.plain, metal = { 0.58, 0.62, 0.68 }, material = PAINTS.plain,
}

-- Other surfaces and kinds of cell take one of these.
local TINTS = {
  { 0.72, 0.88, 0.98 }, { 0.8, 0.62, 0.5 }, { 0.88, 0.84, 0.55 }, { 0.62, 0.74, 0.58 }, { 0.9, 0.68, 0.78 },
}
local GRID_PERIOD_METRES = 10

---@class playtest.Ladder: lope.LadderOptions as `ladder:info()` gives it
---@field position playtest.Vector
---@field height number
---@field width number
---@field yaw number

---@class playtest.Look
---@field is_still boolean it has not moved since it was first seen
---@field ladders playtest.Ladder[] in its own frame
---@field water? love.Mesh the tops of its water
---@field private collider lope.Collider
---@field private paint? string
---@field private info lope.ColliderInfo
---@field private first_pose number[]
---@field private parts { mesh: love.Mesh, role: string, tint: number[]? }[]
---@field private water_sides number[] nine for each triangle
local Look = {}
Look.__index = Look

---@param collider lope.Collider
local function pose_of(collider)
  local x, y, z = collider:position()
  return { x, y, z, collider:rotation() }
end

--- Twice the area of a triangle as seen from above, which is negative if it faces down.
local function upward_area(ax, az, bx, bz, cx, cz) return (bz - az) * (cx - ax) - (bx - ax) * (cz - az) end

---@param t number[]
local function tops_of(t)
  local tops = {}
  for i = 1, #t, 9 do
    if upward_area(t[i], t[i + 2], t[i + 3], t[i + 5], t[i + 6], t[i + 8]) > 0 then
      for k = 0, 8 do tops[#tops + 1] = t[i + k] - (k % 3 == 1 and 0.005 or 0) end
    end
  end
  return tops
end

---@param t number[]
---@return playtest.Ladder
local function ladder_at(t, i)
  local left, right = { t[i], t[i + 1], t[i + 2] }, { t[i + 3], t[i + 4], t[i + 5] }
  local across = vector.sub(right, left)
  return {
    position = vector.mix(left, right, 0.5), height = t[i + 7] - t[i + 1], width = 0.8 * vector.length(across),
    yaw = math.atan2(-across[3], across[1]), ---@diagnostic disable-line: deprecated -- LuaJIT's `atan` takes one number
  }
end

--- A tag has one colour on every collider.
---@param part lope.ColliderPart
local function tint_of(part)
  local tag, sum = part.tags[1], 0
  if not tag then return part.surface > 0 and TINTS[(part.surface - 1) % #TINTS + 1] or nil end
  for word in tag:lower():gmatch "%a+" do
    if MATERIALS[word] then return MATERIALS[word] end
  end
  for i = 1, #tag do sum = sum + tag:byte(i) end
  return TINTS[sum % #TINTS + 1]
end

---@private
function Look:build()
  self.parts, self.ladders, self.water_sides = {}, {}, {}
  for _, part in ipairs(self.collider:parts()) do
    local t = part.triangles
    if part.role == "water" then
      for _, number in ipairs(t) do table.insert(self.water_sides, number) end
    elseif part.role == "ladder" then
      for i = 1, #t, 18 do table.insert(self.ladders, ladder_at(t, i)) end
    else
      table.insert(self.parts, { mesh = meshes.of_triangles(t), role = part.role, tint = tint_of(part) })
    end
  end
  self.water = meshes.of_triangles(tops_of(self.water_sides))
  stage.forget_shadows()
end

---@param collider lope.Collider
---@param paint string?
---@return playtest.Look
function Look.new(collider, paint)
  local self = setmetatable({
    collider = collider, paint = paint, info = collider:info(), first_pose = pose_of(collider),
    is_still = paint ~= "moving",
  }, Look)
  self:build()
  return self
end

function Look:release()
  for _, part in ipairs(self.parts) do part.mesh:release() end
  if self.water then self.water:release() end
  stage.forget_shadows()
end

local function outline_of(info)
  local lists = { info.area, table.concat(info.min, " "), table.concat(info.max, " "), tostring(info.one_way) }
  return table.concat(lists, " ") .. table.concat(info.surface_velocity, " ")
end

--- Whether a reload of the level may have put another collider under its handle.
function Look:may_be_stale() return not self.is_still or outline_of(self.collider:info()) ~= outline_of(self.info) end

--- Notices edits, and the first move.
function Look:update()
  local info = self.info.geometry and self.collider:info()
  if info and info.geometry ~= self.info.geometry then
    self:release()
    self.info = info
    self:build()
  end
  for i, number in ipairs(self.is_still and pose_of(self.collider) or {}) do
    if number ~= self.first_pose[i] then
      self.is_still = false
      stage.forget_shadows()
    end
  end
end

---@param seconds number of the world's time
function Look:draw(seconds)
  local frame, grid, belt = vector.frame_of(self.collider), { 0, 0, 0, 1 }, self.info.surface_velocity
  for axis = 1, self.is_still and 3 or 0 do grid[axis] = frame.origin[axis] % GRID_PERIOD_METRES end
  local speed, way = vector.length(belt), vector.unit(belt)
  local paint = PAINTS[speed > 0 and "conveyor" or self.paint or self.is_still and "plain" or "moving"]
  stage.send("grid", grid)
  stage.send("belt", { way[1], way[2], way[3], speed * seconds % 1 })
  for _, part in ipairs(self.parts) do
    local one_way = part.role == "one_way"
    love.graphics.setColor(one_way and PAINTS.one_way or speed == 0 and part.tint or paint)
    stage.send("hatching", one_way and 1 or 0)
    stage.draw(part.mesh, frame.origin, frame[1], frame[2], frame[3])
  end
end

--- A point is in the water when the nearest side above it is a top.
---@param point playtest.Vector
function Look:is_in_water(point)
  local t, nearest, is_top = self.water_sides, math.huge, false
  local own = vector.into(vector.frame_of(self.collider), point)
  local x, y, z = own[1], own[2], own[3]
  for i = 1, #t, 9 do
    if t[i + 1] > y and t[i + 1] < nearest then
      local a = upward_area(x, z, t[i], t[i + 2], t[i + 3], t[i + 5])
      local b = upward_area(x, z, t[i + 3], t[i + 5], t[i + 6], t[i + 8])
      local c = upward_area(x, z, t[i + 6], t[i + 8], t[i], t[i + 2])
      local is_level = t[i + 1] == t[i + 4] and t[i + 1] == t[i + 7]
      local is_over = math.min(a, b, c) >= 0 or math.max(a, b, c) <= 0
      if is_level and is_over then nearest, is_top = t[i + 1], a + b + c > 0 end
    end
  end
  return is_top
end

return Look
