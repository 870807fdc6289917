-- What each declaration does, how declaring a name again merges, and what removing one takes with it.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local function stand(source)
  local world = H.world_from(source)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

local function reference(source) return stand(H.reference() .. source) end

local function words(list) return table.concat(list, " ") end

local function speed(world, c, command)
  H.drive(world, c, 120, command or { move = { 0, 1 } })
  local x, _, z = c:velocity()
  return math.sqrt(x * x + z * z)
end

local function apex(world, c) return H.drive(world, c, 150, { buttons = { jump = true } }).top end

H.case("base runs at 4, sprints at 7, crouches at 2 and jumps at 6.5, with no call into Lua", function()
  local world, c = stand 'rules.extends "base"'
  H.near("height", c:height(), 1.8, 1e-6)
  H.near("apex", apex(world, c), 6.5 ^ 2 / (2 * 19.62), 0.005)
  H.near("run", speed(world, c), 4, 1e-4)
  H.near("sprint", speed(world, c, { move = { 0, 1 }, buttons = { sprint = true } }), 7, 1e-4)
  H.near("crouch", speed(world, c, { move = { 0, 1 }, buttons = { crouch = true, sprint = true } }), 2, 1e-4)
  H.near("crouched height", c:height(), 1.2, 1e-6)
  H.equal("calls", world:counters().rule_calls, 0)
end)

H.case('"..." in a list stands for what it held before', function()
  local _, c = stand [[
    rules.extends "base"
    rules.state "A" { grants = { "One" }, forbids = { "..." } }
    rules.state "A" { grants = { "...", "Two" } }
    rules.state "B" {}
    rules.button "jump" { press = { "A", "...", "B" } }
    rules.button "sprint" { hold = { "...", "A", "B" } }
    rules.button "sprint" { hold = { "B", "...", "..." } }
    rules.state "Movement.Jump" { forbids = { "...", "Two" } }
  ]]
  H.equal("around", words((c:button_states "jump")), "A Movement.Jump B")
  H.equal("moved, and kept once", words(select(2, c:button_states "sprint")), "B Movement.Run.Sprint A")
  assert(c:request "A" and c:request "Movement.Fly" and c:has_all("One", "Two"))
  H.contains("old and new", select(2, c:why "Movement.Jump"), "Movement.Fly", '"Two"')
  H.equal("it is no tag", words(c:declared_tags()):find "%.%.", nil)
end)

H.case("base refuses a jump in flight", function()
  local _, c = stand 'rules.extends "base"'
  assert(c:request "Movement.Fly")
  H.contains("reason", select(2, c:request "Movement.Jump"), "Movement.Fly")
end)

H.case("a pack that extends nothing has the default numbers, and nothing else", function()
  local world, c = stand 'rules.gait "Only" {}; rules.stat "s" {}'
  H.equal("names", words(c:gaits()) .. words(c:declared_states()) .. words(c:buttons()), "Only")
  H.near("speed", speed(world, c), 4, 1e-4)
  H.near("height", c:height(), 1.8, 1e-6)
  H.equal("stat", c:stat "s", 100)
end)

H.case("rules.defaults fills in what a declaration leaves out", function()
  local world, c = stand [[rules.gait "Only" {}; rules.stat "a" {}; rules.stat "b" { max = 3 }
    rules.defaults "gait" { speed = 1.5 }; rules.defaults "stat" { max = 7 }]]
  H.near("speed", speed(world, c), 1.5, 1e-4)
  H.near_all("stats", { c:stat "a", c:stat "b" }, { 7, 3 }, 0)
end)

H.case("a default crouch height gives way to a small hull", function()
  local world, c = stand 'rules.extends "base"; rules.motor { height = 1 }'
  H.drive(world, c, 5, { buttons = { crouch = true } })
  H.near("height", c:height(), 1, 1e-6)
end)

H.case("strafe and back speed default to the final speed", function()
  local world, c = reference 'rules.gait "Run" { back_speed = 1 }; rules.gait "Run" { speed = 6 }'
  H.near("strafe", speed(world, c, { move = { 1, 0 } }), 6, 1e-4)
  H.near("back", speed(world, c, { move = { 0, -1 } }), 1, 1e-4)
end)

H.case("jump_height and jump_speed displace each other, and the height holds under the final gravity", function()
  for source, want in pairs {
    ["rules.motor { jump_height = 2 }; rules.motor { gravity = 10 }"] = 2,
    ["rules.motor { jump_height = 2 }; rules.motor { jump_speed = 4 }"] = 4 ^ 2 / 40,
    ['rules.motor { jump_height = 2 }; rules.gait "Run" { gravity = 40 }'] = 2,
    ['rules.motor { jump_height = 2 }; rules.gait "Run" { jump_speed = 4 }'] = 4 ^ 2 / 40,
    ['rules.gait "Run" { jump_height = 0.5, gravity = 5 }'] = 0.5,
    ['rules.gait "Run" { jump_height = 0.5 }; rules.gait "Run" { jump_height = false }'] = 7 ^ 2 / 40,
  } do
    H.near(source, apex(reference(source)), want, 0.005)
  end
end)

