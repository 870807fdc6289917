-- What a 2D world lays under every pack. A pack's own `rules.motor` may change any of it.
local rules = require "lope.rules"

rules.motor {
  side_view = true,
  foot = "flat",
  facing = "movement",
  turn_rate_deg = 90000, -- it flips, as a sprite does
}
