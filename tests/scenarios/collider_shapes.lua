-- Spheres, capsules, cylinders, convex hulls and instances.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, near_all, within, equal, raises = H.case, H.near, H.near_all, H.within, H.equal, H.raises

local ON_ITS_SIDE = { 0, 0, math.sqrt(0.5), math.sqrt(0.5) } -- its own Y lies along X
local CUBE = { -1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1, -1, -1, 1, 1, -1, 1, -1, 1, 1, 1, 1, 1 }

local function depth_below(world, x, z) return (world:raycast(x, 50, z, 0, -100, 0)) end

case("rays meet round shapes at their true surface, from outside and from inside", function()
  local world = H.world()
  world:add_sphere { center = { 0, 0, 0 }, radius = 2 }
  world:add_capsule { center = { 10, 0, 0 }, radius = 1, height = 6 }
  world:add_cylinder { center = { 20, 0, 0 }, radius = 1, height = 6 }
  near_all("sphere", { table.unpack({ world:raycast(1.2, 50, 0, 0, -100, 0) }, 1, 4) }, { 48.4, 0.6, 0.8, 0 }, 1e-9)
  near("capsule's end", depth_below(world, 10.6, 0), 47.2, 1e-9)
  near("capsule's side", world:raycast(10.6, 1, 5, 0, 0, -10), 4.2, 1e-9)
  near_all("cylinder's lid", { table.unpack({ world:raycast(20.9, 5, 0, 0, -9, 0) }, 1, 4) }, { 2, 0, 1, 0 }, 1e-9)
  near("out of the sphere", world:raycast(0, 0, 0, 0, 0, 9), 2, 1e-9)
  equal("past the cylinder", depth_below(world, 20.8, 0.8), nil)
end)

case("a body stands on a round shape to within 5 mm, however large", function()
  for _, radius in ipairs { 0.4, 3, 47, 1000, 1e5 } do
    for _, lean in ipairs { 0, 0.11, 0.37 } do
      local world = H.world()
      world:add_sphere { center = { 0, -radius, 0 }, radius = radius }
      local reach = radius + 0.31
      local x, z = reach * lean * 0.8, reach * lean * 0.6
      local c = H.stand(world, x, math.sqrt(reach ^ 2 - x ^ 2 - z ^ 2) - reach + 0.05, z)
      local cx, cy, cz = c:position()
      equal("grounded", c:grounded(), true)
      near("gap on a radius of " .. radius, math.sqrt(cx ^ 2 + (cy + reach) ^ 2 + cz ^ 2) - reach, 0, 0.005)
    end
  end
end)

case("a body slides round a trunk without stopping or entering it", function()
  for _, add in ipairs { "add_cylinder", "add_capsule" } do
    for _, radius in ipairs { 0.15, 0.5, 4 } do
      local world = H.world()
      H.floor(world)
      world[add](world, { center = { 0, 0, 0 }, radius = radius, height = 20 })
      local c, least = H.stand(world, -6, 0, 0.4 * radius + 0.1), math.huge
      local run = H.drive(world, c, 300, function()
        local x, _, z = c:position()
        least = math.min(least, math.sqrt(x * x + z * z) - radius - 0.3)
        return H.toward(0)
      end)
      within("past it", run.x, 6, 20)
      within("least gap", least, 0, 0.02)
    end
  end
end)

case("a log on its side is walked along, and a low one is stepped over", function()
  local world = H.world()
  world:add_cylinder { center = { 10, 0, 0 }, radius = 1, height = 22, rotation = ON_ITS_SIDE }
  local run = H.drive(world, H.stand(world, 0, 1, 0), 240, H.toward(0))
  near("travel", run.dx, 16, 0.01)
  equal("airborne ticks", run.airborne, 0)
  world = H.world()
  H.floor(world)
  world:add_capsule { center = { 0, 0.1, 2 }, radius = 0.2, height = 8, rotation = ON_ITS_SIDE }
  run = H.drive(world, H.stand(world, 0, 0, 0), 60, H.toward(90))
  near("over it", run.dz, 4, 0.05)
  near("highest", run.top, 0.3, 0.01)
end)

