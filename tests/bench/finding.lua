-- What `c:nearest` costs as the crowd grows at one density: ./run bench finding. Everyone calls it in every tick.
local lope = require "lope"

local SQUARE_METRES_EACH, RADIUS_METRES, CHARACTER_TICKS = 9, 6, 600000

local PACK = [[local rules = require "lope.rules"; rules.extends "base"; rules.tags { "Team.Enemy" }
  rules.modifier "look" { before_select = function(c) %s end }]]

--- The median processor time of a character's tick, in microseconds.
local function measure(count, body)
  local world <close> = assert(lope.new_world { rules = "finding.lua", read = function() return PACK:format(body) end })
  local side = math.sqrt(count * SQUARE_METRES_EACH)
  world:add_box { center = { side / 2, -0.5, side / 2 }, size = { side + 200, 1, side + 200 } }
  math.randomseed(1)
  for i = 1, count do
    local c = world:spawn { position = { side * math.random(), 0, side * math.random() } }
    c:command { move = { 0, 0.2 }, yaw = 2 * math.pi * math.random() }
    if i % 2 == 0 then c:add_tag "Team.Enemy" end
  end
  world:step(5)
  local times = {}
  for tick = 1, math.min(CHARACTER_TICKS // count, 600) do
    world:events()
    local start = os.clock()
    world:step()
    times[tick] = os.clock() - start
  end
  table.sort(times)
  return times[#times // 2] * 1e6 / count
end

print(("A character's tick, at one for each %g m², half of them tagged"):format(SQUARE_METRES_EACH))
print(("%10s %12s %14s %12s"):format("characters", "empty rule", "with c:nearest", "the call"))
for _, count in ipairs { 1000, 4000, 16000 } do
  local empty, finding = measure(count, ""), measure(count, ('c:nearest("Team.Enemy", %g)'):format(RADIUS_METRES))
  print(("%10d %9.2f µs %11.2f µs %9.2f µs"):format(count, empty, finding, finding - empty))
end
