-- Draws what a designer marked over a level's plan: volumes, ladders and places to start, each with its name.
local space = require "commands.level.space"
local svg = require "commands.plot.svg"

local marks = {}

local MOST_NAMED, LONGEST_NAME = 60, 40
local WATER, VOLUME = "#1a84bf", "#a04fc4"
local BOX_FACES = { { 1, 2, 4, 3 }, { 5, 6, 8, 7 }, { 1, 2, 6, 5 }, { 3, 4, 8, 7 }, { 1, 3, 7, 5 }, { 2, 4, 8, 6 } }

---@class plot.Mark
---@field name? string
---@field at number[]
---@field colour? string of a volume
---@field radius? number
---@field corners? number[][]

---@param info table as `volume:info()` gives it
local function corners_of(info)
  local corners, size, center = {}, info.size, info.center
  for i = 0, 7 do
    local x, y, z = space.turn(info.rotation, size[1] * (i % 2 - 0.5), size[2] * (i // 2 % 2 - 0.5),
      size[3] * (i // 4 - 0.5))
    corners[i + 1] = { space.place(info.parent, center[1] + x, center[2] + y, center[3] + z) }
  end
  return corners
end

--- Where they are now, before anything has moved.
---@param level level.Level
---@return plot.Mark[]
function marks.of(level)
  local list = {}
  for i, spawn in ipairs(level.scene:spawns()) do list[i] = { name = spawn.name, at = spawn.position } end
  for _, volume in ipairs(level.world:volumes()) do
    local info = volume:info() --[[@as table]]
    list[#list + 1] = {
      name = info.name, at = { space.place(info.parent, table.unpack(info.center)) }, radius = info.radius,
      colour = info.water and WATER or VOLUME, corners = info.radius == 0 and corners_of(info) or nil,
    }
  end
  for _, ladder in ipairs(level.world:ladders()) do
    local info = ladder:info() --[[@as table]]
    list[#list + 1] = { name = info.name, at = { space.place(info.parent, table.unpack(info.position)) } }
  end
  return list
end

--- All six faces, in a group that is translucent as a whole, fill the outline of a box however it is turned.
---@param plan Plan
---@param mark plot.Mark
local function draw_volume(plan, mark)
  local group, x, y = { fill = mark.colour, opacity = 0.3 }, plan:project(mark.at[1], mark.at[3])
  if not mark.corners then
    group[1] = svg.element("circle", { cx = x, cy = y, r = mark.radius * plan.units_per_metre })
  end
  for i, face in ipairs(mark.corners and BOX_FACES or {}) do
    local points = {}
    for k, corner in ipairs(face) do
      points[k] = ("%d,%d"):format(plan:project(mark.corners[corner][1], mark.corners[corner][3]))
    end
    group[i] = svg.element("polygon", { points = table.concat(points, " ") })
  end
  return svg.element("g", group)
end

local function shortened(name)
  local cut = utf8.len(name) and utf8.offset(name, LONGEST_NAME + 1) or LONGEST_NAME + 1
  return cut <= #name and name:sub(1, cut - 1) .. "…" or name
end

--- Gives what goes under the paths, and the names to go over them.
---@param plan Plan
---@param list plot.Mark[]
---@param pixel number in the plan's units
---@return string, string
function marks.draw(plan, list, pixel)
  local volumes, names = { class = "volumes" }, { class = "names", font_size = 12 * pixel, text_anchor = "middle" }
  for i, mark in ipairs(list) do
    volumes[#volumes + 1] = mark.colour and draw_volume(plan, mark)
    if mark.name and i <= MOST_NAMED then
      local x, y = plan:project(mark.at[1], mark.at[3])
      names[#names + 1] = svg.element("circle", { cx = x, cy = y, r = 2.5 * pixel })
      names[#names + 1] = svg.text(x, y - 6 * pixel, shortened(mark.name))
    end
  end
  return svg.element("g", volumes), svg.element("g", names)
end

return marks
