-- Things that move with a collider, and volumes that are turned or round.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local ship = require "support.ship"
local case, near, near_all, within, equal, raises = H.case, H.near, H.near_all, H.within, H.equal, H.raises

local QUARTER = { 0, math.sqrt(0.5), 0, math.sqrt(0.5) } -- turns +X to -Z

case("a child is placed and moved in its parent's frame, and read in the world's", function()
  local world = H.world()
  local root = world:add_box { center = { 10, 0, 0 }, rotation = QUARTER }
  local arm = world:add_box { center = { 2, 0, 0 }, parent = root }
  local tip = world:add_sphere { center = { 1, 1, 0 }, parent = arm }
  near_all("added", { tip:position() }, { 10, 1, -3 }, 1e-12)
  arm:move(5, 0, 0)
  root:move(20, 0, 0)
  world:step()
  near_all("moved", { tip:position() }, { 20, 1, -6 }, 1e-12)
  equal("hit", select(5, world:raycast(20, 9, -6, 0, -9, 0)), tip)
  root:teleport(0, 0, 0, 0, 0, 0, 1)
  near_all("teleported", { tip:position() }, { 6, 1, 0 }, 1e-12)
  equal("parent", tip:info().parent, arm)
end)

case("a child carries its rider as its parent moves", function()
  local world = H.world()
  local hull = world:add_box { center = { 0, -9, 0 } }
  world:add_box { center = { 5, 8.5, 0 }, size = { 3, 1, 3 }, parent = hull }
  local c = H.stand(world, 5, 0, 0)
  for tick = 1, 90 do
    hull:move(0, tick / 90 - 9, 0, 0, math.sin(math.rad(tick / 2)), 0, math.cos(math.rad(tick / 2)))
    world:step()
  end
  near_all("after a quarter turn", { c:position() }, { 0, 1, -5 }, 0.001)
end)

case("each of many ladders is found where its parent has taken it", function()
  local world, ladders = assert(lope.new_world()), {}
  H.floor(world)
  local root = world:add_box { center = { 0, -9, 0 } }
  for i = 1, 16 do ladders[i] = world:add_ladder { parent = root, position = { 3 * i, 9, 0 } } end
  ladders[3]:remove()
  root:teleport(0, -9, 20)
  for i = 1, 16 do
    local c = H.stand(world, 3 * i, 0, 21)
    H.drive(world, c, 40, H.toward(270))
    equal("on ladder " .. i, c:has_tag "UnusualSkills.OnLadder", i ~= 3)
  end
end)

