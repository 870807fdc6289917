-- The limits of docs/reference/limits.md that no other test shows: each holds, and is refused just past it.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"
local lope = require "lope"
local case, equal = H.case, H.equal

local BASE = 'rules.extends "base"\n'

--- Checks that a call is refused, by an error or by `nil, message`, with each of the parts in the message.
local function refused(what, call, ...)
  local ok, result, problem = pcall(call)
  equal(what .. " was accepted", not (ok and (result or not problem)), true)
  H.contains(what, ok and problem or result, ...)
end

case("the tick rate is from 10 to 250", function()
  for _, rate in ipairs { 10, 250 } do assert(lope.new_world { rules = "base", tick_rate = rate }) end
  for _, rate in ipairs { 9, 251 } do
    refused("the rate", function() return lope.new_world { rules = "base", tick_rate = rate } end, "from 10 to 250")
  end
end)

case("the host's numbers have limits", function()
  local world = H.world({}, 'rules.tags { "Mark" }')
  local c = world:spawn {}
  for _, limit in ipairs {
    { 1e9, "within 1e+09 m", function(n) c:teleport(0, 0, n) end },
    { 1e4, "at most 10000", function(n) c:set_velocity(n, 0, 0) end },
    { 1e7, "from 0 to 1e+07", function(n) c:add_tag("Mark", n) end },
    { 1000, "from 0 to 1000", function(n) c:set_speed_modifier("boost", n) end },
    { 2e9, "at most 2e+09 m", function(n) world:add_box { center = { 0, -9, 0 }, size = { n, 1, 1 } } end },
    { 50, "from 0.05 to 50", function(n) c:set_hull(n, 100) end },
    { 100, "to 100", function(n) c:set_hull(1, n) end },
  } do
    local most, message, call = table.unpack(limit)
    call(most)
    refused(message, function() return call(most * 1.001) end, message)
  end
  assert(world:restore(world:save()))
end)

case("a rule's speed factor has the host's limit, so a save can hold it", function()
  local _, world = R.passes 'c:set_speed_modifier("boost", 1000)'
  assert(world:restore(world:save()))
  H.contains("past it", R.fails 'c:set_speed_modifier("boost", 1001)', "factor", "1000")
end)

case("an update runs at most a quarter of a second", function()
  local world = H.world { tick_rate = 100 }
  world:update(3)
  world:update(0)
  equal("ticks", world:tick(), 25)
end)

case("a tag is added at most 32,767 times", function()
  local c = H.world({}, 'rules.tags { "Mark" }'):spawn {}
  for _ = 1, 32767 do c:add_tag "Mark" end
  refused("one more", function() return c:add_tag "Mark" end, "added 32767 times")
end)

case("a world knows 64 button names over its life", function()
  local function buttons(prefix, count)
    return BASE .. ('for i = 1, %d do rules.button("%s" .. i) {} end'):format(count, prefix)
  end
  local world = H.world_from(buttons("old", 31)) -- and base's three
  H.rewrite(world, buttons("new", 31))
  refused("65", function() return world:reload() end, "at most 64 button names", "would make 65")
  H.rewrite(world, buttons("new", 30))
  assert(world:reload())
end)

case("a world holds 256 packs", function()
  local source = 'require("lope.rules").gait "Run" { speed = 1 }'
  local world = assert(lope.new_world { rules = "1.lua", read = function() return source end })
  for i = 2, 256 do assert(world:load_rules(i .. ".lua")) end
  refused("one more", function() return world:load_rules "257.lua" end, "at most 256 packs")
end)

