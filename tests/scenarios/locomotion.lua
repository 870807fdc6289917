-- The walking rule without a world: it takes the very steps that a tick of the pack `base` does.
package.path = "tests/scenarios/?.lua;" .. package.path
local lope = require "lope"
local H = require "support.harness"

local BASE = {
  speed = 4, crouch_speed = 2, acceleration = 40, braking = 40, air_acceleration = 8, gravity = 19.62,
  max_fall_speed = 55,
  jump_speed = 6.5, jump_cut_speed = 2, coyote_time = 0.12, jump_buffer = 0.12,
}

--- Plays random buttons on both, with the world's collisions standing in for the host's. Now and then the floor drops.
local function play_both(rate, seconds)
  local world = H.world_from('rules.extends "base" rules.gait "Run" { switch = "now" }', rate)
  local floor = H.box(world, -500, -1, -500, 500, 0, 500)
  local c, state, held, jumps = H.stand(world, 0, 0.2, 0), {}, {}, { ground = 0, air = 0, buffered = 0 }
  local yaw, pitch, forward, stood = 0, 0, 0, false
  local function sometimes(times_a_second) return math.random() < times_a_second / rate end
  for tick = 1, seconds * rate do
    local was_held = held.jump
    if sometimes(8) then held.jump = not held.jump end
    if sometimes(1) then held.crouch = not held.crouch end
    if sometimes(1) then yaw, pitch, forward = math.random() * 6 - 3, math.random() * 2 - 1.2, math.random(0, 2) / 2 end
    if sometimes(c:has_tag "Movement.Fly" and 2 or 0.1) and not c:cancel "Movement.Fly" then
      c:request "Movement.Fly"
    end
    local intent = {
      wish = { -math.sin(yaw) * forward, 0, -math.cos(yaw) * forward }, facing = yaw, pitch = pitch,
      jump = held.jump, crouch = held.crouch, fly = c:has_tag "Movement.Fly",
      grounded = c:grounded(), ground_normal = c:snapshot().ground_normal,
    }
    if stood and intent.grounded and not intent.fly and sometimes(3) then
      floor:teleport(0, select(2, floor:position()) - 0.6, 0)
      intent.grounded, intent.ground_normal = false, nil
    end
    stood = intent.grounded and not intent.fly
    local from = { c:position() }
    local moved = { lope.locomotion_step(BASE, intent, 1 / rate, state) }
    c:command { move = { 0, forward }, yaw = yaw, pitch = pitch, buttons = held }
    world:step()
    H.equal("jumped in tick " .. tick, state.jumped, #H.events(world).jumped == 1)
    H.equal("crouched", state.crouched, c:crouched())
    local kind = not intent.grounded and "air" or held.jump and not was_held and "ground" or "buffered"
    jumps[kind] = jumps[kind] + (state.jumped and 1 or 0)
    if c:grounded() and (state.flying or not intent.grounded or state.jumped) or state.flying and intent.grounded then
      state.velocity = { c:velocity() }
    else
      local x, y, z = c:position()
      H.near_all("velocity in tick " .. tick, state.velocity, { c:velocity() }, 1e-4)
      H.near_all("displacement", moved, { x - from[1], c:grounded() and 0 or y - from[2], z - from[3] }, 1e-4)
    end
  end
  return jumps
end

H.case_at_rates("it agrees with the tick in jumps, cuts, early and late presses, crouches and flight", function(rate)
  math.randomseed(rate)
  for kind, count in pairs(play_both(rate, 90)) do H.within(kind .. " jumps", count, 2, 200) end
end)

H.case("a jump outruns a slope, and is cut above its lift", function()
  local state = { velocity = { 4, 0, 0 } }
  local uphill = { wish = { 1, 0, 0 }, ground_normal = { -math.sqrt(0.5), math.sqrt(0.5), 0 } }
  uphill.grounded, uphill.jump = true, true
  lope.locomotion_step(BASE, uphill, 0.01, state)
  H.near("take-off", state.velocity[2], 4 + 3.25 - 0.1962, 1e-5)
  uphill.grounded, uphill.jump = false, false
  lope.locomotion_step(BASE, uphill, 0.01, state)
  H.near("cut", state.velocity[2], 4 + 2 - 0.1962, 1e-5)
end)

H.case("standing up waits for headroom", function()
  local state = {}
  for i, intent in ipairs { { no_headroom = true }, { crouch = true }, { no_headroom = true }, {} } do
    lope.locomotion_step(BASE, intent, 0.01, state)
    H.equal("crouched after step " .. i, state.crouched, i == 2 or i == 3)
  end
end)

H.case("a misspelt or impossible figure is refused, and the state is left as it was", function()
  local state = {}
  H.raises("a typo", function() lope.locomotion_step({ jump_sped = 1 }, {}, 0.01, state) end, '"jump_speed"')
  H.raises("a negative time", function() lope.locomotion_step({ coyote_time = -1 }, {}, 0.01, state) end, "negative")
  H.raises("no state", function() lope.locomotion_step({}, {}, 0.01) end, "state")
  H.raises("the plain step", function() lope.movement_step({ jump_speed = 1 }, {}, 0.01, 0, 0, 0) end, "unknown field")
  H.equal("fields", next(state), nil)
end)

H.finish()
