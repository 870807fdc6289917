-- In a side view: ladders, water and one-way platforms, and how they get on with this pack's own moves.
local rules = require "lope.rules"
local way_round = require "corners"

rules.extends "../base/side_view.lua"

-- Tiles leave little headroom, so a corner is also corrected for on the tick in which a rise begins.
rules.state "Air.Rising" {
  auto = true,
  requires = { "Body.Airborne" },
  forbids = { "Body.Falling", "Movement.Fly", "Movement.Climb", "Movement.Swim" },
  enter = function(c, dt)
    local aside = way_round(c, dt)
    if aside then c:move(aside:with_y(0.001)) end -- a level move would land on the floor again
  end,
}

-- A ladder or a swim gives back the double jump and the dash, as a landing does.
local AIR_MOVES = { "Movement.DoubleJump", "Movement.WallJump", "Spent.Dash", "Air.Jumped", "..." }

rules.state "Movement.Climb" { cancels = AIR_MOVES, forbids = { "Movement.Dash", "..." } }
rules.state "Movement.Swim" { cancels = AIR_MOVES }
rules.state "Movement.LetGo" { grants = { "Air.Jumped" } }
rules.state "Movement.Dash" { forbids = { "Movement.Swim", "..." } }

for _, name in ipairs { "Movement.DoubleJump", "Movement.WallJump", "Movement.WallSlide" } do
  rules.state(name, { forbids = { "Movement.Climb", "Movement.Swim", "..." } })
end
