-- The 2D view. It runs under every host Lua, so it keeps to what Lua 5.1 has.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

--- A floor whose top is at y = 100, and a hero on it.
local function floor_world(options)
  local world = assert(lope.new_world_2d(options))
  local floor = world:add_box { center = { 0, 110 }, size = { 2000, 20 }, name = "floor" }
  return world, assert(world:spawn { position = { 32, 100 } }), floor
end

H.case("places, sizes and velocities are pixels with y down, at any scale", function()
  for _, scale in ipairs { 16, 70 } do
    local world, hero, floor = floor_world { pixels_per_metre = scale }
    hero:command { move = { right = 1, up = 0 } }
    world:step(30)
    H.near_all("velocity", { hero:velocity() }, { 8 * scale, 0 }, 1e-3)
    H.near("y", select(2, hero:position()), 100, 1e-6)
    H.near("in metres", select(2, hero:in_3d():position()), -100 / scale, 1e-6)
    H.near_all("hull", { hero:radius(), hero:height() }, { 0.3 * scale, 1.8 * scale }, 1e-4)
    H.equal("direction", hero:direction(), 1)
    H.near_all("bounds", floor:info().min, { -1000, 100 }, 1e-6)
    hero:command { move = { -1, 0 }, buttons = { jump = true } }
    world:step()
    assert(select(2, hero:velocity()) < -11 * scale, "a jump goes toward less y")
    H.equal("direction", hero:direction(), -1)
  end
end)

H.case("right on the stick is right on the screen, whichever way a character is spawned facing", function()
  for direction = -1, 1, 2 do
    local world = floor_world()
    local hero = world:spawn { position = { 0, 100 }, yaw = -direction * math.pi / 2 }
    world:step()
    H.equal("direction", hero:direction(), direction)
    hero:command { move = { 1, 0 } }
    world:step(30)
    H.near_all("velocity", { hero:velocity() }, { 8 * 16, 0 }, 1e-3)
  end
end)

H.case("a thing has one handle, in snapshots, events and queries", function()
  local world, hero, floor = floor_world()
  hero:teleport(0, 84)
  hero:set_velocity { x = 0, y = 160 }
  world:step(30)
  local landing
  for _, event in ipairs(world:events()) do landing = event.type == "landed" and event or landing end
  assert(landing.character == hero and landing.collider == floor and world:find "floor" == floor)
  H.within("speed", landing.speed, 160, 240)
  local snapshot = hero:snapshot()
  H.near_all("position", snapshot.position, { 0, 100 }, 1e-6)
  H.near_all("normal", snapshot.ground_normal, { 0, -1 }, 1e-6)
  H.near("rotation", snapshot.rotation, 0, 1e-6)
  assert(snapshot.ground == floor and hero:ground() == floor and world:characters()[1] == hero)
  local distance, nx, ny, met = world:raycast(5, 0, 0, 200)
  H.near_all("ray", { distance, nx, ny }, { 100, 0, -1 }, 1e-6)
  assert(met == floor and world:overlap { center = { 0, 95 }, radius = 6 }[1] == floor)
  local hit = world:sweep({ center = { 0, 0 }, radius = 10 }, 0, 200)
  H.near_all("sweep", { hit.distance, hit.position[1], hit.position[2] }, { 90, 0, 100 }, 1e-3)
  H.equal("a miss", world:raycast({ 5, 0 }, { 0, -9 }), nil)
end)

H.case("an angle turns clockwise, and a moved platform carries its rider", function()
  local world, hero = floor_world()
  local plank = world:add_box { center = { 300, 0 }, size = { 100, 2 }, rotation = 0.5 }
  H.near("angle", plank:rotation(), 0.5, 1e-9)
  assert(world:raycast(330, -50, 0, 99) > world:raycast(270, -50, 0, 99), "its right end is lower")
  plank:teleport(300, 0, 0)
  hero:teleport(300, -1)
  world:before_tick(function(tick) plank:move(300 + tick, -tick) end)
  world:step(20)
  local x, y = plank:position()
  H.near("height", select(2, hero:position()), y - 1, 1e-3)
  H.near("x", hero:position(), x, 1.01)
end)

