-- Surveys: what a search by play finds, and that its routes play back. LOPE_THOROUGH=1 tries 20 seeds.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local yard = require "support.yard"

local SEEDS, YARD_TICKS = os.getenv "LOPE_THOROUGH" and 20 or 1, 1200000

local function distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + ((a[3] or 0) - (b[3] or 0)) ^ 2)
end

local function arrives(world, survey, place, spawn)
  local last = yard.play(world, assert(survey:route(place), "no route"), spawn)
  H.within("the route's end, from the place", distance(last.position, place), 0, 1)
  assert(last.grounded, "it ends in the air")
end

--- A room 10 m square, whose walls nothing gets over.
local function room(world)
  H.box(world, -6, -1, -6, 6, 0, 6)
  for _, side in ipairs { -6, 5 } do
    H.box(world, side, 0, -6, side + 1, 20, 6)
    H.box(world, -6, 0, side, 6, 20, side + 1)
  end
  return world
end

local function describe(survey)
  local parts = { survey:area(), survey:info().ticks }
  for _, place in ipairs(survey:places()) do parts[#parts + 1] = ("%a %a %a"):format(table.unpack(place)) end
  for _, hazard in ipairs(survey:hazards()) do parts[#parts + 1] = hazard.kind .. table.concat(hazard.position, " ") end
  return table.concat(parts, "\n")
end

H.case("a slit, a pit, a roof for a dash and a gap for a Lua glide are all found, with routes", function()
  local world = yard.new()
  for seed = 1, SEEDS do
    local survey <close> = assert(world:explore { from = yard.START, ticks = YARD_TICKS, seed = seed })
    local exits, traps = survey:exits(), survey:traps()
    H.equal("hazards on seed " .. seed, ("%d %d %d"):format(#exits, #traps, #survey:hazards()), "1 1 2")
    H.within("the exit, from the slit", distance(exits[1].position, yard.SLIT), 0, 1.5)
    H.within("the trap, from the pit", distance(traps[1].position, yard.PIT), 0, 2)
    for _, place in ipairs { yard.ROOF, yard.ISLAND, exits[1].position, traps[1].position } do
      assert(survey:reaches(place), ("seed %d missed %g, %g, %g"):format(seed, table.unpack(place)))
      arrives(world, survey, place)
    end
    H.within("the end of the way out", yard.play(world, survey:route(exits[1])).position[2], -20, -6)
    H.near("the end of the way into the pit", yard.play(world, survey:route(traps[1])).position[2], -5, 0.01)
  end
end)

H.case("the mended yard has no hazard, and its roof and island are not found without their buttons", function()
  local world = yard.new(true)
  for seed = 1, SEEDS do
    for button, place in pairs { dash = yard.ROOF, glide = yard.ISLAND } do
      local survey <close> = assert(world:explore { ticks = YARD_TICKS // 4, seed = seed, without = { button } })
      H.equal("hazards on seed " .. seed, #survey:hazards(), 0)
      assert(survey:reaches(yard.TOWER) and not survey:reaches(place), "without " .. button)
      H.equal("a route there", survey:route(place), nil)
    end
  end
end)

H.case("a room's area is its floor, and a route across it is one straight run", function()
  local world = room(H.world())
  local survey = assert(world:explore { from = { -4, 0, -4 }, ticks = 40000 })
  H.within("area", survey:area(), 9.4 * 9.4, 10.5 * 10.5)
  H.equal("ticks", survey:info().ticks, 40000)
  H.equal("ended", survey:info().ended, "finished")
  assert(survey:reaches(4.6, 0, 4.6) and not survey:reaches(0, 1.1, 0) and not survey:reaches(6, 0, 0))
  H.within("places 2 m apart", #survey:places(2), 25, 36)
  local route = assert(survey:route(4, 0, 4))
  H.near("seconds at 4 m/s", #route / 60, 8 * math.sqrt(2) / 4, 0.2)
  for i = 4, #route do assert(route[i].yaw == route[4].yaw and not next(route[i].buttons), "it is not one run") end
end)

H.case("a seed gives the same survey on any number of threads, and the world is left as it was", function()
  local world = yard.new()
  world:spawn { position = { 3, 0, 3 } }
  world:step(5)
  world:events()
  local before = world:save()
  local one = describe(assert(world:explore { ticks = 40000, seed = 7, threads = 1 }))
  assert(one == describe(assert(world:explore { ticks = 40000, seed = 7, threads = 3 })), "threads changed it")
  assert(one ~= describe(assert(world:explore { ticks = 40000, seed = 8 })), "the seed changed nothing")
  assert(world:explore { ticks = 1000, rules = "arena_shooter" })
  assert(world:save() == before and #world:events() == 0, "the world changed")
end)

H.case("a route holds under another pack, and under rules that draw random numbers", function()
  local world = room(H.world())
  world:spawn {}:remove()
  local rules = H.pack [[rules.extends "action_rpg"
    rules.modifier "gusts" { before_select = function(c) c.velocity = c.velocity * (0.9 + 0.2 * math.random()) end }]]
  local survey = assert(world:explore { ticks = 10000, rules = rules })
  arrives(world, survey, { 4, 0, -4 }, { rules = rules })
end)

H.case("a ladder and a swim are ways too, and a pool with no way out is a trap", function()
  local world = room(assert(lope.new_world {}))
  H.box(world, -5, 0, -5, -1, 8, 5)
  world:add_ladder { position = { -1, 0, 0 }, height = 8, yaw = math.pi / 2 }
  local survey = assert(world:explore { from = { 3, 0, 0 }, ticks = 80000 })
  arrives(world, survey, { -3, 8, 3 }, { position = { 3, 0, 0 } })
  H.equal("hazards", #survey:hazards(), 0)

  world = room(assert(lope.new_world {}))
  H.box(world, -5, 0, -5, -1, 8, 5)
  world:add_volume { center = { 2, 1.5, 0 }, size = { 6, 3, 10 }, water = true }
  survey = assert(world:explore { from = { -3, 8, 0 }, ticks = 60000 })
  H.equal("traps", #survey:traps(), 1)
  H.within("its height", survey:traps()[1].position[2], 0, 3)
end)

H.case("two holes are two exits, an open edge is one, and a pit that can be jumped out of is no trap", function()
  local world = H.world()
  for _, strip in ipairs { { -5, -4 }, { -2.5, 2.5 }, { 4, 5 } } do H.box(world, strip[1], -1, -5, strip[2], 0, 5) end
  H.box(world, -5, -1, -5, 5, 0, -1)
  H.box(world, -5, -1, 0.5, 5, 0, 5)
  for _, side in ipairs { -6, 5 } do
    H.box(world, side, 0, -6, side + 1, 20, 6)
    H.box(world, -6, 0, side, 6, 20, side + 1)
  end
  H.equal("holes", #assert(world:explore { ticks = 60000 }):exits(), 2)

  world = H.world()
  H.box(world, -5, -2, -5, 0, 0, 5)
  H.box(world, 0, -2, -5, 5, -1, 5)
  local survey = assert(world:explore { from = { -2, 0, 0 }, ticks = 80000 })
  H.equal("an open edge", #survey:exits(), 1)
  H.equal("traps with a jump", #survey:traps(), 0)
  survey = assert(world:explore { from = { -2, 0, 0 }, ticks = 30000, without = { "jump" } })
  H.equal("traps without", #survey:traps(), 1)
end)

H.case("it searches a planet all round, and a ceiling", function()
  local world = H.world()
  world:add_sphere { center = { 0, 0, 0 }, radius = 5 }
  world:add_volume { center = { 0, 0, 0 }, radius = 15, up = "out" }
  local survey = assert(world:explore { from = { 0, 5, 0 }, ticks = 60000 })
  H.near("area", survey:area(), 4 * math.pi * 25, 50)
  H.equal("hazards", #survey:hazards(), 0)
  for _, place in ipairs { { 0, -5, 0 }, { 5, 0, 0 }, { 0, 0, -5 } } do
    arrives(world, survey, place, { position = { 0, 5, 0 } })
  end

  world = H.world()
  H.box(world, -4, 0, -4, 4, 1, 4)
  survey = assert(world:explore { up = { 0, -1, 0 }, ticks = 30000 })
  arrives(world, survey, { 3, 0, 3 }, { up = { 0, -1, 0 } })
  local fallen = yard.play(world, survey:route(survey:exits()[1]), { up = { 0, -1, 0 } })
  H.within("where it falls to", fallen.position[2], 3, 9)
end)

H.case("in 2D it takes and gives pixels, and climbs with the stick", function()
  local world = assert(lope.new_world_2d {})
  world:add_box { center = { 100, 308 }, size = { 400, 16 } }
  world:add_box { center = { -108, 0 }, size = { 16, 900 } }
  world:add_box { center = { 200, 58 }, size = { 96, 16 }, one_way = true }
  world:add_ladder { position = { 200, 300 }, height = 250 }
  local spawn = { position = { 0, 300 } }
  local survey = assert(world:explore { from = spawn.position, ticks = 60000 })
  assert(survey:reaches(230, 50) and not survey:reaches(100, 100))
  H.within("the route's end", distance(yard.play(world, survey:route(230, 50), spawn).position, { 230, 50 }), 0, 16)
  H.equal("exits", #survey:exits(), 1)
  H.near_all("the exit", survey:exits()[1].position, { 300, 300 }, 16)
  H.within("the fall", yard.play(world, survey:route(survey:exits()[1]), spawn).position[2], 500, 600)
end)

H.case("on a marked level it rides the ferry, and finds where that crushes", function()
  local world = assert(lope.new_world {})
  local start = assert(world:load_scene "examples/marked/canal.glb"):spawns()[1]
  local spawn, middle = { position = start.position, yaw = start.yaw }, { 5, 0, -5 }
  world:step(100)
  local surveyed = world:copy()
  local options = { from = start.position, yaw = start.yaw, ticks = 150000, threads = 1 }
  local survey = assert(world:explore(options))
  options.threads = 2
  assert(describe(survey) == describe(assert(world:explore(options))), "threads changed it")
  assert(not table.concat(survey:notes()):find "stood still")
  arrives(world, survey, middle, spawn)
  local crushes = 0
  for _, hazard in ipairs(survey:hazards()) do
    assert(world:rewind(surveyed))
    world:events()
    yard.play(world, survey:route(hazard), spawn)
    H.equal("crushed by the way into " .. hazard.kind, H.events(world).crushed[1] ~= nil, hazard.kind == "crushed")
    crushes = crushes + (hazard.kind == "crushed" and 1 or 0)
  end
  assert(crushes > 0, "no crush was found")
end)

H.case("a shelf whose loop jumps back through the body is a stuck hazard, with a route to that event", function()
  local G = require "support.gltf"
  local function slab(y) return { mesh = G.box(20, 0.1, 20), translation = { 0, y, 0 } } end
  local world, shelf, from = room(H.world()), slab(1), { -4.5, 0, 0 }
  shelf.keys = { { path = "translation", times = { 0, 1, 2, 5 }, values = { 7, 1, 0, 7, 1, 0, 20, 1, 0, 20, 1, 0 } } }
  assert(world:load_scene(H.temp_file("shelf.glb", G.glb { slab(2), shelf })))
  local survey, stuck = assert(world:explore { from = from, ticks = 10000 }), nil
  for _, hazard in ipairs(survey:hazards()) do stuck = hazard.kind == "stuck" and hazard or stuck end
  assert(stuck, "no such hazard was found")
  H.within("its x, under the shelf", stuck.position[1], -3, 5)
  local last = yard.play(world, survey:route(stuck), { position = from })
  H.within("the route's end, from the hazard", distance(last.position, stuck.position), 0, 3)
  H.equal("stuck events on the way", #H.events(world).stuck, 1)
end)

H.case("the area ends at an open edge, though a body can stand beyond it", function()
  for _, width in ipairs { 1, 10 } do
    local world = H.world()
    H.box(world, -width / 2, -1, -5, width / 2, 0, 5)
    H.within("area", assert(world:explore { ticks = 40000 }):area(), (width - 0.14) * 9.86, (width + 0.14) * 10.14)
  end
end)

H.case("colliders that the host moves stand still, and a note says so", function()
  local world = room(H.world())
  local lift = H.box(world, 2, 0, 2, 4, 0.2, 4)
  H.equal("notes", table.concat(assert(world:explore { ticks = 100 }):notes()), "")
  lift:move(3, 0.9, 3)
  local survey = assert(world:explore { ticks = 20000 })
  H.contains("note", table.concat(survey:notes()), "colliders that the host moves stood still")
  H.near("the lift", select(2, lift:position()), 0.1, 1e-9)
  arrives(world, survey, { 3, 1, 3 })
end)

H.case("a survey still answers once its level has changed or its world is gone", function()
  local world = H.world()
  local floor = H.box(world, -4, -1, -4, 4, 0, 4)
  local survey = assert(world:explore { ticks = 10000 })
  floor:remove()
  local route = assert(survey:route(3, 0, 3))
  H.box(world, -4, -1, -4, 4, 0, 4)
  H.within("the route's end", distance(yard.play(world, route).position, { 3, 0, 3 }), 0, 1)
  world:destroy()
  assert(survey:reaches(3, 0, 3))
  H.raises("a route", function() survey:route(3, 0, 3) end, "the world was destroyed")
end)

H.case("a bad start, a bad option and a failing rule each say what is wrong", function()
  local world = room(H.world())
  H.contains("wall", select(2, world:explore { from = { 5.5, 0, 0 } }), "(5.5, 0, 0) is inside a wall")
  H.contains("void", select(2, world:explore { from = { 50, 0, 0 } }), "(50, 0, 0) is over nothing")
  assert(world:explore { from = { 4.9, -0.1, 0 }, ticks = 10 } and world:explore { from = { 0, 15, 0 }, ticks = 10 })
  H.raises("button", function() world:explore { without = { "jmup" } } end, 'did you mean "jump"')
  H.raises("field", function() world:explore { tick = 5 } end, 'did you mean "ticks"')
  H.raises("ticks", function() world:explore { ticks = 0 } end, "ticks is 0")
  H.raises("threads", function() world:explore { threads = 65 } end, "threads is 65")
  H.raises("memory", function() world:explore { megabytes = 65537 } end, "megabytes is 65537")
  H.raises("a change", function() world:explore { progress = function() H.floor(world) end } end, "may not change")
  H.contains("pack", select(2, world:explore { rules = "no_such_pack" }), "no_such_pack")
  for body, cause in pairs { ['error "boom"'] = "boom", ["while true do end"] = "pack.lua:2" } do
    local survey, problem = world:explore { rules = H.pack([[rules.extends "base"; rules.modifier "bad" {
      before_select = function(c) if c.position.x > 2 then ]] .. body .. " end end }") }
    H.equal("survey", survey, nil)
    H.contains("rule", problem, "a rule failed with the body at (2.", cause)
  end
end)

H.case("progress can stop it, and it says when memory coarsened or stopped it", function()
  local world = H.world()
  H.box(world, -500, -1, -500, 500, 0, 500)
  local survey = assert(world:explore { ticks = 1e9, progress = function() return false end })
  H.equal("ended", survey:info().ended, "stopped")
  assert(survey:reaches(0, 0, 0))
  survey = assert(world:explore { ticks = 1e6, megabytes = 1 })
  H.equal("ended", survey:info().ended, "full")
  H.contains("notes", table.concat(survey:notes(), "\n"), "1 MB of memory the search was coarsened", "memory full")
end)

H.finish()
