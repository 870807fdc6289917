-- Draws a 2D world in plain shapes, with any mistake in its rules or its map on top. Use it until your game has art.
local sketch = {}

local ZOOM = 2.5
local SKY, HERO, VOLUME, PROBLEM = { 0.62, 0.8, 0.9 }, { 0.85, 0.25, 0.25 }, { 1, 0.85, 0.1, 0.7 }, { 0.6, 0, 0 }
local COLOURS = {
  solid = { 0.36, 0.3, 0.33 }, one_way = { 0.8, 0.58, 0.3 }, ladder = { 0.8, 0.58, 0.3 },
  water = { 0.2, 0.55, 0.85, 0.6 },
}

local graphics = love.graphics
local shapes = setmetatable({}, { __mode = "k" })
local problem

--- Keeps the message of a failed reload or a rule's error on the screen, until the next reload that works.
---@param event lope.Event
function sketch.report(event)
  if event.type == "reload_failed" or event.type == "script_error" then
    problem = event.message
    print(problem)
  elseif event.type == "reloaded" then
    problem, shapes = nil, setmetatable({}, { __mode = "k" })
  end
end

local function parts_of(collider)
  local geometry = collider:info().geometry -- it changes when a grid's cells do
  if not shapes[collider] or shapes[collider].geometry ~= geometry then
    shapes[collider] = { geometry = geometry, parts = collider:parts() }
  end
  return shapes[collider].parts
end

local function draw_collider(collider)
  graphics.push()
  graphics.translate(collider:render_position())
  graphics.rotate(collider:render_rotation())
  for _, part in ipairs(parts_of(collider)) do
    local t = part.triangles
    graphics.setColor(COLOURS[part.role])
    for i = 1, #t, 6 do graphics.polygon("fill", t[i], t[i + 1], t[i + 2], t[i + 3], t[i + 4], t[i + 5]) end
  end
  graphics.pop()
end

local function draw_ladder(ladder)
  local x, foot = ladder.position[1], ladder.position[2]
  graphics.setColor(COLOURS.ladder)
  for y = foot - ladder.height, foot - 1, 4 do graphics.rectangle("line", x - 5, y, 10, 4) end
end

local function draw_volume(volume)
  local x, y, size = volume.center[1], volume.center[2], volume.size
  graphics.setColor(volume.water and COLOURS.water or VOLUME)
  if volume.radius then return graphics.circle("fill", x, y, volume.radius) end
  graphics.rectangle("fill", x - size[1] / 2, y - size[2] / 2, size[1], size[2])
end

local function draw_character(character)
  local x, y = character:render_position() -- the middle of its feet
  local radius, height = character:radius(), character:height()
  graphics.setColor(HERO)
  graphics.rectangle("fill", x - radius, y - height, 2 * radius, height, 2)
  graphics.setColor(1, 1, 1)
  graphics.circle("fill", x + radius / 2 * character:direction(), y - height + radius, radius / 3)
end

--- Fills the window, with the camera on the hero.
---@param world lope.View2d
---@param hero lope.View2d
function sketch.draw(world, hero)
  local x, y = hero:render_position()
  graphics.push "all"
  graphics.clear(SKY)
  graphics.translate(graphics.getWidth() / 2, graphics.getHeight() * 0.6)
  graphics.scale(ZOOM * 16 / world:pixels_per_metre())
  graphics.translate(-x, -y)
  for _, ladder in ipairs(world:ladders()) do draw_ladder(ladder:info()) end
  for _, character in ipairs(world:characters()) do draw_character(character) end
  for _, volume in ipairs(world:volumes()) do draw_volume(volume:info()) end
  for _, collider in ipairs(world:colliders()) do draw_collider(collider) end
  graphics.pop()
  if problem then graphics.printf({ PROBLEM, problem }, 10, 30, graphics.getWidth() - 20) end
end

return sketch
