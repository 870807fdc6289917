-- `lope check`: reports a pack's faults without playing it.
local lope = require "lope"
local cli = require "commands.terminal.cli"
local coverage_plot = require "commands.check.plot"
local level_options = require "commands.level.options"
local map = require "commands.level.map"
local open_level = require "commands.level.open"


local function sum_up(subject, faults, notes)
  local found = faults > 0 and cli.counted(faults, "fault") or "no faults"
  print(("%s: %s%s"):format(subject, found, notes > 0 and ", " .. cli.counted(notes, "note") or ""))
end

--- A pack that does not load has had its faults told already.
---@return integer faults
local function check_level(pack, given)
  local world <close> = lope.new_world { rules = pack }
  if not world then return 0 end
  local level, problem = open_level(world, given)
  local notes = level and not given.quiet and level.scene:notes() or {}
  for _, note in ipairs(notes) do print(("%s: note: %s"):format(given.level, note)) end
  if problem then print(problem) end
  if not given.quiet then sum_up(given.level, problem and 1 or 0, #notes) end
  return problem and 1 or 0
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
  if not given.quiet then sum_up(pack, counts.fault, counts.note) end
  if cells[1] then
    cli.write_file(given.plot, coverage_plot(cells, pack))
  elseif given.plot and counts.fault == 0 then
    cli.fail(("nothing to plot: no state of %s has a rules.traversal motion"):format(pack))
  end
  return counts.fault + (given.level and check_level(pack, given) or 0)
end

---@type cli.Command
return {
  summary = "Find the faults of a pack",
  description = "Loads a pack and prints FILE:LINE: MESSAGE for each fault and note. Only a fault makes it fail.",
  arguments = { { name = "pack", help = "A built-in pack, a .lua file or a folder", many = true, optional = true } },
  options = level_options.after {
    cli.plot_option "Draw what the traversal chooser covers, by height and depth",
    { name = "quiet", help = "Print only the faults" },
    { name = "level", value = "FILE", help = "Also check the marks of this level against the pack" },
  },
  run = function(given)
    if not (given.pack[1] or given.level) then cli.misuse "PACK is missing" end
    for i = 1, math.max(#given.pack, 1) do given.pack[i] = map.rules_for(given, given.pack[i]) end
    if not given.level and (given.setup or given.mapping) then cli.misuse "--setup and --mapping need --level" end
    if given.plot and given.pack[2] then cli.misuse "--plot takes one pack" end
    local faults = 0
    for _, pack in ipairs(given.pack) do faults = faults + check(pack, given) end
    return faults > 0 and 1 or 0
  end,
}
