-- What multiplayer costs in bytes and time: ./run bench net. Sizes leave out the transport's own headers.
package.path = "tests/scenarios/?.lua;" .. package.path
local N = require "support.network"

local SNAPSHOTS_A_SECOND, PLAYERS, SECONDS = 20, 8, 30
local MOST_BYTES_UP, MOST_BYTES_AN_OTHER = 2000, 40

local function traffic(players, weather, build, play)
  local game = N.game { weather = weather, build = build }
  for i = 1, players do game:join { play = play(i) } end
  game:run(SECONDS)
  local first, corrections = game.players[1], 0
  for _, player in ipairs(game.players) do corrections = corrections + player.connection:counters().corrections end
  return first.up.bytes / SECONDS, first.down.bytes / SECONDS, corrections / players / SECONDS * 60
end

print(("%d players at 60 Hz, %d snapshots a second; for one client"):format(PLAYERS, SNAPSHOTS_A_SECOND))
print(("%-34s %8s %10s %22s %18s"):format("", "B/s up", "B/s down", "B an other a snapshot", "corrections/min"))
local within_budget = true
for _, load in ipairs {
  { "course", N.build_course, function(i) return N.lap(i / 3) end },
  { "every input changing", nil, N.fidget },
} do
  for _, link in ipairs { { "clean", N.CLEAN }, { "rough", N.ROUGH } } do
    local _, alone = traffic(1, link[2], load[2], load[3])
    local up, down, corrections = traffic(PLAYERS, link[2], load[2], load[3])
    local each = (down - alone) / (PLAYERS - 1) / SNAPSHOTS_A_SECOND -- with its events
    local name = ("%s, %s link"):format(load[1], link[1])
    print(("%-34s %8.0f %10.0f %22.1f %18.1f"):format(name, up, down, each, corrections))
    within_budget = within_budget and up < MOST_BYTES_UP and each < MOST_BYTES_AN_OTHER
  end
end

print "\nProcessor time of a server's tick, with its packets, when every player sees every other"
for _, players in ipairs { 8, 32, 64 } do
  local game, spent = N.game(), 0
  for i = 1, players do game:join { play = N.fidget(i) } end
  game:run(2)
  local function timed(object, name)
    return function(_, ...)
      local start = os.clock()
      local result, problem = object[name](object, ...)
      spent = spent + os.clock() - start
      return result, problem
    end
  end
  game.world = { update = timed(game.world, "update"), events = timed(game.world, "events") }
  for _, player in ipairs(game.players) do
    player.served = { send = timed(player.served, "send"), receive = timed(player.served, "receive") }
  end
  game:run(5)
  print(("%3d players %8.0f µs"):format(players, spent / 300 * 1e6))
end

print "\nMilliseconds from an event of another at the server until a client has it"
print(("%-24s %8s %8s %16s %10s"):format("", "median", "worst", "events dropped", "KB/s down"))
for _, link in ipairs { { "clean", N.CLEAN }, { "rough", N.ROUGH } } do
  for _, size in ipairs { 10, 100, 1000 } do
    local run = N.crowd(size, 20, link[2])
    local late, dropped = run.late, run.player.served:counters().events_dropped
    print(("%4d others, %s link  %8.0f %8.0f %15.0f%% %10.0f"):format(size, link[1], late[#late // 2] / 0.06,
      late[#late] / 0.06, 100 * dropped / #run.game.events, run.player.down.bytes / 20e3))
  end
end

if not within_budget then error "over the budget of 2,000 bytes a second up, or of 40 bytes for another character" end
