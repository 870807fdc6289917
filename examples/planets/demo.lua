-- Holds the stick forward: across the floor, up the wall, and then round the large planet.
-- Usage: lope run examples/planets/demo.lua
local folder = arg[0]:match "^(.*[/\\])" or "./"
package.path = folder .. "?.lua;" .. package.path
local lope = require "lope"
local planets = require "planets"

local world = assert(lope.new_world { rules = folder .. "init.lua" })
planets.build(world, {})
local hero = assert(world:spawn { position = planets.start.position, yaw = planets.start.yaw })

-- The yaw is measured in the character's own frame, so one command serves all the way.
hero:command { move = { 0, 1 }, yaw = planets.start.yaw }
for second = 1, 16 do
  world:step(world:tick_rate())
  local at, up = ("%5.1f %5.1f %5.1f"):format(hero:position()), ("%5.2f %5.2f %5.2f"):format(hero:up())
  print(("%2d s   at %s   up %s   %s"):format(second, at, up, hero:motion()))
end
