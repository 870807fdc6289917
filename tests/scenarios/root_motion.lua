-- Clips as root motion, turning, warping, and a state's notifies.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local N = require "support.network"
local lope = require "lope"

-- A wind-up, then 2 m in a quarter of a second, then a long hold.
local STRIKE = "{ seconds = 1, path = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, -2 }, { 0, 0, -2 }, { 0, 0, -2 } } }"
local VARS = "rules.vars { foe = rules.thing(), spot = rules.vec3(0, 0, 0), mark = rules.anchor() }\n"

local function source(settings, more)
  return VARS .. ('rules.state "Act" { motion = rules.root_motion { %s }, %s }'):format(settings, more or "")
end

local function scene(settings, rate, more, motor)
  local world = H.world(motor or { tick_rate = rate, facing = "movement" }, source(settings, more))
  local floor = H.floor(world)
  return world, H.stand(world, 0, 0, 0), floor
end

--- Runs the state to its end. Gives the longest move of one tick, and the ticks.
local function act(world, c, vars, each)
  assert(c:request("Act", vars))
  local longest, ticks = 0, 0
  while c:state() do
    local x0, _, z0 = c:position()
    ticks = ticks + 1
    if each then each(ticks) end
    world:step()
    local x, _, z = c:position()
    longest = math.max(longest, math.sqrt((x - x0) ^ 2 + (z - z0) ^ 2))
  end
  return longest, ticks
end

local function gap(c, x, z)
  local own_x, _, own_z = c:position()
  return math.sqrt((own_x - x) ^ 2 + (own_z - z) ^ 2)
end

-- ---- Clips

H.case("a clip moves and turns the body as it does its root, at every tick rate, whatever the stick says", function()
  local arc = "clip = { seconds = 0.77, path = { { 0, 0, 0 }, { -0.3, 0, -1, 45 }, { -1, 0, -1.5, 90 } } }"
  for _, rate in ipairs { 10, 24, 60, 144, 250 } do
    local world, c = scene(arc, rate)
    c:set_facing(-math.pi / 2)
    c:command { move = { -1, 0 } }
    H.equal("ticks", select(2, act(world, c)), math.ceil(0.77 * rate))
    H.near_all("its end", { c:position() }, { 1.5, 0, -1 }, 1e-4)
    H.near("its facing", c:facing(), 0, 1e-5)
  end
end)

H.case("seconds and distance retime and scale a clip, and one with no path goes straight ahead", function()
  local world, c = scene("seconds = 0.5, distance = 3, clip = " .. STRIKE, 60)
  H.equal("ticks", select(2, act(world, c)), 30)
  H.near_all("scaled", { c:position() }, { 0, 0, -3 }, 1e-4)
  world, c = scene("clip = { seconds = 0.1, distance = 1, turn_deg = 170 }", 60)
  act(world, c)
  H.near_all("straight, and faster round than the motor turns", { c:facing(), c:position() },
    { math.rad(170), 0, 0, -1 }, 1e-4)
end)

H.case_at_rates("a clip that dips into the ground ends as high as its root does", function(rate)
  for top, path in pairs { [0] = "{ 0, -0.2, -1 }, { 0, 0, -2 }", [0.5] = "{ 0, -0.2, -1 }, { 0, 0.5, -2 }" } do
    local world, c = scene(("clip = { seconds = 1, path = { { 0, 0, 0 }, %s } }"):format(path), rate)
    act(world, c)
    H.near_all("its end", { c:position() }, { 0, top, -2 }, 1e-4)
    H.equal("grounded", c:grounded(), top == 0)
  end
end)

H.case("a clip turns with the deck that it is on", function()
  for _, warp in ipairs { "", ', warp_to = "foe"' } do
    local world, c, floor = scene("clip = { seconds = 1, distance = 3 }" .. warp, 60)
    act(world, c, nil, function(tick)
      local half = tick / 60 * math.pi / 4
      floor:move(0, -0.5, 0, 0, math.sin(half), 0, math.cos(half))
    end)
    H.near_all("a quarter turn on", { c:facing(), c:position() }, { math.pi / 2, -3, 0, 0 }, 1e-3)
  end
end)

H.case("a level clip falls off an edge", function()
  local world, c = scene("clip = " .. STRIKE, 60)
  H.box(world, -1, 0, -0.5, 1, 2, 1)
  c:teleport(0, 2, 0)
  act(world, c)
  H.near_all("on the floor", { c:position() }, { 0, 0, -2 }, 0.01)
end)

