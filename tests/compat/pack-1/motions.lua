-- NEVER EDIT: the built-in motions, as declared for lope 0.1.
local rules = require "lope.rules"

rules.state "Soar" { motion = rules.fly {}, priority = 5 }
rules.state "Cutscene" { motion = rules.root_motion { source = "host", gravity = false } }
rules.state "Dodge" {
  motion = rules.root_motion {
    distance = 2, seconds = 0.25, curve = { 0, 0.7, 1 }, ease = "out", direction = "facing", turns = false,
  },
}
rules.state "Paddle" {
  auto = true, requires = { "Body.InWater" },
  motion = rules.swim { start_depth = 0.8, end_depth = 0.6, float_depth = 0.7, rise_speed = 1, drag = 5, stroke = 1.5 },
}
rules.state "Rungs" {
  auto = true, requires = { "Body.AtLadder" },
  motion = rules.ladder {
    speed = 1.5, fast_speed = 3, slide_speed = 6, rung = 0.4, push_off_speed = 2, transition = 0.45,
    fast_with = { "Button.sprint" }, slide_with = { "Button.crouch" }, no_mount_with = { "Status" },
  },
}
rules.state "Over" {
  motion = rules.traversal {
    chooser = "traversal", forbidden_tag = "Surface.Slick", rest_reach = 0.75, full_reach = 3, full_reach_speed = 5,
    max_height = 4, max_depth = 1.5, floor_drop = 0.5, max_angle_deg = 65, min_approach_speed = 2.5,
    actions = { Mantle = { ends = "on_top", seconds = 0.5, ease = "in_out", keep_speed = 0, leap = 0.1 } },
  },
}
rules.chooser "traversal" {
  { name = "Low", when = { height = { 0.5, 1.5 }, room_to_stand = true }, action = "Mantle", animation = "mantle" },
}
