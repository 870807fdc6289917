-- `lope replay`: plays a recording and checks every hash.
local lope = require "lope"
local cli = require "commands.lib.cli"
local Progress = require "commands.lib.progress"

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

--- Stops at the first difference.
---@param replay lope.Replay
local function play(replay)
  local progress <close> = Progress.new()
  local world, total = replay:world(), replay:info().tick_count
  for played = 0, total do
    if replay:difference() then return end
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
    .. "If a hash differs, names the first tick, character and fields, and exits with 1.",
  arguments = { { name = "file", help = "A recording" } },
  run = function(given)
    local replay <close> = cli.check(lope.open_replay(given.file))
    play(replay)
    local info, difference, world = replay:info(), replay:difference(), replay:world()
    if difference then cli.fail(("%s: %s"):format(given.file, describe(difference, info))) end
    print(("%s: %d tick%s (%.1f s), and every hash matches; the last is %s"):format(given.file, info.tick_count,
      info.tick_count == 1 and "" or "s", info.tick_count / world:tick_rate(), world:hash()))
    if info.cut_off then print(("It was cut off after tick %d."):format(world:tick())) end
  end,
}
