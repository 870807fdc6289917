-- A level that is saved while the game runs.
package.path = "tests/scenarios/?.lua;" .. package.path
local G = require "support.gltf"
local H = require "support.harness"
local M = require "support.marked"
local lope = require "lope"

local CUBE = G.box(1, 1, 1)
local QUARTER_SECOND = 15

local function yard(wall_x, more)
  return {
    G.floor(), { name = "Wall", mesh = G.box(1, 3, 5), translation = { wall_x, 1.5, 0 } },
    { name = "Pool-water", mesh = CUBE, translation = { 0, 0, 20 } }, { mesh = CUBE, translation = { 0, 0, -20 } },
    { name = "Coin", mesh = CUBE, translation = { 9, 0, 9 } }, more,
  }
end

local function handles(world)
  local ids = {}
  for _, list in ipairs { world:colliders(), world:volumes() } do
    for _, thing in ipairs(list) do ids[#ids + 1] = thing:name() ~= "Wall" and tostring(thing) or nil end
  end
  return table.concat(ids, " ")
end

local function wall_x(world) return (world:find("Wall"):position()) end

--- A world that watches a file on the disk. With `padding` that is too large to be read at every look.
local function watched(padding)
  local function bytes(nodes) return G.glb(nodes, function(root) root.extras = (" "):rep(padding or 0) end) end
  local path, world = H.temp_file("yard.glb", bytes(yard(5))), assert(lope.new_world { watch = true })
  return world, assert(world:load_scene(path)), path, bytes
end

H.case("a saved level is live within a quarter of a second, and only what changed is replaced", function()
  for _, padding in ipairs { 0, 100000 } do
    local world, _, path, bytes = watched(padding)
    local c = world:spawn { position = { 1, 0, 2 } }
    world:step(10)
    local kept = handles(world)
    for x = 6, 7 do
      H.replace(path, bytes(yard(x)))
      world:events()
      world:step(QUARTER_SECOND)
      local events = H.events(world)
      H.equal("the wall", wall_x(world), x)
      H.equal("the event", #events.reloaded == 1 and events.reloaded[1].name .. events.reloaded[1].message,
        path .. 'changed "Wall"')
      H.equal("a landing", #events.landed, 0)
    end
    H.equal("the other handles", handles(world), kept)
    H.near_all("the character", { c:position() }, { 1, 0, 2 }, 0)
  end
end)

H.case("a half-written, empty, missing or wrong file leaves the old level and says why, until it is mended", function()
  local world, _, path, bytes = watched()
  local kept, whole = handles(world), bytes(yard(6))
  for want, contents in pairs {
    ["is cut off"] = whole:sub(1, 500), ["is empty"] = "", ["no such file"] = false,
    ['"Late": property "mass"'] = bytes(yard(6, { name = "Late", mesh = CUBE, extras = { mass = "x" } })),
    ['node "Far"'] = bytes(yard(6, { name = "Far", mesh = CUBE, translation = { 1e12, 0, 0 } })),
  } do
    local wall = world:find "Wall"
    if contents then H.write(path, contents) else os.remove(path) end
    world:step(60)
    local failures = H.events(world).reload_failed
    H.equal("failures", #failures, 1)
    H.contains("the message", failures[1].message, want)
    H.equal("the things", handles(world) .. tostring(world:find "Wall"), kept .. tostring(wall))
  end
  H.write(path, whole)
  world:step(QUARTER_SECOND)
  H.equal("the wall", wall_x(world), 6)
end)

H.case("a buffer beside the level and the mapping are watched too", function()
  local function buffer(y) return string.pack("<fffffffff", -9, y, -9, 0, y, 9, 9, y, -9) end
  local world, files = M.world(nil, { watch = true })
  files["maps/level.gltf"] = [[{ "asset": { "version": "2.0" }, "nodes": [{ "name": "It", "mesh": 0 }],
    "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    "buffers": [{ "byteLength": 36, "uri": "a.bin" }],
    "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }] }]]
  files["maps/a.bin"], files["mapping.lua"] = buffer(1), "return {}"
  assert(world:load_scene("maps/level.gltf", { mapping = "mapping.lua" }))
  files["maps/a.bin"] = buffer(2)
  world:step(QUARTER_SECOND)
  H.equal("the floor", M.top(world, 0, 0), 2)
  files["mapping.lua"] = 'return { kind_of = function() return "oneway" end }'
  world:step(QUARTER_SECOND)
  H.equal("one-way", world:find("It"):info().one_way, true)
end)

H.case("a volume gets its tag as soon as the rules declare it", function()
  local world, pack = H.world_from('rules.extends "base"', { watch = true })
  local path = H.temp_file("gas.glb", G.glb { { name = "Gas-volume", extras = { tags = "Gas" } } })
  local scene = assert(world:load_scene(path))
  H.equal("notes", #scene:notes(), 1)
  H.write(pack, H.read(pack) .. ' rules.tags { "Gas" }')
  world:step(QUARTER_SECOND)
  H.equal("the tag", #scene:notes() .. world:find("Gas-volume"):info().tags[1], "0Gas")
end)

H.case("what the host moved or removed stays so, until the designer changes it", function()
  local world, scene, files = M.load(yard(5))
  world:find("Coin"):remove()
  world:find("Floor"):teleport(0, -3, 0)
  files["level.glb"] = G.glb(yard(6, { name = "New-spawn" }))
  assert(world:reload())
  H.equal("the coin", world:find "Coin", nil)
  H.near_all("the floor and the wall", { select(2, world:find("Floor"):position()), wall_x(world) }, { -3, 6 }, 0)
  H.equal("the spawns", #scene:spawns(), 1)
  local nodes = yard(6)
  nodes[5].translation[1] = 8
  table.remove(nodes, 3)
  files["level.glb"] = G.glb(nodes)
  world:events()
  assert(scene:reload())
  H.equal("the changes", world:events()[1].message, 'added "Coin"; removed "Pool-water"')
end)

H.case("a rider stays on its lift, which keeps its time, when the level changes round it", function()
  local function lift(width)
    local keys = { path = "translation", times = { 0, 4, 8 }, values = { 20, 0, 0, 20, 4, 0, 20, 0, 0 } }
    return { name = "Lift", mesh = G.box(width, 1, 3), keys = { keys } }
  end
  local world, scene, files = M.load(yard(5, lift(3)))
  local c = world:spawn { position = { 20, 0.5, 0 } }
  for i, nodes in ipairs { yard(6, lift(3)), yard(6, lift(4)) } do
    world:step(30)
    files["level.glb"] = G.glb(nodes)
    assert(scene:reload())
    world:step(30)
    H.near_all("the rider", { c:position() }, { 20, 0.5 + i, 0 }, 1e-4)
  end
end)

local function ship(width, ladder_width)
  local keys = { path = "translation", times = { 0, 10, 20 }, values = { 0, 5, 0, 40, 5, 0, 0, 5, 0 } }
  return { name = "Ship", mesh = G.box(width, 1, 12), keys = { keys }, children = {
    { name = "Cabin", mesh = G.box(4, 6, 2), translation = { 0, 3.5, -4 } },
    { name = "Rungs-ladder", mesh = G.box(ladder_width, 6, 0.05), translation = { 0, 3.5, -2.97 } },
    { name = "Tub-water", mesh = G.box(3, 3, 3), translation = { 4, 2, 4 } },
  } }
end

H.case("a ship that is edited keeps its handle, so a rider, a climber and a swimmer never notice", function()
  local places, recording = {}, H.temp_folder() .. "/edits.recording"
  local added = { name = "New", mesh = CUBE, translation = { 0, 0, 40 } }
  for i, nodes in ipairs { { ship(12, 0.8) }, { added, ship(13, 0.8) }, { ship(12, 0.9) } } do
    local world, scene, files = M.load { ship(12, 0.8) }
    local crew, hull = {}, world:find "Ship"
    for k, place in ipairs { { 0, 5.5, -2 }, { -3, 5.5, 0 }, { 4, 6.5, 4 }, { 0, 11.5, -4 } } do
      crew[k] = world:spawn { position = place }
    end
    H.drive(world, crew[1], 90, function(tick) return { move = { 0, tick < 60 and 1 or 0 } } end)
    assert(world:record(recording))
    local copy, hash = world:copy(), world:hash()
    files["level.glb"] = G.glb(nodes)
    assert(scene:reload())
    world:step(30)
    places[i] = {}
    for _, c in ipairs(crew) do table.move({ c:position() }, 1, 3, #places[i] + 1, places[i]) end
    H.near_all("the crew", places[i], places[1], 1e-6)
    H.equal("the ship and the climber", world:find "Ship" == hull and crew[1]:motion(), "ladder")
    assert(world:rewind(copy))
    H.equal("the hash and the width", world:hash() == hash and M.bounds(hull)[4] - M.bounds(hull)[1], 12)
    world:step(5)
    assert(world:stop_recording())
    local replay = assert(lope.open_replay(recording))
    while replay:step() do end
    H.equal("the replay", replay:difference() or replay:world():hash(), world:hash())
  end
end)

H.case("a body and a walker's path heed what was edited round them, under a new handle or the old", function()
  for _, extras in ipairs { { animate = true }, { animate = false } } do
    local function nodes(floor_y, x, door_z)
      return {
        { name = "Floor", mesh = G.box(40, 1, 40), translation = { 0, floor_y - 0.5, 0 }, extras = extras },
        { name = "Wall", mesh = G.box(1, 6, 9), translation = { x, 1, 0 }, extras = extras },
        { name = "Door-destination", translation = { 9, floor_y, door_z } },
      }
    end
    local world, scene, files = M.load(nodes(0, -9, 1))
    world:build_navmesh()
    local idler, walker = world:spawn { position = { 4.4, 0, -2 } }, world:spawn { position = { -5, 0, 0 } }
    walker:move_to(world:find "Door-destination")
    local wall = world:find "Wall"
    world:step(10)
    files["level.glb"] = G.glb(nodes(-1, 5, -1))
    assert(scene:reload())
    world:step(600)
    H.equal("the wall keeps its handle", world:find "Wall" == wall, not extras.animate)
    H.near_all("the idler", { idler:position() }, { 4.19, -1, -2 }, 0.05)
    H.near_all("the walker", { walker:position() }, { 9, -1, -1 }, 1.5)
  end
end)

H.case("a rewind past its removal brings a scene back, which can then be reloaded and removed again", function()
  local world, scene, files = M.load(yard(5, { name = "Start-spawn" }))
  local loaded = world:copy()
  scene:remove()
  local removed = world:copy()
  for _ = 1, 2 do
    H.raises("a removed scene", function() scene:spawns() end, "scene")
    assert(world:reload())
    H.equal("colliders", #world:colliders(), 0)
    assert(world:rewind(loaded))
    H.equal("spawns", #scene:spawns(), 1)
    assert(world:rewind(removed))
  end
  assert(world:rewind(loaded))
  files["level.glb"] = G.glb(yard(6))
  assert(world:reload())
  H.equal("the wall", wall_x(world), 6)
  scene:remove()
  H.equal("colliders in the end", #world:colliders(), 0)
end)

H.case("a rewind takes a reload or a load back, and the next reload starts from there", function()
  local world, files = M.world(yard(5))
  local empty = world:copy()
  local scene = assert(world:load_scene "level.glb")
  local first, hash = world:copy(), world:hash()
  files["level.glb"] = G.glb(yard(6, { name = "New", mesh = CUBE }))
  assert(scene:reload() and world:rewind(first))
  H.equal("the hash", world:hash(), hash)
  assert(scene:reload())
  H.equal("the level", wall_x(world) == 6 and #world:colliders(), 5)
  assert(world:rewind(empty) and world:reload())
  H.equal("colliders from before the load", #world:colliders(), 0)
end)

H.case("a save goes into a world whose level was reloaded, by the things' names", function()
  local world, scene, files = M.load(yard(5))
  local c = world:spawn { position = { 5, 3, 0 } }
  world:step(10)
  local save = world:save()
  files["level.glb"] = G.glb(yard(5, { name = "New", mesh = CUBE, translation = { 30, 0, 0 } }))
  assert(scene:reload())
  c:teleport(0, 0, 0)
  assert(world:restore(save))
  H.near_all("the character", { c:position() }, { 5, 3, 0 }, 1e-6)
end)

H.case("two scenes of one file keep their own things, and one may ride a collider", function()
  local world = M.world(yard(5, { name = "Start-spawn", translation = { 1, 0, 0 } }))
  local raft = world:add_box {}
  local first, second = assert(world:load_scene "level.glb"), assert(world:load_scene("level.glb", { parent = raft }))
  first:remove()
  raft:teleport(0, 50, 0)
  assert(second:reload())
  H.near_all("the wall", { world:find("Wall"):position() }, { 5, 51.5, 0 }, 0)
  H.near_all("the spawn", second:spawns()[1].position, { 1, 50, 0 }, 0)
  H.equal("colliders", #world:colliders(), 5)
end)

H.case("a reader that raises, or destroys the world, does no harm", function()
  local bytes, act = G.glb(yard(5)), nil
  local world = assert(lope.new_world { read = function(path)
    if act then act() end
    return path == "yard.glb" and bytes or nil
  end })
  act = function() error "no disk" end
  H.raises("an error", function() world:load_scene "yard.glb" end, "no disk")
  act = function() world:add_box {} end
  H.raises("a change", function() world:load_scene "yard.glb" end, "may not change the world")
  H.equal("colliders", #world:colliders(), 0)
  act = function() world:destroy() end
  H.equal("the scene", world:load_scene "yard.glb", nil)
end)

H.finish()
