-- Draws a square of a world from above, as rays find it, so that every kind of collider shows and no roof hides it.
local lope = require "lope"
local svg = require "commands.plot.svg"

local CELLS = 130
local LOOK_FROM_METRES, LOOK_DOWN_METRES, LOOK_UP_METRES = 1.5, 50, 1e4
local SHADES = { { 226, 232, 226 }, { 205, 205, 180 }, { 176, 160, 130 } }
local MARKS = {
  { "Water", "#a9d3ec" }, { "Volume", "#dfc6ee" }, { "Ladder", "#4d5c68" }, { "OneWay", "#a9dcab", "One-way" },
  { "Conveyor", "#efd66f" },
}

--- A collider with nothing in it, to stand where another does.
---@param scene lope.World
---@param collider lope.Collider?
local function frame_like(scene, collider)
  return collider and scene:add_mesh {
    vertices = {}, indices = {}, position = { collider:position() }, rotation = { collider:rotation() },
  }
end

---@param scene lope.World
---@param ladder table as `ladder:info()` gives it
local function add_ladder(scene, ladder, thickness)
  local foot, half_turn = ladder.position, ladder.yaw / 2
  scene:add_box {
    center = { foot[1], foot[2] + ladder.height / 2, foot[3] }, size = { ladder.width, ladder.height, thickness },
    rotation = { 0, math.sin(half_turn), 0, math.cos(half_turn) }, parent = frame_like(scene, ladder.parent),
    tags = { "Ladder" },
  }
end

---@param scene lope.World
---@param grid lope.Collider
local function add_cells(scene, grid, thickness)
  for _, part in ipairs(grid:parts()) do
    local t, indices = part.triangles, {}
    if part.role == "water" then
      for i = 1, #t // 3 do indices[i] = i end
      scene:add_mesh { vertices = t, indices = indices, parent = frame_like(scene, grid), tags = { "Water" } }
    end
    for i = 1, part.role == "ladder" and #t or 0, 18 do
      local x, z = t[i + 3] - t[i], t[i + 5] - t[i + 2]
      add_ladder(scene, {
        position = { t[i] + x / 2, t[i + 1], t[i + 2] + z / 2 }, height = t[i + 7] - t[i + 1],
        width = math.sqrt(x * x + z * z), yaw = math.atan(-z, x), parent = grid,
      }, thickness)
    end
  end
end

--- A world in which all that rays pass through in another is solid, and is tagged with what it is.
---@param world lope.World
---@param thickness number of a ladder
local function made_solid(world, thickness)
  local scene = assert(lope.new_world { rules = "base" })
  for _, handle in ipairs(world:volumes()) do
    local volume = handle:info()
    local parent, tags = frame_like(scene, volume.parent), { volume.water and "Water" or "Volume" }
    if volume.radius > 0 then
      scene:add_sphere { center = volume.center, radius = volume.radius, parent = parent, tags = tags }
    else
      scene:add_box {
        center = volume.center, size = volume.size, rotation = volume.rotation, parent = parent, tags = tags,
      }
    end
  end
  for _, ladder in ipairs(world:ladders()) do add_ladder(scene, ladder:info(), thickness) end
  for _, collider in ipairs(world:colliders()) do
    if collider:info().shape == "grid" then add_cells(scene, collider, thickness) end
  end
  return scene
end

--- Whether a point is in a solid, or under terrain with nothing below it.
local function is_buried(world, from, has_ground)
  local above = not has_ground and select(5, world:raycast(from, { 0, LOOK_UP_METRES, 0 }))
  return world:overlap({ center = from })[1] ~= nil or above and above:info().shape == "heightfield"
end

--- How far down the ground is, and the name of the mark that shows there.
---@return number? drop
---@return string? mark
local function look_down(world, scene, from, depth)
  local drop, _, _, _, collider, tags = world:raycast(from, { 0, -depth, 0 }, {})
  if is_buried(world, from, drop ~= nil) then return 0 end
  local over = scene:sweep({ center = from }, 0, -(drop or depth) - 1e-3, 0)
  if over then return drop, over.tags[1] end
  local around = scene:overlap({ center = from })[1]
  if around then return drop, around:tags()[1] end
  for _, tag in ipairs(tags or {}) do
    if tag == "OneWay" then return drop, tag end
  end
  local belt = drop and collider:info().surface_velocity
  return drop, belt and (belt[1] ~= 0 or belt[2] ~= 0 or belt[3] ~= 0) and "Conveyor" or nil
end

local function key(shown, top)
  local group, x = {}, 0
  for _, mark in ipairs(MARKS) do
    if shown[mark[1]] then
      group[#group + 1] = svg.element("rect", { x = x, y = top, width = 12, height = 12, fill = mark[2] })
      group[#group + 1] = svg.text(x + 17, top + 10, mark[3] or mark[1], { fill = svg.FAINT_INK })
      x = x + 88
    end
  end
  return group[1] and svg.element("g", group) or nil
end

---@param world lope.World
---@param area { left: number, top: number, size: number, low: number, high: number } in metres, with the paths' heights
---@param size number in pixels; a key to the marks goes under that
---@return string svg
return function(world, area, size)
  local cell, pixels, from = area.size / CELLS, size / CELLS, area.high + LOOK_FROM_METRES
  local scene, group, colours, shown = made_solid(world, 2.5 * cell), { shape_rendering = "crispEdges" }, {}, {}
  for _, mark in ipairs(MARKS) do colours[mark[1]] = mark[2] end
  local function colour_at(column, row)
    local place = { area.left + (column + 0.5) * cell, from, area.top + (row + 0.5) * cell }
    local drop, mark = look_down(world, scene, place, from - area.low + LOOK_DOWN_METRES)
    if mark then shown[mark] = true end
    local share = drop and math.max(0, math.min(1, (from - drop - area.low) / (from - area.low)))
    return colours[mark] or share and svg.blend(SHADES, math.floor(math.sqrt(share) * 12 + 0.5) / 12)
  end
  for row = 0, CELLS - 1 do
    local start, shade = 0, nil
    for column = 0, CELLS do
      local colour = column < CELLS and colour_at(column, row) or nil
      if colour ~= shade then
        group[#group + 1] = shade and svg.element("rect",
          { x = start * pixels, y = row * pixels, width = (column - start) * pixels, height = pixels, fill = shade })
        start, shade = column, colour
      end
    end
  end
  scene:destroy()
  group[#group + 1] = key(shown, size + 28)
  return svg.element("g", group)
end
