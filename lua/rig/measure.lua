-- Measures a clip: its root's travel and turn, its footfalls, and the speed at which its feet do not slide.
local affine = require "rig.affine"
local limbs = require "rig.limbs"
local poses = require "rig.poses"

local STEPS_A_SECOND, FEWEST_STEPS, MOST_STEPS = 60, 8, 1000
local FEET_STEPS = 120 -- a sprinter's foot is down for a tenth of a second
local STILL_METRES, STILL_RADIANS = 0.001, 0.001

-- As shares of the skeleton's size.
local PLANTED = 0.012 -- a foot, above its lowest
local LANDED, LIFTED, SUNK = 0.007, 0.014, 0.04 -- a foot, above the floor; and how far a clip may push it through that
local SAME_POSE = 0.02
local SWAY = 0.1 -- hips that end no farther than this from where they began have gone nowhere

local SWAY_RADIANS = math.rad(10)
local MOSTLY = 0.7
local NOWHERE = { 0, 0, 0 }

---@class rig.Measures What `lope bake` writes for a clip. Lengths are in the body's frame as the clip starts.
---@field seconds number
---@field distance number
---@field turn_deg number
---@field speed number
---@field direction_deg number
---@field loops boolean
---@field footfalls { at: number, name: string }[]
---@field path? number[][] x, y, z and the turn in degrees, at even steps of time; absent when the root stays still

