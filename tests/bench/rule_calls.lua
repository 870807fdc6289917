-- What a rule function costs: ./run bench rule_calls. A crowd drifts through empty space under each motion, and
-- the crowds take turns.
local lope = require "lope"

local CHARACTERS, TICKS, TURN_TICKS = 1000, 2000, 20

local MOTIONS = {
  { "fly", '"fly"', forward = 1 }, -- it moves, as the glide does
  { "hover", '"fly"' },
  { "empty", "function() end" },
  { "small", "function(c) if c.speed > 100 then c:jump() end end" },
  { "glide", "function(c) c.velocity = c.forward * 6 - c.up * 1.5 end" },
}

local function crowd(motion, forward)
  local source = 'local rules = require "lope.rules"; rules.extends "base"'
    .. 'rules.state "Drift" { auto = true, motion = '
  local world = assert(lope.new_world { rules = "drift.lua", read = function() return source .. motion .. " }" end })
  for i = 1, CHARACTERS do world:spawn { position = { i, 0, 0 } }:command { move = { 0, forward or 0 } } end
  world:step(60)
  return { world = world, times = {}, bytes = world:counters().rule_bytes, garbage = 0 }
end

local function take_turn(side)
  side.world:step() -- the other crowds have had the processor's cache
  for _ = 1, TURN_TICKS do
    side.world:events()
    local start = os.clock()
    side.world:step()
    side.times[#side.times + 1] = (os.clock() - start) * 1e6
    side.garbage = math.max(side.garbage, math.abs(side.world:counters().rule_bytes - side.bytes))
  end
end

local sides = {}
for i, motion in ipairs(MOTIONS) do sides[i] = crowd(motion[2], motion.forward) end
for _ = 1, TICKS // TURN_TICKS do
  for _, side in ipairs(sides) do take_turn(side) end
end

print(("%d characters, processor time of a tick, and how many times that of the built-in fly"):format(CHARACTERS))
print(("%-10s %18s %18s %18s"):format("motion", "median", "99th percentile", "bytes of garbage"))
local median, high = TICKS // 2, TICKS * 99 // 100
for i, side in ipairs(sides) do
  local times, first = side.times, sides[1].times
  table.sort(times)
  print(("%-10s %9.0f µs %5.2f %9.0f µs %5.2f %18d"):format(MOTIONS[i][1], times[median], times[median] / first[median],
    times[high], times[high] / first[high], side.garbage))
end
