-- Random calls that change a world. Each depends on the random numbers and on the world alone, so the same numbers
-- make the same call after a rewind.
local M = {}

--- A generator of whole numbers from 1 to `n`.
function M.random(seed)
  local state = seed * 2654435761 + 1
  return function(n)
    state = state * 6364136223846793005 + 1442695040888963407
    return (state >> 33) % n + 1
  end
end

local function spot(random, y) return { random(17) - 9, y or random(3) - 1.5, random(17) - 9 } end

local function pick(random, list, wanted)
  local found = {}
  for _, thing in ipairs(list) do
    if thing:name() ~= "floor" and (not wanted or wanted(thing)) then found[#found + 1] = thing end
  end
  return found[random(math.max(#found, 1))]
end

local function shaped(shape)
  return function(collider) return collider:info().shape == shape end
end

--- Makes an edit of one thing from a list, if the list has any.
local function on(list, edit, wanted)
  return function(world, random)
    local thing = pick(random, world[list](world), wanted)
    if thing then edit(thing, random, world) end
  end
end

local function parent(world, random) return random(4) == 1 and pick(random, world:colliders()) or nil end
local function remove(thing) thing:remove() end

--- What a plain restore undoes.
M.of_state = {
  on("colliders", function(collider, random) collider:move(table.unpack(spot(random))) end),
  on("colliders", function(collider, random) collider:teleport(table.unpack(spot(random))) end),
  on("colliders", function(belt, random) belt:set_surface_velocity(random(3) - 2, 0, 0) end),
  on("colliders", function(grid, random) grid:set_cell(random(3) - 1, 0, random(3) - 1, random(2) - 1) end,
    shaped "grid"),
  on("colliders", function(land, random) land:set_heights(random(2), random(2), 1, { random(9) / 9 }) end,
    shaped "heightfield"),
  on("objects", function(object, random) object:move(table.unpack(spot(random, 0))) end),
  on("objects", function(object, random, world)
    local leader = pick(random, random(2) == 1 and world:colliders() or world:characters())
    if leader then object:follow(leader) end
  end),
  on("objects", function(object, random) object:enable_point(1, random(2) == 1) end),
  on("characters", function(c, random) c:teleport(table.unpack(spot(random, 2))) end),
  on("characters", function(c, random) c:set_stat("health", random(100)) end),
  on("characters", function(c, random) c:add_tag("Weapon.Sword", random(9) / 9) end),
  on("characters", function(c, random) c:set_velocity(random(5), random(5), 0) end),
  on("characters", function(c, random) c:set_up(random(3) - 2, 2, random(3) - 2) end),
  on("characters", function(c, random) c:set_enabled(random(4) > 1) end),
  on("characters", function(c) c:request "UI.Open" end),
  on("characters", function(c) c:cancel "UI.Open" end),
  on("characters", function(c) c:finish "UI.Open" end),
  on("characters", function(c, random, world)
    local object = pick(random, world:objects())
    if object then c:move_to(object) end
  end),
}

--- What a partial restore undoes as well.
M.of_characters = {
  function(world, random)
    -- Each has a height of its own, since a restore takes two that began at one place for the same.
    world:spawn { position = spot(random, 1 + random(1e6) / 1e6), solid = random(2) == 1,
      name = random(2) == 1 and "c" .. random(1e6) or nil }
  end,
  on("characters", remove),
}

--- What only a rewind undoes.
M.of_level = {
  function(world, random) world:add_box { center = spot(random), parent = parent(world, random), name = "box" } end,
  function(world, random) world:add_sphere { center = spot(random), radius = random(3) / 2 } end,
  function(world, random) world:add_capsule { center = spot(random), properties = { hp = random(9) } } end,
  function(world, random) world:add_cylinder { center = spot(random), radius = 2, surface_velocity = { 1, 0, 0 } } end,
  function(world, random) world:add_convex { points = { 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0 },
    position = spot(random) } end,
  function(world, random) world:add_mesh { vertices = { 0, 0, 0, 0, 1, 3, 3, 0, 0 }, indices = { 1, 2, 3 },
    position = spot(random) } end,
  function(world, random) world:add_grid({ position = spot(random), count = { 3, 1, 3 } }):set_cell(1, 0, 1, 1) end,
  function(world, random)
    world:add_heightfield { position = spot(random, 0), columns = 3, heights = { 0, 0, 0, 0, 0.5, 0, 0, 0, 0 } }
  end,
  on("colliders", function(of, random, world) world:add_instance { of = of, position = spot(random) } end),
  function(world, random) world:add_volume { center = spot(random), size = { 4, 4, 4 }, water = true,
    parent = parent(world, random) } end,
  function(world, random) world:add_ladder { position = spot(random, 0), parent = parent(world, random) } end,
  function(world, random) world:add_object { position = spot(random, 0),
    points = { { position = { 1, 0, 0 } }, {} } } end,
  function(world, random)
    world:add_spline { points = { spot(random), spot(random, 9) }, tags = { "Rail" }, parent = parent(world, random) }
  end,
  on("colliders", remove),
  on("colliders", remove),
  on("colliders", remove),
  on("volumes", remove),
  on("ladders", remove),
  on("objects", remove),
  on("splines", remove),
}

--- One tick, after a few edits from these lists.
function M.play_tick(world, random, lists)
  for _ = 1, random(4) - 1 do
    local list = lists[random(#lists)]
    list[random(#list)](world, random)
  end
  for _, c in ipairs(world:characters()) do
    if random(10) == 1 then c:command { move = { 0, random(2) - 1 }, yaw = random(6),
      buttons = { jump = random(3) == 1 } } end
  end
  world:step()
  world:events()
end

return M
