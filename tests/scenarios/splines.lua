-- Splines: their measures, from the host and from rules, and their part in a world.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local R = require "support.rule"
local lope = require "lope"

local CORNER = { { 0, 0, 0 }, { 3, 0, 0 }, { 3, 4, 0 } }

local function circle(count, radius)
  local points = {}
  for i = 1, count do
    local angle = 2 * math.pi * (i - 1) / count
    points[i] = { radius * math.cos(angle), 0, radius * math.sin(angle) }
  end
  return points
end

local function check_at(spline, distance, position, direction, slack)
  local place, way = spline:at(distance)
  H.near_all("the place at " .. distance, place, position, slack or 1e-9)
  H.near_all("the direction at " .. distance, way, direction, slack or 1e-9)
end

H.case("a straight spline is measured exactly, and stops at its ends or wraps round", function()
  local world = H.world()
  local open, closed = world:add_spline { points = CORNER }, world:add_spline { points = CORNER, closed = true }
  H.near_all("lengths", { open:length(), closed:length() }, { 7, 12 }, 0)
  check_at(open, 1, { 1, 0, 0 }, { 1, 0, 0 })
  check_at(open, 5, { 3, 2, 0 }, { 0, 1, 0 })
  check_at(open, -2, { 0, 0, 0 }, { 1, 0, 0 })
  check_at(open, 99, { 3, 4, 0 }, { 0, 1, 0 })
  check_at(closed, -2.5, { 1.5, 2, 0 }, { -0.6, -0.8, 0 })
  check_at(closed, 25, { 1, 0, 0 }, { 1, 0, 0 })
  H.near_all("along", { open:along(9, 1, 5), open:along(-1, 0, 0), open:along(0, 9, 0), closed:along(0, 2.5, 0) },
    { 4, 0, 7, 10 }, 1e-9)
  H.equal("the world's", #world:splines(), 2)
end)

H.case("a smooth spline through points of a circle is that circle, and through a line that line", function()
  local world = H.world()
  local ring = world:add_spline { points = circle(24, 10), smooth = true, closed = true }
  H.near("length", ring:length(), 20 * math.pi, 0.01)
  for step = 0, 49 do
    local angle, distance = 2 * math.pi * step / 50, ring:length() * step / 50
    local sine, cosine = math.sin(angle), math.cos(angle)
    check_at(ring, distance, { 10 * cosine, 0, 10 * sine }, { -sine, 0, cosine }, 0.005)
    H.near("back along", ring:along((ring:at(distance))), distance, 1e-6)
  end
  local uneven = world:add_spline { points = { { 0, 0, 0 }, { 9, 0, 0 }, { 9.01, 0, 0 }, { 50, 0, 0 } }, smooth = true }
  H.near("with no overshoot", uneven:length(), 50, 1e-6)
  local bent = world:add_spline { points = CORNER, smooth = true }
  for _, point in ipairs(CORNER) do H.near_all("through its points", bent:at(bent:along(point)), point, 1e-9) end
end)

H.case("repeated points, and a loop that lists its first point again, change nothing", function()
  local world, points = H.world(), circle(6, 3)
  local plain = world:add_spline { points = points, smooth = true, closed = true }
  table.insert(points, 3, points[3])
  table.insert(points, points[1])
  H.equal("length", world:add_spline { points = points, smooth = true, closed = true }:length(), plain:length())
end)

H.case("the nearest distance agrees with a plain search, on a long and tangled spline", function()
  local random, points = N.random(2), {}
  for i = 1, 300 do points[i] = { 100 * random(), 100 * random(), 100 * random() } end
  local spline = H.world():add_spline { points = points, smooth = true }
  local function gap(distance, to)
    local at = spline:at(distance)
    return math.sqrt((at[1] - to[1]) ^ 2 + (at[2] - to[2]) ^ 2 + (at[3] - to[3]) ^ 2)
  end
  for _ = 1, 10 do
    local place, least = { 100 * random(), 100 * random(), 100 * random() }, math.huge
    for distance = 0, spline:length(), 2 do least = math.min(least, gap(distance, place)) end
    H.within("the gap", gap(spline:along(place), place), least - 1, least + 1e-9)
  end
end)

H.case("a bad spline is refused, and nothing is added", function()
  local world = H.world()
  local function refused(points, ...) H.raises("points", function() world:add_spline { points = points } end, ...) end
  refused({ { 1, 2, 3 } }, "splines.lua:", "at least 2 points")
  refused({ { 1, 2, 3 }, { 1, 2, 3 } }, "all at one place")
  refused({ { 1, 2, 3 }, { 0 / 0, 0, 0 } }, "points[2]")
  refused({ { 1, 2, 3 }, { 2e9, 0, 0 } }, "a spline's point")
  refused({ 0, 0, 0, 1, 1, 1 }, "points[1]")
  refused(nil, '"points" is missing')
  refused(circle(65537, 1e3), "at most 65536")
  H.raises("a field", function() world:add_spline { points = CORNER, smoth = true } end, '"smooth"?')
  H.equal("splines", #world:splines(), 0)
  H.near("the largest", world:add_spline { points = circle(65536, 1e3), smooth = true }:length(), 6283.09, 0.01)
end)

H.case("a spline moves with its parent, for rules too, and is removed with it", function()
  local world, c = R.world('rules.tags { "Rail" }' .. R.probe [[
    local rail = c:nearest("Rail", 1, vec3(100, 0, -2))
    local place, way = rail:at(1)
    near(place, vec3(100, 0, -1)); near(way, vec3(0, 0, -1)); near(rail:along(vec3(100, 2, -9)), 5)
    same(rail.length, 7); same(rail.closed, false); same(rail.properties.grip, true)]])
  local cart = world:add_box { center = { 50, 0, 0 } }
  local rail = world:add_spline { points = CORNER, parent = cart, tags = { "Rail" }, name = "rail",
    properties = { grip = true } }
  cart:move(100, 0, 0, 0, math.sqrt(0.5), 0, math.sqrt(0.5))
  world:step()
  R.run(world, c)
  H.equal("by name", world:find "rail", rail)
  H.near_all("its info", rail:info().points[3], CORNER[3], 0)
  cart:remove()
  H.equal("splines", #world:splines(), 0)
  H.raises("its handle", function() rail:length() end, "removed")
end)

H.case("splines are hashed and recorded, and a save wants the same ones", function()
  local world = H.world()
  local bare = world:hash()
  world:add_spline { points = CORNER, smooth = true, tags = { "Rail" }, name = "first" }
  H.equal("hashed", world:hash() ~= bare, true)
  local path = H.temp_file("splines.recording", "")
  assert(world:record(path))
  world:add_spline { points = CORNER }:remove()
  world:add_spline { points = circle(5, 2), closed = true, parent = world:add_box {} }
  world:step()
  assert(world:stop_recording())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("replayed", replay:world():hash(), world:hash())
  H.equal("its tags", replay:world():find "first":info().tags[1], "Rail")
  local other = H.world()
  other:add_box {}
  H.contains("restored without", select(2, other:restore(world:save())), "spline")
end)

local HOLDER = 'rules.tags { "Rail" }; rules.vars { rail = rules.thing() }'

H.case("a var's spline comes back with a rewind, and is found again in a level built in another order", function()
  local function add(world, name, height)
    return world:add_spline { points = { { 0, height, 0 }, { 5, height, 0 } }, tags = { "Rail" }, name = name }
  end
  local world, c = R.world(HOLDER)
  add(world, "low", 1)
  c:set_var("rail", add(world, "high", 2))
  local copy, save, hash = world:copy(), world:save(), world:hash()
  world:find "high":remove()
  world:step()
  H.equal("once it is removed", c:var "rail", nil)
  world:rewind(copy)
  H.equal("after the rewind", c:var "rail", world:find "high")
  H.equal("the hash", world:hash(), hash)
  local other = R.world(HOLDER)
  local high = add(other, "high", 2)
  add(other, "low", 1)
  assert(other:restore(save))
  H.equal("in the other world", other:characters()[1]:var "rail", high)
end)

H.finish()
