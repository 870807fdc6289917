-- `lope sim`: lets wanderers loose on a level, and reports and plots where they went.
local lope = require "lope"
local tool = require "lope.tool"
local cli = require "commands.terminal.cli"
local path_plot = require "commands.plot.paths"
local places = require "commands.level.places"
local Progress = require "commands.terminal.progress"
local Faces = require "commands.level.faces"
local level_options = require "commands.level.options"
local map = require "commands.level.map"
local marks = require "commands.plot.marks"
local navigate = require "commands.sim.navigate"
local side_plot = require "commands.plot.side"
local units = require "commands.terminal.units"
local Wanderer = require "commands.sim.wanderer"

local SPARE_PLACES = 64 -- for those who fall off
local TRIP_PLACES = 300
local FALLEN_METRES = 2 -- below the level's lowest point
local LARGE_LEVEL_METRES = 1000
local POINTS_PER_SECOND = 20
local MAX_PLOTTED_CHARACTERS, MAX_PLOTTED_POINTS = 100, 60000
local MAX_TROUBLES_SHOWN = 5

---@class sim.Walker
---@field number integer
---@field wanderer Wanderer
---@field x number
---@field z number
---@field path path_plot.Path? while it is plotted
---@field footed integer how much of `path` came before its feet last left the ground

---@class sim.Run
---@field world lope.World
---@field level level.Level
---@field faces Faces? of a level that is not a map
---@field unit cli.Unit
---@field second 2|3 the axis that is followed besides X: Y on a map, and otherwise Z
---@field places number[][]
---@field walkers sim.Walker[]
---@field paths path_plot.Path[]
---@field plotted_ticks integer
---@field counts table<string, integer> events by type, and "fell"
---@field troubles string[] where characters were first stuck or crushed
---@field troubled table<lope.Character, boolean>
---@field script_errors string[]
---@field metres number
---@field grounded_ticks integer
---@field step_seconds number
local Run = {}
Run.__index = Run

local counted = cli.counted

local function size_of(bounds)
  local min, max = bounds.min, bounds.max
  return ("%.4g x %.4g m and %.4g m high"):format(max[1] - min[1], max[3] - min[3], max[2] - min[2])
end

