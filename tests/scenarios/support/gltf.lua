-- Writes small glTF files for tests, from nodes that hold their meshes, children and keys in place.
local G = {}

local BOX_CORNERS = {
  1, 3, 4, 1, 4, 2, 5, 6, 8, 5, 8, 7, 1, 2, 6, 1, 6, 5, 3, 7, 8, 3, 8, 4, 1, 5, 7, 1, 7, 3, 2, 4, 8, 2, 8, 6,
}
local TYPES = { "SCALAR", nil, "VEC3", "VEC4" }
local FLOAT, UNSIGNED_INT, LINES = 5126, 5125, 1
local PACKED_AT_ONCE = 200

--- A mesh is a list of primitives: `{ vertices, indices, material, edges }`, with indices from 1.
function G.box(x, y, z, material)
  local vertices = {}
  for i = 0, 7 do
    table.move({ x * (i % 2 - 0.5), y * (i // 2 % 2 - 0.5), z * (i // 4 - 0.5) }, 1, 3, 3 * i + 1, vertices)
  end
  return { { vertices = vertices, indices = BOX_CORNERS, material = material } }
end

--- A floor whose top is at 0.
function G.floor() return { name = "Floor", mesh = G.box(100, 1, 100), translation = { 0, -0.5, 0 } } end

function G.turn(axis, degrees)
  local rotation = { 0, 0, 0, math.cos(math.rad(degrees) / 2) }
  rotation[("xyz"):find(axis)] = math.sin(math.rad(degrees) / 2)
  return rotation
end

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return type(value) == "number" and ("%.17g"):format(value) or tostring(value) end
  local items = {}
  for i, item in ipairs(value) do items[i] = json(item) end
  if items[1] or next(value) == nil then return "[" .. table.concat(items, ",") .. "]" end
  for key, item in pairs(value) do items[#items + 1] = json(key) .. ":" .. json(item) end
  table.sort(items)
  return "{" .. table.concat(items, ",") .. "}"
end

local Writer = {}
Writer.__index = Writer

function Writer:add(list, item)
  table.insert(self.root[list], item)
  return #self.root[list] - 1
end

function Writer:accessor(numbers, width, are_indices)
  local start = self.size
  for at = 1, #numbers, PACKED_AT_ONCE do
    local some = table.move(numbers, at, math.min(at + PACKED_AT_ONCE - 1, #numbers), 1, {})
    for i = 1, are_indices and #some or 0 do some[i] = some[i] - 1 end
    table.insert(self.bytes, string.pack("<" .. (are_indices and "I4" or "f"):rep(#some), table.unpack(some)))
  end
  self.size = start + 4 * #numbers
  return self:add("accessors", {
    bufferView = 0, byteOffset = start, count = #numbers // width, type = TYPES[width],
    componentType = are_indices and UNSIGNED_INT or FLOAT,
  })
end

--- The place in a list of what `make` gives for a key, which is made once.
function Writer:once(list, key, make)
  self.made[key] = self.made[key] or self:add(list, make())
  return self.made[key]
end

function Writer:mesh(mesh)
  local primitives = {}
  for i, part in ipairs(mesh) do
    local name = part.material
    primitives[i] = {
      attributes = { POSITION = self:accessor(part.vertices, 3) }, indices = self:accessor(part.indices, 1, true),
      material = name and self:once("materials", name, function() return { name = name } end),
      mode = part.edges and LINES or nil, targets = part.morph and { { POSITION = self:accessor(part.morph, 3) } },
    }
  end
  return { primitives = primitives, name = mesh.name, extras = mesh.extras, weights = mesh.weights }
end

--- Keys are `{ path, times, values, interpolation, clip }`.
function Writer:animate(index, keys)
  local clip = keys.clip or "clip " .. index
  local animation = self.root.animations[1 + self:once("animations", "animation " .. clip, function()
    return { name = clip, channels = {}, samplers = {} }
  end)]
  table.insert(animation.channels, { sampler = #animation.samplers, target = { node = index, path = keys.path } })
  table.insert(animation.samplers, {
    input = self:accessor(keys.times, 1), interpolation = keys.interpolation,
    output = self:accessor(keys.values, keys.path == "rotation" and 4 or keys.path == "weights" and 1 or 3),
  })
end

function Writer:node(given)
  local node = {}
  local index = self:add("nodes", node)
  for key, value in pairs(given) do node[key] = value end
  node.keys, node.copies, node.children = nil, nil, given.children and {}
  node.mesh = given.mesh and self:once("meshes", given.mesh, function() return self:mesh(given.mesh) end)
  node.extensions = given.copies
    and { EXT_mesh_gpu_instancing = { attributes = { TRANSLATION = self:accessor(given.copies, 3) } } }
  for i, child in ipairs(given.children or {}) do node.children[i] = self:node(child) end
  for _, keys in ipairs(given.keys or {}) do self:animate(index, keys) end
  return index
end

--- The bytes of a .glb file. `edit` may change its JSON, as tables.
function G.glb(nodes, edit)
  local root = { asset = { version = "2.0" }, nodes = {}, meshes = {}, accessors = {}, materials = {}, animations = {} }
  local writer, roots = setmetatable({ root = root, made = {}, bytes = {}, size = 0 }, Writer), {}
  for i, node in ipairs(nodes) do roots[i] = writer:node(node) end
  root.scenes, root.buffers = { { nodes = roots } }, { { byteLength = writer.size } }
  root.bufferViews = { { buffer = 0, byteLength = writer.size } }
  if edit then edit(root) end
  local text = json(root)
  text = text .. (" "):rep(-#text % 4)
  return string.pack("<c4I4I4I4c4", "glTF", 2, 28 + #text + writer.size, #text, "JSON") .. text
    .. string.pack("<I4c4", writer.size, "BIN") .. table.concat(writer.bytes)
end

return G
