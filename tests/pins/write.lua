-- Writes the pinned recordings: one for each shipped pack, one of a solid crowd, and one of walkers.
-- Usage, from the repository's root: lope run tests/pins/write.lua FOLDER. `./run pin` does this.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local course = require "course"
local lope = require "lope"
local scenes = require "support.scenes"

local BURST_SECONDS, LEAST_TRIALS, MOST_TRIALS = 2, 200, 20000
local USUAL_PARTS = { "stairs", "slopes", "lift", "turntable" }
local TICK_RATES = { arena_shooter = 125, competitive_shooter = 64, retro_platformer = 30 }
local HOST_STATES = { "Movement.Fly", "Combat.Attacking", "UI.Open" }

local function new_course(pack)
  local world = assert(lope.new_world { rules = pack, tick_rate = TICK_RATES[pack] })
  return world, course.build(world).move
end

local function press_at_random(c, command, rate)
  if math.random() < 1 / rate then command.move = { math.random(-1, 1), math.random(-1, 3) > 0 and 1 or -1 } end
  if math.random() < 1 / rate then
    command.yaw, command.pitch = command.yaw + math.random() - 0.5, math.random() * 2 - 1.2
  end
  for _, button in ipairs(c:buttons()) do
    if math.random() < (button == "jump" and 4 or command.buttons[button] and 2 or 1) / rate then
      command.buttons[button] = not command.buttons[button]
    end
  end
  c:command(command)
end

--- Does what only a host can.
local function meddle(c)
  for _, state in ipairs(HOST_STATES) do
    if math.random() < 0.03 and table.concat(c:declared_states()):find(state, 1, true) then c:request(state) end
  end
  if math.random() < 0.2 and c:stats()[1] == "breath" then c:set_stat("breath", 0) end
end

--- Plays a fresh character at random from a part's start. Gives the states and traversals that it reached.
local function play_burst(world, move, burst)
  math.randomseed(burst.seed)
  local c, rate, reached = world:spawn(burst.start), world:tick_rate(), {}
  local command, first_tick = { move = { 0, 1 }, yaw = burst.start.yaw, pitch = 0, buttons = {} }, world:tick()
  world:before_tick(function(tick) move(tick - first_tick + 2 * rate) end)
  meddle(c)
  for _ = 1, BURST_SECONDS * rate do
    press_at_random(c, command, rate)
    world:step()
    for _, event in ipairs(world:events()) do
      if event.type == "state_entered" or event.type == "traversal" then reached[event.name] = true end
    end
  end
  c:remove()
  return reached
end

local STARTS = {
  { position = { 27, -3.5, 10 }, yaw = 0 }, -- under water
  { position = { 52.6, 0, 10 }, yaw = math.pi / 2 }, -- at the ladder
  { position = { 45, 0, 0 }, yaw = -math.pi / 2 }, -- under a high ledge
  { position = { 46, 0, 2.5 }, yaw = -math.pi / 2 + 0.1 }, -- along a wall
}
for _, part in ipairs(course.parts) do STARTS[#STARTS + 1] = part.start end

--- Tries bursts until every state of the pack has been reached.
local function try_bursts(pack)
  local world <close>, move = new_course(pack)
  local model, unreached, trials = world:spawn {}, {}, {}
  for _, state in ipairs(model:declared_states()) do unreached[state] = true end
  model:remove()
  while #trials < LEAST_TRIALS or next(unreached) do
    local seed = #trials + 1
    if seed > MOST_TRIALS then error(("nothing reaches %s under %s: add a start"):format(next(unreached), pack)) end
    local usual = course.part[USUAL_PARTS[seed]]
    trials[seed] = { seed = seed, start = usual and usual.start or STARTS[seed % #STARTS + 1] }
    trials[seed].reached = play_burst(world, move, trials[seed])
    for name in pairs(trials[seed].reached) do unreached[name] = nil end
  end
  return trials
end

--- The few bursts that between them reach all that any does, so that a recording stays short.
local function choose_bursts(trials)
  local chosen, covered = {}, {}
  local function gain(burst)
    local count = 0
    for name in pairs(burst.reached) do count = count + (covered[name] and 0 or 1) end
    return count
  end
  while true do
    local best = trials[#chosen + 1]
    for _, burst in ipairs(#chosen < #USUAL_PARTS and {} or trials) do
      if gain(burst) > gain(best) then best = burst end
    end
    if #chosen >= #USUAL_PARTS and gain(best) == 0 then return chosen end
    chosen[#chosen + 1] = best
    for name in pairs(best.reached) do covered[name] = true end
  end
end

local function record(name, pack, play)
  local world <close>, move = new_course(pack)
  assert(world:record(("%s/%s.recording"):format(arg[1], name)))
  play(world, move)
  assert(world:stop_recording())
end

for _, pack in ipairs(scenes.presets()) do
  local bursts = choose_bursts(try_bursts(pack))
  record(pack, pack, function(world, move)
    for _, burst in ipairs(bursts) do play_burst(world, move, burst) end
  end)
end

record("solid_crowd", "action_rpg", function(world)
  for i = 1, 10 do
    local x, z = 39.5 + (i % 2 * 2 - 1) * (2 + i % 3), 10 + (i - 5.5) * 0.65
    local c = world:spawn { position = { x, i == 10 and 3 or 0.2, z }, solid = true }
    c:command { move = { 0, 1 }, yaw = math.atan(x - 39.5, z - 10), buttons = { jump = i % 4 == 0 } }
  end
  world:step(100)
end)

record("walkers", "action_rpg", function(world)
  assert(world:build_navmesh())
  local function place(x, y, z) return world:add_object { position = { x, y, z } } end
  local trips = {
    { from = { 54, 0, 10 }, to = place(49, 4, 10) }, -- up the ladder
    { from = { 30, 0, 0 }, to = place(36.5, 1.2, 0) }, -- by a mantle
    { from = { 35, 1.2, 0 }, to = place(35, 0, 5.5) }, -- by a drop
  }
  for _, trip in ipairs(trips) do
    local c = world:spawn { position = trip.from, solid = true }
    local task = c:move_to(trip.to)
    while not task:result() do world:step() end
    assert(task:result() == "reached", task:result())
    c:remove()
  end
end)
