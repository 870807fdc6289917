-- Solid walkers among each other: passing, taking turns, and gathering.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local W = require "support.ways"

local function solid(world, x, y, z) return world:spawn { position = { x, y, z }, solid = true } end

--- Steps until every task has ended, which must be with `result` and within `seconds`. Returns the seconds taken.
local function finish(what, world, tasks, seconds, result, each)
  local last = world:tick() + seconds * world:tick_rate()
  for i, task in ipairs(tasks) do
    while not task:result() and world:tick() < last do
      world:step(world:tick_rate() // 10)
      if each then each() end
    end
    H.equal(("%s, walker %d"):format(what, i), task:result(), result or "reached")
  end
  return world:tick() / world:tick_rate()
end

--- Sends `west` walkers east and `east` walkers west, from `apart` metres off x = 0. The east is `top` metres high.
local function cross(world, west, east, apart, top)
  local tasks, walkers, heights = {}, {}, { [-1] = 0, top or 0 }
  for _, group in ipairs { { -1, west }, { 1, east } } do
    local side = group[1]
    for i = 0, group[2] - 1 do
      local c = solid(world, side * (apart + i // 5), heights[side], i % 5 - 2)
      walkers[#walkers + 1] = c
      local goal = { -side * (apart + 10 + (group[2] - 1 - i) // 5 * 2), heights[-side], i % 5 * 2 - 4 }
      tasks[#tasks + 1] = c:move_to(W.points(world, goal))
    end
  end
  return tasks, walkers
end

--- A wall across x = 0, with one way through.
local function passage(length, width)
  return function(world)
    H.box(world, -length / 2, 0, width / 2, length / 2, 6, 60)
    H.box(world, -length / 2, 0, -60, length / 2, 6, -width / 2)
  end
end

local function cliff(world)
  H.box(world, 0, 0, -9, 40, 6, 9)
  world:add_ladder { position = { 0, 0, 0 }, height = 6, yaw = -math.pi / 2 }
end

H.case("solid walkers get past each other: head on, across a ring, and in a doorway", function()
  local function swap(world, starts)
    local tasks = {}
    for i, at in ipairs(starts) do
      local c = world:spawn { position = { at[1], 0, at[2] }, solid = true }
      tasks[i] = c:move_to(W.points(world, { -at[1], 0, -at[2] }), { acceptance_radius = 0.5 })
    end
    for i, task in ipairs(tasks) do H.equal(("%d of %d"):format(i, #tasks), W.run(world, task, 30), "reached") end
    return world:tick() / 60
  end
  H.within("head on", swap(W.world "base", { { 8, 0 }, { -8, 0 } }), 3.8, 4.4)
  local ring = {}
  for i = 1, 16 do ring[i] = { 8 * math.cos(i * math.pi / 8), 8 * math.sin(i * math.pi / 8) } end
  swap(W.world "base", ring)
  local function doorway(world)
    H.box(world, -0.1, 0, 0.5, 0.1, 4, 60)
    H.box(world, -0.1, 0, -60, 0.1, 4, -0.5)
  end
  swap(W.world("base", doorway), { { 6, 0 }, { -6, 0 } })
  swap(W.world("base", doorway), { { 6, 0 }, { -6, 0 }, { 6, 2 }, { -6, 2 }, { 6, -2 }, { -6, -2 } })
end)

H.case("a solid walker goes round one who stands on a corner, and gives up on one who fills a passage", function()
  local world = W.world("base", function(w) H.box(w, 5, 0, -60, 5.2, 4, 2) end)
  world:spawn { position = { 5.1, 0, 2.4 }, solid = true }
  local c = world:spawn { solid = true }
  H.equal("corner", W.run(world, c:move_to(W.points(world, { 10, 0, 0 }))), "reached")
  H.box(world, 5, 0, 2.9, 5.2, 4, 60)
  H.equal("passage", W.run(world, c:move_to(W.points(world, { 0, 0, 0 })), 20), "move_failed")
end)

local function single_file(world)
  H.box(world, -3, 0, 0.45, 3, 4, 60)
  H.box(world, -3, 0, -60, 3, 4, -0.45)
end

H.case("solid walkers queue, and give way, where a passage takes one at a time", function()
  local world, tasks = W.world("base", single_file), {}
  for i = 1, 16 do
    local side, z = i % 2 * 2 - 1, (i - 8.5) * 0.6
    local c = world:spawn { position = { 5 * side, 0, z }, solid = true }
    tasks[i] = c:move_to(W.points(world, { -12 * side, 0, 2 * z }))
  end
  for i, task in ipairs(tasks) do H.equal("walker " .. i, W.run(world, task, 90), "reached") end
end)

H.case("a queue that cannot move gives up", function()
  local world, tasks = W.world("base", single_file), {}
  world:spawn { solid = true }
  for i = 1, 3 do
    tasks[i] = world:spawn { position = { -4 - i, 0, 0 }, solid = true }:move_to(W.points(world, { 8, 0, 0 }))
  end
  for i, task in ipairs(tasks) do H.equal("walker " .. i, W.run(world, task, 120), "move_failed") end
  H.within("seconds", world:tick() / 60, 3, 120)
end)

H.case("two crowds get through a door or a corridor of any width", function()
  for _, size in ipairs { { 0.2, 0.8 }, { 0.2, 1.25 }, { 8, 0.8 }, { 8, 1.19 }, { 8, 1.25 } } do
    local length, width = table.unpack(size)
    local world = W.world("base", passage(length, width))
    finish(("%g m by %g m"):format(length, width), world, cross(world, 8, 8, length / 2 + 2), 60)
  end
end)

H.case("in a corridor each crowd keeps to its right", function()
  local world = W.world("base", passage(20, 3))
  local tasks, walkers = cross(world, 20, 20, 12)
  local right, seen = 0, 0
  finish("corridor", world, tasks, 30, "reached", function()
    for i, c in ipairs(walkers) do
      local x, _, z = c:position()
      if math.abs(x) < 3 then right, seen = right + ((z > 0) == (i <= 20) and 1 or 0), seen + 1 end
    end
  end)
  H.within("the share on their right", right / seen, 0.9, 1)
end)

H.case("a file backs out round the bend of a stair that is too narrow to pass on", function()
  local world = W.world("base", function(w)
    for i = 1, 7 do
      H.box(w, -0.3 * i, 0, -1.1, -0.3 * (i - 1), 0.22 * i, 0)
      H.box(w, -2.1 + 0.3 * (i - 1), 0, 0.1, -2.1 + 0.3 * i, 1.54 + 0.22 * i, 1.2)
    end
    H.box(w, -3.3, 0, -1.1, -2.1, 1.54, 1.2)
    H.box(w, -2.1, 0, 0, 0, 6, 0.1)
    H.box(w, -3.4, 0, -1.2, 0, 6, -1.1)
    H.box(w, -3.4, 0, 1.2, 0, 6, 1.3)
    H.box(w, -3.4, 0, -1.2, -3.3, 6, 1.3)
    H.box(w, 0, 2.88, -8, 20, 3.08, 8)
  end, "rules.navigation { max_drop = 0 }")
  local tasks = {}
  for i = 0, 15 do
    local from, z = i % 2 * 3.08, i // 2 * 2 - 7
    tasks[i + 1] = solid(world, 4, from, z):move_to(W.points(world, { 15, 3.08 - from, z }))
  end
  finish("stair", world, tasks, 90)
end)

H.case("a step down that is deeper than the body snaps is no edge to keep back from", function()
  local world = W.world("base", function(w)
    H.box(w, -9, 0, -9, 0, 1, 9)
  end, "rules.motor { step_height = 1.05 }")
  for z = -0.7, 0.7, 0.7 do solid(world, -0.9, 1, z) end
  local tasks = {}
  for i = 1, 6 do tasks[i] = solid(world, -3, 1, 0.7 * i - 2.5):move_to(W.points(world, { 8, 0, 2 * i - 7 })) end
  finish("down", world, tasks, 6)
end)

H.case("nobody is crowded off a bridge", function()
  local world = H.world()
  H.box(world, -50, -1, -9, -5, 0, 9)
  H.box(world, -5, -1, -0.5, 5, 0, 0.5)
  H.box(world, 5, -1, -9, 50, 0, 9)
  assert(world:build_navmesh())
  finish("bridge", world, cross(world, 10, 10, 7), 60)
end)

H.case_at_rates("a ladder is used both ways, and nobody falls", function(rate)
  local world = W.world("action_rpg", cliff, "rules.navigation { max_drop = 0 }", rate)
  local tasks, walkers = cross(world, 4, 4, 3, 6)
  finish("ladder", world, tasks, 60, "reached", function()
    for _, c in ipairs(walkers) do H.within("speed downward", -select(2, c:velocity()), -10, 5) end
  end)
end)

H.case("a ledge and a fence in a gateway are used both ways", function()
  for _, case in ipairs { { 1.2, 40, 1.2 }, { 2.4, 40, 2.4 }, { 1, 0.3, 0 } } do
    local world = W.world("action_rpg", function(w)
      passage(2, 1.3)(w)
      H.box(w, 0, 0, -60, case[2], case[1], 60)
    end)
    finish(case[1] .. " m high", world, cross(world, 5, 5, 4, case[3]), 60)
  end
end)

H.case("one who waits for more than 90 s in a queue that moves does not fail", function()
  local world = W.world("action_rpg", cliff)
  local tasks, walkers = cross(world, 15, 0, 3, 6)
  for _, c in ipairs(walkers) do c:set_speed_modifier("laden", 0.25) end
  H.within("seconds", finish("queue", world, tasks, 400), 120, 400)
end)

H.case("one who comes the other way is not kept from a ladder by a long queue", function()
  local world = W.world("action_rpg", cliff)
  cross(world, 25, 0, 3, 6)
  world:step(120)
  finish("down", world, { solid(world, 3, 6, 0):move_to(W.points(world, { -12, 0, 8 })) }, 30)
end)

H.case("someone who stands at a ladder is passed if there is room, waited for, or given up on", function()
  for _, case in ipairs {
    { { -1, 0, 0 }, "reached" }, { { 1.1, 6, 0 }, "reached" },
    { { -0.4, 0, 0 }, "move_failed" }, { { 0.4, 6, 0 }, "move_failed" },
  } do
    local world = W.world("action_rpg", cliff)
    local idle = solid(world, table.unpack(case[1]))
    local tasks, walkers = cross(world, 1, 1, 4, 6)
    finish(table.concat(case[1], ", "), world, tasks, 40, case[2])
    for _, c in ipairs(walkers) do H.equal("left hanging", c:has_tag "Body.Grounded", true) end
    tasks = cross(world, 1, 0, 8, 6)
    world:step(5 * 60)
    idle:remove()
    finish("once it has left", world, tasks, 30)
  end
end)

H.case("a walker goes round a row of people, and out of a half ring", function()
  local world = W.world "base"
  for i = -8, 8 do solid(world, 0, 0, 0.7 * i) end
  for i = -4, 4 do solid(world, 2 * math.cos(0.38 * i), 0, 30 + 2 * math.sin(0.38 * i)) end
  finish("round", world, {
    solid(world, -5, 0, 0):move_to(W.points(world, { 5, 0, 0 })),
    solid(world, 0, 0, 30):move_to(W.points(world, { 8, 0, 30 })),
  }, 8)
end)

H.case("those who are sent to one place gather round it", function()
  for _, count in ipairs { 6, 20, 60 } do
    local world, tasks, walkers = W.world "base", {}, {}
    local goal = W.points(world, { 0, 0, 0 })
    for i = 1, count do
      walkers[i] = solid(world, -10 - i // 10, 0, i % 10 - 5)
      tasks[i] = walkers[i]:move_to(goal)
    end
    finish(count .. " walkers", world, tasks, 30)
    for _, c in ipairs(walkers) do H.within("distance", W.apart(c, 0, 0), 0, 1.5 + 0.5 * math.sqrt(count)) end
  end
end)

H.case("one who has arrived and then left is no gathering", function()
  local world = W.world("base", passage(6, 0.9))
  local goal, first = W.points(world, { 10, 0, 0 }), solid(world, 5, 0, 0)
  finish("the first", world, { first:move_to(goal) }, 5)
  first:teleport(0, 0, 0)
  finish("the second", world, { solid(world, -5, 0, 0):move_to(goal) }, 20, "move_failed")
end)

H.case("a jam carries on alike after a restore", function()
  local function jam()
    local world = W.world("action_rpg", cliff)
    cross(world, 8, 8, 3, 6)
    return world
  end
  local world, fresh = jam(), jam()
  world:step(500)
  assert(fresh:restore(world:save()))
  world:step(600)
  fresh:step(600)
  H.equal("hash", fresh:hash(), world:hash())
end)

H.finish()
