-- The pack base: its numbers, and its jump, crouch and flight.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local lope = require "lope"

local function standing(more, rate)
  local world = H.world_from('rules.extends "base"; ' .. (more or ""), rate)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

local function rising(c) return (select(2, c:velocity())) end
local JUMP = { buttons = { jump = true } }

H.case_at_rates("base walks, jumps and falls by its stated figures", function(rate)
  local world, c = standing("", rate)
  H.near_all("hull", { c:radius(), c:height() }, { 0.3, 1.8 }, 1e-6)
  H.drive(world, c, 1, H.toward(0))
  near("acceleration", c:planar_speed() * rate, 40, 1e-3)
  for button, speed in pairs { sprint = 7, crouch = 2 } do
    H.drive(world, c, rate, H.toward(0, { [button] = true }))
    near(button, c:planar_speed(), speed, 1e-4)
  end
  H.drive(world, c, rate, H.toward(0))
  near("run", c:planar_speed(), 4, 1e-4)
  H.drive(world, c, 1)
  near("braking", (4 - c:planar_speed()) * rate, 40, 1e-3)
  H.drive(world, c, rate)
  H.drive(world, c, 1, H.toward(0, { jump = true }))
  near("in the air", c:planar_speed() * rate, 8, 1e-3)
  near("jump speed and gravity", rising(c), 6.5 - 19.62 / rate, 1e-4)
end)

case("starting and stopping take v² / 2a at every rate", function()
  for _, rate in ipairs { 10, 25, 60, 250 } do
    local world, c = standing("", rate)
    near("the first second at " .. rate, H.drive(world, c, rate, H.toward(0)).dx, 4 - 0.2, 1e-4)
    near("stopping at " .. rate, H.drive(world, c, rate).dx, 0.2, 1e-4)
  end
end)

case("no air acceleration keeps momentum", function()
  local world, c = standing "rules.motor { air_acceleration = 0 }"
  H.drive(world, c, 30, H.toward(0))
  near("half a second against the stick", H.drive(world, c, 30, H.toward(180, { jump = true })).dx, 2, 1e-4)
end)

case("jump_height sets the speed, and every rate samples one parabola", function()
  for _, rate in ipairs { 10, 30, 60, 250 } do
    local world, c = standing("rules.motor { jump_height = 2.5, gravity = 20 }", rate)
    near("after 0.3 s at " .. rate, H.drive(world, c, 3 * rate // 10, JUMP).y, 10 * 0.3 - 10 * 0.09, 1e-4)
    near("apex at " .. rate, H.drive(world, c, rate, JUMP).top, 2.5, 1e-4)
  end
end)

case("releasing the button cuts the rise to 2 m/s", function()
  local world, c = standing()
  H.drive(world, c, 3, JUMP)
  H.drive(world, c, 1)
  near("rise", rising(c), 2 - 19.62 / 60, 1e-4)
end)

case("a jump that no button started is never cut", function()
  local world, c = standing()
  assert(c:request "Movement.Jump")
  local run = H.drive(world, c, 60, function(tick) return { buttons = { jump = tick == 3 } } end)
  near("apex", run.top, 6.5 ^ 2 / (2 * 19.62), 0.002)

  H.drive(world, c, 2, JUMP)
  c:set_velocity(0, 10, 0)
  H.drive(world, c, 1)
  near("nor is a launch by the host in mid-jump", rising(c), 10 - 19.62 / 60, 1e-4)
end)

case("one press is one jump, even between ticks", function()
  local world, c = standing()
  c:command(JUMP)
  equal("a tap", H.drive(world, c, 120).count.jumped, 1)
  equal("a long hold", H.drive(world, c, 200, JUMP).count.jumped, 1)
  c:command {}
  equal("released and pressed between ticks", H.drive(world, c, 60, JUMP).count.jumped, 1)
end)

case("coyote time is 0.12 s, and a jump uses it up", function()
  local function jumps(delay, more)
    local world = H.world_from('rules.extends "base"; ' .. (more or ""), 100)
    H.box(world, -5, -1, -5, 0, 0, 5)
    local c = H.stand(world, -1, 0, 0)
    while c:grounded() do H.drive(world, c, 1, H.toward(0)) end
    return H.drive(world, c, 30, function(tick) return H.toward(0, { jump = tick == delay or tick == delay + 2 }) end)
      .count.jumped
  end
  equal("at once", jumps(1), 1)
  equal("the last moment", jumps(12), 1)
  equal("too late", jumps(13), 0)
  equal("turned off", jumps(1, "rules.motor { coyote_time = 0 }"), 0)
end)

case("with coyote time and buffer off, plain jumps work", function()
  local world, c = standing "rules.motor { coyote_time = 0, jump_buffer = 0 }"
  equal("jumps", H.drive(world, c, 60, JUMP).count.jumped, 1)
end)

case("crouching keeps the feet in place, and standing waits for headroom", function()
  local world, c = standing()
  local run = H.drive(world, c, 10, { buttons = { crouch = true } })
  near("feet", run.path, 0, 0)
  local roof = H.box(world, -2, 1.5, -2, 2, 2, 2)
  H.drive(world, c, 10)
  equal("released", ("%s %s %.1f"):format(c:has_tag "Movement.Crouch", c:gait(), c:height()), "true Crouch 1.2")
  assert(c:cancel "Movement.Crouch")
  world:step(10)
  equal("cancelled", ("%s %.1f"):format(c:gait(), c:height()), "Crouch 1.2")
  roof:remove()
  world:step()
  equal("with room", ("%s %.1f"):format(c:gait(), c:height()), "Run 1.8")
end)

case("flight follows the pitch, and lasts through a landing until it is cancelled", function()
  local world, c = standing()
  assert(c:request "Movement.Fly")
  H.drive(world, c, 60, { move = { 0, 1 }, pitch = math.rad(30) })
  H.near_all("velocity", { c:velocity() }, { 0, 2, -2 * math.sqrt(3) }, 1e-3)
  H.drive(world, c, 30)
  near("hovering", H.drive(world, c, 60).path, 0, 1e-6)
  near("down to the floor", H.drive(world, c, 120, { move = { 0, 1 }, pitch = -1 }).y, 0, 0.011)
  within("and up again", H.drive(world, c, 60, { move = { 0, 1 }, pitch = 1 }).y, 2, 4)
  assert(c:cancel "Movement.Fly")
  equal("landings after cancelling", H.drive(world, c, 120).count.landed, 1)
end)

case("a landing reports its speed", function()
  local world = assert(lope.new_world { rules = "base" })
  H.floor(world)
  local landed = H.drive(world, world:spawn { position = { 0, 5, 0 } }, 90).events.landed
  near("speed", landed[1].speed, math.sqrt(2 * 19.62 * 5), 19.62 / 60)
end)

H.finish()
