-- A station for each move of the library, east of the course. Each runs along +X, from its start at x = 0.
local park = {}

local WEST_X, FIRST_Z, SPACING, LENGTH = 120, -40, 9, 60
local EAST = -math.pi / 2

--- Adds things in a station's own frame.
---@class park.Site
---@field world lope.World
---@field z number
---@field paints table<lope.Collider, string>
local Site = {}
Site.__index = Site

function Site:place(x, y, z) return { WEST_X + x, y, self.z + z } end

--- A box from x0 to x1 and from y0 to y1, which is `width` wide, or 4 m.
---@param options? { width?: number, z?: number, paint?: string, tags?: string[], one_way?: boolean }
function Site:box(x0, x1, y0, y1, options)
  options = options or {}
  local box = self.world:add_box {
    center = self:place((x0 + x1) / 2, (y0 + y1) / 2, options.z or 0), size = { x1 - x0, y1 - y0, options.width or 4 },
    tags = options.tags, one_way = options.one_way,
  }
  self.paints[box] = options.paint or "obstacle"
end

---@param tag string
---@param ... number[] Its points.
function Site:spline(tag, ...)
  local points = {}
  for i, point in ipairs { ... } do points[i] = self:place(point[1], point[2], point[3]) end
  self.world:add_spline { points = points, smooth = true, tags = { tag } }
end

function Site:enemy(x, z)
  local dummy = self.world:add_capsule {
    center = self:place(x, 0.9, z), radius = 0.3, height = 1.8, tags = { "Team.Enemy" },
  }
  self.paints[dummy] = "hazard"
end

---@class park.Station
---@field move string
---@field hint string
---@field height? number Of the deck that it starts on.
---@field build fun(site: park.Site)

---@type park.Station[]
park.stations = {
  { move = "prone", hint = "Hold prone, and crawl under.", build = function(site) site:box(4, 9, 0.8, 1.6) end },
  {
    move = "triple_jump", hint = "Run, and jump again on each landing.",
    build = function(site) site:box(14, 22, 0, 2, { tags = { "Surface.NoParkour" } }) end,
  },
  {
    move = "surfaces", hint = "Cross ice and mud, and bounce onto the block.",
    build = function(site)
      site:box(2, 14, 0, 0.05, { tags = { "Surface.Ice" }, paint = "tiles" })
      site:box(17, 22, 0, 0.05, { tags = { "Surface.Mud" }, paint = "mud" })
      site:box(25, 27, 0, 0.05, { tags = { "Surface.Bounce" }, paint = "spring" })
      site:box(29, 34, 0, 3.2)
    end,
  },
  {
    move = "knockback", hint = "Run into the red block, or dash into it.",
    build = function(site) site:box(6, 7, 0, 1, { tags = { "Hazard" }, paint = "hazard", width = 2 }) end,
  },
  {
    move = "lock_on", hint = "Hold lock_on, and walk round the dummy.",
    build = function(site)
      site:enemy(7, 0)
      site:enemy(18, 2)
    end,
  },
  {
    move = "lunge", hint = "Press lunge within 6 m of a dummy.",
    build = function(site)
      site:enemy(5, 1.5)
      site:enemy(12, -2)
    end,
  },
  {
    move = "beam", hint = "Walk across.", height = 2,
    build = function(site)
      site:spline("Beam", { 2, 2, 0 }, { 7, 2, 1 }, { 12, 2, 0 })
      site:box(12, 16, 0, 2)
    end,
  },
  {
    move = "grind", hint = "Run and jump onto the rail.", height = 3,
    build = function(site)
      site:spline("Rail", { 2, 3, 0 }, { 10, 2.4, 0 }, { 18, 1, 2.5 }, { 28, 0.6, -2.5 }, { 36, 0.8, 0 }, { 42, 2, 0 })
    end,
  },
  {
    move = "drop_through", hint = "Press drop to go down, and jump to come back up.", height = 3,
    build = function(site)
      for y = 1, 3 do site:box(2, 8, y - 0.1, y, { one_way = true, paint = "spring" }) end
    end,
  },
  {
    move = "rope", hint = "Run and jump at the rope, then jump off it.", height = 3,
    build = function(site)
      site:box(5.8, 6.2, 10, 10.4)
      site:spline("Rope", { 6, 10, 0 }, { 6, 3.2, 0 })
      site:box(11, 16, 0, 3)
    end,
  },
  {
    move = "free_climb", hint = "Hold climb at the wall, and push the stick.",
    build = function(site) site:box(4, 10, 0, 8, { width = 6 }) end,
  },
  {
    move = "zipline", hint = "Jump, to reach the line.", height = 9,
    build = function(site)
      site:spline("Zipline", { -1, 12.5, 0 }, { 20, 7.2, 0 }, { 42, 3.2, 0 })
      site:box(42, 42.3, 0, 3.6, { width = 0.3, z = 0.8 })
    end,
  },
  {
    move = "glide", hint = "Run off, and hold glide. The purple air rises.", height = 9,
    build = function(site)
      site.world:add_volume { center = site:place(21, 8, 0), size = { 10, 16, 5 }, drift = { 0, 6, 0 } }
      site:box(38, 48, 0, 9)
    end,
  },
  {
    move = "gravity_flip", hint = "Press flip, cross the block by the ceiling, and flip back.",
    build = function(site)
      site:box(1, 24, 8, 8.5, { width = 7, paint = "tiles" })
      site:box(10, 13, 0, 4.5, { width = 7, tags = { "Surface.NoParkour" } })
    end,
  },
}

--- Adds the stations and their ground, and names a paint for each collider.
---@param world lope.World
---@param paints table<lope.Collider, string>
---@return { name: string, hint: string, position: number[], yaw: number }[] starts
function park.build(world, paints)
  local starts, width = {}, SPACING * (#park.stations + 1)
  local site = setmetatable({ world = world, paints = paints, z = FIRST_Z + width / 2 }, Site)
  site:box(-8, LENGTH, -5, 0, { width = width, paint = "ground" })
  for i, station in ipairs(park.stations) do
    site.z = FIRST_Z + SPACING * i
    if station.height then site:box(-4, 2, 0, station.height) end
    station.build(site)
    local position = site:place(0, station.height or 0, 0)
    starts[i] = { name = "moves." .. station.move, hint = station.hint, position = position, yaw = EAST }
  end
  return starts
end

return park
