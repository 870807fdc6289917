function love.conf(t)
  for module in ("window graphics audio joystick mouse keyboard"):gmatch "%S+" do t.modules[module] = false end
end
