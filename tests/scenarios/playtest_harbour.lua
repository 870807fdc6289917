-- The sandbox's harbour can be played through, and a replay's plot shows what is in it.
package.path = "tests/scenarios/?.lua;app/playtest/?.lua;" .. package.path
local H = require "support.harness"
local harbour = require "harbour"
local lope = require "lope"
local ground = require "commands.plot.ground"

local function open()
  local world = assert(lope.new_world())
  world:before_tick(harbour.build(world, {}))
  return world
end

local function height_after_climb(world, c, top)
  for _ = 1, 600 do
    if select(2, c:position()) < top - 0.1 or not c:grounded() then H.drive(world, c, 1, H.toward(0)) end
  end
  return c:grounded() and (select(2, c:position()))
end

H.case("the fort is climbed by its ladder, its stairs and its shelves", function()
  local world = open()
  H.near("by the ladder", height_after_climb(world, H.stand(world, 67, 0, 13.5), 4), 4, 0.001)
  H.near("by the stairs", height_after_climb(world, H.stand(world, 64, 0, 16.5), 4), 4, 0.1)
  local jumper = H.stand(world, 72, 0, 10.5)
  local run = H.drive(world, jumper, 300, function(tick) return { buttons = { jump = tick % 60 < 30 } } end)
  H.near("by the shelves", H.drive(world, jumper, 60).y, 4, 0.001)
  H.equal("stuck", run.count.stuck, 0)
end)

H.case("the mast is climbed through its one-way nest while the ship sails", function()
  local world = open()
  H.near("in the nest", height_after_climb(world, H.stand(world, 84.5, 0, 1), 6), 6, 0.1)
end)

H.case("a plot marks water, ladders, conveyors and what is one-way", function()
  local world, area = open(), { left = 60, top = -10, size = 32, low = 0, high = 5 }
  world:add_volume { center = { 65, 1, 0 }, radius = 2 }
  H.contains("key", ground(world, area, 520), ">Water<", ">Volume<", ">Ladder<", ">One-way<", ">Conveyor<")
end)

H.case("a plot shows a tower or a hill that is higher than the paths as the highest ground", function()
  local world = open()
  for _, place in ipairs { { 70.5, 12.5 }, { 75, -4 } } do
    local drawn = ground(world, { left = place[1], top = place[2], size = 2, low = -2, high = -1 }, 520)
    H.equal("rows in the darkest shade", select(2, drawn:gsub("#b0a082", "")), 130)
  end
end)

H.finish()