case("removing a parent removes all its children", function()
  local world = H.world()
  local root, other = world:add_box(), world:add_box()
  local child = world:add_box { parent = root, name = "child" }
  local things = { child, world:add_box { parent = child }, world:add_volume { parent = child },
    world:add_ladder { parent = root } }
  world:add_ladder({ parent = root }):remove()
  child:move(1, 0, 0)
  root:remove()
  world:step()
  for _, thing in ipairs(things) do raises("stale", function() thing:name() end, "was removed") end
  equal("by name", world:find "child", nil)
  equal("left", world:colliders()[1], other)
  equal("counts", #world:colliders() + #world:volumes() + #world:ladders(), 1)
  raises("parent", function() world:add_box { parent = root } end, "the parent, collider 1, was removed")
end)

case("a line of parents has a limit, and cannot close into a cycle", function()
  local world = H.world()
  local last = world:add_box()
  for _ = 1, 64 do last = world:add_box { parent = last } end
  raises("deep", function() world:add_box { parent = last } end, "at most 64 ancestors")
  raises("foreign", function() world:add_box { parent = H.world():add_box() } end, "another world")
end)

case("a turned box and a sphere give their tags only to a hull that touches them", function()
  local world = H.world(nil, 'rules.tags { "Zone" }')
  H.floor(world)
  local eighth = { 0, math.sin(math.pi / 8), 0, math.cos(math.pi / 8) }
  world:add_volume { center = { 0, 1, 0 }, size = { 2, 2, 2 }, rotation = eighth, tags = { "Zone" } }
  local ball = world:add_volume { center = { 20, 1, 0 }, radius = 2, tags = { "Zone" } }
  local function inside(x, z) return H.stand(world, x, 0, z):has_tag "Zone" end
  for _, probe in ipairs { { 1.70, 0, true }, { 1.73, 0, false }, { 0.91, 0.91, true }, { 0.93, 0.93, false },
    { 21.62, 1.62, true }, { 21.63, 1.63, false } } do
    equal(("at %g, %g"):format(probe[1], probe[2]), inside(probe[1], probe[2]), probe[3])
  end
  equal("radius", ball:info().radius, 2)
  equal("made again", world:add_volume(ball:info()):info().radius, 2)
  raises("both", function() world:add_volume { size = { 2, 2, 2 }, radius = 1 } end, "a size or a radius")
  raises("radius", function() world:add_volume { radius = -1 } end, "radius -1")
end)

case("a volume that passes a body within one tick still touches it", function()
  local world = H.world()
  H.floor(world)
  local carrier = world:add_box { center = { -9, 20, 0 } }
  world:add_volume { center = { 0, -19, 0 }, radius = 0.5, parent = carrier }
  local c = H.stand(world, 0, 0, 0)
  carrier:move(9, 20, 0)
  local run = H.drive(world, c, 3)
  near_all("entered and exited", { run.count.volume_entered, run.count.volume_exited }, { 1, 1 }, 0)
end)

local function voyage(rate, rolls)
  local world = assert(lope.new_world { tick_rate = rate })
  local boat = ship.build(world)
  local function aboard(c) return ship.to_local(boat, c:position()) end
  return world, aboard, function() ship.sail(world, boat, rolls) end, boat
end

H.case_at_rates("a swimmer in a ship's pool is carried as a rider is", function(rate)
  local world, aboard, sail = voyage(rate)
  local c = world:spawn { position = { 0, -1.5, 0 } }
  world:step(5 * rate)
  local before = { aboard(c) }
  sail()
  local run = H.drive(world, c, 10 * rate)
  within("the ship's way", run.across, 40, 60)
  near_all("aboard", { aboard(c) }, before, 0.01)
  equal("swimming", c:has_tag "Movement.Swim", true)
  near("own speed", c:planar_speed(), 0, 0.001)
end)

case("a jump into the pool of a ship under way keeps its place aboard, and a swimmer can climb out", function()
  local world, aboard, sail = voyage(60)
  local c = H.stand(world, -5, 0, 0)
  sail()
  H.drive(world, c, 120)
  local function ahead(buttons)
    return function() return { move = { 0, 1 }, yaw = ship.heading(world) - math.pi / 2, buttons = buttons } end
  end
  H.drive(world, c, 32, ahead())
  H.drive(world, c, 240)
  local x, _, z = aboard(c)
  equal("swimming", c:has_tag "Movement.Swim", true)
  near_all("in the pool", { x, z }, { -0.5, 0 }, 1.5)
  H.drive(world, c, 120, ahead())
  H.drive(world, c, 5, ahead { jump = true })
  H.drive(world, c, 120)
  local out, y = aboard(c)
  near("on deck", y, 0, 0.01)
  within("beside the pool", out, 3, 4.2)
end)

H.case_at_rates("a mast is climbed to the crow's nest while the ship sails and rolls", function(rate)
  local world, aboard, sail = voyage(rate, true)
  local c = H.stand(world, 0, 0, -6)
  sail()
  local function forward() return { move = { 0, 1 }, yaw = ship.heading(world) } end
  H.drive(world, c, 2 * rate, forward)
  equal("on the ladder", c:has_tag "UnusualSkills.OnLadder", true)
  local held = { aboard(c) }
  H.drive(world, c, 5 * rate)
  near_all("while it holds on", { aboard(c) }, held, 0.06)
  for _ = 1, 6 * rate do
    if c:has_tag "UnusualSkills.OnLadder" then H.drive(world, c, 1, forward) end
  end
  H.drive(world, c, rate)
  near_all("in the nest", { aboard(c) }, { 0, 6, -8.5 }, 0.3)
end)

case("a conveyor aboard a ship that sails and rolls carries its rider along the deck", function()
  local world, aboard, sail, boat = voyage(60, true)
  world:add_box { parent = boat, center = { 6, 3.5, 0 }, size = { 2, 0.2, 20 }, surface_velocity = { 0, 0, 2 } }
  local c = world:spawn { position = { 6, 0.1, -8 } }
  world:step()
  sail()
  H.drive(world, c, 300)
  near_all("after five seconds", { aboard(c) }, { 6, 0.1, 2 }, 0.04)
end)

case("a child of each kind is mantled while its ship sails and rolls", function()
  for name, def in pairs {
    add_box = { center = { 6, 4.1, 6 }, size = { 3, 1.2, 3 } },
    add_cylinder = { center = { 6, 4.1, 6 }, radius = 1.5, height = 1.2 },
    add_grid = { position = { 4.5, 3.5, 4.5 }, cell = { 1, 0.6, 1 }, count = { 3, 2, 3 } },
  } do
    local world, aboard, sail, boat = voyage(60, true)
    def.parent = boat
    local child = world[name](world, def)
    if def.count then child:set_cells(("\1"):rep(18)) end
    local c = H.stand(world, 3.8, 0, 6)
    sail()
    H.drive(world, c, 100)
    local run = H.drive(world, c, 120, function(tick)
      local yaw = ship.heading(world) - math.pi / 2
      return { move = { 0, tick < 20 and 1 or 0 }, yaw = yaw, buttons = { jump = tick == 4 } }
    end)
    equal(name, run.events.traversal[1].name, "Mantle")
    near_all(name, { aboard(c) }, { 4.9, 1.2, 6 }, 0.05)
  end
end)

case("letting go of the mast keeps the ship's speed", function()
  local world, aboard, sail = voyage(60)
  local c = H.stand(world, 0, 0, -6)
  sail()
  H.drive(world, c, 170, function() return { move = { 0, 1 }, yaw = ship.heading(world) } end)
  H.drive(world, c, 90, function(tick) return { buttons = { jump = tick == 1 } } end)
  near_all("at its foot", { aboard(c) }, { 0, 0, -7 }, 0.8)
end)

H.finish()
