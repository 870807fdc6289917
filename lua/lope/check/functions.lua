-- Finds rule functions that keep state between calls, and those that use a name which the pack does not have.
local explain = require "lope.explain"
local flow = require "lope.check.flow"
local inspect = require "lope.check.inspect"
local native = require "lope.native"
local report = require "lope.check.report"
local candidates = require "lope.check.candidates"
local schema = require "lope.schema"
local view_schema = require "lope.view_schema"

--- What rule functions do that bears on the declarations.
---@class lope.Uses
---@field added table<lope.Declaration, table<string, true>> The tags that each adds.
---@field adds_any? boolean One adds a tag whose name it works out.
---@field forced table<string, true> The gaits that are set as an override.
---@field forces_any? boolean

local ADVICE = "that is shared by all characters, and is not saved, rolled back or kept on reload; use rules.vars"

--- The kinds whose functions get `c` first.
local GETS_VIEW = { state = true, sensor = true, modifier = true, timer = true }

--- What the first argument of each method of `c` names, and where the pack knows those.
local NAMES = {
  has_tag = "tag", add_tag = "tag", remove_tag = "tag", request = "state", cancel = "state", why = "state",
  near = "tag", nearest = "tag", finish = "state", stat_max = "stat",
  time_in = "state", stat = "stat", set_stat = "stat", exhausted = "stat", set_gait_override = "gait",
  choose = "chooser",
}

local QUERY_OPTIONS = { characters = true, ignore = true }

--- The methods that take a table of names: which argument it is, counting `c`, what its keys name, and which there are.
local KEYS = {
  request = { 3, "var" }, set_scales = { 3, "scale", schema.scales.by_name },
  raycast = { 4, "option", QUERY_OPTIONS }, sweep = { 4, "option", QUERY_OPTIONS },
}

local HOLDERS = { "collider", "thing" }

local INSTEAD = { position = ": set c.velocity, or call c:move(delta)" }

local members = {}
for _, member in ipairs(view_schema.classes[1].members) do members[member.name] = member end

local function check_name(pack, spot, label, noun, known, name)
  if known[name] or pack.gone[name] then return end
  report.fault("name", spot, "%s (in %s)", native.unknown(noun, name, native.sorted_keys(known)), label)
end

local function check_global(spot, label, name)
  local ok, problem = pcall(function() return inspect.globals[name] end)
  if not ok then report.fault("name", spot, "%s (in %s)", problem, label) end
end

--- One finding for each line, though several rules may lead there.
local function once(reported, spot, what)
  local key = ("%s:%d: %s"):format(spot.path, spot.line, what)
  local is_first = not reported[key]
  reported[key] = true
  return is_first
end

--- What the one table that a value can be has under each name. Nothing when it may be another value.
---@param value lope.Candidates?
---@return table<string, lope.Candidates>
local function entries_of(value)
  local entries, only = {}, value and not value[2] and value[1] or {}
  for key, held in next, only.fields or type(only.value) == "table" and only.value or {} do
    if type(key) == "string" and (not only.fields or held[1]) then
      entries[key] = only.fields and held or { { value = held } }
    end
  end
  return entries
end

--- A table for an anchor or `c:ride` may have any keys, but not one that is nearly that of the holder which it lacks.
local function check_holder(spot, label, reported, value)
  local entries = entries_of(value)
  for _, key in ipairs((entries.collider or entries.thing) and {} or native.sorted_keys(entries)) do
    if native.nearest(key, HOLDERS) and once(reported, spot, "field " .. key) then
      report.fault("name", spot, "%s (in %s)", native.unknown("field", key, HOLDERS), label)
    end
  end
end

local function is_anchor(pack, var) return pack.known.var[var] and pack.known.var[var].values.value == "anchor" end

