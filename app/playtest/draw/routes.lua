-- Draws the navmesh, its links, movement points and the paths of characters that have a task.
local meshes = require "draw.meshes"
local notices = require "notices"
local sketch = require "draw.sketch"
local stage = require "draw.stage"
local theme = require "hud.theme"
local vector = require "vector"

local LIFT_METRES = 0.04
local LINK_RANGE_METRES = 25
local MOST_LINKS = 150
local SURFACE = { 0.05, 0.75, 0.7, 0.3 }
local LINKS = {
  drop = { 1, 0.85, 0.2 }, ladder = { 0.2, 0.9, 0.4 }, traversal = { 0.95, 0.3, 0.8 }, move = { 0.3, 0.6, 1 },
}
local PATH = { 1, 1, 1 }

---@class playtest.Routes
---@field private mesh? love.Mesh
---@field private links lope.Link[]
---@field private near lope.Link[]
---@field private near_to? playtest.Vector
local Routes = {}
Routes.__index = Routes

--- Of the navmesh as it is now.
---@param world lope.World
---@return playtest.Routes
function Routes.new(world)
  local corners, links = world:navmesh_triangles(), world:navmesh_links()
  notices.say("Navmesh", ("%d triangles and %d links"):format(#corners / 9, #links))
  return setmetatable({ mesh = meshes.of_triangles(corners), links = links }, Routes)
end

--- A large level has thousands of links, which would hide each other.
---@private
function Routes:links_near(eye)
  if self.near_to and vector.length(vector.sub(eye, self.near_to)) < LINK_RANGE_METRES / 10 then return self.near end
  local near, distances = {}, {}
  for _, link in ipairs(self.links) do
    distances[link] = vector.length(vector.sub(link.from, eye))
    near[#near + 1] = distances[link] < LINK_RANGE_METRES and link or nil
  end
  table.sort(near, function(a, b) return distances[a] < distances[b] end)
  for i = #near, MOST_LINKS + 1, -1 do near[i] = nil end
  self.near, self.near_to = near, eye
  return self.near
end

--- The parts that the level may hide. A link ends in a ball.
---@param camera playtest.Camera
function Routes:draw_in_scene(camera)
  if not self.mesh then return end
  love.graphics.setColor(SURFACE)
  stage.send("edges", 0.5)
  stage.draw(self.mesh, { 0, LIFT_METRES, 0 })
  stage.send("edges", 0)
  for _, link in ipairs(self:links_near(camera.eye)) do
    local over = vector.mix(link.from, link.to, 0.5)
    over[2] = math.max(link.from[2], link.to[2]) + ((link.kind == "traversal" or link.kind == "move") and 1.1 or 0.4)
    love.graphics.setColor(LINKS[link.kind])
    stage.tube(link.from, over, 0.018)
    stage.tube(over, link.to, 0.018)
    stage.ball(link.to, 0.06)
  end
end

---@param camera playtest.Camera
---@param guide playtest.Guide
---@param object lope.Object
local function draw_points(camera, guide, object)
  local resolution = object == guide.goal and guide.resolution or nil
  for i, point in ipairs(object:points()) do
    local verdict = resolution and resolution.points[i]
    local color = resolution and resolution.point == i and theme.good or point.enabled and theme.plain or theme.dim
    sketch.dot(camera, point.position, color)
    if verdict then
      sketch.label(camera, point.position, verdict.rejected or ("cost %.1f"):format(verdict.cost), color, i % 2 == 0)
    end
  end
end

---@param camera playtest.Camera
---@param guide playtest.Guide
function Routes.draw_over(camera, guide)
  local path = guide.traveller and guide.traveller:path() or {}
  sketch.path(camera, path, theme.card, 5)
  sketch.path(camera, path, PATH)
  if path[1] then sketch.dot(camera, path[#path], theme.good) end
  if guide.door then draw_points(camera, guide, guide.door) end
end

return Routes
