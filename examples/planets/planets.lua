-- A wall to walk up, and two small planets above it. Volumes say which way is up, and where they overlap the smallest
-- decides.
local planets = {}

local SOUTH_Z = 220 -- clear of the sandbox's course

local function place(x, y, z) return { x, y, SOUTH_Z + z } end

planets.large = { center = place(9, 20, 0), radius = 7, reach = 13 }
planets.small = { center = place(9, 20, -20), radius = 4, reach = 8 }

planets.start = {
  name = "planets", position = place(0, 0, 0), yaw = -math.pi / 2,
  hint = "Walk up the wall, and off its top. The purple shafts lead from one planet to the other.",
}

--- Adds it all, and names a paint for each collider.
---@param world lope.World
---@param paints table<lope.Collider, string>
function planets.build(world, paints)
  paints[world:add_box { center = place(2, -1, 0), size = { 20, 2, 16 } }] = "ground"
  paints[world:add_box { center = place(11, 4.5, 0), size = { 2, 9, 8 } }] = "obstacle"
  world:add_volume { center = place(9.6, 4.3, 0), size = { 1.2, 8.4, 7.9 }, up = { -1, 0, 0 } }

  for _, planet in ipairs { planets.large, planets.small } do
    local ball = world:add_sphere { center = planet.center, radius = planet.radius }
    paints[ball] = planet == planets.large and "spring" or "tiles"
    world:add_volume { center = planet.center, radius = planet.reach, up = "out" }
  end

  -- Each shaft starts on one planet, and ends in the pull of the other.
  world:add_volume { center = place(11, 20, -10), size = { 1.5, 1.5, 7.5 }, up = { 0, 0, 1 } }
  world:add_volume { center = place(7, 20, -13.5), size = { 1.5, 1.5, 7.5 }, up = { 0, 0, -1 } }
end

return planets
