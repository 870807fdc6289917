-- Drives a character round the course, prints what it did, and draws it.
-- Usage: lope run examples/course/tour.lua [PLOT.svg]
package.path = (arg[0]:match "^(.*[/\\])" or "") .. "?.lua;" .. package.path
local lope = require "lope"
local Driver = require "driver"
local course = require "course"
local plot = require "plot"
local script = require "script"

-- Anything briefer, such as the moment in the air when stepping off an edge, is left out of the timeline.
local SHORTEST_SECONDS = 0.1

local HEADER, ROW = "%6s  %-10s %-28s %-7s %6s %6s", "%4.1f s  %-10s %-28s %-7s %6.0f %6.0f"

local function describe(sample) return sample.state .. (sample.action and ": " .. sample.action or "") end
local function alike(a, b) return describe(a) == describe(b) and a.gait == b.gait and a.part == b.part end

---@param samples course.Sample[]
local function print_timeline(samples)
  print(HEADER:format("time", "part", "state", "gait", "energy", "breath"))
  local first, shown = samples[1], {}
  for i, sample in ipairs(samples) do
    local following = samples[i + 1]
    if not (following and alike(following, first)) then
      if sample.time - first.time >= SHORTEST_SECONDS then
        local part = first.part ~= shown.part and first.part or ""
        print(ROW:format(first.time, part, describe(first), first.gait, first.energy, first.breath))
        shown = first
      end
      first = following
    end
  end
end

local world = assert(lope.new_world { rules = "action_rpg" })
course.build(world)
local drive = Driver.new(world, world:spawn(course.part.stairs.start))
script(drive, course)
print_timeline(drive.samples)

local path = arg[1] or "build/course.svg"
local file = assert(io.open(path, "wb"))
assert(file:write(plot(course, drive.samples)))
assert(file:close())
print(("\nThe lap took %.1f s. Its plot is %s"):format(drive.samples[#drive.samples].time, path))
