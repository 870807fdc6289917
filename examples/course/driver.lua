-- Plays a character as a player would, through commands alone, and keeps a sample of every tick.
local Driver = {}
Driver.__index = Driver

local PATIENCE_SECONDS = 20

-- What the timeline calls a tick: the first of these that the character has.
local STATES = {
  "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge", "UnusualSkills.LadderSpeed",
  "UnusualSkills.LadderForceDown", "UnusualSkills.OnLadder", "Movement.Parkour", "Effects.HeadUnderWater",
  "Movement.Swim", "Movement.Jump", "Body.Airborne", "Movement.Crouch", "Movement.Run.Sprint", "Movement.Run",
}

---@class course.Sample
---@field time number
---@field x number
---@field y number
---@field z number
---@field speed number Level.
---@field part string Of the course.
---@field state string
---@field action? string Of a traversal.
---@field gait string
---@field energy number
---@field breath number
---@field health number

---@param world lope.World
---@param hero lope.Character
function Driver.new(world, hero)
  return setmetatable({ world = world, hero = hero, samples = {}, part = "" }, Driver)
end

function Driver:state()
  for _, tag in ipairs(STATES) do
    if self.hero:has_tag(tag) then return tag end
  end
  return "(standing)"
end

--- Runs one tick under the command.
function Driver:tick(command)
  local world, hero = self.world, self.hero
  hero:command(command)
  world:step()
  for _, event in ipairs(world:events()) do
    if event.type == "traversal" then self.action = event.name end
    if event.type == "script_error" then error(event.message, 0) end
  end
  local x, y, z = hero:position()
  local vx, _, vz = hero:velocity()
  local state = self:state()
  self.samples[#self.samples + 1] = {
    time = world:tick() / world:tick_rate(), x = x, y = y, z = z, speed = math.sqrt(vx * vx + vz * vz),
    part = self.part, state = state, action = state == "Movement.Parkour" and self.action or nil, gait = hero:gait(),
    energy = hero:stat "energy", breath = hero:stat "breath", health = hero:stat "health",
  }
end

--- Holds the command until `done` returns true. `command` may be a function that gives each tick's.
function Driver:hold_until(done, command)
  for _ = 1, PATIENCE_SECONDS * self.world:tick_rate() do
    if done() then return end
    self:tick(type(command) == "function" and command() or command or {})
  end
  error(("stuck at the %s, at %.2f %.2f %.2f"):format(self.part, self.hero:position()), 0)
end

function Driver:hold(seconds, command)
  for _ = 1, math.ceil(seconds * self.world:tick_rate()) do self:tick(command or {}) end
end

--- Heads for a place on the plan, and returns on passing it.
---@param x number
---@param z number
---@param how? { buttons?: table<string, boolean>, pitch?: number }
function Driver:go(x, z, how)
  how = how or {}
  local from_x, _, from_z = self.hero:position()
  local function offset()
    local at_x, _, at_z = self.hero:position()
    return x - at_x, z - at_z
  end
  self:hold_until(function()
    local dx, dz = offset()
    return dx * (x - from_x) + dz * (z - from_z) <= 0 or dx * dx + dz * dz < 0.01
  end, function()
    local dx, dz = offset()
    return { move = { 0, 1 }, yaw = math.atan(-dx, -dz), pitch = how.pitch or 0, buttons = how.buttons }
  end)
end

--- Presses a button with the stick forward, and holds it for as long as the state that it starts lasts.
---@param button string
---@param state string
function Driver:press(button, state)
  local command = { move = { 0, 1 }, buttons = { [button] = true } }
  self:tick(command)
  if not self.hero:has_tag(state) then
    error(("at the %s: %s"):format(self.part, select(2, self.hero:why(state))), 0)
  end
  self:hold_until(function() return not self.hero:has_tag(state) end, command)
end

return Driver
