-- What differs between the packs of one character in two playbacks, and which of that bears on how it behaved.
local Playback = require "commands.replay.playback"

---@class rule_changes.Change
---@field setting lope.Finding the new one, or the old when it is gone
---@field text string with its file and line

local rule_changes = {}

--- The topics of behaviour.Difference that a field can bring about. One that matches none of these may bring any.
local EFFECTS = {
  { "^jump_speed", "rise" }, { "^jump_height", "rise" }, { "^jump_cut", "rise" }, { "^gravity", "rise" },
  { "^max_fall", "rise" }, { "^launch", "rise" }, { "^coyote", "state" }, { "^jump_buffer", "state" },
  { "^%a*_?speed$", "pace" }, { "^%a*_?acceleration$", "pace" }, { "^braking", "pace" }, { "^friction", "pace" },
  { "^air_speed_cap", "pace" }, { "^facing", "facing" }, { "^turn_rate", "facing" }, { "^eye_", "hull" },
  { "^crouch", "hull" }, { "^height", "hull" }, { "^radius", "hull" }, { "^stride", "event" }, { "^cost", "stat" },
  { "^drain", "stat" }, { "^spread_cost", "stat" }, { "^requires", "state gait tag" }, { "^forbids", "state gait tag" },
  { "^cooldown", "state" }, { "^duration", "state stat" }, { "^ends_", "state" }, { "^next", "state" },
  { "^cancels", "state" }, { "^checks", "state var error" }, { "^auto", "state" }, { "^switch", "gait" },
  { "^max_wait", "gait" }, { "^motion%.", "pace rise place state facing choice stat" },
}

--- How likely a declaration is to be the cause, when nothing names it.
local BACKGROUND = { motor = 2, defaults = 1.5, sensor = 1, modifier = 1, timer = 1, chooser = 0.5, stat = 0.5 }

local EXPLAINS_THE_REST = { error = true, state = true, gait = true, tag = true }

--- Giving one takes the other away, which is no change of its own.
local DISPLACED_BY = { jump_speed = "jump_height", jump_height = "jump_speed" }

local function key_of(setting, field) return setting.message .. "\n" .. (field or "") end

local function by_key(settings)
  local index = {}
  for _, setting in ipairs(settings) do index[key_of(setting, setting.field)] = setting end
  return index
end

local function is_code(value) return value and value:find "^function " end

--- What a function reads comes and goes with its code, which is a change already.
local function is_captured(setting) return (setting.field or ""):find "'s " end

local function words(new, old)
  local setting = new or old
  if not setting.field then return setting.message .. (new and " is new" or " is gone") end
  local subject = ("%s: %s"):format(setting.message, setting.field)
  if not new then return subject .. " is gone" .. (is_code(old.value) and "" or "; it was " .. old.value) end
  if is_code(new.value) then return subject .. (old and " has other code" or " is new") end
  if not old then return ("%s is %s, and was not set"):format(subject, new.value) end
  return ("%s is %s, and was %s"):format(subject, new.value, is_code(old.value) and "a function" or old.value)
end

--- A declaration that is new or gone counts as one change.
---@param new lope.Character
---@param old lope.Character
---@return rule_changes.Change[]
function rule_changes.between(new, old)
  local changes, news, olds = {}, new:list_rules(), old:list_rules()
  local new_by_key, old_by_key = by_key(news), by_key(olds)
  local function add(setting, place, text)
    changes[#changes + 1] = { setting = setting, text = ("%s:%d: %s"):format(place.file, place.line, text) }
  end
  for _, setting in ipairs(news) do
    local before = old_by_key[key_of(setting, setting.field)]
    local is_new = not before and not is_captured(setting) and (not setting.field or old_by_key[key_of(setting)])
    if is_new or before and before.value ~= setting.value then
      add(setting, setting, words(setting, before))
    end
  end
  for _, setting in ipairs(olds) do
    local declaration = new_by_key[key_of(setting)]
    local displaced = DISPLACED_BY[setting.field] and new_by_key[key_of(setting, DISPLACED_BY[setting.field])]
    local is_gone = not (displaced or is_captured(setting) or new_by_key[key_of(setting, setting.field)])
    if is_gone and (declaration or not setting.field) then
      add(setting, declaration or setting, words(nil, setting))
    end
  end
  return changes
end

--- The declarations that were at work in the last tick, each with how near it is to the difference.
local function at_work(sides, difference)
  local weights = {}
  local function weigh(kind, name, weight)
    local key = kind .. " " .. name
    weights[key] = math.max(weights[key] or 0, weight)
  end
  for _, side in ipairs(sides) do
    weigh("gait", side.c:gait(), difference.topic == "gait" and 4 or 2.5)
    for _, state in ipairs(side.c:states()) do weigh("state", state, state == side.c:state() and 3 or 2) end
    for _, button in ipairs(Playback.buttons_down(side.c)) do weigh("button", button, 2) end
    for _, event in ipairs(side.playback:events_of(side.c)) do
      if event.type == "state_entered" or event.type == "state_exited" then weigh("state", event.name, 3) end
    end
    if side.c:motion() == "traversal" or difference.topic == "choice" then weigh("chooser", "", 3) end
  end
  if difference.name then weigh(difference.topic, difference.name, difference.topic == "stat" and 2.5 or 5) end
  return weights
end

local function could_cause(setting, topic)
  if setting.kind == "stat" then return topic == "stat" or topic == "state" end
  for _, effect in ipairs(EFFECTS) do
    if (setting.field or ""):find(effect[1]) then return effect[2]:find(topic, 1, true) ~= nil or topic == "place" end
  end
  return true
end

local function mark_heaviest(changes, weights, topic, marked)
  local weight_of, heaviest = {}, 0
  for _, change in ipairs(changes) do
    local setting = change.setting
    local weight = weights[setting.kind .. " " .. (setting.kind ~= "chooser" and setting.name or "")]
    weight_of[change] = could_cause(setting, topic) and (weight or BACKGROUND[setting.kind]) or 0
    heaviest = math.max(heaviest, weight_of[change])
  end
  for _, change in ipairs(changes) do
    marked[change] = marked[change] or heaviest > 0 and weight_of[change] == heaviest
  end
end

--- Splits the changes into those that most likely caused the differences, and the rest.
---@param changes rule_changes.Change[]
---@param sides behaviour.Side[]
---@param differences behaviour.Difference[]
---@return rule_changes.Change[] likely
---@return rule_changes.Change[] others
function rule_changes.blame(changes, sides, differences)
  local marked, likely, others = {}, {}, {}
  for _, difference in ipairs(differences) do
    mark_heaviest(changes, at_work(sides, difference), difference.topic, marked)
    if EXPLAINS_THE_REST[difference.topic] then break end
  end
  for _, change in ipairs(changes) do table.insert((marked[change] or not changes[2]) and likely or others, change) end
  return likely, others
end

return rule_changes
