-- The words in which src/calls describes the host's calls. src/calls/README.md explains them.
local types = require "generate.calls.types"

---@class calls.Value A parameter, a result or a field.
---@field name? string
---@field annotation string Its type, as it was written.
---@field optional boolean
---@field required? boolean Of a def's field.
---@field default? string
---@field doc? string
---@field type? calls.Type
---@field struct? calls.Struct

---@class calls.Struct
---@field name? string In C, without "lope_". A table that is converted by hand has none.
---@field class string
---@field doc? string
---@field is_def? boolean
---@field is_result? boolean
---@field fields calls.Value[]
---@field own_fields calls.Value[] Without those that it includes.
---@field includes? string
---@field is? string
---@field recorded_as? string[]

---@class calls.Call
---@field owner string A class, or "lope".
---@field name string
---@field doc string
---@field params calls.Value[]
---@field results calls.Value[]
---@field c string|false
---@field also? string[]
---@field changes? boolean
---@field [string] any The options in src/calls/README.md.

local describe = { subjects = {}, calls = {}, structs = {}, aliases = {}, classes = {} }
local structs_by_name, subject = {}, {}

--- Splits at the commas that are inside no brackets.
---@return string[]
local function split(list)
  local hidden = list:gsub("%b()", function(part) return (part:gsub(",", "\0")) end)
  for _, brackets in ipairs { "%b{}", "%b<>" } do
    hidden = hidden:gsub(brackets, function(part) return (part:gsub(",", "\0")) end)
  end
  local items = {}
  for item in hidden:gmatch "%s*([^,]+)" do items[#items + 1] = item:gsub("%z", ",") end
  return items
end

--- Reads "name: type? = default -- doc". All but the type may be left out.
---@return calls.Value
local function read_value(text)
  local value = {}
  text = text:gsub(" %-%- (.*)", function(doc) value.doc = doc return "" end)
  text = text:gsub(" = (.*)", function(default) value.default = default return "" end)
  text = text:gsub("^([%w_.%[%]]+): ", function(name) value.name = name return "" end)
  value.optional = text:find "%?$" ~= nil
  value.annotation = text:gsub("%?$", "")
  if value.default == "required" then value.required, value.default = true, nil end
  local known = types[value.annotation]
  value.type = known and value.optional and known.optional or known
  value.struct = structs_by_name[value.annotation]
  return value
end

---@return calls.Value[]
local function read_values(items)
  local values = {}
  for index, item in ipairs(items) do values[index] = read_value(item) end
  return values
end

function describe.subject(title)
  subject = { title = title, calls = {}, structs = {} }
  table.insert(describe.subjects, subject)
end

function describe.alias(name) return function(meaning) table.insert(describe.aliases, { name, meaning }) end end

--- A kind of value that has methods.
function describe.class(name)
  return function(class)
    class.name = name
    table.insert(describe.classes, class)
  end
end

local function add_call(signature, call)
  local owner, name, params, results = signature:match "^(%w+)[:.]([%w_]+)(%b())(.*)$"
  assert(owner, "not a signature: " .. signature)
  call.owner, call.name, call.doc = owner, name, table.concat(call, " ")
  call.params, call.results = read_values(split(params:sub(2, -2))), read_values(split(results:sub(#" -> " + 1)))
  call.symbol = owner == "lope" and name or owner:lower() .. "_" .. name
  if call.c == nil then call.c = call.symbol end
  table.insert(describe.calls, call)
  table.insert(subject.calls, call)
end

function describe.call(signature) return function(call) add_call(signature, call) end end

function describe.change(signature)
  return function(call)
    call.changes = true
    add_call(signature, call)
  end
end

--- Calls of lope.h that change no world, and that Lua hosts have no need of.
function describe.only_in_c(names) describe.c_only = names end

local function add_struct(struct)
  struct.fields = read_values(struct)
  struct.own_fields = table.move(struct.fields, 1, #struct.fields, 1, {})
  local included = structs_by_name[struct.includes]
  if included then
    table.move(included.fields, 1, #included.fields, #struct.fields + 1, struct.fields)
    struct.is = included.class
    struct.doc = ("%sIt has the fields of %s too."):format(struct.doc and struct.doc .. " " or "", struct.is:sub(6))
  end
  if struct.name then structs_by_name[struct.name] = struct end
  table.insert(describe.structs, struct)
  table.insert(subject.structs, struct)
end

function describe.def(name)
  return function(struct)
    struct.name, struct.is_def = name .. "_def", true
    add_struct(struct)
  end
end

function describe.result(name)
  return function(struct)
    struct.name, struct.is_result = name, true
    add_struct(struct)
    for _, field in ipairs(struct.getters and struct.fields or {}) do
      if field.type then
        add_call(("%s:%s() -> %s%s"):format(struct.getters, field.name, field.annotation, field.optional and "?" or ""),
          { field.doc, c = struct.c, member = name .. "." .. field.name })
      end
    end
  end
end

function describe.table(class)
  return function(struct)
    struct.class = class
    add_struct(struct)
  end
end

return describe
