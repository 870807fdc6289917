-- `lope measure`: runs the real motor under a pack, and reports the figures that a level designer needs.
local cli = require "commands.terminal.cli"
local measure = require "commands.measure.pack"
local plot = require "commands.measure.plot"
local report = require "commands.measure.report"
local units = require "commands.terminal.units"

---@type cli.Command
return {
  summary = "Measure how far and how high a pack's character gets",
  description = "Runs a character under a pack on a test track, and prints for each gait its speed,\n"
    .. "stopping distance, jump, widest gap, highest ledge, dash reach and range.",
  arguments = { { name = "pack", help = "A built-in pack, a .lua file or a folder" } },
  options = {
    { name = "against", value = "PACK", help = "Measure this one too, and show the differences" },
    cli.plot_option "Draw the jumps, starts and stops",
    { name = "json", help = "Print JSON in place of the table" },
    cli.TICK_RATE,
    units.PIXELS,
    units.TILE,
  },
  run = function(given)
    local unit = units.of(given)
    local function sheet_of(pack)
      local sheet = measure(unit and units.in_2d(pack) or pack, given.tick_rate)
      sheet.pack, sheet.unit = pack, unit or units.METRES
      return sheet
    end
    local sheet, other = sheet_of(given.pack), given.against and sheet_of(given.against)
    print(given.json and report.json(sheet, other) or report.text(sheet, other))
    if given.plot then cli.write_file(given.plot, plot(sheet, other)) end
  end,
}
