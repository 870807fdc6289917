-- Writes a small skinned character with clips, to try `lope bake` and `lope play --model` on:
--   lope run examples/robot/make.lua robot.glb
package.path = arg[0]:gsub("[^/\\]*$", "") .. "?.lua;" .. package.path
local glb = require "glb"
local robot = require "robot"

local file <close> = assert(io.open(arg[1] or "robot.glb", "wb"))
assert(file:write(glb(robot())))
