-- Reading back what a world holds, and debug drawing.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

--- A hero on a floor, 0.5 m from a box ahead (towards -Z) that is `height` high and `depth` deep.
local function before_box(height, depth)
  local world = assert(lope.new_world {})
  world:add_box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 } }
  world:add_box { center = { 0, height / 2, -0.8 - depth / 2 }, size = { 4, height, depth } }
  local hero = assert(world:spawn {})
  world:step(2)
  return hero, world
end

local function only(shapes, kind)
  local found = {}
  for _, shape in ipairs(shapes) do found[#found + 1] = shape.kind == kind and shape or nil end
  return found
end

H.case("a world lists its handles, and volumes and ladders describe themselves", function()
  local world = assert(lope.new_world {})
  local first, second = world:add_box {}, world:add_box {}
  local volume = world:add_volume { center = { 1, 2, 3 }, size = { 4, 5, 6 }, gait = "Walk", tags = { "Status" } }
  local ladder = world:add_ladder { position = { 7, 8, 9 }, height = 2.5, yaw = 1 }
  local hero = world:spawn {}
  first:remove()
  local held = { colliders = second, volumes = volume, ladders = ladder, characters = hero }
  held.objects = world:add_object {}
  for list, handle in pairs(held) do
    H.equal(list, #world[list](world), 1)
    H.equal(list, world[list](world)[1], handle)
  end
  local box, rungs = world:add_volume(volume:info()):info(), world:add_ladder(ladder:info()):info()
  H.near_all("center", box.center, { 1, 2, 3 }, 0)
  H.near_all("size", box.size, { 4, 5, 6 }, 0)
  H.equal("the rest", ("%s %s %s"):format(box.water, box.gait, box.tags[1]), "false Walk Status")
  H.near_all("ladder", { rungs.position[3], rungs.height, rungs.yaw, rungs.width }, { 9, 2.5, 1, 0.8 }, 0)
  volume:remove()
  H.raises("a removed volume", function() volume:info() end, "removed")
end)

H.case("a button tells its states in the pack's order", function()
  local hero = before_box(1, 1)
  local press, hold = hero:button_states "jump"
  H.equal("press", table.concat(press, " "), "Movement.Parkour Movement.Jump Movement.LetGo")
  H.equal("hold", #hold, 0)
  H.equal("aim", select(2, hero:button_states "aim")[1], "Stance.Aiming")
  H.raises("a typo", function() hero:button_states "jmup" end, "jump")
end)

H.case("contacts are drawn on the floor and on the wall", function()
  local hero, world = before_box(9, 1)
  H.equal("on the floor alone", #only(hero:debug_draw "contacts", "point"), 1)
  hero:command { move = { 0, 1 } }
  world:step(30)
  local normals = only(hero:debug_draw "contacts", "line")
  table.sort(normals, function(a, b) return a.from[2] < b.from[2] end)
  H.near_all("floor", { normals[1].from[2], normals[1].to[2] }, { 0, 0.4 }, 1e-3)
  H.near_all("wall", { normals[2].from[3], normals[2].to[3] }, { -0.8, -0.4 }, 1e-3)
  H.contains("verdict", hero:debug_draw("verdict")[1].text, "no ledge within 4 m up")
end)

H.case("the probe, the verdict and the path are those of the press that follows", function()
  local hero, world = before_box(1, 0.3)
  H.near_all("front ledge", only(hero:debug_draw "probe", "point")[1].from, { 0, 1, -0.8 }, 0.01)
  H.equal("measure", only(hero:debug_draw "probe", "label")[1].text, "1.00 m high, 0.30 m deep")
  H.equal("verdict", hero:debug_draw("verdict")[1].text, 'Hurdle, by row "HurdleStanding", in 0.90 s')
  local landing = only(hero:debug_draw "traversal", "point")[2].from
  assert(hero:request "Movement.Parkour")
  world:step(20)
  H.near_all("in progress", only(hero:debug_draw "traversal", "point")[2].from, landing, 1e-4)
  while hero:state() do world:step() end
  H.near_all("landed", { hero:position() }, landing, 0.01)
  H.equal("nothing ahead", #hero:debug_draw "traversal", 0)
  H.raises("a typo", function() hero:debug_draw "prob" end, "probe")
end)

H.case("a ledge that no row takes is explained", function()
  H.contains("verdict", before_box(3, 2):debug_draw("verdict")[1].text, "matches no row", "ClimbStanding: height is 3")
end)

H.case("drawing on every tick changes no result", function()
  local function run(drawing)
    local world = assert(lope.new_world {})
    require("course").build(world)
    local hero = assert(world:spawn { position = { 21, 0, 0 } })
    for tick = 1, 600 do
      hero:command { move = { 0, 1 }, yaw = -math.pi / 2, buttons = { jump = tick % 25 == 0 } }
      world:step()
      if drawing then H.within("shapes", #hero:debug_draw(), 69, 160) end
    end
    return world:hash() .. world:counters().rule_calls
  end
  H.equal("hash", run(true), run(false))
end)

H.finish()
