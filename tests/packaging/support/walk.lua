-- The walk of examples/c_host, through the module.
local lope = require "lope"

local world = assert(lope.new_world { rules = "base" })
world:add_box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 } }
world:add_box { center = { 0, 0.15, -4 }, size = { 4, 0.3, 4 } }
world:add_box { center = { 0, 2, -5.5 }, size = { 4, 4, 1 } }
local hero = world:spawn { position = { 0, 0, 0 } }
hero:command { move = { 0, 1 } }
world:step(180)
local _, y, z = hero:position()
print(("the hero is %.1f m ahead and %.1f m up"):format(-z, y))
