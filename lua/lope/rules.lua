-- What a pack gets from `require "lope.rules"`. Each call checks and copies its table, and notes it as a step.
local field = require "lope.field"
local native = require "lope.native"
local packs = require "lope.packs"
local schema = require "lope.schema"

--- One call of a declaration.
---@class lope.Step: lope.Place
---@field kind string A kind of the schema, "defaults" or "remove".
---@field name? string
---@field values? any A copy of its table; nil until the table is given.

---@type table<string, function>
local api = { vec3 = native.vec3 --[[@as function]] }

local function refuse(step, problem) require("lope.explain").refuse(step, problem) end

local seen = {}

-- The exact limit is kept once removals are known. This stops a loop that declares without end.
local function count(step)
  local limit = schema.kind[step.kind] and schema.kind[step.kind].limit
  if not limit then return end
  local names = seen[step.kind] or { 0 }
  seen[step.kind] = names
  if names[step.name] then return end
  names[step.name], names[1] = true, names[1] + 1
  if names[1] > 2 * limit then require("lope.explain").over_limit(step, limit) end
end

---@return lope.Step
local function begin(call, kind, name, named)
  local step, layer = packs.here(call)
  ---@cast step lope.Step
  step.kind = kind
  if named then
    local _, problem = field.name:check(name)
    if problem then packs.refuse(step, ("%s: the first argument %s"):format(call, problem.cause)) end
    step.name = name
    count(step)
  end
  layer.steps[#layer.steps + 1] = step
  return step
end

local function mend(step, fields, given, problem)
  return require("lope.explain").mend(step, given, problem, function(rest) return fields:check(rest) end)
end

local function fill(step, fields, given)
  local values, problem = fields:check(given)
  step.values = problem and mend(step, fields, given, problem) or values
end

--- Serves both `rules.state "Name" { ... }` and `rules.state("Name", { ... })`.
local function await_table(call, step, fields, given)
  if given ~= nil then return fill(step, fields, given) end
  return function(later)
    if step.values then step = begin(call, step.kind, step.name, true) else packs.here(call) end
    fill(step, fields, later)
  end
end

for _, kind in ipairs(schema.kinds) do
  local call = "rules." .. kind.name
  api[kind.name] = function(name, given)
    return await_table(call, begin(call, kind.name, name, true), kind.fields, given)
  end
end

-- A pack has one of each of these, so they take no name.
for _, kind in ipairs(schema.kinds) do
  if not kind.limit then
    api[kind.name] = function(given) fill(begin("rules." .. kind.name, kind.name), kind.fields, given) end
  end
end

function api.chooser(name, given)
  return await_table("rules.chooser", begin("rules.chooser", "chooser", name, true), require "lope.chooser", given)
end

function api.defaults(name, given)
  local step = begin("rules.defaults", "defaults", name, true)
  if not schema.defaults[name] then refuse(step, select(2, field.unknown("kind", name, schema.defaults))) end
  return await_table("rules.defaults", step, schema.defaults[name], given)
end

--- Notes a step for each name of a table that declares several.
local function declare_each(call, kind, fields, given, names_of)
  local place, layer = packs.here(call)
  local values, problem = fields:check(given)
  if problem then
    values = mend({ kind = kind .. "s", file = place.file, line = place.line }, fields, given, problem)
  end
  for _, name in ipairs(names_of and names_of(values) or values) do
    local step = { kind = kind, name = name, file = place.file, line = place.line, values = { value = values[name] } }
    count(step)
    layer.steps[#layer.steps + 1] = step
  end
end

function api.tags(given) declare_each("rules.tags", "tag", field.list(field.name), given) end

function api.surfaces(given)
  local function names_of(values)
    for _, name in ipairs(values) do values[name] = "surface" end
    return values
  end
  declare_each("rules.surfaces", "tag", field.list(field.name), given, names_of)
end

local function check_var(_, name, value)
  local _, problem = field.name:check(name)
  if problem then return nil, problem end
  if type(value) == "number" then
    value, problem = field.any_number:check(value)
  elseif native.is_vector(value) then
    value, problem = field.vector:check(value)
  elseif field.made[value] and field.made[value].holds then
    value = field.made[value].holds
  elseif type(value) ~= "boolean" then
    value, problem = field.wrong("a number, a boolean, a rules.vec3, rules.anchor() or rules.thing()", value)
  end
  if problem then return field.under(problem, name) end
  return value
end

local vars = { check = function(_, given) return field.each("a table of name = value", given, check_var) end }

function api.vars(given) declare_each("rules.vars", "var", vars, given, native.sorted_keys) end

function api.remove(name, kind)
  local step = begin("rules.remove", "remove", name, true)
  if kind ~= nil and not (schema.kind[kind] and schema.kind[kind].limit) then
    packs.refuse(step, "rules.remove: " .. select(2, field.unknown("kind", tostring(kind), schema.kind)).cause)
  end
  step.values = { kind = kind }
end

function api.extends(name, ...)
  local place = packs.here "rules.extends"
  if type(name) ~= "string" or name == "" or name:find "%c" or select("#", ...) > 0 then
    packs.refuse(place, "rules.extends takes one pack: a built-in name or a path")
  end
  return packs.run(name, place).result
end

function api.in_side_view(name)
  local place, layer = packs.here "rules.in_side_view"
  if type(name) ~= "string" or name == "" or name:find "%c" or layer.in_side_view then
    packs.refuse(place, "rules.in_side_view takes one path, once in a pack")
  end
  layer.in_side_view = { name = name, place = place }
end

-- What these calls return is opaque, so a pack cannot change it after it was checked.
local TOKEN = { __metatable = "lope.rules", __newindex = function() error("this value cannot be changed", 0) end }

local function token(made)
  local value = setmetatable({}, TOKEN)
  field.made[value] = made
  return value
end

function api.anchor()
  packs.here "rules.anchor"
  return token { call = "rules.anchor()", holds = "anchor" }
end

function api.thing()
  packs.here "rules.thing"
  return token { call = "rules.thing()", holds = "thing" }
end

function api.not_exhausted(stat)
  local place = packs.here "rules.not_exhausted"
  local _, problem = field.name:check(stat)
  if problem then packs.refuse(place, "rules.not_exhausted: the stat " .. problem.cause) end
  return token { call = "rules.not_exhausted", stat = stat }
end

function api.one_of(given)
  local place = packs.here "rules.one_of"
  local values, problem = require("lope.chooser").values:check(given)
  if problem then refuse({ kind = "rules.one_of", file = place.file, line = place.line }, problem) end
  return token { call = "rules.one_of", values = values }
end

for name, built_in in next, schema.motions do
  local call = "rules." .. name
  api[name] = function(given)
    local place = packs.here(call)
    -- A problem waits for the state that uses the motion, so that the message can name it.
    local settings, problem = built_in.settings:check(given == nil and {} or given)
    return token { call = call, motion = name, settings = settings, problem = problem, place = place }
  end
end

for name, call in next, api do
  field.made[call] = { call = "rules." .. name .. " itself", motion = schema.motions[name] and name }
end

setmetatable(api, {
  __index = function(_, name)
    error("rules: " .. native.unknown("declaration", tostring(name), native.sorted_keys(api)), 0)
  end,
})

return setmetatable({}, {
  __index = api,
  __pairs = function() return pairs(api) end,
  __newindex = function(_, name) error(("rules.%s cannot be assigned to; leave out the \"=\""):format(name), 0) end,
  __metatable = "lope.rules",
})
