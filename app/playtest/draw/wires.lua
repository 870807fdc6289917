-- Draws a world's splines, each as a thin tube.
local meshes = require "draw.meshes"
local stage = require "draw.stage"
local vector = require "vector"

local COLOR = { 0.22, 0.2, 0.2 }
local RADIUS_METRES, PIECE_METRES, MOST_PIECES = 0.045, 0.25, 4000
local SIDES = 5

---@class playtest.Wire
---@field mesh love.Mesh?
---@field origin playtest.Vector
---@field far playtest.Vector a second place, by which it is seen to have moved

---@class playtest.Wires
---@field private made table<lope.Spline, playtest.Wire>
local Wires = {}
Wires.__index = Wires

---@return playtest.Wires
function Wires.new() return setmetatable({ made = {} }, Wires) end

local function ring_at(spline, distance, origin)
  local place, way = spline:at(distance)
  local across = vector.unit(vector.cross(way, math.abs(way[2]) > 0.99 and { 1, 0, 0 } or { 0, 1, 0 }))
  local over, ring = vector.cross(across, way), {}
  for side = 0, SIDES do
    local angle = 2 * math.pi * side / SIDES
    local out = vector.add(vector.scale(across, math.cos(angle)), over, math.sin(angle))
    ring[side] = vector.add(vector.sub(place, origin), out, RADIUS_METRES)
  end
  return ring
end

---@param spline lope.Spline
---@param origin playtest.Vector
local function tube_of(spline, origin)
  local corners, length = {}, spline:length()
  local pieces, before = math.min(math.ceil(length / PIECE_METRES), MOST_PIECES), ring_at(spline, 0, origin)
  for piece = 1, pieces do
    local ring = ring_at(spline, length * piece / pieces, origin)
    for side = 1, SIDES do
      local first, across = before[side - 1], ring[side]
      for _, corner in ipairs { first, ring[side - 1], across, first, across, before[side] } do
        for axis = 1, 3 do corners[#corners + 1] = corner[axis] end
      end
    end
    before = ring
  end
  return meshes.of_triangles(corners)
end

local function is_same(a, b) return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] end

--- Follows those that have come, gone or moved.
---@param world lope.World
function Wires:update(world)
  local kept = {}
  for _, spline in ipairs(world:splines()) do
    local old, origin, far = self.made[spline], spline:at(0), spline:at(spline:length() / 2)
    if old and is_same(old.origin, origin) and is_same(old.far, far) then
      kept[spline], self.made[spline] = old, nil
    else
      kept[spline] = { mesh = tube_of(spline, origin), origin = origin, far = far }
    end
  end
  for _, gone in pairs(self.made) do
    if gone.mesh then gone.mesh:release() end
  end
  self.made = kept
end

--- moves.rope draws the one that is being swung on itself.
---@param hero lope.Character
local function swung_by(hero)
  for _, state in ipairs(hero:states()) do
    if state == "UnusualSkills.Rope" then return select(2, pcall(hero.var, hero, "rope")) end
  end
end

---@param hero lope.Character
function Wires:draw(hero)
  local hidden = swung_by(hero)
  love.graphics.setColor(COLOR)
  for spline, wire in pairs(self.made) do
    if wire.mesh and spline ~= hidden then stage.draw(wire.mesh, wire.origin, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }) end
  end
end

return Wires
