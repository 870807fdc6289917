-- The triple jump. Jumping again just after a landing, still on the move, goes higher, and a third time higher still.
local rules = require "lope.rules"
local rpg = rules.extends "action_rpg"

local WINDOW = 0.25 -- seconds after a landing
local SECOND, THIRD = 1.2, 1.5 -- times the speed of a plain jump
local ENERGY = 8

---@param name string
---@param boost number
local function chained_jump(name, boost)
  local window = "Chain." .. name
  rules.state(window, { requires = { "Body.Grounded", "Body.Moving" }, duration = WINDOW })
  rules.state("Movement.Jump." .. name, {
    requires = { window, "Body.Footing" },
    forbids = rpg.busy "Movement.Swim",
    checks = rpg.needs_energy,
    cancels = { window },
    cost = { energy = ENERGY },
    launch = true,
    scales = { jump_speed = boost },
    ends_on = { "Body.Grounded", "Movement.Parkour", "Movement.Swim", "UnusualSkills" },
  })
end

chained_jump("Second", SECOND)
chained_jump("Third", THIRD)

rules.state "Movement.Jump" { next = "Chain.Second" }
rules.state "Movement.Jump.Second" { next = "Chain.Third" }

rules.button "jump" { press = { "Movement.Jump.Third", "Movement.Jump.Second", "..." } }

rules.chooser "common_animation" {
  { name = "Somersault", when = { state = "Movement.Jump.Third" }, clip = "somersault" },
}
