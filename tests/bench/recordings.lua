-- What a recording takes on disk, and what playing and seeking in it cost: ./run bench recordings.
local lope = require "lope"

local PLATFORMS, TICKS, MOST_MEGABYTES = 300, 3600, 15
local path = os.tmpname()

local function milliseconds(work, ...)
  local start = os.clock()
  work(...)
  return (os.clock() - start) * 1e3
end

local function record(place)
  local world, platforms = assert(lope.new_world { rules = "action_rpg" }), {}
  world:add_box { center = { 0, -10.5, 0 }, size = { 100, 1, 100 } }
  for i = 1, PLATFORMS do platforms[i] = world:add_box { center = { place(i, 0) }, size = { 2, 0.4, 2 } } end
  assert(world:record(path))
  local worst = 0
  for tick = 1, TICKS do
    worst = math.max(worst, milliseconds(function()
      for i, platform in ipairs(platforms) do platform:move(place(i, tick / 60)) end
      world:step()
    end))
  end
  assert(world:stop_recording())
  local file <close> = assert(io.open(path, "rb"))
  return file:seek "end" / 1e6, worst
end

print(("A minute of %d platforms, each moved in every tick"):format(PLATFORMS))
print(("%-30s %6s %15s"):format("", "MB", "worst tick, ms"))
local most = 0
for _, load in ipairs {
  { "to where it is", function(i) return i * 3, 1, 0 end },
  { "along a line", function(i, t) return i * 3 + 1.3 * t, 1, 0.7 * t end },
  { "on a sine", function(i, t) return i * 3, 1, 4 * math.sin(t + i) end },
  { "on three sines", function(i, t) return i * 3 + math.sin(t + i), 2 * math.sin(2 * t), math.cos(3 * t + i) end },
} do
  local megabytes, worst = record(load[2])
  most = math.max(most, megabytes)
  print(("%-30s %6.2f %15.2f"):format(load[1], megabytes, worst))
end

local replay = assert(lope.open_replay(path))
print(("\nA first seek to the end of the last takes %.0f ms"):format(milliseconds(replay.seek, replay, TICKS)))
local worst = 0
for tick = TICKS - 1, TICKS - 120, -1 do worst = math.max(worst, milliseconds(replay.seek, replay, tick)) end
print(("Back from there by one tick, 120 times: %.1f ms at worst"):format(worst))
replay:close()
os.remove(path)

if most >= MOST_MEGABYTES then error "over the budget of 15 MB a minute" end
