-- Requests that carry values, states that restart, and what follows a state that is done.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local R = require "support.rule"
local lope = require "lope"

local THROW = [[
  rules.vars { power = 0, seen = 0, old = 0, way = rules.vec3(0, 0, 0), heavy = false, spot = rules.anchor() }
  rules.state "Aim" { exit = function(c) c.vars.old, c.vars.power = c.vars.power, -1 end }
  rules.state "Throw" {
    checks = { fair = function(c) return c.vars.power <= 10, "too hard" end },
    cancels = { "Aim" },
    enter = function(c) c.vars.seen = c.vars.power end,
    duration = 0.1,
  }
]]

H.case("a request's values are seen by its checks and its enter, but not by the states that it ends", function()
  local _, c = R.world(THROW)
  c:set_var("power", 2)
  assert(c:request "Aim")
  assert(c:request("Throw", { power = 7, way = { 1, 2, 3 }, heavy = true, spot = { x = 4, y = 5, z = 6 } }))
  H.near_all("power, in enter and in the other's exit", { c:var "power", c:var "seen", c:var "old" }, { 7, 7, 2 }, 0)
  H.near_all("a vector", { c:var "way" }, { 1, 2, 3 }, 0)
  H.near_all("an anchor", { c:var "spot" }, { 4, 5, 6 }, 0)
  H.equal("a boolean", c:var "heavy", true)
end)

H.case("a refused request, or one with a bad value, changes nothing", function()
  local _, c = R.world(THROW)
  local hash = c:hash()
  H.contains("refused", select(2, c:request("Throw", { power = 11, heavy = true })), "too hard")
  H.raises("a name", function() c:request("Throw", { heavy = true, powr = 1 }) end, "requests.lua:", '"power"?')
  H.raises("a type", function() c:request("Throw", { heavy = true, power = "high" }) end, '"power" holds a finite')
  H.raises("a list", function() c:request("Throw", { 3 }) end, "a key of vars")
  H.raises("no table", function() c:request("Throw", 3) end, "vars")
  H.equal("the hash", c:hash(), hash)
end)

H.case("why takes a request's values, and keeps none of them", function()
  local world = H.world_from(R.source(THROW))
  local c = world:spawn {}
  local hash = world:hash()
  H.equal("a fair one", c:why("Throw", { power = 3 }), true)
  H.contains("too hard", select(2, c:why("Throw", { power = 11 })), "too hard")
  H.raises("a misspelt one", function() c:why("Throw", { powr = 1 }) end, '"power"?')
  H.equal("the hash", world:hash(), hash)
end)

H.case("a rule's request carries values too", function()
  R.passes([[
    same(c:request("Throw", { power = 11 }), false); same(c.vars.power, 0)
    raises('"power"?', c.request, c, "Throw", { powr = 1 })
    raises("holds a boolean", c.request, c, "Throw", { heavy = 1 })
    raises("in a table", c.request, c, "Throw", c.up)
    assert(c:request("Throw", { power = 3, spot = c.ground })); same(c.vars.seen, 3); near(c.vars.spot, c.position)
  ]], THROW)
end)

H.case("a request's values are recorded", function()
  local world, c = R.world(THROW)
  local path = H.temp_file("values.recording", "")
  assert(world:record(path))
  assert(c:request("Throw", { power = 7, way = { 1, 2, 3 }, heavy = true }))
  world:step(3)
  assert(world:stop_recording())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("the hash", replay:world():hash(), world:hash())
end)

local function online(serve) return N.pair({ rules = H.pack(R.source(THROW)) }, { serve = serve }) end

