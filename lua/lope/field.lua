-- The types that the schema is written in. Each checks and copies what a pack gave, and later resolves its names.
local native = require "lope.native"

local next, type, copy_of, is_name = next, type, native.copy, native.is_name

---@class lope.Problem
---@field cause string
---@field path (string|integer)[] The keys that lead to the value at fault, outermost first.
---@field names_key? boolean The cause already names the last key of the path.
---@field place? lope.Place Where to look for it, when that is not the declaration.
---@field depth? integer How many keys of the path lie inside that place.

---@class lope.Type
---@field lua string The type as an editor shows it.
---@field check fun(self: any, value: any, may_keep_rest?: boolean): any, lope.Problem? Gives a copy, or a problem.
---@field resolve? fun(self: any, value: any, known: lope.Known): any, lope.Problem? Gives nil for what was removed.
---@field merge? fun(self: any, old: any, new: any): any Without it, a new value replaces the old.
---@field [string] any

local field = {}

local MAX_NAME_BYTES, MAX_ITEMS = 120, 2048
field.MAX_SECONDS = 1e7
field.MAX_SPEED = 1e4

--- What `rules.fly { ... }`, `rules.anchor()` and the like stand for, by the value that the pack holds.
---@type table<any, table>
field.made = {}

---@return nil, lope.Problem
function field.fail(cause, ...) return nil, { cause = cause, path = { ... } } end
local fail = field.fail

---@return nil, lope.Problem
function field.wrong(wanted, value, hint)
  return fail(("must be %s, not %s%s"):format(wanted, require("lope.explain").value(value), hint or ""))
end
local wrong = field.wrong

