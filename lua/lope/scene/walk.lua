-- Goes through a file's nodes: finds each one's marks and what carries it, and then maps them.
local colliders = require "lope.scene.colliders"
local frames = require "lope.scene.frames"
local groups = require "lope.scene.groups"
local host = require "lope.scene.host"
local join_pieces = require "lope.scene.pieces"
local marks = require "lope.scene.marks"
local motion = require "lope.scene.motion"
local native = require "lope.native"
local properties = require "lope.scene.properties"

-- Where these do nothing, that is a mistake on any node, or only on one that has a kind.
local OWN_PROPERTIES = { "belt_speed", "drift_speed", "gait" }
local COMMON_PROPERTIES = { "mass", "tags", "up" }

---@param scene scene.Scene
---@param node scene.Node
---@param source string for a note
local function take_word(scene, node, word, source)
  local folded = marks.fold(word)
  if scene.kinds[folded] then
    node.kind = folded
  elseif marks.is_hint(folded) then
    node.kind, node.hint = nil, folded
  else
    return ("%s: %s"):format(source, native.unknown("kind", word, native.sorted_keys(scene.kinds)))
  end
end

local function take_property(scene, node)
  for _, key in ipairs(next(node.properties) and native.sorted_keys(node.properties) or {}) do
    local word = #key == 4 and key:lower() == "lope" and properties.word(scene, node, key)
    local by_name = node.kind
    local problem = word and take_word(scene, node, word, ('property "%s"'):format(key))
    if problem then
      scene:note(node, problem .. ", so it does nothing")
    elseif word and by_name and by_name ~= node.kind then
      scene:note(node, ('is "%s" by its name and "%s" by its property, which wins'):format(by_name, word))
    end
  end
end

--- A game's own mapping has the last word.
local function find_marks(scene, node, read_name, kind_of)
  local found = read_name(node.name or "")
  -- Blender's older OBJ exporter puts the mesh's name after the object's: "Pool-water_Cube.001".
  local object = scene.file.format == "obj" and not found.kind and (node.name or ""):match "^(.*%-%a+[.%d]*)_"
  if object and not found.hint then found = read_name(object) end
  local of_mesh = not (found.kind or found.hint) and node.geometry and node.geometry.name
  node.kind, node.stem = found.kind, found.stem
  node.hint = found.hint or of_mesh and (read_name(of_mesh).hint or ""):match ".*col.*" or nil
  take_property(scene, node)
  if node.class and not node.kind then take_word(scene, node, node.class, "its class") end
  local own_kind = node.kind
  local word = kind_of and kind_of(node, scene)
  local problem = word and take_word(scene, node, tostring(word), "the mapping")
  if problem then scene:fail(node, problem) end
  if found.doubt and not word and node.kind == found.kind then scene:note(node, found.doubt) end
  if not node.kind then node.hull, node.drawn_names = marks.hull(node.name or "") end
  groups.join(node, scene.file.nodes[node.parent], word and node.kind ~= own_kind or false)
end

---@param node scene.Node
---@param parent scene.Node?
local function find_carrier(scene, node, parent)
  local outer = parent and parent.carrier
  local collides = not node.kind or node.kind == "oneway"
  node.motion = not node.skinned and motion.of(scene, node) or nil
  node.mass = collides and (node.geometry or node.children) and colliders.mass(scene, node) or nil
  local moves = node.motion and (node.motion.position or node.motion.rotation or not node.motion.doubts[1])
  node.carrier = (moves or node.mass) and node or not node.skinned and outer or nil
  node.depth = (outer and outer.depth or 0) + 1
  node.doubted = node.motion and node.motion.doubts[1] and node or parent and parent.doubted
  node.outer_doubted = parent and parent.doubted
  if (node.kind == "volume" or node.kind == "water") and node.properties.up then table.insert(scene.turners, node) end
end

