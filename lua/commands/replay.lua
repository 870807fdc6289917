-- `lope replay`: plays a recording and checks every hash.
local lope = require "lope"
local cli = require "commands.terminal.cli"
local compare = require "commands.replay.compare"
local why = require "commands.replay.why"
local Progress = require "commands.terminal.progress"

---@param difference lope.Difference
---@param info lope.ReplayInfo
local function describe(difference, info)
  local character, fields = difference.character, difference.fields
  local subject = character and ("character %d"):format(character:id()) or "the world"
  local text = ("tick %d differs from the recording: %s%s"):format(difference.tick, subject,
    fields ~= "" and ", in " .. fields or "")
  if info.version ~= lope.version then
    return text .. ("\nIt was recorded by lope %s, and this is %s."):format(info.version, lope.version)
  end
  return text .. "\nA rule that keeps state outside its vars does this: try `lope check` on the pack."
end

--- Stops at the first difference, unless differences are expected.
---@param replay lope.Replay
---@param to_the_end boolean
local function play(replay, to_the_end)
  local progress <close> = Progress.new()
  local world, total = replay:world(), replay:info().tick_count
  for played = replay:info().ticks_played, total do
    if not to_the_end and replay:difference() then return end
    local stepped, problem = replay:step()
    if stepped == nil then cli.fail(problem or "") end
    world:events()
    progress:show("Replaying", played / math.max(total, 1))
  end
end

---@type cli.Command
return {
  summary = "Play a recording, and check that every tick comes out the same",
  description = "Plays a file from `world:record` or `lope sim --record`, which holds its own level and rules.\n"
    .. "If a hash differs, names the first tick, character and fields, and exits with 1.\n"
    .. "One from another revision of movement says so, and plays to its end.\n"
    .. "With --rules, it names the first tick at which a character behaves differently, and the cause.",
  arguments = { { name = "file", help = "A recording" } },
  options = {
    { name = "rules", value = "PACK", help = "Play the recorded input under this pack, and compare" },
    cli.plot_option "With --rules: draw both paths",
    { name = "why", value = "STATE", help = "List when this state started, ended and was refused, and why" },
    { name = "tick", value = "N", help = "With --why: all about one tick", parse = cli.integer(0, math.maxinteger) },
    { name = "from", value = "TICK", help = "Start at this tick", parse = cli.integer(0, math.maxinteger) },
    { name = "character", value = "ID", help = "Look only at this character", parse = cli.integer(1, 0xFFFFFFFF) },
  },
  run = function(given)
    if given.tick and not given.why then cli.misuse "--tick goes with --why" end
    if given.plot and (given.why or not given.rules) then cli.misuse "--plot goes with --rules, and not with --why" end
    if given.tick and given.tick < (given.from or 0) then cli.misuse "--tick comes before --from" end
    if given.why then return why(given) end
    if given.rules then return compare(given) end
    if given.character then cli.misuse "--character goes with --rules or --why" end
    local replay <close> = cli.check(lope.open_replay(given.file))
    local other_revision = replay:info().revision ~= lope.movement_revision
    if given.from then cli.check(replay:seek(given.from)) end
    play(replay, other_revision)
    local info, difference, world = replay:info(), replay:difference(), replay:world()
    if difference and not other_revision then cli.fail(("%s: %s"):format(given.file, describe(difference, info))) end
    local outcome = difference and ("hashes differ from tick %d on"):format(difference.tick) or "every hash matches"
    print(("%s: %s (%.1f s), and %s; the last is %s"):format(given.file,
      cli.counted(info.tick_count, "tick"), info.tick_count / world:tick_rate(), outcome, world:hash()))
    if other_revision then
      print(("It was recorded under revision %d of movement, and this is revision %d, so its hashes need not hold.")
        :format(info.revision, lope.movement_revision))
    end
    if info.cut_off then print(("It was cut off after tick %d."):format(world:tick())) end
  end,
}