H.case("what has a grid for a parent is placed from its top left corner, and says so", function()
  local world = assert(lope.new_world_2d())
  local grid = world:add_grid { position = { 1000, 0 }, cell = 16, count = { 4, 3 } }
  local volume = world:add_volume { parent = grid, center = { 10, 20 }, size = { 8, 8 } }
  local spline = world:add_spline { parent = grid, points = { { 10, 20 }, { 30, 25 } } }
  H.near_all("a volume added again", world:add_volume(volume:info()):info().center, { 10, 20 }, 1e-6)
  H.near_all("a ladder", world:add_ladder({ parent = grid, position = { 10, 20 } }):info().position, { 10, 20 }, 1e-6)
  H.near_all("a spline", spline:info().points[2], { 30, 25 }, 1e-6)
  local path = H.temp_file("slope.obj", "o Slope\nv 0 0 -1\nv 0 0 1\nv 1 -1 0\nf 1 2 3\n")
  local level = assert(world:load_level(path, { parent = grid, position = { 5, 7 } })).collider
  assert(world:load_scene(path, { parent = grid, position = { 5, 7 } }))
  for _, collider in ipairs { level, world:find "Slope" } do
    H.near_all("a level's corner", collider:info().min, { 1005, 7 }, 1e-6)
    H.near("its front", collider:in_3d():info().max[3], 1, 1e-6)
  end
end)

