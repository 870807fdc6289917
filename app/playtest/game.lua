-- The sandbox's state, and one frame of play.
local bindings = require "bindings"
local Camera = require "camera"
local Flat = require "draw.flat"
local Guide = require "guide"
local input = require "input"
local Model = require "model.model"
local notices = require "notices"
local packs = require "packs"
local Routes = require "draw.routes"
local Scene = require "draw.scene"
local Session = require "session"
local Survey = require "survey"
local vector = require "vector"

---@class playtest.Game
---@field options playtest.Options
---@field packs playtest.Pack[]
---@field pack_index integer
---@field session playtest.Session
---@field scene playtest.Scene|playtest.Flat
---@field model? playtest.Model
---@field camera playtest.Camera
---@field bindings playtest.Binding[]
---@field routes? playtest.Routes while the navmesh is shown
---@field survey? playtest.Survey while one is shown
---@field paused boolean
---@field rewinding boolean
---@field pace number game seconds for each real one
---@field shows { keys: boolean, panel: boolean, overlay: boolean }
local Game = {}
Game.__index = Game

---@param options playtest.Options
---@return playtest.Game
function Game.new(options)
  local self = setmetatable({
    options = options, packs = packs(options.rules), camera = Camera.new(), paused = false, rewinding = false,
    pace = 1, shows = { keys = true, panel = true, overlay = false },
  }, Game)
  self.model = options.model and Model.new(options)
  self:switch_pack(1)
  return self
end

--- With no server there is nothing to show, so the program ends.
---@return playtest.Session
local function join(options, pack)
  local session, problem = require("online").join(options, pack)
  if not session then
    io.stderr:write(("lope play: cannot join %s: %s\n"):format(options.join, problem))
    os.exit(1)
  end
  return session
end

---@private
---@param place playtest.Place?
function Game:open_session(place)
  local old = self.session
  local pack = self.packs[self.pack_index]
  self.session = self.options.join and join(self.options, pack) or Session.new(self.options, pack, place)
  local tile = self.options.tile_pixels
  self.scene = tile and Flat.new(self.session.world, tile * self.options.scale)
    or Scene.new(self.session.world, self.session.level.paints, self.model)
  self.bindings = bindings.of(self.session.hero)
  if not old then return end
  if place then self.session.start = old.start end
  self.routes, self.survey = nil, nil
  old:close()
end

--- On a level the character stays where it is. On the course it goes to a part that suits the pack.
---@param index integer
function Game:switch_pack(index)
  self.pack_index = (index - 1) % #self.packs + 1
  self:open_session(self.options.level and self.session and self.session:here() or nil)
  local view = self.options.tile_pixels and "flat" or self.session.pack.view or "third"
  self.camera:reset((self.session.hero:view()), view)
  if not self.options.join and self.session.start.hint then self:name_place() end
end

function Game:name_place()
  local place = self.session.start
  local text = place.name or "your start"
  if text:find "^moves%." then text = ('rules.extends "%s"'):format(text) end
  if place.hint then text = text .. "\n" .. place.hint end
  notices.say(self.options.level and "Spawn" or "Part of the course", text, "plain", place.hint and 8 or 2)
end

---@param place playtest.Place?
function Game:respawn(place)
  self.session.start = place or self.session.start
  self.session:respawn()
  self.camera:reset(self.session.start.yaw)
end

--- The session's guide, made when it is first needed. A build without navigation has none.
---@return playtest.Guide?
function Game:guide()
  self.session.guide = self.session.guide or Guide.new(self.session)
  return self.session.guide
end

function Game:toggle_routes()
  self.routes = not self.routes and self:guide() and Routes.new(self.session.world) or nil
  if self.routes then love.mouse.setRelativeMode(false) end
end

function Game:toggle_survey()
  if self.survey then self.survey:stop() end
  self.survey = not self.survey and Survey.new(self.session) or nil
end

--- Whom the camera follows.
---@return lope.Character
function Game:star() return self.survey and self.survey.actor or self.session.hero end

function Game:step()
  self.paused = true
  self.session:command(input.command(self.camera, self.bindings))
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

---@param path playtest.Vector[]
local function peak_of(path)
  local peak = -math.huge
  for _, point in ipairs(path) do peak = math.max(peak, point[2]) end
  return peak
end

---@private
function Game:compare()
  local comparison = self.session.history:replay()
  if not comparison then return end
  local before, after = comparison.before, comparison.after
  self.scene:update(1)
  notices.say(("Replayed the last %.1f s"):format((#after - 1) / self.session.world:tick_rate()),
    ("It ends %.2f m from where it did. Its highest point is at %.2f m, and was at %.2f m.")
      :format(vector.length(vector.sub(after[#after], before[#before])), peak_of(after), peak_of(before)), "plain", 15)
end

---@private
function Game:after_load()
  self.scene:renew()
  self:rebind()
  if self.survey then self.survey:abandon() end
  self.survey = nil
  self.routes = self.routes and Routes.new(self.session.world)
  if self.paused then self:compare() end
end

---@param seconds number
function Game:update(seconds)
  if self.session:is_due_again() then
    self:open_session(self.session:here())
    if self.session:has_own_rules() then notices.say("Rules loaded", self.session.pack.rules, "good") end
  end
  local session, loads = self.session, self.session.loads
  local running = not (self.paused or self.rewinding)
  local played = (running or self.rewinding) and seconds * self.pace or 0
  input.look(self.camera, seconds)
  if running then session:command(input.command(self.camera, self.bindings)) end
  if self.rewinding then session.history:rewind(played) end
  if self.rewinding and session.guide then session.guide:drop_task() end
  session:advance(running and played or 0)
  for _, event in ipairs(session.world:events()) do session:react(event) end
  if session.loads ~= loads then self:after_load() end
  if self.survey then self.survey:update(self.rewinding) end
  if running and session:is_lost() then self:respawn() end

  self.scene:update(played)
  self.camera:update(session.world, self:star(), seconds)
  notices.update(math.min(seconds, 0.25))
end

--- What is unusual about the passing of time.
---@return string?
function Game:badge()
  local parts, tick = {}, self.session.world:tick()
  parts[1] = self.rewinding and "Rewinding, at tick " .. tick or self.paused and "Paused at tick " .. tick or nil
  parts[#parts + 1] = self.pace < 1 and ("Slow motion, %d%%"):format(self.pace * 100 + 0.5) or nil
  parts[#parts + 1] = self.survey and self.survey:status()
  parts[#parts + 1] = self.session:status()
  return parts[1] and table.concat(parts, "  ·  ")
end

return Game
