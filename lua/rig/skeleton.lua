-- A glTF character's joints and clips, in the body's frame: upright along +Y, and facing -Z.
local affine = require "rig.affine"
local limbs = require "rig.limbs"
local lope = require "lope"

local MOST_LISTED = 200

---@class rig.Skeleton
---@field file table As `lope.read_nodes` gives it.
---@field nodes table[]
---@field order integer[] Every node, each after its parent.
---@field joints integer[] Those that a skin has, in the same order.
---@field clips rig.Clip[] Each has a name of its own.
---@field legs rig.Limb[]
---@field arms rig.Limb[]
---@field hips? integer The joint at which the legs meet.
---@field root integer The joint whose travel is the body's.
---@field frame rig.Matrix From the file's frame to the body's.
---@field rest rig.Matrix[] Of each node, in the body's frame.
---@field askew_deg? number How far its feet at rest are turned from the axis that is taken as forward.
---@field size number The greatest distance from the first joint to another.
local Skeleton = {}
Skeleton.__index = Skeleton

--- Some names, for a message.
---@param items { name: string? }[]
---@return string
function Skeleton.list(items)
  local names = {}
  for _, item in ipairs(items) do names[#names + 1] = #names < MOST_LISTED and item.name or nil end
  return names[1] and table.concat(names, ", ") .. (#items > MOST_LISTED and ", ..." or "") or "none with a name"
end

---@param indices integer[]
function Skeleton:names(indices)
  local items = {}
  for i, index in ipairs(indices) do items[i] = self.nodes[index] end
  return Skeleton.list(items)
end

--- A node and all that hangs from it, each after its parent.
---@param top integer
---@return integer[]
function Skeleton:branch(top)
  local branch = { top }
  for _, index in ipairs(branch) do
    for _, child in ipairs(self.nodes[index].children or {}) do branch[#branch + 1] = child end
  end
  return branch
end

--- A node and its ancestors, outermost first.
---@param index integer
---@return integer[]
function Skeleton:line_to(index)
  local upward, line = { index }, {}
  for _, at in ipairs(upward) do upward[#upward + 1] = self.nodes[at].parent end
  for i = #upward, 1, -1 do line[#line + 1] = upward[i] end
  return line
end

--- The last node that is on the way to both, and the next on the way to the second.
---@return integer? fork
---@return integer? onward
function Skeleton:fork(a, b)
  local first, second, shared = self:line_to(a), self:line_to(b), 0
  while first[shared + 1] and first[shared + 1] == second[shared + 1] do shared = shared + 1 end
  return first[shared], second[shared + 1]
end

--- Where a pose puts the nodes, or only those of `order`, each of which comes after its parent.
---@param pose rig.Pose
---@param order integer[]?
---@return rig.Matrix[]
function Skeleton:place(pose, order)
  local placed = {}
  for _, index in ipairs(order or self.order) do
    local rest = self.nodes[index]
    local own = pose[index] or rest
    local matrix = rest.matrix
      or affine.of(own.position or rest.position, own.rotation or rest.rotation, own.scale or rest.scale)
    placed[index] = affine.times(placed[rest.parent] or self.frame, matrix)
  end
  return placed
end

---@private
function Skeleton:list_joints()
  local is_joint = {}
  for _, skin in ipairs(self.file.skins) do
    for _, index in ipairs(skin.joints) do is_joint[index] = true end
  end
  for top, node in ipairs(self.nodes) do
    for _, index in ipairs(node.parent and {} or self:branch(top)) do
      self.order[#self.order + 1] = index
      self.joints[#self.joints + 1] = is_joint[index] and index or nil
    end
  end
end

---@private
function Skeleton:name_clips()
  local taken = {}
  for index, clip in ipairs(self.clips) do
    clip.name = clip.name or ("Clip" .. index)
    while taken[clip.name] do clip.name = clip.name .. "_" .. index end
    taken[clip.name] = true
  end
end

--- A glTF character should face +Z, but its feet know better.
---@private
function Skeleton:face_forward()
  local quarters = 2
  if self.legs[1] then
    local left, right = self.nodes[self.legs[1].tip].world, self.nodes[self.legs[2].tip].world
    local turn = affine.atan2(right[12] - left[12], right[10] - left[10]) / (math.pi / 2)
    quarters = math.floor(turn + 0.5)
    self.askew_deg = 90 * math.abs(turn - quarters)
  end
  self.frame = affine.upright({ 0, 0, 0 }, quarters * math.pi / 2)
  self.rest = self:place {}
  for _, index in ipairs(self.joints) do
    local span = affine.distance(affine.origin(self.rest[index]), affine.origin(self.rest[self.joints[1]]))
    self.size = math.max(self.size, span)
  end
end

local function is_called(node, ...)
  local name = (node.name or ""):lower():match "[^:|]*$"
  for _, pattern in ipairs { ... } do
    if name:find(pattern) then return true end
  end
  return false
end

--- The joints that hang from no other.
---@private
function Skeleton:tops()
  local tops, covered = {}, {}
  for _, index in ipairs(self.joints) do
    tops[#tops + 1] = not covered[index] and index or nil
    for _, below in ipairs(covered[index] and {} or self:branch(index)) do covered[below] = true end
  end
  return tops
end

--- Whether any clip ends with the node away from where it began, in its parent's frame.
---@private
function Skeleton:travels(index)
  local parent = self.rest[self.nodes[index].parent] or self.frame
  for _, clip in ipairs(self.clips) do
    for _, channel in ipairs(clip.channels) do
      if channel.node == index and channel.path == "position" then
        local v, skip = channel.values or {}, channel.interpolation == "cubic" and 3 or 0
        local last = #v - 3 - skip
        local way = affine.direction(parent,
          { v[last + 1] - v[skip + 1], v[last + 2] - v[skip + 2], v[last + 3] - v[skip + 3] })
        if math.sqrt(way[1] ^ 2 + way[3] ^ 2) > 0.1 * self.size then return true end
      end
    end
  end
  return false
end

--- The outermost joint. Exporters put idle ones above the one that travels, and those are passed over.
---@private
---@return integer?
function Skeleton:find_root()
  local tops, likely = self:tops(), {}
  for _, top in ipairs(tops) do
    local is_likely = #tops == 1 or is_called(self.nodes[top], "^root", "root$", "hips", "pelvis")
    likely[#likely + 1] = is_likely and top or nil
  end
  if #likely ~= 1 then return nil end
  local top, line, is_below = likely[1], self:line_to(self.hips or likely[1]), false
  for _, index in ipairs(line) do
    is_below = is_below or index == top
    if self:travels(index) then return is_below and index or top end
    if is_below and is_called(self.nodes[index], "^root$") then return index end
  end
  return top
end

---@private
---@param name string?
---@return string? problem
function Skeleton:choose_root(name)
  for index, node in ipairs(self.nodes) do
    if name and node.name == name then self.root = self.root or index end
  end
  self.root = self.root or not name and self:find_root() or nil
  if self.root then return nil end
  if name then return ('has no joint "%s"; it has: %s'):format(name, self:names(self.joints)) end
  return "its root cannot be told, so name it with --root; its outermost joints are: " .. self:names(self:tops())
end

---@param path string
---@param options { scale: number?, up: "y"|"z"|nil, root: string? }
---@return rig.Skeleton?
---@return string? problem
function Skeleton.read(path, options)
  local file, problem = lope.read_nodes(path, { model = true, scale = options.scale, up = options.up })
  if not file then return nil, problem end
  if file.format ~= "gltf" then return nil, path .. ": a character must be a glTF file (.gltf or .glb)" end
  local self = setmetatable({
    file = file, nodes = file.nodes, clips = file.animations, order = {}, joints = {}, size = 0,
  }, Skeleton)
  self:list_joints()
  self:name_clips()
  if not self.joints[1] then
    return nil, ("%s: has no skin, so export it with its armature; its nodes are: %s; its clips are: %s")
      :format(path, Skeleton.list(self.nodes), Skeleton.list(self.clips))
  elseif not self.clips[1] then
    return nil, ("%s: has no clips, so export it with its animations; its joints are: %s")
      :format(path, self:names(self.joints))
  end
  self.legs, self.arms = limbs.find(self, "legs"), limbs.find(self, "arms")
  self.hips = self.legs[1] and self:fork(self.legs[1].tip, self.legs[2].tip)
  self:face_forward()
  problem = self:choose_root(options.root)
  if problem then return nil, path .. ": " .. problem end
  return self
end

return Skeleton
