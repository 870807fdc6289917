-- One world under one pack, with its level and the player's character. Switching packs starts another.
local lope = require "lope"
local History = require "history"
local Level = require "level"
local Log = require "log"
local notices = require "notices"
local vector = require "vector"
local Watcher = require "watcher"

local STAND_IN_RULES = "action_rpg"
local LONGEST_FALL_METRES = 100

-- examples/gaits has a gait that only a trigger box can force.
local TRIGGER_BOX = { center = { 1.5, 1, 4.5 }, size = { 3, 2, 3 }, gait = "Trudge" }

---@class playtest.Refusal
---@field button string or the state that was to follow another
---@field reason string
---@field tick integer

---@class playtest.Session
---@field pack playtest.Pack
---@field world lope.World
---@field level playtest.Level
---@field hero lope.Character
---@field start playtest.Place where to respawn
---@field history playtest.History
---@field guide? playtest.Guide
---@field direct? fun() runs before each tick in place of the history and the level's own motion
---@field recording? string the file
---@field log playtest.Log
---@field shown_vars table<string, { name: string, text: string?, changed: integer? }> the panel's
---@field refusal? playtest.Refusal
---@field corrections playtest.Correction[] the recent ones
---@field is_online? boolean
---@field loads integer rises whenever the rules or the level change
---@field private last_held? playtest.Vector where its fall began
---@field private broken? playtest.Watcher the files of a pack that has not loaded yet
---@field private missing? playtest.Watcher the same for a level
local Session = {}
Session.__index = Session

--- Loads a pack once more, only to learn which files its mistake may be in.
---@param rules string
local function watch_files_of(rules)
  local watcher = Watcher.new()
  local world = lope.new_world { rules = rules, read = function(path) return watcher:read(path) end }
  if world then world:destroy() end
  return watcher
end

---@param options playtest.Options
---@param pack playtest.Pack
---@param place playtest.Place? by default, one that suits the pack
---@return playtest.Session
function Session.new(options, pack, place)
  local self = setmetatable({ pack = pack, loads = 0, corrections = {}, log = Log.new(), shown_vars = {} }, Session)
  for _, subject in ipairs { "rules", "script", "level", "setup" } do notices.mend(subject) end
  local prefix = options.tile_pixels and "2d:" or ""
  local world, problem = lope.new_world { rules = prefix .. pack.rules, watch = true, tick_rate = options.tick_rate }
  if not world then
    notices.fault("rules", ("The rules did not load, so %s stands in for now"):format(STAND_IN_RULES), problem)
    world = assert(lope.new_world { rules = prefix .. STAND_IN_RULES, watch = true, tick_rate = options.tick_rate })
    self.broken = watch_files_of(prefix .. pack.rules)
  end
  self.world = world
  self.level, problem = Level.new(world, options)
  if problem and self.level:is_open() then
    notices.fault("setup", "The setup script failed", problem)
  elseif problem then
    notices.fault("level", "The level did not load", problem)
    self.missing = Watcher.new()
    self.missing:read(assert(options.level))
  end

  self.start = place or not options.at and self.level:place(pack.part) or self.level.places[1]
  self.hero = assert(world:spawn { position = self.start.position, yaw = self.start.yaw, up = self.start.up })
  if self.start.own_up then self.hero:set_up(self.start.own_up) end
  self.hero:report_refusals(true)
  if not options.level and self:pack_has("gaits", TRIGGER_BOX.gait) then world:add_volume(TRIGGER_BOX) end
  self.history = History.new(world, self.hero)
  world:before_tick(function(tick)
    for _, event in ipairs(world:events()) do self:react(event) end -- a push cannot wait for the frame's end
    if self.direct then return self.direct() end
    self.history:keep()
    if self.level.move then self.level.move(tick) end
  end)
  return self
end

function Session:close()
  if self.recording then self:toggle_recording() end
  self.world:destroy()
end

function Session:toggle_recording()
  local path = self.recording or os.date "playtest-%Y%m%d-%H%M%S.recording" --[[@as string]]
  local stopping = self.recording ~= nil
  local done, problem
  if stopping then done, problem = self.world:stop_recording() else done, problem = self.world:record(path) end
  self.recording = done and not stopping and path or nil
  if not done then return notices.say("The recording failed", problem, "bad") end
  notices.say(stopping and "Recorded" or "Recording", stopping and "lope replay " .. path or path, "good")
