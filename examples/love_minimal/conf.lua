-- The game has no sound, and what it prints should appear at once.
io.stdout:setvbuf "line"

function love.conf(t)
  t.window.title = "lope in LÖVE"
  t.modules.audio = false
end
