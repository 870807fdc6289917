-- A character's up: who sets it, how its frame turns, and what the host and rules see of that.
package.path = "tests/scenarios/?.lua;examples/planets/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local R = require "support.rotations"
local lope = require "lope"
local planets = require "planets"

local FORWARD = { move = { 0, 1 }, yaw = 0 }
local X, Y, Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }

local function middle_of(c) return R.along({ c:position() }, { c:up() }, c:height() / 2) end
local function is_up(c, up, slack) H.near_all("up", { c:up() }, R.unit(up), slack or 1e-6) end
local function weightless(changes, more) return H.world(changes or { gravity = 0 }, more) end

local function add_planet(world, center, radius)
  world:add_sphere { center = center, radius = radius }
  return world:add_volume { center = center, radius = radius + 5, up = "out" }
end

-- Turning

H.case("a spawn's frame is +Y turned by the shortest arc, and its commands and rotation go by that", function()
  for _, up in ipairs { Y, { 3, 0, 0 }, { 1, -2, 3 }, { 0, -1, 0 } } do
    local world, frame = H.world(), R.from_y(up)
    world:add_box { center = R.rotate(frame, { 0, -1, 0 }), size = { 50, 2, 50 }, rotation = frame }
    local c = world:spawn { up = up, yaw = 1 }
    is_up(c, up, 1e-15)
    H.near_all("the frame", { c:frame() }, frame, 1e-15)
    H.near_all("the rotation", { c:rotation() }, R.multiply(frame, R.about(Y, 1)), 1e-7)
    H.drive(world, c, 60, FORWARD)
    H.near_all("the place", { c:position() }, R.rotate(frame, { 0, 0, -4 }), 1e-3)
    H.near_all("the ground's normal", c:snapshot().ground_normal, R.unit(up), 1e-6)
    for yaw = 1, 20 do
      c:set_velocity(R.rotate(frame, { math.sin(yaw), 0, math.cos(yaw) }))
      H.equal("grounded, after a level push", c:grounded(), true)
    end
  end
end)

H.case_at_rates("it turns by the shortest arc, about its middle, at the motor's rate", function(rate)
  for degrees, motor in pairs { [720] = {}, [90] = { up_turn_rate_deg = 90 } } do
    motor.gravity, motor.tick_rate = 0, rate
    local world = H.world(motor)
    local c = world:spawn { position = { 100, 5, -30 } }
    c:set_up(2, 0, 0)
    is_up(c, Y, 0)
    for tick = 1, rate + 1 do
      world:step()
      local angle = math.rad(math.min(degrees * tick / rate, 90))
      is_up(c, { math.sin(angle), math.cos(angle), 0 })
      H.near_all("the middle", middle_of(c), { 100, 5.9, -30 }, 1e-6)
    end
  end
end)

H.case("a foot that swings down in a turn stops on a one-way top", function()
  local world = weightless()
  world:add_box { center = { 0, -0.1, 0 }, size = { 9, 0.2, 9 }, one_way = true }
  local c = world:spawn { position = { 0, 0.06, 0 }, up = { 1, 2, 0 } }
  c:set_velocity(0, 0.01, 0)
  c:set_up(0, 1, 0)
  world:step(20)
  is_up(c, Y)
  H.within("the feet", select(2, c:position()), -1e-3, 0.03)
end)

H.case("a reversal is a half turn about the frame's Z, and two leave no trace", function()
  local world = weightless()
  local c, sideways = world:spawn { yaw = 1 }, world:spawn { up = Z }
  c:set_up(0, -1, 0)
  sideways:set_up(0, 0, -1)
  world:step(15)
  H.near_all("the frame's Z", R.rotate({ c:frame() }, Z), Z, 1e-12)
  H.near_all("the other's", R.rotate({ sideways:frame() }, Z), { 0, -1, 0 }, 1e-12)
  is_up(c, { 0, -1, 0 }, 1e-12)
  c:set_up(Y)
  world:step(15)
  H.near_all("the frame", { c:frame() }, R.NONE, 0)
end)

