-- The pack action_rpg on foot: its names, gaits, energy and animation.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

local SIX = {
  "Movement.Run.Sprint", "Movement.Jump", "Movement.Parkour",
  "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge",
}

local function block(world) return H.box(world, 0.8, 0, -3, 6, 1.2, 3) end

H.case("the default pack declares every state and button", function()
  local c = Hero.new(60).c
  local states, buttons = " " .. table.concat(c:declared_states(), " ") .. " ", table.concat(c:buttons(), " ")
  for name in ([[Movement.Run Movement.Run.Sprint Movement.Crouch Movement.Jump Movement.Parkour Movement.Swim
    Movement.Fly UnusualSkills.SimpleDash UnusualSkills.JumpDash UnusualSkills.StepDodge UnusualSkills.OnLadder
    UnusualSkills.LadderSpeed UnusualSkills.LadderForceDown Effects.HeadUnderWater]]):gmatch "%S+" do
    H.contains("the states", states, " " .. name .. " ")
  end
  H.equal("the buttons", buttons, "aim crouch dash force_down jump sprint walk")
end)

H.case_at_rates("Movement.Run is on while moving on the ground", function(rate)
  local hero = Hero.new(rate)
  hero:expect("Movement.Run", false)
  hero:run(0.3, ahead())
  hero:expect "Movement.Run"
  hero:run(0.2, ahead "jump")
  hero:expect("Movement.Run", false)
  hero:run(1.5)
  hero:expect("Movement.Run", false)
end)

H.case_at_rates("a stun, an attack and an open menu each block sprint, jump, parkour and dashes", function(rate)
  for _, blocker in ipairs { "Status.Stunned", "Combat.Attacking", "UI.Open" } do
    local hero = Hero.new(rate, block)
    if blocker == "Status.Stunned" then hero.c:add_tag(blocker) else assert(hero.c:request(blocker)) end
    for _, state in ipairs(SIX) do hero:refuses(state, blocker) end
    hero:run(0.5, ahead("sprint", "jump", "dash"))
    H.equal("height", hero.y, 0)
    H.equal("energy", hero.c:stat "energy", 100)
  end
end)

H.case_at_rates("attacking and the menu are refused during parkour, a dash and a climb", function(rate)
  local scenes = {
    ["Movement.Parkour"] = { block, ahead "jump" },
    ["UnusualSkills.SimpleDash"] = { nil, ahead "dash" },
    ["UnusualSkills.OnLadder"] = { function(world) Hero.tower(world, 4) end, ahead() },
  }
  for state, scene in pairs(scenes) do
    local hero = Hero.new(rate, scene[1])
    hero:run_into(state, scene[2])
    hero:refuses("Combat.Attacking", state)
    hero:refuses("UI.Open", state)
    hero:run_out_of(state, scene[2])
    assert(hero.c:request "Combat.Attacking")
  end
end)

H.case_at_rates("each ground gait's speed forward, sideways and back", function(rate)
  local gaits = {
    Jog = { "aim", 5, 3.5, 3 }, Sprint = { "sprint", 7, 7, 7 },
    Walk = { "walk", 2, 1.8, 1.5 }, Crouch = { "crouch", 2.25, 2, 1.8 },
  }
  for gait, row in pairs(gaits) do
    local hero = Hero.new(rate)
    for i, move in ipairs { { 0, 1 }, { 1, 0 }, { 0, -1 } } do
      local command = still("aim", row[1])
      command.move = move
      hero:run(0.6, command)
      H.equal("gait", hero.c:gait(), gait)
      H.near(gait .. " speed", hero:speed(), row[i + 1], 0.001)
    end
  end
end)

H.case_at_rates("facing follows movement, and the view while aiming", function(rate)
  local hero = Hero.new(rate)
  hero:run(0.6, { move = { 1, 0 }, yaw = 1 })
  H.near("facing", hero.c:facing(), 1 - math.pi / 2, 1e-4)
  H.near("speed", hero:speed(), 5, 0.001)
  hero:run(0.1, { move = { 1, 0 }, yaw = 1, buttons = { aim = true } })
  H.near("facing", hero.c:facing(), 1, 1e-4)
end)

H.case_at_rates("flight has speeds of its own", function(rate)
  local hero = Hero.new(rate)
  assert(hero.c:request "Movement.Fly")
  hero:run(1, { move = { 0, 1 }, yaw = -math.pi / 2, pitch = math.pi / 6 })
  H.equal("gait", hero.c:gait(), "Fly")
  H.near_all("velocity", { hero.c:velocity() }, { 8 * math.cos(math.pi / 6), 4, 0 }, 0.001)
end)

H.case_at_rates("sprinting drains 10 a second, which return at 20 a second after 1 s", function(rate)
  local hero = Hero.new(rate)
  for _, stat in ipairs { "energy", "breath", "health" } do H.equal(stat, hero.c:stat(stat), 100) end
  hero:run(1, ahead())
  hero:run(1, ahead "crouch")
  hero:run(1, still "sprint")
  H.equal("after jogging, crouching and standing", hero.c:stat "energy", 100)
  hero:run(3, ahead "sprint")
  H.near("after sprinting", hero.c:stat "energy", 70, 1e-6)
  hero:run(1)
  H.near("after the delay", hero.c:stat "energy", 70, 1e-6)
  hero:run(1)
  H.near("a second later", hero.c:stat "energy", 90, 1e-6)
end)

