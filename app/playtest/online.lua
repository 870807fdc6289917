-- A session on a server, such as that of examples/network. The server has the rules, the clock and the last word.
local lope = require "lope"
local banners = require "hud.banners"
local Client = require "enet_client"
local History = require "history"
local Level = require "level"
local Log = require "log"
local notices = require "notices"
local Session = require "session"
local stage = require "draw.stage"

local TIMEOUT_SECONDS = 10
local WAIT_SECONDS = 0.005
local CORRECTION_SECONDS = 3
local KEPT_SPEEDS = 1024

---@class playtest.Correction
---@field from playtest.Vector where the character was predicted to be
---@field to playtest.Vector where it was
---@field text string
---@field fade number from 1 down to 0

---@class playtest.Online: playtest.Session
---@field private client network.Client
---@field private address string
---@field private speeds table<integer, number> a ring, by tick
local Online = setmetatable({ is_online = true }, Session)
Online.__index = Online

---@return lope.Character?
---@return string? problem
local function await_character(client, address)
  local show, started = banners.progress("Joining " .. address), love.timer.getTime()
  love.timer.step()
  while not client.connection:character() do
    local status, reason = client.connection:status()
    if status == "closed" then return nil, reason end
    for event in love.event.poll() do
      if event == "quit" then return nil, "cancelled" end
    end
    client:update(love.timer.step())
    show(math.min((love.timer.getTime() - started) / TIMEOUT_SECONDS, 1))
    love.timer.sleep(WAIT_SECONDS)
  end
  return client.connection:character()
end

--- Waits until the server has given the player a character.
---@param options playtest.Options
---@param pack playtest.Pack
---@return playtest.Online?
---@return string? problem
function Online.join(options, pack)
  local address = assert(options.join)
  local world, problem = lope.new_world { rules = pack.rules, tick_rate = options.tick_rate }
  if not world then return nil, problem end
  stage.warm_up()
  local level, client, hero
  level, problem = Level.new(world, options)
  if not problem then client, problem = Client.connect(world, address, { timeout = TIMEOUT_SECONDS }) end
  if client then hero, problem = await_character(client, address) end
  if not hero then return nil, problem end
  hero:report_refusals(true)
  notices.say("Joined", address, "good")
  local self = setmetatable({
    pack = { name = "online", rules = pack.rules }, world = world, level = level, hero = hero, loads = 0,
    history = History.new(world, hero), corrections = {}, client = client, address = address, speeds = {},
    log = Log.new(), shown_vars = {},
  }, Online)
  return self
end

function Online:close()
  self.client:leave()
  self.world:destroy()
end

function Online:command(command) self.hero:command(command) end
function Online:is_lost() return false end
function Online:speed_at(tick) return self.speeds[tick % KEPT_SPEEDS] or 0 end

function Online:advance(seconds)
  local before = self.world:tick()
  self.client:update(seconds)
  local now = self.world:tick()
  for tick = math.max(before, now - KEPT_SPEEDS), now do self.speeds[tick % KEPT_SPEEDS] = self.hero:planar_speed() end
  for _, correction in ipairs(self.corrections) do correction.fade = correction.fade - seconds / CORRECTION_SECONDS end
  while self.corrections[1] and self.corrections[1].fade <= 0 do table.remove(self.corrections, 1) end
end

---@param event table<string, any>
function Online:react(event)
  if event.type == "corrected" then
    local text = ("%.2f m, %s"):format(event.distance, event.name or "corrected")
    table.insert(self.corrections, { from = event.from, to = event.to, text = text, fade = 1 })
  elseif event.type == "disconnected" then
    notices.fault("connection", "Disconnected", event.message)
  elseif event.type == "level_differs" then
    notices.fault("connection", "Not the server's level", event.message)
  else
    Session.react(self, event)
  end
end

function Online:status()
  local connection = self.client.connection
  if connection:status() == "closed" then return "Disconnected" end
  local counters = connection:counters()
  return ("%s  ·  delay: %.0f ms  ·  corrections: %d  ·  others: %d")
    :format(self.address, counters.delay * 1000, counters.corrections, #connection:others())
end

return Online
