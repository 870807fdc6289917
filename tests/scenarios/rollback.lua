-- Copies of a whole world, and restores into a world that has changed.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local edits = require "support.edits"
local lope = require "lope"
local case, equal, within = H.case, H.equal, H.within

local function new_world()
  local world = assert(lope.new_world())
  world:add_box { name = "floor", center = { 0, -0.5, 0 }, size = { 30, 1, 30 } }
  return world
end

local refused = H.refused

-- ---- Copies

case("a rewind takes away what was added, and brings back what was removed under its handle", function()
  local world = new_world()
  local crate = world:add_box { name = "crate", center = { 3, 0.5, 0 }, properties = { hp = 3 } }
  local pond = world:add_volume { parent = crate, water = true }
  local enemy = world:spawn { name = "enemy", position = { 3, 1, 0 } }
  world:step(5)
  local before, hash = world:copy(), world:hash()
  crate:remove()
  enemy:remove()
  local rock, friend = world:add_sphere(), world:spawn()
  world:step(5)
  local after, later_hash = world:copy(), world:hash()
  for _ = 1, 2 do
    assert(world:rewind(before))
    equal("hash", world:hash(), hash)
    equal("found again", world:find "crate", crate)
    equal("property", crate:properties().hp, 3)
    equal("child", pond:info().parent, crate)
    H.near("a ray", world:raycast(3, 5, 0, 0, -9, 0), 4, 1e-9)
    H.near("on the crate", select(2, enemy:position()), 1, 0.02)
    H.raises("the rock", function() rock:position() end, "removed")
    H.raises("the friend", function() friend:position() end, "removed")
    assert(world:rewind(after))
    equal("later hash", world:hash(), later_hash)
    equal("gone again", world:find "enemy", nil)
  end
end)

case("an object's pose, leader, points and parts come back, from copies that were let go in between", function()
  local world = new_world()
  local chest = world:add_object { points = { {}, {} }, components = { lid = { position = { 0, 1, 0 } } } }
  local first, hash, recent = world:copy(), world:hash(), nil
  for i = 1, 20 do
    chest:move(i, 0, 0, 1)
    chest:enable_point(2, false)
    chest:move_component("lid", 0, i, 1)
    recent = world:copy(recent)
  end
  local later = world:hash()
  chest:follow(world:find "floor")
  for _ = 1, 2 do
    assert(world:rewind(first))
    H.near_all("at first", { chest:position() }, { 0, 0, 0 }, 0)
    equal("hash", world:hash(), hash)
    assert(world:rewind(recent))
    H.near_all("later", { chest:position() }, { 20, 0, 0 }, 0)
    equal("later hash", world:hash(), later)
  end
end)

case("of many things with one name, the lowest id is found, through removals and rewinds", function()
  local world, random, boxes = new_world(), edits.random(1), {}
  for i = 1, 600 do boxes[i] = world:add_box { name = "crate" .. i % 40 } end
  local volume, copy = world:add_volume { name = "crate0" }, world:copy()
  for _ = 1, 2 do
    local gone = {}
    for _ = 1, 300 do gone[random(600)] = true end
    for i in pairs(gone) do boxes[i]:remove() end
    for i, box in ipairs(boxes) do
      if not gone[i] then
        equal("found", world:find("crate" .. i % 40), box)
        box:remove()
      end
    end
    equal("the next kind", world:find "crate0", volume)
    equal("none left", world:find "crate1", nil)
    assert(world:rewind(copy))
  end
end)

case("a copy of another world, or from other rules, is refused and changes nothing", function()
  local pack = H.pack 'rules.extends "base"'
  local world, other = assert(lope.new_world { rules = pack }), new_world()
  world:spawn()
  local copy = world:copy()
  world:step()
  local hash = world:hash()
  refused("another world", "another world")(world:rewind(other:copy()))
  H.raises("filling it", function() other:copy(copy) end, "another world")
  H.raises("a character's", function() world:rewind(world:characters()[1]:copy()) end, "copy")
  equal("hash", world:hash(), hash)
  H.write(pack, H.read(pack) .. ' rules.tags { "New" }')
  assert(world:reload())
  refused("other rules", "other rules")(world:rewind(copy))
  equal("tick", world:tick(), 1)
end)

local TICKS = 90
local EVERYTHING = { edits.of_state, edits.of_level, edits.of_level, edits.of_characters }

local function start(seed)
  local world = new_world()
  for i = 1, 3 do world:spawn { position = { i, 0, 0 } } end
  if seed % 4 == 0 then world:build_navmesh() end
  return world
