-- Paths agree with the body: a seeded property, for any hull, step and slope limit. SEEDS=N in the environment tries more.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
require "support.ways"

local SEEDS = tonumber(os.getenv "SEEDS") or 60

local function between(low, high) return low + math.random() * (high - low) end
local function pick(...) return (select(math.random(select("#", ...)), ...)) end

local function random_motor()
  local radius = pick(0.3, between(0.1, 0.5), between(0.5, 1.5))
  return {
    radius = radius, height = radius * pick(6, between(2.1, 8)),
    step = pick(0, 0.35, between(0.05, 0.6), between(0.6, 1.5)), slope = pick(45, 89, between(10, 60), between(60, 89)),
  }
end

--- The side view of a way, as a list of { along, y }: level stretches with ramps, steps and stairs between them.
--- `barrier`, if given, adds the second of those.
local function random_profile(motor, barrier)
  local profile, along, y = { { 0, 0 } }, 0, 0
  local function go(run, rise)
    along, y = along + run, y + rise
    profile[#profile + 1] = { along, y }
  end
  go(6 * motor.radius, 0)
  for part = 1, 3 do
    local kind, sign, share = pick("ramp", "step", "stair"), pick(1, 1, -1), pick(0.99, between(0.2, 1))
    if barrier and part == 2 then
      barrier(go)
    elseif kind == "ramp" or motor.step == 0 then
      local gradient = math.tan(math.rad(motor.slope * share))
      local rise = math.min(between(1, 12), 30 * gradient) * motor.radius
      go(rise / gradient, sign * rise)
    else
      for _ = 1, kind == "step" and 1 or 5 do
        go(0, sign * motor.step * share)
        go(0.28, 0)
      end
    end
    go(between(4, 7) * motor.radius, 0)
  end
  go(3 * motor.radius, 0)
  return profile
end

--- Lays the way, three cells wider than the hull, at any place and angle, between walls or drops, and sometimes with a
--- plane far off. Returns the world, the way's ends and its yaw.
local function lay(motor, profile)
  local world = H.world_from(([[rules.extends "base"
    rules.motor { radius = %.4f, height = %.4f, crouch_height = %.4f, eye_height = %.4f, step_height = %.4f, max_slope_deg = %.3f }
  ]]):format(motor.radius, motor.height, motor.height, motor.radius, motor.step, motor.slope))
  local yaw, half = pick(0, math.pi / 2, between(0, 7), between(0, 7)), 1.5 * motor.radius
  local x, base, z, sine, cosine = between(-9, 9), pick(0, between(-500, 500)), between(-9, 9), math.sin(yaw), math.cos(yaw)
  local function at(along, y, aside) return { x - along * sine + aside * cosine, base + y, z - along * cosine - aside * sine } end
  for i = 2, #profile do
    local a, b = profile[i - 1], profile[i]
    H.quad(world, at(a[1], a[2], -half), at(a[1], a[2], half), at(b[1], b[2], half), at(b[1], b[2], -half))
  end
  local last = profile[#profile]
  for _, aside in ipairs(pick({}, { half }, { -half, half })) do
    H.quad(world, at(0, -200, aside), at(last[1], -200, aside), at(last[1], 200, aside), at(0, 200, aside))
  end
  local plane = pick(false, -300, 4000)
  if plane then H.quad(world, at(-9, plane, -9), at(-9, plane, 9), at(9, plane, 9), at(9, plane, -9)) end
  assert(world:build_navmesh { links = false })
  return world, at(3 * motor.radius, 0, 0), at(last[1] - 3 * motor.radius, last[2], 0), yaw
end

local function walks(world, from, to, yaw)
  local c = H.stand(world, table.unpack(from))
  c:command { move = { 0, 0.5 }, yaw = yaw }
  for _ = 1, 400 do
    world:step(6)
    local x, y, z = c:position()
    if (x - to[1]) * math.sin(yaw) + (z - to[3]) * math.cos(yaw) <= 0 then return math.abs(y - to[2]) < 0.01 end
  end
  return false
end

local function each_seed(trial)
  local wrong, judged = {}, 0
  for seed = 1, SEEDS do
    math.randomseed(seed)
    local motor = random_motor()
    local agrees = trial(motor)
    judged = judged + (agrees ~= nil and 1 or 0)
    if agrees == false then
      wrong[#wrong + 1] = ("\n  %d: radius %.2f, height %.2f, step %.2f, slope %.1f")
        :format(seed, motor.radius, motor.height, motor.step, motor.slope)
    end
  end
  H.equal("seeds that disagree", table.concat(wrong), "")
  H.within("seeds that were judged", judged, SEEDS / 2, SEEDS)
end

H.case("where a body can walk straight, over ground that is wide enough, there is a path", function()
  each_seed(function(motor)
    local world, from, to, yaw = lay(motor, random_profile(motor))
    if walks(world, from, to, yaw) then return world:find_path(from, to) ~= nil end
  end)
end)

H.case("no path leads up a step or a bank that stops the body", function()
  each_seed(function(motor)
    local world, from, to, yaw = lay(motor, random_profile(motor, function(go)
      local degrees = pick(90, math.min(motor.slope + between(1, 20), 90))
      local rise = motor.step + pick(0.02, between(0.02, 2))
      go(degrees < 90 and rise / math.tan(math.rad(degrees)) or 0, rise)
    end))
    if not walks(world, from, to, yaw) then return world:find_path(from, to) == nil end
  end)
end)

H.finish()
