-- The trials in the air: the jump itself, and searches for the widest real gap and the highest real ledge.
local Track = require "commands.measure.track"

local leaps = {}

local LONGEST_FLIGHT_SECONDS = 60
local PRECISION_METRES, FURTHEST_METRES = 0.001, 1000
local FALLEN_METRES = 4
local STALLED_SECONDS = 0.5

--- The share of its last tick that a body needed to land, from its height and the two speeds before.
local function landing_share(y, rise, earlier_rise, rate)
  local gravity = math.max((earlier_rise - rise) * rate, 0)
  local impact = math.sqrt(rise * rise + 2 * gravity * math.max(y, 0))
  return impact > rise and math.min(2 * y / (impact - rise) * rate, 1) or 1
end

--- One jump on level ground, after `run_ticks` of run-up. Nil if it does not leave the ground, or does not come back.
---@param track measure.Track
---@param setup measure.Setup
---@param run_ticks integer
---@param held boolean
---@return { height: number, seconds: number, length: number, to_apex: number, arc: number[][] }?
local function fly(track, setup, run_ticks, held)
  track:place_on_level(setup)
  for _ = 1, run_ticks do track:tick(1) end
  local start, stick, earlier_rise = track.x, math.min(run_ticks, 1), 0
  local jump = { height = 0, to_apex = 0, arc = { { 0, 0 } } }
  local flown = 0
  for tick = 1, track:ticks(LONGEST_FLIGHT_SECONDS) do
    local x, y, rise = track.x, track.y, track.rise
    track:tick(stick, (held or tick == 1) and "jump")
    if not track.character:grounded() then
      flown, earlier_rise = flown + 1, rise
      jump.arc[flown + 1] = { track.x - start, track.y }
      if track.y > jump.height then jump.height, jump.to_apex = track.y, track.x - start end
    elseif flown > 0 then
      local share = landing_share(y, rise, earlier_rise, track.rate)
      jump.seconds, jump.length = (flown + share) / track.rate, x + (track.x - x) * share - start
      jump.arc[flown + 2] = { jump.length, 0 }
      return jump
    elseif tick > track.rate then -- a jump may have a wind-up
      return nil
    else
      start = track.x
    end
  end
end

---@param track measure.Track
---@param gait measure.Gait
function leaps.jump(track, gait)
  local standing, tapped = fly(track, gait.setup, 0, true), fly(track, gait.setup, 0, false)
  local running = gait.run_up and fly(track, gait.setup, gait.run_up.ticks, true)
  gait.standing_jump_height, gait.tapped_jump_height = standing and standing.height, tapped and tapped.height
  local jump = running or standing
  if not jump then return end
  gait.jump_height, gait.air_time, gait.jump_length = jump.height, jump.seconds, jump.length
  gait.arc, gait.to_apex = jump.arc, jump.to_apex
end

--- What a player does at an obstacle whose near side is at 0.
---@class measure.Plan
---@field early number how far before 0 the run-up ends
---@field wait? integer ticks from there to the jump; with none, it only runs
---@field again? number|"apex"|"wall" the height, on the way down, or the moment at which jump is pressed once more
---@field dash? string pressed at the last apex

---@param track measure.Track
---@param again number|"apex"|"wall"
---@param face number
local function is_due(track, again, face)
  if track.rise > 0 or track.character:grounded() then return false end
  if again == "wall" then return track.x > face - 2 * track.character:radius() end
  return again == "apex" or track.y + 2 * track.rise / track.rate < again
end

--- Whether the plan ends with the character standing on the block that starts at `face` and is `height` high.
---@param track measure.Track
---@param gait measure.Gait
---@param plan measure.Plan
local function succeeds(track, gait, plan, face, height)
  local start = -gait.run_up.metres - plan.early
  track:lay({ start - 10, 0, 0 }, { face, face + Track.LENGTH / 10, height })
  track:place(gait.setup, start)
  for _ = 1, gait.run_up.ticks + (plan.wait or 0) do track:tick(1) end
  local again, dash, still, left = plan.again, plan.dash, 0, false
  for _ = 1, track:ticks(LONGEST_FLIGHT_SECONDS) do
    local x, y, character = track.x, track.y, track.character
    local releases = again and is_due(track, again, face)
    local dashes = dash and not again and track.rise <= 0 and not character:grounded() and track.y > 0
    local over = left and character:grounded() -- a held button might hop on
    track:tick(1, plan.wait ~= nil and not releases and not over and "jump", dashes and dash)
    if releases then
      again = nil
      track:tick(1, "jump")
    end
    if dashes then dash = nil end
    left = left or not character:grounded()
    if character:grounded() and track.x > face and track.y > height - PRECISION_METRES then return true end
    still = math.abs(track.x - x) + math.abs(track.y - y) < 1e-4 and still + 1 or 0
    if track.y < -FALLEN_METRES or still > track:ticks(STALLED_SECONDS) then return false end
  end
  return false
