-- Maps the nodes of a Tiled map or an LDtk project to things.
local add_layer = require "lope.scene.maps.layers"
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local Roles = require "lope.scene.maps.roles"
local things = require "lope.scene.maps.things"
local tiles = require "lope.scene.maps.tiles"
local traits = require "lope.scene.maps.traits"

--- An object's tile, and its number with the flips.
---@return table, integer
local function tile_of(scene, node)
  local cell = math.tointeger(node.tile) or 0
  return tiles.find(scene.file, nil, cell), cell
end

--- A tile that is an object takes its own shapes along, stretched as it is.
---@return scene.Part[]
local function parts_of(scene, roles, node, outline)
  if not node.tile then
    return { { outline = outline, shape = node.shape, role = node.role, by = node.by, owners = {} } }
  end
  local left, bottom, right, top = outlines.bounds(outline)
  local function stretch(x, y) return left + x * (right - left), bottom + y * (top - bottom) end
  local tile, cell = tile_of(scene, node)
  local parts = tiles.parts(roles, tile, cell, node.role, node.by)
  for _, part in ipairs(parts) do
    part.outline = outlines.map(part.outline, stretch)
  end
  return parts
end

--- An object has one mass, so the first of its colliders carries the others.
---@param list scene.Thing[]
local function join_masses(list, first)
  local body
  for i = first, #list do
    host.refresh()
    local thing, def = list[i], list[i].def
    if def.mass and body then
      local pose = frames.compose(frames.inverse(body.def), def)
      thing.parent, def.position, def.rotation = body, pose.position, pose.rotation
      def.mass, def.name = nil, def.name and def.name .. " part"
    end
    body = body or def.mass and thing
  end
end

--- Sets the node's `is_mapped`, unless it is nothing to lope or only a spawn.
---@param scene scene.Scene
---@param roles scene.Roles
---@return boolean whether any part could be what its role says
local function add_parts(scene, roles, node, outline)
  local layers, is_added, first = traits.owners(scene, scene.file.nodes[node.parent]), false, #scene.things + 1
  for _, part in ipairs(parts_of(scene, roles, node, outline)) do
    if part.role and part.role ~= "nocol" then
      table.insert(part.owners, part.tile and 3 or 1, scene:prepare(node)) -- within its tile, and around the shape
      part.traits = part.role == "spawn" and {} or traits.read(scene, node, part.role, layers, part.owners)
      if things.add(scene, node, part, 0, 0) then
        roles:use(part.role, part.by)
        is_added, node.is_mapped = true, part.role ~= "spawn"
        if part.tile and node.is_mapped then part.tile.is_mapped, part.tile.set.is_mapped = true, true end
      end
    end
  end
  join_masses(scene.things, first)
  return is_added
end

--- What is nothing to lope may be something to the game: a coin, a door, an enemy's beat.
---@param scene scene.Scene
local function add_own(scene, node, outline)
  local tags = traits.read(scene, node, nil, traits.owners(scene, node)).tags or {}
  if node.shape == "polyline" and outlines.solids(outline, true)[1] then
    for _, point in ipairs(outline) do point[3] = 0 end
    return scene:add("spline", node, { points = outline, tags = tags })
  end
  local plain, left, bottom, right, top = things.upright(node, outline)
  scene:add("object", plain, {
    position = { (left + right) / 2, (bottom + top) / 2, 0 }, size = { right - left, top - bottom, 0 }, tags = tags,
  })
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
  -- The shapes of a bat's or a coin's tile are the game's too, whatever they are called.
  local is_games = node.role == "nocol" or not node.role and is_marked
  if (is_games or not add_parts(scene, roles, node, outline)) and is_marked then add_own(scene, node, outline) end
end

---@param scene scene.Scene
return function(scene, file)
  local roles = Roles.new(scene)
  for index, node in ipairs(file.nodes) do
    host.refresh()
    local parent = file.nodes[node.parent] or {}
    node.index, node.properties = index, node.properties or {}
    if node.tile then
      node.role, node.by = tiles.role(roles, tile_of(scene, node), node, parent.role, parent.by)
    elseif not node.level then
      node.role, node.by = roles:within(node, node.shape and "object" or "layer", parent.role, parent.by)
    end
    if node.role == "spawn" and node.by ~= parent.by then parent.names_its_spawns = true end
  end
  for _, node in ipairs(file.nodes) do
    host.refresh()
    local parent = file.nodes[node.parent] or {}
    -- A layer called Player often holds more than the player, and one of tiles that is called Start is a picture.
    if node.role == "spawn" and (node.chunks or node.by == parent.by and parent.names_its_spawns) then
      node.role = nil
    end
    if node.chunks then add_layer(scene, roles, node) end
    if node.shape then add_object(scene, roles, node, parent) end
  end
  roles:report()
  traits.report(scene, file)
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
