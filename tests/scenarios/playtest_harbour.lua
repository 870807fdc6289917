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

H.case("the light crate is pushed to the end of its lane, and the heavy one stays", function()
  local crates, world = require "crates", assert(lope.new_world())
  local slide, push = crates.build(world, {})
  world:before_tick(slide)
  local light, heavy = H.stand(world, 63, 0, -9.5), H.stand(world, 63, 0, -15.5)
  heavy:command(H.toward(0))
  for _ = 1, 300 do
    for _, event in ipairs(H.drive(world, light, 1, H.toward(0)).events.pushed) do push(event) end
  end
  H.near("behind the light one", light:position(), 79.19, 0.01)
  H.near("behind the heavy one", heavy:position(), 66.19, 0.01)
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
