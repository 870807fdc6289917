-- Both platformer packs in a 2D world: the stick, ladders, water and one-way platforms.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local KINDS = { {}, { one_way = true }, { water = true }, { ladder = true }, { ladder = true, one_way = true } }
local LEGEND = { ["."] = 0, ["#"] = 1, ["-"] = 2, ["~"] = 3, H = 4, T = 5 }

--- A world of 16 pixel tiles, and a hero who stands at the bottom of the tile `@`.
local function play(rules, picture, rate)
  local world = assert(lope.new_world_2d { rules = rules, tick_rate = rate })
  local cells, rows, start = {}, 0, nil
  for line in picture:gmatch "%S+" do
    rows = rows + 1
    start = line:find "@" and { line:find "@" * 16 - 8, rows * 16 } or start
    for tile in line:gmatch "." do cells[#cells + 1] = LEGEND[tile] or 0 end
  end
  world:add_grid { cell = 16, count = { #cells // rows, rows }, kinds = KINDS }:set_cells(cells)
  local hero = assert(world:spawn { position = start })
  local function hold(seconds, right, up, buttons)
    hero:command { move = { right or 0, up or 0 }, buttons = buttons }
    world:step(math.ceil(seconds * world:tick_rate()))
    for _, event in ipairs(world:events()) do assert(event.type ~= "script_error", event.message) end
    return hero:position()
  end
  hold(0.1)
  return hero, hold, world
end

local function y_of(_, y) return y end

local HATCH = [[
  ..........
  ..........
  ####T#####
  ....H.....
  ....H.....
  ....H.....
  ..@.H.....
  ##########]]

local function walk_to(hero, hold, x)
  while math.abs(hero:position() - x) > 3 do hold(0.01, hero:position() < x and 0.3 or -0.3) end
  hold(0.3)
end

for _, pack in ipairs { "modern_platformer", "retro_platformer", "action_rpg" } do
  H.case(pack .. ": the stick's second axis never slows a run", function()
    local reached = {}
    for _, up in ipairs { 0, 1, -1 } do
      local _, hold = play(pack, ("."):rep(20) .. " @" .. ("."):rep(19) .. " " .. ("#"):rep(20))
      reached[up] = hold(1, 1, up)
    end
    H.near_all("diagonals", { reached[1], reached[-1] }, { reached[0], reached[0] }, 1e-4)
    H.within("it ran", reached[0], 60, 200)
  end)

  H.case_at_rates(pack .. ": a ladder is walked past, climbed through a hatch, stood on and gone down", function(rate)
    local hero, hold = play(pack, HATCH, rate)
    H.near("walking past", y_of(hold(0.7, 1)), 112, 1e-3)
    hold(0.6)
    walk_to(hero, hold, 76)
    hold(0.4, 0, 1)
    H.equal("motion", hero:motion(), "ladder")
    local x, y = hold(0.1)
    H.near_all("it holds still, in the middle", { hold(0.5) }, { 72, y }, 1e-3)
    H.near_all("at the top", { hold(4, 0, 1) }, { x, 32 }, 1e-3)
    H.equal("standing there", hero:motion(), "walk")
    H.near("at the bottom", y_of(hold(4, 0, -1)), 112, 1e-3)
    H.equal("standing there", hero:motion(), "walk")
  end)
end

H.case("a climber steps off sideways onto a floor that is up to a step above its feet", function()
  for _, pack in ipairs { "modern_platformer", "retro_platformer" } do
    for _, pixels_under in ipairs { 0.8, 4, 8 } do
      local hero, hold = play(pack, "@...H.... ....H.... ....H.... ####H#### ....H.... ....H.... ....H....")
      hero:teleport(72, 60)
      repeat until y_of(hold(1e-3, 0, 0.36)) < 48 + pixels_under + 0.4
      local x, y = hold(0.4, 1)
      H.equal(("%s is off, from %g px under"):format(pack, pixels_under), x > 80 and y < 48.01, pixels_under < 5)
    end
  end
end)

H.case("a small hero climbs onto a one-way tile that lies over a ladder's top, and back down", function()
  local source = 'rules.extends "modern_platformer" rules.motor { height = 0.9, crouch_height = 0.6, eye_height = 0.8 }'
  local _, hold = play(H.pack(source), "... --- .H. .H. @H. ###")
  repeat until hold(1e-3, 1) > 22
  H.near("on top", y_of(hold(2, 0, 1)), 16, 0.01)
  H.near("at the foot", y_of(hold(2, 0, -1)), 80, 0.01)
end)

H.case("a jump that brushes an edge beside a one-way platform is not lifted onto that", function()
  local hero, _, world = play("retro_platformer", "..... ..... ..... ..... ..@.. #####", 144)
  world:add_convex { points = { 0, 32, 32, 48, 0, 48 } }
  world:add_box { center = { 48, 50 }, size = { 32, 4 }, one_way = true }
  hero:command { buttons = { jump = true } }
  for tick = 1, 60 do
    if tick == 14 then hero:set_velocity(-60, select(2, hero:velocity())) end
    local before = y_of(hero:position())
    world:step()
    H.within("a tick's rise", before - y_of(hero:position()), -2, 12.1 * 16 / 144)
  end
end)

H.case("bodies that are parted or freed stay in their plane", function()
  local _, _, world = play("modern_platformer", "............ ............ ............ @........... ############")
  world:add_sphere { center = { 160, 48 }, radius = 20 }
  for _, place in ipairs { { 50, 64 }, { 50, 64 }, { 100, 64 }, { 100, 10 }, { 161, 64 } } do
    world:spawn { position = place, solid = true }
  end
  world:step(90)
  local all = world:characters()
  for _, c in ipairs(all) do H.near("z", select(3, c:in_3d():position()), 0, 1e-3) end
  for i = 2, 4, 2 do H.within("apart", math.abs(all[i]:position() - all[i + 1]:position()), 9.5, 30) end
end)

for _, pack in ipairs { "modern_platformer", "retro_platformer" } do
  H.case(pack .. ": a climber jumps off, takes hold again on the way down, and steps off sideways", function()
    local hero, hold = play(pack, ("..H.. "):rep(12) .. ".@H.. #####")
    walk_to(hero, hold, 40)
    local before = y_of(hold(0.5, 0, 1))
    hold(0.1, 0, 1, { jump = true })
    H.equal("jumping", hero:motion(), "fall")
    H.within("the jump's rise", before - y_of(hold(0.35, 0, 1, { jump = true })), 30, 50)
    H.equal("holding again", hero:motion(), "ladder")
    hold(0.3, 1)
    H.equal("off the side", hero:motion(), "fall")
  end)

  H.case(pack .. ": a ladder that ends under a platform, or beside a wall, leads onto it", function()
    for _, top in ipairs { "..-.. ..H..", "..H## ..H##" } do
      local hero, hold = play(pack, "..... ..... " .. top .. " ..H.. .@H.. #####")
      walk_to(hero, hold, 40)
      hold(2, 0, 1)
      if top:find "#" then hold(0.3, 1, 1) end
      H.near("height", y_of(hold(0.2)), 32, 1e-3)
      H.equal("grounded", hero:grounded(), true)
    end
  end)

  H.case(pack .. ": a ladder that faces the camera is climbed, and one that is seen edge on", function()
    for _, yaw in ipairs { 0, -math.pi / 2 } do
      local _, hold, world = play(pack, (".... "):rep(6) .. ".@.. ####")
      world:add_ladder { position = { yaw == 0 and 24 or 30, 112 }, height = 64, yaw = yaw }
      H.near("height", y_of(hold(2, 0, 1)), 48, 1e-3)
    end
  end)

  H.case(pack .. ": a one-way platform is jumped through, stood on and dropped through", function()
    for _, drop in ipairs { { -1, { jump = true } }, { 0, { drop = true } } } do
      local _, hold = play(pack, "... ... ... --- .@. ###")
      H.near("on it", y_of(hold(1.2, 0, 0, { jump = true })), 48, 1e-3)
      H.near("down alone stays", y_of(hold(0.3, 0, -1)), 48, 1e-3)
      hold(0.1, 0, drop[1], drop[2])
      H.near("under it", y_of(hold(1)), 80, 1e-3)
    end
  end)

  H.case(pack .. ": a swimmer floats, dives with the stick, and jumps out onto the bank", function()
    local hero, hold = play(pack, "......... .@....... " .. ("##~~~~### "):rep(7) .. "#########")
    hold(0.5, 0.6)
    local _, afloat = hold(4)
    H.equal("motion", hero:motion(), "swim")
    H.near("floating", afloat, 32 + 0.75 * 1.8 * 16, 0.5)
    H.within("the dive", y_of(hold(0.8, 0, -1)) - afloat, 35, 55)
    H.near("up again", y_of(hold(2, 0, 1)), afloat, 0.5)
    hold(1.2, 1)
    hold(0.5, 1, 0, { jump = true })
    H.near("on the bank", y_of(hold(0.6)), 32, 1e-3)
  end)

  H.case(pack .. ": it climbs only with side_view, which a game may set in any world", function()
    local function climbs(source)
      local states = H.world_from(("rules.extends %q "):format(pack) .. source):spawn():declared_states()
      return table.concat(states, " "):find "Movement.Climb" ~= nil
    end
    H.equal("as it is", climbs "", false)
    H.equal("with it", climbs 'rules.motor { side_view = true } rules.state "Movement.Climb" { priority = 7 }', true)
    for _, finding in ipairs(assert(lope.check_rules { rules = "2d:" .. pack })) do error(finding.message) end
  end)
end

for _, pack in ipairs { "modern_platformer", "retro_platformer", "action_rpg" } do
  H.case_at_rates(pack .. ": a walker climbs to each floor that a ladder serves, and down again", function(rate)
    local hero, _, world = play(pack, [[
      ..........
      ..........
      ####T#####
      ....H.....
      ....H.....
      ....H.....
      ....H#####
      ....H.....
      ....H.....
      ..@.H.....
      ##########]], rate)
    assert(world:build_navmesh())
    for _, goal in ipairs { { 24, 32 }, { 136, 96 }, { 136, 32 }, { 136, 160 }, { 136, 96 }, { 24, 160 } } do
      local task = hero:move_to(world:add_object { position = goal, acceptance_radius = 4 })
      for _ = 1, 20 * rate do
        if not task:result() then world:step() end
      end
      H.equal(("the way to %d, %d"):format(goal[1], goal[2]), task:result(), "reached")
      H.near_all("the place", { hero:position() }, goal, 4)
    end
  end)
end

H.case("one who walks on the ceiling climbs a ladder from there", function()
  local hero, hold = play("modern_platformer", "########## " .. ("....H..... "):rep(5) .. "....@..... ##########")
  hero:reset_up(0, 1)
  hero:teleport(72, 16)
  hold(0.1)
  H.near("after half a second at 4 m/s", y_of(hold(0.5, 0, 1)), 16 + 32, 1.1)
  H.near("back on the ceiling", y_of(hold(1, 0, -1)), 16, 1e-3)
  assert(hero:grounded())
end)

for _, pack in ipairs { "modern_platformer", "retro_platformer" } do
  H.case_at_rates(pack .. ": a drop passes a lift that sinks, and a slope of tiles that is run down", function(rate)
    local empty = (("."):rep(40) .. " "):rep(29) .. "@" .. ("."):rep(39) .. " " .. ("#"):rep(40)
    local hero, hold, world = play(pack, empty, rate)
    local lift = world:add_box { center = { 600, 36 }, size = { 48, 8 }, one_way = true }
    hero:teleport(600, 32)
    hold(0.1)
    local start = world:tick()
    world:before_tick(function(tick) lift:move(600, 36 + 80 * (tick - start) / rate) end)
    hold(0.2)
    hold(0.05, 0, 0, { drop = true })
    H.near("on the floor, with the lift half way down", y_of(hold(2)), 480, 1e-3)

    for x = 0, 464, 16 do world:add_convex { points = { x, x, x + 16, x + 16, x, x + 16 }, one_way = true } end
    for ticks = 0, 7 do
      hero:teleport(8, 8)
      hold(0.3)
      hold(0.4 + ticks / rate, 1)
      hold(0.05, 1, -1, { jump = true })
      local x, y = hold(0.7, 1)
      H.within("under the slope", y - x, 16, 480)
    end
  end)
end

H.case_at_rates("modern_platformer corrects for a corner that the first tick of a jump meets", function(rate)
  local hero, hold = play("modern_platformer", "...... ...... ...... ###... ...... ...@.. ######", rate)
  hero:teleport(48, 96)
  hold(0.1)
  local top = 96
  for _ = 1, rate do top = math.min(top, y_of(hold(0.001, 0, 0, { jump = true }))) end
  H.near("the height of a free jump, with its hang", (96 - top) / 16, (12.5 ^ 2 - 2.5 ^ 2) / 72 + 2.5 ^ 2 / 36, 0.07)
end)

H.finish()
