-- Neither end needs a window, a screen or a sound card: LÖVE is here for its copy of ENet.
io.stdout:setvbuf "line"

---@diagnostic disable-next-line: duplicate-set-field
function love.conf(t)
  for name in pairs(t.modules) do t.modules[name] = name == "timer" or name == "event" end
end