H.case("a client's request takes its values along, with no correction", function()
  local game, player = online { requests = { "Throw" }, vars = { "power", "way", "heavy" } }
  assert(player.hero:request("Throw", { power = 0.1, way = { 1, 2, 1 / 3 }, heavy = true }))
  game:run(1)
  H.equal("on the server", player.body:var "seen", 0.1)
  H.equal("corrections", #N.only(player.events, "corrected"), 0)
  H.equal("they agree", game:agrees(player), true)
end)

H.case("a thing in a client's request is the same thing on a server that added it in another order", function()
  local source = [[rules.extends "base" rules.vars { mark = rules.thing() } rules.state "Aim" { restarts = true }]]
  local function level(places)
    local world, boxes = H.world_from(source), {}
    for _, x in ipairs(places) do
      boxes[x] = world:add_box { center = { x, 0, 0 }, size = { 1, x == 20 and 2 or 1, 1 },
        name = x == 5 and "east" or nil }
    end
    H.floor(world)
    return world, boxes
  end
  local server, theirs = level { 5, -5, 9 }
  local client, own = level { 20, 9, 5, -5 }
  local body = server:spawn {}
  local a, b = assert(server:serve(body, { requests = { "Aim" }, vars = { "mark" } })), assert(client:join {})
  local function run()
    for _ = 1, 60 do
      server:update(1 / 60)
      client:update(1 / 60)
      for packet in a.send, a do b:receive(packet) end
      for packet in b.send, b do a:receive(packet) end
    end
  end
  run()
  for _, x in ipairs { 5, -5, 9, 20 } do
    assert(b:character():request("Aim", { mark = own[x] }))
    run()
    H.equal("the box at " .. x, body:var "mark", theirs[x])
  end
end)

H.case("a server that lists vars refuses a request with any other, and the client is put right", function()
  local game, player = online { requests = { "Throw" }, vars = { "power" } }
  assert(player.hero:request("Throw", { power = 3, heavy = true }))
  game:run(1)
  H.contains("why", N.only(game.events, "refused")[1].message, '"heavy" is not among')
  H.equal("on the server", player.body:var "power", 0)
  H.equal("on the client", player.hero:var "heavy", false)
  assert(player.hero:request("Throw", { power = 3 }))
  game:run(1)
  H.equal("a listed one", player.body:var "seen", 3)
  H.raises("a misspelt one", function() game.world:serve(game.world:spawn {}, { vars = { "powr" } }) end, '"power"?')
end)

H.case("a server that lists no vars allows none", function()
  local game, player = online { requests = { "Throw" } }
  assert(player.hero:request("Throw", { power = 3 }))
  game:run(1)
  H.equal("on the server", player.body:var "power", 0)
end)

H.case("a value of the wrong type from a client is refused by the server", function()
  local game, player = online { requests = { "Throw" }, vars = { "power" } }
  local number, vector = string.pack("<Bd", 2, 7.25), string.pack("<Bddd", 4, 1, 2, 3)
  function player.up.tamper(packet)
    local from, to = packet:find(number, 1, true)
    return { from and N.seal(packet:sub(5, from - 1) .. vector .. packet:sub(to + 1)) or packet }
  end
  assert(player.hero:request("Throw", { power = 7.25 }))
  game:run(1)
  H.contains("why", N.only(game.events, "refused")[1].message, '"power" holds a finite number, not (1, 2, 3)')
  H.equal("on the server", player.body:var "power", 0)
end)

H.case("a request holds 16 values, and a client's requests 8 in a tick", function()
  local names, values = {}, {}
  for i = 1, 17 do names[i], values["v" .. i] = "v" .. i .. " = 0", i end
  local source = ('rules.vars { %s } rules.state "Go" { restarts = true }'):format(table.concat(names, ", "))
  local _, player = N.pair({ rules = H.pack(R.source(source)) }, { serve = { requests = { "Go" } } })
  H.raises("17", function() player.body:request("Go", values) end, "from 0 to 16")
  values.v17 = nil
  assert(player.body:request("Go", values))
  assert(player.hero:request("Go", { v1 = 1, v2 = 2, v3 = 3, v4 = 4, v5 = 5, v6 = 6, v7 = 7, v8 = 8 }))
  H.contains("the ninth", select(2, player.hero:request("Go", { v9 = 9 })), "8 values in all")
end)

H.case("a state that restarts ends and starts again, with its motion, but with no next and no cooldown", function()
  local world, c = R.world [[
    rules.state "Skill.Dash" {
      restarts = true, forbids = { "Skill", "Body.Airborne" }, cooldown = 1, next = "After",
      motion = rules.root_motion { distance = 3, seconds = 0.5 },
    }
    rules.state "After" {}]]
  assert(c:request "Skill.Dash")
  world:step(10)
  world:events()
  assert(c:request "Skill.Dash")
  local events = H.events(world)
  H.equal("exit", events.state_exited[1].message, "restarted")
  H.equal("entered", H.names(events.state_entered), "Skill.Dash")
  H.equal("time", c:time_in "Skill.Dash", 0)
  H.near("the way", H.drive(world, c, 60).z, -4, 1e-3)
  H.equal("next, in the end", c:has_tag "After", true)
  H.contains("and the cooldown", select(2, c:request "Skill.Dash"), "cooldown")
end)

H.case("a refused restart leaves the state running, and a held one stays held", function()
  local world, c = R.world [[
    rules.vars { ok = true }
    rules.state "Charge" { restarts = true, checks = { ok = function(c) return c.vars.ok end } }
    rules.button "charge" { hold = { "Charge" } }]]
  H.drive(world, c, 30, { buttons = { charge = true } })
  H.equal("refused", c:request("Charge", { ok = false }), false)
  H.equal("holding does not restart it", c:time_in "Charge", 0.5)
  assert(c:request "Charge")
  H.drive(world, c, 1)
  H.equal("released", c:has_tag "Charge", false)
end)

H.case("next_when_done follows a duration, a whole motion and c:finish, and nothing else", function()
  local world, c = R.world [[
    rules.tags { "Stop" }
    rules.state "Done" {}
    rules.state "Always" {}
    rules.state "Timed" { duration = 0.2, ends_on = { "Stop" }, next_when_done = "Done", next = "Always" }
    rules.state "Rooted" { motion = rules.root_motion { distance = 1, seconds = 0.2 }, next_when_done = "Done" }
    rules.state "Own" {
      motion = function(c) if c:time_in "Own" > 0.1 then c:finish "Own" end end, next_when_done = "Done",
    }]]
  for _, state in ipairs { "Timed", "Rooted", "Own" } do
    assert(c:request(state))
    world:step(3)
    c:cancel(state)
    H.equal(state .. " cancelled", c:has_tag "Done", false)
    c:cancel "Always"
    assert(c:request(state))
    world:step(20)
    H.equal(state .. " done", c:cancel "Done", true)
    H.equal("next too", c:has_tag "Always", state == "Timed")
  end
  assert(c:request "Timed")
  c:add_tag "Stop"
  world:step(20)
  H.equal("ended by a tag", c:has_tag "Done", false)
end)

H.case("the host can finish a state, but a client cannot", function()
  local pack = H.pack [[rules.extends "base" rules.state "Done" {} rules.state "Swing" { next_when_done = "Done" }]]
  local game, player = N.pair { rules = pack }
  local c = player.body
  H.equal("before it starts", select(2, c:finish "Swing"), "Swing is not active")
  assert(c:request "Swing")
  game:run(0.5)
  H.contains("on the client", select(2, player.hero:finish "Swing"), "do that on the server")
  assert(c:finish "Swing")
  H.equal("states", table.concat(c:states()), "Done")
end)

H.case("a traversal is done when it reaches its end, and not when it is teleported away", function()
  local world = H.world_from [[rules.extends "action_rpg"
    rules.state "Done" {}
    rules.state "Movement.Parkour" { next_when_done = "Done" }]]
  H.floor(world)
  H.box(world, -3, 0, -6, 3, 1.2, -1)
  local c = H.stand(world, 0, 0, -0.5)
  assert(c:request "Movement.Parkour")
  world:step(10)
  c:teleport(0, 0, -0.5)
  world:step(10)
  H.equal("cut short", c:has_tag "Done", false)
  assert(c:request "Movement.Parkour")
  world:step(90)
  H.equal("whole", c:has_tag "Done", true)
end)

H.finish()
