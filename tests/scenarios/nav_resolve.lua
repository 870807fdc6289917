-- Objects, and how the resolver turns one into a goal.
package.path = "tests/scenarios/?.lua;" .. package.path
local lope = require "lope"
local H = require "support.harness"
local W = require "support.ways"

local function open(furnish, more)
  local world = W.world("base", furnish, more)
  return world, H.stand(world, 0, 0, 0)
end

H.case("resolving gives a goal, a radius of 1.5, already_there and reachable", function()
  local world, c = open()
  local object = world:add_object { position = { 6, 0, 8 } }
  local hash, found = world:hash(), c:resolve(object)
  H.near_all("position", found.position, { 6, 0, 8 }, 1e-9)
  H.equal("radius", found.acceptance_radius, 1.5)
  H.equal("length", found.path_length, 10)
  H.equal("reachable", found.reachable, true)
  H.equal("already there", found.already_there, false)
  H.equal("point", found.point, nil)
  H.equal("its own radius", c:resolve(object, { acceptance_radius = 0.3 }).acceptance_radius, 0.3)
  H.equal("the world", world:hash(), hash)
end)

H.case("points, components and sockets turn with the object", function()
  local world, c = open()
  local object = world:add_object {
    position = { 10, 0, 0 }, yaw = math.pi / 2, points = { { position = { 0, 0, -2 } } },
    components = { door = { position = { 3, 0, 0 }, sockets = { handle = { 3, 1, 1 } } } },
  }
  H.near_all("point", c:resolve(object).position, { 8, 0, 0 }, 1e-9)
  H.near_all("listed", object:points()[1].position, { 8, 0, 0 }, 1e-9)
  object:enable_point(1, false)
  H.near_all("component", c:resolve(object, { component = "door" }).position, { 10, 0, -3 }, 1e-9)
  H.near_all("socket", c:resolve(object, { component = "door", socket = "handle" }).position, { 11, 1, -3 }, 1e-9)
  object:move(20, 0, 0, 0)
  H.near_all("moved", c:resolve(object, { component = "door" }).position, { 23, 0, 0 }, 1e-9)
end)

H.case("an object follows a character or a collider, until it is placed", function()
  local world, c = open()
  local other, cart = H.stand(world, 9, 0, 0), H.box(world, -1, 3, 19, 1, 4, 21)
  local object = world:add_object {}
  object:follow(other)
  other:teleport(0, 0, 12)
  H.near_all("character", c:resolve(object).position, { 0, 0, 12 }, 1e-9)
  object:follow(cart)
  cart:teleport(5, 3.5, 20)
  H.near_all("collider", { object:position() }, { 5, 3.5, 20 }, 1e-9)
  cart:teleport(5, 3.5, 20, 0, math.sin(0.4), 0, math.cos(0.4))
  H.near("turned with it", object:yaw(), 0.8, 1e-9)
  object:follow(nil)
  cart:teleport(9, 3.5, 20)
  H.near_all("left behind", { object:position() }, { 5, 3.5, 20 }, 1e-9)
  object:follow(cart)
  cart:remove()
  H.equal("its leader is gone", c:move_to(object):result(), "unknown_destination")
end)

H.case("the least path length wins, and not the least distance", function()
  local world, c = open(function(w) H.box(w, 2, 0, -10, 2.2, 4, 10) end)
  local found = c:resolve(W.points(world, { 4, 0, 0 }, { -9, 0, 0 }))
  H.equal("point", found.point, 2)
  H.equal("its cost", found.points[2].cost, 9)
  -- Round the end of the wall, some 0.35 m clear of it.
  local round = math.sqrt(1.65 ^ 2 + 10.35 ^ 2) + 0.9 + math.sqrt(1.45 ^ 2 + 10.35 ^ 2)
  H.near("the other's", found.points[1].cost, round, 0.5)
end)

H.case("of equal lengths the lowest index wins", function()
  local world, c = open()
  local ring = { { 5, 0, 0 }, { -3, 0, 4 }, { 0, 0, -5 }, { 4, 0, -3 } }
  for _ = 1, #ring do
    H.equal("point", c:resolve(W.points(world, { 9, 0, 0 }, table.unpack(ring))).point, 2)
    table.insert(ring, table.remove(ring, 1))
  end
end)

