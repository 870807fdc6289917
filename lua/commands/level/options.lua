-- What every command that takes a level shares: its options, and failing when the level does not open.
local cli = require "commands.terminal.cli"
local map = require "commands.level.map"
local open = require "commands.level.open"

local options = {}

---@type cli.Option[]
local SHARED = {
  { name = "scale", value = "METRES", help = "Metres for each unit of the level", parse = cli.positive(1e6),
    default = 1 },
  { name = "up", value = "y|z", help = "The level's up axis", parse = cli.one_of { "y", "z" }, default = "y" },
  { name = "only-marked", help = "Leave out the level's meshes that have no kind or hint" },
  { name = "mapping", value = "FILE.lua", help = "Adds kinds of node, or says which kind a node is" },
  { name = "setup", value = "SCRIPT.lua", help = "A host script, run with `world` and `scene` once the level is in" },
  table.unpack(map.OPTIONS),
}

--- A command's own options, and then those of a level.
---@param own cli.Option[]
---@return cli.Option[]
function options.after(own) return table.move(SHARED, 1, #SHARED, #own + 1, own) end

---@param world lope.World
---@param given table<string, any>
---@return level.Level
function options.open(world, given)
  map.prepare(given)
  local level, problem = open(world, given)
  return cli.check(not problem and level or nil, problem)
end

return options
