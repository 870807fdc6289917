-- Heightfields and grids.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local case, near, near_all, within, equal, raises = H.case, H.near, H.near_all, H.within, H.equal, H.raises

local function filled(count, value)
  local list = {}
  for i = 1, count do list[i] = value end
  return list
end

local function hills(column, row) return 1.5 * math.sin(column * 0.4) * math.cos(row * 0.3) end

local function terrain(world, side, height, more)
  local def = { columns = side, heights = {} }
  for i = 0, side * side - 1 do def.heights[i + 1] = height(i % side, i // side) end
  for key, value in pairs(more or {}) do def[key] = value end
  return world:add_heightfield(def)
end

--- A grid whose cells are `kind(x, y, z)`.
local function blocks(world, count, kinds, kind)
  local grid, list = world:add_grid { count = count, kinds = kinds }, {}
  for z = 0, count[3] - 1 do
    for y = 0, count[2] - 1 do
      for x = 0, count[1] - 1 do list[#list + 1] = kind(x, y, z) or 0 end
    end
  end
  grid:set_cells(list)
  return grid
end

local function same_as_a_mesh(add, x, y, z)
  local own, plain = H.world(), H.world()
  local corners, indices = add(own):triangles(), {}
  for i = 1, #corners // 3 do indices[i] = i end
  plain:add_mesh { vertices = corners, indices = indices }
  local function wander(tick) return H.toward(tick * 1.3, { jump = tick % 97 == 0 }) end
  local a = H.drive(own, H.stand(own, x, y, z), 900, wander)
  local b = H.drive(plain, H.stand(plain, x, y, z), 900, wander)
  near_all("where it ends", { a.x, a.y, a.z, a.path }, { b.x, b.y, b.z, b.path }, 1e-3)
  within("how far it went", a.path, 30, 100)
  math.randomseed(2)
  for _ = 1, 300 do
    local from, delta = { x + math.random() * 6, y + 2, z }, { math.random(-30, 30), -7.3, math.random(-30, 30) }
    near("a ray", own:raycast(from, delta) or -1, plain:raycast(from, delta) or -1, 1e-9)
  end
end

-- ---- Heightfields

case("a heightfield moves a body and stops a ray as its triangles do", function()
  same_as_a_mesh(function(world) return terrain(world, 40, hills) end, 20.1, 2, 12.2)
end)

case("a cell is split from its lowest corner to its highest, and a hole takes the triangles that touch it", function()
  local world = H.world()
  world:add_heightfield { position = { 10, 1, 0 }, spacing = 2, columns = 2, heights = { 0, 0, 0, 4 } }
  near("on the diagonal", world:raycast(11, 9, 1, 0, -9, 0), 6, 1e-9)
  local field = world:add_heightfield { columns = 2, heights = { 0, false, 0, 0 } }
  equal("triangles", field:info().triangles, 1)
  equal("through the hole", world:raycast(0.8, 1, 0.2, 0, -2, 0), nil)
  near("beside it", world:raycast(0.2, 1, 0.8, 0, -2, 0), 1, 1e-9)
  equal("the hole's height", field:height(1, 0), false)
end)

case("a body goes down with a hill that is dug, up with one that is raised, and falls through a hole", function()
  local world = H.world()
  local field = terrain(world, 12, function() return 3 end)
  local c = H.stand(world, 5.5, 3, 5.5)
  for _, height in ipairs { 2.9, 1, 1.2, 1.9, 6, -4 } do
    field:set_heights(4, 4, 4, filled(16, height))
    local run = H.drive(world, c, 70)
    near_all("on a height of " .. height, { run.x, run.y, run.z }, { 5.5, height, 5.5 }, 0.001)
    equal("stuck", run.count.stuck, 0)
  end
  near_all("bounds", { field:info().min[2], field:info().max[2] }, { -4, 3 }, 0)
  field:set_heights(5, 5, 2, filled(4, false))
  within("after the hole", H.drive(world, c, 60).y, -99, -10)
  equal("triangles", 9 * field:info().triangles, #field:triangles())
end)

case("one-way terrain lifts a body by a little or a lot, on the level and on a slope", function()
  for _, gradient in ipairs { 0, 0.3, 0.8 } do
    local world, total = H.world(), 0
    local field = terrain(world, 12, function(x) return gradient * x end, { one_way = true })
    local c = H.stand(world, 5.5, gradient * 5.5, 5.5)
    local start = H.drive(world, c, 10).y
    for _, rise in ipairs { 0.01, 0.05, 0.2, 0.5, 4, -0.5 } do
      local heights = {}
      total = total + rise
      for i = 0, 143 do heights[i + 1] = gradient * (i % 12) + total end
      field:set_heights(0, 0, 12, heights)
      local run = H.drive(world, c, 40)
      near_all(("by %g on %g"):format(rise, gradient), { run.x, run.y, run.z }, { 5.5, start + total, 5.5 }, 0.001)
    end
  end
end)

case("a body that walks into a cliff of one-way terrain is not lifted onto it", function()
  local world = H.world()
  local field = terrain(world, 40, function(x) return x > 20 and 9 or 0 end, { spacing = 0.1, one_way = true })
  local c = H.stand(world, 1, 0, 2)
  world:before_tick(function(tick) field:set_heights(19, 23, 1, { tick % 2 / 1000 }) end)
  within("highest", H.drive(world, c, 60, H.toward(0)).top, -0.01, 0.1)
end)

case("terrain that leans lifts a body when it is raised, and not when a cliff merely overhangs it", function()
  local world, lean = H.world(), { 0, 0, math.sin(0.06), math.cos(0.06) }
  local field = terrain(world, 40, function(x) return x > 20 and 9 or 0 end, { spacing = 0.1, rotation = lean })
  local c = H.stand(world, 1, 0.2, 2)
  H.drive(world, c, 30, H.toward(0))
  field:set_heights(0, 0, 1, { 0.01 })
  within("at the cliff's foot", H.drive(world, c, 30).top, 0, 0.3)
  local before = select(2, c:position())
  field:set_heights(0, 0, 21, filled(21 * 40, 3))
  near("lifted", H.drive(world, c, 30).y - before, 3 * math.cos(0.12), 0.02)
end)

-- ---- Grids

local function steps(x, y, z) return y < 1 + (x // 9 + z // 7) % 2 and (y == 0 and 1 or 2) or 0 end
local SLAB = { boxes = { { max = { 1, 0.3, 1 } } } }

case("a grid moves a body and stops a ray as its faces do", function()
  same_as_a_mesh(function(world) return blocks(world, { 40, 3, 40 }, { {}, SLAB }, steps) end, 20.1, 2, 12.2)
end)

case("no seam between cells, or between grids, catches the body", function()
  local world = H.world()
  for x = 0, 24, 8 do
    local grid = world:add_grid { position = { x, 0, 0 }, count = { 8, 4, 3 } }
    for i = 0, 31 do
      for z = 0, 2 do grid:set_cell(i % 8, i // 8, z, (i < 8 or z == 2) and 1 or 0) end
    end
  end
  local run = H.drive(world, H.stand(world, 0.5, 1, 1.67), 300, H.toward(30))
  near("travel", run.dx, 20 * math.cos(math.rad(30)), 0.03)
  near("bobbing", run.top - run.bottom, 0, 1e-6)
  within("shortest stride", run.shortest, 0.98 * 4 / 60 * math.cos(math.rad(30)), 1)
end)

case("stairs made of boxes within cells are walked up", function()
  local world = H.world { step_height = 0.55 }
  local stair = { boxes = { { max = { 1, 0.5, 1 } }, { min = { 0.5, 0.5, 0 } } } }
  blocks(world, { 20, 6, 3 }, { {}, stair }, function(x, y)
    local top = math.min(math.max(x - 2, 0), 4)
    return y < top and 1 or y == top and (x >= 3 and x <= 6 and 2 or 1) or 0
  end)
  local run = H.drive(world, H.stand(world, 0.5, 1, 1.5), 180, H.toward(0))
  near_all("travel", { run.dx, run.y }, { 12, 5 }, 0.02)
  equal("airborne ticks", run.airborne, 0)
end)

case("a cell that is filled round a body frees it, and one that is buried is stuck", function()
  local world = H.world()
  local grid = blocks(world, { 21, 21, 21 }, nil, function(_, y) return y < 10 and 1 end)
  local c = H.stand(world, 10.8, 10, 10.5)
  grid:set_cell(10, 10, 10, 1)
  local run = H.drive(world, c, 5)
  near_all("beside the cell", { run.x, run.y, run.z }, { 11.31, 10, 10.5 }, 0.11)
  equal("stuck", run.count.stuck, 0)
  grid:set_cells(("\1"):rep(21 ^ 3 // 1))
  run = H.drive(world, c, 5)
  equal("stuck", run.count.stuck, 5)
  near("moved", run.path, 0, 0)
  for y = 5, 12 do
    for x = 10, 12 do grid:set_cell(x, y, 10, 0) end
  end
  near("dug out", H.drive(world, c, 60).y, 5, 0.001)
  equal("triangles", 9 * grid:info().triangles, #grid:triangles())
end)

local function adventure() return assert(lope.new_world()) end

case("cells of water are swum in, and take the breath of a diver", function()
  local world = adventure()
  blocks(world, { 9, 12, 9 }, { {}, { water = true } }, function(_, y) return y == 0 and 1 or y < 9 and 2 end)
  local c = H.stand(world, 4.5, 1, 4.5)
  equal("swimming", c:has_tag "Movement.Swim", true)
  equal("head under", c:has_tag "Effects.HeadUnderWater", true)
  local run = H.drive(world, c, 900)
  within("depth of the feet", 9 - run.y, 1.1, 1.6)
  equal("head under", c:has_tag "Effects.HeadUnderWater", false)
end)

case("a column of ladder cells is climbed to its deck, whichever side its wall is on", function()
  for _, way in ipairs { { 1, 0, 0 }, { 0, 1, 90 }, { -1, 0, 180 }, { 0, -1, 270 } } do
    local world = adventure()
    blocks(world, { 9, 9, 9 }, { {}, { ladder = true } }, function(x, y, z)
      local ahead = (x - 4) * way[1] + (z - 4) * way[2]
      return (y == 0 or y < 6 and ahead > 0) and 1 or y < 6 and x == 4 and z == 4 and 2
    end)
    local c = H.stand(world, 4.5 - 2 * way[1], 1, 4.5 - 2 * way[2])
    for _ = 1, 400 do
      if select(2, c:position()) < 5.99 or not c:grounded() then H.drive(world, c, 1, H.toward(way[3])) end
    end
    near("height", select(2, c:position()), 6, 0.001)
  end
end)

--- The cells `kind(x, y, z)` of a world 12 m each way, in grids of `side` cells each way.
local function chunks(world, side, kinds, kind)
  local grids, count = {}, 12 // side
  for i = 0, count * count * count - 1 do
    local at = { i % count * side, i // count % count * side, i // count // count * side }
    grids[#grids + 1] = blocks(world, { side, side, side }, kinds, function(x, y, z)
      return kind(x + at[1], y + at[2], z + at[3])
    end)
    grids[#grids]:teleport(at)
  end
  return grids
end

case("a ladder runs on through adjoining grids, and finds its wall and its deck in them", function()
  for _, side in ipairs { 12, 6, 3 } do
    local world = adventure()
    -- The wall toward -Z is the only one beside its lowest cells, and stops short of the top.
    chunks(world, side, { {}, { ladder = true } }, function(x, y, z)
      return (y == 0 or y > 2 and y < 9 and x > 5 or y < 7 and z == 3) and 1 or y < 9 and x == 5 and z == 4 and 2
    end)
    local c = H.stand(world, 3.5, 1, 4.5)
    for _ = 1, 500 do
      if select(2, c:position()) < 8.99 or not c:grounded() then H.drive(world, c, 1, H.toward(0)) end
    end
    near_all("on the deck, with a side of " .. side, { c:position() }, { 6.4, 9, 4.5 }, 0.001)
  end
end)

local function area_of(t)
  local area = 0
  for i = 1, #t, 9 do
    local ax, ay, az, bx, by, bz, cx, cy, cz = table.unpack(t, i, i + 8)
    bx, by, bz, cx, cy, cz = bx - ax, by - ay, bz - az, cx - ax, cy - ay, cz - az
    area = area + math.sqrt((by * cz - bz * cy) ^ 2 + (bz * cx - bx * cz) ^ 2 + (bx * cy - by * cx) ^ 2) / 2
  end
  return area
end

case("water in adjoining grids is one pool, to swim in and to draw", function()
  local ends = {}
  for _, side in ipairs { 12, 3 } do
    local world, area = adventure(), 0
    local grids = chunks(world, side, { {}, { water = true } }, function(_, y) return y == 0 and 1 or y < 9 and 2 end)
    local c = H.stand(world, 1, 1, 3)
    H.drive(world, c, 600)
    local run = H.drive(world, c, 200, H.toward(0))
    ends[side] = { run.x, run.y, run.z, run.top - run.bottom }
    for _, grid in ipairs(grids) do
      for _, part in ipairs(grid:parts()) do area = area + (part.role == "water" and area_of(part.triangles) or 0) end
    end
    near("the water's sides", area, 2 * 12 * 12 + 4 * 12 * 8, 1e-9)
  end
  within("how far it swam", ends[12][1], 7, 11)
  near_all("where it ends", ends[3], ends[12], 1e-6)
end)

case("a grid counts its faces rightly when the size of its cells does not add up exactly", function()
  local grid = H.world():add_grid { cell = 0.1, count = { 40, 1, 1 } }
  for x = 0, 39 do
    grid:set_cell(x, 0, 0, 1)
    equal("triangles", grid:info().triangles, 4 + 8 * (x + 1))
  end
end)

case("a grid's parts tell its kinds apart, with its water and its ladders", function()
  local world = H.world()
  local kinds = { {}, { one_way = true }, { water = true }, { ladder = true } }
  local grid = world:add_grid { count = { 5, 1, 1 }, kinds = kinds }
  grid:set_cells { 1, 4, 0, 2, 3 }
  local parts, found = world:add_instance({ of = grid, scale = 2, position = { 0, 9, 0 } }):parts(), {}
  for i, part in ipairs(parts) do found[i] = ("%s %d %g"):format(part.role, part.surface, area_of(part.triangles)) end
  equal("parts", table.concat(found, ", "), "solid 1 24, one_way 2 24, water 3 24, ladder 0 4")
  near_all("rungs", { table.unpack(parts[4].triangles, 1, 9) }, { 2, 0, 2, 2, 0, 0, 2, 2, 0 }, 1e-9)
  equal("a one-way box", world:add_box({ one_way = true }):parts()[1].role, "one_way")
end)

case("a ladder and water work in a grid that is turned, scaled and far from the origin", function()
  local world, far, angle = adventure(), 1e7, math.rad(37)
  local grid = blocks(world, { 9, 9, 9 }, { {}, { ladder = true }, { water = true } }, function(x, y, z)
    return x > 6 and y > 0 and y < 6 and 3 or (y == 0 or y < 6 and x > 4) and 1 or y < 6 and x == 4 and z == 4 and 2
  end)
  world:add_instance { of = grid, scale = { 2, 0.75, 1 }, position = { far, 0, 0 },
    rotation = { 0, -math.sin(angle / 2), 0, math.cos(angle / 2) } }
  local cos, sin = math.cos(angle), math.sin(angle)
  local c = H.stand(world, far + 7 * cos - 4.5 * sin, 0.75, 7 * sin + 4.5 * cos)
  local top = 0
  for _ = 1, 500 do
    if not c:has_tag "Movement.Swim" then H.drive(world, c, 1, H.toward(37)) end
    if c:grounded() then top = math.max(top, (select(2, c:position()))) end
  end
  near("the deck", top, 4.5, 0.001)
  equal("swimming beyond it", c:has_tag "Movement.Swim", true)
end)

case("an edit does not reach an instance, nor the other way round", function()
  local world = H.world()
  local grid = blocks(world, { 2, 1, 1 }, nil, function() return 1 end)
  local copy = world:add_instance { of = grid, position = { 5, 0, 0 } }
  grid:set_cell(0, 0, 0, 0)
  copy:set_cell(1, 0, 0, 0)
  near_all("cells", { grid:cell(0, 0, 0), grid:cell(1, 0, 0), copy:cell(0, 0, 0), copy:cell(1, 0, 0) }, { 0, 1, 1, 0 },
    0)
end)

case("bad cells and heights are refused by name, and nothing changes", function()
  local world = H.world()
  local grid, field = world:add_grid { count = { 2, 2, 1 } }, terrain(world, 3, hills)
  local hash = world:hash()
  local function refused(add, options, ...) raises(add, function() world[add](world, options) end, ...) end
  refused("add_heightfield", { columns = 2, heights = { 0, 0, 0 } }, "3 heights do not make whole rows of 2")
  refused("add_heightfield", { columns = 2, heights = { 0, 0 } }, "at least 2 columns and 2 rows")
  refused("add_heightfield", { columns = 2, heights = { 0, 0, 0, 0 / 0 } }, "heights[4]")
  refused("add_heightfield", { columns = 2, heights = { { 0, 0 }, { 0, 0 } } }, "heights[1]", "got table")
  refused("add_heightfield", { columns = 2, spacing = 0, heights = filled(4, 0) }, "spacing 0")
  refused("add_heightfield", { columns = 2, heights = filled(4, 0), surfaces = { { "A" } }, surface_of = { 2 } },
    "surface_of[1]", "from 1 to 1")
  refused("add_heightfield", { columns = 2, heights = filled(4, 0), surfaces = { { "A" } } }, "given together")
  refused("add_grid", { count = { 2, 0, 2 } }, "at least 1 each way")
  refused("add_grid", { count = { 2, 1.5, 2 } }, "whole number")
  refused("add_grid", { count = { 2048, 2048, 2048 } }, "the limit is 1073741824")
  refused("add_grid", { count = { 1, 1, 1 }, cell = -1 }, "cell (-1, -1, -1)")
  refused("add_grid", { count = { 1, 1, 1 }, kinds = filled(256, {}) }, "the limit is 255")
  refused("add_grid", { count = { 1, 1, 1 }, kinds = { { boxes = filled(65, {}) } } }, "the limit is 64")
  refused("add_grid", { count = { 1, 1, 1 }, kinds = { { watter = true } } }, 'did you mean "water"')
  refused("add_grid", { count = { 1, 1, 1 }, kinds = { {}, { boxes = { { max = { 1, 2, 1 } } } } } }, "kind 2, box 1")
  raises("cell", function() grid:set_cell(0, 2, 0, 1) end, "cell (0, 2, 0) is out of range", "(1, 1, 0)")
  raises("below 0", function() grid:cell(-1, 0, 0) end, '"x" must be a whole number')
  raises("kind", function() grid:set_cell(0, 0, 0, 2) end, "kind 2 is out of range")
  raises("kinds", function() grid:set_cells { 1, 1, 7, 1 } end, "cell (0, 1, 0): kind 7")
  raises("few", function() grid:set_cells { 1 } end, "the list has 1 cells, and the grid 4")
  raises("patch", function() field:set_heights(2, 0, 2, { 1, 1 }) end, "column 3, row 0 is out of range")
  raises("no grid", function() field:set_cell(0, 0, 0, 1) end, "is not a grid")
  equal("hash", world:hash(), hash)
end)

H.finish()
