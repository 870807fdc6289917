-- A server and a client that came by the same level in different ways.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local lope = require "lope"

local EAST = { move = { 0, 1 }, yaw = -math.pi / 2 }

--- Flush tiles, coincident floors, steps, overlapping volumes and two ladders side by side: ties everywhere.
local function parts()
  local list = {}
  local function add(method, def) list[#list + 1] = { method, def } end
  for x = -4, 4 do
    for z = -4, 4 do
      add("add_box", { center = { 2 * x, -0.5, 2 * z }, size = { 2, 1, 2 } })
      if (x + z) % 3 == 0 then add("add_box", { center = { 2 * x + 1, 0.1, 2 * z }, size = { 1, 0.2, 3 } }) end
      if (x - z) % 4 == 0 then
        add("add_volume", { center = { 2 * x, 1, 2 * z }, size = { 4, 2, 4 }, gait = x % 2 == 0 and "Walk" or "Wade" })
      end
    end
  end
  add("add_box", { center = { 0, -0.5, 0 }, size = { 2, 1, 2 }, tags = { "Twin" } })
  for _, side in ipairs { -1, 1 } do
    add("add_box", { center = { 9.5 * side, 2, 0 }, size = { 1, 4, 20 } })
    add("add_box", { center = { 0, 2, 9.5 * side }, size = { 20, 4, 1 } })
    add("add_ladder", { position = { 9, 0, 0.3 * side }, height = 4, yaw = math.pi / 2 * -1 })
  end
  return list
end

--- With a seed, in a shuffled order, and among others that come and go. Returns each thing's place in `list`.
local function build(world, list, seed)
  local order, places, random = {}, {}, seed and N.random(seed)
  for i = 1, #list do table.insert(order, random and 1 + math.floor(random() * i) or i, i) end
  for _, i in ipairs(order) do
    local method, def = table.unpack(list[i])
    local passing = random and random() < 0.3 and world[method](world, def)
    places[world[method](world, def)] = i
    if passing then passing:remove() end
  end
  return places
end

local function pair(list, own_list, options)
  local places = {}
  local game = N.game { weather = options.weather, build = function(world) places.server = build(world, list) end }
  options.world = assert(lope.new_world {})
  places.client = build(options.world, own_list, 5)
  return game, game:join(options), places
end

local function check_no_corrections(player)
  H.equal("corrections", player.connection:counters().corrections, 0)
  H.equal("level_differs", #N.only(player.events, "level_differs"), 0)
end

local function story(events, places, id, last_tick)
  local lines = {}
  for _, event in ipairs(events) do
    local thing = event.collider or event.volume
    if thing and event.id == id and event.tick > 60 and event.tick <= last_tick then
      lines[#lines + 1] = ("%05d %s %s"):format(event.tick, event.type, places[thing])
    end
  end
  table.sort(lines)
  return table.concat(lines, "\n"), #lines
end

H.case("no move depends on the order in which a level was added", function()
  local ends = {}
  for seed = 0, 3 do
    local world, bodies = assert(lope.new_world {}), {}
    local places = build(world, parts(), seed > 0 and seed or nil)
    for i = 1, 8 do bodies[i] = { hero = world:spawn { position = { i, 0.3, i % 3 - 1 } }, play = N.fidget(i) } end
    local climber, lines = world:spawn { position = { 8, 0.3, 0 } }, {}
    climber:command(EAST)
    for tick = 1, 500 do
      for _, body in ipairs(bodies) do body:play() end
      world:step()
      if tick == 60 then H.equal("climbing", climber:motion(), "ladder") end
      for _, c in ipairs(tick % 20 == 0 and world:characters() or {}) do
        lines[#lines + 1] = ("%a %a %a"):format(c:position()) .. c:gait() .. tostring(places[c:snapshot().ground or 0])
      end
    end
    ends[seed] = table.concat(lines, "\n")
    H.equal("the same as in order", ends[seed] == ends[0], true)
  end
end)

H.case("a client that added them in another order is not corrected, and its events name its own handles", function()
  local game, player, places = pair(parts(), parts(), { play = N.fidget(3), position = { 0, 0.3, 0 } })
  local other = { hero = game.world:spawn { position = { 2, 0.3, 2 } }, play = N.fidget(4) }
  game:run(12, function() other:play() end)
  check_no_corrections(player)
  for _, body in ipairs { player.body, other.hero } do
    local expected, count = story(game.events, places.server, body:id(), 660)
    H.within("events", count, 15, math.huge)
    H.equal("the events", story(player.events, places.client, body:id(), 660), expected)
  end
  player.body:teleport(0, 1, 0)
  game:run(1)
  H.equal("level_differs, once it is corrected", #N.only(player.events, "level_differs"), 0)
end)

H.case("names match platforms that were added elsewhere, and riders are shown on them", function()
  local function lifts(x)
    local list = { { "add_box", { center = { 0, -9, 0 }, size = { 99, 1, 99 } } } }
    for i = 1, 6 do
      list[i + 1] = { "add_box", { center = { x, -0.5, 0 }, size = { 3, 1, 3 }, name = "lift " .. i } }
    end
    return list
  end
  local game, player = pair(lifts(0), lifts(40), { position = { 5, 1, 0 }, weather = N.ROUGH })
  for _, world in ipairs { game.world, player.world } do
    for i = 1, 6 do world:find("lift " .. i):teleport(5 * i, -0.5, 0) end
    world:before_tick(function(tick)
      for i = 1, 6 do world:find("lift " .. i):move(5 * i, -0.5, tick * i / 200) end
    end)
  end
  local rider = game.world:spawn { position = { 20, 0, 0 } }
  game:run(4)
  check_no_corrections(player)
  H.equal("the player's ground", player.hero:snapshot().ground, player.world:find "lift 1")
  local copy, lift = N.copy_of(player, rider), player.world:find "lift 4"
  H.equal("the rider's ground", copy:snapshot().ground, lift)
  H.near("the rider's place", select(3, copy:position()), select(3, lift:position()), 0.1)
end)

H.case("tiles that both ends replace under the player cost no correction", function()
  local game, player = pair(parts(), parts(), { position = { 0, 3, 0 } })
  for _, world in ipairs { game.world, player.world } do
    local def = { center = { 0, 2.5, 0 }, size = { 4, 1, 4 } }
    local tile = world:add_box(def)
    world:before_tick(function(tick)
      if tick < 100 or tick % 37 > 0 then return end
      tile:remove()
      tile = world:add_box(def)
    end)
  end
  game:run(6)
  H.near("height", select(2, player.hero:position()), 3, 0.02)
  check_no_corrections(player)
end)

H.case("what only the server has is a stale handle, and never another thing of the client's", function()
  local list = parts()
  table.insert(list, 1, { "add_volume", { center = { 0, 1, 5 }, radius = 1 } })
  local game, player, places = pair(list, parts(), { position = { 7, 0.3, 7 } })
  game:run(1)
  local other = game.world:spawn { position = { 0, 9, 5 } }
  game:run(2)
  local strangers = 0
  for _, event in ipairs(N.only(player.events, "volume_entered", nil, other:id())) do
    strangers = strangers + (places.client[event.volume] and 0 or 1)
  end
  H.equal("handles that are not the client's", strangers, 1)
end)

H.case("a thing that rules find, keep and emit is the client's own, among equals too", function()
  local rules = H.pack [[
    rules.extends "base"
    rules.tags { "Lamp" }
    rules.vars { lamp = rules.thing() }
    rules.state "Looking" { auto = true, enter = function(c)
      c.vars.lamp = c:nearest("Lamp", 9)
      c:emit("found", { lamp = c.vars.lamp })
    end, requires = { "Body.Grounded" } }
  ]]
  local list, places = { { "add_box", { center = { 0, -0.5, 0 }, size = { 99, 1, 99 } } } }, {}
  for i, at in ipairs { { 4, 0 }, { -4, 0 }, { 0, 4 }, { 0, -4 } } do
    list[i + 1] = { "add_volume", { center = { at[1], 1, at[2] }, radius = 1, tags = { "Lamp" } } }
  end
  local game = N.game { rules = rules, build = function(world) places.server = build(world, list) end }
  local world = assert(lope.new_world { rules = rules })
  places.client = build(world, list, 5)
  local player = game:join { world = world, position = { 0, 20, 0 } }
  local other = game.world:spawn { position = { 0, 20, 0 } }
  game:run(3)
  check_no_corrections(player)
  local lamp = assert(places.server[player.body:var "lamp"])
  H.equal("the var", places.client[player.hero:var "lamp"], lamp)
  H.equal("another's event", places.client[N.only(player.events, "notify", "found", other:id())[1].lamp], lamp)
end)

H.finish()
