-- Lines, dots and labels at places in the world, drawn over everything.
local theme = require "hud.theme"
local vector = require "vector"

local LABEL_WIDTH = 430
local LABEL_LINES = 14

local graphics = love.graphics
local sketch = {}

---@param camera playtest.Camera
---@param from playtest.Vector
---@param to playtest.Vector
---@param color number[]
---@param width number?
function sketch.line(camera, from, to, color, width)
  local near, far, nearest = camera:see(from), camera:see(to), 4 * camera.NEAR_METRES
  if near[3] > far[3] then near, far = far, near end
  if far[3] <= nearest then return end
  if near[3] < nearest then near = vector.mix(near, far, (nearest - near[3]) / (far[3] - near[3])) end
  local x1, y1 = camera:pixel(near)
  local x2, y2 = camera:pixel(far)
  if math.abs(x2 - x1) + math.abs(y2 - y1) < 0.01 then return end
  graphics.setColor(color)
  graphics.setLineWidth(width or 2.5)
  graphics.line(x1, y1, x2, y2)
end

---@param camera playtest.Camera
---@param points playtest.Vector[]
---@param color number[]
---@param width number?
function sketch.path(camera, points, color, width)
  for i = 2, #points do sketch.line(camera, points[i - 1], points[i], color, width) end
end

---@param camera playtest.Camera
---@return number? x, number? y
local function pixel_ahead(camera, at)
  local seen = camera:see(at)
  if seen[3] > camera.NEAR_METRES then return camera:pixel(seen) end
end

---@param camera playtest.Camera
---@param at playtest.Vector
---@param color number[]
function sketch.dot(camera, at, color)
  local x, y = pixel_ahead(camera, at)
  if not (x and y) then return end
  graphics.setColor(theme.card)
  graphics.circle("fill", x, y, 5.5, 16)
  graphics.setColor(color)
  graphics.circle("fill", x, y, 4, 16)
end

---@param camera playtest.Camera
---@param at playtest.Vector
---@param text string
---@param color number[]
---@param below boolean?
function sketch.label(camera, at, text, color, below)
  local x, y = pixel_ahead(camera, at)
  if not (x and y) then return end
  local lines, width = theme.wrap(theme.small, text, LABEL_WIDTH, LABEL_LINES)
  local height = #lines * theme.small:getHeight()
  x, y = math.floor(x - width / 2), math.floor(below and y + 12 or math.max(y - height - 6, 8))
  theme.box(theme.card, x - 7, y - 3, width + 14, height + 6, 5)
  theme.print(theme.small, color, table.concat(lines, "\n"), x, y)
end

--- What `c:debug_draw` gave.
---@param camera playtest.Camera
---@param shapes lope.DebugShape[]
function sketch.shapes(camera, shapes)
  for _, kind in ipairs { "line", "point", "label" } do
    for _, shape in ipairs(shapes) do
      if shape.kind == kind and kind == "line" then
        sketch.line(camera, shape.from, shape.to, shape.color, shape.layer == "hull" and 1 or nil)
      elseif shape.kind == kind and kind == "point" then
        sketch.dot(camera, shape.from, shape.color)
      elseif shape.kind == kind then
        sketch.label(camera, shape.from, shape.text, shape.color, shape.layer == "probe")
      end
    end
  end
end

return sketch
