-- No hop chain: however well it is timed, a jump leaves the ground no faster than a run.
local rules = require "lope.rules"

local FASTEST_TAKE_OFF = 6.35

rules.state "Movement.Jump" {
  launch = false, -- `enter` jumps instead, so that a moving platform's speed is added after the limit
  enter = function(c)
    c.velocity = c.velocity:flat():clamped(FASTEST_TAKE_OFF)
    c:jump()
  end,
}
