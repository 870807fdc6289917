-- The module's calls, arguments and messages. It keeps to Lua 5.1, as host_luas.lua runs it under each host Lua.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local case, near, near_all, equal, contains, raises = H.case, H.near, H.near_all, H.equal, H.contains, H.raises

local RULES = [[
  rules.tags { "Status.Rooted", "Status.Wet" }
  rules.stat "fuel" { max = 50 }
  rules.vars { count = 3, armed = false, home = rules.vec3(1, 2, 3) }
  rules.state "Wave" {
    forbids = { "Status" },
    enter = function(c) c:emit("waved", { times = 2, type = "friendly", toward = rules.vec3(4, 5, 6) }) end,
  }
  rules.chooser "size" {
    { name = "Small", when = { metres = { 0, 1 } }, clip = "tiny" },
    { name = "Large", when = { metres = { 1, 9 } }, clip = "huge" },
  }
]]

local function scene()
  local world = H.world(nil, RULES)
  local floor = world:add_box { center = { 0, -0.5, 0 }, size = { 100, 1, 100 }, tags = { "Surface.Ice" } }
  return world, H.stand(world, 0, 0, 0), floor
end

local function joined(list) return table.concat(list, " ") end

case("a failure of ordinary use is nil and a message", function()
  local world, c = scene()
  local function refused(what, part, result, message)
    equal(what, result, nil)
    contains(what, message, part)
  end
  refused("a missing pack", "no_such_pack", lope.new_world { rules = "no_such_pack" })
  refused("a spawn's pack", "no_such_pack", world:spawn { rules = "no_such_pack" })
  refused("a further pack", "no_such_pack", world:load_rules "no_such_pack")
  refused("a change of pack", "no_such_pack", c:set_rules "no_such_pack")
  refused("a level", "no_such_level.obj", world:load_level "no_such_level.obj")
  refused("a reload", "pack.lua:1", H.reload(world, "rules.motor { gravty = 1 }"))
  for _, rate in ipairs { 9, 251, 0, -60, 59.5, 2 ^ 32 + 60, math.huge, 0 / 0 } do
    refused("a tick rate of " .. rate, "250", lope.new_world { rules = "base", tick_rate = rate })
  end
end)

case("an unknown key raises, with the nearest known name", function()
  local world, c = scene()
  for call, trial in pairs {
    ["lope.new_world"] = { "tick_rate", function() lope.new_world { tickrate = 60 } end },
    ["world:add_box"] = { "center", function() world:add_box { centre = { 0, 0, 0 } } end },
    ["world:add_mesh"] = { "indices", function() world:add_mesh { indexes = {} } end },
    ["world:load_level"] = { "scale", function() world:load_level("a.obj", { scael = 2 }) end },
    ["world:add_volume"] = { "water", function() world:add_volume { watr = true } end },
    ["world:add_ladder"] = { "height", function() world:add_ladder { hieght = 2 } end },
    ["world:spawn"] = { "position", function() world:spawn { positon = { 0, 0, 0 } } end },
    ["character:command"] = { "jump", function() c:command { buttons = { jmup = false } } end },
    ["character:add_tag"] = { "Status.Rooted", function() c:add_tag "Status.Roted" end },
    ["character:request"] = { "Wave", function() c:request "Wav" end },
    ["character:stat"] = { "fuel", function() c:stat "feul" end },
    ["lope.movement_step"] = { "gravity", function() lope.movement_step({ gravty = 1 }, {}, 1, 0, 0, 0) end },
  } do
    raises(call, trial[2], "host_api.lua:", call, ('did you mean "%s"'):format(trial[1]))
  end
  raises("nothing near", function() c:command { zzzzzz = 1 } end, "move, yaw, pitch, buttons")
  raises("no key", function() world:spawn { 0, 0, 0 } end, "position")
end)

