-- Follows every path through a rule function and all that it calls, without running any of it.
-- It goes round until nothing new can reach any variable, and tells an observer of each write and call on the way.
local bytecode = require "lope.check.bytecode"
local inspect = require "lope.check.inspect"
local candidates = require "lope.check.candidates"

local NOTHING, ANYTHING, ITEMS = candidates.NOTHING, candidates.ANYTHING, candidates.ITEMS
local union, grow = candidates.union, candidates.grow

--- Calls deeper than this share one frame for each function, whoever makes them.
local MOST_SEPARATE_CALLS = 5
local UNPACKED_VALUES = 4
local JUMP_BIAS = (1 << 24) - 1

---@class lope.Observer Each gets the place of the instruction first.
---@field assigns fun(spot: lope.Spot, upvalue: string)
---@field changes fun(spot: lope.Spot, candidate: lope.Candidate, key: string?, by: string?)
---@field names fun(spot: lope.Spot, candidate: lope.Candidate, key: string, assigned: lope.Candidates?)
---  A member of `c`, its vars or the globals.
---@field calls fun(spot: lope.Spot, method: string, arguments: lope.Candidates[], is_sure: boolean) `c` is the first.

---@class lope.Search
---@field observer lope.Observer
---@field known table<any, lope.Candidates>
---@field shared table<lope.Candidate, lope.Frame>
---@field methods table<lope.Candidate, table<string, lope.Candidates>>
---@field round integer
---@field grew boolean

--- A function as it is called from one place.
---@class lope.Frame
---@field search lope.Search
---@field callee lope.Candidate
---@field prototype lope.Prototype
---@field parent? lope.Frame
---@field depth integer
---@field guarded? boolean It runs under pcall, so it may try a name that is not there.
---@field arguments lope.Candidates[]
---@field results lope.Candidates[]
---@field entries table<integer, table<integer, lope.Candidates>> The registers that jumps bring to an instruction.
---@field made table<integer, lope.Candidates> The table or function that an instruction makes.
---@field frames table<integer, table<lope.Candidate, lope.Frame>>
---@field at integer
---@field top integer Past the last value that an instruction left open.
---@field round? integer

local run, call

local function spot_of(frame) return { path = frame.prototype.path, line = frame.prototype.code[frame.at].line } end

-- ---- Tables ---------------------------------------------------------------------------------------------------------

local function is_named(candidate)
  return candidate == candidates.VIEW or candidate == candidates.VARS or candidate.value == inspect.globals
end

local function get_member(frame, candidate, key)
  local search = frame.search
  if key and is_named(candidate) and not frame.guarded then search.observer.names(spot_of(frame), candidate, key) end
  if candidate == candidates.VIEW and key == "vars" then return { candidates.VARS } end
  if key and (candidate == candidates.VIEW or candidate == candidates.UNKNOWN) then
    local methods = search.methods[candidate]
    methods[key] = methods[key] or { { method = key, is_sure = candidate == candidates.VIEW } }
    return methods[key]
  end
  local function ask(index) return call(frame, index, { { candidate }, ANYTHING })[1] end
  return candidates.get(search, candidate, key, ask)
end

local function get(frame, tables, keys)
  local found, names = NOTHING, candidates.strings(keys)
  for _, candidate in ipairs(tables or NOTHING) do
    for index = 1, names and #names or 1 do
      found = union(found, get_member(frame, candidate, names and names[index]))
    end
  end
  return found
end

--- What a new table gets under a key that is not known is forgotten, or a deep copy would pass for its original.
local function set(frame, tables, keys, values, by)
  local search, names = frame.search, candidates.strings(keys)
  local key = names and not names[2] and names[1] or nil
  for _, candidate in ipairs(tables or NOTHING) do
    if candidate.fields then
      if key then grow(search, candidate.fields, key, values) end
      local hooks = by and NOTHING or candidates.functions(candidates.metamethod(search, candidate, "__newindex"))
      call(frame, hooks, { { candidate }, keys or ANYTHING, values or NOTHING })
    elseif type(candidate.value) == "table" then
      search.observer.changes(spot_of(frame), candidate, key, by)
    elseif key and is_named(candidate) and not frame.guarded then
      search.observer.names(spot_of(frame), candidate, key, values or NOTHING)
    end
  end
end

local function made_here(frame, make)
  frame.made[frame.at] = frame.made[frame.at] or { make() }
  return frame.made[frame.at]
end

local function new_table() return { fields = {} } end

-- ---- Lua's own functions --------------------------------------------------------------------------------------------

