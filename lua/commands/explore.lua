-- `lope explore`: searches a level by playing it, and reports where bodies stood, fell out and were trapped.
local lope = require "lope"
local tool = require "lope.tool"
local changes = require "commands.explore.changes"
local cli = require "commands.terminal.cli"
local Faces = require "commands.level.faces"
local level_options = require "commands.level.options"
local map = require "commands.level.map"
local places = require "commands.level.places"
local plot = require "commands.explore.plot"
local Progress = require "commands.terminal.progress"
local report = require "commands.explore.report"
local start = require "commands.level.start"

local KINDS = { "exit", "trap", "stuck", "crushed" }
local USUAL_TICKS, MOST_TICKS = 10000000, 1000000000000
local LINGER_SECONDS = 1
local GLANCES, GLANCE_TICKS, FAR_ROOMIER = 4, 30000, 3

---@class explore.Run
---@field given table<string, any>
---@field level level.Level
---@field spawn { position: number[], yaw?: number, up?: number[] }
---@field survey lope.Survey
---@field hazards lope.Hazard[]
---@field recordings string[] by the hazard's number
---@field other? lope.Survey under the pack of --against
---@field opened? explore.Patch[]
---@field closed? explore.Patch[]

local function words_of(list)
  local words = {}
  for word in (list or ""):gmatch "[^,%s]+" do words[#words + 1] = word end
  return words
end

---@return table<string, true>
local function allowed_kinds(given)
  local known, allowed = {}, {}
  for _, kind in ipairs(KINDS) do known[kind], known[kind .. "s"] = kind, kind end
  for _, word in ipairs(words_of(given.allow)) do
    allowed[known[word] or cli.misuse(cli.unknown("kind of hazard", word, KINDS))] = true
  end
  return allowed
end

--- A start that was guessed may be in a closed room, which a short survey from a few other places shows.
---@param level level.Level
---@param guess lope.SpawnOptions
local function roomiest(level, guess)
  local function area_from(place)
    local survey <close> = level.world:explore { from = place, ticks = GLANCE_TICKS }
    return survey and survey:area() or 0
  end
  local best, most = guess, FAR_ROOMIER * area_from(guess.position)
  for _, place in ipairs(places.find(level.world, Faces.of(level.world, level), start.USUAL_HULL, GLANCES)) do
    local area = area_from(place)
    if area > most then best, most = { position = place }, area end
  end
  return best
end

---@param level level.Level
---@return lope.SpawnOptions
local function find_spawn(level, given)
  local marked = not given.at and level.scene:spawns()[1]
  if marked then return { position = marked.position, yaw = marked.yaw, up = marked.up } end
  local numbers = words_of(given.at and start.in_metres(given) or start.choose(given))
  for i, word in ipairs(numbers) do numbers[i] = tonumber(word) end
  local spawn = { position = { table.unpack(numbers, 1, 3) }, yaw = numbers[4] }
  return (given.at or given.tile_pixels) and spawn or roomiest(level, spawn)
end

--- Those of --without that the pack has. The main pack must have them all.
---@param world lope.World
local function barred_buttons(world, given, pack)
  local before = world:copy()
  local buttons, has, barred = cli.check(world:spawn { rules = pack }):buttons(), {}, {}
  for _, button in ipairs(buttons) do has[button] = true end
  for _, button in ipairs(words_of(given.without)) do
    if not has[button] and pack == given.rules then cli.misuse(cli.unknown("button", button, buttons)) end
    barred[#barred + 1] = has[button] and button or nil
  end
  world:rewind(before)
  return barred
end

---@param run explore.Run
---@param progress Progress
---@param ticks integer
---@return lope.Survey
local function explore(run, pack, progress, ticks)
  local given, world, started = run.given, run.level.world, tool.clock()
  local seconds = pack == given.rules and given.seconds
  local survey, problem = world:explore {
    from = run.spawn.position, yaw = run.spawn.yaw, up = run.spawn.up, rules = pack, ticks = ticks, seed = given.seed,
    without = barred_buttons(world, given, pack), threads = given.threads, megabytes = given.megabytes,
    progress = function(done)
      done = math.max(done, seconds and (tool.clock() - started) / seconds or 0)
      progress:show(pack == given.rules and "Exploring" or "Exploring under the other pack", math.min(done, 1))
      return done < 1 and not tool.interrupted()
    end,
  }
  return cli.check(survey, problem and report.in_own_units(run, problem))
end

--- Each recording starts from the world as it was surveyed, with what the host moves standing still.
---@param run explore.Run
---@param progress Progress
local function record_hazards(run, progress)
  local world = run.level.world
  world:before_tick(nil)
  local surveyed = world:copy()
  for i, hazard in ipairs(run.hazards) do
    progress:show("Recording", i / #run.hazards)
    local route = assert(run.survey:route(hazard))
    local path = ("%s/%d-%s.recording"):format(run.given.record, i, hazard.kind)
    cli.check(world:record(path))
    local c = cli.check(world:spawn(run.spawn))
    for tick = 1, #route + LINGER_SECONDS * world:tick_rate() do
      c:command(route[tick])
      world:step()
      world:events()
    end
    cli.check(world:stop_recording())
    cli.check(world:rewind(surveyed))
    run.recordings[i] = path
  end
end

---@return explore.Run
local function survey_level(given)
  local progress <close> = Progress.new()
  progress:show "Reading the level"
  given.rules = map.rules_for(given, given.rules)
  given.against = given.against and map.rules_for(given, given.against)
  local world = cli.check(lope.new_world { rules = given.rules, tick_rate = given.tick_rate })
  if given.against then cli.check(world:load_rules(given.against)) end
  local level = level_options.open(world, given)
  local run = { given = given, level = level, spawn = find_spawn(level, given), recordings = {} }
  tool.catch_interruption()
  run.survey = explore(run, given.rules, progress, given.ticks or given.seconds and MOST_TICKS or USUAL_TICKS)
  run.hazards = run.survey:hazards()
  if given.against and not tool.interrupted() then
    run.other = explore(run, given.against, progress, run.survey:info().ticks)
    local fewest = given.tile_pixels and 2 or 6 -- fewer places are more likely luck than a change
    run.opened, run.closed = changes(run.survey, run.other, fewest), changes(run.other, run.survey, fewest)
  end
  -- Half a survey would show changes that are not there.
  if tool.interrupted() then run.other, run.opened, run.closed = nil, nil, nil end
  if given.record then record_hazards(run, progress) end
  progress:show "Plotting"
  if given.plot then cli.write_file(given.plot, plot(run)) end
  return run
end

---@type cli.Command
return {
  summary = "Search a level by playing it, for holes, traps and what can be reached",
  description = "Plays a level under a pack, with every button, and lists where a body fell out, found no way back,\n"
    .. "or was stuck or crushed. It exits with 1 if there is any. Ctrl-C reports what it has found so far.",
  arguments = { { name = "level", help = "An OBJ or glTF file, or a map from Tiled or LDtk" } },
  options = level_options.after {
    { name = "rules", value = "PACK", help = "A pack (default: action_rpg, and on a map modern_platformer)" },
    { name = "against", value = "PACK", help = "The pack before an edit: show what --rules opens and closes" },
    start.AT,
    { name = "without", value = "BUTTONS", help = "Never press these; commas go between" },
    { name = "ticks", value = "N", help = "How many to play (default: 10000000)", parse = cli.integer(1, MOST_TICKS) },
    { name = "seconds", value = "S", help = "Stop after this long on the clock", parse = cli.positive(1e6) },
    { name = "seed", value = "N", help = "Picks the search", parse = cli.integer(0, 1 << 53), default = 1 },
    cli.plot_option "Draw a plan of each storey",
    { name = "record", value = "FOLDER", help = "Write a recording of each hazard, for `lope replay`" },
    { name = "json", help = "Print JSON in place of the report" },
    { name = "allow", value = "KINDS", help = "Exit with 0 in spite of these: " .. table.concat(KINDS, ",") },
    { name = "threads", value = "N", help = "By default one for each processor", parse = cli.integer(1, 64) },
    { name = "megabytes", value = "N", help = "The most that it keeps", parse = cli.integer(1, 65536), default = 1536 },
    cli.TICK_RATE,
  },
  run = function(given)
    local allowed = allowed_kinds(given)
    if given.plot then cli.check_output(given, "plot") end
    if given.record then cli.check(tool.make_folder(given.record)) end
    local run = survey_level(given)
    print(given.json and report.json(run) or report.text(run))
    if tool.interrupted() then return cli.INTERRUPTED_STATUS end
    for _, hazard in ipairs(run.hazards) do
      if not allowed[hazard.kind] then return 1 end
    end
  end,
}