case("a wrong argument raises, naming the call and the field", function()
  local world, c, floor = scene()
  local triangle = { 0, 0, 0, 1, 0, 0, 0, 0, 1 }
  for field, body in pairs {
    ['spawn: "position.z"'] = function() world:spawn { position = { 1, 2 } } end,
    ['spawn: "position" must be { x, y, z }'] = function() world:spawn { position = { 1, 2, 3, 4 } } end,
    ['spawn: "solid"'] = function() world:spawn { solid = 1 } end,
    ['teleport: "position.y" must be finite'] = function() c:teleport(0, 0 / 0, 0) end,
    ['set_velocity: "velocity.x" must be a number (got string)'] = function() c:set_velocity("1", 0, 0) end,
    ['move: "rotation.w"'] = function() floor:move(0, 0, 0, 0, 0, 0) end,
    ['command: "move"'] = function() c:command { move = { 0, 0, 1 } } end,
    ['command: "move.forward"'] = function() c:command { move = { 0, 1e300 } } end,
    ['command: "buttons.jump"'] = function() c:command { buttons = { jump = 0 } } end,
    ["{ jump = true }"] = function() c:command { buttons = { "jump" } } end,
    ['step: "ticks"'] = function() world:step(-1) end,
    ['update: "seconds"'] = function() world:update() end,
    ['add_box: "tags" must be a list'] = function() world:add_box { tags = { Ice = true } } end,
    ['add_box: "tags[2]"'] = function() world:add_box { tags = { "Ice", 4 } } end,
    ["add_box: "] = function() world:add_box { size = { 1, -1, 1 } } end,
    ['add_mesh: "indices[1]"'] = function() world:add_mesh { vertices = triangle, indices = { 0, 1, 2 } } end,
    ['add_mesh: "indices[3]"'] = function() world:add_mesh { vertices = triangle, indices = { 1, 2, 4 } } end,
    ['add_mesh: "indices" is missing'] = function() world:add_mesh { vertices = triangle } end,
    ['add_mesh: "vertices[1]"'] = function() world:add_mesh { vertices = { triangle }, indices = {} } end,
    ['load_level: "up"'] = function() world:load_level("a.obj", { up = "x" }) end,
    ['load_level: "scale"'] = function() world:load_level("a.obj", { scale = 0 }) end,
    ['has_tag: "tag" must not hold a zero byte'] = function() c:has_tag "Status\0" end,
    ["position: must be called on a character, with a colon"] = function() c.position() end,
    ["step: must be called on a world"] = function() world.step(c) end,
  } do
    raises(field, body, field)
  end
  equal("colliders", world:counters().colliders, 1)
  equal("characters", world:counters().characters, 1)
end)

case("vectors are lists or have named fields, and options may be inherited", function()
  local world = H.world()
  local c = world:spawn { position = { x = 1, y = 2, z = 3 } }
  near_all("named", { c:position() }, { 1, 2, 3 }, 0)
  c:teleport { 4, 5, 6 }
  near_all("a list", { c:position() }, { 4, 5, 6 }, 0)
  local inherited = world:spawn(setmetatable({ yaw = 1 }, { __index = { position = { 7, 8, 9 } } }))
  near_all("inherited", { inherited:facing(), inherited:position() }, { 1, 7, 8, 9 }, 1e-6)
  if rawget(_G, "jit") then
    c:teleport(require("ffi").new("struct { double x, y, z; }", 3, 2, 1))
    near_all("an FFI struct", { c:position() }, { 3, 2, 1 }, 0)
  end
end)

case("an omitted angle stays, and an omitted move or button lets go", function()
  local world = H.world()
  local c = world:spawn { yaw = 0.5 }
  c:command { pitch = 0.25, move = { forward = 1 }, buttons = { jump = true, crouch = false } }
  local held = c:snapshot().command
  near_all("angles", { c:view() }, { 0.5, 0.25 }, 1e-6)
  near_all("move", held.move, { 0, 1 }, 0)
  equal("jump", held.buttons.jump, true)
  equal("crouch", held.buttons.crouch, nil)
  c:command { yaw = 1 }
  c:command {}
  near_all("angles later", { c:view() }, { 1, 0.25 }, 1e-6)
  near_all("move later", c:snapshot().command.move, { 0, 0 }, 0)
  equal("buttons later", next(c:snapshot().command.buttons), nil)
  c:command { yaw = 2e6 * math.pi + 0.001 }
  near("a yaw after a million turns", math.sin((c:view())), 0.001, 1e-6)
end)

case("the snapshot and the getters agree", function()
  local world, c, floor = scene()
  H.drive(world, c, 30, H.toward(0))
  local snapshot = c:snapshot()
  near_all("position", snapshot.position, { 2, 0, 0 }, 0.001)
  near_all("velocity", snapshot.velocity, { 4, 0, 0 }, 0.001)
  near_all("ground normal", snapshot.ground_normal, { 0, 1, 0 }, 1e-6)
  for name, want in pairs { grounded = true, crouched = false, enabled = true, motion = "walk", gait = "Run" } do
    equal(name, snapshot[name], want)
    equal(name .. "()", c[name](c), want)
  end
  for name, want in pairs { planar_speed = 4, radius = 0.3, height = 1.8, eye_height = 1.6, immersion = 0 } do
    near(name, snapshot[name], want, 1e-4)
    near(name .. "()", c[name](c), want, 1e-4)
  end
  equal("ground", snapshot.ground, floor)
  equal("ground()", c:ground(), floor)
  equal("ground tags", joined(snapshot.ground_tags), "Surface.Ice")
  equal("phase", select(2, c:animation()), snapshot.animation.phase)
  H.drive(world, c, 2, { buttons = { jump = true } })
  equal("ground in the air", c:ground(), nil)
end)