H.case("a gait may turn off the motor's jump cut", function()
  local function tap(source)
    local world, c = reference("rules.motor { jump_cut_speed = 0 }; " .. source)
    return H.drive(world, c, 60, function(tick) return { buttons = { jump = tick == 1 } } end).top
  end
  H.within("cut", tap "", 0, 0.25)
  H.near("not cut", tap 'rules.gait "Run" { jump_cut_speed = false }', 1.225, 0.005)
end)

H.case("declaring again keeps other fields, replaces a list, and false clears", function()
  local world, c = reference [[
    rules.tags { "A", "B" }
    rules.state "S" { requires = { "A" }, forbids = { "Body" }, grants = { "G" }, duration = 0.1 }
    rules.state "S" { requires = { "B" }, forbids = false, duration = false }]]
  c:add_tag "B"
  assert(c:request "S")
  world:step(20)
  H.equal("granted", c:has_tag "G", true)
end)

H.case("checks and costs merge by key, and false takes a key away", function()
  local _, c = reference [[
    rules.stat "a" {}; rules.stat "b" {}; rules.stat "c" {}; rules.vars { open = false }
    local function never() return false end
    local function open(c) return c.vars.open end
    rules.state "S" { cost = { a = 1, b = 2, c = 3 }, checks = { one = never, two = open } }
    rules.state "S" { cost = { b = 20, c = false }, checks = { one = false } }]]
  H.contains("reason", select(2, c:request "S"), "two")
  c:set_var("open", true)
  assert(c:request "S")
  H.near_all("stats", { c:stat "a", c:stat "b", c:stat "c" }, { 99, 80, 100 }, 0)
end)

H.case("checks run in order of name, server checks among them", function()
  local _, c = reference [[
    local function no() return false end
    rules.state "S" { checks = { zeta = no, alpha = no }, server_checks = { mu = no } }]]
  assert(select(2, c:why "S"):find "alpha.*mu.*zeta")
end)

H.case("rules.not_exhausted needs no call into Lua", function()
  local world, c = reference [[
    rules.stat "fuel" { recover_at = 20 }; rules.state "S" { checks = { fit = rules.not_exhausted "fuel" } }]]
  for _, level in ipairs { { 1, true }, { 0, false }, { 19, false }, { 20, true } } do
    c:set_stat("fuel", level[1])
    H.equal("at " .. level[1], c:why "S", level[2])
  end
  H.equal("calls", world:counters().rule_calls, 0)
end)

H.case("a declaration is copied when it is made", function()
  local _, c = reference [[
    local shared = { grants = { "First" } }
    rules.state "A" (shared)
    shared.grants[1] = "Second"
    rules.state("B", shared)
    shared.requires = { "Body.InWater" }]]
  assert(c:request "A")
  H.equal("tags", c:has_tag "First" and not c:has_tag "Second", true)
  assert(c:request "B")
  H.equal("tag", c:has_tag "Second", true)
end)

H.case("declaring, extending and requiring are refused in a rule function", function()
  local calls = { 'rules.state "Late" {}', "rules.motor {}", "finish {}", 'rules.extends "base"', 'require "x"' }
  for _, late in ipairs(calls) do
    local world, c = reference(([[local finish = rules.state "F"; finish {}
      rules.state "S" { enter = function() %s end }]]):format(late))
    c:request "S"
    H.contains(late, H.events(world).script_error[1].message, "pack.lua:6:", "works only while the pack loads")
  end
end)

H.case("cancels may name a parent, which covers all its states but the one that cancels", function()
  local _, c = reference [[
    rules.state "Skill.A" {}; rules.state "Skill.B.C" {}; rules.state "Skills" {}
    rules.state "Skill.Z" { cancels_after = { "Skill" } }]]
  for _, state in ipairs { "Skill.A", "Skill.B.C", "Skills", "Skill.Z" } do assert(c:request(state)) end
  H.equal("active", words(c:states()), "Skill.Z Skills")
end)

H.case("senses, buttons, states, grants and rules.tags make tags and their parents known, in any order", function()
  local _, c = reference [[
    rules.state "S" { forbids = { "Button.late", "Late", "By.State", "By.Gait", "By.Sensor.X", "Host", "Input.Move" } }
    rules.button "late" {}; rules.tags { "Host.Only" }
    rules.state "Late.State" { grants = { "By.State" } }
    rules.gait "Sprint" { grants = { "By.Gait.X" } }
    rules.sensor "never" { sense = function() end, grants = { "By.Sensor.X" } }]]
  assert(c:why "S")
  c:add_tag "Host.Only"
  H.equal("allowed", c:why "S", false)
end)

