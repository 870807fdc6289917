-- What a body touches, as the host and the rules see it, and when a contact counts as new.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local near, equal = H.near, H.equal

local function yard(rate, more)
  local world = H.world_from('rules.extends "base" ' .. (more or ""), rate)
  return world, H.floor(world)
end

local function contact_with(c, thing)
  for _, contact in ipairs(c:contacts()) do
    if (contact.collider or contact.character) == thing then return contact end
  end
end

--- Steps until there is a bump, and returns it.
local function next_bump(world)
  for _ = 1, 600 do
    world:step()
    local bump = H.events(world).bumped[1]
    if bump then return bump end
  end
  error "nothing was bumped"
end

H.case_at_rates("walking into a wall is one bump, however long the body leans", function(rate)
  -- With the skin, a wall at 2.31 m is reached exactly at the end of a tick.
  for x = 2.29, 2.45, 0.01 do
    local world = H.world { tick_rate = rate }
    local floor, wall = H.floor(world), H.box(world, x, 0, -9, 9, 3, 9)
    local c = H.stand(world, 0, 0, 0)
    c:command(H.toward(0))
    local bump = next_bump(world)
    equal("collider", bump.collider, wall)
    equal("character", bump.character, c)
    near("speed", bump.speed, 4, 1e-4)
    H.near_all("normal", bump.normal, { -1, 0, 0 }, 1e-6)
    near("x", bump.position[1], x, 1e-3)
    near("the contact's speed", contact_with(c, wall).speed, 4, 1e-4)
    H.near_all("the floor's normal", contact_with(c, floor).normal, { 0, 1, 0 }, 1e-6)
    equal("contacts", #c:contacts(), 2)
    local run = H.drive(world, c, rate, function(tick) return tick % 9 > 2 and H.toward(tick % 40) or {} end)
    equal("later bumps", run.count.bumped, 0)
  end
end)

H.case("each wall of a corner is a bump, and a seam, a stair or a landing is none", function()
  local world = yard()
  for z = -5, 5 do H.box(world, 1, 0, z, 2, 9, z + 1) end
  for i = 1, 8 do H.box(world, -9, 0, i * 0.3, 1, i * 0.18, 6) end
  local far = H.box(world, -9, 0, 5, 1, 9, 6)
  local c = world:spawn { position = { 0, 1, -4 } }
  local bumps = H.drive(world, c, 300, function(tick) return H.toward(60, { jump = tick == 60 }) end).events.bumped
  equal("bumps", #bumps, 2)
  equal("the second", bumps[2].collider, far)
  near("its speed", bumps[2].speed, 4 * math.sin(math.rad(60)), 0.01)
end)

H.case("a head meets a ceiling", function()
  local world = yard()
  local ceiling = H.box(world, -5, 2.31, -5, 5, 3, 5)
  local c = H.stand(world, 0, 0, 0)
  c:command { buttons = { jump = true } }
  local bump = next_bump(world)
  equal("collider", bump.collider, ceiling)
  H.near_all("normal", bump.normal, { 0, -1, 0 }, 1e-6)
  near("speed", bump.speed, math.sqrt(6.5 ^ 2 - 2 * 19.62 * 0.5), 19.62 / 60)
  equal("contacts", #c:contacts(), 1)
  world:step(3)
  equal("contacts in the air", #c:contacts(), 0)
end)

H.case("a landing's contact has its speed for that tick", function()
  local world, floor = yard()
  local c = world:spawn { position = { 0, 2, 0 } }
  repeat world:step() until c:grounded()
  near("speed", contact_with(c, floor).speed, H.events(world).landed[1].speed, 1e-6)
  world:step()
  equal("at rest", contact_with(c, floor).speed, 0)
  c:teleport(0, 5, 0)
  equal("after a teleport", #c:contacts(), 0)
end)

H.case("another character is bumped, and is a contact although it then moves off", function()
  local world = yard()
  local c = world:spawn { position = { 0, 0, 0 }, solid = true }
  local other = world:spawn { position = { 2, 0, 0 }, solid = true }
  c:command(H.toward(0))
  other:command { move = { 0.25, 0 } }
  local bump = next_bump(world)
  equal("who", bump.character, c)
  equal("whom", bump.other, other)
  equal("collider", bump.collider, nil)
  H.near_all("normal", contact_with(c, other).normal, { -1, 0, 0 }, 1e-6)
end)

H.case("a wall that comes to the body is one bump, at its own speed", function()
  local world = yard()
  local wall = world:add_box { center = { -2, 1, 0 }, size = { 1, 2, 4 } }
  local c = H.stand(world, 0, 0, 0)
  world:before_tick(function() wall:move(wall:position() + 3 / 60, 1, 0) end)
  local bumps = H.drive(world, c, 90).events.bumped
  equal("bumps", #bumps, 1)
  near("speed", bumps[1].speed, 3, 1e-4)
end)

H.case("a fast body that glances off a post bumps it, wherever in the tick that falls", function()
  for i = 0, 39 do
    local world = yard()
    local post = world:add_cylinder { center = { 5 + i * 0.013, 2, 0.45 }, radius = 0.2, height = 4 }
    local c = world:spawn { position = { 0, 2, 0 } }
    c:set_velocity(30, 0, 0)
    local bumps = H.drive(world, c, 14).events.bumped
    equal("bumps", #bumps, 1)
    equal("collider", bumps[1].collider, post)
  end
end)

H.case_at_rates("a fast walker bumps a post that it slides past within a tick, and has it as a contact", function(rate)
  for _, speed in ipairs { 12, 20, 40, 100 } do
    for start = 0, 13 do
      local world = H.world { speed = speed, tick_rate = rate }
      H.floor(world)
      local post = world:add_cylinder { center = { 6, 1, start < 7 and 0.2 or 0.42 }, radius = 0.3, height = 4 }
      local c, bumps = H.stand(world, -start % 7 / 7 * speed / rate, 0, 0), 0
      c:command(H.toward(0))
      for _ = 1, rate do
        world:step()
        for _, bump in ipairs(H.events(world).bumped) do
          bumps = bumps + 1
          H.equal("the post", bump.collider == post and c:contacts()[2].collider, post)
        end
      end
      H.equal(("bumps at %d m/s, from start %d"):format(speed, start), bumps, 1)
    end
  end
end)

H.case("a drift bumps too", function()
  local world = yard()
  H.box(world, 1, 0, -9, 2, 3, 9)
  local c = H.stand(world, 0, 0, 0)
  c:set_drift("wind", 2, 0, 0)
  local bumps = H.drive(world, c, 90).events.bumped
  equal("bumps", #bumps, 1)
  near("speed", bumps[1].speed, 2, 1e-4)
end)

H.case("rules read the contacts", function()
  local world = yard(60, [[
    rules.tags { "Spikes" }
    rules.modifier "Hurt" { after_move = function(c)
      for _, contact in ipairs(c.contacts) do
        if contact.tags.Spikes and contact.speed > 3 then c:emit("hurt", { way = contact.normal }) end
      end
    end }]])
  world:add_box { center = { 3, 1, 0 }, size = { 1, 2, 4 }, tags = { "Spikes" } }
  local notes = H.drive(world, H.stand(world, 0, 0, 0), 90, H.toward(0)).events.notify
  equal("times hurt", #notes, 1)
  H.near_all("way", notes[1].way, { -1, 0, 0 }, 1e-6)
end)

H.case("contacts come back with a rewind and a restore, and give no second bump", function()
  local function build()
    local world = assert(lope.new_world { rules = "base" })
    H.floor(world)
    return world, H.box(world, 2, 0, -9, 3, 3, 9), world:spawn {}
  end
  local world, wall, c = build()
  c:command(H.toward(0))
  next_bump(world)
  local copy, save = world:copy(), world:save()
  H.drive(world, c, 30, H.toward(180))
  assert(world:rewind(copy))
  near("rewound", contact_with(c, wall).speed, 4, 1e-4)
  world, wall, c = build()
  assert(world:restore(save))
  near("restored", contact_with(c, wall).speed, 4, 1e-4)
  equal("bumps", H.drive(world, c, 10, H.toward(0)).count.bumped, 0)
end)

H.finish()
