-- The navmesh: what it covers, how it follows the colliders, and the paths over it.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local length, across, picture = W.length, W.across, W.picture

H.case("adding, teleporting and removing a barricade changes the paths", function()
  local world = W.world "base"
  local barricade = H.box(world, -0.1, 0, -4, 0.1, 2, 4)
  H.near("round it", across(world), 2 * math.sqrt(4.55 ^ 2 + 4.35 ^ 2) + 0.9, 0.4)
  barricade:teleport(0, 1, 20)
  H.equal("out of the way", across(world), 10)
  barricade:teleport(0, 1, 0)
  H.within("back", across(world), 13, 14)
  barricade:remove()
  H.equal("gone", across(world), 10)
end)

H.case("a walker on its way goes round a new barricade, and stops at one that shuts it out", function()
  local world = W.world "base"
  local c = H.stand(world, -10, 0, 0)
  H.equal("round", W.run(world, c:move_to(W.points(world, { 10, 0, 0 })), 9, function(tick)
    if tick == 60 then H.box(world, 0, 0, -4, 0.2, 2, 4) end
  end), "reached")
  H.equal("shut out", W.run(world, c:move_to(W.points(world, { -10, 0, 0 })), 2, function(tick)
    if tick == 60 then W.pen(world, -10, 0, 2) end
  end), "unreachable")
end)

H.case("a collider counts only while it is at rest", function()
  local world = W.world "base"
  local gate = H.box(world, -0.1, 0, -4, 0.1, 2, 4)
  gate:move(0, 1, 0.01)
  world:step()
  H.equal("moving", across(world), 10)
  world:step()
  H.within("at rest", across(world), 13, 14)
end)

H.case("the host may supply the paths", function()
  local world = H.world()
  H.floor(world)
  local c, object, farthest = H.stand(world, 0, 0, 0), W.points(world, { 8, 0, 0 }), 0
  world:supply_paths(function(from, to) return from[1] < 3.5 and { { 4, 0, 3 }, to } or { to } end)
  H.equal("length", c:resolve(object).path_length, 10)
  local function watch() farthest = math.max(farthest, select(3, c:position())) end
  H.equal("result", W.run(world, c:move_to(object), 5, watch), "reached")
  H.near("by its corner", farthest, 3, 0.4)
  c:teleport(0, 0, 0)
  world:supply_paths(function() return { { 4, 0, 0 } } end)
  H.equal("a partial path", c:move_to(object):result(), "unreachable")
  world:supply_paths(function() end)
  H.equal("none", c:move_to(object):result(), "unreachable")
  world:supply_paths(function() object:remove() end)
  H.raises("meddling", function() c:resolve(object) end, "may not change the world")
  world:supply_paths(nil)
  H.equal("taken away", c:move_to(object):result(), "no_navmesh")
end)

H.case("a walk on the host's paths replays without the host, from its start or its middle", function()
  for _, ticks_before in ipairs { -1, 30 } do
    local world, path, asked = H.world(), H.temp_path(), 0
    H.floor(world)
    if ticks_before < 0 then assert(world:record(path)) end
    world:supply_paths(function(from, to)
      asked = asked + 1 -- no two answers are alike
      return from[1] < 3.5 and { { 4, 0, 3 + asked / 100 }, to } or { to }
    end)
    local task = H.stand(world, 0, 0, 0):move_to(W.points(world, { 8, 0, 0 }))
    if ticks_before > 0 then
      world:step(ticks_before)
      assert(world:record(path))
    end
    H.equal("result", W.run(world, task, 5), "reached")
    assert(world:stop_recording())
    local replay, asked_live = assert(require("lope").open_replay(path)), asked
    repeat until not replay:step()
    H.equal("difference", replay:difference(), nil)
    H.equal("hash", replay:world():hash(), world:hash())
    H.equal("asked", asked, asked_live)
  end
end)

