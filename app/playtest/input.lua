-- Turns keyboard, mouse and gamepad into a character's command, and into turns of the camera.

local MOUSE_RADIANS_PER_PIXEL = 0.0025
local TURN_RADIANS_PER_SECOND = 2.6
local DEAD_ZONE = 0.2
local TRIGGER_PULL = 0.4

local input = {}

--- Whether a gamepad was used more recently than the keyboard.
input.on_pad = false

-- Both follow the events, in their order. What went down is kept for the next command, so that no tap is too short.
local held, tapped = { key = {}, pad = {} }, { key = {}, pad = {} }

---@param device "key"|"pad"
---@param control string
function input.press(device, control)
  held[device][control], tapped[device][control] = true, true
  input.on_pad = device == "pad"
end

---@param device "key"|"pad"
---@param control string
function input.release(device, control) held[device][control] = nil end

---@return love.Joystick?
local function gamepad()
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    if joystick:isGamepad() then return joystick end
  end
end

---@param side "left"|"right"
---@return number right
---@return number up
local function stick(side)
  local pad = gamepad()
  if not pad then return 0, 0 end
  local x, y = pad:getGamepadAxis(side .. "x"), -pad:getGamepadAxis(side .. "y")
  local length = math.sqrt(x * x + y * y)
  if length < DEAD_ZONE then return 0, 0 end
  input.on_pad = true
  local gain = (length - DEAD_ZONE) / (1 - DEAD_ZONE) / length
  return x * gain, y * gain
end

---@param key string?
---@param control string?
---@return boolean
function input.is_down(key, control)
  if held.key[key] or held.pad[control] then return true end
  local pad = control and control:find "^trigger" and gamepad()
  return pad and pad:getGamepadAxis(control --[[@as love.GamepadAxis]]) > TRIGGER_PULL or false
end

function input.is_shifted() return input.is_down "lshift" or input.is_down "rshift" end

local function was_down(key, control) return tapped.key[key] or tapped.pad[control] or input.is_down(key, control) end

---@param is_down fun(key: string): boolean
local function axis(is_down, less, more) return (is_down(more) and 1 or 0) - (is_down(less) and 1 or 0) end

---@param camera playtest.Camera
---@param dx number
---@param dy number
function input.look_by_mouse(camera, dx, dy)
  if love.mouse.getRelativeMode() then camera:turn(-dx * MOUSE_RADIANS_PER_PIXEL, -dy * MOUSE_RADIANS_PER_PIXEL) end
end

---@param camera playtest.Camera
---@param seconds number
function input.look(camera, seconds)
  local x, y = stick "right"
  local angle = TURN_RADIANS_PER_SECOND * seconds
  camera:turn(-(x + axis(input.is_down, "left", "right")) * angle, (y + axis(input.is_down, "down", "up")) * angle / 2)
end

---@param camera playtest.Camera
---@param bindings playtest.Binding[]
---@return lope.Command
function input.command(camera, bindings)
  local x, y = stick "left"
  local buttons = {}
  for _, binding in ipairs(bindings) do buttons[binding.button] = was_down(binding.key, binding.pad) end
  local yaw, pitch = camera:aim()
  local move = { x + axis(was_down, "a", "d"), camera.view == "side" and 0 or y + axis(was_down, "s", "w") }
  if camera.view == "flat" then
    move = { move[1] + axis(was_down, "left", "right"), move[2] + axis(was_down, "down", "up") }
  end
  tapped = { key = {}, pad = {} }
  return { move = move, yaw = yaw, pitch = pitch, buttons = buttons }
end

return input
