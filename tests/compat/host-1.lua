-- NEVER EDIT: a host as written for lope 0.1, in Lua 5.1 to 5.4. See tests/compat/README.md.
-- Its argument is a path at which it may write a recording.
local lope = require "lope"

local PACK, RECORDING = "tests/compat/pack-1", assert(arg[1])

local function near(got, wanted, slack)
  if math.abs(got - wanted) > (slack or 1e-3) then error(("%s is not %s"):format(got, wanted), 2) end
end

local function y_of(_, y) return y end

local function read(path)
  if path == "slab.obj" then return "v 90 0 0\nv 92 0 0\nv 90 2 0\nf 1 2 3\n" end
  local file = io.open(path, "rb")
  return file and file:read "*a", file and file:close()
end

local function new_level(options)
  local world = assert(lope.new_world(options or { rules = PACK }))
  return world, world:add_box { center = { 0, -0.5, 0 }, size = { 40, 1, 40 }, tags = { "Surface.Stone" } }
end

local function new_hero()
  local world, floor = new_level {
    rules = PACK, tick_rate = 60, watch = false, interpolate = true, seed = 1, threads = 1, read = read,
  }
  local hero = world:spawn { position = { x = 0, y = 0, z = 0 }, yaw = 0, solid = false, has_hull = true }
  world:step(10)
  return world, hero, floor
end

--- The last event of each type.
local function events(world)
  local last = {}
  for _, event in ipairs(world:events()) do
    assert(event.type ~= "script_error", event.message)
    last[event.type] = event
  end
  return last
end

