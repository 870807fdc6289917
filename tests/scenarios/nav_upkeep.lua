-- A navmesh that is made as it is needed, kept up while tasks run, and saved and loaded.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"
local lope = require "lope"

local length, across, picture = W.length, W.across, W.picture

local function yard(more)
  local world = H.world_from('rules.extends "action_rpg" ' .. (more or ""))
  H.box(world, -14, -1, -9, 14, 0, 9)
  H.box(world, -0.1, 0, -4, 0.1, 4, 4)
  H.box(world, 7, 0, -8, 10, 1, -5)
  H.box(world, -12, 0, 4, -8, 5, 8)
  world:add_ladder { position = { -8, 0, 6 }, height = 5, yaw = math.pi / 2 }
  return world
end

-- ---- Made as it is needed

H.case("a lazy mesh gives the paths of a whole one, in whatever order they are asked for", function()
  math.randomseed(3)
  local whole, lazy = yard(), yard()
  assert(whole:build_navmesh())
  assert(lazy:build_navmesh { lazy = true })
  local function place()
    return { math.random() * 26 - 13, ({ 0, 0, 0, 1, 5 })[math.random(5)], math.random() * 16 - 8 }
  end
  local found = 0
  for round = 1, 60 do
    if round % 6 == 0 then
      local at = place()
      for _, world in ipairs { whole, lazy } do world:add_box { center = at, size = { 3, 2, 1 } } end
      whole:navmesh_links()
    end
    local from, to = place(), place()
    H.equal("round " .. round, length(lazy, from, to), length(whole, from, to))
    found = found + (length(lazy, from, to) and 1 or 0)
  end
  H.within("paths", found, 20, 59)
end)

H.case("a level 8 km square has paths, and a place that is cut off is soon known to be", function()
  local world, heights = H.world(), {}
  for i = 0, 201 * 201 - 1 do heights[i + 1] = i % 201 * 0.4 + i % 2 * 0.01 end
  world:add_heightfield { position = { -4000, -40, -4000 }, spacing = 40, columns = 201, heights = heights }
  world:add_box { center = { 3020, 30, 3000 }, size = { 4, 20, 4 } }
  assert(world:build_navmesh())
  H.near("far out", length(world, { 3000, 30, 3010 }, { 3000, 30, 3070 }), 60, 0.01)
  H.equal("a roof", length(world, { 3000, 30, 3010 }, { 3020, 40, 3000 }), nil)
  local c = H.stand(world, -3900, -38.9, -3900)
  H.equal("walked", W.run(world, c:move_to(W.points(world, { -3900, -39, -3890 }))), "reached")
end)

-- ---- Running tasks

local function bumps(world, x)
  local heights = {}
  for i = 0, 15 * 15 - 1 do heights[i + 1] = i % 2 * 0.05 end
  return world:add_heightfield { position = { x, 0, -14 }, spacing = 2, columns = 15, heights = heights }
end

-- Six walkers, and an edit in the 10th tick that they have to wait for. `meddle(world, tick)` comes before each tick.
local function streamed(options, meddle)
  local world, hashes = H.world(), {}
  H.box(world, -20, -1, -14, 20, 0, 14)
  assert(world:build_navmesh(options))
  local goal = W.points(world, { 18, 0, 0 })
  for i = 1, 6 do world:spawn { position = { -18, 0, 2 * i - 7 } }:move_to(goal) end
  for tick = 1, 70 do
    if tick == 10 then
      bumps(world, -14)
      H.box(world, -8, 0, -6, -7.8, 3, 5)
    end
    if meddle then meddle(world, tick) end
    world:step()
    hashes[tick] = world:hash()
  end
  return table.concat(hashes, " "), world
end

H.case("no query, and nothing that the mesh happens to hold, changes a later hash", function()
  local straight = streamed()
  H.equal("lazy, and asked", streamed({ lazy = true }, function(world, tick)
    if tick % 4 == 0 then world:find_path({ -18, 0, 13 }, { 18, 0, 13 - tick / 4 }) end
    if tick == 13 then world:navmesh_triangles() end
  end), straight)
  H.equal("built again", streamed(nil, function(world, tick)
    if tick == 15 then assert(world:build_navmesh { lazy = true }) end
  end), straight)
end)

