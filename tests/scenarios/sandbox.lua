-- What rules cannot reach, how runaways are stopped, and what an error in a rule does.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"
local lope = require "lope"

H.case("rules get no io, os, debug, bytecode, collector or coroutines", function()
  local body = [[
    for _, name in ipairs { "io", "os", "debug", "package", "load", "loadstring", "loadfile", "dofile",
      "collectgarbage", "coroutine", "warn" } do same(_G[name], nil) end
    same(string.dump, nil); same(("").dump, nil); same(string.pack, nil)
    same(getmetatable "", "string"); same(getmetatable(vec3()), "vector")
  ]]
  R.passes(body, body)
  H.contains("message", H.refusal '\nio.open "x"', "pack.lua:2:", "io")
end)

H.case("a file of bytecode is refused", function()
  local _, problem = lope.new_world { rules = H.temp_file("compiled.lua", string.dump(function() end)) }
  H.contains("message", problem, "compiled.lua")
end)

H.case("print writes nothing, and in a tick is an event", function()
  local script = H.temp_file("host.lua", ("assert(require 'lope'.new_world { rules = %q })"):format(
    H.pack 'rules.extends "base"; print "at load"'))
  local ran = H.tool("run", script)
  H.equal("status", ran.status, 0)
  H.equal("output", ran.text, "")
  local event = R.passes 'print("at", 1.5, nil, c.up, {})'.notify[1]
  H.equal("name", event.name, "print")
  H.equal("message", event.message, "at\t1.5\tnil\t(0, 1, 0)\ttable")
end)

local LIAR = "local liar = setmetatable({}, { __len = function() return 1e9 // 1 | 0 end, __index = rawlen }); "
local LONG = "local a, b = ('x'):rep(1e6), ('x'):rep(1e6); "
local FOREVER = "local function forever() while true do end end; "

