-- Characters and colliders that have a mass, beside the least engine that could answer them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local near, equal, within = H.near, H.equal, H.within

local GRIP = 0.5 * 9.81 -- the deceleration of a crate on the floor

--- A floor, and bodies that slide along X by the impulses that they are given.
local Yard = {}
Yard.__index = Yard

local function yard(rate, motor, options)
  options = options or {}
  options.tick_rate = rate
  local world = H.world_from(('rules.extends "base" rules.motor { %s }'):format(motor or ""), options)
  H.floor(world)
  return setmetatable({ world = world, rate = world:tick_rate(), bodies = {}, count = {} }, Yard)
end

--- `def` has the collider's options. `body` may have its `speed`, its `grip`, and `late` to answer a tick late.
function Yard:add(shape, def, body)
  body.collider, body.mass, body.speed = self.world["add_" .. shape](self.world, def), def.mass, body.speed or 0
  body.x, body.y, body.z = table.unpack(def.center)
  body.given, body.waiting = 0, 0
  self.bodies[#self.bodies + 1] = body
  return body
end

function Yard:crate(mass, x, body)
  body = body or {}
  body.grip = body.grip or GRIP
  return self:add("box", { center = { x, 0.5, body.z or 0 }, mass = mass }, body)
end

function Yard:step(ticks, after_each)
  for _ = 1, ticks or 1 do
    for _, body in ipairs(self.bodies) do
      local slowing = math.min(math.abs(body.speed), (body.grip or 0) / self.rate)
      body.speed = body.speed - (body.speed > 0 and slowing or -slowing)
      body.x = body.x + body.speed / self.rate
      body.collider:move(body.x, body.y, body.z)
      body.given = 0
    end
    self.world:step()
    self.events = H.events(self.world)
    for kind, list in pairs(self.events) do self.count[kind] = (self.count[kind] or 0) + #list end
    for _, body in ipairs(self.bodies) do
      for _, push in ipairs(self.events.pushed) do
        if push.collider == body.collider then body.given = body.given + push.impulse[1] end
      end
      body.speed = body.speed + (body.deaf and 0 or body.late and body.waiting or body.given) / body.mass
      body.waiting = body.given
    end
    if after_each then after_each() end
  end
end

--- The least and the greatest of a second's speeds along X, by the snapshot and by the ground that is covered.
function Yard:pace(c)
  local least, most, last = math.huge, 0, c:position()
  self:step(self.rate, function()
    local x, speed = c:position(), c:velocity()
    least, most = math.min(least, speed, (x - last) * self.rate), math.max(most, speed, (x - last) * self.rate)
    last = x
  end)
  return least, most
end

local function walker(y, position)
  local c = y.world:spawn { position = position }
  c:command(H.toward(0))
  return c
end

H.case_at_rates("behind a crate the walker settles near its own pace", function(rate)
  for _, case in ipairs { { 1 }, { 5 }, { 20 }, { 50 }, { 1, true }, { 20, true } } do
    local y = yard(rate)
    y:crate(case[1], 2, { late = case[2] })
    local c = walker(y)
    y:step(3 * rate)
    local least, most = y:pace(c)
    local what = ("behind %g kg%s"):format(case[1], case[2] and ", answered late" or "")
    within(what, least, 3.7, 4)
    within(what .. ", the variation", most / least - 1, 0, 0.049)
    if not case[2] then equal(what .. ", bumps", y.count.bumped, 1) end
  end
end)

H.case("two crates side by side are both pushed", function()
  local y = yard()
  local left, right = y:crate(20, 2, { z = -0.5 }), y:crate(20, 2, { z = 0.5 })
  local c = walker(y)
  y:step(180)
  within("pace", y:pace(c), 3.7, 4)
  near("the gap between them", left.x - right.x, 0, 0.1)
end)

H.case_at_rates("what is too heavy stays, and takes the whole force", function(rate)
  local y = yard(rate)
  local crate, c = y:crate(2000, 2), walker(y)
  y:step(3 * rate)
  within("moved", crate.x - 2, 0, 0.005)
  near("force", crate.given * rate, 400, 0.01)
  equal("speed", c:velocity(), 0)
  near("where", y.events.pushed[1].position[1], crate.x - 0.5, 1e-3)
end)

H.case("a greater push_force moves it, and none moves nothing", function()
  local y = yard(60, "push_force = 20000")
  y:crate(2000, 2)
  local c = walker(y)
  y:step(180)
  within("pace", y:pace(c), 3.7, 4)
  y = yard(60, "push_force = 0")
  local crate = y:crate(20, 0.81)
  walker(y)
  y:step(120)
  near("the crate", crate.x, 0.81, 0.05)
end)

H.case("a crate that the host never moves is a wall", function()
  for _, mass in ipairs { 1, 20, 2000 } do
    local y = yard()
    y:crate(mass, 2, { deaf = true })
    local c = walker(y)
    y:step(120)
    near("x", c:position(), 1.19, 1e-4)
    equal("speed", c:velocity(), 0)
    equal("stuck", y.count.stuck, nil)
  end
end)

H.case_at_rates("a ball shares its momentum with a body by their masses", function(rate)
  for _, mass in ipairs { 1, 70, 500 } do
    for _, speed in ipairs { 0.5, 5, 60 } do
      local y = yard(rate)
      local c = H.stand(y.world, 0, 0, 0)
      local ball = y:add("sphere", { center = { -1.2, 1, 0 }, radius = 0.4, mass = mass }, { speed = speed })
      repeat y:step() until ball.given ~= 0 or ball.x > 2
      local shared = mass * speed / (mass + 70)
      near(("the body, after %g kg at %g m/s"):format(mass, speed), c:velocity(), shared, 0.01 * shared)
      near("the ball", ball.speed, shared, 0.01 * shared)
      within("the shove", c:position(), 0, 1.01 * shared / rate)
      near("the bump's speed", y.events.bumped[1].speed, speed, 0.01 * speed)
    end
  end
end)

H.case("momentum is kept from first to last where nothing else acts", function()
  for _, mass in ipairs { 1, 70, 500 } do
    for _, speeds in ipairs { { 8, 0 }, { 0, -8 }, { 3, -5 } } do
      local y = yard(60, "gravity = 0, air_acceleration = 0")
      local c = y.world:spawn { position = { 0, 5, 0 } }
      c:set_velocity(speeds[2], 0, 0)
      local box = y:add("box", { center = { -2, 6, 0 }, mass = mass }, { speed = speeds[1] })
      y:step(120)
      local before = mass * speeds[1] + 70 * speeds[2]
      near("momentum", mass * box.speed + 70 * c:velocity(), before, 1e-3 * math.abs(before))
      within("they part", c:velocity() - box.speed, -1e-4, 1)
      equal("pushes at the end", #y.events.pushed, 0)
    end
  end
end)

H.case("an overlap gives pushes until the host has cleared it", function()
  local y = yard()
  local c = H.stand(y.world, 0, 0, 0)
  local box = y:crate(1, -1.5, { speed = 12, grip = 0, deaf = true })
  repeat y:step() until box.x > -0.7
  box.speed = 0
  y:step(30, function() within("the push", box.given, -2, -0.05) end)
  within("the shove", c:position(), 0, 0.03)
  box.deaf, box.grip = false, GRIP
  y:step(180)
  equal("pushes once it is clear", #y.events.pushed, 0)
  within("the gap", c:position() - box.x - 0.8, 0, 0.05)
  equal("stuck", y.count.stuck, nil)
end)

H.case("a body cannot walk on into what overlaps it, but can walk out", function()
  local y = yard()
  local c = H.stand(y.world, 0, 0, 0)
  y:crate(1, 0.7, { deaf = true })
  c:command(H.toward(0))
  y:step(60)
  near("x", c:position(), 0, 0.01)
  c:command(H.toward(180))
  y:step(60)
  near("x, having left", c:position(), -3.8, 0.1)
end)

H.case("a boulder stops at a body that has a wall behind it, and crushes nobody", function()
  for _, deaf in ipairs { false, true } do
    local y = yard()
    H.box(y.world, 0.5, 0, -5, 1, 3, 5)
    local c = H.stand(y.world, 0, 0, 0)
    local boulder = y:add("box", { center = { -3, 1, 0 }, size = { 2, 2, 2 }, mass = 5000 }, { speed = 6, deaf = deaf })
    y:step(120, function() within("x", c:position(), -1, 0.191) end)
    if not deaf then within("the boulder", boulder.x, -2.5, -1.1) end
    equal("crushed", y.count.crushed, nil)
    equal("stuck", y.count.stuck, nil)
    equal("grounded", c:grounded(), true)
  end
end)

H.case("a crate that falls on a head rests there", function()
  local world = yard().world
  local c = H.stand(world, 0, 0, 0)
  local crate, height, speed = world:add_box { center = { 0, 4, 0 }, mass = 200 }, 4, 0
  for _ = 1, 180 do
    speed = speed - 9.81 / 60
    height = height + speed / 60
    crate:move(0, height, 0)
    world:step()
    local events = H.events(world)
    equal("crushed", #events.crushed + #events.stuck, 0)
    for _, push in ipairs(events.pushed) do speed = speed + push.impulse[2] / 200 end
  end
  near("its underside", height - 0.5, 1.8, 0.05)
  H.near_all("the body", { c:position() }, { 0, 0, 0 }, 1e-6)
end)

H.case("ground with a mass carries a body, but not into a ceiling", function()
  local world = yard().world
  local lift = world:add_box { center = { 0, 0.5, 0 }, size = { 3, 1, 3 }, mass = 300 }
  H.box(world, -5, 3.3, -5, 5, 4, 5)
  local c = H.stand(world, 0, 1, 0)
  world:before_tick(function() lift:move(0, math.min(select(2, lift:position()) + 1 / 60, 1.2), 0) end)
  local run = H.drive(world, c, 90)
  near("height", run.y, 1.5, 0.03)
  equal("crushed or stuck", run.count.crushed + run.count.stuck, 0)
  within("pushed down", run.events.pushed[#run.events.pushed].impulse[2], -1e4, -20)
end)

H.case_at_rates("standing gives the body's weight, and a landing its momentum", function(rate)
  for _, mass in ipairs { 20, 500 } do
    local world = yard(rate, "mass = 80").world
    local crate = world:add_box { center = { 0, 0.5, 0 }, mass = mass }
    local c = world:spawn { position = { 0.2, 3, 0 } }
    local pushes, total = H.drive(world, c, 2 * rate).events.pushed, 0
    for _, push in ipairs(pushes) do total = total + push.impulse[2] end
    near("all that gravity gave it in two seconds", total, -80 * 19.62 * 2, 3)
    within("the landing", -pushes[1].impulse[2], 0.9 * 8.86 * 80 * mass / (80 + mass), 80 * 9.6)
    equal("collider", pushes[#pushes].collider, crate)
    H.near_all("weight", pushes[#pushes].impulse, { 0, -80 * 19.62 / rate, 0 }, 1e-3)
    H.near_all("place", pushes[#pushes].position, { 0.2, 1, 0 }, 1e-3)
  end
end)

H.case("a child is part of its parent's body, whose rider cannot push it along", function()
  local world = yard().world
  local raft = world:add_box { center = { 0, 0.1, 0 }, size = { 4, 0.2, 4 }, mass = 100 }
  world:add_box { parent = raft, center = { 2, 1, 0 }, size = { 0.2, 2, 4 } }
  for _, push in ipairs(H.drive(world, H.stand(world, 0, 0.2, 0), 60, H.toward(0)).events.pushed) do
    equal("from the deck", push.impulse[1], 0)
  end
  local outside = H.stand(world, 4, 0, 0)
  local pushes = H.drive(world, outside, 60, H.toward(180)).events.pushed
  equal("from outside", pushes[#pushes].collider, raft)
  near("force", pushes[#pushes].impulse[1] * 60, -400, 0.01)
end)

H.case("a heap of more things than the solver lists leaves the body where it is", function()
  local world = yard().world
  local c = H.stand(world, 0, 0, 0)
  for i = 1, 60 do
    world:add_sphere { center = { 0.3 * math.cos(i), 0.4 + i / 60, 0.3 * math.sin(i) }, radius = 0.1, mass = 0.05 }
  end
  local run = H.drive(world, c, 10)
  within("moved", run.path, 0, 0.01)
  equal("stuck", run.count.stuck, 0)
end)

local function scuffle(threads)
  local y = yard(60, nil, { threads = threads })
  for i = 0, 69 do
    if i % 5 == 0 then y:crate(5 + 3 * i, 2, { z = i / 2 - 17, speed = i % 2 * -6 }) end
    walker(y, { -0.1 * (i % 3), i % 4 == 0 and 1.5 or 0, i / 2 - 17 })
  end
  return y
end

H.case("pushing is the same on four threads, after a rewind, and in a recording", function()
  local one, four, path = scuffle(1), scuffle(4), H.temp_file("pushing.lrec", "")
  assert(one.world:record(path))
  one:step(60)
  assert(one.world:stop_recording())
  four:step(60)
  within("pushes", one.count.pushed, 300, 1e4)
  equal("threads", four.world:hash(), one.world:hash())
  local copy = one.world:copy()
  one.world:step(20)
  local hash = one.world:hash()
  assert(one.world:rewind(copy))
  one.world:step(20)
  equal("rewound", one.world:hash(), hash)
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  equal("replayed", replay:world():hash(), four.world:hash())
end)

local LOOSE = {
  function(world, def) return world:add_box(def) end,
  function(world, def) def.size = nil return world:add_sphere(def) end,
  function(world, def)
    return world:add_mesh { position = def.center, mass = def.mass,
      vertices = { 0, 1, 0, 1, 0, 0, -1, 0, 1, -1, 0, -1 }, indices = { 1, 2, 3, 1, 3, 4, 1, 4, 2 } }
  end,
}

--- A room with a low ceiling, in which things with a mass fly about whatever they are given.
local function storm(seed, foot)
  math.randomseed(seed)
  local function any(most) return (2 * math.random() - 1) * most end
  local world = H.world_from(('rules.extends "base" rules.motor { foot = %q }'):format(foot))
  for _, box in ipairs {
    { -9, -9, -9, 9, 0, 9 }, { -9, 3, -9, 9, 9, 9 }, { 3, 0, -9, 9, 3, 9 }, { -9, 0, -9, -3, 3, 9 },
    { -9, 0, 3, 9, 3, 9 }, { -9, 0, -9, 9, 3, -3 },
  } do H.box(world, table.unpack(box)) end
  local c, things = H.stand(world, 0, 0, 0), {}
  for i = 1, 6 do
    local def = { center = { 9, 0, 0 }, size = { 1.2 + any(1), 0.8 + any(0.7), 1.2 + any(1) } }
    def.mass = 10 ^ (1.5 + any(2))
    things[i] = { collider = LOOSE[i % 3 + 1](world, def), pace = 0.03 + any(0.025), rest = i % 2 * 40, phase = any(3) }
  end
  world:before_tick(function(tick)
    for _, thing in ipairs(things) do
      local t = math.max(tick % 120, thing.rest) * thing.pace + tick // 120 * 120 * thing.pace + thing.phase
      thing.collider:move(2.5 * math.sin(t), 0.6 + math.sin(1.7 * t), 2.5 * math.cos(0.7 * t), math.sin(t), 0, 0.3, 1)
    end
    c:command(H.toward(tick // 40 * 100 + seed, { jump = tick % 70 < 9 }))
  end)
  return world, c
end

H.case("no storm of masses crushes a body, traps it or puts it through a wall, and a save goes on alike", function()
  for seed = 1, os.getenv "LOPE_THOROUGH" and 400 or 12 do
    local foot = seed % 2 == 0 and "flat" or "round"
    local world, c = storm(seed, foot)
    local twin = storm(seed, foot)
    for tick = 1, 600 do
      local save = tick % 25 == 0 and world:save()
      world:step()
      local what, events, x, y, z = ("seed %d, tick %d"):format(seed, tick), H.events(world), c:position()
      equal(what .. ": crushed or stuck", #events.crushed + #events.stuck, 0)
      within(what .. ": from the middle", math.max(math.abs(x), math.abs(z)), 0, 2.7)
      within(what .. ": height", y, -1e-3, 1.2)
      if save then
        assert(twin:restore(save))
        twin:step()
        equal(what .. ": hash", twin:hash(), world:hash())
      end
    end
  end
end)

H.case("under another up, pushes, bumps and contacts reach the host in the world's frame", function()
  local world = H.world_from 'rules.extends "base"'
  local raft = world:add_box { center = { -0.5, 0, 0 }, size = { 1, 40, 40 }, mass = 900 }
  local crate = world:add_box { center = { 0.5, 0, -3 }, mass = 2000 }
  local c = world:spawn { up = { 1, 0, 0 } }
  local events = H.drive(world, c, 90, { move = { 0, 1 } }).events
  H.near_all("the bump's normal", events.bumped[1].normal, { 0, 0, 1 }, 1e-6)
  local last = {}
  for _, push in ipairs(events.pushed) do last[push.collider] = push end
  H.near_all("the push", last[crate].impulse, { 0, 0, -400 / 60 }, 1e-4)
  H.near_all("its place", last[crate].position, { 0.5, 0, -2.5 }, 1e-4)
  H.near_all("the weight", last[raft].impulse, { -70 * 19.62 / 60, 0, 0 }, 1e-4)
  H.near_all("the ground's normal", c:contacts()[1].normal, { 1, 0, 0 }, 1e-6)
  near("the crate's contact", c:contacts()[2].position[3], -2.5, 1e-4)

  c:command {}
  local ball = world:add_sphere { center = { 1, 2, -1.9 }, mass = 70 }
  repeat
    ball:move(1, select(2, ball:position()) - 6 / 60, select(3, c:position()))
    world:step()
  until select(2, c:velocity()) < -0.1
  near("knocked", select(2, c:velocity()), -3, 0.1)
end)

H.case("a client predicts a lean exactly, and gets each bump and each tick's push once", function()
  local N = require "support.network"
  local game, player = N.pair { rules = "base", build = function(world)
    H.floor(world)
    world:add_box { center = { 2, 0.5, 0 }, mass = 20 }
  end }
  player.play = function() player.hero:command(H.toward(0)) end
  game:run(1.5)
  equal("corrections", #N.only(player.events, "corrected"), 0)
  player.body:set_facing(1)
  player.body:set_speed_modifier("slow", 0.5)
  game:run(1)
  equal("corrections, which replay some ticks", #N.only(player.events, "corrected"), 1)
  equal("bumps", #N.only(player.events, "bumped"), 1)
  local pushes = N.only(player.events, "pushed")
  within("pushes", #pushes, 120, 150)
  for i = 2, #pushes do equal("the next push's tick", pushes[i].tick, pushes[i - 1].tick + 1) end
end)

H.case("a reload changes the force in the middle of a push", function()
  local y = yard()
  local crate = y:crate(2000, 2)
  walker(y)
  y:step(60)
  assert(H.reload(y.world, 'rules.extends "base" rules.motor { push_force = 900 }'))
  y:step()
  near("force", crate.given * 60, 900, 0.01)
end)

H.case("a motor's mass is checked as a collider's is", function()
  for _, mass in ipairs { "0", "-70", "0/0" } do
    H.contains("message", H.refusal(('rules.extends "base" rules.motor { mass = %s }'):format(mass)), "mass")
  end
end)

H.case("a collider that comes into a body whose way out is barred is reported in every tick of the overlap", function()
  local y = yard()
  y.world:add_box { center = { 0.81, 1, 0 }, size = { 1, 2, 4 } }
  local crate = y:crate(20, -0.9, { speed = 0.3, grip = 0, deaf = true })
  local c = y.world:spawn { position = { 0, 0, 0 } }
  c:command { move = { 1, 0 } }
  y:step(40, function()
    if crate.x + 0.5 > c:position() - 0.309 then equal("pushes at " .. crate.x, #y.events.pushed, 1) end
  end)
  within("the crate's place", crate.x, -0.75, -0.65)
end)

H.finish()
