-- Paths agree with the body on every kind of collider.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local length, across = W.length, W.across

local function walk(world, from, to)
  local c = H.stand(world, table.unpack(from))
  local result = W.run(world, c:move_to(W.points(world, to), { acceptance_radius = 0.3 }))
  if result == "reached" then H.near("the height reached", select(2, c:position()), to[2], 0.3) end
  c:remove()
  return result
end

H.case("a heightfield is followed as it is raised, dug and holed", function()
  local world, heights = H.world(), {}
  for i = 1, 13 * 7 do heights[i] = 0 end
  local field = world:add_heightfield { position = { -6, 0, -3 }, spacing = 1, columns = 13, heights = heights }
  assert(world:build_navmesh())
  H.equal("level", across(world), 10)
  for _, y in ipairs { 3, -9, false } do
    field:set_heights(6, 0, 1, { y, y, y, y, y, y, y })
    H.equal(tostring(y), walk(world, { -5, 0, 0 }, { 5, 0, 0 }), "unreachable")
    field:set_heights(6, 4, 1, { 0, 0, 0 })
    H.equal("by the pass", walk(world, { -5, 0, -2 }, { 5, 0, -2 }), "reached")
  end
end)

H.case("round shapes and instances are gone round, and have no floor inside", function()
  local adders = {
    function(w) return w:add_sphere { center = { 0, 0.9, 0 }, radius = 2 } end,
    function(w) return w:add_cylinder { center = { 0, 2, 0 }, radius = 2, height = 6 } end,
    function(w) return w:add_capsule { center = { 0, 1, 0 }, radius = 2, height = 8 } end,
    function(w)
      local small = w:add_cylinder { center = { 30, 1, 0 }, radius = 0.5, height = 1.5 }
      return w:add_instance { of = small, position = { 0, 2, 0 }, scale = 4 }
    end,
  }
  for i, add in ipairs(adders) do
    local world = W.world("base", add)
    H.within("round " .. i, across(world), 11, 11.4) -- 11.08 round a circle of 2.3 m
    H.equal("walked " .. i, walk(world, { -5, 0, 0 }, { 5, 0, 0 }), "reached")
    H.equal("inside " .. i, length(world, { 0, 0, 0 }, { 0.5, 0, 0 }), nil)
  end
end)

