-- Corner correction. A jump that would clip a corner with its head is moved aside, and rises on at full speed.
local rules = require "lope.rules"

local vec3 = rules.vec3
local STEP, MOST_STEPS = 0.05, 7 -- so up to 0.35 m aside

--- Whether the body can shift by `aside`, and from there rise by `rise`.
---@param c lope.View
---@param aside lope.Vec3
---@param rise lope.Vec3
local function is_clear(c, aside, rise)
  local against_the_stick = aside:dot(c.wish) < 0 and aside:dot(c.velocity) < 0
  return not against_the_stick and not c:sweep(aside) and not c:sweep(rise, c.position + aside)
end

--- The shift that takes the head past the corner that this tick's rise would meet, if there is one.
---@param c lope.View
---@param dt number
---@return lope.Vec3?
local function way_round(c, dt)
  local rise = vec3(0, c.velocity.y * dt, 0)
  local hit = c:sweep(rise)
  if not hit or hit.normal.y >= 0 then return end

  local past_the_head = rise + c.up * c.radius
  for step = 1, MOST_STEPS do
    for _, side in ipairs { 1, -1 } do
      local aside = c.forward * (side * step * STEP)
      if is_clear(c, aside, past_the_head) then return aside end
    end
  end
end

rules.modifier "corner_correction" {
  requires = { "Body.Airborne" },
  forbids = { "Body.Falling", "Movement.Fly" },
  before_select = function(c, dt)
    local aside = way_round(c, dt)
    if aside then c:move(aside) end
  end,
}

return way_round
