-- The trials on level ground: starting, stopping, dashing and tiring.
local Track = require "commands.measure.track"

local pace = {}

local STEADY_SECONDS, LONGEST_SECONDS, LONGEST_RANGE_SECONDS = 2, 60, 3600
local STEADY_SHARE = 1e-5
local AT_REST = 1e-4 -- m/s
local LEAST_DASH_METRES = 0.25

--- The speed and the place after each tick from rest, until the speed has stopped rising.
---@param track measure.Track
local function speed_up(track)
  local speeds, places, top, reached, start = { [0] = 0 }, { [0] = 0 }, 0, 0, track.x
  for tick = 1, track:ticks(LONGEST_SECONDS) do
    track:tick(1)
    speeds[tick], places[tick] = track.character:planar_speed(), track.x - start
    if speeds[tick] > top * (1 + STEADY_SHARE) then top, reached = speeds[tick], tick end
    if tick - reached >= track:ticks(STEADY_SECONDS) or track.x > Track.LENGTH / 2 then break end
  end
  return speeds, places, reached
end

--- The last tick of a start gains only what is left, so it counts for that share of a tick.
local function ticks_to_top(speeds, reached)
  if reached < 2 then return reached end
  local last, before = speeds[reached] - speeds[reached - 1], speeds[reached - 1] - speeds[reached - 2]
  return reached - 1 + (before > last and last / before or 1)
end

--- Adds the top speed, the time to it, the stopping distance, the run-up and the speed's curve.
---@param track measure.Track
---@param gait measure.Gait
function pace.start_and_stop(track, gait)
  track:place_on_level(gait.setup)
  local speeds, places, reached = speed_up(track)
  gait.walks = track.character:motion() == "walk"
  gait.top_speed = speeds[reached]
  if reached == 0 then return end
  gait.time_to_top_speed = ticks_to_top(speeds, reached) / track.rate
  local run_up_ticks = math.min(reached + track:ticks(0.25), #places)
  gait.run_up = { ticks = run_up_ticks, metres = places[run_up_ticks] }
  gait.starting, gait.stopping = {}, { { 0, speeds[#speeds] } }
  for tick = 0, reached do gait.starting[tick + 1] = { tick / track.rate, speeds[tick] } end

  local released = track.x
  for tick = 1, track:ticks(LONGEST_SECONDS) do
    track:tick(0)
    gait.stopping[tick + 1] = { tick / track.rate, track.character:planar_speed() }
    if track.character:planar_speed() < AT_REST then
      gait.stopping_distance = track.x - released
      return
    end
  end
end

--- How far a press of `button` carries a body from rest, on the ground or from the top of a jump.
---@param track measure.Track
---@param setup measure.Setup
---@param button string
---@param airborne boolean
---@return number?
local function dash_reach(track, setup, button, airborne)
  track:place_on_level(setup)
  for _ = 1, airborne and track:ticks(LONGEST_SECONDS) or 0 do
    track:tick(0, "jump")
    if track.rise <= 0 then break end
  end
  if airborne and track.character:grounded() then return nil end
  local start = track.x
  for tick = 1, track:ticks(LONGEST_SECONDS) do
    track:tick(0, tick <= track:ticks(0.1) and button)
    local resting = track.character:grounded() and track.character:planar_speed() < AT_REST
    if resting and tick > track:ticks(0.5) then break end
  end
  local reach = math.abs(track.x - start)
  return reach >= LEAST_DASH_METRES and reach or nil
end

--- The pack's dash, whatever it is called: the button that carries a body furthest from rest.
---@param track measure.Track
---@param setup measure.Setup
---@return string?
function pace.find_dash(track, setup)
  local best, furthest = nil, 0
  for _, button in ipairs(track.buttons) do
    local reach = button ~= "jump"
      and math.max(dash_reach(track, setup, button, false) or 0, dash_reach(track, setup, button, true) or 0)
    if reach and reach > furthest then best, furthest = button, reach end
  end
  return best
end

---@param track measure.Track
---@param gait measure.Gait
---@param button string
function pace.dash(track, gait, button)
  gait.dash_reach = dash_reach(track, gait.setup, button, false)
  gait.air_dash_reach = dash_reach(track, gait.setup, button, true)
end

---@param track measure.Track
local function stat_total(track)
  local total = 0
  for _, stat in ipairs(track.stats) do total = total + track.character:stat(stat) end
  return total
end

--- Adds how far and how long the gait lasts from full stats, if they end it.
---@param track measure.Track
---@param gait measure.Gait
function pace.range(track, gait)
  track:place_on_level(gait.setup)
  track.tiring = true
  local start, lowest, fell, began = track.x, stat_total(track), 0, false
  for tick = 1, track:ticks(LONGEST_RANGE_SECONDS) do
    local x = track.x
    track:tick(1)
    if began and track.character:gait() ~= gait.name then
      gait.range, gait.range_time = x - start, (tick - 1) / track.rate
      return
    end
    began = track.character:gait() == gait.name
    if stat_total(track) < lowest then lowest, fell = stat_total(track), tick end
    if tick - fell > track:ticks(10) or track.x > Track.LENGTH * 0.9 then return end
  end
end

return pace
