-- Whatever value a pack puts wherever, it runs, or it is refused with the pack's own file and line.
package.path = "tests/scenarios/?.lua;lua/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

package.loaded["lope.native"] = {} -- listing the fields calls none of it
local schema = require "lope.schema"

local SEED, TRIES = 1, 1200

local VALUES = {
  "nil", "false", "true", "0", "-1", "0.5", "1e4", "1e30", "0 / 0", "math.huge", "math.mininteger",
  '""', '"a\\0b"', '"%s%d"', '("x"):rep(5000)', '"Body"', '"fuel"', '"Movement.Fly"', '"fly"', '"pick"',
  "{}", "{ {} }", "{ false }", "{ 0, 1 }", "{ [0] = 1 }", "{ [true] = 1 }", "{ [{}] = 1 }", '{ ["a\\0"] = 1 }',
  '{ "Body" }', '{ "Movement.Fly" }', "{ fuel = 1 }", "{ fuel = false }", "{ a = {} }", "{ a = type }", "circle",
  "function() end", "rules", "rules.fly", "rules.swim {}", "rules.anchor()", "rules.one_of { 1 }",
  'rules.not_exhausted "fuel"', "rules.vec3(1, 2, 3)", "rules.vec3(1e20, 0, 0)",
}

local PLACES = {
  "rules.extends(@)", "require(@)", "rules.remove(@)", 'rules.remove("Run", @)', "rules.motor(@)", "rules.tags(@)",
  "rules.vars(@)", "rules.vars { v = @ }", "rules.state(@) {}", 'rules.state "S" (@)', "rules.defaults(@) {}",
  "rules.one_of(@)", "rules.not_exhausted(@)", "local _ = rules[@]", 'rules.state "S" { motion = rules.swim(@) }',
  'rules.state "S" { checks = { a = @ } }', 'rules.state "S" { cost = { fuel = @ } }', 'rules.chooser "pick" (@)',
  'rules.chooser "pick" { @ }', 'rules.chooser "pick" { { name = @ } }', 'rules.chooser "pick" { fallback = @ }',
  'rules.chooser "pick" { columns = @, outputs = @ }', 'rules.chooser "pick" { fallback = { chooser = @ } }',
}
for _, key in ipairs { "when", "chooser", "remove", "clip" } do
  PLACES[#PLACES + 1] = ('rules.chooser "animation" { { name = "R", %s = @ } }'):format(key)
end
for _, column in ipairs { "tags", "gait", "state" } do
  PLACES[#PLACES + 1] = ('rules.chooser "animation" { { name = "R", when = { %s = @ } } }'):format(column)
end
for _, kind in ipairs(schema.kinds) do
  local head = ("rules.%s %s"):format(kind.name, kind.limit and '"S"' or "")
  for _, entry in ipairs(kind.fields.entries) do PLACES[#PLACES + 1] = ("%s { %s = @ }"):format(head, entry[1]) end
end
for _, motion in ipairs {
  { "swim", "" }, { "ladder", "" },
  { "root_motion", "distance = 1, seconds = 1," }, { "traversal", 'chooser = "pick",' },
} do
  for _, entry in ipairs(schema.motions[motion[1]].settings.entries) do
    PLACES[#PLACES + 1] = ('rules.state "S" { motion = rules.%s { %s %s = @ } }'):format(motion[1], motion[2], entry[1])
  end
end

local PRELUDE = [[local rules = require "lope.rules"; local circle = {}; circle[1], circle.a = circle, circle
rules.extends "base"; rules.stat "fuel" {}; rules.chooser "pick" { { name = "R", action = "A" } }
]]

H.case("any value in any place runs, or is refused with its line", function()
  math.randomseed(SEED)
  local source, loaded, refused = PRELUDE, 0, 0
  local function read(path) return path == "pack.lua" and source or nil end
  local world = assert(lope.new_world { rules = "pack.lua", read = read })
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  for _ = 1, tonumber(arg[2]) or TRIES do
    local value = VALUES[math.random(#VALUES)]
    local line = PLACES[math.random(#PLACES)]:gsub("@", function() return value end)
    source = PRELUDE .. line
    local ok, problem = world:reload()
    if ok then
      loaded = loaded + 1
      pcall(c.request, c, "S")
      H.drive(world, c, 2, { move = { 0, 1 }, buttons = { jump = loaded % 2 == 0 } })
    else
      refused = refused + 1
      assert(problem:find "^pack%.lua:[23]: " and not problem:find "lua/lope/", line .. "\n" .. problem)
    end
  end
  assert(loaded > 50 and refused > 50)
end)

H.finish()
