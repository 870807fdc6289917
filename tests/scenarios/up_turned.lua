-- Other scenarios pass with their scenes and characters turned, each to another up. One case in four is run, and with
-- LOPE_THOROUGH=1 all are, at every up.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local turn_to = require "support.turned"

local UPS = { { 1, -2, 3 }, { 1, 0, 0 }, { -0.01, 1, 0.02 }, { 0, 0, -1 }, { -5, 1, -2 } }
local SCENARIOS = [[
  action_rpg action_rpg_dashes action_rpg_ladders action_rpg_parkour action_rpg_probe action_rpg_water animation base
  body body_crowds body_kinds collider_filters collider_parents contacts moves platforms presets_platformers
  presets_shooters presets_traversal pushing root_motion scales side_view takeoff view_motions
]]
local THOROUGH, ONE_IN = os.getenv "LOPE_THOROUGH" == "1", 4

--- These give an up of their own, navigate, or measure by more than nine digits or what a client is sent.
local LEFT_OUT = { "gravity_flip", "a gravity flip", "on the ceiling", "on a wall, predictions",
  "a walker climbs", "a very long way" }

local add_case, finish, count, scenario = H.case, H.finish, 0, nil

function H.finish() end

function H.case(name, body)
  for _, words in ipairs(LEFT_OUT) do
    if name:find(words, 1, true) then return end
  end
  count = count + 1
  for i, up in ipairs(UPS) do
    if THOROUGH or count % ONE_IN == 0 and count % #UPS + 1 == i then
      add_case(("%s, up %s: %s"):format(scenario, table.concat(up, ","), name), function()
        turn_to(up)
        body()
      end)
    end
  end
end

turn_to(UPS[1])
for name in SCENARIOS:gmatch "%S+" do
  scenario = name
  dofile(("tests/scenarios/%s.lua"):format(name))
end
finish()
