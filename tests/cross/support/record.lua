-- Records the long run. Usage: lope run tests/cross/support/record.lua FILE
package.path = "tests/scenarios/?.lua;" .. package.path
local run = require("support.long_run").new()
assert(run.world:record(arg[1]))
run:finish()
assert(run.world:stop_recording())
