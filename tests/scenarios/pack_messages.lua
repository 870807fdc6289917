-- What a wrong declaration is refused with. Each message is given whole, from its line number on.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local BASE = 'rules.extends "base"; rules.stat "energy" {}; '

local function refused(name, source, message)
  H.case(name, function()
    local got = H.refusal(BASE .. source)
    H.equal("message", got:match "^.*pack%.lua:(%d.*)$" or got, message)
  end)
end

-- Unknown names

refused("an unknown field", 'rules.state "Glide" { forbid = {} }',
  '1: state "Glide": unknown field "forbid" (did you mean "forbids"?)')
refused("an unknown field set to false", "rules.motor { jump_cut_sped = false }",
  '1: motor: unknown field "jump_cut_sped" (did you mean "jump_cut_speed"?)')
refused("a field that belongs elsewhere", 'rules.state "Glide" { gravity = 0 }',
  '1: state "Glide": unknown field "gravity" '
  .. '(give the state scales or a motion, or declare a gait that requires the state)')
refused("a typo beside the rest of a list", '\nrules.button "jump" { press = { "...", "Movement.Fli" } }',
  '2: button "jump": press: unknown state "Movement.Fli" (did you mean "Movement.Fly"?)')
H.case("a collider's tag in a condition", function()
  H.contains("message", H.refusal(BASE .. 'rules.state "A" { requires = { "Surface.Vine" } }'), "c.ground or a hit")
end)
H.case('"..." in a list that has no earlier form', function()
  for _, source in ipairs {
    'rules.tags { "..." }', 'rules.chooser "a" { columns = { "..." } }',
    'rules.chooser "a" { { name = "A", when = { tags = { forbids = { "..." } } } } }',
  } do H.contains(source, H.refusal(BASE .. source), 'not the string "..."') end
end)
refused("an unknown declaration", '\nrules.sate "Glide" {}',
  '2: rules: unknown declaration "sate" (did you mean "state"?)')
refused("an unknown tag", 'rules.gait "Run" { forbids = { "Body.Airborn" } }',
  '1: gait "Run": forbids: unknown tag "Body.Airborn" (did you mean "Body.Airborne"?)')
refused("an unknown button's tag", 'rules.state "A" { requires_any = { "Button.jmp" } }',
  '1: state "A": requires_any: unknown tag "Button.jmp" (did you mean "Button.jump"?)')
refused("an unknown state", 'rules.button "b" { press = { "Movement.Jmup" } }',
  '1: button "b": press: unknown state "Movement.Jmup" (did you mean "Movement.Jump"?)')
refused("a parent where a state is needed", 'rules.state "Skill.A.B" { next = "Skill.A" }',
  '1: state "Skill.A.B": next: unknown state "Skill.A" (did you mean "Skill.A.B"?)')
refused("an unknown state to cancel", 'rules.state "A" { cancels = { "Movment" } }',
  '1: state "A": cancels: unknown state "Movment" (did you mean "Movement"?)')
refused("an unknown initial state", 'rules.motor { initial_state = "Fly" }',
  '1: motor: initial_state: unknown state "Fly" (did you mean "Movement.Fly"?)')
refused("an unknown stat", 'rules.state "A" { drain = { enrgy = 1 } }',
  '1: state "A": drain: unknown stat "enrgy" (did you mean "energy"?)')
refused("an unknown stat in a check", 'rules.state "A" { checks = { fit = rules.not_exhausted "enery" } }',
  '1: state "A": checks.fit: unknown stat "enery" (did you mean "energy"?)')
refused("an unknown gait", 'rules.chooser "animation" { { name = "A", when = { gait = "Rnu" } } }',
  '1: chooser "animation": row "A": when.gait: unknown gait "Rnu" (did you mean "Run"?)')
refused("an unknown motion", 'rules.state "A" { motion = "fyl" }',
  '1: state "A": motion: unknown motion "fyl" (did you mean "fly"?)')
refused("an unknown setting of a motion", 'rules.state "A" { motion = rules.fly { speed = 3 } }',
  '1: state "A": motion: unknown field "speed" (it takes none)')
refused("an unknown choice", 'rules.motor { facing = "veiw" }',
  '1: motor: facing: unknown choice "veiw" (did you mean "view"?)')
refused("unknown defaults", 'rules.defaults "gaits" {}',
  '1: defaults "gaits": unknown kind "gaits" (did you mean "gait"?)')
refused("removing what is not there", 'rules.remove "Movement.Jmp"',
  '1: rules.remove: unknown name "Movement.Jmp" (did you mean "Movement.Jump"?)')
refused("removing a name that two kinds have", 'rules.stat "jump" {}; rules.remove "jump"',
  '1: rules.remove "jump" could mean the stat or the button; write rules.remove("jump", "stat")')

