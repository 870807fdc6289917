-- Ladders under action_rpg, and the ladder motion in any pack.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, back, still = Hero.ahead, Hero.back, Hero.still

local LADDER = "UnusualSkills.OnLadder"
local UP_AND_DOWN =
  "ladder_enter bottom, ladder_exit top, ladder_reset , ladder_enter top, ladder_exit bottom, ladder_reset "

local function at_tower(rate, height, options)
  local hero = Hero.new(rate, function(world) return Hero.tower(world, height) end, options)
  hero:keep_out_of(2, 0, -3, 8, height, 3)
  return hero
end

local function rise_in_a_second(hero, command)
  local y = hero.y
  hero:run(1, command)
  hero:expect(LADDER)
  return hero.y - y
end

local function notices(hero, wanted)
  local words = {}
  for _, event in ipairs(hero:events "notify") do
    if (event.name == "ladder_hand") == (wanted == "hands") then
      words[#words + 1] = event.hand or event.name .. " " .. (event.from or event.to or "")
    end
  end
  return table.concat(words, ", ")
end

H.case_at_rates("forward climbs at 1.5, sprint at 3, and force_down slides at 6", function(rate)
  local hero = at_tower(rate, 20)
  hero:run_into(LADDER, ahead())
  H.near("forward", rise_in_a_second(hero, ahead()), 1.5, 0.001)
  H.near("idle", rise_in_a_second(hero, still()), 0, 0.001)
  for _ = 1, 3 do H.near("sprint", rise_in_a_second(hero, ahead "sprint"), 3, 0.001) end
  hero:expect "UnusualSkills.LadderSpeed"
  H.near("back", rise_in_a_second(hero, back()), -1.5, 0.001)
  H.near("force_down", rise_in_a_second(hero, still "force_down"), -6, 0.001)
  hero:expect "UnusualSkills.LadderForceDown"
  H.contains("the hands", notices(hero, "hands"), "left, right, left, right", "rails")
  H.near("idle again", rise_in_a_second(hero, still()), 0, 0.001)
  H.equal("energy", hero.c:stat "energy", 100)
end)

H.case_at_rates("the top exit steps onto the deck", function(rate)
  local hero = at_tower(rate, 3)
  hero:run_into(LADDER, ahead())
  hero:run_out_of(LADDER, ahead())
  H.equal("grounded", hero.c:grounded(), true)
  hero:run(0.5)
  H.near_all("place", { hero.c:position() }, { 2.4, 3, 0 }, 0.002)
  H.equal("notices", notices(hero), "ladder_enter bottom, ladder_exit top, ladder_reset ")
end)

H.case_at_rates("a deck a little off the ladder's height or place is reached, and left", function(rate)
  for _, deck in ipairs { { 2, 3.25 }, { 2, 2.75 }, { 2.35, 3 }, { 1.9, 3 } } do
    local hero = Hero.new(rate, function(world)
      H.box(world, deck[1], 0, -3, 8, deck[2], 3)
      world:add_ladder { position = { 2, 0, 0 }, height = 3, yaw = -math.pi / 2 }
    end)
    hero:run(3.3, ahead())
    hero:expect(LADDER, false)
    H.near("y", hero.y, deck[2], 0.002)
    hero:run_into(LADDER, back())
    hero:run_out_of(LADDER, back())
    H.contains("notices", notices(hero), "ladder_enter top, ladder_exit bottom")
  end
end)

H.case_at_rates("with the top blocked the climber stays on, and leaves once it is clear", function(rate)
  for _, block in ipairs { { 2, 3, -3, 8, 6, 3 }, { 2, 4.2, -3, 8, 6, 3 }, { -3, 4, -3, 8, 6, 3 } } do
    local hero = at_tower(rate, 3)
    local lid = H.box(hero.world, table.unpack(block))
    hero:run(4, ahead())
    hero:expect(LADDER)
    H.near("x", hero.x, 1.65, 0.001)
    lid:remove()
    hero:run_out_of(LADDER, ahead())
    H.near("y", hero.y, 3, 0.002)
  end
end)

H.case_at_rates("walking onto it from the deck attaches, and the floor releases", function(rate)
  for _, command in ipairs { back(), back "sprint", back "walk" } do
    local hero = at_tower(rate, 4, { at = { 5, 4, 0.2 } })
    hero:run_into(LADDER, command)
    H.within("y on attaching", hero.y, 3.95, 4.05)
    hero:run_out_of(LADDER, command)
    H.equal("grounded", hero.c:grounded(), true)
    H.near_all("place", { hero.c:position() }, { 1.65, 0, 0 }, 0.002)
    H.near("facing", hero.c:facing(), -math.pi / 2, 0.001)
    H.equal("notices", notices(hero), "ladder_enter top, ladder_exit bottom, ladder_reset ")
  end
end)

H.case_at_rates("a slide ends at the floor and stays ended", function(rate)
  local hero = at_tower(rate, 6)
  hero:run(2, ahead())
  hero:run(2, ahead "force_down")
  hero:expect(LADDER, false)
  H.equal("notices", notices(hero), "ladder_enter bottom, ladder_exit bottom, ladder_reset ")
end)

H.case_at_rates("jump lets go, even with the stick still forward", function(rate)
  local hero = at_tower(rate, 9)
  hero:run(3, ahead())
  hero:tick(ahead "jump")
  hero:expect(LADDER, false)
  hero:run_into("Body.Grounded", ahead())
  H.equal("notices", notices(hero), "ladder_enter bottom, ladder_exit air, ladder_reset ")
  H.equal("energy", hero.c:stat "energy", 100)
  hero:run_into(LADDER, ahead())
end)

H.case_at_rates("with no wall, the front attaches; the back, the side and passing by do not", function(rate)
  local function attaches(x, z, command)
    local hero = Hero.new(rate, function(world)
      world:add_ladder { position = { 2, 0, 0 }, height = 5, yaw = -math.pi / 2 }
    end, { at = { x, 0, z } })
    hero:run(1, command)
    return notices(hero) ~= ""
  end
  H.equal("front", attaches(0, 0, ahead()), true)
  H.equal("front, at a sprint and a slant", attaches(0, -1.2, H.toward(35, { sprint = true })), true)
  H.equal("behind", attaches(4, 0, back()), false)
  H.equal("side", attaches(2, -2, H.toward(90)), false)
  H.equal("across its front", attaches(1.6, -2, H.toward(90)), false)
  H.equal("beside it", attaches(0, 0.8, ahead()), false)
  H.equal("standing at it", attaches(1.6, 0, still()), false)
end)

H.case_at_rates("a ladder that is removed, or a teleport, drops the climber", function(rate)
  local hero = at_tower(rate, 9)
  hero:run(2, ahead())
  hero.c:teleport(-5, 1, 0)
  hero:run(1)
  H.near_all("place", { hero.c:position() }, { -5, 0, 0 }, 0.001)
  hero:run(3, ahead())
  hero:expect(LADDER)
  hero.built:remove()
  hero:run(1.5, ahead())
  hero:expect(LADDER, false)
  H.near("y", hero.y, 0, 0.001)
end)

H.case_at_rates("a swimmer climbs out by a ladder", function(rate)
  local hero = at_tower(rate, 5)
  Hero.water(hero.world, 4)
  hero:run(4)
  hero:run_into(LADDER, ahead())
  hero:expect("Movement.Swim", false)
  hero:run_out_of(LADDER, ahead())
  H.near("y", hero.y, 5, 0.002)
end)

H.case('motion = "ladder" works in a pack of its own, at the lowest tick rate too', function()
  for _, rate in ipairs { 10, 60 } do
    local pack = 'rules.extends "base"; rules.state "Climb" { auto = true, motion = "ladder" }'
    local hero = at_tower(rate, 3, { pack = pack })
    hero:run_into("Climb", ahead())
    H.near("seconds", hero:run_out_of("Climb", ahead()), 2.7 / 1.5 + 0.45, 0.15)
    H.near("y", hero.y, 3, 0.002)
  end
end)

H.case_at_rates("rails that stand above the deck are left, and taken, at the deck", function(rate)
  for _, height in ipairs { 4.45, 5, 5.2 } do
    local hero = Hero.new(rate, function(world)
      H.box(world, 2, 0, -3, 8, 4, 3)
      world:add_ladder { position = { 2, 0, 0 }, height = height, yaw = -math.pi / 2 }
    end)
    hero:keep_out_of(2, 0, -3, 8, 4, 3)
    hero:run_into(LADDER, ahead())
    hero:run_until(function()
      H.within("the feet", hero.y, 0, 4.2)
      return hero.x > 4
    end, ahead())
    H.near("on the deck", hero.y, 4, 0.001)
    hero:run_into(LADDER, back())
    hero:run_out_of(LADDER, back())
    H.equal("notices", notices(hero), UP_AND_DOWN)
  end
end)

H.case_at_rates("a swimmer takes a ladder whose foot is at the surface", function(rate)
  local hero = Hero.new(rate, function(world)
    H.box(world, 2, 0, -3, 8, 7, 3)
    Hero.water(world, 4)
    world:add_ladder { position = { 2, 4, 0 }, height = 3, yaw = -math.pi / 2 }
  end, { at = { 0, 2.5, 0 } })
  hero:run_to(4)
  H.near("on the deck", hero.y, 7, 0.001)
end)

H.case_at_rates("the ladder's other states end in the same tick as the climb", function(rate)
  for _, button in ipairs { "sprint", "force_down" } do
    local hero = at_tower(rate, 3)
    hero:run_until(function() return hero.y > 1 end, ahead())
    hero:run_out_of(LADDER, ahead(button))
    hero:expect("UnusualSkills", false)
  end
end)

local function add_ladder(world, x, y, z, height)
  return world:add_ladder { position = { x, y, z }, height = height, yaw = -math.pi / 2 }
end

H.case_at_rates("sections that stand end to end are climbed as one ladder is, both ways", function(rate)
  local function trip(sections)
    local hero, heights = Hero.new(rate, function(world)
      H.box(world, 2, 0, -3, 8, 6, 3)
      for _, section in ipairs(sections) do add_ladder(world, 2, section[1], section[3] or 0, section[2]) end
    end), {}
    function hero:each_tick() heights[#heights + 1] = self.y end
    hero:run_to(4)
    hero:run_until(function() return hero.x < 1 end, back())
    return heights, notices(hero) .. notices(hero, "hands")
  end
  local whole, whole_notices = trip { { 0, 6 } }
  local rungs = {}
  for i = 0, 11 do rungs[#rungs + 1] = { i * 5 % 12 / 2, 0.5 } end
  for _, sections in ipairs { { { 0, 3 }, { 3, 3 } }, rungs, { { 3.2, 2.8, 0.1 }, { 0, 3 } },
    { { 0, 4 }, { 2, 4 } } } do
    local heights, its_notices = trip(sections)
    H.near_all("heights", heights, whole, 1e-4)
    H.equal("notices", its_notices, whole_notices)
  end
end)

H.case_at_rates("a ladder ends where a section is missing", function(rate)
  local hero = Hero.new(rate, function(world)
    H.box(world, 2, 0, -3, 8, 9, 3)
    add_ladder(world, 2, 0, 0, 3)
    add_ladder(world, 2, 6, 0, 3)
    return add_ladder(world, 2, 3, 0, 3)
  end)
  hero:run(1.5, ahead())
  hero.built:remove()
  hero:run(4, ahead())
  H.near("y", hero.y, 2.7, 0.001)
end)

local SIDES = { ahead = 0, right = 90, behind = 180, left = 270 }

--- A floor at height `y` on each of `sides` of a square hatch, whose far rim is at x = 2.
local function hatch(world, y, size, sides, z)
  local near, left, right = 2 - size, (z or 0) - size / 2, (z or 0) + size / 2
  local floors = {
    ahead = { 2, left, 9, right }, behind = { -9, left, near, right },
    left = { near, -9, 2, left }, right = { near, right, 2, 9 },
  }
  for side, box in pairs(floors) do
    if sides:find(side) then H.box(world, box[1], y - 0.2, box[2], box[3], y, box[4]) end
  end
end

local function is_off_toward(hero, side, y)
  local angle = math.rad(SIDES[side])
  H.near(side .. ": the floor", hero.y, y, 0.002)
  H.within(side .. ": metres that way", (hero.x - 1.65) * math.cos(angle) + hero.z * math.sin(angle), 0.5, 9)
end

H.case_at_rates("a hatch is left to the side that the stick points at, and entered from there", function(rate)
  for _, size in ipairs { 0.64, 0.8, 1, 1.5 } do
    for side, degrees in pairs(SIDES) do
      local hero = Hero.new(rate, function(world)
        hatch(world, 4, size, "ahead behind left right")
        add_ladder(world, 2, 0, 0, 4)
      end)
      hero:run_until(function() return hero.y > 3.3 end, ahead())
      hero:run_out_of(LADDER, H.toward(degrees))
      hero:run(0.4, H.toward(degrees))
      is_off_toward(hero, side, 4)
      hero:run_into(LADDER, H.toward(degrees + 180))
      hero:run_out_of(LADDER, H.toward(degrees + 180))
      H.equal(size .. " " .. side, notices(hero), UP_AND_DOWN)
    end
  end
end)

H.case_at_rates("climbing on takes the only floor, and stays on it", function(rate)
  for _, side in ipairs { "left", "right", "behind" } do
    local hero = Hero.new(rate, function(world)
      H.box(world, 2, 0, -9, 3, 9, 9)
      hatch(world, 4, 1, side)
      add_ladder(world, 2, 0, 0, 5)
    end)
    hero:run(6, ahead())
    hero:run(0.2)
    is_off_toward(hero, side, 4)
    H.equal("notices", notices(hero), "ladder_enter bottom, ladder_exit top, ladder_reset ")
  end
end)

H.case_at_rates("a shaft is climbed past tight hatches that are out of line, and left at a floor on the way",
  function(rate)
  for side, degrees in pairs { left = 270, behind = 180, ahead = 90 } do
    local hero = Hero.new(rate, function(world)
      hatch(world, 3, 0.7, "ahead behind left right", 0.12)
      hatch(world, 6, 1, side)
      hatch(world, 9, 0.7, "ahead behind left right", -0.12)
      for y = 0, 6, 3 do add_ladder(world, 2, y, 0, 3) end
    end)
    hero:run_to(3)
    H.near("the top", hero.y, 9, 0.002)
    hero:run_into(LADDER, back())
    hero:run_out_of(LADDER, back())
    H.equal("notices", notices(hero), UP_AND_DOWN)
    hero:run_until(function() return hero.y > 5.4 end, ahead())
    hero:run_out_of(LADDER, H.toward(degrees))
    is_off_toward(hero, side, 6)
  end
end)

H.finish()
