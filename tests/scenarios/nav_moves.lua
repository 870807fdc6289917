-- Links over gaps, by the buttons that `rules.navigation { moves }` lists.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

if not assert(lope.new_world {}):build_navmesh() then H.skip "this build has no navmesh" end

local function source(moves, more)
  return ('rules.extends "moves.glide"; rules.navigation { moves = { %s } }; %s'):format(moves, more or "")
end

--- Two platforms 6 m square: one ends at x = 0, and the other starts `gap` on and `rise` higher.
local function add_platforms(world, gap, rise)
  H.box(world, -6, -1, -3, 0, 0, 3)
  world:add_box { center = { gap + 3, rise - 0.5, 0 }, size = { 6, 1, 6 }, tags = { "Surface.NoParkour" } }
  return world
end

local function platforms(moves, gap, rise, options)
  local world = add_platforms(H.world_from(source(moves), options), gap, rise)
  assert(world:build_navmesh())
  return world
end

local function send(world, to, from, options)
  local c = world:spawn { position = from or { -4, 0, 1 }, solid = options and options.solid }
  return c, c:move_to(world:add_object { position = to }, { acceptance_radius = 0.5 })
end

--- Gives the task's result, and the states that were entered.
local function finish(world, task)
  local entered = {}
  for _ = 1, 40 * world:tick_rate() do
    if task:result() then break end
    world:step()
    for _, event in ipairs(H.events(world).state_entered) do entered[event.name:match "[^.]*$"] = true end
  end
  return task:result(), entered
end

local function count_moves(world)
  local count = 0
  for _, link in ipairs(world:navmesh_links()) do count = count + (link.kind == "move" and 1 or 0) end
  return count
end

H.case_at_rates("a walker jumps a gap, dashes a wider one and glides down a chasm", function(rate)
  for _, way in ipairs {
    { '"jump", "dash"', 2, 0.8, "Jump", "JumpDash" }, { '"jump", "dash", "sprint"', 8, 0, "JumpDash" },
    { '"glide"', 20, -8, "Glide" },
  } do
    local moves, gap, rise, needed, needless = table.unpack(way)
    local world = platforms(moves, gap, rise, rate)
    local c, task = send(world, { gap + 4, rise, -1 })
    local result, entered = finish(world, task)
    H.equal(needed .. ", result", result, "reached")
    assert(entered[needed] and not entered[needless], needed)
    H.equal("buttons at the end", next(c:snapshot().command.buttons), nil)
  end
end)

H.case("no link is made without moves, past their reach, or for a hard landing", function()
  for _, way in ipairs { { "", 2, 0 }, { '"jump"', 6, 0 }, { '"jump"', 3, -6 } } do
    local world = platforms(table.unpack(way))
    H.equal("links", count_moves(world), 0)
    H.equal("result", select(2, send(world, { way[2] + 4, way[3], 0 })):result(), "unreachable")
  end
  H.contains("a misspelt button", H.refusal(source '"jmup"'), 'did you mean "jump"')
end)

H.case("a gap is crossed both ways when the mesh ends on the border of a tile, at x = 6.35", function()
  local world = platforms('"jump", "dash"', 6, 0)
  H.equal("there", finish(world, select(2, send(world, { 10, 0, 0 }))), "reached")
  H.equal("back", finish(world, select(2, send(world, { -4, 0, 0 }, { 10, 0, 0 }))), "reached")
end)

H.case("a walker follows stepping stones that lie to the side", function()
  local world = H.world_from(source '"jump"')
  for i = 0, 4 do H.box(world, 3.2 * i - 0.8, -1, i % 2 * 2.5 - 0.8, 3.2 * i + 0.8, 0, i % 2 * 2.5 + 0.8) end
  assert(world:build_navmesh())
  H.equal("result", finish(world, select(2, send(world, { 12.8, 0, 0 }, { 0, 0, 0 }))), "reached")
end)

