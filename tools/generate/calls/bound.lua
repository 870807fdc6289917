-- The C behind `require "lope"`: each method that is not bound by hand, and the list of them all.
local c_text = require "generate.calls.c_text"
local describe = require "generate.calls.describe"
local types = require "generate.calls.types"

local declare, expand = c_text.declare, c_text.expand

local function write_def(add, struct)
  local c_type = "lope_" .. struct.name
  add("\nvoid bind_read_%s(lua_State *L, int index, %s *def) {", struct.name, c_type)
  add "  static const bind_option fields[] = {"
  for _, field in ipairs(struct.fields) do
    local convert = field.type and field.type.convert
    add('      {"%s", bind_to_%s, %s%s},', field.name, convert or struct.name .. "_" .. field.name,
      convert and ("offsetof(%s, %s)"):format(c_type, field.name) or 0, field.required and ", true" or "")
  end
  add("      {0},\n  };\n  %s_init(def, sizeof *def);\n  bind_options_in_order(L, index, fields, def);\n}", c_type)
end

local function write_setter(add, struct)
  add("\nvoid bind_set_%s(lua_State *L, const lope_%s *from) {", struct.name, struct.name)
  for _, field in ipairs(struct.fields) do
    if field.type and field.type.kind then
      add('  bind_set_handle(L, "%s", %s, from->%s.id);', field.name, field.type.kind, field.name)
    elseif field.type then
      add('  bind_set_%s(L, "%s", %s);', field.type.set, field.name, expand(field, "from->"))
    end
  end
  add "}"
end

---@param call calls.Call
---@return string arguments
local function write_arguments(add, call)
  local own = types[call.owner:lower()]
  add(own and ("  %s self = {bind_self(L)->id};"):format(own.c) or "  bind_self(L);")
  if call.params[1] then add "  int at = 2;" end
  return "bind_core(L)" .. (own and ", self" or "") .. c_text.trailing(call.params, function(param)
    if param.struct then
      add("  lope_%s def;\n  bind_read_%s(L, at, &def);", param.struct.name, param.struct.name)
      return "&def"
    end
    local read = param.type and param.type.read or error(("%s: %s needs by_hand"):format(call.symbol, param.name))
    read = read:format(param.name)
    if param.default then read = ("lua_isnoneornil(L, at) ? (at++, %s) : %s"):format(param.default, read) end
    if param.type.counted then add("  size_t %s = 0;", c_text.count_of(param)) end
    add("  %s = %s;", declare(param.type.c, param.name), read)
    return expand(param)
  end)
end

--- Ends a method whose C call has no result but its status.
local function write_outcome(add, call, invocation)
  local finish = call.name == "remove" and "removed" or call.fails and "outcome"
    or call.refuses and "verdict" or "check"
  add("  return bind_%s(L, %s));", finish, invocation)
end

local function write_result(add, call, invocation)
  local result = call.results[1]
  local struct, member = (call.member or ""):match "^([%w_]+)%.(.*)"
  struct = struct or result.struct and result.struct.name
  local counted = not struct and result.type.counted
  add("  %s;", struct and ("lope_%s result"):format(struct) or declare(result.type.c, "result") .. " = {0}")
  if counted then add "  size_t size = 0;" end
  invocation = ("%s, &result%s)"):format(invocation, struct and ", sizeof result" or counted and ", &size" or "")
  add(call.fails and "  if (bind_failed(L, %s)) return 2;" or "  bind_check(L, %s);", invocation)
  if result.struct then
    add("  bind_pin(L);\n  lua_newtable(L);\n  bind_set_%s(L, &result);\n  return bind_unpin(L, 1);", struct)
  elseif call.changes then
    add("  return bind_added(L, %s, result.id);", result.type.kind)
  else
    local value = member and expand({ name = member, type = result.type, annotation = "", optional = false }, "result.")
    local push = result.type.push:format(value or counted and "result, size" or "result")
    local is_borrowed = result.type.is_borrowed or result.type.c:find("*", 1, true)
    add(is_borrowed and "  bind_pin(L);\n  %s;\n  return bind_unpin(L, %d);" or "  %s;\n  return %d;", push,
      #(result.type.parts or { 1 }))
  end
end

local function write_method(add, call)
  add("\nstatic int bind_%s(lua_State *L) {", call.symbol)
  local invocation = ("lope_%s(%s"):format(call.c, write_arguments(add, call))
  if call.results[1] then write_result(add, call, invocation) else write_outcome(add, call, invocation) end
  add "}"
end

local function write_list(add, owner, inherited)
  add("  static const luaL_Reg %s_calls[] = {", owner:lower())
  for _, call in ipairs(describe.calls) do
    local fits = call.owner == owner or "lope." .. call.owner == inherited
    if fits then add('      {"%s", bind_%s},', call.name, call.symbol) end
  end
  add "      {0},\n  };"
  if owner == "lope" then return add "  bind_functions(L, lope_calls);" end
  add('  bind_methods(L, BIND_PREFIX "%s", %s_calls);', owner:lower(), owner:lower())
end

local function is_returned(struct)
  if not struct.is_def then return struct.is_result end
  for _, call in ipairs(describe.calls) do
    if call.results[1] and call.results[1].struct == struct then return true end
  end
  return false
end

local function header()
  local add = c_text.file "What the files of the Lua module give to the generated methods, and may take from them."
  add '#ifndef LOPE_BIND_GENERATED_H\n#define LOPE_BIND_GENERATED_H\n\n#include "bind/compat.h"\n#include "lope.h"\n'
  add "void bind_open_calls(lua_State *L);\n\n// These read a def from a table, or set the fields of the table on top."
  for _, struct in ipairs(describe.structs) do
    local name = struct.name
    if struct.is_def then add("void bind_read_%s(lua_State *L, int index, lope_%s *def);", name, name) end
    if is_returned(struct) then add("void bind_set_%s(lua_State *L, const lope_%s *from);", name, name) end
  end
  add "\n// The fields that are converted by hand. Each is given the whole def, with the earlier fields filled in."
  for _, struct in ipairs(describe.structs) do
    for _, field in ipairs(struct.is_def and struct.fields or {}) do
      if not (field.type and field.type.convert) then
        add("void bind_to_%s_%s(lua_State *L, int index, const char *what, void *);", struct.name, field.name)
      end
    end
  end
  add "\n// The calls that are bound by hand."
  for _, call in ipairs(describe.calls) do
    if call.by_hand then add("int bind_%s(lua_State *L);", call.symbol) end
  end
  add "\n#endif"
  return add.text()
end

local function methods()
  local add = c_text.file "The Lua module's methods."
  add '#include "bind/bind.h"'
  for _, struct in ipairs(describe.structs) do
    if struct.is_def then write_def(add, struct) end
    if is_returned(struct) then write_setter(add, struct) end
  end
  for _, call in ipairs(describe.calls) do
    if not call.by_hand then write_method(add, call) end
  end
  add "\nvoid bind_open_calls(lua_State *L) {"
  write_list(add, "lope")
  for _, class in ipairs(describe.classes) do
    if not class.abstract then write_list(add, class.name, class.is) end
  end
  add "}"
  return add.text()
end

return { header = header, methods = methods }
