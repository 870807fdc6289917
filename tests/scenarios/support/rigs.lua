-- Characters for the tests of `lope bake` and of the sandbox's models.
package.path = "examples/robot/?.lua;" .. package.path
local H = require "support.harness"
local glb = require "glb"
local robot = require "robot"

local rigs = {}

rigs.SHARED = { "models/quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "models/kaykit/Knight.glb" }

--- Writes the robot, and gives its path. `change` may edit its joints and clips, and `edit` its glTF document.
function rigs.robot(change, edit)
  local rig = robot()
  if change then change(rig) end
  return H.temp_file("robot.glb", glb(rig, edit))
end

--- Bakes a model into a new folder. Gives the clips, loaded with no globals at all, and the folder.
function rigs.bake(path, ...)
  local folder = H.temp_folder()
  local result = H.tool("bake", path, "--out", folder .. "/clips.lua", ...)
  H.equal("the status of: " .. result.text, result.status, 0)
  return assert(loadfile(folder .. "/clips.lua", "t", {}))(), folder
end

return rigs
