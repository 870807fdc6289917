-- What is measured, in the order in which it is shown. Each `key` is also the name in the JSON.

---@class measure.Figure
---@field key string
---@field label string
---@field unit string
---@field digits? integer after the point; 2 by default
---@field under? string the figure that it is a variant of; it is shown only where it differs
---@field opens? boolean a group of rows

---@type measure.Figure[]
return {
  { key = "top_speed", label = "Top speed", unit = "m/s", opens = true },
  { key = "time_to_top_speed", label = "Time to top speed", unit = "s", digits = 3 },
  { key = "stopping_distance", label = "Stopping distance", unit = "m" },
  { key = "range", label = "Range until tired", unit = "m" },
  { key = "range_time", label = "which takes", unit = "s", under = "range" },

  { key = "jump_height", label = "Jump height", unit = "m", opens = true },
  { key = "standing_jump_height", label = "from rest", unit = "m", under = "jump_height" },
  { key = "tapped_jump_height", label = "from rest, tapped", unit = "m", under = "standing_jump_height" },
  { key = "air_time", label = "Air time", unit = "s" },
  { key = "jump_length", label = "Jump length", unit = "m" },

  { key = "widest_gap", label = "Widest gap", unit = "m", opens = true },
  { key = "widest_gap_combined", label = "with air moves", unit = "m", under = "widest_gap" },
  { key = "highest_ledge", label = "Highest ledge", unit = "m" },
  { key = "highest_ledge_combined", label = "with air moves", unit = "m", under = "highest_ledge" },

  { key = "dash_reach", label = "Dash reach", unit = "m", opens = true },
  { key = "air_dash_reach", label = "in the air", unit = "m", under = "dash_reach" },
}
