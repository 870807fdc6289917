-- "lope.test", as a scripter meets it: through `lope run`.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"

local function run(source)
  return H.tool("run", H.temp_file("mine.lua", 'local test = require "lope.test"; ' .. source))
end

local function passes(body)
  local result = run(('test.case("it", function() %s end)'):format(body))
  H.equal("output", result.text, "ok    it\n1 passed, 0 failed\n")
  H.equal("status", result.status, 0)
end

H.case("the example in docs/guides/measuring.md passes", function()
  local source = H.read "docs/guides/measuring.md":match "```lua\n(.-)```":gsub('"mygame"', '"action_rpg"')
  H.contains("output", run(source).text, "2 passed, 0 failed")
end)

H.case("a scene holds, presses and waits in seconds", function()
  passes [[
    local scene = test.scene { rules = "base", tick_rate = 120 }
    scene:hold { move = { 1, 0 } }
    test.near("seconds", scene:run_until(function() return scene.x >= 3.8 end), 1)
    scene:press("jump", 1)
    test.near("air time", scene:run_until "Body.Grounded", 13 / 19.62)
    test.near("apex", scene.top, 6.5 ^ 2 / 39.24)
    scene:press "jump" -- although it is still down
    scene:run(1)
    test.equal("jumps", #scene:events "jumped", 2)
  ]]
end)

H.case("a scene starts at a marked spawn with its up", function()
  passes(([[
    local scene = test.scene { rules = "base", level = %q }
    test.near("up, before any tick", select(2, scene.character:up()), -1)
    scene:run(0.5)
    test.near("y", scene.y, -5)
    test.equal("grounded", scene.character:grounded(), true)
  ]]):format(require("support.marked").planet()))
end)

H.case("a jump's window shrinks as the gap grows", function()
  passes [[
    local function window(gap)
      local scene = test.scene { rules = "base", floor = false, position = { -4, 0, 0 } }
      scene:box({ -5, -9, -1 }, { 0, 0, 1 })
      scene:box({ gap, -9, -1 }, { 12, 0, 1 })
      return scene:jump_window { to = { 10, 0, 0 } }
    end
    test.equal("no gap", window(0), math.huge)
    test.near("a metre at 4 m/s", window(2) - window(3), 0.25, 0.02)
    test.equal("too wide", window(4), 0)
  ]]
end)

H.case("a failure names its line and cause, later cases still run, and the status is 1", function()
  local broken = H.pack 'rules.extends "base"; rules.state "Movement.Jump" { enter = function() error "no legs" end }'
  for body, message in pairs {
    ['test.near("x", 1, 2)'] = "x is 1, and should be from 1.99 to 2.01",
    ['test.within("x", 0 / 0, 0, 1)'] = "nan",
    ['test.equal("x", nil, 2)'] = "x is nil, and should be 2",
    ['test.scene { rule = "base" }'] = 'did you mean "rules"',
    ["test.equal(1, 1)"] = "write test.equal(what, got, wanted)",
    ['test.near("x", 1)'] = "write test.near(what,",
    ['test.scene "base"'] = "write test.scene { rules = ... }",
    ["test.scene().run(1)"] = "with a colon",
    ["test.scene():run()"] = "write scene:run(seconds)",
    ["test.scene():runs(1)"] = 'did you mean "run"',
    ["test.scene():box { size = { 1, 1, 1 } }"] = "two opposite corners",
    ['test.scene():events "land"'] = 'did you mean "landed"',
    ['test.scene { rules = "bass" }'] = "bass",
    ['test.scene():press "jupm"'] = 'did you mean "jump"',
    ['test.scene():run_until("Movement.Swim", 1)'] = "Movement.Swim refused: requires",
    [('local s = test.scene { rules = %q }; s:press "jump"'):format(broken)] = "no legs",
  } do
    local result = run(('test.case("bad", function()\n%s\nend)\ntest.case("good", function() end)'):format(body))
    H.contains(body, result.out, "FAIL  bad", "mine.lua:2: ", message, "ok    good", "1 passed, 1 failed")
    H.equal("a line of the tool's own", result.out:find "lua/commands", nil)
    H.equal("status", result.status, 1)
  end
end)

H.finish()
