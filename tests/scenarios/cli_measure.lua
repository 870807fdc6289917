-- `lope measure`, against closed forms.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local measured = require "support.measured"

local function agrees(gait, wanted)
  for key, value in pairs(wanted) do H.near(gait.name .. " " .. key, gait[key], value, 0.01 * value) end
end

local function lacks(gait, ...)
  for _, key in ipairs { ... } do H.equal(gait.name .. " " .. key, gait[key], nil) end
end

H.case_at_rates("base agrees with closed forms within 1%", function(rate)
  local sheet = measured("base", "--tick-rate=" .. rate)
  for name, speed in pairs { Run = 4, Sprint = 7, Crouch = 2 } do
    agrees(sheet[name], {
      top_speed = speed,
      time_to_top_speed = speed / 40,
      stopping_distance = speed ^ 2 / (2 * 40),
      jump_height = 6.5 ^ 2 / (2 * 19.62),
      air_time = 2 * 6.5 / 19.62,
      jump_length = speed * 2 * 6.5 / 19.62,
    })
    lacks(sheet[name], "range", "dash_reach", "widest_gap_combined")
  end
end)

-- A needle of a body, whose round foot adds next to nothing.
local NEEDLE = [[
  rules.extends "base"
  rules.motor { radius = 0.01, step_height = 0, snap_distance = 0, gravity = 20, jump_speed = 14, coyote_time = 0 }
  rules.gait "Run" { speed = 8 }
  rules.remove "Sprint"; rules.remove "Crouch"
]]

H.case("the widest gap is the jump's length and the coyote time's, and the highest ledge its height", function()
  agrees(measured(H.pack(NEEDLE)).Run, { widest_gap = 8 * 1.4, highest_ledge = 4.9 })
  -- It jumps 0.2 s after the edge, from 0.4 m down.
  local flight = (14 + math.sqrt(14 ^ 2 - 40 * 0.4)) / 20
  agrees(measured(H.pack(NEEDLE .. "rules.motor { coyote_time = 0.2 }"), "--tick-rate=250").Run,
    { widest_gap = 8 * (0.2 + flight) })
end)

H.case("a double jump doubles the gap and the ledge", function()
  local gait = measured(H.pack(NEEDLE .. [[
    rules.state "Again" { requires = { "Body.Airborne" }, launch = true, ends_on = { "Body.Grounded" } }
    rules.button "jump" { press = { "Movement.Jump", "Again" } }
  ]]), "--tick-rate=250").Run
  agrees(gait, { highest_ledge_combined = 2 * 4.9, widest_gap_combined = 2 * 11.2 })
end)

H.case("action_rpg's dashes, sprint and climb agree with its declarations", function()
  local sheet = measured "action_rpg"
  agrees(sheet.Jog, { dash_reach = 4, air_dash_reach = 3, highest_ledge = 2.75, highest_ledge_combined = 2 + 1.0767 })
  agrees(sheet.Sprint, { range_time = 100 / 10, range = 10 * 7 - 7 ^ 2 / 80 })
  agrees(sheet.Swim, { top_speed = 2.5, time_to_top_speed = 2.5 / 8 })
  lacks(sheet.Jog, "range")
  lacks(sheet.Fly, "jump_height", "widest_gap")
  H.equal("gaits", #sheet.gaits, 7)
end)

H.case("friction stops a body in the sum of its ticks", function()
  local speed, metres = 8.128, 0
  while speed > 0 do
    speed = math.max(speed - math.max(speed, 2.54) * 6 / 60, 0)
    metres = metres + speed / 60
  end
  agrees(measured "arena_shooter".Run, { stopping_distance = metres, jump_height = 1.157 })
end)

H.case("it copes with no jump, no movement, no brakes, no gravity and the other plane", function()
  local walker = measured(H.pack 'rules.gait "Plod" { speed = 1 }').Plod
  agrees(walker, { top_speed = 1, highest_ledge = 0.35 })
  lacks(walker, "jump_height", "air_time", "dash_reach", "range")
  H.within("a gap that the hull bridges", walker.widest_gap, 0.1, 0.8)

  local rooted = measured(H.pack 'rules.extends "base"; rules.gait "Run" { speed = 0 }')
  agrees(rooted.Run, { jump_height = 1.0767 })
  lacks(rooted.Run, "widest_gap", "time_to_top_speed")
  agrees(rooted.Sprint, { top_speed = 7 })
  lacks(measured(H.pack 'rules.gait "Glide" { braking = 0 }').Glide, "stopping_distance")
  lacks(measured(H.pack(NEEDLE .. "rules.motor { gravity = 0 }"), "--tick-rate=10").Run, "jump_height")
  agrees(measured(H.pack(NEEDLE .. 'rules.motor { plane = "zy" }')).Run, { top_speed = 8, widest_gap = 11.2 })
end)

H.case("it finds gaits by a pair of buttons, a tag or an override, and names those that only pass", function()
  local sheet = measured(H.pack [[
    rules.extends "base"
    rules.tags { "Status.Laden" }
    rules.gait "Scurry" { speed = 3, requires = { "Button.sprint", "Button.crouch" }, priority = 5 }
    rules.gait "Laden" { speed = 1.5, requires = { "Status.Laden" }, priority = 5 }
    rules.gait "Mud" { speed = 1, priority = -1 }
    rules.gait "Plummet" { gravity = 40, requires = { "Body.Falling" }, priority = 9 }
  ]])
  for name, way in pairs { Run = "", Scurry = "crouch+sprint", Laden = "tag", Mud = "forced" } do
    H.equal(name, sheet[name].reached_by, way)
  end
  agrees(sheet.Mud, { top_speed = 1 })
  H.equal("passing", table.concat(sheet.passing_gaits), "Plummet")
end)

H.case("--against shows the change, and --plot draws both packs", function()
  local pack, plot = H.pack 'rules.extends "base"; rules.motor { jump_height = 1.5 }', H.temp_path "plot.svg"
  local result = H.tool("measure", pack, "--against", "base", "--plot", plot)
  H.equal("status", result.status, 0)
  H.contains("the table", result.out, "with the change from base", "1.50 (+0.42)", "base at 60 Hz")
  H.contains("the plot", H.read(plot), "<svg", "against base", "stroke-dasharray")
  H.equal("lines: a key, a jump, a start and a stop for six gaits", select(2, H.read(plot):gsub("<polyline", "")), 24)
  agrees(measured(pack, "--against", "base").against.gaits[1], { jump_height = 1.0767 })
end)

H.case("a fault in a pack or a rule is reported", function()
  for source, message in pairs {
    ['rules.gait "Run" { sped = 1 }'] = 'did you mean "speed"',
    ['rules.extends "base"; rules.state "Movement.Jump" { enter = function() error "no legs" end }'] = "no legs",
  } do
    local result = H.tool("measure", H.pack(source))
    H.equal("status", result.status, 1)
    H.contains("the message", result.err, "pack.lua:1:", message)
  end
end)

H.finish()
