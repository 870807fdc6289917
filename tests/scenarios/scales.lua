-- Scales of the gait's figures, and drifts.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local R = require "support.rule"
local lope = require "lope"

local AHEAD = { move = { 0, 1 } }

local function standing(more, changes)
  local world = H.world(changes, more)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

local function jump(world, c) return H.drive(world, c, 200, { buttons = { jump = true } }) end

H.case("the scales of active states stack, under every gait, and call no Lua", function()
  local world, c = standing [[
    rules.state "Slow" { scales = { speed = 0.5 } }
    rules.state "Slower" { scales = { speed = 0.25 } }]]
  assert(c:request "Slow")
  H.near("slow", H.drive(world, c, 60, AHEAD).across, 2, 1e-3)
  assert(c:request "Slower")
  H.near("both", H.drive(world, c, 60, AHEAD).across, 0.5, 1e-3)
  H.near("crouched", H.drive(world, c, 60, { move = { 0, 1 }, buttons = { crouch = true } }).across, 0.25, 1e-3)
  c:cancel "Slow"
  c:cancel "Slower"
  H.drive(world, c, 5)
  H.near("neither", H.drive(world, c, 60, AHEAD).across, 4, 1e-3)
  H.equal("calls", world:counters().rule_calls, 0)
end)

H.case_at_rates("acceleration and braking are scaled apart", function(rate)
  local world, c = standing([[
    rules.gait "Run" { acceleration = 40, braking = 40 }
    rules.state "Ice" { auto = true, scales = { acceleration = 0.1, braking = 0.05 } }]], { tick_rate = rate })
  H.near("to 4 m/s at 4 m/s²", H.drive(world, c, rate, AHEAD).across, 2, 0.01)
  H.near("to rest at 2 m/s²", H.drive(world, c, 3 * rate).across, 4, 0.01)
end)

H.case("jump speed, gravity and steering in the air are scaled, and a state's scales reach its own launch", function()
  local world, c = standing 'rules.state "Leap" { launch = true, scales = { jump_speed = 2 }, duration = 0.1 }'
  c:set_scales("moon", { gravity = 0.5 })
  H.near("half the gravity", jump(world, c).top, 2.45, 0.01)
  c:set_scales("moon", { jump_speed = 0.5 })
  H.drive(world, c, 1)
  H.near("replaced by half the speed", jump(world, c).top, 1.225 / 4, 0.01)
  c:set_scales("moon", { air_acceleration = 0.25 })
  assert(c:request "Leap")
  local run = H.drive(world, c, 60, AHEAD)
  H.near("twice the speed", run.top, 4.9, 0.01)
  H.near("a second at 2 m/s²", run.across, 1, 0.01)
end)

H.case("friction scaled to nothing keeps the shooters' model, and the speed", function()
  local world = assert(lope.new_world { rules = "arena_shooter" })
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  c:set_scales("ice", { friction = 0 })
  c:set_velocity(3, 0, 0)
  H.near("metres", H.drive(world, c, 60).dx, 3, 1e-3)
end)

H.case("named scales stack with each other and with speed modifiers, expire, and are removed by nil", function()
  local world, c = standing()
  c:set_scales("haste", { speed = 2 }, 1)
  c:set_scales("boots", { speed = 1.5 })
  c:set_speed_modifier("load", 0.5)
  H.near("all", H.drive(world, c, 60, AHEAD).across, 6, 1e-3)
  H.near("haste is over", H.drive(world, c, 60, AHEAD).across, 3, 1e-3)
  c:set_scales "load"
  c:set_scales("boots", nil)
  c:set_scales("brief", { speed = 9 }, 0)
  H.near("none", H.drive(world, c, 60, AHEAD).across, 4, 1e-3)
end)

H.case("declaring a state again changes only the scales that are given, at once", function()
  local source = H.reference() .. 'rules.state "Mud" { auto = true, scales = { speed = 0.5, jump_speed = 0.5 } }'
  local world = H.world_from(source)
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  assert(H.reload(world, source .. ' rules.state "Mud" { scales = { speed = 0.25 } }'))
  H.near("the new speed", H.drive(world, c, 60, AHEAD).across, 1, 1e-3)
  H.near("the old jump", jump(world, c).top, 1.225 / 4, 0.01)
end)

