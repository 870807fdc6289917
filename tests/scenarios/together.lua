-- Features that were built apart, used at once.
package.path = "tests/scenarios/?.lua;" .. package.path
local G = require "support.gltf"
local H = require "support.harness"
local M = require "support.marked"
local N = require "support.network"
local R = require "support.rotations"
local lope = require "lope"
local maps = require "support.maps"

local function replays(path, ticks, hash)
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do assert(not replay:difference(), "the replay differs") end
  H.equal("ticks replayed", replay:info().ticks_played, ticks)
  H.equal("the replay's hash", replay:world():hash(), hash)
  return assert(lope.open_replay(path))
end

-- ---- A ship that sails and rolls, on its side

local function ship()
  local rolls = {}
  for _, degrees in ipairs { 0, 40, 0 } do table.move(G.turn("z", degrees), 1, 4, #rolls + 1, rolls) end
  local keys = {
    { path = "translation", times = { 0, 4, 8 }, values = { 0, 0, 0, 12, 1, 0, 0, 0, 0 } },
    { path = "rotation", times = { 0, 4, 8 }, values = rolls },
  }
  return { { name = "Sky", rotation = R.from_y(R.unit { 1, -0.3, 0.4 }), children = {
    { name = "Ship", keys = keys, children = {
      { name = "Deck", mesh = G.box(12, 1, 12), translation = { 0, -0.5, 0 } },
      { name = "Cabin", mesh = G.box(4, 3, 4), translation = { 0, 1.5, -4 } },
      { name = "Rungs-ladder", mesh = G.box(0.8, 3, 0.05), translation = { 0, 1.5, -1.97 } },
      { name = "Air-volume", mesh = G.box(20, 20, 20), extras = { up = "own" } },
      { name = "Start-spawn", translation = { 0, 0, 1 } },
    } },
  } } }
end

local function aboard(world, c)
  local boat = world:find "Ship"
  return R.rotate(R.inverse { boat:rotation() }, R.along({ c:position() }, { boat:position() }, -1))
end

H.case_at_rates("a ladder is climbed on an animated ship that has an up of its own", function(rate)
  local world, scene = M.load(ship(), nil, { tick_rate = rate })
  H.equal("the notes", M.notes(scene), "")
  local path, hero = H.temp_path "ship.recording", world:spawn(scene:spawns()[1])
  assert(world:record(path))
  hero:command { move = { 0, 1 } }
  while aboard(world, hero)[2] < 1 and world:tick() < 3 * rate do world:step() end
  hero:command {}
  world:step(2)
  local held = aboard(world, hero)
  world:step(3 * rate)
  H.equal("the motion", hero:motion(), "ladder")
  H.near_all("its hold, after the ship has turned back", aboard(world, hero), held, 2e-3)
  local save = world:save()
  local function climb_on(each, c)
    c:command { move = { 0, 1 } }
    for _ = 1, 3 * rate do
      each:step()
      if c:grounded() and c:motion() ~= "ladder" then c:command {} end
    end
    return each:hash()
  end
  local hash = climb_on(world, hero)
  H.near("on the cabin's roof", aboard(world, hero)[2], 3, 2e-3)
  assert(world:stop_recording())
  replays(path, world:tick(), hash)
  local fresh = M.load(ship(), nil, { tick_rate = rate, threads = 2 })
  assert(fresh:restore(save, { partial = true }))
  H.equal("a fresh world's hash", climb_on(fresh, fresh:characters()[1]), hash)
end)

H.case("a client predicts that climb", function()
  local function build(world) assert(world:load_scene(H.temp_file("ship.glb", G.glb(ship())))) end
  local game = N.game { build = build }
  local up = R.unit { 1, -0.3, 0.4 }
  local player = game:join { position = R.rotate(R.from_y(up), { 0, 0, 1 }) }
  player.body:reset_up(up)
  game:run(2.5)
  local before = player.connection:counters().corrections
  function player.play() player.hero:command { move = { 0, aboard(player.world, player.hero)[3] > -3 and 1 or 0 } } end
  game:run(5)
  H.near("on the cabin's roof", aboard(game.world, player.body)[2], 3, 2e-3)
  H.equal("corrections", player.connection:counters().corrections, before)
end)

-- ---- Tile maps

local CAVE = maps.tmx [[
  ################
  #..............#
  #..............#
  #..............#
  #.--.H####.....#
  #....H.........#
  #....H.........#
  #....H../\..~~~#
  #....H./##\#~~~#
  ############~~~#
  ################]]

local function cave(options)
  local world = assert(lope.new_world_2d(options))
  local path = H.temp_file("cave.tmx", CAVE)
  return world, assert(world:load_scene(path)), path
end

local function mash(random)
  local buttons = { jump = random() < 0.3, drop = random() < 0.1 }
  return { move = { random() < 0.5 and 1 or random() * 2 - 1.5, random() * 2 - 0.8 }, buttons = buttons }
end

for _, rules in ipairs { "modern_platformer", "retro_platformer" } do
  H.case("a map that is dug under rollback ends as if no guess had been wrong, with " .. rules, function()
    local function play(guesses, threads)
      local world, heroes, states = cave { rules = rules, threads = threads }, {}, {}
      local random, wrong, ground = N.random(1), N.random(2), world:find "Ground"
      for i, x in ipairs { 216, 88, 216, 88 } do
        heroes[i] = world:spawn { position = { x, 64 + 20 * i }, solid = i > 2 }
      end
      local function run(source)
        for _, hero in ipairs(heroes) do hero:command(mash(source)) end
        if source() < 0.2 then ground:set_cell(6 + math.floor(source() * 4), 4, source() < 0.5 and 0 or 1) end
        if source() < 0.1 then heroes[1]:set_up(0, source() < 0.5 and 1 or -1) end
        world:step(8)
      end
      for _ = 1, 100 do
        if guesses then
          local copy = world:copy()
          run(wrong)
          heroes[2]:remove()
          assert(world:rewind(copy))
        end
        run(random)
        for _, hero in ipairs(heroes) do states[hero:motion()] = true end
      end
      assert(states.ladder and states.swim, "nobody climbed, or nobody swam")
      return world:hash()
    end
    H.equal("the hash", play(true, 2), play(false, 1))
  end)
end

H.case("a player who joins late plays in a grid that has been dug", function()
  local function build(world)
    local grid = world:add_grid { position = { -8, -4, -8 }, cell = 1, count = { 16, 4, 16 }, name = "soil" }
    grid:set_cells(("\1"):rep(16 * 4 * 16))
  end
  local function dig(world, z) for x = 7, 8 do world:find("soil"):set_cell(x, 3, z, 0) end end
  local game, first = N.pair({ build = build }, { position = { 5, 0, 5 } })
  for z = 1, 5 do
    dig(game.world, z)
    dig(first.world, z)
    game:run(0.1)
  end
  -- One host repeats the digging before its first tick, and the other takes the cells from a save.
  local world = assert(lope.new_world {})
  build(world)
  assert(world:restore(game.world:save(), { partial = true }))
  world:characters()[1]:remove()
  local start = { 0, 0, -2 }
  local repeats, restores = game:join { position = start }, game:join { position = start, world = world }
  for z = 1, 5 do dig(repeats.world, z) end
  game:run(2.5)
  for _, player in ipairs { repeats, restores } do
    H.equal("the status", player.connection:status(), "playing")
    player.hero:command { move = { 0, 1 } }
  end
  game:run(3)
  for _, player in ipairs { repeats, restores } do
    H.near_all("at the trench's end", { player.body:position() }, { 0, -1, -7 + player.body:radius() }, 0.02)
    H.equal("corrections", player.connection:counters().corrections, 0)
    assert(game:agrees(player))
  end
end)

H.case("a recording holds a map that was dug, edited and reloaded, and can be sought across that", function()
  local world, scene, map = cave()
  local path, hero, hashes = H.temp_path "cave.recording", world:spawn { position = { 88, 144 } }, {}
  local function run(ticks)
    world:step(ticks)
    hashes[world:tick()] = world:hash()
  end
  assert(world:record(path))
  hero:command { move = { 0, 1 } }
  run(20)
  world:find("Ground"):set_cell(7, 4, 0)
  run(5)
  H.write(map, (CAVE:gsub('name="Ground"', 'name="Ground" offsety="-4"')))
  assert(scene:reload())
  run(1)
  H.equal("the motion", hero:motion(), "ladder")
  H.write(map, CAVE:sub(1, -99))
  assert(not scene:reload())
  run(90)
  H.near_all("on the ladder's new top", { hero:position() }, { 88, 60 }, 1e-3)
  assert(world:stop_recording())
  os.remove(map)
  local replay <close> = replays(path, 116, world:hash())
  for _, tick in ipairs { 116, 20, 26, 25 } do
    assert(replay:seek(tick))
    H.equal("the hash at tick " .. tick, replay:world():hash(), hashes[tick])
  end
end)

-- ---- Surveys

local function follows(world, survey, from, place)
  local route, c = assert(survey:route(place), "no route"), world:spawn { position = from }
  for _, command in ipairs(route) do
    c:command(command)
    world:step()
  end
  H.within("the route's end, from the place", R.length(R.along({ c:position() }, place, -1)), 0, 1)
end

-- Each goal is beyond `action_rpg` alone.
local FEATS = {
  glide = { 0, -8, -30 },
  zipline = { 0, -8, -30 },
  gravity_flip = { 0, 12, 0 },
}

for move, goal in pairs(FEATS) do
  H.case("a survey finds what moves." .. move .. " opens, and its route plays back", function()
    local world = H.world_from(('rules.extends "action_rpg" rules.extends "moves.%s"'):format(move))
    H.box(world, -2, -1, -2, 2, 0, 2)
    H.box(world, -6, -9, -36, 6, -8, -24)
    H.box(world, -2, 12, -2, 2, 13, 2)
    world:add_spline { points = { { 0, 2.4, -1 }, { 0, -5, -30 } }, tags = { "Zipline" } }
    local from = { 0, 0, 0 }
    local plain <close> = assert(world:explore { from = from, ticks = 100000, rules = "action_rpg" })
    assert(not plain:reaches(goal), "it needs no such move")
    local survey <close> = assert(world:explore { from = from, ticks = 300000 })
    follows(world, survey, from, goal)
  end)
end

H.finish()
