-- Bodies whose up changes at random, in a closed room full of tight places, are never inside or beyond anything.
-- LOPE_SEED picks another room, and LOPE_THOROUGH=1 runs for fifty times as long.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rotations"

local ROOM, BODIES, OBSTACLES = 5, 8, 26 -- the room's half width, in metres
local TICKS = os.getenv "LOPE_THOROUGH" == "1" and 30000 or 600
local SLACK_METRES, AXIS_SAMPLES = 1e-3, 6
local AXES = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } }

local function between(low, high) return low + (high - low) * math.random() end
local function anywhere(most) return { between(-most, most), between(-most, most), between(-most, most) } end

local function any_way()
  return math.random() < 0.5 and anywhere(1) or R.along({ 0, 0, 0 }, AXES[math.random(3)], between(-1, 1))
end

--- A box, or with a half size of 0 along its own Y, a sheet of two triangles.
local function add(world, center, half, rotation)
  local box
  if half[2] > 0 then
    box = world:add_box { center = center, size = R.along(half, half, 1), rotation = rotation }
  else
    local x, z = half[1], half[3]
    world:add_mesh {
      vertices = { -x, 0, -z, x, 0, -z, x, 0, z, -x, 0, z }, indices = { 1, 2, 3, 1, 3, 4 }, position = center,
      rotation = rotation,
    }
  end
  return { center = center, half = half, back = R.inverse(rotation), reach = R.length(half) + 2, box = box }
end

--- The walls are sheets, and half of the obstacles come in pairs with barely room for a body between them.
local function build(world, obstacles)
  local all = {}
  for i = 1, 6 do
    local axis = AXES[i % 3 + 1]
    all[i] = add(world, R.along({ 0, 0, 0 }, axis, i > 3 and ROOM or -ROOM), { ROOM, 0, ROOM }, R.from_y(axis))
  end
  while #all < obstacles do
    local center, rotation = anywhere(ROOM), R.from_y(any_way())
    local half = { between(0.3, 2), math.random(0, 1) * between(0.02, 0.5), between(0.3, 2) }
    all[#all + 1] = add(world, center, half, rotation)
    local apart = R.rotate(rotation, { 0, 2 * half[2] + between(0.63, 1.9), 0 })
    if math.random() < 0.5 then all[#all + 1] = add(world, R.along(center, apart, 1), half, rotation) end
  end
  for _ = 1, 3 do
    local up = ({ "out", "in", any_way() })[math.random(3)]
    world:add_volume { center = anywhere(ROOM), radius = between(1, 2.5), up = up }
  end
  return all
end

--- A slab that swings and tumbles, and stays too far from the walls to crush anybody. Most bodies fall toward it.
local function add_mover(world)
  local slab, way, axis = add(world, { 0, 0, 0 }, { 1.4, 0.3, 1 }, R.NONE), R.unit(anywhere(1)), R.unit(anywhere(1))
  world:add_volume { radius = ROOM, up = "out" }
  world:before_tick(function(tick)
    local rotation = R.about(axis, tick / 50)
    slab.center, slab.back = R.along({ 0, 0, 0 }, way, math.sin(tick / 20)), R.inverse(rotation)
    slab.box:move(slab.center, rotation)
  end)
  return slab
end

local function own(thing, point) return R.rotate(thing.back, R.along(point, thing.center, -1)) end

local function gap(thing, at)
  local x, y, z = math.abs(at[1]) - thing.half[1], math.abs(at[2]) - thing.half[2], math.abs(at[3]) - thing.half[3]
  return math.sqrt(math.max(x, 0) ^ 2 + math.max(y, 0) ^ 2 + math.max(z, 0) ^ 2)
end

--- Whether a line goes through the sheet that lies in its middle.
local function crosses(thing, from, to)
  if from[2] * to[2] >= 0 then return false end
  local at = R.along(from, R.along(to, from, -1), from[2] / (from[2] - to[2]))
  return math.abs(at[1]) < thing.half[1] and math.abs(at[3]) < thing.half[3]
end

local function check(things, body)
  local feet, up, radius, height = { body.c:position() }, { body.c:up() }, body.c:radius(), body.c:height()
  local low, middle = R.along(feet, up, radius + body.lift), R.along(feet, up, height / 2)
  for _, thing in ipairs(things) do
    if R.length(R.along(middle, thing.center, -1)) < thing.reach then
      local from, axis = own(thing, low), R.rotate(thing.back, up)
      for i = 0, AXIS_SAMPLES do
        local at = R.along(from, axis, (height - 2 * radius - body.lift) * i / AXIS_SAMPLES)
        H.within("the gap to an obstacle", gap(thing, at), radius - SLACK_METRES, math.huge)
      end
      assert(not crosses(thing, own(thing, body.middle or middle), own(thing, middle)), "it went through")
    end
  end
  for axis = 1, 3 do H.within("the place", middle[axis], -ROOM, ROOM) end
  body.turned = body.turned + R.length(R.along(up, body.up or up, -1))
  body.middle, body.up = middle, up
end

local function spawn(world, things, solid)
  while true do
    local c = world:spawn { position = anywhere(ROOM - 2), up = any_way(), solid = solid }
    local body = { c = c, turned = 0, lift = 0 }
    if pcall(check, things, body) then return body end
    body.c:remove()
  end
end

local function soak(index, motor, moves)
  local name = "no body is ever inside or beyond %s, with the motor { %s }"
  H.case(name:format(moves and "a tumbling slab" or "anything", motor), function()
    math.randomseed((tonumber(os.getenv "LOPE_SEED") or 1) * 10 + index)
    local world = H.world_from('rules.extends "action_rpg" rules.motor { max_fall_speed = 20, ' .. motor .. " }")
    local things, bodies = build(world, moves and 0 or OBSTACLES), {}
    things[#things + 1] = moves and add_mover(world) or nil
    for i = 1, BODIES do
      bodies[i] = spawn(world, things, i % 2 == 0)
      bodies[i].lift = motor:find "flat" and 0.13 or 0 -- where a flat foot's capsule starts
    end
    for _ = 1, TICKS do
      for _, body in ipairs(bodies) do
        if math.random() < 0.02 then body.c:set_up(any_way()) end
        if math.random() < 0.01 then body.c:set_up(R.along(body.up, body.up, -2)) end
        if math.random() < 0.05 then
          local buttons = { jump = math.random() < 0.4, crouch = math.random() < 0.2, dash = math.random() < 0.1 }
          body.c:command { move = { 0, math.random(0, 3) }, yaw = between(-3, 3), buttons = buttons }
        end
      end
      world:step()
      for _, body in ipairs(bodies) do check(things, body) end
      for _, event in ipairs(world:events()) do assert(event.type ~= "stuck", "stuck") end
    end
    local turned = 0
    for _, body in ipairs(bodies) do turned = turned + body.turned end
    H.within("radians turned for each body and second", turned / BODIES / (TICKS / 60), 0.5, math.huge)
  end)
end

for index, motor in ipairs { "", "up_turn_rate_deg = 1e9", "up_turn_rate_deg = 100", 'foot = "flat"' } do
  soak(index, motor)
end
soak(5, "", true)
soak(6, 'foot = "flat"', true)

H.finish()
