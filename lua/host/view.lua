-- The 2D view: for each world and handle, a table that has its calls and converts what goes through them.
local require = ...
local by_hand, signatures, units = require "by_hand", require "signatures", require "units"

local HANDLE, VIEW = units.HANDLE, units.VIEW
local DEFAULT_SCALE, LEAST_SCALE, MOST_SCALE = 16, 1e-3, 1e6

-- ---- Arguments and results. Each step converts the first of them and hands on the rest, so a call makes no garbage.

local function as_they_are(_, ...) return ... end

local function take_vector(name, rest)
  local function after_pair(view, x, y, ...)
    local vx, vy, vz = units.vector_in(view, name, x, y)
    return vx, vy, vz, rest(view, ...)
  end
  return function(view, first, ...)
    if first == nil then return nil, rest(view, ...) end
    if type(first) == "number" or type(first) == "string" then return after_pair(view, first, ...) end
    local x, y = units.pair(name, first)
    return after_pair(view, x, y, ...)
  end
end

local function take_angle(name, rest)
  return function(view, angle, ...)
    if angle == nil then return nil, rest(view, ...) end
    local x, y, z, w = units.angle_in(name, angle)
    return x, y, z, w, rest(view, ...)
  end
end

local function give_vector(name, rest)
  local function spread(view, x, y, _, ...)
    x, y = units.vector_out(view, name, x, y)
    return x, y, rest(view, ...)
  end
  return function(view, ...) return (type((...)) == "number" and spread or as_they_are)(view, ...) end
end

local function give_angle(_, rest)
  return function(view, x, y, z, w, ...) return units.angle_out(x, y, z, w), rest(view, ...) end
end

local function one_value(convert)
  return function(name, rest)
    local function first(view, value, ...) return convert(view, name, value), rest(view, ...) end
    return function(view, ...) return (select("#", ...) > 0 and first or as_they_are)(view, ...) end
  end
end

local TAKERS = { ["*"] = take_vector, ["%"] = take_angle, [""] = one_value(units.take) }
local GIVERS = { ["*"] = give_vector, ["%"] = give_angle, [""] = one_value(units.give) }

local function chain(steps, words, last)
  local name, mark, rest = words:match "([%w_]+)([*%%]?)(.*)"
  return name and steps[mark](name, chain(steps, rest, last)) or last
end

--- One more number than a call takes is most likely a z, which must not pass for something else.
local function nothing_more(_, ...)
  if type((...)) == "number" then units.refuse "it has one number too many: a 2D world's vectors are x and y" end
  return ...
end

-- ---- Classes

--- The library's message, without its own place or the call's name.
local function cause_of(problem) return problem:match "^lope%.host%.[%w_]+:%d+: (.*)" or problem end

--- Puts a mistake down to the host's own line. An error from the host's callback has its place already.
local function checked(label, ok, ...)
  if ok then return ... end
  local problem = ...
  if type(problem) ~= "string" then error(problem, 0) end
  local cause = cause_of(problem)
  if cause:find "^[^\n]-:%d+:" and cause == problem then error(problem, 0) end
  cause = cause:gsub("{ x, y, z }", "{ x, y }"):gsub("right, forward", "right, up")
  error(cause:find "^%a+:[%w_]+: " and cause or label .. ": " .. cause, 3)
end

local function method_for(class, name, methods)
  local label, method = class .. ":" .. name, methods[name]
  local special = by_hand[label] or by_hand[name]
  if not method and not (special and by_hand.added[name]) then return nil end
  local signature = signatures[label] or signatures["thing:" .. name] or { "", "" }
  local take = chain(TAKERS, signature[1], signature[1]:find "%*" and nothing_more or as_they_are)
  local give = chain(GIVERS, signature[2], as_they_are)
  local function plain(self, ...) return give(self[VIEW], method(self[HANDLE], take(self[VIEW], ...))) end
  local run = special and function(self, ...) return special(self, plain, ...) end or plain
  return function(self, ...)
    if type(self) ~= "table" or not rawget(self, HANDLE) then
      error(("%s: must be called on a %s, with a colon"):format(label, class), 2)
    end
    return as_they_are(nil, checked(label, pcall(run, self, ...)))
  end
end

local classes = {}

local function class_of(handle)
  local meta = getmetatable(handle)
  if type(meta) ~= "table" or type(meta.__index) ~= "table" or not tostring(meta.__name):find "^lope%." then return end
  classes[meta] = classes[meta] or {
    __name = meta.__name,
    __tostring = function(self) return tostring(self[HANDLE]) end,
    __close = meta.__close and function(self) meta.__close(self[HANDLE]) end,
    __index = setmetatable({}, {
      __index = function(made, name)
        if type(name) ~= "string" then return nil end
        made[name] = method_for(meta.__name:sub(#"lope." + 1), name, meta.__index)
        return rawget(made, name)
      end,
    }),
  }
  return classes[meta]
end

--- A thing has one 2D handle for as long as it lives or anything holds that, so it can be compared and used as a key.
---@return lope.host.View
local function new_view(scale)
  local view, known = { scale = scale, live = {}, until_sweep = 0 }, setmetatable({}, { __mode = "kv" })
  view.layouts = setmetatable({}, { __mode = "k" })
  function view.wrap(handle)
    local class = not known[handle] and class_of(handle)
    if not class then return known[handle] or handle end
    local made = setmetatable({ [HANDLE] = handle, [VIEW] = view }, class)
    known[handle] = made
    return made
  end
  return view
end

-- ---- What src/bind calls. Each gives a mistake's message, or else nil and its results.

local function check_scale(scale)
  if type(scale) == "number" and scale >= LEAST_SCALE and scale <= MOST_SCALE then return nil end
  return ('"pixels_per_metre" must be a number from %g to %g (got %s)'):format(LEAST_SCALE, MOST_SCALE, tostring(scale))
end

local function view_of(handle, scale)
  if type(handle) == "table" then handle = rawget(handle, HANDLE) end
  if type(handle) ~= "userdata" or not class_of(handle) then return '"handle" must be a world or one of its handles' end
  scale = scale == nil and DEFAULT_SCALE or scale
  return check_scale(scale), not check_scale(scale) and new_view(scale).wrap(handle)
end

local function new_world(options, new_world_3d)
  if options ~= nil and type(options) ~= "table" then return '"options" must be a table' end
  local own, scale = { rules = "modern_platformer" }, options and options.pixels_per_metre
  for key, value in pairs(options or {}) do own[key] = value end
  own.pixels_per_metre = nil
  if scale ~= nil and check_scale(scale) then return check_scale(scale) end
  own.rules = units.take(new_view(1), "rules", own.rules)
  local ok, world, problem = pcall(new_world_3d, own)
  if not ok and not tostring(world):find "^: " then error(world, 0) end
  if not ok then
    local is_scale = world:find 'unknown field "[%w_]*pixel' or world:find 'unknown field "[%w_]*met[er]'
    return is_scale and world:match 'unknown field "[%w_]*"' .. ' (did you mean "pixels_per_metre"?)' or world:sub(3)
  end
  if not world then return nil, nil, problem end
  return view_of(world, scale)
end

return { new_world = new_world, of = view_of }
