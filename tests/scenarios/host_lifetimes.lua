-- Handles, callbacks and the collector. It keeps to Lua 5.1, as host_luas.lua runs it under each host Lua.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local case, near, equal, contains, raises = H.case, H.near, H.equal, H.contains, H.raises

local PACK = 'local rules = require "lope.rules"; rules.extends "base"; rules.gait "Run" { speed = 3 }'
local TRIANGLE = "v 0 0 0\nv 0 0 2\nv 2 0 0\nf 1 2 3\n"

local function collect()
  for _ = 1, 3 do collectgarbage() end
end

--- Garbage that calls `finalize` when it is collected.
local function litter(finalize)
  local proxy = rawget(_G, "newproxy")
  if proxy then getmetatable(proxy(true)).__gc = finalize else setmetatable({}, { __gc = finalize }) end
end

case("a handle is one value, wherever it comes from", function()
  local world = H.world()
  local names = setmetatable({}, { __mode = "k" })
  names[H.floor(world)] = "floor"
  names[world:add_volume { center = { 0, 1, 0 } }] = "volume"
  names[world:spawn { position = { 0, 1, 0 } }] = "hero"
  collect()
  world:step(60)
  local events = H.events(world)
  equal("character", names[events.landed[1].character], "hero")
  equal("collider", names[events.landed[1].collider], "floor")
  equal("volume", names[events.volume_entered[1].volume], "volume")
  equal("a ray's collider", names[select(5, world:raycast(0, 1, 0, 0, -2, 0))], "floor")
end)

case("a removed handle raises, but keeps its id and its place in events", function()
  local world = H.world()
  local floor, c = H.floor(world), world:spawn { position = { 0, 1, 0 } }
  local handles = { character = c, collider = floor, volume = world:add_volume {}, ladder = world:add_ladder {} }
  world:step(60)
  for kind, handle in pairs(handles) do
    local id = handle:id()
    handle:remove()
    equal("id", handle:id(), id)
    equal("text", tostring(handle), "lope." .. kind .. ": " .. id)
    raises("a second removal", function() handle:remove() end, kind .. ":remove")
  end
  local successor = world:spawn {}
  collect()
  equal("the event's character", H.events(world).landed[1].character, c)
  equal("its successor", successor == c, false)
  raises("a getter", function() c:position() end, "character:position")
  raises("a command", function() c:command { yaw = 0, pitch = 0 } end, "character:command")
  raises("a move", function() floor:move(0, 0, 0) end, "collider:move")
end)

case("removed handles do not pile up", function()
  local world, seen = H.world(), setmetatable({}, { __mode = "k" })
  local function churn()
    for _ = 1, 100 do
      local c = world:spawn {}
      seen[c] = true
      c:remove()
    end
  end
  coroutine.wrap(churn)()
  collect()
  equal("kept", next(seen), nil)
end)

case("a handle keeps its world alive", function()
  local c = H.world():spawn { position = { 1, 2, 3 } }
  collect()
  near("x", c:position(), 1, 0)
end)

case("every method of a destroyed world raises", function()
  local world = H.world()
  local c, floor = world:spawn {}, H.floor(world)
  world:destroy()
  world:destroy()
  contains("text", tostring(world), "destroyed")
  raises("a getter", function() c:position() end, "the world was destroyed")
  for _, handle in ipairs { world, c, floor } do
    for name, method in pairs(getmetatable(handle).__index) do
      equal(name, pcall(method, handle), name == "id" or name == "destroy")
    end
  end
end)

case("a cycle through callbacks is collected", function()
  local seen = setmetatable({}, { __mode = "k" })
  coroutine.wrap(function()
    local world, c
    world = assert(lope.new_world { rules = "base", read = function() return c and nil end })
    c = world:spawn {}
    world:before_tick(function() c:command { yaw = world:tick() } end)
    world:step()
    seen[world] = true
  end)()
  collect()
  equal("kept", next(seen), nil)
end)