---@param walker sim.Walker
function Run:start_path(walker, place)
  walker.x, walker.z, walker.footed, walker.path = place[1], place[self.second], 2, nil
  if walker.number > MAX_PLOTTED_CHARACTERS or self.world:tick() >= self.plotted_ticks then return end
  walker.path = { walker.x, walker.z, series = walker.number }
  self.paths[#self.paths + 1] = walker.path
end

---@param world lope.World
---@param level level.Level
---@return Faces, number[][]
local function find_places(world, level, given, count)
  local faces, model = Faces.of(world, level), world:spawn {}
  local hull = { radius = model:radius(), height = model:height() }
  model:remove()
  faces.marks = marks.of(level)
  world:events()
  local found = places.find(world, faces, hull, count)
  for i, spawn in ipairs(level.scene:spawns()) do found[i] = spawn.position end
  if not found[1] then
    cli.fail(("%s: no place to stand for a character %.3g m high. The level is %s: are --scale and --up right?")
      :format(given.level, hull.height, size_of(faces)))
  end
  return faces, found
end

---@param world lope.World
---@param level level.Level
---@return sim.Run
function Run.new(world, level, given, ticks)
  local count, is_map = given.characters + SPARE_PLACES, given.tile_pixels ~= nil
  local faces, found = nil, is_map and map.places(level, count)
  if not found then faces, found = find_places(world, level, given, count) end
  local plotted_points = MAX_PLOTTED_POINTS // math.min(given.characters, MAX_PLOTTED_CHARACTERS)
  local self = setmetatable({
    world = world, level = level, faces = faces, places = found,
    unit = units.of(given) or units.METRES, second = is_map and 2 or 3,
    plotted_ticks = given.plot and math.min(ticks, plotted_points // POINTS_PER_SECOND * world:tick_rate()) or 0,
    counts = setmetatable({}, { __index = function() return 0 end }),
    walkers = {}, paths = {}, troubles = {}, troubled = {}, script_errors = {},
    metres = 0, grounded_ticks = 0, step_seconds = 0,
  }, Run)
  for i = 1, given.characters do
    local place = self.places[(i - 1) % #self.places + 1]
    local wanderer = Wanderer.new(cli.check(world:spawn { position = place }), is_map)
    self.walkers[i] = { number = i, wanderer = wanderer, x = 0, z = 0, footed = 0 }
    self:start_path(self.walkers[i], place)
  end
  return self
end

---@param walker sim.Walker
function Run:respawn(walker)
  local place, path = self.places[math.random(#self.places)], walker.path
  if path and self.world:tick() <= self.plotted_ticks then
    for i = #path, walker.footed + 1, -1 do path[i] = nil end
    path.fell = true
  end
  walker.wanderer.character:teleport(place)
  walker.wanderer.character:set_velocity(0, 0, 0)
  self.counts.fell = self.counts.fell + 1
  self:start_path(walker, place)
end

---@param walker sim.Walker
---@param plotting boolean whether this tick adds a point to the paths
function Run:follow(walker, plotting)
  local character, path = walker.wanderer.character, walker.path
  local x, y, z = character:position()
  self.metres = self.metres + math.sqrt((x - walker.x) ^ 2 + (self.faces and z - walker.z or 0) ^ 2)
  if not self.faces then z = y end
  walker.x, walker.z = x, z
  local min, max = (self.faces or self.level).min, (self.faces or self.level).max
  if path and plotting and x >= min[1] and x <= max[1] and (not self.faces or z >= min[3] and z <= max[3]) then
    path[#path + 1], path[#path + 2] = x, z
  end
  if character:grounded() then
    self.grounded_ticks, walker.footed = self.grounded_ticks + 1, path and #path or 0
  elseif y < min[2] - FALLEN_METRES then
    self:respawn(walker)
  end
end

---@param event lope.Event
function Run:note(event)
  self.counts[event.type] = self.counts[event.type] + 1
  if event.type == "script_error" then
    table.insert(self.script_errors, event.message)
  elseif (event.type == "stuck" or event.type == "crushed") and not self.troubled[event.character] then
    self.troubled[event.character] = true
    local place = { (self.faces and event.character or lope.view_2d(event.character, self.unit.per_metre)):position() }
    table.insert(self.troubles, ("%s at %.2f" .. (", %.2f"):rep(#place - 1)):format(event.type, table.unpack(place)))
  end
end

function Run:tick()
  local world = self.world
  for _, walker in ipairs(self.walkers) do walker.wanderer:think(1 / world:tick_rate()) end
  local started = tool.clock()
  world:step()
  self.step_seconds = self.step_seconds + tool.clock() - started
  for _, event in ipairs(world:events()) do self:note(event) end
  local ticks_a_point = math.ceil(world:tick_rate() / POINTS_PER_SECOND)
  local plotting = world:tick() <= self.plotted_ticks and world:tick() % ticks_a_point == 0
  for _, walker in ipairs(self.walkers) do self:follow(walker, plotting) end
end

---@return string
function Run:plot(given)
  local seconds = self.world:tick() / self.world:tick_rate()
  local subtitle = ("%s for %g s under %s, seed %d"):format(counted(given.characters, "character"), seconds,
    given.rules, given.seed)
  if given.characters > MAX_PLOTTED_CHARACTERS or self.plotted_ticks < self.world:tick() then
    subtitle = subtitle .. ("; shown: %d, for %g s"):format(math.min(given.characters, MAX_PLOTTED_CHARACTERS),
      self.plotted_ticks / self.world:tick_rate())
  end
  local title = cli.file_name(given.level)
  if not self.faces then return side_plot(self.level, self.paths, self.unit, title, subtitle) end
  return path_plot(self.faces, self.paths, title, subtitle)
end

---@param level level.Level
---@return string
function Run:summary(level, given)
  local counts, rate, character_ticks = self.counts, self.world:tick_rate(), self.world:tick() * given.characters
  local rows = {}
  local function row(...) rows[#rows + 1] = cli.row(...) end
  local unit, per_metre = self.unit.name, self.unit.per_metre
  if self.faces then
    row("Level", "%s: %s%s, %s", given.level, counted(level.triangles, "triangle"),
      level.dropped > 0 and (" (%d with no area)"):format(level.dropped) or "", size_of(level))
  else
    row("Level", "%s: %.6g x %.6g %s, at %g pixels to the metre", given.level,
      (level.max[1] - level.min[1]) * per_metre, (level.max[2] - level.min[2]) * per_metre, unit,
      given.pixels_per_metre)
  end
  if level.max[1] - level.min[1] > LARGE_LEVEL_METRES and given.scale == 1 then
    row("", "That is large. If it is in centimetres, pass --scale 0.01.")
  end
  row("Run", "%s for %g s under %s, seed %d", counted(given.characters, "character"), self.world:tick() / rate,
    given.rules, given.seed)
  row("Travel", "%.0f %s in all, at %.2f %s/s on average, on the ground %.0f%% of the time", self.metres * per_metre,
    unit, self.metres * per_metre / character_ticks * rate, unit, 100 * self.grounded_ticks / character_ticks)
  row("Moves", "%s, %s, %s up or down, %s", counted(counts.jumped, "jump"), counted(counts.landed, "landing"),
    counted(counts.stepped, "step"), counted(counts.traversal, "traversal"))
  row("Respawns", "%s off the level", counted(counts.fell, "fall"))
  row("Trouble", "%d stuck or crushed, %s", #self.troubles, counted(#self.script_errors, "script error"))
  for i = 1, math.min(#self.troubles, MAX_TROUBLES_SHOWN) do row("", "%s", self.troubles[i]) end
  -- Left out of a pipe, where the same seed should give the same text.
  if tool.is_terminal(io.stdout) then
    row("Speed", "%.2f microseconds for each character and tick", self.step_seconds / character_ticks * 1e6)
  end
  if given.plot then row("Plot", "%s", given.plot) end
  if given.record then row("Recording", "%s", given.record) end
  return table.concat(rows, "\n")
end

local function simulate(given)
  local progress <close> = Progress.new()
  if given.plot then cli.check_output(given, "plot") end
  if given.record then cli.check_output(given, "record") end
  math.randomseed(given.seed)
  progress:show "Reading the level"
  given.rules = map.rules_for(given, given.rules)
  if given.tile and not given.tile_pixels then cli.misuse "--tile is for a map from Tiled or LDtk" end
  if given.navigate and given.tile_pixels then cli.misuse "--navigate does not take a map of tiles" end
  local world = cli.check(lope.new_world { rules = given.rules, seed = given.seed, tick_rate = given.tick_rate })
  local level = level_options.open(world, given)
  progress:clear()
  for _, note in ipairs(level.scene:notes()) do print(cli.row("Note", "%s", note)) end
  if given.navigate then
    progress:show "Finding places to stand"
    return navigate(world, given, progress, find_places(world, level, given, TRIP_PLACES))
  end
  local ticks = math.max(1, math.floor(given.seconds * world:tick_rate() + 0.5))
  progress:show "Finding places to stand"
  local run = Run.new(world, level, given, ticks)
  if given.record then cli.check(world:record(given.record)) end
  for tick = 1, ticks do
    run:tick()
    progress:show("Wandering", tick / ticks)
  end
  local failures = run.script_errors
  if given.record then
    local finished, problem = world:stop_recording()
    if not finished then failures = { problem, table.unpack(failures) } end
  end
  progress:show "Plotting"
  if given.plot then cli.write_file(given.plot, run:plot(given)) end
  return run:summary(level, given), failures
end

---@type cli.Command
return {
  summary = "Let characters wander over a level, and plot their paths",
  description = "Lets characters wander from a level's spawns and other places to stand, and prints a summary.\n"
    .. "Those who fall off start again. The same seed gives the same run.",
  arguments = { { name = "level", help = "An OBJ or glTF file, or a map from Tiled or LDtk" } },
  options = level_options.after {
    { name = "rules", value = "PACK", help = "A pack (default: action_rpg, and on a map modern_platformer)" },
    { name = "characters", value = "N", help = "How many", parse = cli.integer(1, 100000), default = 12 },
    { name = "seconds", value = "S", help = "For how long, in game time", parse = cli.positive(1e6), default = 30 },
    { name = "navigate", help = "Send them between random places instead, and count how the trips end" },
    { name = "trips", value = "N", help = "How many, with --navigate", parse = cli.integer(1, 1000000), default = 500 },
    { name = "solid", help = "Let them block each other, with --navigate" },
    { name = "seed", value = "N", help = "Picks the run", parse = cli.integer(0, math.maxinteger), default = 1 },
    cli.plot_option "Draw the paths over the level from above, or over a map",
    { name = "record", value = "FILE", help = "Record the run, for `lope replay`" },
    cli.TICK_RATE,
    units.TILE,
  },
  run = function(given)
    local summary, failures = simulate(given)
    print(summary)
    if failures[1] then cli.fail(table.concat(failures, "\n")) end
  end,
}
