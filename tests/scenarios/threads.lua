-- Several threads give what one gives, and a batch call what single calls give.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local course = require "course"
local lope = require "lope"
local case, equal = H.case, H.equal

local PACK = [[
  rules.extends "action_rpg"
  rules.vars { rolls = 0 }
  rules.sensor "dice" { every = 0.3, sense = function(c)
    c.vars.rolls = c.vars.rolls + math.random(6)
    if c.vars.rolls > 20 then error "a run of luck" end
    c:emit("rolled", { total = c.vars.rolls })
  end }
  rules.button "chat" { hold = { "Chatting" } }
  rules.state "Chatting" { motion = function(c) for _ = 1, 500 do c:emit "word" end end }]]

local path = H.pack(PACK)

local function crowd(threads, solid_fifths)
  solid_fifths = solid_fifths or 1
  local world = assert(lope.new_world { rules = path, threads = threads, seed = 7 })
  course.build(world)
  local characters, starts = {}, {}
  for _, part in ipairs(course.parts) do starts[#starts + 1] = part.start end
  for i = 1, 150 do
    local start = starts[i % #starts + 1]
    characters[i] = world:spawn { position = start.position, yaw = start.yaw, solid = i % 5 < solid_fifths,
      rules = i % 7 == 0 and "action_rpg" or nil }
  end
  characters[40]:remove()
  table.remove(characters, 40)
  return world, characters
end

local function add_events(world, lines)
  for _, event in ipairs(world:events()) do
    lines[#lines + 1] = ("%d %s %s %s %s"):format(event.tick, event.type, event.character and event.character:id(),
      event.name, event.message or event.dropped)
  end
end

local function play(threads, ticks, chatting, solid_fifths)
  local world, characters = crowd(threads, solid_fifths)
  local lines = {}
  math.randomseed(1)
  for tick = 1, ticks do
    for _, c in ipairs(characters) do
      if tick == 1 or math.random(20) == 1 then
        c:command { move = { 0, 1 }, yaw = math.random() * 7,
          buttons = { jump = math.random(3) == 1, dash = math.random(9) == 1, chat = chatting } }
      end
    end
    if tick == ticks // 2 then assert(world:reload()) end
    world:step()
    lines[#lines + 1] = world:hash()
    add_events(world, lines)
  end
  return lines, world:counters().rule_calls
end

local function same_for_any_count(ticks, chatting, solid_fifths)
  local lines, calls = play(1, ticks, chatting, solid_fifths)
  for _, threads in ipairs { 2, 5 } do
    local other_lines, other_calls = play(threads, ticks, chatting, solid_fifths)
    for i = 1, math.max(#lines, #other_lines) do equal(threads .. " threads, line " .. i, other_lines[i], lines[i]) end
    equal("calls", other_calls, calls)
  end
  return table.concat(lines, "\n")
end

case("any thread count gives the same hashes and events, and reports an error once for each load", function()
  local text = same_for_any_count(240, false)
  H.contains("events", text, "traversal", "rolled", "UnusualSkills.SimpleDash")
  equal("errors", select(2, text:gsub(" script_error ", "")), 2)
end)

case("any thread count overflows the event queue at the same place", function()
  for _, solid_fifths in ipairs { 1, 4 } do
    equal("overflows", select(2, same_for_any_count(2, true, solid_fifths):gsub(" overflow ", "")), 2)
  end
end)

case("a crowd that is mostly solid gives the same hashes and events too", function()
  H.contains("events", same_for_any_count(60, false, 4), "rolled", "UnusualSkills.SimpleDash")
end)

case("threads are from 1 to 64", function()
  for _, threads in ipairs { 0, 65 } do
    H.contains("message", select(2, lope.new_world { threads = threads }), "threads", "from 1 to 64")
  end
end)

case("command_all and snapshot_all give what single calls give", function()
  local world, characters = crowd(1)
  local twin, twins = crowd(1)
  local yaws, jumps = {}, {}
  for i, c in ipairs(twins) do
    yaws[i], jumps[i] = i * 100.5, i % 2 == 0
    c:command { move = { 0.25, 1 }, yaw = yaws[i], pitch = 0.5, buttons = { jump = jumps[i], sprint = true } }
  end
  world:command_all(characters, { pitch = 0.5, buttons = { crouch = false } })
  world:command_all(characters, { right = 0.25, forward = 1, yaw = yaws, buttons = { jump = jumps, sprint = true } })
  world:step(20)
  twin:step(20)
  equal("hash", world:hash(), twin:hash())

  local seen = world:snapshot_all(characters, { x = {}, velocity_y = {}, grounded = {}, gait = {}, state = {} })
  for i, c in ipairs(characters) do
    equal("x", seen.x[i], (c:position()))
    equal("velocity", seen.velocity_y[i], (select(2, c:velocity())))
    equal("the rest", ("%s %s %s"):format(seen.grounded[i], seen.gait[i], seen.state[i]),
      ("%s %s %s"):format(c:grounded(), c:gait(), c:state() or false))
  end
  equal("a shorter list", #world:snapshot_all({ characters[1] }, seen).x, 1)
end)

case("batch calls make no garbage", function()
  local world, characters = crowd(1)
  local commands, seen = { forward = 1, buttons = { jump = true } }, { x = {}, gait = {} }
  local function frame()
    world:command_all(characters, commands)
    world:snapshot_all(characters, seen)
  end
  collectgarbage "stop"
  frame()
  local before = collectgarbage "count"
  for _ = 1, 10 do frame() end
  local made = collectgarbage "count" - before
  collectgarbage "restart"
  equal("kilobytes", made, 0)
end)

case("a batch's mistake is named, and changes nothing", function()
  local world = assert(lope.new_world {})
  local a, b, gone = world:spawn {}, world:spawn {}, world:spawn {}
  gone:remove()
  local hash = world:hash()
  local function refuses(characters, columns, ...)
    H.raises("command_all", function() world:command_all(characters, columns) end, ...)
  end
  refuses({ a, gone }, { forward = 1 }, "characters[2] was removed")
  refuses({ a, 7 }, {}, "characters[2]")
  refuses({ a, assert(lope.new_world {}):spawn {} }, {}, "characters[2]")
  refuses({ a, b }, { forward = { 1 } }, "1 entries, for 2 characters")
  refuses({ a, b }, { yaw = { 1, 0 / 0 } }, "yaw[2]")
  refuses({ a, b }, { forward = { 1, 1e30 } }, "forward")
  refuses({ a, b }, { foward = 1 }, '"forward"')
  refuses({ a, b }, { buttons = { jmup = true } }, '"jump"')
  refuses({ a, b }, { buttons = { jump = { true, 1 } } }, "jump[2]")
  H.raises("snapshot_all", function() world:snapshot_all({ a }, { facin = {} }) end, '"facing"')
  equal("hash", world:hash(), hash)
end)

H.finish()
