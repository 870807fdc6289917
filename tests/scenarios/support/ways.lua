-- What the navigation scenarios share. Without a navmesh in the build, requiring it skips the scenario.
local H = require "support.harness"

local built, problem = H.world():build_navmesh()
if not built then H.skip(problem) end

local W = {}

--- A world with a floor, whatever `furnish(world)` adds, and a navmesh. `pack` is a built-in name; `more` is source.
function W.world(pack, furnish, more, options)
  local world = H.world_from(("rules.extends %q "):format(pack) .. (more or ""), options)
  H.floor(world)
  if furnish then furnish(world) end
  assert(world:build_navmesh())
  return world
end

--- An object at the origin, with a point at each place.
function W.points(world, ...)
  local points = {}
  for i, place in ipairs { ... } do points[i] = { position = place } end
  return world:add_object { points = points }
end

--- Four walls, 4 m high, round a square.
function W.pen(world, x, z, half)
  local x0, z0, x1, z1 = x - half, z - half, x + half, z + half
  H.box(world, x0 - 0.2, 0, z0, x0, 4, z1)
  H.box(world, x1, 0, z0, x1 + 0.2, 4, z1)
  H.box(world, x0 - 0.2, 0, z0 - 0.2, x1 + 0.2, 4, z0)
  H.box(world, x0 - 0.2, 0, z1, x1 + 0.2, 4, z1 + 0.2)
end

--- Steps until the task ends, for at most `seconds`, and calls `each(tick)` before each tick.
--- Returns the result, the seconds taken and the events by type.
function W.run(world, task, seconds, each)
  local events, ticks = {}, 0
  while not task:result() and ticks < (seconds or 60) * world:tick_rate() do
    ticks = ticks + 1
    if each then each(ticks) end
    world:step()
    for _, event in ipairs(world:events()) do events[#events + 1] = event end
  end
  return task:result(), ticks / world:tick_rate(), H.by_type(events)
end

--- Of the path between two places, or nil if there is none.
function W.length(world, from, to) return tonumber((select(2, world:find_path(from, to)))) end

--- The length of the path that crosses the origin along X, which is 10 when nothing is in the way.
function W.across(world) return W.length(world, { -5, 0, 0 }, { 5, 0, 0 }) end

--- The navmesh's triangles and links, as text to compare.
function W.picture(world)
  local parts = { table.concat(world:navmesh_triangles(), " ") }
  for _, link in ipairs(world:navmesh_links()) do
    parts[#parts + 1] = link.kind .. table.concat(link.from, " ") .. table.concat(link.to, " ")
  end
  return table.concat(parts, "\n")
end

--- How far a character is from a place, on the level.
function W.apart(c, x, z)
  local cx, _, cz = c:position()
  return math.sqrt((cx - x) ^ 2 + (cz - z) ^ 2)
end

return W