H.case("a side-scroller's walker jumps too", function()
  local pack = 'rules.extends "modern_platformer"; rules.navigation { moves = { "jump" } }'
  local world = add_platforms(H.world_from(pack), 9, 1)
  assert(world:build_navmesh())
  H.equal("result", finish(world, select(2, send(world, { 13, 1, 1 }))), "reached")
end)

H.case("a walker waits at the edge until it can make the leap, and gives up on one that it never can", function()
  local world = platforms('"jump"', 3, 0)
  local c, task = send(world, { 7, 0, 0 }, { -1, 0, 0 })
  c:set_stat("energy", 0)
  world:step(60)
  H.within("x while it has no energy", c:position(), -1, 0)
  H.equal("result", finish(world, task), "reached")

  c, task = send(world, { 7, 0, 0 })
  c:set_scales("curse", { jump_speed = 0.3 })
  for _ = 1, 300 do
    world:step(60)
    if task:result() then break end
  end
  H.equal("result when cursed", task:result(), "move_failed")
  H.near("it has not jumped in", select(2, c:position()), 0, 0.01)
end)

H.case("a reload changes the links, and a saved navmesh keeps them", function()
  local world = platforms('"jump"', 6, 0)
  assert(H.reload(world, source('"jump"', "rules.motor { jump_speed = 13 }")))
  local links = count_moves(world)
  assert(links > 0 and world:find_path({ -4, 0, 0 }, { 9, 0, 0 }))
  local saved = assert(world:save_navmesh())

  local same = add_platforms(H.world_from(source('"jump"', "rules.motor { jump_speed = 13 }")), 6, 0)
  H.equal("mended", same:load_navmesh(saved), 0)
  H.equal("loaded links", count_moves(same), links)
  local weaker = add_platforms(H.world_from(source '"jump"'), 6, 0)
  assert(weaker:load_navmesh(saved))
  H.equal("links under other rules", count_moves(weaker), 0)

  assert(H.reload(world, source ""))
  H.equal("links with no moves", count_moves(world), 0)
end)

H.case("a leap is saved, rewound, recorded and kept on reload", function()
  local world, path = platforms('"jump", "dash", "sprint"', 8, 0), H.temp_path "leap.recording"
  assert(world:record(path))
  local c, task = send(world, { 12, 0, 0 })
  while c:position() < 1 do world:step() end
  local save, copy = world:save(), world:copy()
  world:step(90)
  local hash = world:hash()
  for _, go_back in ipairs {
    function() return world:restore(save) end, function() return world:rewind(copy) and world:reload() end,
  } do
    assert(go_back())
    world:step(90)
    H.equal("hash", world:hash(), hash)
  end
  H.equal("result", finish(world, task), "reached")
  assert(world:stop_recording())
  local replay <close> = assert(lope.open_replay(path))
  while replay:step() do end
  H.equal("difference", replay:difference(), nil)
end)

H.case("a walker lets go of its buttons when its task is cancelled or a reload takes its moves", function()
  for _, interrupt in ipairs {
    function(_, task) task:cancel() end, function(world) assert(H.reload(world, source "")) end,
  } do
    local world = platforms('"jump"', 3, 0)
    local c, task = send(world, { 7, 0, 0 })
    while c:position() < 1 do world:step() end
    assert(c:snapshot().command.buttons.jump)
    interrupt(world, task)
    world:step()
    H.equal("held", next(c:snapshot().command.buttons), nil)
  end
end)

H.case("solid walkers take turns at a gap", function()
  local world, tasks = platforms('"jump"', 3, 0), {}
  for i = 1, 4 do tasks[i] = select(2, send(world, { 8, 0, i - 2.5 }, { -2 - i % 2, 0, i - 2.5 }, { solid = true })) end
  for i, task in ipairs(tasks) do H.equal("walker " .. i, finish(world, task), "reached") end
end)

H.finish()
