-- `lope replay --rules` and `--why`, on a recording whose every tick is known.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local RECORDED = [[rules.extends "action_rpg"
local LIFT = 2
rules.button "lift" { press = { "Lift" } }
rules.state "Lift" { duration = 0.1, enter = function(c) c.velocity = c.velocity:with_y(LIFT) end }
]]

local PRESSES = { [30] = "jump", [100] = "dash", [160] = "dash", [200] = "lift" }

--- One character stands still. The other jumps at tick 30, runs from 90, dashes at 100, is stunned for 150 to 179,
--- presses dash at 160 and lift at 200.
local function record()
  local path, world <close> = H.temp_path "play.rec", assert(lope.new_world { rules = H.pack(RECORDED) })
  H.floor(world)
  local idle, hero = H.stand(world, 5, 0, 0), H.stand(world, 0, 0, 0)
  local start = world:tick()
  assert(world:record(path))
  for tick = 1, 260 do
    if tick == 150 then hero:add_tag("Status.Stunned", 0.5) end
    local buttons = { jump = tick >= 30 and tick < 60 }
    if PRESSES[tick] then buttons[PRESSES[tick]] = true end
    hero:command { move = { 0, tick >= 90 and 1 or 0 }, buttons = buttons }
    world:step()
  end
  assert(world:stop_recording())
  return path, start, hero:id(), idle:id()
end

local FILE, START, HERO, IDLE = record()

--- The pack's first four lines are the recorded ones.
local function under(changes, ...)
  return H.tool("replay", FILE, "--rules", H.pack(RECORDED .. changes), ...)
end

local function diverges(name, changes, tick, likely, ...)
  local parts = { ... }
  H.case(name, function()
    local result = type(changes) == "function" and changes() or under(changes)
    H.equal("status", result.status, 1)
    H.contains("output", result.text, ("first difference is at tick %d "):format(START + tick), table.unpack(parts))
    local blamed = result.out:match "rom:\n(.-)\n ? ?%u"
    H.contains("the likely cause", blamed, likely)
    H.equal("further causes in " .. blamed, blamed:find "\n", nil)
  end)
end

H.case("names that are added and unused are no divergence", function()
  local result = under [[rules.tags { "A.New" }; rules.vars { a = 1 }; rules.stat "a_stat" { max = 5 }
    rules.state "A.State" {}; rules.button "a" { press = { "A.State" } }
    rules.gait "A" { requires = { "A.New" }, priority = 9 }; rules.gait "Crouch" { speed = 1 }
    rules.sensor "a" { sense = function() return true end, grants = { "A.Sensed" } }]]
  H.contains("output", result.text, "no character behaves differently", "in 260 ticks")
  H.equal("status", result.status, 0)
end)

local OTHERS = '\nrules.gait "Crouch" { speed = 1 }; rules.state "UnusualSkills.JumpDash" { cooldown = 1 }'

-- A tick of gravity takes 19.62 / 60 from the speed at take-off.
diverges("a higher jump, though the gait in force changed too",
  'rules.motor { jump_speed = 8 }\nrules.gait "Jog" { speed = 4 }' .. OTHERS, 30,
  ":5: motor: jump_speed is 8, and was 6.5", "its upward speed is 7.673 m/s, not 6.173", "character " .. HERO,
  "Of 2 characters, 1 differ")

-- 40 m/s² passes 4 m/s in the seventh tick.
diverges("a slower gait", 'rules.gait "Jog" { speed = 4.1 }' .. OTHERS, 96, ':5: gait "Jog": speed is 4.1, and was 5',
  "its level speed is 4.1 m/s, not 4.667")

diverges("a state that is now refused", 'rules.state "Movement.Jump" { requires = { "Input.Move" } }' .. OTHERS, 30,
  ':5: state "Movement.Jump": requires is { "Input.Move" }', 'Movement.Jump does not start: requires "Input.Move"')

diverges("a state that is now allowed", 'rules.state "UnusualSkills.SimpleDash" { forbids = false }' .. OTHERS, 160,
  'state "UnusualSkills.SimpleDash": forbids is gone', 'starts; under the recorded rules, forbids "Status.Stunned"')

diverges("a state that was removed", 'rules.remove "UnusualSkills.SimpleDash"' .. OTHERS, 100,
  'state "UnusualSkills.SimpleDash" is gone', "does not start: the pack has no such state")

