-- A Lua host's frame with 1,000 characters, through single calls and through batch calls. Runs under any host's Lua.
local lope = require "lope"

local CHARACTERS, FRAMES, ROUNDS = 1000, 100, 5

local world = assert(lope.new_world {})
world:add_box { center = { 0, -0.5, 0 }, size = { 4000, 1, 4000 } }
local crowd, headings = {}, {}
for i = 1, CHARACTERS do crowd[i], headings[i] = world:spawn { position = { i, 0, 0 } }, i end
local seen = { x = {}, y = {}, z = {}, facing = {} }

local single = {}

function single.command()
  for i = 1, CHARACTERS do crowd[i]:command { move = { 0, 1 }, yaw = headings[i] } end
end

function single.read()
  for i = 1, CHARACTERS do
    seen.x[i], seen.y[i], seen.z[i] = crowd[i]:position()
    seen.facing[i] = crowd[i]:facing()
  end
end

local batch = {}

function batch.command() world:command_all(crowd, { forward = 1, yaw = headings }) end
function batch.read() world:snapshot_all(crowd, seen) end

-- Seconds of processor time that a frame spends in the calls, and in the step.
local function measure(calls)
  local stepping, start = 0, os.clock()
  for _ = 1, FRAMES do
    calls.command()
    local before = os.clock()
    world:step()
    stepping = stepping + os.clock() - before
    calls.read()
  end
  local whole = os.clock() - start
  world:events()
  return (whole - stepping) / FRAMES, stepping / FRAMES
end

local function median_ms(times)
  table.sort(times)
  return times[math.ceil(#times / 2)] * 1000
end

local singly, batched, steps = {}, {}, {}
for round = 1, ROUNDS do
  singly[round] = measure(single)
  batched[round], steps[round] = measure(batch)
end
local slow, quick = median_ms(singly), median_ms(batched)
print(("  %-8s single calls %.3f ms, batch calls %.3f ms, %.1f times less; the step itself %.3f ms"):format(
  rawget(_G, "jit") and "LuaJIT" or _VERSION, slow, quick, slow / quick, median_ms(steps)))
