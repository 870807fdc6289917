-- Records the long run, and prints its hash. Usage: lope run tests/cross/record.lua FILE
package.path = "tests/scenarios/?.lua;" .. package.path
local run = require("support.long_run").new()
assert(run.world:record(arg[1]))
print(run:finish())
assert(run.world:stop_recording())
