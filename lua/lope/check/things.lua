-- What a variable of a rule function may hold, as far as can be told without running it, and reading and writing it.
local inspect = require "lope.check.inspect"

local things = {}

---@class lope.Thing
---@field value? any A table, function or string. It exists since the pack loaded, so a write to it outlasts a call.
---@field name? string How the code reached that value.
---@field fields? table<any, lope.Things> A table that the call makes.
---@field metatables? lope.Things Of such a table.
---@field prototype? lope.Prototype With `cells`, a function that the call makes.
---@field cells? table<integer, lope.Upvalue>
---@field method? string Of `c`.
---@field is_sure? boolean The method's object is known to be `c`.
---@field members? lope.Things

--- Any of these. A list is never changed once it is made.
---@alias lope.Things lope.Thing[]

---@class lope.Upvalue
---@field things lope.Things
---@field lasts? boolean It exists since the pack loaded, with this `name` and `value`.
---@field name? string
---@field value? any

local MOST_STRINGS, MOST_METATABLES = 64, 8

things.UNKNOWN, things.VIEW, things.VARS = {}, {}, {}
things.NOTHING, things.ANYTHING = {}, { things.UNKNOWN }
local NOTHING, ANYTHING = things.NOTHING, things.ANYTHING

--- The key of the list part of a table that the call makes.
things.ITEMS = 1

---@return lope.Things `a` itself when `b` adds nothing.
function things.union(a, b)
  if not a or not a[1] then return b and b[1] and b or a or NOTHING end
  if a == b or not b or not b[1] then return a end
  local has, both = {}, a
  for index = 1, #a do has[a[index]] = true end
  for index = 1, #b do
    if not has[b[index]] then
      if both == a then both = table.move(a, 1, #a, 1, {}) end
      both[#both + 1], has[b[index]] = b[index], true
    end
  end
  return both
end
local union = things.union

--- Adds to `holder[key]`, and notes in the search when that is news.
---@param search lope.Search
function things.grow(search, holder, key, more)
  local old = holder[key] or NOTHING
  holder[key] = union(old, more)
  search.grew = search.grew or #holder[key] > #old
end

---@param search lope.Search
---@return lope.Things
function things.of(search, value, name)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" and kind ~= "string" then return value and ANYTHING or NOTHING end
  search.known[value] = search.known[value] or { { value = value, name = name } }
  return search.known[value]
end

--- The strings that these are, or nil when they may be something else.
---@param list? lope.Things
---@return string[]?
function things.strings(list)
  local strings = {}
  for index, thing in ipairs(list or NOTHING) do
    if type(thing.value) ~= "string" then return nil end
    strings[index] = thing.value
  end
  return strings[1] and strings or nil
end

---@param list? lope.Things
---@return lope.Things
function things.functions(list)
  local functions = {}
  for _, thing in ipairs(list or NOTHING) do
    if thing.prototype or type(thing.value) == "function" then functions[#functions + 1] = thing end
  end
  return functions
end

local function member_name(thing, key)
  return thing.value == inspect.globals and key or ("%s.%s"):format(thing.name, key)
end

--- A copy of a table's own entries, whatever its metatable says.
local function raw_copy(value)
  local copy = {}
  for key, member in next, value do copy[key] = member end
  return copy
end

local function members(search, thing)
  if thing.members then return thing.members end
  local all, strings, seen = { things.UNKNOWN }, {}, {}
  for key, value in pairs(raw_copy(thing.value)) do
    local name = type(key) == "string" and member_name(thing, key) or thing.name .. "[...]"
    local member = things.of(search, value, name)[1]
    if member and member.value and not seen[member] then
      seen[member] = true
      table.insert(type(value) == "string" and strings or all, member)
    end
    if type(key) == "table" then all[#all + 1] = things.of(search, key, "a key of " .. thing.name)[1] end
  end
  thing.members = not all[2] and #strings <= MOST_STRINGS and strings[1] and strings or all
  return thing.members
end

--- What the metatables of a thing have under a name such as "__index".
---@return lope.Things
function things.metamethod(search, thing, name)
  local found = NOTHING
  for _, metatable in ipairs(things.metatables(search, thing)) do
    local own = type(metatable.value) == "table" and things.of(search, rawget(metatable.value, name), metatable.name)
    found = union(found, own or metatable.fields and metatable.fields[name])
  end
  return found
end

---@return lope.Things
function things.metatables(search, thing)
  if type(thing.value) ~= "table" then return thing.metatables or NOTHING end
  return things.of(search, inspect.metatable(thing.value), "the metatable of " .. thing.name)
end

--- What a table has under a key, or under any with nil. `ask(functions)` calls an `__index`.
---@param thing lope.Thing
---@return lope.Things
function things.get(search, thing, key, ask, depth)
  local found
  if thing.fields and key then
    found = thing.fields[key]
  elseif thing.fields then
    found = ANYTHING
    for _, each in pairs(thing.fields) do found = union(found, each) end
  elseif type(thing.value) ~= "table" then
    return ANYTHING
  elseif not key then
    found = members(search, thing)
  elseif rawget(thing.value, key) ~= nil then
    found = things.of(search, rawget(thing.value, key), member_name(thing, key))
  end
  if found or (depth or 0) >= MOST_METATABLES then return found or ANYTHING end
  for _, index in ipairs(things.metamethod(search, thing, "__index")) do
    local asked = things.functions({ index })[1] and ask { index }
    found = union(found, asked or things.get(search, index, key, ask, (depth or 0) + 1))
  end
  return found or ANYTHING
end

return things
