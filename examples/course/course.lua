-- A course with one of everything that action_rpg can do. It is plain Lua, for any host from 5.1 to 5.4 and LuaJIT.
--
-- The way out runs along +X at z = 0, and the way back along -X at z = 10. The ground is at y = 0.
local course = {}

---@alias course.Vec number[] x, y and z.

---@class course.Solid A box, or with `rise` a wedge.
---@field min course.Vec
---@field max course.Vec
---@field rise? 1|-1 The way along X in which a wedge climbs from `min`'s height to `max`'s.
---@field motion? fun(seconds: number): number, number How far it has risen, and how far it has turned about Y.

---@class course.Part
---@field name string
---@field start? { position: course.Vec, yaw: number } A place from which to try it.
---@field aside? boolean It is for another preset, away from the lap.
---@field solids? course.Solid[]
---@field water? { min: course.Vec, max: course.Vec }
---@field ladder? { position: course.Vec, height: number, yaw: number }
---@field object? table A destination, as `world:add_object` takes it.

local OUT, BACK = -math.pi / 2, math.pi / 2

local function box(x0, x1, y0, y1, z0, z1) return { min = { x0, y0, z0 }, max = { x1, y1, z1 } } end

local function with(solid, key, value)
  solid[key] = value
  return solid
end

local function start(x, y, z, yaw) return { position = { x, y, z }, yaw = yaw } end

local function stairs()
  local steps = {}
  for i = 1, 6 do steps[i] = box(3.6 + 0.4 * i, i == 6 and 9 or 4 + 0.4 * i, 0, 0.2 * i, -2, 2) end
  return steps
end

-- It waits 2 s at each end, and takes 2 s between them.
local function lift(seconds)
  local phase = seconds % 8
  local down = math.min(math.max(math.min(phase - 2, 8 - phase) / 2, 0), 1)
  return -3.8 * down * down * (3 - 2 * down), 0
end

local function turntable(seconds) return 0, seconds * math.pi / 4 end

---@type course.Part[]
course.parts = {
  {
    name = "ground",
    solids = {
      box(-6, 62, -5, 0, -8, 7), box(-6, 62, -5, 0, 13, 18),
      box(-6, 12, -5, 0, 7, 13), box(20, 23, -5, 0, 7, 13), box(34, 62, -5, 0, 7, 13),
    },
  },
  { name = "stairs", start = start(0, 0, 0, OUT), solids = stairs() },
  {
    name = "slopes", -- of 17 and 35 degrees, and one of 55 that is too steep
    start = start(7.5, 1.2, 0, OUT),
    solids = {
      with(box(9, 13, 0, 1.2, -2, 2), "rise", -1),
      with(box(5, 9, 0, 2.8, -7, -4), "rise", 1),
      with(box(9, 11, 0, 2.8, -7, -4), "rise", -1),
    },
  },
  {
    name = "tunnel",
    start = start(14, 0, 0, OUT),
    solids = { box(16, 20, 1.35, 3.2, -1, 1), box(16, 20, 0, 3.2, -2, -1), box(16, 20, 0, 3.2, 1, 2) },
  },
  { name = "hurdle", start = start(21, 0, 0, OUT), solids = { box(26, 26.3, 0, 1, -2, 2) } },
  { name = "mantle", start = start(28, 0, 0, OUT), solids = { box(33, 38, 0, 1.2, -2, 2) } },
  { name = "climb", start = start(34, 1.2, 0, OUT), solids = { box(38, 43, 0, 3.4, -2, 2) } },
  { name = "gap", start = start(39, 3.4, 0, OUT), solids = { box(46, 52, 0, 3.4, -2, 2) } },
  { name = "vault", start = start(47, 3.4, 0, OUT), solids = { box(51.7, 52, 3.4, 4.4, -2, 2) } },
  {
    name = "ladder",
    start = start(55, 0, 10, BACK),
    solids = { box(48, 52, 0, 4, 8, 12) },
    ladder = { position = { 52, 0, 10 }, height = 4, yaw = BACK },
  },
  { name = "lift", start = start(50, 4, 10, BACK), solids = { with(box(45, 48, 3.8, 4, 8.5, 11.5), "motion", lift) } },
  {
    name = "turntable",
    start = start(44, 0, 10, BACK),
    solids = { with(box(37.5, 41.5, 0, 0.2, 8, 12), "motion", turntable) },
  },
  {
    name = "pool",
    start = start(36, 0, 10, BACK),
    solids = { box(23, 34, -5, -4.5, 7, 13) },
    water = box(23, 34, -4.5, -0.4, 7, 13),
  },
  {
    name = "shallows",
    start = start(21.5, 0, 10, BACK),
    solids = {
      box(12, 20, -5, -0.8, 7, 13),
      with(box(18, 20, -0.8, 0, 7, 13), "rise", 1),
      with(box(12, 14, -0.8, 0, 7, 13), "rise", -1),
    },
    water = box(12, 20, -0.8, -0.1, 7, 13),
  },
  {
    name = "door", -- shut, with a movement point on each side
    start = start(11, 0, 10, BACK),
    solids = {
      box(5.8, 6.2, 0, 3.2, 7, 9.4), box(5.8, 6.2, 0, 3.2, 10.6, 13), box(5.8, 6.2, 2.2, 3.2, 9.4, 10.6),
      box(5.95, 6.05, 0, 2.2, 9.4, 10.6),
    },
    object = {
      position = { 6, 1.1, 10 },
      size = { 0.1, 2.2, 1.2 },
      points = { { position = { 1, -1.1, 0 } }, { position = { -1, -1.1, 0 } } },
    },
  },
}

