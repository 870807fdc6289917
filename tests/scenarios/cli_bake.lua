-- `lope bake`, and the file that it writes in a pack.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local rigs = require "support.rigs"

local function only(...)
  local wanted = table.concat({ ... }, " ")
  return function(rig)
    for i = #rig.clips, 1, -1 do
      if not wanted:find(rig.clips[i].name) then table.remove(rig.clips, i) end
    end
  end
end

local function world_with(folder, clip, rate)
  H.write(folder .. "/init.lua", ([[local rules = require "lope.rules"
    rules.extends "base"
    rules.motor { facing = "movement" }
    local clips = require "clips"
    rules.state "Act" { motion = rules.root_motion { clip = clips[%q] } }]]):format(clip))
  return lope.new_world { rules = folder, tick_rate = rate }
end

--- Where a clip leaves a body that starts at the origin: x, y, z and its facing.
local function play(world)
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  assert(c:request "Act")
  while c:state() do world:step() end
  local x, y, z = c:position()
  return { x, y, z, c:facing() }
end

H.case("it measures each clip's length, travel, turn, footfalls and speed", function()
  local clips = rigs.bake(rigs.robot())
  H.near_all("Lunge", { clips.Lunge.seconds, clips.Lunge.distance, clips.Lunge.speed }, { 0.8, 2, 2.5 }, 1e-3)
  H.near_all("Turn", { clips.Turn.distance, clips.Turn.turn_deg, clips.Turn.direction_deg }, { 2 ^ 0.5, 90, 45 }, 0.01)
  H.near_all("Idle", { clips.Idle.distance, clips.Idle.speed, #clips.Idle.footfalls }, { 0, 0, 0 }, 0)
  H.equal("a lunge loops", clips.Lunge.loops, false)
  for name, speed in pairs { Walk = 1.4, Run = 4.5 } do
    local clip = clips[name]
    H.near_all(name, { clip.distance, clip.speed, clip.direction_deg }, { 0, speed, 0 }, 0.02)
    H.equal("it loops", clip.loops, true)
    H.equal("its footfalls", H.names(clip.footfalls), "right left")
    H.near_all("their times", { clip.footfalls[1].at, clip.footfalls[2].at }, { clip.seconds / 2, clip.seconds }, 0.03)
  end
end)

H.case("a baked clip moves and turns the body as it does the root, at every tick rate", function()
  local _, folder = rigs.bake(rigs.robot(only("Lunge", "Turn")))
  for _, rate in ipairs { 10, 37, 60, 250 } do
    H.near_all("Lunge", play(assert(world_with(folder, "Lunge", rate))), { 0, 0, -2, 0 }, 1e-3)
    H.near_all("Turn", play(assert(world_with(folder, "Turn", rate))), { -1, 0, -1, math.pi / 2 }, 1e-3)
  end
end)

H.case("baking again changes a running world's pack, but never replaces another file", function()
  local model = rigs.robot(only "Lunge")
  local _, folder = rigs.bake(model)
  local world = assert(world_with(folder, "Lunge"))
  H.equal("status", H.tool("bake", model, "--out", folder .. "/clips.lua", "--scale", "2").status, 0)
  assert(world:reload())
  H.near_all("twice as far", play(world), { 0, 0, -4, 0 }, 1e-3)
  H.contains("a slip", H.tool("bake", model, "--out", folder .. "/init.lua").err, "was left as it is")
  assert(world:reload())
end)

H.case("a rig may face any way, be in centimetres under its armature, and have cubic keys or nameless feet", function()
  local clips = rigs.bake(rigs.robot(only("Turn", "Walk"), function(file)
    file.nodes[#file.nodes + 1] = {
      children = { 0 }, rotation = { 0, 0.5 ^ 0.5, 0, 0.5 ^ 0.5 }, scale = { 0.01, 0.01, 0.01 },
    }
    file.scenes[1].nodes[1] = #file.nodes - 1
  end), "--scale", "100")
  H.near_all("turned", clips.Turn.path[#clips.Turn.path], { -1, 0, -1, 90 }, 1e-3)
  H.near_all("its walk", { clips.Walk.speed, clips.Walk.direction_deg }, { 1.4, 0 }, 0.02)

  clips = rigs.bake(rigs.robot(only "Walk", function(file)
    for index, node in ipairs(file.nodes) do node.name = "Bone" .. index end
  end))
  H.near("by its lowest joints", clips.Walk.speed, 1.4, 0.02)

  -- Six places are two cubic keys: from 0 to 3 m, leaving at 8 m/s. Half way, that is 3 / 2 + 8 / 6 / 8.
  local values = { 0, 0, 8, 0, 3, 0 }
  clips = rigs.bake(rigs.robot(function(rig)
    rig.clips = { { name = "Ease", seconds = 1 / 6, pose = function(share)
      return { root = { at = { 0, 0, values[math.floor(share * 5 + 1.5)] } } }
    end } }
  end, function(file)
    local animation = file.animations[1]
    local sampler, times = animation.samplers[1], file.accessors[animation.samplers[1].input + 1]
    animation.channels, sampler.interpolation = { animation.channels[1] }, "CUBICSPLINE"
    times.count, file.bufferViews[times.bufferView + 1].byteStride = 2, 20
  end))
  H.near_all("cubic", { clips.Ease.distance, clips.Ease.path[6][3] }, { 3, -1.5 - 1 / 6 }, 1e-3)
end)

H.case("it says when a rig faces along no axis", function()
  local function report(degrees)
    return H.tool("bake", rigs.robot(only "Walk", function(file)
      local half = math.rad(degrees) / 2
      file.nodes[#file.nodes + 1] = { children = { 0 }, rotation = { 0, math.sin(half), 0, math.cos(half) } }
      file.scenes[1].nodes[1] = #file.nodes - 1
    end)).out
  end
  H.contains("askew", report(130), "turned 40 degrees from the nearest axis")
  H.equal("a quarter turn", report(90):find "nearest axis", nil)
end)

H.case("hips that carry the travel are the root, without their bob or sway", function()
  local clips = rigs.bake(rigs.robot(function(rig)
    only("Idle", "Lunge")(rig)
    local pose_at = rig.clips[2].pose
    rig.clips[2].pose = function(share)
      local pose = pose_at(share)
      pose.hips.at[3], pose.root = pose.root.at[3], nil
      return pose
    end
  end, function(file) file.nodes[1].name = "_rootJoint" end))
  H.near_all("level", clips.Lunge.path[#clips.Lunge.path], { 0, 0, -2, 0 }, 1e-3)
  H.equal("an idle's path", clips.Idle.path, nil)
end)

H.case("names with quotes, accents and line breaks stay text, and twins are told apart", function()
  local names = { 'Ré "sprint" \\ ]]', "a\n} os.exit() --", "end", "end" }
  local clips, folder = rigs.bake(rigs.robot(function(rig)
    for i, name in ipairs(names) do rig.clips[i] = { name = name, seconds = 0.1, pose = rig.clips[5].pose } end
    rig.clips[5], rig.clips[6] = nil, nil
  end, function(file) file.nodes[1].name = "\nerror 'root'" end))
  for _, name in ipairs { names[1], names[2], "end", "end_4" } do H.near(name, clips[name].distance, 2, 1e-3) end
  H.near("in a pack", play(assert(world_with(folder, names[1])))[3], -2, 1e-3)
end)

H.case("what is missing is named, with what there is", function()
  local function refusal(model, ...)
    local result = H.tool("bake", model, ...)
    H.equal("status", result.status, 1)
    return result.err
  end
  H.contains("no clips", refusal(rigs.robot(only "")), "has no clips", "root, hips, spine")
  local function skinless(file) file.skins, file.nodes[#file.nodes].skin = nil, nil end
  H.contains("no skin", refusal(rigs.robot(only "Fall", skinless)), "has no skin", "body", "Fall")
  local twins = rigs.robot(function(rig)
    only "Lunge"(rig)
    rig.joints[#rig.joints + 1] = { name = "cart", at = { 0, 0, 0 } }
  end, function(file) file.nodes[1].name = "knight" end)
  H.contains("two roots", refusal(twins), "--root", "knight, cart")
  H.contains("no such root", refusal(twins, "--root", "night"), 'no joint "night"', "knight, hips")
  H.contains("a level", refusal "examples/levels/garden.obj", "must be a glTF file")
  H.contains("a joint too many", refusal(rigs.robot(only "Fall", function(file) file.skins[1].joints = { 0 } end)),
    "one of the joints is")
  H.contains("too large", refusal(rigs.robot(only "Fall", function(file)
    local positions = file.accessors[file.meshes[1].primitives[1].attributes.POSITION + 1]
    positions.bufferView, positions.count = nil, 20000000
  end)), "at most 50000000 numbers")
  local _, folder = rigs.bake(twins, "--root", "knight")
  H.contains("no such clip", select(2, world_with(folder, "Lung")), "init.lua:5", 'no clip "Lung"', "it has: Lunge")
end)

H.case("the shared rigs' clips move the body as far as their makers say", function()
  local _, folder = rigs.bake(H.shared(rigs.SHARED[1]))
  H.near_all("the roll", play(assert(world_with(folder, "Roll_RM", 10))), { 0, 0, -4.99, 0 }, 0.01)
  H.near_all("the attack", play(assert(world_with(folder, "Sword_Attack_RM"))), { 0, 0, -1.5, 0 }, 0.01)
  _, folder = rigs.bake(H.shared(rigs.SHARED[2]))
  H.near_all("to the left", play(assert(world_with(folder, "Dodge_Left"))), { -0.5, 0, 0, 0 }, 0.01)
  H.near_all("backward", play(assert(world_with(folder, "Dodge_Backward"))), { 0, 0, 0.65, 0 }, 0.01)
end)

H.finish()
