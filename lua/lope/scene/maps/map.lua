-- Maps the nodes of a Tiled map or an LDtk project to things.
local add_layer = require "lope.scene.maps.layers"
local colliders = require "lope.scene.colliders"
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local properties = require "lope.scene.properties"
local Roles = require "lope.scene.maps.roles"
local things = require "lope.scene.maps.things"
local tiles = require "lope.scene.maps.tiles"

local THINNEST_METRES = 1e-3
local FACING_RIGHT = -math.pi / 2

--- A tile that is an object takes its own shapes along, stretched as it is.
local function parts_of(scene, node, outline)
  if not node.tile then return { { outline = outline, node = node } } end
  local left, bottom, right, top = outlines.bounds(outline)
  local function stretch(x, y) return left + x * (right - left), bottom + y * (top - bottom) end
  local cell = math.tointeger(node.tile) or 0
  local parts = tiles.parts(tiles.find(scene.file, nil, cell), cell)
  for _, part in ipairs(parts) do
    part.outline = outlines.map(part.outline, stretch)
  end
  return parts
end

---@param scene scene.Scene
---@return boolean whether it has a shape
local function add_solid(scene, node, outline)
  local speed, count = properties.number(scene, node, "belt_speed", -1e6, 1e6), 0
  local with = {
    one_way = node.role == "one_way" or nil, tags = things.tags(scene, node),
    surface_velocity = speed and { speed * scene.file.scale, 0, 0 }, mass = colliders.mass(scene, node),
  }
  for _, part in ipairs(parts_of(scene, node, outline)) do
    local solids = outlines.solids(part.outline, part.node.shape == "polyline")
    things.solids(scene, node, solids, 0, 0, with)
    count = count + #solids
  end
  return count > 0
end

--- The bounds of an object as it lies in the map, and a node for it that is not turned.
local function upright(node, outline)
  return { name = node.name, properties = node.properties }, outlines.bounds(outlines.placed(outline, node))
end

--- What is nothing to lope may be something to the game: a coin, a door, an enemy's beat.
---@param scene scene.Scene
local function add_own(scene, node, outline)
  local tags = properties.tags(scene, node)
  if node.shape == "polyline" and outlines.solids(outline, true)[1] then
    for _, point in ipairs(outline) do point[3] = 0 end
    return scene:add("spline", node, { points = outline, tags = tags })
  end
  local plain, left, bottom, right, top = upright(node, outline)
  scene:add("object", plain, {
    position = { (left + right) / 2, (bottom + top) / 2, 0 }, size = { right - left, top - bottom, 0 }, tags = tags,
  })
end

---@param scene scene.Scene
---@return boolean whether it could be what its role says
local function add_by_role(scene, node, outline)
  local role = node.role
  if role == "solid" or role == "one_way" then return node.shape ~= "text" and add_solid(scene, node, outline) end
  local plain, left, bottom, right, top = upright(node, outline)
  if role == "spawn" then
    scene:add("spawn", plain, { position = { (left + right) / 2, bottom, 0 }, yaw = FACING_RIGHT })
  elseif role == "ladder" and top - bottom >= THINNEST_METRES then
    local spare = math.max(0, scene.hull.radius - (right - left) / 2) -- one that is drawn as a line has no width
    things.ladder(scene, plain, left - spare, bottom, right + spare, top)
  elseif (role == "water" or role == "volume") and math.min(right - left, top - bottom) >= THINNEST_METRES then
    if role == "water" then things.volume(scene, plain, role, left, bottom, right, top) end
    if role == "volume" then things.volume(scene, node, role, outlines.bounds(outline)) end
  else
    return false
  end
  return true
end

---@param scene scene.Scene
---@param roles scene.Roles
local function add_object(scene, roles, node, layer)
  local outline = outlines.of(node)
  local is_marked = node.name or node.class or next(node.properties) or node.shape == "point" or not node.tile
  if not outline[1] then return end
  if node.properties.class == nil then node.properties.class = node.class end
  if node.properties.layer == nil then node.properties.layer = layer.name end
  local kind = scene.mapping.kind_of and scene.mapping.kind_of(scene:prepare(node), scene)
  node.role = kind == "oneway" and "one_way" or kind or node.role
  local own_kind = (scene.mapping.kinds or {})[kind or (node.class or ""):lower()]
  if own_kind then return own_kind(scene:prepare(node), scene) end
  if add_by_role(scene, node, outline) then return roles:use(node.role, node.by) end
  if is_marked then add_own(scene, node, outline) end
end

---@param scene scene.Scene
return function(scene, file)
  local roles = Roles.new(scene)
  for index, node in ipairs(file.nodes) do
    host.refresh()
    local parent = file.nodes[node.parent] or {}
    node.index, node.properties = index, node.properties or {}
    if not node.level then
      node.role, node.by = roles:within(node, node.shape and "object" or "layer", parent.role, parent.by)
    end
    if node.role == "spawn" and node.by ~= parent.by then parent.names_its_spawns = true end
  end
  for _, node in ipairs(file.nodes) do
    host.refresh()
    local parent = file.nodes[node.parent] or {}
    -- A layer called Player often holds more than the player.
    if node.role == "spawn" and node.by == parent.by and parent.names_its_spawns then node.role = nil end
    if node.chunks then add_layer(scene, roles, node) end
    if node.shape then add_object(scene, roles, node, parent) end
  end
  roles:report()
  for _, named in ipairs(file.respelt) do
    scene:note(nil, ("%s is missing, so %s was read, which differs only in letter case"):format(named.written,
      named.path))
  end
  if file.left_out then
    scene:note(nil, "left out, as they lie at another depth or in another world; load each by the option level: "
      .. file.left_out)
  end
  scene.unchecked = true -- those checks walk in three dimensions
end
