-- Joining, leaving, clocks, rules, and what a client sees of the others.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local lope = require "lope"

local EAST = { move = { 0, 1 }, yaw = -math.pi / 2 }
local function jog(player) player.hero:command(EAST) end
local function corrections(player) return player.connection:counters().corrections end
local function reason(connection) return select(2, connection:status()) end

-- ---- Joining and leaving

H.case_at_rates("a player who joins late, and moves at once, is never corrected", function(rate)
  local game = N.game { tick_rate = rate, build = N.build_course }
  game.world:step(70000) -- past what the low bits of a tick can say
  local player = game:join { position = { 40.8, 0.3, 10 }, play = N.fidget(rate) }
  H.equal("status", player.connection:status(), "connecting")
  H.equal("character", player.connection:character(), nil)
  game:run(6)
  H.equal("status", player.connection:status() .. " " .. player.served:status(), "playing playing")
  H.equal("id", player.hero:id(), player.body:id())
  H.equal("appeared", N.only(player.events, "appeared")[1].character, player.hero)
  H.equal("corrections", corrections(player), 0)
  H.within("ticks ahead", player.world:tick() - game.world:tick(), 0.1 * rate, 0.15 * rate + 5)
end)

H.case("a player who leaves goes from the others' worlds, and the world can join again", function()
  local game, stayer = N.pair()
  local leaver = game:join { play = jog }
  game:run(1)
  local copy = N.copy_of(stayer, leaver.body)
  leaver.connection:close "gone fishing\27[2J"
  game:run(0.5)
  H.equal("the server's reason", reason(leaver.served), "gone fishing [2J")
  H.equal("event", N.only(game.events, "disconnected")[1].character, leaver.body)
  H.equal("speed", leaver.body:planar_speed(), 0)
  leaver.body:remove()
  leaver.served:remove()
  leaver.connection:remove()
  table.remove(game.players)
  H.equal("characters left", #leaver.world:characters(), 0)
  H.raises("a removed connection", function() leaver.connection:send() end, "was removed")
  local again = game:join { world = leaver.world, play = jog }
  game:run(2)
  H.equal("disappeared", N.only(stayer.events, "disappeared")[1].character, copy)
  H.equal("others", #stayer.connection:others(), 1)
  H.equal("the newcomer", stayer.connection:others()[1]:id(), again.body:id())
  H.equal("agreement", game:agrees(again), true)
end)

H.case("silence stops the player, then closes both ends", function()
  local game, player = N.pair(nil, { play = jog, serve = { timeout = 2 }, join = { timeout = 3 } })
  player.up.weather, player.down.weather = { loss = 1 }, { loss = 1 }
  game:run(1)
  H.equal("speed", player.body:planar_speed(), 0)
  game:run(1.2)
  H.equal("server", reason(player.served), "nothing came from the client for 2 s")
  H.equal("client", player.connection:status(), "playing")
  game:run(1)
  H.equal("client", reason(player.connection), "nothing came from the server for 3 s")
  H.equal("events", #N.only(player.events, "disconnected"), 1)
end)

H.case("a client that is corrected in another level than the server's is told so, once", function()
  local function wall(x) return function(world) H.box(world, x, 0, -50, x + 1, 5, 50) end end
  local function told(on_server, on_client)
    local game, world = N.game(), assert(lope.new_world {})
    game.build(world)
    on_server(game.world)
    on_client(world)
    local player = game:join { world = world, play = jog }
    game:run(3)
    player.body:teleport(0, 0, 0)
    game:run(1)
    H.equal("status", player.connection:status(), "playing")
    local events = N.only(player.events, "level_differs")
    H.within("events", #events, 0, 1)
    return events[1] and events[1].message
  end
  local function nothing() end
  local function pool(world) world:add_volume { center = { 0, 0, 0 }, size = { 9, 9, 9 }, water = true } end
  H.contains("a missing wall", told(wall(3), nothing), "colliders there: 2, here: 1)")
  H.contains("a wall elsewhere", told(wall(3), wall(4)), "here: 2, but of another shape or place")
  H.contains("a pool of its own", told(nothing, pool), "volumes there: 0, here: 1")
  H.equal("the same", told(wall(3), wall(3)), nil)
  H.equal("a wall that has gone", told(function(world) H.box(world, 3, 0, 0, 4, 1, 1):remove() end, nothing), nil)
  H.equal("a platform", told(function(world) H.box(world, 0, 9, 0, 1, 10, 1):move(0, 20, 0) end,
    function(world) H.box(world, 0, 9, 0, 1, 10, 1) end), nil)
end)

H.case("a level that both ends change at one tick never differs, however they are corrected", function()
  local game, player = N.pair { weather = N.ROUGH, build = function(world)
    H.floor(world)
    local added = 0
    world:before_tick(function(tick)
      while added < tick // 45 do added = added + 1 H.box(world, 3 * added, 0, 9, 3 * added + 1, 1, 10) end
    end)
  end }
  game:run(8, function() player.body:teleport(game.world:tick() % 7, 0, 0) end)
  H.within("corrections", corrections(player), 50, math.huge)
  H.equal("events", #N.only(player.events, "level_differs"), 0)
end)

H.case("removing the character closes its connection", function()
  local game, player = N.pair()
  player.body:remove()
  game:run(0.3)
  H.equal("reason", reason(player.connection), "the character was removed")
end)

H.case("calls that make no sense for a connection are refused, with the cause", function()
  local game, player = N.pair()
  local world, hero = player.world, player.hero
  H.contains("spawn", select(2, world:spawn {}), "has joined a server cannot spawn")
  H.contains("reload", select(2, world:reload()), "cannot reload")
  H.contains("restore", select(2, world:restore(world:save())), "cannot restore")
  H.contains("record", select(2, world:record(H.temp_path())), "cannot be recorded")
  H.contains("serve", select(2, world:serve(hero)), "cannot serve")
  H.raises("remove", function() hero:remove() end, "cannot remove")
  H.contains("join twice", select(2, world:join()), "has a connection already")
  H.contains("serve twice", select(2, game.world:serve(player.body)), "has a connection already")
  local spare = game.world:spawn {}
  H.raises("typo", function() game.world:serve(spare, { requests = { "UI.Opn" } }) end, 'did you mean "UI.Open"')
  H.raises("option", function() game.world:serve(spare, { timout = 1 }) end, 'did you mean "timeout"')
  H.raises("range", function() game.world:serve(spare, { snapshot_rate = 0 }) end, "snapshot_rate is 0")
  H.raises("packet", function() player.served:receive(7) end, "a string")
  local crowded = assert(lope.new_world {})
  crowded:spawn {}
  H.contains("own characters", select(2, crowded:join()), "this world has 1 of its own")
  for _ = 1, 2 do assert(hero:request "UI.Open" and hero:cancel "UI.Open") end
  H.contains("a fifth", select(2, hero:request "UI.Open"), "4 requests and cancels a tick")
  world:before_tick(function() player.connection:remove() end)
  H.raises("in before_tick", function() world:step(3) end, "before_tick may not")
end)

-- ---- Clocks

H.case("a clock that is 1% out, ragged frames and whole steps cost no correction", function()
  local game, random = N.game(), N.random(9)
  for i = 1, 2 do game:join { play = N.fidget(i) }.speed = i == 1 and 0.99 or 1.01 end
  while game.now < 30 do game:frame(0.003 + 0.022 * random()) end
  local stepped = N.game()
  local stepper = stepped:join { play = N.fidget(3) }
  stepper.steps = 1
  stepped:run(10)
  for _, player in ipairs { game.players[1], game.players[2], stepper } do
    H.equal("corrections", corrections(player), 0)
    H.within("lead", player.connection:counters().lead, 0.2, 0.45)
  end
end)

H.case("it recovers from a stall of either end, an outage, a change of delay and a restore", function()
  local save
  for what, trouble in pairs {
    client = function(game, player)
      player.frozen = true
      game:run(3)
      player.frozen = false
      player.world:update(3)
    end,
    server = function(game)
      game.frozen = true
      game:run(3)
      game.frozen = false
    end,
    outage = function(game, player)
      player.up.weather, player.down.weather = { loss = 1 }, { loss = 1 }
      game:run(3)
      player.up.weather, player.down.weather = N.CLEAN, N.CLEAN
    end,
    slower = function(_, player) player.up.weather, player.down.weather = { delay = 0.6 }, { delay = 0.6 } end,
    faster = function(_, player) player.up.weather, player.down.weather = { delay = 0 }, { delay = 0 } end,
    restore = function(game) assert(game.world:restore(save)) end,
  } do
    local game, player = N.pair(nil, { play = N.fidget(2) })
    local walker = game.world:spawn {}
    walker:command(EAST)
    save = game.world:save()
    game:run(4)
    trouble(game, player)
    game:run(6)
    local before = corrections(player)
    game:run(3)
    H.equal(what .. ": corrections since", corrections(player) - before, 0)
    H.equal(what .. ": agreement", game:agrees(player), true)
    local trip = 2 * player.up.weather.delay
    H.within(what .. ": lead", player.connection:counters().lead, trip, trip + 0.17)
    local lag = walker:position() - N.copy_of(player, walker):position()
    H.within(what .. ": the walker's lag", lag, 0, 5 * (trip / 2 + 0.15))
  end
end)

-- ---- Rules

local function jog_at(speed, more)
  return ('rules.extends "action_rpg"\nrules.gait "Jog" { speed = %g }\n%s'):format(speed, more or "")
end
local function rewrite(path, source) H.write(path, 'local rules = require "lope.rules"\n' .. source) end

H.case("a client with other rules is sent the server's, even over a rough link", function()
  local game = N.game { rules = H.pack(jog_at(3)), weather = N.ROUGH }
  local player = game:join { rules = "base", play = jog }
  game:run(5)
  H.equal("reloads", #N.only(player.events, "reloaded"), 1)
  H.near("speed", player.hero:planar_speed(), 3, 1e-4)
  H.equal("agreement", game:agrees(player), true)
end)

H.case("a client for which over 32 MB are waiting is let go, saying so", function()
  local path = H.pack(jog_at(3))
  local game, player = N.pair({ rules = path }, { serve = { timeout = 60 } })
  player.frozen = true
  for reloads = 1, 7 do
    H.equal("before reload " .. reloads, player.served:status(), "playing")
    rewrite(path, jog_at(3 + reloads) .. "\n--" .. ("x"):rep(5 << 20))
    assert(game.world:reload())
    game:run(1)
  end
  H.contains("the reason", reason(player.served), "over 32 MB")
end)

H.case("the same rules under another path are not sent", function()
  local ours, theirs = H.pack(jog_at(3)), H.pack(jog_at(3))
  local _, player = N.pair({ rules = ours }, { rules = theirs, join = { accept_rules = false } })
  H.equal("reloads", #N.only(player.events, "reloaded"), 0)
  H.within("bytes", player.down.bytes, 1, 5000)
end)

H.case("other rules that are not accepted, or another tick rate, revision or protocol, close it, saying so", function()
  local game = N.game()
  local strict = game:join { rules = H.pack(jog_at(50)), join = { accept_rules = false } }
  local hasty = game:join { world = assert(lope.new_world { tick_rate = 120 }) }
  local newer, older = game:join(), game:join()
  function older.up.tamper(hello) return { N.seal(hello:sub(5, -2) .. "\0") } end
  function newer.up.tamper(packet) return { N.seal("\99" .. packet:sub(6)) } end
  game:run(0.5)
  for player, why in pairs {
    [strict] = "the client's rules differ from the server's",
    [hasty] = "the server runs 60 ticks a second, and the client 120",
    [older] = ("revision %d of movement, and the client's 0"):format(lope.movement_revision),
    [newer] = "different versions of the protocol, " .. N.VERSION .. " and 99",
  } do
    H.contains("client", reason(player.connection), why)
    H.contains("server", reason(player.served), why)
  end
end)

H.case("a reload reaches every end at one tick, with no correction", function()
  local path = H.pack(jog_at(3))
  local game = N.game { rules = path }
  for i = 1, 3 do game:join { play = i == 1 and jog or N.fidget(i) } end
  game:run(2)
  -- A button that sorts first, and a state that goes: every index moves.
  rewrite(path, jog_at(6, 'rules.button "a" { hold = { "UI.Open" } }\nrules.remove "Combat.Attacking"'))
  local asked = game.world:tick()
  assert(game.world:reload())
  game:run(0.3)
  game:join { rules = "action_rpg", play = jog } -- it needs the old rules, and then the new
  game:run(3)
  H.equal("the server's tick", N.only(game.events, "reloaded")[1].tick, asked + 60)
  for i = 1, 3 do
    local player = game.players[i]
    H.equal("reloads", #N.only(player.events, "reloaded"), 1)
    H.equal("a client's tick", N.only(player.events, "reloaded")[1].tick, asked + 60)
    H.equal("corrections", corrections(player), 0)
  end
  local player = game.players[4]
  H.near("the latecomer's speed", player.hero:planar_speed(), 6, 1e-4)
  player.play = nil
  player.hero:command { buttons = { a = true } }
  game:run(0.5)
  H.equal("the new button", player.body:has_tag "UI.Open", true)
  H.equal("as another sees it", N.copy_of(game.players[1], player.body):has_tag "UI.Open", true)
end)

H.case("a client that hears of a reload too late catches up, and a bad pack reaches nobody", function()
  local path = H.pack(jog_at(3))
  local game, player = N.pair({ rules = path }, { play = jog })
  rewrite(path, jog_at(-1))
  H.contains("refusal", select(2, game.world:reload()), "speed")
  for _, speed in ipairs { 4, 6 } do -- the second takes the place of the first
    rewrite(path, jog_at(speed))
    assert(game.world:reload())
  end
  player.down.weather = { loss = 1 }
  game:run(1.5)
  H.near("the server's speed", player.body:planar_speed(), 6, 1e-4)
  H.near("the client's, meanwhile", player.hero:planar_speed(), 3, 1e-4)
  player.down.weather = N.CLEAN
  game:run(3)
  H.equal("reloads on the server", #N.only(game.events, "reloaded"), 1)
  H.equal("agreement", game:agrees(player), true)
end)

-- Each edit raises a stat's maximum, which tells what rules an end has.
local function edit_number(edit) return jog_at(3 + edit % 2, ('rules.stat "edit" { max = %d }'):format(edit)) end

for _, every in ipairs { 13, 50, 60 } do
  H.case(("reloads that come every %d ticks each reach every end within 2 s, at one tick"):format(every), function()
    local path = H.pack(edit_number(1))
    local game, player = N.pair({ rules = path }, { rules = H.pack(edit_number(1)), play = N.fidget(every) })
    local rough = game:join { play = jog }
    rough.up.weather, rough.down.weather = N.ROUGH, N.ROUGH
    game:run(2)
    local edit, edit_at, bytes = 1, {}, player.down.bytes
    for frame = 1, 480 do
      if frame % every == 0 and frame <= 360 then
        edit = edit + 1
        rewrite(path, edit_number(edit))
        assert(game.world:reload())
      end
      edit_at[frame] = edit
      game:frame()
      for what, c in pairs { server = player.body, client = player.hero, ["rough client"] = rough.hero } do
        H.within(what .. " at frame " .. frame, c:stat_max "edit", edit_at[frame - 120] or 1, edit)
      end
    end
    local ours, theirs = N.only(player.events, "reloaded"), N.only(game.events, "reloaded")
    H.equal("reloads", #ours, #theirs)
    for i, event in ipairs(theirs) do H.equal("the tick of reload " .. i, ours[i].tick, event.tick) end
    H.equal("corrections", corrections(player), 0)
    H.within("bytes, without the 20 KB of unchanged files each time", player.down.bytes - bytes, 0, 60000)
  end)
end

H.case("a client that misses several reloads, or joins among them, ends on the last", function()
  local path = H.pack(edit_number(1))
  local game, player = N.pair({ rules = path }, { play = jog })
  local save = game.world:save()
  player.down.weather = { loss = 1 }
  for edit = 2, 9 do
    rewrite(path, edit_number(edit))
    assert(game.world:reload())
    game:run(0.4)
    if edit == 2 then assert(game.world:restore(save)) end
    game:join { rules = "base", pack = edit == 5 and "arena_shooter" or nil, play = jog }
  end
  player.down.weather = N.CLEAN
  game:run(5)
  for i, each in ipairs(game.players) do
    H.equal("agreement of player " .. i, game:agrees(each), true)
    if i ~= 5 then H.equal("the rules of player " .. i, each.hero:stat_max "edit", 9) end
  end
end)

H.case("the newest of the reloads that wait is put in force when the last connection goes", function()
  local path = H.pack(edit_number(1))
  local game, player = N.pair { rules = path }
  for edit = 2, 3 do
    rewrite(path, edit_number(edit))
    assert(game.world:reload())
    game:run(0.2)
  end
  player.served:remove()
  H.equal("the rules", player.body:stat_max "edit", 3)
end)

H.case("joining over a lossy link during a reload finds no other level", function()
  local corrected = 0
  for seed = 1, 6 do
    local path = H.pack(jog_at(3))
    local game = N.game { rules = path, seed = seed, weather = { delay = 0.1, jitter = 0.03, loss = 0.3 } }
    local player = game:join { play = jog }
    rewrite(path, jog_at(6) .. "\n--" .. ("x"):rep(40000))
    assert(game.world:reload())
    game:run(6, function() player.body:teleport(game.world:tick() % 7, 0, 0) end)
    H.equal("level_differs", #N.only(player.events, "level_differs"), 0)
    corrected = corrected + corrections(player)
  end
  H.within("corrections", corrected, 10, math.huge)
end)

H.case("a correction with no prediction to compare, as after a change of pack, names what differed", function()
  local game, player = N.pair(nil, { play = jog })
  game:join { pack = "arena_shooter" }
  game:run(1)
  player.body:set_rules "arena_shooter"
  game:run(1)
  H.equal("the name", N.only(player.events, "corrected")[1].name, "body.position")
end)

H.case("characters under further packs are shared too", function()
  local game, player = N.pair(nil, { play = jog })
  local guest = game:join { pack = "arena_shooter", play = jog }
  game:run(3)
  H.near("the guest's speed", guest.hero:planar_speed(), 8.128, 1e-3)
  H.equal("its gait, to another", N.copy_of(player, guest.body):gait(), guest.body:gait())
  player.body:set_rules "arena_shooter"
  game:run(2)
  H.near("speed under the new pack", player.hero:planar_speed(), 8.128, 1e-3)
  H.equal("agreement", game:agrees(player) and game:agrees(guest), true)
end)

H.case("a record too large for a packet still arrives", function()
  local game, player = N.pair({ rules = H.pack [[
    rules.extends "base"
    local vars = {}
    for i = 1, 200 do vars["v" .. i] = rules.vec3(i / 7, i / 11, i / 13) end
    rules.vars(vars)
  ]] }, { play = jog })
  player.body:set_var("v200", { 1, 2, 3 })
  game:run(2)
  H.near_all("var", { player.hero:var "v200" }, { 1, 2, 3 }, 0)
  H.within("largest packet", player.down.largest, 1000, 1200)
  H.equal("agreement", game:agrees(player), true)
end)

H.case("a server's recording replays", function()
  local path, file = H.pack(jog_at(3)), H.temp_path "server.lope"
  local game = N.game { rules = path, weather = N.ROUGH }
  assert(game.world:record(file))
  game:join { play = N.fidget(1) }
  game:run(2)
  rewrite(path, jog_at(6))
  assert(game.world:reload())
  game:run(2)
  assert(game.world:stop_recording())
  local result = H.tool("replay", file)
  H.equal(result.text, result.status, 0)
end)

-- ---- The others

local function looks(c)
  local clip, _, overlay = c:animation()
  return ("%s | %s | %s %s %s %s %.2f %s"):format(table.concat(c:states(), " "), table.concat(c:tags(), " "), c:gait(),
    c:motion(), clip, overlay, c:height(), c:grounded())
end

H.case("another is shown as it was on the server, with its states, tags and animation", function()
  local game = N.game { build = N.build_course }
  local runner, watcher = game:join { play = N.lap(1) }, game:join { serve = { snapshot_rate = 60 } }
  runner.body:add_tag "Weapon.Sword"
  local history, clips, count, compared = {}, {}, 0, 0
  game:run(1)
  while not runner.finished do
    game:frame()
    history[game.world:tick()] = { looks = looks(runner.body), runner.body:position() }
    local counters, copy = watcher.connection:counters(), N.copy_of(watcher, runner.body)
    local shown = watcher.world:tick() - 60 * (counters.lead + counters.delay)
    local was = math.abs(shown - math.floor(shown + 0.5)) < 1e-6 and history[math.floor(shown + 0.5)]
    if was then
      compared = compared + 1
      H.equal("looks", looks(copy), was.looks)
      local x, _, z = copy:position()
      local near_platforms = x > 34 and x < 49 and z > 7
      if not near_platforms then H.near_all("position", { copy:position() }, was, 0.003) end
      local clip = copy:animation()
      count, clips[clip] = count + (clips[clip] and 0 or 1), true
    end
  end
  H.within("ticks compared", compared, 0.9 * game.world:tick(), math.huge)
  H.within("clips seen", count, 10, 99)
end)

H.case("over a rough link another still moves evenly", function()
  local game, player = N.pair { weather = N.ROUGH }
  local walker = game.world:spawn {}
  walker:command(EAST)
  game:run(3)
  local copy = N.copy_of(player, walker)
  local last = copy:render_position()
  game:run(20, function()
    local x = copy:render_position()
    H.near("speed", (x - last) * 60, 5, 1.2) -- two clocks, each drifting by a tenth at most
    last = x
  end)
end)

H.case("another who leaves a fast platform is not drawn jumping back in time", function()
  local game, player = N.pair { build = function(world)
    H.floor(world)
    local raft = world:add_box { center = { 0, 1, 20 }, size = { 4, 0.2, 4 } }
    world:before_tick(function(tick) raft:move(tick / 10, 1, 20) end) -- 6 m/s
  end }
  local rider = game.world:spawn { position = { game.world:tick() / 10, 1.1, 20 } }
  game:run(1)
  local copy = N.copy_of(player, rider)
  local last = copy:position()
  H.near("on the raft as this client has it", last, player.world:tick() / 10, 0.11)
  rider:command { buttons = { jump = true } }
  game:run(2, function()
    H.within("a tick's way", copy:position() - last, -0.15, 0.25) -- the two frames are over 2 m apart
    last = copy:position()
  end)
  H.equal("jumps", #N.only(player.events, "jumped"), 1)
end)

H.case("characters come into view and leave it", function()
  local game, player = N.pair(nil, { serve = { view_distance = 10 } })
  local walker = game.world:spawn { position = { -20, 0, 0 } }
  walker:command(EAST)
  local first, last
  game:run(8, function()
    local copy = N.copy_of(player, walker)
    if copy then first, last = first or copy:position(), copy:position() end
  end)
  H.near("first seen", first, -10, 0.3)
  H.near("last seen", last, 11, 0.3)
  H.equal("events", #N.only(player.events, "appeared") .. #N.only(player.events, "disappeared"), "21")
end)

H.case("a solid other blocks the prediction as it blocks the server", function()
  local game, player = N.pair(nil, { solid = true })
  game.world:spawn { position = { 2, 0, 0 }, solid = true }
  game:run(1)
  player.play = jog
  game:run(0.6, function() H.within("x", player.hero:position(), 0, 1.41) end)
  H.near("stopped at", player.hero:position(), 1.4, 0.03)
end)

H.finish()