local RUNAWAYS = {
  { "an endless loop", "while true do end" },
  { "a goto", "::again:: goto again" },
  { "tail calls", "local function f() return f() end f()" },
  { "recursion", "local function f() return 1 + f() end f()" },
  { "recursion through C", "local function f() return ('a'):gsub('a', f) end f()" },
  { "a recursive metamethod", "local _ = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }).x" },
  { "a growing list", "local t = {} while true do t[#t + 1] = {} end" },
  { "a growing map", "local t = {} for i = 1, math.huge do t['k' .. i] = i end" },
  { "a doubling string", "local s = 'x' while true do s = s .. s end" },
  { "a growing string", "local s = '' while true do s = s .. 'x' end" },
  { "numbers as text", "while true do local _ = 0.1 .. '' end" },
  { "growing arguments", "local function f(...) return f(1, ...) end f()" },
  { "a backtracking find", "('a'):rep(40):find(('a?'):rep(40) .. ('a'):rep(40) .. 'b')" },
  { "a backtracking match", "('a'):rep(5000):match '.-.-.-.-.-b'" },
  { "a backtracking gmatch", "for _ in ('a'):rep(5000):gmatch 'a*a*a*a*b' do end" },
  { "a backtracking gsub", "('a'):rep(5000):gsub('(.*)(.*)(.*)b', '')" },
  { "a balance that never closes", "('('):rep(1e6):find '%b()'" },
  { "a plain find", "('a'):rep(1e6):find(('a'):rep(5e5) .. 'b', 1, true)" },
  { "a multiplying gsub", "('a'):rep(1e5):gsub('.', ('b'):rep(1e5))" },
  { "string.rep", "string.rep('x', 1 << 40)" },
  { "string.rep of separators", "string.rep('', 1 << 40, 'x')" },
  { "string.rep in a loop", "while true do string.rep('x', 1e6) end" },
  { "string.format", "while true do ('%99.99f'):format(1e308) end" },
  { "long upper", LONG .. "while true do a:upper() end" },
  { "long byte", LONG .. "while true do a:byte(1, 1e5) end" },
  { "long utf8.len", LONG .. "while true do utf8.len(a) end" },
  { "long equality", LONG .. "while a == b do end" },
  { "long order", LONG .. "while a <= a do end" },
  { "long keys", LONG .. "local t = { [a] = 1 } while t[b] do end" },
  { "long arithmetic", "local s = (' '):rep(1e6) .. 1 while true do local _ = s + 1 end" },
  { "table.move", "table.move({}, 1, 1 << 50, 2)" },
  { "table.insert", LIAR .. "table.insert(liar, 1, 0)" },
  { "table.remove", LIAR .. "table.remove(liar, 1)" },
  { "table.concat", LIAR .. "table.concat(liar)" },
  { "table.concat of long strings", LONG .. "local t = {} for i = 1, 1000 do t[i] = a end table.concat(t)" },
  { "table.unpack", "table.unpack({}, math.mininteger, math.maxinteger)" },
  { "table.unpack in a loop", "while true do table.unpack({}, 1, 1e5) end" },
  { "table.sort", LIAR .. "table.sort(liar)" },
  { "a comparison", FOREVER .. "table.sort({ 1, 2 }, forever)" },
  { "ipairs", LIAR .. "for _ in ipairs(liar) do end" },
  { "pairs", "local t = {} for i = 1, 5000 do t['k' .. i] = i end while true do pairs(t) end" },
  { "next", "local t = {} for i = 1, 5000 do t['k' .. i] = i end while true do next(t) end" },
  { "pcall retries", FOREVER .. "while true do pcall(forever) end" },
  { "pcall of errors", "while true do pcall(error) end" },
  { "pcall of typos", "while true do pcall(function() return mistake end) end" },
  { "pcall of a huge string", LONG .. "while true do pcall(function() while true do a = a .. a end end) end" },
  { "pcall of recursion", "local function f() pcall(f) pcall(f) end f()" },
  { "an xpcall handler", FOREVER .. "xpcall(error, forever)" },
  { "an xpcall handler after a stop", FOREVER .. "while true do xpcall(forever, forever) end" },
  { "__close", FOREVER .. "local _ <close> = setmetatable({}, { __close = forever }) forever()" },
  { "many a __close", FOREVER .. "local o = setmetatable({}, { __close = forever }) "
    .. "local function f() local _ <close> = o f() end f()" },
  { "__tostring of an error", FOREVER .. "error(setmetatable({}, { __tostring = forever }))" },
  { "__gc", FOREVER .. "setmetatable({}, { __gc = forever })" },
  { "a coroutine", FOREVER .. "coroutine.wrap(forever)()" },
  { "vectors", "local v = vec3(1, 2, 3) while true do v = v:rotated(1) * 1 end" },
  { "powers", "local x = 1.5 while true do x = 1.5 ^ 0.3 + x ^ 0.1 end" },
}

for _, runaway in ipairs(RUNAWAYS) do
  local name, body = runaway[1], "\n\ndo " .. runaway[2] .. " end"
  H.case(name .. " is stopped at load, with its line", function()
    H.contains("message", H.refusal(R.source(body)), "pack.lua:3:")
  end)
  H.case(name .. " is stopped in a tick, with its line", function()
    local message, world, c = R.fails(body)
    H.contains("first line", message:match "[^\n]*", "pack.lua:3:")
    H.near("walks on", H.drive(world, c, 30, H.toward(0)).dx, 2, 0.01)
    world:destroy()
  end)
end

for _, call in ipairs { "c:raycast(c.eye, -c.up * 5)", "c:sweep(c.forward * 900)", "c:move(c.right * 0.001)",
  "c:fits(c.position)", "c:why_gait()", "c:emit 'noise'", "c:why 'Movement.Jump'", "print(1)" } do
  H.case("an endless " .. call .. " is stopped", function()
    H.contains("message", R.fails("\nwhile true do " .. call .. " end"), "pack.lua:2: stopped")
  end)
end

H.case("the empty string repeats at no cost", function() R.passes 'same((""):rep(math.maxinteger), "")' end)

