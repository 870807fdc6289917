-- Added to the sandbox's main.lua: plugs in one of SDL's virtual gamepads, and holds what the file "pad" says.
local ffi = require "ffi"

ffi.cdef [[
  int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
  void *SDL_JoystickOpen(int index);
  int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value);
  int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value);
]]

local GAME_CONTROLLER = 1
local AXES = { leftx = 0, lefty = 1, rightx = 2, righty = 3, triggerleft = 4, triggerright = 5 }
local BUTTONS = { a = 0, b = 1, start = 6 }

local sdl = ffi.load "libSDL2-2.0.so.0"
local pad = sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0))
local update = love.update

function love.update(seconds)
  local file, held = assert(io.open "pad"), { triggerleft = -1, triggerright = -1 }
  for name, value in file:read("*a"):gmatch "(%a+)=(%S+)" do held[name] = tonumber(value) end
  file:close()
  for name, axis in pairs(AXES) do sdl.SDL_JoystickSetVirtualAxis(pad, axis, (held[name] or 0) * 32767) end
  for name, button in pairs(BUTTONS) do sdl.SDL_JoystickSetVirtualButton(pad, button, held[name] or 0) end
  update(seconds)
end
