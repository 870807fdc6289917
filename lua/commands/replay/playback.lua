-- A recording as the commands that question it play it: a tick at a time, with each character's events.
local lope = require "lope"
local cli = require "commands.terminal.cli"

local NO_EVENTS = {}

---@class Playback
---@field replay lope.Replay
---@field world lope.World
---@field first_tick integer of those that are looked at
---@field last_tick integer
---@field events table<lope.Character, lope.Event[]> of the last tick
local Playback = {}
Playback.__index = Playback

---@param file string
---@param rules? string a pack to play under, in place of the recorded one
---@param from? integer the tick to start at
---@return Playback
function Playback.open(file, rules, from)
  local replay = cli.check(lope.open_replay(file, { rules = rules }))
  if from then cli.check(replay:seek(from)) end
  local info = replay:info()
  return setmetatable({
    replay = replay, world = replay:world(), events = {}, first_tick = from or info.first_tick,
    last_tick = info.first_tick + info.tick_count,
  }, Playback)
end

function Playback:__close() self.replay:close() end

---@return boolean stepped false at the end
function Playback:step()
  for _, c in ipairs(self.world:characters()) do c:report_refusals(true) end
  local stepped, problem = self.replay:step()
  if stepped == nil then cli.fail(problem or "") end
  self.events = {}
  for _, event in ipairs(self.world:events()) do
    if event.character then
      self.events[event.character] = self.events[event.character] or {}
      table.insert(self.events[event.character], event)
    end
  end
  return stepped == true
end

---@param c lope.Character
---@return lope.Event[]
function Playback:events_of(c) return self.events[c] or NO_EVENTS end

---@return table<integer, lope.Character> by id
---@return integer[] ids
function Playback:characters()
  local by_id, ids = {}, {}
  for index, c in ipairs(self.world:characters()) do by_id[c:id()], ids[index] = c, c:id() end
  return by_id, ids
end

--- As "tick 90 (1.50 s)".
---@param tick integer
function Playback:moment(tick) return ("tick %d (%.2f s)"):format(tick, tick / self.world:tick_rate()) end

--- The line of a `refused` event of the last tick that gives the gate's reasons for the state.
---@param c lope.Character
---@param state string
---@return string?
function Playback:refusal(c, state)
  local start = state .. " refused: "
  for _, event in ipairs(self:events_of(c)) do
    local message = event.type == "refused" and "\n" .. event.message or ""
    local at = message:find("\n" .. start, 1, true)
    if at then return message:match("[^\n]*", at + 1) end
  end
end

---@param list string[]
---@return table<string, true>
function Playback.set_of(list)
  local set = {}
  for _, name in ipairs(list) do set[name] = true end
  return set
end

--- The buttons that are down, in order of name.
---@param c lope.Character
---@return string[]
function Playback.buttons_down(c)
  local down = {}
  for _, button in ipairs(c:buttons()) do down[#down + 1] = c:has_exact("Button." .. button) and button or nil end
  return down
end

return Playback
