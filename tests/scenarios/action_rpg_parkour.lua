-- Parkour under action_rpg: each action, its limits and refusals, and editing the rules while it runs.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

local PARKOUR = "Movement.Parkour"

--- A hero, and an obstacle across its way that it must never enter.
local function before(rate, x, height, depth, options)
  local hero = Hero.new(rate, function(world) return H.box(world, x, 0, -9, x + depth, height, 9) end, options)
  hero:keep_out_of(x, 0, -9, x + depth, height, 9)
  return hero
end

local function action_of(event) return event and event.name or "none" end

H.case_at_rates("a hurdle ends on the floor behind, with its speed kept", function(rate)
  local hero = before(rate, 8, 1, 0.3)
  hero:run_to(5)
  local event = hero:press_jump()
  H.equal("action", event.name, "Hurdle")
  H.equal("row", event.row, "HurdleRunning")
  hero:run_out_of(PARKOUR, ahead())
  H.equal("grounded", hero.c:grounded(), true)
  H.near_all("place", { hero.y, hero.z }, { 0, 0 }, 0.001)
  H.within("x", hero.x, 8.6, 10)
  H.near("speed", hero:speed(), 5, 0.001)
  H.equal("jumps", #hero:events "jumped", 0)
end)

H.case_at_rates("a vault ends falling beyond, where the floor is over 0.5 down", function(rate)
  for drop, action in pairs { [0.5] = "Hurdle", [0.55] = "Vault", [3] = "Vault" } do
    local hero = Hero.new(rate, function(world)
      H.box(world, -5, 0, -9, 1, drop, 9)
      H.box(world, 0.7, drop, -9, 1, drop + 1, 9)
    end, { at = { 0, drop, 0 } })
    hero:keep_out_of(0.7, 0, -9, 1, drop + 1, 9)
    H.equal("action", action_of(hero:press_jump(still())), action)
    hero:run_out_of(PARKOUR)
    H.equal("grounded", hero.c:grounded(), action == "Hurdle")
    hero:run(1.5)
    H.near("y", hero.y, 0, 0.001)
    H.within("x", hero.x, 1.3, 2.5)
  end
end)

H.case_at_rates("a mantle and a climb end standing on top", function(rate)
  for height, action in pairs { [1.2] = "Mantle", [2.4] = "Climb" } do
    for _, x in ipairs { 0.31, 0.9, 6 } do
      local hero = before(rate, x, height, 5)
      if x > 1 then hero:run_to(x - 3) end
      H.equal("action", action_of(hero:press_jump()), action)
      hero:run_out_of(PARKOUR)
      H.equal("grounded", hero.c:grounded(), true)
      hero:run(0.5)
      H.near_all("place", { hero.c:position() }, { x + 0.4, height, 0 }, 0.002)
    end
  end
end)

H.case_at_rates("the table's limits hold to the centimetre", function(rate)
  for _, row in ipairs {
    { 0.49, 0.3, "none" }, { 0.5, 0.3, "Hurdle" }, { 1.25, 0.3, "Hurdle" }, { 1.26, 0.3, "none" },
    { 1, 0.59, "Hurdle" }, { 1, 0.6, "Mantle" }, { 1, 0.02, "Hurdle" },
    { 0.49, 3, "none" }, { 0.5, 3, "Mantle" }, { 1.5, 3, "Mantle" }, { 1.51, 3, "Climb" }, { 2.75, 3, "Climb" },
    { 2.76, 3, "none" }, { 2, 0.3, "none" }, { 9, 3, "none" },
  } do
    local hero = before(rate, 0.6, row[1], row[2])
    local what = ("%g high and %g deep"):format(row[1], row[2])
    H.equal(what, action_of(hero:press_jump(still())), row[3])
    H.equal(what .. ", jumps", #hero:events "jumped", row[3] == "none" and 1 or 0)
    hero:run(2)
  end
end)

H.case_at_rates("the reach grows from 0.75 at rest to 3.5 at 5 m/s, and rows split by speed", function(rate)
  for _, case in ipairs { { 0, 0.75, "MantleStanding" }, { 2, 1.85, "MantleWalking" }, { 5, 3.5, "MantleRunning" },
    { 7, 3.5, "MantleRunning" } } do
    for _, beyond in ipairs { -0.05, 0.05 } do
      local command = ({ [0] = still(), [2] = ahead "walk", [5] = ahead(), [7] = ahead "sprint" })[case[1]]
      local hero = Hero.new(rate)
      hero:run(0.5, command)
      H.box(hero.world, hero.x + 0.3 + case[2] + beyond, 0, -3, 20, 1, 3)
      local event = hero:press_jump(command)
      H.equal(("row at %g m/s"):format(case[1]), event and event.row, beyond < 0 and case[3] or nil)
      if event then H.near("distance", event.distance, case[2] + beyond, 0.002) end
    end
  end
end)

H.case_at_rates("in the air, a ledge up to 2 above the feet is caught", function(rate)
  for above, action in pairs { [0.4] = "Mantle", [1.4] = "Mantle", [1.95] = "Climb", [2.05] = "none" } do
    local hero = Hero.new(rate, nil, { at = { 0, 5, 0 } })
    local top = hero.y + above
    H.box(hero.world, 0.6, 0, -3, 5, top, 3)
    hero:keep_out_of(0.6, 0, -3, 5, top, 3)
    H.equal("action", action_of(hero:press_jump(still())), action)
    hero:run(2)
    H.near("y", hero.y, action == "none" and 0 or top, 0.002)
  end
end)

H.case_at_rates("a jump and a second press reach a ledge that is too high from the ground", function(rate)
  local hero = before(rate, 0.6, 2.95, 5)
  hero:run(0.3, ahead "jump")
  hero:tick(ahead())
  H.equal("action", action_of(hero:press_jump()), "Climb")
  hero:run_out_of(PARKOUR)
  H.near("y", hero.y, 2.95, 0.002)
end)

H.case_at_rates("a slit too narrow for the body is refused, with its figures", function(rate)
  local low = before(rate, 0.6, 1, 3)
  H.box(low.world, 0.6, 2.2, -9, 3.6, 8, 9)
  low:refuses(PARKOUR, "height 1,", "headroom 1.2,", "room_to_stand false", 'no row of chooser "traversal"')
  H.equal("action", action_of(low:press_jump()), "none")

  local window = before(rate, 0.6, 1, 0.3)
  H.box(window.world, 0.6, 2.2, -9, 0.9, 8, 9)
  window:refuses(PARKOUR, '"HurdleStanding"', "no room on the way")

  local narrow = before(rate, 0.6, 1, 3)
  H.box(narrow.world, 0.6, 1, -9, 3.6, 8, -0.25)
  H.box(narrow.world, 0.6, 1, 0.25, 3.6, 8, 9)
  H.equal("action", action_of(narrow:press_jump()), "none")
end)

H.case_at_rates("if the ledge goes in mid-mantle, the body falls", function(rate)
  local hero = before(rate, 0.6, 1.4, 3)
  hero:press_jump(still())
  hero:run_until(function() return hero.y > 0.6 end)
  hero.built:remove()
  hero.each_tick = nil
  local x, y = hero.x, hero.y
  hero:tick()
  hero:expect(PARKOUR, false)
  H.within("y", hero.y, 0, y)
  hero:run(1)
  H.near_all("place", { hero.c:position() }, { x, 0, 0 }, 0.001)
end)

H.case_at_rates("if the way is blocked in mid-climb, the body falls", function(rate)
  local hero = before(rate, 0.6, 2.5, 3)
  hero:press_jump(still())
  hero:run(0.2)
  H.box(hero.world, -3, 3.5, -3, 5, 4, 3)
  hero:keep_out_of(-3, 3.5, -3, 5, 4, 3)
  hero:run(2)
  hero:expect(PARKOUR, false)
  H.near("y", hero.y, 0, 0.001)
end)

H.case_at_rates("a teleport in mid-mantle is not undone", function(rate)
  local hero = before(rate, 0.6, 1.4, 3)
  hero:press_jump(still())
  hero:run(0.2)
  hero.c:teleport(-5, 0, 0)
  hero:run(0.2)
  hero:expect(PARKOUR, false)
  H.near_all("place", { hero.c:position() }, { -5, 0, 0 }, 0.001)
end)

H.case_at_rates("the curve is warped to a ledge that moves", function(rate)
  for _, velocity in ipairs { { 1, 0, 0 }, { -1, 0, 0 }, { 0, 0, 2 }, { 0, 0.5, 0 }, { 0, -0.3, 0 } } do
    local hero = Hero.new(rate, function(world) return H.box(world, 0.8, -3, -3, 4.8, 1.2, 3) end)
    local function moved(tick, axis) return velocity[axis] * (tick - 1) / rate end
    hero.world:before_tick(function(tick)
      hero.built:move(2.8 + moved(tick, 1), -0.9 + moved(tick, 2), moved(tick, 3))
    end)
    H.equal("action", action_of(hero:press_jump(still())), "Mantle")
    hero:run(1.5)
    local now = hero.world:tick()
    H.near_all("place", { hero.c:position() }, { 1.2 + moved(now, 1), 1.2 + moved(now, 2), moved(now - 1, 3) }, 0.003)
  end
end)

H.case_at_rates("a lift that rises or sinks during the run-up is mantled with no jolt", function(rate)
  for _, rise in ipairs { 0.8, -0.5 } do
    local hero = Hero.new(rate, function(world) return H.box(world, 8, -5, -3, 12, 1.4, 3) end)
    hero:run_to(4.4)
    assert(hero:press_jump())
    local first, y = hero.world:tick(), 0
    hero.world:before_tick(function(tick) hero.built:move(10, -1.8 + rise * (tick - first) / rate, 0) end)
    function hero:each_tick()
      -- The way over is under 3.3 m long and takes 0.65 s, and the lift adds its own speed.
      H.near("upward speed", (self.y - y) * rate, rise, 3.3 / 0.65)
      y = self.y
    end
    hero:run(1.5)
    H.near_all("place", { hero.c:position() }, { 8.4, 1.4 + 1.5 * rise, 0 }, 0.003)
  end
end)

H.case_at_rates("the curve turns with a ledge that turns", function(rate)
  local hero = Hero.new(rate, function(world) return H.box(world, 0.7, 0, -2, 4.7, 1.2, 2) end)
  hero:press_jump(still())
  local first = hero.world:tick()
  hero.world:before_tick(function(tick)
    local half = (tick - first) / rate * 0.25
    hero.built:move(2.7, 0.6, 0, 0, math.sin(half), 0, math.cos(half))
  end)
  hero:run(2)
  H.near_all("place", { hero.c:position() }, { 2.7 - 1.6 * math.cos(1), 1.2, 1.6 * math.sin(1) }, 0.003)
end)

H.case_at_rates("editing one row during a run changes the next traversal", function(rate)
  local hero = before(rate, 0.6, 1, 3, { source = "" })
  H.equal("action", action_of(hero:press_jump(still())), "Mantle")
  hero:run(0.3)
  assert(H.reload(hero.world, [[
    rules.extends "action_rpg"
    rules.chooser "traversal" { { name = "MantleStanding", action = "Scramble", seconds = 0.5 } }
  ]]))
  hero:run(1.5)
  H.near("the first mantle's end", hero.y, 1, 0.002)
  hero.c:teleport(0.28, 0, 0)
  hero:tick()
  local event = hero:press_jump(still())
  H.equal("action", event.name, "Scramble")
  H.near("seconds", event.seconds, 0.5, 1e-6)
  hero:run(0.5)
  hero:expect(PARKOUR, false)
  H.near("y", hero.y, 1, 0.002)
end)

H.case("a row that gives only `when` and an action of its own works", function()
  local source = 'rules.chooser "traversal" { { name = "Mine", when = { height = { 3, 3.5 } }, action = "Scale" } }'
  for depth, y in pairs { [3] = 3.2, [0.2] = 0 } do
    local hero = before(60, 0.6, 3.2, depth, { source = source })
    H.equal("action", action_of(hero:press_jump(still())), "Scale")
    H.equal("clip", hero.c:animation(), "Scale")
    hero:run(2)
    H.near("y", hero.y, y, 0.002)
    H.within("x", hero.x, 0.9, 2)
  end
end)

H.case("a slip in a row is caught when the pack loads", function()
  local function refusal(row)
    return H.refusal('rules.extends "action_rpg"; rules.chooser "traversal" { ' .. row .. " }")
  end
  H.contains("column", refusal '{ name = "A", when = { hieght = { 1, 2 } }, action = "B" }', '"hieght"', '"height"')
  H.contains("output", refusal '{ name = "A", action = "B", secnds = 1 }', '"secnds"', '"seconds"')
  H.contains("ending", refusal '{ name = "A", action = "B", ends = "ontop" }', '"on_top"')
  H.contains("no action", refusal '{ name = "A", when = { height = { 1, 2 } } }', '"action"')
end)

H.case_at_rates("deleting Movement.Parkour in mid-mantle drops the body safely", function(rate)
  for _, seconds in ipairs { 0.2, 0.4, 0.6, 0.8 } do
    local hero = before(rate, 0.6, 1.4, 3, { source = "" })
    hero:press_jump(still())
    hero:run(seconds)
    local x, y = hero.x, hero.y
    assert(H.reload(hero.world, 'rules.extends "action_rpg"; rules.remove "Movement.Parkour"'))
    hero:tick()
    hero:expect(PARKOUR, false)
    H.within("y", hero.y, 0, y + 1e-6)
    H.near("x", hero.x, x, 0.02)
    hero:run(1.5)
    H.equal("grounded", hero.c:grounded(), true)
    hero:press_jump()
    hero:expect "Movement.Jump"
  end
end)

H.case("traversals keep out of geometry at the lowest and highest tick rates", function()
  for _, rate in ipairs { 10, 250 } do
    for _, size in ipairs { { 1, 0.3, 0 }, { 1.4, 3, 1.4 }, { 2.7, 3, 2.7 } } do
      local hero = before(rate, 8, size[1], size[2])
      hero:run_to(5)
      assert(hero:press_jump())
      hero:run_out_of(PARKOUR)
      H.near("y", hero.y, size[3], 0.002)
      H.within("x", hero.x, 8.3, 10)
    end
  end
end)

H.finish()