H.case("what is drawn turns between ticks, and a body in the air keeps its way through the world", function()
  local world = weightless { gravity = 0, air_acceleration = 0 }
  local c = world:spawn {}
  c:set_velocity(1, 2, 3)
  c:set_up(X)
  world:update(2.5 / 60)
  H.near_all("drawn", { c:render_frame() }, R.about(Z, -math.rad(18)), 1e-4)
  H.near_all("with the facing", { c:render_rotation() }, { c:render_frame() }, 1e-12)
  H.near_all("the velocity", { c:velocity() }, { 1, 2, 3 }, 1e-5)
end)

H.case("it waits where there is no room, and is eased off a wall where there is", function()
  for _, rate in ipairs { 720, 1e9 } do
    local world = H.world { up_turn_rate_deg = rate }
    H.floor(world)
    H.box(world, -2, 0, -5, -0.4, 5, 5)
    local wall = H.wall(world, 0.4, -5, 0.4, 5)
    H.box(world, -50, 5, -50, 50, 6, 50)
    local c = H.stand(world, 0, 0, 0)
    c:set_up(0, -1, 0)
    H.equal("stuck", H.drive(world, c, 60).count.stuck, 0)
    H.within("up, in the shaft", select(2, c:up()), 0.98, 1)
    wall:remove()
    world:step(90)
    is_up(c, { 0, -1, 0 })
    H.near("on the ceiling", select(2, c:position()), 5, 1e-6)
  end
end)

H.case("reset_up gives a spawn's frame at once, about the feet", function()
  local world = weightless()
  local c = world:spawn { position = { 1, 2, 3 }, up = X }
  c:set_up(Z)
  world:step(20)
  c:teleport(1, 2, 3)
  for _, up in ipairs { { 1, 1, 0 }, Y } do
    c:reset_up(up)
    H.near_all("the frame", { c:frame() }, R.from_y(up), 1e-15)
    world:step(5)
    H.near_all("the place", { c:position() }, { 1, 2, 3 }, 1e-12)
  end
end)

H.case("in a side-scroller, right stays right on the screen", function()
  for _, pack in ipairs { "modern_platformer", "retro_platformer" } do
    local world <close> = assert(lope.new_world { rules = pack })
    H.floor(world)
    H.box(world, -60, 6, -60, 60, 7, 60)
    local c, born_over = world:spawn {}, world:spawn { position = { 0, 6, 0 }, up = { 0, -1, 0 } }
    H.within("spawned upside down", H.drive(world, born_over, 30, { move = { 1, 0 } }).dx, 0.5, 10)
    for _, up in ipairs { -1, 1 } do
      c:set_up(0, up, 0)
      local x = c:position()
      H.drive(world, c, 90, function()
        H.within("the middle goes on to the right", middle_of(c)[1], x, 60)
        x = middle_of(c)[1]
        return { move = { 1, 0 } }
      end)
      H.near_all("the place", { select(2, c:position()) }, { up < 0 and 6 or 0, 0 }, 1e-6)
      H.near_all("the way it faces", R.rotate({ c:rotation() }, { 0, 0, -1 }), X, 1e-6)
    end
  end
end)

-- Volumes

H.case("holding forward for ten laps of a planet stays on one great circle, grounded in every tick", function()
  local center = { 300, -20, 50 }
  for _, try in ipairs { { up = Y, yaw = 0 }, { up = { 1, -2, 3 }, yaw = 1, foot = "flat" } } do
    local world, up = H.world { speed = 8, foot = try.foot }, R.unit(try.up)
    add_planet(world, center, 10)
    local c = world:spawn { position = R.along(center, up, 10), up = up }
    world:step(10)
    local axis, angle = R.cross({ c:up() }, R.rotate(R.multiply({ c:frame() }, R.about(Y, try.yaw)), { 0, 0, -1 })), 0
    c:command { move = { 0, 1 }, yaw = try.yaw }
    while angle < 20 * math.pi do
      world:step()
      local out = R.along({ c:position() }, center, -1)
      angle, up = angle + math.asin(R.dot(R.cross(up, R.unit(out)), axis)), R.unit(out)
      assert(c:grounded() and world:tick() < 5000, "it left the ground, or slowed down")
      H.near("off the circle", R.dot(out, axis), 0, 1e-3)
      H.near("off the surface", R.length(out), 10, 0.005)
    end
  end
end)