H.case_at_rates("a jump costs 8 at once, and the others cost theirs over their length", function(rate)
  local jumper = Hero.new(rate)
  jumper:tick(still "jump")
  H.equal("after a jump", jumper.c:stat "energy", 92)
  local actions = {
    ["Movement.Parkour"] = { 10, ahead("jump", "sprint"), block },
    ["UnusualSkills.SimpleDash"] = { 15, ahead "dash" },
    ["UnusualSkills.JumpDash"] = { 20, ahead "dash", at = { 0, 9, 0 } },
    ["UnusualSkills.StepDodge"] = { 10, ahead("dash", "aim") },
  }
  for state, action in pairs(actions) do
    local hero = Hero.new(rate, action[3], action)
    hero:run(0.1, action[2])
    hero:expect(state)
    H.within(state .. ", part way", hero.c:stat "energy", 100 - action[1] / 2, 99.5)
    hero:run_out_of(state, action[2])
    H.near(state, hero.c:stat "energy", 100 - action[1], 1e-6)
  end
end)

H.case_at_rates("any energy is enough to start, and none refuses all six until it is back at 20", function(rate)
  local hero = Hero.new(rate)
  hero.c:set_stat("energy", 0.5)
  hero:tick(still "dash")
  hero:run_out_of "UnusualSkills.SimpleDash"
  H.near("the whole dash", hero.x, 4, 0.001)
  H.equal("energy", hero.c:stat "energy", 0)
  hero:run_until(function() return hero.c:stat "energy" > 19 end)
  for _, state in ipairs(SIX) do hero:refuses(state, "energy_not_empty") end
  hero:run(0.1)
  assert(hero.c:request "Movement.Jump")
end)

H.case_at_rates("a sprint ends when energy does, and a held button waits for 20", function(rate)
  local hero = Hero.new(rate)
  hero.c:set_stat("energy", 5)
  hero:tick(ahead "sprint")
  H.near("seconds of sprint", hero:run_out_of("Movement.Run.Sprint", ahead "sprint"), 0.5, 1.5 / rate)
  H.near("seconds of rest", hero:run_into("Movement.Run.Sprint", ahead "sprint"), 2, 1.5 / rate)
end)

H.case_at_rates("the clip follows state and gait, and a sword overrides part of the set", function(rate)
  local hero = Hero.new(rate)
  local function shows(command, clip, overlay)
    hero:run(0.2, command)
    local got_clip, phase, got_overlay = hero.c:animation()
    H.equal("clip", got_clip, clip)
    H.equal("overlay", got_overlay, overlay)
    H.within("phase", phase, 0, 1)
  end
  shows(still(), "idle")
  shows(ahead(), "jog")
  shows(ahead "sprint", "sprint")
  shows(ahead "walk", "walk")
  shows(ahead "crouch", "crouch_walk")
  hero.c:add_tag "Weapon.Sword"
  shows(ahead(), "sword_jog", "sword_ready")
  shows(ahead "walk", "walk", "sword_ready")
  shows(ahead "dash", "sword_dash", "sword_ready")
end)

H.case_at_rates("a traversal plays its row's clip, with the phase running through it", function(rate)
  local hero = Hero.new(rate, block)
  hero.c:add_tag "Weapon.Sword"
  local seconds = hero:press_jump(still()).seconds
  hero:run(0.5)
  local clip, phase, overlay = hero.c:animation()
  H.equal("clip", clip, "mantle_stand")
  H.equal("overlay", overlay, "sword_sheathed")
  H.near("phase", phase, (0.5 + 1 / rate) / seconds, 1e-6)
end)

H.case("a row of the chooser animation may single out a traversal's row", function()
  local hero = Hero.new(60, block, { source = [[
    rules.chooser "animation" {
      { name = "Mine", when = { action = "Mantle", row = "MantleStanding" }, clip = "heave" },
    }
  ]] })
  hero:press_jump(still())
  H.equal("clip", hero.c:animation(), "heave")
end)

H.case("jogging, sprinting, jumping and dashing call no Lua", function()
  local hero = Hero.new(60, function(world) H.box(world, 12, 0, -3, 12.3, 1, 3) end)
  hero:run(1, ahead())
  hero:run(0.7, ahead "sprint")
  assert(hero:press_jump())
  hero:run(1.5, ahead())
  hero:run(0.2, ahead "jump")
  hero:run(1, ahead "dash")
  H.equal("calls", hero.world:counters().rule_calls, 0)
end)

H.case("a row may name any active state, and not only one with a motion", function()
  local hero = Hero.new(60, nil, {
    source = 'rules.chooser "animation" { { name = "Swing", when = { state = "Combat.Attacking" }, clip = "swing" } }',
  })
  H.equal("before", hero.c:animation(), "idle")
  hero.c:request "Combat.Attacking"
  hero:run(0.5, Hero.ahead())
  H.equal("attacking at a jog", hero.c:animation(), "swing")
end)

H.finish()
