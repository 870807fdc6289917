-- With `--trace`, prints what the window shows a few times a second, for a log or a test.

local EVERY_SECONDS = 0.1

local due = 0

---@param game playtest.Game
return function(game)
  if love.timer.getTime() < due then return end
  due = love.timer.getTime() + EVERY_SECONDS
  local session, hero, words = game.session, game.session.hero, { "trace" }
  local function add(format, ...) words[#words + 1] = format:format(...) end

  add("tick=%d pack=%s", session.world:tick(), session.pack.name)
  add("x=%.2f y=%.2f z=%.2f", hero:position())
  add("speed=%.2f gait=%s motion=%s", hero:planar_speed(), hero:gait(), hero:motion())
  add("view=%s camera=%.1f", game.camera.view, game.camera.reach)
  add("time=%s pace=%g", game.rewinding and "rewinding" or game.paused and "paused" or "running", game.pace)
  add("fps=%d states=%s", love.timer.getFPS(), table.concat(hero:states(), ","))
  if select(2, hero:up()) < 1 then add("up_y=%.1f camera_up_y=%.1f", select(2, hero:up()), game.camera.up[2]) end
  if session.refusal then add("refused=%s", session.refusal.button) end
  if session.is_online then add("characters=%d corrections=%d", #session.world:characters(), #session.corrections) end
  local walker = session.guide and session.guide.walker
  if walker then
    add("walker=%.2f,%.2f,%.2f", walker:position())
    add("walker_speed=%.2f", walker:planar_speed())
  end
  print((table.concat(words, " "):gsub("=%-0%.00 ", "=0.00 ")))
end
