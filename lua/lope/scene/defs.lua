-- Checks what a mapping asks `scene:add` for.
local host = require "lope.scene.host"
local native = require "lope.native"

local POINTS_A_BUDGET = 10000

local function is_numbers(value, count)
  if type(value) ~= "table" or #value ~= count then return false end
  for i = 1, count do
    if type(value[i]) ~= "number" then return false end
  end
  return true
end

local function is_list(value) return type(value) == "table" or type(value) == "userdata" end

local TESTS = {
  ["a number"] = function(value) return type(value) == "number" end,
  ["true or false"] = function(value) return type(value) == "boolean" end,
  ["a string"] = function(value) return type(value) == "string" end,
  ["a list"] = is_list,
  ["a table"] = function(value) return type(value) == "table" end,
  ["a list of three numbers"] = function(value) return is_numbers(value, 3) end,
  ["a list of four numbers"] = function(value) return is_numbers(value, 4) end,
  ["a number or a list of three"] = function(value) return type(value) == "number" or is_numbers(value, 3) end,
  ['a direction, "out" or "in"'] = function(value) return value == "out" or value == "in" or is_numbers(value, 3) end,
}

local NUMBER, BOOLEAN, STRING, LIST = "a number", "true or false", "a string", "a list"
local VECTOR, SCALE = "a list of three numbers", "a number or a list of three"

local ALL = { name = STRING, properties = "a table", position = VECTOR, rotation = "a list of four numbers" }
local COLLIDER = { tags = LIST, one_way = BOOLEAN, mass = NUMBER, surface_velocity = VECTOR, scale = SCALE }

--- The fields of each type, besides those of all. A collider's are those of its shape.
local TYPES = {
  box = { center = VECTOR, size = VECTOR },
  sphere = { center = VECTOR, radius = NUMBER },
  capsule = { center = VECTOR, radius = NUMBER, height = NUMBER },
  cylinder = { center = VECTOR, radius = NUMBER, height = NUMBER },
  convex = { points = LIST },
  mesh = { vertices = LIST, indices = LIST, surfaces = LIST, surface_of = LIST },
  grid = { cell = SCALE, count = VECTOR, kinds = LIST, cells = STRING },
  volume = {
    center = VECTOR, size = VECTOR, radius = NUMBER, water = BOOLEAN, tags = LIST, gait = STRING, drift = VECTOR,
    up = 'a direction, "out" or "in"',
  },
  ladder = { height = NUMBER, width = NUMBER, yaw = NUMBER },
  spline = { points = LIST, smooth = BOOLEAN, closed = BOOLEAN, tags = LIST },
  object = {
    size = VECTOR, yaw = NUMBER, points = LIST, tags = LIST, acceptance_radius = NUMBER, fallback_to_object = BOOLEAN,
  },
  spawn = { yaw = NUMBER },
}
local NOT_COLLIDERS = { volume = true, ladder = true, spline = true, object = true, spawn = true }

local function refuse_field(kind, key)
  local known = {}
  for _, fields in ipairs { TYPES[kind], ALL, not NOT_COLLIDERS[kind] and COLLIDER or nil } do
    for _, name in ipairs(native.sorted_keys(fields)) do known[#known + 1] = name end
  end
  error(("scene:add: a %s: %s"):format(kind, native.unknown("field", tostring(key), known)), 0)
end

local function as_vector(value) return type(value) == "number" and { value, value, value } or value end

--- The points of a spline or an object may be places, or tables with a `position`.
local function as_points(points)
  local list = {}
  for i, point in ipairs(points) do
    if i % POINTS_A_BUDGET == 0 then host.refresh() end
    local position = type(point) == "table" and (point.position or point)
    if not is_numbers(position, 3) then error(("scene:add: point %d must be a list of three numbers"):format(i), 0) end
    list[i] = { position = position, enabled = point.enabled ~= false }
  end
  return list
end

--- Gives the table that src/api/scene_defs.c reads, still in its node's frame.
---@param kind string
---@param given table
---@return table
return function(kind, given)
  local fields = TYPES[kind]
    or error("scene:add: " .. native.unknown("type", tostring(kind), native.sorted_keys(TYPES)), 0)
  local def = NOT_COLLIDERS[kind] and { type = kind } or { shape = { type = kind } }
  for _, key in ipairs(native.sorted_keys(given)) do
    local wanted, value = fields[key] or ALL[key] or def.shape and COLLIDER[key] or refuse_field(kind, key), given[key]
    if not TESTS[wanted](value) then error(('scene:add: a %s: "%s" must be %s'):format(kind, key, wanted), 0) end
    local into = def.shape and fields[key] and key ~= "center" and def.shape or def
    into[key == "center" and "position" or key] = wanted == SCALE and as_vector(value) or value
  end
  if kind == "box" then
    local size, scale = def.shape.size or { 1, 1, 1 }, def.scale or { 1, 1, 1 }
    def.scale, def.shape.size = { size[1] * scale[1], size[2] * scale[2], size[3] * scale[3] }, nil
  end
  if kind == "convex" then def.shape.vertices, def.shape.points = def.shape.points, nil end
  def.points = def.points and as_points(def.points)
  return def
end
