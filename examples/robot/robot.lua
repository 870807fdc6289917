-- A robot of boxes, 1.8 m tall, and its clips. It faces +Z, as a glTF character should, so its left is +X.
local THIGH, SHIN, ANKLE, HIPS = 0.42, 0.42, 0.08, 0.92
local METAL, JOINT, VISOR = { 0.85, 0.33, 0.06 }, { 0.06, 0.08, 0.13 }, { 0.3, 0.85, 0.95 }

---@class robot.Joint
---@field name string
---@field parent? string
---@field at number[] In its parent's frame.
---@field boxes? number[][][] Each has a middle and a size, in the joint's frame, and a colour.

---@class robot.Clip
---@field name string
---@field seconds number
---@field pose fun(share: number): table<string, { at: number[]?, turn: number[]? }> A turn is about X, Y and Z.

---@class robot.Rig
---@field joints robot.Joint[] Each after its parent.
---@field clips robot.Clip[]

local function joints()
  local list = {
    { name = "root", at = { 0, 0, 0 } },
    { name = "hips", parent = "root", at = { 0, HIPS, 0 }, boxes = { { { 0, 0, 0 }, { 0.3, 0.14, 0.18 }, JOINT } } },
    { name = "spine", parent = "hips", at = { 0, 0.08, 0 }, boxes = {
      { { 0, 0.08, 0 }, { 0.2, 0.2, 0.14 }, JOINT }, { { 0, 0.32, 0 }, { 0.38, 0.34, 0.22 }, METAL } } },
    { name = "head", parent = "spine", at = { 0, 0.52, 0 }, boxes = {
      { { 0, 0, 0 }, { 0.1, 0.1, 0.1 }, JOINT },
      { { 0, 0.15, 0 }, { 0.22, 0.26, 0.24 }, METAL }, { { 0, 0.17, 0.04 }, { 0.23, 0.07, 0.18 }, VISOR } } },
  }
  for _, side in ipairs { { ".L", 1 }, { ".R", -1 } } do
    local suffix, x = side[1], side[2]
    local function add(name, parent, at, middle, size, color)
      parent = (parent == "hips" or parent == "spine") and parent or parent .. suffix
      list[#list + 1] = { name = name .. suffix, parent = parent, at = at, boxes = { { middle, size, color } } }
    end
    add("thigh", "hips", { 0.1 * x, 0, 0 }, { 0, -0.22, 0 }, { 0.14, 0.38, 0.15 }, METAL)
    add("shin", "thigh", { 0, -THIGH, 0 }, { 0, -0.19, 0 }, { 0.1, 0.44, 0.11 }, JOINT)
    add("foot", "shin", { 0, -SHIN, 0 }, { 0, -0.04, 0.05 }, { 0.12, 0.08, 0.25 }, METAL)
    add("upper_arm", "spine", { 0.24 * x, 0.43, 0 }, { 0.12 * x, 0, 0 }, { 0.32, 0.1, 0.1 }, METAL)
    add("forearm", "upper_arm", { 0.29 * x, 0, 0 }, { 0.13 * x, 0, 0 }, { 0.29, 0.075, 0.075 }, JOINT)
    add("hand", "forearm", { 0.28 * x, 0, 0 }, { 0.07 * x, 0, 0 }, { 0.15, 0.045, 0.1 }, VISOR)
  end
  return list
end

--- Bends a leg so that its ankle is so far ahead of the hips and so far below them, with the foot level.
local function set_leg(pose, suffix, ahead, below)
  local bend = math.acos(math.min(math.sqrt(ahead ^ 2 + below ^ 2) / (THIGH + SHIN), 1))
  local thigh = -math.atan(ahead, below) - bend
  pose["thigh" .. suffix], pose["shin" .. suffix] = { turn = { thigh, 0, 0 } }, { turn = { 2 * bend, 0, 0 } }
  pose["foot" .. suffix] = { turn = { -thigh - 2 * bend, 0, 0 } }
end

--- Lowers an arm from where it rests, swings it forward, and bends its elbow.
local function set_arm(pose, suffix, lowered, forward, elbow)
  local x = suffix == ".L" and 1 or -1
  pose["upper_arm" .. suffix] = { turn = { -forward, 0, -lowered * x } }
  pose["forearm" .. suffix] = { turn = { 0, -elbow * x, 0 } }
end

local function standing(sink, lean)
  local pose = { hips = { at = { 0, HIPS - sink, 0 } }, spine = { turn = { lean, 0, 0 } } }
  for _, suffix in ipairs { ".L", ".R" } do
    set_leg(pose, suffix, 0, HIPS - sink - ANKLE)
    set_arm(pose, suffix, 1.4, 0, 0.25)
  end
  return pose
end

--- A loop in place. A foot is down for the share `down` of it, and goes back at `speed` meanwhile. The left is first.
local function gait(name, seconds, speed, down, sink, lift)
  local function pose_at(share)
    local pose, reach = standing(sink, speed / 25), speed * seconds * down
    for suffix, own in pairs { [".L"] = share % 1, [".R"] = (share + 0.5) % 1 } do
      local swing = math.max(own - down, 0) / (1 - down)
      local ahead = reach * (own < down and 0.5 - own / down or -0.5 * math.cos(swing * math.pi))
      set_leg(pose, suffix, ahead, HIPS - sink - ANKLE - lift * math.sin(swing * math.pi))
      set_arm(pose, suffix, 1.4, -math.sqrt(speed / 8) * math.cos(2 * math.pi * own), speed / 3)
    end
    return pose
  end
  return { name = name, seconds = seconds, pose = pose_at }
end

local function breathing(share) return standing(0.02 - 0.01 * math.cos(2 * math.pi * share), 0) end

local function falling()
  local pose = standing(0, 0.1)
  set_leg(pose, ".L", 0.2, 0.6)
  set_leg(pose, ".R", -0.15, 0.72)
  for _, suffix in ipairs { ".L", ".R" } do set_arm(pose, suffix, 0.7, 0.3, 0.7) end
  return pose
end

--- It draws back for a quarter of the time, covers 2 m in the next half, and holds.
local function lunging(share)
  local thrust = math.min(math.max(2 * share - 0.5, 0), 1)
  local pose = standing(0.2 * thrust, 0.35 * thrust)
  pose.root = { at = { 0, 0, 2 * thrust * thrust * (3 - 2 * thrust) } }
  set_leg(pose, ".L", 0.4 * thrust, 0.84 - 0.2 * thrust)
  set_leg(pose, ".R", -0.5 * thrust, 0.84 - 0.2 * thrust)
  set_arm(pose, ".R", 1.4, 2.4 * thrust - 2 * math.min(share, 0.25), 1.2 * (1 - thrust))
  return pose
end

--- A quarter of a circle of 1 m, to its left.
local function turning(share)
  local pose, angle = standing(0.05, 0), share * math.pi / 2
  pose.root = { at = { 1 - math.cos(angle), 0, math.sin(angle) }, turn = { 0, angle, 0 } }
  return pose
end

---@return robot.Rig
return function()
  return {
    joints = joints(),
    clips = {
      { name = "Idle", seconds = 2, pose = breathing },
      gait("Walk", 1, 1.4, 0.55, 0.1, 0.12),
      gait("Run", 0.6, 4.5, 0.3, 0.11, 0.35),
      { name = "Fall", seconds = 1, pose = falling },
      { name = "Lunge", seconds = 0.8, pose = lunging },
      { name = "Turn", seconds = 1, pose = turning },
    },
  }
end
