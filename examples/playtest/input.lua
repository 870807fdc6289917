-- Turns keyboard, mouse and gamepad into a character's command, and into turns of the camera.

local MOUSE_RADIANS_PER_PIXEL = 0.0025
local TURN_RADIANS_PER_SECOND = 2.6
local DEAD_ZONE = 0.2
local TRIGGER_PULL = 0.4

local input = {}

--- Whether a gamepad was used more recently than the keyboard.
input.on_pad = false

-- What went down since the last frame, so that a tap shorter than a frame still counts.
local tapped = { key = {}, pad = {} }

---@param device "key"|"pad"
---@param control string
function input.tap(device, control)
  tapped[device][control] = true
  input.on_pad = device == "pad"
end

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
  if tapped.key[key] or tapped.pad[control] then return true end
  local mouse, pad = key and key:match "^mouse(%d)$", gamepad()
  if mouse and love.mouse.isDown(tonumber(mouse) --[[@as integer]]) then return true end
  if key and not mouse and love.keyboard.isScancodeDown(key --[[@as love.Scancode]]) then return true end
  if not (pad and control) then return false end
  if control:find "^trigger" then return pad:getGamepadAxis(control) > TRIGGER_PULL end
  return pad:isGamepadDown(control)
end

local function axis(less, more) return (input.is_down(more) and 1 or 0) - (input.is_down(less) and 1 or 0) end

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
  camera:turn(-(x + axis("left", "right")) * angle, (y + axis("down", "up")) * angle / 2)
end

---@param camera playtest.Camera
---@param bindings playtest.Binding[]
---@return lope.Command
function input.command(camera, bindings)
  local x, y = stick "left"
  local buttons = {}
  for _, binding in ipairs(bindings) do buttons[binding.button] = input.is_down(binding.key, binding.pad) end
  local yaw, pitch = camera:aim()
  local forward = camera.view == "side" and 0 or y + axis("s", "w")
  return { move = { x + axis("a", "d"), forward }, yaw = yaw, pitch = pitch, buttons = buttons }
end

function input.end_frame() tapped = { key = {}, pad = {} } end

return input
