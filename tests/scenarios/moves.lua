-- Each pack in rules/moves does what its first lines say.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local M = require "support.moves"

local GRAVITY, JUMP_SPEED = 19.62, 6.5

local function ahead(buttons) return { move = { 0, 1 }, buttons = buttons } end

M.case("prone", "it crawls under what a crouch cannot, and stays down until there is room", function(new_scene)
  local scene = new_scene()
  scene:box({ -3, 0.8, -4 }, { 3, 2, -1 })
  scene:hold(ahead { crouch = true })
  scene:run(1.5)
  H.within("crouched", scene.z, -1, 0)
  scene:hold(ahead { prone = true })
  scene:run_until(function() return scene.z < -2 end)
  scene:hold(ahead { sprint = true })
  scene:press "jump"
  scene:run(0.5)
  H.near("the crawl", scene.character:planar_speed(), 1, 0.01)
  scene:run_until(function() return scene.z < -5 end)
  H.near("standing again", scene.character:height(), 1.8, 1e-6)
end)

M.case("triple_jump", "each jump in a chain is higher, and a pause or a fourth starts again", function(new_scene)
  local scene = new_scene()
  scene:hold(ahead())
  scene:run(0.3)
  local function check_jump(boost)
    scene.top = 0
    scene:press("jump", 0.6)
    scene:run_until "Body.Grounded"
    H.near("the apex", scene.top, (boost * JUMP_SPEED) ^ 2 / (2 * GRAVITY), 0.01)
  end
  for _, boost in ipairs { 1, 1.2, 1.5, 1, 1.2 } do check_jump(boost) end
  scene:run(0.4)
  check_jump(1)
end)

M.case("glide", "it sinks slowly on energy, rises on an updraft, and ends on landing", function(new_scene)
  local scene = new_scene { position = { 0, 10, 0 } }
  scene:hold(ahead { glide = true })
  scene:run(2)
  H.near_all("velocity", { scene.character:velocity() }, { 0, -1.5, -7 }, 1e-4)
  H.near("energy", scene.character:stat "energy", 100 - 12, 0.3)
  local from = scene.y
  scene.character:set_drift("updraft", 0, 4, 0, 1)
  scene:run(1)
  H.near("the rise", scene.y - from, 2.5, 0.01)
  scene:run_until "Body.Grounded"
  scene:tick()
  H.equal("gliding", scene.character:has_tag "UnusualSkills.Glide", false)
end)

local function on_wall(new_scene, tags)
  local scene = new_scene()
  local wall = scene:box({ -2, 0, -8 }, { 2, 6, -0.6 }, tags)
  scene:hold(ahead { climb = true })
  scene:run(1)
  return scene, wall
end

M.case("free_climb", "it goes where the stick says, stops at a side, and mantles the top", function(new_scene)
  local scene = on_wall(new_scene)
  H.near("up", scene.y, 1.6, 0.06)
  local hand = scene.character:limb_targets().left_hand.position
  H.near("the hand is on the wall", hand[3], -0.6, 1e-6)
  H.near("at the height of the head", hand[2] - scene.y, 1.6, 0.3)
  scene:hold { move = { 1, 0 }, yaw = 2, buttons = { climb = true } }
  scene:run(2)
  H.near_all("along", { scene.x, scene.y }, { 1.7, 1.6 }, 0.06)
  scene:hold { move = { 0, 1 }, yaw = 2, buttons = { climb = true } }
  scene:run_until "Movement.Parkour"
  scene:hold {}
  scene:run_until "Body.Grounded"
  H.near("the top", scene.y, 6, 0.01)
end)

M.case("free_climb", "a moving wall carries it, jump leaps off, and a tagged wall gives no hold", function(new_scene)
  local scene, wall = on_wall(new_scene)
  scene:hold { buttons = { climb = true } }
  for tick = 1, 20 do
    wall:move(tick / 10, 3, -4.3 - tick / 10)
    scene:tick()
  end
  H.near_all("carried", { scene.x, scene.z }, { 2, -2.29 }, 0.011)
  scene:press "jump"
  scene:run_until "Body.Grounded"
  H.within("the leap", scene.z + 2.29, 0.9, 4)
  H.near("no hold", on_wall(new_scene, { "Surface.NoClimb" }).top, 0, 1e-6)
end)

