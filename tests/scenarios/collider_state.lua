-- Every kind of collider in saves, recordings, threads, prediction and the navmesh.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local lope = require "lope"
local ship = require "support.ship"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local PACK = H.pack [[
  rules.extends "action_rpg"
  rules.surfaces { "Surface.Mud" }
  rules.tags { "Veil" }
  rules.gait "Wade" { requires = { "Surface.Mud" }, speed = 2, priority = 99 }
  rules.state "Ghost" { passes_through = { "Veil", "OneWay" }, duration = 0.4 }
  rules.button "dash" { press = { "Ghost" } }
]]

--- One of everything, within 12 m of the origin.
local function build(world)
  local heights, surface_of = {}, {}
  for i = 0, 15 * 15 - 1 do heights[i + 1] = 0.4 * math.sin(i) - 0.5 end
  for i = 1, 14 * 14 do surface_of[i] = i % 3 == 0 and 1 or 0 end
  world:add_heightfield { name = "land", position = { -28, 0, -28 }, spacing = 4, columns = 15, heights = heights,
    surfaces = { { "Surface.Mud" } }, surface_of = surface_of }
  local grid = world:add_grid { name = "blocks", position = { 2, -1, -8 }, count = { 6, 4, 6 }, properties = { hp = 2 },
    kinds = { {}, { water = true }, { ladder = true }, { one_way = true },
      { tags = { "Veil" }, boxes = { { max = { 1, 0.5, 1 } } } } } }
  for i = 0, 143 do grid:set_cell(i % 6, i // 6 % 4, i // 24, i % 11 < 6 and i % 11 or 0) end
  local spare = world:add_box { center = { 0, -50, 0 } }
  local rock = world:add_convex { points = { 0, 1, 0, 1, -1, 0, -1, -1, 1, -1, -1, -1 }, position = { -4, 0, -3 } }
  local wheel = world:add_cylinder { name = "wheel", center = { -5, -0.4, 5 }, radius = 3, height = 1 }
  spare:remove()
  world:add_instance { of = rock, position = { 1, 1, 1 }, scale = { 1, 0.5, 2 }, parent = wheel } -- in a slot before it
  world:add_instance { of = rock, position = { 3, 0, 6 }, scale = 1.5, tags = { "Veil" } }
  rock:remove()
  world:add_sphere { center = { 0, -1, -6 }, radius = 1.5 }
  world:add_capsule { center = { 6, 0, 2 }, height = 4, tags = { "Veil" } }
  world:add_box { center = { 0, -0.2, 3 }, size = { 8, 0.4, 2 }, surface_velocity = { 2, 0, 0 }, one_way = true }
  world:add_volume { name = "pond", center = { 0, 1, 0 }, radius = 1.5, water = true, parent = wheel }
  world:add_ladder { position = { 2, 0, 0 }, parent = wheel, name = "rungs" }
end

local function run_level(world, digs)
  world:before_tick(function(tick)
    world:find "wheel":move(-5, -0.4, 5, 0, math.sin(tick / 200), 0, math.cos(tick / 200))
    if not digs or tick % 7 ~= 0 then return end
    world:find "blocks":set_cell(tick % 6, tick % 4, tick % 5, tick % 3)
    world:find "land":set_heights(6 + tick % 3, 7, 1, { math.sin(tick) - 1, tick % 70 ~= 0 and -0.5 })
  end)
end

local function busy_world(options)
  local world = assert(lope.new_world { rules = PACK, threads = options and options.threads })
  build(world)
  run_level(world, true)
  for i = 1, options and options.count or 8 do
    world:spawn { name = "c" .. i, position = { 5 * math.sin(i), 3, 5 * math.cos(i) }, solid = i % 4 == 0 }
  end
  return world
end

local function play(world, ticks)
  for _ = 1, ticks do
    local tick = world:tick()
    for i, c in ipairs(world:characters()) do
      local x, _, z = c:position()
      c:command { move = { 0, 1 }, yaw = math.atan(x, z) + 1.3 * math.sin(tick / 50 + i),
        buttons = { jump = (tick + 9 * i) % 70 < 9, dash = (tick + 5 * i) % 45 == 0 } }
    end
    world:step()
    world:events()
  end
  return world:hash()
end

case("a restore puts back cells and heights, here or in a fresh world, and play goes on the same", function()
  local world = busy_world()
  local saves = {}
  for i = 1, 6 do
    play(world, 53)
    saves[i] = { bytes = world:save(), hash = world:hash() }
  end
  for _, i in ipairs { 1, 5, 2, 4, 3 } do
    for _, into in ipairs { world, busy_world() } do
      assert(into:restore(saves[i].bytes))
      equal("restored", into:hash(), saves[i].hash)
      equal("played on", play(into, 53), saves[i + 1].hash)
    end
  end
end)

case("a save holds only the cells that changed after the first tick", function()
  local world = H.world()
  local grid = world:add_grid { count = { 64, 64, 64 } }
  grid:set_cells(("\1"):rep(64 * 64 * 64))
  world:step()
  local before, hash = world:save(), world:hash()
  grid:set_cell(3, 3, 3, 0)
  assert(world:hash() ~= hash, "the hash did not change")
  within("bytes for a cell", #world:save() - #before, 1, 8)
  within("bytes in all", #before, 1, 20000)
  assert(world:restore(before))
  equal("the cell", grid:cell(3, 3, 3), 1)
end)

case("a recording replays, from the start or from the middle, with its names", function()
  for _, start in ipairs { 0, 100 } do
    local world, path = assert(lope.new_world { rules = PACK }), H.temp_path "play"
    if start > 0 then
      world = busy_world()
      play(world, start)
    end
    assert(world:record(path))
    if start == 0 then
      build(world)
      run_level(world, true)
      world:spawn { name = "c1" }
    end
    local hash = play(world, 200)
    assert(world:stop_recording())
    local replay = assert(lope.open_replay(path))
    while replay:step() do end
    equal("difference", replay:difference(), nil)
    equal("hash", replay:world():hash(), hash)
    equal("property", replay:world():find "blocks":properties().hp, 2)
    for _, name in ipairs { "c1", "pond", "rungs" } do equal("name", replay:world():find(name):name(), name) end
  end
end)

case("two threads give the hash of one", function()
  equal("hash", play(busy_world { count = 80, threads = 2 }, 120), play(busy_world { count = 80 }, 120))
end)

case("a client is not corrected among them", function()
  local function level(world)
    build(world)
    run_level(world)
  end
  local game, player = N.pair({ rules = PACK, build = level }, { position = { 0, 1, 0 } })
  player.events = {}
  function player.play()
    local tick, x, _, z = player.world:tick(), player.hero:position()
    player.hero:command { move = { 0, 1 }, yaw = math.atan(x, z) + 1.3 * math.sin(tick / 50),
      buttons = { jump = tick % 70 < 9, dash = tick % 45 == 0 } }
  end
  game:run(20)
  equal("corrections", #N.only(player.events, "corrected"), 0)
  equal("agrees", game:agrees(player), true)
end)

case("a client that swims in a ship under way is not corrected", function()
  local function level(world) ship.sail(world, ship.build(world), true, 0) end
  local game, player = N.pair({ build = level }, { position = { 0, -1.5, 0 } })
  player.events = {}
  function player.play() player.hero:command { move = { 0, 1 }, yaw = player.world:tick() / 20 } end
  game:run(6)
  equal("swimming", player.hero:has_tag "Movement.Swim", true)
  equal("corrections", #N.only(player.events, "corrected"), 0)
end)

-- ---- The navmesh

local function with_navmesh(world)
  local built, problem = world:build_navmesh()
  if not built then H.skip(problem) end
  return world
end

local function length_of_way(world, from, to) return select(2, world:find_path(from, to)) end

case("a path goes round every solid kind, and straight through what the motor passes", function()
  local cube = { -2, -1, -2, 2, -1, -2, -2, 4, -2, 2, 4, -2, -2, -1, 2, 2, -1, 2, -2, 4, 2, 2, 4, 2 }
  local solids = {
    function(world, tags) world:add_sphere { center = { 0, 1, 0 }, radius = 2.2, tags = tags } end,
    function(world, tags) world:add_cylinder { radius = 2, height = 9, tags = tags } end,
    function(world, tags) world:add_convex { points = cube, tags = tags } end,
    function(world, tags)
      world:add_grid({ position = { -2, -1, -2 }, cell = 2, count = { 2, 3, 2 },
        kinds = { { tags = tags } } }):set_cells(("\1"):rep(12))
    end,
  }
  for index, add in ipairs(solids) do
    for _, tags in ipairs { {}, { "Bush" } } do
      local world = H.world(nil, 'rules.tags { "Bush" } rules.motor { passes_through = { "Bush" } }')
      H.box(world, -8, -1, -8, 8, 0, 8)
      add(world, tags)
      local length = length_of_way(with_navmesh(world), { -5, 0, 0 }, { 5, 0, 0 })
      within("past solid " .. index, length, tags[1] and 9.99 or 10.9, tags[1] and 10.01 or 12.6)
      if not tags[1] then equal("inside it", world:find_path({ 0, 0, 0 }, { 0.1, 0, 0 }), nil) end
    end
  end
end)

case("paths follow digging", function()
  local world = H.world()
  local grid = world:add_grid { count = { 24, 4, 5 } }
  for i = 0, 119 do
    for y = 0, i % 24 == 12 and 3 or 0 do grid:set_cell(i % 24, y, i // 24, 1) end
  end
  local field = world:add_heightfield { position = { 0, 0, 20 }, spacing = 4, columns = 5,
    heights = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 } }
  with_navmesh(world):step()
  equal("walled off", world:find_path({ 2, 1, 2.5 }, { 22, 1, 2.5 }), nil)
  for y = 1, 2 do grid:set_cell(12, y, 2, 0) end
  near("through the tunnel", length_of_way(world, { 2, 1, 2.5 }, { 22, 1, 2.5 }), 20, 0.01)
  near("over the field", length_of_way(world, { 1, 0, 22 }, { 15, 0, 22 }), 14, 0.01)
  field:set_heights(2, 0, 1, { -30, -30 })
  equal("across the trench", world:find_path({ 1, 0, 22 }, { 15, 0, 22 }), nil)
end)

case("a walker climbs a column of ladder cells", function()
  local world = assert(lope.new_world())
  local grid = world:add_grid { count = { 12, 7, 5 }, kinds = { {}, { ladder = true } } }
  for i = 0, 12 * 6 * 5 - 1 do
    local x, y, z = i % 12, i // 12 % 6, i // 72
    grid:set_cell(x, y, z, (y == 0 or x > 5) and 1 or x == 5 and z == 2 and 2 or 0)
  end
  local c = H.stand(with_navmesh(world), 1, 1, 1)
  local task = c:move_to(world:add_object { position = { 10, 6, 3 } })
  world:step(900)
  equal("result", task:result(), "reached")
end)

H.finish()