case("before_tick gets each tick's number, until it is removed", function()
  local world, ticks = H.world(), {}
  world:before_tick(function(tick) ticks[#ticks + 1] = tick end)
  world:step(2)
  equal("ticks run", world:update(2.5 / 60), 2)
  world:before_tick(nil)
  world:step()
  equal("ticks seen", table.concat(ticks, " "), "1 2 3 4")
end)

case("an error in before_tick stops the step and is raised as it was", function()
  local world, problem = H.world(), {}
  world:before_tick(function(tick) if tick == 3 then error(problem) end end)
  equal("the error", select(2, pcall(world.step, world, 10)), problem)
  equal("ticks", world:tick(), 2)
  world:before_tick(function() world:step() end)
  raises("a step inside a step", function() world:update(0.1) end, "world:step")
  world:before_tick(nil)
  world:step()
  equal("ticks later", world:tick(), 3)
end)

case("callbacks work from coroutines", function()
  local world, calls = H.world(), 0
  local c = world:spawn {}
  coroutine.wrap(function()
    world:before_tick(function()
      coroutine.wrap(function() c:command { yaw = 1 } end)()
      collect()
      calls = calls + 1
    end)
  end)()
  collect()
  coroutine.wrap(function() world:step(2) end)()
  world:step(2)
  equal("calls", calls, 4)
  world:before_tick(function() coroutine.yield() end)
  raises("a yield", coroutine.wrap(function() world:step() end), "yield")
end)

case("a callback may destroy its world", function()
  local world, calls = H.world(), 0
  local c = world:spawn {}
  world:before_tick(function()
    calls = calls + 1
    world:destroy()
    raises("use after it", function() c:position() end, "destroyed")
  end)
  world:step(5)
  equal("calls", calls, 1)
  for _, call in ipairs { "reload", "load_level" } do
    local doomed
    doomed = assert(lope.new_world { rules = "pack.lua", read = function(path)
      if doomed then doomed:destroy() end
      return path == "pack.lua" and PACK or TRIANGLE
    end })
    equal(call, doomed[call](doomed, "level.obj"), nil)
    raises("use after " .. call, function() doomed:step() end, "destroyed")
  end
end)

case("a finalizer may destroy a world that is being read", function()
  for _ = 1, 5 do
    local world = H.world()
    local c = world:spawn {}
    litter(function() world:destroy() end)
    raises("in the end", function()
      while true do
        c:snapshot(); c:declared_tags(); c:request "Movement.Fly"; c:cancel "Movement.Fly"; world:events()
      end
    end, "destroyed")
  end
end)

case("`read` supplies packs and levels", function()
  local files = { ["game/init.lua"] = PACK, ["maps/one.obj"] = TRIANGLE }
  local world = assert(lope.new_world { rules = "game", watch = true, read = function(path) return files[path] end })
  near("area", assert(world:load_level "maps/one.obj").area, 2, 1e-6)
  contains("a missing level", select(2, world:load_level "maps/two.obj"), "maps/two.obj")
  files["game/init.lua"] = PACK .. ' rules.tags { "Fresh" }'
  equal("reload", world:reload(), true)
  equal("the new tag", world:spawn():has_tag "Fresh", false)
end)

case("an error in `read` is raised, and changes nothing", function()
  raises("while making a world", function()
    lope.new_world { rules = "pack.lua", read = function() error "the archive is shut" end }
  end, "the archive is shut")
  local answer = function() return PACK end
  local world = assert(lope.new_world { rules = "pack.lua", read = function() return answer() end })
  answer = function() error "the archive is shut" end
  raises("in a reload", function() world:reload() end, "the archive is shut")
  raises("in a level", function() world:load_level "level.obj" end, "the archive is shut")
  answer = function() return {} end
  raises("not a string", function() world:reload() end, '"read" must return a string', "pack.lua")
  answer = function() return world:reload() end
  raises("a reload inside a reload", function() world:reload() end, "world:reload")
  answer = function() return PACK end
  equal("afterwards", world:reload(), true)
  equal("colliders", world:counters().colliders, 0)
end)

H.finish()
