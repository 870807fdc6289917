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

H.finish()
