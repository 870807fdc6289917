-- Turning gravity over at the press of a button, to walk on ceilings. It suits any pack.
local rules = require "lope.rules"

local LEAN = 1e-4 -- to the view's left, for a moment, so that the body rolls over and forward stays forward

rules.vars { flip_to = rules.vec3(0, 0, 0) }

rules.button "flip" { press = { "Movement.GravityFlip" } }

-- It reverses the up that the body was given, and not the one that it has, which may be in the middle of a turn.
rules.state "Movement.GravityFlip" {
  requires = { "Body.Footing" },
  enter = function(c)
    c.vars.flip_to = -c.own_up
    c.up = c.vars.flip_to + rules.vec3(-math.cos(c.yaw), 0, math.sin(c.yaw)) * LEAN
  end,
  duration = 0.2,
  exit = function(c)
    if c.own_up:distance(c.vars.flip_to) < 2 * LEAN then c.up = c.vars.flip_to end -- unless it has been given another
  end,
}
