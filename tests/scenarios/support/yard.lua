-- A walled yard with faults planted in it, and the same yard mended, for surveys to find them in.
local H = require "support.harness"

local yard = {}

local RULES = [[
  rules.extends "action_rpg"
  rules.button "glide" { hold = { "Glide" } }
  rules.state "Glide" {
    requires = { "Body.Falling" },
    motion = function(c)
      c.velocity = c.wish * 5 - c.up * 2
    end,
  }
]]

yard.START = { 0, 0, 0 }
yard.SLIT, yard.PIT = { 30, 0, 7.4 }, { -8.5, -5, 8.5 }

-- The tower is 12 m high. A sprinting jump from it crosses 6 m, and with a dash 9.5 m; the roof is 8 m away. With both,
-- a fall to the island's height covers 14 m, and with a glide 25 m; the island is 19 m away.
yard.TOWER, yard.ROOF, yard.ISLAND = { -2, 12, -12 }, { -2, 12, 1 }, { 21, 4, -12 }

local function smooth_box(world, x0, y0, z0, x1, y1, z1)
  world:add_box {
    center = { (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2 }, size = { x1 - x0, y1 - y0, z1 - z0 },
    tags = { "Surface.NoParkour" },
  }
end

---@param mended boolean? without the slit, and with a floor over the pit
function yard.new(mended)
  local world = H.world_from(RULES)
  H.box(world, -26, -6, -16, 31, 0, 7)
  H.box(world, -26, -6, 10, 31, 0, 16)
  H.box(world, -26, -6, 7, -10, 0, 10)
  H.box(world, -7, -6, 7, 31, 0, 10)
  H.box(world, -10, -6, 7, -7, mended and 0 or -5, 10)

  H.box(world, -26, 0, -16, 31, 20, -15)
  H.box(world, -26, 0, 15, 31, 20, 16)
  H.box(world, -26, 0, -15, -25, 20, 15)
  H.box(world, 30, 0, -15, 31, 20, 7)
  H.box(world, 30, 0, mended and 7 or 7.8, 31, 20, 15)

  H.quad(world, { -22, 0, -15 }, { -22, 0, -12 }, { -5, 12, -12 }, { -5, 12, -15 })
  H.box(world, -5, 0, -15, 0, 12, -9)
  smooth_box(world, -4, 11, -1, 0, 12, 3)
  smooth_box(world, 19, 0, -14, 23, 4, -10)
  return world
end

--- Spawns a character, plays a route with it, and removes it. Gives its last snapshot.
function yard.play(world, route, spawn)
  local c = world:spawn(spawn or { position = yard.START })
  for _, command in ipairs(route) do
    c:command(command)
    world:step()
  end
  local last = c:snapshot()
  c:remove()
  return last
end

return yard
