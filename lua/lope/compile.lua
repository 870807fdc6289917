-- Merges a pack's steps into one declaration for each name, resolves the names, and readies the tables for C.
local field = require "lope.field"
local native = require "lope.native"
local packs = require "lope.packs"
local schema = require "lope.schema"

local next, ipairs, sorted_keys, parent_of = next, ipairs, native.sorted_keys, native.parent

---@class lope.Declaration
---@field kind string
---@field name? string
---@field given table All of its steps, merged.
---@field values table The same with its names resolved and its defaults filled in, as C reads it.
---@field steps lope.Step[]

---@class lope.Known The names that a pack may refer to: a set for each kind, and more.
---@field family table<string, true> States and their parents.
---@field removed table<string, table<string, true>>
---@field defaults table<string, table>
---@field chooser_uses table<string, lope.Type[]> What the core asks of each chooser that it runs.
---@field [string] table<string, any>

local KINDS = { "stat", "state", "gait", "button", "sensor", "modifier", "timer", "var", "chooser", "tag" }

--- Refuses the pack by one of lope.explain's functions. Under `lope check`, loading goes on.
local function object(how, ...)
  local explain = require "lope.explain"
  explain.go_on(explain[how], ...)
end

local function add_with_parents(set, name)
  while name and not set[name] do
    set[name] = true
    name = parent_of(name)
  end
end

-- ---- Merging --------------------------------------------------------------------------------------------------------

