-- The two platformers, and the plane that holds them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local preset = require "support.preset"

local stick, rise = preset.stick, preset.rise

local function retro(rate, build, options) return preset.hero("retro_platformer", rate, build, options) end
local function modern(rate, build, options) return preset.hero("modern_platformer", rate, build, options) end
local function run_to_apex(hero, command) hero:run_until(function() return rise(hero) <= 0 end, command) end

-- ---- The plane

for _, pack in ipairs { "retro_platformer", "modern_platformer" } do
  H.case_at_rates(pack .. " is held to a plane", function(rate)
    local hero = preset.hero(pack, rate, function(world) H.wall(world, 3, -2, 9, 4) end, { at = { 0, 0, 1 } })
    function hero:each_tick() H.equal("z", self.z, 1) end
    hero:run(0.5, stick(0, 1))
    H.equal("x, with the stick across the plane", hero.x, 0)
    hero.c:set_velocity(0, 0, 5)
    hero:run(3, stick(0.8, 0.6))
    local against = 6 - 0.31 * math.sqrt(2)
    H.near("at a slanted wall", hero.x, against, 0.07)
    H.within("a jump along it", preset.flight(hero, stick(1, 0, "jump")), 2.1, 2.6)
    hero:run(0.5, stick(-1, 0))
    H.within("and away", hero.x, 0, against - 1)
  end)
end

H.case("a body in a plane slides down a steep face that is turned out of it", function()
  local hero = retro(60, function(world) H.quad(world, { -2, 0, -5 }, { 2, 0, 5 }, { 6, 10, 5 }, { 2, 10, -5 }) end,
    { at = { 3, 12, 0 } })
  hero:run(3)
  H.near_all("y and z", { hero.y, hero.z }, { 0, 0 }, 1e-4)
end)

H.case("the plane zy holds x, and a body that faces its movement looks along the plane from the start", function()
  local world = H.world({ plane = "zy", facing = "movement" })
  H.floor(world)
  local c = world:spawn { yaw = 2 }
  world:step(30)
  H.near("facing", math.abs(c:facing()), math.pi, 1e-5)
  local run = H.drive(world, c, 60, { move = { 0.6, 0.8 }, yaw = 0 })
  H.near_all("moved", { run.dx, run.dz }, { 0, -3.2 }, 1e-4)
end)

-- ---- retro_platformer

H.case_at_rates("retro_platformer jumps higher from a run", function(rate)
  for speed, command in pairs { [0] = stick(0, 0), [5.5] = stick(1, 0), [9.5] = stick(1, 0, "sprint") } do
    local hero = retro(rate)
    hero:run(1, command)
    command.buttons.jump = true
    H.near("apex", preset.flight(hero, command), (12 + 0.2 * speed) ^ 2 / 60, 0.01)
    H.near("speed kept through the air", hero:speed(), speed, 1e-4)
  end
end)

H.case_at_rates("retro_platformer's gravity is heavier on release", function(rate)
  local hero = retro(rate)
  hero:tick(stick(0, 0, "jump"))
  H.near("held", preset.gravity(hero, stick(0, 0, "jump")), 30, 0.01)
  H.near("released", preset.gravity(hero), 75, 0.01)
end)

H.case_at_rates("retro_platformer skids", function(rate)
  local hero = retro(rate)
  hero:run(1, stick(1, 0, "sprint"))
  hero:expect("Movement.Skid", false)
  local from = hero.x
  hero:tick(stick(-1, 0, "sprint"))
  hero:expect "Movement.Skid"
  H.near("seconds", hero:run_out_of("Movement.Skid", stick(-1, 0, "sprint")), 9.5 / 26, 2 / rate)
  H.near("metres", hero.x - from, 9.5 ^ 2 / 52, 9.5 / rate)
end)

H.case_at_rates("retro_platformer has no coyote time, and modern_platformer has", function(rate)
  for make, jumps in pairs { [retro] = false, [modern] = true } do
    local hero = make(rate, function(world) H.box(world, -5, -1, -5, 3, 0, 5) end, { floor = false })
    hero:run_into("Body.Airborne", stick(1, 0))
    hero:tick(stick(1, 0, "jump"))
    hero:expect("Movement.Jump", jumps)
    H.equal("rising", rise(hero) > 0, jumps)
  end
end)

