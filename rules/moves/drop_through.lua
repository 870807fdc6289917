-- Dropping through the one-way platform underfoot, at the press of a button. It suits any pack.
local rules = require "lope.rules"

local MOST_SECONDS = 1

-- The ground that was left
rules.vars { drop_from = rules.vec3(0, 0, 0), drop_normal = rules.vec3(0, 1, 0), drop_velocity = rules.vec3(0, 0, 0) }

rules.button "drop" { press = { "Movement.DropThrough" } }

rules.state "Movement.DropThrough" {
  requires = { "Body.Grounded" },
  checks = { on_a_platform = function(c) return c.ground ~= nil and c.ground.tags["OneWay"] end },
  passes_through = { "OneWay" },
  enter = function(c)
    local ground = assert(c.ground)
    c.vars.drop_from, c.vars.drop_normal, c.vars.drop_velocity = ground.position, ground.normal, ground.velocity
  end,
  ends_on = { "Drop.Over" },
  duration = MOST_SECONDS,
}

-- A slope or a sinking lift falls away under the body, so the drop lasts until the foot is well inside it.
rules.sensor "drop_over" {
  requires = { "Movement.DropThrough" },
  sense = function(c)
    local from = c.vars.drop_from + c.vars.drop_velocity * c:time_in "Movement.DropThrough"
    return c.ground ~= nil or (from - c.position):dot(c.vars.drop_normal) > c.radius
  end,
  grants = { "Drop.Over" },
}
