-- How much of a level a survey stands on in a given time: ./run bench explore [--seconds S] [--side METRES]
-- [--landscape-seconds S] [--threads N] [--megabytes N] [--only NAME] [--cpu]. With --cpu, seconds are processor time.
-- Without options it is a short run, on a small landscape.
local lope = require "lope"
local tool = require "lope.tool"
local cli = require "commands.terminal.cli"

local given = cli.parse({
  summary = "", run = function() end,
  options = {
    { name = "seconds", value = "S", help = "", parse = cli.positive(1e5), default = 5 },
    { name = "side", value = "METRES", help = "", parse = cli.positive(8000), default = 200 },
    { name = "landscape-seconds", value = "S", help = "", parse = cli.positive(1e5), default = 10 },
    { name = "threads", value = "N", help = "", parse = cli.integer(1, 64), default = 2 },
    { name = "megabytes", value = "N", help = "", parse = cli.integer(1, 65536) },
    { name = "cpu", help = "" },
    { name = "only", value = "NAME", help = "", default = "" },
  },
}, table.move(arg, 1, #arg, 1, {})) or os.exit(2)

local SAMPLES, PLAYERS = 2000, 50
local TERRAIN_METRES, BLOCK_METRES = 2, 50 -- between two heights, and two buildings

local function peak_megabytes()
  local status <close> = io.open "/proc/self/status"
  return status and tonumber(status:read "a":match "VmHWM:%s*(%d+)") // 1024 or 0
end

--- The processor time of a tick in which characters play the survey's own routes, which is the search's peer.
local function seconds_a_tick(world, survey, from, samples)
  local routes, players, seconds, ticks = {}, {}, 0, 0
  for _, place in ipairs(samples) do
    if #routes < PLAYERS then routes[#routes + 1] = survey:route(place) end
  end
  for i in ipairs(routes) do players[i] = world:spawn { position = from } end
  for tick = 1, 600 do
    for i, c in pairs(players) do
      if routes[i][tick] then c:command(routes[i][tick]) else players[i] = c:remove() end
      ticks = ticks + (players[i] and 1 or 0)
    end
    local started = os.clock()
    world:step()
    seconds = seconds + os.clock() - started
    world:events()
  end
  return seconds / ticks
end

local function measure(name, world, from, seconds, samples)
  local clock = given.cpu and os.clock or tool.clock
  local deadline, started = clock() + seconds, os.clock()
  local survey <close> = assert(world:explore {
    from = from, ticks = 1e12, threads = given.threads, megabytes = given.megabytes,
    progress = function() return clock() < deadline end,
  })
  local spent, ticks, reached, counts = os.clock() - started, survey:info().ticks, 0, {}
  local megabytes = peak_megabytes()
  for _, place in ipairs(samples) do reached = reached + (survey:reaches(place) and 1 or 0) end
  for _, hazard in ipairs(survey:hazards()) do counts[hazard.kind] = (counts[hazard.kind] or 0) + 1 end
  print(("%-26s %6.2f%% %9.0f %6d %6d %6d %8.1f %7.1f %8.2f %7.2f %6d"):format(name, 100 * reached / #samples,
    survey:area(), counts.exit or 0, counts.trap or 0, (counts.stuck or 0) + (counts.crushed or 0), ticks / 1e6, spent,
    spent / ticks * 1e6, seconds_a_tick(world, survey, from, samples) * 1e6, megabytes))
  for _, note in ipairs(survey:notes()) do
    if note:find "memory" then print("  " .. note) end
  end
end

--- Places on the navmesh, by area, to which there is a path.
local function connected_samples(world, from)
  assert(world:build_navmesh())
  local t, totals, samples = world:navmesh_triangles(), { [0] = 0 }, {}
  for i = 1, #t, 9 do
    local area = (t[i + 3] - t[i]) * (t[i + 8] - t[i + 2]) - (t[i + 6] - t[i]) * (t[i + 5] - t[i + 2])
    totals[#totals + 1] = totals[#totals] + math.abs(area)
  end
  local index = 1
  for n = 1, SAMPLES do
    while totals[index] < (n - 0.5) / SAMPLES * totals[#totals] do index = index + 1 end
    local i, u, v, place = 9 * index - 9, math.random(), math.random(), {}
    if u + v > 1 then u, v = 1 - u, 1 - v end
    for k = 1, 3 do place[k] = t[i + k] + u * (t[i + 3 + k] - t[i + k]) + v * (t[i + 6 + k] - t[i + k]) end
    samples[#samples + 1] = world:find_path(from, place) and place or nil
  end
  return samples
end

local function measure_shared_levels()
  local folder = (os.getenv "LOPE_SHARED" or "../shared") .. "/levels/"
  local manifest <close> = io.open(folder .. "manifest.tsv")
  if not manifest then return print("The shared levels are absent.") end
  for line in manifest:lines() do
    local file, up, scale, x, y, z = line:match "^(%S+)\t%S+\t%S+\t(%a)\t(%S+)\t(.-),(.-),(.-)\t"
    if file and file:find(given.only, 1, true) then
      local world <close>, from = assert(lope.new_world {}), { tonumber(x), tonumber(y), tonumber(z) }
      assert(world:load_level(folder .. file, { up = up, scale = tonumber(scale) }))
      measure(file, world, from, given.seconds, connected_samples(world, from))
    end
  end
end

local function height_at(x, z)
  return 14 * math.sin(x / 70) * math.cos(z / 55) + 3 * math.sin(x / 17 + 1) * math.sin(z / 13)
end

--- A room with one door, and a ramp outside to its roof.
local function add_building(world, x, z)
  local y = height_at(x, z + 6)
  local function box(x0, y0, z0, x1, y1, z1)
    world:add_box {
      center = { x + (x0 + x1) / 2, y + (y0 + y1) / 2, z + (z0 + z1) / 2 }, size = { x1 - x0, y1 - y0, z1 - z0 },
    }
  end
  box(-6, -8, -6, -5.7, 7, 6)
  box(5.7, -8, -6, 6, 7, 6)
  box(-6, -8, -6, 6, 7, -5.7)
  box(-6, -8, 5.7, -0.6, 7, 6)
  box(0.6, -8, 5.7, 6, 7, 6)
  box(-6, 7, -6, 6, 7.3, 6)
  local foot = height_at(x + 30, z) - 0.5
  world:add_mesh {
    vertices = { x + 6, y + 7.3, z - 1, x + 6, y + 7.3, z + 1, x + 30, foot, z + 1, x + 30, foot, z - 1 },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
end

--- Its samples are every floor, indoors too, that has room to stand, in random columns.
local function measure_landscape()
  local world <close>, side, heights, samples = assert(lope.new_world {}), given.side, {}, {}
  local columns = math.floor(side / TERRAIN_METRES) + 1
  for i = 0, columns * columns - 1 do
    heights[i + 1] = height_at(i % columns * TERRAIN_METRES, i // columns * TERRAIN_METRES)
  end
  world:add_heightfield { position = { 0, 0, 0 }, spacing = TERRAIN_METRES, columns = columns, heights = heights }
  for x = 12, side - 32, BLOCK_METRES do
    for z = 12, side - 12, BLOCK_METRES do add_building(world, x, z) end
  end
  while #samples < 5 * SAMPLES do
    local x, y, z = side * math.random(), 100, side * math.random()
    while y > height_at(x, z) + 0.1 do
      y = y - 0.01 - (world:raycast(x, y - 0.01, z, 0, -200, 0) or 200)
      local has_room = y > height_at(x, z) - 0.1 and not world:overlap({ center = { x, y + 1, z }, radius = 0.3 })[1]
      if has_room and not world:raycast(x, y + 0.05, z, 0, 1.8, 0) then samples[#samples + 1] = { x, y, z } end
    end
  end
  local middle = side // 2 // BLOCK_METRES * BLOCK_METRES + 37
  measure(("landscape, %g m square"):format(side), world, { middle, height_at(middle, middle) + 0.5, middle },
    given.landscape_seconds, samples)
end

math.randomseed(1)
print(("Surveys under action_rpg, on %d threads"):format(given.threads))
print(("%-26s %7s %10s %6s %6s %6s %8s %7s %9s %7s %6s"):format("level", "stood", "m²", "exits", "traps", "stuck",
  "M ticks", "CPU s", "µs each", "played", "MB"))
measure_shared_levels()
if ("landscape"):find(given.only, 1, true) then measure_landscape() end
