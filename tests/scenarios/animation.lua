-- What a host animates by: predictions, phases, blend values, targets for the limbs, and where events happen.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"
local N = require "support.network"

-- ---- Predictions

--- Checks a prediction of every tick against what then happens, to the bit, and that asking left no trace.
local function check_prediction(world, c, seconds)
  world:events()
  local save, ticks = world:save(), math.floor(seconds * world:tick_rate() + 0.5)
  local ahead = c:predict(seconds, ticks)
  H.equal("the world is as it was", world:save() == save, true)
  H.equal("events", #world:events(), 0)
  for tick = 1, ticks do
    world:step()
    H.near_all("at tick " .. tick, { ahead[tick].facing, table.unpack(ahead[tick].position) },
      { c:facing(), c:position() }, 0)
  end
end

H.case_at_rates("a prediction is what then happens, over stairs, a ladder and a ledge", function(rate)
  local hero = Hero.new(rate, function(world)
    H.box(world, 1, 0, -3, 2, 0.3, 3)
    Hero.tower(world, 2.9)
    H.box(world, 7, 0, -3, 12, 4, 3)
  end)
  hero.c:command(Hero.ahead "sprint")
  check_prediction(hero.world, hero.c, 3.5)
  hero.c:command(Hero.ahead "jump")
  check_prediction(hero.world, hero.c, 1.5)
  H.near("it has mantled", select(2, hero.c:position()), 4, 0.01)
end)

H.case("a prediction runs rule functions and random numbers, but keeps their events and errors for later", function()
  local world = H.world({}, [[
    rules.vars { ticks = 0 }
    rules.modifier "stagger" { before_select = function(c)
      c.vars.ticks = c.vars.ticks + 1
      c.wish = rules.vec3(math.random(), 0, 0)
      c:emit "staggered"
      if c.vars.ticks == 50 then error "tripped" end
    end }]])
  H.floor(world)
  H.stand(world, 1, 0, 0.1)
  local c = world:spawn { solid = true }
  world:spawn { solid = true, position = { 1, 0, 0.2 } }:set_scales("still", { speed = 0 })
  c:predict(2, 1)
  world:step(15)
  H.equal("the error is still reported", #H.events(world).script_error, 1)
  check_prediction(world, c, 1)
end)

H.case("predictions are evenly spaced between ticks too, and bad ones are refused", function()
  local world = H.world { tick_rate = 10 }
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  H.drive(world, c, 2, H.toward(0))
  local ahead, x = c:predict(0.75, 6), c:position()
  H.equal("count", #ahead, 6)
  for i, entry in ipairs(ahead) do
    H.near_all("entry", { entry.seconds, entry.position[1], entry.velocity[1] }, { i / 8, x + i / 2, 4 }, 1e-5)
  end
  H.raises("no entries", function() c:predict(1, 0) end, "count is 0")
  H.raises("too many", function() c:predict(1, 100001) end, "count is 100001")
  H.raises("too far", function() c:predict(61, 1) end, "seconds is 61")
  H.raises("backward", function() c:predict(-1, 1) end, "seconds is -1")
end)

H.case("a prediction rides a moving deck through a jump, and follows a task round a corner", function()
  local world = H.world()
  local deck = H.box(world, -2, -1, -2, 2, 0, 2)
  local c = H.stand(world, 0, 0, 0)
  world:before_tick(function(tick) deck:move((tick - 40) / 6, -0.5, 0) end)
  world:step(5)
  c:command { buttons = { jump = true } }
  local ahead = c:predict(1.5, 1)[1]
  world:step(90)
  H.near_all("on the deck", ahead.position, { c:position() }, 0.001)

  world = H.world()
  H.box(world, -8, -1, -8, 8, 0, 8)
  H.box(world, 2, 0, -8, 3, 3, 2)
  c = H.stand(world, 0, 0, 0)
  if not world:build_navmesh() then H.skip "this build has no navigation" end
  c:move_to(world:add_object { position = { 6, 0, -4 } })
  ahead = c:predict(4, 1)[1]
  world:step(240)
  H.near_all("at the goal", ahead.position, { c:position() }, 0.1)
end)

H.case("a client predicts by the command that it has just given, and sees another's phase and footfalls", function()
  local game, player = N.pair()
  local other = game.world:spawn { position = { 5, 0, 5 } }
  other:command(H.toward(0))
  game:run(1.5)
  local x = player.hero:position()
  player.hero:command(H.toward(0))
  H.within("ahead", player.hero:predict(1, 1)[1].position[1] - x, 4, 5)
  local step = N.only(player.events, "footstep")[1]
  H.near_all("the footstep", { step.position[2], step.position[3], table.unpack(step.normal) }, { 0, 5, 0, 1, 0 }, 1e-3)
  H.near("forward", N.copy_of(player, other):blend_values().velocity[3], -5, 0.1)
end)

-- ---- Phases and blend values

H.case("the phase runs under every motion", function()
  local function check(what, hero, command)
    local _, last = hero.c:animation()
    for _ = 1, 40 do
      hero:tick(command)
      local _, phase = hero.c:animation()
      H.within(what, phase, 0, 1)
      H.within(what .. ", its step", (phase - last) % 1, 1e-4, 0.2)
      last = phase
    end
  end
  local hero = Hero.new(60, nil, { source = [[
    rules.state "Hover" { motion = function(c) c.velocity = c.up end }
    rules.state "Led" { motion = rules.root_motion { source = "host" } }]] })
  check("standing", hero)
  hero:tick(Hero.still "jump")
  hero.c:teleport(0, 1000, 0)
  hero:tick(Hero.still "jump")
  check("jumping", hero, Hero.still "jump")
  hero:run(4)
  check("at the fastest fall", hero)
  for _, state in ipairs { "Movement.Fly", "Hover", "Led" } do
    assert(hero.c:request(state))
    check(state, hero)
    hero.c:cancel(state)
  end
  hero = Hero.new(60, function(world) Hero.water(world, 9) end, { at = { 0, 7.65, 0 } })
  hero:run(1)
  check("treading water", hero)
end)

H.case("the phase covers the rise of a jump of any speed", function()
  for _, speed in ipairs { 4, 10 } do
    local world = H.world({}, ('rules.state "Hop" { enter = function(c) c:jump(%d) end }'):format(speed))
    H.floor(world)
    local c = H.stand(world, 0, 0, 0)
    assert(c:request "Hop")
    world:step(6)
    H.near("after a tenth of a second", select(2, c:animation()), 2 / speed, 1e-4)
  end
end)

H.case("a rule's phase counts under a root motion too", function()
  local world = H.world_from [[rules.extends "base"
    rules.state "Dash" { motion = rules.root_motion { distance = 3, seconds = 1 } }
    rules.modifier "pose" { after_move = function(c) c.phase = 0.25 end }]]
  local c = world:spawn {}
  assert(c:request "Dash")
  world:step(30)
  H.equal("the phase", select(2, c:animation()), 0.25)
end)

H.case_at_rates("blend values are in the body's frame", function(rate)
  local hero = Hero.new(rate, function(world) H.ramp(world, 3, 0, 23, 10) end)
  local aiming = { move = { 1, 0 }, yaw = -math.pi / 2, buttons = { aim = true } }
  hero:tick(aiming)
  local values = hero.c:blend_values()
  H.near_all("it speeds up to its right", values.acceleration, { values.velocity[1] * rate, 0, 0 }, 0.05)
  hero:run(1, aiming)
  H.near_all("strafing", hero.c:blend_values().velocity, { 3.5, 0, 0 }, 1e-3)
  H.near_all("steadily", hero.c:blend_values().acceleration, { 0, 0, 0 }, 0.05)
  hero:run_to(6)
  values = hero.c:blend_values()
  H.near_all("uphill", { values.slope, values.side_slope, values.velocity[3] }, { math.atan(0.5), 0, -5 }, 1e-3)
  local leftward = { move = { -1, 0 }, yaw = -math.pi / 2 }
  hero:tick(leftward)
  H.near("turning left", hero.c:blend_values().turn_rate, math.rad(720), 1e-3)
  hero:run(0.5, leftward)
  values = hero.c:blend_values()
  H.near_all("across the hill", { values.slope, values.side_slope, values.turn_rate }, { 0, math.atan(0.5), 0 }, 1e-3)
  hero.c:teleport(0, 50, 0)
  hero:run(0.2)
  H.near("falling", hero.c:blend_values().acceleration[2], -19.62, 0.05)
end)

-- ---- Targets and events

H.case("each foot has the ground under it, on stairs and on a slope, and none in the air or over an edge", function()
  local stride = { left_foot = { -0.1, 0.2, -0.3 }, right_foot = { 0.1, 0, 0.3 } }
  local hero = Hero.new(60, function(world) H.stairs(world, 0.15, 0.3) end, { at = { 0.7, 0.6, 0 } })
  hero:run(0.5)
  local targets = hero.c:limb_targets(stride)
  H.near_all("a step up", targets.left_foot.position, { hero.x + 0.3, 0.6, -0.1 }, 1e-4)
  H.near_all("a step down", targets.right_foot.position, { hero.x - 0.3, 0.3, 0.1 }, 1e-4)
  H.equal("on", targets.left_foot.on, "ground")
  H.equal("a hand", targets.left_hand, nil)
  hero.c:teleport(39.9, 1.5, 0)
  hero:tick()
  H.equal("over the edge", hero.c:limb_targets(stride).left_foot, nil)
  hero:tick(Hero.still "jump")
  H.equal("in the air", next(hero.c:limb_targets()), nil)

  hero = Hero.new(60, function(world) H.ramp(world, -4, 0, 4, 6) end, { at = { 0, 3.5, 0 } })
  hero:run(0.5)
  local foot = hero.c:limb_targets(stride).left_foot
  H.near("on the slope", foot.position[2], 3 + 0.75 * (hero.x + 0.3), 1e-4)
  H.near_all("its normal", foot.normal, { -0.6, 0.8, 0 }, 1e-5)
  H.raises("a typo", function() hero.c:limb_targets { hand_spaceing = 1 } end, "hand_spacing")
  H.raises("too fine", function() hero.c:limb_targets { rung_spacing = 1e-9 } end, "rung_spacing")
end)

for name, box in pairs { Mantle = { 1.2, 6 }, Climb = { 2.4, 6 }, Hurdle = { 0.9, 3.1 } } do
  H.case_at_rates(("the hands take the ledge of a %s, stay there, and let go"):format(name), function(rate)
    local hero = Hero.new(rate, function(world) H.box(world, 3, 0, -3, box[2], box[1], 3) end)
    hero:run_to(1)
    local event, firmest = hero:press_jump(), 0
    H.equal("the action", event.name, name)
    H.near_all("the event's place", event.position, { 3, box[1], 0 }, 0.02)
    H.near_all("the event's normal", event.normal, { -1, 0, 0 }, 1e-4)
    H.equal("from afar", hero.c:limb_targets().left_hand, nil)
    while hero:has "Movement.Parkour" do
      local targets = hero.c:limb_targets { hand_spacing = 0.5 }
      if targets.left_hand then
        firmest = math.max(firmest, targets.left_hand.weight)
        H.near_all("left", targets.left_hand.position, { 3.04, box[1], -0.25 }, 1e-3)
        H.near_all("right", targets.right_hand.position, { 3.04, box[1], 0.25 }, 1e-3)
        H.within("only until it is over", hero.x, 0, 3)
      end
      hero:tick(Hero.ahead())
    end
    H.within("the firmest hold", firmest, 0.9, 1)
  end)
end

H.case("on a ladder every limb keeps a rung until it takes the next but one, and the leading hand is higher", function()
  local hero = Hero.new(60, function(world) Hero.tower(world, 8) end)
  hero:run_into("UnusualSkills.OnLadder", Hero.ahead())
  hero:run(0.5, Hero.ahead())
  local before, moves = hero.c:limb_targets(), 0
  for _ = 1, 96 do
    hero:tick(Hero.ahead())
    local targets, grips = hero.c:limb_targets(), hero:events "notify"
    for _, limb in ipairs { "left_hand", "right_hand", "left_foot", "right_foot" } do
      local place = targets[limb].position
      H.near_all(limb, { place[1], (place[2] + 0.2) % 0.4 }, { 2, 0.2 }, 1e-5)
      local rise = place[2] - before[limb].position[2]
      if rise ~= 0 then H.near("its move", rise, 0.8, 1e-5) end
      moves = moves + (rise ~= 0 and 1 or 0)
    end
    local higher = targets.left_hand.position[2] > targets.right_hand.position[2] and "left" or "right"
    if hero.y % 0.4 > 0.05 then H.equal("the leading hand", higher, grips[#grips].hand) end
    before = targets
  end
  H.equal("moves in six rungs", moves, 12)
  hero:run(0.1, Hero.still "force_down")
  H.equal("sliding", hero.c:limb_targets().left_hand.on, "rail")
end)

H.case("a pack with no clips still has a phase, which its rules may set", function()
  local world = H.world_from [[rules.extends "base" rules.state "Pose" { motion = function(c) c.phase = 0.75 end }]]
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  local run = H.drive(world, c, 20, H.toward(0))
  H.near("through two strides", select(2, c:animation()), run.dx / 2.8, 0.02)
  assert(c:request "Pose")
  world:step()
  H.equal("set", select(2, c:animation()), 0.75)
end)

H.case("a state gives the hands a place of its own", function()
  local hero = Hero.new(60, function(world) H.box(world, 0.4, 0, -3, 3, 5, 3) end,
    { pack = 'rules.extends "traversal_adventure"', at = { 0, 3.5, 0 } })
  hero:run_into "Movement.LedgeHang"
  hero:run(0.3)
  local hand = hero.c:limb_targets { hand_spacing = 0.4 }.right_hand
  H.equal("on", hand.on, "hold")
  H.near_all("at the ledge", hand.position, { 0.4, 5, 0.2 }, 0.02)
end)

H.case("footsteps and landings say where they are, and a whole crowd may land at once", function()
  local hero = Hero.new(60, function(world) H.ramp(world, -20, 0, 20, 20) end, { at = { 0, 11, 0 } })
  for type, command in pairs { landed = Hero.still(), footstep = Hero.ahead() } do
    hero.c:teleport(0, 11, 0)
    hero.log = {}
    hero:run_until(function() return hero:events(type)[1] end, command)
    H.near_all(type, hero:events(type)[1].position, { hero.c:position() }, 0)
    H.near_all(type .. "'s normal", hero:events(type)[1].normal, { -(0.2 ^ 0.5), 0.8 ^ 0.5, 0 }, 1e-5)
  end
  local world = H.world { tick_rate = 10 }
  H.floor(world)
  for _ = 1, 20000 do world:spawn { position = { 0, 0.09, 0 } } end
  world:step(2)
  H.equal("landings", #H.events(world).landed, 20000)
end)

-- ---- Other frames

H.case("on a wall, predictions, targets and events are in the world's frame, and blend values in the body's", function()
  local world = H.world({}, [[rules.vars { spot = rules.anchor() }
    rules.state "Dart" { motion = rules.root_motion { seconds = 0.5, warp_to = "spot" } }]])
  H.box(world, -1, -50, -50, 0, 50, 50)
  local c = world:spawn { position = { 0, 3, 0 }, up = { 1, 0, 0 } }
  local step = H.drive(world, c, 30, { move = { 0, 1 } }).events.footstep[1]
  H.near_all("a footstep", { step.position[1], step.position[2], table.unpack(step.normal) }, { 0, 3, 1, 0, 0 }, 1e-4)
  H.near_all("its velocity", c:blend_values().velocity, { 0, 0, -4 }, 1e-4)
  local foot = c:limb_targets { right_foot = { 0.2, 0, -0.5 } }.right_foot
  H.near_all("a foot", foot.position, { 0, 2.8, -2.5 }, 1e-3)
  H.near_all("its normal", foot.normal, { 1, 0, 0 }, 1e-4)
  assert(c:request("Dart", { spot = { 0, 7, 1 } }))
  H.near_all("a warp", c:predict(0.5, 1)[1].position, { 0, 7, 1 }, 1e-3)
  check_prediction(world, c, 1)
end)

H.case("a 2D world gives them in pixels, with the body's x the way that it faces", function()
  local world = assert(require("lope").new_world_2d { pixels_per_metre = 10 })
  world:add_box { center = { 0, 105 }, size = { 1000, 10 } }
  local c = world:spawn { position = { 0, 100 } }
  c:command { move = { -1, 0 } }
  world:step(60)
  local x, speed = c:position(), c:planar_speed()
  H.near_all("its velocity", c:blend_values().velocity, { speed, 0 }, 0.01)
  H.near_all("a second on", c:predict(1, 1)[1].position, { x - speed, 100 }, 0.01)
  H.near_all("a foot ahead", c:limb_targets { left_foot = { 3, 0 } }.left_foot.position, { x - 3, 100 }, 0.01)
end)

H.finish()
