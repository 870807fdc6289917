-- The LuaCATS definitions of `require "lope"`.
local describe = require "generate.calls.describe"
local lua_text = require "generate.lua_text"

local annotations = {}

--- A value's LuaCATS type. `returned` is for one in a table that a call gives.
---@param value calls.Value
function annotations.type_of(value, returned)
  if value.struct then return value.struct.class end
  return value.type and (returned and value.type.field or value.type.lua) or value.annotation
end

--- The parameters or results, with each vector as its separate numbers.
---@return calls.Value[]
function annotations.spread(values)
  local all, vectors = {}, 0
  for _, value in ipairs(values) do
    local parts = value.type and value.type.parts
    local prefix = parts and vectors > 0 and (#parts == 4 and "q" or value.name:sub(1, 1)) or ""
    vectors = vectors + (parts and 1 or 0)
    for _, part in ipairs(parts or {}) do
      all[#all + 1] = { name = prefix .. part, annotation = "number", optional = value.optional }
    end
    if not parts then all[#all + 1] = value end
  end
  return all
end

--- All that a call returns, with what tells of a failure.
---@param call calls.Call
function annotations.results_of(call)
  local results = annotations.spread(call.results)
  if not call.fails and not call.refuses then return results end
  local first = results[1] or { annotation = call.fails and "true" or "boolean" }
  return {
    setmetatable({ optional = call.fails and not call.rarely }, { __index = first }),
    { name = call.fails and "message" or "reason", annotation = "string", optional = true },
  }
end

local function typed(value, returned)
  local text = annotations.type_of(value, returned)
  if not (value.optional or value.default) then return text end
  return (text:find "^fun" and "(%s)?" or "%s?"):format(text)
end

local function write_struct(out, struct)
  if struct.doc then out.comment(struct.doc) end
  out.add("---@class %s%s", struct.exact and "(exact) " or "", struct.class .. (struct.is and ": " .. struct.is or ""))
  for _, field in ipairs(struct.own_fields) do
    local doc = (field.doc or "") .. (field.default and (" By default %s."):format(field.default) or "")
    if doc ~= "" then out.comment(doc) end
    local is_given = struct.is_def or struct.options
    local optional = field.optional or is_given and not field.required
    out.add("---@field %s%s %s", field.name, optional and "?" or "", annotations.type_of(field, not is_given))
  end
  out.add ""
end

local function write_call(out, call)
  local params, names, whole, results = annotations.spread(call.params), {}, {}, {}
  if call.doc ~= "" then out.comment(call.doc) end
  for index, param in ipairs(params) do
    names[index] = param.name
    out.add("---@param %s %s", param.name, typed(param))
  end
  for index, result in ipairs(annotations.results_of(call)) do
    results[index] = typed(result)
    out.add("---@return %s%s", results[index], result.name and " " .. result.name or "")
  end
  if #params > #call.params then
    if call.owner ~= "lope" then whole[1] = "self: lope." .. call.owner end
    for _, param in ipairs(call.params) do whole[#whole + 1] = param.name .. ": " .. typed(param) end
    out.add("---@overload fun(%s)%s", table.concat(whole, ", "), results[1] and ": " .. results[1] .. ", ..." or "")
  end
  if call.overload then out.add("---@overload %s", call.overload) end
  out.add("function %s%s%s(%s) end\n", call.owner, call.owner == "lope" and "." or ":", call.name,
    table.concat(names, ", "))
end

function annotations.text()
  local out = lua_text()
  out.add "---@meta lope\n-- The host's API, for editors. Generated from src/calls by `./run generate`."
  out.add "-- Metres, seconds and radians; right-handed, Y up; at yaw 0 forward is -Z.\n"
  for _, alias in ipairs(describe.aliases) do
    out.add("---@alias %s %s\n", alias[1], alias[2]:gsub("%s*\n%s*|", "\n---|"))
  end
  out.add "---@class lope\n---@field version string\n---@field movement_revision integer"
  out.add "---@field event_types lope.EventType[]\nlocal lope = {}\n"
  out.comment "One value for each thing, so it can be compared and used as a key. It keeps its world alive."
  out.add "---@class lope.Handle\nlocal Handle = {}\n\n--- It still works after removal.\n---@return integer"
  out.add "function Handle:id() end\n"
  for _, class in ipairs(describe.classes) do
    out.add("---@class lope.%s%s\nlocal %s = {}\n", class.name, class.is and ": " .. class.is or "", class.name)
  end
  for _, subject in ipairs(describe.subjects) do
    for _, struct in ipairs(subject.structs) do write_struct(out, struct) end
    for _, call in ipairs(subject.calls) do write_call(out, call) end
  end
  out.add "return lope"
  return out.text()
end

return annotations
