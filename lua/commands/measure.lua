-- `lope measure`: runs the real motor under a pack, and reports the figures that a level designer needs.
local cli = require "commands.terminal.cli"
local measure = require "commands.measure.pack"
local plot = require "commands.measure.plot"
local report = require "commands.measure.report"

---@type cli.Command
return {
  summary = "Measure how far and how high a pack's character gets",
  description = "Runs a character under a pack on a test track, and prints for each gait its speed,\n"
    .. "stopping distance, jump, widest gap, highest ledge, dash reach and range.",
  arguments = { { name = "pack", help = "A built-in pack, a .lua file or a folder" } },
  options = {
    { name = "against", value = "PACK", help = "Measure this one too, and show the differences" },
    { name = "plot", value = "FILE.svg", help = "Draw the jumps, starts and stops" },
    { name = "json", help = "Print JSON in place of the table" },
    cli.TICK_RATE,
  },
  run = function(given)
    if given.plot and given.plot:find "%.lua$" then cli.misuse "--plot would overwrite a Lua file" end
    local sheet = measure(given.pack, given.tick_rate)
    local other = given.against and measure(given.against, given.tick_rate)
    print(given.json and report.json(sheet, other) or report.text(sheet, other))
    if given.plot then cli.write_file(given.plot, plot(sheet, other)) end
  end,
}
