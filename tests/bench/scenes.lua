-- Marked levels: how loading grows with the nodes, what wanderers pay for them, and a reload of one wall.
package.path = "tests/scenarios/?.lua;lua/?.lua;" .. package.path
local G = require "support.gltf"
local lope = require "lope"
local Wanderer = require "commands.sim.wanderer"

local TILE_METRES = 4
local WANDERED_NODES, CHARACTERS, TICKS, TICKS_A_TURN, TARGET_RATIO = 5000, 200, 600, 20, 1.3
local PATCHES, PATCH_CELLS = 100, 71 -- just over a million triangles

local function bumps(cells, metres, height)
  local vertices, indices = {}, {}
  for i = 0, (cells + 1) * (cells + 1) - 1 do
    local x, z = i % (cells + 1), i // (cells + 1)
    local vertex = { (x / cells - 0.5) * metres, math.random() * height, (z / cells - 0.5) * metres }
    table.move(vertex, 1, 3, 3 * i + 1, vertices)
    local a, b = i + 1, i + cells + 2
    if x < cells and z < cells then table.move({ a, b, a + 1, a + 1, b, b + 1 }, 1, 6, #indices + 1, indices) end
  end
  return { { vertices = vertices, indices = indices } }
end

--- A kit of parts, as levels are built: half are floor tiles, and half are walls, crates and rocks, turned and scaled.
local function town(count, unshared)
  math.randomseed(1)
  local function kit() return { G.box(3, 2.5, 0.3, "Stone"), G.box(1, 1, 1, "Wood"), bumps(4, 2, 0.5) } end
  local tile, props = G.box(TILE_METRES, 1, TILE_METRES, "Stone"), kit()
  local nodes, side = {}, math.ceil(math.sqrt(count / 2))
  for i = 0, count // 2 - 1 do
    local x, z, size = i % side * TILE_METRES, i // side * TILE_METRES, 0.7 + math.random() * 0.6
    nodes[#nodes + 1] = { name = "Tile." .. i, mesh = tile, translation = { x, -0.5, z } }
    nodes[#nodes + 1] = {
      name = "Prop." .. i, mesh = (unshared and kit() or props)[math.random(3)], extras = { index = i },
      translation = { x + math.random() * 2 - 1, 0, z + math.random() * 2 - 1 },
      rotation = G.turn("y", math.random() * 360), scale = { size, size, size },
    }
  end
  return G.glb(nodes), side * TILE_METRES
end

local function world_reading(files) return assert(lope.new_world { read = function(path) return files[path] end }) end

local function seconds_of(work)
  local start = os.clock()
  work()
  return os.clock() - start
end

local function measure_loading()
  print "Loading a scene, in CPU time; half of the nodes have a mesh of their own"
  for _, count in ipairs { 500, 5000, 50000 } do
    local bytes = town(count, true)
    local world <close> = world_reading { ["town.glb"] = bytes }
    collectgarbage()
    local seconds = seconds_of(function() assert(world:load_scene "town.glb") end)
    print(("%6d nodes, %5.1f MB: %7.1f ms, %5.1f us a node"):format(count, #bytes / 1e6, seconds * 1e3,
      seconds / count * 1e6))
  end
end

--- The two worlds take turns, so that whatever else the machine does falls on both.
local function measure_wanderers()
  local bytes, metres = town(WANDERED_NODES)
  local sides = { { load = "load_level" }, { load = "load_scene" } }
  for _, side in ipairs(sides) do
    side.world, side.seconds = world_reading { ["town.glb"] = bytes }, 0
    assert(side.world[side.load](side.world, "town.glb"))
    math.randomseed(2)
    for i = 1, CHARACTERS do
      local place = { metres * (0.25 + math.random() / 2), 2, metres * (0.25 + math.random() / 2) }
      side[i] = Wanderer.new(assert(side.world:spawn { position = place }))
    end
  end
  for turn = 1, TICKS // TICKS_A_TURN do
    for _, side in ipairs(sides) do
      math.randomseed(turn)
      for _ = 1, TICKS_A_TURN do
        for _, wanderer in ipairs(side) do wanderer:think(1 / 60) end
        side.seconds = side.seconds + seconds_of(function() side.world:step() end)
        side.world:events()
      end
    end
  end
  local mesh, scene = sides[1].seconds / CHARACTERS / TICKS * 1e6, sides[2].seconds / CHARACTERS / TICKS * 1e6
  print(("%d wanderers, in us for each and a tick: %.2f on one mesh, %.2f on %d nodes; %.2f times (the target is %g)")
    :format(CHARACTERS, mesh, scene, WANDERED_NODES, scene / mesh, TARGET_RATIO))
end

local function measure_reload()
  local nodes = { { name = "Wall", mesh = G.box(1, 3, 5) } }
  for i = 0, PATCHES - 1 do
    local place = { i % 10 * 50, 0, i // 10 * 50 }
    nodes[i + 2] = { name = "Land." .. i, mesh = bumps(PATCH_CELLS, 50, 1), translation = place }
  end
  local files = { ["land.glb"] = G.glb(nodes) }
  local world <close> = world_reading(files)
  local scene
  local loading = seconds_of(function() scene = assert(world:load_scene "land.glb") end)
  nodes[1].translation = { 1, 0, 0 }
  files["land.glb"] = G.glb(nodes)
  local reloading = seconds_of(function() assert(scene:reload()) end)
  print(("A level of %d triangles loads in %.0f ms, and reloads in %.0f ms: %s"):format(PATCHES * 2 * PATCH_CELLS ^ 2,
    loading * 1e3, reloading * 1e3, world:events()[1].message))
end

measure_loading()
measure_wanderers()
measure_reload()
