-- Reloading: what carries over, what ends cleanly, and watching files.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local lope = require "lope"

local DECLARATIONS = {
  'rules.tags { "Status.Wet", "Status.Cold" }',
  'rules.stat "mana" { max = 50, regen = 5, regen_delay = 0.2 }',
  "rules.vars { casts = 0, spot = rules.vec3(0, 0, 0) }",
  'rules.timer "pulse" { repeats = true, fire = function(c) c.vars.casts = c.vars.casts + math.random(100) end }',
  'rules.button "cast" { hold = { "Cast" } }',
  [[rules.state "Cast" { drain = { mana = 10 }, grants = { "Glow" }, duration = 0.3, cooldown = 0.2, crouch = true,
      enter = function(c) c.vars.spot = c.position; c:start_timer("pulse", 0.15) end }]],
  'rules.gait "Glowing" { speed = 3, requires = { "Glow" }, priority = 5, grants = { "Event.Glowing" } }',
}

local function source(reversed)
  local lines = { 'rules.extends "base"' }
  for i = 1, #DECLARATIONS do lines[i + 1] = DECLARATIONS[reversed and #DECLARATIONS + 1 - i or i] end
  return table.concat(lines, "\n") .. "\n"
end

local function standing(more, options)
  local world, path = H.world_from(source() .. (more or ""), options)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0), path
end

--- Everything that a busy run with a jump in it shows, tick by tick.
local function trace(between_ticks)
  local world, c = standing()
  local lines = {}
  c:add_tag("Status.Wet", 0.5)
  c:set_speed_modifier("slow", 0.8, 0.7)
  for tick = 1, 70 do
    c:command(H.toward(tick, { jump = tick > 5 and tick < 12 or tick == 30, cast = tick > 15, sprint = true }))
    between_ticks(world, tick)
    world:events()
    world:step()
    local x, y, z = c:position()
    lines[tick] = ("%a %a %a %a %a %s %s %s %s"):format(x, y, z, c:stat "mana", c:eye_height(), c:var "casts", c:gait(),
      table.concat(c:tags(), " "), H.names(H.events(world).state_entered))
  end
  return table.concat(lines, "\n")
end

case("reloading on every tick of a jump changes nothing, in any order of declarations", function()
  local plain = trace(function() end)
  equal("unchanged", trace(function(world) assert(world:reload()) end), plain)
  equal("reordered", trace(function(world, tick) assert(H.reload(world, source(tick % 2 == 0))) end), plain)
end)

case("all carries over by name when other names come and go", function()
  local more = [[
    rules.tags { "AAA" }
    rules.stat "a" {}
    rules.vars { a = rules.vec3(1, 2, 3) }
    rules.state "A" {}
    rules.button "a" {}
    rules.gait "A" { requires = { "AAA" } }
    rules.timer "a" {}]]
  equal("trace", trace(function(world, tick) assert(H.reload(world, source() .. (tick % 2 == 0 and more or ""))) end),
    trace(function() end))
end)

case("new numbers apply at once, within new bounds", function()
  local world, c = standing()
  c:set_var("casts", 7)
  H.drive(world, c, 30, H.toward(0))
  assert(H.reload(world, source() .. [[
    rules.gait "Run" { speed = 6 }
    rules.stat "mana" { max = 20 }
    rules.vars { fresh = 3, spot = true }]]))
  H.contains("the event", H.events(world).reloaded[1].message, "Run")
  world:step(30)
  near("speed", c:planar_speed(), 6, 1e-4)
  equal("values", ("%g %g %g %s"):format(c:stat "mana", c:var "casts", c:var "fresh", c:var "spot"), "20 7 3 true")
end)

case("a removed active state ends cleanly", function()
  local world, c = standing [[
    rules.state "Slide" { height = 0.8, grants = { "Low" }, duration = 5, next = "Cast",
      enter = function(c) c:add_tag "Status.Cold" end, exit = function(c) c:remove_tag "Status.Cold" end,
      motion = function(c) c.velocity = rules.vec3(3, 0, 0) end }]]
  assert(c:request "Slide")
  H.drive(world, c, 10)
  assert(H.reload(world, source()))
  equal("the event", H.names(H.events(world).state_exited), "Slide")
  world:step(20)
  equal("tags", table.concat(c:tags(), " "), "Body.Footing Body.Grounded")
  near("hull", c:height(), 1.8, 1e-6)
  equal("its name, which the host may still use", c:has_tag "Slide" or c:request "Slide", false)
end)

case("a removed gait or button lets go", function()
  local world, c = standing [[
    rules.button "brace" { hold = { "Braced" } }
    rules.state "Braced" {}
    rules.gait "Creep" { speed = 1, requires = { "Braced" }, priority = 9 }]]
  H.drive(world, c, 5, { buttons = { brace = true } })
  c:set_gait_override "Creep"
  assert(H.reload(world, source() .. 'rules.state "Braced" {}'))
  equal("gait", c:gait(), "Run")
  H.drive(world, c, 1, { buttons = { brace = true } })
  equal("held state", c:has_tag "Braced", false)
end)

