-- What the marks of a level become.
package.path = "tests/scenarios/?.lua;lua/?.lua;" .. package.path
local G = require "support.gltf"
local H = require "support.harness"
local M = require "support.marked"
local lope = require "lope"
local space = require "commands.level.space"

local CUBE = G.box(1, 1, 1)
local LEFT = G.turn("y", 90) -- its -Z is the world's -X

local function at(x, y, z, node)
  node.translation = { x, y, z }
  return node
end

H.case("each mesh is a collider with its node's name, properties and tags", function()
  local world, scene = M.load({
    at(3, 0, 0, { name = "Crate.001", mesh = CUBE, extras = {
      loot = "gem", count = "3", locked = "False", code = "007", tags = "Wood, Prop.Small", door = { keys = { 4, 5 } },
    } }),
    { name = "Lamp" },
  }, { tags = { "Level" }, properties = { chapter = 2, loot = "none" } })
  local crate = world:find "Crate.001"
  local kept = crate:properties()
  H.equal("the tags", table.concat(crate:tags(), " "), "Level Wood Prop.Small")
  H.equal("text", kept.loot .. kept.code, "gem007")
  H.equal("a number typed as text", kept.count, 3)
  H.equal("a boolean typed as text", kept.locked, false)
  H.equal("an item of a list", kept["door.keys.2"], 5)
  H.equal("a property of the whole scene", kept.chapter, 2)
  H.near_all("the bounds", M.bounds(crate), { 2.5, -0.5, -0.5, 3.5, 0.5, 0.5 }, 1e-9)
  H.equal("an empty", world:find "Lamp", nil)
  H.equal("the notes", M.notes(scene), "")
  scene:remove()
  H.equal("colliders left", #world:colliders(), 0)
  H.raises("a removed scene", function() scene:notes() end, "removed")
end)

H.case("a material tags its triangles", function()
  local mesh = { G.box(4, 1, 4, "Black Ice.001")[1], G.box(8, 0.5, 8, "Stone")[1], G.box(12, 0.2, 12)[1] }
  local world = M.load { { name = "Ground", mesh = mesh } }
  for x, want in pairs { [0] = "Surface.Black_Ice", [3] = "Surface.Stone", [5] = "" } do
    local c = world:spawn { position = { x, 0.6, 0 } }
    world:step(30)
    H.equal("the ground at " .. x, table.concat(c:ground_tags(), " "), want)
  end
end)

H.case("nodes that share a mesh are instances, so a recording holds it once", function()
  local function size_with(count)
    local nodes, path = {}, H.temp_path "recording"
    for i = 1, count do nodes[i] = at(i, 0, 0, { mesh = CUBE, scale = { i, 1, 1 } }) end
    local world = M.load(nodes)
    assert(world:record(path) and world:stop_recording())
    return #H.read(path)
  end
  H.within("bytes for each further node", (size_with(101) - size_with(1)) / 100, 0, 200)
  local world = M.load { at(0, 1, 0, { name = "Rocks", mesh = CUBE, copies = { 0, 0, 0, 5, 1, 0 } }) }
  H.near_all("the tops of a node's own instances", { M.top(world, 0, 0), (M.top(world, 5, 0)) }, { 1.5, 2.5 }, 1e-9)
end)

H.case("scaled, mirrored, sheared and flattened nodes have the very triangles that load_level gives", function()
  local corners = { 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 3 }
  local wedge = { { vertices = corners, indices = { 1, 3, 2, 1, 2, 4, 1, 4, 3, 2, 3, 4 } } }
  for _, scale in ipairs { { 2, 2, 2 }, { -1, 1, 1 }, { 1, -2, 1 }, { -1, -1, -1 }, { 3, 1, 0.5 }, { 1, 0, 1 } } do
    for _, options in ipairs { {}, { up = "z", scale = 0.5, position = { 5, 0, 0 }, rotation = LEFT } } do
      local tilted = at(1, 2, 3, { name = "It", mesh = wedge, rotation = G.turn("z", 30), scale = { 1, 2, 3 } })
      local world = M.load({ { scale = scale, rotation = G.turn("x", 20), children = { tilted } } }, options)
      local whole = assert(world:load_level("level.glb", options)).collider
      H.near_all("the corners at scale " .. table.concat(scale, " "), space.triangles(world:find "It"),
        space.triangles(whole), 1e-9)
    end
  end
end)

H.case("a kind follows a hyphen or is the property lope, in any letter case", function()
  for _, node in ipairs {
    { name = "Pool-water" }, { name = "Pool-WATER.001" }, { name = "Pool - Water" }, { name = "Pool-water_002" },
    { name = "Pool", extras = { lope = "Water" } }, { name = "Pool", extras = { LOPE = " water " } },
  } do
    node.mesh = CUBE
    local world, scene = M.load { node }
    H.equal(node.name, world:find(node.name):info().water, true)
    H.equal("colliders and notes", #world:colliders() + #scene:notes(), 0)
  end
end)

H.case("a volume fills its node's bounds in its own frame, and takes tags, gait, up and drift", function()
  local lump = { { vertices = { 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 4 }, indices = { 1, 2, 3, 1, 3, 4 } } }
  local world = M.load {
    at(10, 0, 0, { name = "Mire-volume", mesh = lump, rotation = LEFT, scale = { 2, 3, 1 }, extras = {
      tags = { "Status.Stunned" }, gait = "Walk", drift_speed = "1.5",
    } }),
    { name = "Planet-volume", scale = { 5, 5, 5 }, extras = { up = "Out" } },
    at(30, 0, 0, { name = "Wall-volume", mesh = G.box(9, 9, 9), rotation = G.turn("z", 90), extras = { up = "own" } }),
  }
  local mire = world:find("Mire-volume"):info()
  H.near_all("the size", mire.size, { 4, 3, 4 }, 1e-9)
  H.near_all("the centre", mire.center, { 12, 1.5, -2 }, 1e-9)
  H.near_all("the rotation", mire.rotation, LEFT, 1e-9)
  H.near_all("the drift", mire.drift, { 0, 0, -1.5 }, 0)
  H.equal("the tag and the gait", mire.tags[1] .. mire.gait, "Status.StunnedWalk")
  H.near_all("an empty's size", world:find("Planet-volume"):info().size, { 10, 10, 10 }, 0)
  H.equal("up", world:find("Planet-volume"):info().up, "out")
  local c = world:spawn { position = { 30, 0, 0 } }
  world:step(20)
  H.near_all("up in a turned volume", { c:up() }, { -1, 0, 0 }, 1e-6)
end)

H.case("a ladder is as high and wide as its bounds, faces its -Z, and is climbed", function()
  local plane = { { vertices = { -0.4, 0, -2, 0.4, 0, -2, 0.4, 0, 2, -0.4, 0, 2 }, indices = { 1, 2, 3, 1, 3, 4 } } }
  for _, rungs in ipairs {
    { mesh = G.box(0.8, 4, 0.05), rotation = LEFT },
    { mesh = CUBE, rotation = LEFT, scale = { -0.8, 4, 0.05 } },
    { mesh = plane, rotation = { 0.5, 0.5, -0.5, 0.5 } }, -- stood on end, as a plane is in Blender
  } do
    rungs.name = "Rungs-ladder"
    local world, scene = M.load {
      G.floor(), at(-5, 2, 0, { name = "Tower", mesh = G.box(4, 4, 4) }), at(-2.97, 2, 0, rungs),
      { name = "Start-spawn", rotation = LEFT },
    }
    local info, spawn = world:find("Rungs-ladder"):info(), scene:spawns()[1]
    H.near_all("its figures", { info.height, info.width, info.yaw }, { 4, 0.8, math.pi / 2 }, 1e-6)
    H.near_all("its foot", info.position, { -2.97, 0, 0 }, 1e-6)
    H.equal("the notes", M.notes(scene), "")
    local c = world:spawn(spawn)
    c:command { move = { 0, 1 }, yaw = spawn.yaw }
    repeat world:step() until c:grounded() and select(2, c:position()) > 3 or world:tick() > 400
    H.near("the climber's height", select(2, c:position()), 4, 0.01)
  end
end)

H.case("a ladder leans only inside a volume that turns up, and elsewhere may be a plane that was stood up", function()
  local world = M.load {
    { name = "Planet-volume", mesh = G.box(10, 10, 10), translation = { 50, 0, 0 }, extras = { up = "out" } },
    { name = "Stood-ladder", mesh = G.box(0.8, 0, 4), translation = { 0, 2, 0 }, rotation = G.turn("x", 90) },
    { name = "Leaning-ladder", mesh = G.box(0.8, 3, 0.1), translation = { 53, 0, 0 }, rotation = G.turn("z", -90) },
  }
  local stood, leaning = world:find("Stood-ladder"):info(), world:find("Leaning-ladder"):info()
  H.near_all("the sizes", { stood.height, stood.width, stood.yaw, leaning.height }, { 4, 0.8, 0, 3 }, 1e-5)
end)

H.case("a kind that a copy's suffix has buried gets a note, and one among the designer's words none", function()
  local nodes = {}
  for i, name in ipairs { "A-water (1)", "B-water-2", "C-Water copy", "Old-water-mill" } do
    nodes[i] = { name = name, mesh = G.box(1, 1, 1) }
  end
  local _, scene = M.load(nodes)
  H.equal("notes", #scene:notes(), 3)
  H.contains("the notes", M.notes(scene), '"A-water (1)": "-water" does nothing', '"B-water-2"', '"C-Water copy"')
end)

H.case("spawns come in order of name, with their yaw and properties", function()
  local _, scene = M.load({
    at(1, 0, 0, { name = "P10-spawn" }), at(2, 0, 0, { name = "P2-spawn", rotation = LEFT, extras = { team = "red" } }),
  }, { position = { 0, 5, 0 } })
  local first, second = table.unpack(scene:spawns())
  H.equal("the names", first.name .. second.name .. first.properties.team, "P2-spawnP10-spawnred")
  H.near_all("the place and the yaw", { first.yaw, table.unpack(first.position) }, { math.pi / 2, 2, 5, 0 }, 1e-9)
end)

H.case("a destination's points are its children, and a walker goes to the nearer", function()
  local world = M.load { G.floor(), at(10, 0, 0, { name = "Door-destination", rotation = LEFT, children = {
    at(0, 0, -3, { name = "Near-point" }), at(0, 0, 3, { name = "Far-point" }), { name = "Light" },
  } }) }
  assert(world:build_navmesh { lazy = true })
  local found = world:spawn {}:resolve(world:find "Door-destination")
  H.near_all("the goal", found.position, { 7, 0, 0 }, 1e-6)
  H.equal("the points", #found.points, 2)
end)

H.case("a path runs along its edges, or through its children in order of name", function()
  local points = { 0, 0, 0, 3, 0, 4, 3, 0, 0, 3, 0, 0 }
  local world, scene = M.load {
    at(0, 5, 0, { name = "Rail-path", extras = { tags = "Rail" }, scale = { 2, 2, 2 },
      mesh = { { vertices = points, indices = { 1, 3, 2, 4 }, edges = true } } }),
    { name = "Ring-path", mesh = { { vertices = points, indices = { 1, 2, 2, 3, 4, 1 }, edges = true } } },
    { name = "Wire-path", extras = { smooth = "true" }, children = {
      at(0, 0, 9, { name = "P10" }), at(0, 0, 1, { name = "P1" }), at(0, 0, 2, { name = "P2" }),
    } },
  }
  local rail, ring, wire = world:find "Rail-path", world:find "Ring-path", world:find("Wire-path"):info()
  H.near_all("the lengths", { rail:length(), ring:length() }, { 14, 12 }, 1e-9)
  H.near_all("the rail's corner", rail:at(6), { 6, 5, 0 }, 1e-9)
  H.equal("the rest", rail:info().tags[1] == "Rail" and ring:info().closed and wire.smooth, true)
  H.near_all("the order", { wire.points[1][3], wire.points[2][3], wire.points[3][3] }, { 1, 2, 9 }, 0)
  H.equal("the notes", M.notes(scene), "")
end)

H.case("a collider may be one-way, a belt, or have a mass, and nocol is nothing", function()
  local world = M.load {
    { name = "Belt", mesh = G.box(50, 1, 50), rotation = LEFT, extras = { belt_speed = "2" } },
    at(0, 9, 0, { name = "Plank-oneway", mesh = CUBE }), at(0, 1, 0, { name = "Bush-nocol", mesh = CUBE }),
    at(9, 9, 0, { name = "Cart", mesh = CUBE, extras = { mass = 30 }, children = { { name = "Load", mesh = CUBE } } }),
    at(20, 9, 0, { name = "Fixed", mesh = CUBE, extras = { mass = "0" } }),
  }
  local c = world:spawn { position = { 0, 0.5, 0 } }
  world:step(61)
  H.near("carried along the belt's -Z", c:position(), -2, 0.05)
  H.equal("one-way", world:find("Plank-oneway"):info().one_way, true)
  H.equal("the mass", world:find("Cart"):info().mass, 30)
  H.equal("what has a mass carries its children", world:find("Load"):info().parent, world:find "Cart")
  H.equal("nocol", world:find "Bush-nocol", nil)
end)

--- As gltfpack writes a node: each primitive is in an unnamed child, whose scale and offset undo the packing.
local function packed(node, made)
  node.children = node.children or {}
  for _, part in ipairs(node.mesh) do
    local vertices = {}
    for i, number in ipairs(part.vertices) do vertices[i] = (number + 8) * 64 end
    made[part] = made[part]
      or { { vertices = vertices, indices = part.indices, material = part.material, edges = part.edges } }
    table.insert(node.children, at(-8, -8, -8, { mesh = made[part], scale = { 1 / 64, 1 / 64, 1 / 64 } }))
  end
  node.mesh = nil
  return node
end

H.case("a mesh that gltfpack has moved to unnamed children is still its node's", function()
  local nodes, made = {
    at(0, 2, 0, { name = "Pool-water", mesh = CUBE, scale = { 8, 4, 6 } }), { name = "Bush-nocol", mesh = CUBE },
    at(7, 2, 0, { name = "Shelf-oneway", mesh = CUBE }), { name = "Rungs-ladder", mesh = G.box(1, 6, 0.25) },
    at(20, 0, 0, { name = "Cart", mesh = { G.box(2, 2, 2, "Ice")[1], G.box(4, 1, 4)[1], G.box(6, 0.5, 6, "Oak")[1] },
      extras = { mass = 30, belt_speed = 2, tags = "Hot" }, children = { at(0, 3, 0, { name = "Top-spawn" }) } }),
    { name = "Rail-path", mesh = { { vertices = { 0, 0, 0, 3, 0, 4 }, indices = { 1, 2 }, edges = true } } },
  }, {}
  for _, node in ipairs(nodes) do packed(node, made) end
  local world, scene = M.load(nodes)
  local pool, rungs, cart = world:find("Pool-water"):info(), world:find("Rungs-ladder"):info(), world:find "Cart"
  H.equal("colliders", #world:colliders(), 2)
  H.near_all("the pool's size", pool.size, { 8, 4, 6 }, 1e-9)
  H.near_all("its centre", pool.center, { 0, 2, 0 }, 1e-9)
  H.near_all("the ladder and the rail", { rungs.width, rungs.height, world:find("Rail-path"):length() }, { 1, 6, 5 }, 0)
  H.equal("one-way", world:find("Shelf-oneway"):info().one_way, true)
  H.near_all("the cart's origin", { cart:position() }, { 20, 0, 0 }, 0)
  H.near_all("its mass and belt", { cart:info().mass, cart:info().surface_velocity[3] }, { 30, -2 }, 0)
  H.equal("its tag", cart:tags()[1], "Hot")
  local widths = {}
  for _, part in ipairs(cart:parts()) do widths[part.tags[1] or "none"] = 2 * math.max(table.unpack(part.triangles)) end
  H.near_all("its materials' widths", { widths["Surface.Ice"], widths.none, widths["Surface.Oak"] }, { 2, 4, 6 }, 0)
  H.near_all("its named child", scene:spawns()[1].position, { 20, 3, 0 }, 0)
  world = M.load { { name = "Rocks", children = { at(1, 0, 0, { mesh = CUBE }), at(5, 0, 0, { mesh = CUBE }) } } }
  H.equal("unnamed objects in different places", #world:colliders(), 2)
end)

H.case("a kind on an empty reaches the meshes below it, or a note says that it does not", function()
  local function instance(name, scale)
    return { at(10, 0, 0, { name = name, rotation = LEFT, scale = scale, children = {
      { name = "Plank", mesh = CUBE, scale = { 4, 1, 2 } }, { name = "Post-col", mesh = CUBE },
      { name = "Upper", children = { at(0, 2, 0, { name = "Board", mesh = CUBE }) } },
    } }) }
  end
  local world, scene = M.load(instance "Deco-nocol")
  H.equal("what is left of nocol", #world:colliders() .. world:colliders()[1]:name() .. M.notes(scene), "1Post-col")
  world, scene = M.load(instance "Shelf-oneway")
  for _, name in ipairs { "Plank", "Post-col", "Board" } do H.equal(name, world:find(name):info().one_way, true) end
  H.equal("the notes", M.notes(scene), "")
  world, scene = M.load(instance "Pool-water")
  H.equal("what is left of water", #world:colliders() .. M.notes(scene), "1")
  H.near_all("its size", world:find("Pool-water"):info().size, { 4, 3, 2 }, 1e-6)
  H.near_all("its centre", world:find("Pool-water"):info().center, { 10, 1, 0 }, 1e-6)
  H.near("a ladder's height", M.load(instance "Rungs-ladder"):find("Rungs-ladder"):info().height, 3, 1e-6)
  for name, size in pairs { ["Sea-water"] = 5, ["Air-volume"] = 1 } do
    world, scene = M.load(instance(name, { size, size, size }))
    H.near("an empty's own size", world:find(name):info().size[1], 2 * size, 1e-6)
    H.equal("colliders", #world:colliders(), 3)
    H.contains("the note", M.notes(scene), name, "does nothing to the meshes below it")
  end
end)

H.case("a one-way empty gives its meshes its tags and its belt, which runs the empty's way", function()
  local world, scene = M.load { { name = "Shelf-oneway", extras = { tags = "Shelf", belt_speed = 2 }, children = {
    { name = "Plank", mesh = CUBE, rotation = LEFT, extras = { tags = "Wood" } },
  } } }
  H.equal("the tags", table.concat(world:find "Plank":tags(), " "), "Wood Shelf OneWay")
  H.equal("the notes", M.notes(scene), "")
  local c = world:spawn { position = { 0, 0.51, 0.4 } }
  world:step(10)
  local before = { c:position() }
  world:step(6)
  local x, _, z = c:position()
  H.near_all("a tenth of a second's ride", { x - before[1], z - before[3] }, { 0, -0.2 }, 1e-4)
end)

H.case("Godot's hints mean what they mean there, and only_marked leaves out the rest", function()
  local nodes = {
    { name = "A-col" }, { name = "B_ColOnly.001" }, { name = "C$convcol here" }, { name = "D-convcolonly2" },
    { name = "E-noimp", children = { { name = "F-col", mesh = CUBE } } }, { name = "Plain" }, { name = "G-rigid" },
    { name = "H-navmesh" },
  }
  for _, node in ipairs(nodes) do node.mesh = CUBE end
  nodes[#nodes + 1] = { name = "I-colonly" }
  for _, only_marked in ipairs { false, true } do
    local world, scene = M.load(nodes, { only_marked = only_marked })
    local made = {}
    for i, collider in ipairs(world:colliders()) do made[i] = collider:name():sub(1, 1) .. collider:info().shape end
    H.equal("the colliders", table.concat(made, " "),
      "Amesh Bmesh Cconvex Dconvex " .. (only_marked and "" or "Pmesh ") .. "Gmesh")
    H.contains("the notes", M.notes(scene), '"G-rigid"', '"H-navmesh"', '"I-colonly"')
    H.equal("their count", #scene:notes(), 3)
  end
end)

H.case("Unreal's hulls replace their mesh's collision, and take its marks", function()
  local big = G.box(9, 9, 9, "Stone")
  local world, scene = M.load {
    { name = "Statue", mesh = big, extras = { tags = "Art" } }, { name = "UCX_Statue_00", mesh = CUBE },
    at(5, 0, 0, { name = "UBX_Statue_01", mesh = G.box(1, 2, 3), rotation = LEFT }),
    at(10, 0, 0, { name = "USP_Statue", mesh = CUBE, scale = { 2, 2, 2 } }),
    at(15, 0, 0, { name = "UCP_Statue_02", mesh = G.box(4, 1, 1) }),
    at(40, 0, 0, { name = "Statue.001", mesh = big }), at(40, 0, 0, { name = "UCX_Statue_00.001", mesh = CUBE }),
    at(60, 0, 0, { name = "UCX_Nobody", mesh = CUBE }),
  }
  H.equal("the drawn meshes", world:find "Statue" or world:find "Statue.001", nil)
  for name, want in pairs {
    UCX_Statue_00 = { "convex", -0.5, -0.5, -0.5, 0.5, 0.5, 0.5 },
    UBX_Statue_01 = { "box", 3.5, -1, -0.5, 6.5, 1, 0.5 },
    USP_Statue = { "sphere", 9, -1, -1, 11, 1, 1 }, UCP_Statue_02 = { "capsule", 13, -0.5, -0.5, 17, 0.5, 0.5 },
  } do
    H.equal(name, world:find(name):info().shape, table.remove(want, 1))
    H.near_all(name, M.bounds(world:find(name)), want, 1e-6)
    H.equal("its tags", table.concat(world:find(name):tags(), " "), "Art Surface.Stone")
  end
  H.contains("the note", M.notes(scene), '"UCX_Nobody"', "no mesh has that name")
end)

H.case("an OBJ file's objects, materials and lines count in the same way", function()
  local world, files = M.world()
  files["level.obj"] = table.concat({
    "v -9 0 -9", "v 9 0 -9", "v 9 0 9", "v -9 0 9", "g The floor", "usemtl Ice.001", "f 1 3 2",
    "g Post", "f 1 2 3", "g The floor", "usemtl (null)", "f 1 4 3", "o Post", "f 1 2 3", "o Post", "f 1 2 3",
    "o Pool-water_Cube.001", "v 1 -1 1", "v 3 2 1", "v 3 2 5", "f -1 -2 -3", "o Rail-path", "l 1 2 3",
    "o Start-spawn # where we begin", "v 4 0 4", "v 5 2 4", "v 5 2 5", "f -1 -2 -3",
  }, "\r\n")
  local scene = assert(world:load_scene "level.obj")
  local parts = world:find("The floor"):parts()
  H.equal("a group that comes twice is one collider", #parts .. parts[2].tags[1], "2Surface.Ice")
  H.equal("an object that comes twice is two", #world:colliders(), 4)
  H.near_all("the water", world:find("Pool-water_Cube.001"):info().size, { 2, 3, 4 }, 0)
  H.equal("the path", world:find("Rail-path"):length(), 36)
  H.near_all("the spawn", scene:spawns()[1].position, { 4.5, 0, 4.5 }, 0)
end)

H.case("what is marked but cannot work gets a note that names its node", function()
  local rungs, tower = G.box(0.8, 4, 0.05), at(0, 2, -5, { name = "Tower", mesh = G.box(4, 4, 4) })
  for _, case in ipairs {
    { { name = "Pond-watr", mesh = CUBE }, 'did you mean "-water"' },
    { { name = "Pond_water", mesh = CUBE }, "follows a hyphen" },
    { { name = "Pond", mesh = CUBE, extras = { lope = "lader" } }, 'did you mean "ladder"' },
    { { name = "Gas-volume", extras = { tags = "Status.Stuned" } }, 'did you mean "Status.Stunned"' },
    { { name = "Mud-volume", extras = { gait = "Wlk" } }, 'did you mean "Walk"' },
    { { name = "Sheet-water", mesh = G.box(2, 0, 2) }, "is flat" },
    { { name = "Sheet-convcol", mesh = G.box(2, 0, 2) }, "collides as a mesh" },
    { { name = "River", mesh = CUBE, extras = { drift_speed = 2 } }, '"drift_speed" does nothing' },
    { { name = "Lone-point" }, "not the child" },
    { { name = "Rail-path" }, "Loose Edges" },
    { { name = "Zip-path", mesh = CUBE }, "has no bevel" },
    { at(0, 0, -5, { name = "Buried-spawn" }), 'inside "Tower"' },
    { at(0, 0, -3, { name = "Astride-spawn" }), 'inside "Tower"' },
    { at(0, 2, -2.97, { name = "Backward-ladder", mesh = rungs, rotation = G.turn("y", 180) }), 'inside "Tower"' },
    { at(0, 3.5, -2.97, { name = "High-ladder", mesh = G.box(0.8, 1, 0.05) }), "from below" },
    { at(0, 1, -2.97, { name = "Short-ladder", mesh = G.box(0.8, 2, 0.05) }), "leave it at the top" },
    { at(9, 2, 0, { name = "Tower", mesh = CUBE }), "several nodes have this name" },
  } do
    local _, scene = M.load { G.floor(), tower, case[1] }
    H.equal(case[1].name .. ", notes", #scene:notes() == 1 or M.notes(scene), true)
    H.contains("the note", M.notes(scene), '"' .. case[1].name .. '"', case[2])
  end
end)

H.case("the designer's own words and properties get no note, and nor do rooms or ladders end to end", function()
  local room = G.box(8, 4, 8)
  room[1].indices = {}
  for i, corner in ipairs(CUBE[1].indices) do room[1].indices[37 - i] = corner end
  local nodes = {
    G.floor(), at(0, 4, -5, { name = "Tower", mesh = G.box(4, 8, 4) }), at(20, 2, 0, { name = "Room", mesh = room }),
    at(0, 2, -2.97, { name = "Low-ladder", mesh = G.box(1, 4, 0.05) }), at(20, 0, 0, { name = "Inside-spawn" }),
    at(0, 6, -2.97, { name = "High-ladder", mesh = G.box(1, 4, 0.05) }),
  }
  nodes[#nodes + 1] = at(9, 6, -2.97, { name = "Wet-ladder", mesh = G.box(1, 6, 0.05) })
  nodes[#nodes + 1] = at(9, 4, -5, { name = "Quay", mesh = G.box(4, 8, 4) })
  nodes[#nodes + 1] = at(9, 2, 0, { name = "Dock-water", mesh = G.box(4, 4, 6) })
  for _, name in ipairs { "Wall-north", "Door-left", "Garden_path", "Pillar-2", "Roof-top", "Old-bath", "Bin-coal" } do
    nodes[#nodes + 1] = at(40, 0, 0, { name = name, mesh = CUBE, extras = { up = 3, speed = "fast" } })
  end
  H.equal("the notes", M.notes(select(2, M.load(nodes))), "")
end)

H.case("a wrong value is refused, by its node and its property", function()
  for _, case in ipairs {
    { "Crate", "mass", "heavy" }, { "Crate", "mass", -1 }, { "Belt", "belt_speed", "1,5" }, { "Crate", "tags", 3 },
    { "Crate", "tags", "A..B" }, { "Lift", "animate", "maybe" }, { "Pool-water", "drift_speed", { 1, 2 } },
    { "Room-volume", "up", "down" }, { "Room-volume", "gait", 2 }, { "Crate", "lope", true },
  } do
    local problem = M.refusal { G.floor(), { name = case[1], mesh = CUBE, extras = { [case[2]] = case[3] } } }
    H.contains("the message", problem, ('level.glb: node "%s": property "%s" must be'):format(case[1], case[2]))
  end
  H.contains("a node out of range", M.refusal { G.floor(), at(1e12, 0, 0, { name = "Far", mesh = CUBE }) }, '"Far"')
  H.contains("a cycle", M.refusal({ { children = { { mesh = CUBE } } } }, nil, function(root)
    root.nodes[2].children = { 0 }
  end), "is its own ancestor")
  local world = M.world { G.floor() }
  H.raises("an option", function() world:load_scene("level.glb", { only_markd = true }) end, '"only_marked"')
  H.contains("a missing file", select(2, world:load_scene "nothing.glb"), "nothing.glb")
end)

H.case("a thousand ladders and spawns are within the mapping's budget", function()
  local nodes = {}
  for i = 1, 2000 do nodes[i] = at(3 * i, 0, 0, { name = i .. (i % 2 == 0 and "-ladder" or "-spawn") }) end
  local world, scene = M.load(nodes)
  H.equal("ladders and spawns", #world:ladders() .. " " .. #scene:spawns(), "1000 1000")
end)

H.case("past a limit, a level is refused", function()
  local keys = { path = "translation", times = { 0, 1 }, values = { 0, 0, 0, 0, 1, 0 } }
  local function with_count(node, place, count)
    return M.refusal({ node }, nil, function(root)
      root.accessors[place].count, root.accessors[place].bufferView = count, nil
    end)
  end
  H.contains("keys", with_count({ name = "Lift", keys = { keys } }, 1, 10000001), "at most 10000000 keys")
  H.contains("copies", with_count({ mesh = CUBE, copies = { 0, 0, 0 } }, 3, 250000), "at most 250000 nodes")
  local chain = { mesh = CUBE }
  for _ = 1, 65 do chain = { keys = { keys }, children = { chain } } end
  H.contains("ancestors", M.refusal { chain }, "more than 64 ancestors that move")
  local fan, skewed = { { vertices = CUBE[1].vertices, indices = {} } }, { scale = { 1, 2, 3 }, children = {} }
  for i = 1, 150000 do fan[1].indices[i] = i % 8 + 1 end
  for i = 1, 1001 do skewed.children[i] = { mesh = fan, rotation = G.turn("x", 30) } end
  H.contains("sheared triangles", M.refusal { skewed }, "at most 50000000 triangles")
end)

H.case("a game's mapping can say which kind a node is, and add kinds", function()
  local world, files = M.world {
    { name = "Cube", mesh = CUBE, extras = { physics = "convex" } }, { name = "Decor", mesh = CUBE },
    at(4, 1, 0, { name = "Gold-coin", extras = { worth = 5 } }),
  }
  files["mapping.lua"] = [[return {
    kind_of = function(node) return node.properties.physics == "convex" and "convcol" or not node.kind and "nocol" end,
    kinds = { coin = function(node, scene) scene:add("volume", node, { radius = 0.5, center = { 0, 1, 0 } }) end },
  }]]
  assert(world:load_scene("level.glb", { mapping = "mapping.lua" }))
  H.equal("the colliders", #world:colliders() .. world:find("Cube"):info().shape, "1convex")
  H.near_all("the coin", world:find("Gold-coin"):info().center, { 4, 2, 0 }, 0)
  H.equal("its property", world:find("Gold-coin"):properties().worth, 5)
  for source, want in pairs {
    ["return { kind_of = function() while true do end end }"] = "mapping.lua:1: stopped",
    ['return { kind_of = function() return "watr" end }'] = 'did you mean "water"',
    ['return { kinds = { coin = function(n, s) s:add("box", n, { sise = 1 }) end } }'] = 'mapping.lua:1: scene:add',
    ["return { kind = 1 }"] = 'did you mean "kinds"', ["return {"] = "mapping.lua:1:",
    ["io.open 'x'"] = "mapping.lua:1:", ['require "helper"'] = "mapping.lua:1:",
  } do
    files["mapping.lua"] = source
    H.contains(source, select(2, world:load_scene("level.glb", { mapping = "mapping.lua" })), want)
  end
end)

H.case("the nodes can be read, with their properties as they were written", function()
  local bytes = G.glb { at(1, 0, 0, { name = "Camp", rotation = LEFT, children = {
    at(0, 0, -2, { name = "Chest", mesh = CUBE, extras = { gold = "5", items = { "map", { uses = 2 } } } }),
  } }) }
  local file = assert(lope.read_nodes("camp.glb", { scale = 2, read = function() return bytes end }))
  local chest = file.nodes[file.nodes[1].children[1]]
  H.near_all("its place", { table.unpack(chest.world, 10, 12) }, { -2, 0, 0 }, 1e-9)
  H.equal("its properties", chest.properties.gold .. chest.properties.items[2].uses, "52")
  H.equal("its mesh", #file.meshes[chest.mesh].indices, 36)
  H.contains("a missing file", select(2, lope.read_nodes "nothing.glb"), "nothing.glb")
end)

H.case("markup and control characters in a name stay text in notes, in plots and in the terminal", function()
  local name = '<b>&"%s\27[2J\n'
  local path, plot = H.temp_file("level.glb", G.glb {
    G.floor(), { name = name .. "\u{FFFE}\u{FFFF}!-spawn" }, at(9, 0, 0, { name = name .. "-watr", mesh = CUBE }),
  }), H.temp_path "plot.svg"
  local sim = H.tool("sim", path, "--seconds", "0.1", "--characters", "1", "--plot", plot)
  H.contains("the terminal", sim.out, [[node "<b>&"%s\027[2J\010-watr"]])
  H.contains("the plot", H.read(plot), "&lt;b&gt;&amp;&quot;%s", "??!-spawn")
  H.equal("raw markup", H.read(plot):find "<b>" or sim.out:find "\27", nil)
end)

H.case("lope check and lope sim take a marked level and a setup script", function()
  local gas = { name = "Gas-volume", extras = { tags = "Status.Stunned" } }
  local level = H.temp_file("level.glb", G.glb { G.floor(), gas })
  H.contains("a pack that has the tag", H.tool("check", "action_rpg", "--level", level).out, "level.glb: no faults\n")
  local lacking = H.tool("check", "base", "--level", level)
  H.contains("one that lacks it", lacking.out, 'level.glb: note: node "Gas-volume"', "no faults, 1 note")
  H.equal("a note is no fault", lacking.status, 0)
  H.equal("a missing level is", H.tool("check", "base", "--level", level .. "x").status, 1)
  local setup = H.temp_file("setup.lua", [[
    world:before_tick(function(tick)
      if tick == 3 then print("ticked", world:find("Floor"):name(), #scene:notes()) end
    end)]])
  H.contains("the script", H.tool("sim", level, "--setup", setup, "--seconds", "0.1").out, "ticked\tFloor\t0")
  H.contains("its error", H.tool("sim", level, "--setup", H.temp_file("bad.lua", "\nwrld:step()")).err, "bad.lua:2:")
end)

H.case("other people's marked levels load", function()
  for name, colliders in pairs {
    ["harbour.glb"] = 10, ["blenvy/Level1.glb"] = 5, ["blenvy/World.glb"] = 2, ["sketchbook/test_world.glb"] = 43,
    ["godot-tests/32678-respect-import-hints-with-empty.gltf"] = 8, ["three-pathfinding/tower-big.glb"] = 2,
    ["godot-tests/45545-relax-name-sanitization.gltf"] = 31, ["three-pathfinding/tower-small.glb"] = 2,
  } do
    local world = assert(lope.new_world {})
    assert(world:load_scene(H.shared("scenes/gltf/" .. name)))
    H.equal(name, #world:colliders(), colliders)
  end
end)

H.finish()
