-- Between pixels with y down and metres with Y up. A value's name says what it measures, in whichever call it stands.
-- Like all of this folder, it runs in the host's Lua, which may be 5.1 or LuaJIT.

---@class lope.host.View What a world and its handles share.
---@field scale number Pixels for each metre.
---@field wrap fun(handle: userdata): any
---@field live table<table, true> The handles of the things that were added through it.
---@field until_sweep integer How many more may be added before those that have gone are let go.
---@field layouts table<table, table> What has been worked out about each collider.

local units = {}

--- The keys under which a 2D handle keeps what it stands for, and its view.
units.HANDLE, units.VIEW = {}, {}

--- How far every solid reaches across the plane: so far that the shortest way out of one is never sideways.
units.DEPTH = 32

local function set_of(words)
  local set = {}
  for word in words:gmatch "%S+" do set[word] = true end
  return set
end

local LENGTHS = set_of [[
  radius height width length distance spacing speed planar_speed eye_height render_eye_height path_length cost
  acceptance_radius view_distance hand_spacing hand_height rung_spacing
]]
local DIRECTIONS = set_of "normal ground_normal direction up"
local SIZES = set_of "size cell"
local ROTATIONS = set_of "rotation render_rotation frame render_frame"
local NOT_SPATIAL = set_of "properties color command move buttons scales inputs indices count surface_of heights kinds"

local atan2 = rawget(math, "atan2") or math.atan

local function refuse(format, ...) error(format:format(...), 0) end
units.refuse = refuse

local function x_of(value) return value.x end

--- Engines' own vectors are userdata or FFI structs. So are lope's handles, which have no `x`.
local function is_vector(value)
  local kind = type(value)
  if kind == "table" then return type(value[1]) == "number" or type(value.x) == "number" end
  return kind == "cdata" or kind == "userdata" and type(select(2, pcall(x_of, value))) == "number"
end

local function check_pair(name, x, y)
  if type(x) ~= "number" or type(y) ~= "number" then
    refuse('"%s" must be two numbers, x and y (got %s and %s)', name, type(x), type(y))
  end
  return x, y
end

--- The two numbers of `{ 1, 2 }` or `{ x = 1, y = 2 }`.
---@return number, number
function units.pair(name, vector)
  if type(vector) ~= "table" or vector[1] == nil then return check_pair(name, vector.x, vector.y) end
  if #vector ~= 2 then refuse('"%s" must be { x, y } in a 2D world (got %d values)', name, #vector) end
  return check_pair(name, vector[1], vector[2])
end

-- A sign is changed by taking from zero, so that no -0 comes out.

---@param view lope.host.View
---@return number, number, number
function units.vector_in(view, name, x, y)
  check_pair(name, x, y)
  if SIZES[name] then return x / view.scale, y / view.scale, units.DEPTH end
  if name == "scale" then return x, y, 1 end
  local scale = DIRECTIONS[name] and 1 or view.scale
  return x / scale, 0 - y / scale, 0
end

---@param view lope.host.View
---@return number, number
function units.vector_out(view, name, x, y)
  local scale = DIRECTIONS[name] and 1 or view.scale
  return x * scale, SIZES[name] and y * scale or 0 - y * scale
end

--- An angle is in radians, and clockwise on the screen.
function units.angle_in(name, angle)
  if type(angle) ~= "number" then refuse('"%s" must be an angle in a 2D world (got %s)', name, type(angle)) end
  return 0, 0, 0 - math.sin(angle / 2), math.cos(angle / 2)
end

--- How far the rotation turns what was upright.
function units.angle_out(x, y, z, w) return atan2(2 * (x * y - w * z), 1 - 2 * (x * x + z * z)) + 0 end

--- Any argument or field, in metres. A table is copied.
---@param view lope.host.View
function units.take(view, name, value)
  local kind = type(value)
  if value == nil or NOT_SPATIAL[name] then return value end
  if ROTATIONS[name] then return { units.angle_in(name, value) } end
  if kind == "number" then return LENGTHS[name] and value / view.scale or value end
  if kind == "string" then return name == "rules" and "2d:" .. value:gsub("^2d:", "") or value end
  if kind == "table" and rawget(value, units.HANDLE) then return value[units.HANDLE] end
  if is_vector(value) then return { units.vector_in(view, name, units.pair(name, value)) } end
  if kind ~= "table" then return value end
  local copy, meta = {}, getmetatable(value)
  if type(meta) == "table" and type(meta.__index) == "table" then copy = units.take(view, name, meta.__index) end
  for key, item in pairs(value) do
    -- The names of vars and sockets are the game's own, and say nothing.
    local is_named = type(key) == "string" and name ~= "vars" and name ~= "sockets" and name ~= "components"
    copy[key] = units.take(view, is_named and key or name, item)
  end
  return copy
end

--- Any result or field, in pixels. A table is changed in place.
---@param view lope.host.View
function units.give(view, name, value)
  local kind = type(value)
  if kind == "number" then
    return LENGTHS[name] and value * view.scale or name == "area" and value * view.scale ^ 2 or value
  end
  if kind == "userdata" then return view.wrap(value) end
  if kind ~= "table" or NOT_SPATIAL[name] then return value end
  if type(value[1]) == "number" then
    if #value == 3 then return { units.vector_out(view, name, value[1], value[2]) } end
    return ROTATIONS[name] and units.angle_out(value[1], value[2], value[3], value[4]) or value
  end
  for key, item in pairs(value) do
    -- A rule's own numbers may measure anything.
    if value.type ~= "notify" or type(item) ~= "number" then
      value[key] = units.give(view, type(key) == "string" and key or name, item)
    end
  end
  if type(value.min) == "table" and value.max then value.min[2], value.max[2] = value.max[2], value.min[2] end
  return value
end

return units
