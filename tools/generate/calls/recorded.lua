-- The C behind each `change`: its entry in lope.h, its note in a recording, and the player that makes it again.
local c_text = require "generate.calls.c_text"
local describe = require "generate.calls.describe"
local types = require "generate.calls.types"

local declare, expand, trailing = c_text.declare, c_text.expand, c_text.trailing

---@class calls.Change
---@field call calls.Call
---@field params calls.Value[] In C, after the world.
---@field def? calls.Struct
---@field added? calls.Value The handle that it makes.
---@field labelled? boolean That has a name and properties.
---@field slots { value: calls.Value, owner: string }[] What a recording holds, in order.

--- Those that a release recorded come first, in their order, and then the rest.
local function in_recorded_order(values, released)
  local ordered, rank = table.move(values, 1, #values, 1, {}), {}
  for index, value in ipairs(values) do rank[value.name] = #values + index end
  for index, name in ipairs(released or {}) do rank[name] = index end
  table.sort(ordered, function(a, b) return rank[a.name] < rank[b.name] end)
  return ordered
end

---@param call calls.Call
---@return calls.Change
local function analyse(call)
  local change, own = { call = call, params = {}, slots = {} }, call.owner:lower()
  local function record(value, owner)
    change.labelled = change.labelled or value.type and value.type.is_label
    if call.noted_by or value.type and value.type.is_label then return end
    if not (value.type and value.type.letter) then error(("%s: %s cannot be recorded"):format(call.c, value.name)) end
    table.insert(change.slots, { value = value, owner = owner })
  end
  local result = call.results[1]
  if result and result.type and result.type.kind then
    change.added = { name = "added", type = result.type }
    record(change.added, "")
  end
  if types[own] then change.params[1] = { name = "handle", type = types[own] } end
  table.move(call.params, 1, #call.params, #change.params + 1, change.params)
  for _, param in ipairs(in_recorded_order(change.params, call.recorded_as)) do
    change.def = param.struct or change.def
    if param.struct then
      for _, field in ipairs(in_recorded_order(param.struct.fields, param.struct.recorded_as)) do
        record(field, "def->")
      end
    else
      record(param, "")
    end
  end
  return change
end

local changes, played = {}, {} -- the second are those whose note and player are written here
for _, call in ipairs(describe.calls) do
  if call.changes and not call.recorded_by_hand then
    changes[#changes + 1] = analyse(call)
    if not call.noted_by then played[#played + 1] = changes[#changes] end
  end
end

local function parameters(change)
  return trailing(change.params, function(param)
    if param.struct then return ("const lope_%s *def"):format(param.struct.name) end
    return declare(param.type.c, param.name) .. (param.type.counted and ", size_t " .. c_text.count_of(param) or "")
  end)
end

local function arguments(change)
  return trailing(change.params, function(param) return param.struct and "&own" or expand(param) end)
end

local function letters(change)
  local all = {}
  for index, slot in ipairs(change.slots) do all[index] = slot.value.type.letter end
  return table.concat(all)
end

local function notes()
  local add = c_text.file "Notes each call that changes a world in the recording, if there is one."
  add '#ifndef LOPE_PERSIST_GENERATED_H\n#define LOPE_PERSIST_GENERATED_H\n\n#include "persist/recorder.h"'
  for _, change in ipairs(played) do
    add("\nstatic inline void note_%s(lope_world *world%s%s) {", change.call.c,
      change.added and ", " .. declare(change.added.type.c, "added") or "", parameters(change))
    add('  RECORD(world, "%s", "%s"%s);\n}', change.call.c, letters(change), trailing(change.slots, function(slot)
      return (slot.value.type.put or "%s"):format(expand(slot.value, slot.owner))
    end))
  end
  add "\n#endif"
  return add.text()
end

local function header()
  local add = c_text.file "The bodies of the calls that change a world, and the defaults of defs."
  add '#ifndef LOPE_API_GENERATED_H\n#define LOPE_API_GENERATED_H\n\n#include "lope.h"\n'
  for _, struct in ipairs(describe.structs) do
    if struct.is_def then add("extern const lope_%s api_%saults;", struct.name, struct.name) end
  end
  add "\n// A body gets a world that may change, and a whole def. `*id` is 0, or the id that what it adds must have."
  for _, change in ipairs(changes) do
    add("lope_status api_%s(lope_world *world%s%s);", change.call.c, parameters(change),
      change.added and ", uint32_t *id" or "")
  end
  add "\n#endif"
  return add.text()
end

local function write_def(add, struct)
  local defaults = ""
  for _, field in ipairs(struct.fields) do
    local default = field.default or field.type and field.type.default
    if default then defaults = ("%s, .%s = %s"):format(defaults, field.name, default) end
  end
  local name = struct.name
  add("\nconst lope_%s api_%saults = {.struct_size = sizeof(lope_%s)%s};", name, name, name, defaults)
  add("void lope_%s_init(lope_%s *def, size_t size) { api_init_def(def, size, &api_%saults, sizeof *def); }",
    name, name, name)
end

-- A call that adds gives the recorded id to its body, so its entry and its player share this.
local function write_adder(add, change)
  local name, given = change.call.c, arguments(change):gsub("&own", "def")
  add("\nstatic lope_status add_%s(lope_world *world%s, uint32_t *id) {", name, parameters(change))
  if change.labelled then
    add "  collide_label *label;\n  API_TRY(api_make_label(world, API_LABEL_OF(def), &label));"
  end
  add("  lope_status status = api_%s(world%s, id);", name, given)
  if change.call.noted_by then
    add("  if (!status) %s(world, *id);", change.call.noted_by)
  else
    add("  if (!status) note_%s(world, (%s){*id}%s);", name, change.added.type.c, given)
  end
  local thing = ("(lope_thing){%s, *id}"):format(change.added.type.kind:gsub("BIND", "LOPE_HANDLE"))
  add("  return %s;\n}", change.labelled and ("api_attach_label(world, status, label, %s)"):format(thing) or "status")
end

local function write_entry(add, change)
  local name, added = change.call.c, change.added
  add("\nlope_status lope_%s(lope_world *world%s%s) {", name, parameters(change),
    added and (", %s *added"):format(added.type.c) or "")
  add "  API_TRY(api_may_change(world));"
  if change.def then
    add("  lope_%s own = api_%saults;", change.def.name, change.def.name)
    add "  API_TRY(api_take_def(&world->error, &own, sizeof own, def));"
  end
  if added then
    add("  uint32_t id = 0;\n  lope_status status = add_%s(world%s, &id);", name, arguments(change))
    add "  if (added) added->id = status ? 0 : id;"
  else
    add("  lope_status status = api_%s(world%s);", name, arguments(change))
    add("  if (%s) note_%s(world%s);", change.call.up_to_rules and "api_was_up_to_rules(status)" or "!status", name,
      arguments(change))
  end
  add "  return api_leave(world, status);\n}"
end

local function write_player(add, change)
  local taken = {}
  add("\nREPLAY_PLAYER(play_%s) {\n  (void)replay;", change.call.c)
  if change.def then add("  lope_%s def = api_%saults;", change.def.name, change.def.name) end
  for index, slot in ipairs(change.slots) do
    local value, at = slot.value, ("at[%d]"):format(index - 1)
    local got = value.type.get:format(at)
    taken[value] = got .. (value.type.counted and (", %s.count"):format(at) or "")
    if slot.owner ~= "" then
      add("  if (%s.given) def.%s = %s%s;", at, value.name, got,
        value.type.counted and (", def.%s = %s.count"):format(c_text.count_of(value), at) or "")
    end
  end
  local given = trailing(change.params, function(param) return param.struct and "&def" or taken[param] end)
  if change.added then
    add("  return add_%s(world%s, &(uint32_t){at[0].id});\n}", change.call.c, given)
  else
    add("  return lope_%s(world%s);\n}", change.call.c, given)
  end
end

--- A character is whole in every copy of the world, so a call that changes or adds one is a move.
local function effect_of(change)
  local of_character = change.call.owner == "Character" or change.added and change.added.type == types.character
  return "REPLAY_" .. (change.call.effect or of_character and "move" or "edit"):upper()
end

local function entries()
  local add = c_text.file "lope.h: defs, and the calls that change a world. Each is recorded, and has a player."
  add '#include "api/replay.h"\n#include "persist/generated.h"'
  for _, struct in ipairs(describe.structs) do
    if struct.is_def then write_def(add, struct) end
  end
  for _, change in ipairs(changes) do
    if change.added then write_adder(add, change) end
    write_entry(add, change)
    if not change.call.noted_by then write_player(add, change) end
  end
  add "\nconst replay_player replay_generated_players[] = {"
  for _, change in ipairs(played) do
    add('    {"%s", "%s", play_%s, %s},', change.call.c, letters(change), change.call.c, effect_of(change))
  end
  add "    {0},\n};"
  return add.text()
end

return { notes = notes, header = header, entries = entries }
