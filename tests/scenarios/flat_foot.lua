-- `foot = "flat"`: ledges hold the whole sole, and slopes its centre.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local RADIUS = 0.3

local function flat_world(changes)
  changes = changes or {}
  changes.foot = "flat"
  local world = H.world_from(H.reference(changes), changes.tick_rate)
  world:add_box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
  return world
end

local function block(world, left, right, top)
  return world:add_box { center = { (left + right) / 2, top / 2, 0 }, size = { right - left, top, 8 } }
end

local function wedge(world, low, high, top)
  return world:add_convex { points = { low, 0, -4, low, 0, 4, high, 0, -4, high, 0, 4, high, top, -4, high, top, 4 } }
end

--- Calls `each(x, y)` after every tick of a walk along X.
local function walk(world, c, push, seconds, each)
  c:command { move = { push, 0 } }
  for _ = 1, math.floor(seconds * world:tick_rate()) do
    world:step()
    if each then each(c:position()) end
  end
end

H.case("a body with no room for its skin, between steep faces and a ceiling, cannot jump into the ceiling", function()
  for millimetres = 0, 12 do
    local world = flat_world()
    wedge(world, 0, 0.5, 1)
    wedge(world, 0, -0.5, 1)
    local c = world:spawn { position = { 0, 1, 0 } }
    world:step(60)
    local ceiling = select(2, c:position()) + 1.8 - millimetres / 1000
    H.box(world, -9, ceiling, -9, 9, ceiling + 1, 9)
    world:step()
    c:set_velocity(0, 5, 0)
    world:step()
    local x, y = c:position()
    local is_out = math.abs(x) > 0.5 or y > ceiling
    assert(is_out or H.events(world).stuck[1] or y + 1.8 < ceiling + 0.001, millimetres .. " mm lower, it is inside")
  end
end)

H.case_at_rates("a walker keeps a ledge's height until the whole hull is off it", function(rate)
  local world = flat_world { tick_rate = rate }
  block(world, -5, 0, 2)
  local c, furthest = world:spawn { position = { -1, 2, 0 } }, -1
  walk(world, c, 0.1, 5, function(x, y)
    if x <= RADIUS then H.near("height at " .. x, y, 2, 1e-6) end
    if y > 1.999 and c:grounded() then furthest = x end
  end)
  H.within("the last place on it", furthest, RADIUS - 0.02, RADIUS + 0.011)
  H.near("it has come down", select(2, c:position()), 0, 1e-6)
end)

H.case("a fall onto the rim of the sole lands at full height, on a side or a corner", function()
  for _, place in ipairs { { 0.29, 0 }, { 0.15, 0 }, { 0.2, 4.2 } } do
    for _, height in ipairs { 2, 2.01, 3, 30 } do
      local world = flat_world()
      local ledge = block(world, -5, 0, 2)
      local c = world:spawn { position = { place[1], height, place[2] } }
      world:step(150)
      H.near_all("place", { c:position() }, { place[1], 2, place[2] }, 1e-6)
      H.equal("ground", c:ground(), ledge)
    end
  end
end)

H.case_at_rates("the feet touch a slope at their centre, over its foot and its crest", function(rate)
  for _, run in ipairs { 2, 4, 12 } do
    local world = flat_world { tick_rate = rate }
    wedge(world, 0, run, 2)
    block(world, run, run + 2, 2)
    wedge(world, 2 * run + 2, run + 2, 2)
    local c = world:spawn { position = { -1, 0, 0 } }
    walk(world, c, 1, (2 * run + 4) / 4, function(x, y)
      H.near("height at " .. x, y, math.max(0, math.min(2, 2 * x / run, 2 * (2 * run + 2 - x) / run)), 1e-4)
      H.equal("grounded at " .. x, c:grounded(), true)
    end)
    H.within("it went all the way", c:position(), 2 * run + 2.5, 2 * run + 3.1)
  end
end)

H.case("a body that is placed, dropped or flown onto a slope stands on it, and can crouch and rise", function()
  for _, height in ipairs { 1, 0.95, 5 } do
    local world = flat_world()
    wedge(world, 0, 2, 2)
    local c = world:spawn { position = { 1, height, 0 } }
    c:command { buttons = { crouch = true } }
    world:step(60)
    c:command()
    world:step(10)
    local x, y = c:position()
    H.near("height", y, x, 1e-4)
    H.near("x", x, 1, 0.03)
    H.equal("crouched", c:crouched(), false)
  end
end)