H.case("it is baked for the pack's hull, step and slope, and again when they are reloaded", function()
  local function joined(motor, furnish, y)
    return length(W.world("base", furnish, ("rules.motor { %s }"):format(motor)), { -5, 0, 0 }, { 5, y or 0, 0 }) ~= nil
  end
  local function door(world)
    W.pen(world, 0, 0, 8)
    H.box(world, 0, 0, -8, 0.2, 4, -0.45)
    H.box(world, 0, 0, 0.45, 0.2, 4, 8)
    H.box(world, 0, 1.9, -1, 0.2, 4, 1)
  end
  H.equal("a door", joined("", door), true)
  H.equal("too narrow", joined("radius = 0.5", door), false)
  H.equal("too low", joined("height = 2", door), false)
  local function step(height) return function(world) H.box(world, 2, 0, -3, 8, height, 3) end end
  H.equal("a step", joined("", step(0.35), 0.35), true)
  H.equal("too high", joined("", step(0.38), 0.38), false)
  H.equal("longer legs", joined("step_height = 0.5", step(0.5), 0.5), true)
  local function ramp(world)
    H.quad(world, { 0, 0, -2 }, { 3, 2.5, -2 }, { 3, 2.5, 2 }, { 0, 0, 2 })
    H.quad(world, { 3, 2.5, -2 }, { 3, 2.5, 2 }, { 8, 2.5, 2 }, { 8, 2.5, -2 })
  end
  H.equal("40 degrees, wound either way", joined("", ramp, 2.5), true)
  H.equal("too steep", joined("max_slope_deg = 35", ramp, 2.5), false)
  local world = W.world("base", door)
  assert(H.reload(world, 'rules.extends "base" rules.motor { radius = 0.5 }'))
  H.equal("reloaded", across(world), nil)
end)

-- How a walk ends through the only door in a wall, which stands at a random offset, and at an angle.
local function through_door(width, depth, angle, x, z)
  local sine, cosine = math.sin(angle), math.cos(angle)
  x, z = x or math.random() * 7, z or math.random() * 7
  local function at(along, y, aside)
    return { x + along * cosine + aside * sine, y, z - along * sine + aside * cosine }
  end
  local world, rotation = H.world(), { 0, math.sin(angle / 2), 0, math.cos(angle / 2) }
  world:add_box { center = at(0, -0.5, 0), size = { 7, 1, 5 }, rotation = rotation }
  for side = -1, 1, 2 do
    world:add_box { center = at(0, 1.5, side * (width / 2 + 1.5)), size = { depth, 3, 3 }, rotation = rotation }
  end
  assert(world:build_navmesh { links = false })
  local c = H.stand(world, table.unpack(at(-2.5, 0, math.random() * 3 - 1.5)))
  return (W.run(world, c:move_to(W.points(world, at(2.5, 0, math.random() * 3 - 1.5)), { acceptance_radius = 0.3 })))
end

H.case("a door that the hull fits is open at any offset and angle, and one that it does not fit is shut", function()
  math.randomseed(1)
  for i = 1, 24 do
    local depth, angle = ({ 0.05, 0.2, 1.5 })[i % 3 + 1], i <= 3 and math.pi / 4 or math.random() * math.pi
    local width = i <= 16 and 0.75 or 0.75 + math.random() * 0.15
    H.equal(("%g m at %g"):format(width, angle), through_door(width, depth, angle), "reached")
    if i <= 6 then
      H.equal("0.71 m, along an axis", through_door(0.71, depth, i * math.pi / 2), "reached")
      H.equal("0.6 m", through_door(0.6, depth, i % 2 * angle), "unreachable")
    end
  end
  H.equal("a thin door on the border of two tiles", through_door(0.9, 0.05, 2.5939, 0.009, 1.1666), "reached")
  H.equal("a deep one", through_door(0.75, 1.5, 0.66014, 0.53688, 1.16552), "reached")
end)

H.case("lintels and steps are judged to a millimetre, at any height of the floor", function()
  local function result(y, furnish, rise)
    local world = H.world()
    H.box(world, -3, y - 1, -2, 3, y, 2)
    furnish(world)
    assert(world:build_navmesh { links = false })
    local goal = W.points(world, { 2, y + rise, 0 })
    return (W.run(world, H.stand(world, -2, y, 0):move_to(goal, { acceptance_radius = 0.3 })))
  end
  for _, y in ipairs { 0, 0.013, 1.0049, -7.777 } do
    for height, expected in pairs { [1.809] = "unreachable", [1.811] = "reached", [1.9] = "reached" } do
      H.equal("lintel " .. height, result(y, function(w) H.box(w, 0, y + height, -3, 0.2, y + 3, 3) end, 0), expected)
    end
    for rise, expected in pairs { [0.349] = "reached", [0.351] = "unreachable" } do
      H.equal("step " .. rise, result(y, function(w) H.box(w, 0, y, -2, 3, y + rise, 2) end, rise), expected)
    end
  end
end)

H.case("a stair that turns back over its own floor is walked", function()
  local world = W.world("base", function(w)
    for i = 1, 7 do
      H.box(w, 1 + 0.2 * i, 0.2 * i - 0.1, 1, 1.25 + 0.2 * i, 0.2 * i, 2.2)
      H.box(w, 2.55 - 0.2 * i, 1.5 + 0.2 * i, 2.4, 2.8 - 0.2 * i, 1.6 + 0.2 * i, 3.6)
    end
    H.box(w, 2.6, 1.5, 1, 3.9, 1.6, 3.6)
    H.box(w, -4, 2.9, -3, 1.2, 3, 3.6)
  end)
  H.equal("result", W.run(world, H.stand(world, -2, 0, 0):move_to(W.points(world, { -2, 3, 0 }))), "reached")
end)

