-- How the sandbox poses a skinned model, with no window: where its hands and feet end up.
package.path = "tests/scenarios/?.lua;app/playtest/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"
local rigs = require "support.rigs"

local notes = {}
package.loaded["model.skin"] = { new = function() return { height = 1.8 } end }
package.loaded.notices = { say = function(_, text) notes[#notes + 1] = text end }

local Model = require "model.model"
local Puppet = require "model.puppet"
local vector = require "vector"

local ANKLE_METRES = 0.08
local robot = rigs.robot()

--- A hero whose `at(limb)` is a wrist's or an ankle's place in the world.
local function posed(build, options)
  local hero, model = Hero.new(60, build), Model.new(options or { model = robot })
  local puppet = Puppet.new(hero.c, model)
  function hero.each_tick() puppet:update(1 / 60) end
  function hero.at(limb) return vector.out_of(vector.frame_of(puppet.character), puppet.posture:at(limb.tip)) end
  return hero, model.skeleton
end

H.case("a planted foot stays put at any speed, forward, sideways and backward", function()
  for _, command in ipairs {
    Hero.ahead "walk", Hero.ahead(), Hero.ahead "sprint", Hero.back "aim",
    { move = { 1, 0 }, buttons = { aim = true } },
  } do
    local hero, skeleton = posed()
    hero:run(1, command)
    local slid, planted, before = 0, 0, hero.at(skeleton.legs[1])
    for _ = 1, 60 do
      hero:tick(command)
      local now = hero.at(skeleton.legs[1])
      if math.max(now[2], before[2]) < ANKLE_METRES + 0.004 then
        slid, planted = slid + vector.length(vector.sub(now, before)), planted + 1
      end
      before = now
    end
    H.within("ticks planted", planted, 8, 40)
    H.within("the share that it slid", slid / (hero:speed() * planted / 60), 0, 0.1)
  end
end)

H.case("standing across a slope or a step, each foot is on its own ground", function()
  for _, build in ipairs {
    function(world) H.quad(world, { -9, 0, -4 }, { 9, 0, -4 }, { 9, 4, 4 }, { -9, 4, 4 }) end,
    function(world) H.box(world, -9, 0, -9, 9, 1.8, 9) H.box(world, -9, 0, 0, 9, 2, 9) end,
  } do
    local hero, skeleton = posed(build)
    hero.c:teleport(0, 2.2, 0)
    hero:run(1)
    for _, leg in ipairs(skeleton.legs) do
      H.near("above the ground", hero.world:raycast(hero.at(leg), { 0, -1, 0 }), ANKLE_METRES, 0.01)
    end
  end
end)

H.case("the hands stay on a ledge while the body goes up past it", function()
  local hero, skeleton = posed(function(world) H.box(world, 1, 0, -3, 5, 2.4, 3) end)
  hero:run(0.5, Hero.ahead())
  hero:press_jump()
  hero:run_until(function() return hero.y > 0.7 end)
  while hero.y < 2 do
    for _, arm in ipairs(skeleton.arms) do
      H.near_all("a wrist", { table.unpack(hero.at(arm), 1, 2) }, { 0.97, 2.435 }, 0.03)
    end
    hero:tick()
  end
end)

H.case("a climber who holds still has every limb on a rung", function()
  local hero, skeleton = posed(function(world) Hero.tower(world, 8) end)
  for _ = 1, 4 do
    hero:run(0.87, Hero.ahead())
    hero:run(0.3)
    for side = 1, 2 do
      local wrist, ankle = hero.at(skeleton.arms[side]), hero.at(skeleton.legs[side])
      H.near_all("a hand", { wrist[1], (wrist[2] + 0.07 + 0.15) % 0.3 }, { 1.905, 0.15 }, 0.02)
      H.near_all("a foot", { ankle[1], (ankle[2] - ANKLE_METRES + 0.15) % 0.3 }, { 1.86, 0.15 }, 0.02)
    end
  end
end)

H.case("a clip that the model lacks falls back with one note, and a game's table comes first", function()
  notes = {}
  local hero = posed()
  hero:run(1, Hero.ahead "sprint")
  H.equal("notes", table.concat(notes, "; "), '"Run" stands in for "sprint"')
  local model = Model.new { model = robot, clips = H.temp_file("clips.lua", 'return { jog = "Turn" }') }
  H.equal("the jog", model:find("jog", "idle").clip.name, "Turn")
  local result = H.tool("play", "--model", robot, "--clips", H.temp_file("clips.lua", 'return { jog = "Trot" }'))
  H.contains("a mistake", result.err, '"Trot", which the model lacks', "Idle, Walk, Run")
end)

H.finish()
