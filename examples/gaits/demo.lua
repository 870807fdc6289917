-- Walks, jogs and trudges under the pack in this folder, and prints a line whenever something changes.
-- Usage: lope run examples/gaits/demo.lua
local lope = require "lope"

local world = assert(lope.new_world { rules = arg[0]:match "^(.*)[/\\]" or "." })
world:add_box { center = { 0, -0.5, -10 }, size = { 10, 1, 40 } }
world:add_volume { center = { 0, 1, -7.5 }, size = { 10, 2, 1 }, gait = "Trudge" }
local hero = assert(world:spawn { position = { 0, 0, 0 } })

---@type { from: number, note: string, move: number[], buttons: table<string, boolean>? }[]
local PLAYER = {
  { from = 0.5, note = "pushes the stick", move = { 0, 1 } },
  { from = 0.7, note = "holds jog", move = { 0, 1 }, buttons = { jog = true } },
  { from = 7, note = "releases jog", move = { 0, 1 } },
  { from = 8, note = "lets go", move = { 0, 0 } },
}

---@param parent string
---@return string
local function tag_under(parent)
  for _, tag in ipairs(hero:tags()) do
    if tag:find(parent .. ".", 1, true) == 1 then return tag end
  end
  return "-"
end

local ROW = "%5s  %5s  %-19s  %-6s  %-6s  %-21s  %s"
print(ROW:format("time", "m/s", "input tag", "gait", "queued", "gait tag", "what happens"))

local shown, camera_far = nil, false
for tick = 0, 9 * world:tick_rate() do
  local notes = {}
  for _, step in ipairs(PLAYER) do
    if tick == math.floor(step.from * world:tick_rate() + 0.5) then
      hero:command { move = step.move, buttons = step.buttons }
      notes[#notes + 1] = "the player " .. step.note
    end
  end
  world:step()
  for _, event in ipairs(world:events()) do
    if event.type == "volume_entered" then notes[#notes + 1] = "into the trigger box" end
    if event.type == "volume_exited" then notes[#notes + 1] = "out of the trigger box" end
  end
  if hero:has_tag "Event.Movement.Jog" ~= camera_far then
    camera_far = not camera_far
    notes[#notes + 1] = camera_far and "the camera pulls back" or "the camera comes in"
  end

  local input, gait, queued = tag_under "Input.Movement", hero:gait(), hero:queued_gait() or "-"
  local event = tag_under "Event.Movement"
  if input .. gait .. queued .. event ~= shown or #notes > 0 then
    shown = input .. gait .. queued .. event
    local time, speed = ("%.2f"):format(tick / world:tick_rate()), ("%.2f"):format(hero:planar_speed())
    print((ROW:format(time, speed, input, gait, queued, event, table.concat(notes, "; ")):gsub(" +$", "")))
  end
end
