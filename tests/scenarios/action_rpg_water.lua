-- Swimming, wading and breath under action_rpg, and the swim motion in any pack.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

local SWIM, UNDER, SUFFOCATING = "Movement.Swim", "Effects.HeadUnderWater", "Effects.Suffocating"
local FLOATING_DEPTH = 0.75 * 1.8

--- A hero with its feet at `y`, in water whose surface is at `surface`.
local function in_water(rate, surface, y, options)
  options = options or {}
  options.at = { 0, y, 0 }
  return Hero.new(rate, function(world) return Hero.water(world, surface) end, options)
end

local function pitched(pitch)
  local command = ahead()
  command.pitch = pitch
  return command
end

local function times_entered(hero, state) return select(2, H.names(hero:events "state_entered"):gsub(state, "")) end

H.case_at_rates("swimming starts with 0.8 of the hull under water, and ends under 0.6", function(rate)
  in_water(rate, 0.79 * 1.8, 0):expect(SWIM, false)
  local hero = in_water(rate, 0.8 * 1.8, 0)
  hero:expect(SWIM)
  for share, swims in ipairs { true, false } do
    hero.built:remove()
    hero.built = Hero.water(hero.world, (0.63 - 0.02 * share) * 1.8)
    hero:run(1)
    hero:expect(SWIM, swims)
  end
end)

H.case_at_rates("it walks in down a beach or steps, swims, and walks out again, once each", function(rate)
  for _, scene in ipairs { function(world) H.ramp(world, 0, 0, 8, 3) end, function(world) H.stairs(world, 0.3, 0.5) end,
    function(world) H.stairs(world, 0.2, 0.3) end } do
    local hero = Hero.new(rate, function(world)
      scene(world)
      Hero.water(world, 2.2)
    end, { at = { 7.5, 3, 0 } })
    hero:run_until(function() return hero.x < -2 end, Hero.back())
    hero:expect(SWIM)
    H.within("seconds out", hero:run_to(7), 2, 5)
    hero:expect(SWIM, false)
    H.equal("swims", times_entered(hero, SWIM), 1)
    H.equal("breath", hero.c:stat "breath", 100)
  end
end)

H.case_at_rates("2.5 m/s with its own acceleration, and pitch steers", function(rate)
  local hero = in_water(rate, 20, 10)
  hero:run(0.5, ahead())
  H.equal("gait", hero.c:gait(), "Swim")
  H.near_all("level", { hero.c:velocity() }, { 2.5, 0, 0 }, 0.001)
  for _, pitch in ipairs { -0.5, 0.8 } do
    hero:run(0.6, pitched(pitch))
    H.near_all("pitched", { hero.c:velocity() }, { 2.5 * math.cos(pitch), 2.5 * math.sin(pitch), 0 }, 0.001)
  end
  hero:run(8, pitched(1))
  H.near("the surface is a ceiling", hero.y, 20 - FLOATING_DEPTH, 0.001)
  hero:run(1)
  hero:run(1 / 6, ahead())
  H.near("speed after a sixth of a second", hero:speed(), 8 / 6, 0.001)
end)

H.case_at_rates("an idle swimmer floats, still, with the head out, from the depths or from a dive", function(rate)
  for _, y in ipairs { 6, 16 } do
    local hero = in_water(rate, 10, y)
    hero:run(6)
    H.near("y", hero.y, 10 - FLOATING_DEPTH, 1e-4)
    local settled = hero.y
    hero:run(1)
    H.equal("y, a second later", hero.y, settled)
    hero:expect(SWIM)
    hero:expect(UNDER, false)
    H.equal("swims", times_entered(hero, SWIM), 1)
  end
end)

H.case_at_rates("wading slows, and crouching in the shallows starts no swim", function(rate)
  local hero = in_water(rate, 1.1, 0)
  hero:run(1, ahead "sprint")
  H.near("speed", hero:speed(), 3, 0.001)
  H.equal("energy", hero.c:stat "energy", 100)
  hero:run(1, ahead "crouch")
  H.equal("swims", times_entered(hero, SWIM), 0)
end)

