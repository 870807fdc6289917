-- The properties that lope reads. Each passes from a group, a layer, a tileset or a tile to all that is within it.
local host = require "lope.scene.host"
local properties = require "lope.scene.properties"

local traits = {}

local ALL = { "tags", "belt_speed", "mass", "drift_speed", "gait", "up" }
local OF_COLLIDERS, OF_VOLUMES = { "belt_speed", "mass" }, { "drift_speed", "gait", "up" }
local OF_ROLE = { solid = OF_COLLIDERS, one_way = OF_COLLIDERS, water = OF_VOLUMES, volume = OF_VOLUMES, ladder = {} }

local RANGES = { belt_speed = { -1e6, 1e6 }, drift_speed = { -1e4, 1e4 }, mass = { 0, 1e12 } }
local UPS = { own = true, out = true, ["in"] = true }

---@class scene.Traits
---@field tags? string[]
---@field [string] any as the map has it

--- A node's groups and layer, and then the node. An LDtk level's fields are the game's own.
---@param scene scene.Scene
---@return table[]
function traits.owners(scene, node)
  if not node or node.level then return {} end
  local owners = traits.owners(scene, scene.file.nodes[node.parent])
  owners[#owners + 1] = node
  return owners
end

--- Games have their own uses for `up` and `gait`, so a value that means nothing to lope is left unused.
local function value_of(scene, named, key)
  local value = properties.get(named, key)
  if RANGES[key] then return value and properties.number(scene, named, key, table.unpack(RANGES[key])) end
  named.used[key] = type(value) == "string" and (key == "gait" or UPS[value:lower():match "%S+"]) or nil
  return named.used[key] and value
end

--- Tags add up. Of any other property, the last owner's wins.
---@param scene scene.Scene
---@param node table the layer or the object, which a message names
---@param role scene.Role? of the thing that is being made
---@param ... table[] lists of owners, from the outermost
---@return scene.Traits
function traits.read(scene, node, role, ...)
  local found, tags, has, keys = {}, {}, {}, OF_ROLE[role] or {}
  for _, owners in ipairs { ... } do
    for _, owner in ipairs(owners) do
      host.refresh()
      owner.properties, owner.used = owner.properties or {}, owner.used or {}
      local named = { name = owner.name or node.name, index = node.index, properties = owner.properties,
        used = owner.used, title = owner.title }
      for _, key in ipairs(keys) do
        local is_idle = key == "mass" and (node.chunks or owner.shape and owner ~= node) -- only a whole object has one
        if not is_idle then found[key] = value_of(scene, named, key) or found[key] end
      end
      -- A solid layer's tags are those of its ground, and not of a pool in it.
      local is_ground = keys == OF_VOLUMES and OF_ROLE[owner.role] == OF_COLLIDERS
      for _, tag in ipairs((is_ground or role == "ladder") and {} or properties.tags(scene, named)) do
        tags[#tags + 1], has[tag] = not has[tag] and tag or nil, true
      end
    end
  end
  found.tags = tags[1] and tags or nil
  return found
end

local function note_unused(scene, owner)
  host.refresh()
  for _, key in ipairs(owner.properties and ALL or {}) do
    local is_default = (scene.options.properties or {})[key] ~= nil
    if not (is_default or owner.used and owner.used[key]) and properties.get(owner, key) ~= nil then
      scene:note(owner, ('its property "%s" does nothing there'):format(key))
    end
  end
end

--- Says which of them came to nothing. An object that is the game's own may have any.
---@param scene scene.Scene
function traits.report(scene, file)
  for _, node in ipairs(file.nodes) do
    if not node.level and (not node.shape or node.is_mapped) then note_unused(scene, node) end
  end
  for _, set in ipairs(file.tilesets) do
    for _, tile in ipairs(set.tiles or {}) do
      host.refresh()
      if tile.is_mapped then
        note_unused(scene, tile)
        for _, shape in ipairs(tile.shapes or {}) do note_unused(scene, shape) end
      end
    end
    if set.is_mapped then note_unused(scene, set) end
  end
end

return traits