H.case("the host's animation turns the body after its move, and a recording has that", function()
  local world, c = scene('source = "host"', 60)
  local path = H.temp_path "turn.recording"
  assert(world:record(path))
  c:add_root_turn(1)
  assert(c:request "Act")
  for _ = 1, 2 do
    c:add_root_motion(0, 0, -0.5)
    c:add_root_turn(math.pi / 8)
    c:add_root_turn(3 * math.pi / 8)
    world:step(2)
  end
  H.near_all("two sides of a square", { math.abs(c:facing()), c:position() }, { math.pi, -0.5, 0, -0.5 }, 1e-5)
  assert(world:stop_recording())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do H.equal("a difference", replay:difference(), nil) end
  H.equal("the hash", replay:world():hash(), world:hash())
end)

-- ---- Warping

H.case_at_rates("a warp keeps its wind-up, ends at a place, and faces it", function(rate)
  local world, c = scene('warp_to = "spot", clip = ' .. STRIKE, rate)
  act(world, c, { spot = { 4, 1.5, 3 } }, function(tick)
    if tick <= rate / 4 then H.near("in its wind-up", gap(c, 0, 0), 0, 1e-5) end
  end)
  H.near_all("on the ground there", { c:position() }, { 4, 0, 3 }, 1e-4)
  H.near("its facing", c:facing(), math.atan(-4, -3), 1e-5)
end)

H.case("a warp stops short, never backs away, and goes no farther than its longest stretch", function()
  for start, wanted in pairs { [4] = 3, [0.4] = 0, [20] = 5 } do
    local world, c = scene('warp_to = "mark", stop_short = 1, max_distance = 5, clip = ' .. STRIKE, 60)
    act(world, c, { mark = { start, 0, 0 } })
    H.near_all("from " .. start, { c:position() }, { wanted, 0, 0 }, 1e-4)
  end
end)

H.case("a warp follows a running character to within 5 cm, with no lurch", function()
  for _, rate in ipairs { 10, 60, 250 } do
    local world, c = scene('warp_to = "foe", stop_short = 1, clip = ' .. STRIKE, rate)
    local foe = H.stand(world, 0, 0, -3)
    foe:command(H.toward(-20))
    local longest = act(world, c, { foe = foe })
    local x, _, z = foe:position()
    H.near("the gap", gap(c, x, z), 1, 0.001)
    H.within("its top speed", longest * rate, 4, 20)
  end
end)

H.case_at_rates("a warp allows for its target's drift, and for its own", function(rate)
  for drifter = 1, 2 do
    local world, c = scene('warp_to = "foe", stop_short = 1, clip = ' .. STRIKE, rate)
    local foe = H.stand(world, 0, 0, -3)
    local drifting = ({ foe, c })[drifter]
    drifting:set_drift("wind", 0, 0, drifter == 1 and -4 or 4)
    act(world, c, { foe = foe })
    H.near("the gap", gap(c, 0, select(3, foe:position())), 1, 0.001)
  end
end)

H.case_at_rates("a warp follows a moved object, and a character on the same deck", function(rate)
  local world, c, floor = scene('warp_to = "foe", clip = ' .. STRIKE, rate)
  local object = world:add_object { position = { 3, 0, 0 } }
  act(world, c, { foe = object }, function(tick) object:move(3, 0, 5 * tick / rate) end)
  H.near("to the object", gap(c, 3, 5), 0, 1e-3)
  local foe = H.stand(world, 0, 0, 0)
  act(world, c, { foe = foe }, function(tick) floor:move(9 * tick / rate, -0.5, 0) end)
  H.near("on the deck", gap(c, 9, 0), 0, 1e-3)
end)

H.case("with no target a warp plays its clip, and when the target goes it ends where that was", function()
  local world, c = scene('warp_to = "foe", clip = ' .. STRIKE, 60)
  act(world, c)
  H.near_all("unwarped", { c:position() }, { 0, 0, -2 }, 1e-4)
  local foe = H.stand(world, 5, 0, -2)
  act(world, c, { foe = foe }, function(tick) if tick == 20 then foe:remove() end end)
  H.near_all("where it was", { c:position() }, { 5, 0, -2 }, 1e-4)
end)

