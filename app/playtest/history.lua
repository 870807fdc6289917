-- The last seconds of play, as a save for each tick and the commands between them: to rewind, and to play again.

local KEPT_SECONDS = 15
local REPLAYED_SECONDS = 4
local MAX_FLIGHT_SECONDS = 2 -- for which a replayed jump is followed past the present

---@class playtest.Moment The world just before a tick.
---@field save string
---@field commands lope.Command[] given since the tick before; the save has them already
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

--- A save fits only a world with the same colliders and characters.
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
  self.moments[now] = {
    save = assert(self.world:save()), commands = self.commands, position = { hero:position() },
    speed = hero:planar_speed(),
  }
  self.moments[expired], self.cuts[expired], self.commands, self.comparison = nil, nil, {}, nil
end

---@private
---@param tick integer
function History:go_back_to(tick)
  local now = self.world:tick()
  assert(self.world:restore(self.moments[tick].save))
  for later = tick + 1, now do self.moments[later], self.cuts[later] = nil, nil end
  self.commands, self.comparison = self.moments[tick].commands, nil
end

---@param seconds number
function History:rewind(seconds)
  local now = self.world:tick()
  local tick = now
  self.owed = self.owed + seconds * self.world:tick_rate()
  while self.owed >= 1 and self.moments[tick - 1] do tick, self.owed = tick - 1, self.owed - 1 end
  self.owed = self.owed % 1
  if tick < now then self:go_back_to(tick) end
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
