-- The server has the last word: corrections, refusals, and packets that try for more than a player may have.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"

local JOG_SPEED = 5
local EAST = { move = { 0, 1 }, yaw = -math.pi / 2 }
local function jog(player) player.hero:command(EAST) end
local function corrections(player) return player.connection:counters().corrections end

local function state_story(events, state)
  local words = {}
  for _, event in ipairs(events) do
    if event.name == state then words[#words + 1] = event.type end
  end
  return table.concat(words, " ")
end

local BLINK = [[
  rules.extends "action_rpg"
  rules.tags { "Perk.Blink" }
  rules.state "Blink" {
    server_checks = { licensed = function(c) return c:has_tag "Perk.Blink" end },
    cost = { energy = 30 }, grants = { "Effects.Blur" }, priority = 90,
    motion = rules.root_motion { distance = 3, seconds = 1 },
  }
  rules.button "blink" { press = { "Blink" } }
]]

H.case("a request that only the server refuses is rolled back cleanly", function()
  local game, player = N.pair({ rules = H.pack(BLINK) }, { serve = { requests = { "Blink" } } })
  H.equal("predicted", player.hero:request "Blink", true)
  game:run(0.15)
  H.within("predicted way", -select(3, player.hero:position()), 0.3, 0.6)
  H.equal("predicted cost", player.hero:stat "energy", 70)
  game:run(1)
  H.equal("corrections", corrections(player), 1)
  H.near_all("position", { player.hero:render_position() }, { 0, 0, 0 }, 0)
  H.equal("energy", player.hero:stat "energy", 100)
  H.equal("tag", player.hero:has_tag "Effects.Blur", false)
  H.equal("on the server", state_story(game.events, "Blink"), "refused")
  H.equal("on the client", state_story(player.events, "Blink"), "state_entered refused state_exited")
  H.contains("why", N.only(player.events, "refused")[1].message, "licensed")
  H.equal("agreement", game:agrees(player), true)
end)

H.case("the same goes for a button, and what the server allows costs no correction", function()
  local game, player = N.pair({ rules = H.pack(BLINK) }, { serve = { requests = { "Blink", "UI.Open" } } })
  player.hero:command { buttons = { blink = true } }
  player.hero:command {}
  game:run(1)
  H.equal("refused", state_story(player.events, "Blink"), "state_entered state_exited")
  player.body:add_tag "Perk.Blink"
  game:run(1)
  local before = corrections(player)
  player.hero:command(EAST)
  assert(player.hero:request "Blink")
  player.hero:command { yaw = 1 } -- too late for this tick, on both ends
  assert(player.hero:request "UI.Open")
  game:run(0.5)
  assert(player.hero:cancel "UI.Open")
  game:run(1.5)
  H.near_all("blinked", { player.body:position() }, { 3, 0, 0 }, 0.1)
  H.equal("server's states", state_story(game.events, "UI.Open"), "state_entered state_exited")
  H.equal("client's states", state_story(player.events, "UI.Open"), "state_entered state_exited")
  H.equal("corrections", corrections(player), before)
end)

H.case("a client can neither request nor cancel a state that the server did not offer", function()
  local game, player = N.pair()
  assert(player.body:request "Combat.Attacking")
  game:run(0.5)
  assert(player.hero:request "Movement.Fly")
  assert(player.hero:cancel "Combat.Attacking")
  game:run(1)
  for _, c in ipairs { player.body, player.hero } do
    H.equal("flying", c:has_tag "Movement.Fly", false)
    H.equal("attacking", c:has_tag "Combat.Attacking", true)
  end
  H.contains("why", N.only(player.events, "refused", "Movement.Fly")[1].message, "not among this connection's requests")
  H.equal("story", state_story(player.events, "Combat.Attacking"), "state_entered state_exited refused state_entered")
end)

H.case("what a client does to its own copy is undone", function()
  local game, player = N.pair()
  player.body:add_tag "Status.Stunned"
  game:run(0.5)
  H.equal("the server's tag", player.hero:has_tag "Status.Stunned", true)
  player.hero:remove_tag "Status.Stunned"
  player.hero:teleport(50, 0, 0)
  player.hero:command { buttons = { jump = true } }
  game:run(1)
  H.equal("jumps", #N.only(game.events, "jumped"), 0)
  H.near_all("position", { player.hero:position() }, { 0, 0, 0 }, 0)
  H.equal("agreement", game:agrees(player), true)
end)

local function steps_of(game, character, seconds)
  local longest, last = 0, { character():render_position() }
  game:run(seconds, function()
    local now = { character():render_position() }
    longest = math.max(longest, math.sqrt((now[1] - last[1]) ^ 2 + (now[2] - last[2]) ^ 2 + (now[3] - last[3]) ^ 2))
    last = now
  end)
  return longest
end

H.case("a correction is smoothed, and a teleport is not", function()
  local game, player = N.pair()
  local watcher = game:join()
  game:run(1)
  player.body:set_velocity(0, 0, 10) -- braking at 40 ends it after 1.25 m, most of which is unseen
  local longest = steps_of(game, function() return player.hero end, 1)
  local jump = N.only(player.events, "corrected")[1].distance
  H.within("corrected by", jump, 0.9, 1.3)
  H.within("longest drawn step", longest, 0.05, jump / 9 + 0.05) -- 0.15 s is 9 ticks
  H.near_all("drawn at last", { player.hero:render_position() }, { player.body:position() }, 1e-9)

  for _, seen in ipairs { function() return player.hero end, function() return N.copy_of(watcher, player.body) end } do
    local x, y, z = player.body:position()
    player.body:teleport(x + 2, y, z)
    H.near("one step", steps_of(game, seen, 1), 2, 0.005)
  end
end)

for name, change in pairs {
  ["a belt that speeds up"] = function(floor, tick) floor:set_surface_velocity(tick / 300, 0, 0) end,
  ["a belt that reverses"] = function(floor, tick)
    if tick % 12 == 0 then floor:set_surface_velocity(tick // 12 % 2 * 4 - 2, 0, 0) end
  end,
  ["a floor that is teleported"] = function(floor, tick) floor:teleport(0, tick / 200 - 0.5, 0) end,
  ["a floor that moves, stops and jumps"] = function(floor, tick)
    if tick % 9 < 4 then floor:move(tick % 9 / 50, -0.5, 0) end
    if tick % 9 == 6 then floor:teleport(0, -0.48, 0) end
  end,
} do
  H.case("one shove on " .. name .. " costs one correction", function()
    local game, player = N.pair { build = function(world)
      local floor = world:add_box { center = { 0, -0.5, 0 }, size = { 200, 1, 200 } }
      world:before_tick(function(tick) change(floor, tick) end)
    end }
    for _ = 1, 4 do
      local before = player.connection:counters().corrections
      player.body:set_velocity(0, 0, 2)
      game:run(1.1)
      H.equal("corrections", player.connection:counters().corrections - before, 1)
    end
    H.equal("agrees", game:agrees(player), true)
  end)
end

H.case("a client on terrain that rises in every tick agrees again once it stops", function()
  local game, player = N.pair { build = function(world)
    local terrain = world:add_heightfield { position = { -50, 0.1, -50 }, spacing = 100, columns = 2,
      heights = { 0, 0, 0, 0 } }
    world:before_tick(function(tick)
      local height = math.min(tick, 240) / 400
      terrain:set_heights(0, 0, 2, { height, height, height, height })
    end)
  end }
  player.body:set_velocity(0, 0, 2)
  game:run(5)
  H.near("the client's height", select(2, player.hero:position()), 0.7, 1e-4)
  H.equal("agrees", game:agrees(player), true)
end)

H.case("a client takes no event whose number is not finite", function()
  for _, number in ipairs { 7.5, math.huge } do
    local source = 'rules.extends "base" rules.state "Shout" { enter = function(c) c:emit("shout", { n = 7.3 }) end }'
    local game, player = N.pair { rules = H.pack(source) }
    function player.down.tamper(packet)
      local from, to = packet:find(string.pack("<d", 7.3), 1, true)
      return { from and N.seal(packet:sub(5, from - 1) .. string.pack("<d", number) .. packet:sub(to + 1)) or packet }
    end
    assert(player.body:request "Shout")
    game:run(1)
    local heard = N.only(player.events, "notify")[1]
    H.equal("what it heard", heard and heard.n, number < math.huge and number or nil)
  end
end)

H.case("another player's turn and crouch are drawn between ticks, but not across a teleport", function()
  local game, player = N.pair { rules = "base" }
  local watcher = game:join()
  game:run(1)
  local other, yaw, blended = N.copy_of(watcher, player.body), 0, 0
  local facing, eye = other:facing(), other:eye_height()
  watcher.world:update(0.5 / 60)
  game:run(1, function()
    yaw = yaw + 0.04
    player.hero:command { yaw = yaw, buttons = { crouch = yaw > 0.5 } }
    local _, y, _, w = other:render_rotation()
    H.near("yaw", 2 * math.atan(y, w), (facing + other:facing()) / 2, 0.01)
    H.near("eye", other:render_eye_height(), (eye + other:eye_height()) / 2, 0.01)
    blended = blended + (eye - other:eye_height() > 0.04 and other:facing() - facing > 0.03 and 1 or 0)
    facing, eye = other:facing(), other:eye_height()
  end)
  H.within("ticks with both in motion", blended, 3, 12)
  player.body:teleport(9, 0, 0)
  local jumps = 0
  game:run(1, function()
    player.hero:command { yaw = yaw + game.world:tick() / 20 }
    if other:position() < 8 or jumps > 0 then return end
    jumps = 1
    H.near_all("on arrival", { other:render_rotation() }, { other:rotation() }, 0)
  end)
  H.equal("arrivals", jumps, 1)
end)

H.case("a server's move_to is not predicted, so it comes as corrections", function()
  local game, player = N.pair()
  game.world:supply_paths(function(_, to) return { to } end)
  local task = player.body:move_to(game.world:add_object { points = { { position = { 8, 0, 0 } } } })
  game:run(4)
  H.equal("result", task:result(), "reached")
  H.within("corrections", corrections(player), 1, 80)
  H.within("x", player.hero:position(), 6, 8.1)
  H.equal("agreement", game:agrees(player), true)
end)

H.case("a landing that a correction moves is still delivered once", function()
  for _, push in ipairs { -1, -0.3, 0.3, 1 } do
    for wait = 0.4, 0.75, 0.05 do
      local game, player = N.pair { rules = "base" }
      player.hero:command { buttons = { jump = true } }
      game:run(wait)
      local _, rise = player.body:velocity()
      player.body:set_velocity(0, rise + push, 0)
      game:run(1.5)
      H.equal("corrections", corrections(player), 1)
      H.equal("jumps", #N.only(player.events, "jumped"), 1)
      H.equal("landings", #N.only(player.events, "landed"), 1)
    end
  end
end)

H.case("an event that only the server had is delivered", function()
  local game, player = N.pair { weather = N.ROUGH }
  player.body:teleport(0, 0.05, 0) -- it has landed before the client hears
  assert(player.body:request "UI.Open")
  assert(player.body:cancel "UI.Open")
  game:run(2)
  H.equal("states", state_story(player.events, "UI.Open"), "state_entered state_exited")
  H.equal("landings", #N.only(player.events, "landed"), #N.only(game.events, "landed"))
end)

H.case("under shoves and a rough link, no event of the server's is lost, and states come in turn", function()
  for seed = 1, 6 do
    local game, player = N.pair({ weather = N.ROUGH, seed = seed })
    local random = N.random(seed)
    player.play = N.fidget(seed)
    game:run(20, function()
      if random() < 0.02 then player.body:set_velocity(4 * random(), 4 * random(), 0) end
      if random() < 0.005 then player.body:add_tag("Status.Stunned", 0.5) end
    end)
    player.play = nil
    player.hero:command {}
    game:run(4)
    H.within("corrections", corrections(player), 10, 200)
    for _, type in ipairs { "jumped", "landed", "footstep", "gait_changed" } do
      local real = #N.only(game.events, type)
      H.within(type, #N.only(player.events, type), real, real + corrections(player))
    end
    local active = {}
    for _, event in ipairs(player.events) do
      if event.type:find "^state_" then
        H.equal(event.name .. " was active", active[event.name] or false, event.type == "state_exited")
        active[event.name] = event.type == "state_entered" or nil
      end
    end
    H.equal("left active", next(active), nil)
    H.equal("agreement", game:agrees(player), true)
  end
end)

H.case("a press that comes late still counts, once", function()
  local game, player = N.pair()
  player.up.weather = { delay = 0.25 }
  player.hero:command { buttons = { jump = true } }
  player.hero:command {}
  game:run(2)
  H.within("missed", player.served:counters().missed_commands, 3, 30)
  H.equal("on the server", #N.only(game.events, "jumped"), 1)
  H.equal("on the client", #N.only(player.events, "jumped"), 1)
end)

local function check_speed(game, player, seconds)
  local x, _, z = player.body:position()
  local tick = game.world:tick()
  game:run(seconds, function()
    local next_x, _, next_z = player.body:position()
    H.within("a tick's way", math.sqrt((next_x - x) ^ 2 + (next_z - z) ^ 2), 0, JOG_SPEED / 60 + 1e-6)
    x, z = next_x, next_z
  end)
  H.equal("the server's ticks", game.world:tick() - tick, seconds * 60)
end

H.case("a fast clock, extra ticks and repeated packets gain no speed", function()
  for _, cheat in ipairs {
    function(player) player.speed = 3 end,
    function(player) player.steps = 40 end,
    function(player) player.up.tamper = function(packet) return { packet, packet, packet, packet } end end,
  } do
    local game, player = N.pair(nil, { play = jog })
    cheat(player)
    check_speed(game, player, 4)
    player.speed, player.steps, player.up.tamper = 1, nil, nil
    game:run(8)
    H.equal("agreement once it is honest", game:agrees(player), true)
  end
end)

H.case("old packets played again change nothing, on either side", function()
  local game = N.game()
  local player = game:join { play = N.fidget(3) }
  local random = N.random(4)
  for _, link in ipairs { player.up, player.down } do
    local old = {}
    function link.tamper(packet)
      old[#old + 1] = packet
      return { packet, old[1 + math.floor(random() * #old)] }
    end
  end
  game:run(8)
  H.equal("corrections", corrections(player), 0)
  H.within("jumps", #N.only(game.events, "jumped"), 1, 99)
  H.equal("jumps seen", #N.only(player.events, "jumped"), #N.only(game.events, "jumped"))
end)

-- Commands, as src/net/client.c writes them, with a stamp of the sender's choice.
local function forged(session, stamp, tick, frames)
  return N.seal(string.char(N.VERSION, 2) .. session .. string.char(stamp & 127 | 128, stamp >> 7 & 127)
    .. string.pack("<I2I2I2", 0, 0, tick & 0xffff) .. frames)
end

H.case("early commands wait for their ticks, the first for each stands, and the stick is at most 1", function()
  local game, player = N.pair()
  local session
  function player.up.tamper(packet)
    session = packet:sub(7, 8)
    return {}
  end
  game:run(1)
  local corner, still = "\1\128\128" .. ("\0"):rep(999), ("\0"):rep(1000)
  assert(player.served:receive(forged(session, 5000, game.world:tick() + 61, corner)))
  assert(player.served:receive(forged(session, 5001, game.world:tick() + 1, still:sub(1, 30))))
  assert(player.served:receive(forged(session, 5002, game.world:tick() + 61, still)))
  check_speed(game, player, 1)
  H.near_all("before their ticks", { player.body:position() }, { 0, 0, 0 }, 0)
  check_speed(game, player, 1)
  H.near("at a jog", player.body:planar_speed(), JOG_SPEED, 1e-4)
  check_speed(game, player, 1)
  H.equal("those past two seconds were dropped", player.body:planar_speed(), 0)
end)

local function mangle(packet, random)
  local function pick(count) return 1 + math.floor(random() * count) end
  local bytes = { packet:byte(1, -1) }
  for _ = 1, pick(3) do
    local at = pick(#bytes)
    bytes[at] = random() < 0.5 and bytes[at] ~ 1 << pick(8) - 1 or ({ 0, 127, 128, 255, pick(255) })[pick(5)]
  end
  local mangled = string.char(table.unpack(bytes))
  local cut = random()
  return cut < 0.1 and mangled:sub(1, pick(#bytes) - 1) or cut < 0.2 and mangled .. mangled:sub(pick(#bytes)) or mangled
end

H.case("a damaged packet is refused, and costs nothing", function()
  local game, player = N.pair(nil, { play = N.fidget(5) })
  local random = N.random(6)
  for _, link in ipairs { player.up, player.down } do
    function link.tamper(packet) return { mangle(packet, random), "", ("\255"):rep(5000), packet } end
  end
  game:run(5)
  H.equal("corrections", corrections(player), 0)
  H.within("refused by the server", player.served:counters().packets_refused, 3 * 140, 3 * 150)
  H.within("refused by the client", player.connection:counters().packets_refused, 3 * 90, 3 * 110)
  H.contains("why", select(2, player.served:receive "hello"), "the packet is damaged")
end)

H.case("a packet of another connection is refused", function()
  local game, player = N.pair()
  local other = game:join()
  game:run(1)
  for _, ends in ipairs { { other.up, player.served }, { other.down, player.connection } } do
    H.contains("why", select(2, ends[2]:receive(ends[1].flying[1].packet)), "another connection")
  end
end)

local ROUNDS = tonumber(os.getenv "LOPE_FUZZ_ROUNDS" or 12)

H.case("nonsense under a right checksum harms neither the server nor its other players", function()
  local game, honest = N.pair(nil, { play = N.fidget(1), serve = { timeout = 1000 } })
  local refused = 0
  for seed = 1, ROUNDS do
    local player = game:join { play = N.fidget(seed), serve = { requests = { "UI.Open" } } }
    local random = N.random(seed)
    game:run(seed % 3 * 0.4)
    function player.up.tamper(packet)
      local body = packet:sub(5)
      return { N.seal(body:sub(1, 4) .. mangle(body:sub(5), random)), N.seal(mangle(body, random)), packet }
    end
    game:run(1.5, function()
      if player.hero then player.hero:request "UI.Open" end
      H.equal("flying", player.body:has_tag "Movement.Fly", false)
      H.within("speed", player.body:planar_speed(), 0, 4 * 0.3 / 0.075 + 0.01) -- a dash's first quarter
    end)
    refused = refused + player.served:counters().packets_refused
    player.served:remove()
    player.body:remove()
    table.remove(game.players)
  end
  H.within("refused", refused, ROUNDS, math.huge)
  H.equal("the honest player's corrections", corrections(honest), 0)
end)

H.case("nonsense under a right checksum crashes no client", function()
  local game = N.game { build = N.build_course }
  for i, place in ipairs { { 0, 0, 0 }, { 28, -1, 10 }, { 40, 0.3, 10 } } do
    game:join { position = place, solid = true, play = N.fidget(i) }
  end
  local refused = 0
  for seed = 1, ROUNDS do
    local player = game:join { position = { 24, 0, 0 }, play = N.fidget(seed), rules = seed % 4 == 0 and "base" or nil }
    local random = N.random(seed)
    player.unchecked = true
    game:run(seed % 4 * 0.3)
    function player.down.tamper(packet)
      local list = {}
      for i = 1, 4 do list[i] = N.seal(packet:sub(5, 8) .. mangle(packet:sub(9), random)) end
      return list
    end
    game:run(1.5, function()
      for _, c in ipairs(player.world:characters()) do
        local x, y, z = c:render_position()
        H.within("position", x + y + z, -1e12, 1e12)
        c:animation()
        c:tags()
      end
    end)
    refused = refused + player.connection:counters().packets_refused
    player.connection:remove()
    player.served:remove()
    player.body:remove()
    table.remove(game.players)
  end
  H.within("refused", refused, ROUNDS, math.huge)
end)

H.finish()
