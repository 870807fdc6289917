-- The worst tick and the mean while a world with a navmesh is edited. A tick's time includes the edits before it.
-- Usage: ./run bench stalls [--against TOOL] [SCENE...], where TOOL is the `lope` of another release.
local lope = require "lope"

local function new_world(source)
  local pack = { source = source or "" }
  local function read() return 'local rules = require "lope.rules" rules.extends "action_rpg" ' .. pack.source end
  return assert(lope.new_world { rules = "stalls.lua", read = read }), pack
end

local function hill_y(x, z) return 1.5 * math.sin(x / 9) * math.cos(z / 7) + 0.3 * math.sin(x / 2 + z / 3) end

-- A square of hills, as a mesh with `cells` squares along each side.
local function hills(x0, z0, metres, cells)
  local vertices, indices, spacing = {}, {}, metres / cells
  for row = 0, cells do
    for column = 0, cells do
      local x, z = x0 + column * spacing, z0 + row * spacing
      table.move({ x, hill_y(x, z), z }, 1, 3, #vertices + 1, vertices)
      local a = row * (cells + 1) + column + 1
      local b = a + cells + 1
      if row < cells and column < cells then
        table.move({ a, b, b + 1, a, b + 1, a + 1 }, 1, 6, #indices + 1, indices)
      end
    end
  end
  return { vertices = vertices, indices = indices }
end

local function add_floor(world, metres) world:add_box { center = { 0, -0.5, 0 }, size = { metres, 1, metres } } end

local function add_crate(world, half_x, half_z)
  local x, z = (2 * math.random() - 1) * half_x, (2 * math.random() - 1) * half_z
  return world:add_box { center = { x, 0.4, z }, size = { 0.8, 0.8, 0.8 } }
end

-- Sends them in the same tick from one side of the origin to the other, spread over `width` metres.
local function send_walkers(world, count, half, width, ground_y)
  for i = 1, count do
    local z = (i / count - 0.5) * width
    local goal = world:add_object { position = { half, ground_y and ground_y(half, -z) or 0, -z } }
    local walker = world:spawn { position = { -half, ground_y and ground_y(-half, z) + 0.2 or 0, z } }
    assert(not walker:move_to(goal):result(), "a walker has no way")
  end
end

-- Each builds its world, and returns it with the edit that comes before a tick.
local scenes = {}
local function scene(name, title, build) scenes[#scenes + 1] = { name = name, title = title, build = build } end

scene("chunk", "A chunk of 64 m streams in beside 20 walkers", function()
  local world, chunk = new_world(), hills(-32, 16, 64, 64)
  world:add_mesh(hills(-32, -48, 64, 64))
  assert(world:build_navmesh())
  send_walkers(world, 20, 30, 28, hill_y)
  return world, function(tick) return tick == 60 and world:add_mesh(chunk) end
end)

scene("swap", "The chunk under 20 walkers is replaced", function()
  local world, chunk = new_world(), hills(-32, -32, 64, 60)
  local old = world:add_mesh(hills(-32, -32, 64, 64))
  assert(world:build_navmesh())
  send_walkers(world, 20, 30, 50, hill_y)
  return world, function(tick)
    if tick ~= 60 then return end
    old:remove()
    world:add_mesh(chunk)
  end
end)

scene("crates", "A crate drops in each tick among 20 walkers", function()
  local world = new_world()
  add_floor(world, 100)
  assert(world:build_navmesh())
  send_walkers(world, 20, 45, 60)
  return world, function() add_crate(world, 40, 40) end
end)

scene("crowd", "200 walkers are sent off together", function()
  local world = new_world()
  add_floor(world, 100)
  for _ = 1, 300 do add_crate(world, 40, 40) end
  assert(world:build_navmesh())
  send_walkers(world, 200, 45, 80)
  return world, function() end
end)

scene("lifts", "20 lifts pause at each end, among 20 walkers", function()
  local world, lifts = new_world(), {}
  add_floor(world, 100)
  for i = 1, 20 do lifts[i] = world:add_box { center = { 4 * i - 42, 0.1, i % 5 * 8 - 16 }, size = { 3, 0.2, 3 } } end
  assert(world:build_navmesh())
  local function run_lifts(tick)
    for i, lift in ipairs(lifts) do
      local rise = math.max(0, math.min(math.abs((tick + 3 * i) % 60 - 30) - 5, 20))
      lift:move(4 * i - 42, 0.1 + rise / 8, i % 5 * 8 - 16)
    end
  end
  send_walkers(world, 20, 45, 60)
  for tick = 1, 180 do
    run_lifts(tick)
    world:step()
  end
  return world, run_lifts
end)

scene("reload", "snap_distance is reloaded, on 1M triangles", function()
  local world, pack = new_world()
  world:add_mesh(hills(-150, -150, 300, 708))
  assert(world:build_navmesh())
  send_walkers(world, 20, 45, 60, hill_y)
  return world, function(tick)
    if tick ~= 60 then return end
    pack.source = "rules.motor { snap_distance = 0.27 }"
    assert(world:reload())
  end
end)

scene("props", "50 of 100,000 props are replaced in each tick", function(is_peer)
  local world, props = new_world(), {}
  add_floor(world, 2010)
  for i = 1, 100000 do props[i] = add_crate(world, 1000, 1000) end
  -- A release that bakes everything ahead would take many minutes over it, so it goes without.
  if not is_peer then
    assert(world:build_navmesh { lazy = true })
    send_walkers(world, 20, 45, 60)
  end
  return world, function()
    for _ = 1, 50 do
      local i = math.random(#props)
      props[i]:remove()
      props[i] = add_crate(world, 1000, 1000)
    end
  end
end)

local TICKS = 240

local function measure(chosen, is_peer)
  math.randomseed(1)
  local world, edit = chosen.build(is_peer)
  collectgarbage()
  collectgarbage "stop"
  local worst, total = 0, 0
  for tick = 1, TICKS do
    local start = os.clock()
    edit(tick)
    world:step()
    local ms = (os.clock() - start) * 1000
    worst, total = math.max(worst, ms), total + ms
    world:events()
  end
  collectgarbage "restart"
  world:destroy()
  return worst, total / TICKS
end

local function quoted(text) return "'" .. text:gsub("'", [['\'']]) .. "'" end

local function measure_peer(tool, chosen)
  local pipe = assert(io.popen(("%s run %s --as-peer %s"):format(quoted(tool), quoted(arg[0]), chosen.name)))
  local worst, mean = pipe:read("n", "n")
  assert(pipe:close() and mean, "the other tool failed")
  return worst, mean
end

local wanted, peer = { ... }, nil
if wanted[1] == "--against" then peer = assert(table.remove(wanted, 2), "--against needs a tool") end
local is_peer = wanted[1] == "--as-peer"
if peer or is_peer then table.remove(wanted, 1) end
for i = 1, #wanted do
  local known = false
  for _, each in ipairs(scenes) do known = known or each.name == wanted[i] end
  wanted[wanted[i]] = known or error(("there is no scene %q"):format(wanted[i]), 0)
end

local heading = ("%-55s %8s %8s"):format("ms of CPU time", "worst", "mean")
if not is_peer then print(peer and heading .. "  other: worst   mean" or heading) end
for _, each in ipairs(scenes) do
  if wanted[each.name] and is_peer then
    print(measure(each, true))
  elseif wanted[each.name] or not wanted[1] then
    local line = ("%-7s %-47s %8.2f %8.2f"):format(each.name, each.title, measure(each))
    print(peer and line .. ("%12.2f %8.2f"):format(measure_peer(peer, each)) or line)
  end
end
