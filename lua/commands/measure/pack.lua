-- Takes every gait of a pack through the trials.
local find_setups = require "commands.measure.setups"
local leaps = require "commands.measure.leaps"
local pace = require "commands.measure.pace"
local Track = require "commands.measure.track"

--- It also holds each figure that applies, under its key in commands.measure.figures.
---@class measure.Gait
---@field name string
---@field setup measure.Setup
---@field walks? boolean as opposed to swimming or flying
---@field run_up? { ticks: integer, metres: number } from rest to top speed; nil for a gait that does not move
---@field to_apex? number the distance from take-off
---@field arc? number[][] distance and height
---@field starting? number[][] seconds and speed
---@field stopping? number[][]
---@field [string] any

---@class measure.Sheet
---@field pack string
---@field tick_rate integer
---@field unit? cli.Unit in which it is shown; its figures are in metres
---@field gaits measure.Gait[]
---@field passing string[] the gaits that nothing keeps in force, such as those of the air

---@param pack string
---@param rate integer
---@return measure.Sheet
return function(pack, rate)
  local track <close> = Track.new(pack, rate)
  local gaits, passing = find_setups(track)
  local dash = pace.find_dash(track, { label = "" })
  for _, gait in ipairs(gaits --[=[@as measure.Gait[]]=]) do
    pace.start_and_stop(track, gait)
    pace.range(track, gait)
    if gait.walks then leaps.jump(track, gait) end
    if gait.walks and dash then pace.dash(track, gait, dash) end
    if gait.walks and gait.run_up then
      leaps.gap(track, gait, dash)
      leaps.ledge(track, gait)
    end
  end
  return { pack = pack, tick_rate = rate, gaits = gaits, passing = passing }
end