-- Types and ranges

refused("a string for a number", 'rules.gait "Run" { speed = "4" }',
  '1: gait "Run": speed must be a number from 0 to 10000, not the string "4"')
refused("NaN", "rules.motor { gravity = 0 / 0 }", "1: motor: gravity must be a number from 0 to 10000, not NaN")
refused("infinity", 'rules.state "A" { duration = math.huge }',
  '1: state "A": duration must be a number from 0 to 10000000, not infinity')
refused("a negative speed", 'rules.gait "Run" { speed = -1 }',
  '1: gait "Run": speed must be a number from 0 to 10000, not -1')
refused("a slope limit of 90", "rules.motor { max_slope_deg = 90 }",
  "1: motor: max_slope_deg must be a number from 0 to 89, not 90")
refused("false for what must have a value", "rules.motor { radius = false }",
  "1: motor: radius must be a number from 0.01 to 50, not false")
refused("a number for a boolean", 'rules.state "A" { auto = 1 }', '1: state "A": auto must be true or false, not 1')
refused("a string for a function", 'rules.state "A" { enter = "go" }',
  '1: state "A": enter must be a function, not the string "go"')
refused("a string for a list", 'rules.state "A" { requires = "Body" }',
  '1: state "A": requires must be a list, not the string "Body" (write { "Body" })')
refused("a number for a tag", 'rules.state "A" { requires = { "Body", 2 } }',
  '1: state "A": requires[2] must be a name of at most 120 bytes, not 2')
refused("a name with an empty part", 'rules.tags { "Status..Rooted" }',
  '1: tags: entry 1 must be a name with no spaces, and with words on both sides of each dot, '
    .. 'not the string "Status..Rooted"')
refused("a list with a hole", 'rules.state "A" { requires = { "Body", nil, "Input" } }',
  '1: state "A": requires must be a list with no holes, but entry 2 is nil')
refused("a list with a key", 'rules.state "A" { requires = { "Body", any = true } }',
  '1: state "A": requires must be a plain list, but it has the key "any"')
refused("a list for a map", 'rules.state "A" { checks = { function() end } }',
  '1: state "A": checks must have only entries of the form name = value, not a function alone')
refused("a value with no field", 'rules.state "A" { "Body" }',
  '1: state "A" must have only entries of the form name = value, not the string "Body" alone')
refused("inherited fields", 'rules.state "A" (setmetatable({}, { __index = { auto = true } }))',
  '1: state "A" must be a table of fields, not a table with a metatable')
refused("a constructor that was not called", 'rules.state "A" { checks = { fit = rules.not_exhausted } }',
  '1: state "A": checks.fit must be a function, not rules.not_exhausted itself')
refused("a string for a var", 'rules.vars { mode = "fast" }',
  '1: vars: mode must be a number, a boolean, a rules.vec3, rules.anchor() or rules.thing(), not the string "fast"')
refused("a NaN var", "rules.vars { n = 0 / 0 }", "1: vars: n must be a number from -1e+30 to 1e+30, not NaN")

-- The form of a declaration

refused("a name with no table", '\nrules.state "A"\nrules.state "B" {}',
  '2: state "A" has no table; write rules.state "A" { ... }')
refused("a table with no name", "rules.state { auto = true }",
  "1: rules.state: the first argument must be a name of at most 120 bytes, not a table")
refused("an assignment", "rules.motor = { gravity = 1 }", '1: rules.motor cannot be assigned to; leave out the "="')
refused("a sensor with no function", 'rules.sensor "S" { every = 1 }', '1: sensor "S" must have the field "sense"')
refused("a modifier with no function", 'rules.modifier "M" {}',
  '1: modifier "M" must have the field "before_select" or "after_move"')

-- Fields that do not fit together

refused("two ways to give the jump", "rules.motor { jump_speed = 5, jump_height = 1 }",
  "1: motor: jump_height must not be given together with jump_speed")
refused("a hull that is wider than high", "rules.motor { radius = 1 }",
  "1: motor: radius must be at most half the height (0.9)")
refused("a crouch above the standing height", "rules.motor { crouch_height = 2 }",
  "1: motor: crouch_height must be from twice the radius (0.6) to the height (1.8), not 2")
refused("a state's hull that is too low", 'rules.state "A" { height = 0.5 }',
  '1: state "A": height must be at least twice the motor\'s radius (0.6)')
refused("recovery above the maximum", 'rules.stat "energy" { recover_at = 101 }',
  '1: stat "energy": recover_at must be at most max (100), not 101')
refused("a cost with nothing to spread over", 'rules.state "A" { spread_cost = { energy = 1 } }',
  '1: state "A": spread_cost must have a duration or a built-in motion to be spread over')
