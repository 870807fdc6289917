-- A server and its clients in one process, joined by seeded links that delay, lose, repeat and reorder packets.
package.path = "examples/course/?.lua;" .. package.path
local lope = require "lope"
local course = require "course"
local Driver = require "driver"
local files = require "support.files"
local lap = require "script"

local N = {}

N.VERSION = 3 -- of the protocol
local CHECKSUM_SEED = 0x65706f6c
N.CLEAN = { delay = 0.1 }
N.ROUGH = { delay = 0.15, jitter = 0.05, loss = 0.1, repeats = 0.05 }

--- Numbers from 0 up to 1, by the generator of Park and Miller.
function N.random(seed)
  local state = seed * 7919 % 2147483646 + 1
  return function()
    state = state * 48271 % 2147483647
    return (state - 1) / 2147483646
  end
end

-- One way. `delay` and `jitter` are seconds; `loss` and `repeats` are shares. `tamper` may replace a packet by a list.
local Link = {}
Link.__index = Link

local function new_link(weather, seed)
  return setmetatable({ weather = weather, random = N.random(seed), flying = {}, sent = 0, bytes = 0, largest = 0,
    lost = 0, repeated = 0, reordered = 0, newest = 0 }, Link)
end

function Link:carry(connection, now)
  for sent in connection.send, connection do
    self.sent, self.bytes, self.largest = self.sent + 1, self.bytes + #sent, math.max(self.largest, #sent)
    local weather = self.weather
    local copies = self.random() < (weather.loss or 0) and 0 or self.random() < (weather.repeats or 0) and 2 or 1
    if copies == 0 then self.lost = self.lost + 1 end
    if copies == 2 then self.repeated = self.repeated + 1 end
    for _, packet in ipairs(self.tamper and self.tamper(sent) or { sent }) do
      for _ = 1, copies do
        local due = now + weather.delay + (weather.jitter or 0) * (2 * self.random() - 1)
        local place = #self.flying + 1
        while place > 1 and self.flying[place - 1].due > due do place = place - 1 end
        table.insert(self.flying, place, { due = due, packet = packet, number = self.sent })
      end
    end
  end
end

function Link:deliver(connection, now)
  while self.flying[1] and self.flying[1].due <= now + 1e-9 do
    local arrived = table.remove(self.flying, 1)
    if arrived.number < self.newest then self.reordered = self.reordered + 1 end
    self.newest = math.max(self.newest, arrived.number)
    local taken, problem = connection:receive(arrived.packet)
    assert(taken or self.tamper or self.tampered, problem)
    self.tampered = self.tampered or self.tamper
  end
end

local Game = {}
Game.__index = Game

local function floor(world) world:add_box { center = { 0, -0.5, 0 }, size = { 2000, 1, 2000 } } end

local function new_world(game, rules)
  local world = assert(lope.new_world { rules = rules, tick_rate = game.rate })
  game.build(world)
  return world
end

--- `options`: rules, tick_rate, build (a floor by default), weather.
function N.game(options)
  options = options or {}
  local game = setmetatable({ rules = options.rules, rate = options.tick_rate or 60, build = options.build or floor,
    weather = options.weather or N.CLEAN, seed = options.seed or 1, players = {}, events = {}, now = 0 }, Game)
  game.world = new_world(game, game.rules)
  return game
end

