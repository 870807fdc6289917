-- The sandbox's arguments, each as `--name=value`. `lope play` has checked them.

---@class playtest.Options
---@field level? string without one, the course
---@field rules string
---@field tick_rate integer
---@field scale number
---@field up "y"|"z"
---@field only_marked? string
---@field mapping? string
---@field setup? string
---@field tile_pixels? number given, the level is a map, which is played in two dimensions
---@field at? number[] where to start, and then a yaw if one was given
---@field join? string a server's host and port
---@field model? string a glTF character to show
---@field root? string its root joint
---@field clips? string a Lua file that names its clips
---@field module? string the file of `require "lope"`, where LÖVE would not find it
---@field edit? string the file to suggest editing
---@field trace? string given, it prints the character's state a few times a second

---@param words string[]
---@return playtest.Options
return function(words)
  ---@type table<string, any>
  local options = { rules = "action_rpg", tick_rate = 60, scale = 1, up = "y" }
  for _, word in ipairs(words) do
    local name, value = word:match "^%-%-([%l_]+)=(.*)$"
    if name then options[name] = value end
  end
  options.scale, options.tick_rate = tonumber(options.scale), tonumber(options.tick_rate)
  options.tile_pixels = tonumber(options.tile_pixels)
  if options.at then
    local numbers = {}
    for word in options.at:gmatch "[^,]+" do numbers[#numbers + 1] = tonumber(word) end
    options.at = numbers
  end
  return options
end
