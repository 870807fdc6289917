-- In a side view: ladders, water and one-way platforms, and how they get on with this pack's own moves.
local rules = require "lope.rules"

rules.extends "../base/side_view.lua"

-- A ladder or a swim gives back the double jump and the dash, as a landing does.
local AIR_MOVES = { "Movement.DoubleJump", "Movement.WallJump", "Spent.Dash", "Air.Jumped", "..." }

rules.state "Movement.Climb" { cancels = AIR_MOVES, forbids = { "Movement.Dash", "..." } }
rules.state "Movement.Swim" { cancels = AIR_MOVES }
rules.state "Movement.LetGo" { grants = { "Air.Jumped" } }
rules.state "Movement.Dash" { forbids = { "Movement.Swim", "..." } }

for _, name in ipairs { "Movement.DoubleJump", "Movement.WallJump", "Movement.WallSlide" } do
  rules.state(name, { forbids = { "Movement.Climb", "Movement.Swim", "..." } })
end
