-- How one character differs between two playbacks, in a scripter's words. A name that only one pack has is ignored
-- until it is used.
local Playback = require "commands.replay.playback"

---@class behaviour.Difference
---@field topic string "state", "gait", "number", "rise", "pace" and so on
---@field name? string what it is about, as the pack names it
---@field text string

--- A character in one playback.
---@class behaviour.Side
---@field playback Playback
---@field c lope.Character

local set_of = Playback.set_of

--- Both numbers, with as few digits as tell them apart.
local function both(new, old)
  for digits = 4, 17 do
    local format = "%." .. digits .. "g"
    if format:format(new) ~= format:format(old) then return format:format(new), format:format(old) end
  end
  return new, old
end

local function add(found, topic, name, format, ...)
  found[#found + 1] = { topic = topic, name = name, text = format:format(...) }
end

local function compare_number(found, topic, name, what, unit, new, old)
  if new == old then return end
  local new_text, old_text = both(new, old)
  add(found, topic, name, "%s is %s%s, not %s", what, new_text, unit, old_text)
end

local function find_event(side, type, name)
  for _, event in ipairs(side.playback:events_of(side.c)) do
    if event.type == type and event.name == name then return event end
  end
end

local function why_not(side, state)
  if not set_of(side.c:declared_states())[state] then return "the pack has no such state" end
  local reason = side.playback:refusal(side.c, state) or select(2, side.c:why(state))
  return reason and reason:match "refused: (.*)" or "nothing asks for it"
end

local function compare_states(found, new, old)
  local now, before = new.c:states(), old.c:states()
  local is_now, was = set_of(now), set_of(before)
  for _, state in ipairs(now) do
    local ended = not was[state] and find_event(old, "state_exited", state)
    if ended then
      add(found, "state", state, "%s goes on; it had ended: %s", state, ended.message)
    elseif not was[state] then
      add(found, "state", state, "%s starts; under the recorded rules, %s", state, why_not(old, state))
    end
  end
  for _, state in ipairs(before) do
    local ended = not is_now[state] and find_event(new, "state_exited", state)
    if ended then
      add(found, "state", state, "%s ends sooner: %s", state, ended.message)
    elseif not is_now[state] then
      add(found, "state", state, "%s does not start: %s", state, why_not(new, state))
    end
  end
end

local function compare_tags(found, new, old)
  for _, sides in ipairs { { new, old, "is present, and was not" }, { old, new, "is absent, and was present" } } do
    local others = set_of(sides[2].c:tags())
    for _, tag in ipairs(sides[1].c:tags()) do
      local is_core = tag:find "^Body%." or tag:find "^Button%."
      if not (others[tag] or is_core) and set_of(sides[2].c:declared_tags())[tag] then
        add(found, "tag", tag, "the tag %s %s", tag, sides[3])
      end
    end
  end
end

local function var_text(c, var)
  local parts = { c:var(var) }
  for index = 1, math.max(#parts, 1) do parts[index] = tostring(parts[index]) end
  return parts[2] and "(" .. table.concat(parts, ", ") .. ")" or parts[1]
end

local function compare_numbers(found, new, old)
  local stats, vars = set_of(old:stats()), set_of(old:vars())
  for _, stat in ipairs(new:stats()) do
    if stats[stat] then compare_number(found, "stat", stat, "the stat " .. stat, "", new:stat(stat), old:stat(stat)) end
  end
  for _, var in ipairs(new:vars()) do
    if vars[var] and var_text(new, var) ~= var_text(old, var) then
      add(found, "var", var, "the var %s is %s, not %s", var, var_text(new, var), var_text(old, var))
    end
  end
end

local function distance(new, old)
  local x, y, z = new:position()
  local old_x, old_y, old_z = old:position()
  return math.sqrt((x - old_x) ^ 2 + (y - old_y) ^ 2 + (z - old_z) ^ 2)
end

local function compare_body(found, new, old)
  local count, x, y, z = #found, new:velocity()
  local old_x, old_y, old_z = old:velocity()
  compare_number(found, "rise", nil, "its upward speed", " m/s", y, old_y)
  compare_number(found, "pace", nil, "its level speed", " m/s", new:planar_speed(), old:planar_speed())
  if #found == count and (x ~= old_x or z ~= old_z) then add(found, "pace", nil, "it heads another way") end
  local apart = distance(new, old)
  if #found == count and apart > 0 then add(found, "place", nil, "it is %.3g m from where it was", apart) end
  compare_number(found, "facing", nil, "its facing", " degrees", math.deg(new:facing()), math.deg(old:facing()))
  compare_number(found, "hull", nil, "its hull's height", " m", new:height(), old:height())
  compare_number(found, "hull", nil, "its hull's radius", " m", new:radius(), old:radius())
  compare_number(found, "hull", nil, "its eye height", " m", new:eye_height(), old:eye_height())
end

local function compare_animation(found, new, old)
  local clip, _, overlay = new:animation()
  local old_clip, _, old_overlay = old:animation()
  if clip ~= old_clip then add(found, "choice", nil, "its clip is %s, not %s", clip or "none", old_clip or "none") end
  if overlay ~= old_overlay then
    add(found, "choice", nil, "its overlay is %s, not %s", overlay or "none", old_overlay or "none")
  end
end

--- What the host would hear of, besides what the character itself shows.
local TOLD = { notify = "event", traversal = "choice", footstep = "event", state_entered = "state" }

local function compare_events(found, new, old)
  for _, sides in ipairs { { new, old, "comes, and did not" }, { old, new, "no longer comes" } } do
    for _, event in ipairs(sides[1].playback:events_of(sides[1].c)) do
      if TOLD[event.type] and not find_event(sides[2], event.type, event.name) then
        local name = event.name and (' "%s"'):format(event.name) or ""
        add(found, TOLD[event.type], event.name, "the event %s%s %s", event.type, name, sides[3])
      end
    end
  end
end

local behaviour = { distance = distance }

--- Causes come before their effects.
---@param new behaviour.Side
---@param old behaviour.Side
---@return behaviour.Difference[]
function behaviour.differences(new, old)
  local found = {}
  local failure = find_event(new, "script_error")
  if failure and not find_event(old, "script_error") then
    add(found, "error", nil, "a rule raises an error: %s", failure.message:match "[^\n]*")
  end
  compare_states(found, new, old)
  if new.c:gait() ~= old.c:gait() then
    add(found, "gait", new.c:gait(), "its gait is %s, not %s", new.c:gait(), old.c:gait())
  end
  -- A state that differs brings its tags and events with it.
  if not found[1] then compare_tags(found, new, old) end
  if not found[1] then compare_events(found, new, old) end
  compare_numbers(found, new.c, old.c)
  compare_body(found, new.c, old.c)
  if not found[1] then compare_animation(found, new.c, old.c) end
  return found
end

return behaviour
