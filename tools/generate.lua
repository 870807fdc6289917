-- Writes what follows from the schemas in lua/lope, and from the descriptions in src/calls. `./run generate` runs it.
-- With --check it only says what is out of date.
package.path = "lua/?.lua;tools/?.lua;tools/?/init.lua;" .. package.path
package.loaded["lope.native"] = {} -- describing a field calls none of it

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

local REFERENCE = "docs/reference/rules-reference.md"
local outputs = require "generate.calls"(read)
table.insert(outputs, { path = "lua/types/rules.lua", text = require "generate.definitions"() })
table.insert(outputs, { path = REFERENCE, text = require "generate.reference"(assert(read(REFERENCE))) })

local status = 0
for _, output in ipairs(outputs) do
  if read(output.path) ~= output.text then
    if arg[1] == "--check" then
      print(output.path .. " is out of date; run: ./run generate")
      status = 1
    else
      local file <close> = assert(io.open(output.path, "wb"))
      assert(file:write(output.text))
      print("wrote " .. output.path)
    end
  end
end
os.exit(status, true)
