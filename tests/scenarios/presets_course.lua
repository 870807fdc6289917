-- Each preset's part of the course can be played through, as docs/reference/presets.md says to play it.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local course = require "course"
local test = require "lope.test"

local function scene_at(pack, part)
  local start = course.part[part].start
  local scene = test.scene { rules = pack, floor = false, position = start.position, yaw = start.yaw }
  course.build(scene.world)
  scene:tick()
  return scene
end

local function run_to(scene, x) scene:run_until(function() return scene.x >= x end) end

H.case("surf rides both ramps to the pad", function()
  local scene = scene_at("surf", "surf")
  scene:hold { move = { 0, 1 } }
  scene:run_until "Body.Airborne"
  scene:hold { move = { -1, 0 } }
  scene:run_until("Body.Grounded", 20)
  H.near("the pad's height", scene.y, -6, 1e-3)
end)

H.case("traversal_adventure runs both walls, then hangs from the block and climbs it", function()
  local scene = scene_at("traversal_adventure", "walls")
  scene:hold { move = { 0, 1 }, buttons = { sprint = true } }
  run_to(scene, 6)
  scene:press "jump"
  run_to(scene, 12)
  scene:press("jump", 0.5)
  scene:run_until("Movement.WallRun", 1)
  H.within("z, at the second wall", scene.z, -29.5, -28.8)
  scene:hold { move = { 0, 1 } }
  run_to(scene, 32.6)
  scene:press("jump", 0.5)
  scene:run_until("Movement.LedgeHang", 1)
  scene:run(0.6)
  scene:press "jump"
  scene:run_until "Body.Grounded"
  H.near("on the block", scene.y, 3, 1e-3)
end)

H.case("the lane's wide pit takes retro_platformer's sprint", function()
  for sprint, height in pairs { [true] = 0, [false] = -2 } do
    local scene = scene_at("retro_platformer", "lane")
    scene.character:teleport(33, 0, 32)
    scene:hold { move = { 1, 0 }, buttons = { sprint = sprint } }
    run_to(scene, 39.5)
    scene:press("jump", 2)
    scene:run_until "Body.Grounded"
    H.near("the landing", scene.y, height, 1e-3)
  end
end)

H.case("modern_platformer kicks up the lane's shaft", function()
  local scene, way = scene_at("modern_platformer", "lane"), 1
  scene.character:teleport(60, 0, 32)
  scene:hold { move = { 1, 0 } }
  scene:run(0.1)
  for _ = 1, 8 do
    if scene.y > 11 then break end
    scene:press("jump", 0.5)
    scene:run_until(function() return scene.y > 11 or scene.character:has_tag "Movement.WallSlide" end, 2)
    way = -way
    scene:hold { move = { way, 0 } }
  end
  H.within("the top", scene.top, 11, 14)
end)

H.finish()
