-- A character under a preset, as support/hero.lua drives one, and the commands that the presets' scenarios share.
local Hero = require "support.hero"

local preset = {}

--- `options` are Hero.new's; its `source` is laid over the preset.
function preset.hero(pack, rate, build, options)
  options = options or {}
  options.pack = ('rules.extends "%s"\n%s'):format(pack, options.source or "")
  return Hero.new(rate, build, options)
end

--- The stick along the world's x and z, with the view at yaw 0, and these buttons held.
function preset.stick(x, z, ...)
  local command = Hero.still(...)
  command.move, command.yaw = { x, -z }, 0
  return command
end

function preset.rise(hero) return (select(2, hero.c:velocity())) end

--- Runs until the hero has left the ground and come back. Gives the highest point and the seconds.
function preset.flight(hero, command)
  local top = hero.y
  hero:tick(command)
  local seconds = hero:run_until(function()
    top = math.max(top, hero.y)
    return hero.c:grounded()
  end, command)
  return top, seconds + 1 / hero.rate
end

--- The pull that the next tick applies.
function preset.gravity(hero, command)
  local before = preset.rise(hero)
  hero:tick(command)
  return (before - preset.rise(hero)) * hero.rate
end

return preset
