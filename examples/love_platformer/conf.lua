-- The game has no sound, and what it prints should appear at once.
---@diagnostic disable: duplicate-set-field -- each example is a game of its own
io.stdout:setvbuf "line"

function love.conf(t)
  t.window.title = "lope: a platformer"
  t.modules.audio = false
end
