-- The scene as a mapping sees it. It gathers things and notes; commit.lua then gives the things to the world.
local check_def = require "lope.scene.defs"
local colliders = require "lope.scene.colliders"
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"
local motion = require "lope.scene.motion"
local native = require "lope.native"
local properties = require "lope.scene.properties"
local shapes = require "lope.scene.shapes"

local LONGEST_NAME_SHOWN = 200
local POINTS_A_BUDGET = 10000
local MOST_ANCESTORS = 64

--- A collider with no faces, which only carries things.
local NO_SHAPE = { type = "mesh" }

---@class scene.File
---@field format string
---@field scale? number metres for each pixel of a map
---@field nodes scene.Node[]
---@field meshes? table[]
---@field animations? table[]

--- It has what docs/reference/nodes.md lists, and these.
---@class scene.Node
---@field name? string
---@field title? string what a message calls it, if it is a tile or the like and no node
---@field properties table<string, any>
---@field geometry? table its mesh
---@field pose scene.Pose at rest, in the file's frame
---@field stretch number[] the rest of its matrix
---@field kind? string
---@field hint? string Godot's
---@field hull? string Unreal's prefix
---@field stands_for? scene.Node the mesh whose hull it is
---@field is_replaced? boolean by hulls, or by its group
---@field group? scene.Node the marked empty that it belongs to, which may be itself
---@field members? scene.Node[] of such an empty: the meshes below it that have no mark
---@field motion? scene.Motion
---@field carrier? scene.Node the nearest that may move, from itself up
---@field body? scene.Thing of a carrier: the collider that moves
---@field used? table<string, boolean> the properties that a kind has read
---@field [string] any

---@class scene.Thing
---@field def table
---@field node scene.Node
---@field parent? scene.Thing
---@field id? integer once the world has it
---@field mark? integer a digest of all about it
---@field shape? integer a digest of its shape
---@field was_there? boolean after the last load

---@class scene.Scene
---@field options table those of `world:load_scene`, and `path`
---@field file scene.File
---@field kinds table<string, scene.Kind>
---@field mapping scene.Mapping the game's own
---@field things scene.Thing[] parents first
---@field spawns scene.Thing[]
---@field notes string[]
---@field hull { radius: number, height: number } of the world's pack
---@field root scene.Pose
---@field turners scene.Node[] the volumes that have an `up`
---@field awaits_rules? boolean it names what the rules lack
---@field unchecked? boolean set to leave out the checks of ladders and spawns
---@field baked integer the triangles of sheared nodes so far
---@field private noted table<string, boolean>
local Scene = {}
Scene.__index = Scene

---@return scene.Scene
function Scene.new(given, kinds)
  local options = given.options
  local root = { position = options.position, rotation = options.rotation }
  local is_moved = host.digest(root) ~= host.digest(frames.ORIGIN)
  return setmetatable({
    options = options, kinds = kinds, things = {}, spawns = {}, notes = {}, noted = {}, baked = 0, turners = {},
    hull = { radius = given.radius, height = given.height }, root = is_moved and root or frames.ORIGIN,
  }, Scene)
end

--- By `key`, and then by `index`, however long the list is.
---@generic T
---@param list T[]
---@return T[]
function Scene.sorted(list)
  table.sort(list, function(a, b)
    host.refresh()
    return a.key < b.key or a.key == b.key and a.index < b.index
  end)
  return list
end

-- Messages

---@param name string
function Scene.quoted(name)
  if #name > LONGEST_NAME_SHOWN then name = name:sub(1, LONGEST_NAME_SHOWN):match "^(.*)[^\128-\191]" or "" end
  return '"' .. name .. '"'
end

--- Control characters are spelt out, so that a name can neither start a line nor send a terminal a command.
local function about(node, text)
  local subject = node and (node.name and "node " .. Scene.quoted(node.name) or node.index and "node " .. node.index)
  subject = node and node.title or subject
  local line = subject and subject .. ": " .. text or text
  return (line:gsub("%c", function(control) return ("\\%03d"):format(control:byte()) end))
end