local function check_keys(pack, spot, label, reported, method, arguments)
  if method == "ride" then return check_holder(spot, label, reported, arguments[2]) end
  if not KEYS[method] then return end
  local place, noun, known = KEYS[method][1], KEYS[method][2], KEYS[method][3] or pack.known.var
  local entries = entries_of(arguments[place])
  for _, key in ipairs(native.sorted_keys(entries)) do
    if once(reported, spot, noun .. " " .. key) then check_name(pack, spot, label, noun, known, key) end
    if noun == "var" and is_anchor(pack, key) then check_holder(spot, label, reported, entries[key]) end
  end
end

---@param uses lope.Uses
---@return lope.Observer
local function observer_for(pack, uses, declaration, label, reported)
  local observer = {}
  local function keeps(spot, what)
    if once(reported, spot, what) then report.fault("memory", spot, "%s keeps state in %s: %s", label, what, ADVICE) end
  end

  function observer.assigns(spot, upvalue) keeps(spot, ('the upvalue "%s"'):format(upvalue)) end

  function observer.changes(spot, candidate, key, by)
    if candidate.value == inspect.globals then
      if not once(reported, spot, key or "") then return end
      return report.fault("memory", spot, "%s writes %s, which is an error in a tick; make it local, or use rules.vars",
        label, key and ('the global "%s"'):format(key) or "a global")
    end
    keeps(spot, ('the table "%s"%s'):format(candidate.name, by and ", by " .. by or key and ", as " .. key or ""))
  end

  function observer.names(spot, candidate, key, assigned)
    if candidate == candidates.VARS and is_anchor(pack, key) then check_holder(spot, label, reported, assigned) end
    local fixed = assigned and candidate == candidates.VIEW and members[key] and not members[key].writable
    if fixed and once(reported, spot, key .. " =") then
      report.fault("name", spot, "c.%s is read-only%s (in %s)", key, INSTEAD[key] or "", label)
    end
    if not once(reported, spot, "." .. key) then return end
    if candidate == candidates.VIEW then return check_name(pack, spot, label, "member", members, key) end
    if candidate == candidates.VARS then return check_name(pack, spot, label, "var", pack.known.var, key) end
    check_global(spot, label, key)
  end

  function observer.calls(spot, method, arguments, is_sure)
    if is_sure then check_keys(pack, spot, label, reported, method, arguments) end
    local first = arguments[2]
    local names, noun = candidates.strings(first), NAMES[method]
    local is_worked_out = not names and first ~= nil and first[1] ~= nil
    uses.adds_any = uses.adds_any or method == "add_tag" and is_worked_out
    uses.forces_any = uses.forces_any or method == "set_gait_override" and is_worked_out
    for _, name in ipairs(noun and names or {}) do
      if method == "add_tag" then uses.added[declaration][name] = true end
      if method == "set_gait_override" then uses.forced[name] = true end
      if is_sure and names and not names[2] and once(reported, spot, noun .. " " .. name) then
        check_name(pack, spot, label, noun, pack.known[noun], name)
      end
    end
  end

  return observer
end

--- Calls `visit(rule, path)` for each function of a declaration, as `checks.falling`.
local function each_function(given, visit, prefix)
  for _, key in ipairs(native.sorted_keys(given)) do
    local value = given[key]
    if type(value) == "function" then visit(value, prefix .. key) end
    if type(value) == "table" and prefix == "" then each_function(value, visit, key .. ".") end
  end
end

---@param pack lope.Pack
---@return lope.Uses uses Filled as the jobs run.
return function(pack)
  local uses, reported = { added = {}, forced = {} }, {}
  for _, declaration in ipairs(pack.in_order) do
    uses.added[declaration] = {}
    each_function(declaration.given, function(rule, path)
      local label = ("%s: %s"):format(explain.title(declaration), path)
      local first = GETS_VIEW[declaration.kind] and { candidates.VIEW } or candidates.ANYTHING
      report.job(declaration, function()
        flow(rule, { first, candidates.ANYTHING }, observer_for(pack, uses, declaration, label, reported))
      end)
    end, "")
  end
  return uses
end
