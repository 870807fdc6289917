-- Paths agree with the body: for any hull, step and slope limit. SEEDS=N in the environment tries more of them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local SEEDS = tonumber(os.getenv "SEEDS") or 60

local function between(low, high) return low + math.random() * (high - low) end
local function pick(...) return (select(math.random(select("#", ...)), ...)) end

local function random_motor()
  local radius = pick(0.3, 0.3, between(0.06, 0.5), between(0.5, 1.5), between(1.5, 3))
  return {
    radius = radius, height = radius * pick(6, between(2.1, 8)),
    step = pick(0, 0.35, between(0.05, 0.6), between(0.6, 1.5)), slope = pick(45, 89, between(10, 60), between(60, 89)),
    camber = pick(0, 0, between(0, 0.15)), -- the gradient across the way
  }
end

--- The side view of a way, as a list of { along, y }: level stretches with ramps, steps and stairs between them.
--- `barrier`, if given, adds the second of those.
local function random_profile(motor, barrier)
  local profile, along, y = { { 0, 0 } }, 0, 0
  local function go(run, rise)
    along, y = along + run, y + rise
    profile[#profile + 1] = { along, y }
  end
  go(6 * motor.radius, 0)
  for part = 1, 3 do
    local kind, sign, share = pick("ramp", "step", "stair"), pick(1, 1, -1), pick(0.99, between(0.2, 1))
    if barrier and part == 2 then
      barrier(go)
    elseif kind == "ramp" or motor.step == 0 then
      local steepest = math.sqrt(math.tan(math.rad(motor.slope * 0.995)) ^ 2 - motor.camber ^ 2)
      local gradient = math.min(math.tan(math.rad(motor.slope * share)), steepest)
      local rise = math.min(between(1, 12), 30 * gradient) * motor.radius
      go(rise / gradient, sign * rise)
    else
      for _ = 1, kind == "step" and 1 or 5 do
        go(0, sign * motor.step * share)
        go(0.28, 0)
      end
    end
    go(between(4, 7) * motor.radius, 0)
  end
  go(3 * motor.radius, 0)
  return profile
end

--- Lays the way, three cells wider than the hull, at any place and angle, between walls or drops, and sometimes with a
--- plane far off. Returns the world, the way's ends and its yaw.
local function lay(motor, profile)
  local world = H.world_from(([[rules.extends "base"
    rules.motor { radius = %.4f, height = %.4f, crouch_height = %.4f, eye_height = %.4f,
      step_height = %.4f, max_slope_deg = %.3f }
  ]]):format(motor.radius, motor.height, motor.height, motor.radius, motor.step, motor.slope))
  local yaw, half = pick(0, math.pi / 2, between(0, 7), between(0, 7)), 1.5 * motor.radius
  local x, base, z = between(-9, 9), pick(0, between(-500, 500)), between(-9, 9)
  local sine, cosine = math.sin(yaw), math.cos(yaw)
  local function at(along, y, aside)
    return { x - along * sine + aside * cosine, base + y + aside * motor.camber, z - along * cosine - aside * sine }
  end
  local has_risers, roof = pick(true, true, false), pick(false, false, motor.height * between(1, 2) + motor.step)
  for i = 2, #profile do
    local a, b = profile[i - 1], profile[i]
    for _, y in ipairs { 0, roof or nil } do
      if a[1] < b[1] or has_risers then
        H.quad(world, at(a[1], a[2] + y, -half), at(a[1], a[2] + y, half), at(b[1], b[2] + y, half),
          at(b[1], b[2] + y, -half))
      end
    end
  end
  local last = profile[#profile]
  for _, aside in ipairs(pick({}, { half }, { -half, half })) do
    H.quad(world, at(0, -200, aside), at(last[1], -200, aside), at(last[1], 200, aside), at(0, 200, aside))
  end
  local plane = pick(false, -300, 4000)
  if plane then H.quad(world, at(-9, plane, -9), at(-9, plane, 9), at(9, plane, 9), at(9, plane, -9)) end
  assert(world:build_navmesh { links = false })
  return world, at(3 * motor.radius, 0, 0), at(last[1] - 3 * motor.radius, last[2], 0), yaw
end

local function walks(world, from, to, yaw)
  local c = H.stand(world, table.unpack(from))
  c:command { move = { 0, 0.5 }, yaw = yaw }
  for _ = 1, 400 do
    world:step(6)
    local x, y, z = c:position()
    if (x - to[1]) * math.sin(yaw) + (z - to[3]) * math.cos(yaw) <= 0 then return math.abs(y - to[2]) < 0.1 end
  end
  return false
end

local function each_seed(trial)
  local wrong, judged = {}, 0
  for seed = 1, SEEDS do
    math.randomseed(seed)
    local motor = random_motor()
    local agrees = trial(motor)
    judged = judged + (agrees ~= nil and 1 or 0)
    if agrees == false then
      wrong[#wrong + 1] = ("\n  %d: radius %.2f, height %.2f, step %.2f, slope %.1f")
        :format(seed, motor.radius, motor.height, motor.step, motor.slope)
    end
  end
  H.equal("seeds that disagree", table.concat(wrong), "")
  H.within("seeds that were judged", judged, SEEDS / 2, SEEDS)
end

H.case("where a body can walk straight, over ground that is wide enough, there is a path", function()
  each_seed(function(motor)
    local world, from, to, yaw = lay(motor, random_profile(motor))
    if walks(world, from, to, yaw) then return world:find_path(from, to) ~= nil end
  end)
end)

H.case("no path leads up a step or a bank that stops the body", function()
  each_seed(function(motor)
    local world, from, to, yaw = lay(motor, random_profile(motor, function(go)
      local degrees = pick(90, math.min(motor.slope + between(1, 20), 90))
      -- A step is judged to within what the ground rises over two cells.
      local rise = motor.step + 0.02 + (motor.camber * 2 / 3 + pick(0, between(0, 6))) * motor.radius
      go(degrees < 90 and rise / math.tan(math.rad(degrees)) or 0, rise)
    end))
    if not walks(world, from, to, yaw) then return world:find_path(from, to) == nil end
  end)
end)

-- Sends a walker from a floor to a deck, by a face of that rise and run.
local function climb(motor, rise, run, y)
  local world = H.world_from(('rules.extends "base" rules.motor { %s }'):format(motor))
  H.quad(world, { -4, 0, 8 }, { 4, 0, 8 }, { 4, 0, 0 }, { -4, 0, 0 })
  H.quad(world, { -4, 0, 0 }, { 4, 0, 0 }, { 4, rise, -run }, { -4, rise, -run })
  H.quad(world, { -4, rise, -run }, { 4, rise, -run }, { 4, rise, -run - 8 }, { -4, rise, -run - 8 })
  if y then H.quad(world, { -9, y, 9 }, { 9, y, 9 }, { 9, y, -9 }, { -9, y, -9 }) end
  assert(world:build_navmesh { links = false })
  local c = H.stand(world, 0, 0, 5)
  local result = W.run(world, c:move_to(W.points(world, { 1, rise, -run - 5 })), 30)
  return result == "reached" and W.run(world, c:move_to(W.points(world, { 0, 0, 5 })), 30) or result
end

H.case("a walker goes up and down the steepest ramp that its pack allows", function()
  for _, degrees in ipairs { 10, 44, 60, 70, 80, 85, 88.5 } do
    for _, step in ipairs { 0, 0.35 } do
      local run = 8 / math.tan(math.rad(degrees))
      local function limit(by) return ("step_height = %g, max_slope_deg = %g"):format(step, degrees + by) end
      H.equal(limit(0.5), climb(limit(0.5), 8, run), "reached")
      H.equal(limit(-0.5), climb(limit(-0.5), 8, run), "unreachable")
    end
  end
end)

H.case("a step, plain or bevelled, is judged the same whatever lies far above or below", function()
  for _, y in ipairs { false, 100, -200, 1e5 } do
    for _, step in ipairs { 0.35, 1.05, 2.5 } do
      for _, run in ipairs { 0, 0.1, step < 2 and 0.25 or nil } do
        local motor, what = "step_height = " .. step, ("%g over %g, plane at %s"):format(step, run, y)
        H.equal(what, climb(motor, step - 0.002, run, y), "reached")
        H.equal(what .. ", higher", climb(motor, step + 0.03, run, y), "unreachable")
      end
    end
  end
end)

H.case("on rough ground of unit boxes, a step of 1.05 leads to every top and hollow", function()
  for _, offset in ipairs { 0, 0.5 } do
    math.randomseed(3)
    local world, tops, tasks = H.world_from 'rules.extends "base" rules.motor { step_height = 1.05 }', {}, {}
    for i = 0, 255 do
      local x, y, z = i % 16 + offset, pick(1, 2, 2, 2, 2), i // 16 + offset
      for below = 0, y - 1 do H.box(world, x, below, z, x + 1, below + 1, z + 1) end
      tops[i + 1] = { x + 0.5, y, z + 0.5 }
    end
    assert(world:build_navmesh { links = false })
    local asker = H.stand(world, table.unpack(tops[1]))
    for _, top in ipairs(tops) do
      H.equal("a way to " .. table.concat(top, " "), asker:resolve(W.points(world, top)).reachable, true)
    end
    for i = 1, 30 do tasks[i] = world:spawn { position = tops[4 * i] }:move_to(W.points(world, tops[4 * i + 128])) end
    for i, task in ipairs(tasks) do H.equal("walker " .. i, W.run(world, task, 10), "reached") end
  end
end)

H.case("stairs of cells are climbed on the diagonal, where a corner is two steps over the floor before it", function()
  local world = H.world_from('rules.extends "action_rpg" rules.motor { step_height = 1.05 }', 20)
  local grid = world:add_grid { position = { 0, 0, 0 }, cell = 1, count = { 10, 12, 10 }, kinds = { {} } }
  for i = 0, 99 do
    local x, z = i % 10, i // 10
    for y = 0, math.max(0, math.min(x + z - 4, 9)) do grid:set_cell(x, y, z, 1) end
  end
  assert(world:build_navmesh())
  for _, from in ipairs { { 0.5, 1, 0.5 }, { 3.82, 4.87, 3.82 } } do
    local task = H.stand(world, table.unpack(from)):move_to(W.points(world, { 9, 10, 9 }))
    H.equal("from " .. from[1], W.run(world, task, 10), "reached")
  end
end)

H.case("a vast floor over a vast plane is still a few tiles", function()
  local world = H.world()
  H.box(world, -1e4, -1, -1e4, 1e4, 0, 1e4)
  H.quad(world, { -3e4, -200, -3e4 }, { 3e4, -200, -3e4 }, { 3e4, -200, 3e4 }, { -3e4, -200, 3e4 })
  W.pen(world, 20, 0, 2)
  assert(world:build_navmesh())
  H.within("triangles", #world:navmesh_triangles() / 9, 4, 2000)
  for _, y in ipairs { 0, -200 } do
    H.equal("length", select(2, world:find_path({ -3000, y, 9 }, { 0, y, 4009 })), 5000)
  end
  H.equal("from one to the other", world:find_path({ 0, 0, 0 }, { 0, -200, 0 }), nil)
end)

H.case("every floor of a tower has paths, however many floors and rooms it has", function()
  for floors, rooms in pairs { [150] = 1, [20] = 4 } do
    local world = H.world()
    for floor = 0, floors - 1 do H.box(world, 0, 3 * floor - 0.2, 0, 6.4, 3 * floor, 3) end
    for room = 1, rooms - 1 do
      H.box(world, 6.4 * room / rooms - 0.05, 0, 0, 6.4 * room / rooms + 0.05, 3 * floors, 3)
    end
    assert(world:build_navmesh { links = false })
    for floor = 0, floors - 1 do
      local path = assert(world:find_path({ 3.2 / rooms, 3 * floor, 0.6 }, { 3.2 / rooms, 3 * floor, 2.4 }))
      H.equal("height", path[#path][2], 3 * floor)
      H.equal("to the next floor", world:find_path(path[1], { 3.2 / rooms, 3 * floor + 3, 2.4 }), nil)
    end
  end
end)

H.case("rows of narrow shelves each have their own path", function()
  local world = H.world()
  for level = 0, 29 do
    for row = 0, 5 do H.box(world, 1.15 * row, 2 * level - 0.05, 0, 1.15 * row + 0.95, 2 * level, 4) end
  end
  assert(world:build_navmesh { links = false })
  for level = 0, 29 do
    for row = 0, 5 do
      local x, y = 1.15 * row + 0.475, 2 * level
      H.near("along", select(2, world:find_path({ x, y, 1 }, { x, y, 3 })), 2, 1e-9)
      H.equal("across", world:find_path({ x, y, 1 }, { x + 1.15, y, 3 }), nil)
    end
  end
end)

H.case("a ramp that winds up through 80 storeys of one tile is one way", function()
  local world, corners = H.world(), { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } }
  for i = 0, 319 do
    local a, b, y = corners[i % 4 + 1], corners[(i + 1) % 4 + 1], 0.6 * i
    local function at(corner, out, rise) return { 3.2 + corner[1] * out, y + rise, 3.2 + corner[2] * out } end
    H.quad(world, at(a, 1, 0), at(a, 2.5, 0), at(b, 2.5, 0.6), at(b, 1, 0.6))
  end
  assert(world:build_navmesh { links = false })
  local path, metres = world:find_path({ 5, 0.3, 3.2 }, { 5, 0.3 + 79 * 2.4, 3.2 })
  H.within("79 times round a well 2 m wide", path and metres, 79 * 8, 79 * 13)
end)

-- ---- Other hulls

--- A wall along x = 0 with a cat flap at z = 0, a door at z = 6 and a gate at z = 14, in a pen.
local function three_ways(world)
  W.pen(world, 0, 0, 18)
  local z = -18
  for _, way in ipairs { { 0, 0.5, 0.7 }, { 6, 1, 2 }, { 14, 3, 4 } } do
    H.box(world, 0, 0, z, 0.2, 6, way[1] - way[2] / 2)
    z = way[1] + way[2] / 2
    H.box(world, 0, way[3], z - way[2], 0.2, 6, z)
  end
  H.box(world, 0, 0, z, 0.2, 6, 18)
end

--- Where a walker goes through that wall.
local function way_taken(world, c)
  local crossed
  local result = W.run(world, c:move_to(W.points(world, { 5, 0, 0 })), 20, function()
    local x, _, z = c:position()
    crossed = crossed or x > 0.1 and (z < 3 and "flap" or z < 10 and "door" or "gate")
  end)
  return result == "reached" and crossed or result
end

H.case("a character with a hull of its own takes the nearest way that it fits", function()
  local world = W.world("base", three_ways)
  for _, case in ipairs {
    { 0.18, 0.6, "flap" }, { 0.18, 1.2, "door" }, { 0.3, 1.8, "door" }, { 0.35, 1.95, "door" },
    { 0.3, 2.1, "gate" }, { 0.6, 1.8, "gate" }, { 1, 3, "gate" }, { 1.6, 3.5, "unreachable" },
  } do
    local c = H.stand(world, -5, 0, 0)
    c:set_hull(case[1], case[2])
    H.equal(("%g by %g"):format(case[1], case[2]), way_taken(world, c), case[3])
    c:remove()
  end
end)

H.case("a character of another pack has paths for that pack's hull, as it is reloaded", function()
  local giant = 'local rules = require "lope.rules" rules.extends "base" rules.motor { radius = 0.8, height = 3 }'
  local function read(path) return path == "giant.lua" and giant or nil end
  local world = assert(require("lope").new_world { read = read })
  H.floor(world)
  three_ways(world)
  assert(world:build_navmesh())
  local c = world:spawn { position = { -5, 0, 0 }, rules = "giant.lua" }
  H.equal("as it was", way_taken(world, c), "gate")
  giant = giant:gsub("0.8, height = 3", "0.25")
  assert(world:reload())
  c:teleport(-5, 0, 0)
  H.equal("shrunk", way_taken(world, c), "door")
end)

H.case("which sizes have been asked for, and when, reaches no hash", function()
  local function run(is_curious)
    local world, path = W.world("base", function(w) W.pen(w, 0, 0, 5) end), H.temp_path()
    local goal, c, asker = W.points(world, { 3, 0, 0 }), H.stand(world, -3, 0, 0), H.stand(world, -2, 0, 2)
    c:set_hull(0.5, 2.2)
    local task = c:move_to(goal)
    assert(world:record(path))
    -- More classes than are kept, so that the walker's own is dropped and baked again.
    for class = 1, 18 do
      world:step()
      asker:set_hull(0.6, 1.3 * 1.1 ^ class)
      if is_curious then H.equal("reachable", asker:resolve(goal).reachable, true) end
      if class == 4 then H.box(world, 1, 0, -1, 1.2, 2, 1) end
    end
    H.equal("result", W.run(world, task), "reached")
    assert(world:stop_recording())
    local replay = assert(require("lope").open_replay(path))
    repeat until not replay:step()
    H.equal("difference", replay:difference(), nil)
    return world:hash()
  end
  H.equal("hash", run(true), run(false))
end)

H.finish()