end

local function play_on(world, seed) edits.play_tick(world, edits.random(seed * 1000 + world:tick()), EVERYTHING) end

local function stray(world, random, lists)
  for _ = 1, random(6) do edits.play_tick(world, random, lists) end
end

local function mix(seed)
  local straight, hashes = start(seed), {}
  while straight:tick() <= TICKS do
    hashes[straight:tick()] = straight:hash()
    play_on(straight, seed)
  end
  local world, random, path = start(seed), edits.random(-seed), H.temp_path "play"
  local copies = { world:copy() }
  local function rewind() assert(world:rewind(copies[random(#copies)])) end
  local function restore_after(lists, options)
    local save = world:save()
    stray(world, random, lists)
    assert(world:restore(save, options))
  end
  local moves = {
    function()
      local slot = random(math.min(#copies + 1, 4))
      copies[slot] = world:copy(copies[slot])
    end,
    rewind,
    function()
      stray(world, random, EVERYTHING)
      rewind()
    end,
    function() restore_after { edits.of_state } end,
    function() restore_after({ edits.of_state, edits.of_characters }, { partial = true }) end,
  }
  assert(world:record(path))
  for _ = 1, 2 * TICKS do
    local choice = random(20)
    if choice <= 3 then choice = 1 end
    local move = moves[choice == 1 and 1 or choice - 2]
    if move then move() elseif world:tick() < TICKS then play_on(world, seed) end
    equal(("seed %d, tick %d, move %d"):format(seed, world:tick(), choice), world:hash(), hashes[world:tick()])
  end
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  equal("the replay of seed " .. seed, replay:difference(), nil)
  equal("its hash", replay:world():hash(), world:hash())
end

case("any mix of edits, copies, rewinds, saves and restores keeps to the straight run, and replays", function()
  for seed = 1, tonumber(os.getenv "LOPE_SEEDS") or 8 do mix(seed) end
end)

--- What every grid of the world holds.
---@param world lope.World
---@return string
local function cells_of(world)
  local cells = {}
  for _, grid in ipairs(world:colliders()) do
    cells[#cells + 1] = ("%d%d%d"):format(grid:cell(0, 0, 0), grid:cell(1, 0, 0), grid:cell(2, 0, 0))
  end
  return table.concat(cells, " ")
end

--- Edits a few grids that share their cells, and goes to and fro among copies on every branch, between ticks too.
---@param seed integer
local function branch(seed)
  local world, random, path = assert(lope.new_world()), edits.random(seed), H.temp_path "branches"
  local copies, label = {}, "seed " .. seed
  local function add_grid() return world:add_grid { count = { 3, 1, 1 }, kinds = { {}, {} } } end
  local function any_grid()
    local grids = world:colliders()
    return #grids > 0 and grids[random(#grids)] or add_grid()
  end
  local function edit() any_grid():set_cell(random(3) - 1, 0, 0, random(3) - 1) end
  local function copy()
    copies[#copies + 1] = { copy = world:copy(), save = world:save(), hash = world:hash(), cells = cells_of(world) }
  end
  local function rewind()
    local past = copies[random(#copies)]
    assert(world:rewind(past.copy))
    equal(label .. ", rewound", cells_of(world), past.cells)
    equal(label .. ", its hash", world:hash(), past.hash)
    return past
  end
  local moves = {
    edit, edit, edit, copy, copy, rewind, rewind,
    function() world:step() end,
    function() world:step() end,
    function() world:add_instance { of = any_grid() } end,
    function() any_grid():remove() end,
    function() assert(world:restore(copies[random(#copies)].save, { partial = true })) end,
    function()
      local past = rewind()
      assert(world:restore(past.save))
      equal(label .. ", restored", cells_of(world), past.cells)
    end,
  }
  add_grid()
  copy()
  local recorded_from, seen = random(30), {}
  for i = 1, 120 do
    if i == recorded_from then assert(world:record(path)) end
    moves[random(#moves)]()
  end
  world:step()
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do seen[replay:world():tick()] = cells_of(replay:world()) end
  equal(label .. ", the replay", replay:difference(), nil)
  equal(label .. ", its cells", cells_of(replay:world()), cells_of(world))
  for tick, cells in pairs(seen) do
    assert(replay:seek(tick))
    equal(label .. ", sought", cells_of(replay:world()), cells)
  end
  replay:close()
  world:destroy()
end

case("cells that instances share come back on any branch of copies, and replay", function()
  for seed = 1, tonumber(os.getenv "LOPE_SEEDS") or 100 do branch(seed) end
end)

case("a rewind brings back which cells are state, after an instance took them for its level", function()
  local world = assert(lope.new_world())
  local grid = world:add_grid { count = { 3, 1, 1 } }
  world:step()
  local save = world:save()
  grid:set_cell(0, 0, 0, 1)
  local copy, instance = world:copy(), world:add_instance { of = grid }
  grid:remove()
  instance:set_cell(1, 0, 0, 1)
  assert(world:rewind(copy))
  equal("rewound", cells_of(world), "100")
  assert(world:restore(save))
  equal("restored", cells_of(world), "000")
end)

case("a recording holds a rewind across a grid's first tick", function()
  local world, path = assert(lope.new_world()), H.temp_path "first_tick"
  assert(world:record(path))
  local grid = world:add_grid { count = { 3, 1, 1 } }
  local copy = world:copy()
  grid:set_cell(0, 0, 0, 1)
  world:step()
  grid:set_cell(1, 0, 0, 1)
  assert(world:rewind(copy))
  world:step()
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  equal("cells", cells_of(replay:world()), "000")
  replay:close()
end)

case("the example's two peers agree", function()
  local run = H.shell(H.quote(H.tool_path) .. " run examples/rollback/main.lua")
  equal(run.text, run.status, 0)
  within("rollbacks", tonumber(run.text:match "rolled back (%d+)"), 20, 200)
end)

-- ---- Matching

--- The same level, in any order. The hero rides the lift.
local function level(order)
  local world = assert(lope.new_world())
  local parts = {
    function() world:add_box { center = { 0, -0.5, 0 }, size = { 30, 1, 30 } } end,
    function() world:add_box { name = "lift", center = { 5, 0.1, 0 }, size = { 3, 0.2, 3 } } end,
    function() world:add_box { center = { -5, 0.1, 0 }, size = { 3, 0.2, 3 } } end,
    function() world:add_grid { name = "blocks", position = { 0, 0, 8 }, count = { 2, 2, 2 } } end,
    function() world:spawn { name = "hero", position = { 5, 0.2, 0 } } end,
    function() world:spawn { name = "enemy", position = { 0, 0, 0 }, properties = { loot = "key" } } end,
  }
  for _, part in ipairs(order) do parts[part]() end
  world:before_tick(function(tick)
    local lift = world:find "lift"
    if lift then lift:move(5, 0.1 + tick / 50, 0) end
  end)
  return world
end

local function played()
  local world = level { 1, 2, 3, 4, 5, 6 }
  world:step(20)
  world:find "blocks":set_cell(1, 1, 1, 1)
  world:find "enemy":set_stat("health", 9)
  return world
end

case("a save goes into the same level built in another order", function()
  local world, other = played(), level { 6, 4, 3, 5, 2, 1 }
  assert(other:restore(world:save()))
  equal("the dug cell", other:find "blocks":cell(1, 1, 1), 1)
  equal("the enemy's health", other:find "enemy":stat "health", 9)
  world:step(30)
  other:step(30)
  H.near_all("the rider", { other:find "hero":position() }, { world:find "hero":position() }, 0)
end)

case("a collider that has gained, lost or changed its parent is restored to its place in the world", function()
  local quarter = { 0, math.sqrt(0.5), 0, math.sqrt(0.5) }
  local function village(parents)
    local world = assert(lope.new_world())
    local spare = world:add_box { center = { 0, -9, 0 } }
    world:add_box { name = "house", center = { 50, 0, 0 }, rotation = quarter }
    world:add_box { name = "barn", center = { 0, 0, 20 } }
    local door = world:add_box { name = "door", parent = world:find(parents.door or "") }
    spare:remove()
    world:add_box { name = "latch", parent = parents.latch and door } -- in a slot before the door's
    return world
  end
  local layouts = {
    { at = { 50, 3, -2 } },
    { door = "house", at = { 2, 3, 0 }, latch = true },
    { door = "barn", at = { 50, 3, -22 } },
  }
  for _, from in ipairs(layouts) do
    local world = village(from)
    world:find "door":teleport(table.unpack(from.at))
    world:find "latch":teleport(table.unpack(from.latch and { 0, 1, 0 } or { 50, 4, -2 }))
    for _, to in ipairs(layouts) do
      local other = village(to)
      assert(other:restore(world:save()))
      other:step()
      H.near_all("the door", { other:find "door":position() }, { 50, 3, -2 }, 1e-9)
      H.near_all("the latch", { other:find "latch":position() }, { 50, 4, -2 }, 1e-9)
    end
  end
end)

case("an object that never moved goes where this level has it, in a recording too", function()
  local function room(x)
    local world = new_world()
    return world, world:add_object { name = "chest", position = { x, 0, 0 } }, world:add_object { name = "cart" }
  end
  local world, _, pushed = room(1)
  pushed:move(4, 0, 0)
  local other, chest, cart = room(9)
  local path = H.temp_path "chest"
  chest:move(7, 0, 0)
  assert(other:record(path))
  assert(other:restore(world:save()))
  H.near_all("the chest", { chest:position() }, { 9, 0, 0 }, 0)
  H.near_all("the cart", { cart:position() }, { 4, 0, 0 }, 0)
  other:step()
  assert(other:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  equal("difference", replay:difference(), nil)
  replay:close()
end)

case("the advice of a refused restore works", function()
  local world = played()
  local save = world:save()
  world:find "lift":remove()
  world:step(5)
  local hash = world:hash()
  refused("without the lift", '"lift"', "add it again", "partial = true")(world:restore(save))
  equal("unchanged", world:hash(), hash)
  world:add_box { name = "lift", size = { 3, 0.2, 3 } }
  assert(world:restore(save))
  world:step(30)
  H.near("carried on", select(2, world:find "hero":position()), 1.2, 0.03)
end)

case("a partial restore spawns and removes characters, and lists what it left out", function()
  local world = played()
  local save, hash = world:save(), world:hash()
  world:find "enemy":remove()
  world:spawn { name = "latecomer" }
  refused("a plain one", '"enemy"', "partial = true")(world:restore(save))
  local done, left_out = world:restore(save, { partial = true })
  equal("done", done, true)
  equal("left out", #left_out, 0)
  equal("hash", world:hash(), hash)
  equal("loot", world:find "enemy":properties().loot, "key")
  equal("latecomer", world:find "latecomer", nil)

  local bare = level { 1, 3 }
  left_out = select(2, assert(bare:restore(save, { partial = true })))
  equal("left out of a bare level", #left_out, 2)
  H.contains("notes", table.concat(left_out, "\n"), '"lift"', '"blocks"')
  bare:step(60)
  H.near("the rider fell", select(2, bare:find "hero":position()), 0, 0.02)
  H.raises("a typo", function() bare:restore(save, { partal = true }) end, "partial")
end)

case("a partial restore loads a built-in pack, and leaves out a character whose pack is a file", function()
  local asked = 0
  local function reading_world()
    return assert(lope.new_world { read = function(path)
      asked = asked + 1
      return path == "orc.lua" and 'require "lope.rules".extends "base"' or nil
    end })
  end
  local world = reading_world()
  for _, rules in ipairs { "orc.lua", "surf", "orc.lua" } do world:spawn { name = rules, rules = rules } end
  local save, fresh, path = world:save(), reading_world(), H.temp_file("partial.recording", "")
  assert(fresh:record(path))
  asked = 0
  local _, left_out = assert(fresh:restore(save, { partial = true }))
  equal("files that were asked for", asked, 0)
  equal("the surfer", fresh:find "surf":hash(), world:find "surf":hash())
  equal("characters", #fresh:characters(), 1)
  equal("left out", #left_out, 2)
  H.contains("the note", left_out[2], "character 3", '"orc.lua"', "load them first")
  fresh:step()
  assert(fresh:stop_recording())
  local replay = assert(lope.open_replay(path))
  assert(replay:step())
  equal("replayed", replay:world():hash(), fresh:hash())
  replay:close()
  assert(fresh:load_rules "orc.lua")
  equal("left out after loading it", #select(2, fresh:restore(save, { partial = true })), 0)
  equal("hash", fresh:hash(), world:hash())
end)

case("a save of 10,000 still props is small, and finds them in another order", function()
  local function scatter(first, last, step)
    local world = new_world()
    for i = first, last, step do world:add_box { name = "prop" .. i, center = { i % 100 * 3, 0, i // 100 * 3 } } end
    return world
  end
  local world, other = scatter(1, 10000, 1), scatter(10000, 1, -1)
  world:find "prop77":teleport(1, 2, 3)
  other:find "prop5":teleport(0, 9, 0)
  local save = world:save()
  within("bytes", #save, 1, 100000)
  assert(other:restore(save))
  H.near_all("the one that had moved", { other:find "prop77":position() }, { 1, 2, 3 }, 0)
  H.near_all("one that had not", { other:find "prop5":position() }, { 15, 0, 0 }, 0)
end)

H.finish()
