-- Two players with rollback, over a line that is 100 ms long. Run it with: lope run examples/rollback/main.lua
--
-- Each peer plays on at once, guessing that the other's input has not changed. When a guess proves wrong, it rewinds
-- its world and plays those ticks again. All of the game's state is in the world, so a copy of that is enough.
local lope = require "lope"

local TICKS, DELAY, KEPT = 900, 6, 16 -- KEPT copies reach further back than the delay

---@alias Input { yaw: number, jump: boolean, build: boolean }
---@type Input
local NO_INPUT = { yaw = 0, jump = false, build = false }

-- ---- The game

---@return lope.World
local function new_game()
  local world = assert(lope.new_world())
  world:add_box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
  for player = 1, 2 do world:spawn { name = "player" .. player, position = { 2 * player, 0, 0 }, solid = true } end
  return world
end

--- A player may keep one crate. Slimes come now and then, and go when a player is near.
---@param world lope.World
---@param inputs Input[]
local function play_tick(world, inputs)
  local tick = world:tick()
  if tick % 40 == 0 then world:spawn { position = { tick % 7 - 1, 2, tick % 9 - 4 } } end
  for player, input in ipairs(inputs) do
    local hero = world:find("player" .. player) --[[@as lope.Character]]
    local x, y, z = hero:position()
    hero:command { move = { 0, 1 }, yaw = input.yaw, buttons = { jump = input.jump } }
    if input.build then
      local old = world:find("crate" .. player)
      if old then old:remove() end
      world:add_box { name = "crate" .. player, center = { x + 1.5, y + 0.5, z } }
    end
    for _, other in ipairs(world:characters()) do
      local ox, _, oz = other:position()
      if not other:name() and (ox - x) * (ox - x) + (oz - z) * (oz - z) < 4 then other:remove() end
    end
  end
  world:step()
  world:events()
end

-- ---- Rollback

---@class Peer
---@field world lope.World
---@field copies table<integer, lope.WorldCopy> from before each of the last ticks
---@field inputs table<integer, Input>[] by player, and then by tick
---@field guesses table<integer, Input[]> what each tick was played with
---@field rollbacks integer

---@param peer Peer
local function advance(peer)
  local tick = peer.world:tick()
  local before = peer.guesses[tick - 1] or { NO_INPUT, NO_INPUT }
  peer.copies[tick % KEPT] = peer.world:copy(peer.copies[tick % KEPT])
  peer.guesses[tick] = { peer.inputs[1][tick] or before[1], peer.inputs[2][tick] or before[2] }
  play_tick(peer.world, peer.guesses[tick])
end

---@param peer Peer
---@param player integer
---@param tick integer
---@param input Input
local function receive(peer, player, tick, input)
  local guess, now = peer.guesses[tick][player], peer.world:tick()
  peer.inputs[player][tick] = input
  if guess.yaw == input.yaw and guess.jump == input.jump and guess.build == input.build then return end
  assert(peer.world:rewind(peer.copies[tick % KEPT]))
  while peer.world:tick() < now do advance(peer) end
  peer.rollbacks = peer.rollbacks + 1
end

-- ---- Two peers, with made-up players

---@type Peer[]
local peers = {}
for player = 1, 2 do
  peers[player] = { world = new_game(), copies = {}, inputs = { {}, {} }, guesses = {}, rollbacks = 0 }
end
for tick = 0, TICKS + DELAY - 1 do
  for player, peer in ipairs(peers) do
    local turn = math.floor(tick / (11 + 4 * player))
    if tick < TICKS then
      peer.inputs[player][tick] = { yaw = turn, jump = turn % 5 == 0, build = tick % 70 == 30 * player }
      advance(peer)
    end
    local other, sent = 3 - player, tick - DELAY
    if sent >= 0 then receive(peer, other, sent, peers[other].inputs[other][sent]) end
  end
end
for player, peer in ipairs(peers) do
  print(("Peer %d rolled back %d times, and has the hash %s."):format(player, peer.rollbacks, peer.world:hash()))
end
assert(peers[1].world:hash() == peers[2].world:hash(), "the peers disagree")
