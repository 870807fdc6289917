-- What 200 mobs cost the server, while they wander over hills and one node is dug in each second.
local scene = ...

local MOBS, SECONDS, HALF = 200, 20, 32

local function ground(x, z) return math.floor(3 * math.sin(x / 9) + 3 * math.cos(z / 7) + math.sin((x + z) / 3)) end

scene.build(vector.new(-HALF, -16, -HALF), vector.new(HALF - 1, 15, HALF - 1), function(x, y, z)
  return y <= ground(x, z) and "scene:stone" or "air"
end)

local random = PcgRandom(1)
local function somewhere()
  local x, z = random:next(4 - HALF, HALF - 4), random:next(4 - HALF, HALF - 4)
  return vector.new(x, ground(x, z) + 0.5, z)
end

local mobs, ends = {}, { reached = 0 }

local function measure(name, seconds, digs)
  local times, start, until_digging = {}, os.clock(), 0
  while seconds > 0 do
    local step = coroutine.yield()
    seconds, until_digging, times[#times + 1] = seconds - step, until_digging - step, lope.step_seconds()
    for _, mob in ipairs(mobs) do
      if not mob.body.goal then
        ends[mob.result or "none"] = (ends[mob.result or "none"] or 0) + 1
        mob.body:go_to(somewhere())
      end
    end
    if digs and until_digging < 0 then
      until_digging = 1
      minetest.remove_node(vector.offset(somewhere(), 0, -0.5, 0))
    end
  end
  local process, sum = (os.clock() - start) / #times, 0
  table.sort(times)
  for _, time in ipairs(times) do sum = sum + time end
  print(("> %-22s %9.2f ms %9.2f ms %9.2f ms %12.2f ms"):format(name, 1e3 * times[math.ceil(#times / 2)],
    1e3 * sum / #times, 1e3 * times[#times], 1e3 * process))
end

print(("> %-22s %12s %12s %12s %15s"):format("a step of 0.09 s", "mod: median", "mean", "longest", "whole process"))
measure("no mobs", 3)
for i = 1, MOBS do
  local at = somewhere()
  mobs[i] = scene.spawn(at.x, at.y, at.z)
end
measure("the first 5 s, baking", 5)
measure(MOBS .. " mobs", SECONDS)
measure(MOBS .. " mobs and digging", SECONDS, true)
ends.none = nil
for result, count in pairs(ends) do print(("> %s: %d"):format(result, count)) end
