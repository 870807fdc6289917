-- The things that the parts of a map's objects and tiles become.
local boxes = require "lope.scene.maps.boxes"
local colliders = require "lope.scene.colliders"
local host = require "lope.scene.host"
local native = require "lope.native"
local outlines = require "lope.scene.maps.outlines"
local properties = require "lope.scene.properties"
local STOCK = require "lope.scene.kinds"

local things = {}

local CAP_METRES, THINNEST_METRES = 0.05, 1e-3
local MOST_BELT_SPEED = 1e6
local FACING_RIGHT = -math.pi / 2

--- An object, a tile, or one of a tile's shapes.
---@class scene.Part
---@field outline scene.Outline
---@field shape? string as a node has
---@field role? scene.Role
---@field by? scene.Name what gave it its role
---@field owners table[] its tileset, its tile and its shape, where it has them
---@field traits scene.Traits
---@field tile? table
---@field solids? table[] its colliders, once they have been worked out
---@field with? table their other fields

--- Adds to a list the tags of a collider's own. A tile's class is a surface, as a material is.
---@param tags string[]
---@param traits scene.Traits
---@return string[]?
function things.tags(tags, traits, tile)
  table.move(traits.tags or {}, 1, #(traits.tags or {}), #tags + 1, tags)
  for _, name in ipairs(tile and (tile.groups or { tile.class }) or {}) do
    local surface = "Surface." .. name:gsub("%s", "_")
    tags[#tags + 1] = native.is_name(surface, 100) and surface or nil
  end
  return tags[1] and tags or nil
end

--- A collider's fields, but for its shape.
---@param scene scene.Scene
---@param traits scene.Traits
---@return table
function things.collider(scene, node, traits, tile)
  local named = { name = node.name, index = node.index, properties = traits }
  local speed = properties.number(scene, named, "belt_speed", -MOST_BELT_SPEED, MOST_BELT_SPEED)
  return {
    tags = things.tags(native.copy(scene.options.tags or {}), traits, tile), mass = colliders.mass(scene, named),
    surface_velocity = speed and { speed * scene.file.scale, 0, 0 },
  }
end

--- The bounds of an outline as it lies in the map, and a node for it that is not turned.
---@param outline scene.Outline in the node's frame
---@return table node, number left, number bottom, number right, number top
function things.upright(node, outline)
  return { name = node.name, properties = node.properties }, outlines.bounds(outlines.placed(outline, node))
end

local function moved(part, x, y)
  return outlines.map(part.outline, function(across, up) return across + x, up + y end)
end

---@type table<string, fun(scene: scene.Scene, node: table, part: scene.Part, x: number, y: number): boolean?>
local ADD = {}

function ADD.solid(scene, node, part, x, y)
  part.solids = part.solids or part.shape ~= "text" and outlines.solids(part.outline, part.shape == "polyline") or {}
  part.with = part.with or things.collider(scene, node, part.traits, part.tile)
  for _, solid in ipairs(part.solids) do
    host.refresh()
    local def, center = native.copy(part.with), solid.center or { 0, 0 }
    for key, value in next, solid do def[key] = value end
    def.type, def.center, def.position = nil, nil, { center[1] + x, center[2] + y, 0 }
    def.one_way = part.role == "one_way" or nil
    scene:add(solid.type, node, def)
  end
  return part.solids[1] ~= nil
end
ADD.one_way = ADD.solid

function ADD.spawn(scene, node, part, x, y)
  local plain, left, bottom, right = things.upright(node, moved(part, x, y))
  scene:add("spawn", plain, { position = { (left + right) / 2, bottom, 0 }, yaw = FACING_RIGHT })
  return true
end

--- A ladder's top is a one-way platform, so that one which ends in a hatch can be walked over.
function ADD.ladder(scene, node, part, x, y)
  local outline = moved(part, x, y)
  local plain, left, bottom, right, top = things.upright(node, outline)
  local middle, width = (left + right) / 2, right - left
  if top - bottom < THINNEST_METRES then return scene:note(node, "has no height, so it is no ladder") end
  if width >= THINNEST_METRES and not outlines.is_box(outlines.placed(outline, node)) then
    scene:note(node, "is not an upright rectangle, so its ladder fills the rectangle around it")
  end
  -- One that is drawn as a line has no width.
  if node.shape or width < THINNEST_METRES then width = math.max(width, 2 * scene.hull.radius) end
  scene:add("ladder", plain, { position = { middle, bottom, 0 }, height = top - bottom, width = width })
  local cap = { center = { middle, top - CAP_METRES / 2, 0 }, size = { width, CAP_METRES, outlines.DEPTH } }
  cap.one_way, cap.tags = true, { "LadderTop" }
  local own = { name = node.name and node.name .. " top" } ---@type table
  scene:add("box", own, cap)
  return true
end

--- The properties by which a game tells one volume from another. The innermost owner's win.
---@param node table the layer or the object
---@param part scene.Part
---@return table<string, any>
function things.properties(node, part)
  local all, tile = native.copy(node.properties), part.tile or {}
  all.class = tile.class or tile.groups and table.concat(tile.groups, ", ") or tile.value or all.class
  for _, owner in ipairs(part.owners) do
    if owner.shape and owner ~= node then all.shape = owner.name end
    for key, value in next, owner.properties or {} do all[key] = value end
  end
  return all
end

--- The stock kinds make a box of a node's mesh, and read its properties, so they are shown only the traits.
---@param box scene.Box
local function add_volume(scene, node, part, box, radius)
  local own, count = native.copy(node), #scene.things
  local vertices = { box[1], box[2], -outlines.DEPTH / 2, box[3], box[4], outlines.DEPTH / 2, box[1], box[4], 0 }
  local all, is_stock = things.properties(node, part), scene.kinds[part.role] == STOCK[part.role]
  own.geometry, own.properties = { vertices = vertices, indices = { 1, 2, 3 } }, native.copy(part.traits)
  own.properties.tags = part.traits.tags and table.concat(part.traits.tags, ", ")
  for key, value in next, own.properties do all[key] = value end
  if not is_stock then own.properties = all end
  scene.kinds[part.role](scene:prepare(own), scene)
  local def = scene.things[count + 1] and scene.things[count + 1].def
  if not (def and def.type == "volume") then return end
  own.properties = all
  if is_stock then def.properties = properties.flat(scene, own) end
  if radius then def.radius, def.size = radius, nil end
end

function ADD.volume(scene, node, part, x, y)
  local outline = moved(part, x, y)
  local left, bottom, right, top = outlines.bounds(outline)
  local wide, high = right - left, top - bottom
  if math.min(wide, high) < THINNEST_METRES then return scene:note(node, "has no area, so it is no volume") end
  local is_circle = (part.shape == "ellipse" or part.shape == "capsule") and math.abs(wide - high) < THINNEST_METRES
  local list = not is_circle and boxes.of(outline)
  if not (list or is_circle) then
    scene:note(node, "is neither a circle nor made of upright and level sides, so it fills the rectangle around it")
  elseif list and list[2] then
    scene:note(node, ("is not a rectangle, so it becomes %d volumes"):format(#list))
  end
  for _, box in ipairs(list or { { left, bottom, right, top } }) do
    host.refresh()
    add_volume(scene, node, part, box, is_circle and wide / 2)
  end
  return true
end
ADD.water = ADD.volume

--- Adds what a part's role says, moved by `x` and `y` in the node's frame.
---@param scene scene.Scene
---@param part scene.Part
---@return boolean whether it could be that
function things.add(scene, node, part, x, y)
  host.refresh()
  return ADD[part.role] and ADD[part.role](scene, node, part, x, y) or false
end

return things
