-- Awkward geometry, and hulls, limits, speeds and tick rates far from the usual ones.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal
local sin, cos, tan, rad = math.sin, math.cos, math.tan, math.rad

local HULLS = {
  { radius = 0.05, height = 0.3, crouch_height = 0.2, step_height = 0.2, eye_height = 0.2 },
  { radius = 0.1, height = 1.8, crouch_height = 1.2, step_height = 0.6, snap_distance = 0.6 },
  { radius = 0.5, height = 1, crouch_height = 1, step_height = 0.25, eye_height = 0.8 },
  { radius = 3, height = 10, crouch_height = 8, step_height = 0.35 },
}

local function with(fields, more)
  local merged = {}
  for _, source in ipairs { fields, more } do
    for key, value in pairs(source) do merged[key] = value end
  end
  return merged
end

--- Joins points of a side view, {x, y} each, with faces.
local function profile(world, points)
  for i = 2, #points do H.ramp(world, points[i - 1][1], points[i - 1][2], points[i][1], points[i][2]) end
end

case("step height is the limit for every hull", function()
  for _, hull in ipairs(HULLS) do
    for _, speed in ipairs { 0.5, 4, 30 } do
      for _, excess in ipairs { -0.01, 0, 0.01 } do
        local world = H.world(with(hull, { speed = speed }))
        H.box(world, -9, -1, -9, 300, 0, 9)
        local height = hull.step_height + excess
        H.box(world, 0, 0, -9, 300, height, 9)
        local run = H.drive(world, H.stand(world, -hull.radius - 0.2, 0, 0), 420, H.toward(0))
        local what = ("radius %g at %g m/s onto %g"):format(hull.radius, speed, height)
        near(what, run.top, excess > 0 and 0 or height, 0.002)
        equal("airborne ticks", run.airborne, 0)
      end
    end
  end
end)

case("every hull keeps its speed over a hill, even with no step and no snap", function()
  for _, hull in ipairs(HULLS) do
    for _, limits in ipairs { {}, { step_height = 0, snap_distance = 0 } } do
      local world = H.world(with(with(hull, limits), { speed = 10 }))
      local rise = 10 * tan(rad(40))
      profile(world, { { -9, 0 }, { 0, 0 }, { 10, rise }, { 14, rise }, { 24, 0 }, { 60, 0 } })
      local run = H.drive(world, H.stand(world, -5, 0, 0), 240, H.toward(10))
      near("travel of radius " .. hull.radius, run.across, 40, 0.01)
      near("highest", run.top, rise, 0.002)
      equal("airborne ticks", run.airborne, 0)
      equal("steps", run.count.stepped, 0)
    end
  end
end)

case("the slope limit holds from 0 to 89 degrees", function()
  for _, limit in ipairs { 0, 10, 30, 45, 60, 80, 89 } do
    for _, excess in ipairs { -0.5, 0, 0.9 } do
      local angle = math.max(limit + excess, 0)
      local world = H.world { max_slope_deg = limit }
      profile(world, { { -9, 0 }, { 0, 0 }, { 20, 20 * tan(rad(angle)) } })
      local c = H.stand(world, -1, 0, 0)
      local up = H.drive(world, c, 60, H.toward(0))
      local what = ("%g degrees under a limit of %g"):format(angle, limit)
      if excess > 0 then
        within("stop at " .. what, up.x, -0.32, 0.05)
      else
        near("climb of " .. what, up.dx, 4, 0.01)
      end
      local down = H.drive(world, c, 60, H.toward(180))
      near("return", down.dx, -4, 0.01)
      equal("airborne ticks", up.airborne + down.airborne, 0)
    end
  end
end)

