-- traversal_adventure's four moves.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local preset = require "support.preset"
local Hero = require "support.hero"

local stick, ahead = preset.stick, Hero.ahead

local function adventurer(rate, build, options) return preset.hero("traversal_adventure", rate, build, options) end

--- Moves a collider on every tick; `pose` gives the arguments of its `move` for a time.
local function animate(hero, pose)
  local first = hero.world:tick()
  hero.world:before_tick(function(tick) hero.built:move(pose((tick - first) / hero.rate)) end)
end

-- ---- Ledge hang: the face is at x = 1, the top at y = 3, and the ends at z = -3 and 3

local function block(world) return H.box(world, 1, 0, -3, 5, 3, 3) end

local function hanging(rate, build)
  local hero = adventurer(rate, build or block)
  hero:run(0.5, ahead())
  hero:run_into("Movement.LedgeHang", ahead "jump")
  hero:run(0.3)
  return hero
end

H.case_at_rates("a jump at a ledge too high to climb hangs from it, and jump climbs", function(rate)
  local hero = hanging(rate)
  hero:keep_out_of(1, 0, -3, 5, 3, 3)
  hero:run(2)
  H.near_all("position", { hero.x, hero.y, hero.z }, { 0.67, 1.1, 0 }, 0.005)
  H.equal("clip", hero.c:animation(), "hang")
  hero:refuses("Combat.Attacking", "Hands.Busy")
  H.equal("action", hero:press_jump(stick(0, 1)).name, "Climb")
  hero:run_out_of "Movement.Parkour"
  H.near("on top", hero.y, 3, 1e-3)
end)

H.case_at_rates("a shimmy follows the ledge, and stops at its end", function(rate)
  local hero = hanging(rate)
  hero:run(1, stick(0, 1))
  H.near_all("position", { hero.x, hero.y, hero.z }, { 0.67, 1.1, 1.5 }, 0.01)
  H.equal("clip", hero.c:animation(), "shimmy")
  hero:run(5, stick(0, -1))
  hero:expect "Movement.LedgeHang"
  H.near_all("at the end", { hero.x, hero.y, hero.z }, { 0.67, 1.1, -2.8 }, 0.2)
end)

H.case("a shimmy follows a mesh's ledge over a seam, round a bend and up a slope", function()
  local hero = hanging(60, function(world)
    local corners = { { 1, 3, -3 }, { 1, 3, 1 }, { 2, 3.5, 4 }, { 2, 3.5, 9 } }
    for i = 1, 3 do
      local a, b = corners[i], corners[i + 1]
      H.quad(world, { a[1], 0, a[3] }, { b[1], 0, b[3] }, b, a)
      H.quad(world, a, b, { 6, b[2], b[3] }, { 6, a[2], a[3] })
    end
  end)
  hero:run(5, stick(0, 1))
  H.near_all("position", { hero.x, hero.y }, { 1.67, 1.6 }, 0.01)
  H.within("z", hero.z, 6, 7.6)
end)

H.case_at_rates("a hang ends by crouch, a leap, a stun, a teleport or the loss of its ledge", function(rate)
  for name, act in pairs {
    crouch = function(hero) hero:tick(Hero.still "crouch") end,
    leap = function(hero) hero:press_jump(Hero.back()) end,
    stun = function(hero) hero.c:add_tag("Status.Stunned", 0.1) end,
    teleport = function(hero) hero.c:teleport(-9, 1, 0) end,
    removal = function(hero) hero.built:remove() end,
  } do
    local hero = hanging(rate)
    act(hero)
    hero:run(1.5)
    H.near(name, hero.y, 0, 1e-3)
    H.equal(name .. " lands away from the wall", hero.x < 0, name == "leap" or name == "teleport")
  end
end)

