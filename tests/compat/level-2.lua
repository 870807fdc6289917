-- NEVER EDIT: the level of saves-2 and of host-2.lua, with a thing of each kind that the second release added.
local lope = require "lope"

local YARD = [[
o Shed
v 20 0 20
v 22 0 20
v 20 2 20
usemtl Ice
f 1 2 3
o Start-spawn
v -3 0 3
v -2.9 0 3
v -3 0 3.1
f 4 5 6
]]

local MAP = [[{ "type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 16, "tileheight": 16,
  "tilesets": [{ "firstgid": 1, "name": "tiles", "tilewidth": 16, "tileheight": 16, "tilecount": 1, "columns": 1 }],
  "layers": [{ "type": "tilelayer", "name": "Rock", "width": 4, "height": 2, "data": [0, 0, 0, 0, 1, 1, 1, 1] }] }]]

local level = { PACK = "tests/compat/pack-2" }

function level.read(path)
  if path == "yard.obj" then return YARD end
  if path == "cave.tmj" then return MAP end
  local file = io.open(path, "rb")
  return file and file:read "*a", file and file:close()
end

--- A world with no characters.
function level.new()
  local world = assert(lope.new_world { rules = level.PACK, read = level.read })
  world:add_box { name = "floor", center = { 0, -0.5, 0 }, size = { 30, 1, 30 }, tags = { "Level" } }
  local ball = world:add_sphere { name = "ball", center = { 9, 1, 9 }, radius = 1, properties = { hp = 3 } }
  world:add_instance { name = "big ball", of = ball, position = { 9, 2, -9 }, scale = 2 }
  world:add_capsule { name = "curtain", center = { -9, 1, 9 }, radius = 0.5, height = 2, tags = { "Curtain" } }
  world:add_cylinder { name = "barrel", center = { 0, 0.5, 6 }, radius = 0.5, height = 1, mass = 20 }
  world:add_convex { name = "wedge", points = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1 }, position = { -9, 0, -9 } }
  local deck = world:add_box { name = "deck", center = { 6, 2, 0 }, size = { 2, 0.2, 2 }, one_way = true,
    surface_velocity = { 0, 0, 0.5 } }
  world:add_ladder { name = "mast", parent = deck, position = { 0, 0, -1 }, height = 2 }
  world:add_heightfield { name = "rink", position = { -8, 0.1, -2 }, spacing = 2, columns = 3,
    heights = { 0, 0, 0, 0, 0, 0, 0, 0, false }, surfaces = { { "Surface.Ice" } }, surface_of = { 1, 0, 0, 0 } }
  world:add_grid { name = "mine", position = { 4, 0, -8 }, cell = 1, count = { 3, 1, 1 }, kinds = {
    { tags = { "Grate" } }, { boxes = { { max = { 1, 0.5, 1 } } }, one_way = true }, { water = true },
    { ladder = true },
  } }:set_cells { 1, 2, 0 }
  world:add_volume { name = "wind", center = { 0, 20, 0 }, radius = 3, drift = { 1, 0, 0 }, up = "out",
    tags = { "Zone.Wind" } }
  world:add_spline { name = "rail", points = { { 0, 3, -5 }, { 4, 3, -5 } }, smooth = false, closed = false,
    tags = { "Rail" }, properties = { speed = 9 } }
  world:add_object { name = "dummy", position = { 0, 0, -4 }, tags = { "Team.Enemy" }, acceptance_radius = 0.5,
    components = { head = { position = { 0, 2, 0 }, sockets = { hat = { 0, 2.2, 0 } } } } }
  return world
end

return level