-- Four chunks side by side, with four more on top of them. The ground rises by a cell every 4 m along X.
local function voxels(source, kinds)
  local world, chunks = H.world_from(source), {}
  for i = 0, 7 do
    local x0, y0, z0, cells = i % 2 * 16, i // 4 * 16, i // 2 % 2 * 16, {}
    for n = 0, 4095 do cells[n + 1] = y0 + n // 16 % 16 < 14 + (x0 + n % 16) // 4 and 1 or 0 end
    chunks[i] = world:add_grid { position = { x0, y0, z0 }, cell = 1, count = { 16, 16, 16 }, kinds = kinds }
    chunks[i]:set_cells(cells)
  end
  assert(world:build_navmesh())
  return world, function(x, y, z, kind)
    chunks[x // 16 + z // 16 * 2 + y // 16 * 4]:set_cell(x % 16, y % 16, z % 16, kind)
  end
end

H.case("voxels are walked over their steps and their chunks' borders, and through a tunnel that is dug", function()
  local world, set = voxels 'rules.extends "base" rules.motor { step_height = 1.05 }'
  H.equal("over", walk(world, { 1.5, 14, 1.5 }, { 30.5, 21, 30.5 }), "reached")
  H.equal("where two chunks meet in the rock", length(world, { 26, 16, 8 }, { 27, 16, 8 }), nil)
  for x = 12, 28 do
    for y = 16, 17 do set(x, y, 8, 0) end
  end
  H.equal("the tunnel", walk(world, { 9.5, 16, 4.5 }, { 28.5, 16, 8.5 }), "reached")
  set(24, 17, 8, 1)
  H.equal("stopped up", walk(world, { 9.5, 16, 4.5 }, { 28.5, 16, 8.5 }), "unreachable")
end)

H.case("cells of ladder and of water give links, as they come and go", function()
  local world, set = voxels('rules.extends "action_rpg"', { {}, { ladder = true }, { water = true } })
  local foot, top = { 1.5, 14, 8.5 }, { 1.5, 19, 3.5 }
  for n = 0, 44 do set(n % 3, 14 + n // 9, 2 + n // 3 % 3, 1) end
  H.equal("a tower", length(world, foot, top), nil)
  for y = 14, 18 do set(1, y, 5, 2) end
  H.equal("up its ladder, which lies in two chunks", walk(world, foot, top), "reached")
  for y = 14, 18 do set(1, y, 5, 0) end
  local function dig_pool(kind)
    for n = 0, 35 do set(n % 3, 10 + n // 9, 5 + n // 3 % 3, kind) end
  end
  dig_pool(0)
  H.equal("too far to drop", length(world, { 1.5, 14, 10 }, { 1.5, 10, 6.5 }), nil)
  dig_pool(3)
  H.equal("into water", length(world, { 1.5, 14, 10 }, { 1.5, 10, 6.5 }) ~= nil, true)
end)

H.case("a ladder and water on a parent count while it rests, wherever that is", function()
  local ship
  local world = W.world("action_rpg", function(w)
    ship = H.box(w, 0, 0, -3, 6, 6, 3)
    w:add_ladder { parent = ship, position = { -3, -3, 0 }, height = 6, yaw = -math.pi / 2 }
    w:add_volume { parent = ship, center = { 6, -1, 0 }, size = { 6, 4, 6 }, water = true }
  end)
  local function kinds()
    local z = {}
    for _, link in ipairs(world:navmesh_links()) do z[link.kind] = link.from[3] end
    return z
  end
  H.near_all("at rest", { kinds().ladder, kinds().drop }, { 0, 0 }, 3)
  ship:move(3, 3, 20)
  world:step()
  H.equal("moving", next(kinds()), nil)
  world:step()
  H.near_all("at rest again", { kinds().ladder, kinds().drop }, { 20, 20 }, 3)
  H.equal("climbed", walk(world, { -5, 0, 20 }, { 3, 6, 20 }), "reached")
end)

local function one_way(world, x0, x1, y)
  return world:add_box { center = { (x0 + x1) / 2, y - 0.05, 0 }, size = { x1 - x0, 0.1, 6 }, one_way = true }
end

H.case("a one-way platform is walked under and through, and stood on", function()
  for _, y in ipairs { 0.02, 0.2, 0.5, 1, 1.7, 2.5 } do
    local world = W.world("base", function(w) one_way(w, -2, 2, y) end)
    H.near("through " .. y, across(world), 10, 0.001)
    H.equal("walked " .. y, walk(world, { -5, 0, 0 }, { 5, 0, 0 }), "reached")
    H.equal("to under it " .. y, walk(world, { -5, 0, 0 }, { 0, 0, 0 }), "reached")
    H.equal("off it " .. y, walk(world, { 0, y, 0 }, { 5, 0, 0 }), "reached")
    if y > 0.9 then H.equal("onto it " .. y, walk(world, { -5, 0, 0 }, { 0, y, 0 }), "unreachable") end
  end
end)

H.case("a one-way bridge is crossed, unless it would have to be stepped up onto", function()
  for y, result in pairs { [0] = "reached", [0.2] = "unreachable" } do
    local world = H.world()
    H.box(world, -6, -1, -3, -2, 0, 3)
    H.box(world, 2, -1, -3, 6, 0, 3)
    one_way(world, -2, 2, y)
    assert(world:build_navmesh())
    H.equal(y, walk(world, { -5, 0, 0 }, { 5, 0, 0 }), result)
  end
end)

H.case("a one-way ramp is gone up from its foot, and passed under", function()
  local world = W.world("base", function(w)
    local vertices = { 0, 0, -1, 0, 0, 1, 5, 1.5, 1, 5, 1.5, -1 }
    w:add_mesh { vertices = vertices, indices = { 1, 2, 3, 1, 3, 4 }, one_way = true }
    H.box(w, 5, 0, -1, 8, 1.5, 1)
  end)
  H.equal("up", walk(world, { 2, 0, 4 }, { 7, 1.5, 0 }), "reached")
  H.equal("under", length(world, { 3, 0, 4 }, { 3, 0, -4 }), 8)
  H.equal("walked under", walk(world, { 3, 0, 4 }, { 3, 0, -4 }), "reached")
end)

H.case("what the motor passes through blocks no path, as a collider, a triangle or a cell", function()
  local hedges = {
    function(w) w:add_box { center = { 0, 1.5, 0 }, size = { 1, 3, 8 }, tags = { "Foliage" } } end,
    function(w)
      local vertices = { 0, 0, -4, 0, 0, 4, 0, 3, 4, 0, 3, -4 }
      local indices = { 1, 2, 3, 1, 3, 4 }
      w:add_mesh { vertices = vertices, indices = indices, surfaces = { { "Foliage" } }, surface_of = { 1, 1 } }
    end,
    function(w)
      local kinds = { { tags = { "Foliage" } } }
      w:add_grid { position = { -1, 0, -4 }, cell = 1, count = { 2, 3, 8 }, kinds = kinds }:set_cells(("\1"):rep(48))
    end,
  }
  for i, hedge in ipairs(hedges) do
    local world = W.world("base", hedge, 'rules.tags { "Foliage" } rules.motor { passes_through = { "Foliage" } }')
    H.equal("through " .. i, across(world), 10)
    H.equal("walked " .. i, walk(world, { -5, 0, 0 }, { 5, 0, 0 }), "reached")
    assert(H.reload(world, 'rules.extends "base"'))
    H.within("round " .. i, across(world), 13, 15)
  end
end)

H.finish()
