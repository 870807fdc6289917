-- The page that lists every call of the host's.
local annotations = require "generate.calls.annotations"
local describe = require "generate.calls.describe"

local HEAD = [[
# Host reference

This page lists every call of `require "lope"`, with the function of [`lope.h`](../../src/lope.h) that does the same in
C. [Using lope from Lua](../guides/host-api.md) introduces them. The page is generated from `src/calls`.

```lua
local lope = require "lope"

local world = assert(lope.new_world { rules = "action_rpg" })
world:add_box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 } }
local c = world:spawn { position = { 0, 0, 0 } }
c:command { move = { 0, 1 } }
world:step(60)
print(c:position())
```

In the tables, `c` is a character, and a `?` marks a value that may be `nil`. A name with a capital letter is a handle,
or a table whose fields are listed under that name. Besides its calls, the module has `lope.version`,
`lope.movement_revision` and the list `lope.event_types`.]]

local RECEIVERS = { lope = "lope.", Character = "c:" }

local function code(text) return text == "" and "" or "`" .. text:gsub("lope%.(%u)", "%1"):gsub("|", "\\|") .. "`" end

local function table_of(heads, rows)
  for index, cells in ipairs(rows) do rows[index] = ("| %s |"):format(table.concat(cells, " | ")):gsub("  |", " |") end
  return ("| %s |\n|%s\n%s"):format(table.concat(heads, " | "), ("---|"):rep(#heads), table.concat(rows, "\n"))
end

local function listed(values)
  local words = {}
  for index, value in ipairs(values) do
    local is_table = value.struct or value.annotation:find "^lope%.%u%a*$" and value.name == "options"
    words[index] = (not is_table and value.name or annotations.type_of(value))
      .. ((value.optional or value.default) and "?" or "")
  end
  return table.concat(words, ", ")
end

local function call_row(call)
  local signature = ("%s%s(%s)"):format(RECEIVERS[call.owner] or call.owner:lower() .. ":", call.name,
    listed(annotations.spread(call.params)))
  local twin = call.c and "lope_" .. call.c or ""
  return { code(signature), code(listed(annotations.results_of(call))), call.doc, code(twin) }
end

local function struct_block(struct)
  local rows = {}
  for _, field in ipairs(struct.own_fields) do
    if not (struct.getters and field.type) then
      local default = field.required and " Required." or field.default and (" By default `%s`."):format(field.default)
      local type_text = annotations.type_of(field, not struct.is_def) .. (field.optional and "?" or "")
      rows[#rows + 1] = { code(field.name), code(type_text), (((field.doc or "") .. (default or "")):gsub("^ ", "")) }
    end
  end
  return ("### %s\n\n%s%s"):format(struct.class:gsub("^lope%.", ""), struct.doc and struct.doc .. "\n\n" or "",
    table_of({ "Field", "Type", "Meaning" }, rows))
end

return function()
  local blocks = { HEAD }
  for _, subject in ipairs(describe.subjects) do
    local rows = {}
    for index, call in ipairs(subject.calls) do rows[index] = call_row(call) end
    blocks[#blocks + 1] = "## " .. subject.title
    blocks[#blocks + 1] = table_of({ "Call", "Returns", "Meaning", "In C" }, rows)
    for _, struct in ipairs(subject.structs) do blocks[#blocks + 1] = struct_block(struct) end
  end
  return table.concat(blocks, "\n\n") .. "\n"
end
