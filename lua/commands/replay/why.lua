-- `lope replay --why STATE [--tick N]`: what the gate said of a state, at one tick or at all, and who asked for it.
local cli = require "commands.terminal.cli"
local Playback = require "commands.replay.playback"

local MOST_CHARACTERS, MOST_MOMENTS = 8, 50

--- What one character has lately done with the state.
---@class replay_why.History
---@field entered? integer a tick, as are the next two
---@field exited? integer
---@field pressed? integer
---@field exit_cause? string
---@field button? string the last that was pressed, of those that ask for the state
---@field outcome? string of that press
---@field refusal? string the gate's words in this tick
---@field down table<string, true>
---@field moments string[][] each tick at which something became of the state, and what

local function listed(names) return names[1] and table.concat(names, ", ") or "none" end

--- The buttons that ask for the state, each with the states that a press tries first.
local function askers(c, state)
  local found = {}
  for _, button in ipairs(c:buttons()) do
    local press, hold = c:button_states(button)
    for index, name in ipairs(press) do
      if name == state then found[#found + 1] = { button = button, before = table.move(press, 1, index - 1, 1, {}) } end
    end
    if Playback.set_of(hold)[state] then found[#found + 1] = { button = button, before = {}, holds = true } end
  end
  return found
end

--- A press that is buffered has no event until it runs out, so the gate is asked.
local function outcome_of_press(playback, c, state, asker, started)
  if started[state] then return "it started" end
  for _, earlier in ipairs(asker.before) do
    if started[earlier] then return ("%s started instead, as it comes first in the button's list"):format(earlier) end
  end
  return playback:refusal(c, state) or select(2, c:why(state)) or "it was refused until later in that tick"
end

---@param history replay_why.History
local function follow(playback, c, state, history)
  local tick, started, down = playback.world:tick(), {}, Playback.set_of(Playback.buttons_down(c))
  local refused = {}
  for _, event in ipairs(playback:events_of(c)) do
    if event.type == "state_entered" then started[event.name] = true end
    if event.type == "refused" then refused[event.name] = true end
    if event.type == "state_exited" and event.name == state then
      history.exited, history.exit_cause = tick, event.message
    end
  end
  history.entered, history.refusal = started[state] and tick or history.entered, playback:refusal(c, state)
  for _, asker in ipairs(askers(c, state)) do
    local button = asker.button
    if down[button] and not history.down[button] or refused[button] and not history.pressed then
      history.pressed, history.button = tick, button
      history.outcome = outcome_of_press(playback, c, state, asker, started)
    end
  end
  history.down = down
end

---@param history replay_why.History
local function verdict(c, state, tick, history)
  if history.entered == tick then return state .. " started in this tick" end
  if Playback.set_of(c:states())[state] then
    return ("%s is active%s"):format(state, history.entered and ", since tick " .. history.entered or "")
  end
  if history.pressed == tick then
    return history.outcome:find(state .. " refused", 1, true) and history.outcome
      or ("%s did not start: %s"):format(state, history.outcome)
  end
  local allowed, reason = c:why(state)
  if history.refusal or not allowed then return history.refusal or reason end
  return state .. " would be allowed, but nothing asked for it in this tick"
end

local function describe_askers(c, state, history)
  local words = {}
  for index, asker in ipairs(askers(c, state)) do
    local now = not history.down[asker.button] and "up"
      or (history.button == asker.button and "down since tick " .. history.pressed or "down")
    words[index] = ("%s %s (%s)"):format(asker.holds and "holding" or "a press of", asker.button, now)
  end
  return words[1] and table.concat(words, ", ") or "no button"
end

local function answer(playback, c, state, history)
  local tick, snapshot = playback.world:tick(), c:snapshot()
  local position, move = snapshot.position, snapshot.command.move
  local rows = { { "Asked for by", describe_askers(c, state, history) } }
  local function add(name, format, ...) rows[#rows + 1] = { name, format:format(...) } end
  if history.pressed and history.pressed < tick then
    add("Last press", "tick %d: %s", history.pressed, history.outcome)
  end
  if history.exited then add("Last ended", "tick %d: %s", history.exited, history.exit_cause or "") end
  add("Buttons", "%s; the stick is at %.2g right, %.2g forward", listed(Playback.buttons_down(c)), move[1], move[2])
  add("Tags", "%s", listed(c:tags()))
  add("Body", "at (%.2f, %.2f, %.2f), %.2f m/s, gait %s, motion %s%s", position[1], position[2], position[3],
    snapshot.planar_speed, snapshot.gait, snapshot.motion, snapshot.enabled and "" or "; it is disabled")
  local stats = {}
  for index, stat in ipairs(c:stats()) do stats[index] = ("%s %.4g"):format(stat, c:stat(stat)) end
  if stats[1] then add("Stats", "%s", listed(stats)) end
  print(("%s, character %d: %s"):format(playback:moment(tick), c:id(), verdict(c, state, tick, history)))
  print(cli.columns(rows))
end

---@param history replay_why.History
local function note_moments(playback, history)
  local tick, moments = playback.world:tick(), history.moments
  local function note(words) moments[#moments + 1] = { playback:moment(tick), words } end
  if history.pressed == tick then
    note(("%s pressed: %s"):format(history.button, history.outcome))
  elseif history.entered == tick then
    note "it started"
  end
  if history.exited == tick then note("it ended: " .. (history.exit_cause or "")) end
end

local function list_moments(c, state, history)
  local moments = history.moments
  local buttons = {}
  for index, asker in ipairs(askers(c, state)) do buttons[index] = asker.button end
  print(("%s, character %d; buttons that ask for it: %s"):format(state, c:id(), listed(buttons)))
  print(moments[1] and cli.columns(table.move(moments, 1, math.min(#moments, MOST_MOMENTS), 1, {}))
    or "  It never started, and no such button was pressed.")
  if #moments > MOST_MOMENTS then print(("  And %d more."):format(#moments - MOST_MOMENTS)) end
end

local function has_state(c, state) return Playback.set_of(c:declared_states())[state] end

--- Gives each character's history by id.
local function play_to(playback, given)
  local histories = {}
  while playback.world:tick() ~= given.tick do
    if not playback:step() then
      if not given.tick then break end
      cli.fail(("%s has no tick %d; it runs from tick %d to %d"):format(given.file, given.tick, playback.first_tick,
        playback.world:tick()))
    end
    for id, c in pairs((playback:characters())) do
      if id == (given.character or id) and has_state(c, given.why) then
        histories[id] = histories[id] or { down = {}, moments = {} }
        follow(playback, c, given.why, histories[id])
        note_moments(playback, histories[id])
      end
    end
  end
  return histories
end

---@param given table<string, any> the command's arguments
return function(given)
  local playback <close> = Playback.open(given.file, given.rules, given.from)
  local histories = play_to(playback, given)
  local by_id, ids = playback:characters()
  if not by_id[given.character or ids[1]] then
    cli.fail(("at tick %d there is no character%s"):format(playback.world:tick(),
      ids[1] and (" %d; there are %s"):format(given.character, table.concat(ids, ", ", 1, math.min(#ids, 100))) or ""))
  end
  local asked = {}
  for _, id in ipairs(given.character and { given.character } or ids) do
    asked[#asked + 1] = has_state(by_id[id], given.why) and id or nil
  end
  if not asked[1] then cli.fail(cli.unknown("state", given.why, by_id[given.character or ids[1]]:declared_states())) end
  for index = 1, math.min(#asked, MOST_CHARACTERS) do
    local c, history = by_id[asked[index]], histories[asked[index]] or { down = {}, moments = {} }
    if given.tick then answer(playback, c, given.why, history) else list_moments(c, given.why, history) end
  end
  if #asked > MOST_CHARACTERS then
    print(("And %d more; choose one with --character."):format(#asked - MOST_CHARACTERS))
  end
  local difference = not given.rules and playback.replay:difference()
  if difference then cli.fail(("the replay differs from the recording since tick %d"):format(difference.tick)) end
end
