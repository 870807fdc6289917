-- A level's animations: where they put things, and that saves, rewinds, recordings and clients agree on it.
package.path = "tests/scenarios/?.lua;lua/?.lua;" .. package.path
local G = require "support.gltf"
local H = require "support.harness"
local M = require "support.marked"
local N = require "support.network"
local lope = require "lope"
local space = require "commands.level.space"

local CUBE, DECK = G.box(1, 1, 1), G.box(12, 1, 12)

local function slide(times, values, interpolation)
  return { path = "translation", times = times, values = values, interpolation = interpolation }
end

--- One whole turn about Y.
local function spin(seconds)
  local keys = { path = "rotation", times = {}, values = {} }
  for i = 0, 3 do
    keys.times[i + 1] = seconds * i / 3
    table.move(G.turn("y", 120 * i), 1, 4, 4 * i + 1, keys.values)
  end
  return keys
end

--- An empty that sails and turns, with everything that can ride on it.
local function ship()
  return { name = "Ship", keys = { slide({ 0, 4, 8 }, { 0, 0, 0, 12, 1, 0, 0, 0, 0 }), spin(8) }, children = {
    { name = "Deck", mesh = DECK, translation = { 0, -0.5, 0 } },
    { name = "Cabin", mesh = G.box(4, 3, 2), translation = { 0, 1.5, -4 } },
    { name = "Rungs-ladder", mesh = G.box(0.8, 3, 0.05), translation = { 0, 1.5, -2.97 } },
    { name = "Tub-water", mesh = G.box(3, 3, 3), translation = { 4, 1.5, 4 } },
    { name = "Start-spawn", translation = { 0, 0, 2 } },
    { name = "Helm-destination", translation = { 3, 0, 0 } },
    { name = "Hoist", mesh = CUBE, keys = { slide({ 0, 1, 2 }, { -4, 1, 4, -4, 3, 4, -4, 1, 4 }) } },
  } }
end

local function x_at(keys, rate, ...)
  local world, xs = M.load({ { name = "It", mesh = CUBE, keys = { keys } } }, nil, { tick_rate = rate }), {}
  for i, seconds in ipairs { ... } do
    world:step(math.floor(seconds * rate + 0.5) - world:tick())
    xs[i] = world:find("It"):position()
  end
  return xs
end

H.case("linear, step and cubic keys are followed by the tick's number, and loop", function()
  for _, rate in ipairs { 20, 60, 200 } do
    local times, there_and_back = { 0.5, 1.1, 2 }, { 1, 0, 0, 4, 0, 0, 1, 0, 0 }
    H.near_all("linear", x_at(slide(times, there_and_back), rate, 0, 0.5, 0.8, 1.1, 2, 2.8, 200.8),
      { 1, 1, 2.5, 4, 1, 2.5, 2.5 }, 1e-5)
    H.near_all("step", x_at(slide(times, there_and_back, "STEP"), rate, 1.05, 1.1, 1.95, 2.05), { 1, 4, 4, 1 }, 0)
    -- x = t^3 from 0 to 2, which leaves with a slope of 0 and arrives with one of 12.
    local cubic = slide({ 0, 2 }, { 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 0, 0, 0 }, "CUBICSPLINE")
    H.near_all("cubic", x_at(cubic, rate, 0.5, 1, 1.5), { 0.125, 1, 3.375 }, 1e-9)
  end
end)

H.case("under any parent, a moving node is where it would be if it stood still in that pose", function()
  local wedge = { { vertices = { 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 3 }, indices = { 1, 3, 2, 1, 2, 4 } } }
  for _, scales in ipairs { { 2, 1 }, { -2, 1 }, { 0.5, -1 } } do
    for _, options in ipairs { {}, { up = "z", scale = 2, position = { 1, 2, 3 }, rotation = G.turn("x", 40) } } do
      local function level(moving)
        local size = { scales[1], math.abs(scales[1]), math.abs(scales[1]) }
        moving.scale = { 1, scales[2], 3 }
        moving.children = { { name = "It", mesh = wedge, translation = { 1, 1, 1 } } }
        return M.load({ { scale = size, rotation = G.turn("z", 25), children = { moving } } }, options)
      end
      local world = level { rotation = G.turn("x", 10), keys = { slide({ 0, 3 }, { 0, 0, 0, 3, 6, 9 }), spin(3) } }
      world:step(45)
      local still = level { translation = { 0.75, 1.5, 2.25 }, rotation = G.turn("y", 90) }
      H.near_all("the corners", space.triangles(world:find "It"), space.triangles(still:find "It"), 1e-5)
    end
  end
end)