case("round shapes are mantled, and a rail is hurdled", function()
  local across = { math.sqrt(0.5), 0, 0, math.sqrt(0.5) }
  for _, each in ipairs {
    { "add_cylinder", { center = { 3.6, 0.6, 0 }, radius = 0.6, height = 1.2 }, "Mantle", 1.2 },
    { "add_cylinder", { center = { 3.6, 0.6, 0 }, radius = 0.6, height = 8, rotation = across }, "Mantle", 1.2 },
    { "add_sphere", { center = { 4, 0.6, 0 }, radius = 0.6 }, "Mantle", 1.2 },
    { "add_capsule", { center = { 3.1, 1.1, 0 }, radius = 0.1, height = 8, rotation = across }, "Hurdle", 0 },
  } do
    local world = assert(require("lope").new_world())
    H.floor(world)
    world[each[1]](world, each[2])
    local run = H.drive(world, H.stand(world, 2.3, 0, 0), 100, function(tick)
      return tick < 20 and H.toward(0, { jump = tick == 4 }) or {}
    end)
    equal(each[1], run.events.traversal[1].name, each[3])
    near(each[1], run.y, each[4], 0.005)
  end
end)

case("a body inside a solid shape leaves by the shortest way", function()
  local solids = {
    function(world) world:add_sphere { radius = 6 } end,
    function(world) world:add_capsule { radius = 6, height = 40 } end,
    function(world) world:add_cylinder { radius = 6, height = 40 } end,
    function(world)
      world:add_instance { of = world:add_convex { points = CUBE, position = { 0, -99, 0 } }, scale = { 6, 20, 20 } }
    end,
  }
  for index, add in ipairs(solids) do
    local world = H.world { gravity = 0 }
    add(world)
    local x, y, z = H.stand(world, 3, -0.9, 0):position()
    near_all("solid " .. index, { x, y, z }, { 6.4, -0.9, 0 }, 0.15)
  end
end)

case("a hull holds every one of its points, and is closed", function()
  math.randomseed(5)
  for round = 1, 24 do
    local points = {}
    for i = 1, 3 * (4 + round * round) do
      -- Points on a coarse lattice are full of ties: four in a plane, three on a line, two in one place.
      points[i] = round % 2 == 0 and math.random(-3, 3) or math.random() * 6 - 3
    end
    local world = H.world()
    local corners, sum = world:add_convex({ points = points }):triangles(), { 0, 0, 0 }
    for t = 0, #corners - 1, 9 do
      local ax, ay, az, bx, by, bz, cx, cy, cz = table.unpack(corners, t + 1, t + 9)
      bx, by, bz, cx, cy, cz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
      local nx, ny, nz = by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx
      local length, farthest = math.sqrt(nx * nx + ny * ny + nz * nz), 0
      sum = { sum[1] + nx, sum[2] + ny, sum[3] + nz }
      for p = 0, #points - 1, 3 do
        farthest = math.max(farthest, (points[p + 1] - ax) * nx + (points[p + 2] - ay) * ny + (points[p + 3] - az) * nz)
      end
      within("how far a point lies outside", farthest / length, 0, 1e-4)
    end
    near_all("the sum of its faces", sum, { 0, 0, 0 }, 1e-6)
  end
end)

case("a hull drops the points that are inside it", function()
  local points = table.move(CUBE, 1, 24, 7, { 0, 0, 0, 0.5, 1, 0 })
  local info = H.world():add_convex({ points = points }):info()
  equal("shape", info.shape, "convex")
  near("area", info.area, 24, 1e-9)
end)

