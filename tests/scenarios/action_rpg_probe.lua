-- The ledge probe on untidy geometry.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Hero = require "support.hero"

local ahead, still = Hero.ahead, Hero.still

--- A shape drawn in x and y as a list of corners, 20 m wide in z, with every other triangle wound backward.
local function profile(world, corners)
  local vertices, indices = {}, {}
  for i = 1, #corners, 2 do
    table.move({ corners[i], corners[i + 1], -10, corners[i], corners[i + 1], 10 }, 1, 6, #vertices + 1, vertices)
    if i > 1 then table.move({ i - 2, i - 1, i, i - 1, i, i + 1 }, 1, 6, #indices + 1, indices) end
  end
  return world:add_mesh { vertices = vertices, indices = indices }
end

--- Presses jump, and checks the action, the height that was measured, and how high the body ends.
local function takes(hero, command, action, height, end_y)
  local reason = select(2, hero.c:why "Movement.Parkour")
  local event = hero:press_jump(command) or error(reason)
  H.equal("action", event.name, action)
  H.near("height", event.height, height, 0.012)
  H.near("seconds", hero:run_out_of "Movement.Parkour" + 1 / hero.rate, event.seconds, 1e-6)
  H.equal("grounded", hero.c:grounded(), true)
  H.near("y", hero.y, end_y or height, 0.012)
  return event
end

local function among(rate, corners) return Hero.new(rate, function(world) profile(world, corners) end) end

H.case_at_rates("a face may be met at up to 60 degrees, and one that is only brushed is no ledge", function(rate)
  for _, degrees in ipairs { 15, 30, 45, -45, 60, 80 } do
    for depth, action in pairs { [0.55] = "Hurdle", [4] = "Mantle" } do
      local hero = Hero.new(rate, function(world) H.box(world, 3, 0, -40, 3 + depth, 1, 40) end)
      hero:keep_out_of(3, 0, -40, 3 + depth, 1, 40)
      hero:run_to(2.7 - 2 * math.cos(math.rad(degrees)), H.toward(degrees))
      if degrees == 80 then
        H.equal("a traversal", hero:press_jump(H.toward(degrees)), nil)
      else
        local event = takes(hero, H.toward(degrees), action, 1, action == "Hurdle" and 0 or 1)
        H.near("depth", event.depth, math.min(depth, 1.5), 0.002)
      end
    end
  end
end)

H.case_at_rates("outside and inside corners", function(rate)
  takes(Hero.new(rate, function(world) H.box(world, 0.5, 0, 0.5, 4, 1.2, 4) end), H.toward(45), "Mantle", 1.2)
  takes(Hero.new(rate, function(world) H.box(world, 0.7, 0, 0.15, 4, 1.2, 4) end), ahead(), "Mantle", 1.2)
  takes(Hero.new(rate, function(world) H.box(world, 0.7, 0, 0, 4, 1.2, 4) end), ahead(), "Mantle", 1.2)
  takes(Hero.new(rate, function(world)
    H.box(world, 0.6, 0, -4, 4, 1.2, 4)
    H.box(world, -4, 0, 0.6, 0.6, 1.2, 4)
  end), H.toward(45), "Mantle", 1.2)
end)

H.case_at_rates("a mantle sidesteps a post that stands on the ledge", function(rate)
  local hero = Hero.new(rate, function(world)
    H.box(world, 0.6, 0, -4, 4, 1.2, 4)
    H.box(world, 0.6, 1.2, 0.2, 1.2, 6, 0.8)
  end)
  hero:keep_out_of(0.6, 1.2, 0.2, 1.2, 6, 0.8)
  takes(hero, still(), "Mantle", 1.2)
  H.near("z", hero.z, -0.15, 0.002)
end)

H.case_at_rates("a hurdle is found while brushing along a wall", function(rate)
  local hero = Hero.new(rate, function(world)
    H.wall(world, -5, 0.4, 20, 0.4)
    H.box(world, 6, 0, -3, 6.3, 1, 0.4)
  end)
  hero:run_to(3, H.toward(10))
  takes(hero, H.toward(10), "Hurdle", 1, 0)
end)

H.case_at_rates("stairs and walkable slopes are no ledge, from the ground or the air", function(rate)
  local scenes = {
    function(world) H.stairs(world, 0.18, 0.28) end,
    function(world) H.stairs(world, 0.34, 0.3) end,
    function(world) H.stairs(world, 0.3, 0.8) end,
    function(world) profile(world, { 0, 0, 2, 1.9, 30, 1.9 }) end,
    function(world) profile(world, { 0, 0, 6, 2, 30, 2 }) end,
  }
  for index, scene in ipairs(scenes) do
    for _, jumping in ipairs { false, true } do
      local hero = Hero.new(rate, scene, { at = { -4, 0, 0 } })
      for tick = 1, 2.5 * rate do
        hero:tick(jumping and tick % (rate // 6) ~= 0 and ahead "jump" or ahead())
        hero.c:set_stat("energy", 100)
        H.equal(("scene %d at x = %.2f"):format(index, hero.x), hero.c:why "Movement.Parkour", false)
      end
      H.equal("traversals", #hero:events "traversal", 0)
    end
  end
end)

H.case_at_rates("on a slope or stairs, height is taken from the ground at the foot of the face", function(rate)
  for _, grade in ipairs { 0.4, -0.4 } do
    local hero = Hero.new(rate, function(world)
      H.ramp(world, -5, 10 - 5 * grade, 15, 10 + 15 * grade)
      H.box(world, 6, 0, -9, 9, 11.2 + 6 * grade, 9)
    end, { at = { 0, 10.03, 0 } })
    hero:run_to(3)
    -- The feet stop 0.31 short of the face, and ride 0.023 above a slope of this grade.
    takes(hero, ahead(), "Mantle", 1.2 + 0.31 * grade - 0.023, 11.2 + 6 * grade)
  end
  local hero = Hero.new(rate, function(world)
    for i = 1, 5 do H.box(world, 3 + 0.3 * i, 0, -9, 9, 0.2 * i, 9) end
    H.box(world, 5.5, 0, -9, 9, 2.3, 9)
  end)
  hero:run_to(2.2)
  takes(hero, ahead(), "Mantle", 1.3, 2.3)
end)

H.case_at_rates("bevels, plinths, cornices, leaning faces and sloping tops", function(rate)
  takes(among(rate, { 0.7, 0, 0.7, 1.1, 0.8, 1.2, 5, 1.2 }), still(), "Mantle", 1.2)
  takes(among(rate, { 0.6, 0, 0.6, 0.5, 0.8, 0.5, 0.8, 1.4, 5, 1.4 }), still(), "Mantle", 1.4)
  takes(among(rate, { 0.9, 0, 0.9, 2.2, 0.7, 2.2, 0.7, 2.4, 5, 2.4 }), still(), "Climb", 2.4)
  takes(among(rate, { 0.31, 0, 0.31, 2.2, 0.1, 2.2, 0.1, 2.4, 5, 2.4 }), still(), "Climb", 2.4)
  takes(among(rate, { 0.6, 0, 1.1, 2, 5, 2 }), still(), "Climb", 2)
  takes(among(rate, { 0.9, 0, 0.5, 2, 5, 2 }), still(), "Climb", 2)
  takes(among(rate, { 0.6, 0, 0.6, 1, 4.6, 2.6 }), still(), "Mantle", 1, 1 + 0.4 * 0.4 + 0.023)
  takes(among(rate, { 0.6, 0, 0.6, 1.4, 2.6, 0.6 }), still(), "Mantle", 1.4, 1.4 - 0.4 * 0.4 + 0.023)
  H.equal("a steep roof", among(rate, { 0.6, 0, 0.6, 1, 3.6, 6 }):press_jump(still()), nil)
  H.equal("a steep hillside", among(rate, { 0.5, 0, 2, 2.5, 9, 2.5 }):press_jump(still()), nil)
end)

H.case_at_rates("fences of no thickness, of rails and of pickets", function(rate)
  H.equal("depth", takes(among(rate, { 0.7, 0, 0.7, 1 }), still(), "Hurdle", 1, 0).depth, 0)
  takes(Hero.new(rate, function(world)
    for _, y in ipairs { 0.3, 0.7, 1.1 } do H.box(world, 0.7, y - 0.04, -5, 0.74, y, 5) end
  end), still(), "Hurdle", 1.1, 0)
  takes(Hero.new(rate, function(world)
    for z = -2.05, 2, 0.2 do H.box(world, 0.7, 0, z - 0.1, 0.73, 0.9, z) end
  end), still(), "Hurdle", 0.9, 0)
end)

H.case_at_rates("a slab in mid-air and a window are ledges", function(rate)
  takes(Hero.new(rate, function(world) H.box(world, 0.7, 2.2, -3, 4, 2.4, 3) end), still(), "Climb", 2.4)
  takes(among(rate, { 0.7, 1.2, 5, 1.2 }), still(), "Mantle", 1.2)
  takes(Hero.new(rate, function(world)
    H.box(world, 0.7, 0, -3, 1, 0.9, 3)
    H.box(world, 0.7, 2.8, -3, 1, 6, 3)
  end), still(), "Hurdle", 0.9, 0)
end)

H.case_at_rates("under a ceiling, a mantle needs room to stand and no more", function(rate)
  local function under(ceiling)
    return Hero.new(rate, function(world)
      H.box(world, 0.7, 0, -3, 4, 1, 3)
      H.box(world, -9, ceiling, -9, 9, 5, 9)
    end)
  end
  takes(under(2.85), still(), "Mantle", 1)
  H.equal("a traversal", under(2.75):press_jump(still()), nil)
end)

H.case("a collider's tag forbids it, and a solid character is no ledge", function()
  local hero = Hero.new(60, function(world)
    world:add_box { center = { 2, 0.5, 0 }, size = { 3, 1, 6 }, tags = { "Surface.NoParkour" } }
  end)
  hero:refuses("Movement.Parkour", "Surface.NoParkour")
  local open = Hero.new(60)
  open:refuses("Movement.Parkour", "no ledge within 0.75 m")
  local solid = open.world:spawn { position = { 0, 0, 5 }, solid = true }
  open.world:spawn { position = { 0, 0, 4.2 }, solid = true }
  open:tick()
  H.equal("over a character", solid:why "Movement.Parkour", false)
end)

H.case("far from the origin, the figures are as exact", function()
  local far = 1e6
  local hero = Hero.new(60, function(world)
    H.box(world, far - 9, -1, -9, far + 9, 0, 9)
    H.box(world, far + 0.7, 0, -3, far + 1.29, 1.25, 3)
  end, { at = { far, 0, 0 } })
  H.equal("depth", takes(hero, still(), "Hurdle", 1.25, 0).depth, 0.59)
end)

H.case("c:probe_ledge gives rules the same figures, in any pack", function()
  for _, parent in ipairs { "base", "action_rpg" } do
    local hero = Hero.new(60, function(world) H.box(world, 0.8, 0, -3, 1.2, 1.1, 3) end, { pack = ([[
      rules.extends %q
      rules.vars { edge = rules.anchor() }
      rules.state "Look" { enter = function(c)
        local ledge = c:probe_ledge()
        c.vars.edge = ledge
        c:emit("ledge", { height = ledge.height, depth = ledge.depth, distance = ledge.distance,
          floor = ledge.floor_behind, normal = ledge.normal.x,
          short = select(2, c:probe_ledge(c.forward * 0.4)) })
      end }
    ]]):format(parent) })
    assert(hero.c:request "Look")
    hero:tick()
    local seen = hero:events "notify"[1]
    H.near_all("figures", { seen.height, seen.depth, seen.distance, seen.normal }, { 1.1, 0.4, 0.5, -1 }, 1e-6)
    H.equal("floor", seen.floor, true)
    H.equal("a shorter probe", seen.short, "no ledge within 0.4 m")
  end
end)

H.finish()
