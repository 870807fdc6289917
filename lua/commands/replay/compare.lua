-- `lope replay --rules PACK`: plays a recording under its own rules and under others, side by side.
local behaviour = require "commands.replay.behaviour"
local cli = require "commands.terminal.cli"
local comparison_plot = require "commands.replay.plot"
local Playback = require "commands.replay.playback"
local Progress = require "commands.terminal.progress"
local rule_changes = require "commands.replay.rule_changes"

local MOST_LISTED = 6
local APART_METRES = 0.001

--- What may have differed for long without moving the body.
local BESIDE_THE_PATH = { stat = true, var = true, event = true }

--- What is known of the first character that diverges.
---@class replay_compare.Story
---@field id? integer
---@field tick? integer of its first difference
---@field parted? integer the first tick at which it is somewhere else
---@field farthest number
---@field farthest_tick? integer
---@field last_distance number
---@field diverged table<integer, true> every character that does, by id
---@field seen integer[] every character that was compared
---@field known table<integer, integer> the same by id, with the tick at which each was first compared
---@field lines string[]

local function add_list(lines, heading, items)
  if not items[1] then return end
  lines[#lines + 1] = heading
  for index = 1, math.min(#items, MOST_LISTED) do lines[#lines + 1] = "    " .. items[index].text end
  if #items > MOST_LISTED then lines[#lines + 1] = ("    and %d more"):format(#items - MOST_LISTED) end
end

local function tell(story, heading, new, old, differences)
  local lines, tick = story.lines, new.playback.world:tick()
  lines[#lines + 1] = ("%s at %s: character %d"):format(heading, new.playback:moment(tick), story.id)
  for _, difference in ipairs(differences) do lines[#lines + 1] = "  " .. difference.text end
  local changes = rule_changes.between(new.c, old.c)
  local likely, others = rule_changes.blame(changes, { new, old }, differences)
  add_list(lines, others[1] and "  Most likely from:" or "  From:", likely)
  if tick == story.tick then add_list(lines, likely[1] and "  Also changed:" or "  Changed:", others) end
end

---@param story replay_compare.Story
local function compare_character(story, id, new, old)
  local tick = new.playback.world:tick()
  local differences = not story.diverged[id] and behaviour.differences(new, old)
  if differences and differences[1] then
    story.diverged[id] = true
    if not story.id then
      story.id, story.tick = id, tick
      tell(story, "The first difference is", new, old, differences)
    end
  end
  if id ~= story.id then return end
  local distance = behaviour.distance(new.c, old.c)
  story.last_distance = distance
  if distance > story.farthest then story.farthest, story.farthest_tick = distance, tick end
  if story.parted or distance == 0 then return end
  story.parted = tick
  if tick == story.tick then return end
  local moving = {}
  for _, difference in ipairs(behaviour.differences(new, old)) do
    moving[#moving + 1] = not BESIDE_THE_PATH[difference.topic] and difference or nil
  end
  tell(story, "The paths part", new, old, moving)
end

---@param story replay_compare.Story
local function compare_tick(story, new, old, only)
  local olds, news, ids = old:characters(), new:characters()
  for _, id in ipairs(ids) do
    if olds[id] and id == (only or id) then
      if not story.known[id] then story.known[id], story.seen[#story.seen + 1] = new.world:tick(), id end
      compare_character(story, id, { playback = new, c = news[id] }, { playback = old, c = olds[id] })
    end
  end
end

local function summary(story, playback)
  local count, lines = 0, story.lines
  for _ in pairs(story.diverged) do count = count + 1 end
  if story.farthest < APART_METRES then
    lines[#lines + 1] = story.parted and "Its path stays within a millimetre." or "Its path stays the same."
  else
    lines[#lines + 1] = ("It is farthest from its recorded path at %s, by %.3g m, and ends %.3g m away."):format(
      playback:moment(story.farthest_tick), story.farthest, story.last_distance)
  end
  if story.seen[2] then lines[#lines + 1] = ("Of %d characters, %d differ."):format(#story.seen, count) end
  return table.concat(lines, "\n")
end

---@param given table<string, any> the command's arguments
---@return integer status
return function(given)
  local old <close> = Playback.open(given.file, nil, given.from)
  local new <close> = Playback.open(given.file, given.rules, given.from)
  local story = { farthest = 0, last_distance = 0, diverged = {}, known = {}, seen = {}, lines = {} }
  local played, total = 0, old.last_tick - old.first_tick
  do
    local progress <close> = Progress.new()
    while old:step() and new:step() do
      compare_tick(story, new, old, given.character)
      played = played + 1
      progress:show("Comparing", played / total)
    end
  end
  if given.character and not story.seen[1] then
    cli.fail(("%s has no character %d"):format(given.file, given.character))
  end
  print(story.id and summary(story, new)
    or ("%s: no character behaves differently under %s, in %d ticks"):format(given.file, given.rules, played))
  local difference = old.replay:difference()
  if difference then
    print(("Under its own rules the replay differs from the recording since tick %d; try `lope check` on them.")
      :format(difference.tick))
  end
  if given.plot then
    if not story.seen[1] then cli.fail "nothing to plot: the recording has no character" end
    cli.write_file(given.plot, comparison_plot(given, old, new, story))
  end
  return story.id and 1 or 0
end
