-- Turns a file's animations into the tracks that colliders follow.
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"
local native = require "lope.native"
local properties = require "lope.scene.properties"

local motion = {}

local BLENDS = { step = 0, linear = 1, cubic = 2 }
local STILL = 1e-5 -- exporters write a key for every frame, whether it moves or not
local SLANT, BENT_SHARE = { 3, 5, 7 }, 1e-3

--- Gives each node the channels that name it, in the file's order.
---@param file scene.File
function motion.hand_out(file)
  for number, animation in ipairs(file.animations or {}) do
    for _, channel in ipairs(animation.channels) do
      host.refresh()
      local node = file.nodes[channel.node]
      channel.seconds, channel.clip = animation.seconds, animation.name or ("animation %d"):format(number)
      node.channels = node.channels or {}
      table.insert(node.channels, channel)
    end
  end
end

--- Calls `visit` with each value of each key, and whether that is a slope.
local function each_value(channel, visit)
  local values, width = channel.values, channel.path == "rotation" and 4 or 3
  for i = 0, #values // width - 1 do
    if i % 1000 == 0 then host.refresh() end
    local at = i * width
    local value = { values[at + 1], values[at + 2], values[at + 3], width == 4 and values[at + 4] or nil }
    if visit(value, channel.interpolation == "cubic" and i % 3 ~= 1) then return true end
  end
  return false
end

local function leaves_rest(channel, node)
  local rest = node[channel.path]
  return not (rest and channel.values) or each_value(channel, function(value, is_slope)
    local same, opposite = 0, 0
    for i, number in ipairs(value) do
      local still = is_slope and 0 or rest[i]
      same, opposite = same + math.abs(number - still), opposite + math.abs(number + still)
    end
    return (value[4] and math.min(same, opposite) or same) > STILL
  end)
end

--- Whether turning under a parent's uneven scale changes the node's shape, and so the length of a slanting line in it.
local function is_bent(channel, node, parent)
  local function length_at(rotation)
    local line = frames.apply(parent.world, frames.turn(frames.normalised(rotation), SLANT), 0)
    return math.sqrt(frames.dot(line, line))
  end
  local rest = length_at(node.rotation or frames.UNTURNED)
  return channel.values and each_value(channel, function(value, is_slope)
    return not is_slope and math.abs(length_at(value) - rest) > BENT_SHARE * rest
  end)
end

--- `animate` is true, false, or the name of the one animation to follow.
local function wanted_clip(scene, node)
  local wanted, clips = properties.get(node, "animate"), {}
  for _, channel in ipairs(node.channels or {}) do clips[channel.clip] = true end
  if clips[node.properties.animate] then return node.properties.animate end
  if type(wanted) ~= "string" or not node.channels then return properties.boolean(scene, node, "animate") end
  local names = table.concat(native.sorted_keys(clips), '", "')
  properties.refuse(scene, node, "animate", ('true, false or one of its animations ("%s")'):format(names))
end

---@class scene.Motion
---@field position? table a channel
---@field rotation? table
---@field doubts string[] notes, for a node that turns out to carry something

--- What moves a node: nothing when it stands still, and no channel when the host is to move it.
---@param scene scene.Scene
---@param node scene.Node
---@return scene.Motion?
function motion.of(scene, node)
  if not node.channels and node.properties.animate == nil then return nil end
  local wanted, found, doubts = wanted_clip(scene, node), {}, {}
  if wanted == false then return { doubts = {} } end
  for _, channel in ipairs(node.channels or {}) do
    local path = channel.path
    if (type(wanted) ~= "string" or channel.clip == wanted) and leaves_rest(channel, node) then
      if path == "scale" or path == "weights" then
        doubts[path] = ("an animation changes its %s, which a collider cannot follow, so that stays as at rest")
          :format(path == "scale" and "scale" or "shape")
      elseif found[path] and found[path].clip ~= channel.clip and not doubts.clips then
        doubts.clips = ('has several animations, and follows "%s"; the property "animate" can name another')
          :format(found[path].clip)
      end
      found[path] = found[path] or channel
    end
  end
  if next(found) == nil then return nil end
  local list, parent = {}, scene.file.nodes[node.parent]
  if found.rotation and parent and is_bent(found.rotation, node, parent) then
    doubts.bent = "turns under a parent whose scale is uneven, which stretches it as a collider cannot follow; "
      .. "apply the parent's scale"
  end
  for i, key in ipairs(native.sorted_keys(doubts)) do list[i] = doubts[key] end
  return { position = found.position, rotation = found.rotation, doubts = list }
end

local function put_channel(track, channel, convert)
  local head = channel and { BLENDS[channel.interpolation], channel.seconds, #channel.times } or { 0, 0, 0 }
  table.move(head, 1, 3, #track + 1, track)
  if not channel then return end
  for i = 1, #channel.times do
    if i % 10000 == 0 then host.refresh() end
    track[#track + 1] = channel.times[i]
  end
  each_value(channel, function(value, is_slope)
    value = convert(value, is_slope)
    table.move(value, 1, #value, #track + 1, track)
  end)
end

--- A node's keys are in its parent's frame, which may be scaled or mirrored. A track's are in its carrier's.
---@param node scene.Node
---@param parent number[] that node's matrix
---@param into scene.Pose from the file's frame to the carrier's
---@return number[]? track as src/collide/tracks.h describes it
function motion.track(node, parent, into)
  local moves = node.motion
  if not (moves and (moves.position or moves.rotation)) then return nil end
  local track = {}
  put_channel(track, moves.position, function(value, is_slope)
    if is_slope then return frames.turn(into.rotation, frames.apply(parent, value, 0)) end
    return frames.place(into, frames.apply(parent, value, 1))
  end)
  local pose, stretch = frames.split(parent)
  local function in_file(q) return frames.times(pose.rotation, stretch[1] < 0 and { q[1], -q[2], -q[3], q[4] } or q) end
  local at_rest = in_file(frames.normalised(node.rotation or frames.UNTURNED))
  local own = frames.times(frames.undone(at_rest), node.pose.rotation)
  put_channel(track, moves.rotation, function(value)
    return frames.times(into.rotation, frames.times(in_file(value), own))
  end)
  return track
end

return motion
