-- What lies past the east end of the course: terrain, a fort of cells, and a ship. It shows each kind of collider.
local harbour = {}

local EAST = -math.pi / 2
local WEST_X, SIDE = 62, 20 -- the hills and the fort are each this many metres long
local SHIP_X, SHIP_Z = 86.2, 5

---@type playtest.Place[]
harbour.places = {
  { name = "hills", position = { 58, 0, -2 }, yaw = EAST },
  { name = "fort", position = { 58, 0, 13 }, yaw = EAST },
  { name = "ship", position = { 79, 0, 7 }, yaw = EAST },
}

local function hill(x, z)
  local out = math.min(math.sqrt(((x - 12) / 7) ^ 2 + ((z - 5) / 5) ^ 2), 1)
  return 1 + math.cos(out * math.pi)
end

---@param world lope.World
local function add_hills(world, paints)
  local heights, surface_of = {}, {}
  for z = 0, 14 do
    for x = 0, SIDE do
      table.insert(heights, hill(x, z))
      if x < SIDE and z < 14 then table.insert(surface_of, x >= 1 and x < 7 and z >= 9 and z < 13 and 1 or 0) end
    end
  end
  paints[world:add_heightfield { position = { WEST_X, 0, -8 }, columns = SIDE + 1, heights = heights,
    surfaces = { { "Surface.Ice" } }, surface_of = surface_of }] = "ground"
  local rock = world:add_convex { position = { 64.5, 0, -6 },
    points = { -1, 0, -0.8, 1, 0, -1, 0.9, 0, 1, -0.8, 0, 0.9, -0.6, 1, -0.5, 0.6, 1.1, -0.4, 0, 0.9, 0.6 } }
  for _, prop in ipairs {
    rock, world:add_instance { of = rock, position = { 79.5, 0, 3 }, scale = { 1.5, 2, 1.2 } },
    world:add_sphere { center = { 73, 0.2, 4 }, radius = 1.2 },
    world:add_cylinder { center = { 74, 4, -3 }, radius = 0.35, height = 5 },
    world:add_capsule { center = { 66, 0.15, -2 }, radius = 0.2, height = 4, rotation = { 1, 0, 0, 1 } },
  } do paints[prop] = "obstacle" end
end

local STONE, STAIR, WATER, LADDER, SHELF = 2, 1, 3, 4, 5

--- Its ground is 3 cells deep.
local function fort_cell(x, y, z)
  if y < 3 then return y > 0 and x >= 14 and x < 19 and z >= 6 and z < 11 and WATER or STONE end
  if x >= 8 and x < 12 and z >= 6 and z < 11 then return STONE end
  if x == 7 and z == 7 then return LADDER end
  if x >= 4 and x < 8 and z == 10 then return x - y == 1 and STAIR or x - y > 1 and STONE or 0 end
  return x >= 9 and x < 11 and z >= 4 and z < 6 and SHELF or 0
end

---@param world lope.World
local function add_fort(world)
  local stair, cells = {}, {}
  for step = 0, 2 do stair[step + 1] = { min = { step / 3, step / 3, 0 }, max = { 1, (step + 1) / 3, 1 } } end
  for z = 0, 11 do
    for y = 0, 6 do
      for x = 0, SIDE - 1 do table.insert(cells, fort_cell(x, y, z)) end
    end
  end
  world:add_grid({ position = { WEST_X, -3, 6 }, count = { SIDE, 7, 12 }, kinds = {
    { boxes = stair }, {}, { water = true }, { ladder = true },
    { one_way = true, boxes = { { min = { 0, 0.85, 0 } } } },
  } }):set_cells(cells)
  world:add_box { center = { 70, 0, 7.5 }, size = { 12, 0.2, 2 }, surface_velocity = { 3, 0, 0 } }
end

---@param world lope.World
local function add_ship(world)
  local ship = world:add_box { center = { SHIP_X, -2.75, SHIP_Z }, size = { 8, 0.5, 18 } }
  for _, part in ipairs { { -3, 0, 2, 18 }, { 3, 0, 2, 18 }, { 0, -4.5, 4, 9 }, { 0, 7, 4, 4 } } do
    world:add_box { parent = ship, center = { part[1], 1.5, part[2] }, size = { part[3], 2.5, part[4] } }
  end
  world:add_volume { parent = ship, center = { 0, 1.35, 2.5 }, size = { 4, 2.2, 5 }, water = true }
  world:add_cylinder { parent = ship, center = { 0, 5.75, -4 }, radius = 0.5, height = 6 }
  world:add_cylinder { parent = ship, center = { 0, 8.7, -4 }, radius = 1.5, height = 0.1, one_way = true }
  world:add_ladder { parent = ship, position = { -0.5, 2.75, -4 }, height = 6, yaw = EAST, width = 0.6 }
  return ship
end

---@param world lope.World
---@param paints table<lope.Collider, string>
---@return fun(tick: integer) sail moves the ship along the quay
function harbour.build(world, paints)
  add_hills(world, paints)
  add_fort(world)
  local ship = add_ship(world)
  return function(tick)
    local seconds = tick / world:tick_rate()
    ship:move(SHIP_X, -2.75, SHIP_Z + 8 * math.sin(seconds / 4), 0, 0, 0.02 * math.sin(seconds), 1)
  end
end

return harbour
