-- What `lope explore` prints. On a map, places are its pixels, with y down.
local cli = require "commands.terminal.cli"
local json = require "commands.terminal.json"

local report = {}

local MOST_ROWS = 20 -- of each kind
local SAYS = {
  exit = "a body fell out of the level from %s", trap = "no way back was found from %s",
  stuck = "a body was stuck at %s", crushed = "a body was crushed at %s",
}

---@param run explore.Run
---@param place number[]
---@return string
local function place_text(run, place)
  local scale = run.given.tile_pixels and run.given.pixels_per_metre
  if scale then return ("%.1f, %.1f"):format(place[1] * scale, 0 - place[2] * scale) end
  return ("%.2f, %.2f, %.2f"):format(table.unpack(place))
end

--- On a map ground has only a length. Its places are half a metre deep.
local function length_in_pixels(run, area) return 2 * area * run.given.pixels_per_metre end

--- A message of the library's, with the place that it names as the report writes one.
---@param run explore.Run
---@param message string
---@return string
function report.in_own_units(run, message)
  if not run.given.tile_pixels then return message end
  return (message:gsub("%((%-?%d[-+.%de]*), (%-?%d[-+.%de]*), %-?%d[-+.%de]*%)", function(x, y)
    return ("(%s)"):format(place_text(run, { tonumber(x), tonumber(y) }))
  end, 1))
end

---@param run explore.Run
---@param area number
---@return string
function report.extent(run, area)
  if run.given.tile_pixels then return ("%.0f px"):format(length_in_pixels(run, area)) end
  return (area < 10 and "%.1f m²" or "%.0f m²"):format(area)
end

---@param run explore.Run
---@return string
function report.effort(run)
  local ticks, given = run.survey:info().ticks, run.given
  local minutes = ticks / run.level.world:tick_rate() / 60
  return ("%d ticks (%s of play) under %s%s, seed %d"):format(ticks,
    minutes < 120 and ("%.1f minutes"):format(minutes) or ("%.0f hours"):format(minutes / 60), given.rules,
    given.without and " without " .. given.without or "", given.seed)
end

---@param run explore.Run
---@return string[]
local function notes_of(run)
  local notes, spawns = run.level.scene:notes(), run.level.scene:spawns()
  if not (run.given.at or spawns[1]) then
    notes[#notes + 1] = "the level marks no spawn, so the start was guessed: --at gives one"
  elseif not run.given.at and spawns[2] then
    notes[#notes + 1] = ("the level marks %d spawns, and only the first was surveyed: --at gives another start")
      :format(#spawns)
  end
  for _, note in ipairs(run.survey:notes()) do
    -- With --seconds alone, being stopped by the clock is what was asked for, and needs no note.
    local is_planned = run.given.seconds and not run.given.ticks and note:find "^the search was stopped"
    notes[#notes + 1] = not is_planned and note or nil
  end
  if run.given.against and not run.other then notes[#notes + 1] = "interrupted, so the packs were not compared" end
  return notes
end

---@param run explore.Run
---@return string
function report.text(run)
  local rows, counts = {}, {}
  local function row(...) rows[#rows + 1] = cli.row(...) end
  local function listed(label, format, ...)
    counts[label] = (counts[label] or 0) + 1
    if counts[label] <= MOST_ROWS then return row(label, format, ...) end
    if counts[label] == MOST_ROWS + 1 then row(label, "and more, which --json lists") end
  end
  row("Level", "%s, from %s", run.given.level, place_text(run, run.spawn.position))
  row("Search", "%s", report.effort(run))
  row("Stood on", "%s%s", report.extent(run, run.survey:area()),
    run.other and (", and %s under %s"):format(report.extent(run, run.other:area()), run.given.against) or "")
  for i, hazard in ipairs(run.hazards) do
    local says = SAYS[hazard.kind]:format(place_text(run, hazard.position))
    listed(hazard.kind:gsub("^.", string.upper), "%d: %s%s", i, says,
      run.recordings[i] and "; see " .. run.recordings[i] or "")
  end
  if not run.hazards[1] then row("Hazards", "none was found") end
  for _, change in ipairs(run.other and { { "Opened", run.opened }, { "Closed", run.closed } } or {}) do
    for _, patch in ipairs(change[2]) do
      listed(change[1], "%s round %s", report.extent(run, patch.area), place_text(run, patch.position))
    end
    if not change[2][1] then row(change[1], "nothing") end
  end
  for _, note in ipairs(notes_of(run)) do row("Note", "%s", note) end
  if run.given.plot then row("Plot", "%s", run.given.plot) end
  return table.concat(rows, "\n")
end

---@param run explore.Run
---@return string
function report.json(run)
  local function list(name, items, write)
    local written = {}
    for i, item in ipairs(items) do written[i] = write(item, i) end
    return ('"%s": %s'):format(name, json.enclosed("[", written, "]", "  "))
  end
  local function hazard_json(hazard, i)
    return ('{ "kind": "%s", "position": [%s], "recording": %s }'):format(hazard.kind, place_text(run, hazard.position),
      run.recordings[i] and json.quoted(run.recordings[i]) or "null")
  end
  local function extent_json(area)
    return run.given.tile_pixels and ('"length": %.1f'):format(length_in_pixels(run, area))
      or ('"area": %.2f'):format(area)
  end
  local function patch_json(patch)
    return ('{ %s, "position": [%s] }'):format(extent_json(patch.area), place_text(run, patch.position))
  end
  local info = run.survey:info()
  return json.enclosed("{", {
    '"level": ' .. json.quoted(run.given.level),
    '"rules": ' .. json.quoted(run.given.rules),
    ('"from": [%s]'):format(place_text(run, run.spawn.position)),
    '"seed": ' .. run.given.seed,
    '"ticks": ' .. info.ticks,
    '"ended": ' .. json.quoted(info.ended),
    extent_json(run.survey:area()),
    list("hazards", run.hazards, hazard_json),
    list("notes", notes_of(run), json.quoted),
    run.other and '"against": ' .. json.quoted(run.given.against),
    run.other and list("opened", run.opened, patch_json),
    run.other and list("closed", run.closed, patch_json),
  }, "}", "")
end

return report
