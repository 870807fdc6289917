-- Turns every world that is made from now on, so that its up is another way. A scenario goes on speaking of +Y: what it
-- gives is turned on its way in, and what it gets is turned back.
local lope = require "lope"
local R = require "support.rotations"

local ANCHOR_METRES = 5000 -- below the scene: a ladder takes its lean from a parent

local turn, back

local function is_vector(value) return type(value) == "table" and #value == 3 and type(value[1]) == "number" end

--- What comes back is rounded to a nanometre, so that what stood exactly still or level is seen to.
local function rotate(q, vector)
  local result = R.rotate(q, vector)
  for i = 1, q == back and 3 or 0 do result[i] = math.floor(result[i] * 1e9 + 0.5) / 1e9 end
  return result
end

--- Every vector and rotation that a value holds.
local function turned(q, value, key)
  if type(value) ~= "table" then return value end
  if is_vector(value) then return rotate(q, value) end
  if key and tostring(key):find "rotation$" then return R.multiply(q, value) end
  local copy = {}
  for name, each in pairs(value) do copy[name] = name == "command" and each or turned(q, each, name) end
  return copy
end

--- The arguments from `first` on, of which the first three or a list are a vector.
local function with_vector(q, first, ...)
  local all = table.pack(...)
  if type(all[first]) == "number" and type(all[first + 2]) == "number" then
    table.move(rotate(q, { table.unpack(all, first, first + 2) }), 1, 3, first, all)
  else
    all[first] = turned(q, all[first])
  end
  return table.unpack(all, 1, all.n)
end

local function with(options, changes)
  for key, value in pairs(options or {}) do
    if changes[key] == nil then changes[key] = value end
  end
  return changes
end

local function takes(at) return function(real, ...) return real(with_vector(turn, at + 1, ...)) end end
local function gives(at) return function(real, ...) return with_vector(back, at, real(...)) end end
local function gives_table(real, ...) return turned(back, real(...)) end
local function gives_rotation(real, self) return table.unpack(R.multiply(back, { real(self) })) end

local function placed(key)
  return function(real, world, o)
    if o and o.parent then return real(world, o) end
    local place = R.rotate(turn, o and o[key] or { 0, 0, 0 })
    return real(world, with(o, { [key] = place, rotation = R.multiply(turn, o and o.rotation or R.NONE) }))
  end
end

local function posed(real, collider, x, ...)
  if collider:info().parent then return real(collider, x, ...) end
  local listed = type(x) == "table"
  local place, rotation = listed and x or { x, ... }, { select(listed and 1 or 3, ...) }
  rotation = type(rotation[1]) == "table" and rotation[1] or rotation
  return real(collider, R.rotate(turn, place), rotation[1] and R.multiply(turn, rotation) or nil)
end

local WORLD = {
  add_box = placed "center", add_sphere = placed "center", add_capsule = placed "center",
  add_cylinder = placed "center", add_volume = placed "center", add_mesh = placed "position",
  add_convex = placed "position", add_instance = placed "position", add_heightfield = placed "position",
  add_grid = placed "position", events = gives_table,
}

function WORLD.add_ladder(real, world, o)
  if o.parent then return real(world, o) end
  local x, y, z = table.unpack(o.position or { 0, 0, 0 })
  local anchor = world:add_box { center = { 0, -ANCHOR_METRES, 0 } }
  return real(world, with(o, { parent = anchor, position = { x, y + ANCHOR_METRES, z } }))
end

function WORLD.add_spline(real, world, o)
  return real(world, o.parent and o or with(o, { points = turned(turn, o.points) }))
end

function WORLD.add_object(real, world, o) return real(world, with(o, { position = turned(turn, o.position) })) end

function WORLD.raycast(real, world, ...)
  local listed = type(...) == "table"
  return with_vector(back, 2, real(world, with_vector(turn, listed and 2 or 4, with_vector(turn, 1, ...))))
end

function WORLD.spawn(real, world, o)
  return real(world, with(o, { position = turned(turn, o and o.position), up = R.rotate(turn, { 0, 1, 0 }) }))
end

local COLLIDER = { move = posed, teleport = posed, position = gives(1), rotation = gives_rotation }

local CHARACTER = {
  position = gives(1), render_position = gives(1), velocity = gives(1), ground = gives(2), var = gives(1),
  rotation = gives_rotation, render_rotation = gives_rotation, snapshot = gives_table, contacts = gives_table,
  predict = gives_table, limb_targets = gives_table, debug_draw = gives_table,
  teleport = takes(1), set_velocity = takes(1), set_drift = takes(2), set_var = takes(2), request = takes(2),
}

local function wrap(sample, wrappers)
  local methods = debug.getmetatable(sample).__index
  for name, wrapper in pairs(wrappers) do
    local real = methods[name]
    methods[name] = function(...) return wrapper(real, ...) end
  end
end

do
  local world <close> = assert(lope.new_world { rules = "base" })
  wrap(world:add_box {}, COLLIDER)
  wrap(world:spawn {}, CHARACTER)
  wrap(world:add_object {}, { move = takes(1) })
  wrap(world, WORLD)
end

return function(up)
  turn = R.from_y(up)
  back = R.inverse(turn)
end
