-- A straight test track, on which one character at a time is driven. Places on it are a distance along and a height.
local lope = require "lope"
local cli = require "commands.terminal.cli"

local HALF_WIDTH_METRES, DEPTH_METRES = 200, 200
local SETTLE_SECONDS = 0.25

--- What a player or a host does to keep a gait in force.
---@class measure.Setup
---@field label string
---@field buttons? string[]
---@field state? string
---@field tag? string
---@field water? boolean
---@field override? string

---@class measure.Track
---@field world lope.World
---@field rate integer
---@field along_z boolean for a pack that is held to the plane "zy"
---@field side_view boolean the stick's first axis then leads along the track
---@field setup measure.Setup
---@field character lope.Character
---@field buttons string[]
---@field stats string[]
---@field tiring boolean whether stats are left to run down
---@field x number how far along the character is
---@field y number
---@field rise number its upward speed
---@field private command table
---@field private parts { remove: fun(self: any) }[]
local Track = { LENGTH = 20000 }
Track.__index = Track

---@param pack string
---@param rate integer
---@return measure.Track
function Track.new(pack, rate)
  local world = cli.check(lope.new_world { rules = pack, tick_rate = rate })
  local character = cli.check(world:spawn {})
  local side_view = false
  for _, setting in ipairs(character:list_rules()) do
    if setting.kind == "motor" and setting.field == "side_view" then side_view = setting.value == "true" end
  end
  return setmetatable({
    side_view = side_view, world = world, rate = rate, character = character, buttons = character:buttons(),
    stats = character:stats(), parts = {}, command = { move = { 0, 0 }, pitch = 0, buttons = {} },
  }, Track)
end

function Track:__close() self.world:destroy() end

---@param seconds number
---@return integer
function Track:ticks(seconds) return math.ceil(seconds * self.rate) end

---@param name string
function Track:has_button(name)
  for _, button in ipairs(self.buttons) do
    if button == name then return true end
  end
  return false
end

---@private
function Track:box(from, to, low, high)
  local middle, length, width = (from + to) / 2, to - from, 2 * HALF_WIDTH_METRES
  if self.along_z then return { center = { 0, (low + high) / 2, -middle }, size = { width, high - low, length } } end
  return { center = { middle, (low + high) / 2, 0 }, size = { length, high - low, width } }
end

--- Replaces the ground with blocks, each { from, to, height }.
---@param ... number[]
function Track:lay(...)
  for _, part in ipairs(self.parts) do part:remove() end
  self.parts = {}
  for i, block in ipairs { ... } do
    self.parts[i] = self.world:add_box(self:box(block[1], block[2], -DEPTH_METRES, block[3]))
  end
end

--- Lays level ground, under deep water if the setup asks, and places a character on it.
---@param setup measure.Setup
function Track:place_on_level(setup)
  self:lay { -100, Track.LENGTH, setup.water and -DEPTH_METRES / 2 or 0 }
  if setup.water then
    local pool = self:box(-100, Track.LENGTH, -DEPTH_METRES, 1.5)
    pool.water = true
    table.insert(self.parts, self.world:add_volume(pool))
  end
  self:place(setup, 0)
end

--- Starts a fresh character, at rest, with the setup in force.
---@param setup measure.Setup
---@param x number
function Track:place(setup, x)
  self.character:remove()
  local facing = self.along_z and 0 or -math.pi / 2
  self.command.yaw = self.side_view and facing + math.pi / 2 or facing
  local position = self.along_z and { 0, 0, -x } or { x, 0, 0 }
  local character = cli.check(self.world:spawn { position = position, yaw = facing })
  self.character, self.setup, self.tiring = character, setup, false
  self:tick(0)
  if setup.tag then character:add_tag(setup.tag) end
  if setup.state then character:request(setup.state) end
  if setup.override then character:set_gait_override(setup.override) end
  for _ = 1, self:ticks(setup.water and 2 or SETTLE_SECONDS) do self:tick(0) end
end

--- One tick, with the stick that far forward and these buttons down besides the setup's.
---@param stick number
---@param first? string|false
---@param second? string|false
function Track:tick(stick, first, second)
  local character, command = self.character, self.command
  command.move[self.side_view and 1 or 2] = stick
  for _, button in ipairs(self.buttons) do command.buttons[button] = button == first or button == second end
  for _, button in ipairs(self.setup.buttons or {}) do command.buttons[button] = true end
  for _, stat in ipairs(self.tiring and {} or self.stats) do character:set_stat(stat, character:stat_max(stat)) end
  character:command(command)
  self.world:step()
  for _, event in ipairs(self.world:events()) do
    if event.type == "script_error" then cli.fail(event.message) end
  end
  local x, y, z = character:position()
  self.x, self.y, self.rise = self.along_z and -z or x, y, select(2, character:velocity())
end

return Track