--- Parents first, and without what `-noimp` leaves out.
---@return scene.Node[]
local function survey(scene, kind_of)
  local nodes, read_name = scene.file.nodes, marks.reader(scene.kinds)
  local waiting, kept, joined = {}, {}, {}
  for index = #nodes, 1, -1 do
    host.refresh()
    local node, parent = nodes[index], nodes[nodes[index].parent]
    node.index = index
    if not node.outside and (not parent or parent.outside) then waiting[#waiting + 1] = node end
  end
  while waiting[1] do
    host.refresh()
    local node = table.remove(waiting)
    join_pieces(scene.file, node, joined)
    find_marks(scene, scene:prepare(node), read_name, kind_of)
    if node.hint ~= "noimp" then
      node.is_kept, kept[#kept + 1] = true, node
      find_carrier(scene, node, nodes[node.parent])
      for i = #(node.children or {}), 1, -1 do waiting[#waiting + 1] = nodes[node.children[i]] end
    end
  end
  return kept
end

--- Ties each of Unreal's hulls to the mesh whose collision it replaces.
local function pair_hulls(scene, kept, hulls)
  local by_name = {}
  for _, key in ipairs { "stem", "name" } do
    for i = #kept, 1, -1 do
      host.refresh()
      local node = kept[i]
      if node[key] and not node.hull and node.geometry then by_name[node[key]] = node end
    end
  end
  for _, hull in ipairs(hulls) do
    host.refresh()
    for _, name in ipairs(hull.drawn_names) do hull.stands_for = hull.stands_for or by_name[name] end
    local drawn = hull.stands_for
    if not drawn then
      scene:note(hull, ("is a hull for %s, but no mesh has that name; it collides all the same")
        :format(scene.quoted(hull.drawn_names[4])))
    elseif colliders.has_faces(hull) then
      drawn.is_replaced = true
      if hull.carrier ~= hull then hull.carrier = drawn.carrier or hull.carrier end
    end
  end
end

--- Each of a node's instances is mapped as a node of its own.
local function map(scene, node)
  if not node.instances then return scene:map(node) end
  for skipped = 0, #node.instances - 1, 12 do
    host.refresh()
    local copy = native.copy(node)
    copy.pose, copy.stretch = frames.split(frames.multiply(node.world, node.instances, skipped))
    scene:map(copy)
    node.used, node.has_things = copy.used, copy.has_things
  end
end

local function note_unused(scene, node, keys)
  for _, key in ipairs(keys) do
    if not (node.used and node.used[key]) and properties.get(node, key) ~= nil then
      local what = node.kind and ('the kind "%s"'):format(node.kind) or node.has_things and "a collider"
      scene:note(node, ('its property "%s" does nothing on %s'):format(key, what or "a node that does not collide"))
    end
  end
end

local function note_motion(scene, node)
  if node.skinned and scene.file.animations and scene.file.animations[1] then
    scene:note(node, "is bent by a skin, which a collider cannot follow, so it stays as it is at rest")
  end
  local doubted = node.doubted
  while doubted and not doubted.is_told do
    for _, doubt in ipairs(doubted.motion.doubts) do scene:note(doubted, doubt) end
    doubted.is_told, doubted = true, doubted.outer_doubted
  end
end

--- Says what came to nothing, and names a carrier's collider after it if nothing else has its name.
local function review(scene, kept, stock)
  local counts = {}
  for _, node in ipairs(kept) do
    host.refresh()
    if node.body and not node.has_things then
      node.body.def.name, node.body.def.properties = node.name, properties.flat(scene, node)
    end
    if scene.kinds[node.kind] == stock[node.kind] and node.kind ~= "nocol" and next(node.properties) then
      note_unused(scene, node, OWN_PROPERTIES)
      if node.kind and node.kind ~= "spawn" then note_unused(scene, node, COMMON_PROPERTIES) end
    end
    if node.has_things then note_motion(scene, node) end
    if node.name and node.name ~= scene.options.name and (node.has_things or node.body) then
      counts[node.name] = (counts[node.name] or 0) + 1
      if counts[node.name] == 2 then scene:note(node, "several nodes have this name, and world:find gives only one") end
    end
  end
end

---@param scene scene.Scene
---@param stock table<string, scene.Kind> lope's own kinds
---@param kind_of? fun(node: scene.Node, scene: scene.Scene): string?
return function(scene, stock, kind_of)
  motion.hand_out(scene.file)
  local kept, hulls = survey(scene, kind_of), {}
  for _, node in ipairs(kept) do
    host.refresh()
    groups.settle(scene, node)
    hulls[#hulls + 1] = node.hull and node or nil
  end
  if hulls[1] then pair_hulls(scene, kept, hulls) end
  -- Hulls come last, when it is known which collider carries their meshes.
  for _, node in ipairs(kept) do
    host.refresh()
    if not node.hull then map(scene, node) end
  end
  for _, hull in ipairs(hulls) do
    host.refresh()
    map(scene, hull)
  end
  review(scene, kept, stock)
end