H.case("honest heavy work passes", function()
  local body = [[
    local sum, list = 0, {}
    for i = 1, 200000 do sum = sum + i end
    same(sum, 200000 * 200001 // 2)
    for i = 1, 3000 do list[i] = i * 7919 % 3001 end
    table.sort(list, function(a, b) return a > b end)
    same(list[1], 3000)
    local text = ("word "):rep(4000)
    same(select(2, text:gsub("%w+", string.upper)), 4000)
    for i = 1, #text do sum = sum + text:byte(i) end
    local function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
    same(depth(5000), 5000)
  ]]
  R.passes(body, "do " .. body .. " for _ = 1, 2000000 do end same(#('x'):rep(4e6), 4000000) end")
end)

-- The loop counts its turns in a var, which outlasts the stop.
local COUNTING = [[
  rules.vars { turns = 0 }
  rules.modifier "Count" { after_move = function(c)
    c.vars.turns = 0
    for _ = 1, 100 do c.vars.turns = c.vars.turns + 1 end
    while c:has_tag "Wild" do c.vars.turns = c.vars.turns + 1; local _ = { "x" .. c.vars.turns } end
  end }
  rules.tags { "Wild" }
]]

H.case("a runaway stops at the same place every time", function()
  local world, c = R.world(COUNTING)
  c:add_tag "Wild"
  world:step()
  local first = c:var "turns"
  H.within("turns", first, 1000, 2.5e6)
  for _ = 1, 5 do
    world:step()
    H.equal("turns", c:var "turns", first)
  end
end)

H.case("a runaway on 1,000 characters does little more work than on one, and spares the rest", function()
  local world, first = R.world(COUNTING)
  local crowd = { first }
  for i = 2, 1000 do crowd[i] = world:spawn { position = { i % 40, 0, i // 40 } } end
  for _, c in ipairs(crowd) do c:add_tag "Wild" end
  local tame = world:spawn { position = { -5, 0, 0 } }
  world:events()
  world:step()
  local total = 0
  for _, c in ipairs(crowd) do total = total + c:var "turns" end
  -- Each quarter as much as the last, down to 1/250 of the first: 4/3 + 1000/250 in all.
  H.within("turns against one character's", total / first:var "turns", 1, 8)
  H.equal("the tame one", tame:var "turns", 100)
  H.equal("reports", #H.events(world).script_error, 1)
end)

H.case("a rule that hoards memory from tick to tick is stopped, and others go on", function()
  local world = H.world_from(R.source [[local hoard = {}
    rules.modifier "Hoard" { after_move = function() hoard[#hoard + 1] = ("x"):rep(1e6) end }
    rules.vars { ticks = 0 }
    rules.modifier "Tidy" { after_move = function(c) c.vars.ticks = c.vars.ticks + #{ c.up } end }]])
  local c = world:spawn { position = { 0, 0, 0 } }
  world:step(200)
  local errors = H.events(world).script_error
  H.equal("reports", #errors, 1)
  H.contains("message", errors[1].message, "pack.lua:2:", "memory")
  H.equal("the other rule", c:var "ticks", 200)
  world:destroy()
end)

H.case("a runaway check refuses the request of another rule, which goes on", function()
  local message, _, c = R.fails('same(c:request "Stuck", false); c.vars.after = true', [[rules.vars { after = false }
    rules.state "Stuck" { checks = { spin = function() while true do end end } }
  ]])
  H.contains("message", message, "pack.lua:2: stopped", "Stuck")
  H.equal("went on", c:var "after", true)
end)

H.case("a rule that requests for ever is blamed, not the state that it requests", function()
  local message = R.fails('while true do c:request "Calm"; c:cancel "Calm" end',
    'rules.state "Calm" { enter = function() for _ = 1, 500 do end end }\n')
  H.contains("message", message, "pack.lua:2: stopped", "Probe")
end)

H.case("rules that request each other without end are stopped", function()
  local world, c = R.world [[
    for i = 1, 12 do
      rules.state("S" .. i) { checks = { chain = function(c)
        while true do for j = 1, 12 do c:request("S" .. j) end end
      end } }
    end]]
  H.equal("started", c:request "S1", false)
  H.contains("message", H.events(world).script_error[1].message, "pack.lua:3: stopped")
end)

H.case("an error is reported once, with a traceback, and fails the check", function()
  local world, c = R.world [[local function helper(x)
      return x.missing.field
    end
    rules.state "Broken" { checks = { works = function()
      return not helper {}
    end } }]]
  for _ = 1, 3 do H.equal("started", c:request "Broken", false) end
  local errors = H.events(world).script_error
  H.equal("reports", #errors, 1)
  H.contains("message", errors[1].message, "pack.lua:2: attempt to index", "Broken", "stack traceback:",
    "pack.lua:2: in function 'helper'", "pack.lua:5: in ")
end)

H.case("an error in a motion ends that state and harms no other character", function()
  local world, unlucky = R.world [[rules.tags { "Unlucky" }
    rules.state "Drift" { motion = function(c)
      assert(not c:has_tag "Unlucky", "bad luck")
      c.velocity = vec3(3, 0, 0)
    end }]]
  local other = H.stand(world, 0, 0, 5)
  unlucky:request "Drift"
  other:request "Drift"
  unlucky:add_tag "Unlucky"
  local run = H.drive(world, other, 60)
  H.near("the other's way", run.dx, 3, 0.01)
  H.equal("ended", unlucky:has_tag "Drift", false)
  H.equal("reports", run.count.script_error, 1)
  H.contains("message", run.events.script_error[1].message, "pack.lua:3: bad luck")
end)

H.case("any error value gets a line", function()
  H.contains("table", R.fails "\nerror {}", "pack.lua:2:", "table")
  H.contains("nil", R.fails "\nerror()", "pack.lua:2:", "nil")
  H.contains("level 0", R.fails '\nerror("plain", 0)', "pack.lua:2: plain")
end)

H.case("a long path is not cut short", function()
  local name = ("a long name, "):rep(8) .. ".lua"
  for _, source in ipairs { "local x = nil + 1", "x = = 1", "error 'no'", "while true do end" } do
    local path = H.temp_file(name, "\n" .. source)
    H.contains(source, select(2, lope.new_world { rules = path }), path .. ":2:")
  end
end)

H.case("a motion's vectors leave no garbage, even among rules that make tables now and then", function()
  local world, c = R.world([[
    rules.state "Glide" { motion = function(c) c.velocity = c.forward * 6 - 1.5 * c.up + c.right / 2 end }]]
    .. R.probe "for i = 1, 5000 do local _ = { c.up * i } end")
  c:request "Glide"
  R.run(world, c)
  world:step(5000)
  local bytes = world:counters().rule_bytes
  for _ = 1, 20 do
    world:step(7)
    H.equal("bytes", world:counters().rule_bytes, bytes)
  end
end)

H.case("a vector that a rule keeps stays as it was, wherever it is kept", function()
  local keepers = {
    { "kept = v", "kept" },
    { "box.v = v", "box.v" },
    { "box[1] = v", "box[1]" },
    { "rawset(box, 'v', v)", "box.v" },
    { "table.insert(box, 1, v)", "table.remove(box)" },
    { "box[v] = true", "box[v] or box[v * 1] or vec3(0, calls - 39, 0)" },
    { "kept = { { v } }", "kept[1][1]" },
    { "kept = function() return v end", "kept()" },
    { "kept = kept or {}; kept.v = v", "kept.v" },
    { "kept = kept or { {} }; kept[1].v = v", "kept[1].v" },
    { "setmetatable(box, { __index = { v = v } })", "box.v" },
  }
  for _, keeper in ipairs(keepers) do
    local world, c = R.world(([[
      local box, calls, kept = {}, 0
      rules.state "Keep" { motion = function(c)
        calls = calls + 1
        local v = c.up * calls + c.up * 0
        for _ = 1, calls %% 500 == 0 and 4000 or calls %% 7 do local _ = v * 2 end
        if calls %% 40 == 1 then %s elseif calls %% 40 == 0 then same(%s, vec3(0, calls - 39, 0)) end
      end }]]):format(keeper[1], keeper[2]))
    c:request "Keep"
    world:step(3000)
    R.events(world)
    H.equal(keeper[1], c:has_tag "Keep", true)
  end
end)

H.finish()