---@param node scene.Node?
---@param text string
function Scene:note(node, text)
  local line = about(node, text)
  if not self.noted[line] then self.notes[#self.notes + 1], self.noted[line] = line, true end
end

--- Ends the load. The world keeps what it had.
---@param node scene.Node?
---@param text string
function Scene:fail(node, text) host.fail(("%s: %s"):format(self.options.path, about(node, text))) end

-- Reading

--- Another file, by its path from the level's, and it is watched.
---@return scene.File?, string?
function Scene:read(path) return host.read(native.beside(self.options.path, path)) end

--- Fills in what follows from a node's matrix and mesh.
---@param node table
---@return scene.Node
function Scene:prepare(node)
  if node.pose then return node end
  node.pose, node.stretch = frames.split(not node.skinned and node.world or frames.IDENTITY)
  node.geometry = node.geometry or node.mesh and self.file.meshes[node.mesh]
  node.name, node.properties = node.name or self.options.name, node.properties or {}
  for _, defaults in ipairs { node.geometry and node.geometry.properties or {}, self.options.properties } do
    for key, value in next, defaults do
      if node.properties[key] == nil then node.properties[key] = value end
    end
  end
  return node
end

---@param node scene.Node
---@return scene.Node[]
function Scene:children(node)
  local children = {}
  for _, index in ipairs(node.children or {}) do
    if self.file.nodes[index].is_kept then children[#children + 1] = self.file.nodes[index] end
  end
  return children
end

--- The middle and the full lengths of its mesh, in metres and in its own frame.
---@param node scene.Node
---@return number[] center, number[] size
function Scene:bounds(node) return shapes.bounds(self:prepare(node)) end

-- Adding

---@private
function Scene:keep(def, node, parent)
  local thing = { def = def, node = node, parent = parent }
  table.insert(def.type == "spawn" and self.spawns or self.things, thing)
  return thing
end

--- From the file's frame to that of a carrier.
---@private
---@param carrier scene.Node?
function Scene:into(carrier)
  if carrier then carrier.into = carrier.into or frames.inverse(carrier.pose) end
  return carrier and carrier.into or self.root
end

--- Makes a collider the one with which a node, and all below it, moves.
---@private
---@param node scene.Node
function Scene:embody(node, def)
  local above = self.file.nodes[node.parent]
  local outer = above and above.carrier
  local parent, into = outer and self:body_of(outer, node), self:into(outer)
  local pose = frames.compose(into, node.pose)
  def.position, def.rotation, def.mass = pose.position, pose.rotation, node.mass
  def.track = motion.track(node, above and above.world or frames.IDENTITY, into)
  node.body = self:keep(def, node, parent)
end

---@private
---@param carrier scene.Node
function Scene:body_of(carrier, rider)
  if carrier.depth > MOST_ANCESTORS then
    self:fail(rider, ("has more than %d ancestors that move"):format(MOST_ANCESTORS))
  end
  if not carrier.body then self:embody(carrier, { shape = NO_SHAPE }) end
  return carrier.body
end

--- A def's pose in its node's frame.
---@return scene.Pose
local function own_pose(def)
  local position, rotation = def.position or frames.ZERO, def.rotation or frames.UNTURNED
  if def.yaw then rotation = frames.times(rotation, frames.of_yaw(def.yaw)) end
  if rotation == frames.UNTURNED and frames.dot(position, position) == 0 then return frames.ORIGIN end
  return { position = position, rotation = rotation }
end

--- Adds a checked def, whose pose is in the node's frame.
---@param node scene.Node
function Scene:place(node, def)
  def.name = def.name or node.name
  def.properties = def.properties or properties.flat(self, node)
  local carrier, own = node.carrier, own_pose(def)
  node.has_things = true
  if def.shape and node.mass then def.mass = nil end
  if carrier == node and not node.body and def.shape and own == frames.ORIGIN then return self:embody(node, def) end
  local parent = carrier and self:body_of(carrier, node)
  local in_file = frames.compose(node.pose, own)
  local pose = frames.compose(self:into(carrier), in_file)
  if def.type == "spawn" then def.rest = frames.compose(self.root, in_file) end
  if def.type == "spline" then
    for i, point in ipairs(def.points or {}) do
      if i % POINTS_A_BUDGET == 0 then host.refresh() end
      point.position = frames.place(pose, point.position)
    end
    pose = frames.ORIGIN
  end
  -- A ladder has only a yaw, and an object can only follow a collider exactly.
  local leans = def.type == "ladder" and not frames.is_upright(pose.rotation)
  if leans or def.type == "object" and (parent or self.options.parent) then
    parent = self:keep({ shape = NO_SHAPE, position = pose.position, rotation = pose.rotation }, node, parent)
    pose = frames.ORIGIN
  end
  def.position, def.rotation = pose.position, pose.rotation
  if def.type == "ladder" or def.type == "object" then def.yaw = frames.yaw(pose.rotation) end
  self:keep(def, node, parent)
end

--- Adds a thing in the node's frame, with its name and properties unless the def has others.
---@param type string as in `world:add_TYPE`, or "spawn"
---@param node scene.Node? without one, the file's own frame
---@param def table?
function Scene:add(type, node, def) self:place(self:prepare(node or {}), check_def(type, def or {})) end

--- Adds what a node stands for, by its `kind`, its `hint` and its mesh.
---@param node scene.Node
function Scene:map(node)
  self:prepare(node)
  local kind = self.kinds[node.kind]
  if kind then kind(node, self) else colliders.add(self, node) end
end

return Scene
