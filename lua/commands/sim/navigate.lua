-- `lope sim --navigate`: bakes a navmesh, runs trips over it, and words the outcome.
local cli = require "commands.terminal.cli"
local path_plot = require "commands.plot.paths"
local trips = require "commands.sim.trips"

local SAMPLED_PAIRS, MAX_PLOTTED_TRIPS, MAX_FAILURES_SHOWN = 1000, 60, 5
local RESULTS = { "reached", "unreachable", "move_failed", "endless" }

---@param world lope.World
---@param progress Progress
---@return number share of the pairs of places that it joins
local function bake(world, places, links, progress)
  local label = links and "Baking the navmesh" or "Baking without links"
  cli.check(world:build_navmesh { links = links, progress = function(done) progress:show(label, done) end })
  return trips.share_joined(world, places, SAMPLED_PAIRS)
end

---@param world lope.World
local function describe_mesh(world)
  local kinds = { traversal = 0, ladder = 0, drop = 0, move = 0 }
  for _, link in ipairs(world:navmesh_links()) do kinds[link.kind] = kinds[link.kind] + 1 end
  return ("%d triangles, with %d traversal and %d drop links"):format(#world:navmesh_triangles() // 9, kinds.traversal,
    kinds.drop) .. (kinds.move > 0 and (", and %d by moves"):format(kinds.move) or "")
end

---@param report trips.Report
local function describe_results(report)
  local parts = {}
  for _, result in ipairs(RESULTS) do
    if report.results[result] > 0 then parts[#parts + 1] = ("%d %s"):format(report.results[result], result) end
  end
  return parts[1] and table.concat(parts, ", ") or "none, as no two places are joined"
end

local function place(at) return ("%.2f, %.2f, %.2f"):format(at[1], at[2], at[3]) end

---@param world lope.World holds the level
---@param given table<string, any> the command's options
---@param progress Progress
---@param faces Faces
---@param places number[][]
---@return string summary, string[] failures
return function(world, given, progress, faces, places)
  local walking, linked = bake(world, places, false, progress), bake(world, places, true, progress)
  if given.record then cli.check(world:record(given.record)) end
  local report = trips.run(world, places, {
    count = given.trips, at_once = given.characters, solid = given.solid,
    plotted = given.plot and MAX_PLOTTED_TRIPS,
    progress = function(done) progress:show("Travelling", done) end,
  })
  if given.record then cli.check(world:stop_recording()) end
  local run = ("%d trips under %s, seed %d"):format(report.started, given.rules, given.seed)
  local rows = {}
  local function row(...) rows[#rows + 1] = cli.row(...) end
  row("Level", "%s", given.level)
  row("Navmesh", "%s", describe_mesh(world))
  row("Joined", "%.1f%% of pairs of places, and %.1f%% without links", 100 * linked, 100 * walking)
  row("Run", "%s: %.0f m, %d traversals", run, report.metres, report.events.traversal)
  row("Results", "%s", describe_results(report))
  for i = 1, math.min(#report.failures, MAX_FAILURES_SHOWN) do
    local trip = report.failures[i]
    row("", "%s at %s, going from %s to %s", trip.result, place(trip.ended_at), place(trip.from), place(trip.to))
  end
  if given.plot then
    local shown = #report.paths < report.started and ("; shown: %d"):format(#report.paths) or ""
    cli.write_file(given.plot, path_plot(faces, report.paths, cli.file_name(given.level), run .. shown))
    row("Plot", "%s", given.plot)
  end
  return table.concat(rows, "\n"), report.script_errors
end