H.case("disabled points stay stored and are ignored, and all disabled is none", function()
  local world, c = open()
  local object = world:add_object {
    position = { 20, 0, 0 }, points = { { position = { -15, 0, 0 }, enabled = false }, { position = { 5, 0, 0 } } },
  }
  H.equal("the far one", c:resolve(object).point, 2)
  H.equal("why", c:resolve(object).points[1].rejected, "disabled")
  object:enable_point(2, false)
  H.equal("none", c:resolve(object).point, nil)
  H.near_all("the object", c:resolve(object).position, { 20, 0, 0 }, 1e-9)
  object:enable_point(1, true)
  H.equal("back again", c:resolve(object).point, 1)
  H.raises("index", function() object:enable_point(3, true) end, "no such point", "has 2")
  H.raises("index 0", function() object:enable_point(0, true) end, "no such point")
end)

H.case("a partial path is not a path", function()
  local world, c = open(function(w)
    W.pen(w, 6, 0, 2)
    W.pen(w, 0, 4, 0.3)
    H.box(w, -8, 0, -3, -2, 4, 3)
  end)
  local found = c:resolve(W.points(world, { 4.4, 0, 0 }, { 0, 0, 4 }, { -5, 0, 0 }, { -5, 4, 0 }, { 0, 0, -30 }))
  for i = 1, 4 do H.equal("point " .. i, found.points[i].rejected, "unreachable") end
  H.equal("point", found.point, 5)
end)

H.case("with every point unreachable so is the object, unless it falls back", function()
  local world, c = open(function(w) W.pen(w, 20, 0, 2) end)
  local def = { position = { 10, 0, 0 }, points = { { position = { 10, 0, 0 } } } }
  local strict = world:add_object(def)
  H.equal("reachable", c:resolve(strict).reachable, false)
  H.equal("length", c:resolve(strict).path_length, nil)
  H.equal("task", c:move_to(strict):result(), "unreachable")
  def.fallback_to_object = true
  local lenient = world:add_object(def)
  H.near_all("goal", c:resolve(lenient).position, { 10, 0, 0 }, 1e-9)
  H.equal("point", c:resolve(lenient).point, nil)
  H.equal("task", W.run(world, c:move_to(lenient)), "reached")
end)

H.case("the whole object to its bounds, a component to its place, and \"\" to its own", function()
  local world, c = open()
  local object = world:add_object {
    position = { 20, 1, 0 }, size = { 8, 2, 4 }, components = { lid = { position = { 1, 0, 2 } } },
  }
  H.near_all("bounds", c:resolve(object).position, { 16, 0, 0 }, 1e-6)
  H.near_all("component", c:resolve(object, { component = "lid" }).position, { 21, 1, 2 }, 1e-9)
  H.near_all("own", c:resolve(object, { component = "" }).position, { 20, 1, 0 }, 1e-9)
  object:move(20, 1, 0, math.pi / 2)
  H.near_all("turned", c:resolve(object).position, { 18, 0, 0 }, 1e-6)
end)

H.case("a solid object is reached at its side, and by another when the nearest is walled off", function()
  local world, c = open(function(w)
    H.box(w, 16, 0, -4, 24, 3, 4)
    H.box(w, 12, 0, -4, 16, 4, 4)
    H.box(w, -10.5, 0, -0.5, -9.5, 1, 0.5)
  end)
  local house = world:add_object { position = { 20, 1.5, 0 }, size = { 8, 3, 8 } }
  H.near("a side", math.abs(c:resolve(house).position[3]), 4, 1e-6)
  H.equal("house", W.run(world, c:move_to(house)), "reached")
  local chest = world:add_object { position = { -10, 0.5, 0 }, size = { 1, 1, 1 } }
  H.equal("inside the chest", W.run(world, c:move_to(chest, { component = "" })), "reached")
  H.within("distance", W.apart(c, -10, 0), 0.8, 1.5)
  c:teleport(0, 0, 0)
  H.equal("nearer than the hull allows", W.run(world, c:move_to(chest, { acceptance_radius = 0.1 })), "reached")
end)

H.case("already there, by a point and by the bounds", function()
  local world, c = open()
  local function there(def, radius)
    return c:resolve(world:add_object(def), { acceptance_radius = radius }).already_there
  end
  local function point(x, y) return { position = { 0, 0, 30 }, points = { { position = { x, y, -30 } } } } end
  local function bounds(gap, y) return { position = { gap + 2, y or 0, 0 }, size = { 4, 2, 4 } } end
  for _, case in ipairs { { 0.2, 1.5, 1.5 }, { 1.5, 1.5, 3 }, { 4, 4, 8 } } do
    local radius, by_point, by_bounds = table.unpack(case)
    H.equal("inside a point's", there(point(by_point - 0.01, 0), radius), true)
    H.equal("outside it", there(point(by_point + 0.01, 0), radius), false)
    H.equal("inside the bounds'", there(bounds(by_bounds - 0.01), radius), true)
    H.equal("outside it", there(bounds(by_bounds + 0.01), radius), false)
  end
  H.equal("within its height", there(point(0, 1.79)), true)
  H.equal("at just its height", there(point(0, 1.8)), true)
  H.equal("at just the radius", there(point(2.3, 0), 2.3), true)
  H.equal("a floor up", there(point(0, 1.81)), false)
  H.equal("a floor down", there(point(0, -1.81)), false)
  H.equal("bounds overhead", there(bounds(0, 2.81)), false)
end)

