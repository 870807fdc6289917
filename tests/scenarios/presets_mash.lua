-- Random buttons under each preset, all over the course and a real level. LOPE_SEED picks another run.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local course = require "course"
local lope = require "lope"

local SECONDS, CALM_SECONDS, FALLEN_METRES = 25, 6, 30

-- Each preset, with the states that a run must reach.
local PRESETS = {
  arena_shooter = { "Movement.Jump" },
  competitive_shooter = { "Movement.Jump" },
  surf = { "Movement.Jump" },
  retro_platformer = { "Movement.Jump", "Movement.Skid" },
  modern_platformer = { "Movement.DoubleJump", "Movement.WallSlide", "Movement.WallJump", "Movement.Dash" },
  traversal_adventure = { "Movement.LedgeHang", "Movement.WallRun", "Movement.Slide", "Movement.Grapple" },
}

-- What may last with no input at all.
local RESTING = { "Movement.Swim", "UnusualSkills.OnLadder", "Effects.HeadUnderWater", "Effects.Suffocating" }

local function mash(player, rate)
  local command = player.command
  if math.random() < 1.5 / rate then command.move = { math.random(-1, 1), math.random(-1, 3) > 0 and 1 or -1 } end
  if math.random() < 1 / rate then command.yaw, command.pitch = command.yaw + math.random() * 2 - 1, math.random() end
  for _, button in ipairs(player.c:buttons()) do
    local eager = button == "sprint" and not command.buttons[button] or button == "jump" or
      button ~= "sprint" and command.buttons[button]
    if math.random() < (eager and 3 or 0.5) / rate then command.buttons[button] = not command.buttons[button] end
  end
  player.c:command(command)
end

local function step(world, players, seen)
  world:step()
  for _, event in ipairs(world:events()) do
    if event.type == "script_error" then error(event.message, 0) end
    if event.type == "stuck" then error(("stuck at %.2f %.2f %.2f"):format(event.character:position()), 0) end
    if event.type == "state_entered" then seen[event.name] = true end
  end
  for _, player in ipairs(players) do
    local _, y = player.c:position()
    if y < player.start.position[2] - FALLEN_METRES then
      player.c:teleport(player.start.position)
      player.c:set_velocity(0, 0, 0)
    end
    H.within("speed", player.c:planar_speed(), 0, 60)
  end
end

--- Mashes, lets go, and checks that every state has ended. Gives the states that were reached.
local function play(world, starts)
  local players, seen, rate = {}, {}, world:tick_rate()
  for i, start in ipairs(starts) do
    players[i] = { c = world:spawn(start), start = start, command = { move = { 0, 1 }, yaw = start.yaw, buttons = {} } }
  end
  for tick = 1, SECONDS * rate do
    for _, player in ipairs(players) do
      mash(player, rate)
      if tick % (2 * rate) == 0 and player.c:stats()[1] then player.c:set_stat("energy", 100) end
    end
    step(world, players, seen)
  end
  for tick = 1, CALM_SECONDS * rate do
    for _, player in ipairs(players) do player.c:command { buttons = { crouch = tick < 4 * rate } } end
    step(world, players, seen)
  end
  for _, player in ipairs(players) do
    for _, state in ipairs(player.c:states()) do
      local rests = state == "Movement.Crouch" and player.c:crouched()
      for _, name in ipairs(RESTING) do rests = rests or name == state end
      if not rests then error(("still in %s at %.2f %.2f %.2f"):format(state, player.c:position()), 0) end
    end
  end
  return seen
end

local function seeded_world(pack, rate)
  math.randomseed(tonumber(os.getenv "LOPE_SEED") or 1)
  return assert(lope.new_world { rules = pack, tick_rate = rate })
end

for pack, wanted in pairs(PRESETS) do
  H.case(("random buttons on the course under %s raise no error and leave no state behind"):format(pack), function()
    local world <close>, starts = seeded_world(pack, 60), {}
    course.build(world)
    for _, part in ipairs(course.parts) do starts[#starts + 1] = part.start end
    local seen = play(world, starts)
    for _, state in ipairs(wanted) do H.equal(state .. " was reached", seen[state], true) end
  end)
end

H.case("traversal_adventure's moves all happen on a deathmatch map, and all end", function()
  local path = H.shared "levels/zdm2.glb"
  local world <close>, starts = seeded_world("traversal_adventure", 60), {}
  local faces = require("commands.level.faces").of(world, assert(world:load_level(path)))
  for i, place in ipairs(require("commands.level.places").find(world, faces, { radius = 0.3, height = 1.8 }, 24)) do
    starts[i] = { position = place, yaw = i }
  end
  local seen = play(world, starts)
  for _, state in ipairs(PRESETS.traversal_adventure) do H.equal(state .. " was reached", seen[state], true) end
end)

H.finish()
