-- Breath. With the head under water it drains, and when it is gone, health does.
local rules = require "lope.rules"

-- Counting any water that the trace meets would drown a swimmer at the surface, whose chest is always under.
---@param c lope.View
local function head_is_under(c)
  local head = c.eye
  local water, started_inside = c:trace_water(head + c.up * 0.4, head - c.up * 1.0)
  return water ~= nil and (started_inside or water.y >= head.y)
end

rules.sensor "head_under_water" {
  requires = { "Body.InWater" },
  every = 0.25,
  sense = head_is_under,
  grants = { "Water.OverHead" },
}

rules.state "Effects.HeadUnderWater" {
  auto = true,
  requires = { "Water.OverHead" },
  drain = { breath = 10 },
}

rules.sensor "out_of_breath" {
  requires = { "Effects.HeadUnderWater" },
  sense = function(c) return c:stat "breath" <= 0 end,
  grants = { "Water.OutOfBreath" },
}

rules.state "Effects.Suffocating" {
  auto = true,
  requires = { "Water.OverHead", "Water.OutOfBreath" },
  drain = { health = 10 },
}
