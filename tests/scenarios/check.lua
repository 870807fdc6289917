-- `lope check`: each kind of finding is planted in several forms, and what only looks like one must pass.
-- A line that ends in `--! TEXT` must get a fault that holds the text, and one with `--? TEXT` a note. No other may.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local PRELUDE = 'local rules = require "lope.rules"; '

local function expect_files(files, folder)
  folder = folder or "pack"
  local function read(path) return files[path:sub(#folder + 2)] end
  local wanted, unexpected = {}, {}
  for name, text in pairs(files) do
    local number = 0
    for line in text:gmatch "[^\n]*" do
      number = number + 1
      for mark, part in line:gmatch "%-%-([!?]) ([^|]*[^| ])" do
        wanted[#wanted + 1] = { place = ("%s/%s:%d"):format(folder, name, number), mark = mark, part = part }
      end
    end
  end
  for _, finding in ipairs(assert(lope.check_rules { rules = folder, read = read })) do
    local place, match = finding.file .. ":" .. finding.line, nil
    for index, each in ipairs(wanted) do
      local fits = each.place == place and each.mark == (finding.type == "fault" and "!" or "?")
      if fits and finding.message:find(each.part, 1, true) then match = index end
    end
    if match then table.remove(wanted, match) else table.insert(unexpected, place .. ": " .. finding.message) end
  end
  for _, each in ipairs(wanted) do table.insert(unexpected, ("MISSING %s: %s"):format(each.place, each.part)) end
  H.equal("findings", table.concat(unexpected, "\n"), "")
end

local function planted(name, base, source)
  local text = ('%srules.extends "%s"; %s'):format(PRELUDE, base, source)
  H.case(name, function() expect_files { ["init.lua"] = text } end)
end

H.case("every shipped pack passes without a note", function()
  local packs = { "examples/gaits" }
  for _, name in ipairs(H.presets()) do
    table.move({ name, "rules/" .. name }, 1, 2, #packs + 1, packs)
  end
  for _, pack in ipairs(packs) do
    local finding = assert(lope.check_rules { rules = pack })[1]
    H.equal(pack, finding and finding.message, nil)
  end
end)

-- ---- Load errors

planted("one run reports every load error", "action_rpg", [[
rules.state "A" {
  forbid = { "Status" }, --! unknown field "forbid" (did you mean "forbids"?)
  duration = -1, --! duration must be a number from 0
  requires = {
    "Body.Grouned", --! unknown tag "Body.Grouned"
    "Body.Moving",
    "Input.Mov", --! unknown tag "Input.Mov"
  },
  cost = { enrgy = 1 }, --! unknown stat "enrgy"
}
rules.gait "Jog" { speed = "fast" } --! speed must be a number
rules.motor { gravty = 3, radius = -1 } --! unknown field "gravty" | --! radius must be
rules.button "b" { press = { "A", "B" } } --! unknown state "B"
rules.remove "Nothing" --! rules.remove: unknown name "Nothing"
rules.vars { a = "text", b = 1 } --! a must be a number
rules.stat "mana" { max = 1, recover_at = 2 } --! recover_at must be at most max
rules.chooser "traversal" {
  { name = "X", action = "Vault", when = { height = { 2, 1 } } }, --! must go from low to high
  { name = "Y", action = "Vault", when = { hieght = { 1, 2 } } }, --! unknown column "hieght"
  { name = "Z", action = "Vault", when = { dpth = { 1, 2 } } }, --! unknown column "dpth"
}]])

planted("an error that follows from another is left out", "base", [[
rules.state "A" { grant = { "Fancy.Tag" } } --! unknown field "grant"
rules.state "B" { requires = { "Fancy.Tag", "Fancy", "A" } }
rules.sensor "s" { sense = 5 } --! sense must be a function]])

H.case("a file that fails does not hide the errors of the next, under a long path too", function()
  for _, folder in ipairs { "pack", ("long folder é/"):rep(8) .. "pack" } do
    expect_files({
      ["init.lua"] = PRELUDE .. 'rules.extends "base"\nrequire "a"\nrequire "b"\nrequire "c"\nrequire "d"',
      ["a.lua"] = PRELUDE .. '\nrules.tags { "Mine" }\nlocal = 1 --! <name> expected',
      ["b.lua"] = PRELUDE .. "\nlocal t = nil\nrules.motor { gravity = t.x } --! attempt to index",
      ["c.lua"] = PRELUDE .. 'local a = require "a"\nrules.motor { gravity = a.gravity }',
      ["d.lua"] = PRELUDE .. '\nrules.state "D" { requires = { "Mine" }, cooldwn = 1 } --! unknown field "cooldwn"',
    }, folder)
  end
end)

planted("an endless loop at load is a fault", "base", "\nwhile true do end --! too much work")

-- ---- States

planted("a state whose conditions contradict each other", "action_rpg", [[
rules.state "Same" { requires = { "Input.Move" }, forbids = { "Input.Move" } } --! state "Same" can never start
rules.state "Parent" {
  requires = { "Input.Move", "Status.Stunned" }, --? only the host
  forbids = { "UI", "Status" }, --! requires "Status.Stunned" and forbids "Status" cannot hold together
}
rules.state "Both" { requires = { "Body.Grounded", "Body.Airborne" } } --! cannot hold together
rules.state "Falling" { requires = { "Body.Falling", "Body.Grounded" } } --! cannot hold together
rules.state "Neither" { forbids = { "Body.Grounded", "Body.Airborne" } } --! cannot hold together
rules.state "NoFooting" { requires = { "Body.Grounded" }, forbids = { "Body.Footing" } } --! cannot hold together
rules.state "NoBody" { forbids = { "Body" } } --! forbids "Body" never holds
rules.state "Any" { requires_any = { "UI.Open", "Combat.Attacking" }, forbids = { "UI", "Combat" } } --! requires_any
rules.state "Child" { requires = { "UI" }, forbids = { "UI.Open" } } --! forbids every tag that counts for it
rules.state "Auto" { auto = true, requires = { "Body.Falling" }, ends_on = { "Body.Airborne" } } --! ends_on
rules.state "UnusualSkills.StepDodge" { forbids = { "Button" } } --! requires "Button.aim" and forbids "Button"
rules.sensor "s" { requires = { "UI.Open" }, forbids = { "UI" }, sense = function() end } --! can never run
rules.state "Coyote" { requires = { "Body.Airborne", "Body.Footing" } }
rules.state "Sibling" { requires = { "Movement" }, forbids = { "Movement.Fly" } }
rules.state "OneLeft" { requires_any = { "UI.Open", "Combat.Attacking" }, forbids = { "UI" } }
rules.state "Prefix" { requires = { "SiblingOf" }, forbids = { "Sibling" } }
rules.state "SiblingOf" {}]])

planted("a state that only itself or other dead states could let in", "base", [[
rules.state "Self" { requires = { "Self" } } --! which only it grants
rules.state "Family.Only" { requires = { "Family" } } --! which only it grants
rules.state "Granter" { requires = { "Charged" }, grants = { "Charged" } } --! which only it grants
rules.state "Hen" { requires = { "Egg" } } --! only "Egg" could grant
rules.state "Egg" { requires = { "Hen" } } --! only "Hen" could grant
rules.state "After" { requires_any = { "Hen", "Self" } } --! can never start
rules.gait "Hop" { requires = { "Egg" }, priority = 9 } --! gait "Hop" can never win
rules.state "Adder" { requires = { "Added" }, grants = { "Added" } }
rules.timer "t" { fire = function(c) c:add_tag "Added" end }
rules.state "Either" { requires_any = { "Either", "Body.Grounded" } }
rules.state "Z1" {}
rules.state "Y2" { requires = { "Z1" } }
rules.state "X3" { requires = { "Y2" } }]])

planted("a follow-up loop", "base", [[
rules.state "Own" { duration = 1, next = "Own" } --! "Own" -> "Own"
rules.state "Lead" { next = "P" }
rules.state "P" { duration = 1, next = "Q" }
rules.state "Q" { duration = 1, next = "R" }
rules.state "R" {
  next = "P", --! "P" -> "Q" -> "R" -> "P"
}
rules.state "Chain1" { next = "Chain3" }
rules.state "Chain2" { next = "Chain3" }
rules.state "Chain3" {}]])

planted("tags that nothing grants get a note", "action_rpg", [[
rules.tags { "Power.Wings", "Power.Speed", "Status.Rooted" }
rules.state "Soar" { requires = { "Power.Wings" } } --? requires "Power.Wings", which nothing in the pack grants
rules.state "Zoom" { requires = { "Power.Speed" }, forbids = { "Status.Rooted" } }
local function give(c, tag) c:add_tag(tag, 1) end
rules.state "Pickup" { enter = function(c) give(c, "Power.Speed") end }
rules.remove "Movement.Fly"
rules.remove("Fly", "gait")
rules.state "Land" { ends_on = { "Movement.Fly" } } --? what granted it was removed]])

-- ---- Gaits

planted("a gait that can never win", "action_rpg", [[
rules.gait "Stroll" { speed = 1 } --! so do those of "Jog", which wins a tie by name
rules.gait "Tiptoe" { speed = 1, requires = { "Button.walk", "Body.Grounded" }, priority = 1 } --! those of "Walk"
rules.gait "Never" { requires = { "UI.Open" }, forbids = { "UI" }, priority = 9 } --! cannot hold together
rules.gait "AimGround" { requires = { "Button.aim", "Body.Grounded" }, priority = 8 }
rules.gait "AimAir" { requires = { "Stance", "Body.Airborne" }, priority = 8 }
rules.gait "Aim" { requires = { "Button.aim", "Stance.Aiming" }, priority = 7 } --! "AimAir" or "AimGround"
rules.gait "ByVolume" { speed = 1, priority = -1 }
rules.gait "Limp" { speed = 1 }
rules.state "Hurt" { enter = function(c) c:set_gait_override "Limp" end }
rules.state "Healed" { enter = function(c) c:set_gait_override() end }]])

planted("a gait that hides an inherited one is blamed", "base", [[
rules.gait "Amble" { speed = 1 } --! gait "Run" can never win]])

-- ---- Choosers

planted("a chooser row that earlier ones hide", "action_rpg", [[
rules.chooser "pick" {
  { name = "Low", when = { size = { 0, 2 } } },
  { name = "High", when = { size = { 2, 4 } } },
  { name = "Inside", when = { size = { 0.5, 1 }, wet = true } }, --! hidden by the earlier row "Low"
  { name = "Across", when = { size = { 1, 3 } } }, --! rows "Low" and "High", which together match
  { name = "Points", when = { size = rules.one_of { 0, 4 } } }, --! rows "Low" and "High"
  { name = "Beyond", when = { size = { 3, 4.001 } } },
  { name = "Cat", when = { pet = "cat" } },
  { name = "Dog", when = { pet = { "dog", "fox" } } },
  { name = "Either", when = { pet = { "cat", "fox" } } }, --! rows "Cat" and "Dog"
  { name = "Owl", when = { pet = { "cat", "owl" } } },
  { name = "Moving", when = { tags = { "Movement" } } },
  { name = "Flying", when = { tags = { "Movement.Fly" } } }, --! row "Moving"
  { name = "Odd", when = { tags = { "Body.Grounded", "Body.Falling" } } }, --! can never match
  { name = "Wet", when = { wet = true } },
  { name = "Dry", when = { wet = false } },
  { name = "Rest" }, --! rows "Wet" and "Dry"
}
rules.chooser "signs" {
  { name = "Minus", when = { x = { nil, 0 } } },
  { name = "Plus", when = { x = { 0, nil } } },
  { name = "NoNumber" },
  fallback = { a = 1 }, --! fallback is hidden by the earlier row "NoNumber"
}
rules.chooser "inner" { { name = "Small", when = { n = { 0, 1 } } } }
rules.chooser "outer" {
  { name = "Nested", chooser = "inner" },
  { name = "Taken", when = { n = 0.5 } }, --! row "Nested"
  { name = "FallsThrough", when = { n = { 0, 2 } } },
}]])

planted("a new row that hides inherited ones is blamed", "action_rpg", [[
rules.chooser "traversal" {
  { name = "Any", action = "Climb", when = { swimming = true } }, --! row "MantleFromWater" is hidden by
}]])

planted("millimetres count as the probe's steps", "base", [[
rules.state "Over" { motion = rules.traversal { chooser = "over" } }
rules.chooser "over" {
  { name = "Slow", action = "A", when = { speed = { 0, 0.999 } } },
  { name = "Fast", action = "A", when = { speed = { 1, math.huge } } },
  { name = "Rest", action = "A" }, --! rows "Slow" and "Fast"
}]])

planted("holes get a note", "base", [[
rules.state "Over" { motion = rules.traversal { chooser = "over" } }
rules.chooser "over" {
  { name = "Thin", action = "A", when = { height = { 0.5, 1 }, depth = { 0, 0.3 } } }, --? depth between 0.3 and 0.6
  { name = "Low", action = "B", when = { height = { 0.5, 1 }, room_to_stand = true } }, --? height between 1 and 1.4
  { name = "High", action = "C", when = { height = { 1.4, 2 }, room_to_stand = true } },
}
rules.chooser "sound" {
  { name = "Soft", when = { fall = { 0, 3 } } }, --? fall between 3 and 5, above "Soft" and below "Hard"
  { name = "Hard", when = { fall = { 5, 9 } } },
  { name = "First", when = { combo = 1, fall = -1 } },
  { name = "Second", when = { combo = 2, fall = -1 } },
}
rules.chooser "caught" {
  { name = "Soft", when = { fall = { 0, 3 } } },
  { name = "Hard", when = { fall = { 5, 9 } } },
  fallback = {},
}]])

-- ---- Rule functions

planted("a rule that keeps state in an upvalue or a module table", "base", [[
local count, list, state, by_name = 0, {}, { inner = { n = 0 } }, { a = {}, b = {} }
local function bump() count = count + 1 end --! state "A": exit keeps state in the upvalue "count"
local function store(into, value) into.last = value end --! the table "state", as last
local function inner() return state.inner end
local function counter()
  local n = 0
  return function() n = n + 1 return n < 3 end --! checks.few keeps state in the upvalue "n"
end
local Stack = {}
Stack.__index = Stack
function Stack:push(value) self[#self + 1] = value end --! the table "stack"
local stack, insert = setmetatable({}, Stack), table.insert
local callable = setmetatable({}, { __call = function(self) self.calls = 1 end }) --! the table "callable"
local handlers = { up = function() count = 1 end } --! "count"
local function each(items, visit) for _, item in ipairs(items) do visit(item) end end
local function first(...) return (...) end
local objects = { {}, {} }
rules.state "A" {
  checks = { few = counter() },
  exit = function() bump() end,
  enter = function(c)
    count = 0 --! the upvalue "count"
    state.inner.n = 1 --! the table "state.inner", as n
    list[#list + 1] = c.speed --! the table "list"
    table.insert(list, 1) --! by table.insert
    insert(list, 1) --! by table.insert
    table.remove(list) --! by table.remove
    table.sort(list) --! by table.sort
    table.move({ 1 }, 1, 1, 1, list) --! by table.move
    rawset(state, "x", 1) --! by rawset
    setmetatable(list, {}) --! by setmetatable
    local alias = c.speed > 1 and state or {}
    alias.seen = true --! as seen
    inner().m = 2 --! "state.inner", as m
    store(state, 1)
    stack:push(1)
    callable()
    handlers[c.gait]()
    for _, entry in pairs(by_name) do entry.hit = true end --! the table "by_name.a" | --! the table "by_name.b"
    each(objects, function(object) object.n = 1 end) --! the table "objects[...]"
    pcall(function() count = 2 end) --! "count"
    local holder = { held = state }
    holder.held.y = 1 --! as y
    first(list)[1] = 0 --! the table "list"
    local later = {}
    for _ = 1, 2 do
      later.z = 1 --! as z
      later = state
    end
    total = 1 --! writes the global "total"
  end,
}
rules.sensor "s" { sense = function() count = 3 end } --! sensor "s": sense keeps state
rules.modifier "m" { after_move = function() count = 4 end } --! modifier "m": after_move
rules.timer "t" { fire = function() count = 5 end } --! timer "t": fire
rules.state "B" { motion = function() count = 6 end } --! state "B": motion]])

H.case("state in another file's module table is found in that file", function()
  expect_files {
    ["init.lua"] = PRELUDE .. [[rules.extends "base"
      local combo = require "combo"
      rules.state "Hit" { enter = function() combo.note() end, exit = function() combo.hits = 0 end } --! "combo"]],
    ["combo.lua"] = "local M = { hits = 0 }\n" .. ("\n"):rep(300) .. [[
      function M.note()
        local _ = 1]] .. ("\n"):rep(200) .. [[
        M.hits = M.hits + 1 --! as hits
      end
      return M]],
  }
end)

planted("constants, locals and what runs only at load are no fault", "base", [[
local SPEED, TUNING, NAMES = 4, { jump = { height = 1 }, steps = { 1, 2 } }, {}
local built = 0
local function declare(name) built = built + 1; table.insert(NAMES, name) end
declare "a"
local function deep_copy(value)
  if type(value) ~= "table" then return value end
  local copy = {}
  for key, inner in pairs(value) do copy[key] = deep_copy(inner) end
  return copy
end
local function fill(into, value) into.value = value return into end
local function same(value) return value end
local Class = {}
Class.__index = Class
function Class.new() return setmetatable({ items = {} }, Class) end
function Class:add(item) self.items[#self.items + 1] = item; self.size = #self.items end
local function factorial(n) return n < 2 and 1 or n * factorial(n - 1) end
rules.vars { n = 0 }
rules.state "A" {
  enter = function(c)
    local sum, hits = 0, {}
    local function add(n) sum = sum + n; hits[#hits + 1] = n end
    for _, n in ipairs(TUNING.steps) do add(n * SPEED) end
    table.sort(hits)
    table.insert(hits, TUNING)
    table.move(TUNING.steps, 1, 2, 1, {})
    deep_copy(TUNING).jump.height = 2
    fill({}, same(TUNING))
    same({}).x = 1
    Class.new():add(TUNING)
    local mine = TUNING
    mine = { base = mine }
    mine.extra = 1
    setmetatable({}, { __index = TUNING }).jump = 2
    do local shared = TUNING; sum = sum + shared.jump.height end
    do local own = {}; own.x = 1 end
    c.vars.n = sum + factorial(3) + #NAMES + built
    c.velocity = c.velocity:with_y(math.sqrt(SPEED))
    if io or pcall(function() return c:has_tag "Optional" end) then c:emit("done", { count = #hits }) end
  end,
}]])

planted("a misspelt name in a rule function", "action_rpg", [[
rules.vars { glides = 0 }
local function spend(c, stat) c:set_stat(stat, 0) end --! unknown stat "enrgy"
rules.state "A" {
  enter = function(c)
    c.vars.glids = 1 --! unknown var "glids" (did you mean "glides"?)
    c.velocty = c.up --! unknown member "velocty"
    if c:has_tag "Body.Grouded" then return end --! unknown tag "Body.Grouded"
    c:request "Movement.Jmp" --! unknown state "Movement.Jmp"
    spend(c, "enrgy")
    return mth.abs(1) --! unknown global "mth"
  end,
}]])

planted("a misspelt key in a table that a function hands over", "base", [[
rules.vars { hook = rules.anchor(), power = 0 }
local SLOW, FAST = { gravty = 2 }, { speed = 2 }
rules.state "A" {
  enter = function(c)
    c:set_scales("x", { sped = 2, braking = 1 }) --! unknown scale "sped" (did you mean "speed"?)
    c:set_scales("x", SLOW) --! unknown scale "gravty"
    c:request("A", { powr = 2 }) --! unknown var "powr" (did you mean "power"?)
    local hit = c:raycast(c.eye, c.up, { ignor = { "Body" } }) --! unknown option "ignor"
    c:sweep(c.up, nil, { character = true }) --! unknown option "character"
    c.vars.hook = { position = c.eye, colider = 1 } --! unknown field "colider" (did you mean "collider"?)
    c:request("A", { hook = { position = c.eye, thng = hit.thing } }) --! unknown field "thng"
    c:ride { colider = 1 } --! unknown field "colider"
    c:set_scales("x", FAST)
    c:set_scales("x", nil)
    c:request("A", { power = 2, hook = hit })
    c.vars.hook = { position = c.eye, normal = c.up }
    c.vars.hook = { position = c.eye, thing = hit.thing, things = 2 }
    c.vars.hook = { position = c.eye, thing = nil }
    pcall(c.request, c, "A", { optional = 1 })
  end,
}]])

-- ---- Size

H.case("a pack at the limits is checked to its end", function()
  expect_files { ["init.lua"] = PRELUDE .. [[rules.extends "base"
    for i = 1, 240 do rules.state("S" .. 1000 - i) { requires = { i > 1 and "S" .. 1001 - i or "Body.Grounded" } } end
    local rows = {}
    for i = 1, 200 do rows[i] = { name = "R" .. i, when = { x = { i, i + 1 } } } end
    rows[201] = { name = "Last", when = { x = { 1, 201 } } }
    rules.chooser("big", rows) --! and 194 more, which together match]] }
end)

-- ---- The command

H.case("the command prints file:line: message, and fails only on a fault", function()
  local faulty = H.pack 'rules.extends "base"\nrules.state "A" { next = "A" }'
  local result = H.tool("check", "base", faulty)
  H.equal("status", result.status, 1)
  H.contains("output", result.out, "base: no faults\n", ':2: next goes in a loop: "A" -> "A"', faulty .. ": 1 fault\n")
  local noted = H.pack 'rules.extends "base"\nrules.tags { "T" }\nrules.state "A" { requires = { "T" } }'
  result = H.tool("check", noted)
  H.equal("status with a note", result.status, 0)
  H.contains("output", result.out, ':3: note: state "A": requires "T"', "no faults, 1 note\n")
  H.equal("quiet", H.tool("check", noted, "--quiet").text, "")
  result = H.tool("check", "action_rgp")
  H.equal("status of a missing pack", result.status, 1)
  H.contains("message", result.err, 'did you mean "action_rpg"')
end)

H.case("the map agrees with the chooser itself", function()
  local world <close> = assert(lope.new_world { rules = "action_rpg" })
  local c, count = world:spawn {}, 0
  for _, cell in ipairs(assert(lope.check_rules { rules = "action_rpg", maps = true })) do
    local depth = (cell.low_depth + cell.high_depth - 0.001) / 2
    local row = c:choose("traversal", {
      height = (cell.low_height + cell.high_height - 0.001) / 2, depth = depth, speed = cell.low_speed, distance = 0.25,
      room_to_stand = depth >= 0.6, back_ledge = true, floor_behind = cell.message:find "floor" ~= nil,
      airborne = cell.message:find "air" ~= nil, swimming = cell.message:find "Swim" ~= nil,
    })
    H.equal(("%s, %g high, %g deep"):format(cell.message, cell.low_height, depth), cell.row, row and row.name)
    count = count + 1
  end
  H.within("cells", count, 6 * 3 * 4 * 2, math.huge) -- situations, speeds, and at least these heights and depths
end)

H.case("--plot draws a hole where there is one", function()
  local path = H.temp_path "map.svg"
  H.equal("status", H.tool("check", "action_rpg", "--plot", path).status, 0)
  H.contains("plot", H.read(path), ">Hurdle<", ">Climb<", "On the ground, a drop behind")
  H.equal("a hole", H.read(path):find 'class="hole"', nil)
  H.tool("check", "--plot", path, H.pack [[rules.extends "action_rpg"
    rules.chooser "traversal" { { name = "ClimbRunning", when = { height = { 1.8, 2.75 } } } }]])
  H.contains("plot", H.read(path), 'class="hole"', "from 2.5 m/s")
  H.contains("no traversal", H.tool("check", "base", "--plot", path).err, "nothing to plot")
end)

H.finish()
