-- The sandbox's state, and one frame of play.
local bindings = require "bindings"
local Camera = require "camera"
local input = require "input"
local notices = require "notices"
local packs = require "packs"
local Scene = require "draw.scene"
local Session = require "session"

---@class playtest.Game
---@field options playtest.Options
---@field packs playtest.Pack[]
---@field pack_index integer
---@field session playtest.Session
---@field scene playtest.Scene
---@field camera playtest.Camera
---@field bindings playtest.Binding[]
---@field paused boolean
---@field pace number game seconds for each real one
---@field shows { keys: boolean, panel: boolean, overlay: boolean }
local Game = {}
Game.__index = Game

---@param options playtest.Options
---@return playtest.Game
function Game.new(options)
  local self = setmetatable({
    options = options, packs = packs(options.rules), camera = Camera.new(), paused = false, pace = 1,
    shows = { keys = true, panel = true, overlay = false },
  }, Game)
  self:switch_pack(1)
  return self
end

---@private
---@param place playtest.Place?
function Game:open_session(place)
  local old = self.session
  self.session = Session.new(self.options, self.packs[self.pack_index], place)
  self.scene = Scene.new(self.session.world, self.session.level.paints)
  self.bindings = bindings.of(self.session.hero)
  if not old then return end
  if place then self.session.start = old.start end
  old.world:destroy()
end

--- On a level the character stays where it is. On the course it goes to a part that suits the pack.
---@param index integer
function Game:switch_pack(index)
  self.pack_index = (index - 1) % #self.packs + 1
  self:open_session(self.options.level and self.session and self.session:here() or nil)
  self.camera:reset((self.session.hero:view()), self.session.pack.view or "third")
end

---@param place playtest.Place?
function Game:respawn(place)
  self.session.start = place or self.session.start
  self.session:respawn()
  self.camera:reset(self.session.start.yaw)
end

function Game:step()
  self.paused = true
  self.session.hero:command(input.command(self.camera, self.bindings))
  self.session.world:step()
  self.scene:update(1 / self.session.world:tick_rate())
end

---@private
function Game:rebind()
  local had = {}
  for _, binding in ipairs(self.bindings) do had[binding.button] = true end
  self.bindings = bindings.of(self.session.hero, self.bindings)
  local news = {}
  for _, binding in ipairs(self.bindings) do
    if binding.key and not had[binding.button] then
      news[#news + 1] = ("%s is on %s"):format(binding.button, bindings.key_name(binding.key))
    end
  end
  if news[1] then notices.say(news[2] and "New buttons" or "New button", table.concat(news, ", ")) end
end

---@param seconds number
function Game:update(seconds)
  if self.session:is_due_again() then
    self:open_session(self.session:here())
    if self.session:has_own_rules() then notices.say("Rules loaded", self.session.pack.rules, "good") end
  end
  local session, loads = self.session, self.session.loads
  local played = self.paused and 0 or seconds * self.pace
  input.look(self.camera, seconds)
  if not self.paused then session.hero:command(input.command(self.camera, self.bindings)) end
  session.world:update(played)
  session:catch_up()
  if session.loads ~= loads then self:rebind() end
  if session:is_lost() and not self.paused then self:respawn() end

  self.scene:update(played)
  self.camera:update(session.world, session.hero, seconds)
  notices.update(math.min(seconds, 0.25))
  input.end_frame()
end

--- What is unusual about the passing of time.
---@return string?
function Game:badge()
  if self.paused then return ("Paused at tick %d"):format(self.session.world:tick()) end
  return self.pace < 1 and ("Slow motion, 1/%d speed"):format(1 / self.pace + 0.5) or nil
end

return Game
