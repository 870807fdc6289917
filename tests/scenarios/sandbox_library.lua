-- The standard library in rules: the same on every machine, frozen after loading, and otherwise Lua's own.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"

H.case("pairs and next go in a defined order", function()
  R.passes [[
    local t = { "one", "two", [10] = 1, [0] = 1, [-3] = 1, [1.5] = 1,
      b = 1, a = 1, B = 1, ab = 1, [true] = 1, [false] = 1 }
    for _, iterate in ipairs { pairs, function(list) return next, list end } do
      local keys = {}
      for key, value in iterate(t) do same(t[key], value); keys[#keys + 1] = tostring(key) end
      same(table.concat(keys, " "), "1 2 10 -3 0 1.5 B a ab b false true")
      local emptied, seen = { 1, 2, x = 1, y = 1, z = 1 }, ""
      for key in iterate(emptied) do seen, emptied[key], emptied.y = seen .. key, nil, nil end
      same(seen, "12xz"); same(next(emptied), nil)
      raises("no repeatable order", function() for _ in iterate { [{}] = 1 } do end end)
    end
    for key in pairs(setmetatable({}, { __pairs = function() return ipairs { 5 } end })) do same(key, 1) end
    same(next(math), "abs"); same(rawget(_G, "pairs"), pairs)
  ]]
end)

H.case("table.sort is stable, and survives a comparison that lies", function()
  R.passes [[
    local list = {}
    for i = 1, 500 do list[i] = { group = i * 37 % 7, order = i } end
    table.sort(list, function(a, b) return a.group < b.group end)
    for i = 2, 500 do
      local a, b = list[i - 1], list[i]
      assert(a.group < b.group or a.group == b.group and a.order < b.order)
    end
    table.sort(list, function() return true end)
    local sum = 0
    for _, item in ipairs(list) do sum = sum + item.order end
    same(sum, 500 * 501 // 2)
  ]]
end)

H.case("math and ^ do not come from the C library", function()
  R.passes [[
    same(math.sin(0), 0); same(math.cos(0), 1); same(math.atan(1), math.pi / 4); same(math.atan(0, -1), math.pi)
    same(math.log(8, 2), 3); same(math.log(1000, 10), 3); same(math.exp(0), 1); same(2 ^ 10, 1024)
    near(math.tan(math.pi / 4), 1, 1e-15); near(math.asin(0.5), math.pi / 6, 1e-15)
    near(math.acos(0.5), math.pi / 3, 1e-15)
    -- Past 1e15 the angle is first reduced by the double nearest to 2 pi, which no C library does.
    same(math.sin(1e22), math.sin(math.fmod(1e22, 2 * math.pi)))
    for i = 1, 20000 do same((i / 7) ^ 0.5, math.sqrt(i / 7)) end
  ]]
end)

local ROLL = 'rules.vars { roll = 0.5 }' .. R.probe "c.vars.roll = math.random()"

H.case("math.random belongs to the character, and follows the world's seed", function()
  local function rolls(seed, disturb)
    local world = H.world_from(R.source(ROLL), { seed = seed })
    local c, other, list = world:spawn {}, world:spawn {}, {}
    for i = 1, 4 do
      if disturb then R.run(world, other); assert(world:reload()) end
      R.run(world, c)
      list[i] = ("%a"):format(c:var "roll")
    end
    assert(list[1] ~= list[2] and c:var "roll" ~= other:var "roll")
    return table.concat(list, " ")
  end
  H.equal("rolls", rolls(1, true), rolls(1, false))
  assert(rolls(1) ~= rolls(2))
end)

H.case("math.random is fixed at load, covers its range, and cannot be seeded", function()
  local source = "rules.vars { roll = math.random() }"
  H.equal("at load", select(2, R.world(source)):var "roll", select(2, R.world(source)):var "roll")
  R.passes [[
    local counts = { [-1] = 0, [0] = 0, 0 }
    for _ = 1, 3000 do local n = math.random(-1, 1); counts[n] = counts[n] + 1 end
    for _, count in pairs(counts) do near(count, 1000, 130) end -- five standard deviations
    same(math.random(1), 1); same(math.type(math.random(0)), "integer")
    raises("interval is empty", math.random, 2, 1); raises("randomseed", math.randomseed, 1)
  ]]
end)

H.case("no address, sign of NaN or collection shows", function()
  R.passes [[
    same(tostring {}, "table"); same(tostring(print), "function"); same(tostring(c), "userdata")
    same(("%d%% %s %5s"):format(1, {}, print), "1% table function")
    same(tostring(0 / 0) .. tostring(-(0 / 0)) .. ("%f%g"):format(0 / 0, -(0 / 0)), "nannannannan")
    raises("%p", string.format, "%-8p", {})
    raises("__mode", setmetatable, {}, { __mode = "k" }); raises("__gc", setmetatable, {}, { __gc = true })
  ]]
end)

H.case("a number's text is the same on every machine", function()
  R.passes [[
    for _, nan in ipairs { 0 / 0, -(0 / 0) } do
      same("" .. nan, "nan")
      same(table.concat { nan }, "nan")
      same(string.rep(nan, 2), "nannan")
      same(("%5.1f|%a|%G"):format(nan, nan, nan), "  nan|nan|NAN")
    end
    same(("%a %a %A %q"):format(3, -0.0, 0.1, 0.75), "0x1.8p+1 -0x0p+0 0X1.999999999999AP-4 0x1.8p-1")
    same(("%a %a"):format(5e-324, -1 / 0), "0x1p-1074 -inf")
    same(("%.1a %.1a %.0a %#.0a"):format(0x1.08p0, 0x1.18p0, 0x1.fp0, 1), "0x1.0p+0 0x1.2p+0 0x2p+0 0x1.p+0")
    same(("%.15a"):format(1.5), "0x1.800000000000000p+0")
    same(("%9a|%-9a|%+09a|% a"):format(1, 1, 1, 1), "   0x1p+0|0x1p+0   |+0x001p+0| 0x1p+0")
    same(#("%99.99a"):format(-1e300), 109)
    same(tonumber "0x1.00000000000008000000000000000000001p0", 1 + 2 ^ -52)
    for _ = 1, 200 do
      local x = (math.random() - 0.5) * 2.0 ^ math.random(-1074, 1023)
      same(tonumber(("%a"):format(x)), x)
    end
  ]]
end)

H.case("the length of a list steps over short holes, and is always a border", function()
  R.passes [[
    same(#{}, 0)
    same(#{ 1, nil, 3 }, 3)
    same(#{ nil, nil, nil, 4, nil }, 4)
    same(select("#", table.unpack { 1, nil, nil, 4 }), 4)
    same(rawlen { [2] = 2, [1] = 1, [4] = 4 }, 4)
    same(#{ 1, 2, 3, [100] = 100 }, 3)
    local powers = { [math.maxinteger] = true }
    for i = 0, 62 do powers[1 << i] = true end
    assert(powers[#powers] and not powers[#powers + 1])
    for _ = 1, 300 do
      local t = {}
      for i = 1, math.random(70) do t[i] = math.random(3) == 1 or nil end
      assert((#t == 0 or t[#t]) and not t[#t + 1])
    end
  ]]
end)

-- Keys that come and go decide when Lua moves a list between the parts of its table. These are placed by their
-- addresses, and are cleared by the collector.
local HOLES = [[
  rules.vars { sum = 0 }
  rules.modifier "Holes" { after_move = function(c)
    for _ = 1, 20 do
      local t, plain, others = {}, {}, {}
      for i = 1, 6 do others[i] = ({ {}, function() return i end, c.up, "key" .. i })[math.random(4)] end
      for _ = 1, 40 do
        t[others[math.random(6)] ] = math.random(2) == 1 or nil
        t[math.random(24)] = math.random(3) > 1 or nil
      end
      for i = 24, 1, -1 do plain[i] = t[i] end
      same(#t, #plain)
      c.vars.sum = c.vars.sum + #t
    end
  end }
]]

H.case("the length of a list with holes follows from its keys alone, in any process and on any threads", function()
  local script = H.temp_file("holes.lua", ([[
    local world = assert(require("lope").new_world { rules = "holes.lua", threads = tonumber(arg[1]),
      read = function() return %q end })
    for i = 1, 100 do world:spawn { position = { i, 0, 0 } } end
    world:step(3)
    for _, event in ipairs(world:events()) do assert(event.type ~= "script_error", event.message) end
    print(world:hash())]]):format('local rules = require "lope.rules" ' .. R.source(HOLES)))
  local first = H.tool("run", script, "1")
  H.equal(first.text, first.status, 0)
  for threads = 1, 4 do H.equal("the hash", H.tool("run", script, tostring(threads)).text, first.text) end
end)

H.case("a table does not become weak when its metatable gains a __mode", function()
  R.passes [[
    local meta = {}
    local t = setmetatable({ {} }, meta)
    meta.__mode = "v"
    for _ = 1, 100000 do local _ = {} end
    assert(t[1])
  ]]
end)

H.case("writing a global or a library table in a tick is an error", function()
  H.contains("new", R.fails "\ncount = 1", "pack.lua:2:", '"count"', "rules.vars")
  H.contains("existing", R.fails("count = count + 1", "count = 0"), '"count"')
  for _, body in ipairs { "rawset(_G, 'x', 1)", "_ENV.print = nil", "math.pi = 3", "string.x = 1",
    "table.insert(math, 1)", "rawset(math, 'pi', 3)", "setmetatable(_G, nil)" } do
    H.contains(body, R.fails(body), "pack.lua:1:", "cannot")
  end
  R.passes('same(shared(), 7); same(("a"):twice(), "aa")',
    "function shared() return 7 end function string.twice(s) return s .. s end")
end)

H.case("reading an undefined global is an error, with the nearest name", function()
  H.contains("in a tick", R.fails("\nreturn GLIDE_SPED", "GLIDE_SPEED = 6"),
    "pack.lua:2:", 'did you mean "GLIDE_SPEED"')
  H.contains("at load", H.refusal "\nlocal x = mth.pi", "pack.lua:2:", 'did you mean "math"')
end)

-- Each source defines `trial(n)`. The host runs it with Lua's own library, and a rule with the sandbox's.
local TRIALS = [[
  local state = 1
  local function roll(n) state = (state * 1103515245 + 12345) % 2147483648; return state // 65536 % n + 1 end
  local function pick(list) return list[roll(#list)] end
  local function show(ok, ...)
    local parts = table.pack(...)
    for i = 1, parts.n do parts[i] = type(parts[i]) == "table" and "table" or ("%q"):format(parts[i]) end
    return ok and table.concat(parts, ",") or "error"
  end
  local function join(pieces, most)
    local text = ""
    for _ = 2, roll(most + 1) do text = text .. pick(pieces) end
    return text
  end
]]

local PATTERNS = [==[
  local LETTERS = { "a", "a", "b", "B", "1", " ", "(", ")", "-", "]", "^", "%", "\0", "\n", "\200" }
  local ITEMS = { "a", "a", "b", ".", ".", "*", "+", "-", "?", "%a", "%d", "%s", "%w", "%p", "%l", "%u", "%c",
    "%x", "%g", "%A", "%S", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]", "[^]]", "[a-]", "[%]]", "(", ")", "(a*)",
    "(.-)", "(.)", "()", "%1", "%2", "%b()", "%baa", "%f[%w]", "%f[%W]", "^", "$",
    "%(", "%%", "%", "[", "\0", "%f", "%b", "%0" }
  local REPLACEMENTS = { "", "x", "%0%0", "<%1>", "%2", "%%", "%", "%x", 7, { a = "A", b = false, B = {} },
    function(a, b) return b or a == "a" and 1 end }
  local function collect(...)
    local found = {}
    for a, b in string.gmatch(...) do found[#found + 1] = show(true, a, b) end
    return table.concat(found, ";")
  end
  local function trial()
    local subject, pattern, start = join(LETTERS, 8), join(ITEMS, 4), roll(3) == 1 and roll(21) - 11 or nil
    return table.concat({ show(true, subject, pattern, start), show(pcall(string.find, subject, pattern, start)),
      show(pcall(string.find, subject, join(LETTERS, 2), start, true)),
      show(pcall(string.match, subject, pattern, start)), show(pcall(collect, subject, pattern, start)),
      show(pcall(string.gsub, subject, pattern, pick(REPLACEMENTS), start)) }, " | ")
  end
]==]

local TABLES = [[
  local function place() return roll(9) - 3 end
  local CALLS = {
    function(t) return table.insert(t, 9) end, function(t) return table.insert(t, place(), 9) end,
    function(t) return table.remove(t) end, function(t) return table.remove(t, place()) end,
    function(t) return table.move(t, place(), place(), place()) end, function(t) return table.sort(t) end,
    function(t) return table.unpack(t, place(), place()) end, function(t) return table.unpack(t) end,
    function(t) return table.concat(t, "-", place(), place()) end, function(t) return table.concat(t) end,
    function(t) return table.unpack(table.move(t, 1, #t, place(), {}), -3, 9) end,
    function() return ("ab"):rep(place(), "-"), ("abcd"):sub(place(), place()), ("abcd"):byte(place(), place()) end,
    function(t) return ("%5s|%-4d|%q|%%|%.2f"):format(table.unpack(t)) end,
    function(t) return xpcall(error, function(e) return e end, t[1]) end,
  }
  local function trial()
    local list = {}
    for i = 1, roll(6) - 1 do list[i] = roll(5) end
    return show(pcall(pick(CALLS), list)) .. " | " .. show(true, table.unpack(list, -3, 10))
  end
]]

for name, source in pairs { patterns = PATTERNS, ["table and string functions"] = TABLES } do
  H.case(name .. " give what Lua's own give", function()
    local trial = assert(load(TRIALS .. source .. " return trial"))()
    local world, c = R.world(TRIALS .. source .. R.probe 'for _ = 1, 20 do c:emit("trial", { result = trial() }) end')
    for _ = 1, 1000 do
      local results = R.run(world, c).notify
      H.equal("trials", #results, 20)
      for _, event in ipairs(results) do H.equal("trial", event.result, trial()) end
    end
  end)
end

H.finish()