local function geometry()
  local world, hero, floor = new_hero()
  local distance, _, up, _, hit = world:raycast(0, 2, 0, 0, -5, 0)
  assert(hit == floor and floor:id() > 0 and floor:tags()[1] == "Surface.Stone" and #floor:triangles() == 9 * 12)
  near(distance + up, 3)
  local mesh = world:add_mesh { vertices = { 0, 0, 0, 2, 0, 0, 0, 0, 2 }, indices = { 1, 2, 3 }, position = { 9, 5, 9 },
    rotation = { 0, 0, 0, 1 } }
  near(mesh:info().area, 2)
  world:before_tick(function(tick) mesh:move(9, tick, 9, 0, 0, 0, 1) end)
  assert(world:update(1.5 / world:tick_rate()) == 1 and world:tick() == 11)
  world:before_tick(nil)
  near(y_of(mesh:position()), 11)
  mesh:teleport { 9, 5, 9 }
  near(y_of(mesh:render_position()) + select(4, mesh:rotation()) + select(4, mesh:render_rotation()), 7)
  mesh:remove()
  local level, problem = world:load_level("slab.obj", { scale = 2, up = "z" })
  assert(level and level.triangles == 1 and level.dropped == 0 and level.collider or problem:find "build")

  local mud = world:add_volume { center = { 0, 1, 0 }, size = { 2, 2, 2 }, tags = { "Zone.Mud" }, gait = "Skate" }
  local ladder = world:add_ladder { position = { 9, 0, 0 }, height = 3, yaw = 0, width = 1 }
  world:step(2)
  assert(events(world).volume_entered.volume == mud and hero:gait() == "Skate" and not mud:info().water)
  assert(world:volumes()[1] == mud and world:ladders()[1] == ladder and ladder:info().height == 3)
  assert(world:colliders()[1] == floor and world:characters()[1] == hero and world:counters().characters == 1)
  mud:remove()
  ladder:remove()
  assert(world:reload() and events(world).reloaded and world:load_rules "base")
  world:destroy()
end

local function body()
  local world, hero, floor = new_hero()
  assert(hero:grounded() and hero:enabled() and not hero:crouched() and hero:ground() == floor)
  assert(hero:motion() == "walk" and not hero:state() and not hero:queued_gait() and hero:animation() == "idle")
  near(hero:radius() + hero:height() + hero:eye_height() + hero:immersion() + hero:facing() + hero:view(), 3.7)
  hero:command { move = { 0, 1 }, yaw = 0, pitch = 0, buttons = { jump = false } }
  world:step(30)
  near(hero:planar_speed() + select(3, hero:velocity()) + y_of(hero:render_position()), 0)
  near(hero:snapshot().planar_speed, 5)
  hero:set_speed_modifier("slow", 0.5, 10)
  world:command_all({ hero }, { forward = 1, right = { 0 }, buttons = { jump = false } })
  world:step(120)
  near(world:snapshot_all({ hero }, { planar_speed = {}, x = {} }).planar_speed[1], 2.5)
  hero:command {}
  hero:teleport(0, 0, 0)
  hero:set_velocity(0, 0, 0)
  hero:set_facing(0)
  assert(hero:request "Cutscene")
  hero:add_root_motion(0, 0, -0.1)
  world:step()
  near(select(3, hero:position()), -0.1)
  assert(hero:cancel "Cutscene")
  world:add_box { center = { 0, 0.5, -2 }, size = { 2, 1, 2 } }
  assert(hero:debug_draw("hull", "contacts", "probe", "traversal", "verdict")[1].kind)
  hero:command { buttons = { jump = true } }
  world:step(90)
  assert(events(world).traversal.name == "Mantle")
  near(y_of(hero:position()), 1, 0.02)
  hero:set_hull(0.2, 1.5)
  hero:set_enabled(false)
  assert(hero:set_rules "base" and not hero:enabled())
  hero:remove()
end

local function rules()
  local world, hero = new_hero()
  assert(hero:request "Exam")
  world:step(30)
  assert(events(world).landed.speed > 0 and hero:var "lucky" and hero:stat_max "mana" == 50 and hero:stat "mana" == 49)
  hero:add_tag("Status.Stunned", 1)
  assert(hero:has_all("Status", "Body") and hero:has_any { "Status" } and hero:has_none "Zone")
  assert(hero:has_tag "Status" and not hero:has_exact "Status" and select(2, hero:why "Cast"))
  hero:report_refusals(true)
  hero:command { buttons = { cast = true } }
  world:step()
  assert(events(world).refused.name == "cast")
  hero:remove_tag "Status.Stunned"
  hero:set_var("score", 6)
  hero:set_stat("mana", 20)
  world:step()
  assert(hero:request "Cast")
  world:step(40)
  assert(events(world).notify.score == 7 and hero:stat "mana" == 10)
  hero:set_gait_override "Skate"
  assert(hero:why_gait():find "Skate" and hero:choose("landing", { surface = "mud", combo = 2 }).name == "Splash")
  assert(table.concat(hero:button_states "jump", " ") == "Hop Over Movement.Jump")
  for _, list in ipairs { "tags", "states", "declared_tags", "declared_states", "gaits", "stats", "vars", "buttons",
    "choosers", "list_rules" } do assert(hero[list](hero)[1], list) end
  assert(hero:request "Rise")
  world:step(60)
  near(hero:time_in "Rise", 1)
  hero:set_stat("mana", 0)
  assert(hero:exhausted "mana" and not hero:time_in "Cast")
  assert(hero:has_tag "High" and hero:motion() == "script")
  for _, finding in ipairs(assert(lope.check_rules { rules = PACK, maps = true })) do
    assert(finding.type ~= "fault", finding.message)
  end
  assert(lope.version and lope.event_types[1] == "jumped")
  near(y_of(lope.movement_step({ gravity = 20 }, { grounded = false }, 0.05, 0, 0, 0)), -1)
end

local function destinations()
  local world, hero, floor = new_hero()
  if not world:build_navmesh { links = true, progress = function() end } then
    world:supply_paths(function(_, to) return { to } end)
  end
  assert(#world:navmesh_triangles() % 9 == 0 and world:navmesh_links())
  near(select(2, world:find_path({ 0, 0, 0 }, { 3, 0, 4 })), 5, 0.2)
  local forge = world:add_object { position = { 8, 0, 0 }, yaw = 0, size = { 1, 1, 1 }, fallback_to_object = false,
    points = { { position = { -1, 0, 0 }, enabled = true }, { position = { 1, 0, 0 } } },
    components = { anvil = { position = { 0, 0, 1 }, sockets = { horn = { 0, 0, 2 } } } } }
  forge:enable_point(1, false)
  local found = hero:resolve(forge, { acceptance_radius = 0.5, component = "anvil", socket = "horn" })
  assert(found.point == 2 and found.reachable and not found.already_there and found.points[1].rejected)
  local task = hero:move_to(forge)
  assert(not task:result() and hero:path()[1] and world:objects()[1] == forge and not forge:points()[1].enabled)
  world:step(300)
  assert(task:result() == "reached" and events(world).task_finished.name == "reached")
  forge:move(-8, 0, 0, 0)
  task = hero:escort(world:spawn {}, forge)
  task:cancel()
  assert(task:result() == "cancelled" and forge:position() == -8)
  forge:follow(floor)
  forge:remove()
end

local function saves()
  local world, hero = new_hero()
  local hash, own_hash, save, own_save, copy = world:hash(), hero:hash(), world:save(), hero:save(), hero:copy()
  hero:teleport(1, 0, 1)
  assert(hero:rewind(copy) and hero:hash() == own_hash and hero:restore(own_save))
  world:step(5)
  assert(world:restore(save) and world:hash() == hash and not world:restore "damaged")
  assert(world:record(RECORDING))
  assert(world:spawn_saved(own_save)):command { move = { 1, 0 } }
  world:step(5)
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(RECORDING))
  repeat until not replay:step()
  assert(not replay:difference() and replay:info().ticks_played == 5 and replay:world():hash() == world:hash())
  replay:close()
end

local function multiplayer()
  local server, client = new_level(), (new_level())
  local player = server:spawn {}
  server:spawn { position = { 3, 0, 0 } }
  local down = assert(server:serve(player, { requests = { "Cast" }, snapshot_rate = 20, view_distance = 50 }))
  local up = assert(client:join { accept_rules = true, smoothing = 0.1, timeout = 10 })
  for _ = 1, 120 do
    if up:character() then up:character():command { move = { 0, 1 } } end
    client:update(1 / 60)
    for packet in up.send, up do assert(down:receive(packet)) end
    server:update(1 / 60)
    for packet in down.send, down do assert(up:receive(packet)) end
  end
  assert(up:status() == "playing" and #up:others() == 1 and up:counters().bytes_sent > 0 and events(client).appeared)
  near(player:planar_speed(), 5)
  down:close "good night"
  assert(down:status() == "closed")
  down:remove()
end

for _, part in ipairs { geometry, body, rules, destinations, saves, multiplayer } do part() end
print "ok"