H.case("the smallest volume decides, and on leaving the last it turns back to the up that it was given", function()
  local world = weightless()
  local turned = world:add_volume { center = { 10, 0, 0 }, size = { 4, 4, 4 }, up = Y, rotation = R.about(X, 1) }
  local shell = world:add_volume { center = { 0, 0, 0 }, radius = 30, up = "in" }
  world:add_volume { center = { 10, 0, 0 }, size = { 3, 3, 3 } }
  H.equal("info", shell:info().up, "in")
  H.near_all("info", turned:info().up, Y, 0)
  local c = world:spawn { position = { 10, 0, 0 } }
  c:set_up(0, 0, -1)
  world:step(30)
  is_up(c, { 0, math.cos(1), math.sin(1) })
  turned:remove()
  world:step(30)
  is_up(c, R.along({ 0, 0, 0 }, middle_of(c), -1))
  c:teleport(50, 0, 0)
  world:step(30)
  is_up(c, { 0, 0, -1 })
end)

H.case("at the very centre of a planet's volume it keeps the up that it had", function()
  for _, kind in ipairs { "out", "in" } do
    local world = weightless()
    world:add_volume { center = { 1, 2, 3 }, radius = 9, up = kind }
    local by_feet, by_middle = world:spawn { position = { 1, 2, 3 }, up = X }, world:spawn { position = { 1, 1.1, 3 } }
    world:step(20)
    is_up(by_feet, X)
    is_up(by_middle, Y)
  end
end)

H.case("one who stands on a ship's deck keeps its place through a whole roll", function()
  local world = H.world()
  local deck = world:add_box { center = { 0, -0.5, 0 }, size = { 10, 1, 10 } }
  world:add_volume { center = { 0, 3, 0 }, size = { 10, 6, 10 }, up = Y, parent = deck }
  local c, rotation = H.stand(world, 2, 0, 1), nil
  for tick = 1, 360 do
    rotation = R.multiply(R.about(Y, tick / 200), R.about(Z, math.rad(tick)))
    deck:move({ tick / 30, -0.5, 0 }, rotation)
    world:step()
    H.equal("grounded", c:grounded(), true)
    is_up(c, R.rotate(rotation, Y))
    local on_deck = R.rotate(R.inverse(rotation), R.along({ c:position() }, { deck:position() }, -1))
    H.near_all("on the deck", on_deck, { 2, 0.5, 1 }, 1e-3)
  end
  H.near_all("its facing", R.rotate({ c:rotation() }, Z), R.rotate(rotation, Z), 1e-3)
end)

H.case("a planet's sea is swum round, at one depth", function()
  local world <close> = assert(lope.new_world {})
  add_planet(world, { 0, 0, 0 }, 8)
  world:add_volume { radius = 11, water = true }
  local c = world:spawn { position = { 10, 0, 0 }, up = X }
  H.drive(world, c, 120, FORWARD)
  local depth = R.length { c:position() }
  H.within("the way", H.drive(world, c, 400, FORWARD).path, 10, 40)
  H.equal("the motion", c:motion(), "swim")
  H.near("the depth", R.length { c:position() }, depth, 0.01)
end)

