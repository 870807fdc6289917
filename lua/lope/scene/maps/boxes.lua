-- Upright rectangles, each as { left, bottom, right, top }: what volumes and ladders are made of.
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local Scene = require "lope.scene.scene"

local boxes = {}

local TOUCH_METRES = 1e-6
local MOST_CORNERS = 256

boxes.ACROSS, boxes.UP = 1, 2

---@class scene.Box
---@field [integer] number
---@field key? number
---@field index? integer

--- Joins those that meet along an axis and match across it. The list and its boxes are changed.
---@param list scene.Box[]
---@param axis integer
---@return scene.Box[]
function boxes.joined(list, axis)
  local lanes, kept = {}, {}
  for i, box in ipairs(list) do
    host.refresh()
    box.key, box.index = box[axis], i
  end
  for _, box in ipairs(Scene.sorted(list)) do
    host.refresh()
    local lane = ("%.6f %.6f"):format(box[3 - axis], box[5 - axis])
    local last = lanes[lane]
    if last and box[axis] <= last[axis + 2] + TOUCH_METRES then
      last[axis + 2] = math.max(last[axis + 2], box[axis + 2])
    else
      lanes[lane], kept[#kept + 1] = box, box
    end
  end
  return kept
end

--- The boxes that fill an outline, if each of its sides is upright or level.
---@param outline scene.Outline
---@return scene.Box[]?
function boxes.of(outline)
  if outlines.is_box(outline) then return { { outlines.bounds(outline) } } end
  if #outline > MOST_CORNERS then return nil end
  local sides, heights, list = {}, {}, {}
  for i, a in ipairs(outline) do
    local b = outline[i % #outline + 1]
    if math.min(math.abs(a[1] - b[1]), math.abs(a[2] - b[2])) > TOUCH_METRES then return nil end
    heights[i], sides[i] = a[2], { x = a[1], low = math.min(a[2], b[2]), high = math.max(a[2], b[2]) }
  end
  table.sort(heights)
  for i = 2, #heights do
    host.refresh()
    local bottom, top, crossings = heights[i - 1], heights[i], {}
    for _, side in ipairs(top - bottom > TOUCH_METRES and sides or {}) do
      crossings[#crossings + 1] = side.low <= bottom and side.high >= top and side.x or nil
    end
    table.sort(crossings)
    for k = 2, #crossings, 2 do
      local left, right = crossings[k - 1], crossings[k]
      list[#list + 1] = right - left > TOUCH_METRES and { left, bottom, right, top } or nil
    end
  end
  return list[1] and boxes.joined(list, boxes.UP)
end

return boxes
