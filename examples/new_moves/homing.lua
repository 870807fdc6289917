-- Press homing in the air to fly at the nearest enemy ahead, and bounce off it. The host hears what was hit.
local rules = require "lope.rules"

local RANGE, SPEED, ARRIVAL, BOUNCE_SPEED = 10, 20, 0.8, 8

rules.tags { "Team.Enemy" }
rules.vars { prey = rules.thing() }

rules.button "homing" { press = { "UnusualSkills.Homing" } }

rules.state "UnusualSkills.Homing" {
  requires = { "Body.Airborne" },
  checks = {
    target = function(c)
      c.vars.prey = c:nearest("Team.Enemy", RANGE / 2, c.position + c.forward * (RANGE / 2))
      return c.vars.prey ~= nil, "no enemy ahead"
    end,
  },
  duration = 1, -- in case a wall is in the way
  motion = function(c, dt)
    local prey = c.vars.prey
    if not prey then return c:cancel "UnusualSkills.Homing" end
    local way = prey.center - c.position
    c.velocity = (way / dt):clamped(SPEED)
    if way:length() > ARRIVAL then return end
    c:emit("homed", { target = prey })
    c.velocity = c.up * BOUNCE_SPEED
    c:finish "UnusualSkills.Homing"
  end,
}