H.case("removing a state drops it from buttons, cancels, next and initial_state, and keeps its tag", function()
  local world, c = reference [[
    rules.motor { initial_state = "Gone" }
    rules.state "Gone" { grants = { "Gift" } }
    rules.state "S" { next = "Gone", cancels = { "Gone" }, forbids = { "Gone", "Gift" }, duration = 0.1 }
    rules.button "b" { press = { "Gone", "S" }, hold = { "Gone" } }
    rules.remove "Gone"]]
  H.equal("entered", H.names(H.drive(world, c, 20, { buttons = { b = true } }).events.state_entered), "S")
  H.equal("tag", c:has_tag "Gone", false)
  H.raises("request", function() c:request "Gone" end, "unknown state")
end)

H.case("every kind can be removed, and a stat takes its costs and checks with it", function()
  local _, c = reference [[
    rules.remove "early"; rules.stat "early" {}
    rules.stat "fuel" {}; rules.vars { v = 1, jump = 2 }; rules.chooser "pick" {}; rules.timer "t" {}
    rules.sensor "look" { sense = error }; rules.modifier "m" { after_move = error }
    rules.state "S" { cost = { fuel = 1 }, ends_when_empty = "fuel", checks = { fit = rules.not_exhausted "fuel" } }
    for _, name in ipairs { "fuel", "v", "pick", "t", "look", "m", "Sprint", "sprint" } do rules.remove(name) end
    rules.remove("jump", "button")]]
  H.equal("left", words { words(c:stats()), words(c:vars()), words(c:choosers()), words(c:buttons()) }, " jump  crouch")
  H.equal("gaits", words(c:gaits()), "Crouch Run")
  assert(c:request "S")
end)

H.case("a name that is removed and declared again starts afresh", function()
  local _, c = reference 'rules.remove "Movement.Jump"; rules.state "Movement.Jump" { requires = { "Body.Grounded" } }'
  assert(c:request "Movement.Fly")
  assert(c:request "Movement.Jump")
end)

H.case("vars start as declared, and keep their kind of number", function()
  local _, c = reference [[
    rules.vars { count = 2, share = 1.0, on = true, way = rules.vec3(1, 2, 3), hook = rules.anchor(), late = 1 }
    rules.vars { late = false }
    rules.state "S" { checks = { kinds = function(c)
      return math.type(c.vars.count) == "integer" and math.type(c.vars.share) == "float"
    end } }]]
  H.near_all("numbers", { c:var "count", c:var "share", c:var "way" }, { 2, 1, 1, 2, 3 }, 0)
  H.equal("booleans", c:var "on" == true and c:var "late" == false, true)
  H.equal("anchor", c:var "hook", nil)
  assert(c:why "S")
end)

H.case("sensors, modifiers and timers run as declared", function()
  local world, c = reference [[
    rules.tags { "On" }; rules.vars { sensed = 0, before = 0, after = 0, fired = 0 }
    local function count(name) return function(c) c.vars[name] = c.vars[name] + 1; return true end end
    rules.sensor "s" { requires = { "On" }, every = 0.5, sense = count "sensed", grants = { "Seen" } }
    rules.modifier "m" { requires_any = { "On" }, before_select = count "before", after_move = count "after" }
    rules.timer "t" { fire = count "fired", repeats = true }
    rules.state "Start" { enter = function(c) c:start_timer("t", 0.25) end }]]
  c:add_tag "On"
  assert(c:request "Start")
  world:step(60)
  H.near_all("calls", { c:var "sensed", c:var "before", c:var "after", c:var "fired" }, { 2, 60, 60, 4 }, 0)
  H.equal("granted", c:has_tag "Seen", true)
end)

H.case("a built-in motion is a name or a call, and a scripted one is a function", function()
  for motion, fall in pairs { ['"fly"'] = 0, ["rules.fly {}"] = 0, ["function(c) c.velocity = -c.up end"] = 1 } do
    local world, c = reference(('rules.state "S" { motion = %s }'):format(motion))
    c:teleport(0, 10, 0)
    assert(c:request "S")
    H.near(motion, H.drive(world, c, 60).dy, -fall, 0.02)
  end
end)

H.case("a reload names what it added, changed and removed", function()
  local function source(boost, rest)
    return ('rules.extends "base"; local BOOST = %d\nrules.state "S" { enter = function() return BOOST end }\n%s')
      :format(boost, rest)
  end
  local world = H.world_from(source(1, 'rules.stat "a" {}'))
  local function says(text, message)
    assert(H.reload(world, text))
    H.equal("message", H.events(world).reloaded[1].message, message)
  end
  says("\n\n" .. source(1, 'rules.stat "a" {}'), "no declaration changed")
  says(source(2, 'rules.stat "b" {}; rules.motor { gravity = 1 }'),
    'added stat "b"; changed motor, state "S"; removed stat "a"')
end)

H.finish()
