-- What the commands do for a level that is a map of tiles: it is played in a 2D world, and seen from the side.
local cli = require "commands.terminal.cli"
local lope = require "lope"
local units = require "commands.terminal.units"

local map = { RULES = "modern_platformer" }

local EXTENSIONS = { tmx = true, tmj = true, xml = true, json = true, lua = true, ldtk = true, ldtkl = true }
local TRIES_FOR_A_PLACE, LEAST_FLOOR_Y = 200, 0.7

local function names(role)
  local help = ("In a map, the names that count as %s; commas go between"):format(role)
  return { name = "as-" .. role, value = "NAMES", help = help }
end

---@type cli.Option[]
map.OPTIONS = {
  { name = "pixels-per-metre", value = "N", help = "A map's scale (default: its tile)", parse = cli.positive(1e6) },
  names "solid", names "one-way", names "ladder", names "water",
  { name = "ldtk-level", value = "NAME", help = "One level of an LDtk project" },
}

--- If the level is a map, this sets `given.tile_pixels`, and the scale: a metre for a tile, unless one is given.
---@return boolean
function map.prepare(given)
  if given.tile_pixels then return true end
  local extension = given.level and given.level:lower():match "%.(%w+)$"
  local file = EXTENSIONS[extension] and cli.check(lope.read_nodes(given.level))
  if not (file and file.cell) then
    for _, option in ipairs(map.OPTIONS) do
      if given[option.name:gsub("%-", "_")] then cli.misuse("--" .. option.name .. " is for a map of tiles") end
    end
    return false
  end
  given.tile_pixels = file.cell[2]
  given.pixels_per_metre = given.pixels_per_metre or given.scale ~= 1 and 1 / given.scale or file.cell[2]
  given.scale = 1 / given.pixels_per_metre
  return true
end

--- The pack as the level runs it.
---@param pack string? by default, one that suits the level
---@return string
function map.rules_for(given, pack)
  return map.prepare(given) and units.in_2d(pack or map.RULES) or pack or "action_rpg"
end

--- The level's spawns, and then random places with room to stand, up to `count` in all.
---@param level level.Level
---@return number[][]
function map.places(level, count)
  local world, min, max, found = level.world, level.min, level.max, {}
  local model = cli.check(world:spawn {})
  local radius, height = model:radius(), model:height()
  model:remove()
  for i, spawn in ipairs(level.scene:spawns()) do found[i] = spawn.position end
  for _ = 1, TRIES_FOR_A_PLACE * count do
    if #found >= count then break end
    local x, y = min[1] + math.random() * (max[1] - min[1]), min[2] + math.random() * (max[2] + height - min[2])
    local drop, _, up = world:raycast(x, y, 0, 0, min[2] - y, 0)
    local hull = { center = { x, y - (drop or 0) + (height + radius) / 2, 0 }, radius = radius, height = height }
    if drop and up >= LEAST_FLOOR_Y and not world:overlap(hull)[1] then found[#found + 1] = { x, y - drop, 0 } end
  end
  return found[1] and found or cli.fail(("there is no place to stand for a character %.3g m high: is "
    .. "--pixels-per-metre right?"):format(height))
end

return map
