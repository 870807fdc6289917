-- Gliding. Hold the button in a fall to sink slowly and steer, while energy lasts. A volume's drift is an updraft.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local SPEED, SINK_SPEED = 7, 1.5
local STEERING = 9 -- m/s²
local ENERGY_A_SECOND = 6

rules.button "glide" { hold = { "UnusualSkills.Glide" } }

rules.state "UnusualSkills.Glide" {
  requires = { "Body.Falling" },
  forbids = rpg.busy("Body.InWater", "Hands.Busy"),
  drain = { energy = ENERGY_A_SECOND },
  ends_when_empty = "energy",
}

rules.gait "Glide" {
  speed = SPEED, max_fall_speed = SINK_SPEED, air_acceleration = STEERING,
  requires = { "UnusualSkills.Glide" }, priority = 8, switch = "now",
}

rules.tags { "Hands.Busy" } -- traversal_adventure's moves grant it

rules.chooser "common_animation" { { name = "Glide", when = { state = "UnusualSkills.Glide" }, clip = "glide" } }
