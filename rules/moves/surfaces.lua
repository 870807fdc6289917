-- Ice, mud and bounce pads, by the tags of a collider, a triangle or a cell. They suit any pack, under every gait.
local rules = require "lope.rules"

local ICE = { acceleration = 0.15, braking = 0.04, friction = 0.04 }
local MUD = { speed = 0.45, acceleration = 0.6, friction = 0.4, jump_speed = 0.7 } -- full friction stops a shooter
local BOUNCE_HEIGHT = 3.7 -- under the gravity in force as it lands

rules.surfaces { "Surface.Ice", "Surface.Mud", "Surface.Bounce" }

rules.state "Effects.OnIce" { auto = true, requires = { "Surface.Ice" }, scales = ICE }
rules.state "Effects.InMud" { auto = true, requires = { "Surface.Mud" }, scales = MUD }

rules.state "Effects.Bounce" {
  auto = true,
  requires = { "Surface.Bounce" },
  enter = function(c) c:jump(math.sqrt(2 * math.max(c.gravity, 0) * BOUNCE_HEIGHT)) end,
}
