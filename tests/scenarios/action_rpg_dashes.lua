-- The dashes of action_rpg, and root motion in any pack.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

local SIMPLE, JUMP, DODGE = "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge"

local function whole_ticks(seconds, rate) return math.ceil(seconds * rate - 1e-6) / rate end

H.case_at_rates("each dash covers its exact distance in its time, forward with no stick", function(rate)
  for _, dash in ipairs { { SIMPLE, 4, 0.3, 0 }, { JUMP, 3, 0.25, 20 }, { DODGE, 1.5, 0.25, 0, "aim" } } do
    local hero = Hero.new(rate, nil, { at = { 0, dash[4], 0 } })
    local y = hero.y
    hero:tick(still("dash", dash[5]))
    hero:expect(dash[1])
    H.near("seconds", hero:run_out_of(dash[1]) + 1 / rate, whole_ticks(dash[3], rate), 1e-9)
    H.near_all(dash[1], { hero.c:position() }, { dash[2], y, 0 }, 0.001)
    hero:run(0.5)
    H.near("x, later", hero.x, dash[2], 0.001)
  end
end)

H.case_at_rates("a dash goes where the stick points, and then ignores input", function(rate)
  local hero = Hero.new(rate)
  hero:tick(H.toward(90, { dash = true }))
  hero:run_out_of(SIMPLE, H.toward(200, { jump = true, sprint = true, crouch = true }))
  H.near_all("place", { hero.c:position() }, { 0, 0, 4 }, 0.001)
  H.near("facing", math.abs(hero.c:facing()), math.pi, 0.001)

  local dodger = Hero.new(rate)
  dodger:tick(Hero.back("dash", "aim"))
  dodger:run_out_of(DODGE, ahead "aim")
  H.near("x", dodger.x, -1.5, 0.001)
  H.near("facing", dodger.c:facing(), -math.pi / 2, 0.001)
end)

H.case_at_rates("a JumpDash is there once until landing", function(rate)
  local hero = Hero.new(rate, nil, { at = { 0, 8, 0 } })
  hero:tick(still "dash")
  hero:run(0.4)
  hero:refuses(JUMP, "Spent.JumpDash")
  hero:tick(still "dash")
  hero:run_into "Body.Grounded"
  H.near("x", hero.x, 3, 0.001)
  hero:run(0.2, still "jump")
  hero:tick(still("jump", "dash"))
  hero:expect(JUMP)
end)

H.case_at_rates("a dash into a wall stops at it, and stores no speed", function(rate)
  local hero = Hero.new(rate, function(world) return H.wall(world, 2, -5, 2, 5) end)
  hero:tick(still "dash")
  hero:run_out_of(SIMPLE)
  H.within("x", hero.x, 1.68, 1.7)
  hero.built:remove()
  hero:run(0.5)
  H.within("x, once the wall has gone", hero.x, 1.68, 1.7)
end)

H.case_at_rates("a dash crosses a gap, and keeps to a slope or stairs", function(rate)
  for _, edge in ipairs { 0.2, 0.33, 0.5, 0.71 } do
    local hero = Hero.new(rate, function(world)
      H.box(world, -5, 0, -5, edge, 3, 5)
      H.box(world, edge + 3, 0, -5, 9, 3, 5)
    end, { at = { 0, 3, 0 } })
    hero:tick(still "dash")
    hero:run(1)
    H.near_all("place", { hero.c:position() }, { 4, 3, 0 }, 0.02)
  end
  for _, scene in ipairs {
    function(world) H.ramp(world, 0, 0, 10, 5) end,
    function(world) H.stairs(world, 0.2, 0.4) end,
  } do
    local hero = Hero.new(rate, scene, { at = { -1, 0, 0 } })
    function hero:each_tick() H.equal("grounded", self.c:grounded(), true) end
    hero:run(0.5, still "dash")
    H.near("x", hero.x, 3, 0.001)
    hero:tick()
    hero:tick(Hero.back "dash")
    hero:run(0.5)
    H.near("x", hero.x, -1, 0.001)
  end
end)

H.case_at_rates("never on a ladder or in water, and with no invulnerability", function(rate)
  local climber = Hero.new(rate, function(world) Hero.tower(world, 6) end)
  climber:run(1, ahead())
  climber:tick(ahead "dash")
  climber:expect "UnusualSkills.OnLadder"
  for _, depth in ipairs { 0.5, 3 } do
    local hero = Hero.new(rate, function(world) Hero.water(world, depth) end)
    hero:run(0.5, still "dash")
    H.equal("x", hero.x, 0)
    for _, state in ipairs { SIMPLE, JUMP, DODGE } do
      hero:refuses(state, "Body.InWater")
      climber:refuses(state, "UnusualSkills.OnLadder")
    end
  end
  local hero = Hero.new(rate)
  hero:tick(still "dash")
  hero.c:set_stat("health", 40)
  hero.c:add_tag "Status.Stunned"
  hero:tick()
  H.equal("health", hero.c:stat "health", 40)
  hero:expect "Status.Stunned"
end)

local function mover(rate, settings, at)
  local pack = 'rules.extends "base"; rules.state "Go" { motion = rules.root_motion ' .. settings .. " }"
  local hero = Hero.new(rate, nil, { pack = pack, at = at })
  assert(hero.c:request "Go")
  return hero
end

H.case("root motion covers its distance at every tick rate and with every ease", function()
  for _, rate in ipairs { 10, 30, 77, 250 } do
    for ease, half_way in pairs { linear = 3, ["in"] = 1.5, out = 4.5, in_out = 3 } do
      local hero = mover(rate, ("{ distance = 6, seconds = 2, ease = %q }"):format(ease))
      hero:run(1)
      H.near(ease .. ", half way", hero.x, half_way, 0.001)
      hero:run(1.5)
      H.near(ease, hero.x, 6, 0.001)
    end
  end
end)

H.case_at_rates("a sampled curve may bend and leave the ground", function(rate)
  local hero = mover(rate, "{ seconds = 1, curve = { 0, rules.vec3(1, 2, -1), 3 } }")
  hero:run(0.5)
  H.near_all("half way", { hero.c:position() }, { 1, 2, 1 }, 0.001)
  hero:run(0.5)
  H.near_all("the end", { hero.c:position() }, { 3, 0, 0 }, 0.002)
end)

H.case_at_rates("the host's animation moves the body, swept, and gravity still acts", function(rate)
  local hero = mover(rate, '{ source = "host" }', { 0, 1, 0 })
  H.wall(hero.world, 3, -5, 3, 5)
  for tick = 1, 2 * rate do
    hero.c:add_root_motion(0, 0, -2 / rate)
    hero:tick(Hero.back())
    if tick == rate then H.near_all("after a second", { hero.c:position() }, { 2, 0, 0 }, 0.001) end
  end
  H.within("x", hero.x, 2.68, 2.7)
  hero:expect "Go"
end)

H.case("root motion's settings are checked together", function()
  local function refusal(settings)
    return H.refusal('rules.extends "base"; rules.state "Go" { motion = rules.root_motion ' .. settings .. " }")
  end
  H.contains("no time", refusal "{ distance = 1 }", '"seconds"')
  H.contains("no way", refusal "{ seconds = 1 }", '"distance" or "curve"')
  H.contains("one sample", refusal "{ seconds = 1, curve = { 1 } }", "at least 2")
  H.contains("both sources", refusal '{ source = "host", distance = 1 }', "distance", "host")
  H.contains("a slip", refusal '{ distance = 1, seconds = 1, ease = "ouy" }', '"out"')
end)

H.finish()