H.case("a misspelt or impossible scale is refused with its place, and changes nothing", function()
  H.contains("declared", H.refusal 'rules.state "X" { scales = { sped = 2 } }', "pack.lua:1:", '"speed"?')
  H.contains("negative", H.refusal(H.reference() .. 'rules.state "X" { scales = { gravity = -1 } }'), "scales.gravity")
  H.contains("in a rule", R.fails '\nc:set_scales("x", { brakeing = 2 })', "pack.lua:2:", '"braking"?')
  H.contains("its type", R.fails 'c:set_scales("x", { speed = true })', "speed must be a finite number")
  local _, c = standing()
  local hash = c:hash()
  H.raises("by the host", function() c:set_scales("x", { speed = 2, gravty = 2 }) end, '"gravity"?')
  H.raises("too large", function() c:set_scales("x", { speed = 2, gravity = 1001 }) end, "gravity is 1001")
  H.raises("NaN", function() c:set_drift("x", 0 / 0, 0, 0) end, "velocity")
  H.raises("too fast", function() c:set_drift("x", 2e4, 0, 0) end, "at most 10000")
  H.equal("the hash", c:hash(), hash)
end)

H.case("scales and drifts that do not fit are refused whole, until the pack makes room", function()
  local world, c = standing()
  c:set_scales("all",
    { speed = 2, acceleration = 2, braking = 2, friction = 2, air_acceleration = 2, jump_speed = 2, gravity = 2 })
  local hash = c:hash()
  H.raises("a drift of three numbers", function() c:set_drift("wind", 1, 2, 3) end, '"wind"', "spare_timers")
  H.equal("the hash", c:hash(), hash)
  assert(H.reload(world, H.reference() .. "rules.motor { spare_timers = 10 }"))
  c:set_drift("wind", 1, 2, 3)
end)

H.case_at_rates("drifts add up, are no part of the velocity, and end on time", function(rate)
  local world, c = standing(nil, { tick_rate = rate })
  c:set_drift("wind", 2, 0, 0)
  c:set_drift("gust", { 1, 0, 1 }, 0.5)
  local run = H.drive(world, c, rate, AHEAD)
  H.near_all("the way", { run.dx, run.dy, run.dz }, { 2.5, 0, -3.5 }, 1e-3)
  H.near_all("velocity", { c:velocity() }, { 0, 0, -4 }, 1e-4)
  H.equal("ticks in the air", run.airborne, 0)
  c:set_drift "wind"
  H.near("removed", H.drive(world, c, rate).across, 0, 1e-4)
end)

H.case("a drift is added to a dash, a fall, flight and a rule's own motion", function()
  local world, c = standing [[
    rules.state "Dash" { motion = rules.root_motion { distance = 4, seconds = 0.5 } }
    rules.state "Hover" { motion = function(c) c.velocity = c.up end }]]
  c:set_drift("wind", 2, 0, 0)
  assert(c:request "Dash")
  local dash = H.drive(world, c, 30)
  H.near_all("the dash", { dash.dx, dash.dz }, { 1, -4 }, 1e-3)
  for _, state in ipairs { "Movement.Jump", "Movement.Fly", "Hover" } do
    assert(c:request(state))
    H.near(state, H.drive(world, c, 15).dx, 0.5, 1e-3)
    c:cancel(state)
  end
end)

H.case("a drift is stopped by a wall, climbs stairs, lifts off the ground and does not press into it", function()
  local world, c = standing()
  H.stairs(world, 0.2, 0.4)
  H.box(world, 10, 0, -40, 11, 9, 40)
  c:teleport(-1, 0, 0)
  c:set_drift("wind", 6, -5, 0)
  local run = H.drive(world, c, 180)
  H.near_all("at the wall", { run.x, run.y }, { 9.69, 2 }, 0.011)
  H.near_all("with no speed stored", { c:velocity() }, { 0, 0, 0 }, 1e-4)
  c:set_drift("wind", 0, 10, 0)
  H.near("a geyser of 10 m/s lifts for a tick, then by v²/2g", H.drive(world, c, 50).top - 2, 10 / 60 + 2.5, 0.01)
end)

H.case("a downdraft lands a body that is still rising", function()
  local world, c = standing()
  assert(c:request "Movement.Jump")
  H.drive(world, c, 3)
  c:set_drift("down", 0, -30, 0)
  local run = H.drive(world, c, 30)
  H.equal("landings", run.count.landed, 1)
  H.equal("grounded", c:grounded(), true)
end)

