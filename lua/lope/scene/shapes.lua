-- The shapes of a node's mesh. Nodes that share a mesh get the same table, and so become instances.
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"

local shapes = {}

local MOST_BAKED_TRIANGLES = 50000000
local NUMBERS_A_BUDGET = 30000
local FLAT_SHARE = 1e-4
local MIRROR = { -1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }

--- As Blender draws an empty.
local EMPTY = { vertices = { -1, -1, -1, 1, 1, 1 }, indices = {} }

local function each_vertex(vertices)
  local at, count = -2, #vertices
  return function()
    at = at + 3
    if at % NUMBERS_A_BUDGET == NUMBERS_A_BUDGET - 2 then host.refresh() end
    if at < count then return { vertices[at], vertices[at + 1], vertices[at + 2] } end
  end
end

local function span(vertices, place)
  local low, high = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  for point in each_vertex(vertices) do
    if place then point = place(point) end
    for i = 1, 3 do
      if point[i] < low[i] then low[i] = point[i] end
      if point[i] > high[i] then high[i] = point[i] end
    end
  end
  return low, high
end

--- The middle and the full lengths of a node's mesh, scaled, in its own frame or in one that is turned by `rotation`.
---@param node scene.Node
---@return number[] center, number[] size
function shapes.bounds(node, rotation)
  local mesh = node.geometry and #node.geometry.vertices > 0 and node.geometry or EMPTY
  local turn = rotation and frames.times(frames.undone(rotation), node.pose.rotation)
  local function place(point)
    point = frames.apply(node.stretch, point, 0)
    return turn and frames.turn(turn, point) or point
  end
  if not mesh.corners then
    local low, high = span(mesh.vertices)
    mesh.corners = {}
    for i = 0, 7 do
      local corner = { (i & 1 == 0 and low or high)[1], (i & 2 == 0 and low or high)[2], (i < 4 and low or high)[3] }
      table.move(corner, 1, 3, 3 * i + 1, mesh.corners)
    end
  end
  local low, high = span(mesh.corners, place)
  local size = frames.along(high, low, -1)
  return frames.along(low, size, 0.5), size
end

--- "Ice.001" gives "Surface.Ice".
local function surface_tag(material)
  local name = material:sub(1, #material - #(material:reverse():match "^%d%d%d+%." or ""))
  return (("Surface." .. name:gsub("[%s%c\"]", "_") .. "."):gsub("%.+", "."):sub(1, -2))
end

--- The tag of a mesh that is all of one material.
---@return string?
function shapes.only_surface(mesh)
  return mesh and mesh.materials and #mesh.materials == 1 and surface_tag(mesh.materials[1]) or nil
end

--- A shape, and the scale to give it. What a scale cannot say is left as a `stretch`, to bake into the vertices.
---@param scene scene.Scene
---@param node scene.Node
---@param type "mesh"|"convex"
---@return table shape, number[]? scale
function shapes.of(scene, node, type)
  local mesh, stretch = assert(node.geometry), node.stretch
  local scale, mirrors = frames.scale_of(stretch), stretch[1] < 0
  local key = mirrors and "mirrored " .. type or type
  mesh.shapes = mesh.shapes or {}
  if scale and mesh.shapes[key] then return mesh.shapes[key], scale end
  scene.baked = scene.baked + (scale and 0 or #mesh.indices // 3)
  if scene.baked > MOST_BAKED_TRIANGLES then
    scene:fail(node, ("a scene's sheared nodes may have at most %d triangles in all"):format(MOST_BAKED_TRIANGLES))
  end
  local shape = { type = type, vertices = mesh.vertices, stretch = not scale and stretch or mirrors and MIRROR or nil }
  if type == "mesh" then
    shape.indices = mesh.indices
    shape.surface_of, shape.surfaces = mesh.material_of, mesh.materials and {}
    for i, material in ipairs(mesh.materials or {}) do shape.surfaces[i] = { surface_tag(material) } end
  end
  if scale then mesh.shapes[key] = shape end
  return shape, scale
end

local function furthest(vertices, measure)
  local most, best = -1, nil
  for point in each_vertex(vertices) do
    local distance = measure(point)
    if distance > most then most, best = distance, point end
  end
  return best, most
end

local function lies_in_a_plane(vertices)
  local first = { vertices[1], vertices[2], vertices[3] }
  local function offset(point) return frames.along(point, first, -1) end
  local function square(v) return frames.dot(v, v) end
  local second, reach = furthest(vertices, function(point) return square(offset(point)) end)
  local third = furthest(vertices, function(point) return square(frames.cross(offset(second), offset(point))) end)
  local normal = frames.unit(frames.cross(offset(second), offset(third)), FLAT_SHARE * reach)
  if not normal then return true end
  local _, depth = furthest(vertices, function(point) return math.abs(frames.dot(normal, offset(point))) end)
  return depth <= FLAT_SHARE * math.sqrt(reach)
end

--- Whether it has no inside, and so no hull.
---@param node scene.Node
function shapes.is_flat(node)
  local mesh, stretch = assert(node.geometry), node.stretch
  if mesh.is_flat == nil then mesh.is_flat = lies_in_a_plane(mesh.vertices) end
  return mesh.is_flat or not frames.scale_of(stretch) and math.abs(stretch[1] * stretch[5] * stretch[9]) < 1e-12
end

--- Whether its vertices are just the corners of its bounds.
---@param node scene.Node
function shapes.is_box(node)
  local center, size = shapes.bounds(node)
  local corners, count = {}, 0
  for point in each_vertex(node.geometry.vertices) do
    local offset, corner = frames.along(frames.apply(node.stretch, point, 0), center, -1), 0
    for i = 1, 3 do
      if math.abs(math.abs(offset[i]) - size[i] / 2) > FLAT_SHARE * size[i] then return false end
      corner = 2 * corner + (offset[i] > 0 and 1 or 0)
    end
    count, corners[corner] = count + (corners[corner] and 0 or 1), true
  end
  return count == 8
end

return shapes
