-- Trips between random places on whole levels, through `lope sim --navigate`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
require "support.ways"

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

H.case("twenty solid walkers at once share the one stair of a house", function()
  navigate(H.shared "levels/box3d_building.obj", 100, "--solid", "--characters", "20")
end)

H.finish()
