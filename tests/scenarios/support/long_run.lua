-- A run through every state of action_rpg, on the course. Each tick's input follows from the tick's number alone, by
-- arithmetic that is exact in every Lua, so the run can be rewound, resumed in another process, and compared.
package.path = "examples/course/?.lua;" .. package.path
local lope = require "lope"
local course = require "course"

local Run = { TICKS = 10000 }
Run.__index = Run

local PARTS = { "tunnel", "hurdle", "climb", "vault", "ladder", "lift", "turntable", "pool" }
local BUTTONS = { "jump", "sprint", "crouch", "walk", "dash", "aim", "force_down" }
local HOST_STATES = { "Combat.Attacking", "UI.Open", "Movement.Fly" }
local ROUND_TICKS, TICK_RATE, PRIME = 240, 60, 67108859

--- From 0 to 1, and the same throughout each stretch of `ticks`.
local function noise(tick, ticks, player, channel)
  local x = (math.floor(tick / ticks) * 7919 + player * 104729 + channel * 1299709) % PRIME
  for _ = 1, 3 do x = (x * x + 12345) % PRIME end
  return x / PRIME
end

--- `options` is for `lope.new_world`.
function Run.new(options)
  local world = assert(lope.new_world(options or {}))
  local colliders, players = course.build(world).colliders, {}
  for i = 1, 4 do players[i] = world:spawn { position = { -2, 0, i }, solid = i > 1 } end
  local lift, turntable = course.part.lift.solids[1], course.part.turntable.solids[1]
  -- The course's own turntable takes a sine, which differs between C libraries.
  world:before_tick(function(tick)
    local x, y, z = course.pose(lift, tick / TICK_RATE)
    colliders[lift]:move(x, y, z)
    local at = course.measure(turntable)
    colliders[turntable]:move(at[1], at[2], at[3], 0, math.abs(tick % 800 - 400) / 200 - 1, 0, 1)
  end)
  return setmetatable({ world = world, players = players, entered = {} }, Run)
end

local function steer(c, player, tick)
  local round = math.floor(tick / ROUND_TICKS)
  local start = course.part[PARTS[(round + 2 * player) % #PARTS + 1]].start
  if tick % ROUND_TICKS == 0 then
    c:teleport(start.position)
    c:set_stat("energy", 100)
  end
  if noise(tick, 1, player, 1) < 0.03 then c:set_stat("breath", 0) end
  local buttons = {}
  for i, name in ipairs(BUTTONS) do buttons[name] = noise(tick, 7 + 3 * i, player, 10 + i) < 0.22 end
  local astray = noise(tick, 40, player, 2) < 0.25
  c:command {
    move = { astray and noise(tick, 20, player, 3) * 2 - 1 or 0, noise(tick, 25, player, 4) < 0.1 and 0 or 1 },
    yaw = start.yaw + (astray and noise(tick, 5, player, 5) - 0.5 or 0),
    pitch = noise(tick, 50, player, 6) * 1.5 - 1.1,
    buttons = buttons,
  }
  if tick % 30 > 0 then return end
  for i, state in ipairs(HOST_STATES) do
    if noise(tick, 30, player, 20 + i) < 0.03 then c:request(state) else c:cancel(state) end
  end
  if noise(tick, 30, player, 7) < 0.03 then c:add_tag("Status.Stunned", 0.4) end
  if noise(tick, 30, player, 8) < 0.05 then c:set_speed_modifier("haste", 1.25, 1) end
end

function Run:tick()
  for player, c in ipairs(self.players) do steer(c, player, self.world:tick()) end
  self.world:step()
  for _, event in ipairs(self.world:events()) do
    if event.type == "state_entered" then self.entered[event.name] = true end
    assert(event.type ~= "script_error", event.message)
  end
end

--- Runs up to that tick, and returns the hash.
function Run:to(tick)
  while self.world:tick() < tick do self:tick() end
  return self.world:hash()
end

--- The whole run. It fails unless every state was entered.
function Run:finish()
  local hash = self:to(Run.TICKS)
  for _, state in ipairs(self.players[1]:declared_states()) do
    assert(self.entered[state], state .. " was never entered")
  end
  return hash
end

return Run
