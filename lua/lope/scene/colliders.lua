-- The nodes that become colliders: plain meshes, and those with Godot's hints or Unreal's prefixes.
local frames = require "lope.scene.frames"
local properties = require "lope.scene.properties"
local shapes = require "lope.scene.shapes"

local colliders = {}

local MOST_SPEED, MOST_MASS = 1e4, 1e12

-- What becomes of a mesh with one of Godot's other hints.
local OTHER_HINTS = {
  rigid = 'lope moves no rigid body, so it stands still; give it a "mass", and let your engine move it',
  vehicle = "lope has no vehicles, so it stands still",
  wheel = "lope has no vehicles, so it stands still",
  occ = "lope draws nothing, so it is a plain collider",
  navmesh = "lope bakes its own navmesh, so it is left out",
  occonly = "lope draws nothing, so it is left out",
}
OTHER_HINTS.rigidonly = OTHER_HINTS.rigid
local LEFT_OUT = { navmesh = true, occonly = true }

-- The axes along which a capsule may lie, each as a turn of its Y.
local HALF = math.sqrt(0.5)
local LYING = { { 0, 0, -HALF, HALF }, frames.UNTURNED, { HALF, 0, 0, HALF } }

---@param node scene.Node
---@return number?
function colliders.mass(scene, node)
  local mass = properties.number(scene, node, "mass", 0, MOST_MASS)
  return mass ~= 0 and mass or nil
end

--- A hull also takes what was marked on the mesh that it stands for, and any mesh what was on its one-way empty.
---@param scene scene.Scene
---@param node scene.Node
local function common(scene, node, def, is_solid)
  local drawn = node.stands_for
  local tags = table.move(scene.options.tags or {}, 1, #(scene.options.tags or {}), 1, {})
  local sources, group = { node, drawn }, (drawn or node).group
  sources[#sources + 1] = group and group ~= node and group.kind == "oneway" and group or nil
  for _, source in ipairs(sources) do
    for _, tag in ipairs(properties.tags(scene, source)) do tags[#tags + 1] = tag end
    local speed = properties.number(scene, source, "belt_speed", -MOST_SPEED, MOST_SPEED)
    if speed and not def.surface_velocity then
      local into = frames.undone(frames.times(node.pose.rotation, def.rotation or frames.UNTURNED))
      local forward = { 0, 0, -speed }
      def.surface_velocity = source == node and not def.rotation and forward
        or frames.turn(frames.times(into, source.pose.rotation), forward)
    end
    def.one_way = def.one_way or source.kind == "oneway" or nil
  end
  tags[#tags + 1] = is_solid and (shapes.only_surface(node.geometry) or shapes.only_surface(drawn and drawn.geometry))
    or nil
  def.tags, def.mass = tags[1] and tags, colliders.mass(scene, node)
  return def
end

local function add_mesh(scene, node, type)
  if type == "convex" and shapes.is_flat(node) then
    scene:note(node, "is flat, and has no convex hull, so it collides as a mesh")
    type = "mesh"
  end
  local shape, scale = shapes.of(scene, node, type)
  scene:place(node, common(scene, node, { shape = shape, scale = scale }, type == "convex"))
end

local HULLS = {}

function HULLS.ucx(scene, node) add_mesh(scene, node, "convex") end

--- A box that was turned in its mesh, and not as a node, is its own hull.
function HULLS.ubx(scene, node)
  if not shapes.is_box(node) then return add_mesh(scene, node, "convex") end
  local center, size = shapes.bounds(node)
  scene:add("box", node, common(scene, node, { center = center, size = size }, true))
end

function HULLS.usp(scene, node)
  local center, size = shapes.bounds(node)
  scene:add("sphere", node, common(scene, node, { center = center, radius = math.max(table.unpack(size)) / 2 }, true))
end

function HULLS.ucp(scene, node)
  local center, size = shapes.bounds(node)
  local axis = size[2] >= math.max(size[1], size[3]) and 2 or size[1] >= size[3] and 1 or 3
  local radius = math.max(size[axis % 3 + 1], size[(axis + 1) % 3 + 1]) / 2
  local def = { center = center, radius = radius, height = size[axis], rotation = LYING[axis] }
  scene:add("capsule", node, common(scene, node, def, true))
end

--- Godot's exporters say in a property how Blender draws an empty.
local function add_empty(scene, node, mark)
  local drawn_as = node.properties.empty_draw_type
  local _, size = shapes.bounds(node)
  if drawn_as == "CUBE" then return scene:add("box", node, common(scene, node, { size = size }, true)) end
  if drawn_as == "SPHERE" then return HULLS.usp(scene, node) end
  scene:note(node, ('"%s" needs a mesh with faces, and it has none, so it gives no shape'):format(mark))
end

---@param node scene.Node
function colliders.has_faces(node) return node.geometry ~= nil and #node.geometry.indices > 0 end

--- Adds whatever collides of a node, by its hint or prefix.
---@param scene scene.Scene
---@param node scene.Node
function colliders.add(scene, node)
  local hint, mark = node.hint, node.hull and node.hull:upper() .. "_" or node.hint or node.kind
  if OTHER_HINTS[hint] then
    scene:note(node, ('has Godot\'s hint "%s": %s'):format(hint, OTHER_HINTS[hint]))
    if LEFT_OUT[hint] or not colliders.has_faces(node) then return end
  end
  if node.is_replaced then return end
  if not colliders.has_faces(node) then return mark and add_empty(scene, node, mark) end
  if node.hull then return HULLS[node.hull](scene, node) end
  if mark or not scene.options.only_marked then
    add_mesh(scene, node, hint and hint:find "^convcol" and "convex" or "mesh")
  end
end

return colliders
