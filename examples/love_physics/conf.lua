---@diagnostic disable: duplicate-set-field -- each example is a game of its own
function love.conf(t)
  t.window.title = "lope beside love.physics"
  t.modules.audio = false
end