case("anything lower than a step is walked over, whatever its shape", function()
  local obstacles = {
    ["a rail with no thickness"] = { { 0, 0 }, { 0, 0.2 }, { 0, 0 } },
    ["a bevelled kerb"] = { { 0, 0 }, { 0.17, 0.3 }, { 1, 0.3 }, { 1.17, 0 } },
    ["a ridge"] = { { 0, 0 }, { 0.1, 0.25 }, { 0.2, 0 } },
    ["an overhanging nose"] = { { 0.1, 0 }, { 0, 0.3 }, { 1, 0.3 }, { 0.9, 0 } },
    ["a pipe"] = { { 0.05, 0 }, { 0, 0.1 }, { 0.05, 0.19 }, { 0.15, 0.19 }, { 0.2, 0.1 }, { 0.15, 0 } },
    ["a gutter"] = { { 0, 0 }, { 0.2, -0.3 }, { 0.4, 0 } },
  }
  for name, points in pairs(obstacles) do
    for _, speed in ipairs { 0.5, 4, 12 } do
      for _, heading in ipairs { 0, 60 } do
        local world = H.world { speed = speed }
        profile(world, { { -9, 0 }, points[1] })
        profile(world, points)
        profile(world, { points[#points], { 20, 0 } })
        local run = H.drive(world, H.stand(world, -1, 0, 0), 360 // speed, H.toward(heading))
        near(("%s at %g m/s and %d degrees"):format(name, speed, heading), run.dx, 6 * cos(rad(heading)), 0.01)
        equal(name .. ", airborne ticks", run.airborne, 0)
      end
    end
  end
end)

case("a steep bank that is higher than a step is walked down but not up", function()
  local world = H.world { step_height = 0.1 }
  profile(world, { { -9, 0.38 }, { 0, 0.38 }, { 0.22, 0 }, { 9, 0 } })
  local c = H.stand(world, -1, 0.38, 0)
  local down = H.drive(world, c, 45, H.toward(0))
  near("down", down.dx, 3, 0.05)
  within("longest stride", down.longest, 0, 1.03 * 4 / 60)
  near("up", H.drive(world, c, 60, H.toward(180)).top, 0, 0.001)
end)

case("a stack of flush boxes is no staircase", function()
  local world = H.world()
  H.floor(world)
  for i = 0, 14 do H.box(world, 0, i * 0.2, -5, 1, i * 0.2 + 0.2, 5) end
  local c = H.stand(world, -1, 0, 0)
  near("walking", H.drive(world, c, 60, H.toward(0)).top, 0, 0.001)
  local hops = H.drive(world, c, 300, function(tick) return H.toward(0, { jump = tick % 2 == 0 }) end)
  near("jumping", hops.top, 1.225, 0.005)
end)

case("narrow stairs are climbed, and a wall whose courses step back a little is not", function()
  for tread, height in pairs { [0.03] = 0, [0.1] = 3 } do
    local world = H.world()
    H.floor(world)
    H.stairs(world, 0.3, tread)
    local c = H.stand(world, -1, 0, 0)
    near("height with treads of " .. tread, H.drive(world, c, 60, H.toward(0)).top, height, 0.001)
    near("travel back", H.drive(world, c, 60, H.toward(180)).dx, -4, 0.01)
  end
end)

case("untidy seams cost no speed", function()
  local world = H.world()
  math.randomseed(1)
  local function off() return (math.random() - 0.5) * 0.004 end
  for i = -1, 24 do
    H.box(world, i + off(), -1, -3, i + 1 + off(), off(), 1)
    H.box(world, i + off(), -1, off(), i + 1 + off(), 3, 1)
  end
  local run = H.drive(world, H.stand(world, 0.5, 0.1, -0.33), 300, H.toward(20))
  near("travel", run.dx, 20 * cos(rad(20)), 0.1)
  within("shortest stride", run.shortest, 0.9 * 4 / 60 * cos(rad(20)), 1)
  equal("airborne ticks and steps", run.airborne + run.count.stepped, 0)
end)

case("open stairs of thin treads are walked up and down without a fall", function()
  for _, speed in ipairs { 0.5, 4, 15 } do
    local world = H.world { speed = speed }
    H.floor(world)
    for i = 1, 10 do H.ramp(world, (i - 1) * 0.3, i * 0.25, i == 10 and 9 or i * 0.3 - 0.05, i * 0.25) end
    local c = H.stand(world, -1, 0, 0)
    local up, down = H.drive(world, c, 300 // speed, H.toward(0)), H.drive(world, c, 300 // speed, H.toward(180))
    H.near_all("travel at " .. speed .. " m/s", { up.dx, up.y, down.dx, down.y }, { 5, 2.5, -5, 0 }, 0.005)
    equal("airborne ticks", up.airborne + down.airborne, 0)
  end
end)

case("a block on a slope is a step or a wall by its own height", function()
  for _, slope in ipairs { -0.3, 0.3 } do
    for height, passes in pairs { [0.2] = true, [0.5] = false } do
      local world = H.world()
      H.ramp(world, -10, -10 * slope, 0, 0)
      H.box(world, 0, -9, -5, 9, height, 5)
      local run = H.drive(world, H.stand(world, -2, -2 * slope + 0.1, 0), 60, H.toward(0))
      equal(("passing %g on a slope of %g"):format(height, slope), run.x > 0, passes)
    end
  end
end)

case("a step is reported once, with its height", function()
  local world = H.world()
  H.floor(world)
  H.box(world, 0, 0, -5, 2, 0.25, 5)
  local steps = H.drive(world, H.stand(world, -1, 0, 0), 60, H.toward(0)).events.stepped
  equal("steps", #steps, 2)
  H.near_all("heights", { steps[1].height, steps[2].height }, { 0.25, -0.25 }, 1e-4)
end)

case("a step with too little headroom is a wall to slide along", function()
  for _, step in ipairs { 0.1, 0.34 } do
    local world = H.world()
    H.floor(world)
    H.box(world, 0, 0, -40, 10, step, 40)
    H.box(world, -9, 1.85, -40, 10, 4, 40)
    local c = H.stand(world, -1, 0, 0)
    local run = H.drive(world, c, 120, H.toward(45))
    near("travel along it", run.dz, 8 * sin(rad(45)), 0.02)
    within("highest", run.top, 0, 0.05)
    H.drive(world, c, 30, H.toward(0))
    near("shaking", H.drive(world, c, 60, H.toward(0)).path, 0, 0.001)
  end
end)

case("a slope that rises to a ceiling stops the body without shaking", function()
  local world = H.world()
  profile(world, { { -9, 0 }, { 0, 0 }, { 10, 2 } })
  H.ramp(world, -9, 2.5, 10, 2.5)
  local c = H.stand(world, -1, 0, 0)
  within("stop", H.drive(world, c, 120, H.toward(0)).y, 0.68, 0.7)
  near("shaking", H.drive(world, c, 60, H.toward(0)).path, 0, 0.001)
  near("along the wedge", H.drive(world, c, 60, H.toward(60)).dz, 4 * sin(rad(60)), 0.01)
end)

case("between two posts the body passes or rests, and never shakes", function()
  for _, gap in ipairs { 0.3, 0.55, 0.61, 0.63, 0.7 } do
    for _, offset in ipairs { 0, 0.05 } do
      local world = H.world()
      H.floor(world)
      H.box(world, 0, 0, gap / 2, 0.2, 3, 2)
      H.box(world, 0, 0, -2, 0.2, 3, -gap / 2)
      local c = H.stand(world, -1, 0, offset)
      local run = H.drive(world, c, 90, H.toward(0))
      equal("passing a gap of " .. gap, run.x > 1, gap > 0.62)
      if gap < 0.62 then near("shaking", H.drive(world, c, 120, H.toward(0)).path, 0, 0.001) end
    end
  end
end)

case("a round wall of many faces is followed without a halt", function()
  local world = H.world()
  H.floor(world)
  for i = 1, 72 do
    local a, b = rad(5 * i), rad(5 * i + 5)
    H.wall(world, 5 * cos(a), 5 * sin(a), 5 * cos(b), 5 * sin(b))
  end
  local c = H.stand(world, 4.6, 0, 0)
  local run = H.drive(world, c, 600, function()
    local x, _, z = c:position()
    return H.toward(math.deg(math.atan(z, x)) + 60)
  end)
  within("shortest stride", run.shortest, 4 / 60 * cos(rad(34)), 4 / 60)
end)

H.case_at_rates("with ordinary acceleration a wall is slid along evenly, and stores no speed", function(rate)
  local world = H.world_from('rules.extends "base"', rate)
  H.floor(world)
  for i = -1, 24 do H.box(world, i, 0, 0, i + 1, 3, 1) end
  local c = H.stand(world, 0, 0, -0.32)
  H.drive(world, c, 2 * rate, H.toward(45))
  local run = H.drive(world, c, 2 * rate, H.toward(45))
  near("travel", run.dx, 8 * cos(rad(45)), 0.02)
  near("unevenness", run.longest - run.shortest, 0, 1e-4)
  near("speed into the wall", select(3, c:velocity()), 0, 1e-6)
end)

case("a steep ramp turns a fall along itself, and takes no speed across it", function()
  local world = H.world { air_acceleration = 0 }
  for i = -1, 30 do
    H.quad(world, { 0, 0, i }, { 0, 0, i + 1 }, { 20, 20 * tan(rad(60)), i + 1 }, { 20, 20 * tan(rad(60)), i })
  end
  local c = world:spawn { position = { 15, 15 * tan(rad(60)) + 0.32, 0 } }
  c:set_velocity(0, -0.001, 20)
  local run = H.drive(world, c, 60)
  local down = 20 * sin(rad(60))
  H.near_all("velocity", { c:velocity() }, { -down * cos(rad(60)), -down * sin(rad(60)), 20 }, 0.01)
  equal("airborne ticks", run.airborne, 60)
end)

case("a landing on a slope does not slip, and a step up adds no speed", function()
  local world = H.world()
  H.ramp(world, -10, -8, 10, 8)
  near("slip", H.drive(world, world:spawn { position = { 0, 30, 0 } }, 180).across, 0, 1e-6)
  world = H.world()
  H.floor(world)
  H.stairs(world, 0.3, 0.3)
  local c = H.stand(world, -1, 0, 0)
  H.drive(world, c, 40, H.toward(0))
  H.near_all("velocity on stairs", { c:velocity() }, { 4, 0, 0 }, 1e-4)
end)

case("nothing is passed through at the highest speed, at any tick rate", function()
  for _, rate in ipairs { 10, 250 } do
    for _, hull in ipairs { HULLS[1], {}, HULLS[4] } do
      local radius = hull.radius or 0.3
      local world = H.world(with(hull, { tick_rate = rate, air_acceleration = 0, max_fall_speed = 1e4 }))
      H.ramp(world, -10, 0, 2000, 0)
      H.quad(world, { 1500, 0, -40 }, { 1500, 0, 40 }, { 1500, 90, 40 }, { 1500, 90, -40 })
      local level, down = world:spawn { position = { 0, 5, 0 } }, world:spawn { position = { 0, 1500, 0 } }
      level:set_velocity(1e4, 0, 0)
      down:set_velocity(0, -1e4, 0)
      world:step(rate // 2)
      within("gap to the wall", 1500 - radius - level:position(), 0, 0.02)
      near("height over the floor", select(2, down:position()), 0, 1e-6)
    end
  end
end)

case("a pit of steep faces holds the body still, and it can jump", function()
  local world = H.world()
  for i = 0, 4 do
    local a, b = rad(72 * i), rad(72 * i + 72)
    world:add_mesh {
      vertices = { 0, 0, 0, 3 * cos(a), 5, 3 * sin(a), 3 * cos(b), 5, 3 * sin(b) },
      indices = { 1, 2, 3 },
    }
  end
  local c = world:spawn { position = { 0.7, 4, 0.2 } }
  world:step(180)
  local run = H.drive(world, c, 120, function(tick) return H.toward(3 * tick) end)
  near("path", run.path, 0, 0.001)
  equal("airborne ticks", run.airborne, 0)
  near("jump", H.drive(world, c, 40, { buttons = { jump = true } }).top - run.y, 1.225, 0.01)
end)

case("a billion metres out, walls and steps are as exact as at the origin", function()
  local far = 1e9 - 100
  local world = H.world()
  H.box(world, far - 10, far - 1, far - 10, far + 10, far, far + 10)
  H.box(world, far + 1, far, far - 10, far + 10, far + 0.2, far + 10)
  H.box(world, far + 3, far, far - 10, far + 10, far + 3, far + 10)
  local run = H.drive(world, H.stand(world, far, far, far), 120, H.toward(30))
  H.near_all("end", { run.x - far, run.y - far, run.dz }, { 2.69, 0.2, 4 }, 0.002)
  equal("airborne ticks", run.airborne, 0)
end)

--- Spawns a body, runs a few ticks, and returns where it is and what was reported.
local function settle(world, x, y, z) return H.drive(world, world:spawn { position = { x, y, z } }, 3) end

case("a body deep inside a box leaves by the nearest side, with no speed", function()
  local world = H.world()
  H.floor(world)
  H.box(world, -10, 0, -10, 10, 30, 10)
  local side, top = settle(world, 3, 0, -1), settle(world, 0, 26, 0)
  H.near_all("by the side", { side.x, side.y, side.z }, { 10.31, 0, -1 }, 0.002)
  H.near_all("by the top", { top.x, top.y, top.z }, { 0, 30, 0 }, 0.002)
  equal("stuck events", side.count.stuck + top.count.stuck, 0)
end)

case("a turned box is left along its own axes", function()
  local world = H.world()
  H.floor(world)
  world:add_box { center = { 0, 10, 0 }, size = { 4, 20, 40 }, rotation = { 0, sin(rad(10)), 0, cos(rad(10)) } }
  local run = settle(world, cos(rad(20)), 0, -sin(rad(20)))
  H.near_all("place", { run.x, run.y, run.z }, { 2.31 * cos(rad(20)), 0, -2.31 * sin(rad(20)) }, 0.002)
end)

case("the way out is never through a floor that the body is above", function()
  local world = H.world()
  H.ramp(world, -40, 0, 40, 0)
  H.box(world, -5, 0, -6, 6, 20, 6)
  local run = settle(world, 0, 0, 0)
  H.near_all("place", { run.x, run.y, run.z }, { -5.31, 0, 0 }, 0.002)
end)

case("a closed mesh is hollow, and a wall through the body is left on the nearer side", function()
  local world = H.world()
  H.floor(world)
  H.ramp(world, -3, 5, 3, 5)
  for _, wall in ipairs { { -3, -3, 3, -3 }, { 3, -3, 3, 3 }, { 3, 3, -3, 3 }, { -3, 3, -3, -3 } } do
    H.wall(world, table.unpack(wall))
  end
  equal("inside", settle(world, 0, 0, 0).path, 0)
  near("just inside a wall", settle(world, 2.99, 0, 0).x, 2.69, 0.002)
  near("just outside it", settle(world, 3.01, 0, 0).x, 3.31, 0.002)
  near("exactly in it", settle(world, 3, 0, 0).across, 0.31, 0.002)
end)

case("a body with no way out is stuck where it is, until one opens", function()
  local world = H.world()
  H.floor(world)
  H.ramp(world, -9, 5, 9, 5)
  H.wall(world, -0.2, -40, -0.2, 40)
  local wall = H.wall(world, 0.25, -40, 0.25, 40)
  local c = world:spawn { position = { 0, 0, 0 } }
  local run = H.drive(world, c, 10)
  within("stuck events", run.count.stuck, 1, 10)
  equal("path", run.path, 0)
  wall:remove()
  run = H.drive(world, c, 10)
  equal("stuck events after", run.count.stuck, 0)
  near("place", run.x, 0.11, 0.002)
end)

case("a box added on a resting body moves it aside", function()
  local world = H.world()
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  H.box(world, -0.5, 0, -2, 2, 3, 2)
  local run = H.drive(world, c, 3)
  H.near_all("place", { run.x, run.y, run.z }, { -0.81, 0, 0 }, 0.002)
  equal("airborne ticks", run.airborne, 0)
end)

case("a corridor exactly as wide as the hull is no trap", function()
  local world = H.world()
  H.floor(world)
  H.wall(world, -2, -0.3, 2, -0.3)
  H.wall(world, -2, 0.3, 2, 0.3)
  local run = H.drive(world, H.stand(world, 0, 0, 0), 60, H.toward(0))
  near("travel", run.dx, 4, 0.1)
  equal("stuck events", run.count.stuck, 0)
end)

case("feet placed on a slope stay at that place on the map", function()
  local world = H.world()
  H.ramp(world, -10, -8, 10, 8)
  local run = settle(world, 5, 4, 0)
  equal("sideways", run.across, 0)
  equal("airborne ticks", run.airborne, 0)
end)

H.finish()