--- A function that places only these nodes and their ancestors, at a share of the clip.
---@param skeleton rig.Skeleton
---@param clip rig.Clip
---@param nodes integer[]
local function follower(skeleton, clip, nodes)
  local order, wanted, channels = {}, {}, {}
  for _, node in ipairs(nodes) do
    for _, index in ipairs(wanted[node] and {} or skeleton:line_to(node)) do
      order[#order + 1], wanted[index] = not wanted[index] and index or nil, true
    end
  end
  for _, channel in ipairs(clip.channels) do channels[#channels + 1] = wanted[channel.node] and channel or nil end
  return function(share) return skeleton:place(poses.sample(channels, share * clip.seconds), order) end
end

-- ---- The root

--- Hips bob, sway and twist while the body does not, so of theirs only what lasts to the end is kept.
local function steady_hips(skeleton, clip, path)
  local feet, last = { skeleton.legs[1].tip, skeleton.legs[2].tip }, path[#path]
  local place = follower(skeleton, clip, feet)
  local function lowest(placed) return math.min(placed[feet[1]][11], placed[feet[2]][11]) end
  local sway = SWAY * skeleton.size
  local goes, turns = math.sqrt(last[1] ^ 2 + last[3] ^ 2) > sway, math.abs(last[4]) > SWAY_RADIANS
  local rises = math.abs(last[2]) > sway and (lowest(place(1)) - lowest(place(0))) / last[2] > 0.5
  for _, key in ipairs(path) do
    for k, is_kept in ipairs { goes, rises, goes, turns } do key[k] = is_kept and key[k] or 0 end
  end
end

--- Gives the root's path with its turn in radians, or nil if it stays still; and the frame in which the clip starts.
local function trace_root(skeleton, clip)
  local root, rest = skeleton.root, skeleton.rest
  local place = follower(skeleton, clip, { root })
  local is_hips = root == skeleton.hips and rest[root][11] - rest[skeleton.legs[1].tip][11] > 0.3 * skeleton.size
  local first = place(0)[root]
  -- A root that travels has its own forward. One that stays may be turned only to aim the legs, as for a strafe.
  local travels = affine.distance(affine.origin(first), affine.origin(place(1)[root])) > 10 * STILL_METRES
  local start = is_hips and affine.IDENTITY
    or affine.upright({ first[10], 0, first[12] }, travels and affine.yaw_between(rest[root], first) or 0)
  local into, path, yaw = affine.inverse(start), {}, 0
  local steps = math.min(math.max(math.ceil(clip.seconds * STEPS_A_SECOND - 0.01), FEWEST_STEPS), MOST_STEPS)
  for step = 0, steps do
    local now = place(step / steps)[root]
    yaw = yaw + (affine.yaw_between(first, now) - yaw + math.pi) % (2 * math.pi) - math.pi
    path[step + 1] = affine.direction(into, { now[10] - first[10], now[11] - first[11], now[12] - first[12] })
    path[step + 1][4] = yaw
  end
  if is_hips then steady_hips(skeleton, clip, path) end
  local moves = false
  for k = 1, 4 do
    local most = 0
    for _, key in ipairs(path) do most = math.max(most, math.abs(key[k])) end
    local is_noise = most < (k == 4 and STILL_RADIANS or STILL_METRES)
    for _, key in ipairs(path) do key[k] = is_noise and 0 or k == 4 and math.deg(key[k]) or key[k] end
    moves = moves or not is_noise
  end
  return moves and path or nil, start
end

local measure = {}

--- Where the body is at a share of a clip, in the frame in which the clip is posed.
---@param path number[][]?
---@param start rig.Matrix
---@param share number
---@return rig.Matrix
function measure.body_at(path, start, share)
  if not path then return start end
  local along = share * (#path - 1)
  local before = math.min(math.floor(along), #path - 2)
  local a, b, key = path[before + 1], path[before + 2], {}
  for k = 1, 4 do key[k] = a[k] + (b[k] - a[k]) * (along - before) end
  return affine.times(start, affine.upright(key, math.rad(key[4])))
end

--- Some exporters leave out the last frame of a loop, so the ends may be a frame's move apart.
local function is_loop(skeleton, clip, path, start)
  if clip.seconds == 0 then return false end
  local place = follower(skeleton, clip, skeleton.joints)
  local function farthest(from, to)
    local a, b, most = place(from), place(to), 0
    local back = affine.inverse(measure.body_at(path, start, to))
    back = affine.times(measure.body_at(path, start, from), back)
    for _, joint in ipairs(skeleton.joints) do
      most = math.max(most, affine.distance(affine.origin(a[joint]), affine.place(back, affine.origin(b[joint]))))
    end
    return most
  end
  local frame = math.min(1 / 12 / clip.seconds, 0.1)
  return farthest(0, 1) <= SAME_POSE * skeleton.size + math.min(farthest(0, frame), farthest(1 - frame, 1))
end

-- ---- The feet

--- For each foot and each step of time: its ankle and toes, and how far the lower is above its lowest.
local function trace_feet(skeleton, clip)
  local nodes, feet = {}, {}
  for _, leg in ipairs(skeleton.legs) do nodes[#nodes + 1] = leg.beyond or leg.tip end
  local place = follower(skeleton, clip, nodes)
  local steps = math.min(math.max(math.ceil(clip.seconds * STEPS_A_SECOND), FEET_STEPS), MOST_STEPS)
  for step = 0, steps do
    local placed = place(step / steps)
    for side, leg in ipairs(skeleton.legs) do
      local foot, toes = feet[side] or { lowest = math.huge }, leg.beyond or leg.tip
      local heel_lift = placed[leg.tip][11] - skeleton.rest[leg.tip][11]
      local toe_lift = placed[toes][11] - skeleton.rest[toes][11]
      foot[step + 1] = {
        lift = math.min(heel_lift, toe_lift), on = heel_lift < toe_lift and 1 or 2,
        affine.origin(placed[leg.tip]), affine.origin(placed[toes]),
      }
      feet[side], foot.lowest = foot, math.min(foot.lowest, heel_lift, toe_lift)
    end
  end
  return feet
end

--- The mean, without the tenth at each end: a foot that is only landing or leaving is low too.
local function typical(list)
  table.sort(list)
  local skipped, sum = math.floor(#list / 10), 0
  for i = skipped + 1, #list - skipped do sum = sum + list[i] end
  return list[1] and sum / (#list - 2 * skipped) or 0
end

--- That of the velocities which have a part along a direction, or with none of all; and how many they are.
local function mean_along(velocities, way)
  local xs, zs = {}, {}
  for _, v in ipairs(velocities) do
    if not way or v[1] * way[1] + v[3] * way[3] > 0 then xs[#xs + 1], zs[#zs + 1] = v[1], v[3] end
  end
  return { typical(xs), 0, typical(zs) }, #xs
end

--- The level velocity of a body under which the planted feet would stand still. A foot that is dragged back the
--- other way does not count. Feet that shuffle, as in a fight, give none.
local function velocity_by_feet(skeleton, feet, seconds)
  local velocities, own_means = {}, {}
  for side, foot in ipairs(feet) do
    local own, rate = {}, (#foot - 1) / seconds
    for step = 2, #foot do
      local before, now = foot[step - 1], foot[step]
      if math.max(before.lift, now.lift) <= foot.lowest + PLANTED * skeleton.size then
        local from, to = before[now.on], now[now.on]
        own[#own + 1] = { (from[1] - to[1]) * rate, 0, (from[3] - to[3]) * rate }
        velocities[#velocities + 1] = own[#own]
      end
    end
    own_means[side] = mean_along(own)
  end
  local way = mean_along(velocities)
  local velocity, count = mean_along(velocities, way)
  local apart, speed = affine.distance(own_means[1], own_means[2]), affine.distance(velocity, NOWHERE)
  return count > MOSTLY * #velocities and apart < MOSTLY * speed and velocity or NOWHERE
end

--- A loop is gone through twice, so that a foot which lands as it starts is known to have been lifted.
local function find_footfalls(skeleton, feet, seconds, loops)
  local footfalls = {}
  for side, foot in ipairs(feet) do
    local steps, lifted = #foot - 1, false
    local floor = math.min(math.max(foot.lowest, 0), foot.lowest + SUNK * skeleton.size)
    for step = loops and -steps or 0, loops and steps - 1 or steps do
      local lift = (foot[(step < 0 and step + steps or step) + 1].lift - floor) / skeleton.size
      if lifted and lift <= LANDED and step >= 0 then
        footfalls[#footfalls + 1] = { at = seconds * step / steps, name = limbs.SIDES[side] }
      end
      lifted = lift > (lifted and LANDED or LIFTED)
    end
  end
  table.sort(footfalls, function(a, b) return a.at < b.at or a.at == b.at and a.name < b.name end)
  return footfalls
end

---@param skeleton rig.Skeleton
---@param clip rig.Clip
---@return rig.Measures
---@return rig.Matrix start For `measure.body_at`.
function measure.clip(skeleton, clip)
  local path, start = trace_root(skeleton, clip)
  local seconds, last = clip.seconds, path and path[#path] or { 0, 0, 0, 0 }
  local loops, feet = is_loop(skeleton, clip, path, start), seconds > 0 and trace_feet(skeleton, clip) or {}
  local footfalls, distance = find_footfalls(skeleton, feet, seconds, loops), affine.distance(last, NOWHERE)
  local way, speed = last, distance > 0 and distance / seconds or 0
  if distance < 10 * STILL_METRES and loops and footfalls[1] then
    way = affine.direction(affine.inverse(start), velocity_by_feet(skeleton, feet, seconds))
    speed = affine.distance(way, NOWHERE)
  end
  local has_direction = math.abs(way[1]) + math.abs(way[3]) > 10 * STILL_METRES
  return {
    seconds = seconds, distance = distance, turn_deg = last[4], speed = speed, loops = loops, footfalls = footfalls,
    direction_deg = has_direction and math.deg(affine.atan2(-way[1], -way[3])) or 0, path = path,
  }, start
end

return measure