end

--- Whether a pack or a level that did not load has been saved since, and so deserves a new session.
function Session:is_due_again()
  return self.broken ~= nil and self.broken:changed() or self.missing ~= nil and self.missing:changed()
end

function Session:has_own_rules() return not self.broken end

---@param list "states"|"declared_states"|"gaits"|"vars" one of the character's getters
---@param wanted string
function Session:pack_has(list, wanted)
  for _, name in ipairs(self.hero[list](self.hero)) do
    if name == wanted then return true end
  end
  return false
end

---@return playtest.Place
function Session:here()
  local hero, own_up = self.hero, self.start.own_up or self.start.up or { 0, 1, 0 }
  return { position = { hero:position() }, yaw = (hero:view()), up = { hero:up() }, own_up = own_up }
end

function Session:respawn()
  local hero = self.hero
  self.level:renew_places()
  hero:reset_up(self.start.up or { 0, 1, 0 })
  if self.start.own_up then hero:set_up(self.start.own_up) end
  hero:teleport(self.start.position)
  hero:set_velocity(0, 0, 0)
  hero:set_facing(self.start.yaw)
  for _, stat in ipairs(hero:stats()) do hero:set_stat(stat, hero:stat_max(stat)) end
  self.last_held = nil
  self.history:cut()
end

---@param command lope.Command
function Session:command(command)
  if self.guide then self.guide:yield_to(command) end
  self.history:command(command)
end

---@param seconds number
function Session:advance(seconds) self.world:update(seconds) end

---@param tick integer
---@return number
function Session:speed_at(tick)
  local moment = self.history.moments[tick]
  return moment and moment.speed or 0
end

--- For the badge.
---@return string?
function Session:status() return self.recording and "Recording" end

--- One who is not upright may fall off the level in any direction.
function Session:is_lost()
  local place = { self.hero:position() }
  if self.hero:motion() ~= "fall" or not self.last_held then self.last_held = place end
  if select(2, self.hero:up()) == 1 then return place[2] < self.level.lowest end
  return vector.length(vector.sub(place, self.last_held)) > LONGEST_FALL_METRES
end

--- Going back from here would bring the old level with it.
---@param event lope.Event
function Session:take_level(event)
  self.history:forget()
  notices.mend "level"
  notices.say("Level reloaded", event.message, "good")
  self.level:review()
  self.loads = self.loads + 1
end

---@type table<string, fun(self: playtest.Session, event: lope.Event)>
local ON_EVENT = {
  reloaded = function(self, event)
    if event.name == self.level.path then return self:take_level(event) end
    notices.mend "rules"
    notices.mend "script"
    notices.say("Rules reloaded", event.message, "good")
    self.loads = self.loads + 1
  end,
  reload_failed = function(self, event)
    if event.name == self.level.path then
      return notices.fault("level", "Not reloaded, so the old level stays", event.message)
    end
    notices.fault("rules", "Not reloaded, so the old rules still run", event.message)
  end,
  script_error = function(_, event) notices.fault("script", "A rule raised an error", event.message) end,
  refused = function(self, event) self.refusal = { button = event.name, reason = event.message, tick = event.tick } end,
  state_entered = function(self, event)
    if self.refusal and ("\n" .. self.refusal.reason):find("\n" .. event.name .. " refused", 1, true) then
      self.refusal = nil
    end
  end,
  notify = function(self, event) self.log:add(event) end,
  pushed = function(self, event)
    if self.level.push then self.level.push(event) end
  end,
  stuck = function() notices.say("Stuck", "The body overlaps the level, and has no way out.", "bad") end,
  crushed = function() notices.say("Crushed", nil, "bad") end,
  task_finished = function(_, event)
    if event.name == "cancelled" then return end
    notices.say("Route", event.name, (event.name == "reached" or event.name == "already_there") and "good" or "bad")
  end,
  recording_failed = function(self)
    if self.recording then self:toggle_recording() end
  end,
}

local ABOUT_ANYONE = { script_error = true, task_finished = true }

---@param event lope.Event
function Session:react(event)
  local concerns_player = event.character == nil or event.character == self.hero or ABOUT_ANYONE[event.type]
  if ON_EVENT[event.type] and concerns_player then ON_EVENT[event.type](self, event) end
end

return Session
