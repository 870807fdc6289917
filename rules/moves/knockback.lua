-- Being knocked back, whatever else the body is doing. It suits any pack. Running into a collider that is tagged
-- Hazard knocks the body off it. The host's own hits are requests that carry the knock's velocity:
--   c:request("Effects.Knockback", { knock = { 6, 3, 0 } })
local rules = require "lope.rules"

local SECONDS = 0.4 -- over which the knock dies away
local CONTROL = 0.2 -- the share of its steering that the body keeps
local HAZARD_SPEED, HAZARD_HOP = 12, 3

rules.vars { knock = rules.vec3(0, 0, 0) }

rules.state "Effects.Knockback" {
  restarts = true,
  duration = SECONDS,
  scales = { acceleration = CONTROL, air_acceleration = CONTROL },
  enter = function(c)
    if c.vars.knock.y > 0 then c.velocity = c.velocity:with_y(c.vars.knock.y) end
    c:set_drift("knock", c.vars.knock:flat())
  end,
  exit = function(c) c:set_drift "knock" end,
}

rules.modifier "knock_fades" {
  requires = { "Effects.Knockback" },
  after_move = function(c)
    c:set_drift("knock", c.vars.knock:flat() * (1 - c:time_in "Effects.Knockback" / SECONDS))
  end,
}

rules.modifier "hazards" {
  requires = { "Body.AtWall" },
  after_move = function(c)
    local wall = c:sweep(-c.wall * 0.05)
    if wall and wall.tags["Hazard"] then
      c:request("Effects.Knockback", { knock = wall.normal:flat():with_length(HAZARD_SPEED):with_y(HAZARD_HOP) })
    end
  end,
}
