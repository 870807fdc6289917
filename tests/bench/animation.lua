-- What a prediction costs, and how far feet slide at a loop's baked speed: ./run bench animation [MODEL...]
-- With no model it measures the two public rigs, where LOPE_SHARED has them.
local lope = require "lope"
local measure = require "rig.measure"
local poses = require "rig.poses"
local Skeleton = require "rig.skeleton"

local ROUNDS, TICKS = 2000, 60
local STEPS, PLANTED_METRES, SLOWEST_SPEED = 240, 0.02, 0.3
local HEAD, ROW = "\n%-40s %6s %8s %11s %12s", "%-40s %6.2f %7.1f%% %10.1f%% %11.1f%%"

local function time_predictions()
  local world <close> = assert(lope.new_world {})
  world:add_box { center = { 0, -0.5, 0 }, size = { 50, 1, 50 } }
  for step = 1, 8 do world:add_box { center = { 0, 0, -2 - 0.3 * step }, size = { 4, 0.3 * step, 0.3 } } end
  local c = assert(world:spawn {})
  c:command { move = { 0, 1 } }
  local copy, predicting, stepping = world:copy(), 0, 0
  for _ = 1, ROUNDS do
    local start = os.clock()
    c:predict(TICKS / 60, 6)
    local middle = os.clock()
    world:step(TICKS)
    predicting, stepping = predicting + middle - start, stepping + os.clock() - middle
    world:events()
    assert(world:rewind(copy))
  end
  print(("One second up stairs: predicted in %.1f µs, stepped in %.1f µs, a ratio of %.2f")
    :format(predicting / ROUNDS * 1e6, stepping / ROUNDS * 1e6, predicting / stepping))
end

--- The ball of a foot is planted while it is near its lowest. Gives how far it ends up from where it landed, and all
--- that it moves to and fro, as shares of the body's travel meanwhile; and the second as a share of the whole loop's.
local function slide(skeleton, clip, measures)
  local frames, drift, wander, planted = {}, 0, 0, 0
  local yaw, stride = math.rad(measures.direction_deg), measures.speed * clip.seconds / STEPS
  for step = 0, STEPS do frames[step] = skeleton:place(poses.sample(clip.channels, clip.seconds * step / STEPS)) end
  for _, leg in ipairs(skeleton.legs) do
    local ball, lowest, sum_x, sum_z = leg.beyond or leg.tip, math.huge, 0, 0
    for step = 0, STEPS do lowest = math.min(lowest, frames[step][ball][11]) end
    for step = 1, STEPS do
      local before, now = frames[step - 1][ball], frames[step][ball]
      if math.max(before[11], now[11]) < lowest + PLANTED_METRES then
        local x, z = now[10] - before[10] - math.sin(yaw) * stride, now[12] - before[12] - math.cos(yaw) * stride
        sum_x, sum_z, wander, planted = sum_x + x, sum_z + z, wander + math.sqrt(x * x + z * z), planted + stride
      end
    end
    drift = drift + math.sqrt(sum_x ^ 2 + sum_z ^ 2)
  end
  return 100 * drift / planted, 100 * wander / planted, 100 * wander / 2 / (stride * STEPS)
end

time_predictions()
local shared = os.getenv "LOPE_SHARED" or "../shared"
for _, path in ipairs(arg[1] and arg or {
  shared .. "/models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", shared .. "/models/kaykit/Knight.glb",
}) do
  local skeleton, problem = Skeleton.read(path, {})
  print(problem or HEAD:format(path:match "[^/]*$", "m/s", "drift", "to and fro", "of the loop"))
  for _, clip in ipairs(skeleton and skeleton.clips or {}) do
    local measures = measure.clip(assert(skeleton), clip)
    if measures.distance < 0.01 and measures.speed > SLOWEST_SPEED then
      print(ROW:format(clip.name, measures.speed, slide(skeleton, clip, measures)))
    end
  end
end
