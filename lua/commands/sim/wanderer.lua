-- Plays a character aimlessly: it walks, turns, sprints and jumps, under any pack. It draws on `math.random`.

local SECONDS_PER_HEADING = 1.25
local SECONDS_PER_JUMP, JUMP_HELD_SECONDS = 3.5, 0.4
local SPRINT_CHANCE = 0.25
local TURN_RADIANS_PER_SECOND = 3
local BLOCKED_SPEED, BLOCKED_SECONDS = 1, 0.25

---@class Wanderer
---@field character lope.Character
---@field private command lope.Command
---@field private side_view? boolean
---@field private turn number radians still to turn
---@field private jump_left number seconds
---@field private blocked_for number seconds
local Wanderer = {}
Wanderer.__index = Wanderer

---@param character lope.Character
---@param side_view boolean? it then runs left and right, and climbs
---@return Wanderer
function Wanderer.new(character, side_view)
  local buttons = {}
  for _, name in ipairs(character:buttons()) do buttons[name] = false end
  return setmetatable({
    character = character,
    command = { move = { 0, 1 }, yaw = math.random() * 2 * math.pi, pitch = 0, buttons = buttons },
    side_view = side_view, turn = 0, jump_left = 0, blocked_for = 0,
  }, Wanderer)
end

--- Holds or releases a button, if the pack has it.
---@private
function Wanderer:hold(button, held)
  if self.command.buttons[button] ~= nil then self.command.buttons[button] = held end
end

---@private
function Wanderer:steer_sideways(seconds)
  local command = self.command
  if command.yaw == 0 and math.random() >= seconds / SECONDS_PER_HEADING then return end
  command.yaw, command.move = 0, { math.random(2) == 1 and 1 or -1, math.random(-1, 1) }
  self:hold("sprint", math.random() < SPRINT_CHANCE)
end

---@private
function Wanderer:steer(seconds)
  local blocked = self.turn == 0 and self.character:planar_speed() < BLOCKED_SPEED
  self.blocked_for = blocked and self.blocked_for + seconds or 0
  if self.blocked_for > BLOCKED_SECONDS then
    self.turn = (1 + math.random()) * math.pi / 2 * (math.random(2) == 1 and 1 or -1)
  elseif math.random() < seconds / SECONDS_PER_HEADING then
    self.turn = (math.random() - math.random()) * math.pi
    self:hold("sprint", math.random() < SPRINT_CHANCE)
  end
  local limit = TURN_RADIANS_PER_SECOND * seconds
  local turned = math.max(-limit, math.min(limit, self.turn))
  self.turn, self.command.yaw = self.turn - turned, self.command.yaw + turned
end

--- Gives the character its command for the next `seconds`.
---@param seconds number
function Wanderer:think(seconds)
  if self.side_view then self:steer_sideways(seconds) else self:steer(seconds) end
  self.jump_left = math.random() < seconds / SECONDS_PER_JUMP and JUMP_HELD_SECONDS or self.jump_left - seconds
  self:hold("jump", self.jump_left > 0)
  self.character:command(self.command)
end

return Wanderer