H.case("steps are taken up to the limit, at their full height, and a higher one is a wall", function()
  local world = flat_world()
  for i = 1, 4 do block(world, i * 0.25, 9, i * 0.35) end
  block(world, 3, 9, 1.4 + 0.36)
  local c = world:spawn { position = { -1, 0, 0 } }
  walk(world, c, 0.5, 4, function(_, y) H.near("a tread's height", y, math.floor(y / 0.35 + 0.5) * 0.35, 1e-5) end)
  H.near_all("place", { c:position() }, { 3 - RADIUS - 0.01, 1.4, 0 }, 1e-3)
end)

H.case("a jump gains a ledge just under its apex, and not one above it", function()
  for _, case in ipairs { { 1.2, 1.2 }, { 1.3, 0 } } do
    local world = flat_world()
    block(world, 0, 50, case[1])
    local c = world:spawn { position = { -0.31, 0, 0 } }
    world:step()
    c:command { move = { 1, 0 }, buttons = { jump = true } }
    world:step(90)
    H.near("height", select(2, c:position()), case[2], 1e-5)
  end
end)

H.case("neither the seams of a wall nor corners under a steep face give a foothold", function()
  local world = flat_world()
  for i = 1, 8 do
    block(world, 0, 1, i)
    block(world, -20, -10 - i * 0.25, i * 0.5)
  end
  wedge(world, -10, -12, 4)
  for _, start in ipairs { { -0.31, 7.5, 1 }, { -11, 3.5, -1 } } do
    local c = world:spawn { position = { start[1], start[2], 0 } }
    walk(world, c, start[3], 2, function(_, y) assert(y < 1e-6 or not c:grounded(), "it stood at " .. y) end)
    H.near("height", select(2, c:position()), 0, 1e-6)
  end
end)

H.case("a lift carries a body that hangs over its edge, and the ground's tags are known there", function()
  local world = flat_world()
  local grid = world:add_grid { position = { -1, 1, -0.5 }, count = { 1, 1, 1 }, kinds = { { tags = { "Ice" } } } }
  grid:set_cell(0, 0, 0, 1)
  local c = world:spawn { position = { 0.29, 2, 0 } }
  world:step()
  for tick = 1, 60 do
    grid:move(-1 + tick / 60, 1 + tick / 30, -0.5)
    world:step()
  end
  H.near_all("place", { c:position() }, { 1.29, 4, 0 }, 1e-4)
  H.equal("tag", c:ground_tags()[1], "Ice")
end)

H.case("a slope that rises under the sole, beside its sloping rim, lifts the body and does not crush it", function()
  for millimetres = 20, 60, 5 do
    local world = flat_world { radius = 0.25 }
    local slope = world:add_mesh { position = { 0, 4.99, 0 }, indices = { 1, 2, 3 },
      vertices = { 0.217, -0.149, 0.145, 0.4, 0.048, -0.336, -0.374, 0.245, -0.242 } }
    local c = world:spawn { position = { 0, 5, 0 } }
    world:step()
    slope:move(0, 4.99 + millimetres / 1000, 0)
    world:step()
    H.equal("crushes", #H.events(world).crushed, 0)
    assert(c:grounded())
  end
end)

H.case("wanderers among random shapes are never stuck, nor under the floor", function()
  math.randomseed(7)
  local world, crowd = flat_world(), {}
  for _ = 1, 150 do
    local x, z, size, turn = math.random() * 24 - 12, math.random() * 24 - 12, math.random() * 2, math.random() * 0.6
    local axis = math.random() * 6
    local rotation = { math.sin(turn) * math.cos(axis), 0, math.sin(turn) * math.sin(axis), math.cos(turn) }
    world:add_box { center = { x, 0, z }, size = { size + 0.3, math.random() * 2 + 0.1, 2 }, rotation = rotation }
  end
  for i = 1, 20 do crowd[i] = world:spawn { position = { i - 10, 4, 0 } } end
  for tick = 0, 900 do
    for _, c in ipairs(crowd) do
      if tick % 30 == 0 then
        c:command { move = { 0, 1 }, yaw = math.random() * 6.3, buttons = { jump = math.random() < 0.3 } }
      end
      local x, y, z = c:position()
      assert(y > -1e-4, "under the floor")
      assert(not world:overlap { center = { x, y + 0.9, z }, radius = 0.28, height = 1.5 }[1], "inside a box")
    end
    world:step()
    for _, event in ipairs(world:events()) do assert(event.type ~= "stuck", "stuck") end
  end
end)

H.finish()
