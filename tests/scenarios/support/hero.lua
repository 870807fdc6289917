-- A character under action_rpg, driven in seconds so that one scenario serves every tick rate.
local lope = require "lope"
local H = require "support.harness"

local Hero = {}
Hero.__index = Hero

--- `options` may hold `at` (the origin), `source` (a pack that extends action_rpg), `pack` (a whole one) and
--- `floor = false`. `build` adds the scene. The character faces +x.
function Hero.new(rate, build, options)
  options = options or {}
  local source = options.pack or options.source and 'rules.extends "action_rpg"\n' .. options.source
  local world = source and H.world_from(source, rate) or assert(lope.new_world { tick_rate = rate })
  if options.floor ~= false then H.floor(world) end
  local hero = setmetatable({ world = world, rate = rate, log = {} }, Hero)
  hero.built = build and build(world)
  hero.c = world:spawn { position = options.at or { 0, 0, 0 }, yaw = -math.pi / 2 }
  hero:tick()
  return hero
end

--- The stick forward, with the view along +x, and these buttons held.
function Hero.ahead(...)
  local command = Hero.still(...)
  command.move = { 0, 1 }
  return command
end

function Hero.back(...)
  local command = Hero.still(...)
  command.move = { 0, -1 }
  return command
end

function Hero.still(...)
  local buttons = {}
  for _, name in ipairs { ... } do buttons[name] = true end
  return { yaw = -math.pi / 2, pitch = 0, buttons = buttons }
end

function Hero:tick(command)
  self.c:command(command or Hero.still())
  self.world:step()
  self.x, self.y, self.z = self.c:position()
  for _, event in ipairs(self.world:events()) do
    if event.type == "script_error" or event.type == "stuck" then error(event.type .. ": " .. (event.message or "")) end
    self.log[#self.log + 1] = event
  end
  if self.each_tick then self:each_tick() end
end

function Hero:run(seconds, command)
  for _ = 1, math.floor(seconds * self.rate + 0.5) do self:tick(command) end
end

--- Runs until `done` is true, and returns the seconds that it took.
function Hero:run_until(done, command)
  for tick = 0, 20 * self.rate do
    if done() then return tick / self.rate end
    self:tick(command)
  end
  error(("it never happened; the hero is at %.3f %.3f %.3f"):format(self.x, self.y, self.z))
end

function Hero:run_to(x, command) return self:run_until(function() return self.x >= x end, command or Hero.ahead()) end
function Hero:run_into(tag, command) return self:run_until(function() return self:has(tag) end, command) end
function Hero:run_out_of(tag, command) return self:run_until(function() return not self:has(tag) end, command) end
function Hero:has(tag) return self.c:has_tag(tag) end
function Hero:expect(tag, wanted) H.equal(tag, self:has(tag), wanted ~= false) end

function Hero:speed()
  local x, _, z = self.c:velocity()
  return math.sqrt(x * x + z * z)
end

--- The events of a type so far.
function Hero:events(type) return H.by_type(self.log)[type] end

--- Presses jump for one tick, and returns the traversal that it started, if any.
function Hero:press_jump(command)
  local before = #self:events "traversal"
  command = command or Hero.ahead()
  command.buttons = command.buttons or {}
  command.buttons.jump = true
  self:tick(command)
  command.buttons.jump = nil
  return self:events "traversal"[before + 1]
end

--- Checks on every tick that the standing hull is outside a box, by geometry of the test's own.
function Hero:keep_out_of(x0, y0, z0, x1, y1, z1)
  local earlier = self.each_tick
  function self:each_tick() -- luacheck: ignore 432
    local dx, dz = math.max(x0 - self.x, self.x - x1, 0), math.max(z0 - self.z, self.z - z1, 0)
    local dy = math.max(y0 - (self.y + 1.5), self.y + 0.3 - y1, 0)
    H.within("distance from the box", math.sqrt(dx * dx + dy * dy + dz * dz), 0.297, math.huge)
    if earlier then earlier(self) end
  end
end

--- Checks that a request is refused, with each of the parts in the reason.
function Hero:refuses(state, ...)
  local allowed, reason = self.c:why(state)
  H.equal(state .. " is allowed", allowed, false)
  H.contains("the reason", reason, ...)
end

--- Water from `x0` on, up to `surface`.
function Hero.water(world, surface, x0, x1)
  x0, x1 = x0 or -50, x1 or 50
  return world:add_volume { center = { (x0 + x1) / 2, surface - 15, 0 }, size = { x1 - x0, 30, 100 }, water = true }
end

--- A tower whose face is at x = 2, with a ladder on it.
function Hero.tower(world, height)
  H.box(world, 2, 0, -3, 8, height, 3)
  return world:add_ladder { position = { 2, 0, 0 }, height = height, yaw = -math.pi / 2 }
end

return Hero
