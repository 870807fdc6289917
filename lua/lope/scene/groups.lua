-- A kind on an empty whose meshes are below it, as those of an instance of a collection are in Blender.
local colliders = require "lope.scene.colliders"
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"
local shapes = require "lope.scene.shapes"

local groups = {}

local SCALE_SHARE = 1e-5

-- These mean nothing without a mesh, so they are meant for those below.
local HANDED_DOWN = { nocol = true, oneway = true }
-- An empty has bounds of its own. It takes those of its meshes only where that is true here, and it was not sized.
local TAKES_BOUNDS = { water = true, ladder = true, volume = false }

--- Makes a node a member of the marked empty above it, unless it has a mark of its own.
---@param node scene.Node
---@param parent scene.Node?
---@param is_mapped boolean a game's mapping gave it its kind, and so speaks for each node by itself
function groups.join(node, parent, is_mapped)
  if node.kind or node.hull or is_mapped then
    local leads = not node.geometry and not is_mapped and (HANDED_DOWN[node.kind] or TAKES_BOUNDS[node.kind] ~= nil)
    node.group = leads and node or nil
    return
  end
  local group = parent and parent.group
  node.group = group and (not node.hint or group.kind == "oneway") and group or nil
  if not (group and node.group and colliders.has_faces(node)) then return end
  group.members = group.members or {}
  table.insert(group.members, node)
  node.kind = HANDED_DOWN[group.kind] and group.kind or nil
end

local function may_take_bounds(node)
  local off = frames.along(node.scale or { 1, 1, 1 }, { 1, 1, 1 }, -1)
  if not TAKES_BOUNDS[node.kind] or node.matrix or frames.dot(off, off) > SCALE_SHARE ^ 2 then return false end
  for _, member in ipairs(node.members) do
    host.refresh()
    if member.instances or member.carrier ~= node.carrier then return false end
  end
  return true
end

--- Gives water or a ladder the bounds of its members, which then do not collide, or says that it has not.
---@param scene scene.Scene
---@param node scene.Node
function groups.settle(scene, node)
  if not node.members or HANDED_DOWN[node.kind] then return end
  if not may_take_bounds(node) then
    return scene:note(node, ('is an empty, so its bounds are those of its own cube, and "%s" does nothing to the '
      .. 'meshes below it; mark each of those, with "-col" if it is to be solid'):format(node.kind))
  end
  local corners, into = {}, frames.inverse(node.pose)
  for _, member in ipairs(node.members) do
    host.refresh()
    local center, size = shapes.bounds(member, node.pose.rotation)
    center = frames.along(center, frames.place(into, member.pose.position), 1)
    for _, side in ipairs { -0.5, 0.5 } do table.move(frames.along(center, size, side), 1, 3, #corners + 1, corners) end
    member.is_replaced = true
  end
  node.geometry, node.stretch = { vertices = corners, indices = {} }, frames.IDENTITY
end

return groups
