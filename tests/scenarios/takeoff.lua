-- Jumps from ground that moves or rises: decks, lifts, slopes and stairs.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

local PACKS = {
  "base", "action_rpg", "arena_shooter", "competitive_shooter", "surf", "retro_platformer", "modern_platformer",
}

local function under(pack, rate, build, at)
  local hero = Hero.new(rate, build, { pack = ("rules.extends %q"):format(pack), floor = false, at = at })
  hero:run(0.3)
  return hero
end

--- A hero on boxes that all move at `velocity`. `hero.path` lists its places as seen from them.
local function rider(pack, rate, velocity, boxes)
  local hero = under(pack, rate, function(world)
    local colliders = {}
    for i, box in ipairs(boxes or { { -40, -1, -40, 40, 0, 40 } }) do
      local collider = H.box(world, table.unpack(box))
      colliders[i] = { collider, collider:position() }
    end
    return colliders
  end)
  local seconds = 0
  hero.world:before_tick(function()
    seconds = seconds + 1 / rate
    for _, box in ipairs(hero.built) do
      box[1]:move(box[2] + velocity[1] * seconds, box[3] + velocity[2] * seconds, box[4] + velocity[3] * seconds)
    end
  end)
  hero.path = {}
  function hero:each_tick()
    local place = { self.x - velocity[1] * seconds, self.y - velocity[2] * seconds, self.z - velocity[3] * seconds }
    table.move(place, 1, 3, #self.path + 1, self.path)
  end
  hero:run(0.2)
  return hero
end

--- Checks that `play` takes the same path over a moving deck as over a still one.
local function is_the_same_aboard(pack, rate, velocity, play, boxes, slack)
  local ashore, aboard = rider(pack, rate, { 0, 0, 0 }, boxes), rider(pack, rate, velocity, boxes)
  play(ashore)
  play(aboard)
  H.near_all(pack .. " at " .. table.concat(velocity, " "), aboard.path, ashore.path, slack or 0.002)
  return aboard, ashore
end

H.case_at_rates("a standing jump on a steady deck lands where it left, under every pack", function(rate)
  for _, pack in ipairs(PACKS) do
    local hero = rider(pack, rate, { -12, 0, 0 })
    hero:run(0.4, still "jump")
    hero:run(1.2)
    H.equal("landings", #hero:events "landed", 1)
    H.near_all(pack, { table.unpack(hero.path, #hero.path - 2) }, { 0, 0, 0 }, 0.002)
  end
end)

H.case_at_rates("steering in the air is the same over a moving deck as over a still one", function(rate)
  for _, pack in ipairs(PACKS) do
    is_the_same_aboard(pack, rate, { 7, 0, pack:find "platformer" and 0 or -3 }, function(hero)
      hero:run(0.3, ahead())
      hero:run(0.2, ahead "jump")
      hero:run(0.2, H.toward(120, { jump = true }))
      hero:run(1)
    end)
  end
end)

H.case_at_rates("a jump in a lift, whole or cut short, is the one made on the ground", function(rate)
  for _, speed in ipairs { 2, 12, -4, -12 } do
    for _, held in ipairs { 0.1, 1 } do
      local aboard, ashore = is_the_same_aboard("base", rate, { 1, speed, 0 }, function(hero)
        hero:run(held, still "jump")
        hero:run(1)
      end)
      H.equal("landings", #aboard:events "landed", 1)
      H.near("landing speed", aboard:events "landed"[1].speed, ashore:events "landed"[1].speed, 0.01)
    end
  end
end)

H.case_at_rates("walking off a moving deck keeps its velocity, through a late jump too", function(rate)
  local decks = { { -9, -1, -9, 1, 0, 9 }, { -9, -4, -9, 40, -3, 9 } }
  for _, jumps in ipairs { false, true } do
    is_the_same_aboard("base", rate, { 0, jumps and 3 or 0, 6 }, function(hero)
      hero:run_into("Body.Airborne", ahead())
      hero:run(1.5, jumps and still "jump" or still())
      H.equal("jumps", #hero:events "jumped", jumps and 1 or 0)
    end, decks)
  end
end)

H.case_at_rates("a dash in the air is measured from the deck", function(rate)
  is_the_same_aboard("action_rpg", rate, { 3, 0, 8 }, function(hero)
    hero:run(0.2, still "jump")
    hero:run(1.5, still "dash")
    H.near("metres", hero.path[#hero.path - 2], 3, 0.01)
  end)
end)

H.case_at_rates("a wall that moves with the deck takes none of its velocity", function(rate)
  is_the_same_aboard("base", rate, { 6, 0, 0 }, function(hero)
    hero:run(0.5, ahead())
    hero:run(0.2, ahead "jump")
    hero:run(1, still "jump")
  end, { { -9, -1, -9, 9, 0, 9 }, { 1, 0, -9, 2, 9, 9 } })
end)

H.case_at_rates("a still wall, a teleport and a new velocity each end the deck's", function(rate)
  local ends = {
    function(hero)
      local wall = H.box(hero.world, hero.x + 0.4, 0.2, -9, hero.x + 1, 9, 9)
      hero:run(0.1, still "jump")
      wall:remove()
    end,
    function(hero) hero.c:set_velocity(0, 5, 0) end,
    function(hero)
      hero.c:teleport(0, 50, 0)
      hero:run(0.8)
    end,
  }
  for i, interrupt in ipairs(ends) do
    local hero = rider("base", rate, { 6, 0, 0 })
    hero:run(0.1, still "jump")
    interrupt(hero)
    hero:run(0.2, still "jump")
    H.near("speed after " .. i, hero:speed(), 0, 1e-4)
  end
end)

H.case_at_rates("a jump from a turning deck flies straight on", function(rate)
  local hero = under("base", rate, function(world) return H.box(world, -9, -1, -9, 9, 0, 9) end, { 4, 0, 0 })
  hero.world:before_tick(function(tick)
    hero.built:move(0, -0.5, 0, 0, math.sin(tick / rate / 2), 0, math.cos(tick / rate / 2))
  end)
  hero:run(0.3)
  hero:tick(still "jump")
  local x, _, z = hero.c:velocity()
  H.near("speed", hero:speed(), 4, 0.01)
  hero:run(0.5, still "jump")
  H.near_all("velocity", { (hero.c:velocity()), (select(3, hero.c:velocity())) }, { x, z }, 1e-4)
end)

H.case("a save in mid-jump keeps the deck's velocity", function()
  local hero = rider("base", 60, { 6, 0, 0 })
  hero:run(0.1, still "jump")
  local saved = hero.c:save()
  hero:run(1)
  assert(hero.c:restore(saved))
  hero:run(0.1, still "jump")
  H.near("speed", hero:speed(), 6, 1e-3)
end)

local function on_ramp(pack, rate, gradient)
  return under(pack, rate, function(world) H.ramp(world, -20, -20 * gradient, 60, 60 * gradient) end, { 0, 0.2, 0 })
end

local function on_stairs(pack, rate, rise, tread)
  return under(pack, rate, function(world)
    for i = -150, 150 do H.box(world, (i - 1) * tread, i * rise - 2, -40, i * tread, i * rise, 40) end
  end, { 0, math.abs(rise) + 0.1, 0 })
end

H.case_at_rates("uphill a jump outruns the slope by half its speed, and a cut one by the cut's", function(rate)
  for _, degrees in ipairs { -30, 10, 30, 44 } do
    local gradient = math.tan(math.rad(degrees))
    local lift, fall = math.max(7 * gradient, 0), 19.62 / rate
    local hero = on_ramp("base", rate, gradient)
    hero:run(0.5, ahead "sprint")
    hero:tick(ahead("sprint", "jump"))
    H.near("take-off", select(2, hero.c:velocity()), math.max(6.5, lift + 3.25) - fall, 0.001)
    hero:tick(ahead "sprint")
    H.near("cut", select(2, hero.c:velocity()), lift + 2 - fall, 0.001)
    hero:expect "Body.Airborne"
  end
end)

H.case_at_rates("a jump on stairs leaves them and keeps its pace, up or down, from any part of a tread", function(rate)
  for _, stairs in ipairs { { 0.18, 0.28 }, { 0.3, 0.3 }, { 0.34, 0.6 }, { -0.18, 0.28 }, { -0.3, 0.35 } } do
    for _, way in ipairs { { 0, 4 }, { 0, 7 }, { 40, 7 } } do
      local hero, speed = on_stairs("base", rate, stairs[1], stairs[2]), way[2]
      local lift = speed * math.cos(math.rad(way[1])) * stairs[1] / stairs[2]
      local function command(jump) return H.toward(way[1], { sprint = speed == 7, jump = jump }) end
      hero:run(0.4, command())
      function hero:each_tick() H.near(("pace on %g by %g"):format(stairs[1], stairs[2]), self:speed(), speed, 0.01) end
      for jump = 1, 4 do
        hero:tick(command(true))
        local rise = select(2, hero.c:velocity()) + 19.62 / rate
        H.within("take-off", rise, math.max(6.499, 0.95 * lift + 3.25), math.max(6.501, 1.05 * lift + 3.25))
        H.within("seconds in the air", hero:run_into("Body.Grounded", command(true)), 0.22, 1.5)
        H.equal("landings", #hero:events "landed", jump + 1)
        hero:run(0.05 * jump, command())
      end
    end
  end
end)

H.case("a jump on stairs keeps its pace when a step is higher than the hull's radius, at slow rates too", function()
  for _, rate in ipairs { 10, 20, 30, 60 } do
    local hero = on_stairs("base", rate, 0.3, 0.3)
    hero.c:set_hull(0.2, 1.8)
    hero:run(1, ahead "sprint")
    for jump = 1, 3 do
      local x = hero.x
      hero:run(1, ahead("sprint", "jump"))
      H.near("metres in a second at " .. rate, hero.x - x, 7, 0.35)
      hero:run(0.1 * jump, ahead "sprint")
    end
  end
end)

H.case("a jump on stairs has their lift when a step is higher than snap_distance", function()
  for _, size in ipairs { 0.5, 1 } do
    local world = H.world_from(('rules.extends "base" rules.motor { step_height = %g }'):format(size + 0.05))
    for i = 0, 30 do H.box(world, (i - 1) * size, -1, -2, i * size, i * size, 2) end
    local c = H.stand(world, -size / 2, 0, 0)
    H.drive(world, c, 60, H.toward(0, { sprint = true }))
    H.drive(world, c, 1, H.toward(0, { sprint = true, jump = true }))
    H.near("take-off", select(2, c:velocity()), 7 + 3.25 - 19.62 / 60, 0.35)
  end
end)

H.case_at_rates("a jump on stairs keeps its pace along a wall", function(rate)
  local hero = on_stairs("base", rate, 0.2, 0.28)
  H.box(hero.world, -9, -9, 0.4, 40, 40, 1)
  hero:run(0.6, H.toward(15))
  function hero:each_tick() H.near("pace", self:speed(), 4 * math.cos(math.rad(15)), 0.3) end
  for jump = 1, 4 do
    hero:run(0.6 + 0.03 * jump, H.toward(15, { jump = true }))
    hero:tick(H.toward(15))
  end
  H.equal("jumps", #hero:events "jumped", 4)
end)

H.case_at_rates("a jump on level ground is the same before a stair and after it", function(rate)
  for _, x in ipairs { -0.6, 3.3 } do
    local hero = under("base", rate, function(world)
      H.floor(world)
      H.stairs(world, 0.3, 0.3)
    end, { -4, 0, 0 })
    hero:run_to(x, ahead "sprint")
    hero:tick(ahead("sprint", "jump"))
    H.near("take-off", select(2, hero.c:velocity()), 6.5 - 19.62 / rate, 1e-4)
  end
end)

H.finish()
