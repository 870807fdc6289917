-- Solid characters: they block and slide round each other, and never push.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local function solid(world, x, y, z) return world:spawn { position = { x, y, z }, solid = true } end

local function floored(changes)
  local world = H.world(changes)
  H.floor(world)
  return world
end

--- The least distance between the axes of any two.
local function closest(characters)
  local least = math.huge
  for i, a in ipairs(characters) do
    local x, y, z = a:position()
    for j = 1, i - 1 do
      local u, v, w = characters[j]:position()
      least = math.min(least, math.sqrt((x - u) ^ 2 + math.max(math.abs(y - v) - 1.2, 0) ^ 2 + (z - w) ^ 2))
    end
  end
  return least
end

case("a solid character blocks another at any speed, and is not pushed", function()
  for _, speed in ipairs { 1, 4, 500 } do
    local world = floored { speed = speed }
    local walker, post = solid(world, -1, 0, 0), solid(world, 0, 0, 0)
    within("stop at " .. speed .. " m/s", H.drive(world, walker, 60, H.toward(0)).x, -0.62, -0.6)
    near("shaking", H.drive(world, walker, 60, H.toward(0)).path, 0, 0.001)
    H.near_all("the other", { post:position() }, { 0, 0, 0 }, 0)
  end
end)

case("off centre, it slides round", function()
  local world = floored()
  local walker, post = solid(world, -1, 0, 0.1), solid(world, 0, 0, 0)
  local run = H.drive(world, walker, 90, H.toward(0))
  within("travel", run.dx, 5, 6)
  within("sideways", run.z, 0.6, 0.63)
  H.near_all("the other", { post:position() }, { 0, 0, 0 }, 0)
end)

case("a character that is not solid, or is disabled or removed, blocks nobody", function()
  local world = floored()
  world:spawn { position = { 0, 0, 0 } }
  solid(world, 1, 0, 0):set_enabled(false)
  solid(world, 2, 0, 0):remove()
  near("travel", H.drive(world, solid(world, -1, 0, 0), 60, H.toward(0)).dx, 4, 0.01)
end)

case("many spawned on one spot come apart, and then rest", function()
  for _, count in ipairs { 2, 3, 20 } do
    local world, all = floored(), {}
    for i = 1, count do all[i] = solid(world, 0, 0, 0) end
    world:step(180)
    within("closest of " .. count, closest(all), 0.6, 0.9)
    for _, c in ipairs(all) do equal("path", H.drive(world, c, 2).path, 0) end
  end
end)

H.case_at_rates("one that lands on another's head slides off", function(rate)
  for _, offset in ipairs { 0, 0.01, 0.2 } do
    local world = floored { tick_rate = rate }
    local pair = { solid(world, 0, 0, 0), solid(world, offset, 3, 0) }
    for _ = 1, 2 * rate do
      world:step()
      within("distance", closest(pair), 0.6, 2)
    end
    near("height", select(2, pair[2]:position()), 0, 1e-6)
    H.near_all("the one below", { pair[1]:position() }, { 0, 0, 0 }, 0)
  end
end)

case("one wedged between heads can jump, and falls when they leave", function()
  local world = floored()
  local left = solid(world, -0.4, 0, 0)
  solid(world, 0.4, 0, 0)
  local top = solid(world, 0, 3, 0)
  world:step(90)
  equal("grounded", top:grounded(), true)
  left:remove()
  near("height", H.drive(world, top, 90).y, 0, 1e-6)
end)

case("a throng pressing to one point never overlaps, and nobody is lifted", function()
  local world, all = floored(), {}
  for i = 1, 36 do all[i] = solid(world, (i - 1) % 6 * 1.5 - 3.7, 0, (i - 1) // 6 * 1.5 - 3.9) end
  for _ = 1, 180 do
    for _, c in ipairs(all) do
      local x, y, z = c:position()
      near("height", y, 0, 1e-6)
      c:command(H.toward(math.deg(math.atan(-z, -x))))
    end
    world:step()
    within("closest", closest(all), 0.6, 1.5)
  end
end)

case("solid riders of one platform keep their places", function()
  local world = H.world()
  local deck = H.box(world, -5, -1, -5, 5, 0, 5)
  local riders = { solid(world, 0, 0, 0), solid(world, 0.62, 0, 0), solid(world, -0.62, 0, 0) }
  world:step(5)
  for tick = 1, 60 do
    deck:move(tick / 6, -0.5, 0)
    world:step()
  end
  for i, x in ipairs { 10, 10.62, 9.38 } do near("place", riders[i]:position(), x, 0.001) end
end)

case("two that a wall has pushed together come apart", function()
  local world = floored()
  local wall = H.box(world, -1, 0, -5, 0, 3, 5)
  local pair = { solid(world, 0.5, 0, 0), solid(world, 1.5, 0, 0.05) }
  for tick = 1, 120 do
    wall:move(math.min(tick / 10, 4) - 0.5, 1.5, 0)
    world:step()
  end
  within("distance", closest(pair), 0.6, 1)
  equal("crushed events", #H.events(world).crushed, 0)
end)

H.finish()