H.case("all that is below a moving node rides with it", function()
  local world, scene = M.load { ship() }
  H.equal("the notes", M.notes(scene), "")
  local rider, swimmer = world:spawn(scene:spawns()[1]), world:spawn { position = { 4, 1, 4 } }
  local climber = world:spawn { position = { 0, 0, -2 } }
  climber:command { move = { 0, 1 } }
  world:step(40)
  climber:command {}
  local x, _, z = rider:position()
  x, _, z = space.turn(G.turn("y", 60), x - 2, 0, z)
  world:step(80) -- 60 degrees and 4 m further: a quarter turn, and half of the way out
  H.near_all("the rider", { rider:position() }, { 6 + x, 0.5, z }, 1e-4)
  H.near_all("the spawn", scene:spawns()[1].position, { 8, 0.5, 0 }, 1e-5)
  H.near("its yaw", scene:spawns()[1].yaw, math.pi / 2, 1e-5)
  H.near_all("the destination", { world:find("Helm-destination"):position() }, { 6, 0.5, -3 }, 1e-5)
  H.near_all("the hoist, which has its own loop", { world:find("Hoist"):position() }, { 10, 1.5, 4 }, 1e-5)
  H.equal("the others", swimmer:has_tag "Movement.Swim" and climber:has_tag "UnusualSkills.OnLadder", true)
  H.near_all("the ship, by its name", { world:find("Ship"):position() }, { 6, 0.5, 0 }, 1e-5)
end)

H.case("with animate = false it stays, and the host moves it with its children", function()
  local node = ship()
  node.extras = { animate = "false" }
  local world = M.load { node }
  world:step(30)
  H.near_all("at rest", { world:find("Deck"):position() }, { 0, -0.5, 0 }, 0)
  world:find("Ship"):move(0, 0, 1)
  world:step(30)
  H.near_all("moved", { world:find("Deck"):position() }, { 0, -0.5, 1 }, 0)
end)

H.case("a loop that does not close jumps back, and takes nobody with it", function()
  local keys = slide({ 0, 1 }, { 0, 0.6, 0, 20, 0.6, 0 })
  local world = M.load { G.floor(), { name = "Car", mesh = DECK, keys = { keys } } }
  local c = world:spawn { position = { 0, 1.1, 0 } }
  world:step(120)
  H.within("left at the far end, with the car's speed", c:position(), 19.5, 30)
  H.near("on the floor", select(2, c:position()), 0, 1e-6)
end)

H.case("a lift that waits is at rest, so paths cross it", function()
  local keys = slide({ 0, 2, 3, 4 }, { 0, -0.5, 0, 0, -0.5, 0, 0, 3, 0, 0, -0.5, 0 })
  local world = M.load { { name = "Lift", mesh = DECK, keys = { keys } } }
  world:step(60)
  assert(world:build_navmesh { lazy = true })
  assert(world:find_path({ -3, 0, 0 }, { 3, 0, 0 }))
end)

H.case("a node that is stretched as it turns under its parent gets a note", function()
  local function notes_under(scale)
    local arm = { name = "Arm", mesh = CUBE, keys = { spin(3) } }
    return M.notes(select(2, M.load { { scale = scale, children = { arm } } }))
  end
  H.contains("uneven", notes_under { 3, 1, 1 }, '"Arm": turns under a parent whose scale is uneven')
  H.equal("even across its axis", notes_under { 3, 1, -3 }, "")
end)

