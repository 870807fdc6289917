-- Tells a skeleton's legs and arms by the names that rigs give their joints, or failing that its feet by their place.
local limbs = {}

---@class rig.Limb Places in the nodes.
---@field upper? integer The thigh or the upper arm. It and `lower` are absent where the limb is too short to bend.
---@field lower? integer
---@field tip integer The ankle or the wrist.
---@field beyond? integer The toes or a finger.

local SIDES = { "left", "right" }
limbs.SIDES = SIDES

local KINDS = {
  legs = { tip = { "foot", "ankle" }, upper = { "thigh", "leg" }, lower = { "shin", "calf", "knee", "leg" } },
  arms = { tip = { "hand", "wrist" }, upper = { "arm" }, lower = { "arm", "elbow" } },
}
local HELPERS = { "%f[%a]ik%f[%A]", "control", "ctrl", "target", "pole", "twist", "roll" }

--- In lower case, with a space where a new word starts: "LeftUpLeg" is "left up leg".
local function words_of(node) return (node.name or ""):gsub("(%l)(%u)", "%1 %2"):lower() end

local function has_any(words, patterns)
  for _, pattern in ipairs(patterns) do
    if words:find(pattern) then return true end
  end
  return false
end

local function is_part(node, side, patterns)
  local words = words_of(node)
  return has_any(words, { side, "%f[%a]" .. side:sub(1, 1) .. "%f[%A]" }) and has_any(words, patterns)
    and not has_any(words, HELPERS)
end

--- Parents come first, so this finds a hand before its fingers.
---@param skeleton rig.Skeleton
local function find_tip(skeleton, side, patterns)
  for _, index in ipairs(skeleton.joints) do
    if is_part(skeleton.nodes[index], side, patterns) then return index end
  end
end

--- The lowest joint on that side of a rig that faces +Z, as glTF's should.
---@param skeleton rig.Skeleton
local function find_lowest(skeleton, side)
  local nodes, lowest = skeleton.nodes, nil
  local middle = nodes[skeleton.joints[1]].world[10]
  for _, index in ipairs(skeleton.joints) do
    local world = nodes[index].world
    local is_aside = (world[10] - middle) * (side == "left" and 1 or -1) > 1e-4
    if is_aside and (not lowest or world[11] < nodes[lowest].world[11]) then lowest = index end
  end
  return lowest
end

--- The ancestor of `tip` that is farthest from it and has such a name, short of `below`.
local function find_above(nodes, tip, below, side, patterns)
  local at, found = nodes[tip].parent, nil
  while at and at ~= below do
    if is_part(nodes[at], side, patterns) then found = at end
    at = nodes[at].parent
  end
  return found
end

local function find_beyond(nodes, tip)
  local children = nodes[tip].children or {}
  for _, child in ipairs(children) do
    if has_any(words_of(nodes[child]), { "toe", "ball", "middle" }) then return child end
  end
  return children[1]
end

---@return rig.Limb
local function limb_from(nodes, tip, side, kind)
  local upper = find_above(nodes, tip, nil, side, kind.upper)
  local lower = upper and find_above(nodes, tip, upper, side, kind.lower)
  return { upper = lower and upper, lower = lower, tip = tip, beyond = find_beyond(nodes, tip) }
end

--- Gives the left one and then the right, or none.
---@param skeleton rig.Skeleton
---@param name "legs"|"arms"
---@return rig.Limb[]
function limbs.find(skeleton, name)
  local pair = {}
  for i, side in ipairs(SIDES) do
    local tip = find_tip(skeleton, side, KINDS[name].tip) or name == "legs" and find_lowest(skeleton, side)
    if not tip then return {} end
    pair[i] = limb_from(skeleton.nodes, tip, side, KINDS[name])
  end
  return pair
end

return limbs
