-- Turns a rig of boxes into the bytes of a .glb file.
local KEYS_A_SECOND = 30
local TYPES = { "SCALAR", nil, "VEC3", "VEC4", [16] = "MAT4" }
local FLOAT, UNSIGNED_SHORT = 5126, 5123

local function json(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
  end
  if type(value) ~= "table" then return ("%.9g"):format(value) end
  local items = {}
  for key, item in pairs(value) do
    items[value[1] and key or #items + 1] = (value[1] and "" or json(key) .. ":") .. json(item)
  end
  if value[1] then return "[" .. table.concat(items, ",") .. "]" end
  table.sort(items)
  return "{" .. table.concat(items, ",") .. "}"
end

local function append(list, ...) table.move({ ... }, 1, select("#", ...), #list + 1, list) end

--- Adds an accessor with a view of its own, and gives its index.
local function add_numbers(file, chunks, numbers, width, component)
  local bytes, low, high = {}, {}, {}
  for i, number in ipairs(numbers) do
    local k = (i - 1) % width + 1
    bytes[i] = string.pack(component == UNSIGNED_SHORT and "<I2" or "<f", number)
    low[k], high[k] = math.min(low[k] or number, number), math.max(high[k] or number, number)
  end
  local chunk, buffer = table.concat(bytes), file.buffers[1]
  append(chunks, chunk)
  append(file.bufferViews, { buffer = 0, byteOffset = buffer.byteLength, byteLength = #chunk })
  buffer.byteLength = buffer.byteLength + #chunk
  append(file.accessors, {
    bufferView = #chunks - 1, componentType = component or FLOAT, count = #numbers // width, type = TYPES[width],
    min = low, max = high,
  })
  return #chunks - 1
end

local function add_box(part, joint, origin, middle, size)
  for face = 0, 5 do
    local axis, side = face // 2, face % 2 - 0.5
    for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } } do
      for k = 0, 2 do
        local across = (k - axis) % 3
        local offset = across == 0 and side or corner[across] * (across == 1 and side or 0.5)
        append(part.POSITION, origin[k + 1] + middle[k + 1] + offset * size[k + 1])
      end
      append(part.JOINTS_0, joint, 0, 0, 0)
      append(part.WEIGHTS_0, 1, 0, 0, 0)
    end
  end
end

--- Adds the joints as nodes, and the boxes as one skinned mesh with a primitive for each colour.
local function add_body(file, add, joints, index_of)
  local origins, binds, parts, skin, primitives = {}, {}, {}, {}, {}
  for i, joint in ipairs(joints) do
    local from, parent = origins[joint.parent] or { 0, 0, 0 }, joint.parent and file.nodes[index_of[joint.parent] + 1]
    local origin = { from[1] + joint.at[1], from[2] + joint.at[2], from[3] + joint.at[3] }
    file.nodes[i], origins[joint.name], skin[i] = { name = joint.name, translation = joint.at }, origin, i - 1
    if parent then parent.children = parent.children or {} end
    append(parent and parent.children or file.scenes[1].nodes, i - 1)
    append(binds, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -origin[1], -origin[2], -origin[3], 1)
    for _, box in ipairs(joint.boxes or {}) do
      local color = box[3]
      if not parts[color] then append(parts, color) end
      parts[color] = parts[color] or { POSITION = {}, JOINTS_0 = {}, WEIGHTS_0 = {} }
      add_box(parts[color], i - 1, origin, box[1], box[2])
    end
  end
  for i, color in ipairs(parts) do
    local part = parts[color]
    file.materials[i] = { pbrMetallicRoughness = { baseColorFactor = { color[1], color[2], color[3], 1 } } }
    primitives[i] = { material = i - 1, attributes = {
      POSITION = add(part.POSITION, 3), JOINTS_0 = add(part.JOINTS_0, 4, UNSIGNED_SHORT),
      WEIGHTS_0 = add(part.WEIGHTS_0, 4),
    } }
  end
  file.meshes, file.skins = { { primitives = primitives } }, { { joints = skin, inverseBindMatrices = add(binds, 16) } }
  append(file.scenes[1].nodes, #file.nodes)
  append(file.nodes, { name = "body", mesh = 0, skin = 0 })
end

--- About Z, then about Y, and last about X.
local function quaternion(turn)
  local a, b, c = math.sin(turn[1] / 2), math.sin(turn[2] / 2), math.sin(turn[3] / 2)
  local p, q, r = math.cos(turn[1] / 2), math.cos(turn[2] / 2), math.cos(turn[3] / 2)
  return a * q * r + p * b * c, p * b * r - a * q * c, p * q * c + a * b * r, p * q * r - a * b * c
end

---@param clip robot.Clip
local function animation_of(clip, add, joints)
  local keys, times, poses = math.max(math.floor(clip.seconds * KEYS_A_SECOND + 0.5), 1), {}, {}
  for key = 0, keys do times[key + 1], poses[key + 1] = clip.seconds * key / keys, clip.pose(key / keys) end
  local animation, input = { name = clip.name, channels = {}, samplers = {} }, add(times, 1)
  for i, joint in ipairs(joints) do
    local places, turns = {}, {}
    for _, pose in ipairs(poses) do
      local own = pose[joint.name] or {}
      append(places, table.unpack(own.at or joint.at))
      append(turns, quaternion(own.turn or { 0, 0, 0 }))
    end
    for _, track in ipairs { { "translation", add(places, 3) }, { "rotation", add(turns, 4) } } do
      append(animation.channels, { sampler = #animation.samplers, target = { node = i - 1, path = track[1] } })
      append(animation.samplers, { input = input, output = track[2] })
    end
  end
  return animation
end

---@param rig robot.Rig
---@param edit fun(file: table)? may change the document before it is written
---@return string
return function(rig, edit)
  local chunks, index_of = {}, {}
  local file = {
    asset = { version = "2.0" }, scene = 0, scenes = { { nodes = {} } }, nodes = {}, materials = {},
    buffers = { { byteLength = 0 } }, bufferViews = {}, accessors = {}, animations = rig.clips[1] and {},
  }
  local function add(...) return add_numbers(file, chunks, ...) end
  for i, joint in ipairs(rig.joints) do index_of[joint.name] = i - 1 end
  add_body(file, add, rig.joints, index_of)
  for i, clip in ipairs(rig.clips) do file.animations[i] = animation_of(clip, add, rig.joints) end
  if edit then edit(file) end
  local text, data = json(file), table.concat(chunks)
  text = text .. (" "):rep(-#text % 4)
  return string.pack("<c4I4I4I4c4", "glTF", 2, 28 + #text + #data, #text, "JSON") .. text
    .. string.pack("<I4c4", #data, "BIN") .. data
end
