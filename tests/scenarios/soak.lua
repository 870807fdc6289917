-- Wanderers on real levels, judged on every tick by geometry that shares nothing with the solver.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Level = require "support.judge"

local RADIUS, TOLERANCE = 0.3, 0.001
-- LOPE_SOAK=20 runs twenty times as many wanderers.
local WANDERERS = 6 * (tonumber(os.getenv "LOPE_SOAK") or 1)
local TRIALS = {
  { tick_rate = 60, speed = 4, ticks = 400 },
  { tick_rate = 250, speed = 7, ticks = 200 },
  { tick_rate = 10, speed = 40, ticks = 100 },
}

local function steer(walker, tick, rate)
  if tick == 1 or math.random() < 1 / (1.25 * rate) then walker.yaw = math.random() * 2 * math.pi end
  walker.c:command { move = { 0, 1 }, yaw = walker.yaw, buttons = { jump = math.random() < 1 / (2 * rate) } }
end

local function judge(level, walker, where)
  local x, y, z = walker.c:position()
  local clearance = level:clearance(x, y + RADIUS, y + walker.c:height() - RADIUS, z, RADIUS)
  H.within(where .. ", clearance", clearance, RADIUS - TOLERANCE, RADIUS + TOLERANCE)
  local stride = math.sqrt((x - walker.x) ^ 2 + (y - walker.y) ^ 2 + (z - walker.z) ^ 2)
  -- A longer stride may fairly have gone round a corner.
  if stride < 2 * RADIUS then
    H.equal(where .. ", crossed a face", level:crosses(walker.x, walker.y + 0.75, walker.z, x, y + 0.75, z), false)
  end
  walker.x, walker.y, walker.z = x, y, z
  return stride
end

local function soak(level, trial)
  local world = H.world { tick_rate = trial.tick_rate, speed = trial.speed }
  world:add_mesh { vertices = level.vertices, indices = level.indices }
  local walkers, distance = {}, 0
  for i = 1, WANDERERS do
    local x, y, z = level:standing_place()
    walkers[i] = { c = world:spawn { position = { x, y, z } }, x = x, y = y, z = z }
  end
  for tick = 1, trial.ticks do
    for _, walker in ipairs(walkers) do steer(walker, tick, trial.tick_rate) end
    world:step()
    local events = H.events(world)
    H.equal("stuck and crushed events", #events.stuck + #events.crushed, 0)
    for _, walker in ipairs(walkers) do
      distance = distance + judge(level, walker, ("%d Hz, tick %d"):format(trial.tick_rate, tick))
      if walker.y < level.lowest - 2 then
        walker.x, walker.y, walker.z = level:standing_place()
        walker.c:teleport(walker.x, walker.y, walker.z)
        walker.c:set_velocity(0, 0, 0)
      end
    end
  end
  H.within("mean speed", distance / WANDERERS / trial.ticks * trial.tick_rate, 1, math.huge)
end

for seed, row in ipairs(H.manifest "levels") do
  if row.file:find "%.obj$" and row.up == "y" then
    H.case("never inside or through " .. row.file, function()
      math.randomseed(seed)
      local level = Level.read(row.path, tonumber(row.scale))
      for _, trial in ipairs(TRIALS) do soak(level, trial) end
    end)
  end
end

H.finish()