H.case("a floor of 20 km is quick, as a box or as two triangles, and so is a scene 5000 km out", function()
  for _, at in ipairs { 0, 5e6 } do
    for kind = 1, 2 do
      local world, a, b = H.world(), at - 1e4, at + 1e4
      if kind == 1 then H.box(world, a, -1, a, b, 0, b) end
      if kind == 2 then H.quad(world, { a, 0, a }, { b, 0, a }, { b, 0, b }, { a, 0, b }) end
      W.pen(world, at + 20, at, 2)
      assert(world:build_navmesh())
      H.within("triangles", #world:navmesh_triangles() / 9, 2, 1000)
      H.equal("far", length(world, { at - 3000, 0, at + 9 }, { at, 0, at + 4009 }), 5000)
      local c = H.stand(world, at, 0, at)
      H.equal("pen", c:move_to(W.points(world, { at + 20, 0, at })):result(), "unreachable")
      H.equal("past it", W.run(world, c:move_to(W.points(world, { at + 30, 0, at }))), "reached")
    end
  end
end)

H.case("a bake shows its progress, and an error in the callback keeps the old mesh", function()
  local world, shown = W.world("base", function(w) W.pen(w, 0, 0, 9) end), {}
  assert(world:build_navmesh { progress = function(done) shown[#shown + 1] = done end })
  H.within("calls", #shown, 10, 1000)
  for i = 2, #shown do H.within("rising", shown[i], shown[i - 1], 1) end
  H.equal("last", shown[#shown], 1)
  H.raises("error", function() world:build_navmesh { progress = function() error "enough" end } end, "enough")
  H.equal("kept", across(world), 10)
  local empty = H.world()
  assert(empty:build_navmesh())
  H.equal("nothing to stand on", across(empty), nil)
end)

local function scatter(world, turned)
  local half = math.random() * math.pi * (turned and 1 or 0)
  local height = ({ 0.3, 1, 2, 4 })[math.random(4)]
  return world:add_box {
    center = { math.random(-18, 18) / 2, height / 2, math.random(-18, 18) / 2 },
    size = { math.random(10) / 2, height, math.random(6) / 3 }, rotation = { 0, math.sin(half), 0, math.cos(half) },
  }
end

H.case("the mesh and its links are the same, whatever the order of changes that led to them", function()
  math.randomseed(6)
  local world, boxes = W.world "action_rpg", {}
  for round = 1, 40 do
    if round % 4 == 0 then table.remove(boxes, math.random(#boxes)):remove() end
    if round % 4 ~= 0 then table.insert(boxes, scatter(world, true)) end
    if round % 5 == 0 then boxes[1]:teleport(math.random(-9, 9), 0.5, math.random(-9, 9)) end
    local patched = round % 3 ~= 0 and picture(world)
    if round % 10 == 0 and patched then
      assert(world:build_navmesh())
      H.equal("round " .. round, patched == picture(world), true)
    end
  end
end)

H.case("paths are the shortest: alike both ways, and no longer than by any third place", function()
  for seed = 1, 8 do
    math.randomseed(seed)
    local world = H.world()
    H.floor(world)
    for _ = 1, 30 do scatter(world, seed % 2 == 0) end
    assert(world:build_navmesh { links = false })
    local triangles, places = world:navmesh_triangles(), {}
    local function flat(from, to)
      local path, metres = world:find_path(from, to), 0
      for i = 2, path and #path or 0 do
        metres = metres + math.sqrt((path[i][1] - path[i - 1][1]) ^ 2 + (path[i][3] - path[i - 1][3]) ^ 2)
      end
      return path and metres or 1e9
    end
    for i = 1, 150 do
      local at = 9 * math.random(0, #triangles // 9 - 1)
      local function middle(k) return (triangles[k] + triangles[k + 3] + triangles[k + 6]) / 3 end
      places[i] = { middle(at + 1), middle(at + 2), middle(at + 3) }
    end
    for i = 3, #places do
      local a, b, c = places[i - 2], places[i - 1], places[i]
      H.near("both ways", flat(a, b), flat(b, a), 1e-3)
      H.within("by a third", flat(a, c), 0, flat(a, b) + flat(b, c) + 1e-3)
    end
  end
end)

H.finish()