end

--- The largest size, from `best` up, that passes. It costs one trial when the answer is `best`.
---@param passes fun(size: number): boolean
---@param best number
local function improve(passes, best)
  local low, step = best + 2 * PRECISION_METRES, 0.25
  if not passes(low) then return best end
  while low < FURTHEST_METRES and passes(low + step) do low, step = low + step, step * 2 end
  while step > PRECISION_METRES do
    step = step / 2
    if passes(low + step) then low = low + step end
  end
  return low
end

--- The best that any of the plans does, and which one does it.
---@param plans measure.Plan[]
---@param passes fun(plan: measure.Plan, size: number): boolean
---@param best number
local function search(plans, passes, best)
  local winner = plans[1]
  for _, plan in ipairs(plans) do
    local size = improve(function(size) return passes(plan, size) end, best)
    if size > best then best, winner = size, plan end
  end
  return best, winner
end

--- Each of the plans with a second press of jump, a dash, or both.
---@param plans measure.Plan[]
---@param moments (number|string)[]
---@param dash string?
local function combinations(plans, moments, dash)
  local list = {}
  for _, plan in ipairs(plans) do
    for _, again in ipairs(moments) do
      list[#list + 1] = { early = plan.early, wait = plan.wait, again = again }
      list[#list + 1] = dash and { early = plan.early, wait = plan.wait, again = again, dash = dash }
    end
    list[#list + 1] = dash and { early = plan.early, wait = plan.wait, dash = dash }
  end
  return list
end

--- Every tick past the edge at which a jump still works, the last first.
---@param track measure.Track
---@param gait measure.Gait
local function take_offs(track, gait)
  local plans = {}
  track:lay { -gait.run_up.metres - 10, 0, 0 }
  for wait = 0, track.rate do
    track:place(gait.setup, -gait.run_up.metres)
    for _ = 1, gait.run_up.ticks + wait do track:tick(1) end
    local footing = track.character:has_tag "Body.Footing"
    if wait > 0 and not footing then break end
    table.insert(plans, 1, { early = 0, wait = wait })
  end
  return plans
end

-- A combination is worth a line only where it does clearly better.
local function if_better(combined, plain) return combined > plain * 1.02 and combined or nil end

---@param track measure.Track
---@param gait measure.Gait
---@param dash string?
function leaps.gap(track, gait, dash)
  local function passes(plan, width) return succeeds(track, gait, plan, width, 0) end
  local plans = gait.jump_height and take_offs(track, gait) or {}
  plans[#plans + 1] = { early = 0 }
  local widest, plan = search(plans, passes, 0)
  gait.widest_gap = widest
  local moments = plan.wait and { "apex", 0, -1, -1.7, "wall" } or {} -- a double jump, or a catch of the far ledge
  local combined = search(combinations({ plan }, moments, dash), passes, widest)
  gait.widest_gap_combined = if_better(combined, widest)
end

---@param track measure.Track
---@param gait measure.Gait
function leaps.ledge(track, gait)
  local function passes(plan, height) return succeeds(track, gait, plan, 0, height) end
  local plans, jumps = { { early = 0, wait = 0 } }, track:has_button "jump"
  for _, share in ipairs(gait.to_apex and { 1, 0.8, 1.2, 0.5 } or {}) do
    plans[#plans + 1] = { early = gait.to_apex * share + track.character:radius(), wait = 0 }
  end
  local highest = search({ { early = 0 } }, passes, 0)
  -- A pack's climbs may leave out some heights below their highest.
  for height = 4, 0.5, -0.25 do
    if jumps and height > highest and passes(plans[1], height) then highest = height end
  end
  gait.highest_ledge = search(jumps and plans or {}, passes, highest)
  local combined = search(combinations(jumps and plans or {}, { "apex", "wall" }), passes, gait.highest_ledge)
  gait.highest_ledge_combined = if_better(combined, gait.highest_ledge)
end

return leaps
