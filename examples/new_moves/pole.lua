-- Jump at a level spline that is tagged Pole, with swing held, to go round it. Letting go flings the body on.
local rules = require "lope.rules"

local ARM, REACH, LEAST_SPEED = 1.4, 1.6, 7 -- the first two from the middle of the body

rules.tags { "Pole" }
rules.vars { pole = rules.thing() }

---@param c lope.View
local function middle(c) return c.position + c.up * (c.height / 2) end

rules.button "swing" { hold = { "UnusualSkills.PoleSwing" } }

rules.state "UnusualSkills.PoleSwing" {
  requires = { "Body.Airborne" },
  checks = {
    pole = function(c)
      c.vars.pole = c:nearest("Pole", REACH, middle(c))
      return c.vars.pole ~= nil, "no pole within reach"
    end,
  },
  facing = "state",
  motion = function(c, dt)
    local pole = c.vars.pole
    if not pole then return c:cancel "UnusualSkills.PoleSwing" end
    local grip, axis = pole:at(pole:along(middle(c)))
    local arm = middle(c) - grip
    local onward = axis:cross(arm):normalized() * (axis:cross(-c.up):dot(c.forward) < 0 and -1 or 1)
    local speed = math.max((c.velocity - c.up * (c.gravity * dt)):dot(onward), LEAST_SPEED)
    c:ride(pole)
    c.velocity = ((arm + onward * (speed * dt)):with_length(math.max(ARM, arm:length() - dt)) - arm) / dt
  end,
}