M.case("free_climb", "it climbs a leaning face, and back down to the floor", function(new_scene)
  local scene = new_scene()
  H.quad(scene.world, { -5, 0, -0.3 }, { 5, 0, -0.3 }, { 5, 10, -3.3 }, { -5, 10, -3.3 })
  scene:hold(ahead { climb = true })
  scene:run(2)
  H.near("up the face", scene.y, 3.2 * 10 / math.sqrt(109), 0.15)
  scene:hold { move = { 0, -1 }, buttons = { climb = true } }
  H.near("seconds down", scene:run_until "Body.Grounded", 2, 0.2)
end)

M.case("free_climb", "it passes a coping, a steep roof and a boulder without letting go", function(new_scene)
  local function roof(degrees)
    return function(scene)
      local points, top = {}, -0.6 - 3 / math.tan(math.rad(degrees))
      for _, x in ipairs { -2, 2 } do
        for _, corner in ipairs { { 0, -0.6 }, { 3, -0.6 }, { 6, top }, { 6, -20 }, { 0, -20 } } do
          table.move({ x, corner[1], corner[2] }, 1, 3, #points + 1, points)
        end
      end
      scene.world:add_convex { points = points }
    end
  end
  local function coping(proud, thick)
    return function(scene)
      scene:box({ -2, 0, -20 }, { 2, 6, -0.6 })
      scene:box({ -2, 6 - thick, -20 }, { 2, 6, -0.6 + proud })
    end
  end
  local function boulder(scene) scene.world:add_sphere { center = { 0, 2, -4.6 }, radius = 4 } end
  for _, build in ipairs { coping(0.1, 0.2), coping(0.25, 0.6), roof(47), roof(50), roof(62), boulder } do
    local scene, grabs = new_scene(), 0
    build(scene)
    scene:hold(ahead { climb = true })
    scene:run_until(function() return scene.y > 5.98 and scene.character:grounded() end, 8)
    for _, event in ipairs(scene:events "state_entered") do
      if event.name == "UnusualSkills.Climb" then grabs = grabs + 1 end
    end
    H.equal("grabs", grabs, 1)
  end
end)

M.case("free_climb", "it holds on under a face or a top that is forbidden", function(new_scene)
  for _, tag in ipairs { "Surface.NoClimb", "Surface.NoParkour" } do
    local scene = on_wall(new_scene, { "Surface.NoParkour" })
    if tag == "Surface.NoClimb" then scene:box({ -2, 6, -8 }, { 2, 9, -0.6 }, { tag }) end
    scene:run(4)
    H.near("the hands are at the edge", scene.y + 1.2, 6, 0.06)
    H.equal("climbing", scene.character:state(), "UnusualSkills.Climb")
  end
end)

M.case("knockback", "a knock dies away, is added to a dash, and a second one starts afresh", function(new_scene)
  local scene = new_scene()
  scene:run(0.1)
  local slack = 10 / scene.world:tick_rate()
  assert(scene.character:request("Effects.Knockback", { knock = { 10, 0, 0 } }))
  scene:press "dash"
  scene:run(1)
  H.near_all("half of 10 m/s for 0.4 s, and the dash", { scene.x, scene.z }, { 2, -4 }, slack)
  assert(scene.character:request("Effects.Knockback", { knock = { 0, 0, 99 } }))
  assert(scene.character:request("Effects.Knockback", { knock = { -10, 4, 0 } }))
  scene:run(1)
  H.near_all("back, over an arc", { scene.x, scene.z, scene.top }, { 0, -4, 16 / (2 * GRAVITY) }, 0.01)
end)

M.case("knockback", "a hazard knocks off a body that runs into it", function(new_scene)
  local scene = new_scene()
  scene:box({ -1, 0, -3 }, { 1, 0.6, -2 }, { "Hazard" })
  scene:hold(ahead())
  scene:run_until "Effects.Knockback"
  scene:hold {}
  scene:run(1)
  H.near("half of 12 m/s for 0.4 s", scene.z + 1.7, 2.4, 0.3)
end)

local function under_zipline(new_scene)
  local scene = new_scene { position = { 0, 10, 0 } }
  scene:box({ -1, 0, -1 }, { 1, 10, 1 })
  scene.world:add_spline { points = { { 0, 13, 0 }, { 0, 4, -40 } }, tags = { "Zipline" } }
  scene:run(0.1)
  scene:press("jump", 0.3)
  scene:run_until "UnusualSkills.Zipline"
  return scene
end

M.case("zipline", "it slides under the line by gravity, and flies off the end", function(new_scene)
  local scene = under_zipline(new_scene)
  scene:run(2)
  H.near("the hands", scene.y + 2, 13 + scene.z * 9 / 40, 0.01)
  local x, y, z = scene.character:render_position()
  H.near_all("a hand's target", scene.character:limb_targets { hand_spacing = 0.2 }.right_hand.position,
    { x + 0.1, y + 2, z }, 1e-6)
  -- Against drag, the speed closes on g sin(slope) / 0.25.
  local speed = GRAVITY * 9 / 41 / 0.25 * (1 - math.exp(-0.25 * 2))
  H.near("speed", scene.character:planar_speed(), speed * 40 / 41, 0.9)
  scene:run_until(function() return not scene.character:has_tag "UnusualSkills.Zipline" end)
  H.near("the end", scene.z, -40, 0.6)
  H.within("its speed there", scene.character:planar_speed(), 11, 16)
end)

M.case("zipline", "jump lets go, and so do a wall in the way and the line's removal", function(new_scene)
  for _, interrupt in ipairs {
    function(scene) scene:press "jump" end,
    function(scene) scene:box({ -1, 0, -9 }, { 1, 20, -8 }) end,
    function(scene) scene.world:splines()[1]:remove() end,
  } do
    local scene = under_zipline(new_scene)
    scene:run(1.5)
    interrupt(scene)
    scene:run_until(function() return not scene.character:has_tag "UnusualSkills.Zipline" end, 1.5)
  end
end)

for _, line in ipairs {
  { move = "grind", tag = "Rail", state = "UnusualSkills.Grind", feet = 0.03, jump = JUMP_SPEED },
  { move = "zipline", tag = "Zipline", state = "UnusualSkills.Zipline", feet = -2, jump = 4 },
} do
  --- A body that has just caught the first of these lines, with this velocity.
  local function riding(new_scene, lines, ...)
    local scene = new_scene { position = { 0, 10 + line.feet, 0 } }
    for _, points in ipairs(lines) do scene.world:add_spline { points = points, tags = { line.tag } } end
    scene.character:set_velocity(...)
    scene:run_until(line.state)
    return scene
  end

  M.case(line.move, "a jump adds to the rise of the line, however soon the button is let go", function(new_scene)
    local scene = riding(new_scene, { { { 0, 9.4, 1 }, { 0, 28, -30 } } }, 0, 7, -15)
    scene:run(0.3)
    local _, rise = scene.character:velocity()
    H.within("the line's rise", rise, 3, 9)
    scene:press "jump"
    scene:run(0.1)
    H.near("the rise", select(2, scene.character:velocity()), rise + line.jump - GRAVITY * 0.1, 1)
  end)

  M.case(line.move, "two lines that meet are ridden as one, whichever way each was drawn", function(new_scene)
    local top, joint, bottom = { 0, 10.2, 1 }, { 0, 9, -5 }, { 0, 5, -45 }
    local whole = riding(new_scene, { { top, joint, bottom } }, 0, -1, -5)
    whole:run(2)
    for _, second in ipairs { { joint, bottom }, { bottom, joint } } do
      local scene = riding(new_scene, { { top, joint }, second }, 0, -1, -5)
      scene:run(2)
      H.near_all("the place", { scene.y, scene.z }, { whole.y, whole.z }, 0.01)
    end
  end)

  M.case(line.move, "a square corner is turned, whichever way the next line was drawn", function(new_scene)
    local corner, far = { 0, 10, -2 }, { 40, 10, -2 }
    for _, second in ipairs { { corner, far }, { far, corner } } do
      local scene = riding(new_scene, { { { 0, 10, 1 }, corner }, second }, 0, 0, -6)
      scene:run(1.5)
      H.near_all("on the second", { scene.y, scene.z }, { 10 + line.feet, -2 }, 0.01)
    end
  end)

  M.case(line.move, "lines that are shorter than a tick's travel cost no speed", function(new_scene)
    local pieces = {}
    for i = 1, 100 do pieces[i] = { { 0, 10, 1.2 - 0.2 * i }, { 0, 10, 1 - 0.2 * i } } end
    local whole = riding(new_scene, { { { 0, 10, 1 }, { 0, 10, -19 } } }, 0, 0, -15)
    local scene = riding(new_scene, pieces, 0, 0, -15)
    whole:run(1)
    scene:run(1)
    H.near("the place", scene.z, whole.z, 0.01)
  end)

  M.case(line.move, "the next line is caught across a gap", function(new_scene)
    local scene = riding(new_scene, { { { 0, 10, 1 }, { 0, 10, -3 } }, { { 0, 9.8, -5 }, { 0, 9.8, -40 } } }, 0, 0, -12)
    scene:run(1.5)
    H.near("on the second", scene.y, 9.8 + line.feet, 0.01)
  end)

  M.case(line.move, "a wall across the line drops the body to the floor", function(new_scene)
    local first, joint, last = { 0, 10, 1 }, { 0, 10, -4.8 }, { 0, 10, -19 }
    for _, lines in ipairs { { { first, last } }, { { first, joint }, { joint, last } } } do
      local scene = riding(new_scene, lines, 0, 0, -6)
      scene:box({ -2, 0, -6 }, { 2, 20, -5 })
      scene:run(3)
      H.near_all("at its foot", { scene.y, scene.z }, { 0, -4.7 }, 0.02)
    end
  end)

  M.case(line.move, "a joint that does not quite meet flings nobody", function(new_scene)
    local scene = riding(new_scene, { { { 0, 10, 1 }, { 0, 10, -2 } }, { { 0, 10, -2.4 }, { 0, 10, -40 } } }, 0, 0, -5)
    while scene.z > -4 do
      scene:tick()
      H.within("5 m/s, and the closing of 0.4 m at 10 a second", scene.character:planar_speed(), 3, 9.01)
    end
  end)
end

M.case("grind", "a jump in a dip lands on the rail ahead while it is still rising", function(new_scene)
  local scene = new_scene { position = { 0, 1.1, 0 } }
  scene.world:add_spline { points = { { 0, 1, 1 }, { 0, 1, -3 }, { 0, 21, -23 } }, tags = { "Rail" } }
  scene.character:set_velocity(0, 0, -16)
  scene:run_until(function() return scene.z < -1.5 end)
  scene:press("jump", 0.5)
  scene:run(1)
  H.near("on the slope", scene.y, 1.03 - scene.z - 3, 0.02)
end)

M.case("grind", "an upright end throws it up, and it comes back down, however the rail was drawn", function(new_scene)
  local a, b, c, d = { 0, 1, 1 }, { 0, 1, -4 }, { 0, 3, -6 }, { 0, 4, -6 }
  for _, points in ipairs { { a, b, c, d }, { d, c, b, a } } do
    local scene = new_scene { position = { 0, 1.1, 0 } }
    scene.world:add_spline { points = points, tags = { "Rail" } }
    scene.character:set_velocity(0, 0, -14)
    scene:run(3.5)
    H.within("over the end, and under what 14 m/s would give", scene.top, 5, 1.1 + 14 ^ 2 / (2 * GRAVITY))
    H.within("back past its start", scene.z, 1, 20)
  end
end)

M.case("grind", "it follows a bend as grounded, the way that it was going, and jumps off", function(new_scene)
  for _, way in ipairs { 1, -1 } do
    local scene, points = new_scene { position = { 10, 2, 0 } }, {}
    for i = 1, 16 do points[i] = { 10 * math.cos(i * math.pi / 8), 1, 10 * math.sin(i * math.pi / 8) } end
    scene.world:add_spline { points = points, smooth = true, closed = true, tags = { "Rail" } }
    scene.character:set_velocity(0, 0, 4 * way)
    scene:run_until "UnusualSkills.Grind"
    scene:run(2)
    H.near_all("on the rail", { math.sqrt(scene.x ^ 2 + scene.z ^ 2), scene.y }, { 10, 1.03 }, 0.02)
    H.near("2 s at 5 m/s", math.atan(scene.z, scene.x), way * 1.07, 0.05)
    H.equal("grounded", scene.character:grounded(), true)
    scene:press("jump", 0.5)
    scene:run(0.5)
    H.near("the jump", scene.top, 1.03 + JUMP_SPEED ^ 2 / (2 * GRAVITY), 0.02)
  end
end)

M.case("grind", "a rail on a moving cart carries it, and its end throws it off", function(new_scene)
  local scene = new_scene { position = { 0, 1.3, 0 } }
  local cart = scene:box({ -0.1, 0, -10 }, { 0.1, 1, 2 })
  scene.world:add_spline { points = { { 0, 0.5, 6 }, { 0, 0.5, -6 } }, parent = cart, tags = { "Rail" } }
  scene:run_until "UnusualSkills.Grind"
  local start, rate = scene.world:tick(), scene.world:tick_rate()
  scene.world:before_tick(function(tick) cart:move(3 * (tick - start) / rate, 0.5, -4) end)
  scene:run(1)
  H.near_all("carried", { scene.x, scene.z }, { 3, -5 }, 0.2)
  scene:run_until "Body.Airborne"
  scene:tick()
  H.near_all("off the end", { scene.z, scene.character:velocity() }, { -10, 3, 0, -5 }, 0.7)
end)

M.case("rope", "it swings with a pendulum's period, climbs, and lets go", function(new_scene)
  local scene = new_scene { position = { 0, 2.4, 0 } }
  scene.world:add_spline { points = { { 0, 2, 0 }, { 0, 9, 0 } }, tags = { "Rope" } }
  scene.character:set_velocity(2, 0, 0)
  scene:run(0.1)
  local seconds = 0.1 + scene:run_until(function() return scene.x < 0 end)
  H.near("half a swing", seconds, math.pi * math.sqrt(5 / GRAVITY), 0.05)
  H.near_all("for the host to draw", { scene.character:var "rope_top" }, { 0, 9, 0 }, 0)
  scene:hold { buttons = { sprint = true } }
  scene:run(1)
  H.near("a second's climb", math.sqrt(scene.x ^ 2 + (9 - 1.6 - scene.y) ^ 2), 3.5, 0.06)
  scene:hold {}
  scene:press "jump"
  H.equal("the host's rope", scene.character:var "rope_top", nil)
  H.within("the rise", select(2, scene.character:velocity()), 2.8, 6)
end)

M.case("rope", "a leap catches the next rope, and not the one that it left", function(new_scene)
  local scene = new_scene { position = { 0, 2.4, 0 } }
  for _, x in ipairs { 0, 2.5 } do
    scene.world:add_spline { points = { { x, 2, 0 }, { x, 9, 0 } }, tags = { "Rope" } }
  end
  scene.character:set_velocity(5, 0, 0)
  scene:hold { move = { 1, 0 } }
  scene:run(0.05)
  scene:press "jump"
  scene:run(0.5)
  H.near_all("the rope in hand", { scene.character:var "rope_top" }, { 2.5, 9, 0 }, 0)
end)

local function on_beam(new_scene)
  local scene = new_scene { position = { 0.2, 3, 1 } }
  scene:box({ -2, 0, 0 }, { 2, 3, 3 })
  scene:box({ -2, 0, -9 }, { 2, 3, -6 })
  scene.world:add_spline { points = { { 0, 3, 0 }, { 0, 3, -6 } }, tags = { "Beam" } }
  scene:hold { move = { 0, 1 } }
  scene:run_until(function() return scene.z < -1 end)
  return scene
end

M.case("beam", "it holds a careless walker to the beam, at a careful pace, to the far side", function(new_scene)
  local scene = on_beam(new_scene)
  scene:hold { move = { 0.6, 0.8 } }
  scene:run(1)
  H.near_all("on it", { scene.x, scene.y, scene.character:planar_speed() }, { 0, 3, 1.2 }, 0.01)
  scene:hold {}
  scene:run(0.5)
  H.equal("at rest", scene.character:grounded(), true)
  scene:hold { move = { 0, 1 } }
  scene:run_until(function() return scene.z < -8 end)
  H.near_all("across", { scene.y, scene.character:planar_speed() }, { 3, 5 }, 0.01)
end)

M.case("beam", "a jump lands on it again, and the stick to the side steps off", function(new_scene)
  local scene = on_beam(new_scene)
  scene:hold {}
  scene:run(0.1)
  scene:press("jump", 0.5)
  scene:run(1.5)
  H.near_all("up and down", { scene.top, scene.y }, { 3 + JUMP_SPEED ^ 2 / (2 * GRAVITY), 3 }, 0.02)
  scene:hold { move = { 1, 0 } }
  scene:run_until(function() return scene.y < 0.01 end, 2)
end)

local function enemy(scene, x, z)
  local c = scene.world:spawn { position = { x, 0, z } }
  c:add_tag "Team.Enemy"
  return c
end

M.case("lock_on", "it faces the nearest enemy in sight while strafing, until that is gone", function(new_scene)
  local scene = new_scene()
  enemy(scene, -4, 0)
  scene:box({ -3, 0, -1 }, { -2, 3, 1 })
  local seen = enemy(scene, 0, -8)
  scene:hold { move = { 1, 0 }, buttons = { lock_on = true } }
  scene:run(0.5)
  H.equal("the target", scene.character:var "lock_target", seen)
  H.near("facing", scene.character:facing(), math.atan(scene.x, 8), 0.03)
  H.within("a strafe's pace", scene.character:planar_speed(), 3.3, 3.5)
  seen:remove()
  scene:run(0.1)
  H.equal("locked", scene.character:has_tag "Stance.LockedOn", false)
end)

M.case("lunge", "it stops short of the enemy and reports a hit, or else goes its whole length", function(new_scene)
  local scene = new_scene()
  local foe = enemy(scene, 4, 0)
  scene:run(0.1)
  scene:press "lunge"
  scene:run_until "Combat.Recovering"
  H.near_all("short of it", { scene.x, scene.z }, { 3, 0 }, 0.01)
  H.equal("the hit", scene:events("notify")[1].target, foe)
  foe:remove()
  scene:run(0.5)
  local from = scene.x
  scene:press "lunge"
  scene:run_until "Combat.Recovering"
  H.near("a miss", scene.x - from, 5, 0.01)
  H.equal("hits", #scene:events "notify", 1)
end)

H.case("a lunge hits nobody through a wall, and does not chase an enemy who respawns", function()
  local world = H.world_from 'rules.extends "moves.lunge"'
  H.floor(world)
  local c, foe = H.stand(world, 0, 0, 0), H.stand(world, 1.15, 0, 0)
  foe:add_tag "Team.Enemy"
  local wall = world:add_box { center = { 0.55, 2, 0 }, size = { 0.2, 4, 20 } }
  assert(c:request "UnusualSkills.Lunge")
  world:step(60)
  for _, event in ipairs(world:events()) do H.equal("a hit", event.name == "hit", false) end
  wall:remove()
  foe:teleport(4, 0, 0)
  assert(c:request "UnusualSkills.Lunge")
  world:step(15)
  foe:teleport(-50, 0, 0)
  world:step(15)
  H.near("where the enemy was", c:position(), 3, 0.01)
end)

M.case("drop_through", "it drops through one platform and lands on the next", function(new_scene)
  local scene = new_scene { position = { 0, 6, 0 } }
  for _, y in ipairs { 3, 6 } do
    scene.world:add_box { center = { 0, y - 0.25, 0 }, size = { 4, 0.5, 4 }, one_way = true }
  end
  for _, y in ipairs { 3, 0, 0 } do
    scene:run(0.1)
    scene:press "drop"
    scene:run(1)
    H.near("the floor", scene.y, y, 1e-4)
  end
end)

M.case("drop_through", "it drops through a lift that sinks, and a slope that it is running down", function(new_scene)
  local scene = new_scene { position = { 0, 20, 0 } }
  local lift = scene.world:add_box { center = { 0, 19.75, 0 }, size = { 4, 0.5, 4 }, one_way = true }
  scene:run(0.1)
  local start, rate = scene.world:tick(), scene.world:tick_rate()
  scene.world:before_tick(function(tick) lift:move(0, 19.75 - 5 * (tick - start) / rate, 0) end)
  scene:run(0.2)
  scene:press "drop"
  scene:run(2)
  H.near("on the floor, with the lift still 9 m up", scene.y, 0, 1e-4)

  scene = new_scene { position = { 0, 20.2, 0 } }
  scene.world:add_convex { points = { -2, 21, 1.25, 2, 21, 1.25, -2, 0, -25, 2, 0, -25, 0, 0, 1 }, one_way = true }
  scene:hold(ahead())
  scene:run(0.6)
  scene:press "drop"
  scene:run(2)
  H.near("on the floor, under the slope", scene.y, 0, 1e-4)
end)

M.case("gravity_flip", "it falls straight to the ceiling and back, and only from a footing", function(new_scene)
  local scene = new_scene()
  scene:box({ -5, 8, -5 }, { 5, 9, 5 })
  for _, side in ipairs { { y = 8, up = -1 }, { y = 0, up = 1 } } do
    scene:run(0.1)
    scene:press "flip"
    scene:run(0.4)
    scene:press "flip"
    scene:run(1)
    H.near_all("the place", { scene.x, scene.y, scene.z }, { 0, side.y, 0 }, 0.001)
    H.near_all("up", { scene.character:up() }, { 0, side.up, 0 }, 0)
    H.equal("grounded", scene.character:grounded(), true)
  end
end)

H.case("a gravity flip keeps forward at the lowest tick rate, and gives way to a respawn", function()
  local world = H.world({ tick_rate = 10 }, 'rules.extends "moves.gravity_flip"')
  H.floor(world)
  world:add_box { center = { 0, 6.5, 0 }, size = { 99, 1, 99 } }
  local c, respawned = H.stand(world, 0, 0, 0), H.stand(world, 0, 0, 9)
  for _, each in ipairs { c, respawned } do each:command { yaw = math.pi / 2, buttons = { flip = true } } end
  world:step()
  respawned:reset_up(0, 1, 0)
  world:step(20)
  H.near_all("after a respawn", { respawned:up() }, { 0, 1, 0 }, 0)
  c:command { yaw = math.pi / 2, move = { 0, 1 } }
  world:step(10)
  H.within("forward", c:position(), -5, -3)
end)

M.case("surfaces", "ice is slow to stop on, mud is slow, and a pad bounces", function(new_scene)
  local function on(tag)
    local scene = new_scene { floor = false }
    scene:box({ -50, -1, -50 }, { 50, 0, 50 }, { tag })
    scene:hold(ahead())
    scene:run(2)
    return scene
  end
  local ice = on "Surface.Ice"
  local from = ice.z
  ice:hold {}
  ice:run(4)
  H.near("the slide from 5 m/s", from - ice.z, 25 / (2 * 40 * 0.04), 0.01)
  H.equal("on ice", ice.character:has_tag "Effects.OnIce", true)
  H.near("mud", on "Surface.Mud".character:planar_speed(), 5 * 0.45, 1e-4)
  local pad = on "Surface.Bounce"
  H.near("the bounce", pad.top, 3.7, 0.01)
  H.equal("bounces", #pad:events "jumped", 2)
end)

H.case("mud slows a runner of every pack, and stops none", function()
  for _, pack in ipairs { "arena_shooter", "competitive_shooter", "surf", "retro_platformer", "modern_platformer" } do
    local world, speeds = H.world_from(('rules.extends "%s" rules.extends "moves.surfaces"'):format(pack)), {}
    for i, tags in ipairs { {}, { "Surface.Mud" } } do
      world:add_box { center = { 0, -0.5, 9 * i }, size = { 99, 1, 9 }, tags = tags }
      local c = H.stand(world, 0, 0, 9 * i)
      H.drive(world, c, 120, H.toward(0))
      speeds[i] = c:planar_speed()
    end
    H.near(pack, speeds[2] / speeds[1], 0.45, 0.01)
  end
end)

H.finish()
