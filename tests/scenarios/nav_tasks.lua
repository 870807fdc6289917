-- move_to and escort: how they drive, and how they end.
package.path = "tests/scenarios/?.lua;" .. package.path
local lope = require "lope"
local H = require "support.harness"
local W = require "support.ways"

local function open(furnish, more, options)
  local world = W.world("base", furnish, more, options)
  return world, H.stand(world, 0, 0, 0)
end

local function zigzag(world)
  for i = 1, 8 do H.box(world, i * 3, 0, i % 2 == 0 and -2 or -60, i * 3 + 0.2, 4, i % 2 == 0 and 60 or 2) end
end

H.case_at_rates("it walks at its gait's speed, slows, and ends within the radius", function(rate)
  local world, c = open(nil, nil, rate)
  local result, seconds, events = W.run(world, c:move_to(W.points(world, { 21.5, 0, 0 })))
  H.equal("result", result, "reached")
  H.within("20 m at 4 m/s", seconds, 5, 5.3)
  H.within("distance", W.apart(c, 21.5, 0), 1.4, 1.5)
  H.within("speed", c:planar_speed(), 0, 2)
  H.equal("event", events.task_finished[1].name, "reached")
  H.equal("whose", events.task_finished[1].character, c)
end)

H.case("a walker keeps after a character who leaps out of reach, but not one who stays up", function()
  local world, c = open()
  local quarry, object = H.stand(world, 4, 0, 0), world:add_object {}
  object:follow(quarry)
  local task = c:move_to(object)
  quarry:set_velocity(0, 20, 0) -- 10 m up, and down again after 2 s
  quarry:command { move = { 1, 0 } }
  world:step(130)
  H.equal("when it lands", task:result(), nil)
  quarry:command {}
  H.equal("result", W.run(world, task), "reached")
  H.within("distance", W.apart(c, quarry:position(), 0), 0, 1.5)

  c:teleport(quarry:position() - 5.5, 0, 0)
  task = c:move_to(object)
  assert(quarry:request "Movement.Fly")
  quarry:teleport(quarry:position(), 10, 0)
  local result, seconds = W.run(world, task)
  H.equal("after a flier", result, "unreachable")
  H.within("4 m at 4 m/s, and 10 s", seconds, 11, 11.5)
end)

H.case("a disabled walker keeps its task for 10 s, and no longer", function()
  local world, c = open()
  local task = c:move_to(W.points(world, { 40, 0, 0 }))
  for _ = 1, 2 do
    c:set_enabled(false)
    world:step(9 * 60)
    c:set_enabled(true)
    world:step(60)
  end
  H.within("two seconds' walk", c:position(), 7, 8)
  c:set_enabled(false)
  local result, seconds, events = W.run(world, task)
  H.equal("result", result, "move_failed")
  H.near("seconds", seconds, 10, 0.05)
  H.contains("why", events.task_finished[1].message, "disabled")
end)

H.case("the host's buttons apply, and its stick comes back afterwards", function()
  local world, c = open()
  c:command { move = { -1, 0 }, buttons = { sprint = true } }
  local _, seconds = W.run(world, c:move_to(W.points(world, { 36.5, 0, 0 })))
  H.within("35 m at 7 m/s", seconds, 5, 5.5)
  world:step(60)
  H.near("velocity", c:velocity(), -7, 1e-3)
end)

H.case("it never orbits or overshoots, at any speed, grip or tick rate", function()
  for _, rate in ipairs { 10, 60, 250 } do
    for _, gait in ipairs {
      "speed = 1", "speed = 40", "speed = 12, acceleration = 3, braking = 3",
      "speed = 30, acceleration = 1e6, braking = 1e6", "speed = 8, friction = 6, stop_speed = 2.5, acceleration = 10",
    } do
      local world, c = open(zigzag, ('rules.gait "Run" { %s }'):format(gait), rate)
      local object, walked, x, z = W.points(world, { 28, 0, 0 }), 0, 0, 0
      local length = c:resolve(object).path_length
      local result = W.run(world, c:move_to(object, { acceptance_radius = 0.2 }), 90, function()
        walked = walked + W.apart(c, x, z)
        x, z = c:position(), select(3, c:position())
      end)
      local what = ("%s at %d Hz"):format(gait, rate)
      H.equal(what, result, "reached")
      H.within(what, walked / length, 0.9, 1.1)
      H.within(what, W.apart(c, 28, 0), 0, 0.2)
    end
  end
end)

H.case("a target that moves is resolved every 0.35 s, and caught", function()
  local world, c = open()
  local object = W.points(world, { 30, 0, 0 })
  local task = c:move_to(object)
  object:move(-60, 0, 0)
  world:step(20)
  H.near("still the old way", c:velocity(), 4, 1e-3)
  world:step(2)
  H.within("turning", c:velocity(), -4, 3.5)
  local quarry = H.stand(world, 10, 0, 10)
  quarry:command { move = { 0.75, 0 } }
  object = world:add_object {}
  object:follow(quarry)
  H.equal("caught", W.run(world, c:move_to(object), 15), "reached")
  H.equal("the first", task:result(), "cancelled")
  H.within("distance", W.apart(c, quarry:position(), 10), 0, 1.6)
end)

