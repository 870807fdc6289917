-- A pack in which a Lua motion moves every character on every tick, and makes vectors for the collector to sweep.
local rules = require "lope.rules"

rules.extends "action_rpg"

rules.state "Movement.Scripted" {
  auto = true,
  priority = 100,
  motion = function(c, dt)
    local velocity = c.velocity
    c.velocity = velocity:flat():move_toward(c.wish * 5, 40 * dt):with_y(velocity.y - 19.62 * dt)
  end,
}
