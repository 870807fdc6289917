-- A server and eight clients, each driving a lap of the course through a simulated link.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"

local STATES = {
  "Movement.Run.Sprint", "Movement.Crouch", "Movement.Jump", "Movement.Parkour", "Movement.Swim",
  "UnusualSkills.OnLadder", "UnusualSkills.LadderSpeed", "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash",
  "Effects.HeadUnderWater",
}
local OF_CHARACTERS = { jumped = true, landed = true, stepped = true, footstep = true, state_entered = true,
  state_exited = true, gait_changed = true, traversal = true, notify = true, volume_entered = true,
  volume_exited = true }

local function run_laps(weather, each)
  local game = N.game { build = N.build_course, weather = weather }
  for i = 1, 8 do game:join { play = N.lap(1.5 + 0.37 * i) } end
  game:run(1.5)
  game.started = game.world:tick()
  for _, player in ipairs(game.players) do
    while not player.finished do
      game:frame()
      if each then each(game) end
    end
  end
  game:run(6)
  for i, player in ipairs(game.players) do
    for _, state in ipairs(STATES) do
      H.within(("client %d entering %s on the server"):format(i, state),
        #N.only(game.events, "state_entered", state, player.body:id()), 1, 99)
    end
    for _, action in ipairs { "Hurdle", "Mantle", "Climb", "Vault" } do
      H.within(action, #N.only(game.events, "traversal", action, player.body:id()), 1, 2)
    end
    H.equal("agreement at the end", game:agrees(player), true)
    H.within("largest packet", player.down.largest, 1, 1200)
    H.within("bytes a second upstream", player.up.bytes / game.now, 1, 2000)
  end
  return game
end

local function story(game, events, id)
  local lines = {}
  for _, event in ipairs(events) do
    if event.id == id and OF_CHARACTERS[event.type] and event.tick > game.started then
      lines[#lines + 1] = ("%d %s %s %s"):format(event.tick, event.type, event.name, event.speed or event.height)
    end
  end
  return lines
end

local function same_story(what, got, want)
  for i = 1, math.max(#got, #want) do H.equal(("%s, event %d"):format(what, i), got[i], want[i]) end
  H.within(what, #got, 100, 1000)
end

H.case("with 100 ms of delay and no loss there are no corrections, through every part of the course", function()
  local rode = {}
  local game = run_laps(N.CLEAN, function(game)
    for _, player in ipairs(game.players) do
      local x, y = player.body:position()
      if player.body:grounded() and x > 45 and x < 48 and y > 1 and y < 3 then rode[player] = true end
    end
  end)
  for i, player in ipairs(game.players) do
    H.equal("rode the lift", rode[player], true)
    H.equal("corrections of client " .. i, player.connection:counters().corrections, 0)
    H.equal("missed commands", player.served:counters().missed_commands, 0)
    for j, other in ipairs(game.players) do
      local id = other.body:id()
      local what = ("what client %d saw of %d"):format(i, j)
      same_story(what, story(game, player.events, id), story(game, game.events, id))
    end
  end
end)

H.case("with 150 ms, jitter, 10% loss, duplicates and reordering all converge, and no event repeats", function()
  -- Each wound is news to its client, which replays about half a second, events and all.
  local game = run_laps(N.ROUGH, function(game)
    local wounded = game.players[game.world:tick() % 30 + 1]
    if wounded then wounded.body:set_stat("health", 50 + game.world:tick() % 49) end
  end)
  for i, player in ipairs(game.players) do
    H.within("corrections", player.connection:counters().corrections, 50, 200)
    for _, link in ipairs { player.up, player.down } do
      H.near("share lost", link.lost / link.sent, 0.1, 0.03)
      H.within("repeated", link.repeated, 20, 1000)
      H.within("reordered", link.reordered, 20, 1000)
    end
    for j, other in ipairs(game.players) do
      local id = other.body:id()
      local what = ("what client %d saw of %d"):format(i, j)
      local got, want = story(game, player.events, id), story(game, game.events, id)
      if i == j then -- a correction may move an event by a few ticks
        for _, lines in ipairs { got, want } do
          for k, line in ipairs(lines) do lines[k] = line:match "^%d+ (%S+ %S+)" end
          table.sort(lines)
        end
      else
        H.near_all("a resting other", { N.copy_of(player, other.body):position() }, { other.body:position() }, 0.002)
      end
      same_story(what, got, want)
    end
  end
end)

H.case("a replay rides the lift and the turntable as they were", function()
  for _, place in ipairs { { 46.5, 4.1, 10 }, { 40.8, 0.3, 10 } } do
    local game, player = N.pair({ build = N.build_course }, { position = place })
    local watcher = game:join { position = { 55, 0, 10 } }
    local from, carried = { player.body:position() }, 0
    for round = 1, 8 do
      player.body:set_stat("health", 100 - round) -- the client cannot know, so it replays
      game:run(0.6, function()
        local x, y = player.body:position()
        carried = math.max(carried, math.abs(x - from[1]), math.abs(y - from[2]))
        local rider = N.copy_of(watcher, player.body)
        if not rider or round < 3 then return end
        local ground = rider:ground()
        H.near("another's feet on the platform", select(2, rider:position()), select(2, ground:position()) + 0.1, 0.003)
      end)
    end
    local corrections = N.only(player.events, "corrected")
    H.equal("corrections", #corrections, 8)
    for _, correction in ipairs(corrections) do
      H.equal("what differed", correction.name, "stats.health")
      H.equal("distance", correction.distance, 0)
    end
    H.within("carried", carried, 1, 4)
    H.equal("agreement", game:agrees(player), true)
  end
end)

H.finish()
