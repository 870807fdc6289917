-- The things that a map's objects and tiles become.
local host = require "lope.scene.host"
local native = require "lope.native"
local outlines = require "lope.scene.maps.outlines"
local properties = require "lope.scene.properties"

local things = {}

local CAP_METRES = 0.05

--- Those of the options and of each owner. A tile's class is a surface, as a material is.
---@param scene scene.Scene
---@return string[]?
function things.tags(scene, node, tile)
  local tags = properties.tags(scene, scene:prepare(node))
  table.move(scene.options.tags or {}, 1, #(scene.options.tags or {}), #tags + 1, tags)
  return tile and things.surface(scene, node, tile, tags) or tags[1] and tags or nil
end

---@return string[]?
function things.surface(scene, layer, tile, tags)
  local own = properties.tags(scene, { name = layer.name, properties = tile.properties or {} })
  for _, name in ipairs(tile.groups or { tile.class }) do
    local surface = "Surface." .. name:gsub("%s", "_")
    own[#own + 1] = native.is_name(surface, 100) and surface or nil
  end
  tags = table.move(own, 1, #own, #tags + 1, tags)
  return tags[1] and tags or nil
end

--- Adds what `outlines.solids` gave, moved by `x` and `y` in the node's frame.
---@param scene scene.Scene
---@param with table further fields for each
function things.solids(scene, node, solids, x, y, with)
  for _, solid in ipairs(solids) do
    host.refresh()
    local def, center = native.copy(with), solid.center or { 0, 0 }
    for key, value in next, solid do def[key] = value end
    def.type, def.center, def.position = nil, nil, { center[1] + x, center[2] + y, 0 }
    scene:add(solid.type, node, def)
  end
end

--- A ladder's top is a one-way platform, so that one which ends in a hatch can be walked over.
---@param scene scene.Scene
function things.ladder(scene, node, left, bottom, right, top)
  local middle, width = (left + right) / 2, right - left
  scene:add("ladder", node, { position = { middle, bottom, 0 }, height = top - bottom, width = width })
  local cap = { center = { middle, top - CAP_METRES / 2, 0 }, size = { width, CAP_METRES, outlines.DEPTH } }
  cap.one_way, cap.tags = true, { "LadderTop" }
  local own = { world = node.world, name = node.name and node.name .. " top" } ---@type table
  scene:add("box", own, cap)
end

--- The stock kinds make a volume of a node's mesh.
---@param scene scene.Scene
function things.volume(scene, node, role, left, bottom, right, top)
  local vertices = { left, bottom, -outlines.DEPTH / 2, right, top, outlines.DEPTH / 2, left, top, 0 }
  node.geometry = { vertices = vertices, indices = { 1, 2, 3 } }
  scene.kinds[role](scene:prepare(node), scene)
end

return things