H.case("a restore in the middle of the wait gives the same hashes, in a fresh world too", function()
  local saved
  local straight, world = streamed(nil, function(w, tick) saved = tick == 14 and w:save() or saved end)
  local _, fresh = streamed { lazy = true }
  assert(fresh:build_navmesh { lazy = true })
  for _, each in ipairs { world, fresh } do
    assert(each:restore(saved))
    local hashes = {}
    for tick = 14, 70 do
      each:step()
      hashes[tick - 13] = each:hash()
    end
    H.equal("hashes", table.concat(hashes, " "), straight:sub(13 * 17 + 1))
  end
end)

H.case("so does a rewind, across the edit or in the middle of the wait", function()
  for _, at in ipairs { 9, 14 } do
    H.equal("from tick " .. at, streamed(nil, function(world, tick)
      if tick ~= at then return end
      local copy = world:copy()
      world:step(3)
      bumps(world, -10)
      world:step(4)
      assert(world:rewind(copy))
    end), (streamed()))
  end
end)

local COUNTED = [[
rules.vars { plans = 0 }
rules.resolver { cost = function(c, _, length) c.vars.plans = c.vars.plans + 1 return length end }]]

H.case("walkers that are sent off together plan in turns, each as often as ever", function()
  local world, walkers = W.world("base", nil, COUNTED), {}
  local goal = W.points(world, { 40, 0, 0 })
  for i = 1, 84 do
    walkers[i] = world:spawn { position = { -40, 0, i / 2 - 21 } }
    walkers[i]:move_to(goal)
  end
  local before, most = 84, 0
  for _ = 1, 20 + 5 * 21 do
    world:step()
    local plans = 0
    for _, c in ipairs(walkers) do plans = plans + c:var "plans" end
    before, most = plans, math.max(most, plans - before)
  end
  H.within("the most in a tick: half as many again as 84 in 21 ticks", most, 6, 7)
  for _, c in ipairs(walkers) do H.equal("plans", c:var "plans", 6) end
end)

H.case("a large edit puts a plan off, and one that is small or far away does not", function()
  local function next_plan(edit)
    local world = W.world("base", nil, COUNTED)
    local c = world:spawn { position = { -15, 0, 0 } }
    c:move_to(W.points(world, { 15, 0, 0 }))
    world:step(20)
    edit(world)
    local ticks = 0
    repeat
      world:step()
      ticks = ticks + 1
    until c:var "plans" > 1
    return ticks
  end
  H.equal("a crate", next_plan(function(world) H.box(world, 0, 0, 0, 1, 1, 1) end), 1)
  H.equal("far away", next_plan(function(world) bumps(world, 100) end), 1)
  H.equal("29.2 m square, at two tiles of 6.4 m a tick", next_plan(function(world) bumps(world, -14) end), 11)
  H.within("a new hull", next_plan(function(world)
    assert(H.reload(world, 'rules.extends "base" rules.motor { radius = 0.31 }' .. COUNTED))
  end), 20, 30)
end)

H.case("a walker that waits to plan does not walk off ground that has gone", function()
  local world = H.world()
  H.box(world, -10, -1, -40, 0, 0, 40)
  local ahead = H.box(world, 0, -1, -40, 80, 0, 40)
  assert(world:build_navmesh())
  local c = H.stand(world, -3, 0, 0)
  H.equal("result", W.run(world, c:move_to(W.points(world, { 78, 0, 38 })), 5, function(tick)
    if tick == 15 then ahead:remove() end
  end), "unreachable")
  world:step(30)
  H.near("height", select(2, c:position()), 0, 0.01)
end)

-- ---- Saved and loaded

local built = yard()
assert(built:build_navmesh())
local saved = assert(built:save_navmesh())

