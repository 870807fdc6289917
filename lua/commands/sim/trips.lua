-- Sends characters between random places, and counts how their tasks end. It draws on `math.random`.
local trips = {}

local PAIRS_PER_TRIP = 40 -- where hardly any two places are joined, it gives up after this many
local ENDLESS_SECONDS, ENDLESS_SECONDS_PER_METRE = 120, 2
local POINTS_PER_SECOND = 10

---@class trips.Trip
---@field from number[]
---@field to number[]
---@field length number of its path
---@field character lope.Character
---@field object lope.Object
---@field task lope.Task
---@field deadline integer the tick by which it counts as endless
---@field path? path_plot.Path
---@field result? string
---@field ended_at? number[]

---@class trips.Report
---@field pairs integer of places that were tried
---@field started integer those that resolved as reachable, and not as already there
---@field results table<string, integer> by code, and "endless"
---@field failures trips.Trip[]
---@field paths path_plot.Path[]
---@field events table<string, integer> by type
---@field script_errors string[]
---@field metres number along the paths that were found

---@class trips.Options
---@field count integer
---@field at_once integer
---@field plotted? integer how many trips keep their path
---@field solid? boolean
---@field progress? fun(done: number)

local function counter() return setmetatable({}, { __index = function() return 0 end }) end

local function pick_two(places)
  local from, offset = math.random(#places), math.random(math.max(#places - 1, 1))
  return places[from], places[(from + offset - 1) % #places + 1]
end

--- A place as a destination: a point, so that the whole way there must exist.
local function add_place(world, place) return world:add_object { position = place, points = { {} } } end

---@param world lope.World
---@param report trips.Report
---@param options trips.Options
---@return trips.Trip?
local function start(world, places, report, options)
  local from, to = pick_two(places)
  local character, object = assert(world:spawn { position = from, solid = options.solid }), add_place(world, to)
  local found, problem = character:resolve(object)
  report.pairs = report.pairs + 1
  if not (found and found.reachable) or found.already_there then
    report.script_errors[1] = report.script_errors[1] or problem
    character:remove()
    object:remove()
    return nil
  end
  report.started, report.metres = report.started + 1, report.metres + found.path_length
  local seconds = ENDLESS_SECONDS + ENDLESS_SECONDS_PER_METRE * found.path_length
  local path = report.started <= (options.plotted or 0) and { from[1], from[3], series = report.started } or nil
  report.paths[#report.paths + 1] = path
  return {
    from = from, to = to, length = found.path_length, character = character, object = object, path = path,
    task = character:move_to(object), deadline = world:tick() + math.ceil(seconds * world:tick_rate()),
  }
end

---@param world lope.World
---@param trip trips.Trip
---@param report trips.Report
---@return boolean ended
local function follow(world, trip, report)
  local x, y, z = trip.character:position()
  if trip.path then table.move({ x, z }, 1, 2, #trip.path + 1, trip.path) end
  trip.result = trip.task:result() or world:tick() > trip.deadline and "endless" or nil
  if not trip.result then return false end
  report.results[trip.result] = report.results[trip.result] + 1
  if trip.result ~= "reached" then
    trip.ended_at = { x, y, z }
    table.insert(report.failures, trip)
  end
  trip.character:remove()
  trip.object:remove()
  return true
end

---@param world lope.World with a navmesh
---@param places number[][]
---@param options trips.Options
---@return trips.Report
function trips.run(world, places, options)
  ---@type trips.Report
  local report = {
    pairs = 0, started = 0, metres = 0, results = counter(), events = counter(),
    failures = {}, paths = {}, script_errors = {},
  }
  local running = {}
  repeat
    while #running < options.at_once and report.started < options.count
      and report.pairs < options.count * PAIRS_PER_TRIP do
      running[#running + 1] = start(world, places, report, options)
    end
    local busy = running[1] ~= nil
    world:step(math.max(1, world:tick_rate() // POINTS_PER_SECOND))
    for _, event in ipairs(world:events()) do
      report.events[event.type] = report.events[event.type] + 1
      if event.type == "script_error" then table.insert(report.script_errors, event.message) end
    end
    for i = #running, 1, -1 do
      if follow(world, running[i], report) then table.remove(running, i) end
    end
    if options.progress then options.progress((report.started - #running) / options.count) end
  until not busy
  return report
end

--- Of `count` pairs of places, the share that a path joins.
---@param world lope.World with a navmesh
---@param places number[][]
---@param count integer
---@return number
function trips.share_joined(world, places, count)
  local joined = 0
  for i = 1, count do
    -- Not random, so that two navmeshes are asked about the same pairs.
    if world:find_path(places[i % #places + 1], places[(i + i // #places * 7 + 1) % #places + 1]) then
      joined = joined + 1
    end
  end
  return joined / count
end

return trips
