-- A 2D world beside love.physics (Box2D), moving the same bodies over the same map; and how loading a map grows.
-- build/bin/lope run tests/bench/two_dimensions.lua [TICKS]
-- The first part runs inside LÖVE, with no window, so that both sides have the same host.
package.path = "tests/scenarios/?.lua;" .. package.path
local maps = require "support.maps"

local BODIES, TILE, COLUMNS, ROWS, ROUNDS = 500, 16, 200, 40, 5
local SPEED, JUMP_SPEED, GRAVITY, WIDTH, HEIGHT = 8 * TILE, 12.5 * TILE, 36 * TILE, 0.6 * TILE, 1.8 * TILE

local function start_of(i) return (2 + i * 37 % (COLUMNS - 4)) * TILE, (ROWS - 5 - i % 5 * 8) * TILE end

--- Each body runs one way for three seconds, and holds the jump for a third of a second in every two.
local function input_of(i, tick) return (tick + 7 * i) % 360 < 180 and 1 or -1, (tick + 11 * i) % 120 < 20 end

--- Each side gives its commands, its step, and where a body is.
local function lope_side(path, rules)
  local world, bodies = assert(require("lope").new_world_2d { rules = rules }), {}
  assert(world:load_scene(path))
  for i = 1, BODIES do bodies[i] = world:spawn { position = { start_of(i) } } end
  local columns = { right = {}, buttons = { jump = {} } }
  return function(tick)
    for i = 1, BODIES do columns.right[i], columns.buttons.jump[i] = input_of(i, tick) end
    world:command_all(bodies, columns)
    world:events()
  end, function() world:step() end, function(i) return bodies[i]:position() end
end

-- With `more` as "+", each row's run of tiles is one fixture, which suits Box2D best. With "", each tile is one, as the
-- usual loaders have it. Bodies pass through each other on every side.
local function add_map(world, picture, more)
  local physics, ground, y = love.physics, love.physics.newBody(world), 0
  for line in picture:gmatch "%S+" do
    for _, run in ipairs { "()#" .. more .. "()", "()%-" .. more .. "()", "()/()", "()\\()" } do
      for from, to in line:gmatch(run) do
        local left, right, tile = (from - 1) * TILE, (to - 1) * TILE, line:sub(from, from)
        local corners = { left, y + TILE, right, y + TILE, tile == "\\" and left or right, y }
        if tile == "#" or tile == "-" then corners[7], corners[8] = left, y end
        physics.newFixture(ground, physics.newPolygonShape(corners))
      end
    end
    y = y + TILE
  end
end

local function box2d_side(picture, more)
  local physics, bodies, radius = love.physics, {}, WIDTH / 2
  physics.setMeter(TILE)
  local world = physics.newWorld(0, GRAVITY)
  add_map(world, picture, more)
  -- A box with cut corners, which does not catch on the seams.
  local hull = physics.newPolygonShape(-radius, -HEIGHT, radius, -HEIGHT, radius, -2, 1, 0, -1, 0, -radius, -2)
  for i = 1, BODIES do
    local x, y = start_of(i)
    bodies[i] = physics.newBody(world, x, y, "dynamic")
    bodies[i]:setFixedRotation(true)
    local fixture = physics.newFixture(bodies[i], hull)
    fixture:setFriction(0)
    fixture:setGroupIndex(-1)
  end
  return function(tick)
    for i, body in ipairs(bodies) do
      local right, jumps = input_of(i, tick)
      local _, falling = body:getLinearVelocity()
      body:setLinearVelocity(right * SPEED, jumps and not select(2, input_of(i, tick - 1)) and -JUMP_SPEED or falling)
    end
  end, function() world:update(1 / 60) end, function(i) return bodies[i]:getPosition() end
end

--- The sides take turns, and each keeps its best round.
local function race(path, ticks)
  local sides = {
    { name = "love.physics", box2d_side(maps.storeys(COLUMNS, ROWS), "+") },
    { name = "  a fixture a tile", box2d_side(maps.storeys(COLUMNS, ROWS), "") },
    { name = "modern_platformer", lope_side(path, "modern_platformer") },
    { name = "retro_platformer", lope_side(path, "retro_platformer") },
  }
  for round = 1, ROUNDS do
    for _, side in ipairs(sides) do
      local stepping, before, travel = 0, {}, 0
      for tick = (round - 1) * ticks + 1, round * ticks do
        for i = 1, BODIES do before[i] = side[3](i) end
        side[1](tick)
        local started = os.clock()
        side[2]()
        stepping = stepping + os.clock() - started
        for i = 1, BODIES do travel = travel + math.abs(side[3](i) - before[i]) end
      end
      side.best, side.pace = math.min(side.best or math.huge, stepping / ticks), travel / BODIES / ticks * 60
    end
  end
  print(("%d bodies on %d by %d tiles; processor time, the best of %d rounds of %d ticks")
    :format(BODIES, COLUMNS, ROWS, ROUNDS, ticks))
  for _, side in ipairs(sides) do
    print(("%-18s %7.1f us a tick  %5.2f times as fast as love.physics  (mean pace %.0f px/s)")
      :format(side.name, side.best * 1e6, sides[1].best / side.best, side.pace))
  end
end

if love then return race end

local H = require "support.harness"
local lope = require "lope"

local function peak_megabytes()
  local status = io.open "/proc/self/status"
  return status and tonumber(status:read "a":match "VmHWM:%s*(%d+)") / 1024 or 0 / 0
end

-- A process for each size, so that its peak of memory is its own.
if arg[1] == "--load" then
  local world = assert(lope.new_world_2d())
  local before, started = peak_megabytes(), os.clock()
  assert(world:load_scene(arg[2]))
  local tiles, seconds, megabytes = tonumber(arg[3]), os.clock() - started, peak_megabytes() - before
  print(("%8d tiles, %6d colliders: %6.3f s and %6.1f MB at the peak, or %.2f us and %.0f bytes a tile")
    :format(tiles, world:counters().colliders, seconds, megabytes, seconds / tiles * 1e6, megabytes * 2 ^ 20 / tiles))
  return
end

local map = H.temp_file("storeys.tmx", maps.tmx(maps.storeys(COLUMNS, ROWS)))
local game = map:match "^(.*)/"
H.write(game .. "/conf.lua", [[function love.conf(t)
  for name in ("window graphics audio sound joystick"):gmatch "%S+" do t.modules[name] = false end
end]])
H.write(game .. "/main.lua", ('dofile "tests/bench/two_dimensions.lua"(%q, %d) os.exit(0)'):format(map, arg[1] or 360))
local result = H.shell(("LUA_CPATH=%s love %s"):format(H.quote(H.build .. "/lib/lua/5.1/?.so"), H.quote(game)))
if result.status == 127 then print "LÖVE is not installed, so love.physics is left out." end
print(result.status == 0 and result.out or result.text)

for _, side in ipairs { 316, 1000 } do
  H.write(map, maps.tmx(maps.storeys(side, side)))
  io.write(H.shell(("%s/bin/lope run tests/bench/two_dimensions.lua --load %s %d")
    :format(H.quote(H.build), H.quote(map), side * side)).text)
end
H.clean_up()
