-- Trips between random places on whole levels, through `lope sim --navigate`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local function navigate(level, trips, ...)
  local run = H.tool("sim", level, "--navigate", "--trips", tostring(trips), ...)
  H.equal("status: " .. run.text, run.status, 0)
  H.within("reached: " .. run.out, tonumber(run.out:match "(%d+) reached"), math.ceil(0.99 * trips), trips)
  H.equal("endless", run.out:find "endless", nil)
  local linked, walking = run.out:match "([%d.]+)%% of pairs of places, and ([%d.]+)%% without"
  return tonumber(linked), tonumber(walking), run.out
end

H.case("the same seed gives the same trips, which can be plotted and replayed", function()
  local plot, recording = H.temp_path "trips.svg", H.temp_path "trips.lope"
  local function run()
    return select(3, navigate("examples/levels/garden.obj", 30, "--plot", plot, "--record", recording))
  end
  H.equal("text", run(), run())
  H.contains("plot", H.read(plot), "30 trips under action_rpg")
  H.equal("replay", H.tool("replay", recording).status, 0)
end)

H.case("the storeys of a house are joined, and trips between them are reached", function()
  local _, walking = navigate(H.shared "levels/box3d_building.obj", 200, "--rules", "base")
  H.within("joined", walking, 80, 100)
end)

H.case("trips on a real level are reached, and links join more of it", function()
  local linked, walking = navigate(H.shared "levels/recast_nav_test.obj", 200)
  H.within("joined", linked, walking + 1, 100)
end)

H.case("a way is found from the very tip of a sliver of the mesh", function()
  local world = H.world_from 'rules.extends "action_rpg"'
  assert(world:load_level(H.shared "levels/recast_undulating.obj"))
  assert(world:build_navmesh())
  math.randomseed(1)
  for _ = 1, 400 do
    local from = { 5051.625 + 0.03 * math.random(), -0.53, 5058.845 + 0.03 * math.random() }
    H.equal("from " .. table.concat(from, " "), world:find_path(from, { 5051.97, 0.81, 5054.54 }) ~= nil, true)
  end
end)

H.case("a drop that is hardly more than a step is walked to its end", function()
  local world = H.world_from 'rules.extends "base" rules.motor { step_height = 0.2 }'
  assert(world:load_level(H.shared "levels/recast_dungeon.obj"))
  assert(world:build_navmesh())
  local task = world:spawn { position = { -15.19, 2.75, -4.56 } }:move_to(W.points(world, { -13.18, 1.6, -4.93 }))
  H.equal("result", W.run(world, task, 5), "reached")
end)

H.case("twenty solid walkers at once share the one stair of a house", function()
  navigate(H.shared "levels/box3d_building.obj", 100, "--solid", "--characters", "20")
end)

H.case("a walker who has come down a short drop is not sent back to its top", function()
  local world = H.world_from 'rules.extends "action_rpg" rules.motor { step_height = 0.2 }'
  assert(world:load_level(H.shared "levels/recast_dungeon.obj"))
  assert(world:build_navmesh())
  local c = H.stand(world, 16.95, 10.2, -43.45)
  H.equal("result", W.run(world, c:move_to(W.points(world, { -13.98, 2.31, -5.18 })), 30), "reached")
end)

H.case("no way leads over a ledge that can be taken from one spot alone", function()
  local world = H.world_from 'rules.extends "action_rpg"'
  assert(world:load_level(H.shared "levels/zdm2.glb"))
  assert(world:build_navmesh())
  local c = H.stand(world, -20.94, 12.38, 5.3)
  H.equal("result", W.run(world, c:move_to(W.points(world, { -29.25, 15.98, 27.15 }))), "unreachable")
end)

H.finish()
