-- What a variable of a rule function may hold, as far as can be told without running it, and reading and writing it.
local inspect = require "lope.check.inspect"

local candidates = {}

---@class lope.Candidate
---@field value? any A table, function or string. It exists since the pack loaded, so a write to it outlasts a call.
---@field name? string How the code reached that value.
---@field fields? table<any, lope.Candidates> A table that the call makes.
---@field metatables? lope.Candidates Of such a table.
---@field prototype? lope.Prototype With `cells`, a function that the call makes.
---@field cells? table<integer, lope.Upvalue>
---@field method? string Of `c`.
---@field is_sure? boolean The method's object is known to be `c`.
---@field members? lope.Candidates

--- Any of these. A list is never changed once it is made.
---@alias lope.Candidates lope.Candidate[]

---@class lope.Upvalue
---@field candidates lope.Candidates
---@field lasts? boolean It exists since the pack loaded, with this `name` and `value`.
---@field name? string
---@field value? any

local MOST_STRINGS, MOST_METATABLES = 64, 8

candidates.UNKNOWN, candidates.VIEW, candidates.VARS = {}, {}, {}
candidates.NOTHING, candidates.ANYTHING = {}, { candidates.UNKNOWN }
local NOTHING, ANYTHING = candidates.NOTHING, candidates.ANYTHING

--- The key of the list part of a table that the call makes.
candidates.ITEMS = 1

---@return lope.Candidates `a` itself when `b` adds nothing.
function candidates.union(a, b)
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
local union = candidates.union

--- Adds to `holder[key]`, and notes in the search when it grew.
---@param search lope.Search
function candidates.grow(search, holder, key, more)
  local old = holder[key] or NOTHING
  holder[key] = union(old, more)
  search.grew = search.grew or #holder[key] > #old
end

---@param search lope.Search
---@return lope.Candidates
function candidates.of(search, value, name)
  local kind = type(value)
  if kind ~= "table" and kind ~= "function" and kind ~= "string" then return value and ANYTHING or NOTHING end
  search.known[value] = search.known[value] or { { value = value, name = name } }
  return search.known[value]
end

--- The strings that these are, or nil when they may be something else.
---@param list? lope.Candidates
---@return string[]?
function candidates.strings(list)
  local strings = {}
  for index, candidate in ipairs(list or NOTHING) do
    if type(candidate.value) ~= "string" then return nil end
    strings[index] = candidate.value
  end
  return strings[1] and strings or nil
end

---@param list? lope.Candidates
---@return lope.Candidates
function candidates.functions(list)
  local functions = {}
  for _, candidate in ipairs(list or NOTHING) do
    if candidate.prototype or type(candidate.value) == "function" then functions[#functions + 1] = candidate end
  end
  return functions
end

local function member_name(candidate, key)
  return candidate.value == inspect.globals and key or ("%s.%s"):format(candidate.name, key)
end

--- A copy of a table's own entries, whatever its metatable says.
local function raw_copy(value)
  local copy = {}
  for key, member in next, value do copy[key] = member end
  return copy
end

local function members(search, candidate)
  if candidate.members then return candidate.members end
  local all, strings, seen = { candidates.UNKNOWN }, {}, {}
  for key, value in pairs(raw_copy(candidate.value)) do
    local name = type(key) == "string" and member_name(candidate, key) or candidate.name .. "[...]"
    local member = candidates.of(search, value, name)[1]
    if member and member.value and not seen[member] then
      seen[member] = true
      table.insert(type(value) == "string" and strings or all, member)
    end
    if type(key) == "table" then all[#all + 1] = candidates.of(search, key, "a key of " .. candidate.name)[1] end
  end
  candidate.members = not all[2] and #strings <= MOST_STRINGS and strings[1] and strings or all
  return candidate.members
end

--- What the metatables of a candidate have under a name such as "__index".
---@return lope.Candidates
function candidates.metamethod(search, candidate, name)
  local found = NOTHING
  for _, metatable in ipairs(candidates.metatables(search, candidate)) do
    local own = type(metatable.value) == "table"
      and candidates.of(search, rawget(metatable.value, name), metatable.name)
    found = union(found, own or metatable.fields and metatable.fields[name])
  end
  return found
end

---@return lope.Candidates
function candidates.metatables(search, candidate)
  if type(candidate.value) ~= "table" then return candidate.metatables or NOTHING end
  return candidates.of(search, inspect.metatable(candidate.value), "the metatable of " .. candidate.name)
end

--- What a table has under a key, or under any with nil. `ask(functions)` calls an `__index`.
---@param candidate lope.Candidate
---@return lope.Candidates
function candidates.get(search, candidate, key, ask, depth)
  local found
  if candidate.fields and key then
    found = candidate.fields[key]
  elseif candidate.fields then
    found = ANYTHING
    for _, each in pairs(candidate.fields) do found = union(found, each) end
  elseif type(candidate.value) ~= "table" then
    return ANYTHING
  elseif not key then
    found = members(search, candidate)
  elseif rawget(candidate.value, key) ~= nil then
    found = candidates.of(search, rawget(candidate.value, key), member_name(candidate, key))
  end
  if found or (depth or 0) >= MOST_METATABLES then return found or ANYTHING end
  for _, index in ipairs(candidates.metamethod(search, candidate, "__index")) do
    local asked = candidates.functions({ index })[1] and ask { index }
    found = union(found, asked or candidates.get(search, index, key, ask, (depth or 0) + 1))
  end
  return found or ANYTHING
end

return candidates