--- False when nothing has the name.
local function remove(pack, step)
  local found = {}
  for _, kind in ipairs(step.values.kind and { step.values.kind } or KINDS) do
    if pack.declared[kind][step.name] then found[#found + 1] = kind end
  end
  if found[2] == "tag" then found[2] = nil end
  if found[2] then
    local message = "rules.remove %q could mean the %s or the %s; write rules.remove(%q, %q)"
    packs.refuse(step, message:format(step.name, found[1], found[2], step.name, found[1]))
  end
  if not found[1] then return pack.gone[step.name] end
  pack.declared[found[1]][step.name], pack.gone[step.name] = nil, true
  pack.known.removed[found[1]][step.name] = true
  return true
end

-- A tag stays known after what gave it is removed or changed, because other declarations may still mention it.
local function note_tags(tags, step, merged)
  local kind = step.kind
  if kind == "state" or kind == "tag" then add_with_parents(tags, step.name) end
  if kind == "button" then add_with_parents(tags, "Button." .. step.name) end
  local grants = step.values.grants and merged.grants
  for index = 1, grants and #grants or 0 do add_with_parents(tags, grants[index]) end
end

local function merge(pack, step)
  local kind, name = step.kind, step.name or step.kind
  local declaration = pack.declared[kind][name] or { kind = kind, name = step.name, given = {}, steps = {} }
  pack.declared[kind][name] = declaration
  declaration.steps[#declaration.steps + 1] = step
  local fields = kind == "defaults" and schema.defaults[name] or schema.kind[kind].fields
  if fields then
    field.overlay(fields, declaration.given, step.values)
  elseif kind == "chooser" then
    local _, problem = require("lope.chooser").merge(declaration.given, step.values)
    if problem then object("refuse", step, problem) end
  else
    declaration.given, declaration.values = step.values, step.values
  end
  if kind ~= "defaults" then note_tags(pack.known.tag, step, declaration.given) end
end

local function merge_layer(pack, layer)
  local early_removals = {}
  for _, step in ipairs(layer.steps) do
    if not step.values then require("lope.explain").no_table(step) end
    if step.kind ~= "remove" then
      merge(pack, step)
    elseif not remove(pack, step) then
      early_removals[#early_removals + 1] = step
    end
  end
  for _, step in ipairs(early_removals) do
    if not remove(pack, step) then object("nothing_to_remove", step, pack.declared, KINDS) end
  end
end

-- ---- Finishing each kind --------------------------------------------------------------------------------------------

local finish = {}

local NONE = {}

--- The number of the last step that gave the field, or 0.
local function last_given(declaration, name)
  for index = #declaration.steps, 1, -1 do
    if declaration.steps[index].values[name] then return index end
  end
  return 0
end

--- Whether the pack gave the field itself, and did not leave it to the defaults.
local function is_own(declaration, name) return last_given(declaration, name) > 1 end

function finish.motor(motor, _, declaration)
  local least = 2 * motor.radius
  if motor.height < least then
    if is_own(declaration, "height") then
      return field.fail(("must be at least twice the radius (%g)"):format(least), "height")
    end
    return field.fail(("must be at most half the height (%g)"):format(motor.height / 2), "radius")
  end
  if motor.crouch_height < least or motor.crouch_height > motor.height then
    if is_own(declaration, "crouch_height") then
      local cause = "must be from twice the radius (%g) to the height (%g), not %g"
      return field.fail(cause:format(least, motor.height, motor.crouch_height), "crouch_height")
    end
    motor.crouch_height = math.min(math.max(motor.crouch_height, least), motor.height)
  end
  if motor.side_view then motor.plane = motor.plane or "xy" end
  motor.min_ground_y = math.cos(math.rad(motor.max_slope_deg))
end

local function list_checks(state)
  local own, server, all = state.checks or {}, state.server_checks or {}, {}
  for name, check in next, own do all[name] = check end
  for name, check in next, server do all[name] = check end
  state.check_list = {}
  for index, name in ipairs(sorted_keys(all)) do
    if own[name] and server[name] then return field.fail("must not be in checks too", "server_checks", name) end
    local check = { name = name, server_only = server[name] ~= nil }
    if type(all[name]) == "function" then check.test = all[name] else check.stat = all[name].stat end
    state.check_list[index] = check
  end
end

function finish.state(state, pack)
  local least = 2 * pack.declared.motor.motor.values.radius
  if state.height and state.height < least then
    return field.fail(("must be at least twice the motor's radius (%g)"):format(least), "height")
  end
  if state.spread_cost and next(state.spread_cost) and (state.duration or 0) == 0 and type(state.motion) ~= "table" then
    return field.fail("must have a duration or a built-in motion to be spread over", "spread_cost")
  end
  if state.grounded and not state.motion then return field.fail("must have a motion to go with", "grounded") end
  state.grants = state.grants or NONE
  if state.checks or state.server_checks then return list_checks(state) end
end

function finish.gait(gait, pack)
  local motor = pack.declared.motor.motor.values
  local own_jump = gait.jump_speed or gait.jump_height
  for _, entry in ipairs(schema.air) do
    local name = entry[1]
    if gait[name] == nil and not (own_jump and entry.displaces) then gait[name] = motor[name] end
  end
  gait.jump_speed = gait.jump_speed or math.sqrt(2 * gait.gravity * gait.jump_height)
  gait.jump_cut_speed = gait.jump_cut_speed or -1
  gait.strafe_speed, gait.back_speed = gait.strafe_speed or gait.speed, gait.back_speed or gait.speed
  gait.switch_now = gait.switch == "now"
end

function finish.stat(stat, _, declaration)
  if (stat.recover_at or 0) <= stat.max then return end
  if last_given(declaration, "recover_at") >= last_given(declaration, "max") then
    return field.fail(("must be at most max (%g), not %g"):format(stat.max, stat.recover_at), "recover_at")
  end
  stat.recover_at = stat.max -- a later declaration lowered the maximum, and need not know of this
end

function finish.navigation(navigation, _, declaration)
  if navigation.resume_distance <= navigation.wait_distance then return end
  if is_own(declaration, "resume_distance") then
    return field.fail(("must be at most wait_distance (%g)"):format(navigation.wait_distance), "resume_distance")
  end
  navigation.resume_distance = navigation.wait_distance
end

function finish.button(button, _, declaration) button.tag = "Button." .. declaration.name end

function finish.modifier(modifier)
  if not (modifier.before_select or modifier.after_move) then
    return field.fail 'must have the field "before_select" or "after_move"'
  end
end

local function mend(pack, declaration, problem)
  local function check(rest) return schema.kind[declaration.kind].fields:resolve(rest, pack.known) end
  return require("lope.explain").mend(declaration, declaration.given, problem, check)
end

local function resolve(pack, declaration)
  local kind = declaration.kind
  local values, problem = schema.kind[kind].fields:resolve(declaration.given, pack.known)
  if problem then values = mend(pack, declaration, problem) end
  for name, value in next, pack.known.defaults[kind] or NONE do
    if values[name] == nil then values[name] = value end
  end
  declaration.values = values
  if finish[kind] then problem = select(2, finish[kind](values, pack, declaration)) end
  if problem then object("refuse_merged", declaration, problem) end
end

-- ---- The whole pack -------------------------------------------------------------------------------------------------

local function list_names(pack, top)
  local known = pack.known
  for _, kind in ipairs(KINDS) do
    local declared, limit = pack.declared[kind], schema.kind[kind].limit
    if kind ~= "tag" then known[kind] = declared end
    pack.names[kind] = sorted_keys(known[kind])
    if #pack.names[kind] > limit then require("lope.explain").too_many(kind, declared, pack.layers, limit) end
  end
  if not pack.names.gait[1] then
    packs.refuse(top, 'the pack has no gait; declare one with rules.gait, or start with rules.extends "base"')
  end
  for name in next, known.state do add_with_parents(known.family, name) end
  for name in next, known.removed.state do add_with_parents(known.removed.family, name) end
  for name, declaration in next, pack.declared.defaults do known.defaults[name] = declaration.given end
  for _, kind in ipairs(sorted_keys(pack.declared)) do
    local declared = pack.declared[kind]
    for _, name in ipairs(kind ~= "tag" and pack.names[kind] or sorted_keys(declared)) do
      pack.in_order[#pack.in_order + 1] = declared[name]
    end
  end
end

local MOST_PASSABLE = 64

--- Lists the tags that the pack takes from the ground, and those that it passes through.
local function list_world_tags(pack)
  local passable, count = {}, 0
  for _, declaration in ipairs(pack.in_order) do
    local is_surface = false
    for _, step in ipairs(declaration.kind == "tag" and declaration.steps or NONE) do
      is_surface = is_surface or step.values.value == "surface"
    end
    if is_surface then pack.surfaces[#pack.surfaces + 1] = declaration.name end
    for _, tag in ipairs(declaration.values and declaration.values.passes_through or NONE) do
      count, passable[tag] = count + (passable[tag] and 0 or 1), true
      if count > MOST_PASSABLE then
        packs.refuse(declaration.steps[#declaration.steps], ("a pack passes through at most %d tags"):format(count - 1))
      end
    end
  end
  pack.names.passable = sorted_keys(passable)
end

---@class lope.Pack
---@field surfaces string[]
---@field declared table<string, table<string, lope.Declaration>> By kind and name; the motor's name is "motor".
---@field names table<string, string[]> By kind, in order. The tags are all that are known, not only those declared.
---@field in_order lope.Declaration[] By kind, then by name.
---@field files table<string, lope.File> By path.
---@field known lope.Known
---@field layers lope.Layer[]
---@field gone table<string, true> The names that were removed, of any kind.

---@param layers lope.Layer[]
---@return lope.Pack
return function(layers)
  local known = { tag = { OneWay = true }, family = {}, removed = { family = {} }, defaults = {}, chooser_uses = {} }
  local declared = { motor = {}, navigation = {}, resolver = {}, defaults = {} }
  local pack = { declared = declared, names = {}, known = known, layers = layers, gone = {}, surfaces = {} }
  pack.in_order, pack.files = {}, packs.files
  for _, kind in ipairs(KINDS) do pack.declared[kind], known.removed[kind] = {}, {} end
  for _, tag in ipairs(native.senses) do add_with_parents(known.tag, tag) end

  for _, layer in ipairs(layers) do merge_layer(pack, layer) end
  list_names(pack, { file = layers[#layers].file, line = 1 })
  resolve(pack, pack.declared.motor.motor)
  resolve(pack, pack.declared.navigation.navigation)
  if pack.declared.resolver.resolver then resolve(pack, pack.declared.resolver.resolver) end
  for _, kind in ipairs(KINDS) do
    for _, each in ipairs(schema.kind[kind].fields and pack.names[kind] or {}) do
      resolve(pack, pack.declared[kind][each])
    end
  end
  list_world_tags(pack)
  if pack.names.chooser[1] then require("lope.chooser").finish(pack) end
  return pack
end