diverges("a cost, which leaves the path alone", 'rules.state "Movement.Jump" { cost = { energy = 9 } }' .. OTHERS, 30,
  "cost.energy is 9, and was 8", "the stat energy is 91, not 92", "Its path stays the same")

diverges("a constant that a function reads", function()
  return H.tool("replay", FILE, "--rules", H.pack(RECORDED:gsub("LIFT = 2", "LIFT = 3") .. OTHERS))
end, 200, ":2: state \"Lift\": enter's LIFT is 3, and was 2")

diverges("a function that now fails", 'rules.state "Lift" { enter = function() error "oops" end }' .. OTHERS, 200,
  ':5: state "Lift": enter has other code', "a rule raises an error", "oops")

diverges("a chooser's row", 'rules.chooser "common_animation" { { name = "Jump", clip = "leap" } }' .. OTHERS, 30,
  'row.Jump.clip is "leap", and was "jump"', "its clip is leap, not jump")

H.case("the paths may part later than the first difference, for another cause", function()
  local path = H.temp_path "paths.svg"
  local result = under('rules.state "Movement.Jump" { cost = { energy = 9 } }\nrules.gait "Jog" { speed = 4.1 }',
    "--plot", path)
  H.contains("output", result.out:match "The paths part.*", ("at tick %d "):format(START + 96), ':6: gait "Jog"')
  H.contains("plot", H.read(path), "The paths part, at tick " .. START + 96, "Level speed")
  H.equal("lines in three panels and the legend", select(2, H.read(path):gsub("<polyline", "")), 8)
  H.equal("the other character", under("rules.motor { jump_speed = 8 }", "--character", IDLE).status, 0)
end)

local function why(state, tick, ...)
  local result = H.tool("replay", FILE, "--why", state, "--tick", START + tick, "--character", HERO, ...)
  H.equal("status of " .. result.text, result.status, 0)
  return result.out
end

H.case("--why gives the gate's reasons, with the buttons and tags of the moment", function()
  H.contains("refused", why("UnusualSkills.SimpleDash", 160), 'SimpleDash refused: forbids "Status.Stunned"',
    "from the host", "Buttons       dash;", "Button.dash", "Status.Stunned")
  H.contains("later", why("UnusualSkills.SimpleDash", 190), "would be allowed, but nothing asked for it",
    "a press of dash (up)", ("tick %d: UnusualSkills.SimpleDash refused"):format(START + 160))
  H.contains("started", why("UnusualSkills.SimpleDash", 100), "started in this tick")
  H.contains("active", why("UnusualSkills.SimpleDash", 105), "is active, since tick " .. START + 100)
  H.contains("second choice", why("UnusualSkills.JumpDash", 100), "UnusualSkills.SimpleDash started instead")
  H.contains("first choice", why("Movement.Parkour", 30), "Movement.Parkour refused: no ledge within")
  local pack = H.pack(RECORDED .. 'rules.state "Movement.Jump" { requires = { "Input.Move" } }')
  H.contains("other rules", why("Movement.Jump", 30, "--rules", pack), 'refused: requires "Input.Move"')
  H.contains("all characters", H.tool("replay", FILE, "--why", "Lift", "--tick", START + 1).out, "character " .. HERO,
    "character " .. IDLE)
end)

H.case("--why with no tick lists all that became of the state", function()
  local out = H.tool("replay", FILE, "--why", "UnusualSkills.SimpleDash").out
  H.contains("moments", out, "buttons that ask for it: dash", "It never started", "dash pressed: it started",
    "it ended: its motion ended", "dash pressed: UnusualSkills.SimpleDash refused", "tick " .. START + 160)
end)

H.case("mistakes get a message", function()
  local function fails(status, part, ...)
    local result = H.tool("replay", FILE, ...)
    H.contains("message", result.err, part)
    H.equal("status of " .. part, result.status, status)
  end
  fails(1, 'did you mean "Movement.Jump"', "--why", "Movement.Jmp", "--tick", START + 5)
  fails(1, ("from tick %d to %d"):format(START, START + 260), "--why", "Lift", "--tick", 9999)
  fails(1, "no character 77", "--why", "Lift", "--tick", START + 5, "--character", 77)
  fails(1, "no character 77", "--rules", "base", "--character", 77)
  fails(1, 'unknown field "sped"', "--rules", H.pack 'rules.extends "base"; rules.gait "Run" { sped = 1 }')
  fails(2, "--tick goes with --why", "--tick", 5)
  fails(2, "--plot goes with --rules", "--plot", H.temp_path "x.svg")
end)

H.finish()
