-- The three shooters.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local preset = require "support.preset"

local stick = preset.stick

local function wide_floor(world) H.box(world, -900, -1, -900, 900, 0, 900) end
local function running(pack, rate)
  local hero = preset.hero(pack, rate, wide_floor, { floor = false })
  hero:run(2, stick(1, 0))
  return hero
end

--- The stick at the angle to the path at which the speed along it is `along`.
local function strafe(hero, along, ...)
  local x, _, z = hero.c:velocity()
  local angle = math.atan(z, x) + math.acos(math.min(along / hero:speed(), 1))
  return stick(math.cos(angle), math.sin(angle), ...)
end

--- Strafes at the best angle, and jumps on every landing. Gives the speed after each take-off.
local function hop_chain(hero, along, hops)
  local speeds = {}
  for i = 1, hops do
    hero:tick(strafe(hero, along, "jump"))
    speeds[i] = hero:speed()
    while not hero.c:grounded() do hero:tick(strafe(hero, along)) end
  end
  return speeds
end

for pack, want in pairs {
  arena_shooter = { speed = 8.128, apex = 1.157, friction = 6, stop = 2.54, ground = 10, air = 1, cap = 8.128 },
  competitive_shooter = {
    speed = 6.35, apex = 1.448, friction = 5.2, stop = 2.032, ground = 5.5, air = 12, cap = 0.762,
  },
  surf = { speed = 6.35, apex = 1.448, friction = 5.2, stop = 2.032, ground = 5.5, air = 150, cap = 0.762 },
} do
  H.case_at_rates(pack .. " has its speed, friction and acceleration", function(rate)
    local hero = running(pack, rate)
    H.near("top speed", hero:speed(), want.speed, 1e-4)
    hero:run(1, stick(1, 0, "sprint"))
    H.near("with sprint", hero:speed(), want.speed, 1e-4)
    local speed = want.speed
    while speed > 0 do
      speed = math.max(speed - math.max(speed, want.stop) * want.friction / rate, 0)
      hero:tick()
      H.near("coasting", hero:speed(), speed, 1e-4)
    end
    hero:tick(stick(1, 0))
    H.near("first tick", hero:speed(), want.ground * want.speed / rate, 1e-4)
    hero:run(2, stick(1, 0, "crouch"))
    H.within("crouching", hero:speed(), 2, 2.2)
  end)

  H.case_at_rates(pack .. " has its apex, gravity and air acceleration", function(rate)
    local hero = preset.hero(pack, rate)
    hero:tick(stick(0, 0, "jump"))
    H.near("gravity", preset.gravity(hero), 20.32, 0.001)
    hero:tick(stick(1, 0))
    H.near("one tick in the air", hero:speed(), math.min(want.air * want.speed / rate, want.cap), 1e-4)
    H.near("a tapped jump's apex", preset.flight(hero), want.apex, 0.004)
  end)
end

H.case_at_rates("arena_shooter gains speed by strafe jumping, and calls no Lua", function(rate)
  local hero, push = running("arena_shooter", rate), 8.128 / rate
  local speeds = hop_chain(hero, 8.128 - push, 4)
  -- Each tick in the air adds 2 x along x push + push^2 to the square of the speed.
  local ticks = 3 * math.ceil(2 * 6.858 / 20.32 * rate) + 1
  H.near("the fourth take-off", speeds[4], math.sqrt(8.128 ^ 2 + ticks * (2 * 8.128 * push - push ^ 2)), 0.1)
  H.equal("rule calls", hero.world:counters().rule_calls, 0)
end)

H.case_at_rates("in competitive_shooter counter-strafing stops sooner", function(rate)
  local function stop(command)
    local hero = running("competitive_shooter", rate)
    return hero:run_until(function() return hero.c:velocity() <= 0 end, command)
  end
  -- dv/dt = -5.2 max(v, 2.032) - push, from 6.35.
  local function seconds(push) return math.log((33.02 + push) / (10.566 + push)) / 5.2 + 2.032 / (10.566 + push) end
  H.near("letting go", stop(stick(0, 0)), seconds(0), 1.1 / rate)
  H.near("counter-strafing", stop(stick(-1, 0)), seconds(5.5 * 6.35), 1.1 / rate)
end)

H.case_at_rates("competitive_shooter has no hop chain", function(rate)
  local hero = running("competitive_shooter", rate)
  for _, speed in ipairs(hop_chain(hero, 0, 5)) do
    H.within("a run, and one tick's strafe", speed, 6.35, math.sqrt(6.35 ^ 2 + 0.762 ^ 2) + 1e-4)
  end
  hero:run(3, stick(1, 0, "jump"))
  H.equal("a held button is one jump", #hero:events "jumped", 6)
end)

H.case_at_rates("surf hops while jump is held, and loses no speed", function(rate)
  local hero = running("surf", rate)
  hero.c:set_velocity(15, 0, 0)
  hero:run(3.2, stick(0, 0, "jump"))
  H.equal("hops of 0.755 s", #hero:events "jumped", 5)
  H.near("speed", hero:speed(), 15, 1e-4)
  H.equal("rule calls", hero.world:counters().rule_calls, 0)
end)

H.case_at_rates("in surf the best strafe adds 0.5806 to speed squared each tick", function(rate)
  local hero = running("surf", rate)
  for _ = 1, 2 * rate do
    local before = hero:speed()
    hero:tick(strafe(hero, 0, "jump"))
    H.near("gain", hero:speed() ^ 2 - before ^ 2, 0.5806, 0.001)
  end
end)

for name, push in pairs { ["holding the stick toward it"] = 1, ["with no input"] = 0 } do
  H.case_at_rates("surf rides a 60 degree ramp, over its seams, " .. name, function(rate)
    local hero = preset.hero("surf", rate, function(world)
      for z = -10, 90, 10 do
        H.quad(world, { 0, 0, z }, { 0, 0, z + 10 }, { 60, 103.923, z + 10 }, { 60, 103.923, z })
      end
    end, { floor = false, at = { 50, 87, 0 } })
    hero.c:set_velocity(0, 0, 20)
    for _ = 1, 3 * rate do
      hero:tick(stick(push, 0))
      H.equal("grounded", hero.c:grounded(), false)
      H.near("speed along the ramp", select(3, hero.c:velocity()), 20, 0.001)
    end
    H.near("distance", hero.z, 60, 0.01)
    H.near("height over the face", hero.y - hero.x * math.sqrt(3), 0.31, 0.02)
    if push == 0 then H.near("slid", 87 - hero.y, 20.32 * 0.75 * 9 / 2, 1.5) end
    if push == 1 and rate >= 60 then H.within("height kept", hero.y, 86, 92) end
  end)
end

H.finish()