refused("a check in both lists",
  'local f = function() end; rules.state "A" { checks = { a = f }, server_checks = { a = f } }',
  '1: state "A": server_checks.a must not be in checks too')

-- Lines

refused("the line of a field, past functions, strings and comments", [==[
rules.state "A" {
  enter = function(c) if c then local t = { duration = 1 }, 2 end end, -- duration = 2 }
  --[[ duration = 3,
  ]] grants = { "a}", 'b,' },
  duration = -1,
}]==], '5: state "A": duration must be a number from 0 to 10000000, not -1')
refused("the line of an entry in a list", 'rules.state("A", {\n requires = {\n "Body",\n "Bdy",\n },\n})',
  '4: state "A": requires: unknown tag "Bdy" (did you mean "Body"?)')
refused("the line of the declaration that gave the field",
  'rules.state "A" {}\nrules.state "A" {\n cost = { enrgy = 1 } }\nrules.state "A" { cost = { energy = 2 } }',
  '3: state "A": cost: unknown stat "enrgy" (did you mean "energy"?)')
refused("the line of a motion that is written elsewhere",
  'local m = rules.fly {\n up = 1,\n}\nrules.state "A" { motion = m }',
  '2: state "A": motion: unknown field "up" (it takes none)')
refused("the declaration's line when its table is written elsewhere",
  'local t = { auto = 1 }\nrules.state "A" (t)\nrules.state "B" { auto = true }',
  '2: state "A": auto must be true or false, not 1')

H.case("of several faults, the same one is reported in every run", function()
  for _ = 1, 20 do
    local problem = H.refusal(BASE .. 'rules.state "A" { zz = 1, yy = 1, duration = -1, auto = 3, mm = 1, next = 4 }')
    H.contains("message", problem, "auto must be true or false")
    problem = H.refusal(BASE .. [[rules.state "B" { next = "X" }
      rules.state "A" { requires = { "Y" }, requires_any = { "Z" } }]])
    H.contains("message", problem, 'state "A": requires: unknown tag "Y"')
  end
end)

H.case("a syntax error and a run-time error name their line", function()
  H.contains("syntax", H.refusal(BASE .. '\nrules.state "A" { auto = }'), "pack.lua:2:")
  H.contains("run-time", H.refusal(BASE .. "\n\nlocal x = nil + 1"), "pack.lua:3:", "arithmetic")
end)

H.case("a character that was pasted in place of a plain one is named, with its place", function()
  for source, wanted in pairs {
    ['rules.state\u{A0}"A" {}'] = "pack.lua:2: column 12 has a no-break space (U+00A0): type a plain space",
    ['rules.state "A" {\r\n\u{A0} auto = true }'] = "pack.lua:3: column 1 has a no-break space",
    ['local t = { "\u{A0}é", a\u{200B} = 1 }'] = "pack.lua:2: column 20 has a zero-width space (U+200B): delete it",
    ["rules.state \u{201C}A\u{201D} {}"] = "pack.lua:2: column 13 has a curly quote (U+201C): type a straight quote",
    ['rules.state "A\u{201D} {}\n'] = "this line has a curly quote (U+201D)",
    ['rules.state "A\u{201D} { forbids = { "B" } }'] = "this line has a curly quote (U+201D)",
    ["local x = \u{2212}1"] = "column 11 has a typographic minus sign",
    ["\u{2013} a comment"] = "column 1 has a typographic dash",
    ["\u{FEFF}local x"] = "column 1 has a byte-order mark",
    ["local x = 1\xA0"] = "column 12 has a no-break space (the byte 0xA0)",
    ["local café"] = "column 10 has a character that is not ASCII (U+00E9): only strings and comments may hold one",
    ['rules.state "A" { requires = { "Body.Grounded\u{200B}" } }'] = "has a zero-width space",
    ['rules.tags { "Hot\u{A0}" } rules.state "A" { requires = { "Hot" } }'] = "has a no-break space",
    ['rules.state "A" { ["auto\u{A0}"] = true }'] = "has a no-break space",
    ['rules.state "A" { motion = "fly\u{200B}" }'] = "has a zero-width space",
    ['rules.state "A" { motion = rules.root_motion { distance = 1, seconds = 1, ease = "out\u{A0}" } }'] = "no-break",
    ['require "moves\u{200B}"'] = "has a zero-width space",
    ['rules.extends "arena_shooter\u{200B}"'] = "has a zero-width space",
  } do
    H.contains(source, H.refusal(BASE .. "\n" .. source), wanted)
  end
  H.world_from(BASE .. "-- \u{201C}quoted\u{201D}\nlocal _ = '\u{A0}'")
  H.equal("another error", H.refusal(BASE .. "local _ = '\u{A0}' +"):find "no%-break", nil)
end)

