-- The packs to switch between, and how each is best tried.

---@class playtest.Pack
---@field name string
---@field rules string as `lope.new_world` takes it
---@field part? string of the course, to start on
---@field view? playtest.View

---@return playtest.Pack
local function preset(name, part, view) return { name = name, rules = name, part = part, view = view } end

---@type playtest.Pack[]
local SHIPPED = {
  preset "action_rpg",
  preset("traversal_adventure", "walls"),
  preset("modern_platformer", "lane", "side"),
  preset("retro_platformer", "lane", "side"),
  preset("arena_shooter", "yard", "first"),
  preset("competitive_shooter", "yard", "first"),
  preset("surf", "surf", "first"),
  preset("base", nil, "first"),
  { name = "examples/moves", rules = love.filesystem.getSource() .. "/../../examples/moves", part = "moves.zipline" },
  { name = "examples/planets", rules = love.filesystem.getSource() .. "/../../examples/planets", part = "planets" },
  { name = "examples/gaits", rules = love.filesystem.getSource() .. "/../../examples/gaits" },
}

--- A scripter's pack is tried as the preset that its first file extends, or at the station of its last move.
---@param rules string
---@return playtest.Pack
local function own_pack(rules)
  local pack = { name = rules:gsub("\\", "/"):gsub("/init%.lua$", ""):gsub("/+$", ""):match "[^/]*$", rules = rules }
  local file = io.open(rules:lower():find "%.lua$" and rules or rules .. "/init.lua", "rb")
  local text = file and file:read "*a" or ""
  local parent = text:match "%.extends[%s(]*[\"']([%w_]+)"
  if file then file:close() end
  for _, shipped in ipairs(SHIPPED) do
    if shipped.part and shipped.rules == parent then pack.part, pack.view = shipped.part, shipped.view end
  end
  local move = rules:match "moves[./\\]([%w_]+)" or text:match ".*\n[ \t]*rules%.extends[%s(]*[\"']moves%.([%w_]+)"
  if move then pack.part = "moves." .. move end
  if rules:find "examples[/\\]planets" then pack.part = "planets" end
  return pack
end

--- The pack that was asked for comes first.
---@param rules string
---@return playtest.Pack[]
return function(rules)
  local packs = { own_pack(rules) }
  for _, pack in ipairs(SHIPPED) do packs[pack.rules == rules and 1 or #packs + 1] = pack end
  return packs
end