H.case_at_rates("a hang rides a collider that moves and turns", function(rate)
  local hero = hanging(rate)
  animate(hero, function(t) return 3 - t, 1.5 + t, 0, 0, math.sin(t / 4), 0, math.cos(t / 4) end)
  hero:run(2)
  local x, y, z = hero.built:position()
  local _, half_sine, _, half_cosine = hero.built:rotation()
  local turned = 2 * math.atan(half_sine, half_cosine)
  H.near_all("position", { hero.x, hero.y, hero.z },
    { x - 2.33 * math.cos(turned), y - 0.4, z + 2.33 * math.sin(turned) }, 0.005)
  H.near("facing", hero.c:facing(), turned - math.pi / 2, 0.005)
end)

-- ---- Wall run: the wall is at z = -0.5, from x = 4

local function wall(world) return H.box(world, 4, 0, -1.5, 50, 20, -0.5) end

local function wall_running(rate, build)
  local hero = adventurer(rate, build or wall)
  hero:run_to(5, ahead "sprint")
  hero:run_into("Movement.WallRun", ahead("sprint", "jump"))
  return hero
end

H.case_at_rates("a sprinting jump along a wall runs on it, once", function(rate)
  local hero = wall_running(rate)
  local from = hero.x
  local seconds = hero:run_out_of("Movement.WallRun", ahead "sprint")
  H.near("seconds, up at 4 m/s and down again at 6 m/s²", seconds, 8 / 6, 1.1 / rate)
  H.near("metres", hero.x - from, 7.5 * seconds, 0.05)
  H.near("against the wall", hero.z, -0.17, 0.005)
  hero:run_into("Body.Grounded", ahead "sprint")
  H.equal("runs", select(2, H.names(hero:events "state_entered"):gsub("Movement.WallRun", "")), 1)
end)

H.case_at_rates("a kick crosses to the facing wall, and a jog or a bare floor gives no run", function(rate)
  local hero = wall_running(rate, function(world) return wall(world), H.wall(world, 4, 2.5, 50, 2.5) end)
  hero:run(0.4, ahead "sprint")
  hero:tick(ahead("sprint", "jump"))
  hero:expect "Movement.WallKick"
  hero:run_into("Movement.WallRun", ahead("sprint", "jump"))
  H.within("z", hero.z, 2.5 - 0.9, 2.2)

  for build, command in pairs { [wall] = ahead "jump", [H.floor] = ahead("sprint", "jump") } do
    hero = adventurer(rate, build)
    hero:run_to(5, command.buttons.sprint and ahead "sprint" or ahead())
    H.near("air time", select(2, preset.flight(hero, command)), 13 / 19.62, 1 / rate)
  end
end)

H.case_at_rates("a wall run is carried by a moving wall", function(rate)
  local hero = wall_running(rate)
  hero:run(0.2, ahead "sprint")
  animate(hero, function(t) return 27 - t, 10, -1 - 2 * t end)
  hero:run(0.5, ahead "sprint")
  hero:expect "Movement.WallRun"
  H.near("z", hero.z - select(3, hero.built:position()), 0.83, 0.03)
  H.near("speed", hero.c:velocity(), 6.5, 0.01)
end)

-- ---- Slide

H.case_at_rates("crouching at a sprint slides under what stops a crouch", function(rate)
  local hero = adventurer(rate, function(world) H.box(world, 8, 1, -2, 10, 3, 2) end)
  hero:run_to(6, ahead "sprint")
  local from = hero.x
  hero:tick(ahead("sprint", "crouch"))
  H.near("height", hero.c:height(), 0.9, 1e-6)
  hero:run_out_of("Movement.Slide", ahead())
  H.near("metres", hero.x - from, (8.5 ^ 2 - 2.5 ^ 2) / 11, 4 / rate)
  hero:tick()
  H.near("standing again", hero.c:height(), 1.8, 1e-6)
  hero:run(1, ahead())
  hero:refuses("Movement.Slide", "too slow")
end)