H.case("a refused reload leaves the old rules running", function()
  local world = H.world { speed = 3 }
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  local ok, problem = H.reload(world, H.reference { speed = 9 } .. 'rules.state "A" { forbid = {} }')
  H.equal("reloaded", ok, nil)
  H.contains("message", problem, "pack.lua:5:", '"forbids"')
  H.near("a second's run", H.drive(world, c, 60, H.toward(0)).dx, 3, 0.06)
end)

-- Limits

local function many(count, declaration) return ("for i = 1, %d do %s end"):format(count, declaration) end

for _, limit in ipairs {
  { "state", 256, 4, 'rules.state("S" .. i) {}' },
  { "gait", 256, 3, 'rules.gait("G" .. i) {}' },
  { "button", 64, 3, 'rules.button("b" .. i) {}' },
  { "stat", 256, 1, 'rules.stat("s" .. i) {}' },
  { "var", 256, 0, 'rules.vars { ["v" .. i] = 0 }' },
  { "timer", 256, 0, 'rules.timer("t" .. i) {}' },
  { "chooser", 256, 0, 'rules.chooser("c" .. i) {}' },
  { "sensor", 256, 0, 'rules.sensor("s" .. i) { sense = type }' },
  { "modifier", 256, 0, 'rules.modifier("m" .. i) { after_move = type }' },
} do
  local kind, most, in_base, declaration = table.unpack(limit)
  H.case(("a pack may have %d %ss and no more"):format(most, kind), function()
    H.world_from(BASE .. many(most - in_base, declaration)):destroy()
    for _, count in ipairs { most - in_base + 1, 1e9 } do
      local problem = H.refusal(BASE .. "\n" .. many(count, declaration))
      H.contains("message", problem, "pack.lua:2:", ("too many %ss; a pack may have at most %d"):format(kind, most))
    end
  end)
end

H.case("a pack may have 2048 tags and no more", function()
  local known = #H.world_from(BASE):spawn {}:declared_tags()
  local world = H.world_from(BASE .. many(2048 - known, 'rules.tags { "T" .. i }'))
  H.equal("tags", #world:spawn {}:declared_tags(), 2048)
  for _, count in ipairs { 2049 - known, 1e9 } do
    H.contains("message", H.refusal(BASE .. many(count, 'rules.tags { "T" .. i }')), "too many tags", "at most 2048")
  end
end)

H.case("rows, lists and files have limits too", function()
  local rows = 'local t = {}; for i = 1, %d do t[i] = { name = "R" .. i } end; rules.chooser "c" (t)'
  H.world_from(BASE .. rows:format(1024)):destroy()
  H.contains("rows", H.refusal(BASE .. rows:format(1025)), "must have at most 1024 rows, not 1025")
  local list = 'local t = {}; for i = 1, 2049 do t[i] = "Body" end; rules.state "A" { requires = t }'
  H.contains("list", H.refusal(BASE .. list), "requires must have at most 2048 entries, not 2049")
  local _, problem = require("lope").new_world {
    rules = "game.lua",
    read = function(path) return path == "game.lua" and many(2000, 'require("m" .. i)') or "return 1" end,
  }
  H.contains("files", problem, "game.lua:1:", "at most 1024 files")
end)

H.case("a file that forgets to require the rules is given the line", function()
  local _, problem = require("lope").new_world { rules = H.temp_file("game.lua", 'rules.extends "base"') }
  H.contains("the message", problem, "game.lua:1:", 'local rules = require "lope.rules"')
end)

H.case("a pack at every limit at once fits in the budget for loading", function()
  H.world_from(BASE .. many(250, [[
    rules.state("Skill.S" .. i) {
      requires = { "Body.Grounded", "T.A" .. i }, forbids = { "Skill" }, cancels = { "Skill" },
      cost = { ["s" .. i] = 1 }, checks = { a = function() end }, enter = function() end,
      motion = rules.root_motion { distance = 1, seconds = 1 } }
    rules.tags { "T.A" .. i, "T.B" .. i, "T.C" .. i, "T.D" .. i, "T.E" .. i, "T.F" .. i, "T.G" .. i }
    rules.gait("G" .. i) { requires = { "T.B" .. i } }; rules.stat("s" .. i) {}; rules.vars { ["v" .. i] = 0 }
    rules.timer("t" .. i) {}; rules.sensor("n" .. i) { sense = type }; rules.modifier("m" .. i) { after_move = type }
    local rows = {}
    for r = 1, 16 do rows[r] = { name = "R" .. r, when = { a = { r }, b = "x", tags = { "T" } }, x = 1, y = "z" } end
    rules.chooser("c" .. i) (rows)]])):destroy()
end)

H.finish()
