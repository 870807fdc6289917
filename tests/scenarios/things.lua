-- Rules find things by tag, read them, and keep them in vars and anchors.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local R = require "support.rule"
local lope = require "lope"

local TAGS = 'rules.tags { "Team.Enemy", "Loot", "Hot" } rules.vars { foe = rules.thing(), hook = rules.anchor() } '

local function enemy(world, x, y, z, options)
  options = options or {}
  options.position = { x, y, z }
  local c = world:spawn(options)
  c:add_tag "Team.Enemy"
  return c
end

--- Runs `body` as a rule twice: when the host asks between ticks, and within a tick.
local function probe(body, build)
  local world, c = R.world(TAGS .. R.probe(body .. ' c:emit "ran"') .. 'rules.button "probe" { press = { "Probe" } }')
  build(world, c)
  H.equal("between ticks", #R.run(world, c).notify, 1)
  c:command { buttons = { probe = true } }
  world:step()
  H.equal("in a tick", #R.events(world).notify, 1)
end

H.case("things of every kind are found by a tag or its parent, nearest first, each by its nearest place", function()
  probe([[
    local names = {}
    for i, thing in ipairs(c:near("Team", 10)) do names[i] = thing.kind .. " " .. thing.name end
    same(table.concat(names, ", "), "spline wire, collider wall, volume cloud, object crate, character orc")
    same(#c:near("Team.Enemy", 3.5), 3); same(#c:near("Loot", 100), 0); same(c:nearest("Team", 0.9), nil)
    local thing, distance, place = c:nearest("Team", 10)
    same(thing.name, "wire"); near(distance, 1); near(place, vec3(0, 0, -1))
    same(c:nearest("Team", 1, vec3(0, 0, 5.5)).name, "orc")
    local found = c:near("Team", 10)
    near(found[2]:closest(vec3(0, 500, 0)), vec3(2, 5, 0)); near(found[2]:closest(vec3(9, 1, 1)), vec3(9, 1, 1))
    near(found[3]:closest(c.position), vec3(0, 3, 0)); near(found[4]:closest(c.position), vec3(-4, 0, 0))
  ]], function(world, c)
    local tags = { "Team.Enemy" }
    c:add_tag "Team.Enemy"
    enemy(world, 0, 0, 5, { name = "orc" })
    world:add_object { name = "crate", tags = tags, position = { -8, 0, 0 }, size = { 1, 1, 8 }, yaw = math.pi / 2 }
    world:add_volume { name = "cloud", tags = tags, center = { 0, 23, 0 }, radius = 20 }
    world:add_box { name = "wall", tags = tags, center = { 22, 0, 0 }, size = { 40, 10, 40 } }
    world:add_spline { name = "wire", tags = tags, points = { { -50, 0, -1 }, { 50, 0, -1 } } }
    enemy(world, 0, 0, 2):set_enabled(false)
  end)
end)

H.case("a round collider is found by the nearest place on its true surface, however large or stretched", function()
  probe([[
    local pill, drum, egg, moon = table.unpack(c:near("Hot", 500))
    near(moon:closest(vec3(600, 200, 0)), vec3(480, 360, 0))
    near(pill:closest(vec3(13, 6, 0)), vec3(10.6, 2.8, 0)); near(pill:closest(vec3(13, 1, 4)), vec3(10.6, 1, 0.8))
    near(drum:closest(vec3(-17, 9, 4)), vec3(-19.4, 3, 0.8)); near(drum:closest(vec3(-20, -9, 0)), vec3(-20, -3, 0))
    near(drum:closest(vec3(-20, 1, 0.5)), vec3(-20, 1, 0.5))
    near(egg:closest(vec3(6, 20.8, 40)), vec3(3, 0.8, 40)) -- along the normal there, (3 / 25, 0.8, 0)
  ]], function(world)
    local tags = { "Hot" }
    world:add_sphere { tags = tags, center = { 0, 1000, 0 }, radius = 800 }
    world:add_capsule { tags = tags, center = { 10, 0, 0 }, radius = 1, height = 6 }
    world:add_cylinder { tags = tags, center = { -20, 0, 0 }, radius = 1, height = 6 }
    local ball = world:add_sphere { center = { 0, 0, -40 }, radius = 1 }
    world:add_instance { of = ball, tags = tags, position = { 0, 0, 40 }, scale = { 5, 1, 2 } }
  end)
end)

H.case("a mesh is found by the nearest of its triangles that have the tag", function()
  probe([[local _, distance, place = c:nearest("Hot", 50)
    near(distance, 20) near(place, vec3(20, 0, 0))]], function(world)
    world:add_mesh { vertices = { 1, 0, 0, 1, 5, 0, 1, 0, 5, 20, 0, 0, 20, 5, 0, 20, 0, 5 },
      indices = { 1, 2, 3, 4, 5, 6 }, surfaces = { { "Cold" }, { "Hot" } }, surface_of = { 1, 2 } }
  end)
end)

H.case("a rule reads a thing's place, velocity, name, tags and properties, under any pack", function()
  probe([[
    local orc = c:nearest("Team.Enemy", 10)
    near(orc.position, vec3(3, 0, 4)); near(orc.center, vec3(3, 0.9, 4)); near(orc.velocity, vec3(1, 0, 2))
    near(orc.forward, vec3(-1, 0, 0)); same(orc.name, "orc"); same(orc.properties.health, 30)
    assert(orc.tags["Team"] and orc.tags["Body.Grounded"] and not orc.tags["Loot"])
    assert(orc:has_tag "Team" and not orc:has_tag "Loot")
    same(orc, c:near("Team", 10)[1]); assert(orc ~= c.ground.thing); same(c.ground.thing.kind, "collider")
    same(tostring(orc), "character " .. orc.id)
    local coin = c:nearest("Loot", 10)
    near(coin.position, orc.position); near(coin.velocity, orc.velocity); same(coin.name, nil)
  ]], function(world)
    local rules = H.pack 'rules.extends "action_rpg" rules.tags { "Aardvark", "Team.Enemy" }'
    local orc = enemy(world, 3, 0, 4, { name = "orc", properties = { health = 30 }, yaw = math.pi / 2, rules = rules })
    world:add_object { tags = { "Loot" } }:follow(orc)
    world:step(5)
    orc:set_velocity(1, 0, 2)
  end)
end)

H.case("a mistake with a thing names the place and the nearest name", function()
  H.contains("a tag", R.fails('\nc:nearest("Team.Enemey", 5)', TAGS), "pack.lua:2:", '"Team.Enemy"?')
  H.contains("a radius", R.fails('c:near "Team"', TAGS), "the radius must be")
  H.contains("too wide", R.fails('c:near("Team", 10001)', TAGS), "from 0 to 10000")
  H.contains("too long", R.fails("c:raycast(c.eye, c.up * 1001, { characters = true })", TAGS), "at most 1000 m")
  H.contains("a member", R.fails("return c.ground.thing.postion", TAGS), '"position"?')
  H.contains("a write", R.fails("c.ground.thing.position = c.up", TAGS), "cannot change a thing")
  H.contains("a kind", R.fails("return c.ground.thing.length", TAGS), "only a spline")
  H.contains("a var", R.fails("c.vars.foe = c.up", TAGS), "holds a thing or nil")
  H.contains("a place", R.fails("c:fits(c.ground.thing)", TAGS), "thing.position")
  H.contains("an option", R.fails("c:raycast(c.eye, c.aim, { charactres = true })", TAGS), '"characters"?')
  H.contains("a hidden call", R.fails 'c["nea" .. "r"](c, "Body", 1)', "by name")
  local findings = lope.check_rules { rules = H.pack(R.source(TAGS .. R.probe 'c:nearest("Looot", 1)')) }
  H.contains("lope check", findings[1].message, '"Loot"?')
end)

H.case("every character sees the others as they were when the tick began", function()
  local world = H.world(nil, [[
    rules.tags { "Marked" }
    rules.vars { x = 0.0, marked = false }
    rules.modifier "look" { after_move = function(c)
      local other = c:nearest("Body", 10)
      c.vars.x, c.vars.marked = other.position.x, other:has_tag "Marked"
      c:add_tag "Marked"
    end }]])
  H.floor(world)
  local first, second = world:spawn { solid = true }, world:spawn { position = { 5, 0, 0 }, solid = true }
  for _, c in ipairs { first, second } do c:command { move = { 1, 0 } } end
  world:step()
  H.near_all("places", { first:var "x", second:var "x" }, { 5, 0 }, 0)
  H.equal("tags", first:var "marked" or second:var "marked", false)
  world:step()
  H.near_all("a tick later", { first:var "x", second:var "x" }, { 5 + 4 / 60, 4 / 60 }, 1e-5)
  H.equal("tags", first:var "marked" and second:var "marked", true)
end)

local CHASE = TAGS .. [[
  rules.modifier "chase" { before_select = function(c)
    local crowd = c:near("Body", 3)
    c.vars.foe = c:nearest("Team.Enemy", 40)
    if c.vars.foe then c.wish = c.vars.foe.position - c.position end
    if crowd[4] then c:add_tag("Team.Enemy", 0.2) end
    if c:raycast(c.eye, c.wish, { characters = true }) then c:jump(1) end
  end }]]

local function crowd(threads)
  local world = H.world_from(R.source(CHASE), { threads = threads })
  H.floor(world)
  local random = N.random(5)
  for i = 1, 120 do
    local c = world:spawn { position = { 60 * random() - 30, 0, 60 * random() - 30 }, solid = i % 3 == 0 }
    if i % 20 == 0 then c:add_tag "Team.Enemy" end
  end
  world:add_object { position = { 5, 0, 5 }, tags = { "Team.Enemy" } }
  return world
end

H.case("a crowd that looks at itself gives the same hashes on any threads, from a save and in a replay", function()
  local one, four = crowd(1), crowd(4)
  local path = H.temp_file("crowd.recording", "")
  one:step(20)
  assert(one:record(path))
  local save = one:save()
  one:step(40)
  assert(one:stop_recording())
  R.events(one)
  four:step(60)
  H.equal("threads", four:hash(), one:hash())
  assert(four:restore(save))
  assert(four:reload())
  four:step(40)
  H.equal("restored and reloaded", four:hash(), one:hash())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("replayed", replay:world():hash(), one:hash())
end)

H.case("what is found agrees with a plain search, as things come, go and move", function()
  local world, c = R.world(TAGS .. [[
    rules.vars { radius = 0.0, count = 0 }
    rules.modifier "look" { requires = { "Hot" }, before_select = function(c)
      c.vars.foe, c.vars.count = c:nearest("Team", c.vars.radius), #c:near("Team", c.vars.radius)
    end }]])
  c:add_tag "Hot"
  local random, all = N.random(9), {}
  local function anywhere() return 80 * random() - 40, 0, 80 * random() - 40 end
  for _ = 1, 150 do
    table.insert(all, random() < 0.5 and enemy(world, anywhere())
      or world:add_object { position = { anywhere() }, tags = { "Team.Enemy" } })
    local moved = all[math.ceil(random() * #all)]
    if moved.teleport then moved:teleport(anywhere()) else moved:move(anywhere()) end
    if random() < 0.3 then table.remove(all, math.ceil(random() * #all)):remove() end
    c:teleport(anywhere())
    local radius, count, best, least = 70 * random(), 0, nil, math.huge
    for _, thing in ipairs(all) do
      local x, _, z = thing:position()
      local distance = math.sqrt((x - c:position()) ^ 2 + (z - select(3, c:position())) ^ 2)
      if distance <= radius then count = count + 1 end
      if distance <= radius and distance < least then best, least = thing, distance end
    end
    c:set_var("radius", radius)
    world:step()
    H.equal("the count", c:var "count", count)
    H.equal("the nearest", c:var "foe", best)
  end
end)

H.case("a var holds a thing until it is gone, and things pass to and from the host", function()
  local world, c = R.world(TAGS .. R.probe 'c:emit("hit", { target = c.vars.foe })')
  local orc = enemy(world, 3, 0, 0)
  local path = H.temp_file("things.recording", "")
  assert(world:record(path))
  assert(c:request("Probe", { foe = orc }))
  H.equal("in an event", R.events(world).notify[1].target, orc)
  assert(c:restore(c:save()))
  H.equal("through the character's save", c:var "foe", orc)
  local elsewhere, stranger = R.world(TAGS)
  elsewhere:spawn { name = "bystander" }
  assert(stranger:restore(c:save()))
  H.equal("in another world", stranger:var "foe", nil)
  H.raises("of another world", function() stranger:set_var("foe", orc) end, "another world")
  orc:remove()
  enemy(world, 3, 0, 0)
  H.equal("gone, and not the one in its slot", c:var "foe", nil)
  c:set_var("foe", world:add_ladder {})
  world:step()
  assert(world:stop_recording())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("replayed", replay:world():hash(), world:hash())
end)

H.case("an anchor on a character follows it and turns with it, until it is gone", function()
  for _, tie in ipairs {
    "c:sweep(c.forward * 5, nil, { characters = true })", "c:raycast(c.up, c.forward * 5, { characters = true })",
    '{ position = vec3(0, 1, -2.7), thing = c:nearest("Team", 9) }',
  } do
    local world, c = R.world(TAGS .. R.probe("c.vars.hook = " .. tie))
    local orc = enemy(world, 0, 0, -3, { solid = true })
    R.run(world, c)
    local x, y, z = c:var "hook"
    H.near_all(tie, { x, z }, { 0, -2.7 }, 0.02)
    orc:teleport(10, 0, 0)
    orc:set_facing(math.pi / 2)
    H.near_all("moved and turned", { c:var "hook" }, { 10.3, y, 0 }, 0.02)
    orc:remove()
    H.equal("gone", c:var "hook", nil)
  end
end)

H.case("an anchor's table may have other keys, but not a misspelt holder", function()
  R.run(R.world(TAGS .. R.probe [[
    c.vars.hook = { position = c.position, note = "mine" }
    raises('did you mean "thing"', function() c.vars.hook = { position = c.position, thng = c.ground.thing } end)
    raises('did you mean "collider"', function() c.vars.hook = { position = c.position, colider = 1 } end)]]))
end)

H.case("a solid body's sweep ties an anchor to what it hit, in a pack that names no other way to see", function()
  local world = R.world("rules.vars { hook = rules.anchor() }" .. R.probe "c.vars.hook = c:sweep(c.forward * 5)")
  local c, other = world:spawn { solid = true }, world:spawn { position = { 0, 0, -3 }, solid = true }
  R.run(world, c)
  other:teleport(7, 0, -3)
  H.near("x", c:var "hook", 7, 1e-6)
end)

H.case("rays and sweeps meet solid characters or not, as the caller chooses, and can ignore tags", function()
  for _, solid in ipairs { true, false } do
    local world = R.world(TAGS .. 'rules.button "probe" { press = { "Probe" } }' .. R.probe(([[
      local way, solid = c.forward * 20, %s
      near(c:raycast(c.eye, way).distance, 6); near(c:sweep(way).distance, solid and 2.4 or 5.7, 0.03)
      local hit = c:raycast(c.position + c.up, way, { characters = true })
      near(hit.distance, 2.7, 0.02); near(hit.normal, -c.forward); same(hit.thing.name, "orc"); same(hit.collider, nil)
      near(c:sweep(way, nil, { characters = true }).distance, 2.4, 0.03)
      near(c:sweep(way, nil, { characters = false }).distance, 5.7, 0.03)
      near(c:raycast(c.eye + c.up, way, { characters = true }).distance, 6)
      near(c:raycast(c.eye, way, { ignore = { "Loot" } }).distance, 9)
      near(c:sweep(way, nil, { ignore = { "Loot" }, characters = false }).distance, 8.7, 0.03)
      c:emit "ran"]]):format(solid)))
    world:add_box { center = { 0, 2, -6.5 }, size = { 4, 4, 1 }, tags = { "Loot" } }
    world:add_box { center = { 0, 2, -9.5 }, size = { 4, 4, 1 } }
    local c = world:spawn { solid = solid }
    enemy(world, 0, 0, -3, { solid = true, name = "orc" })
    enemy(world, 0, 0, -1.5)
    H.equal("between ticks", #R.run(world, c).notify, 1)
    c:command { buttons = { probe = true } }
    world:step()
    H.equal("in a tick", #R.events(world).notify, 1)
  end
end)

H.case("a client's request carries a thing, and the server's event brings it back", function()
  local rules = H.pack(R.source(TAGS .. R.probe 'c:emit("hit", { target = c.vars.foe })'))
  local game, player = N.pair({ rules = rules }, { serve = { requests = { "Probe" }, vars = { "foe" } } })
  local orc, watcher = enemy(game.world, 3, 0, 0), game:join()
  game:run(2.5)
  assert(player.hero:request("Probe", { foe = N.copy_of(player, orc) }))
  game:run(1)
  H.equal("on the server", player.body:var "foe", orc)
  H.equal("corrections", #N.only(player.events, "corrected"), 0)
  H.equal("on another client", N.only(watcher.events, "notify")[1].target:id(), orc:id())
end)

H.finish()
