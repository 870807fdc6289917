-- A pose for each way of moving. It goes by the motion and not by any state's name, so it suits every pack. Under a
-- motion that is written in Lua, a few clips have poses of their own.
--
-- Places are for a figure 1.8 m tall, from its feet: to the right, up and forward.

---@class playtest.Pose
---@field hips playtest.Vector
---@field lean number of the spine, forward, in radians
---@field feet playtest.Vector[] left and right
---@field hands playtest.Vector[] left and right, from the neck

---@class playtest.Stance
---@field phase number radians through the stride
---@field speed number metres a second
---@field way playtest.Vector of travel, 1 long
---@field squat number how far the hull is lowered
---@field rising boolean

---@param limbs fun(side: number): playtest.Vector, playtest.Vector a foot and a hand; the side is -1 or 1
---@return playtest.Pose
local function pose(hips, lean, limbs)
  local left_foot, left_hand = limbs(-1)
  local right_foot, right_hand = limbs(1)
  return { hips = hips, lean = lean, feet = { left_foot, right_foot }, hands = { left_hand, right_hand } }
end

---@type table<string, fun(stance: playtest.Stance): playtest.Pose>
local poses = {}

function poses.walk(stance)
  local effort = math.min(stance.speed / 7, 1)
  local stride, squat = math.min(stance.speed * 0.2, 0.3 + 0.22 * effort), stance.squat
  local lean = 0.3 * effort * stance.way[3] + math.min(squat * 1.3, 1)
  local height = math.max(0.92 - 0.12 * stride - squat * 0.75 + 0.05 * stride * math.cos(2 * stance.phase), 0.2)
  return pose({ 0, height, -0.35 * math.min(squat, 0.7) }, lean, function(side)
    local swing, lift = side * math.sin(stance.phase) * stride, math.max(side * math.cos(stance.phase), 0) * stride
    return { side * 0.11 + swing * stance.way[1] * 0.6, 0.07 + lift * 0.7, swing * stance.way[3] },
      { side * 0.28, -0.6 + 0.28 * effort + 0.3 * squat, 0.06 + 0.08 * effort - swing * 0.65 }
  end)
end

function poses.fall(stance)
  local tuck = stance.rising and 0.25 or 0.08
  return pose({ 0, math.max(0.92 - stance.squat * 0.85, 0.3), 0 }, 0.12 + stance.squat, function(side)
    return { side * 0.13, 0.12 + tuck + side * tuck * 0.6, side * 0.22 - 0.05 },
      { side * 0.55, stance.rising and -0.35 or 0.05, -side * 0.15 }
  end)
end

function poses.swim(stance)
  local flat = math.min(stance.speed / 2, 1)
  return pose({ 0, 0.9 + 0.3 * flat, -0.4 * flat }, 0.15 + flat, function(side)
    local kick = side * math.sin(stance.phase * 2) * 0.15
    return { side * 0.14, 0.15 + 0.85 * flat + kick, -1.2 * flat },
      { side * (0.4 + 0.18 * math.sin(stance.phase)), -0.15, 0.25 + 0.25 * math.cos(stance.phase) }
  end)
end

function poses.fly(stance)
  local flat = math.min(stance.speed / 8, 1)
  return pose({ 0, 0.95, -0.2 * flat }, flat, function(side)
    return { side * 0.08, 0.12 + 0.5 * flat, -0.1 - 0.8 * flat }, { side * 0.45, -0.4, -0.3 * flat }
  end)
end

function poses.ladder(stance)
  return pose({ 0, 0.9, -0.05 }, 0.1, function(side)
    local reach = side * math.sin(stance.phase) * 0.18
    return { side * 0.14, 0.28 + reach, 0.2 }, { side * 0.25, 0.15 - reach, 0.26 }
  end)
end

function poses.traversal()
  return pose({ 0, 0.68, -0.15 }, 0.75, function(side)
    return { side * 0.17, 0.16 + side * 0.08, side * 0.25 }, { side * 0.33, -0.42, 0.3 }
  end)
end

function poses.root_motion(stance)
  return pose({ 0, math.max(0.7 - stance.squat * 0.7, 0.25), 0 }, 0.7 * stance.way[3], function(side)
    return { side * (0.12 + 0.3 * math.abs(stance.way[1])), 0.1, (side * 0.45 - 0.15) * stance.way[3] },
      { side * 0.35, -0.3, -0.4 * stance.way[3] }
  end)
end

--- A motion written in Lua could be anything, so the figure just holds its arms out.
function poses.script(stance)
  return pose({ 0, math.max(0.9 - stance.squat * 0.85, 0.25), 0 }, 0.2 + stance.squat, function(side)
    return { side * 0.15, 0.14, side * 0.15 - 0.1 }, { side * 0.72, 0.02, 0.08 }
  end)
end

function poses.hang()
  return pose({ 0, 0.95, 0 }, 0, function(side) return { side * 0.1, 0.15, -0.1 }, { side * 0.06, 0.55, 0.05 } end)
end

poses.shimmy, poses.zipline, poses.rope_swing, poses.free_climb = poses.hang, poses.hang, poses.hang, poses.ladder

return poses
