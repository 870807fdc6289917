-- Names and properties, and the host's sweeps and overlaps.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, near_all, equal, raises = H.case, H.near, H.near_all, H.equal, H.raises

case("every kind of thing has a name and properties, until it is removed", function()
  local world = H.world()
  for _, add in ipairs { "add_box", "add_sphere", "add_volume", "add_ladder", "add_object", "spawn" } do
    local name = add .. " <ü>"
    local thing = world[add](world, { name = name, properties = { hp = 3, share = 0.5, note = "a", open = false } })
    equal("found", world:find(name), thing)
    equal("name", thing:name(), name)
    local properties = thing:properties()
    equal("properties", ("%s %s %s %s"):format(properties.hp, properties.share, properties.note, properties.open),
      "3 0.5 a false")
    thing:remove()
    equal("after removal", world:find(name), nil)
    local plain = world[add](world, {})
    equal("no name", plain:name(), nil)
    equal("no properties", next(plain:properties()), nil)
  end
end)

case("of things with one name, the first by kind and then by id is found", function()
  local world = H.world()
  local c, boxes = world:spawn { name = "twin" }, {}
  for i = 1, 100 do boxes[i] = world:add_box { name = i % 2 == 0 and "twin" or "box " .. i } end
  for i = 2, 100, 2 do
    equal("found", world:find "twin", boxes[i])
    equal("another", world:find("box " .. i - 1), boxes[i - 1])
    boxes[i]:remove()
  end
  equal("the last", world:find "twin", c)
end)

case("a bad property is refused by name, and nothing is added", function()
  local world = H.world()
  raises("table", function() world:add_box { properties = { loot = {} } } end, "properties.loot", "got table")
  raises("list", function() world:spawn { properties = { 1 } } end, "names as its keys")
  raises("NaN", function() world:add_volume { properties = { x = 0 / 0 } } end, '"x" must be finite')
  raises("name", function() world:add_ladder { name = 5 } end, '"name" must be a string')
  local many = {}
  for i = 1, 4097 do many["p" .. i] = i end
  raises("many", function() world:add_box { properties = many } end, "at most 4096 properties")
  raises("size", function() world:add_box { name = "a", size = { 0, 1, 1 } } end, "size")
  equal("found", world:find "a", nil)
end)

case("a swept sphere or capsule stops where it first touches", function()
  local world = H.world()
  local floor, ball = H.floor(world), world:add_sphere { center = { 10, 5, 0 }, radius = 2 }
  local hit = world:sweep({ center = { 0, 5, 0 }, radius = 0.5, height = 3 }, 0, -9, 0)
  equal("collider", hit.collider, floor)
  near("capsule", hit.distance, 3.5, 1e-6)
  near_all("place", hit.position, { 0, 0, 0 }, 1e-6)
  near_all("normal", hit.normal, { 0, 1, 0 }, 1e-6)
  hit = world:sweep({ center = { 0, 6.5, 0 }, radius = 0.5 }, { 500, 0, 0 })
  equal("collider", hit.collider, ball)
  near("sphere", hit.distance, 8, 0.007)
  equal("short of it", world:sweep({ center = { 0, 5, 0 }, radius = 0.5 }, 7.4, 0, 0), nil)
  equal("along the floor", world:sweep({ center = { 0, 0.5, 0 }, radius = 0.5 }, -9, 0, 0), nil)
end)

case("rays and sweeps ignore the tags that they are given, and meet what is one-way from any side", function()
  local world = H.world()
  world:add_box { center = { 2, 0, 0 }, tags = { "Glass.Thin" } }
  world:add_box { center = { 4, 0, 0 }, one_way = true }
  world:add_grid({ position = { 6, -0.5, -0.5 }, count = { 2, 1, 1 },
    kinds = { { tags = { "Glass" } }, {} } }):set_cells { 1, 2 }
  for ignore, distance in pairs { [{}] = 1.5, [{ "Glass" }] = 3.5, [{ "Glass", "OneWay" }] = 7 } do
    near("ray", world:raycast(0, 0, 0, 9, 0, 0, { ignore = ignore }), distance, 1e-9)
    near("sweep", world:sweep({ radius = 0.25, ignore = ignore }, 9, 0, 0).distance, distance - 0.25, 1e-6)
  end
  raises("typo", function() world:raycast(0, 0, 0, 9, 0, 0, { ignores = {} }) end, 'did you mean "ignore"')
  raises("radius", function() world:sweep({ radius = -1 }, 1, 0, 0) end, "radius is -1")
  raises("large", function() world:overlap { radius = 10001 } end, "from 0 to 10000")
  local many = {}
  for i = 1, 65 do many[i] = "Tag" .. i end
  raises("many", function() world:overlap { ignore = many } end, "at most 64 tags")
end)

case("an overlap lists what a shape reaches into or lies inside, and solid characters when asked", function()
  local world = H.world()
  local floor, rock = H.floor(world), world:add_sphere { center = { 20, 0, 0 }, radius = 9, tags = { "Rock" } }
  local c = world:spawn { solid = true }
  local function found(query)
    local names = {}
    for i, thing in ipairs(world:overlap(query)) do
      names[i] = ({ [floor] = "floor", [rock] = "rock", [c] = "c" })[thing]
    end
    return table.concat(names, " ")
  end
  equal("standing room", found { center = { 3, 0.9, 0 }, radius = 0.3, height = 1.8, characters = true }, "")
  equal("sunk", found { center = { 3, 0.89, 0 }, radius = 0.3, height = 1.8 }, "floor")
  equal("a point inside", found { center = { 20, 3, 0 } }, "rock")
  equal("both", found { center = { 11, 0, 0 }, radius = 1 }, "floor rock")
  equal("ignored", found { center = { 11, 0, 0 }, radius = 1, ignore = { "Rock" } }, "floor")
  equal("unasked", found { center = { 0.5, 1, 0 }, radius = 0.3 }, "")
  equal("taken", found { center = { 0.5, 1, 0 }, radius = 0.3, characters = true }, "c")
  equal("swept into", world:sweep({ center = { 5, 1, 0 }, radius = 0.3, characters = true }, -9, 0, 0).character, c)
end)

H.finish()