H.case_at_rates("a slide that ends under a low roof crawls out, and a slope keeps one going", function(rate)
  local hero = adventurer(rate, function(world) H.box(world, 8, 1, -2, 16, 3, 2) end)
  hero:run_to(6, ahead "sprint")
  hero:tick(ahead("sprint", "crouch"))
  hero:run_to(17)
  H.near("height", hero.c:height(), 1.8, 1e-6)

  hero = adventurer(rate, function(world) H.ramp(world, -1, 0.5, 100, -50) end, { floor = false, at = { 0, 0.1, 0 } })
  hero:run_to(4, ahead "sprint")
  hero:run(3, ahead("sprint", "crouch"))
  hero:expect "Movement.Slide"
  H.near("speed", hero:speed(), 14, 1e-3)
end)

-- ---- Grapple

local function aimed(hero, x, y, ...)
  local command = Hero.still(...)
  command.pitch = math.atan(y - hero.y - 1.6, x - hero.x)
  return command
end

local function tower(world) return H.box(world, 15, 0, -3, 20, 10, 3) end

H.case_at_rates("the grapple reels up to a tower's top, where the hands catch", function(rate)
  local hero = adventurer(rate, tower)
  local command = aimed(hero, 15, 9.7, "grapple")
  hero:tick(command)
  H.near_all("hook", { hero.c:var "hook" }, { 15, 9.7, 0 }, 1e-3)
  H.within("seconds", hero:run_out_of("Movement.Grapple", command), 15 / 13, 2)
  hero:run(1.2, ahead())
  hero:expect "Movement.LedgeHang"
end)

H.case_at_rates("the grapple follows a moving collider, and a release keeps the speed", function(rate)
  local hero = adventurer(rate, function(world) return H.box(world, 14, 12, -1, 16, 14, 1) end)
  local command = aimed(hero, 14, 13, "grapple")
  hero:tick(command)
  animate(hero, function(t) return 15, 13, 3 * t end)
  hero:run(1, command)
  H.near("hook", select(3, hero.c:var "hook"), select(3, hero.built:position()), 1e-3)
  H.within("z", hero.z, 0.5, 3)
  local speed = hero:speed()
  hero:tick()
  hero:expect("Movement.Grapple", false)
  H.near("speed", hero:speed(), speed, 1e-4)
end)

H.case("the grapple says why it does not throw", function()
  local hero = adventurer(60, function(world)
    return world:add_box { center = { 10, 2, 0 }, size = { 1, 4, 4 }, tags = { "Surface.NoGrapple" } }
  end)
  hero:refuses("Movement.Grapple", "does not hold")
  hero.built:remove()
  hero:refuses("Movement.Grapple", "nothing in range")
end)

-- ---- All of them

H.case("the moves keep nothing outside the record: a fresh world carries on from a save of each", function()
  local function scene(world) return wall(world), tower(world), block(world) end
  for state, start in pairs {
    LedgeHang = function(hero)
      hero:run(0.5, ahead())
      hero:run_into("Movement.LedgeHang", ahead "jump")
      return stick(0, 1)
    end,
    WallRun = function(hero)
      hero.c:teleport(21, 0, 0)
      hero:run_to(24, ahead "sprint")
      hero:run(0.2, ahead("sprint", "jump"))
      return ahead "sprint"
    end,
    Slide = function(hero)
      hero:run(0.5, stick(-1, 0, "sprint"))
      hero:tick(stick(-1, 0, "crouch"))
      return stick(0, 1)
    end,
    Grapple = function(hero)
      hero.c:teleport(2, 3, 0)
      hero:tick()
      hero:tick(aimed(hero, 15, 9, "grapple"))
      return ahead "grapple"
    end,
  } do
    local hero, twin = adventurer(60, scene), adventurer(60, scene)
    local command = start(hero)
    hero:expect("Movement." .. state)
    assert(twin.world:restore(hero.world:save()))
    hero:run(0.5, command)
    twin:run(0.5, command)
    twin:expect("Movement." .. state)
    H.equal(state, twin.world:hash(), hero.world:hash())
  end
end)

H.finish()
