-- The table in docs/reference/presets.md is what `lope measure` gives. A failure prints the right rows.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local measured = require "support.measured"

local COLUMNS = {
  "top_speed", "time_to_top_speed", "stopping_distance", "jump_height", "air_time", "jump_length", "widest_gap",
  "highest_ledge", "dash_reach", "range",
}

local function row(pack, gait)
  local cells = { "`" .. pack .. "`", gait.name }
  for _, key in ipairs(COLUMNS) do
    local more = gait[key .. "_combined"]
    local format = key == "time_to_top_speed" and "%.3f" or "%.2f"
    cells[#cells + 1] = (gait[key] and format:format(gait[key]) or "-") .. (more and (" / %.2f"):format(more) or "")
  end
  return "| " .. table.concat(cells, " | ") .. " |"
end

for _, pack in ipairs(H.presets()) do
  H.case("docs/reference/presets.md has the figures of " .. pack, function()
    local sheet, page, missing = measured(pack), H.read "docs/reference/presets.md", ""
    for _, gait in ipairs { sheet.gaits[1], sheet.Sprint } do
      if not page:find(row(pack, gait), 1, true) then missing = missing .. "\n" .. row(pack, gait) end
    end
    if missing ~= "" then error("it should have" .. missing, 0) end
  end)
end

H.finish()
