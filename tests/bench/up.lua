-- What a tick costs when up is not +Y: ./run bench up. The same wanderers run and jump on the same ground.
package.path = "tests/scenarios/?.lua;" .. package.path
local R = require "support.rotations"
local lope = require "lope"

local CHARACTERS, TICKS, RUNS = tonumber(arg[1]) or 300, 240, 5
local SIDE, TILTED = 80, { 1, -2, 3 }
local PLANET_METRES = 400 -- so large that its top is the same job for one whose up stays +Y

local function add_hills(world, rotation)
  local vertices, indices = {}, {}
  for row = 0, SIDE do
    for column = 0, SIDE do
      local x, z, corner = column - SIDE / 2, row - SIDE / 2, row * (SIDE + 1) + column + 1
      table.move({ x, math.sin(x / 3) * math.cos(z / 4) - 1, z }, 1, 3, #vertices + 1, vertices)
      local quad = { corner, corner + SIDE + 1, corner + 1, corner + 1, corner + SIDE + 1, corner + SIDE + 2 }
      if row < SIDE and column < SIDE then table.move(quad, 1, 6, #indices + 1, indices) end
    end
  end
  world:add_mesh { vertices = vertices, indices = indices, rotation = rotation }
end

local function add_boxes(world, rotation)
  world:add_box { center = R.rotate(rotation, { 0, -1, 0 }), size = { SIDE, 2, SIDE }, rotation = rotation }
  for _ = 1, 300 do
    local center = R.rotate(rotation, { (math.random() - 0.5) * SIDE, 0, (math.random() - 0.5) * SIDE })
    world:add_box { center = center, size = { 2, 3 * math.random(), 2 }, rotation = rotation }
  end
end

local function add_sphere(world, rotation)
  local center = R.rotate(rotation, { 0, -PLANET_METRES, 0 })
  world:add_sphere { center = center, radius = PLANET_METRES, rotation = rotation }
end

--- The processor time of a character's tick, in microseconds.
local function measure(add_ground, up, pulled)
  local world <close>, rotation, crowd, spent = assert(lope.new_world {}), R.from_y(up), {}, 0
  math.randomseed(1)
  add_ground(world, rotation)
  if pulled then world:add_volume { center = { 0, -PLANET_METRES, 0 }, radius = 2 * PLANET_METRES, up = "out" } end
  for i = 1, CHARACTERS do
    local place = { (math.random() - 0.5) * SIDE / 2, 1.6, (math.random() - 0.5) * SIDE / 2 }
    crowd[i] = world:spawn { position = R.rotate(rotation, place), up = up }
  end
  world:step(30)
  for tick = 1, TICKS do
    for i = tick % 40 + 1, CHARACTERS, 40 do
      crowd[i]:command { move = { 0, 1 }, yaw = 2 * math.pi * math.random(), buttons = { jump = math.random() < 0.2 } }
    end
    local start = os.clock()
    world:step()
    spent = spent + os.clock() - start
    world:events()
  end
  return spent * 1e6 / CHARACTERS / TICKS
end

print(("A character's tick under action_rpg, in µs; the least of %d runs, which take turns"):format(RUNS))
print(("%-16s %6s %10s %6s %14s %6s"):format("ground", "+Y", "another up", "ratio", "turning always", "ratio"))
for _, ground in ipairs { { "mesh of hills", add_hills }, { "boxes", add_boxes }, { "sphere", add_sphere } } do
  local upright, tilted, turning = math.huge, math.huge, math.huge
  for _ = 1, RUNS do
    upright = math.min(upright, measure(ground[2], { 0, 1, 0 }))
    tilted = math.min(tilted, measure(ground[2], TILTED))
    turning = math.min(turning, measure(ground[2], { 0, 1, 0 }, true))
  end
  print(("%-16s %6.2f %10.2f %6.2f %14.2f %6.2f"):format(ground[1], upright, tilted, tilted / upright, turning,
    turning / upright))
end