H.case("move_to then gives a finished task, and nothing moves", function()
  local world, c = open()
  local task = c:move_to(W.points(world, { 1.4, 0, 0 }))
  H.equal("at once", task:result(), "already_there")
  H.equal("event", H.names(H.events(world).task_finished), "already_there")
  world:step(30)
  H.near_all("position", { c:position() }, { 0, 0, 0 }, 1e-9)
end)

H.case("an unknown component or socket says what it may have meant", function()
  local world, c = open()
  local object = world:add_object { components = { door = { sockets = { handle = { 0, 1, 0 } } } } }
  local found, code, message = c:resolve(object, { component = "dor" })
  H.equal("found", found, nil)
  H.equal("code", code, "unknown_destination")
  H.contains("message", message, 'did you mean "door"')
  H.equal("socket", c:move_to(object, { component = "door", socket = "handel" }):result(), "unknown_destination")
  H.contains("event", H.events(world).task_finished[1].message, 'did you mean "handle"')
  H.raises("option", function() c:move_to(object, { radius = 1 }) end, 'unknown field "radius"')
  H.raises("radius", function() c:move_to(object, { acceptance_radius = -1 }) end, "negative")
  H.raises("point", function() world:add_object { points = { { 1, 2, 3 } } } end, "position")
  H.raises("size", function() world:add_object { size = { -1, 1, 1 } } end, "negative")
end)

local SKIPS_CLAIMED = [[
  rules.resolver {
    cost = function(c, point, path_length)
      if c:is_claimed(point) then return nil, "claimed" end
      return path_length
    end,
  }
]]

H.case("a pack's own resolver skips the points that others have claimed", function()
  local world, first = open(nil, SKIPS_CLAIMED)
  local second, third = H.stand(world, 0, 0, 1), H.stand(world, 0, 0, 2)
  local bench = W.points(world, { 10, 0, 0 }, { 10, 0, 8 })
  local tasks = { first:move_to(bench), second:move_to(bench) }
  H.equal("why", second:resolve(bench).points[1].rejected, "claimed")
  H.equal("none left", third:move_to(bench):result(), "unreachable")
  for _, task in ipairs(tasks) do H.equal("result", W.run(world, task), "reached") end
  H.within("first", W.apart(first, 10, 0), 0, 1.5)
  H.within("second", W.apart(second, 10, 8), 0, 1.5)
  H.equal("still claimed", third:resolve(bench).reachable, false)
  first:teleport(-20, 0, 0)
  H.equal("free again", third:resolve(bench).point, 1)
end)

H.case("a reloaded resolver turns a running task round", function()
  local world, c = open()
  local task = c:move_to(W.points(world, { 10, 0, 0 }, { -20, 0, 0 }))
  world:step(30)
  assert(H.reload(world, 'rules.extends "base" rules.resolver { cost = function(_, point) return -point.index end }'))
  H.equal("result", W.run(world, task), "reached")
  H.within("distance", W.apart(c, -20, 0), 0, 1.5)
end)

