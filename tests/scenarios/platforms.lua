-- Colliders that move: they carry, push and crush.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal
local sin, cos, rad = math.sin, math.cos, math.rad

case("a platform that reverses carries its rider with no lag", function()
  local world = H.world()
  local platform = H.box(world, -2, -1, -2, 2, 0, 2)
  local c, x = H.stand(world, 0, 0, 0), 0
  for tick = 0, 599 do
    x = x + (tick // 60 % 2 == 0 and 5 or -5) / 60
    platform:move(x, -0.5, 0)
    world:step()
    near("slip", c:position() - x, 0, 0.002)
  end
end)

case("a thin lift keeps its rider on top", function()
  for _, speed in ipairs { 3, -3, 10, -10 } do
    local world = H.world()
    local lift = H.box(world, -2, -0.1, -2, 2, 0, 2)
    local c = H.stand(world, 0, 0, 0)
    for tick = 1, 300 do
      lift:move(0, speed * tick / 60 - 0.05, 0)
      world:step()
      near("gap at " .. speed .. " m/s", select(2, c:position()) - speed * tick / 60, 0, 0.002)
      equal("grounded", c:grounded(), true)
    end
  end
end)

case("a platform that turns carries and turns its rider", function()
  local world = H.world()
  local disc = H.box(world, -12, -1, -12, 12, 0, 12)
  local c = H.stand(world, 3, 0, 0)
  for tick = 1, 3600 do
    local turn = rad(90) * tick / 60
    disc:move(0, -0.5, 0, 0, sin(turn / 2), 0, cos(turn / 2))
    world:step()
    local x, _, z = c:position()
    near("slip", math.sqrt((x - 3 * cos(turn)) ^ 2 + (z + 3 * sin(turn)) ^ 2), 0, 0.01)
  end
end)

case("a slab that comes down reports crushed, and forces nobody through the floor", function()
  local world = H.world()
  H.floor(world)
  local slab = H.box(world, -2, 2.5, -2, 2, 3.5, 2)
  local run = H.drive(world, H.stand(world, 0, 0, 0), 60, function(tick)
    slab:move(0, 3 - tick / 60, 0)
    return {}
  end)
  near("lowest", run.bottom, 0, 0.001)
  near("sideways", run.across, 0, 0.01)
  within("crushed events", run.count.crushed, 1, 60)
end)

--- Drives a character while `move(seconds)` poses the colliders for each tick.
local function during(world, c, seconds, rate, move, command)
  return H.drive(world, c, math.floor(seconds * rate + 0.5), function(tick)
    move(tick / rate)
    return command or {}
  end)
end

case("a thin wall pushes the body ahead of it at any speed", function()
  for _, rate in ipairs { 10, 60, 250 } do
    for _, speed in ipairs { 2, 30, 300 } do
      for _, thin in ipairs { "box", "mesh" } do
        local world = H.world { tick_rate = rate }
        H.box(world, -10, -1, -10, 400, 0, 10)
        local wall = thin == "box" and H.box(world, -0.005, 0, -3, 0.005, 3, 3) or H.wall(world, 0, -3, 0, 3)
        local c = H.stand(world, 1, 0, 0)
        local run = during(world, c, 1, rate, function(t) wall:move(speed * t, thin == "box" and 1.5 or 0, 0) end)
        local what = ("a %s at %g m/s and %d Hz"):format(thin, speed, rate)
        within("lead over " .. what, run.x - speed, 0.3, 0.325)
        near("sideways", run.dz, 0, 0.001)
        equal("airborne ticks", run.airborne, 0)
        equal("crushed events", run.count.crushed, 0)
        H.near_all("velocity", { c:velocity() }, { 0, 0, 0 }, 1e-6)
      end
    end
  end
end)

case("a wall that passes by touches nothing", function()
  local world = H.world()
  H.floor(world)
  local wall = H.box(world, -1, 0, 0.32, 1, 3, 1)
  local run = during(world, H.stand(world, 20, 0, 0), 1, 60, function(t) wall:move(50 * t, 1.5, 0.66) end)
  equal("path", run.path, 0)
end)

case("a fast wall pushes a body that is in the air", function()
  local world = H.world()
  local wall = H.box(world, -0.01, -50, -3, 0.01, 50, 3)
  local c = world:spawn { position = { 2, 0, 0 } }
  local run = during(world, c, 1, 60, function(t) wall:move(30 * t, 0, 0) end)
  near("lead", run.x - 30, 0.32, 0.011)
  near("fall", run.dy, -10, 0.01)
end)

case("squeezed against a wall, the body is crushed and stays this side of it", function()
  for _, speed in ipairs { 1, 30, 200 } do
    local world = H.world()
    H.floor(world)
    H.wall(world, 2, -5, 2, 5)
    local press = H.box(world, -4, 0, -5, 0, 3, 5)
    local c = H.stand(world, 1, 0, 0)
    local run = during(world, c, 3, 60, function(t) press:move(math.min(speed * t, 1.9) - 2, 1.5, 0) end)
    within("place at " .. speed .. " m/s", run.x, 1.55, 1.701)
    near("height", run.top, 0, 0.001)
    near("sideways", run.dz, 0, 0.001)
    equal("the crusher", run.events.crushed[1].collider, press)
    equal("stuck events", run.count.stuck, 0)
    during(world, c, 1, 60, function(t) press:move(-0.1 - t * 3, 1.5, 0) end)
    local after = H.drive(world, c, 10, H.toward(180))
    equal("crushed after the release", after.count.crushed, 0)
    near("walking away", after.dx, -4 * 10 / 60, 0.01)
  end
end)

case("a lift crushes its rider against a ceiling, and does not force it through", function()
  local world = H.world()
  local lift = H.box(world, -2, -3, -2, 2, 0, 2)
  H.ramp(world, -9, 3, 9, 3)
  local run = during(world, H.stand(world, 0, 0, 0), 1, 60, function(t) lift:move(0, 2 * t - 1.5, 0) end)
  within("highest", run.top, 1.15, 1.2)
  near("sideways", run.across, 0, 0.001)
  within("crushed events", run.count.crushed, 1, 60)
end)

case("a body pinned by a slab that has stopped can crouch, or walk out", function()
  for _, buttons in ipairs { { crouch = true }, {} } do
    local world = H.world()
    H.floor(world)
    local slab = H.box(world, -1, 2, -1, 1, 3, 1)
    local c = H.stand(world, 0, 0, 0)
    during(world, c, 0.6, 60, function(t) slab:move(0, 2.5 - t, 0) end)
    local run = H.drive(world, c, 60, H.toward(0, buttons))
    within("travel", run.dx, 1.95, 4.35)
    near("height", run.top, 0, 0.001)
    equal("crushed once outside", H.drive(world, c, 5).count.crushed, 0)
  end
end)

case("a lift takes a body up from a floor, and sets it down again", function()
  for _, speed in ipairs { 0.1, 3, 40 } do
    local world = H.world()
    H.floor(world)
    local lift = H.box(world, -1, -0.6, -1, 1, -0.5, 1)
    local c = H.stand(world, 0, 0, 0)
    local up = during(world, c, 1 / speed + 1, 60, function(t) lift:move(0, math.min(speed * t, 1) - 0.55, 0) end)
    near("raised at " .. speed .. " m/s", up.y, 0.5, 0.001)
    local down = during(world, c, 1 / speed + 1, 60, function(t) lift:move(0, 0.45 - math.min(speed * t, 1), 0) end)
    near("lowest", down.bottom, 0, 0.001)
    near("set down", down.y, 0, 0.001)
    equal("airborne ticks", up.airborne + down.airborne, 0)
    equal("crushed events", up.count.crushed + down.count.crushed, 0)
  end
end)

case("a platform carries its rider into a wall, and goes on without it", function()
  local world = H.world()
  local belt = H.box(world, -20, -1, -2, 20, 0, 2)
  H.box(world, 2, 0.05, -5, 2.02, 3, 5)
  local run = during(world, H.stand(world, 0, 0, 0), 1, 60, function(t) belt:move(15 * t, -0.5, 0) end)
  within("stop", run.x, 1.68, 1.7)
  equal("crushed events", run.count.crushed, 0)
  equal("airborne ticks", run.airborne, 0)
end)

case("a rider walks about a fast cabin as it would on still ground", function()
  local world = H.world()
  local deck, wall = H.box(world, -5, -1, -5, 5, 0, 5), H.box(world, 3, 0, -5, 3.1, 3, 5)
  local c = H.stand(world, 0, 0, 0)
  local run = during(world, c, 2, 60, function(t)
    deck:move(-80 * t, 20 * t - 0.5, 0)
    wall:move(3.05 - 80 * t, 20 * t + 1.5, 0)
  end, H.toward(0))
  within("against the cabin's wall", run.x + 160, 2.68, 2.7)
  near("height", run.y, 40, 0.001)
  equal("airborne ticks", run.airborne, 0)
  equal("crushed events", run.count.crushed, 0)
end)

case("a turning bar sweeps the body round and never passes through it", function()
  for _, degrees_a_second in ipairs { 60, 720, 3000 } do
    local world = H.world()
    H.floor(world)
    local bar = H.box(world, -40, 0.5, -0.02, 40, 0.7, 0.02)
    local c = H.stand(world, 2, 0, -1)
    for tick = 1, 90 do
      local turn = rad(degrees_a_second) * tick / 60
      bar:move(0, 0.6, 0, 0, sin(turn / 2), 0, cos(turn / 2))
      world:step()
      local x, _, z = c:position()
      within("lead at " .. degrees_a_second .. " degrees a second", -x * sin(turn) - z * cos(turn), 0.319, 1)
    end
  end
end)

case("a platform that tilts keeps its rider until it is too steep", function()
  local world = H.world()
  local plank = H.box(world, -5, -0.2, -2, 5, 0, 2)
  local c = H.stand(world, 2, 0, 0)
  local function tilt(degrees) plank:move(0, -0.1, 0, 0, 0, sin(rad(degrees) / 2), cos(rad(degrees) / 2)) end
  local run = during(world, c, 2, 60, function(t) tilt(20 * t) end)
  equal("airborne ticks", run.airborne, 0)
  near("place along the plank", run.x * cos(rad(40)) + (run.y + 0.31 + 0.1) * sin(rad(40)), 2, 0.002)
  within("the slide", during(world, c, 2, 60, function(t) tilt(40 + math.min(20 * t, 20)) end).dy, -50, -3)
end)

case("take-off passes on the platform's velocity once, and a teleport passes on none", function()
  local world = H.world()
  local deck = H.box(world, -50, -1, -5, 50, 0, 5)
  local c, other = H.stand(world, 0, 0, 0), H.stand(world, 0, 0, 2)
  during(world, c, 0.5, 60, function(t) deck:move(6 * t, -0.5, 0) end)
  other:teleport(0, 20, 2)
  during(world, c, 1 / 60, 60, function(t) deck:move(3 + 6 * t, -0.5, 0) end, { buttons = { jump = true } })
  near("speed after take-off", c:velocity(), 6, 0.001)
  near("speed after a teleport", other:velocity(), 0, 1e-6)
end)

case("ground that is teleported or removed carries nobody", function()
  for _, act in ipairs {
    function(deck) deck:teleport(50, -0.5, 0) end,
    function(deck) deck:remove() end,
    function(deck)
      deck:teleport(50, -0.5, 0)
      deck:move(51, -0.5, 0)
    end,
  } do
    local world = H.world()
    local deck = H.box(world, -2, -1, -2, 2, 0, 2)
    local c = H.stand(world, 0, 0, 0)
    act(deck)
    local run = H.drive(world, c, 30)
    equal("carried", run.across, 0)
    near("fall", run.dy, -2.5, 0.01)
  end
end)

case("a collider sent a very long way in one tick still pushes, and the tick ends", function()
  local world = H.world()
  local wall = H.box(world, -1, -5, -5, 0, 5, 5)
  local missed, hit = world:spawn { position = { 5e7, 0, 6 } }, world:spawn { position = { 1e8 - 50, 0, 0 } }
  world:step()
  wall:move(1e8, 0, 0)
  world:step()
  equal("the body beside its path", missed:position(), 5e7)
  near("the body in its path", hit:position(), 1e8 + 0.81, 0.011)
end)

H.finish()