H.case("no_navmesh, unknown_destination and cancelled", function()
  local world = H.world()
  H.floor(world)
  local c, object = H.stand(world, 0, 0, 0), W.points(world, { 20, 0, 0 })
  H.equal("no mesh", c:move_to(object):result(), "no_navmesh")
  H.equal("reachable", c:resolve(object).reachable, false)
  assert(world:build_navmesh())
  local task = c:move_to(object)
  world:step(10)
  H.equal("running", task:result(), nil)
  H.equal("its path", #c:path(), 2)
  task:cancel()
  H.equal("cancelled", task:result(), "cancelled")
  world:step(2)
  H.equal("stopped", c:planar_speed(), 0)
  H.equal("no path", #c:path(), 0)
  local second = c:move_to(object)
  task:cancel()
  H.equal("an old handle leaves it alone", second:result(), nil)
  object:remove()
  world:step()
  H.equal("removed on the way", second:result(), "unknown_destination")
  H.equal("removed before", c:move_to(object):result(), "unknown_destination")
end)

H.case("a result stays readable after later tasks, and after the character", function()
  local world, c = open()
  local first = c:move_to(W.points(world, { 4, 0, 0 }))
  world:step(120)
  local far = W.points(world, { 40, 0, 0 })
  for _ = 1, 20 do c:move_to(far) end
  local last, other = c:move_to(far), H.stand(world, 0, 0, 0)
  local unread = other:move_to(W.points(world, { 1, 0, 0 }))
  c:remove()
  other:remove()
  H.equal("first", first:result(), "reached")
  H.equal("last", last:result(), "cancelled")
  H.equal("unread", unread:result(), "already_there")
end)

H.case("a stuck walker retries once, then fails", function()
  local world, c = open()
  c:set_speed_modifier("rooted", 0)
  local result, seconds = W.run(world, c:move_to(W.points(world, { 20, 0, 0 })))
  H.equal("result", result, "move_failed")
  H.near("two waits of 1.5 s, and 0.5 s of backing off", seconds, 3.5, 0.1)
  c:set_speed_modifier("rooted", 0, 2.5)
  H.equal("freed in time", W.run(world, c:move_to(W.points(world, { 20, 0, 0 }))), "reached")
  c:set_speed_modifier("crawl", 0.01)
  H.equal("slow is not stuck", W.run(world, c:move_to(W.points(world, { 16.5, 0, 0 }))), "reached")
end)

H.case("no task runs for ever, though the walker is put back again and again", function()
  for _, every in ipairs { 1, 20, 90, 200, 500 } do
    local world, c = open()
    local result = W.run(world, c:move_to(W.points(world, { 40, 0, 0 })), 91 + 2 * every / 60, function(tick)
      if tick % every == 0 then c:teleport(0, 0, 0) end
    end)
    H.equal("every " .. every, result, "move_failed")
  end
end)

H.case("a chase that comes no nearer ends after 90 s, but a way that has grown far longer is walked", function()
  local world, c = open(function(w) H.box(w, 0, -1, -5, 900, 0, 5) end)
  local object = W.points(world, { 0, 0, 0 })
  object:move(10, 0, 0)
  local result, seconds, events = W.run(world, c:move_to(object), 100, function()
    object:move(c:position() + 10, 0, 0)
  end)
  H.equal("the chase", result, "move_failed")
  H.near("seconds", seconds, 90, 1)
  H.contains("why", events.task_finished[1].message, "no nearer")
  local task = c:move_to(object)
  world:step(30)
  object:move(c:position() + 450, 0, 0)
  H.equal("450 m at 4 m/s", W.run(world, task, 115), "reached")
end)

H.case("it takes the right floor, and does not arrive underneath", function()
  local world, c = open(function(w)
    H.box(w, -10, 2.8, -10, 10, 3, 10)
    for i = 1, 14 do H.box(w, 10, 0, -10, 10 + (15 - i) * 0.3, i * 0.2, -7) end
  end)
  H.equal("up", W.run(world, c:move_to(W.points(world, { 0, 3, 0 }))), "reached")
  H.near("height", select(2, c:position()), 3, 0.01)
  H.equal("down", W.run(world, c:move_to(W.points(world, { 0, 0, 0 }))), "reached")
  H.near("height", select(2, c:position()), 0, 0.01)
end)

H.case("an escort is already there only when both are", function()
  local world, guide = open()
  local near, far, object = H.stand(world, 1, 0, 0), H.stand(world, 6, 0, 0), W.points(world, { 0, 0, 1 })
  H.equal("both", guide:escort(near, object):result(), "already_there")
  local task = guide:escort(far, object)
  H.equal("the guide alone", W.run(world, task, 3), nil)
  far:teleport(1, 0, 1)
  H.equal("then the other", W.run(world, task, 0.35), "reached")
end)

H.case("the guide waits once the other has been 7 m behind for 0.75 s, and resumes at 4.5 m", function()
  local world, guide = open(nil, 'rules.gait "Run" { acceleration = 1e6, braking = 1e6 }')
  local other = H.stand(world, 0, 0, 0)
  local task = guide:escort(other, W.points(world, { 40, 0, 0 }))
  world:step(300)
  local x = guide:position()
  H.near("7 m and 0.75 s at 4 m/s", x, 10, 0.15)
  other:teleport(x - 4.6, 0, 0)
  world:step(60)
  H.equal("still waiting", guide:position(), x)
  other:teleport(x - 4.4, 0, 0)
  world:step(15)
  H.near("going on", guide:position(), x + 1, 0.1)
  local behind = world:add_object {}
  behind:follow(guide)
  H.equal("result", W.run(world, task, 30, function(tick)
    if tick % 30 == 0 then other:move_to(behind) end
  end), "reached")
end)

H.case("the guide does not wait for one who is ahead", function()
  local world, guide = open()
  local result, seconds = W.run(world, guide:escort(H.stand(world, 41, 0, 0), W.points(world, { 41.5, 0, 0 })))
  H.equal("result", result, "reached")
  H.within("40 m at 4 m/s", seconds, 10, 10.3)
end)

H.case("an escortee who is removed, disabled or never comes is unavailable", function()
  local world, guide = open(nil, "rules.navigation { escort_patience = 2 }")
  local object, other = W.points(world, { 50, 0, 0 }), H.stand(world, 0, 0, 0)
  H.equal("never comes", W.run(world, guide:escort(other, object), 5), "escortee_unavailable")
  other:set_enabled(false)
  H.equal("disabled", guide:escort(other, object):result(), "escortee_unavailable")
  other:set_enabled(true)
  local task = guide:escort(other, object)
  other:remove()
  world:step()
  H.equal("removed on the way", task:result(), "escortee_unavailable")
  H.equal("removed before", guide:escort(other, object):result(), "escortee_unavailable")
  H.raises("itself", function() guide:escort(guide, object) end, "itself")
end)

local function errands(options)
  local world = W.world("action_rpg", function(w)
    zigzag(w)
    H.box(w, -5, 0, -60, -4.7, 1, 60)
  end, nil, options)
  local c, guide = H.stand(world, -9, 0, 0), H.stand(world, -8, 0, 3)
  local object = world:add_object {
    position = { 28, 0, 0 }, points = { {}, { position = { 2, 0, 2 } } },
    components = { a = { sockets = { b = { 1, 0, 0 } } } },
  }
  return world, c, guide, object
end

H.case("a task carries on alike after a restore, in a fresh world, and across a reload", function()
  local world, c, guide, object = errands()
  local task = c:move_to(object)
  guide:escort(c, object)
  object:enable_point(1, false)
  world:step(50)
  local save = world:save()
  local function later(w)
    w:step(400)
    return w:hash()
  end
  local want = later(world)
  H.equal("result", W.run(world, task), "reached")
  object:move(0, 0, 0)
  H.box(world, 1, 0, -9, 2, 1, 9):remove()
  assert(world:restore(save))
  H.equal("running again", task:result(), nil)
  H.equal("restored", later(world), want)
  local fresh = errands()
  assert(fresh:restore(save))
  assert(fresh:reload())
  H.equal("fresh", later(fresh), want)
end)

H.case("tasks, and rules that measure paths, give the same hash on any number of threads", function()
  local function hash(threads)
    local world = W.world("base", zigzag, [[
      rules.vars { metres = 0.0 }
      rules.modifier "measure" { after_move = function(c) c.vars.metres = c:path_length(rules.vec3(28, 0, 0)) end }
    ]], { threads = threads })
    local object = W.points(world, { 28, 0, 0 })
    for i = 1, 100 do world:spawn { position = { -i % 10 - 10, 0, i // 10 } }:move_to(object) end
    world:step(30)
    H.box(world, 1, 0, -3, 1.3, 2, 3)
    world:step(30)
    H.equal("errors", #H.events(world).script_error, 0)
    return world:hash()
  end
  H.equal("hash", hash(3), hash(1))
end)

H.case("a recording replays objects, tasks and barricades", function()
  local world, c, guide, object = errands()
  local path = H.temp_path "errands.lope"
  c:move_to(object)
  world:step(20)
  assert(world:record(path))
  local tail = world:add_object { size = { 1, 1, 1 }, components = { a = { sockets = { b = { 1, 0, 0 } } } } }
  tail:follow(c)
  local task = guide:move_to(tail, { component = "a", socket = "b", acceptance_radius = 0.4 })
  world:step(100)
  tail:follow(H.box(world, 1, 0, -3, 1.3, 1, 3))
  object:enable_point(1, false)
  world:step(100)
  task:cancel()
  assert(world:build_navmesh { links = false })
  object:move(27, 0, 1, 2)
  guide:escort(c, object)
  tail:remove()
  world:step(200)
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("hash", replay:world():hash(), world:hash())
end)

H.finish()
