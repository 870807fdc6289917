-- The cases of body.lua again, with their boxes and faces made of each other kind of collider.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local plain = { box = H.box, quad = H.quad, ramp = H.ramp }

local function corners_of(x, y, z)
  local points = {}
  for i = 0, 7 do
    table.move({ (i & 1) * x - x / 2, (i >> 1 & 1) * y - y / 2, (i >> 2) * z - z / 2 }, 1, 3, #points + 1, points)
  end
  return points
end

--- Stands for `H.box`. `add` gets the centre and the size.
local function box_by(add)
  return function(world, x0, y0, z0, x1, y1, z1)
    return add(world, { (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2 }, { x1 - x0, y1 - y0, z1 - z0 })
  end
end

local function shared(of, world, options)
  options.of = of
  local instance = world:add_instance(options)
  of:remove()
  return instance
end

local KINDS = {
  { "convex hulls", box = box_by(function(world, center, size)
    return world:add_convex { points = corners_of(table.unpack(size)), position = center }
  end) },
  { "instances",
    box = box_by(function(world, center, size)
      return shared(world:add_convex { points = corners_of(1, 1, 1) }, world, { position = center, scale = size })
    end),
    quad = function(world, ...)
      local shrunk = {}
      for i, corner in ipairs { ... } do shrunk[i] = { corner[1] / 2, corner[2] / 4, corner[3] * 2 } end
      return shared(plain.quad(world, table.unpack(shrunk)), world, { scale = { 2, 4, 0.5 } })
    end },
  -- A grid is placed by its corner, so a small collider in the middle of it is what the cases move.
  { "grids", box = box_by(function(world, center, size)
    local count, cell, corner = {}, {}, {}
    for axis = 1, 3 do
      count[axis] = math.min(math.ceil(size[axis] / 0.7), 150)
      cell[axis], corner[axis] = size[axis] / count[axis], -size[axis] / 2
    end
    local handle = world:add_mesh { vertices = {}, indices = {}, position = center }
    world:add_grid({ position = corner, cell = cell, count = count, parent = handle })
      :set_cells(("\1"):rep(count[1] * count[2] * count[3]))
    return handle
  end) },
  { "heightfields", ramp = function(world, x0, y0, x1, y1)
    local columns = math.ceil((x1 - x0) / 0.9) + 1
    local spacing, heights = (x1 - x0) / (columns - 1), {}
    for i = 0, columns * (math.ceil(80 / spacing) + 1) - 1 do
      heights[i + 1] = y0 + (y1 - y0) * (i % columns) / (columns - 1)
    end
    return world:add_heightfield { position = { x0, 0, -40 }, spacing = spacing, columns = columns, heights = heights }
  end },
}

local case, finish, cases = H.case, H.finish, {}
function H.case(name, body) cases[#cases + 1] = { name, body } end
function H.finish() end
dofile "tests/scenarios/body.lua"

local scenes = require "support.scenes"
for _, kind in ipairs(KINDS) do
  for _, each in ipairs(cases) do
    case(("%s, on %s"):format(each[1], kind[1]), function()
      for name, usual in pairs(plain) do H[name], scenes[name] = kind[name] or usual, kind[name] or usual end
      each[2]()
    end)
  end
end

H.finish = finish
H.finish()
