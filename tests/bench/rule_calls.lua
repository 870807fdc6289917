-- What a rule function costs: ./run bench rule_calls. A crowd drifts through empty space under each motion in turn.
local lope = require "lope"

local CHARACTERS, TICKS = 1000, 1000

local MOTIONS = {
  { "built in", '"fly"' },
  { "empty", "function() end" },
  { "small", "function(c) if c.speed > 100 then c:jump() end end" },
  { "glide", "function(c) c.velocity = c.forward * 6 - c.up * 1.5 end" },
}

local function measure(motion)
  local source = 'local rules = require "lope.rules"; rules.extends "base"'
    .. 'rules.state "Drift" { auto = true, motion = '
  local world = assert(lope.new_world { rules = "drift.lua", read = function() return source .. motion .. " }" end })
  for i = 1, CHARACTERS do world:spawn { position = { i, 0, 0 } } end
  world:step(60)
  local times = {}
  for tick = 1, TICKS do
    world:events()
    local start = os.clock()
    world:step()
    times[tick] = os.clock() - start
  end
  world:destroy()
  table.sort(times)
  return times[TICKS // 2] * 1e6, times[TICKS * 99 // 100] * 1e6
end

print(("%d characters, processor time of a tick"):format(CHARACTERS))
print(("%-10s %12s %20s"):format("motion", "median", "99th percentile"))
for _, motion in ipairs(MOTIONS) do print(("%-10s %9.0f µs %17.0f µs"):format(motion[1], measure(motion[2]))) end
