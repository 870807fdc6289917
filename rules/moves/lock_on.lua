-- Locking on. While the button is held, the body faces the nearest enemy in sight, and so strafes round it. A host's
-- camera reads the var `lock_target`.
local rules = require "lope.rules"
rules.extends "action_rpg"

local RANGE, BREAKS_AT = 15, 20

rules.tags { "Team.Enemy" }
rules.vars { lock_target = rules.thing() }

---@param c lope.View
local function pick(c)
  for _, enemy in ipairs(c:near("Team.Enemy", RANGE)) do
    local cover = c:raycast(c.eye, enemy.center - c.eye)
    if not cover or cover.thing == enemy then
      c.vars.lock_target = enemy
      return true
    end
  end
  return false, "no enemy in sight"
end

rules.button "lock_on" { hold = { "Stance.LockedOn" } }

rules.state "Stance.LockedOn" {
  forbids = { "Status.Stunned", "UI.Open" },
  checks = { target = pick },
  exit = function(c) c.vars.lock_target = nil end,
  facing = "state",
  priority = 1, -- over aiming
}

rules.modifier "face_target" {
  requires = { "Stance.LockedOn" },
  before_select = function(c)
    local target = c.vars.lock_target
    if not (target and target:has_tag "Team.Enemy") or target:closest(c.position):distance(c.position) > BREAKS_AT then
      c:cancel "Stance.LockedOn"
    elseif not (c:has_tag "UnusualSkills" or c:has_tag "Movement.Parkour") then
      c.facing = target.center - c.position
      c:draw_point(target.center, "red")
    end
  end,
}
