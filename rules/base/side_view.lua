-- Ladders, water and one-way platforms for a side-scroller that is built on base. Both platformer packs use it.
local rules = require "lope.rules"

rules.extends "base"
rules.extends "moves.drop_through"

local PUSH = 0.5 -- of the stick

-- Up takes hold of a ladder, and so does down from its top.
rules.state "Movement.Climb" {
  auto = true,
  requires = { "Body.AtLadder" },
  forbids = { "Movement.Fly", "Movement.LetGo" },
  cancels = { "Movement.Jump", "Movement.Swim" },
  priority = 20,
  motion = rules.ladder { speed = 4, push_off_speed = 4 },
}

-- A jump from a ladder or out of the water. While it rises, a stick that is still held up takes no hold again.
rules.state "Movement.LetGo" {
  requires_any = { "Movement.Climb", "Movement.Swim" },
  checks = { at_the_surface = function(c) return c:has_tag "Movement.Climb" or c.immersion < 0.9 end },
  cancels = { "Movement.Climb", "Movement.Swim" },
  enter = function(c) c:jump() end,
  ends_on = { "Body.Falling", "Body.Grounded" },
}

rules.state "Movement.Swim" {
  auto = true,
  requires = { "Body.InWater" },
  forbids = { "Movement.Fly", "Movement.Climb", "Movement.LetGo" },
  cancels = { "Movement.Jump" },
  priority = 10,
  motion = rules.swim { rise_speed = 2 },
}

rules.gait "Swim" { speed = 4, acceleration = 20, braking = 20, requires = { "Movement.Swim" }, priority = 10 }

-- Down and jump together drop through a one-way platform, and so does the button `drop`.
rules.state "Movement.DropThrough" {
  checks = { down = function(c) return c.stick.y < -PUSH or c:has_tag "Button.drop" end },
}

rules.button "jump" { press = { "Movement.DropThrough", "Movement.LetGo", "..." } }
