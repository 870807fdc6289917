-- The kinds that a designer can give a node. Each is a function that adds what the node stands for.
local colliders = require "lope.scene.colliders"
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"
local lines_of = require "lope.scene.paths"
local marks = require "lope.scene.marks"
local properties = require "lope.scene.properties"
local shapes = require "lope.scene.shapes"

local MOST_SPEED = 1e4
local THINNEST_METRES = 1e-4
local MARGIN_METRES = 1 -- what stands on the floor of a volume may be a little outside it
local UPS = { own = frames.Y, out = "out", ["in"] = "in" }

---@alias scene.Kind fun(node: scene.Node, scene: scene.Scene)

---@type table<string, scene.Kind>
local kinds = {}

--- Whether the rules have the name. A rule set that is still to be written must not keep the level from loading.
---@param scene scene.Scene
local function is_declared(scene, node, name)
  local _, problem = host.check_name(name)
  if not problem then return true end
  scene.awaits_rules = true
  scene:note(node, ("%s, so the volume goes without it"):format(problem))
end

local function add_volume(node, scene, water)
  local center, size = shapes.bounds(node)
  local def = { center = center, size = size, water = water, tags = {} }
  for _, tag in ipairs(properties.tags(scene, node)) do
    def.tags[#def.tags + 1] = is_declared(scene, node, { tag = tag }) and tag or nil
  end
  local gait, up = properties.word(scene, node, "gait"), properties.word(scene, node, "up")
  local speed = properties.number(scene, node, "drift_speed", -MOST_SPEED, MOST_SPEED)
  def.gait = gait and is_declared(scene, node, { gait = gait }) and gait or nil
  def.up = up and (UPS[up:lower()] or properties.refuse(scene, node, "up", '"own", "out" or "in"'))
  -- A map of tiles, which has a `cell`, is seen from the side, and counts in pixels.
  def.drift = speed and (scene.file.cell and { speed * scene.file.scale, 0, 0 } or { 0, 0, -speed })
  if math.min(table.unpack(size)) >= THINNEST_METRES then return scene:add("volume", node, def) end
  scene:note(node, "is flat, and holds nothing, so it is left out; make it a box")
end

function kinds.volume(node, scene) add_volume(node, scene, nil) end
function kinds.water(node, scene) add_volume(node, scene, true) end

--- Whether the node leans in a volume that turns up, and so is meant to.
local function may_lean(node, scene)
  for _, volume in ipairs(frames.is_upright(node.pose.rotation) and {} or scene.turners) do
    host.refresh()
    local center, size = shapes.bounds(volume)
    local place, is_inside = frames.place(frames.inverse(volume.pose), node.pose.position), true
    for i = 1, 3 do is_inside = is_inside and math.abs(place[i] - center[i]) <= size[i] / 2 + MARGIN_METRES end
    if is_inside then return true end
  end
  return false
end

--- The rotation of a node that is stood upright, and what turns its own frame into that.
local function upright(node, scene)
  local rotation = may_lean(node, scene) and node.pose.rotation or frames.of_yaw(frames.yaw(node.pose.rotation))
  return rotation, frames.times(frames.undone(node.pose.rotation), rotation)
end

function kinds.ladder(node, scene)
  local rotation, turn = upright(node, scene)
  local center, size = shapes.bounds(node, rotation)
  if size[3] > 2 * size[1] then
    scene:note(node, "is deeper than it is wide: a climber faces its -Z, which is Blender's +Y, so turn the object")
  end
  if math.min(size[1], size[2]) < THINNEST_METRES then
    return scene:note(node, "has no width or no height, so it is left out")
  end
  local foot = frames.turn(turn, frames.along(center, frames.Y, -size[2] / 2))
  scene:add("ladder", node, { position = foot, rotation = turn, height = size[2], width = size[1] })
end

--- A node's origin, unless its mesh is somewhere else, as in OBJ or once its transform has been applied.
local function foot_of(node, scene)
  if not node.geometry then return frames.ZERO end
  local center, size = shapes.bounds(node)
  local is_near = scene.file.format ~= "obj"
  for i = 1, 3 do is_near = is_near and math.abs(center[i]) <= size[i] / 2 + 0.5 end
  return is_near and frames.ZERO or frames.along(center, frames.Y, -size[2] / 2)
end

function kinds.spawn(node, scene)
  scene:add("spawn", node, { position = foot_of(node, scene), rotation = select(2, upright(node, scene)) })
end

--- Where the children are in the node's frame, in order of name.
---@return { node: scene.Node, position: number[] }[]
local function places_of_children(node, scene, wanted)
  local places, into = {}, frames.inverse(node.pose)
  for index, child in ipairs(scene:children(node)) do
    host.refresh()
    if not wanted or child.kind == wanted then
      local position = frames.place(into, frames.place(child.pose, foot_of(child, scene)))
      places[#places + 1] = { node = child, position = position, key = marks.order(child.name), index = index }
    end
  end
  return scene.sorted(places)
end

function kinds.destination(node, scene)
  local rotation, turn = upright(node, scene)
  local center, size = frames.ZERO, nil
  if node.geometry then center, size = shapes.bounds(node, rotation) end
  local points = {}
  for i, place in ipairs(places_of_children(node, scene, "point")) do
    host.refresh()
    points[i] = {
      position = frames.along(frames.turn(frames.undone(turn), place.position), center, -1),
      enabled = properties.boolean(scene, place.node, "enabled"),
    }
  end
  scene:add("object", node, {
    position = frames.turn(turn, center), rotation = turn, size = size, points = points,
    tags = properties.tags(scene, node),
    acceptance_radius = properties.number(scene, node, "acceptance_radius", 0, 1e6),
    fallback_to_object = properties.boolean(scene, node, "fallback_to_object"),
  })
end

function kinds.point(node, scene)
  local parent = scene.file.nodes[node.parent]
  if parent and (parent.kind == "destination" or parent.kind == "path") then return end
  scene:note(node, "is a point, but not the child of a destination or a path, so it is left out")
end

local function lines_along(node, scene)
  local lines = node.geometry and node.geometry.edges and lines_of(node.geometry) or {}
  for _, line in ipairs(lines) do
    for i, point in ipairs(line.points) do
      host.refresh()
      line.points[i] = frames.apply(node.stretch, point, 0)
    end
  end
  if lines[1] then return lines end
  local points = {}
  for i, place in ipairs(places_of_children(node, scene)) do points[i] = place.position end
  return { points[2] and { points = points } or nil }
end

function kinds.path(node, scene)
  local lines, tags = lines_along(node, scene), properties.tags(scene, node)
  local smooth, closed = properties.boolean(scene, node, "smooth"), properties.boolean(scene, node, "closed")
  if not lines[1] then
    local advice = colliders.has_faces(node) and "it has faces, so mark a copy of the curve that has no bevel"
      or 'tick "Loose Edges" in the exporter'
    scene:note(node, "has neither loose edges nor two children, so it is left out; " .. advice)
  elseif lines[2] then
    scene:note(node, ("has edges that fork or do not join, so it becomes %d splines"):format(#lines))
  end
  for _, line in ipairs(lines) do
    host.refresh()
    scene:add("spline", node, { points = line.points, closed = line.closed or closed, smooth = smooth, tags = tags })
  end
end

function kinds.oneway(node, scene)
  if not node.members then colliders.add(scene, node) end
end

function kinds.nocol() end

return kinds
