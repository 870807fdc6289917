-- The pack's own tests: lope run examples/new_moves/test.lua
local test = require "lope.test"

local PACK = arg[0]:match "^(.*)[/\\]" or "."

--- A wall 6 m high and 2 m ahead, which the character is walking into.
local function before_wall(tags)
  local scene = test.scene { rules = PACK }
  scene:box({ -3, 0, -8 }, { 3, 6, -2 }, tags)
  scene:hold { move = { 0, 1 } }
  return scene
end

local function on_vine()
  local scene = before_wall { "Surface.Vine" }
  scene:run_until(function() return scene.y > 2 end)
  return scene
end

test.case("a ground pound hangs, slams down and tells the host", function()
  local scene = test.scene { rules = PACK, position = { 0, 10, 0 } }
  scene:press "crouch"
  test.near("seconds to the ground", scene:run_until "Body.Grounded", 0.25 + 10 / 20, 0.02)
  test.near("the drop", scene:events("notify")[1].drop, 10)
  test.near("energy", scene.character:stat "energy", 100 - 15)
end)

test.case("on the ground, the buttons still crouch and jump", function()
  local scene = test.scene { rules = PACK }
  scene:run(0.1)
  scene:press("crouch", 0.1)
  test.equal("crouched", scene.character:crouched(), true)
  scene:run(0.5)
  scene:press("jump", 1)
  scene:run(1)
  test.near("the apex", scene.top, 6.5 ^ 2 / (2 * 19.62))
end)

test.case("a vine is climbed at 2 m/s, holds a character at rest, and is mantled at the top", function()
  local scene = on_vine()
  local from = scene.y
  scene:run(0.5)
  scene:hold {}
  scene:run(1)
  test.near("the climb", scene.y - from, 1)
  scene:hold { move = { 0, 1 } }
  scene:run_until "Body.Grounded"
  test.near("the top", scene.y, 6)
end)

test.case("pulling back climbs down, and walks away", function()
  local scene = on_vine()
  scene:hold { move = { 0, -1 } }
  test.near("seconds down", scene:run_until "Body.Grounded", 2 / 2, 0.05)
  scene:run_until(function() return scene.z > 0 end, 1)
end)

test.case("jump leaps off a vine", function()
  local scene = on_vine()
  scene:hold {}
  local from = scene.y
  scene:press "jump"
  scene:run_until "Body.Grounded"
  test.near("the rise", scene.top - from, 4 ^ 2 / (2 * 19.62))
  test.within("the distance from the wall", scene.z + 2, 1, 4)
end)

test.case("a bare wall cannot be climbed", function()
  local scene = before_wall()
  scene:run(2)
  test.near("the highest that it got", scene.top, 0)
end)

test.case("a homing attack meets an enemy that is running, and bounces off it", function()
  local scene = test.scene { rules = PACK, position = { 0, 3, 0 } }
  local enemy = assert(scene.world:spawn { position = { 0, 0, -7 } })
  enemy:add_tag "Team.Enemy"
  enemy:command { move = { 1, 0 } }
  scene:press "homing"
  scene:run_until(function() return scene:events("notify")[1] ~= nil end, 1)
  test.equal("what was hit", scene:events("notify")[1].target, enemy)
  test.near("across", scene.x, (enemy:position()), 0.8)
  test.near("the bounce", select(2, scene.character:velocity()), 8)
end)

test.case("a pole is swung under and over, at arm's length", function()
  local scene = test.scene { rules = PACK, position = { 0, 4, 1 } }
  scene.world:add_spline { points = { { -2, 6, 0 }, { 2, 6, 0 } }, tags = { "Pole" } }
  scene:hold { buttons = { swing = true } }
  scene:run_until(function() return scene.z < -1.3 end, 1)
  scene:run(1.2)
  test.near("the middle of the body at the top", scene.top + 0.9, 6 + 1.4, 0.02)
end)

test.case("cover keeps the back to a wall, and stops at its corner", function()
  local scene = before_wall()
  scene:run(0.3)
  scene:hold { move = { 1, 0 }, buttons = { cover = true } }
  scene:run(3)
  test.near("at the corner", scene.x, 3 - 0.3, 0.04)
  test.near("at the wall", scene.z, -2 + 0.3, 0.02)
  test.near("facing away", math.abs(scene.character:facing()), math.pi)
end)
