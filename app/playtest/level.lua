-- What there is to walk on: the course and its park of moves, or a level file that is loaded again when it is saved.
local course = require "course"
local harbour = require "harbour"
local park = require "park"
local Watcher = require "watcher"

local FALL_METRES = 30 -- below the level, where a character is given up for lost
local TILED_PARTS = { pool = true, shallows = true }

---@class playtest.Place
---@field name? string
---@field hint? string
---@field position number[]
---@field yaw number

---@class playtest.Level
---@field name string
---@field is_course boolean
---@field places playtest.Place[] the first is the start
---@field paints table<lope.Collider, string>
---@field lowest number
---@field move? fun(tick: integer) moves the platforms
---@field private options playtest.Options
---@field private world lope.World
---@field private collider? lope.Collider
---@field private watcher playtest.Watcher
local Level = {}
Level.__index = Level

--- An empty world has been given the level, unless there is a problem.
---@param world lope.World
---@param options playtest.Options
---@return playtest.Level
---@return string? problem
function Level.new(world, options)
  local self = setmetatable({
    name = options.level and options.level:match "[^/\\]*$" or "the course", is_course = not options.level,
    places = {}, paints = {}, lowest = -FALL_METRES, options = options, world = world, watcher = Watcher.new(),
  }, Level)
  local at = options.at or options.level and { 0, 0, 0 }
  if at then self.places[1] = { position = { at[1], at[2], at[3] }, yaw = at[4] or 0 } end
  if options.level then return self, select(2, self:load()) end
  self:build_course()
  return self
end

---@private
function Level:build_course()
  local built = course.build(self.world)
  self.move = built.move
  for _, part in ipairs(course.parts) do
    local start = part.start
    if start then table.insert(self.places, { name = part.name, position = start.position, yaw = start.yaw }) end
    for _, solid in ipairs(part.solids or {}) do
      self.paints[built.colliders[solid]] = solid.motion and "moving" or TILED_PARTS[part.name] and "tiles"
        or solid.max[2] <= 0 and "ground" or "obstacle"
    end
  end
  -- A client's level must be the server's, which is the course alone.
  if self.options.join then return end
  local sail = harbour.build(self.world, self.paints)
  for _, place in ipairs(harbour.places) do table.insert(self.places, place) end
  for _, place in ipairs(park.build(self.world, self.paints)) do table.insert(self.places, place) end
  function self.move(tick)
    built.move(tick)
    sail(tick)
  end
end

--- A .gltf file keeps its triangles in other files.
---@private
function Level:watch()
  local path = assert(self.options.level)
  self.watcher = Watcher.new()
  local text = self.watcher:read(path)
  if not (text and path:lower():find "%.gltf$") then return end
  for uri in text:gmatch '"uri"%s*:%s*"([^":]*%.bin)"' do
    local name = uri:gsub("%%(%x%x)", function(hex) return string.char(tonumber(hex, 16)) end)
    self.watcher:read(path:match "^(.-)[^/\\]*$" .. name)
  end
end

--- The old triangles stay if the file does not load.
---@return lope.Level?
---@return string? problem
function Level:load()
  self:watch()
  local options = self.options
  local loaded, problem = self.world:load_level(assert(options.level), { scale = options.scale, up = options.up })
  if not loaded then return nil, problem end
  if self.collider then self.collider:remove() end
  self.collider, self.lowest = loaded.collider, loaded.min[2] - FALL_METRES
  return loaded
end

---@return boolean
function Level:was_saved() return self.watcher:changed() end

---@param name string?
---@return playtest.Place?
function Level:place(name)
  for _, place in ipairs(self.places) do
    if name and place.name == name then return place end
  end
end

return Level