for _, part in ipairs(require "practice_grounds") do table.insert(course.parts, part) end

--- Each part by its name.
---@type table<string, course.Part>
course.part = {}
for _, part in ipairs(course.parts) do course.part[part.name] = part end

--- The centre and the size of a solid, or of a body of water.
---@param bounds { min: course.Vec, max: course.Vec }
---@return course.Vec center
---@return course.Vec size
function course.measure(bounds)
  local center, size = {}, {}
  for axis = 1, 3 do
    center[axis], size[axis] = (bounds.min[axis] + bounds.max[axis]) / 2, bounds.max[axis] - bounds.min[axis]
  end
  return center, size
end

--- A wedge's triangles, as `world:add_mesh` takes them.
---@param solid course.Solid
---@return { vertices: number[], indices: integer[] }
function course.wedge(solid)
  local foot, peak = solid.min[1], solid.max[1]
  if solid.rise == -1 then foot, peak = peak, foot end
  local y0, y1, z0, z1 = solid.min[2], solid.max[2], solid.min[3], solid.max[3]
  return {
    vertices = { foot, y0, z0, peak, y0, z0, peak, y1, z0, foot, y0, z1, peak, y0, z1, peak, y1, z1 },
    indices = { 1, 3, 2, 4, 5, 6, 1, 4, 6, 1, 6, 3, 2, 3, 6, 2, 6, 5 },
  }
end

--- Where a moving solid's centre is at some time, and its rotation: the arguments of `collider:move`.
---@param solid course.Solid
---@param seconds number
function course.pose(solid, seconds)
  local center = course.measure(solid)
  local risen, turned = solid.motion(seconds)
  return center[1], center[2] + risen, center[3], 0, math.sin(turned / 2), 0, math.cos(turned / 2)
end

---@class course.Built
---@field colliders table<course.Solid, lope.Collider>
---@field move fun(tick: integer) Moves the lift and the turntable to where that tick leaves them.

--- Adds every part to the world, and sets its `before_tick` to `move`. A host with a `before_tick` of its own sets
--- that afterwards, and calls `move` from it.
---@param world lope.World
---@return course.Built
function course.build(world)
  local colliders, moving, rate = {}, {}, world:tick_rate()
  for _, part in ipairs(course.parts) do
    for _, solid in ipairs(part.solids or {}) do
      local center, size = course.measure(solid)
      colliders[solid] = solid.rise and world:add_mesh(course.wedge(solid))
        or world:add_box { center = center, size = size }
      if solid.motion then moving[#moving + 1] = solid end
    end
    if part.water then
      local center, size = course.measure(part.water)
      world:add_volume { center = center, size = size, water = true }
    end
    if part.ladder then world:add_ladder(part.ladder) end
  end

  local function move(tick)
    for _, solid in ipairs(moving) do colliders[solid]:move(course.pose(solid, tick / rate)) end
  end
  world:before_tick(move)
  return { colliders = colliders, move = move }
end

return course