case("a hull that grew waits for room", function()
  local world, c = standing()
  H.box(world, -1, 2, -5, 1, 3, 5)
  H.box(world, -5, 0, 0.32, 3, 3, 1)
  assert(H.reload(world, source() .. "rules.motor { height = 2.4, radius = 0.5 }"))
  local run = H.drive(world, c, 10)
  H.near_all("under the roof, at the wall", { c:radius(), c:height(), run.path }, { 0.3, 1.8, 0 }, 1e-6)
  equal("gait", c:gait(), "Run")
  equal("stuck", H.drive(world, c, 90, H.toward(0)).count.stuck, 0)
  H.near_all("in the open", { c:radius(), c:height() }, { 0.5, 2.4 }, 1e-6)
end)

case("when one of a world's packs fails, none changes", function()
  local world, c = standing()
  local path = H.pack 'rules.extends "base"'
  local other = assert(world:spawn { position = { 0, 0, 5 }, rules = path })
  H.write(path, "this is not Lua")
  local ok, problem = H.reload(world, source() .. 'rules.gait "Run" { speed = 6 }')
  equal("reloaded", ok, nil)
  H.contains("message", problem, path .. ":1")
  equal("the event", H.events(world).reload_failed[1].message, problem)
  other:command(H.toward(0))
  H.drive(world, c, 30, H.toward(0))
  H.near_all("speeds", { c:planar_speed(), other:planar_speed() }, { 4, 4 }, 1e-4)
end)

case("a thousand reloads do not grow memory", function()
  local world = standing()
  assert(world:reload())
  local bytes = world:counters().rule_bytes
  for _ = 1, os.getenv "LOPE_SANITIZE" and 100 or 1000 do
    assert(world:reload())
    world:events()
  end
  within("the rules' memory", world:counters().rule_bytes, 0, bytes * 1.05)
end)

local function speed(value)
  return ('local rules = require "lope.rules"; rules.gait "Run" { speed = %s }'):format(value)
end

local function watching(options)
  local folder = H.temp_folder {
    ["init.lua"] = 'require("lope.rules").extends "base"; require "speed"',
    ["speed.lua"] = speed(1),
  }
  options = options or {}
  options.rules, options.watch = folder, true
  local world = assert(lope.new_world(options))
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  c:command(H.toward(0))
  return world, c, folder .. "/speed.lua"
end

local function expect_speed(what, world, c, wanted)
  world:step(world:tick_rate() // 4)
  local events = H.events(world)
  equal(what .. ": reloads", #events.reloaded .. " " .. #events.reload_failed, "1 0")
  world:step(world:tick_rate() // 2)
  near(what, c:planar_speed(), wanted, 1e-4)
end

case("a save to any file is live within a quarter of a second, at any rate", function()
  for _, rate in ipairs { 12, 60, 240 } do
    local world, c, path = watching { tick_rate = rate }
    H.write(path, speed(2))
    expect_speed("a save", world, c, 2)
    H.write(path, speed(3))
    expect_speed("another of the same size, in the same second", world, c, 3)
    H.replace(path, speed(5))
    expect_speed("rename on save", world, c, 5)
  end
end)

case("a file that is missing, empty or half written for a moment is waited for", function()
  local world, c, path = watching()
  local moments = {
    function() os.remove(path) end,
    function() H.write(path, "") end,
    function() H.write(path, speed(9):sub(1, 50)) end,
  }
  for i, moment in ipairs(moments) do
    moment()
    world:step(i == 3 and 1 or 6)
    H.write(path, speed(i + 1))
    world:events()
    expect_speed("moment " .. i, world, c, i + 1)
  end
end)

case("a mistake is reported once, play goes on, and the fix is taken", function()
  local world, c, path = watching()
  for _, mistake in ipairs { speed "-1", "" } do
    H.write(path, mistake)
    world:step(120)
    local failures = H.events(world).reload_failed
    equal("failures", #failures, 1)
    H.contains("message", failures[1].message, "speed.lua")
    near("old rules", c:planar_speed(), 1, 1e-4)
  end
  H.write(path, 'require "extra"')
  world:step(30)
  world:events()
  H.write((path:gsub("speed.lua$", "extra.lua")), speed(2))
  expect_speed("a fix in a file that did not exist", world, c, 2)
end)

case("a paused game takes edits, and so does one that reads its own files", function()
  local world, _, path = watching()
  H.write(path, speed(2))
  H.shell "sleep 0.25"
  world:update(0)
  equal("paused", #H.events(world).reloaded, 1)

  local files = { ["game.lua"] = speed(1) }
  world = assert(lope.new_world { rules = "game.lua", watch = true, read = function(name) return files[name] end })
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  c:command(H.toward(0))
  files["game.lua"] = speed(2)
  expect_speed("through read", world, c, 2)
end)

H.finish()
