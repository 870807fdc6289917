-- Dropping through the one-way platform underfoot, at the press of a button. It suits any pack.
local rules = require "lope.rules"

local MOST_SECONDS = 1

rules.surfaces { "OneWay" }
rules.vars { drop_from = rules.anchor(), drop_normal = rules.vec3(0, 1, 0) }

rules.button "drop" { press = { "Movement.DropThrough" } }

rules.state "Movement.DropThrough" {
  requires = { "OneWay" },
  passes_through = { "OneWay" },
  enter = function(c) c.vars.drop_from, c.vars.drop_normal = c.ground, c.ground and c.ground.normal or c.up end,
  ends_on = { "Drop.Over" },
  duration = MOST_SECONDS,
}

-- A slope or a sinking lift falls away under the body, so the drop lasts until the foot is well inside it.
rules.sensor "drop_over" {
  requires = { "Movement.DropThrough" },
  sense = function(c)
    local from = c.vars.drop_from
    return c.ground ~= nil or not from or (from - c.position):dot(c.vars.drop_normal) > c.radius
  end,
  grants = { "Drop.Over" },
}
