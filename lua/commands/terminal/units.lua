-- The unit in which a command speaks of lengths: metres, or for a 2D game pixels or tiles.
local cli = require "commands.terminal.cli"

local units = {}

local USUAL_PIXELS_PER_METRE = 16 -- as `lope.new_world_2d` has

---@type cli.Option
units.PIXELS = {
  name = "pixels-per-metre", value = "N", help = "Be a 2D world of this scale, and speak in pixels",
  parse = cli.positive(1e6),
}
---@type cli.Option
units.TILE = {
  name = "tile", value = "PIXELS", help = "Be a 2D world, and speak in tiles of this size", parse = cli.positive(1e6),
}

---@class cli.Unit
---@field name "m"|"px"|"tiles"
---@field per_metre number
---@field digits integer after the point, for a length

---@type cli.Unit
units.METRES = { name = "m", per_metre = 1, digits = 2 }

--- Nil unless the options ask for a 2D world.
---@return cli.Unit?
function units.of(given)
  if not (given.pixels_per_metre or given.tile) then return nil end
  local pixels = given.pixels_per_metre or USUAL_PIXELS_PER_METRE
  return given.tile and { name = "tiles", per_metre = pixels / given.tile, digits = 2 }
    or { name = "px", per_metre = pixels, digits = 1 }
end

--- The name of a pack as a 2D world runs it.
---@param pack string
function units.in_2d(pack) return "2d:" .. pack:gsub("^2d:", "") end

return units
