-- The window.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own

function love.conf(t)
  t.version = "11.3"
  t.window.title = "lope"
  t.window.width, t.window.height = 1280, 720
  t.window.minwidth, t.window.minheight = 960, 540
  t.window.resizable = true
  t.window.highdpi = true
  t.window.depth = 24
  for _, unused in ipairs { "audio", "sound", "physics", "video", "touch" } do t.modules[unused] = false end
end
