-- NEVER EDIT: a host as written for lope's second release, in Lua 5.1 to 5.4, which makes every call that it added.
-- Its argument is a path at which it may write a recording. See tests/compat/README.md.
local lope = require "lope"
local level = dofile "tests/compat/level-2.lua"

local RECORDING = assert(arg[1])

local function near(got, wanted, slack)
  if math.abs(got - wanted) > (slack or 0.02) then error(("%s is not %s"):format(got, wanted), 2) end
end

local function y_of(_, y) return y end

local function new_hero(x, y, z)
  local world = level.new()
  local hero = world:spawn { name = "hero", properties = { team = "red" }, position = { x or 0, y or 0, z or 0 } }
  world:step(10)
  return world, hero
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

local function things()
  local world, hero = new_hero()
  assert(world:find "hero" == hero and hero:name() == "hero" and hero:properties().team == "red")
  assert(not world:find "nobody" and world:find("ball"):properties().hp == 3 and lope.movement_revision > 1)
  assert(world:find("big ball"):info().shape == "sphere" and world:find("barrel"):info().mass == 20)
  near(world:raycast(9, 9, -9, 0, -9, 0), 5)
  local mine, rink = world:find "mine", world:find "rink"
  rink:set_surface_velocity(1, 0, 0)
  assert(rink:info().surface_velocity[1] == 1 and world:add_object { yaw = 2 }:yaw() == 2)
  mine:set_cell(2, 0, 0, 3)
  rink:set_heights(1, 0, 2, { 0.25, false })
  assert(mine:cell(2, 0, 0) == 3 and mine:info().count[1] == 3 and mine:parts()[1].role == "solid")
  assert(rink:height(1, 0) == 0.25 and rink:height(2, 0) == false and rink:info().geometry)
  assert(world:find("mast"):info().parent == world:find "deck" and world:find("wind"):info().up == "out")

  local rail = world:splines()[1]
  near(rail:length() + rail:along(1, 0, -5) + rail:at(2)[1] + #rail:info().points, 9)
  rail:remove()
  local dummy = world:find "dummy"
  dummy:move_component("head", 1, 2, 0)
  dummy:move_socket("head", "hat", 2, 0, 0)
  near(hero:resolve(dummy, { component = "head", socket = "hat" }).position[1], 2)
  assert(dummy:tags()[1] == "Team.Enemy")

  local hit = world:sweep({ center = { 4.5, 3, -7.5 }, radius = 0.25, height = 1, characters = true }, 0, -5, 0)
  assert(hit.collider == mine and hit.tags[1] == "Grate" and hit.surface == 1)
  near(hit.distance, 1.5)
  near(world:raycast(4.5, 3, -7.5, 0, -5, 0, { ignore = { "Grate" } }), 3)
  assert(world:overlap { center = { 9, 1.5, 9 }, radius = 0.1 }[1] == world:find "ball")
end

local function body()
  local world, hero = new_hero(-7, 0.5, -1)
  world:step(30)
  assert(events(world).landed.surface == 1 and hero:contacts()[1].surface == 1)
  assert(hero:ground_tags()[1] == "Surface.Ice" and hero:has_tag "Effects.OnIce")
  hero:teleport(0, 0, 4)
  hero:command { move = { 0, 1 }, yaw = math.pi }
  world:step(60)
  local seen = events(world)
  assert(seen.bumped.collider:name() == "barrel" and seen.pushed.impulse[3] > 0)

  hero:teleport(0, 0, 0)
  hero:command { move = { 0, 1 }, yaw = 0 }
  hero:set_scales("slow", { speed = 0.2 }, 10)
  hero:set_drift("wind", 0.5, 0, 0, 10)
  world:step(60)
  near(hero:position() + hero:blend_values().velocity[3], -0.5)
  near(hero:predict(1, 2)[2].position[1], 1)
  hero:set_scales("slow", nil)
  hero:set_drift("wind", nil)
  hero:command {}
  world:step(30)
  near(hero:render_eye_height(), 1.6)
  near(select(4, hero:rotation()) * select(4, hero:render_rotation()), 1)
  local columns = world:snapshot_all({ hero }, { rotation_x = {}, rotation_z = {}, rotation_w = {},
    render_rotation_x = {}, render_rotation_y = {}, render_rotation_z = {}, render_eye_height = {} })
  near(columns.rotation_x[1] + columns.rotation_z[1] + columns.render_rotation_x[1] + columns.render_rotation_y[1]
    + columns.render_rotation_z[1] + columns.rotation_w[1], 1)
  assert(hero:limb_targets { hand_spacing = 0.4, hand_height = 1.5, rung_spacing = 0.3 }.left_foot.on == "ground")

  assert(hero:request "Cutscene")
  hero:add_root_turn(0.5)
  world:step()
  near(hero:facing(), 0.5)
  assert(hero:finish "Cutscene")
  hero:teleport(0, 10, 0)
  hero:set_up(1, 0, 0)
  world:step(10)
  near(hero:up() + select(3, hero:frame()) + select(3, hero:render_frame()), 1 - math.sqrt(2))
  hero:reset_up(0, 1, 0)
  assert(hero:request "Flip")
  world:step(20)
  near(y_of(hero:up()) + y_of(world:spawn { up = { 0, -1, 0 } }:up()), -2)
end

local function rules()
  local world, hero = new_hero()
  hero:debug_draw "rules"
  assert(hero:request "Exam")
  assert(events(world) and hero:var "passed" and hero:var "power" == 3)
  assert(hero:request("Spring", { power = 0.5 }) and hero:var "power" == 0.5)
  world:step(60)
  assert(hero:request "Lunge" and hero:var "foe" == world:find "dummy")
  world:step(35)
  assert(events(world).notify.name == "hit" and hero:has_tag "Recover")
  near(select(3, hero:position()), -3)
  assert(hero:request "Hold")
  world:step(30)
  near(select(2, hero:animation()), 0.25)
  assert(hero:limb_targets().left_hand.on == "hold" and events(world))
  local state = {}
  lope.locomotion_step({ gravity = 20, jump_speed = 5 }, { grounded = true, jump = true }, 0.05, state)
  assert(state.jumped)
  lope.locomotion_step({ acceleration = 99, fly_speed = 3 }, { fly = true, wish = { 0, 0, -1 } }, 1, state)
  near(state.velocity[3], -3)
end

local function scenes()
  local world = level.new()
  local scene = assert(world:load_scene("yard.obj", { scale = 1, up = "y", only_marked = false, tags = { "Yard" } }))
  assert(scene:spawns()[1].name == "Start-spawn" and scene:notes() and scene:reload())
  assert(world:find("Shed"):parts()[1].tags[1] == "Surface.Ice")
  scene:remove()
  assert(not world:find "Shed" and lope.read_nodes("yard.obj", { read = level.read }).nodes[1].name == "Shed")

  local flat = assert(lope.new_world_2d { pixels_per_metre = 16, rules = level.PACK, read = level.read })
  assert(flat:load_scene("cave.tmj", { solid = { "Rock" } }))
  local hero = flat:spawn { position = { 8, 16 } }
  hero:command { move = { 1, 0 } }
  flat:step(20)
  near(y_of(hero:position()) + hero:velocity(), 16 + 6 * hero:pixels_per_metre())
  assert(hero:direction() == 1)
  near(y_of(lope.view_2d(hero:in_3d(), 32):position()), 32)
end

local function going_back()
  local world, hero = new_hero()
  local hash, copy, save = world:hash(), world:copy(), world:save()
  world:find("ball"):remove()
  assert(world:rewind(copy) and world:hash() == hash and world:find "ball" and world:copy(copy))
  hero:remove()
  world:find("wedge"):remove()
  local restored, left_out = world:restore(save, { partial = true })
  assert(restored and #left_out == 1 and world:find "hero")
  assert(world:record(RECORDING))
  world:step(20)
  assert(world:stop_recording())
  local replay = assert(lope.open_replay(RECORDING))
  assert(replay:seek(25) and replay:world():tick() == 25 and replay:info().revision == lope.movement_revision)
  replay:close()
  if world:build_navmesh { lazy = false } then assert(world:load_navmesh(world:save_navmesh(), {}) == 0) end
end

local function surveys()
  local survey = assert(level.new():explore {
    from = { 13, 0, 0 }, yaw = 0, up = { 0, 1, 0 }, ticks = 20000, seed = 1, without = { "dash" }, threads = 1,
    megabytes = 64, progress = function() end,
  })
  assert(survey:reaches(13, 0, -2) and not survey:reaches(0, 50, 0) and survey:route(13, 0, -2)[1].move)
  assert(survey:area() > 10 and survey:places(1)[1] and survey:notes() and survey:info().ended == "finished")
  assert(survey:exits()[1].kind == "exit" and survey:traps() and survey:route(survey:hazards()[1]))
end

local function multiplayer()
  local server, client = level.new(), level.new()
  local player = server:spawn {}
  local down, up = assert(server:serve(player, { requests = { "Spring" }, vars = { "power" } })), assert(client:join())
  for tick = 1, 120 do
    if tick == 90 then assert(up:character():request("Spring", { power = 4 })) end
    client:update(1 / 60)
    for packet in up.send, up do assert(down:receive(packet)) end
    server:update(1 / 60)
    for packet in down.send, down do assert(up:receive(packet)) end
  end
  assert(player:var "power" == 4 and down:counters().events_dropped == 0)
end

for _, part in ipairs { things, body, rules, scenes, going_back, surveys, multiplayer } do part() end
print "ok"