--- Adds a player. `body` is its character on the server, and `hero` the same on its client once it has appeared.
--- `options`: position, solid, rules (the client's), pack (the character's), serve and join (their options), play.
function Game:join(options)
  options = options or {}
  local seed = self.seed * 100 + 2 * #self.players
  local player = { world = options.world or new_world(self, options.rules or self.rules), events = {}, speed = 1,
    up = new_link(self.weather, seed), down = new_link(self.weather, seed + 1), play = options.play }
  player.body = assert(self.world:spawn { position = options.position or { 0, 0, 0 }, solid = options.solid,
    rules = options.pack })
  player.served = assert(self.world:serve(player.body, options.serve))
  player.connection = assert(player.world:join(options.join))
  self.players[#self.players + 1] = player
  return player
end

local function read_events(world, into, unchecked)
  for _, event in ipairs(world:events()) do
    assert(unchecked or event.type ~= "script_error" and event.type ~= "overflow", event.message)
    event.id = event.character and event.character:id()
    into[#into + 1] = event
  end
end

--- One frame of every machine, `dt` seconds long: a tick by default.
function Game:frame(dt)
  dt = dt or 1 / self.rate
  self.now = self.now + dt
  for _, player in ipairs(self.players) do player.up:deliver(player.served, self.now) end
  if not self.frozen then self.world:update(dt) end
  read_events(self.world, self.events)
  for _, player in ipairs(self.players) do
    player.down:carry(player.served, self.now)
    if not player.frozen then
      player.down:deliver(player.connection, self.now)
      if player.hero and player.play then player.play(player) end
      if player.steps then player.world:step(player.steps) else player.world:update(dt * player.speed) end
      player.hero = player.connection:character()
      read_events(player.world, player.events, player.unchecked)
      player.up:carry(player.connection, self.now)
    end
  end
end

function Game:run(seconds, each)
  for _ = 1, math.floor(seconds * self.rate + 0.5) do
    self:frame()
    if each then each() end
  end
end

--- A game whose one player has been playing for a moment.
function N.pair(options, player_options)
  local game = N.game(options)
  local player = game:join(player_options)
  game:run(2.5)
  assert(player.connection:status() == "playing", select(2, player.connection:status()))
  return game, player
end

--- The events of one type, perhaps only those with this name or of this character.
function N.only(events, type, name, id)
  local found = {}
  for _, event in ipairs(events) do
    if event.type == type and (not name or event.name == name) and (not id or event.id == id) then
      found[#found + 1] = event
    end
  end
  return found
end

--- The client's copy of a character of the server's, or nil.
function N.copy_of(player, character)
  for _, other in ipairs(player.connection:others()) do
    if other:id() == character:id() then return other end
  end
end

--- Whether the client predicts, bit for bit, what the server then finds at the same tick.
function Game:agrees(player)
  local tick, hash = player.world:tick(), player.hero:hash()
  while self.world:tick() < tick do self:frame() end
  return self.world:tick() == tick and player.body:hash() == hash
end

N.build_course = course.build

--- A `play` that waits, then drives one lap of the course by what the client sees, and sets `finished`.
function N.lap(wait)
  local thread = coroutine.wrap(function(player)
    local world = player.world
    local seen = {
      events = function() return {} end,
      tick = function() return world:tick() end,
      tick_rate = function() return world:tick_rate() end,
      step = function()
        local tick = world:tick()
        repeat coroutine.yield() until world:tick() > tick
      end,
    }
    local drive = Driver.new(seen, player.hero)
    drive:hold(wait)
    lap(drive, course)
    player.finished = true
  end)
  return function(player)
    if not player.finished then thread(player) end
  end
end

--- A `play` that keeps the stick, the view and the buttons all changing.
function N.fidget(seed)
  local random, yaw, buttons = N.random(seed), 0, {}
  return function(player)
    yaw = yaw + 0.06 * random() - 0.01
    for _, name in ipairs { "jump", "sprint", "crouch", "dash" } do
      if random() < (buttons[name] and 0.1 or 0.015) then buttons[name] = not buttons[name] end
    end
    player.hero:command { move = { random() - 0.5, 0.7 + 0.3 * random() }, yaw = yaw, pitch = random() - 0.5,
      buttons = buttons }
  end
end

--- A player among `size` others, who run in circles ever further from it and jump now and then. After `seconds` the
--- result has the game, the player, the crowd from the nearest, and `late`: for each event of another that reached the
--- client in the second half, the ticks since the server had it.
function N.crowd(size, seconds, weather)
  local game, player = N.pair { weather = weather }
  local crowd, late, seen = {}, {}, 0
  for i = 1, size do
    local distance = 3 * math.sqrt(i)
    crowd[i] = game.world:spawn { position = { distance * math.cos(2.4 * i), 0, distance * math.sin(2.4 * i) } }
  end
  local halfway = game.world:tick() + seconds * game.rate / 2
  game:run(seconds, function()
    local tick = game.world:tick()
    for i = tick % 10 + 1, size, 10 do
      crowd[i]:command { move = { 0, 1 }, yaw = tick / 15, buttons = { jump = (tick // 10 + i // 10) % 24 == 0 } }
    end
    for i = seen + 1, #player.events do
      local event = player.events[i]
      if tick > halfway and event.id ~= player.body:id() and event.type ~= "appeared" then
        late[#late + 1] = tick - event.tick
      end
    end
    seen = #player.events
  end)
  table.sort(late)
  return { game = game, player = player, crowd = crowd, late = late }
end

--- A packet with a right checksum before these bytes.
function N.seal(body) return string.pack("<I4", files.crc(body, CHECKSUM_SEED)) .. body end

return N
