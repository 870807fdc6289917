-- examples/new_moves, through the tools that its author would use.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local PACK = "examples/new_moves"

H.case("its own tests pass", function()
  H.contains("output", H.tool("run", PACK .. "/test.lua").text, "9 passed, 0 failed")
end)

H.case("lope check finds nothing", function()
  H.equal("output", H.tool("check", PACK).text, PACK .. ": no faults\n")
end)

H.finish()
