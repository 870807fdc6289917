-- What to play. One common set of clips; a weapon lays its own pose over them, and replaces those that differ.
local rules = require "lope.rules"

rules.chooser "animation" {
  { name = "Sword", when = { tags = { "Weapon.Sword" } }, overlay = "sword_ready", chooser = "sword_animation" },
  { name = "Unarmed", chooser = "common_animation" },
}

local MOVING = { 0.1, math.huge }
local STILL = { 0, 0.1 }

rules.chooser "sword_animation" {
  { name = "Sheathed", when = { motion = { "traversal", "ladder", "swim" } }, overlay = "sword_sheathed",
    chooser = "common_animation" },
  { name = "Dash", when = { state = "UnusualSkills.SimpleDash" }, clip = "sword_dash" },
  { name = "Idle", when = { motion = "walk", gait = { "Jog", "Walk" }, speed = STILL }, clip = "sword_idle" },
  { name = "Jog", when = { motion = "walk", gait = "Jog" }, clip = "sword_jog" },
  { name = "Sprint", when = { motion = "walk", gait = "Sprint" }, clip = "sword_sprint" },
  { name = "Common", chooser = "common_animation" },
}

rules.chooser "common_animation" {
  -- With no clip here, it is the `animation` of the traversal's own row.
  { name = "Parkour", when = { motion = "traversal" } },

  { name = "SimpleDash", when = { state = "UnusualSkills.SimpleDash" }, clip = "dash" },
  { name = "JumpDash", when = { state = "UnusualSkills.JumpDash" }, clip = "dash_air" },
  { name = "StepDodge", when = { state = "UnusualSkills.StepDodge" }, clip = "dodge" },

  { name = "LadderEnter", when = { stage = "enter_top" }, clip = "ladder_enter_top" },
  { name = "LadderExit", when = { stage = "exit_top" }, clip = "ladder_exit_top" },
  { name = "LadderSlide", when = { stage = "slide" }, clip = "ladder_slide" },
  { name = "Ladder", when = { motion = "ladder" }, clip = "ladder_climb" },

  { name = "Swim", when = { motion = "swim", speed = MOVING }, clip = "swim" },
  { name = "TreadWater", when = { motion = "swim" }, clip = "tread_water" },
  { name = "Fly", when = { motion = "fly" }, clip = "fly" },
  { name = "Fall", when = { tags = { "Body.Falling" } }, clip = "fall" },
  { name = "Jump", when = { motion = "fall" }, clip = "jump" },

  { name = "CrouchIdle", when = { gait = "Crouch", speed = STILL }, clip = "crouch_idle" },
  { name = "Idle", when = { speed = STILL }, clip = "idle" },
  { name = "Crouch", when = { gait = "Crouch" }, clip = "crouch_walk" },
  { name = "Walk", when = { gait = "Walk" }, clip = "walk" },
  { name = "Wade", when = { gait = "Wade" }, clip = "wade" },
  { name = "Sprint", when = { gait = "Sprint" }, clip = "sprint" },
  { name = "Jog", clip = "jog" },
}
