-- The scene of "lope.test": a world with one character, driven in seconds. lua/types/test.lua describes it.
local lope = require "lope"
local cli = require "commands.terminal.cli"

local DEFAULT_SECONDS = 10
local FLOOR_METRES = 1000
local FALLEN_METRES, ARRIVAL_METRES = 10, 0.5
local TROUBLES = { script_error = true, stuck = true, crushed = true }

local MEMBERS = {
  "box", "character", "events", "hold", "jump_window", "press", "run", "run_until", "tick", "top", "world",
  "x", "y", "z",
}

local Scene = {}

local function check_name(what, kind, given, known)
  for _, name in ipairs(known) do
    if name == given then return end
  end
  error(what .. ": " .. cli.unknown(kind, tostring(given), known), 0)
end

local function check_call(fits, usage)
  if not fits then error("write " .. usage, 0) end
end

local function check_keys(what, given, known)
  check_call(type(given) == "table", ("%s { %s = ... }"):format(what, known[1]))
  for key in pairs(given) do check_name(what, "field", key, known) end
end

local META = {}

function META.__index(self, key)
  check_name("scene", "member", key, MEMBERS)
  return Scene[key] and function(receiver, ...)
    check_call(receiver == self, ("scene:%s(...), with a colon"):format(key))
    return Scene[key](self, ...)
  end
end

local function checked(value, problem) return value or error(problem, 0) end

function Scene.new(options)
  options = options or {}
  check_keys("test.scene", options, { "rules", "tick_rate", "seed", "level", "floor", "position", "yaw" })
  local world = checked(lope.new_world { rules = options.rules, tick_rate = options.tick_rate, seed = options.seed })
  local self = setmetatable({ world = world, log = {}, held = {}, down = {} }, META)
  local start = options.level and checked(world:load_scene(options.level)):spawns()[1]
  if not start or options.position then start = options end
  if options.floor or (options.floor == nil and not options.level) then
    self:box({ -FLOOR_METRES, -1, -FLOOR_METRES }, { FLOOR_METRES, 0, FLOOR_METRES })
  end
  self.character = checked(world:spawn { position = start.position, yaw = options.yaw or start.yaw, up = start.up })
  self.held.yaw = self.character:view()
  self.x, self.y, self.z = self.character:position()
  self.top = self.y
  return self
end

function Scene:box(min, max, tags)
  local corners = type(min) == "table" and type(max) == "table" and #min == 3 and #max == 3
  check_call(corners, "scene:box({ x, y, z }, { x, y, z } [, tags]), with two opposite corners")
  local center, size = {}, {}
  for axis = 1, 3 do center[axis], size[axis] = (min[axis] + max[axis]) / 2, math.abs(max[axis] - min[axis]) end
  return self.world:add_box { center = center, size = size, tags = tags }
end

function Scene:hold(command)
  check_call(type(command) == "table", "scene:hold { move = { right, forward }, buttons = { NAME = true } }")
  self.character:command(command) -- so that a mistake in it is reported here
  self.held = command
end

local function ticks_in(self, seconds) return math.floor(seconds * self.world:tick_rate() + 0.5) end

local function place_of(self) return ("%.2f, %.2f, %.2f"):format(self.x, self.y, self.z) end

function Scene:tick()
  local held, buttons = self.held, {}
  for name, down in pairs(held.buttons or {}) do buttons[name] = down end
  for name, ticks in pairs(self.down) do buttons[name], self.down[name] = true, ticks > 1 and ticks - 1 or nil end
  self.character:command { move = held.move, yaw = held.yaw, pitch = held.pitch, buttons = buttons }
  self.world:step()
  self.x, self.y, self.z = self.character:position()
  self.top = math.max(self.top, self.y)
  for _, event in ipairs(self.world:events()) do
    if TROUBLES[event.type] then error(event.message or ("%s at %s"):format(event.type, place_of(self)), 0) end
    self.log[#self.log + 1] = event
  end
end

function Scene:press(button, seconds)
  local released = {}
  for name, down in pairs(self.held.buttons or {}) do released[name] = name ~= button and down end
  self.character:command { buttons = released } -- if it is still down, this makes it a new press
  self.down[button] = math.max(ticks_in(self, seconds or 0), 1)
  self:tick()
end

function Scene:run(seconds)
  check_call(type(seconds) == "number", "scene:run(seconds)")
  for _ = 1, ticks_in(self, seconds) do self:tick() end
end

function Scene:run_until(condition, seconds)
  local function met()
    if type(condition) == "string" then return self.character:has_tag(condition) end
    return condition(self)
  end
  local most = ticks_in(self, seconds or DEFAULT_SECONDS)
  for tick = 0, most do
    if met() then return tick / self.world:tick_rate() end
    if tick < most then self:tick() end
  end
  local message = ("%s did not come within %g s; the character is at %s, in the states { %s }"):format(
    type(condition) == "string" and condition or "the condition", seconds or DEFAULT_SECONDS, place_of(self),
    table.concat(self.character:states(), ", "))
  for _, state in ipairs(self.character:declared_states()) do
    if state == condition then
      message = message .. "; " .. (select(2, self.character:why(state)) or "nothing asks for it")
    end
  end
  error(message, 0)
end

function Scene:events(type)
  if type then check_name("scene:events", "type", type, lope.event_types) end
  local found = {}
  for _, event in ipairs(self.log) do
    if not type or event.type == type then found[#found + 1] = event end
  end
  return found
end

--- A fresh character runs straight at `to`, and holds jump from the tick `take_off` on. Gives whether it arrived, and
--- the last tick at which it was still getting somewhere with a footing.
local function attempt(self, from, to, buttons, take_off)
  local yaw = math.atan(from[1] - to[1], from[3] - to[3])
  local runner = checked(self.world:spawn { position = from, yaw = yaw })
  local command, arrived, useful, nearest = { move = { 0, 1 }, buttons = {} }, false, 0, math.huge
  for name, down in pairs(buttons or {}) do command.buttons[name] = down end
  for tick = 1, ticks_in(self, 3 * DEFAULT_SECONDS) do
    local x, y, z = runner:position()
    local away = math.sqrt((x - to[1]) ^ 2 + (z - to[3]) ^ 2)
    arrived = runner:grounded() and away < ARRIVAL_METRES and math.abs(y - to[2]) < ARRIVAL_METRES
    if away < nearest - 1e-3 and (tick == 1 or runner:has_tag "Body.Footing") then nearest, useful = away, tick end
    if arrived or y < math.min(from[2], to[2]) - FALLEN_METRES or tick > useful + ticks_in(self, 4) then break end
    command.yaw, command.move[2] = math.atan(x - to[1], z - to[3]), math.min(away / ARRIVAL_METRES, 1)
    command.buttons.jump = take_off and tick >= take_off or nil
    runner:command(command)
    self.world:step()
  end
  runner:remove()
  return arrived, useful
end

function Scene:jump_window(jump)
  check_keys("jump_window", jump, { "from", "to", "buttons" })
  local from = jump.from or { self.x, self.y, self.z }
  local walked, last = attempt(self, from, checked(jump.to, "jump_window: `to` is missing"), jump.buttons)
  local ticks = 0
  for take_off = 1, walked and 0 or last do
    if attempt(self, from, jump.to, jump.buttons, take_off) then ticks = ticks + 1 end
    for _, event in ipairs(self.world:events()) do
      if event.type == "script_error" then error(event.message, 0) end
    end
  end
  self.x, self.y, self.z = self.character:position()
  return walked and math.huge or ticks / self.world:tick_rate()
end

return Scene
