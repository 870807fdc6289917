-- The last seconds of play, as a copy for each tick and the commands between them: to rewind, and to play again.

local KEPT_SECONDS = 15
local REPLAYED_SECONDS = 4
local MAX_FLIGHT_SECONDS = 2 -- for which a replayed jump is followed past the present
local SAVES_A_SECOND = 4

---@class playtest.Moment The world just before a tick.
---@field copy lope.WorldCopy
---@field save? string now and then, since only a save carries over to other rules
---@field commands lope.Command[] given since the tick before; the copy has them already
---@field position playtest.Vector
---@field speed number

---@class playtest.Comparison
---@field before playtest.Vector[] the feet's path as it was played
---@field after playtest.Vector[] under the rules as they are now
---@field onward playtest.Vector[] from there to the ground, when it ends in the air

---@class playtest.History
---@field moments table<integer, playtest.Moment> by the number of ticks that had run
---@field comparison? playtest.Comparison until time moves again
---@field private world lope.World
---@field private hero lope.Character
---@field private commands lope.Command[]
---@field private cuts table<integer, true> ticks after which the host did more than give commands
---@field private owed number ticks still to rewind
local History = {}
History.__index = History

---@param world lope.World
---@param hero lope.Character
---@return playtest.History
function History.new(world, hero)
  return setmetatable({ world = world, hero = hero, moments = {}, commands = {}, cuts = {}, owed = 0 }, History)
end

--- For when the sandbox adds or removes things whose handles it keeps, which going back would undo.
function History:forget() self.moments, self.cuts, self.comparison = {}, {}, nil end

--- A replay has only the commands, so it starts after anything else that was done to the world.
function History:cut() self.cuts[self.world:tick()], self.comparison = true, nil end

---@param command lope.Command
function History:command(command)
  self.hero:command(command)
  table.insert(self.commands, command)
end

--- Call it before each tick, ahead of moving the platforms.
function History:keep()
  local now, hero = self.world:tick(), self.hero
  local expired = now - KEPT_SECONDS * self.world:tick_rate() - 1
  local last_time, spare = self.moments[now], self.moments[expired]
  local is_saved = now % math.ceil(self.world:tick_rate() / SAVES_A_SECOND) == 0 or self.cuts[now]
    or not self.moments[now - 1] or last_time and last_time.save
  self.moments[now] = {
    copy = self.world:copy(spare and spare.copy), save = is_saved and assert(self.world:save()) or nil,
    commands = self.commands, position = { hero:position() }, speed = hero:planar_speed(),
  }
  self.moments[expired], self.cuts[expired], self.commands, self.comparison = nil, nil, {}, nil
end

--- From before a reload, it goes on back to the nearest save.
---@private
---@param tick integer
function History:go_back_to(tick)
  local now = self.world:tick()
  if not self.world:rewind(self.moments[tick].copy) then
    while self.moments[tick] and not self.moments[tick].save do tick = tick - 1 end
    if not self.moments[tick] then return end
    assert(self.world:restore(self.moments[tick].save))
  end
  for later = tick + 1, now do self.moments[later], self.cuts[later] = nil, nil end
  self.commands, self.comparison = self.moments[tick].commands, nil
end

---@param seconds number
function History:rewind(seconds)
  local now = self.world:tick()
  local tick = now
  self.owed = self.owed + seconds * self.world:tick_rate()
  while self.owed >= 1 and self.moments[tick - 1] do tick, self.owed = tick - 1, self.owed - 1 end
  if self.owed >= 1 then self.owed = 0 end
  if tick == now then return end
  self:go_back_to(tick)
  self.owed = self.owed - math.max(0, tick - self.world:tick())
end

--- Where the character will come down if the command stays as it is. The world is put back afterwards.
---@private
function History:look_ahead()
  local world, hero, now = self.world, self.hero, self.world:tick()
  local path = { { hero:position() } }
  -- Those ticks would push the oldest moments out.
  local moments, cuts = self.moments, self.cuts
  self.moments, self.cuts = {}, {}
  while not hero:grounded() and world:tick() < now + MAX_FLIGHT_SECONDS * world:tick_rate() do
    world:step()
    path[#path + 1] = { hero:position() }
  end
  if world:tick() > now then self:go_back_to(now) end
  self.moments, self.cuts = moments, cuts
  return path
end

--- Plays the last seconds' commands again under the rules as they are now, and stays where that ends.
---@return playtest.Comparison?
function History:replay()
  local now, first = self.world:tick(), self.world:tick()
  local earliest = now - REPLAYED_SECONDS * self.world:tick_rate()
  while first > earliest and self.moments[first - 1] and not self.cuts[first] do first = first - 1 end
  while first < now and not self.moments[first].save do first = first + 1 end
  if first == now then return nil end

  local commands, played = {}, {}
  for tick = first, now - 1 do
    commands[tick] = tick > first and self.moments[tick].commands or {}
    played[#played + 1] = self.moments[tick].position
  end
  played[#played + 1] = { self.hero:position() }
  local comparison = { before = self.comparison and self.comparison.before or played }

  self:go_back_to(first)
  comparison.after = { { self.hero:position() } }
  for tick = first, now - 1 do
    for _, command in ipairs(commands[tick]) do self:command(command) end
    self.world:step()
    table.insert(comparison.after, { self.hero:position() })
  end
  comparison.onward = self:look_ahead()
  self.comparison = comparison
  return comparison
end

return History
