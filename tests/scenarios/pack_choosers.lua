-- Choosers: their columns, outputs, nesting and merging, and what is wrong with one.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local BASE = 'rules.extends "base"; rules.tags { "Weapon.Sword", "Weapon.Bow", "Status.Hurt" }; '

local function character(source) return H.world_from(BASE .. source):spawn {} end

local function picks(c, name, inputs)
  local row = c:choose("pick", inputs)
  H.equal("row", row and row.name, name)
  return row
end

H.case("a range includes both ends, and either may be open", function()
  local c = character [[rules.chooser "pick" {
    { name = "Closed", when = { a = { 0.5, 1.25 } } },
    { name = "UpTo", when = { b = { nil, 1 } } },
    { name = "From", when = { c = { 1 } } },
    { name = "Huge", when = { d = { -math.huge, 0 }, e = { 0, math.huge } } },
  }]]
  picks(c, "Closed", { a = 0.5 })
  picks(c, "Closed", { a = 1.25 })
  picks(c, nil, { a = 1.2500001 })
  picks(c, "UpTo", { b = -1e20 })
  picks(c, "From", { b = 1.1, c = 1e20 })
  picks(c, nil, { c = 0.9 })
  picks(c, "Huge", { d = -1e20, e = 1e20 })
  picks(c, nil, { d = -1 })
end)

H.case("a column takes a boolean, a value or a set of values", function()
  local c = character [[rules.chooser "pick" {
    { name = "On", when = { flag = true } },
    { name = "Jog", when = { gait = "Jog" } },
    { name = "Either", when = { gait = { "Walk", "Crawl" } } },
    { name = "Three", when = { n = 3 } },
    { name = "OneOrFive", when = { n = rules.one_of { 1, 5 } } },
    { name = "Off", when = { flag = false, n = 9 } },
  }]]
  picks(c, "On", { flag = true, gait = "Jog" })
  picks(c, "Jog", { gait = "Jog" })
  picks(c, "Either", { gait = "Crawl" })
  picks(c, "Three", { n = 3 })
  picks(c, "OneOrFive", { n = 5 })
  picks(c, nil, { n = 2 })
  picks(c, "Off", { n = 9 })
end)

H.case("the column tags tests the character's tags", function()
  local c = character [[rules.chooser "pick" {
    { name = "Both", when = { tags = { "Weapon.Sword", "Weapon.Bow" } } },
    { name = "Fit", when = { tags = { requires_any = { "Weapon.Sword", "Weapon.Bow" }, forbids = { "Status" } } } },
    { name = "Armed", when = { tags = "Weapon" } },
  }]]
  picks(c, nil)
  c:add_tag "Weapon.Bow"
  picks(c, "Fit")
  c:add_tag "Status.Hurt"
  picks(c, "Armed")
  c:add_tag "Weapon.Sword"
  picks(c, "Both")
end)

H.case("outputs keep their types, and the fallback comes last", function()
  local c = character [[rules.chooser "pick" {
    fallback = { clip = "idle" },
    { name = "A", when = { n = 1 }, clip = "a", rate = 1.5, loops = false, offset = rules.vec3(1, 2, 3) },
  }]]
  local row = picks(c, "A", { n = 1 })
  H.equal("string", row.clip, "a")
  H.equal("number", row.rate, 1.5)
  H.equal("boolean", row.loops, false)
  H.near_all("vector", row.offset, { 1, 2, 3 }, 0)
  H.equal("fallback", picks(c, "fallback", { n = 2 }).clip, "idle")
end)

H.case("a nested chooser must match too, and lays its outputs over the row's", function()
  local c = character [[
    rules.chooser "pick" {
      { name = "Low", when = { height = { 0, 1 } }, chooser = "by_speed", action = "hop", clip = "plain" },
      fallback = { action = "none" },
    }
    rules.chooser "by_speed" { { name = "Fast", when = { speed = { 2 } }, clip = "fast" } }]]
  local row = c:choose("pick", { height = 0.5, speed = 3 })
  H.equal("outputs", row.action .. " " .. row.clip, "hop fast")
  H.equal("no nested match", c:choose("pick", { height = 0.5, speed = 1 }).action, "none")
end)

local TWO_ROWS = [[rules.chooser "pick" {
  { name = "A", when = { a = { 0, 1 }, b = true }, x = 1, y = 1 },
  { name = "B", when = { a = { 0, 9 } }, x = 2 },
  fallback = { x = 3, y = 3 },
}; ]]

H.case("rows merge by name and by column, and stay in their place", function()
  local c = character(TWO_ROWS .. [[rules.chooser "pick" {
    { name = "B", x = 20 }, { name = "A", when = { a = { 0, 2 } }, y = 10 }, fallback = { y = 30 } }]])
  local row = picks(c, "A", { a = 2, b = true })
  H.near_all("outputs", { row.x, row.y }, { 1, 10 }, 0)
  H.equal("x", picks(c, "B", { a = 2 }).x, 20)
  row = picks(c, "fallback", { a = 10 })
  H.near_all("fallback", { row.x, row.y }, { 3, 30 }, 0)
end)

H.case("new rows go first, in the author's order", function()
  local c = character(TWO_ROWS .. 'rules.chooser "pick" { { name = "Z", when = { a = 1 } }, { name = "Y" } }')
  picks(c, "Z", { a = 1, b = true })
  picks(c, "Y", { a = 0, b = true })
end)

