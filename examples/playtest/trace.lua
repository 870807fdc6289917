-- With `--trace`, prints what the panel shows a few times a second, for a log or a test.

local EVERY_SECONDS = 0.1
local LINE = "trace tick=%d pack=%s x=%.2f y=%.2f z=%.2f speed=%.2f gait=%s motion=%s view=%s camera=%.1f"
  .. " time=%s pace=%g fps=%d states=%s refused=%s"

local due = 0

---@param game playtest.Game
return function(game)
  if love.timer.getTime() < due then return end
  due = love.timer.getTime() + EVERY_SECONDS
  local session, hero = game.session, game.session.hero
  local x, y, z = hero:position()
  local time = game.rewinding and "rewinding" or game.paused and "paused" or "running"
  print((LINE:format(session.world:tick(), session.pack.name, x, y, z, hero:planar_speed(), hero:gait(), hero:motion(),
    game.camera.view, game.camera.reach, time, game.pace,
    love.timer.getFPS(), table.concat(hero:states(), ","),
    session.refusal and session.refusal.button or ""):gsub("=%-0%.00 ", "=0.00 ")))
end
