-- A map's tiles: what each number in a layer stands for, and its shapes once it is flipped and placed.
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local Scene = require "lope.scene.scene"

local tiles = {}

local ACROSS, DOWN, SWAPPED, ID = 0x80000000, 0x40000000, 0x20000000, 0x0FFFFFFF

-- Shapes are drawn by hand. A corner that is within this share of a tile's side was meant to be on it.
local SNAP_SHARE = 1 / 32

-- A plain shape says where a tile is solid. In these roles a tile is whole, unless a shape of it names the role.
local WHOLE = { ladder = true, water = true, volume = true, spawn = true }

--- A tileset's tiles by their ids. In LDtk, a tile's tags are its `groups`, as an entity's are.
--- It also gives each of them the title by which a message names it.
local function index_of(set)
  local by_id = {}
  set.title = "the tileset " .. Scene.quoted(set.name or "")
  for _, tile in ipairs(set.tiles or {}) do
    host.refresh()
    by_id[tile.id], tile.title = tile, ("tile %d of %s"):format(tile.id - (set.first or 0), set.title)
    for _, shape in ipairs(tile.shapes or {}) do
      host.refresh()
      shape.title = "a shape of " .. tile.title
    end
  end
  for _, tag in ipairs(set.tags or {}) do
    for i = 1, #tag.ids do
      host.refresh()
      by_id[tag.ids[i]] = by_id[tag.ids[i]] or { groups = {} }
      table.insert(by_id[tag.ids[i]].groups, tag.name)
    end
  end
  return by_id
end

--- The tile of a number, with its `set`. One that no tileset tells of has nothing of its own.
---@param layer table? an LDtk layer has a tileset to itself
---@param cell integer
function tiles.find(file, layer, cell)
  local id, set = cell & ID, layer and file.tilesets[layer.tileset]
  for _, each in ipairs(file.format == "tiled" and file.tilesets or {}) do
    if each.first <= id and (not set or each.first > set.first) then set = each end
  end
  if set then set.by_id = set.by_id or index_of(set) end
  local tile = set and set.by_id[id] or {}
  tile.set = set or {}
  tile.value = layer and layer.tileset and not tile.set.tags and tostring(id) or nil
  return tile
end

--- The role of a tile, or of the object that it is, within its layer's.
---@param roles scene.Roles
---@param object table? which has taken on the tile's class and properties
---@return scene.Role?, scene.Name?
function tiles.role(roles, tile, object, outer, outer_name)
  local role, name = roles:within({ properties = tile.set.properties }, nil, outer, outer_name)
  role, name = roles:within(object or tile, object and "object", role, name)
  if role or not (tile.shapes and tile.shapes[1]) then return role, name end
  return roles:own({ name = "tile shapes" }, "name")
end

local function snap(share)
  return math.abs(share) < SNAP_SHARE and 0 or math.abs(share - 1) < SNAP_SHARE and 1 or share
end

--- As shares of the tile, from its bottom left.
---@param cell integer with its flips
---@return scene.Outline
local function outline_of(shape, size, cell)
  return outlines.map(outlines.placed(outlines.of(shape), shape), function(x, y)
    local across, down = snap(x / size[1]), snap(-y / size[2])
    if cell & SWAPPED ~= 0 then across, down = down, across end
    return cell & ACROSS ~= 0 and 1 - across or across, cell & DOWN ~= 0 and down or 1 - down
  end)
end

--- A tile's own shapes, or else its whole square, each with its role. Their outlines are as shares of the tile.
---@param roles scene.Roles
---@param cell integer with its flips
---@param role scene.Role? the tile's
---@return scene.Part[]
function tiles.parts(roles, tile, cell, role, name)
  local parts, size, is_whole = {}, tile.size, true
  for _, shape in ipairs(role ~= "spawn" and size and size[1] > 0 and size[2] > 0 and tile.shapes or {}) do
    host.refresh()
    local own, by = roles:within(shape, "shape", not WHOLE[role] and role or nil, name)
    if shape.shape ~= "point" and shape.shape ~= "text" and (own or not WHOLE[role]) then
      parts[#parts + 1] = { outline = outline_of(shape, size, cell), shape = shape.shape, role = own, by = by,
        tile = tile, owners = { tile.set, tile, shape } }
      is_whole = is_whole and WHOLE[role] and own ~= role
    end
  end
  parts[#parts + 1] = is_whole and { outline = outlines.rectangle(0, 0, 1, 1), role = role, by = name, tile = tile,
    owners = { tile.set, tile } } or nil
  return parts
end

--- A tile stands on the bottom left of its cell, however large it is.
---@param cell integer
---@param pitch number[] a cell's width and height
---@return fun(x: number, y: number): number, number from shares of the tile to shares of the cell
function tiles.in_cell(tile, cell, pitch)
  local set, size = tile.set, tile.size or tile.set.size or pitch
  if size[1] <= 0 or size[2] <= 0 then size = pitch end
  local room, offset = set.fills_cell and pitch or size, set.offset or { 0, 0 }
  local wide, high = room[1], room[2]
  if set.keeps_aspect then
    wide, high = math.min(wide, high * (size[1] / size[2])), math.min(high, wide * (size[2] / size[1]))
  end
  local left, bottom = (room[1] - wide) / 2, (room[2] - high) / 2
  local across, up = offset[1] * (wide / size[1]), offset[2] * (high / size[2])
  if cell & SWAPPED ~= 0 then wide, high, left, bottom = high, wide, bottom, left end
  return function(x, y) return (left + x * wide + across) / pitch[1], (bottom + y * high + up) / pitch[2] end
end

return tiles
