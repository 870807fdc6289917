-- The ways in which users of character controllers most often report them failing, each with the right result.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal
local sin, cos, tan, rad = math.sin, math.cos, math.tan, math.rad

case("seams between floor tiles do not catch the body", function()
  for _, z in ipairs { 0.5, 1 } do
    local world = H.world()
    for i = -1, 24 do
      for j = -1, 2 do H.box(world, i, -1, j, i + 1, 0, j + 1) end
    end
    local run = H.drive(world, H.stand(world, 0.5, 0, z), 300, H.toward(0))
    near("travel", run.dx, 20, 0.01)
    near("sideways", run.dz, 0, 0.001)
    near("highest", run.top, 0, 0.001)
    near("lowest", run.bottom, 0, 0.001)
    equal("airborne ticks", run.airborne, 0)
  end
end)

case("seams between wall blocks do not catch the body", function()
  local world = H.world()
  H.floor(world)
  for i = -1, 24 do H.box(world, i, 0, 0, i + 1, 3, 1) end
  local run = H.drive(world, H.stand(world, 0.5, 0, -0.33), 300, H.toward(30))
  near("travel", run.dx, 20 * cos(rad(30)), 0.03)
  within("shortest stride", run.shortest, 0.98 * 4 / 60 * cos(rad(30)), 1)
end)

case("a body that grazes a skewed wall slides along it", function()
  local ux, uz = cos(rad(17)), sin(rad(17))
  for _, angle in ipairs { 1, 5, 20, 45 } do
    local world = H.world()
    H.floor(world)
    H.wall(world, -5 * ux, -5 * uz, 35 * ux, 35 * uz)
    local run = H.drive(world, H.stand(world, 0.33 * uz, 0, -0.33 * ux), 300, H.toward(17 + angle))
    near("travel at " .. angle .. " degrees", run.dx * ux + run.dz * uz, 20 * cos(rad(angle)), 0.03)
  end
end)

case("a body rests in an acute corner without shaking", function()
  local world = H.world()
  H.floor(world)
  H.wall(world, 0, 0, -10, 10 * tan(rad(15)))
  H.wall(world, 0, 0, -10, -10 * tan(rad(15)))
  local c = H.stand(world, -3, 0, 0)
  local run = H.drive(world, c, 120, H.toward(0))
  within("distance from the apex", -run.x, 0.299 / sin(rad(15)), 0.321 / sin(rad(15)))
  near("shaking", H.drive(world, c, 180, H.toward(0)).path, 0, 0.001)
  near("backing out", H.drive(world, c, 30, H.toward(180)).dx, -2, 0.01)
end)

case("crease between steep faces", function()
  local world = H.world()
  H.ramp(world, -3, 3 * tan(rad(60)), 0, 0)
  H.ramp(world, 0, 0, 3, 3 * tan(rad(60)))
  local c = H.stand(world, 0, 2, 0)
  local rest = H.drive(world, c, 120)
  within("rest height", rest.y, 0.29, 0.35)
  near("stored fall speed", select(2, c:velocity()), 0, 0.34)
  near("walking along it", H.drive(world, c, 120, H.toward(90)).dz, 8, 0.05)
  near("jump", H.drive(world, c, 50, { buttons = { jump = true } }).top - rest.y, 1.225, 0.01)
end)

case("no creep on a slope", function()
  for _, angle in ipairs { 5, 30, 44.5 } do
    local world = H.world()
    H.ramp(world, -10, -10 * tan(rad(angle)), 10, 10 * tan(rad(angle)))
    local run = H.drive(world, H.stand(world, 0, 0.2, 0), 3600)
    near("creep at " .. angle .. " degrees", run.path, 0, 0.001)
    equal("airborne ticks", run.airborne, 0)
  end
end)

case("speed is the same uphill and downhill", function()
  local world = H.world()
  H.ramp(world, -20, -20 * tan(rad(30)), 20, 20 * tan(rad(30)))
  local c = H.stand(world, 0, 0.1, 0)
  near("uphill", H.drive(world, c, 120, H.toward(0)).dx, 8, 0.01)
  near("downhill", H.drive(world, c, 120, H.toward(180)).dx, -8, 0.01)
  near("ten laps", H.drive(world, c, 3600, function(tick) return H.toward(tick) end).across, 0, 0.02)
end)