H.case("grids count from the top left, and polygons and heights are extruded", function()
  local world = assert(lope.new_world_2d())
  local kinds = { {}, { boxes = { { min = { 0, 0.5 } } } } }
  local grid = world:add_grid { position = { 10, 20 }, cell = 8, count = { 2, 3 }, kinds = kinds }
  grid:set_cells { 0, 0, 0, 2, 1, 1 }
  H.near_all("cells", { grid:cell(1, 1), grid:cell(0, 2), grid:cell(0, 0) }, { 2, 1, 0 }, 0)
  H.near_all("corner", { grid:position() }, { 10, 20 }, 1e-9)
  H.near_all("tops", { world:raycast(14, 0, 0, 99), (world:raycast(22, 0, 0, 99)) }, { 36, 32 }, 1e-6)
  grid:set_cell(0, 0, 1)
  grid:teleport(10, 30)
  H.near("after a move", world:raycast(14, 0, 0, 99), 30, 1e-6)
  local child = world:add_box { parent = grid, center = { -20, 5 }, size = { 4, 4 } }
  H.near_all("a child", { child:in_3d():position() }, { -10 / 16, -35 / 16, 0 }, 1e-9)
  child:teleport(-30, 0)
  H.near_all("moved", { child:in_3d():position() }, { -20 / 16, -30 / 16, 0 }, 1e-9)
  H.equal("numbers for drawing four cells", #grid:triangles(), 4 * 12)
  world:add_convex { points = { 0, 0, 40, 0, 40, -40 }, position = { 100, 50 } }
  world:add_mesh { vertices = { 200, 50, 240, 50, 240, 10 }, indices = { 1, 2, 3 } }
  local hills = world:add_heightfield { position = { 300, 50 }, spacing = 20, heights = { 0, 20, 40 } }
  for x = 110, 310, 100 do H.near("slope at " .. x, world:raycast(x, 0, 0, 99), 40, 1e-4) end
  hills:set_heights(1, { 10 })
  H.near("height", hills:height(1), 10, 1e-4)
end)

H.case("a grid turns about its top left corner, and an instance of one is placed by that", function()
  local world = assert(lope.new_world_2d())
  local grid = world:add_grid { position = { 10, 20 }, cell = 16, count = { 4, 1 }, rotation = math.pi / 2 }
  grid:set_cells { 1, 1, 1, 1 }
  H.near_all("corner", { grid:position() }, { 10, 20 }, 1e-9)
  H.near_all("it hangs down, on the left", grid:info().min, { -6, 20 }, 1e-3)
  grid:teleport(110, 20)
  H.near_all("moved", grid:info().min, { 94, 20 }, 1e-3)
  grid:teleport(110, 20, 0)
  H.near_all("turned back", grid:info().max, { 174, 36 }, 1e-3)
  local twin = world:add_instance { of = grid, position = { 300, 50 }, scale = 0.5 }
  H.near_all("the instance", { twin:position() }, { 300, 50 }, 1e-9)
  H.near_all("its far corner", twin:info().max, { 332, 58 }, 1e-3)
  H.near("its depth is about the plane", twin:in_3d():info().max[3], 8, 1e-3)
end)

H.case("volumes, splines, vars, drifts and crowds are in pixels", function()
  local rules = H.pack 'rules.extends "modern_platformer" rules.vars { home = rules.vec3(1, 2, 0), height = 3 }'
  local world, hero = floor_world { rules = rules }
  H.near_all("var", { hero:var "home" }, { 16, -32 }, 1e-9)
  hero:set_var("home", 32, 48)
  H.near_all("in metres", { hero:in_3d():var "home" }, { 2, -3, 0 }, 1e-9)
  H.equal("a number is the rules' own", hero:var "height", 3)
  H.near_all("size", world:add_volume { center = { 0, 0 }, size = { 30, 40 } }:info().size, { 30, 40 }, 1e-9)
  local rail = world:add_spline { points = { { 0, 0 }, { 30, 40 } } }
  local place, direction = rail:at(25)
  H.near_all("spline", { rail:length(), place[2], direction[2], rail:along(30, 40) }, { 50, 20, 0.8, 50 }, 1e-6)
  hero:set_drift("wind", 60, 0, 0.5)
  world:command_all({ hero }, { right = 0, up = { 1 } })
  world:step(60)
  local columns = world:snapshot_all({ hero }, { x = {}, y = {}, height = {}, grounded = {} })
  H.near_all("columns", { columns.x[1], columns.y[1], columns.height[1] }, { 62, 100, 28.8 }, 1.01)
end)

H.case("contacts, predictions, blend values and the way up are in pixels", function()
  local world, hero = floor_world()
  world:add_box { center = { 110, 50 }, size = { 20, 100 } }
  hero:command { move = { 1, 0 } }
  world:step(10)
  H.near_all("its own velocity", hero:blend_values().velocity, { 128, 0 }, 1e-3)
  H.near_all("predicted", hero:predict(1)[1].position, { 100 - 0.31 * 16, 100 }, 1e-2)
  world:step(60)
  local normals = {}
  for _, contact in ipairs(hero:contacts()) do
    normals[("%.0f,%.0f"):format(contact.normal[1] + 0, contact.normal[2] + 0)] = contact
  end
  H.near("the wall", normals["-1,0"].position[1], 100, 1e-2)
  H.near("the floor", normals["0,-1"].position[2], 100, 1e-2)
  hero:set_up(1, 0)
  hero:teleport(0, 0)
  world:step(20)
  H.near_all("turned", { hero:snapshot().frame, hero:rotation(), hero:up() }, { math.pi / 2, math.pi / 2, 1, 0 }, 1e-5)
end)

H.case("saves, rollback and recordings work through it", function()
  local world, hero = floor_world()
  local path = H.temp_file("flat.loperec", "")
  assert(world:record(path))
  hero:command { move = { 1, 1 }, buttons = { jump = true } }
  world:step(5)
  local save, copy = world:save(), world:copy()
  world:step(20)
  local hash, place = world:hash(), { hero:position() }
  assert(world:stop_recording())
  for _, back in ipairs { function() return world:restore(save) end, function() return world:rewind(copy) end } do
    assert(back())
    world:step(20)
    H.equal("hash", world:hash(), hash)
  end
  for _, options in ipairs { {}, { rules = "modern_platformer" } } do
    local replay = lope.view_2d(assert(lope.open_replay(path, options)))
    while replay:step() do assert(not replay:difference()) end
    H.near_all("replayed", { replay:world():characters()[1]:position() }, place, 0)
  end
end)

H.case("a collider that takes a grid's id after a rewind is not placed as that grid was", function()
  local world = assert(lope.new_world_2d())
  local copy = world:copy()
  world:add_grid { cell = 16, count = { 4, 2 } }:position()
  assert(world:rewind(copy))
  H.near_all("a box", { world:add_box { center = { 100, -50 } }:position() }, { 100, -50 }, 1e-9)
end)

H.case("a round volume's info adds it again", function()
  local world = assert(lope.new_world_2d())
  H.near("its radius", world:add_volume(world:add_volume { radius = 32 }:info()):info().radius, 32, 1e-9)
end)

H.case("the handle of a child that went with its parent is let go, and that of one that stays is not", function()
  for _, new_world in ipairs { lope.new_world, lope.new_world_2d } do
    local world, seen = assert(new_world()), setmetatable({}, { __mode = "k" })
    local function add_family()
      local parent = world:add_box {}
      seen[world:add_box { parent = parent }] = true
      return parent
    end
    add_family()
    add_family():remove()
    for _ = 1, 600 do world:add_box {}:remove() end
    for _ = 1, 3 do collectgarbage() end
    H.equal("the one that stays", next(seen):name(), nil)
    H.equal("another", next(seen, (next(seen))), nil)
  end
end)

H.case("a client of a 2D server predicts a climb with no correction", function()
  local server, hero = floor_world()
  local client = assert(lope.new_world_2d())
  client:add_box { center = { 0, 110 }, size = { 2000, 20 }, name = "floor" }
  for _, world in ipairs { server, client } do world:add_ladder { position = { 32, 100 }, height = 50 } end
  local ends = { assert(server:serve(hero)), assert(client:join()) }
  for _ = 1, 150 do
    if ends[2]:character() then ends[2]:character():command { move = { 0, 1 } } end
    server:update(1 / 60)
    client:update(1 / 60)
    for from = 1, 2 do
      for packet in ends[from].send, ends[from] do assert(ends[3 - from]:receive(packet)) end
    end
  end
  H.near_all("on the server", { hero:position() }, { 32, 50 }, 1e-3)
  H.near_all("on the client", { ends[2]:character():position() }, { 32, 50 }, 1e-3)
  H.equal("corrections", ends[2]:counters().corrections, 0)
end)

H.case("a mistake names the host's line, the call and the cause", function()
  local world, hero = floor_world()
  local here = "host_2d.lua:"
  H.raises("a z", function() hero:teleport(1, 2, 3) end, here, "character:teleport: ", "x and y")
  H.raises("a z", function() world:add_box { center = { 1, 2, 3 } } end, here, '"center" must be { x, y }')
  H.raises("a typo", function() world:add_box { centre = { 1, 2 } } end, here, "world:add_box: ", '"center"?')
  H.raises("a size", function() world:add_box { size = 16 } end, here, '"size" must be { x, y } ')
  H.raises("a dot", function() hero.position() end, here, "with a colon")
  H.raises("a scale", function() lope.new_world_2d { pixels_per_metre = 0 } end, here, "pixels_per_metre")
  H.raises("a spelling", function() lope.new_world_2d { pixels_per_meter = 8 } end, '"pixels_per_metre"?')
  H.contains("a pack", select(2, lope.new_world_2d { rules = "modern_platfomer" }), "modern_platformer")
  world:before_tick(function() error "mine" end)
  assert(H.raises("a callback's", function() world:step() end):find "^[^ ]*host_2d.lua:%d+: mine$")
end)

H.finish()
