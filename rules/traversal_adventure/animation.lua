-- The new moves' clips. New rows go ahead of action_rpg's.
local rules = require "lope.rules"

rules.chooser "common_animation" {
  { name = "Shimmy", when = { state = "Movement.LedgeHang", tags = { "Hands.Shimmying" } }, clip = "shimmy" },
  { name = "Hang", when = { state = "Movement.LedgeHang" }, clip = "hang" },
  { name = "WallRun", when = { state = "Movement.WallRun" }, clip = "wall_run" },
  { name = "Slide", when = { state = "Movement.Slide" }, clip = "slide" },
  { name = "Grapple", when = { state = "Movement.Grapple" }, clip = "grapple" },
}
