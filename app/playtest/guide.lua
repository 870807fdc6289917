-- Navigation: the navmesh, and a second character who goes where you click or escorts you.
local banners = require "hud.banners"
local course = require "course"
local notices = require "notices"
local vector = require "vector"

local CLICK_METRES = 500
local ARRIVAL_METRES = 0.4
local NEAR_OBJECT_METRES = 0.8 -- a click this close to an object's bounds means the object
local BESIDE_METRES = 1.2

---@class playtest.Guide
---@field walker? lope.Character
---@field door? lope.Object the course's, with a movement point on each side
---@field goal? lope.Object of the last task
---@field traveller? lope.Character who has that task
---@field resolution? lope.Resolution as it was when the task began
---@field private session playtest.Session
---@field private marker? lope.Object
---@field private task? lope.Task
local Guide = {}
Guide.__index = Guide

--- Bakes the navmesh, which from then on follows the level and the rules by itself.
---@param session playtest.Session
---@return playtest.Guide?
function Guide.new(session)
  local baked, problem = session.world:build_navmesh { progress = banners.progress "Baking the navmesh" }
  if not baked then return notices.say("No navmesh", problem, "bad") end
  local self = setmetatable({ session = session }, Guide)
  if session.level.is_course then self.door = session.world:add_object(course.part.door.object) end
  self.marker = session.world:add_object { position = { session.hero:position() } }
  session.history:forget()
  return self
end

--- The walker appears beside the player, or where there is no ground or room, in the same place.
---@private
function Guide:summon()
  local world, hero = self.session.world, self.session.hero
  local feet, aside = { hero:position() }, vector.scale(vector.axes(hero:facing(), 0), BESIDE_METRES)
  local knee = vector.above(feet, hero:radius())
  local has_room = not world:raycast(knee, vector.scale(aside, 1.5))
    and world:raycast(vector.add(knee, aside), { 0, -2 * hero:radius(), 0 })
  local position = has_room and vector.add(feet, aside) or feet
  if self.walker then return self.walker:teleport(position) end
  self.walker = assert(world:spawn { position = position, yaw = hero:facing() })
  self.session.history:forget()
end

---@private
---@param traveller lope.Character
---@param goal lope.Object
---@param begin fun(options: table?): lope.Task
function Guide:start(traveller, goal, begin)
  local options = goal == self.marker and { acceptance_radius = ARRIVAL_METRES } or nil
  if self.task and not self.task:result() then self.task:cancel() end
  self.traveller, self.goal, self.resolution = traveller, goal, traveller:resolve(goal, options)
  self.task = begin(options)
  self.session.history:cut()
end

local function is_at_door(point)
  local door = assert(course.part.door.object)
  for axis = 1, 3 do
    if math.abs(point[axis] - door.position[axis]) > door.size[axis] / 2 + (axis == 1 and NEAR_OBJECT_METRES or 0) then
      return false
    end
  end
  return true
end

--- Sends the walker, or the player's own character, to what a ray hits.
---@param from playtest.Vector
---@param direction playtest.Vector
---@param player boolean
function Guide:send(from, direction, player)
  local distance = self.session.world:raycast(from, vector.scale(direction, CLICK_METRES))
  if not distance then return end
  local point = vector.add(from, direction, distance)
  local goal = assert(self.door and is_at_door(point) and self.door or self.marker)
  if goal == self.marker then goal:move(point) end
  if not (player or self.walker) then self:summon() end
  local traveller = assert(player and self.session.hero or self.walker)
  notices.say("Route", "to " .. vector.words(point), "plain", 2)
  self:start(traveller, goal, function(options) return traveller:move_to(goal, options) end)
end

--- The walker leads the player to the place that was clicked last, or else to the course's door.
function Guide:escort()
  local goal = self.goal or self.door
  if not goal then return notices.say("Escort", "First show the navmesh, and click a destination.") end
  self:summon()
  local walker, hero = assert(self.walker), self.session.hero
  notices.say("Escort", "Follow the green figure. It waits if you fall behind.")
  self:start(walker, goal, function(options) return walker:escort(hero, goal, options) end)
end

--- A push of the stick takes the player's character back from its task.
---@param command lope.Command
function Guide:yield_to(command)
  local pushed = command.move[1] ~= 0 or command.move[2] ~= 0
  if not (pushed and self.traveller == self.session.hero and self.task and not self.task:result()) then return end
  self.task:cancel()
  self.session.history:cut()
end

--- A rewind may have gone back to before the task.
function Guide:drop_task() self.task, self.resolution = nil, nil end

return Guide