H.case("a loaded navmesh is the one that was saved, and nothing is baked", function()
  local world, shown = yard(), nil
  H.equal("mended", world:load_navmesh(saved, { progress = function(done) shown = done end }), 0)
  H.equal("progress", shown, 1)
  H.equal("the same", picture(world) == picture(built), true)
  H.equal("saved again", world:save_navmesh() == saved, true)
  world = yard()
  assert(world:load_navmesh(saved, { lazy = true }))
  H.equal("lazily", across(world), across(built))
  assert(world:build_navmesh { links = false })
  assert(world:load_navmesh(assert(world:save_navmesh())))
  H.equal("without links", #world:navmesh_links(), 0)
end)

H.case("it is mended where the level or the links' rules differ", function()
  local more = "rules.navigation { max_drop = 0 }"
  local world, fresh = yard(more), yard(more)
  for _, each in ipairs { world, fresh } do H.box(each, 11, 0, 5, 12, 1, 6) end
  H.within("mended", world:load_navmesh(saved), 1, 4)
  assert(fresh:build_navmesh())
  H.equal("as if built", picture(world) == picture(fresh), true)
end)

H.case("a mesh with the same bounds and area, but its door elsewhere, is told apart", function()
  local function walled(sign)
    local world = H.world()
    H.box(world, -6, -1, -5, 6, 0, 5)
    local vertices = {}
    for i, z in ipairs { -5, 2, 4, 5 } do table.move({ 0, 0, sign * z, 0, 3, sign * z }, 1, 6, 6 * i - 5, vertices) end
    world:add_mesh { vertices = vertices, indices = { 1, 2, 3, 2, 3, 4, 5, 6, 7, 6, 7, 8 } }
    return world
  end
  local first, second = walled(1), walled(-1)
  assert(first:build_navmesh())
  assert(second:load_navmesh(assert(first:save_navmesh())))
  H.within("the first corner", second:find_path({ -5, 0, 0 }, { 5, 0, 0 })[2][3], -4, -2)
end)

H.case("another hull, another file or a damaged one is refused, and changes nothing", function()
  local function refusal(world, bytes)
    local mended, problem = world:load_navmesh(bytes)
    H.equal("mended", mended, nil)
    return problem
  end
  H.contains("radius", refusal(yard "rules.motor { radius = 0.4 }", saved), "radius is 0.3,", "is 0.4")
  H.contains("slope", refusal(yard "rules.motor { max_slope_deg = 30 }", saved), "max_slope_deg", "is 30:")
  H.contains("none to save", select(2, yard():save_navmesh()), "there is no navmesh")
  local before = picture(built)
  H.contains("a save", refusal(built, built:save()), "not a navmesh")
  H.contains("cut short", refusal(built, saved:sub(1, -9)), "damaged")
  local flipped = saved:sub(1, 99) .. string.char(saved:byte(100) ~ 1) .. saved:sub(101)
  H.contains("a wrong byte", refusal(built, flipped), "checksum")
  H.equal("kept", picture(built) == before, true)
end)

H.case("a recording replays without the file", function()
  local world, path = yard(), H.temp_path()
  assert(world:record(path))
  assert(world:load_navmesh(saved))
  H.equal("result", W.run(world, H.stand(world, -5, 0, 0):move_to(W.points(world, { 5, 0, 0 })), 20, function(tick)
    if tick == 20 then bumps(world, -14) end
  end), "reached")
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(path))
  repeat until not replay:step()
  H.equal("difference", replay:difference(), nil)
  H.equal("hash", replay:world():hash(), world:hash())
end)

H.case("the kept file of each version loads", function()
  for version = 1, ("<I4"):unpack(saved, 9) do
    local world = require("support.busy_host").new().world
    H.box(world, -5, 0, 3, -3, 1, 5)
    assert(world:load_navmesh(H.read(("tests/compat/navmesh-%d.bin"):format(version))))
    local loaded = picture(world)
    assert(world:build_navmesh())
    H.equal("as if built", #loaded > 0 and loaded == picture(world), true)
  end
end)

H.finish()