local function rest_of(arguments, first) return table.move(arguments, first, #arguments, 1, {}) end

local function add_items(frame, tables, values, by)
  for _, candidate in ipairs(tables or NOTHING) do
    if candidate.fields then
      grow(frame.search, candidate.fields, ITEMS, values)
    else
      set(frame, { candidate }, nil, nil, by)
    end
  end
end

local function protected_call(frame, arguments, first)
  return { ANYTHING, table.unpack(call(frame, arguments[1], rest_of(arguments, first), true)) }
end

-- These modules have a `next` of their own.
local NEXT = { { value = rawget(inspect.globals, "next") or next } }

local TYPE_NAME = { candidates.UNKNOWN }

local function walk(_, arguments) return { NEXT, arguments[1] or NOTHING } end

local library = {
  [NEXT[1].value] = function(frame, arguments) return { ANYTHING, get(frame, arguments[1]) } end,
  [type] = function() return { TYPE_NAME } end,
  [pairs] = walk,
  [ipairs] = walk,
  [assert] = function(_, arguments) return arguments end,
  [pcall] = function(frame, arguments) return protected_call(frame, arguments, 2) end,
  [xpcall] = function(frame, arguments)
    call(frame, arguments[2], { ANYTHING })
    return protected_call(frame, arguments, 3)
  end,
  [rawget] = function(frame, arguments) return { get(frame, arguments[1], arguments[2]) } end,
  [rawset] = function(frame, arguments)
    set(frame, arguments[1], arguments[2], arguments[3], "rawset")
    return { arguments[1] }
  end,
  [getmetatable] = function(frame, arguments)
    local found = NOTHING
    for _, candidate in ipairs(arguments[1] or NOTHING) do
      found = union(found, candidates.metatables(frame.search, candidate))
    end
    return { found }
  end,
  [setmetatable] = function(frame, arguments)
    for _, candidate in ipairs(arguments[1] or NOTHING) do
      if candidate.fields then grow(frame.search, candidate, "metatables", arguments[2]) end
    end
    set(frame, arguments[1], nil, nil, "setmetatable")
    return { arguments[1] }
  end,
  [table.insert] = function(frame, arguments) add_items(frame, arguments[1], arguments[#arguments], "table.insert") end,
  [table.remove] = function(frame, arguments)
    add_items(frame, arguments[1], NOTHING, "table.remove")
    return { get(frame, arguments[1]) }
  end,
  [table.sort] = function(frame, arguments)
    add_items(frame, arguments[1], NOTHING, "table.sort")
    call(frame, arguments[2], { get(frame, arguments[1]), get(frame, arguments[1]) })
  end,
  [table.move] = function(frame, arguments)
    add_items(frame, arguments[5] or arguments[1], get(frame, arguments[1]), "table.move")
    return { arguments[5] or arguments[1] }
  end,
  [table.unpack] = function(frame, arguments)
    local results = {}
    for index = 1, UNPACKED_VALUES do results[index] = get(frame, arguments[1]) end
    return results
  end,
}

-- ---- Calls ----------------------------------------------------------------------------------------------------------

local function cells_of(value, prototype)
  local cells = {}
  for index, upvalue in next, prototype.upvalues do
    cells[index] = { lasts = true, value = inspect.upvalue(value, index + 1), name = upvalue.name }
  end
  return cells
end

local function new_frame(search, callee, prototype, parent, guarded)
  callee.cells = callee.cells or cells_of(callee.value, prototype)
  return {
    search = search, callee = callee, prototype = prototype, parent = parent, depth = parent and parent.depth + 1 or 0,
    guarded = guarded or parent and parent.guarded, arguments = {}, results = {}, entries = {}, made = {}, frames = {},
  }
end

local function frame_for(caller, callee, prototype, guarded)
  local outer = caller
  while outer and outer.callee ~= callee do outer = outer.parent end
  if outer then return outer end
  caller.frames[caller.at] = caller.frames[caller.at] or {}
  local frames = caller.depth < MOST_SEPARATE_CALLS and caller.frames[caller.at] or caller.search.shared
  frames[callee] = frames[callee] or new_frame(caller.search, callee, prototype, caller, guarded)
  return frames[callee]
end

local function call_one(frame, callee, arguments, guarded)
  local search, value = frame.search, callee.value
  local prototype = callee.prototype or type(value) == "function" and bytecode.read(value)
  if prototype then
    local inner = frame_for(frame, callee, prototype, guarded)
    for index = 1, #arguments do grow(search, inner.arguments, index, arguments[index]) end
    return run(inner)
  end
  if library[value] then return library[value](frame, arguments) or NOTHING end
  if callee.fields or type(value) == "table" then
    local hooks = candidates.functions(candidates.metamethod(search, callee, "__call"))
    return call(frame, hooks, { { callee }, table.unpack(arguments) })
  end
  if callee.method then
    local is_sure = callee.is_sure and not (guarded or frame.guarded)
    search.observer.calls(spot_of(frame), callee.method, arguments, is_sure)
  end
  -- As string.gsub does, a function that is not known may call those that it is given.
  for index = 2, #arguments do call(frame, candidates.functions(arguments[index]), { ANYTHING }) end
  return { ANYTHING }
end

---@return lope.Candidates[] results
function call(frame, callees, arguments, guarded)
  local results = {}
  for _, callee in ipairs(callees or NOTHING) do
    for index, each in ipairs(call_one(frame, callee, arguments, guarded)) do
      results[index] = union(results[index], each)
    end
  end
  return results
end

-- ---- Instructions ---------------------------------------------------------------------------------------------------
-- Each takes the frame, the registers and the instruction, and returns true when the next one does not follow it.

local function constant(frame, index) return candidates.of(frame.search, frame.prototype.constants[index]) end

local function upvalue(frame, index)
  local cell = frame.callee.cells[index]
  return cell.lasts and candidates.of(frame.search, cell.value, cell.name) or cell.candidates
end

local function operand(frame, r, i) return i.k and constant(frame, i.c) or r[i.c] end

local function jump(frame, r, target)
  local entry, ahead = frame.entries[target] or {}, {} -- what goes ahead is met in this round, and needs no other
  frame.search.grew = frame.search.grew or target <= frame.at and not frame.entries[target]
  frame.entries[target] = entry
  for register, held in next, r do
    grow(target > frame.at and ahead or frame.search, entry, register, held)
  end
end

--- `count` is one more than the number of values, or 0 for all up to the last that an instruction left open.
local function take(frame, r, first, count)
  local values = {}
  for index = 1, count == 0 and frame.top - first or count - 1 do values[index] = r[first + index - 1] or NOTHING end
  return values
end

local function put(frame, r, first, count, values)
  for index = 1, count == 0 and #values or count - 1 do r[first + index - 1] = values[index] or NOTHING end
  frame.top = first + #values
end

local function give(frame, values)
  for index = 1, #values do grow(frame.search, frame.results, index, values[index]) end
  return true
end

local function new_closure(frame, prototype)
  local cells = {}
  for index, each in next, prototype.upvalues do
    cells[index] = each.in_stack and { candidates = NOTHING } or frame.callee.cells[each.index]
  end
  return { prototype = prototype, cells = cells }
end

local act = {}

function act.MOVE(_, r, i) r[i.a] = r[i.b] end
function act.LOADK(frame, r, i) r[i.a] = constant(frame, i.bx) end
function act.LOADNIL(frame, r, i) put(frame, r, i.a, i.b + 2, NOTHING) end
function act.GETUPVAL(frame, r, i) r[i.a] = upvalue(frame, i.b) end
function act.GETTABUP(frame, r, i) r[i.a] = get(frame, upvalue(frame, i.b), constant(frame, i.c)) end
function act.GETTABLE(frame, r, i) r[i.a] = get(frame, r[i.b], r[i.c]) end
function act.GETFIELD(frame, r, i) r[i.a] = get(frame, r[i.b], constant(frame, i.c)) end
function act.SELF(frame, r, i) r[i.a + 1], r[i.a] = r[i.b], get(frame, r[i.b], operand(frame, r, i)) end
function act.SETTABUP(frame, r, i) set(frame, upvalue(frame, i.a), constant(frame, i.b), operand(frame, r, i)) end
function act.SETTABLE(frame, r, i) set(frame, r[i.a], r[i.b], operand(frame, r, i)) end
function act.SETFIELD(frame, r, i) set(frame, r[i.a], constant(frame, i.b), operand(frame, r, i)) end
function act.SETI(frame, r, i) add_items(frame, r[i.a], operand(frame, r, i)) end
function act.NEWTABLE(frame, r, i) r[i.a] = made_here(frame, new_table) end
function act.CALL(frame, r, i) put(frame, r, i.a, i.c, call(frame, r[i.a], take(frame, r, i.a + 1, i.b))) end
function act.TAILCALL(frame, r, i) return give(frame, call(frame, r[i.a], take(frame, r, i.a + 1, i.b))) end
function act.RETURN(frame, r, i) return give(frame, take(frame, r, i.a, i.b)) end
function act.RETURN0() return true end
function act.RETURN1(frame, r, i) return give(frame, { r[i.a] or NOTHING }) end
function act.JMP(frame, r, i) return jump(frame, r, frame.at + 1 + i.ax - JUMP_BIAS) or true end
function act.TFORPREP(frame, r, i) return jump(frame, r, frame.at + 1 + i.bx) or true end
function act.TFORCALL(frame, r, i) put(frame, r, i.a + 4, i.c + 1, call(frame, r[i.a], take(frame, r, i.a + 1, 3))) end
function act.VARARG(frame, r, i) put(frame, r, i.a, i.c, rest_of(frame.arguments, frame.prototype.parameters + 1)) end

function act.GETI(frame, r, i)
  local found = NOTHING
  for _, candidate in ipairs(r[i.b] or NOTHING) do
    local item = type(candidate.value) == "table"
      and candidates.of(frame.search, rawget(candidate.value, i.c), candidate.name .. "[...]")
    found = union(found, item or candidate.fields and candidate.fields[ITEMS] or ANYTHING)
  end
  r[i.a] = found
end

function act.SETUPVAL(frame, r, i)
  local cell = frame.callee.cells[i.b]
  if cell.lasts then
    frame.search.observer.assigns(spot_of(frame), cell.name)
  else
    grow(frame.search, cell, "candidates", r[i.a])
  end
end

function act.SETLIST(frame, r, i)
  for _, item in ipairs(take(frame, r, i.a + 1, i.b == 0 and 0 or i.b + 1)) do add_items(frame, r[i.a], item) end
end

function act.CLOSURE(frame, r, i)
  local prototype = frame.prototype.children[i.bx]
  r[i.a] = made_here(frame, function() return new_closure(frame, prototype) end)
  for index, each in next, prototype.upvalues do
    if each.in_stack then grow(frame.search, r[i.a][1].cells[index], "candidates", r[each.index]) end
  end
end

function act.TESTSET(frame, r, i)
  jump(frame, r, frame.at + 2)
  r[i.a] = r[i.b]
end

function act.LFALSESKIP(frame, r, i)
  r[i.a] = NOTHING
  return jump(frame, r, frame.at + 2) or true
end

function act.FORPREP(frame, r, i)
  jump(frame, r, frame.at + 2 + i.bx)
  r[i.a + 3] = ANYTHING
end

function act.FORLOOP(frame, r, i) jump(frame, r, frame.at + 1 - i.bx) end
act.TFORLOOP = act.FORLOOP

function act.LOADFALSE(_, r, i) r[i.a] = NOTHING end

--- Where `type(x) == "table"` has failed, x is no table: a deep copy gives back as they are only such values.
function act.EQK(frame, r, i)
  local code, held = frame.prototype.code, r[i.a]
  local move = code[frame.at - 2]
  local is_test = held == TYPE_NAME and frame.prototype.constants[i.b] == "table" and code[frame.at - 1].op == "CALL"
  if not (is_test and move.op == "MOVE" and move.a == i.a + 1) then return jump(frame, r, frame.at + 2) end
  local whole, rest = r[move.b], {}
  for _, candidate in ipairs(whole or NOTHING) do
    if not (candidate.fields or type(candidate.value) == "table") then rest[#rest + 1] = candidate end
  end
  r[move.b] = i.k and rest or whole
  jump(frame, r, frame.at + 2)
  r[move.b] = i.k and whole or rest
end

for op in ("EQ LT LE EQI LTI LEI GTI GEI TEST"):gmatch "%w+" do
  act[op] = function(frame, r) jump(frame, r, frame.at + 2) end
end
for op in ("MMBIN MMBINI MMBINK CLOSE TBC VARARGPREP EXTRAARG"):gmatch "%w+" do act[op] = function() end end

--- Arithmetic and the like.
local function compute(_, r, i) r[i.a] = ANYTHING end

--- Goes through the function once in each round.
---@param frame lope.Frame
---@return lope.Candidates[] results
function run(frame)
  if frame.round == frame.search.round then return frame.results end
  frame.round = frame.search.round
  local r = {} ---@type table<integer, lope.Candidates>?
  put(frame, r, 0, frame.prototype.parameters + 1, frame.arguments)
  for at, instruction in ipairs(frame.prototype.code) do
    if frame.entries[at] then
      r = r or {}
      for register, held in next, frame.entries[at] do r[register] = union(r[register], held) end
    end
    frame.at = at
    if r and (act[instruction.op] or compute)(frame, r, instruction) then r = nil end
  end
  return frame.results
end

---@param rule function
---@param arguments lope.Candidates[]
---@param observer lope.Observer
return function(rule, arguments, observer)
  local prototype = bytecode.read(rule)
  if not prototype then return end
  local search = { observer = observer, known = {}, shared = {}, round = 0 }
  search.methods = { [candidates.VIEW] = {}, [candidates.UNKNOWN] = {} }
  local frame = new_frame(search, candidates.of(search, rule)[1], prototype)
  frame.arguments = arguments
  repeat
    search.round, search.grew = search.round + 1, false
    run(frame)
  until not search.grew
end
