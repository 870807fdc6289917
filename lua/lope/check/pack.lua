-- Checks a pack that has loaded. No module of this folder is read by an ordinary load.
local check_choosers = require "lope.check.choosers"
local check_functions = require "lope.check.functions"
local check_reach = require "lope.check.reach"
local report = require "lope.check.report"

---@param pack lope.Pack
---@param with_maps boolean
return function(pack, with_maps)
  report.open(pack)
  check_reach(pack, check_functions(pack))
  check_choosers(pack, with_maps)
end