H.case_at_rates("a swimmer mantles onto a bank, whose height is taken from the surface", function(rate)
  for _, height in ipairs { -0.5, 0, 0.3, 1.5, 1.6 } do
    local hero = in_water(rate, 4, 2.5)
    H.box(hero.world, 3, 0, -9, 9, 4 + height, 9)
    hero:keep_out_of(3, 0, -9, 9, 4 + height, 9)
    hero:run(2, ahead())
    local event = hero:press_jump()
    hero:run(2)
    H.equal("action", event and event.name, height <= 1.5 and "Mantle" or nil)
    if event then H.near("height", event.height, height, 0.001) end
    H.near("y", hero.y, 4 + (event and height or -FLOATING_DEPTH), 0.002)
    hero:expect(SWIM, not event)
  end
end)

H.case_at_rates("a swimmer at the surface keeps its breath, though the trace meets water", function(rate)
  local hero = in_water(rate, 5, 5 - 0.8 * 1.8)
  hero:run(3, ahead())
  hero:run(2)
  H.equal("times under", times_entered(hero, UNDER), 0)
  H.equal("breath", hero.c:stat "breath", 100)
end)

H.case_at_rates("the head is under when the water is at or above it, within 0.25 s", function(rate)
  for surface, under in pairs { [1.55] = false, [1.65] = true, [1.95] = true, [2.5] = true } do
    local hero = in_water(rate, 0.5, 0)
    H.box(hero.world, -5, 1.81, -5, 5, 3, 5)
    hero:run(0.1)
    Hero.water(hero.world, surface)
    hero:run(0.25 + 1 / rate)
    hero:expect(UNDER, under)
  end
end)

H.case_at_rates("breath drains, then health; surfacing stops both, and breath returns", function(rate)
  local hero = in_water(rate, 6, 0)
  local lid = H.box(hero.world, -5, 3, -5, 5, 3.5, 5)
  hero:run_into(UNDER)
  local breath = hero.c:stat "breath"
  hero:run(4)
  H.near("breath", hero.c:stat "breath", breath - 40, 1e-6)
  H.equal("health", hero.c:stat "health", 100)
  H.near("seconds to none", hero:run_into(SUFFOCATING), 6, 2.1 / rate)
  hero:run(2)
  H.near("health", hero.c:stat "health", 80, 11 / rate)
  lid:remove()
  hero:run_out_of(UNDER)
  hero:expect(SUFFOCATING, false)
  local health
  health, breath = hero.c:stat "health", hero.c:stat "breath"
  hero:run(2, still())
  H.near("breath", hero.c:stat "breath", breath + 50, 1e-6)
  H.equal("health", hero.c:stat "health", health)
end)

H.case('motion = "swim" works in a pack of its own, at the lowest tick rate too', function()
  for _, rate in ipairs { 10, 60 } do
    local pack = 'rules.extends "base"; rules.state "Swim" { auto = true, motion = "swim" }'
    local hero = in_water(rate, 5, 1, { pack = pack })
    hero:run(4)
    hero:run(1, ahead())
    H.near("y", hero.y, 5 - FLOATING_DEPTH, 0.001)
    H.near("speed", hero:speed(), 4, 0.001)
  end
end)

H.case_at_rates("a swimmer whose eyes are low on its hull floats with them out all the same", function(rate)
  for _, source in ipairs { "rules.motor { height = 2.6 }", "rules.motor { eye_height = 1 }" } do
    local hero = in_water(rate, 10, 7, { source = source })
    hero:run(8)
    H.within("the eyes", hero.y + hero.c:eye_height(), 10.05, 10.2)
    hero:expect(SWIM)
    H.equal("swims", times_entered(hero, SWIM), 1)
    H.equal("breath", hero.c:stat "breath", 100)
  end
end)

H.finish()
