-- Runs `lope measure --json`, and reads what it prints.
local H = require "support.harness"

--- The sheet for these arguments, in which each gait is also under its name.
return function(...)
  local result = H.tool("measure", "--json", ...)
  if result.status ~= 0 then error(result.text, 0) end
  local source = result.out:gsub("%[", "{"):gsub("%]", "}"):gsub('"([%w_]+)":', "%1 ="):gsub("null", "nil")
  local sheet = assert(load("return " .. source))()
  for _, gait in ipairs(sheet.gaits) do sheet[gait.name] = gait end
  return sheet
end
