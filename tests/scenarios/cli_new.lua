-- `lope new`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local function top_speed(rules)
  local world = assert(lope.new_world { rules = rules })
  world:add_box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 } }
  local hero = assert(world:spawn {})
  hero:command { move = { 0, 1 } }
  world:step(120)
  return hero:planar_speed(), hero
end

H.case("a new pack moves as its parent does, and all that its comments suggest works", function()
  for parent, speed in pairs { action_rpg = 5, base = 4 } do
    local folder = H.temp_folder {} .. "/deep/mygame"
    H.contains("advice", H.tool("new", folder, "--extends", parent).out, "lope play --rules " .. folder)
    H.near("as it is", top_speed(folder), speed, 1e-4)
    local file = folder .. "/init.lua"
    H.write(file, (H.read(file):gsub("\n%-%- rules%.", "\nrules."):gsub("\n%-%-%[=%[", "\n---[=[")))
    local edited, hero = top_speed(folder)
    H.near("edited", edited, 9, 1e-4)
    H.equal("glide", select(2, hero:button_states "glide")[1], "Movement.Glide")
    H.contains("settings", H.read(folder .. "/.luarc.json"), '"workspace.library": [".lope"]')
    H.equal("definitions", H.read(folder .. "/.lope/rules.lua"), H.read "lua/types/rules.lua")
  end
end)

H.case("a pack may extend another folder", function()
  local folder = H.temp_folder {}
  H.tool("new", folder .. "/first", "--extends", "base")
  H.equal("status", H.tool("new", folder .. "/more/second", "--extends", folder .. "/first").status, 0)
  H.contains("the way", H.read(folder .. "/more/second/init.lua"), 'rules.extends "../../first"')
  H.near("speed", top_speed(folder .. "/more/second"), 4, 1e-4)
end)

H.case("nothing is overwritten, and a wrong parent makes nothing", function()
  local folder = H.temp_folder { ["init.lua"] = "mine" }
  H.contains("refusal", H.tool("new", folder).err, "exists already")
  H.equal("kept", H.read(folder .. "/init.lua"), "mine")
  H.contains("typo", H.tool("new", folder .. "/other", "--extends", "action_rgp").err, "action_rpg")
  H.equal("made", io.open(folder .. "/other"), nil)
end)

H.finish()