case("an instance has its own pose and scale, and outlives what it shares", function()
  local world = H.world()
  local ramp = H.ramp(world, 0, 0, 2, 1)
  local steeper = world:add_instance { of = ramp, position = { 0, 0, 100 }, scale = { 2, 3, 0.1 } }
  local again = world:add_instance { of = steeper, position = { 0, 0, 200 }, scale = 2 }
  ramp:remove()
  steeper:remove()
  near_all("hit", { table.unpack({ world:raycast(4, 50, 200, 0, -99, 0) }, 1, 4) }, { 47, -0.6, 0.8, 0 }, 1e-9)
  near_all("bounds", again:info().max, { 8, 6, 208 }, 1e-9)
  local run = H.drive(world, H.stand(world, 1, 0.8, 200), 60, H.toward(0))
  near("rise", run.dy, 3, 0.01)
  equal("airborne ticks", run.airborne, 0)
end)

case("an instance of a box or a sphere is as large as it, times the scale", function()
  local world = H.world()
  world:add_instance { of = world:add_box { size = { 2, 4, 6 } }, position = { 20, 0, 0 }, scale = 0.5 }
  world:add_instance { of = world:add_sphere { radius = 1 }, position = { 40, 0, 0 }, scale = { 10, 2, 10 } }
  near("box", depth_below(world, 20.4, 1.4), 49, 1e-9)
  near("ellipsoid", depth_below(world, 46, 0), 48.4, 1e-9)
  near("feet on it", select(2, H.stand(world, 40, 2.5, 0):position()), 2, 0.005)
end)

case("the faces that are drawn are as many as it says, and lie on the shape", function()
  local world = H.world()
  for _, collider in ipairs { world:add_sphere { radius = 2 }, world:add_capsule(), world:add_cylinder() } do
    local info, corners, area = collider:info(), collider:triangles(), 0
    equal(info.shape, #corners, 9 * info.triangles)
    for t = 0, #corners - 1, 9 do
      local ax, ay, az, bx, by, bz, cx, cy, cz = table.unpack(corners, t + 1, t + 9)
      bx, by, bz, cx, cy, cz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
      area = area + math.sqrt((by * cz - bz * cy) ^ 2 + (bz * cx - bx * cz) ^ 2 + (bx * cy - by * cx) ^ 2) / 2
    end
    within(info.shape .. "'s area", area / info.area, 0.97, 1)
  end
end)

case("a bad shape is refused by name, and nothing changes", function()
  local world = H.world()
  local box, ball = H.floor(world), world:add_sphere()
  local hash = world:hash()
  local function refused(add, options, ...) raises(add, function() world[add](world, options) end, ...) end
  refused("add_sphere", { radius = 0 }, "radius 0 must be above 0")
  refused("add_sphere", { radius = 2e5 }, "at most 100000 m")
  refused("add_sphere", { height = 2 }, 'unknown field "height"')
  refused("add_capsule", { radius = 1, height = 1.5 }, "at least twice the radius")
  refused("add_cylinder", { height = -1 }, "height -1 must be above 0")
  refused("add_convex", { points = {} }, "at least 4 points (got 0)")
  refused("add_convex", { points = { 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 1 } }, "flat")
  refused("add_convex", { points = { 0, 0, 0, 1, 0.1, 0, 0, 0.7, 1, 1, 0.8, 1, 0.3, 0.24, 0.3 } }, "flat")
  refused("add_convex", { points = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 } }, "flat")
  refused("add_convex", { points = { 0, 0, 0, 1, 0 } }, "in threes")
  refused("add_instance", { of = box, scale = 0 }, "scale (0, 0, 0) must be above 0")
  refused("add_instance", { of = box, scale = { 1, -1, 1 } }, "scale (1, -1, 1)")
  refused("add_instance", { of = box, scale = 1e9 }, "scaled shape")
  refused("add_instance", { of = ball, scale = 1e-7 }, "from 1e-06 to 1e+06")
  refused("add_instance", { scale = 1 }, '"of" is missing')
  refused("add_box", { surface_velocity = { 1e5, 0, 0 } }, "surface_velocity")
  for _, mass in ipairs { 0, -1, 0 / 0, math.huge, 1e13, "20" } do refused("add_sphere", { mass = mass }, "mass") end
  equal("hash", world:hash(), hash)
  equal("the next id", world:add_box():id(), 3)
end)

H.finish()