H.case("a broken resolver fails the task, and names its line", function()
  for source, cause in pairs {
    ["cost = function() error 'no cost' end"] = "no cost",
    ["resolve = function() return 7 end"] = "must be a table",
    ["resolve = function(c) return { position = c.position, point = 9 } end"] = "`point`",
    ["cost = function() while true do end end"] = "",
  } do
    local world, c = open(nil, ("rules.resolver { %s }"):format(source))
    local object = W.points(world, { 10, 0, 0 })
    H.contains("resolve", select(2, c:resolve(object)), "pack.lua:1:", cause)
    H.equal("task", c:move_to(object):result(), "move_failed")
    H.equal("reported once", #H.events(world).script_error, 1)
  end
  H.contains("typo", H.refusal 'rules.extends "base" rules.resolver { cots = type }', 'did you mean "cost"')
end)

H.case("a pack that extends nothing has the resolver too, and can replace a part of it", function()
  for source, point in pairs { [""] = 1, ["rules.resolver { cost = function(_, p) return -p.index end }"] = 2 } do
    local world = H.world_from('rules.gait "Go" {} ' .. source)
    H.box(world, -12, -1, -12, 12, 0, 12)
    assert(world:build_navmesh())
    local c, object = H.stand(world, 0, 0, 0), W.points(world, { 4, 0, 0 }, { -9, 0, 0 })
    H.equal("point", c:resolve(object).point, point)
    H.equal("result", W.run(world, c:move_to(object)), "reached")
  end
end)

H.case("a rule measures a path", function()
  local world, c = open(function(w) W.pen(w, 20, 0, 2) end, [[
    rules.state "Ask" { enter = function(c)
      c:emit("lengths", { open = c:path_length(rules.vec3(3, 0, 4)), shut = c:path_length(rules.vec3(20, 0, 0)) })
    end }
  ]])
  assert(c:request "Ask")
  local event = H.events(world).notify[1]
  H.equal("open", event.open, 5)
  H.equal("shut", event.shut, nil)
end)

local function statue(world)
  return world:add_object {
    position = { 20, 0, 0 }, yaw = math.pi / 2, acceptance_radius = 0.4,
    components = {
      arm = { position = { 1, 0, 0 }, sockets = { hand = { 2, 0, 0 } } }, leg = { position = { 0, 0, 1 } },
    },
  }
end

local HAND = { component = "arm", socket = "hand" }

H.case("an object's own radius stands between the task's and the pack's", function()
  local world = W.world "base"
  local c, object = H.stand(world, 0, 0, 0), statue(world)
  H.equal("the object's", c:resolve(object).acceptance_radius, 0.4)
  H.equal("the task's", c:resolve(object, { acceptance_radius = 3 }).acceptance_radius, 3)
  H.equal("the pack's", c:resolve(world:add_object {}).acceptance_radius, 1.5)
  H.equal("result", W.run(world, c:move_to(object)), "reached")
  H.within("distance", W.apart(c, 20, 0), 0.3, 0.4)
  H.raises("none", function() world:add_object { acceptance_radius = 0 } end, "above 0")
  H.raises("too wide", function() world:add_object { acceptance_radius = 1e6 } end, "100000")
end)

H.case("a component moves with its sockets, a socket alone, and a task follows", function()
  local world = W.world "base"
  local c, object = H.stand(world, 0, 0, 0), statue(world)
  local function at(what, options, want) H.near_all(what, c:resolve(object, options).position, want, 1e-9) end
  object:move_component("arm", 4, 0, 0)
  at("the arm", { component = "arm" }, { 20, 0, -4 })
  at("its hand", HAND, { 20, 0, -5 })
  at("the leg", { component = "leg" }, { 21, 0, 0 })
  local task = c:move_to(object, HAND)
  world:step(60)
  object:move_socket("arm", "hand", -6, 0, 0)
  at("the arm again", { component = "arm" }, { 20, 0, -4 })
  H.equal("result", W.run(world, task), "reached")
  H.within("distance", W.apart(c, 20, 6), 0, 0.4)
  H.raises("a typo", function() object:move_socket("arm", "hnad", 0, 0, 0) end, 'did you mean "hand"')
  H.raises("no name", function() object:move_component("", 0, 0, 0) end, "no name")
  H.raises("a socket carried too far", function() object:move_component("arm", -1e9, 0, 0) end, "socket")
  at("after the refusals", { component = "arm" }, { 20, 0, -4 })
end)

H.case("moved components are hashed, saved and recorded", function()
  local world, path = W.world "base", H.temp_path "statue.lope"
  local c, object = H.stand(world, 0, 0, 0), statue(world)
  local unmoved, before = world:hash(), world:save()
  object:move_socket("arm", "hand", 3, 0, 0)
  local moved, after = world:hash(), world:save()
  H.equal("the hash stays", moved == unmoved, false)
  assert(world:restore(before))
  H.equal("put back", world:hash(), unmoved)
  assert(world:restore(after))
  H.equal("moved again", world:hash(), moved)
  assert(world:record(path))
  c:move_to(object, HAND)
  for tick = 1, 60 do
    object:move_component("arm", tick / 10, 0, 0)
    world:step()
  end
  statue(world):move_socket("arm", "hand", 0, 1, 0)
  world:step()
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("replayed", replay:world():hash(), world:hash())
end)

H.finish()
