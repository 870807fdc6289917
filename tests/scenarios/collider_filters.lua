-- Surfaces, passing through, one-way colliders and conveyors.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, near_all, within, equal = H.case, H.near, H.near_all, H.within, H.equal

local function joined(list) return table.concat(list or {}, " ") end

--- A floor from x = -10 to 10 in one mesh, whose half beyond x = 0 has the tags.
local function half_floor(world, tags)
  return world:add_mesh {
    vertices = { -10, 0, -9, -10, 0, 9, 0, 0, 9, 0, 0, -9, 10, 0, 9, 10, 0, -9 },
    indices = { 1, 2, 3, 1, 3, 4, 4, 3, 5, 4, 5, 6 },
    tags = { "Level" }, surfaces = { tags }, surface_of = { 0, 0, 1, 1 },
  }
end

-- ---- Surfaces

local ICE = [[
  rules.surfaces { "Surface.Ice" }
  rules.gait "Slow" { requires = { "Surface.Ice" }, speed = 1, braking = 1e6, acceleration = 1e6, priority = 9,
    switch = "now" }
]]

case("ground, hits and events report a triangle's tags after the collider's", function()
  local world = H.world()
  half_floor(world, { "Surface.Ice", "Level" })
  local c = H.stand(world, -0.2, 0, 0)
  equal("off the ice", joined(c:ground_tags()), "Level")
  local run = H.drive(world, c, 80, H.toward(0, { jump = true }))
  equal("on it", joined(c:ground_tags()), "Level Surface.Ice")
  equal("snapshot", joined(c:snapshot().ground_tags), "Level Surface.Ice")
  equal("landing", joined(run.events.landed[1].tags), "Level Surface.Ice")
  equal("footstep", joined(run.events.footstep[#run.events.footstep].tags), "Level Surface.Ice")
  equal("ray", joined((select(6, world:raycast(1, 1, 0, 0, -2, 0, {})))), "Level Surface.Ice")
  equal("sweep", joined(world:sweep({ center = { 1, 1, 0 }, radius = 0.2 }, 0, -2, 0).tags), "Level Surface.Ice")
end)

case("a listed surface is the character's own tag while it stands there, and calls no Lua", function()
  local floors = {
    function(world) half_floor(world, { "Surface.Ice" }) end,
    function(world) half_floor(world, { "Surface.Ice.Thin" }) end,
    function(world)
      world:add_heightfield { position = { -10, 0, -5 }, spacing = 10, columns = 3, heights = { 0, 0, 0, 0, 0, 0 },
        surfaces = { { "Surface.Ice" } }, surface_of = { 0, 1 } }
    end,
    function(world)
      world:add_grid({ position = { -10, -10, -5 }, cell = 10, count = { 2, 1, 1 },
        kinds = { {}, { tags = { "Surface.Ice" } } } }):set_cells { 1, 2 }
    end,
    function(world)
      H.box(world, -10, -1, -5, 0, 0, 5)
      world:add_box { center = { 5, -0.5, 0 }, size = { 10, 1, 10 }, tags = { "Surface.Ice" } }
    end,
  }
  for index, add in ipairs(floors) do
    local world = H.world(nil, ICE)
    add(world)
    local c = H.stand(world, -4, 0, 0)
    local calls = world:counters().rule_calls
    near("one second on each, floor " .. index, H.drive(world, c, 120, H.toward(0)).x, 1.04, 0.05)
    equal("on the ice", c:has_tag "Surface.Ice", true)
    equal("rule calls", world:counters().rule_calls, calls)
    H.drive(world, c, 3, { buttons = { jump = true } })
    equal("in the air", c:has_tag "Surface.Ice", false)
  end
end)

case("on stairs the surface is a tread's, and never a riser's", function()
  local world = H.world()
  local def = { vertices = {}, indices = {}, surface_of = {}, surfaces = { { "T" }, { "R" }, { "I" } } }
  local function add(surface, x0, y0, x1, y1)
    local count = #def.vertices // 3
    table.move({ x0, y0, -2, x0, y0, 2, x1, y1, 2, x1, y1, -2 }, 1, 12, 3 * count + 1, def.vertices)
    for _, corner in ipairs { 1, 2, 3, 1, 3, 4 } do table.insert(def.indices, count + corner) end
    table.move({ surface, surface }, 1, 2, count // 2 + 1, def.surface_of)
  end
  add(1, -5, 0, 0, 0)
  for i = 0, 9 do
    add(2, i * 0.3, i * 0.2, i * 0.3, i * 0.2 + 0.2)
    add(i == 4 and 3 or 1, i * 0.3, i * 0.2 + 0.2, i == 9 and 9 or i * 0.3 + 0.3, i * 0.2 + 0.2)
  end
  world:add_mesh(def)
  local c, seen = H.stand(world, -1, 0, 0), ""
  H.drive(world, c, 140, function(tick)
    seen = seen .. c:ground_tags()[1]
    return H.toward(tick > 70 and 180 or 0)
  end)
  equal("up and down", (seen:gsub("T+", "T"):gsub("IIIII?", "I")), "TITIT")
end)

case("a rule must declare the tags that it names", function()
  H.contains("surface", H.refusal(H.reference() .. ICE .. 'rules.state "S" { requires = { "Surface.Ise" } }'),
    'did you mean "Surface.Ice"')
  H.contains("passing", H.refusal(H.reference() .. 'rules.motor { passes_through = { "Oneway" } }'),
    'did you mean "OneWay"')
end)

case("a pack passes through at most 64 tags", function()
  local source = "local list = {} for i = 1, %d do list[i] = 'T' .. i end rules.tags(list) "
    .. "rules.motor { passes_through = list }"
  local world = H.world(nil, source:format(64))
  world:add_box { tags = { "T9" } }
  within("through the last by name", select(2, H.stand(world, 0, 0.5, 0):position()), -9, -2)
  H.contains("one more", H.refusal(H.reference() .. source:format(65)), "at most 64 tags")
end)

case("a reload that drops a surface takes its tag away", function()
  local world = H.world(nil, ICE)
  half_floor(world, { "Surface.Ice" })
  local c = H.stand(world, 4, 0, 0)
  assert(H.reload(world, H.reference() .. 'rules.tags { "Surface.Ice" }'))
  equal("tag", c:has_tag "Surface.Ice", false)
end)

-- ---- Passing through

local GHOST = [[
  rules.tags { "Veil", "Team" }
  rules.state "Ghost" { passes_through = { "Veil", "Team" } }
  rules.state "Drop" { passes_through = { "OneWay" }, duration = 0.1 }
]]

local VEILS = {
  function(world) world:add_box { center = { 3, 2, 0 }, size = { 4, 4, 20 }, tags = { "Veil.Thin" } } end,
  function(world) world:add_cylinder { center = { 3, 2, 0 }, radius = 2, height = 4, tags = { "Veil" } } end,
  function(world)
    local grid = world:add_grid { position = { 1, 0, -1.5 }, count = { 4, 3, 3 }, kinds = { { tags = { "Veil" } } } }
    grid:set_cells(("\1"):rep(36))
  end,
}

case("a state passes through tagged things, and what the body is inside stays open until it is clear", function()
  for index, add in ipairs(VEILS) do
    local world = H.world(nil, GHOST)
    H.floor(world)
    add(world)
    local c, other = H.stand(world, 0, 0, 0), H.stand(world, 0, 0, 0)
    assert(c:request "Ghost")
    other:command(H.toward(0))
    near("into veil " .. index, H.drive(world, c, 45, H.toward(0)).x, 3, 0.001)
    within("the other", (other:position()), -1, index == 2 and 3 or 0.7)
    assert(c:cancel "Ghost")
    near("not thrown out", H.drive(world, c, 30).path, 0, 0)
    near("out of it", H.drive(world, c, 45, H.toward(0)).x, 6, 0.001)
    within("kept out", H.drive(world, c, 6 + 15 // index, H.toward(180)).x, 5.2, 5.6)
  end
end)

case("a motor passes through triangles by their tags, and a floor that turns passable drops the body", function()
  local world = H.world(nil, 'rules.tags { "Veil" } rules.motor { passes_through = { "Veil" } }')
  half_floor(world, { "Veil" })
  within("past the edge", H.drive(world, H.stand(world, -2, 0, 0), 90, H.toward(0)).y, -99, -3)
  world = H.world(nil, GHOST)
  half_floor(world, { "Veil" })
  local c = H.stand(world, 2, 0, 0)
  assert(c:request "Ghost")
  within("standing still", H.drive(world, c, 40).y, -99, -3)
end)

case("a passable cell lays bare the solid cell behind it", function()
  local world = H.world(nil, GHOST)
  world:add_grid({ count = { 1, 3, 1 }, kinds = { {}, { tags = { "Veil" } } } }):set_cells { 1, 2, 2 }
  local c = H.stand(world, 0.5, 3, 0.5)
  assert(c:request "Ghost")
  near("height", H.drive(world, c, 60).y, 1, 0.001)
end)

case("a solid character is passed by its tags, and is not shoved", function()
  local world = H.world(nil, GHOST)
  H.floor(world)
  local c, mate = world:spawn { solid = true }, world:spawn { position = { 2, 0, 0 }, solid = true }
  mate:add_tag "Team"
  near("blocked", H.drive(world, c, 60, H.toward(0)).x, 1.39, 0.01)
  assert(c:request "Ghost")
  near("into it", H.drive(world, c, 8, H.toward(0)).x, 1.92, 0.02)
  assert(c:cancel "Ghost")
  near("not thrown out", H.drive(world, c, 20).path, 0, 0)
  near("beyond it", H.drive(world, c, 30, H.toward(0)).x, 3.92, 0.02)
  near("the mate", mate:position(), 2, 0)
  near("blocked again", H.drive(world, c, 60, H.toward(180)).x, 2.61, 0.01)
end)

-- ---- One-way

local LEDGES = {
  box = function(world, y) world:add_box { center = { 0, y - 0.2, 0 }, size = { 6, 0.4, 6 }, one_way = true } end,
  disc = function(world, y)
    world:add_cylinder { center = { 0, y - 0.2, 0 }, radius = 3, height = 0.4, one_way = true }
  end,
  sheet = function(world, y)
    world:add_mesh { vertices = { -3, y, -3, -3, y, 3, 3, y, 3, 3, y, -3 }, indices = { 1, 2, 3, 4, 3, 1 },
      one_way = true }
  end,
  ["closed mesh"] = function(world, y)
    local box = world:add_box { size = { 6, 0.4, 6 } }
    local corners, indices = box:triangles(), {}
    for i = 1, 36 do indices[i] = 37 - i end
    box:remove()
    world:add_mesh { vertices = corners, indices = indices, position = { 0, y - 0.2, 0 }, one_way = true }
  end,
  cell = function(world, y)
    world:add_grid({ position = { -3, y - 0.4, -3 }, cell = { 6, 0.4, 6 }, count = { 1, 1, 1 },
      kinds = { { one_way = true } } }):set_cells { 1 }
  end,
}

H.case_at_rates("a one-way ledge is walked through, jumped onto from below, and dropped through", function(rate)
  for name, add in pairs(LEDGES) do
    local world = H.world({ tick_rate = rate }, GHOST)
    H.floor(world)
    add(world, 1)
    local c = H.stand(world, -4, 0, 0)
    near(name .. ": into it", H.drive(world, c, rate, H.toward(0)).x, 0, 0.001)
    local run = H.drive(world, c, rate, { buttons = { jump = true } })
    near_all(name .. ": jump", { run.top, run.y }, { 1.225, 1 }, 0.006)
    equal("tag", c:ground_tags()[1], "OneWay")
    equal("airborne ticks on top", H.drive(world, c, rate // 2, H.toward(0)).airborne, 0)
    assert(c:request "Drop")
    near(name .. ": dropped", H.drive(world, c, rate).y, 0, 0.001)
  end
end)

case("a jump that falls short of the top comes down again, and a low ledge is no step", function()
  for name, add in pairs(LEDGES) do
    local world = H.world()
    H.floor(world)
    add(world, 1.3)
    near(name .. ": after the jump", H.drive(world, H.stand(world, 0, 0, 0), 60, { buttons = { jump = true } }).y, 0,
      0.001)
    world = H.world()
    H.floor(world)
    add(world, 0.2)
    near(name .. ": highest", H.drive(world, H.stand(world, -4, 0, 0), 120, H.toward(0)).top, 0, 0.001)
  end
end)

case("dropping through one ledge lands on the next, though the head is still in the first", function()
  local world = H.world(nil, GHOST)
  world:add_grid({ count = { 1, 3, 1 }, kinds = { { one_way = true } } }):set_cells { 1, 1, 1 }
  local c = H.stand(world, 0.5, 3, 0.5)
  assert(c:request "Drop")
  near("height", H.drive(world, c, 60).y, 2, 0.001)
end)

case("a one-way slope is walked up, over and down, and is passed from beneath", function()
  local world = H.world()
  H.floor(world)
  local hill = { 0, 0, 1.5, 3, 3, 2, 0.5, 0, 0 }
  world:add_heightfield { position = { -2, 0, -1 }, spacing = 2, columns = 9, one_way = true,
    heights = table.move(hill, 1, 9, 10, table.move(hill, 1, 9, 1, {})) }
  local run = H.drive(world, H.stand(world, -3, 0, 0), 270, H.toward(0))
  near_all("over it", { run.dx, run.top, run.airborne }, { 18, 3, 0 }, 0.02)
  run = H.drive(world, H.stand(world, 5, 0, 0), 120, H.toward(180))
  near("out from under it", run.dx, -8, 0.06)
  within("highest", run.top, 0, 0.04)
end)

case("a one-way deck at the top of a ramp is walked onto, however much of the ramp one tick covers", function()
  for start = 1, 10 do
    local world = H.world { tick_rate = 10, speed = 20 }
    H.floor(world)
    H.ramp(world, 0, 0, 4, 3)
    world:add_box { center = { 54, 2.9, 0 }, size = { 100, 0.2, 6 }, one_way = true }
    local run = H.drive(world, H.stand(world, -1 - start * 0.19, 0, 0), 10, H.toward(0))
    near_all("from start " .. start, { run.y, run.airborne }, { 3, 0 }, 0.001)
  end
end)

case("a fast fall lands on a one-way ledge, and one that passes its rim is not stopped by its side", function()
  for name, add in pairs(LEDGES) do
    local world = H.world { max_fall_speed = 1000 }
    add(world, 0)
    local onto, past = world:spawn { position = { 0, 7, 0 } }, world:spawn { position = { -4, 0.1, 0 } }
    onto:set_velocity(0, -900, 0)
    past:set_velocity(120, -60, 0)
    world:step()
    near_all(name, { select(2, onto:position()), (past:position()) }, { 0, -2 }, 0.01)
  end
end)

case("a body crouches on a one-way ledge, stands up under one, and is not pressed through by a crowd", function()
  local world, crowd = H.world(), {}
  H.floor(world)
  world:add_box { center = { 0, 1.4, 0 }, size = { 20, 0.2, 20 }, one_way = true }
  local under = H.stand(world, 8, 0, 0)
  H.drive(world, under, 30, function(tick) return { buttons = { crouch = tick < 15 } } end)
  near("height", under:height(), 1.8, 1e-6)
  for i = 1, 12 do crowd[i] = world:spawn { position = { 0, 1.5 + i % 3 * 2, 0 }, solid = true } end
  for tick = 1, 200 do
    for i, c in ipairs(crowd) do
      local x, y, z = c:position()
      within("feet", y, 1.5 - 1e-6, 9)
      c:command(H.toward(math.deg(math.atan(-z, -x)), { jump = (tick + 7 * i) % 50 == 0, crouch = tick % 30 < i }))
    end
    world:step()
  end
end)

case("a one-way lift carries its rider, catches a faller, and passes one who is under it", function()
  local world = H.world()
  H.floor(world)
  local lift = world:add_box { center = { 0, 2.9, 0 }, size = { 4, 0.2, 4 }, one_way = true }
  local rider, under = H.stand(world, 1, 3, 0), H.stand(world, -1, 0, 0)
  local faller = world:spawn { position = { 0, 30, 0 } }
  local height = 2.9
  for tick = 1, 120 do
    height = height + (tick <= 50 and -0.05 or 0.2)
    lift:move(0, height, 0)
    world:step()
    near("rider", select(2, rider:position()), height + 0.1, 0.001)
  end
  near("faller", select(2, faller:position()), height + 0.1, 0.001)
  near_all("the one under it", { under:position() }, { -1, 0, 0 }, 0.001)
end)

case("a rising one-way deck that has a mass catches every faller", function()
  for centimetres = 0, 10 do
    local world = H.world()
    local deck = world:add_box { center = { 0, -0.1, 0 }, size = { 4, 0.2, 4 }, one_way = true, mass = 500 }
    local c = world:spawn { position = { 0, 1 + centimetres / 100, 0 } }
    for tick = 1, 30 do
      deck:move(0, tick / 20 - 0.1, 0)
      world:step()
    end
    near("height", select(2, c:position()), 1.5, 1e-3)
  end
end)

case("a faller that the rim of a one-way deck has lifted is still held by that deck", function()
  local world = H.world()
  local deck = world:add_box { center = { 2, -0.12, 0 }, size = { 4, 0.2, 4 }, one_way = true }
  local c = world:spawn { position = { -0.06, 0, 0 } }
  world:step()
  deck:move(2, -0.05, 0)
  world:step(20)
  within("height", select(2, c:position()), 0.04, 0.05)
end)

case("a one-way plank that swings up under a faller lifts it, however near they were", function()
  local function leaning(degrees) return { 0, 0, math.sin(math.rad(degrees) / 2), math.cos(math.rad(degrees) / 2) } end
  local function clearance(c, degrees)
    local x, y = c:position()
    return (y + 0.31) * math.cos(math.rad(degrees)) - x * math.sin(math.rad(degrees)) - 0.1 - 0.31
  end
  for millimetres = 0, 12 do
    local world = H.world()
    local plank = world:add_box { center = { 0, 0, 0 }, size = { 8, 0.2, 4 }, rotation = leaning(30), one_way = true }
    local c = world:spawn { position = { 2, 1.325 + millimetres / 1000, 0 } }
    world:step()
    within("the gap", clearance(c, 30), 0, 0.02)
    plank:move({ 0, 0, 0 }, leaning(35))
    world:step()
    within("the gap afterwards", clearance(c, 35), -0.002, 0.1)
  end
end)

H.case_at_rates("a body that is placed on a moving one-way lift rides it", function(rate)
  for _, speed in ipairs { 1, 6, -3 } do
    local world = H.world { tick_rate = rate }
    local lift = world:add_box { center = { 0, -0.1, 0 }, size = { 4, 0.2, 4 }, one_way = true }
    world:before_tick(function() lift:move(0, select(2, lift:position()) + speed / rate, 0) end)
    world:step(3)
    local c = world:spawn { position = { 0, select(2, lift:position()) + 0.1, 0 } }
    world:step(rate)
    near("above its top", select(2, c:position()) - select(2, lift:position()), 0.1, 1e-3)
  end
end)

case("bodies among leaning one-way tops move the same, however often their world is rewound", function()
  local function play(rewinds)
    local world, characters = H.world { foot = "flat" }, {}
    H.floor(world)
    for i = 1, 60 do
      local lean, turn = math.sin(0.05 * (i % 8)), i * 2.4
      world:add_box { center = { i % 8 - 4, i % 5 * 0.15, i // 8 - 4 }, size = { 1.5, 0.2, 1.5 }, one_way = true,
        rotation = { lean * math.sin(turn), 0, lean * math.cos(turn), math.sqrt(1 - lean * lean) } }
    end
    for i = 1, 30 do
      characters[i] = world:spawn { position = { i % 6 - 3, 1.5, i // 6 - 3 } }
      characters[i]:command { move = { 0, 0.5 }, yaw = i }
    end
    for _ = 1, 100 do
      if rewinds then
        local copy = world:copy()
        world:step()
        assert(world:rewind(copy))
      end
      world:step()
    end
    return world:hash()
  end
  equal("hash", play(true), play(false))
end)

-- ---- Conveyors

H.case_at_rates("a conveyor carries what stands on it, in its own frame, and stays where it is", function(rate)
  local world = H.world { tick_rate = rate }
  local turn = { 0, math.sqrt(0.5), 0, math.sqrt(0.5) }
  local belt = world:add_box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 }, rotation = turn,
    surface_velocity = { 0, 0, 3 } }
  local c = H.stand(world, 0, 0, 0)
  local run = H.drive(world, c, rate)
  near_all("standing", { run.dx, run.dz, run.airborne }, { 3, 0, 0 }, 1e-5)
  near("against it", H.drive(world, c, rate, H.toward(180)).dx, -1, 1e-4)
  H.drive(world, c, 2)
  near("over a jump", H.drive(world, c, rate, { buttons = { jump = true } }).dx, 3, 0.01)
  near_all("the belt", { belt:position() }, { 0, -0.5, 0 }, 0)
end)

case("a conveyor is started, reversed and stopped, and a restore or a rewind puts it back", function()
  for _, first in ipairs { 0, 1 } do
    local function level()
      local world = H.world()
      local belt = world:add_box { center = { 0, -0.5, 0 }, size = { 99, 1, 99 }, surface_velocity = { first, 0, 0 } }
      return world, belt, H.stand(world, 0, 0, 0)
    end
    local world, belt, c = level()
    local moments = {}
    for _, speed in ipairs { first, 3, -2, 0 } do
      local before, was = world:hash(), belt:info().surface_velocity[1]
      belt:set_surface_velocity(speed, 0, 0)
      equal("the hash is the same", world:hash() == before, speed == was)
      near("carried", H.drive(world, c, 30).dx, speed / 2, 1e-5)
      moments[#moments + 1] = { speed = speed, save = world:save(), copy = world:copy(), hash = world:hash() }
    end
    local other, _, rider = level()
    for _, index in ipairs { 2, 1, 4, 3 } do
      local moment = moments[index]
      assert(world:rewind(moment.copy) and other:restore(moment.save))
      equal("the hashes", world:hash() .. other:hash(), moment.hash:rep(2))
      near_all("carried again", { H.drive(world, c, 60).dx, H.drive(other, rider, 60).dx },
        { moment.speed, moment.speed }, 1e-4)
    end
    H.raises("too fast", function() belt:set_surface_velocity(1e5, 0, 0) end, "surface_velocity", "10000")
  end
end)

case("a conveyor holds its rider against a wall unharmed, and throws it off its end", function()
  local world = H.world()
  world:add_box { center = { 0, -0.5, 0 }, size = { 10, 1, 10 }, surface_velocity = { 5, 0, 0 } }
  local wall = H.box(world, 4, 0, -5, 5, 3, 5)
  local c = H.stand(world, 0, 0, 0)
  local run = H.drive(world, c, 60)
  near_all("at the wall", { run.x, run.count.crushed, run.airborne }, { 3.69, 0, 0 }, 0.001)
  wall:remove()
  H.drive(world, c, 40)
  near("speed in the air", c:velocity(), 5, 0.01)
end)

case("a conveyor on a slope keeps the level part of its velocity, in a jump too", function()
  for _, velocity in ipairs { { 3, 0, 0 }, { 3, 1.5, 0 }, { -3, -1.5, 0 } } do
    local world = H.world()
    world:add_mesh { vertices = { -20, -10, -9, -20, -10, 9, 20, 10, 9, 20, 10, -9 }, indices = { 1, 2, 3, 1, 3, 4 },
      surface_velocity = velocity }
    local c = H.stand(world, 0, 0, 0)
    local run = H.drive(world, c, 60)
    near_all("standing", { run.dx, run.dy, run.airborne }, { velocity[1], velocity[1] / 2, 0 }, 1e-4)
    near("over a jump", H.drive(world, c, 60, { buttons = { jump = true } }).dx, velocity[1], 0.01)
  end
end)

case("solid characters on a conveyor queue up behind the first", function()
  local world, queue = H.world(), {}
  world:add_box { center = { 0, -0.5, 0 }, size = { 20, 1, 20 }, surface_velocity = { 3, 0, 0 } }
  H.box(world, 4, 0, -9, 5, 3, 9)
  for i = 1, 4 do queue[i] = world:spawn { position = { -i, 0, 0 }, solid = true } end
  world:step(240)
  for i, c in ipairs(queue) do near_all("place " .. i, { c:position() }, { 3.69 - 0.61 * (i - 1), 0, 0 }, 0.001) end
end)

H.finish()