case("the body stays grounded over the crest and foot of a ramp", function()
  for _, speed in ipairs { 4, 10 } do
    local world = H.world { speed = speed }
    local length = 2 / tan(rad(30))
    H.ramp(world, -20, 0, 0, 0)
    H.ramp(world, 0, 0, length, 2)
    H.ramp(world, length, 2, 30, 2)
    local c = H.stand(world, -3, 0, 0)
    for _, heading in ipairs { 0, 180 } do
      local run = H.drive(world, c, 600 // speed, H.toward(heading))
      equal("airborne ticks", run.airborne, 0)
      near("highest", run.top, 2, 0.005)
      within("shortest stride", run.shortest, 0.95 * speed / 60, 1)
    end
  end
end)

case("jumping does not climb a steep face", function()
  for _, angle in ipairs { 47, 60, 89 } do
    local world = H.world()
    H.floor(world)
    H.ramp(world, 0, 0, 20 / tan(rad(angle)), 20)
    local run = H.drive(world, H.stand(world, -1, 0, 0), 1200, function(tick)
      return H.toward(0, { jump = tick % 2 == 0 })
    end)
    within("highest at " .. angle .. " degrees", run.top, 1, 2.6)
  end
end)

case("stairs can be climbed at a crawl", function()
  for _, trial in ipairs { { 60, 0.1 }, { 240, 0.5 } } do
    local rate, speed = trial[1], trial[2]
    local world = H.world { speed = speed, tick_rate = rate }
    H.floor(world)
    H.stairs(world, 0.18, 0.28)
    local run = H.drive(world, H.stand(world, -0.5, 0, 0), math.floor(4 / speed * rate + 0.5), H.toward(0))
    near("height at " .. rate .. " Hz", run.y, 1.8, 0.005)
    within("travel at " .. rate .. " Hz", run.dx, 3.9, 4.02)
  end
end)

case("stairs can be climbed at an angle", function()
  for _, angle in ipairs { 0, 30, 60, 80 } do
    local world = H.world()
    H.floor(world)
    H.stairs(world, 0.18, 0.28)
    local run = H.drive(world, H.stand(world, -0.5, 0, 0), 400, H.toward(angle))
    near("height at " .. angle .. " degrees", run.y, 1.8, 0.005)
    equal("airborne ticks", run.airborne, 0)
    near("heading", math.deg(math.atan(run.dz, run.dx)), angle, 0.5)
  end
end)

case("down stairs without falling", function()
  for _, speed in ipairs { 1, 4, 8 } do
    local world = H.world { speed = speed }
    H.floor(world)
    H.stairs(world, 0.18, 0.28)
    local run = H.drive(world, H.stand(world, 3.5, 1.8, 0), 320 // speed, H.toward(180))
    near("height", run.y, 0, 0.001)
    equal("airborne ticks at " .. speed .. " m/s", run.airborne, 0)
    equal("landings", run.count.landed, 0)
  end
end)

case("a real drop lands once", function()
  local world = H.world()
  H.floor(world)
  H.box(world, -5, 0, -5, 0, 1, 5)
  equal("landings", H.drive(world, H.stand(world, -1, 1, 0), 90, H.toward(0)).count.landed, 1)
end)

case("a ceiling stops only a hull that is taller than it", function()
  local function pass(step, ceiling)
    local world = H.world()
    H.floor(world)
    if step > 0 then H.box(world, 0, 0, -5, 10, step, 5) end
    H.box(world, 0, ceiling, -5, 10, 4, 5)
    return H.drive(world, H.stand(world, -1, 0, 0), 60, H.toward(0))
  end
  within("over a step under a ceiling", pass(0.15, 2).dx, 3.95, 4.02)
  near("through a doorway of 1.85", pass(0, 1.85).dx, 4, 0.02)
  local blocked = pass(0, 1.75)
  within("into a doorway of 1.75", blocked.x, -0.33, 0)
  near("sinking", blocked.bottom, 0, 0.001)
end)

case("step height is a limit", function()
  for _, speed in ipairs { 1, 4, 20 } do
    for _, height in ipairs { 0.34, 0.36, 0.6 } do
      local world = H.world { speed = speed }
      H.floor(world)
      H.box(world, 0, 0, -5, 50, height, 5)
      local run = H.drive(world, H.stand(world, -1, 0, 0), 120, H.toward(0))
      near(("a block of %g at %g m/s"):format(height, speed), run.top, height < 0.35 and height or 0, 0.005)
    end
  end
end)

case("a body at a ledge stands still or falls off cleanly", function()
  for _, past in ipairs { 0, 0.1, 0.2, 0.35 } do
    local world = H.world()
    H.floor(world)
    H.box(world, -5, 0, -5, 0, 2, 5)
    local run = H.drive(world, H.stand(world, past, 2, 0), 300)
    within("height at " .. past .. " past the edge", run.y, past < 0.3 and 1.9 or -0.001, past < 0.3 and 2.001 or 0.001)
    near("drift", run.path, 0, 0.001)
    equal("airborne ticks", run.airborne, 0)
  end
end)

case("a ceiling ends the rise", function()
  local world = H.world()
  H.floor(world)
  H.box(world, -5, 2.2, -5, 5, 3, 5)
  local run = H.drive(world, H.stand(world, 0, 0, 0), 60, { buttons = { jump = true } })
  within("rise", run.top, 0.355, 0.401)
  within("ticks in the air", run.airborne, 13, 18)
end)

case("standing up waits for room", function()
  local world = H.world()
  H.floor(world)
  H.box(world, 0, 1.3, -5, 4, 3, 5)
  local c = H.stand(world, -1, 0, 0)
  local entering = H.drive(world, c, 75, H.toward(0, { crouch = true }))
  within("reached the tunnel", entering.x, 1.4, 1.7)
  local inside = H.drive(world, c, 15, H.toward(0))
  near("height inside", c:height(), 1.2, 1e-4)
  near("feet", inside.bottom, 0, 0.001)
  near("feet", inside.top, 0, 0.001)
  H.drive(world, c, 90, H.toward(0))
  near("height outside", c:height(), 1.8, 1e-4)
end)

case("a thin wall stops a body at any speed", function()
  for _, speed in ipairs { 20, 100, 1000 } do
    for offset = 0, 19 do
      local world = H.world { speed = speed }
      H.floor(world)
      H.wall(world, 10, -5, 10, 5)
      local run = H.drive(world, H.stand(world, offset * 0.37, 0, 0), 60, H.toward(0))
      within("stop at " .. speed .. " m/s", run.x, 9.679, 9.701)
    end
  end
end)

case("a body that starts inside the floor is freed", function()
  for _, depth in ipairs { 0.05, 0.3, 0.5 } do
    local world = H.world()
    H.ramp(world, -10, 0, 10, 0)
    local run = H.drive(world, world:spawn { position = { 1, -depth, 2 } }, 10)
    near("height from " .. depth .. " deep", run.y, 0, 0.001)
    within("highest", run.top, -0.001, 0.021)
    near("sideways", run.across, 0, 0.001)
  end
end)

case("movement is the same far from the origin", function()
  for _, far in ipairs { 5e3, 1e5 } do
    local world = H.world()
    H.box(world, far - 10, far - 1, far - 10, far + 10, far, far + 10)
    H.box(world, far + 2, far, far - 10, far + 10, far + 0.2, far + 10)
    local run = H.drive(world, H.stand(world, far, far, far), 120, H.toward(60))
    near("sideways travel at " .. far, run.dz, 8 * sin(rad(60)), 0.01)
    near("height", run.y - far, 0.2, 0.002)
    equal("airborne ticks", run.airborne, 0)
  end
end)

case("huge and degenerate triangles", function()
  local world = H.world()
  H.quad(world, { -5e3, 0, -5e3 }, { -5e3, 0, 5e3 }, { 5e3, 0, 5e3 }, { 5e3, 0, -5e3 })
  local vertices, indices = {}, {}
  for i = 0, 299 do
    local x = i / 15
    local shapes = {
      { x, 0, 0, x, 0, 0, x, 0, 0 },
      { x, 0, -1, x, 0, 0, x, 0, 1 },
      { x, 0, -1, x, 0, 1, x + 1e-5, 0, 0 },
    }
    table.move(shapes[i % 3 + 1], 1, 9, #vertices + 1, vertices)
    for corner = 1, 3 do indices[#indices + 1] = i * 3 + corner end
  end
  world:add_mesh { vertices = vertices, indices = indices }
  local run = H.drive(world, H.stand(world, 0, 0, 0), 300, H.toward(0))
  near("travel", run.dx, 20, 0.01)
  near("bumps", run.top - run.bottom, 0, 0.001)
  equal("airborne ticks", run.airborne, 0)
end)

case("the same jump at every tick rate", function()
  for _, rate in ipairs { 20, 30, 60, 144, 240 } do
    local world = H.world { tick_rate = rate }
    H.floor(world)
    local run = H.drive(world, H.stand(world, 0, 0, 0), 2 * rate, { buttons = { jump = true } })
    near("apex at " .. rate .. " Hz", run.top, 1.225, 0.005)
    equal("jumps from one held press", run.count.jumped, 1)
  end
end)

case("a jump still works just after leaving a ledge", function()
  local function jumps(coyote_time, delay)
    local world = H.world { coyote_time = coyote_time }
    H.box(world, -5, -1, -5, 0, 0, 5)
    local c = H.stand(world, -1, 0, 0)
    for _ = 1, 60 do
      if c:grounded() then H.drive(world, c, 1, H.toward(0)) end
    end
    return H.drive(world, c, 30, function(tick)
      return H.toward(0, { jump = tick == delay or tick == delay + 2 })
    end).count.jumped
  end
  equal("two presses in time", jumps(0.1, 3), 1)
  equal("too late", jumps(0.1, 9), 0)
  equal("turned off", jumps(0, 2), 0)
end)

case("a press just before landing jumps", function()
  local function jumps(jump_buffer, second_press)
    local world = H.world { jump_buffer = jump_buffer }
    H.floor(world)
    return H.drive(world, H.stand(world, 0, 0, 0), 70, function(tick)
      return { buttons = { jump = tick == 1 or tick == second_press } }
    end).count.jumped
  end
  equal("just before landing", jumps(0.1, 40), 2)
  equal("too early", jumps(0.1, 25), 1)
  equal("turned off", jumps(0, 38), 1)
end)

H.finish()
