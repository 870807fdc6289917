-- Writes lua/types/rules.lua, and the tables of docs/rules-reference.md, from the schemas in lua/lope/.
-- From the repository's root: build/bin/lope run tools/generate.lua [--check]
package.path = "lua/?.lua;tools/?.lua;" .. package.path
package.loaded["lope.native"] = {} -- describing a field calls none of it

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

local REFERENCE = "docs/rules-reference.md"
local outputs = {
  { path = "lua/types/rules.lua", text = require "generate.definitions"() },
  { path = REFERENCE, text = require "generate.reference"(assert(read(REFERENCE))) },
}

local status = 0
for _, output in ipairs(outputs) do
  if read(output.path) ~= output.text then
    if arg[1] == "--check" then
      print(output.path .. " is out of date; run: build/bin/lope run tools/generate.lua")
      status = 1
    else
      local file <close> = assert(io.open(output.path, "wb"))
      assert(file:write(output.text))
      print("wrote " .. output.path)
    end
  end
end
os.exit(status, true)