H.case("scales, morphs, skins and further animations get a note", function()
  local mesh = G.box(1, 1, 1)
  mesh[1].morph, mesh.weights = mesh[1].vertices, { 1 }
  local up, down = slide({ 0, 2 }, { 0, 0, 0, 0, 2, 0 }), slide({ 0, 2 }, { 0, 0, 0, 0, -2, 0 })
  up.clip, down.clip = "Up", "Down"
  local world, scene = M.load {
    { name = "Balloon", mesh = CUBE, keys = { { path = "scale", times = { 0, 1 }, values = { 1, 1, 1, 2, 2, 2 } } } },
    { name = "Steady", mesh = CUBE, keys = { { path = "scale", times = { 0, 1 }, values = { 1, 1, 1, 1, 1, 1 } } } },
    { name = "Jelly", mesh = mesh, keys = { { path = "weights", times = { 0, 1 }, values = { 0, 1 } } } },
    { name = "First", mesh = CUBE, keys = { up, down } },
    { name = "Chosen", mesh = CUBE, keys = { up, down }, extras = { animate = "Down" } },
  }
  world:step(60)
  H.contains("the notes", M.notes(scene), '"Balloon": an animation changes its scale', '"Jelly"',
    '"First": has several')
  H.equal("their count", #scene:notes(), 3)
  H.near_all("a morph, at its default weight", M.bounds(world:find "Jelly"), { -1, -1, -1, 1, 1, 1 }, 0)
  H.near_all("the heights", { select(2, world:find("First"):position()), (select(2, world:find("Chosen"):position())) },
    { 1, -1 }, 1e-9)
  local files
  world, files = M.world()
  files["level.glb"] = G.glb({ { name = "Bone", keys = { up } }, { name = "Flag", mesh = CUBE, skin = 0 } },
    function(root) root.skins = { { joints = { 0 } } } end)
  H.contains("a skin", M.notes(assert(world:load_scene "level.glb")), '"Flag": is bent by a skin')
  H.contains("keys out of order", M.refusal { { mesh = CUBE, keys = { slide({ 1, 0 }, up.values) } } }, "go backward")
end)

local function sail(world, from, to)
  local hashes = {}
  for tick = from, to do
    for i, c in ipairs(world:characters()) do
      c:command { move = { 0, 0.3 }, yaw = tick / 20 + i, buttons = { jump = tick % 50 < 5 } }
    end
    world:step()
    hashes[#hashes + 1] = world:hash()
  end
  return table.concat(hashes)
end

local function crewed(def)
  local world, scene, files = M.load({ ship() }, nil, def)
  for i = 1, 3 do world:spawn { position = { i, 0, 0 } } end
  return world, scene, files
end

H.case("a rewind, a restore elsewhere and any number of threads give the same hashes", function()
  local world, scene = crewed()
  local start = sail(world, 1, 50)
  local copy, save = world:copy(), world:save()
  local rest = sail(world, 51, 150)
  scene:remove()
  assert(world:rewind(copy))
  H.equal("after a rewind that brings the scene back", sail(world, 51, 150), rest)
  local other = crewed { threads = 3 }
  H.equal("on three threads", sail(other, 1, 50), start)
  other:step(33)
  assert(other:restore(save))
  H.equal("after a restore", sail(other, 51, 150), rest)
end)

H.case("a recording needs no level file, across a reload and a seek", function()
  local world, scene, files = crewed()
  local path = H.temp_path "recording"
  sail(world, 1, 20)
  assert(world:record(path))
  sail(world, 21, 60)
  local changed = ship()
  files["level.glb"] = G.glb { G.floor(), { mesh = CUBE, translation = { 1e12, 0, 0 } } }
  H.equal("a reload that fails part of the way", scene:reload(), nil)
  changed.children[7].keys[1].values[5] = 5
  files["level.glb"] = G.glb { changed, G.floor() }
  assert(scene:reload())
  sail(world, 61, 100)
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("a difference", replay:difference(), nil)
  assert(replay:seek(30) and replay:seek(100))
  H.equal("the hash after seeking", replay:world():hash(), world:hash())
end)

H.case("a client on an animated ship has no correction", function()
  local path = H.temp_file("ship.glb", G.glb { ship() })
  local game = N.game { build = function(world) assert(world:load_scene(path)) end }
  game:run(0.3)
  local player = game:join { position = { space.place(game.world:find "Ship", 0, 0, 2) }, play = function(self)
    local tick = self.world:tick()
    self.hero:command { move = { 0, 0.4 }, yaw = tick / 15, buttons = { jump = tick % 90 < 10 } }
  end }
  game:run(9)
  H.equal("it is still aboard", select(2, player.body:position()) > -0.5, true)
  H.equal("corrections", player.connection:counters().corrections, 0)
end)

H.finish()
