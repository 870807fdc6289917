-- Samples clips and mixes them. A pose has, for each node that it changes, some of `position`, `rotation` and `scale`.
local poses = {}

---@alias rig.Pose table<integer, table<string, number[]>>

---@class rig.Channel
---@field node integer
---@field path string
---@field interpolation "step"|"linear"|"cubic"
---@field times number[]
---@field values? number[]

---@class rig.Clip
---@field name string
---@field seconds number
---@field channels rig.Channel[]

local PATHS = { "position", "rotation", "scale" }

--- Four numbers are a rotation, which goes the short way round at an even pace.
local function between(a, b, share)
  local from, to, dot = 1 - share, share, a[4] and a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4]
  if dot and math.abs(dot) < 0.999 then
    local angle = math.acos(math.abs(dot))
    from, to = math.sin(from * angle) / math.sin(angle), math.sin(to * angle) / math.sin(angle)
  end
  if dot and dot < 0 then to = -to end
  return { a[1] * from + b[1] * to, a[2] * from + b[2] * to, a[3] * from + b[3] * to, dot and a[4] * from + b[4] * to }
end

---@param channel rig.Channel
local function value_at(channel, index)
  local values, width = channel.values or {}, channel.path == "rotation" and 4 or 3
  local at = (index - 1) * width
  return { values[at + 1], values[at + 2], values[at + 3], width == 4 and values[at + 4] or nil }
end

--- A cubic key is three values: the slope that arrives, the value, and the slope that leaves.
local function along_curve(channel, key, t, span)
  local value, leaving = value_at(channel, 3 * key - 1), value_at(channel, 3 * key)
  if t == 0 then return value end
  local arriving, goal = value_at(channel, 3 * key + 1), value_at(channel, 3 * key + 2)
  for i = 1, #value do
    local slopes = span * t * (1 - t) * (leaving[i] * (1 - t) - arriving[i] * t)
    value[i] = value[i] + (goal[i] - value[i]) * t * t * (3 - 2 * t) + slopes
  end
  return value
end

---@param channel rig.Channel
local function sample_channel(channel, seconds)
  local times = channel.times
  local key, last = 1, #times
  while key < last do
    local middle = math.ceil((key + last) / 2)
    if times[middle] <= seconds then key = middle else last = middle - 1 end
  end
  local span = key < #times and times[key + 1] - times[key] or 0
  local share = span > 0 and math.max(seconds - times[key], 0) / span or 0
  if channel.interpolation == "cubic" then return along_curve(channel, key, share, span) end
  if share == 0 or channel.interpolation == "step" then return value_at(channel, key) end
  return between(value_at(channel, key), value_at(channel, key + 1), share)
end

---@param channels rig.Channel[]
---@param seconds number
---@return rig.Pose
function poses.sample(channels, seconds)
  local pose = {}
  for _, channel in ipairs(channels) do
    if channel.values then
      pose[channel.node] = pose[channel.node] or {}
      pose[channel.node][channel.path] = sample_channel(channel, seconds)
    end
  end
  return pose
end

--- What either pose leaves out is as the node is at rest.
---@param nodes table[]
---@param from rig.Pose
---@param to rig.Pose
---@param share number
---@return rig.Pose
function poses.mix(nodes, from, to, share)
  local pose = {}
  for index, rest in ipairs(nodes) do
    local a, b = from[index] or rest, to[index] or rest
    pose[index] = a ~= b and not rest.matrix and {} or nil
    for _, path in ipairs(pose[index] and PATHS or {}) do
      pose[index][path] = between(a[path] or rest[path], b[path] or rest[path], share)
    end
  end
  return pose
end

return poses