H.case("the example leads up its wall, round the large planet, and by its shafts to the small one and back", function()
  local world <close> = assert(lope.new_world { rules = "examples/planets" })
  planets.build(world, {})
  local c = world:spawn { position = planets.start.position }
  local function check_on(planet)
    H.near("from the centre", R.length(R.along({ c:position() }, planet.center, -1)), planet.radius, 0.01)
  end
  H.drive(world, c, 600, { move = { 0, 1 }, yaw = planets.start.yaw })
  check_on(planets.large)
  local large, small = planets.large, planets.small
  for _, trip in ipairs { { large, { 2, 0, -6.8 }, small }, { small, { -2, 0, 3.6 }, large } } do
    c:reset_up(trip[2])
    c:teleport(R.along(trip[1].center, trip[2], 1))
    H.drive(world, c, 180)
    check_on(trip[3])
  end
end)

-- Rules, and other characters

H.case("a rule is in its character's frame, and its vars, events and drifts are the world's", function()
  local world = weightless(nil, [[
    rules.vars { kept = rules.vec3(0, 0, 0), sky = rules.vec3(0, 1, 0), given = rules.vec3(0, 0, 0) }
    rules.state "Look" { enter = function(c)
      c.vars.kept = c.position
      c:set_drift("wind", c.up)
      c:emit("seen", {
        place = c.position, height = c.position.y, up_y = c.up.y, sky_y = c.vars.sky.y, given_y = c.vars.given.y,
        world_x = c:to_world(c.position).x, x_up = c:from_world(rules.vec3(1, 0, 0)).y,
      })
    end }
    rules.state "Turn" { enter = function(c) c.up = c.forward end }
  ]])
  local c = world:spawn { position = { 5, 6, 7 }, up = X }
  assert(c:request("Look", { given = { 3, 0, 0 } }))
  local seen = H.events(world).notify[1]
  H.near_all("the event", seen.place, { 5, 6, 7 }, 1e-12)
  H.near_all("the var", { c:var "kept" }, { 5, 6, 7 }, 1e-12)
  H.near_all("numbers", { seen.height, seen.up_y, seen.sky_y, seen.given_y, seen.world_x, seen.x_up },
    { 5, 1, 1, 3, 5, 1 }, 1e-12)
  assert(c:request "Turn")
  world:step(60)
  is_up(c, { 0, 0, -1 })
  H.near_all("the drift", middle_of(c), { 6.9, 6, 7 }, 1e-5)
end)

H.case("solid characters block each other, and see each other, whichever way up each is", function()
  local world = H.world(nil, [[rules.tags { "Foe" }
    rules.state "Look" { enter = function(c)
      local foe = c:nearest("Foe", 9)
      c:emit("seen", { center = foe.center, forward = foe.forward })
    end }]])
  H.floor(world)
  H.box(world, -2, 0, -9, -1, 5, 9)
  local on_wall = world:spawn { position = { -1, 1, 0 }, up = X, solid = true }
  local walker = world:spawn { position = { 0.2, 0, 3 }, solid = true }
  on_wall:add_tag "Foe"
  H.near("the walker stops at its side", H.drive(world, walker, 90, FORWARD).z, 0.61, 1e-3)
  assert(walker:request "Look")
  local seen = H.events(world).notify[1]
  H.near_all("its centre", seen.center, { -0.1, 1, 0 }, 1e-6)
  H.near_all("its forward", seen.forward, { 0, 0, -1 }, 1e-6)
  walker:command {}
  H.near("and it at the walker's", H.drive(world, on_wall, 30, { move = { 0, -1 } }).z, 0, 1e-3)
end)

H.case("only an upright character finds its way, even one that has been round a corner of the sky", function()
  local world = H.world()
  H.box(world, -9, -1, -9, 9, 0, 9)
  assert(world:build_navmesh())
  local c, goal = H.stand(world, 3, 0, 0), world:add_object { position = { -5, 0, 5 } }
  local task = c:move_to(goal)
  c:set_up(0.2, 1, 0)
  world:step(2)
  H.equal("a running task", task:result(), "unreachable")
  H.equal("a new one", c:move_to(goal):result(), "unreachable")
  H.equal("resolved", c:resolve(goal).reachable, false)
  for _, up in ipairs { { 0, 1, 0.5 }, Y } do
    c:set_up(up)
    world:step(10)
  end
  H.within("the frame's twist", math.abs((select(2, c:frame()))), 0.01, 0.1)
  task = c:move_to(goal)
  world:step(240)
  H.equal("upright again", task:result(), "reached")
end)

