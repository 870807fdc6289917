-- Scenes for the packs in rules/moves.
local H = require "support.harness"
local test = require "lope.test"
local tool = require "lope.tool"

local M = {}

--- The name of each, as `rules.extends` takes it.
M.ALL = {}
for i, file in ipairs(assert(tool.list_folder "rules/moves")) do M.ALL[i] = "moves." .. file:gsub("%.lua$", "") end

--- A pack that extends these, in this order.
function M.pack(names)
  return H.pack('rules.extends "' .. table.concat(names, '"\nrules.extends "') .. '"')
end

local everything

--- Two cases: the move by itself, and among all the others over traversal_adventure. `body` gets a maker of scenes.
function M.case(move, name, body)
  for _, alone in ipairs { true, false } do
    H.case(("%s: %s (%s)"):format(move, name, alone and "alone" or "mixed, at 30 Hz"), function()
      everything = everything or M.pack { "traversal_adventure", table.unpack(M.ALL) }
      body(function(options)
        options = options or {}
        options.rules, options.tick_rate = alone and "moves." .. move or everything, alone and 60 or 30
        return test.scene(options)
      end)
    end)
  end
end

return M
