-- What there is to walk on: the course and its park of moves, or a level file, which the world watches.
local course = require "course"
local crates = require "crates"
local harbour = require "harbour"
local notices = require "notices"
local open = require "commands.level.open"
local park = require "park"
local planets = require "planets"

local FALL_METRES = 30 -- below the level, where a character is given up for lost
local MOST_NOTES_SHOWN, NOTES_SECONDS = 4, 30
local TILED_PARTS = { pool = true, shallows = true }

---@class playtest.Place
---@field name? string
---@field hint? string
---@field position number[]
---@field yaw number
---@field up? number[]
---@field own_up? number[] to turn back to, where `up` may be a volume's

---@class playtest.Level
---@field name string
---@field path? string
---@field metres_per_pixel? number of a map of tiles
---@field is_course boolean
---@field places playtest.Place[] the first is the start
---@field paints table<lope.Collider, string>
---@field lowest number
---@field move? fun(tick: integer) moves the platforms
---@field push? fun(event: lope.Event) gives a crate its impulse
---@field private options playtest.Options
---@field private world lope.World
---@field private given? playtest.Place the start that the options name
---@field private opened? level.Level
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
    path = options.level, places = {}, paints = {}, lowest = -FALL_METRES, options = options, world = world,
    metres_per_pixel = options.tile_pixels and options.scale,
  }, Level)
  local at = options.at
  self.given = at and { position = { at[1], at[2], at[3] }, yaw = at[4] or 0 }
  self.places[1] = self.given
  self:renew_places()
  if options.level then return self, self:open() end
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
  local slide, push = crates.build(self.world, self.paints)
  self.push = push
  table.insert(self.places, crates.place)
  for _, place in ipairs(park.build(self.world, self.paints)) do table.insert(self.places, place) end
  planets.build(self.world, self.paints)
  table.insert(self.places, planets.start)
  function self.move(tick)
    built.move(tick)
    sail(tick)
    slide(tick)
  end
end

--- A spawn may have been moved, or be on a ship. Each keeps its table, so that a session's start follows it.
function Level:renew_places()
  if self.is_course then return end
  local spawns, before = self.opened and self.opened.scene:spawns() or {}, {}
  for _, place in ipairs(self.places) do before[place.name or place] = place end
  self.places = { self.given or not spawns[1] and { position = { 0, 0, 0 }, yaw = 0 } or nil }
  for i, spawn in ipairs(spawns) do
    local name = spawn.name and spawn.name:gsub("%c", "?") or ("spawn %d"):format(i)
    local place = before[name] or { name = name }
    place.position, place.yaw, before[name] = spawn.position, spawn.yaw, nil
    place.up = spawn.up
    table.insert(self.places, place)
  end
end

--- A setup script that raises an error is not called again.
---@private
---@return string? problem
function Level:open()
  local opened, problem = open(self.world, self.options --[[@as level.Options]])
  if not opened then return problem end
  self.opened = opened
  self.move = opened.before_tick and function(tick)
    local ran, cause = pcall(opened.before_tick, tick)
    if ran then return end
    self.move = nil
    notices.fault("setup", "The setup script raised an error", tostring(cause))
  end
  self.world:before_tick(self.move)
  self:review()
  return problem
end

function Level:is_open() return self.opened ~= nil end

--- Takes in the file as it is now. Its notes all go to the terminal, and the first few to the window.
function Level:review()
  local opened = assert(self.opened)
  local notes = opened.scene:notes()
  opened:measure()
  self.lowest = opened.min[2] - FALL_METRES
  self:renew_places()
  notices.withdraw "Notes on the level"
  if not notes[1] then return end
  local shown = table.concat(notes, "\n", 1, math.min(#notes, MOST_NOTES_SHOWN))
  local more = #notes > MOST_NOTES_SHOWN and ("\n%d more are in the terminal"):format(#notes - MOST_NOTES_SHOWN) or ""
  notices.say("Notes on the level", shown .. more, "plain", NOTES_SECONDS)
  for i = MOST_NOTES_SHOWN + 1, #notes do print(notes[i]) end
end

---@param name string?
---@return playtest.Place?
function Level:place(name)
  for _, place in ipairs(self.places) do
    if name and place.name == name then return place end
  end
end

return Level