H.case("a row, a column and the fallback can be taken away", function()
  local c = character(TWO_ROWS .. [[rules.chooser "pick" {
    { name = "B", remove = true }, { name = "A", when = { b = {} } }, fallback = false }]])
  picks(c, "A", { a = 1 })
  picks(c, nil, { a = 5 })
end)

H.case("removing a chooser drops the rows that nest it", function()
  local c = character [[rules.chooser "pick" { { name = "A", chooser = "in" }, { name = "B" } }
    rules.chooser "in" { { name = "C" } }; rules.remove "in"]]
  picks(c, "B")
end)

H.case("a chooser that the core runs may list further columns and outputs", function()
  local c = character [[rules.chooser "animation" {
    columns = { "mood" }, outputs = { "clips" }, { name = "A", when = { mood = "sad", state = false }, clips = 2 } }]]
  H.equal("output", c:choose("animation", { mood = "sad" }).clips, 2)
end)

local function refused(name, rows, message)
  H.case(name, function()
    local got = H.refusal(BASE .. (rows:find "^rules" and rows or 'rules.chooser "pick" { ' .. rows .. " }"))
    H.equal("message", got:match "^.*pack%.lua:(%d.*)$" or got, message)
  end)
end

refused("an unknown column", 'columns = { "height" },\n{ name = "A" },\n{ name = "B",\nwhen = { hieght = 1 } }',
  '4: chooser "pick": row "B": when: unknown column "hieght" (did you mean "height"?)')
refused("an unknown column in a nested chooser",
  'rules.chooser "animation" { { name = "A", chooser = "in" } }\n'
    .. 'rules.chooser "in" { { name = "B", when = { gate = "Run" } } }',
  '2: chooser "in": row "B": when: unknown column "gate" (did you mean "gait"?)')
refused("an unknown output", 'outputs = { "clip" }, fallback = { clpi = "a" }',
  '1: chooser "pick": fallback: unknown output "clpi" (did you mean "clip"?); a new one must be listed in outputs')
refused("a slip for an output that the core reads", 'rules.chooser "animation" { { name = "A", overlya = "a" } }',
  '1: chooser "animation": row "A": unknown output "overlya" (did you mean "overlay"?); '
    .. "a new one must be listed in outputs")
refused("a wrong type for an output that the core reads", 'rules.chooser "animation" { { name = "A", clip = 1 } }',
  '1: chooser "animation": row "A": clip must be a string of at most 120 bytes, not 1')
refused("a misspelt when", '{ name = "A", wehn = { a = 1 } }',
  '1: chooser "pick": row "A": wehn must be a number, a boolean, a string or a vector, not a table '
    .. '(did you mean "when"?)')
refused("a misspelt fallback", "falback = {}", '1: chooser "pick": unknown field "falback" (did you mean "fallback"?)')
refused("a row with no name", '{ name = "A" },\n{ clip = "a" }',
  '2: chooser "pick": row 2 must have a name, as in { name = "Low", ... }')
refused("two rows with one name", '{ name = "A" }, { name = "A" }',
  '1: chooser "pick": row 2 has the name of an earlier row, "A"')
refused("a range that runs backward", '{ name = "A", when = { a = { 2, 1 } } }',
  '1: chooser "pick": row "A": when.a must go from low to high, not from 2 to 1')
refused("a range of three", '{ name = "A", when = { a = { 1, 2, 3 } } }',
  '1: chooser "pick": row "A": when.a must be a range { low, high }; for a set of numbers write rules.one_of { ... }')
refused("NaN in a range", '{ name = "A", when = { a = { 0, 0 / 0 } } }',
  '1: chooser "pick": row "A": when.a[2] must be a number, or nil for an open end, not NaN')
refused("an unknown tag in a row", '{ name = "A", when = { tags = { forbids = { "Wepon" } } } }',
  '1: chooser "pick": row "A": when.tags.forbids: unknown tag "Wepon" (did you mean "Weapon"?)')
refused("an unknown nested chooser", '{ name = "A", chooser = "pik" }',
  '1: chooser "pick": row "A": chooser: unknown chooser "pik" (did you mean "pick"?)')
refused("a circle of choosers", '{ name = "A", chooser = "pick" }',
  '1: chooser "pick": row "A": chooser must not lead back to this chooser, as "pick" does')
refused("removing a row that is not there",
  'rules.chooser "pick" { { name = "Low" } }\nrules.chooser "pick" { { name = "Lw", remove = true } }',
  '2: chooser "pick": row "Lw": unknown row "Lw" (did you mean "Low"?)')

H.case("choosers nest 8 deep, and give 32 outputs, and no more", function()
  local chain = [[for i = 1, %d do
    local row = { name = "R", chooser = i > 1 and "c" .. (i - 1) }
    for k = 1, %d do row["o" .. i .. "_" .. k] = k end
    rules.chooser("c" .. i) { row }
  end]]
  local row = character(chain:format(8, 4)):choose("c8")
  H.near_all("outputs", { row.o1_1, row.o8_4 }, { 1, 4 }, 0)
  H.contains("depth", H.refusal(BASE .. chain:format(9, 1)), "must nest at most 8 deep")
  H.contains("outputs", H.refusal(BASE .. chain:format(3, 11)), "must have at most 32 outputs")
end)

H.finish()