--- Puts a problem under the keys of the value that it was found in, outermost first.
---@return nil, lope.Problem
function field.under(problem, ...)
  problem.path = table.move(problem.path, 1, #problem.path, select("#", ...) + 1, { ... })
  return nil, problem
end
local under = field.under

---@param known table<string, any>
---@return nil, lope.Problem
function field.unknown(kind, name, known)
  if kind == "field" and not next(known) then return fail(("unknown field %q (it takes none)"):format(name)) end
  return fail(native.unknown(kind, name, native.sorted_keys(known)))
end

function field.is_plain(value) return type(value) == "table" and getmetatable(value) == nil end

--- Maps a table that has string keys through `visit(context, key, value, extra)`. Of several problems it gives that
--- of the first key by name, because the order of a table's keys differs from run to run.
---@param wanted string What the table is, for when it is something else.
function field.each(wanted, given, visit, context, extra)
  local result, count, named = copy_of(given)
  if not result then return wrong(wanted, given) end
  if named < count then return fail(require("lope.explain").unnamed(given)) end
  for key, value in next, given do
    local mapped, problem = visit(context, key, value, extra)
    if problem then return require("lope.explain").first_problem(given, visit, context, extra) end
    result[key] = mapped
  end
  return result
end
local each = field.each

local function check_number(self, value)
  if type(value) == "number" and value >= self.min and value <= self.max then return value end
  return wrong(("a number from %.14g to %.14g"):format(self.min, self.max), value)
end

---@return lope.Type
function field.number(min, max, unit)
  return { lua = "number", check = check_number, min = min, max = max, unit = unit }
end

local function check_whole(self, value)
  if math.type(value) and value % 1 ~= 0 then return wrong("a whole number", value) end
  return check_number(self, value)
end

---@return lope.Type
function field.whole(min, max) return { lua = "integer", check = check_whole, min = min, max = max } end

field.seconds = field.number(0, field.MAX_SECONDS, "s")
field.speed = field.number(0, field.MAX_SPEED, "m/s")
field.acceleration = field.number(0, 1e9, "m/s²")
field.any_number = field.number(-1e30, 1e30)

---@type lope.Type
field.boolean = {
  lua = "boolean",
  check = function(_, value)
    if type(value) == "boolean" then return value end
    return wrong("true or false", value)
  end,
}

---@type lope.Type
field.string = {
  lua = "string",
  check = function(_, value)
    if type(value) == "string" and #value <= MAX_NAME_BYTES and not value:find("\0", 1, true) then return value end
    return wrong(("a string of at most %d bytes"):format(MAX_NAME_BYTES), value)
  end,
}

---@type lope.Type
field.vector = {
  lua = "lope.Vec3",
  check = function(_, value)
    if not native.is_vector(value) then return wrong("a rules.vec3", value) end
    for _, part in ipairs { value.x, value.y, value.z } do
      if not (part >= -1e9 and part <= 1e9) then return wrong("a vector of numbers from -1e9 to 1e9", part) end
    end
    return value
  end,
}

local function check_function(_, value)
  if type(value) == "function" and not field.made[value] then return value end
  return wrong("a function", value)
end

---@param signature string As an editor shows it.
---@return lope.Type
function field.callback(signature) return { lua = signature, check = check_function } end

local function check_choice(self, value)
  for _, choice in ipairs(self.choices) do
    if value == choice then return value end
  end
  if type(value) == "string" then return fail(native.unknown("choice", value, self.choices)) end
  return wrong("one of " .. self.lua:gsub("|", ", "), value)
end

---@param choices string[]
---@return lope.Type
function field.choice(choices)
  return { lua = '"' .. table.concat(choices, '"|"') .. '"', check = check_choice, choices = choices }
end

local function check_name(_, value)
  if is_name(value, MAX_NAME_BYTES) then return value end
  if type(value) ~= "string" or #value > MAX_NAME_BYTES then
    return wrong(("a name of at most %d bytes"):format(MAX_NAME_BYTES), value)
  end
  return wrong("a name with no spaces, and with words on both sides of each dot", value)
end

--- A name that refers to nothing else.
---@type lope.Type
field.name = { lua = "string", check = check_name }

local function resolve_name(self, name, known)
  local kind = self.kind
  if known[kind][name] then return name end
  if self.droppable and known.removed[kind][name] then return nil end
  if kind == "tag" then return require("lope.explain").unknown_tag(name, known.tag) end
  return field.unknown(self.noun or kind, name, known[kind])
end

--- The name of something that the pack declares. If it is `droppable`, `rules.remove` takes the name away too.
---@return lope.Type
function field.reference(kind, droppable, noun)
  return { lua = "string", check = check_name, resolve = resolve_name, kind = kind, droppable = droppable, noun = noun }
end

field.tag = field.reference "tag"
field.state = field.reference("state", true)
field.stat = field.reference("stat", true)
field.gait = field.reference("gait", true)

local function resolve_var(self, name, known)
  if not known.var[name] then return resolve_name(self, name, known) end
  local value = known.var[name].values.value
  local holds = native.is_vector(value) and "vector" or type(value) == "string" and value or type(value)
  for _, wanted in ipairs(self.holds) do
    if holds == wanted then return name end
  end
  local wanted = table.concat(self.holds, " or ")
  return fail(("must be a var that holds a %s, and %q holds a %s"):format(wanted, name, holds))
end

--- The name of a var that holds one of these: "vector", "anchor" or "thing".
---@param holds string[]
---@param droppable boolean? as for `field.reference`
---@return lope.Type
function field.var(holds, droppable)
  return { lua = "string", check = check_name, resolve = resolve_var, kind = "var", holds = holds,
    droppable = droppable }
end

--- In a field's list of names, this stands for what the list held before.
local REST = "..."

local function check_list(self, value, may_keep_rest)
  local copy, count = copy_of(value)
  if not copy then
    return wrong("a list", value, type(value) == "string" and (' (write { "%s" })'):format(value:sub(1, 80)) or nil)
  end
  if count > MAX_ITEMS then return fail(("must have at most %d entries, not %d"):format(MAX_ITEMS, count)) end
  local item = self.item
  for index = 1, count do
    if copy[index] == nil then return require("lope.explain").not_a_list(value, index) end
    if not (may_keep_rest and copy[index] == REST) then
      local checked, problem = item:check(copy[index])
      if problem then return under(problem, index) end
      copy[index] = checked
    end
  end
  return copy
end

--- A name that the new list has itself takes its new place.
local function merge_names(_, old, new)
  local merged, placed = {}, {}
  for index = 1, #new do placed[new[index]] = true end
  if not placed[REST] then return new end
  for _, name in ipairs(new) do
    if name ~= REST then merged[#merged + 1] = name end
    for _, kept in ipairs(name == REST and old or {}) do
      if not placed[kept] then merged[#merged + 1], placed[kept] = kept, true end
    end
  end
  return merged
end

local function resolve_list(self, list, known)
  local item, kept = self.item, nil
  for index = 1, #list do
    local value, problem = item:resolve(list[index], known)
    if problem then return under(problem, index) end
    if value ~= list[index] then kept = kept or table.move(list, 1, index - 1, 1, {}) end
    if kept then kept[#kept + 1] = value end
  end
  return kept or list
end

---@param item lope.Type
---@return lope.Type
function field.list(item)
  local list = { lua = item.lua .. "[]", check = check_list, resolve = item.resolve and resolve_list, item = item }
  list.merge = item.check == check_name and merge_names or nil
  return list
end

field.tags = field.list(field.tag)
field.states = field.list(field.state)

local function check_map_entry(self, key, value)
  local _, problem = self.key:check(key)
  if problem then return nil, problem end
  if value == false then return false end
  value, problem = self.value:check(value)
  if problem then return under(problem, key) end
  return value
end

local function check_map(self, value) return each("a table of name = value", value, check_map_entry, self) end

local function merge_map(_, old, new)
  local merged = old or {}
  for key, value in next, new do merged[key] = value or nil end
  return merged
end

local function resolve_map_entry(self, key, value, known)
  local problem
  if self.key.resolve then
    local kept
    kept, problem = self.key:resolve(key, known)
    if problem then problem.names_key = true end
    if not kept then value = nil end
  end
  if value and self.value.resolve then value, problem = self.value:resolve(value, known) end
  if problem then return under(problem, key) end
  return value
end

local function resolve_map(self, map, known) return each("a table", map, resolve_map_entry, self, known) end

--- A table of name = value. Declaring it again changes only the names given, and `false` takes one away.
---@param key lope.Type
---@param value lope.Type
---@return lope.Type
function field.map(key, value)
  local lua = "table<string, " .. value.lua .. "|false>"
  return { lua = lua, check = check_map, merge = merge_map, resolve = resolve_map, key = key, value = value }
end

local function check_record_entry(record, key, value, given)
  local entry = record.by_name[key]
  if not entry then return under(require("lope.explain").unknown_field(record, key), key) end
  if value == false and not entry.always then return false end
  local kind = entry[2]
  local copy, problem = kind:check(value, kind.merge == merge_names and not record.never_merges)
  if problem then return under(problem, key) end
  local rival = entry.displaces
  if rival and given[rival] then return fail(("must not be given together with %s"):format(rival), key) end
  return copy
end

local function check_record(self, value)
  return each("a table of fields", value, check_record_entry, self, value)
end

--- Lays checked fields over `merged`, which it changes.
function field.overlay(record, merged, new)
  local by_name = record.by_name
  for key, value in next, new do
    local entry = by_name[key]
    local kind = entry[2]
    if value == false then
      if entry.keeps_false or kind == field.boolean then merged[key] = false else merged[key] = nil end
    else
      merged[key] = kind.merge and kind:merge(merged[key], value) or value
      if entry.displaces then merged[entry.displaces] = nil end
    end
  end
  return merged
end

local function resolve_record(self, values, known)
  local required, referring, resolved = self.required, self.referring, copy_of(values)
  for index = 1, #required do
    if not values[required[index]] then return fail(("must have the field %q"):format(required[index])) end
  end
  for index = 1, #referring do
    local name = referring[index]
    if values[name] then
      local value, problem = self.by_name[name][2]:resolve(values[name], known)
      if problem then return under(problem, name) end
      resolved[name] = value
    end
  end
  return resolved
end

--- A table of known fields. Each entry is `{ name, type, description }`, and may add: `required`; `always` (it has a
--- default, so `false` does not clear it); `keeps_false` (`false` is a setting); `displaces` (another field's name).
---@param class string The name that an editor shows.
---@param ... table[] Lists of entries.
---@return lope.Type
function field.record(class, ...)
  local entries, by_name, required, referring = {}, {}, {}, {}
  for _, group in ipairs { ... } do
    for _, entry in ipairs(group) do
      entries[#entries + 1], by_name[entry[1]] = entry, entry
      if entry.required then required[#required + 1] = entry[1] end
      if entry[2].resolve then referring[#referring + 1] = entry[1] end
    end
  end
  local record = { lua = class, entries = entries, by_name = by_name, required = required, referring = referring }
  record.check, record.resolve = check_record, resolve_record
  return record
end

field.notifies = field.list(field.record("lope.Notify", {
  { "at", field.seconds, "From the start.", required = true },
  { "name", field.string, "The event's.", required = true },
}))

local function resolve_chooser(self, name, known)
  if not known.chooser[name] then return field.unknown("chooser", name, known.chooser) end
  local uses = known.chooser_uses[name] or {}
  if uses[#uses] ~= self then uses[#uses + 1] = self end
  known.chooser_uses[name] = uses
  return name
end

--- The name of a chooser that the core runs. Its rows may test only `columns`, and the `outputs` that the core reads
--- are checked by their types. With `needs`, each row that does not nest must give those outputs.
---@param use { columns: table[], outputs: table[], needs?: string[] } Entries as in `field.record`.
---@return lope.Type
function field.chooser(use)
  local chooser = { lua = "string", check = check_name, resolve = resolve_chooser, needs = use.needs or {} }
  chooser.columns, chooser.outputs = field.record("", use.columns), field.record("", use.outputs)
  return chooser
end

return field
