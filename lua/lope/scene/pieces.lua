-- Gives a node back the mesh that gltfpack has moved to unnamed children, with a scale and an offset to unpack it.
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"

local NUMBERS_A_BUDGET = 30000
local UNSCALED = { 1, 1, 1 }
local NOT_OF_A_PIECE = { "name", "properties", "children", "channels", "instances", "skinned", "matrix" }

---@class scene.Packing
---@field position number[]
---@field scale number[]

---@type scene.Packing
local UNPACKED = { position = frames.ZERO, scale = UNSCALED }

--- Nothing for a node that is more than a mesh, a scale and an offset.
---@return scene.Packing?
local function packing_of(node)
  for _, key in ipairs(NOT_OF_A_PIECE) do
    if node[key] then return nil end
  end
  local scale, turn = node.scale or UNSCALED, node.rotation or frames.UNTURNED
  local is_plain = node.mesh and frames.dot(turn, turn) == 0 and math.min(table.unpack(scale)) > 0
  return is_plain and { position = node.position or frames.ZERO, scale = scale } or nil
end

local function append(into, numbers, convert)
  local count = #into
  for i = 1, #numbers do
    if i % NUMBERS_A_BUDGET == 0 then host.refresh() end
    into[count + i] = convert(numbers[i], i)
  end
end

--- Lists the materials of all the meshes, and that of each triangle.
local function join_materials(whole, meshes)
  local names, places, material_of = {}, {}, {}
  for _, mesh in ipairs(meshes) do
    for _, name in ipairs(mesh.materials or {}) do
      host.refresh()
      if not places[name] then names[#names + 1], places[name] = name, #names + 1 end
    end
    for i = 1, #mesh.indices // 3 do
      if i % NUMBERS_A_BUDGET == 0 then host.refresh() end
      material_of[#material_of + 1] = mesh.materials and places[mesh.materials[mesh.material_of[i]]] or 0
    end
  end
  if names[1] then whole.materials, whole.material_of = names, material_of end
end

---@param packing scene.Packing
local function join(meshes, packing)
  local whole = { vertices = {} }
  for _, key in ipairs { "name", "properties", "indices", "edges", "materials", "material_of" } do
    whole[key] = meshes[1][key]
  end
  if meshes[2] then
    whole.indices, whole.edges = {}, {}
    join_materials(whole, meshes)
  end
  for _, mesh in ipairs(meshes) do
    host.refresh()
    local before = #whole.vertices // 3
    for _, key in ipairs(meshes[2] and { "indices", "edges" } or {}) do
      append(whole[key], mesh[key] or {}, function(index) return before + index end)
    end
    append(whole.vertices, mesh.vertices, function(number, i)
      local axis = (i - 1) % 3 + 1
      return number * packing.scale[axis] + packing.position[axis]
    end)
  end
  return whole
end

--- The pieces of one mesh are packed alike, and have no names. Other unnamed children are objects of their own.
---@param file scene.File
---@param node scene.Node before it is prepared
---@param joined table<integer, table> the meshes made so far, so that nodes which shared a mesh still do
return function(file, node, joined)
  if not node.children or node.instances or node.skinned or not (node.name or node.properties) then return end
  local numbers, others, packing = { node.mesh }, {}, node.mesh and UNPACKED
  for _, index in ipairs(node.children) do
    host.refresh()
    local own = packing_of(file.nodes[index])
    if own and packing and host.digest(own) ~= host.digest(packing) then return end
    packing = packing or own
    table.insert(own and numbers or others, own and file.nodes[index].mesh or index)
  end
  if #others == #node.children then return end
  local meshes = {}
  for i, number in ipairs(numbers) do
    host.refresh()
    meshes[i] = file.meshes[number]
    if numbers[2] and meshes[i].name then return end
  end
  local key = host.digest { numbers, packing }
  joined[key] = joined[key] or join(meshes, packing --[[@as scene.Packing]])
  node.geometry, node.children = joined[key], others[1] and others
end
