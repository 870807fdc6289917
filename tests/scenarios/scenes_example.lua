-- A character swims, climbs and rides through the example level. CANAL names another export of it.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local LOOP_TICKS = 720

local function open()
  local world = assert(lope.new_world {})
  local scene = assert(world:load_scene(os.getenv "CANAL" or "examples/marked/canal.glb"))
  H.equal("the notes", table.concat(scene:notes(), "\n"), "")
  local spawn = scene:spawns()[1]
  return world, assert(world:spawn { position = spawn.position, yaw = spawn.yaw })
end

--- Heads for a place until it is there, and gives the states that it was in.
local function go(world, c, x, z)
  local seen = {}
  for tick = 1, 900 do
    local at_x, _, at_z = c:position()
    if math.abs(at_x - x) + math.abs(at_z - z) < 0.2 and c:grounded() then
      c:command {}
      world:step(20)
      return table.concat(seen, " ")
    end
    local swims = c:has_tag "Movement.Swim"
    c:command {
      move = { 0, 0.7 }, yaw = math.atan(at_x - x, at_z - z), pitch = swims and 0.5 or 0,
      buttons = { jump = swims and tick % 10 < 5 },
    }
    world:step()
    for _, event in ipairs(H.events(world).state_entered) do seen[#seen + 1] = event.name end
  end
  error(("it did not get to %g, %g, but to %g, %g, %g"):format(x, z, c:position()), 2)
end

local function wait_for(world, seconds)
  world:step((math.floor(seconds * 60) - world:tick()) % LOOP_TICKS)
end

local function height(c) return (select(2, c:position())) end

H.case("from the spawn it swims the canal, climbs the tower and takes the lift down", function()
  local world, c = open()
  H.contains("across", go(world, c, 0, -11.5), "Movement.Swim", "Movement.Parkour")
  go(world, c, -6, -11.5)
  H.contains("up", go(world, c, -6, -15), "UnusualSkills.OnLadder")
  H.near("on the tower", height(c), 5, 0.01)
  wait_for(world, 6)
  go(world, c, -2.5, -15)
  H.equal("the ground", c:ground(), world:find "Lift")
  wait_for(world, 0.5)
  H.near("back down", height(c), 0.2, 0.01)
end)

H.case("it rides the ferry, and climbs to the cabin's roof on the way", function()
  local world, c = open()
  go(world, c, 1.5, 1)
  go(world, c, 7.3, 1)
  wait_for(world, 0)
  go(world, c, 7.3, -0.7)
  wait_for(world, 2.5)
  c:command { move = { 0, 1 } }
  repeat world:step() until c:ground() == world:find "Cabin" or world:tick() % LOOP_TICKS == 420
  c:command {}
  wait_for(world, 7.5)
  H.near("on the roof", height(c), 3, 0.01)
  H.within("at the far bank", select(3, c:position()), -10, -8.4)
end)

H.case("the rink is ice, the belt runs, and the rest is there", function()
  local world, c = open()
  go(world, c, -8, 9)
  H.equal("the ground", c:ground_tags()[1], "Surface.Ice")
  c:teleport(10, 0.1, 11)
  world:step(61)
  H.near("on the belt", select(3, c:position()), 9, 0.05)
  H.equal("the crates", world:find("Crate"):properties().loot .. world:find("Crate.001"):properties().loot, "ropelamp")
  H.near("the zipline", world:splines()[1]:length(), math.sqrt(2 ^ 2 + 20 ^ 2 + 4.8 ^ 2), 1e-5)
  H.near_all("the doorstep", world:objects()[1]:points()[1].position, { -6, 0, -18 }, 1e-5)
  H.equal("the hedge", world:raycast(5, 0.5, -12, 0, 0, -3), nil)
end)

H.finish()
