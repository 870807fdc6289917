-- Gives each of a pack's buttons a key and a gamepad control, which it keeps while other buttons come and go.

---@class playtest.Binding
---@field button string
---@field key? string a scancode, or "mouse" and a number
---@field pad? string a gamepad button, or a trigger
---@field does string

local USUAL = {
  key = {
    jump = { "space" }, sprint = { "lshift" }, jog = { "lshift" }, run = { "lshift" }, crouch = { "c" },
    walk = { "z" }, dash = { "q" }, force_down = { "x" }, aim = { "mouse2" }, grapple = { "e" }, use = { "e" },
  },
  pad = {
    jump = { "a" }, sprint = { "leftstick" }, jog = { "x" }, run = { "x" }, crouch = { "b" },
    dash = { "rightshoulder" }, aim = { "triggerleft" }, walk = { "leftshoulder" }, force_down = { "dpdown" },
  },
}

local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do list[#list + 1] = word end
  return list
end

-- Enough keys for the 64 buttons that a world can have. The sandbox's own are not among them.
local SPARE = {
  key = words [[e f g q x z c b h 1 2 3 4 5 6 7 8 9 0 y u i j k l n o space lshift lctrl mouse2 mouse3 ; ' / \ - = ` ,
    return rshift rctrl insert delete home end pageup pagedown kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp+ kp- kp* kp/
    kp.]],
  pad = words "x y triggerright rightshoulder leftshoulder triggerleft b a leftstick dpup dpdown dpright",
}

local KEY_NAMES = {
  lshift = "Shift", lctrl = "Ctrl", rshift = "Right Shift", rctrl = "Right Ctrl", escape = "Esc",
  mouse2 = "Right click", mouse3 = "Middle click",
}
local PAD_NAMES = {
  leftstick = "L3", rightstick = "R3", leftshoulder = "LB", rightshoulder = "RB", triggerleft = "LT",
  triggerright = "RT", dpup = "D-pad up", dpdown = "D-pad down", dpleft = "D-pad left", dpright = "D-pad right",
}

local bindings = {}

--- What is printed on the key, in the keyboard's own layout.
---@param key string
---@return string
function bindings.key_name(key)
  if KEY_NAMES[key] then return KEY_NAMES[key] end
  local printed = love.keyboard.getKeyFromScancode(key --[[@as love.Scancode]])
  return ((printed == "unknown" and key or printed):gsub("^%l", string.upper))
end

---@param control string
---@return string
function bindings.pad_name(control) return PAD_NAMES[control] or control:gsub("^%l", string.upper) end

--- Each pass serves every button before the next begins: what it had, what is usual, its initial, then any.
---@param list playtest.Binding[]
---@param before table<string, playtest.Binding>
---@param device "key"|"pad"
local function assign(list, before, device)
  local free = {}
  for _, control in ipairs(SPARE[device]) do free[control] = true end
  for _, wishes in ipairs {
    function(button) return { before[button] and before[button][device] } end,
    function(button) return USUAL[device][button] or {} end,
    function(button) return { device == "key" and button:sub(1, 1):lower() or nil } end,
    function() return SPARE[device] end,
  } do
    for _, binding in ipairs(list) do
      for _, control in ipairs(wishes(binding.button)) do
        if free[control] and not binding[device] then binding[device], free[control] = control, nil end
      end
    end
  end
end

---@param hero lope.Character
---@param button string
local function describe(hero, button)
  local names = {}
  for _, states in ipairs { hero:button_states(button) } do
    for _, state in ipairs(states) do names[#names + 1] = state:match "[^.]*$" end
  end
  local text = table.concat(names, ", ")
  return text:lower() ~= button and text or ""
end

---@param hero lope.Character
---@param previous playtest.Binding[]?
---@return playtest.Binding[]
function bindings.of(hero, previous)
  local list, before = {}, {}
  for _, binding in ipairs(previous or {}) do before[binding.button] = binding end
  for i, button in ipairs(hero:buttons()) do list[i] = { button = button, does = describe(hero, button) } end
  assign(list, before, "key")
  assign(list, before, "pad")
  return list
end

return bindings
