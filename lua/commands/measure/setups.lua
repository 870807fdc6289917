-- Finds out how each gait is reached, by trying what a player and a host can do.
local HOLD_SECONDS = 2 -- longer than a gait waits in the queue
local CORE_TAGS = { Body = true, Input = true, Button = true }

---@param track measure.Track
---@return measure.Setup[]
local function candidates(track)
  local list, buttons, is_state = { { label = "" } }, {}, {}
  for _, button in ipairs(track.buttons) do
    if button ~= "jump" then buttons[#buttons + 1] = button end
  end
  for _, button in ipairs(buttons) do list[#list + 1] = { label = button, buttons = { button } } end
  for i, first in ipairs(buttons) do
    for j = i + 1, #buttons do
      list[#list + 1] = { label = first .. "+" .. buttons[j], buttons = { first, buttons[j] } }
    end
  end
  list[#list + 1] = { label = "water", water = true }
  for _, state in ipairs(track.character:declared_states()) do
    list[#list + 1], is_state[state] = { label = "state", state = state }, true
  end
  for _, tag in ipairs(track.character:declared_tags()) do
    if not is_state[tag] and not CORE_TAGS[tag:match "^[^.]*"] then list[#list + 1] = { label = "tag", tag = tag } end
  end
  return list
end

---@param track measure.Track
---@param setup measure.Setup
---@return string? gait nil if the character ends up falling
local function gait_under(track, setup)
  track:place_on_level(setup)
  for _ = 1, track:ticks(HOLD_SECONDS) do track:tick(1) end
  return track.character:motion() ~= "fall" and track.character:gait() or nil
end

--- The gaits that can be kept up, the plain one first, each with its setup; and the names of the others.
---@param track measure.Track
---@return { name: string, setup: measure.Setup }[] found
---@return string[] passing
return function(track)
  gait_under(track, { label = "" })
  track.along_z = track.x == 0
  local found, known, passing = {}, {}, {}
  local function try(setup)
    local gait = gait_under(track, setup)
    if gait and not known[gait] then found[#found + 1], known[gait] = { name = gait, setup = setup }, true end
  end
  local gaits = track.character:gaits()
  for _, setup in ipairs(candidates(track)) do
    if #found < #gaits then try(setup) end
  end

  -- One that fits a plain run and is only outranked is there for an override or a volume to force.
  gait_under(track, { label = "" })
  local reasons = track.character:why_gait()
  for _, gait in ipairs(gaits) do
    if not known[gait] and reasons:find("\n" .. gait .. ": its priority", 1, true) then
      try { label = "forced", override = gait }
    end
    if not known[gait] then passing[#passing + 1] = gait end
  end
  return found, passing
end