H.case("a volume's drift is in its own frame, adds to those that differ, and calls no Lua", function()
  local world, c = standing()
  local quarter = { 0, math.sqrt(0.5), 0, math.sqrt(0.5) }
  local river = world:add_volume { size = { 40, 4, 40 }, drift = { 0, 0, -2 }, rotation = quarter }
  world:add_volume { radius = 20, drift = { 0, 0, 1 } }
  world:step()
  local run = H.drive(world, c, 60)
  H.near_all("both", { run.dx, run.dz }, { -2, 1 }, 1e-4)
  H.near_all("its info", river:info().drift, { 0, 0, -2 }, 0)
  river:remove()
  world:add_volume { radius = 20, drift = { -1, 0, 0 }, rotation = quarter }
  world:step()
  H.near("two that are equal in the world", H.drive(world, c, 60).dz, 1, 1e-4)
  for i = 1, 38 do world:add_volume { radius = 20, drift = { 0, 0, (i % 19 + 1) / 100 } } end
  world:step()
  H.near("twenty at once, each twice", H.drive(world, c, 60).dz, 2.9, 1e-4)
  H.equal("calls", world:counters().rule_calls, 0)
  H.raises("too fast", function() world:add_volume { drift = { 0, 2e4, 0 } } end, "drift")
end)

H.case("a drift carries a climber along a ladder, and never off it", function()
  for _, side_view in ipairs { false, true } do
    local world = H.world_from(('rules.extends "action_rpg" rules.motor { side_view = %s }'):format(side_view))
    H.floor(world)
    world:add_ladder { position = { 0, 0, -0.4 }, height = 9 }
    local c = H.stand(world, 0, 0, 0)
    H.drive(world, c, 60, { move = { 0, 1 } })
    c:set_drift("gale", 8, 2, 8)
    local run = H.drive(world, c, 60)
    H.near_all("holding on", { run.dx, run.dy, run.dz }, { 0, 2, 0 }, 1e-4)
    H.near("climbing", H.drive(world, c, 60, { move = { 0, 1 } }).dy, 3.5, 1e-4)
  end
end)

H.case("a mantle keeps to its path against a drift", function()
  local world = assert(lope.new_world {})
  H.floor(world)
  H.box(world, -3, 0, -6, 3, 1.2, -1)
  local c = H.stand(world, 0, 0, -0.5)
  assert(c:request "Movement.Parkour")
  c:set_drift("gale", 8, 0, 8)
  while c:has_tag "Movement.Parkour" do world:step() end
  H.near("on top", select(2, c:position()), 1.2, 0.01)
  H.near("straight ahead", c:position(), 0, 0.01)
end)

H.case("a rule sets scales and drifts too", function()
  local _, world, c = R.passes [[
    c:set_scales("x", { speed = 2, gravity = 0.5 }, 1); near(c.gravity, 10)
    c:set_drift("y", vec3(1, 0, 0)); c:set_drift("z", c.up); c:set_drift "z"]]
  local run = H.drive(world, c, 120, AHEAD)
  H.near_all("the way", { run.dx, run.dy, run.dz }, { 2, 0, -12 }, 1e-3)
end)

H.case("scales and drifts are saved, kept on reload and replayed", function()
  local world, c = standing()
  local path = H.temp_file("drift.recording", "")
  assert(world:record(path))
  c:set_scales("haste", { speed = 2, gravity = 0.5 }, 1)
  c:set_drift("wind", -1, 0, 2, 1.5)
  H.drive(world, c, 10, AHEAD)
  local save = world:save()
  H.drive(world, c, 100, AHEAD)
  local hash = world:hash()
  assert(world:stop_recording())
  assert(world:restore(save))
  assert(world:reload())
  H.drive(world, c, 100, AHEAD)
  H.equal("restored and reloaded", world:hash(), hash)
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("replayed", replay:world():hash(), hash)
end)

H.case("a client that has been told of scales and drifts predicts them", function()
  local game, player = N.pair(nil, { play = N.fidget(3) })
  player.body:set_scales("haste", { speed = 2, gravity = 0.5 }, 2)
  player.body:set_drift("wind", -1, 0, 2, 2.5)
  game:run(1)
  local corrections = #N.only(player.events, "corrected")
  game:run(3)
  H.equal("further corrections", #N.only(player.events, "corrected"), corrections)
  H.equal("they agree", game:agrees(player), true)
end)

H.finish()
