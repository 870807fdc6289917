-- Tiled maps and LDtk projects as scenes: their geometry, their names, their encodings, and what is wrong with them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local files = require "support.files"
local lope = require "lope"
local maps = require "support.maps"

local ACROSS, DOWN, SWAPPED = 0x80000000, 0x40000000, 0x20000000
local PLAIN = "........ ../#\\.-. ########"

local function load_path(path, options)
  local world = assert(lope.new_world_2d())
  local scene, problem = world:load_scene(path, options)
  return scene and world, scene or problem
end

local function load(text, options, name) return load_path(H.temp_file(name or "map.tmx", text), options) end
local function loaded(...) return assert(load(...)) end

local function refusal(...)
  local world, problem = load(...)
  assert(not world, "it loaded")
  return problem
end

--- The y of the first solid under x, or nil.
local function ground_at(world, x, from)
  local distance = world:raycast(x, from or -1000, 0, 5000)
  return distance and distance + (from or -1000)
end

--- All that the world holds, as a digest that names play no part in.
local function likeness(world)
  local found = { world:hash(), #world:colliders(), #world:ladders() }
  for x = 1, 127, 3 do found[#found + 1] = ground_at(world, x) or "" end
  return table.concat(found, " ")
end

local function objects(name, text) return { more = ('<objectgroup name="%s">%s</objectgroup>'):format(name, text) } end

--- From such as { hp = 3 }. Any but a boolean is saved as text.
local function properties(values)
  local list = {}
  for name, value in pairs(values) do
    list[#list + 1] = ('<property name="%s" type="%s" value="%s"/>')
      :format(name, type(value) == "boolean" and "bool" or "string", tostring(value))
  end
  return "<properties>" .. table.concat(list) .. "</properties>"
end

local function tileset(tiles, attributes)
  return ('<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" %s>%s</tileset>')
    :format(attributes or "", tiles)
end

local function notes(scene) return table.concat(scene:notes(), "\n") end

--- The tags of the ground on which a character lands at x, in order.
local function tags_under(world, x)
  local hero = world:spawn { position = { x, -1 } }
  world:step(20)
  local tags = hero:ground_tags()
  table.sort(tags)
  hero:remove()
  return table.concat(tags, " ")
end

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local function base64(bytes)
  return (bytes:gsub("..?.?", function(three)
    local bits, digits = (">I3"):unpack(three .. "\0\0"), ""
    for i = 0, 3 do
      local at = (bits >> 18 - 6 * i & 63) + 1
      digits = digits .. (i > #three and "=" or DIGITS:sub(at, at))
    end
    return digits
  end))
end

--- The bytes as each compression stores what it cannot shrink.
local function packed(compression, bytes)
  local stored, a, b = ("<BI2I2"):pack(1, #bytes, ~#bytes & 0xFFFF) .. bytes, 1, 0
  for i = 1, #bytes do a, b = (a + bytes:byte(i)) % 65521, (b + a + bytes:byte(i)) % 65521 end
  if compression == "zlib" then return "\x78\x01" .. stored .. (">I2I2"):pack(b, a) end
  if compression == "gzip" then
    return "\x1f\x8b\8\0\0\0\0\0\0\3" .. stored .. ("<I4I4"):pack(files.crc(bytes), #bytes)
  end
  return compression == "zstd" and "\x28\xb5\x2f\xfd\0\x50" .. ("<I3"):pack(#bytes << 3 | 1) .. bytes or bytes
end

local function encoded(compression, cells, edit)
  local bytes = packed(compression, ("<" .. ("I4"):rep(#cells)):pack(table.unpack(cells)))
  return { data = ('<data encoding="base64" compression="%s">\n  %s\n</data>')
    :format(compression, base64(edit and edit(bytes) or bytes)) }
end

-- Geometry

H.case("squares become one grid, and slopes join it with no seam", function()
  local world = loaded(maps.tmx "............. ...../#\\..... ..../###\\._.. #############")
  H.equal("the layer", world:find "Ground":info().shape, "grid")
  H.near("a half tile", ground_at(world, 168), 40, 1e-6)
  local hero = world:spawn { position = { 8, 48 } }
  hero:command { move = { 1, 0 } }
  world:step(6)
  while hero:position() < 146 do
    local before = hero:position()
    world:step()
    local x, y = hero:position()
    H.near("pace at " .. x, x - before, 128 / 60, 1e-3)
    H.near("height at " .. x, y, 48 - math.max(0, math.min(32, x - 64, 144 - x)), 1e-3)
  end
end)

H.case("a tile's shapes flip with it, the swap of axes first", function()
  local corner = '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0"><objectgroup>'
    .. '<object x="0" y="0" width="8" height="4"/></objectgroup></tile></tileset>'
  for flips, place in pairs {
    [0] = { 6, 1 }, [ACROSS] = { 10, 1 }, [DOWN] = { 6, 15 }, [SWAPPED] = { 1, 6 }, [SWAPPED | ACROSS] = { 15, 6 },
    [SWAPPED | DOWN] = { 1, 10 }, [0x10000000] = { 6, 1 },
  } do
    local data = ('<data><tile gid="%d"/></data>'):format(flips | 1)
    local world = loaded(maps.tmx("#", { tileset = corner, data = data }))
    assert(world:overlap { center = place }[1] and not world:overlap { center = { 8, 8 } }[1], flips)
  end
end)

H.case("a tile that is larger than its cell stands on its bottom left, and groups' offsets add up", function()
  local text = maps.tmx(".. #.", { tileset = '<tileset firstgid="1" tilewidth="24" tileheight="40"/>' })
  local grouped = '<group offsetx="100"><group offsetx="5" offsety="7">%0</group></group>'
  local world = loaded((text:gsub("<layer .*</layer>", grouped)))
  H.near_all("min", world:colliders()[1]:info().min, { 105, -1 }, 1e-6)
  H.near_all("max", world:colliders()[1]:info().max, { 129, 39 }, 1e-6)
end)

H.case("objects turn clockwise about their place, and a concave polygon is solid only inside", function()
  local world = loaded(maps.tmx(".", objects("Collision", [[
    <object name="Post" x="100" y="0" width="40" height="10" rotation="90"/>
    <object x="200" y="0"><polygon points="0,0 10,0 10,30 30,30 30,0 40,0 40,40 0,40"/></object>
    <object x="300" y="0" width="40" height="20"><ellipse/></object>
    <object x="400" y="0" type="platform"><polyline points="0,0 40,20"/></object>
    <object x="500" y="50" gid="2147483650" width="32" height="32"/>]])))
  H.near_all("post", world:find "Post":info().min, { 90, 0 }, 1e-6)
  local found = {}
  for i, x in ipairs { 205, 220, 320, 420, 508 } do found[i] = ground_at(world, x) end
  H.near_all("heights", found, { 0, 30, 0, 10, 26 }, 1e-4)
  assert(world:overlap { center = { 235, 10 } }[1] and not world:overlap { center = { 220, 10 } }[1])
  H.equal("the platform", select(4, world:raycast(420, -9, 0, 99)):info().one_way, true)
end)

H.case("an infinite map's chunks lie anywhere, and far ones cost nothing between them", function()
  for _, far in ipairs { 4, 4000000 } do
    local chunk = '<chunk x="%d" y="%d" width="2" height="2">0,0,1,0</chunk>'
    local data = '<data encoding="csv">' .. chunk:format(-2, -2) .. chunk:format(far, far // 4 * 2) .. "</data>"
    local world = loaded((maps.tmx("#", { data = data }):gsub('infinite="0"', 'infinite="1"')))
    H.equal("grids", #world:colliders(), far == 4 and 1 or 2)
    H.near("the first", ground_at(world, -24), -16, 1e-6)
    H.near("the other", ground_at(world, far * 16 + 8, far * 8), far * 8 + 16, 1e-6)
  end
end)

H.case("ladders, water, spawns and the game's own objects come from their names", function()
  local world, scene = loaded(maps.tmx("...... ...... ##H### ..H... ..H.~~ ######", objects("Things", [[
    <object name="Player" x="32" y="50" width="16" height="30"/>
    <object name="Key" class="Item" x="10" y="20"><properties><property name="door" type="int" value="3"/></properties>
    <point/></object>]])))
  local hero = world:spawn { position = scene:spawns()[1].position }
  hero:command { move = { 0, 1 } }
  world:step(90)
  H.near_all("on the ladder's top", { hero:position() }, { 40, 32 }, 1e-3)
  H.equal("standing", hero:motion(), "walk")
  hero:teleport(80, 80)
  H.near("immersion", hero:immersion(), 1 / 1.8, 1e-3)
  H.near_all("key", { world:find "Key":position() }, { 10, 20 }, 1e-6)
  H.equal("its properties", world:find "Key":properties().door .. world:find "Key":properties().class, "3Item")
  H.contains("notes", table.concat(scene:notes(), "\n"), 'taken as solid: the layer "Ground"',
    'taken as ladder: the class "ladder"', 'taken as water: the property "water"')
end)

H.case("the options name what is what, and a map with nothing solid is refused with its names", function()
  local text = maps.tmx(PLAIN):gsub("Ground", "Roché")
  local bare = maps.tmx "#":gsub("Ground", "Rock")
  H.contains("refusal", refusal(bare), "map.tmx: nothing in the map is solid", 'layer "Rock"')
  H.contains("a slip", refusal(bare, { solid = { "Rokc" } }), '"Rokc"', 'did you mean "Rock"?')
  H.near("named", ground_at(loaded(text, { solid = { "ROCHé" } }), 8), 32, 1e-6)
  local unnamed, warned = loaded(text)
  H.equal("the class alone", ground_at(unnamed, 8), nil)
  H.contains("which is said", table.concat(warned:notes()), 'layers with nothing solid: "Roché"')
  local world, scene = loaded(maps.tmx(PLAIN), { one_way = { "ground" }, water = { "Lava" } })
  H.equal("from below", world:overlap { center = { 8, 40 } }[1], nil)
  H.contains("notes", table.concat(scene:notes(), "\n"), 'one_way: the layer "Ground"', 'water lists "Lava"')
end)

H.case("tilesets and templates are found beside the file that names them, in either syntax", function()
  local folder = H.temp_folder {
    ["sets/tiles.tsx"] = maps.TILESET,
    ["sets/wall.tj"] = [[{ "type": "template", "tileset": { "firstgid": 1, "source": "tiles.tsx" }, "object": {
      "name": "Wall", "gid": 7, "width": 32, "height": 32, "properties": [
      { "name": "solid", "type": "bool", "value": true }, { "name": "hp", "type": "int", "value": 1 }] } }]],
    ["maps/a.tmx"] = maps.tmx(".", { tileset = '<tileset firstgid="11" source="..\\sets\\tiles.tsx"/>', more = [[
      <objectgroup><object template="../sets/wall.tj" x="0" y="100" width="64">
      <properties><property name="hp" type="int" value="5"/></properties></object></objectgroup>]] }),
  }
  local wall = assert(load_path(folder .. "/maps/a.tmx")):find "Wall"
  H.near_all("its lower half", wall:info().min, { 0, 84 }, 1e-6)
  H.near_all("to its own width", wall:info().max, { 64, 100 }, 1e-6)
  H.equal("hp", wall:properties().hp, 5)
end)

H.case("a path in another letter case finds the one file that matches, with a note, and several are refused", function()
  local function map(set, template)
    return maps.tmx(PLAIN, { tileset = ('<tileset firstgid="1" source="%s"/>'):format(set),
      more = ('<objectgroup><object template="%s" x="0" y="-16"/></objectgroup>'):format(template) })
  end
  local folder = H.temp_folder {
    ["sets/tiles.tsx"] = maps.TILESET,
    ["sets/wall.tx"] = [[<template><tileset firstgid="1" source="TILES.tsx"/>
      <object name="Wall" type="solid" gid="7" width="32" height="32"/></template>]],
    ["maps/clean.tmx"] = map("../sets/tiles.tsx", "../sets/wall.tx"),
    ["maps/a.tmx"] = map("..\\Sets\\Tiles.TSX", "../SETS/Wall.tx"),
    ["a.ldtk"] = [[{ "defs": {}, "defaultGridSize": 16, "levels": [{ "externalRelPath": "A\\Level.ldtkl" }] }]],
    ["a/level.ldtkl"] = '{ "layerInstances": [] }',
  }
  if H.exists(folder .. "/SETS/tiles.tsx") then return end -- this file system ignores case itself
  local world, scene = assert(load_path(folder .. "/maps/a.tmx"))
  H.equal("the world", likeness(world), likeness(assert(load_path(folder .. "/maps/clean.tmx"))))
  H.near("the lower half of the template's tile", world:find "Wall":info().min[2], -32, 1e-6)
  H.contains("notes", table.concat(scene:notes(), "\n"), "Sets/Tiles.TSX is missing", "sets/tiles.tsx was read")
  H.equal("an LDtk level", assert(lope.read_nodes(folder .. "/a.ldtk")).respelt[1].path, folder .. "/a/level.ldtkl")

  local function read(path) return H.exists(path) and H.read(path) or nil end
  H.contains("a host's reader", select(2, lope.read_nodes(folder .. "/a.ldtk", { read = read })), "cannot be read")
  H.write(folder .. "/sets/Tiles.tsx", maps.TILESET)
  H.contains("two", select(2, load_path(folder .. "/maps/a.tmx")), "letter case", "sets/tiles.tsx", "sets/Tiles.tsx")
end)

H.case("a world, a tileset or a template that is given as the level is named, with what to load instead", function()
  local world = '{ "maps": [{ "fileName": "a.tmx", "x": 0, "y": 0 }], "type": "world" }'
  local template, xml = '{ "type": "template", "object": {} }', "<template><object/></template>"
  for name, case in pairs {
    ["a.world"] = { world, "Tiled world" }, ["world.json"] = { world, "Tiled world" },
    ["old.world"] = { '{ "patterns": [] }', "Tiled world" },
    ["a.tj"] = { template, "template" }, ["a.json"] = { template, "template" },
    ["a.tx"] = { xml, "template" }, ["a.xml"] = { xml, "template" },
    ["a.tsx"] = { maps.TILESET, "tileset" }, ["set.json"] = { '{ "tilewidth": 16, "tilecount": 4 }', "tileset" },
  } do
    local path, wanted = H.temp_file(name, case[1]), ("is a %s, and not a map: load "):format(case[2])
    H.contains(name, select(2, load_path(path)), wanted)
    H.contains(name .. " as one mesh", select(2, lope.new_world():load_level(path)), wanted)
  end
end)

H.case("a map is placed, tagged and mapped by the options of any scene", function()
  local mapping = H.temp_file("mapping.lua", [[return {
    kind_of = function(node) return node.name == "Plank" and "oneway" or nil end,
    kinds = { ball = function(node, scene) scene:add("sphere", node, { radius = 1 }) end },
  }]])
  local world = loaded(maps.tmx("#", objects("Things", [[
    <object name="Plank" x="100" y="0" width="20" height="4"/> <object type="Ball" x="200" y="50"><point/></object>
    <object name="Belt" type="solid" x="300" y="0" width="20" height="4">
    <properties><property name="belt_speed" type="float" value="-48"/></properties></object>]])),
    { mapping = mapping, position = { 1000, 10 }, tags = { "Cave" } })
  H.near_all("tops", { ground_at(world, 1008), ground_at(world, 1110), ground_at(world, 1200) }, { 10, 10, 44 }, 0.1)
  H.equal("the plank", world:find "Plank":info().one_way, true)
  H.equal("tags", world:find "Ground":tags()[1], "Cave")
  H.near_all("the belt", world:find "Belt":info().surface_velocity, { -48, 0 }, 1e-6)
end)

local function project(layout)
  local level = [[{ "identifier": "%s", "worldX": %d, "worldY": 160, "pxWid": 32, "pxHei": 16, "layerInstances": [
    { "__identifier": "Things", "__type": "Entities", "__pxTotalOffsetX": 2, "entityInstances": [
      { "__identifier": "Player", "px": [8, 4], "__pivot": [0, 0], "width": 8, "height": 12 }] },
    { "__identifier": "Tiles", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 16, "layerDefUid": 7,
      "intGridCsv": [1, 2] }] }]]
  return ([[{ "jsonVersion": "1.5.3", "defs": { "layers": [{ "uid": 7, "intGridValues": [
    { "value": 1, "identifier": "Wall" }, { "value": 2, "identifier": null }] }] }, "levels": [],
    "worlds": [{ "worldLayout": "%s", "levels": [%s, %s] }, { "levels": [%s] }] }]])
    :format(layout, level:format("A", 0), level:format("B", 320), level:format("C", 0))
end

H.case("an LDtk project's levels lie as its layout has them, and one that is named lies at the origin", function()
  local world, scene = loaded(project "Free", nil, "game.ldtk")
  H.near("free", ground_at(world, 328), 160, 1e-6)
  H.equal("a value with no name", ground_at(world, 344), nil)
  H.contains("the other world", table.concat(scene:notes()), "left out", '"C"')
  H.near("in a row", ground_at(loaded(project "LinearHorizontal", nil, "game.ldtk"), 40), 0, 1e-6)
  world, scene = loaded(project "Free", { level = "B", solid = { "2" } }, "game.ldtk")
  H.near("by its number", ground_at(world, 24), 0, 1e-6)
  H.near_all("spawn", scene:spawns()[1].position, { 14, 16 }, 1e-6)
  H.contains("unknown", refusal(project "Free", { level = "D" }, "game.ldtk"), 'no level "D"', '"A", "B", "C"')
end)

H.case("a map that is called .xml is in pixels too", function()
  local world = assert(lope.new_world_2d { pixels_per_metre = 40 })
  assert(world:load_scene(H.temp_file("map.xml", maps.tmx(PLAIN))))
  H.near("the floor", ground_at(world, 8), 32, 1e-6)
end)

H.case("a host in metres loads the same map, at 16 pixels to the metre unless it gives a scale", function()
  for scale, height in pairs { [false] = -2, [0.25] = -8 } do
    local world = assert(lope.new_world { rules = "base" })
    assert(world:load_scene(H.temp_file("map.tmx", maps.tmx(PLAIN)), { scale = scale or nil }))
    H.near("the floor", -world:raycast(0.5, 0, 0, 0, -99, 0), height, 1e-6)
  end
end)

H.case("an object's mass is a collider's, and its drift runs to the right in pixels", function()
  local world = assert(lope.new_world_2d())
  assert(world:load_scene(H.temp_file("marked.tmx", maps.tmx("#", { more = [[<objectgroup>
    <object name="crate" type="solid" width="8" height="8">
      <properties><property name="mass" type="float" value="20"/></properties></object>
    <object name="river" type="water" width="8" height="8">
      <properties><property name="drift_speed" value="24"/></properties></object>
  </objectgroup>]] }))))
  H.equal("the mass", world:find("crate"):info().mass, 20)
  H.near_all("the drift", world:find("river"):info().drift, { 24, 0 }, 1e-9)
end)

H.case("an IntGrid's values may be given by number", function()
  local path = H.temp_file("numbers.ldtk", [[{ "defs": { "layers": [ { "uid": 1 } ] }, "levels": [ { "layerInstances": [
    { "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 3, "__cHei": 1, "intGridCsv": [1, 2, 3] }
  ] } ] }]])
  local world = assert(lope.new_world_2d())
  assert(world:load_scene(path, { solid = { 1, 3 } }))
  for x, top in pairs { [8] = 10, [24] = false, [40] = 10 } do
    H.equal("the top at " .. x, world:raycast(x, -10, 0, 32) or false, top)
  end
end)

H.case("an IntGrid from before LDtk 0.8 lists its cells, and counts its values from 0", function()
  local old = [[{ "defs": { "layers": [
    { "uid": 1, "intGridValues": [{ "identifier": "sky" }, { "identifier": "wall" }] }] },
    "levels": [{ "layerInstances": [{ "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 16, "__cWid": 3, "__cHei": 2,
      "intGrid": [{ "coordId": 0, "v": 1 }, { "coordId": 1, "v": 0 }, { "coordId": %d, "v": 1 }] },
      { "__type": "Entities", "entityInstances": [{ "__identifier": "Player", "px": [40, 16] }] }] }] }]]
  local world, scene = loaded(old:format(5), nil, "old.ldtk")
  for x, top in pairs { [8] = 0, [24] = false, [40] = 16 } do
    H.equal("the top at " .. x, ground_at(world, x) or false, top)
  end
  H.near_all("the spawn", scene:spawns()[1].position, { 40, 16 }, 1e-9)
  H.contains("a cell outside", refusal(old:format(6), nil, "old.ldtk"), "item 3 of its intGrid is out of range")
end)

H.case("a saved map is live, and one that is damaged leaves the old in place", function()
  local folder = H.temp_folder {
    ["tiles.tsx"] = maps.TILESET,
    ["a.tmx"] = maps.tmx(PLAIN, { tileset = '<tileset firstgid="1" source="tiles.tsx"/>' }),
  }
  local world = assert(lope.new_world_2d { watch = true })
  assert(world:load_scene(folder .. "/a.tmx"))
  local grid = world:find "Ground"
  local function save(text, wanted)
    H.write(folder .. "/tiles.tsx", text)
    for _ = 1, 200 do
      require("lope.tool").sleep(0.01)
      world:step(2)
      for _, event in ipairs(world:events()) do
        if event.type:find(wanted) then return event.message end
      end
    end
    error("no " .. wanted)
  end
  H.contains("damaged", save(maps.TILESET:sub(1, 90), "failed"), "tiles.tsx", "cut off")
  H.near("the old slope", ground_at(world, 40), 24, 1e-6)
  save(files.replace(maps.TILESET, "16,-16", "16,-8"), "loaded")
  H.near("the new slope", ground_at(world, 40), 28, 1e-6)
  H.equal("the grid stays", world:find "Ground", grid)
end)

H.case("a name that says not solid is not solid, and only a scene's kinds count after a hyphen", function()
  local function top(name, group)
    local layer = '<group name="%s"><layer name="%s"><data encoding="csv">1,0</data></layer></group>'
    return ground_at(loaded(maps.tmx(". #", { more = layer:format(group, name) })), 8)
  end
  for _, name in ipairs { "Non-solid", "no-collision", "NoCollision", "not solid", "non_solid 2", "Trees-nocol" } do
    H.near(name, top(name, "Terrain"), 16, 1e-6)
  end
  for _, name in ipairs { "Background-walls", "Deco-Ground", "Planks-not-oneway" } do
    H.near(name, top(name, ""), 16, 1e-6)
  end
  H.near("a kind", top("Planks-oneway", ""), 0, 1e-6)
  H.near("a word that only starts so", top("North", "Terrain"), 0, 1e-6)
  local set = tileset('<tile id="1">' .. properties { ["no-collision"] = true, solid = true } .. "</tile>")
  H.near("a tile", ground_at(loaded(maps.tmx("/ #", { tileset = set })), 8), 16, 1e-6)
end)

H.case("a template's tile comes from its own tileset, which the map need not name", function()
  local template = '<template><tileset firstgid="%d" source="tiles.tsx"/><object name="Wall" gid="7"/></template>'
  local folder = H.temp_folder {
    ["tiles.tsx"] = maps.TILESET, ["wall.tx"] = template:format(1), ["bad.tx"] = template:format(8),
  }
  local function place(name, set)
    local parts = objects("Walls", ('<object template="%s" x="32" y="100"/>'):format(name))
    parts.tileset = set
    H.write(folder .. "/a.tmx", maps.tmx(".", parts))
    return load_path(folder .. "/a.tmx")
  end
  for _, set in ipairs { maps.TILESET, "" } do
    local wall = assert(place("wall.tx", set)):find "Wall":info()
    H.near_all("its lower half", { wall.min[1], wall.min[2], wall.max[1], wall.max[2] }, { 32, 92, 48, 100 }, 1e-6)
  end
  H.contains("a tile before the first", select(2, place "bad.tx"), "bad.tx is not in its tileset")
end)

H.case("JSON from before Tiled 1.2 has its tiles' properties apart from their shapes", function()
  local world = loaded([[{ "tilewidth": 16, "tileheight": 16, "version": 1, "tilesets": [
    { "firstgid": 1, "tilewidth": 16, "tileheight": 16,
      "tileproperties": { "10": { "collides": true, "id": 1 }, "2": { "collides": "true" } },
      "tiles": { "1": { "image": "a.png" },
        "2": { "objectgroup": { "objects": [{ "x": 0, "y": 8, "width": 16, "height": 8 }] } } } }],
    "layers": [{ "type": "tilelayer", "name": "World", "width": 3, "height": 1, "data": [11, 2, 3] },
      { "type": "objectgroup", "objects": [{ "gid": 3, "x": 48, "y": 32, "width": 16, "height": 16 }] }] }]],
    nil, "old.json")
  for x, top in pairs { [8] = 0, [24] = false, [40] = 8, [56] = 24 } do
    H.equal("the top at " .. x, ground_at(world, x) or false, top)
  end
end)

H.case("a property that is a list gives its items, in XML and in JSON", function()
  local xml = maps.tmx("#", objects("Things", [[<object name="Chest"><properties><property name="loot" type="list">
    <item type="int" value="3"/> <item value="key"/> <item type="list"><item type="bool" value="true"/></item>
    </property></properties></object>]]))
  local json = [[{ "tilewidth": 16, "tileheight": 16, "layers": [{ "type": "objectgroup", "objects": [
    { "name": "Wall", "width": 8, "height": 8 }, { "name": "Chest", "properties": [{ "name": "loot", "type": "list",
    "value": [{ "type": "int", "value": 3 }, { "type": "string", "value": "key" },
    { "type": "list", "value": [{ "type": "bool", "value": true }] }] }] }] }] }]]
  for name, text in pairs { ["a.tmx"] = xml, ["a.tmj"] = json } do
    local found = loaded(text, nil, name):find "Chest":properties()
    H.equal(name, ("%g %s %s"):format(found["loot.1"], found["loot.2"], found["loot.3.1"]), "3 key true")
  end
end)

H.case("a tile that keeps its proportions is fitted in the middle of its cell or its object", function()
  local parts = objects("Walls", '<object name="Slab" gid="1" x="100" y="64" width="32" height="64"/>')
  parts.tileset = tileset('<tile id="0"><image width="64" height="16"/></tile>',
    'tilerendersize="grid" fillmode="preserve-aspect-fit"')
  local world = loaded(maps.tmx("#", parts))
  H.near("4 high in 16", ground_at(world, 8), 6, 1e-6)
  H.near_all("8 high in 64", world:find "Slab":info().min, { 100, 28 }, 1e-6)
  H.near_all("and as wide", world:find "Slab":info().max, { 132, 36 }, 1e-6)
end)

H.case("an LDtk tileset's enum tags name its tiles, also under a plain tile", function()
  local world, scene = loaded([[{ "defs": { "layers": [{ "uid": 1 }], "tilesets": [{ "uid": 8 }, { "uid": 9,
    "enumTags": [{ "enumValueId": "Solid", "tileIds": [0, 4] }, { "enumValueId": "Ice", "tileIds": [4] },
    { "enumValueId": "Ladder", "tileIds": [1] }, { "enumValueId": "Water", "tileIds": [] }] }] },
    "levels": [{ "layerInstances": [{ "__type": "Tiles",
    "__cWid": 4, "__cHei": 1, "__gridSize": 16, "__tilesetDefUid": 9, "gridTiles": [{ "px": [0, 0], "t": 0 },
    { "px": [0, 0], "t": 2 }, { "px": [16, 0], "t": 2 }, { "px": [32, 0], "t": 4 }, { "px": [48, 0], "t": 1 }] }] }]
    }]], nil, "a.ldtk")
  H.near("the stack", ground_at(world, 8), 0, 1e-6)
  H.equal("the plain tile", ground_at(world, 24), nil)
  H.equal("ladders", #world:ladders(), 1)
  H.contains("notes", notes(scene), 'taken as solid: the tag "Solid"')
  H.contains("the surface", tags_under(world, 40), "Surface.Ice")
end)

--- Its left, top, right and bottom.
local function extent(thing)
  local info = thing:info()
  if info.min then return { info.min[1], info.min[2], info.max[1], info.max[2] } end
  local x, y, wide, high = info.center[1], info.center[2], info.size[1], info.size[2]
  return { x - wide / 2, y - high / 2, x + wide / 2, y + high / 2 }
end

local function immersion_at(world, x, y)
  local hero = world:spawn { position = { x, y } }
  local immersion = hero:immersion()
  hero:remove()
  return immersion
end

H.case("a tile says the same as an object as it does in a layer", function()
  local shape = '<object type="%s" x="%d" y="%d" width="%d" height="%d"/>'
  local function shaped(id, ...)
    return ('<tile id="%d"><objectgroup>%s</objectgroup></tile>'):format(id, table.concat { ... })
  end
  local set = tileset(table.concat {
    '<tile id="0" type="Ice"/>', shaped(1, shape:format("oneway", 0, 4, 16, 4)),
    shaped(2, shape:format("", 0, 8, 16, 8), shape:format("nocol", 0, 0, 16, 8)),
    shaped(3, shape:format("ladder", 1, 2, 14, 14)), shaped(4, shape:format("water", 0, 8, 16, 8)),
    '<tile id="5" type="Trigger"/>', '<tile id="6">', properties { belt_speed = 50 }, "</tile>",
    '<tile id="7" type="Spawn"/>',
  })
  local placed = ("12345678"):gsub(".", function(gid)
    return ('<object gid="%s" x="%d" y="16"/>'):format(gid, 32 * (tonumber(gid) - 1))
  end)
  for name, parts in pairs {
    layer = { data = '<data encoding="csv">1,0,2,0,3,0,4,0,5,0,6,0,7,0,8</data>' }, objects = objects("Walls", placed),
  } do
    parts.tileset = set
    local world, scene = loaded(maps.tmx(("."):rep(15), parts))
    H.equal(name .. ": ice", tags_under(world, 8), "Surface.Ice")
    H.near_all(name .. ": tops", { ground_at(world, 40), ground_at(world, 72) }, { 4, 8 }, 1e-6)
    H.equal(name .. ": one way", world:overlap { center = { 40, 6 } }[1], nil)
    H.near(name .. ": the ladder", world:ladders()[1]:info().height, 14, 1e-6)
    H.near_all(name .. ": water", extent(world:volumes()[1]), { 128, 8, 144, 16 }, 1e-6)
    H.near_all(name .. ": the trigger", extent(world:volumes()[2]), { 160, 0, 176, 16 }, 1e-6)
    H.near_all(name .. ": the belt", select(4, world:raycast(200, -9, 0, 99)):info().surface_velocity, { 50, 0 }, 1e-6)
    H.near_all(name .. ": the spawn", scene:spawns()[1].position, { 232, 16 }, 1e-6)
  end
  local rock = maps.tmx(".", objects("Props", '<object gid="7" x="0" y="16"/>'))
  H.near("by the option", ground_at(loaded(rock, { solid = { "tile shapes" } }), 8), 8, 1e-6)
end)

H.case("a group's or a layer's properties pass to all within it, and one that does nothing is noted", function()
  local function layer(name, values, data)
    return ('<layer name="%s">%s<data encoding="csv">%s</data></layer>'):format(name, properties(values), data)
  end
  local world, scene = loaded(maps.tmx("... ...", { more = table.concat {
    "<group>", properties { tags = "Hot", belt_speed = 10 },
    layer("Floor", { belt_speed = 30, mass = 5 }, "0,0,0,1,1,1"),
    objects("Walls", properties { tags = "Sticky" } .. '<object name="Post" x="100" width="5" height="5"/>').more,
    "</group>", layer("Water", { drift_speed = 20 }, "1,1,0,1,1,0"),
    objects("Trigger", properties { drift_speed = 40, gait = "Walk", belt_speed = 1 }
      .. '<object name="Wind" x="200" width="5" height="5"/>').more,
  } }))
  H.near_all("the layer's belt", world:find "Floor":info().surface_velocity, { 30, 0 }, 1e-6)
  H.near_all("the group's belt", world:find "Post":info().surface_velocity, { 10, 0 }, 1e-6)
  H.equal("tags", world:find "Floor":tags()[1] .. " " .. table.concat(world:find "Post":tags(), " "), "Hot Hot Sticky")
  H.equal("volumes", #world:volumes(), 2)
  H.near_all("four tiles of water", extent(world:find "Water tile"), { 0, 0, 32, 32 }, 1e-6)
  H.near_all("their drift", world:find "Water tile":info().drift, { 20, 0 }, 1e-6)
  H.near_all("the wind", world:find "Wind":info().drift, { 40, 0 }, 1e-6)
  H.equal("its gait", world:find "Wind":properties().gait, "Walk")
  H.contains("notes", notes(scene), '"Floor": its property "mass" does nothing', '"Trigger": its property "belt_speed"')
  H.equal("no others", select(2, notes(scene):gsub("does nothing", "")), 2)
  local set = tileset('<tile id="0">' .. properties { gait = "Walk" } .. "</tile>")
  H.contains("a tile's", notes(select(2, loaded(maps.tmx("#", { tileset = set })))),
    'tile 0 of the tileset "set": its property "gait" does nothing')
end)

H.case("water in a conveyor's layer lies still", function()
  local text = maps.tmx("~~~~ ~~~~ ~~~~ ####"):gsub("<data", properties { belt_speed = 30 } .. "<data")
  local world = loaded(text)
  local hero = world:spawn { position = { 32, 30 } }
  world:step(20)
  H.equal("swimming", hero:motion(), "swim")
  H.near("in its place", hero:position(), 32, 1e-6)
end)

H.case("ladders and water keep the size of a large tile, and those that overlap are joined", function()
  local image = '<tile id="%d" type="%s"><image width="32" height="64"/></tile>'
  local set = tileset(image:format(1, "Ladder") .. image:format(2, "Water"))
  local world = loaded(maps.tmx("/... /.\\. ####", { tileset = set }))
  local ladder = world:ladders()[1]:info()
  H.equal("ladders", #world:ladders(), 1)
  H.near_all("the ladder", { ladder.position[1], ladder.position[2], ladder.width, ladder.height }, { 16, 32, 32, 80 },
    1e-6)
  H.near_all("the water", extent(world:volumes()[1]), { 32, -32, 64, 32 }, 1e-6)
end)

H.case("water and triggers keep their shapes, and a note names one that cannot", function()
  local world, scene = loaded(maps.tmx("#", objects("Water", [[
    <object name="Bend" x="100" y="0"><polygon points="0,0 100,0 100,20 20,20 20,100 0,100"/></object>
    <object name="Chute" x="400" y="0" width="200" height="50" rotation="45"/>
    <object name="Ring" type="Trigger" x="600" y="0" width="100" height="100"><ellipse/></object>
    <object name="Egg" x="800" y="0" width="100" height="50"><ellipse/></object>
    <object name="Line" x="1000" y="0"><polyline points="0,0 0,50"/></object>
    <object name="Stairs" type="Ladder" x="1100" y="0"><polyline points="0,0 50,50"/></object>]])))
  for i, probe in ipairs { { 110, 90, 1 }, { 170, 90, 0 }, { 470, 120, 1 }, { 520, 50, 0 } } do
    H.equal("probe " .. i, math.min(1, immersion_at(world, probe[1], probe[2])), probe[3])
  end
  H.near("the ring", world:find "Ring":info().radius, 50, 1e-6)
  H.near_all("its middle", world:find "Ring":info().center, { 650, 50 }, 1e-6)
  H.contains("notes", notes(scene), '"Bend": is not a rectangle, so it becomes 2 volumes', '"Line": has no area',
    '"Egg": is neither a circle', '"Stairs": is not an upright rectangle')
end)

H.case("a polygon of up to 256 corners is cut into volumes", function()
  for steps, volumes in pairs { [127] = 127, [128] = 1 } do
    local points = { "0,0" }
    for i = 1, steps do points[#points + 1] = ("%d,%d %d,%d"):format(8 * i - 8, 8 * i, 8 * i, 8 * i) end
    local stairs = ('<object><polygon points="%s %d,0"/></object>'):format(table.concat(points, " "), 8 * steps)
    H.equal("volumes", #loaded(maps.tmx("#", objects("Water", stairs))):volumes(), volumes)
  end
end)

--- A tile with one shape in its lower half.
local function half_tile(id, class, shape, inside)
  local object = ('<object %s y="8" width="16" height="8">%s</object>'):format(shape, inside or "")
  return ('<tile id="%d" type="%s"><objectgroup>%s</objectgroup></tile>'):format(id, class, object)
end

H.case("a tile's named shape makes nothing of an object that is the game's own, or is not solid", function()
  local set = tileset(half_tile(1, "", 'name="collision"') .. half_tile(2, "", 'name="trigger"'))
  local function counts(layer, object, options)
    local parts = objects(layer, ('<object x="32" y="16" %s</object>'):format(object))
    parts.tileset = set
    local world = loaded(maps.tmx("#", parts), options)
    return ("%d %d %d"):format(#world:colliders() - 1, #world:volumes(), #world:objects())
  end
  H.equal("a bat", counts("Enemies", 'gid="2" name="Bat">'), "0 0 1")
  H.equal("a coin", counts("Things", 'gid="3" type="Coin">'), "0 0 1")
  H.equal("nocol", counts("Walls", 'gid="2" type="nocol">'), "0 0 1")
  H.equal("a property", counts("Walls", 'gid="2">' .. properties { collides = false }), "0 0 1")
  local mapping = H.temp_file("mapping.lua", 'return { kind_of = function() return "nocol" end }')
  H.equal("a mapping", counts("Walls", 'gid="2" name="Bat">', { mapping = mapping }), "0 0 1")
  H.equal("a wall", counts("Walls", 'gid="2" name="Rock">'), "1 0 0")
  H.equal("a bare tile", counts("Things", 'gid="2">'), "1 0 0")
end)

H.case("a solid shape on a tile of water or of a ladder is solid, and a plain one is not", function()
  local solid = 'type="solid"'
  local set = half_tile(1, "Water", solid) .. half_tile(2, "Ladder", solid) .. half_tile(3, "Water", "")
  local world = loaded(maps.tmx("/\\- ###", { tileset = tileset(set) }))
  H.near_all("tops", { ground_at(world, 8), ground_at(world, 24, 4), ground_at(world, 40) }, { 8, 8, 16 }, 1e-6)
  H.near_all("the water", extent(world:volumes()[1]), { 0, 0, 16, 16 }, 1e-6)
  H.near("the ladder", world:ladders()[1]:info().height, 16, 1e-6)
end)

H.case("a kind after a hyphen wins over a class, and nocol over a solid's name", function()
  local world = loaded(maps.tmx("#", objects("Walls", [[
    <object name="Secret-nocol" type="Wall" x="20" width="9" height="9"/>
    <object name="Fake-nocol" type="OneWay" x="40" width="9" height="9"/>
    <object name="Wall" type="nocol" x="60" width="9" height="9"/>
    <object name="Gate-volume" type="Wall" x="80" width="9" height="9"/>]])))
  H.near_all("what there is", { #world:colliders(), #world:objects(), #world:volumes() }, { 1, 3, 1 }, 0)
end)

H.case("triggers keep their tile's class and their shape's properties, and only like ones are joined", function()
  local burn = half_tile(3, "Lava", 'name="burn" type="trigger"', properties { damage = 3 })
  local world = loaded(maps.tmx("....# ....#", {
    tileset = tileset('<tile id="1" type="Checkpoint"/><tile id="2" type="Kill"/>' .. burn),
    more = '<layer name="Triggers">' .. properties { event = "boss" }
      .. '<data encoding="csv">2,3,3,4,0,0,0,0,0,0</data></layer>'
      .. objects("Triggers", '<object name="Pit" gid="4" x="100" y="16"/>').more,
  }))
  local found = {}
  for i, volume in ipairs(world:volumes()) do
    local own = volume:properties()
    found[i] = ("%s %s %s %s %g"):format(own.class, own.shape, own.damage, own.event, volume:info().size[1])
  end
  H.equal("volumes", table.concat(found, "; "),
    "Checkpoint nil nil boss 16; Kill nil nil boss 32; Lava burn 3 boss 16; Lava burn 3 nil 16")
end)

H.case("a game's own up does not refuse a map, and a wrong value's message names its tile", function()
  local function map_with(values)
    local parts = objects("Things", '<object name="Pond" gid="2" x="100" y="16"/>')
    parts.tileset = tileset('<tile id="1" type="Water">' .. properties(values) .. "</tile>")
    return maps.tmx("/ #", parts)
  end
  for _, up in ipairs { true, 1, "left" } do
    local world, scene = loaded(map_with { up = up })
    H.contains("the note", notes(scene), 'tile 1 of the tileset "set": its property "up" does nothing')
    H.equal("the game's value", world:find "Pond":properties().up, up)
  end
  H.equal("one that counts", notes(select(2, loaded(map_with { up = "Out" }))):find "does nothing", nil)
  for key, value in pairs { drift_speed = "fast", tags = true } do
    H.contains(key, refusal(map_with { [key] = value }),
      ('tile 1 of the tileset "set": property "%s" must'):format(key))
  end
end)

H.case("an object of several colliders is one body, with one mass", function()
  local parts = objects("Walls", '<object name="Crate" gid="2" x="100" y="32" width="32" height="32">'
    .. properties { mass = 10 } .. "</object>")
  parts.tileset = tileset((half_tile(1, "", ""):gsub("</objectgroup>", '<object width="8" height="8"/>%0')))
  local world = loaded(maps.tmx("#", parts))
  local crate, part = world:find "Crate", world:find "Crate part"
  H.near_all("masses", { crate:info().mass, part:info().mass or 0 }, { 10, 0 }, 0)
  H.near_all("the part", extent(part), { 100, 0, 116, 16 }, 1e-6)
  local x, y = crate:position()
  crate:move(x + 50, y)
  world:step()
  H.near_all("it follows", extent(part), { 150, 0, 166, 16 }, 1e-6)
end)

H.case("a river that is cut into strips runs at its own speed", function()
  local set = tileset('<tile id="5" type="Water">' .. properties { drift_speed = 30 } .. "</tile>")
  local world = loaded(maps.tmx("~~~~~~~~~~ .~~~~~~~~~ ~~~~~~~~~~ .~~~~~~~~~ ##########", { tileset = set }))
  local hero = world:spawn { position = { 50, 56 } }
  world:step(10)
  local from = hero:position()
  world:step(60)
  H.equal("strips", #world:volumes(), 4)
  H.near("a second's drift", hero:position() - from, 30, 1e-3)
end)

-- Encodings, and files as people save them

H.case("every encoding of a map gives the same world", function()
  local cells, clean = maps.cells(PLAIN), maps.tmx(PLAIN)
  local wanted, list = likeness(loaded(clean)), table.concat(cells, ",")
  local texts = {
    ["bom.tmx"] = "\239\187\191" .. clean:gsub("\n", "\r\n"), ["CAPITALS.TMX"] = clean:gsub("csv", "CSV"),
    ["wide.tmx"] = "\255\254" .. clean:gsub("UTF%-8", "UTF-16"):gsub(".", "%0\0"),
    ["order.tmx"] = clean:gsub('(width="%d+") (height="%d+")', "%2 %1"):gsub("?>", '?><!DOCTYPE map SYSTEM "map.dtd">'),
    ["elements.tmx"] = maps.tmx(PLAIN, { data = "<data>" .. list:gsub("(%d+),?", '<tile gid="%1"/>') .. "</data>" }),
  }
  for _, compression in ipairs { "", "zlib", "gzip", "zstd" } do
    texts[compression .. "64.tmx"] = maps.tmx(PLAIN, encoded(compression, cells))
  end
  local set = H.temp_file("tiles.tsx", maps.TILESET)
  texts["list.tmj"] = ([[{ "layers": [{ "data": [%s], "height": 3, "name": "Ground", "type": "tilelayer", "width": 8 }],
    "tileheight": 16, "tilesets": [{ "firstgid": 1, "source": "%s" }], "tilewidth": 16 }]]):format(list, set)
  texts["list.json"] = texts["list.tmj"]
  texts["export.lua"] = ([[-- exported
    return { tilewidth = 16, ["tileheight"] = 16; tilesets = { { firstgid = 1, filename = '%s' }, },
    layers = { { type = "tilelayer", name = "Gro\117nd", width = 8, height = 3, encoding = "lua", data = { %s } } } }]])
    :format(set, list)
  for name, text in pairs(texts) do H.equal(name, likeness(loaded(text, nil, name)), wanted) end
end)

H.case("a damaged map is refused with the file and the cause", function()
  local cells, clean = maps.cells(PLAIN), maps.tmx(PLAIN)
  local twice = table.move(cells, 1, #cells, #cells + 1, maps.cells(PLAIN))
  local function cut(bytes) return bytes:sub(1, -13) end
  local bomb = '<!DOCTYPE map [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;&a;">]><map'
  local cases = {
    { maps.tmx(PLAIN, { tileset = '<tileset firstgid="1" source="gone.tsx"/>' }), 'tileset "gone.tsx"' },
    { maps.tmx(PLAIN, objects("A", '<object template="gone.tx"/>')), 'template "gone.tx"' },
    { clean:sub(1, -40), "cut off" }, { clean:gsub("<map", bomb), "entities" },
    { clean:gsub("orthogonal", "isometric"), "isometric" }, { clean:gsub("orthogonal", "hexagonal"), "hexagonal" },
    { clean:gsub(",1\n", "\n"), 'layer "Ground"', "23 tiles" }, { clean:gsub(",1\n", ",x\n"), "tile 24" },
    { clean:gsub('"csv"', '"hex"'), 'unknown encoding "hex"' },
    { maps.tmx(PLAIN, encoded("lzma", cells)), 'unknown compression "lzma"' },
    { clean:gsub('width="8" height="3"', 'width="9000" height="9000"'), "at most 67108864 tiles" },
    { clean:gsub('width="8"', 'width="65537"'), "65536 along a side" },
    { maps.TILESET, "is a tileset" }, { "<map>" .. ("<group>"):rep(200), "too deep" },
    { maps.tmx("#", { tileset = ("<tileset/>"):rep(4097) }), "at most 4096 tilesets" },
    { maps.tmx("#", { more = "<properties>" .. ('<property name="a"/>'):rep(1025) .. "</properties>" }), "1024" },
    { '{ "defs": { "layers": [' .. ("{},"):rep(4096) .. "{}] } }", "at most 4096 layers" },
    { '{ "defs": { "tilesets": [' .. ("{},"):rep(4096) .. "{}] } }", "at most 4096 tilesets" },
  }
  for _, compression in ipairs { "", "zlib", "gzip", "zstd" } do
    cases[#cases + 1] = { maps.tmx(PLAIN, encoded(compression, cells, cut)), 'layer "Ground"', "cut off" }
    local excess = compression == "" and "too long" or "more than"
    cases[#cases + 1] = { maps.tmx(PLAIN, encoded(compression, twice)), 'layer "Ground"', excess }
  end
  for _, case in ipairs(cases) do H.contains("message", refusal(case[1]), "map.tmx", table.unpack(case, 2)) end
  for _, source in ipairs { "while true do end", 'return { os.remove "x" }', "return { a = 1 } error()" } do
    H.contains("message", refusal(source, nil, "map.lua"), "map.lua:1:", "is data")
  end
  H.contains("deep Lua", refusal("return " .. ("{"):rep(200), nil, "map.lua"), "map.lua:1:")
  local many = maps.tmx("#", objects("A", ("."):rep(4097):gsub("().", '<object template="%1"/>')))
  local function read(path) return path == "a.tmx" and many or "<template><object/></template>" end
  H.contains("many files", select(2, lope.read_nodes("a.tmx", { read = read })), "at most 4096 other files")
  H.contains("as one mesh", select(2, lope.new_world():load_level(H.temp_file("map.tmx", clean))), "as a scene")
end)

H.case("the commands take a map, and speak in pixels or tiles", function()
  local map, plot = "examples/love_platformer/cove.tmx", H.temp_path "plot.svg"
  local result = H.tool("sim", map, "--seconds", 2, "--plot", plot)
  H.contains("sim", result.text, "960 x 304 px", "px/s", "2d:modern_platformer", "0 stuck")
  H.contains("its plot", H.read(plot), "<polyline", "the axes are in px")
  H.contains("in tiles", H.tool("sim", map, "--seconds", 0.1, "--tile", 16).text, "60 x 19 tiles")
  local bare = H.temp_file("map.tmx", (maps.tmx "... ... ###":gsub("Ground", "Rock")))
  H.contains("refused", H.tool("check", "--level", bare).text, "--as-solid", 'layer "Rock"')
  H.contains("named", H.tool("check", "--level", bare, "--as-solid", "Ice, Rock").text, 'solid: the layer "Rock"')
  local sheet = H.tool("measure", "retro_platformer", "--pixels-per-metre", 32, "--tile", 8, "--json").text
  H.contains("measure", sheet, '"unit": "tiles"', '"top_speed": 22,')
end)

-- Other people's maps

H.case("real maps load, each the same in all its encodings, and a character comes to rest on them", function()
  for _, row in ipairs {
    { "tiled/melonjs/map1.tmx", "tiled/melonjs/map1.json" },
    { "tiled/phaser-blog/level.tmx", "tiled/phaser-blog/level.json" },
    { "tiled/sti/tmx/objects.tmx", "tiled/sti/objects.lua" }, { "tiled/sticker-knight/sandbox.tmx" },
    { "tiled/sti/tmx/ortho-inf.tmx", "tiled/sti/ortho-inf.lua", solid = { "Tile Layer 1" } },
    { "tiled/libtmx/csv.tmx", "tiled/libtmx/b64zlib.tmx", "tiled/libtmx/b64zstd.tmx", solid = { "Layer" } },
    { "tiled/bevy_ecs_tiled/demo.tmx" }, { "tiled/arcade/map_with_ladders.json" },
    { "ldtk/Typical_2D_platformer_example.ldtk" }, { "ldtk/SeparateLevelFiles.ldtk" },
  } do
    local first
    for _, name in ipairs(row) do
      local world, scene = assert(load_path(H.shared("scenes/" .. name), { solid = row.solid }))
      local spawn = scene:spawns()[1]
      local hero = spawn and not row.solid and world:spawn { position = spawn.position }
      world:step(240)
      assert(not hero or hero:grounded(), name)
      first = first or likeness(world)
      H.equal(name, likeness(world), first)
    end
  end
end)

H.case("tiles that have shapes are solid by themselves only when the option says so", function()
  local text = [[<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
      <tile id="1"><objectgroup><object x="0" y="6" width="16" height="10"/></objectgroup></tile>
    </tileset>
    <layer name="Tile Layer 1" width="2" height="1"><data encoding="csv">1,2</data></layer></map>]]
  H.contains("the refusal", refusal(text), "nothing in the map is solid", '"tile shapes"')
  local world = loaded(text, { solid = { "tile shapes" } })
  H.equal("the plain tile", ground_at(world, 8), nil)
  H.near("the shaped one", ground_at(world, 24), 6, 1e-6)
end)

H.finish()