-- Going back, and over a network

local function tour(world)
  planets.build(world, {})
  local c = world:spawn { position = planets.start.position, up = { 0.1, 1, 0 }, solid = true }
  c:command { move = { 0.05, 1 }, yaw = planets.start.yaw }
  return c
end

H.case("saves, copies, reloads and recordings carry the frame, in the middle of a turn too", function()
  local path = H.temp_file("up.recording", "")
  local world = H.world()
  assert(world:record(path))
  local c = tour(world)
  c:reset_up(0, 1, 0.1)
  c:set_up(Y)
  repeat world:step() until c:up() < -0.5
  local save, own, copy, frame = world:save(), c:save(), world:copy(), { c:frame() }
  world:step(300)
  local hash = world:hash()
  assert(world:stop_recording())
  for _, go_back in ipairs {
    function() return world:rewind(copy) end, function() return world:restore(save) and world:reload() end,
  } do
    assert(go_back())
    world:step(300)
    H.equal("the hash", world:hash(), hash)
  end
  H.near_all("in another world", { assert(H.world():spawn_saved(own)):frame() }, frame, 0)
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do H.equal("a difference", replay:difference(), nil) end
  H.equal("the replay's hash", replay:world():hash(), hash)
end)

H.case("a client predicts its way round a planet, and sees another's", function()
  local game = N.game { rules = "action_rpg", build = function(world) planets.build(world, {}) end }
  local walker, watcher = game:join { position = planets.start.position }, game:join { position = { -3, 0, 222 } }
  game:run(1.5)
  walker.hero:command { move = { 0, 1 }, yaw = planets.start.yaw }
  game:run(7)
  local seen = N.copy_of(watcher, walker.body)
  is_up(seen, R.along({ seen:position() }, planets.large.center, -1), 0.03)
  local predicted = walker.hero:predict(1, 1)[1]
  game:run(1)
  H.near_all("predicted", predicted.position, { walker.hero:position() }, 0.1)
  walker.hero:command {}
  game:run(1.5)
  H.equal("they agree", game:agrees(walker), true)
  H.equal("corrections", #N.only(walker.events, "corrected"), 0)
  H.near_all("the other's place", { seen:position() }, { walker.body:position() }, 0.005)
  H.near_all("its forward", R.rotate({ seen:rotation() }, Z), R.rotate({ walker.body:rotation() }, Z), 0.02)
end)

-- Bad input

H.case("an up that is zero or not a number is refused, and nothing changes", function()
  local world = H.world(nil, 'rules.state "Lose" { enter = function(c) c.up = c.up * 0 end }')
  local c = world:spawn { up = { 1e300, 0, 1e300 } }
  local hash = world:hash()
  for _, up in ipairs { { 0, 0, 0 }, { 0, 0 / 0, 0 }, { math.huge, 0, 0 } } do
    H.raises("set_up", function() c:set_up(up) end, "up")
    H.raises("reset_up", function() c:reset_up(up) end, "up")
    H.raises("spawn", function() world:spawn { up = up } end, "up")
    H.raises("add_volume", function() world:add_volume { up = up } end, "up")
  end
  H.raises("a word", function() world:add_volume { up = "outward" } end, '"out" or "in", not "outward"')
  H.equal("the hash", world:hash(), hash)
  c:request "Lose"
  H.contains("a rule's", H.events(world).script_error[1].message, "pack.lua:", "c.up must be a direction")
  world:step()
  is_up(c, { 1, 0, 1 })
  H.contains("a rate of 0", H.refusal 'rules.extends "base" rules.motor { up_turn_rate_deg = 0 }', "up_turn_rate_deg")
end)

H.finish()