H.case("a warp walks up stairs, a clip that rises is warped in height, and a wall flings nobody", function()
  local world, c = scene('warp_to = "spot", clip = ' .. STRIKE, 60)
  H.stairs(world, 0.15, 0.3)
  c:teleport(-1, 0, 0)
  act(world, c, { spot = { 4, 1.5, 0 } })
  H.near_all("upstairs", { c:position() }, { 4, 1.5, 0 }, 0.02)

  world, c = scene('warp_to = "spot", clip = { seconds = 1, path = { { 0, 0, 0 }, { 0, 2, 0 }, { 0, 1, -1 } } }', 60)
  H.box(world, 1.6, 0, -1, 4, 1.4, 1)
  act(world, c, { spot = { 2, 1.4, 0 } })
  H.near_all("on the ledge", { c:position() }, { 2, 1.4, 0 }, 0.02)

  world, c = scene('warp_to = "spot", seconds = 1', 60)
  H.wall(world, 1, -20, 1, 20)
  H.within("its top speed", 60 * act(world, c, { spot = { 3, 0, 4 } }), 4, 15)
end)

H.case("a warp is saved, rewound and kept on reload", function()
  local world, c = scene('warp_to = "foe", stop_short = 1, clip = ' .. STRIKE, 60)
  local foe = H.stand(world, 0, 0, -3)
  foe:command(H.toward(0))
  assert(c:request("Act", { foe = foe }))
  world:step(22)
  local save, copy = world:save(), world:copy()
  world:step(50)
  local hash = world:hash()
  for _, go_back in ipairs {
    function() assert(world:rewind(copy)) end,
    function() assert(world:restore(save) and world:reload()) end,
  } do
    go_back()
    world:step(50)
    H.equal("the hash", world:hash(), hash)
  end
end)

H.case("a client predicts a warp to a place, and hears its notify once", function()
  local rules = H.pack(H.reference() .. source('warp_to = "spot", clip = ' .. STRIKE,
    'enter = function(c) c.vars.spot = rules.vec3(3, 0, 4) end, notifies = { { at = 0.5, name = "hit" } }')
    .. 'rules.button "act" { press = { "Act" } }')
  local game, player = N.pair { rules = rules }
  player.hero:command { buttons = { act = true } }
  game:run(1.5)
  H.near_all("there", { player.body:position() }, { 3, 0, 4 }, 1e-3)
  H.equal("corrections", player.connection:counters().corrections, 0)
  H.equal("notifies", #N.only(player.events, "notify", "hit"), 1)
end)

H.case("settings that cannot work are refused with their cause", function()
  for settings, cause in pairs {
    ['warp_to = "fo", seconds = 1'] = 'did you mean "foe"',
    ["stop_short = 1, clip = " .. STRIKE] = "must have a warp_to",
    ["curve = { 0, 1 }, clip = " .. STRIKE] = "together with clip",
    ['source = "host", clip = ' .. STRIKE] = 'with source = "host"',
    ["clip = { seconds = 0 }"] = "a pose",
    ["clip = { seconds = 1, path = { { 0, 0, 0 }, { 1, 2 } } }"] = "x, y, z",
    ['clip = "Roll"'] = "must be a table",
  } do
    H.contains(settings, H.refusal(H.reference() .. source(settings)), cause)
  end
  H.contains("a number", H.refusal(H.reference() .. "rules.vars { n = 1 }" .. source 'warp_to = "n", seconds = 1'),
    '"n" holds a number')
end)

-- ---- Notifies

H.case_at_rates("notifies come once each, at their times from the state's start, and not after its end", function(rate)
  local world = H.world({ tick_rate = rate }, [[
    rules.state "Swing" { duration = 1, restarts = true, notifies = {
      { at = 1, name = "last" }, { at = 0, name = "first" }, { at = 0.5, name = "hit" }, { at = 2, name = "never" },
    } }]])
  local c = world:spawn {}
  assert(c:request "Swing")
  world:step(3 * rate)
  local events = H.events(world).notify
  H.equal("names", H.names(events), "first hit last")
  H.near_all("ticks", { events[1].tick, events[2].tick, events[3].tick }, { 1, rate / 2, rate }, 0)
  H.equal("the state", events[2].state, "Swing")
  for _ = 1, 2 do
    assert(c:request "Swing")
    world:step(rate // 3)
  end
  c:cancel "Swing"
  world:step(rate)
  H.equal("restarted and cancelled", H.names(H.events(world).notify), "first first")
end)

H.case("lope check finds a notify that comes after its state has ended", function()
  local rules = H.pack(H.reference() .. source("clip = " .. STRIKE, 'notifies = { { at = 6, name = "hit" } }'))
  H.contains("the fault", assert(lope.check_rules { rules = rules })[1].message, 'never gives "hit"', "ends at 1 s")
end)

H.finish()