-- ---- modern_platformer

H.case_at_rates("modern_platformer hangs at the apex", function(rate)
  local hero, held = modern(rate), stick(0, 0, "jump")
  H.near("rising", preset.gravity(hero, held) + 12.5 * rate, 36, 0.01)
  run_to_apex(hero, held)
  H.near("at the apex", preset.gravity(hero, held), 18, 0.01)
  H.near("its height", hero.y, (12.5 ^ 2 - 2.5 ^ 2) / 72 + 2.5 ^ 2 / 36, 0.08)
  hero:run(0.2, held)
  H.near("falling", preset.gravity(hero, held), 50, 0.01)
end)

H.case_at_rates("modern_platformer has one double jump for each time in the air", function(rate)
  local hero = modern(rate)
  for landing = 1, 2 do
    for _ = 1, 3 do
      hero:run(0.3, stick(0, 0, "jump"))
      hero:tick()
    end
    hero:run_into "Body.Grounded"
    H.equal("jumps", #hero:events "jumped", 2 * landing)
    H.equal("the second's speed", hero:events "jumped"[2 * landing].speed, 11)
  end
end)

H.case_at_rates("modern_platformer slides down a wall, and jumps off it", function(rate)
  local hero = modern(rate, function(world) H.box(world, 1, 0, -2, 2, 40, 2) end, { at = { 0, 30, 0 } })
  hero:run(0.5, stick(1, 0))
  for _ = 1, rate do
    hero:tick(stick(1, 0))
    hero:expect "Movement.WallSlide"
    H.near("sliding", rise(hero), -3, 1e-4)
  end
  local x, y = hero.x, hero.y
  hero:run(0.16, stick(1, 0, "jump"))
  H.near("away, against the stick", x - hero.x, 8 * 0.16, 8 / rate)
  H.within("and up", hero.y - y, 1.4, 1.7)
  hero:expect("Movement.DoubleJump", false)
  hero:run_into("Movement.WallSlide", stick(1, 0))
  hero:run(0.3)
  H.within("falling freely once the stick lets go", rise(hero), -22, -10)
end)

H.case("modern_platformer still kicks for a player who has just turned from the wall", function()
  for ticks = 1, 4 do
    local hero = modern(60, function(world) H.box(world, 1, 0, -2, 2, 40, 2) end, { at = { 0, 30, 0 } })
    hero:run(0.5, stick(1, 0))
    hero:run(ticks / 60, stick(-1, 0))
    hero:tick(stick(-1, 0, "jump"))
    hero:expect "Movement.WallJump"
  end
end)

H.case_at_rates("modern_platformer dashes once in the air, level", function(rate)
  local hero = modern(rate, nil, { at = { 0, 20, 0 } })
  hero:run(0.2)
  local y = hero.y
  hero:tick(stick(-1, 0, "dash"))
  hero:run_out_of "Movement.Dash"
  H.near_all("position", { hero.x, hero.y, hero.z }, { -4, y, 0 }, 1e-3)
  hero:run(0.4)
  hero:refuses("Movement.Dash", "Spent.Dash")
  hero:run_into "Body.Grounded"
  hero:tick(stick(0, 0, "dash"))
  hero:run(0.3)
  H.near("again after landing, the way it faces", hero.x, -8, 1e-3)
end)

H.case_at_rates("modern_platformer corrects for a corner, and not for a ceiling", function(rate)
  local clear = preset.flight(modern(rate), stick(0, 0, "jump"))
  for _, side in ipairs { 1, -1 } do
    for _, overlap in ipairs { 0.03, 0.15, 0.3, 0.6 } do
      local middle = side * (1.3 - overlap)
      local hero = modern(rate, function(world) H.box(world, middle - 1, 2.5, -2, middle + 1, 3.5, 2) end)
      local top = preset.flight(hero, stick(0, 0, "jump"))
      H.near("apex", top, overlap < 0.5 and clear or 0.69, 0.002)
      H.near("moved aside", -side * hero.x, overlap < 0.5 and overlap + 0.035 or 0, 0.03)
    end
  end
end)

H.finish()
