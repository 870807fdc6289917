-- How long a reload takes: a pack of 100 states, with 1,000 live characters and with none.
local lope = require "lope"

local STATES, CHARACTERS, RELOADS, TARGET_MS = 100, 1000, 200, 10

local function source()
  local lines = { 'local rules = require "lope.rules"', 'rules.extends "base"', 'rules.stat "energy" { regen = 20 }' }
  lines[#lines + 1] = "rules.vars { uses = 0 }"
  for i = 1, STATES do
    lines[#lines + 1] = ([[
rules.state "Skill.Number%d" {
  requires = { "Body.Grounded" },
  forbids = { "Movement.Fly", "Skill" },
  cancels = { "Movement.Crouch" },
  cost = { energy = 5 },
  duration = 0.5,
  enter = function(c) c.vars.uses = c.vars.uses + %d end,
}]]):format(i, i)
  end
  return table.concat(lines, "\n")
end

local function median_ms(characters)
  local text = source()
  local world = assert(lope.new_world { rules = "bench.lua", read = function() return text end })
  world:add_box { center = { 0, -0.5, 0 }, size = { 400, 1, 400 } }
  for i = 1, characters do world:spawn { position = { i % 40, 0, i // 40 } }:command { move = { 0, 1 } } end
  world:step(10)
  local times = {}
  for i = 1, RELOADS do
    -- Every other pack has one more state, so that each reload has to lay the records out anew.
    text = source() .. (i % 2 == 1 and '\nrules.state "Added" {}' or "")
    local start = os.clock()
    assert(world:reload())
    times[i] = (os.clock() - start) * 1000
    world:events()
  end
  world:destroy()
  table.sort(times)
  return times[RELOADS // 2]
end

print(("Reloading a pack of %d states: the median of %d, in CPU time"):format(STATES, RELOADS))
print(("%6.2f ms with no character"):format(median_ms(0)))
print(("%6.2f ms with %d characters (the target is %d ms)"):format(median_ms(CHARACTERS), CHARACTERS, TARGET_MS))
