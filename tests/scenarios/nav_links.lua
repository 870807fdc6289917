-- Links: a walker hurdles, climbs and drops by the player's rules.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local function fence(height, depth, half)
  return function(world) H.box(world, 0, 0, -(half or 60), depth, height, half or 60) end
end

local function block(height) return function(world) H.box(world, 0, 0, -5, 10, height, 5) end end

local function send(world, from, to)
  local c = H.stand(world, table.unpack(from))
  return c, c:move_to(W.points(world, to))
end

H.case_at_rates("a walker hurdles a fence at a run, and pays for it", function(rate)
  local world = W.world("action_rpg", fence(1, 0.3, 20), nil, rate)
  local c, task = send(world, { -6, 0, 0 }, { 6, 0, 0 })
  local result, seconds, events = W.run(world, task)
  H.equal("result", result, "reached")
  H.equal("action", H.names(events.traversal), "Hurdle")
  H.equal("row", events.traversal[1].row, "HurdleRunning")
  H.equal("plain jumps", #events.jumped, 0)
  H.near("energy", c:stat "energy", 90, 0.5)
  H.within("seconds", seconds, 2, 3)
end)

H.case("it takes what the chooser accepts, from any angle, and nothing else", function()
  for _, case in ipairs {
    { block(1.2), 1.2, "Mantle" }, { block(2.7), 2.7, "Climb" }, { block(2.8), 2.8 },
    { fence(1.2, 0.7), 0, "Mantle" }, { fence(2, 1), 0, "Climb" }, { fence(2, 0.3), 0 },
  } do
    local world = W.world("action_rpg", case[1])
    for _, z in ipairs { 0, 9, -25 } do
      local c, task = send(world, { -3, 0, z }, { 5, case[2], 0 })
      local result, _, events = W.run(world, task)
      H.equal("result", result, case[3] and "reached" or "unreachable")
      H.equal("action", H.names(events.traversal), case[3] or "")
      H.near("height", select(2, c:position()), case[3] and case[2] or 0, 0.01)
    end
  end
end)

H.case("a pack without a traversal, and a mesh without links, go round", function()
  local world = W.world("action_rpg", fence(1, 0.3, 20))
  local object = W.points(world, { 6, 0, 0 })
  local hero, plain = world:spawn { position = { -6, 0, 0 } }, world:spawn { position = { -6, 0, 0 }, rules = "base" }
  H.near("over", hero:resolve(object).path_length, 12, 0.2)
  H.near("round", plain:resolve(object).path_length, 43, 1)
  assert(world:build_navmesh { links = false })
  H.equal("links", #world:navmesh_links(), 0)
  H.near("without links", hero:resolve(object).path_length, 43, 1)
end)

H.case("reloading the chooser changes the routes", function()
  local world = W.world("action_rpg", block(3.2))
  local c, object = H.stand(world, -3, 0, 0), W.points(world, { 5, 3.2, 0 })
  H.equal("too high", c:resolve(object).reachable, false)
  assert(H.reload(world, [[
    rules.extends "action_rpg"
    rules.chooser "traversal" {
      { name = "Scale", when = { height = { 2.75, 3.5 }, room_to_stand = true }, action = "Climb" },
    }
  ]]))
  local result, _, events = W.run(world, c:move_to(object))
  H.equal("result", result, "reached")
  H.equal("row", events.traversal[1].row, "Scale")
  c:teleport(-3, 0, 0)
  assert(H.reload(world, 'rules.extends "action_rpg"'))
  H.equal("too high again", c:resolve(object).reachable, false)
end)

-- A second traversal state, whose name sorts before the pack's own, for walls of 3 to 4 m.
local function with_scale(fields, more)
  return ([[
    rules.chooser "scaling" { { name = "Scale", when = { height = { 3, 4 }, room_to_stand = true }, action = "Scale" } }
    rules.state "Movement.HighScale" { priority = 40, motion = rules.traversal { chooser = "scaling" }, %s }
  ]]):format(fields) .. (more or "")
end

local function terraces(world)
  H.box(world, 0, 0, -5, 12, 1.2, 5)
  H.box(world, 5, 0, -5, 12, 4.7, 5)
end

local OWN_BUTTON = 'rules.button "scale" { press = { "Movement.HighScale" } }'

H.case("links come from every traversal state that a walker can start, and it starts the right one", function()
  for _, pack in ipairs {
    with_scale("", OWN_BUTTON), with_scale "auto = true",
    with_scale("", 'rules.button "jump" { press = { "Movement.HighScale", "Movement.Parkour", "Movement.Jump" } }'),
    with_scale("", 'rules.button "jump" { press = { "Movement.Parkour", "Movement.HighScale", "Movement.Jump" } }'),
  } do
    local world = W.world("action_rpg", terraces, pack)
    local result, _, events = W.run(world, select(2, send(world, { -4, 0, 0 }, { 9, 4.7, 0 })), 20)
    H.equal("result", result, "reached")
    H.equal("actions", H.names(events.traversal), "Mantle Scale")
    H.equal("plain jumps", #events.jumped, 0)
  end
end)

H.case("a traversal state that no walker can start adds no link, and takes none away", function()
  local plain = #W.world("action_rpg", terraces):navmesh_links()
  for _, pack in ipairs { with_scale "", with_scale('requires = { "Body.Airborne" }', OWN_BUTTON) } do
    H.equal("links", #W.world("action_rpg", terraces, pack):navmesh_links(), plain)
  end
end)

H.case("a traversal that requires a tag of the host's is a way only for those who have it", function()
  local world = W.world("action_rpg", terraces,
    'rules.tags { "Skill.Scale" }' .. with_scale('requires = { "Skill.Scale", "Body.Grounded" }', OWN_BUTTON))
  local c, top = H.stand(world, -4, 0, 0), W.points(world, { 9, 4.7, 0 })
  H.equal("the top, without it", c:resolve(top).reachable, false)
  H.equal("the terrace", c:resolve(W.points(world, { 3, 1.2, 0 })).reachable, true)
  c:add_tag "Skill.Scale"
  H.equal("with it", W.run(world, c:move_to(top), 20), "reached")
end)

H.case("a character of another pack has that pack's links", function()
  local world = W.world("base", block(1.2))
  local top = W.points(world, { 5, 1.2, 0 })
  H.equal("the world's own", H.stand(world, -3, 0, 2):resolve(top).reachable, false)
  local climber = world:spawn { position = { -3, 0, 0 }, rules = "action_rpg" }
  H.equal("a climber", W.run(world, climber:move_to(top)), "reached")
end)

H.case("a walker with no energy waits at the ledge until it is back at 20", function()
  local world = W.world("action_rpg", block(1.2))
  local c, task = send(world, { -1, 0, 0 }, { 5, 1.2, 0 })
  local start = world:tick()
  c:set_stat("energy", 0)
  local result, _, events = W.run(world, task)
  H.equal("result", result, "reached")
  H.within("20 energy at 20 a second, after at most 1 s", (events.traversal[1].tick - start) / 60, 1, 2.1)
end)

H.case("links that the gate keeps refusing are avoided, and with no other way the task fails", function()
  local stingy = "rules.navigation { link_wait = 1 }"
  local world = W.world("action_rpg", fence(1, 0.3, 20), stingy)
  local c, task = send(world, { -6, 0, 0 }, { 6, 0, 0 })
  c:add_tag "Status.Stunned"
  local result, seconds, events = W.run(world, task)
  H.equal("result", result, "reached")
  H.equal("traversals", #events.traversal, 0)
  H.within("a wait, and the way round", seconds, 9, 12)
  world = W.world("action_rpg", block(1.2), stingy)
  c, task = send(world, { -3, 0, 0 }, { 5, 1.2, 0 })
  c:add_tag "Status.Stunned"
  H.equal("no other way", W.run(world, task, 6), "move_failed")
  c:remove_tag "Status.Stunned"
  H.equal("a later task tries again", W.run(world, c:move_to(W.points(world, { 5, 1.2, 0 }))), "reached")
end)

local function tower(world)
  H.box(world, 0, 0, -5, 10, 6, 5)
  return world:add_ladder { position = { 0, 0, 0 }, height = 6, yaw = -math.pi / 2 }
end

H.case_at_rates("a ladder is climbed up and down", function(rate)
  local world = W.world("action_rpg", tower, nil, rate)
  for _, from in ipairs { { -6, 0, 0 }, { -0.4, 0, 4 }, { 14, 0, 0 } } do
    local c, task = send(world, from, { 1, 6, 4 })
    H.equal("up", W.run(world, task, 15), "reached")
    H.near("height", select(2, c:position()), 6, 0.01)
    local result, _, events = W.run(world, c:move_to(W.points(world, from)), 15)
    H.equal("down", result, "reached")
    H.contains("by the ladder", H.names(events.notify), "ladder_enter")
  end
end)

local EAST = -math.pi / 2

--- Walks from one place to another and back, by ladder and with no fall.
local function climbs_both_ways(what, world, low, high)
  for _, trip in ipairs { { low, high }, { high, low } } do
    local c, task = send(world, trip[1], trip[2])
    local result, _, events = W.run(world, task, 30)
    H.equal(what, result, "reached")
    H.equal(what .. ", times on a ladder", select(2, H.names(events.notify):gsub("ladder_enter", "")), 1)
    for _, landing in ipairs(events.landed) do H.within(what .. ", landing speed", landing.speed, 0, 2) end
    c:remove()
  end
end

H.case("ladders that stand end to end are one link, in whatever order they were added", function()
  local world = W.world("action_rpg", function(w)
    H.box(w, 0, 0, -5, 10, 9, 5)
    for _, y in ipairs { 3, 6, 0 } do w:add_ladder { position = { 0, y, 0 }, height = 3, yaw = EAST } end
  end)
  H.equal("links", #world:navmesh_links(), 2)
  climbs_both_ways("three sections", world, { -5, 0, 0 }, { 6, 9, 0 })
end)

H.case("a ladder through a hatch leads to whichever side has a floor, if the hull fits", function()
  for _, size in ipairs { 0.7, 1.5 } do
    for side, floor in pairs {
      ahead = { 0, -3, 7, 3 }, behind = { -7, -3, -size, 3 },
      left = { -3, -7, 3, -size / 2 }, right = { -3, size / 2, 3, 7 },
    } do
      local x0, z0, x1, z1 = table.unpack(floor)
      local world = W.world("action_rpg", function(w)
        H.box(w, x0, 4.8, z0, x1, 5, z1)
        w:add_ladder { position = { 0, 0, 0 }, height = 5, yaw = EAST }
      end)
      climbs_both_ways(side .. " of " .. size, world, { -4, 0, 2 }, { (x0 + x1) / 2, 5, (z0 + z1) / 2 })
    end
  end
  for size, fits in pairs { [0.5] = false, [0.8] = true } do
    local world = W.world("action_rpg", function(w)
      H.box(w, 0, 0, -9, 1, 8, 9)
      H.box(w, -9, 4.8, -9, -size, 5, 9)
      H.box(w, -size, 4.8, size / 2, 0, 5, 9)
      H.box(w, -size, 4.8, -9, 0, 5, -size / 2)
      w:add_ladder { position = { 0, 0, 0 }, height = 5, yaw = EAST }
    end)
    H.equal("a hatch of " .. size, world:find_path({ -5, 0, 0 }, { -5, 5, 0 }) ~= nil, fits)
  end
end)

H.case("one ladder joins every floor that it passes to every other", function()
  local world = W.world("action_rpg", function(w)
    for y = 4, 12, 4 do H.box(w, -6, y - 0.2, 0.5, 0, y, 6) end
    w:add_ladder { position = { 0, 0, 0 }, height = 12, yaw = EAST }
  end)
  for low = 0, 8, 4 do
    for high = low + 4, 12, 4 do climbs_both_ways(low .. " and " .. high, world, { -3, low, 3 }, { -3, high, 3 }) end
  end
end)

H.case_at_rates("a one-way deck across a ladder is climbed up through, and never down through", function(rate)
  local world = W.world("action_rpg", function(w)
    w:add_box { center = { 0, 4.95, 0 }, size = { 8, 0.1, 8 }, one_way = true }
    H.box(w, 0, 7.8, -3, 6, 8, 3)
    w:add_ladder { position = { 0, 0, 0 }, height = 8, yaw = EAST }
  end, nil, rate)
  local ground, deck, top = { -3, 0, 0 }, { 3.5, 5, 0 }, { 4, 8, 0 }
  H.equal("on up from the deck", W.run(world, select(2, send(world, { -3, 5, 3 }, top)), 15), "reached")
  H.equal("down to the deck", W.run(world, select(2, send(world, top, deck)), 15), "reached")
  for _, high in ipairs { deck, top } do
    H.equal("up to " .. high[2], W.run(world, select(2, send(world, ground, high)), 15), "reached")
    H.equal("down from " .. high[2], select(2, send(world, high, ground)):result(), "unreachable")
  end
end)

H.case("a one-way deck leads down a ladder only if its rim is over half a radius from the climber's middle", function()
  for rim, result in pairs { [0.1] = "unreachable", [0.2] = "reached" } do
    local world = W.world("action_rpg", function(w)
      w:add_box { center = { 0, 4.95, -3 - rim }, size = { 6, 0.1, 6 }, one_way = true }
      w:add_ladder { position = { 0, 0, 0 }, height = 5, yaw = EAST }
    end)
    H.equal(rim, W.run(world, select(2, send(world, { 0, 5, -3 }, { -4, 0, 2 })), 15), result)
  end
  -- From beyond the rungs it swings out by 0.25 m, to 0.6 m from them.
  for overhang, result in pairs { [0.5] = "unreachable", [0.3] = "reached" } do
    local world = W.world("action_rpg", function(w)
      w:add_box { center = { 3 - overhang, 4.95, 0 }, size = { 6, 0.1, 6 }, one_way = true }
      w:add_ladder { position = { 0, 0, 0 }, height = 5, yaw = EAST }
    end)
    H.equal(overhang, W.run(world, select(2, send(world, { 3, 5, 0 }, { -4, 0, 2 })), 15), result)
  end
end)

H.case_at_rates("with a high step, a deck a metre above a ladder's top is reached on every side", function(rate)
  for side, floor in pairs { behind = { -7, -3, -1, 3 }, left = { -3, -7, 3, -0.5 }, right = { -3, 0.5, 3, 7 } } do
    local x0, z0, x1, z1 = table.unpack(floor)
    local world = W.world("action_rpg", function(w)
      H.box(w, x0, 5.8, z0, x1, 6, z1)
      w:add_ladder { position = { 0, 0, 0 }, height = 5, yaw = EAST }
    end, "rules.motor { step_height = 1.05 }", rate)
    local c, task = send(world, { -4, 0, 2 }, { (x0 + x1) / 2, 6, (z0 + z1) / 2 })
    H.equal(side, W.run(world, task, 15), "reached")
    H.near("height", select(2, c:position()), 6, 0.01)
    H.equal(side .. ", down", W.run(world, c:move_to(W.points(world, { -4, 0, 2 })), 15), "reached")
  end
end)

H.case("ladders come and go, and a link that fails is avoided afterwards", function()
  local ladder
  local world = W.world("action_rpg", function(w) ladder = tower(w) end)
  local c, top = world:spawn { position = { -6, 0, 0 }, solid = true }, W.points(world, { 3, 6, 0 })
  world:add_ladder { position = { 10, 0, 0 }, height = 6, yaw = math.pi / 2 }
  local short = c:resolve(top).path_length
  local sentry = world:spawn { position = { 0.4, 6, 0 }, solid = true }
  H.equal("by the other ladder", W.run(world, c:move_to(top)), "reached")
  sentry:remove()
  c:teleport(-6, 0, 0)
  H.within("still avoided", c:resolve(top).path_length, short + 15, 60)
  local other = world:spawn { position = { -6, 0, 0 } }
  H.equal("but not by others", other:resolve(top).path_length, short)
  ladder:remove()
  H.within("removed", other:resolve(top).path_length, short + 15, 60)
end)

H.case("a walker remembers the last 6 links that failed", function()
  local world = W.world("action_rpg", function(w)
    for z = -42, 42, 14 do
      H.box(w, 0, 0, z - 5, 10, 6, z + 5)
      w:add_ladder { position = { 0, 0, z }, height = 6, yaw = -math.pi / 2 }
      w:add_ladder { position = { 10, 0, z }, height = 6, yaw = math.pi / 2 }
      w:spawn { position = { 0.4, 6, z }, solid = true }
    end
  end)
  local c = world:spawn { solid = true, position = { -6, 0, 0 } }
  local function way_up(z)
    c:teleport(-6, 0, z)
    return c:resolve(W.points(world, { 3, 6, z })).path_length
  end
  local short = way_up(-42)
  for z = -42, 42, 14 do
    if z > -42 then H.within("the first, before the one at " .. z, way_up(-42), short + 15, 60) end
    c:teleport(-6, 0, z)
    H.equal("by the other ladder", W.run(world, c:move_to(W.points(world, { 3, 6, z }))), "reached")
  end
  H.equal("the first, after 7", way_up(-42), short)
  H.within("the second", way_up(-28), short + 15, 60)
end)

H.case("a safe drop is a way down, and not up", function()
  for _, case in ipairs { { 0.6, "reached" }, { 2.9, "reached" }, { 3.1, "unreachable" } } do
    local world = W.world("base", block(case[1]))
    local c, task = send(world, { 5, case[1], 0 }, { -6, 0, 0 })
    H.equal("down " .. case[1], W.run(world, task, 4), case[2])
    c:teleport(-6, 0, 0)
    H.equal("up", c:resolve(W.points(world, { 5, case[1], 0 })).reachable, false)
  end
end)

-- A tile is 6.4 m wide, and the mesh keeps 0.35 m or so back from a rim.
H.case("a rim has its drops wherever it lies, even on the border of a tile", function()
  for i = 0, 20 do
    local near, far = 5.5 + i / 20, 12.6 + i / 20
    local function slab(w) H.box(w, near, 9, -5, far, 10, 5) end
    local world = W.world("base", slab, "rules.navigation { max_drop = 11 }")
    for _, x in ipairs { 0, 20 } do
      local way = assert(world:find_path({ 9, 10, 0 }, { x, 0, 0 }))
      H.near(("where it leaves the top at %g for %g"):format(near, x), way[2][1], x == 0 and near or far, 0.7)
      H.within("how far aside", way[2][3], -2, 2)
    end
  end
end)

H.case("a walker drops into water, swims across and mantles out", function()
  local world = H.world_from 'rules.extends "action_rpg"'
  H.box(world, -10, -5, -3, 0, 0, 3)
  H.box(world, 0, -5, -3, 8, -4, 3)
  H.box(world, 8, -5, -3, 18, 0, 3)
  world:add_volume { center = { 4, -2.3, 0 }, size = { 8, 3.6, 6 }, water = true }
  assert(world:build_navmesh())
  local result, _, events = W.run(world, select(2, send(world, { -5, 0, 0 }, { 14, 0, 0 })), 15)
  H.equal("result", result, "reached")
  H.equal("row", events.traversal[1].row, "MantleFromWater")
end)

H.finish()
