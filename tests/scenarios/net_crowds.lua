-- A client among more characters than its packets hold.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"

H.case("a crowd takes under 40 bytes each, in packets of at most 1200, and takes turns past that", function()
  for _, size in ipairs { 100, 600 } do
    local game, player = N.pair()
    local crowd = {}
    for i = 1, size do
      local body = game.world:spawn { position = { i % 25 * 4 - 50, 0, i // 25 * 4 - 50 } }
      crowd[i] = { hero = body, play = N.fidget(i) }
    end
    local function fidget()
      for i = game.world:tick() % 4 + 1, size, 4 do crowd[i]:play() end
    end
    game:run(1, fidget)
    local bytes = player.down.bytes
    game:run(2, fidget)
    H.within("bytes for each", (player.down.bytes - bytes) / size / 40, 10, 40)
    for _, member in ipairs(crowd) do member.hero:command {} end
    game:run(2)
    H.within("largest packet", player.down.largest, 1100, 1200)
    H.equal("others", #player.connection:others(), size)
    for i, other in ipairs(player.connection:others()) do
      H.near_all("position", { other:position() }, { crowd[i].hero:position() }, 0.002)
    end
    local missing = #N.only(game.events, "footstep") - #N.only(player.events, "footstep")
    H.within("footsteps missing", missing, 0, size == 100 and 0 or player.served:counters().events_dropped)
  end
end)

local few, many = N.crowd(10, 3), N.crowd(1000, 3)

-- What the server has had of a character, and its client, by the time that all of it has been shown.
local function heard(run, type, character, name)
  return #N.only(run.player.events, type, name, character:id()), #N.only(run.game.events, type, name, character:id())
end

H.case("events come as soon among a thousand others as among ten", function()
  H.equal("dropped among ten", few.player.served:counters().events_dropped, 0)
  H.within("dropped among a thousand", many.player.served:counters().events_dropped, 1000, math.huge)
  H.near("median ticks", many.late[#many.late // 2], few.late[#few.late // 2], 1)
  H.near("worst ticks", many.late[#many.late], few.late[#few.late], 2)
end)

H.case("on a link that loses packets too", function()
  local some, more = N.crowd(10, 8, N.ROUGH).late, N.crowd(150, 8, N.ROUGH).late
  H.within("median ticks", more[#more // 2], 0, some[#some // 2] + 2)
end)

H.case("in a crowd, the near are in every snapshot, and the far have their turn", function()
  local game, player, track = many.game, many.player, {}
  local watched = { many.crowd[1], many.crowd[60], many.crowd[1000] }
  game:run(0.5, function()
    local tick = game.world:tick()
    track[tick] = {}
    for i, body in ipairs(watched) do
      body:command { move = { 0, 1 }, yaw = tick / 15 }
      track[tick][i] = { body:position() }
    end
  end)
  local counters = player.connection:counters()
  local shown = player.world:tick() - math.floor((counters.lead + counters.delay) * 60 + 0.5)
  for i, slack in ipairs { 0.06, 0.06, 2 } do
    H.near_all("position", { N.copy_of(player, watched[i]):position() }, track[shown][i], slack)
  end
end)

H.case("a crowd costs no event of the player or of those near it, nor a rare one from afar", function()
  local game, player, crowd = many.game, many.player, many.crowd
  local far = crowd[1000]
  assert(far:request "Combat.Attacking")
  game:run(0.2, function() player.body:set_velocity(0, 3, 0) end)
  for _, body in ipairs(crowd) do body:command {} end
  game:run(2)
  H.equal("from afar", heard(many, "state_entered", far, "Combat.Attacking"), 1)
  H.equal("the player's landings", heard(many, "landed", player.body), 1)
  for i = 1, 12 do
    local got, had = heard(many, "footstep", crowd[i])
    H.within("footsteps had", had, 3, math.huge)
    H.equal("footsteps of number " .. i, got, had)
  end
  local got, had = heard(many, "footstep", crowd[999])
  H.within("footsteps from afar", got, 0, had / 2)
end)

H.finish()
