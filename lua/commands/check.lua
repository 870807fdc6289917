-- `lope check`: reports a pack's faults without playing it.
local lope = require "lope"
local cli = require "commands.terminal.cli"
local coverage_plot = require "commands.check.plot"

local function counted(count, noun)
  return ("%s %s%s"):format(count == 0 and "no" or count, noun, count == 1 and "" or "s")
end

---@return integer faults
local function check(pack, given)
  local counts, cells = { fault = 0, note = 0 }, {}
  for _, finding in ipairs(cli.check(lope.check_rules { rules = pack, maps = given.plot ~= nil })) do
    if finding.type == "map_cell" then
      cells[#cells + 1] = finding
    elseif finding.type == "fault" or not given.quiet then
      counts[finding.type] = counts[finding.type] + 1
      local message = (finding.type == "note" and "note: " or "") .. finding.message:gsub("%s*\n%s*", " ")
      print(("%s:%d: %s"):format(finding.file, finding.line, message))
    end
  end
  if not given.quiet then
    print(("%s: %s%s"):format(pack, counted(counts.fault, "fault"),
      counts.note > 0 and ", " .. counted(counts.note, "note") or ""))
  end
  if cells[1] then
    cli.write_file(given.plot, coverage_plot(cells, pack))
  elseif given.plot and counts.fault == 0 then
    cli.fail(("nothing to plot: no state of %s has a rules.traversal motion"):format(pack))
  end
  return counts.fault
end

---@type cli.Command
return {
  summary = "Find the faults of a pack",
  description = "Loads a pack and prints FILE:LINE: MESSAGE for each fault and note. Only a fault makes it fail.",
  arguments = { { name = "pack", help = "A built-in pack, a .lua file or a folder", many = true } },
  options = {
    { name = "plot", value = "FILE.svg", help = "Draw what the traversal chooser covers, by height and depth" },
    { name = "quiet", help = "Print only the faults" },
  },
  run = function(given)
    if given.plot and given.pack[2] then cli.misuse "--plot takes one pack" end
    local faults = 0
    for _, pack in ipairs(given.pack) do faults = faults + check(pack, given) end
    return faults > 0 and 1 or 0
  end,
}
