-- Builds small scenes and measures a character in them, through the host API alone.
local lope = require "lope"
local system = require "support.system"

local H = {}

-- The reference character: round numbers and instant acceleration, so results can be worked out on paper.
-- Its jump peaks at 1.225 m and lasts 42 ticks at 60 Hz.
local REFERENCE = {
  radius = 0.3, height = 1.8, crouch_height = 1.2, step_height = 0.35, snap_distance = 0.4,
  max_slope_deg = 45, gravity = 20, jump_speed = 7, jump_cut_speed = false,
  coyote_time = 0.1, jump_buffer = 0.1, air_acceleration = 8,
}

-- It shares the source's first line, so that a message's line numbers are the source's own.
local PRELUDE = 'local rules = require "lope.rules"; '

local pack_paths = setmetatable({}, { __mode = "k" })

--- Writes a pack file in which `rules` is already required, and returns its path.
function H.pack(source) return system.temp_file("pack.lua", PRELUDE .. source) end

--- A world under the given pack source, and the pack's path. `options` is a tick rate or more fields for new_world.
function H.world_from(source, options)
  local def = { rules = H.pack(source) }
  for key, value in pairs(type(options) == "table" and options or { tick_rate = options }) do def[key] = value end
  local world, problem = lope.new_world(def)
  if not world then error(problem, 2) end
  pack_paths[world] = def.rules
  return world, def.rules
end

--- Replaces the source of a world that `H.world_from` or `H.world` made, without reloading.
function H.rewrite(world, source) system.write(pack_paths[world], PRELUDE .. source) end

--- Replaces the source and returns what `world:reload()` does.
function H.reload(world, source)
  H.rewrite(world, source)
  return world:reload()
end

--- The message with which a pack is refused.
function H.refusal(source)
  local world, problem = lope.new_world { rules = H.pack(source) }
  if world then error("the pack loaded, and should not have", 2) end
  return problem
end

--- The source of the reference character's pack. `changes` holds motor fields and `speed`.
function H.reference(changes)
  changes = changes or {}
  local motor, fields = {}, {}
  for key, value in pairs(REFERENCE) do motor[key] = value end
  for key, value in pairs(changes) do motor[key] = value end
  motor.speed, motor.tick_rate = nil, nil
  if changes.jump_height then motor.jump_speed = changes.jump_speed end
  for key, value in pairs(motor) do
    fields[#fields + 1] = key .. " = " .. (type(value) == "string" and ("%q"):format(value) or tostring(value))
  end
  table.sort(fields)
  return ([[
    rules.extends "base"
    rules.motor { %s }
    rules.gait "Run" { speed = %s, acceleration = 1e6, braking = 1e6 }
    rules.gait "Crouch" { speed = 2, acceleration = 1e6, braking = 1e6 }
  ]]):format(table.concat(fields, ", "), changes.speed or 4)
end

--- A world for the reference character. `changes` may also hold `tick_rate`; `more` is further pack source.
function H.world(changes, more)
  return (H.world_from(H.reference(changes) .. (more or ""), changes and changes.tick_rate))
end

--- The names of the whole packs that ship.
function H.presets()
  local names = {}
  local tool = require "lope.tool" -- here, since a host's Lua has none
  for _, name in ipairs(assert(tool.list_folder "rules")) do names[#names + 1] = name ~= "moves" and name or nil end
  return names
end

--- Groups events by type. A type that did not occur reads as an empty list.
function H.by_type(events)
  local groups = {}
  for _, event in ipairs(events) do
    groups[event.type] = groups[event.type] or {}
    table.insert(groups[event.type], event)
  end
  return setmetatable(groups, { __index = function() return {} end })
end

--- Takes the world's unread events, grouped by type.
function H.events(world) return H.by_type(world:events()) end

--- The events' names, joined by spaces.
function H.names(events)
  local names = {}
  for i, event in ipairs(events) do names[i] = event.name end
  return table.concat(names, " ")
end

function H.box(world, x0, y0, z0, x1, y1, z1)
  return world:add_box {
    center = { (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2 },
    size = { x1 - x0, y1 - y0, z1 - z0 },
  }
end

function H.floor(world) return H.box(world, -60, -1, -60, 60, 0, 60) end

function H.quad(world, a, b, c, d)
  return world:add_mesh {
    vertices = { a[1], a[2], a[3], b[1], b[2], b[3], c[1], c[2], c[3], d[1], d[2], d[3] },
    indices = { 1, 2, 3, 1, 3, 4 },
  }
end

--- An upright wall with no thickness, 5 m high.
function H.wall(world, x0, z0, x1, z1)
  return H.quad(world, { x0, 0, z0 }, { x1, 0, z1 }, { x1, 5, z1 }, { x0, 5, z0 })
end

--- A flat face from (x0, y0) to (x1, y1), 80 m wide in z.
function H.ramp(world, x0, y0, x1, y1)
  return H.quad(world, { x0, y0, -40 }, { x0, y0, 40 }, { x1, y1, 40 }, { x1, y1, -40 })
end

--- Ten steps up from x = 0 along +x; the last is a long landing.
function H.stairs(world, rise, tread)
  for i = 1, 10 do
    H.box(world, (i - 1) * tread, 0, -40, i == 10 and 40 or i * tread, i * rise, 40)
  end
end

--- The command that walks at `degrees` from +x toward +z.
function H.toward(degrees, buttons)
  return { move = { math.cos(math.rad(degrees)), -math.sin(math.rad(degrees)) }, yaw = 0, buttons = buttons }
end

--- Spawns a character and gives it time to come to rest.
function H.stand(world, x, y, z)
  local c = world:spawn { position = { x, y, z } }
  world:step(40)
  world:events()
  return c
end

--- Runs `ticks` ticks. `command` is a table, or a function of the tick that returns one.
function H.drive(world, c, ticks, command)
  local x0, y0, z0 = c:position()
  local run = {
    x = x0, y = y0, z = z0, top = y0, bottom = y0, airborne = 0, path = 0, shortest = math.huge, longest = 0,
    count = setmetatable({}, { __index = function() return 0 end }),
  }
  local events = {}
  for tick = 1, ticks do
    c:command(type(command) == "function" and command(tick) or command or {})
    world:step()
    local x, y, z = c:position()
    assert(x == x and y == y and z == z, "position is NaN")
    local stride = math.sqrt((x - run.x) ^ 2 + (z - run.z) ^ 2)
    run.path = run.path + math.sqrt(stride ^ 2 + (y - run.y) ^ 2)
    run.shortest, run.longest = math.min(run.shortest, stride), math.max(run.longest, stride)
    run.top, run.bottom = math.max(run.top, y), math.min(run.bottom, y)
    run.x, run.y, run.z = x, y, z
    if not c:grounded() then run.airborne = run.airborne + 1 end
    for _, event in ipairs(world:events()) do
      run.count[event.type] = run.count[event.type] + 1
      events[#events + 1] = event
    end
  end
  run.events = H.by_type(events)
  run.dx, run.dy, run.dz = run.x - x0, run.y - y0, run.z - z0
  run.across = math.sqrt(run.dx ^ 2 + run.dz ^ 2)
  return run
end

return H
