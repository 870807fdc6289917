-- Sorts a level's triangles into floors, ceilings and walls.
--
-- To the body every triangle has two sides, so a ceiling is also a floor seen from outside. Winding tells them apart
-- in most levels but not in all, so triangles are joined into patches and each patch is judged by vote.
local lope = require "lope"
local space = require "commands.level.space"

local WALL_MAX_NORMAL_Y = 0.15
local WELD_METRES = 0.001
local SAMPLES_PER_PATCH = 12
local MIXED_SHARE = 0.15
local ROOM_METRES = 1.7 -- a gap under this is the inside of a slab, not a storey
local CEILING_LIFT_METRES = 0.01 -- so that a ray from above meets a box's bottom before the floor that it rests on
local CLEAR_METRES = 0.03

---@class Faces.Triangle
---@field [integer] number nine coordinates; unless it is a wall, turned so that it faces up
---@field area number
---@field normal_y number as it was wound

---@class Faces.Patch
---@field [integer] Faces.Triangle joined edge to edge
---@field area number
---@field overhead number the share of it that has a storey beneath

---@class Faces
---@field floors Faces.Patch[]
---@field ceilings Faces.Patch[]
---@field walls Faces.Triangle[]
---@field mixed_winding boolean so mixed that ceilings will have been taken for floors
---@field marks? plot.Mark[] for a plot to show with them
---@field min number[]
---@field max number[]
---@field private scene lope.World floors and ceilings alone, to cast upright rays at
---@field private floor_mesh lope.Collider?
local Faces = {}
Faces.__index = Faces

---@return Faces.Triangle
local function triangle_at(corners, first)
  local ax, ay, az, bx, by, bz, cx, cy, cz = table.unpack(corners, first, first + 8)
  local ux, uy, uz, vx, vy, vz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
  local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
  local length = math.sqrt(nx * nx + ny * ny + nz * nz)
  if ny < 0 then bx, by, bz, cx, cy, cz = cx, cy, cz, bx, by, bz end
  return { ax, ay, az, bx, by, bz, cx, cy, cz, area = length / 2, normal_y = length > 0 and ny / length or 0 }
end

local function corner_key(t, i)
  return string.pack("ddd", t[i] // WELD_METRES + 0.0, (t[i + 1] + WELD_METRES / 2) // WELD_METRES,
    t[i + 2] // WELD_METRES + 0.0)
end

--- Neighbours run along their shared edge in opposite directions. A floor and the ceiling that it meets do not.
---@return Faces.Patch[]
---@return boolean mixed whether many neighbours are wound against each other
local function join(triangles)
  local parents, owners, joins, clashes = {}, {}, 0, 0
  local function root(i)
    while parents[i] ~= i do
      parents[i] = parents[parents[i]]
      i = parents[i]
    end
    return i
  end
  for i, t in ipairs(triangles) do
    parents[i] = i
    local keys = { corner_key(t, 1), corner_key(t, 4), corner_key(t, 7) }
    for corner, from in ipairs(keys) do
      local to = keys[corner % 3 + 1]
      local neighbour = owners[to .. from]
      if neighbour then
        parents[root(i)], joins = root(neighbour), joins + 1
        if t.normal_y * triangles[neighbour].normal_y < 0 then clashes = clashes + 1 end
      end
      owners[from .. to] = i
    end
  end
  local patches, by_root = {}, {}
  for i, t in ipairs(triangles) do
    local patch = by_root[root(i)] or { area = 0, overhead = 0 }
    if not patch[1] then by_root[root(i)], patches[#patches + 1] = patch, patch end
    patch[#patch + 1], patch.area = t, patch.area + t.area
  end
  return patches, clashes > joins * MIXED_SHARE
end

--- The share of a patch, by area, of which `test(x, y, z, triangle)` holds.
local function share(patch, test)
  local passed, passed_area, taken = 0, 0, 0
  for _, t in ipairs(patch) do
    passed_area = passed_area + t.area
    local weight = math.floor(passed_area / patch.area * SAMPLES_PER_PATCH + 0.5) - taken
    taken = taken + weight
    if weight > 0 and test((t[1] + t[4] + t[7]) / 3, (t[2] + t[5] + t[8]) / 3, (t[3] + t[6] + t[9]) / 3, t) then
      passed = passed + weight
    end
  end
  return passed / SAMPLES_PER_PATCH
end

local function add_patches(scene, patches, lift)
  local vertices, indices = {}, {}
  for _, patch in ipairs(patches) do
    for _, t in ipairs(patch) do table.move(t, 1, 9, #vertices + 1, vertices) end
  end
  for i = 1, #vertices // 3 do indices[i] = i end
  return indices[1] and scene:add_mesh { vertices = vertices, indices = indices, position = { 0, lift, 0 } }
end

--- The next floor or ceiling straight above (`direction` 1) or below (-1) a point.
---@return number? distance
---@return boolean is_floor
function Faces:look(x, y, z, direction)
  local reach = self.max[2] - self.min[2] + 1
  local distance, _, _, _, mesh = self.scene:raycast(x, y + direction * CLEAR_METRES, z, 0, direction * reach, 0)
  return distance and distance + CLEAR_METRES, mesh ~= nil and mesh == self.floor_mesh
end

--- A face that is wound downward is still a floor if it is open to the sky and is not the lid of a room.
---@private
function Faces:separate(patches)
  local everything = add_patches(self.scene, patches, 0)
  local function is_floor(x, y, z, t)
    return t.normal_y > 0 or not self:look(x, y, z, 1) and (self:look(x, y, z, -1) or 0) < ROOM_METRES
  end
  for _, patch in ipairs(patches) do
    table.insert(share(patch, is_floor) >= 0.25 and self.floors or self.ceilings, patch)
  end
  if everything then everything:remove() end
  self.floor_mesh = add_patches(self.scene, self.floors, 0)
  add_patches(self.scene, self.ceilings, CEILING_LIFT_METRES)
end

--- Whether there is a floor with room to stand anywhere under a point.
---@return boolean
function Faces:has_storey_under(x, y, z)
  while true do
    local distance, is_floor = self:look(x, y, z, -1)
    if not distance then return false end
    if is_floor and distance >= ROOM_METRES then return true end
    y = y - distance
  end
end

---@param world lope.World
---@param measures lope.Measures of its colliders
---@return Faces
function Faces.of(world, measures)
  local lying = {}
  local self = setmetatable({
    floors = {}, ceilings = {}, walls = {}, min = measures.min, max = measures.max,
    scene = assert(lope.new_world { rules = "base" }),
  }, Faces)
  for _, collider in ipairs(world:colliders()) do
    local corners = space.triangles(collider)
    for first = 1, #corners, 9 do
      local t = triangle_at(corners, first)
      table.insert(math.abs(t.normal_y) > WALL_MAX_NORMAL_Y and lying or self.walls, t)
    end
  end
  local patches
  patches, self.mixed_winding = join(lying)
  self:separate(patches)
  for _, patch in ipairs(self.floors) do
    patch.overhead = share(patch, function(x, y, z) return self:has_storey_under(x, y, z) end)
  end
  return self
end

return Faces
