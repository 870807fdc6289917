-- What every action that takes effort has in common: sprinting, jumping, parkour and the dashes.
local rules = require "lope.rules"

local shared = {}

shared.needs_energy = { energy_not_empty = rules.not_exhausted "energy" }

--- The tags that stop any such action, together with the given ones.
---@param ... string
---@return string[]
function shared.busy(...)
  return {
    "Status.Stunned", "Combat.Attacking", "UI.Open", -- from the host
    "UnusualSkills", -- a dash or a ladder
    "Movement.Parkour", "Movement.Fly",
    ...,
  }
end

return shared