case("a character in 40 volumes has the tags, gait and water of them all", function()
  local world = H.world({}, 'for i = 1, 40 do rules.tags { "In.V" .. i } end')
  H.floor(world)
  local volumes = {}
  for i = 1, 40 do
    volumes[i] = world:add_volume {
      center = { 0, 0, 0 }, size = { 4, 1.8, 4 }, tags = { "In.V" .. i },
      water = i == 40, gait = i == 39 and "Crouch" or nil,
    }
  end
  local c = H.stand(world, 0, 0, 0)
  assert(world:restore(world:save()))
  assert(world:reload())
  for i = 1, 40 do equal("tag " .. i, c:has_tag("In.V" .. i), true) end
  equal("gait", c:gait(), "Crouch")
  H.near("immersion", c:immersion(), 0.5, 0.001)
  volumes[30]:remove()
  world:step()
  equal("a removed one's tag", c:has_tag "In.V30", false)
  c:teleport(10, 0, 0)
  equal("outside", c:has_tag "In", false)
  world:events()
  c:teleport(0, 0, 0)
  equal("events", #H.events(world).volume_entered, 16)
end)

case("a ladder is climbed however many others are near", function()
  local world = assert(lope.new_world {})
  H.floor(world)
  for i = 1, 20 do world:add_ladder { position = { 1, 0, -i / 20 }, height = 3, yaw = -math.pi / 2, width = 0.1 } end
  world:add_ladder { position = { 0, 0, -1 }, height = 3, yaw = 0 }
  local c = H.stand(world, 0, 0, 0)
  H.drive(world, c, 60, { move = { 0, 1 }, yaw = 0 })
  equal("motion", c:motion(), "ladder")
end)

case("every state that ends at once gets its follow-up", function()
  local c = H.world({}, [[
    for i = 1, 100 do
      rules.state("Before.S" .. i) { next = "After.S" .. i }
      rules.state("After.S" .. i) {}
    end
    rules.state "Sweep" { cancels = { "Before" } }
  ]]):spawn {}
  for i = 1, 100 do assert(c:request("Before.S" .. i)) end
  assert(c:request "Sweep")
  for i = 1, 100 do equal("follow-up " .. i, c:has_tag("After.S" .. i), true) end
end)

case("requests from rule functions nest 8 deep", function()
  local world = H.world({}, [[
    rules.state "S10" {}
    for i = 1, 9 do
      rules.state("S" .. i) { enter = function(c)
        local started, why = c:request("S" .. i + 1)
        if not started then c:emit("refused", { why = why }) end
      end }
    end
  ]])
  local c = world:spawn {}
  assert(c:request "S1")
  equal("the eighth", c:has_tag "S8", true)
  equal("the ninth", c:has_tag "S9", false)
  H.contains("why", H.events(world).notify[1].why, "nest more than 8 deep")
end)

case("a rule's queries have limits", function()
  local chooser = 'rules.chooser "pick" { { name = "A", when = { v1 = 1 } } }'
  R.passes "c:sweep(c.up * 1000); c:move(c.up * 1000); c:probe_ledge(c.forward * 100)"
  H.contains("sweep", R.fails "c:sweep(c.up * 1001)", "1000")
  H.contains("move", R.fails "c:move(c.up * 1001)", "1000")
  H.contains("probe", R.fails "c:probe_ledge(c.forward * 101)", "100")
  H.contains("inputs", R.fails('local t = {} for i = 1, 65 do t["v" .. i] = i end c:choose("pick", t)', chooser),
    "limit is 64")
end)

case("a rule's Lua has limits", function()
  local recurse = "local function down(n) return n > 0 and 1 + down(n - 1) or 0 end down(%d)"
  R.passes(recurse:format(9000))
  H.contains("depth", R.fails(recurse:format(20000)), "stack overflow")
  R.passes "for _ = 1, 2400000 do end"
  H.contains("a call", R.fails "for _ = 1, 2600000 do end", "too much work")
  H.world_from(BASE .. "for _ = 1, 11000000 do end")
  H.contains("a load", H.refusal(BASE .. "for _ = 1, 12100000 do end"), "too much work")
  H.contains("captures", R.fails 'string.find("a", ("(a?)"):rep(33))', "captures")
end)

case("an object has 1,024 points", function()
  local world, points = H.world {}, {}
  for i = 1, 1024 do points[i] = { position = { i, 0, 0 } } end
  assert(world:add_object { position = { 0, 0, 0 }, points = points })
  points[1025] = points[1]
  refused("one more", function() return world:add_object { position = { 0, 0, 0 }, points = points } end,
    "at most 1024 points, and 4096 components")
end)

--- A list or a table of that many entries.
local function names(count, as_keys)
  local made = {}
  for i = 1, count do made[as_keys and "N" .. i or i] = "N" .. i end
  return made
end

case("colliders, queries and limbs have limits", function()
  local world = H.world()
  local c, crumb = world:spawn {}, world:add_sphere { center = { 0, -9, 0 }, radius = 0.01 }
  local function scaled(n) return world:add_instance { of = crumb, scale = n } end
  local function land(n) return world:add_heightfield { spacing = n, columns = 2, heights = { 0, 0, 0, 0 } } end
  for _, limit in ipairs {
    { 4096, 4097, "at most 4096 properties", function(n) return world:add_box { properties = names(n, true) } end },
    { 64, 65, "at most 64 tags", function(n) return world:overlap { ignore = names(n) } end },
    { 1e4, 10001, "from 0 to 10000", function(n) return world:overlap { radius = n } end },
    { 1e4, 10001, "from 0 to 10000", function(n) return world:overlap { radius = 1, height = n } end },
    { 1e6, 1.001e6, "scale", scaled },
    { 1e-6, 0.999e-6, "scale", scaled },
    { 0.001, 0.0009, "at least 0.001 m", land },
    { 0.001, 0.0009, "cell", function(n) return world:add_grid { count = { 1, 1, 1 }, cell = n } end },
    { 100, 101, "from 0 to 100", function(n) return c:limb_targets { hand_height = n } end },
  } do
    local allowed, beyond, message, call = table.unpack(limit)
    assert(call(allowed))
    refused(message, function() return call(beyond) end, message)
  end
end)

case("a survey's ticks and a connection's timeout have limits", function()
  local world = H.world()
  refused("ticks", function() return world:explore { ticks = 1000000000001 } end, "from 1 to 1e+12")
  for _, timeout in ipairs { 0.09, 1000001 } do
    refused("timeout", function() return world:join { timeout = timeout } end, "from 0.1 to 1e+06")
  end
  assert(world:join { timeout = 1e6 })
end)

case("each limit on the page names a test that exists", function()
  local has_column, rows = false, 0
  for line in io.lines "docs/reference/limits.md" do
    if not line:find "^|" or line:find "| Test |$" then
      has_column = line:find "^|"
    elseif has_column and not line:find "^|%-" then
      rows = rows + 1
      local tests = line:match "| (`[^|]*`) |$" or error("no test is named: " .. line)
      for path in tests:gmatch "`(.-)`" do equal(path .. " exists", H.exists("tests/" .. path), true) end
    end
  end
  equal("the page was read", rows > 50, true)
end)

case("a pack's extension may be in capitals, and an escape code is named", function()
  local source = 'require("lope.rules").extends "base"'
  assert(lope.new_world { rules = H.temp_file("PACK.LUA", source) })
  local path = H.temp_file("pack.lua", "\27[32m" .. source)
  local _, problem = lope.new_world { rules = path }
  equal("message", problem, path .. ":1: this starts with a terminal's escape code, and a pack must be source text")
end)

H.finish()