case("colliders, and rays against them", function()
  local world = H.world()
  local box = world:add_box { center = { 0, 1, 0 }, size = { 2, 2, 4 }, tags = { "Crate" } }
  local distance, nx, ny, nz, hit = world:raycast(5, 1, 0, -10, 0, 0)
  near_all("hit", { distance, nx, ny, nz }, { 4, 1, 0, 0 }, 1e-5)
  equal("collider", hit, box)
  equal("too short", world:raycast({ 5, 1, 0 }, { -3, 0, 0 }), nil)
  near("area", box:info().area, 2 * (4 + 8 + 8), 1e-4)
  equal("corners", #box:triangles(), 12 * 9)
  equal("tags", joined(box:tags()), "Crate")
  box:teleport(1, 1, 0, 0, math.sqrt(0.5), 0, math.sqrt(0.5))
  near("after a quarter turn", world:raycast(5, 1, 0, -10, 0, 0), 2, 1e-5)
  box:move { 2, 1, 0 }
  world:step()
  near_all("position", { box:position() }, { 2, 1, 0 }, 1e-9)
  near_all("rotation", { box:rotation() }, { 0, math.sqrt(0.5), 0, math.sqrt(0.5) }, 1e-6)
end)

case("tags, states, stats, vars and choosers", function()
  local world, c = scene()
  c:add_tag "Status.Rooted"
  equal("all", c:has_all("Status", "Body.Grounded"), true)
  equal("any", c:has_any { "Status.Wet", "Body.Airborne" }, false)
  equal("none", c:has_none "Status.Wet", true)
  equal("exact", c:has_exact "Status", false)
  local started, reason = c:request "Wave"
  equal("request", started, false)
  contains("reason", reason, "Status.Rooted")
  c:remove_tag "Status.Rooted"
  equal("why", c:why "Wave", true)
  equal("cancel too soon", c:cancel "Wave", false)
  equal("request again", c:request "Wave", true)
  contains("states", joined(c:states()), "Wave")
  contains("tags", joined(c:tags()), "Body.Grounded", "Wave")
  local waved = H.events(world).notify[1]
  equal("event", waved.name .. " " .. waved.type, "waved notify")
  near_all("its values", { waved.times, waved.toward[3] }, { 2, 6 }, 0)
  equal("cancel", c:cancel "Wave", true)

  c:set_stat("fuel", 20)
  near_all("stat", { c:stat_max "fuel", c:stat "fuel" }, { 50, 20 }, 0)
  c:set_var("armed", true)
  c:set_var("home", 7, 8, 9)
  equal("a boolean var", c:var "armed", true)
  near_all("other vars", { c:var "count", c:var "home" }, { 3, 7, 8, 9 }, 0)
  local row, explanation = c:choose("size", { metres = 5 })
  equal("row", row.name .. " " .. row.clip, "Large huge")
  contains("explanation", explanation, "Small", "metres")
  equal("no row", c:choose("size", { metres = 10 }), nil)
  equal("buttons", joined(c:buttons()), "crouch jump sprint")
  equal("declared", joined(c:stats()) .. " " .. joined(c:vars()), "fuel armed count home")
  equal("gaits", joined(c:gaits()), "Crouch Run Sprint")
end)

case("speed modifiers and gait overrides", function()
  local world, c = scene()
  c:set_speed_modifier("mud", 0.5)
  near("slowed", H.drive(world, c, 60, H.toward(0)).dx, 2, 0.01)
  c:set_speed_modifier("mud", nil)
  near("freed", H.drive(world, c, 60, H.toward(0)).dx, 4, 0.01)
  c:set_gait_override "Sprint"
  world:step()
  equal("forced", c:gait(), "Sprint")
  contains("why", c:why_gait(), "Sprint")
end)

case("the movement step needs no world", function()
  local fallen, vx, vy, vz = 0, 0, 0, 0
  for _ = 1, 30 do
    local _, dy
    vx, vy, vz, _, dy = lope.movement_step({ gravity = 19.62 }, { grounded = false }, 1 / 60, vx, vy, vz)
    fallen = fallen + dy
  end
  near_all("fall", { vy, fallen }, { -9.81, -19.62 / 8 }, 1e-4)
  local intent = { wish = { 1, 0, 0 }, grounded = true }
  near("strafing at `speed`", lope.movement_step({ speed = 3, acceleration = 1e6 }, intent, 0.1, { 0, 0, 0 }), 3, 1e-5)
end)

case("getters and commands make no garbage", function()
  local world, c, floor = scene()
  local command = { move = { 0, 1 }, buttons = { jump = false, sprint = true } }
  local function frames()
    for _ = 1, 200 do
      c:command(command)
      world:update(1 / 60)
      floor:move(floor:position())
      c:position(); c:render_position(); c:velocity(); c:grounded(); c:ground(); c:facing(); c:gait(); c:animation()
      c:has_tag "Status"; c:has_any("Status", "Wave"); c:stat "fuel"; c:var "home"
      world:raycast(0, 1, 0, 0, -2, 0)
    end
  end
  if rawget(_G, "jit") then jit.off(frames) end -- its traces count as memory
  collectgarbage()
  collectgarbage "stop"
  local grown
  for _ = 1, 2 do -- the first round grows the stack
    local before = collectgarbage "count"
    frames()
    grown = collectgarbage "count" - before
  end
  collectgarbage "restart"
  equal("kilobytes", grown, 0)
end)

H.finish()
