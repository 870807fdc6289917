-- A survey of the level from the place of respawning: what was stood on, its hazards, and a playback of each.
local banners = require "hud.banners"
local meshes = require "draw.meshes"
local notices = require "notices"
local sketch = require "draw.sketch"
local stage = require "draw.stage"
local theme = require "hud.theme"
local vector = require "vector"

local TICKS = 3000000
local STOOD = { 0.1, 0.45, 1, 0.45 }
local MARK_METRES, LIFT_METRES = 0.16, 0.06 -- half a mark's width, and how far it is above the feet
local FLAT_RANGE_METRES = 40
local LINGER_SECONDS = 1

---@class playtest.Survey
---@field hazards lope.Hazard[]
---@field actor? lope.Character while a hazard is being played
---@field private session playtest.Session
---@field private survey lope.Survey
---@field private spawn lope.SpawnOptions
---@field private places number[][]
---@field private mesh? love.Mesh
---@field private surveyed lope.WorldCopy the world as it was surveyed
---@field private now? lope.WorldCopy and as it was before the playback
---@field private shown integer the hazard that was played last
---@field private ticks_left integer
local Survey = {}
Survey.__index = Survey

local function marks_at(places)
  local corners = {}
  for _, place in ipairs(places) do
    for _, corner in ipairs { { -1, 0 }, { 0, 1 }, { 1, 0 }, { -1, 0 }, { 1, 0 }, { 0, -1 } } do
      local at = #corners
      corners[at + 1], corners[at + 2] = place[1] + corner[1] * MARK_METRES, place[2] + LIFT_METRES
      corners[at + 3] = place[3] + corner[2] * MARK_METRES
    end
  end
  return meshes.of_triangles(corners)
end

---@param session playtest.Session
---@return playtest.Survey?
function Survey.new(session)
  session.level:renew_places()
  local world, start = session.world, session.start
  local survey, problem = world:explore {
    from = start.position, yaw = start.yaw, up = start.up, ticks = TICKS, progress = banners.progress "Exploring",
  }
  if not survey then return notices.say("No survey", problem, "bad") end
  local places, hazards = survey:places(), survey:hazards()
  local exits, traps = #survey:exits(), #survey:traps()
  notices.say("Survey", ("%.0f square metres stood on; exits: %d, traps: %d, stuck or crushed: %d")
    :format(survey:area(), exits, traps, #hazards - exits - traps), hazards[1] and "bad" or "good", 12)
  return setmetatable({
    session = session, survey = survey, hazards = hazards, places = places, mesh = marks_at(places), shown = 0,
    spawn = { position = vector.above(start.position, 0), yaw = start.yaw, up = start.up }, surveyed = world:copy(),
  }, Survey)
end

--- Ends a playback where it is, for when the world as it was can no longer be had.
function Survey:abandon()
  if not self.actor then return end
  self.actor:remove()
  self.actor, self.session.direct = nil, nil
  self.session.history:forget()
end

--- Ends a playback, and gives the player the world back.
function Survey:stop()
  if not self.actor then return end
  self:abandon()
  self.session.world:rewind(self.now)
end

--- The route is for the world as it was surveyed, so time goes back to then for as long as it plays.
function Survey:play_next()
  self:stop()
  local world = self.session.world
  self.now, self.shown = world:copy(self.now), self.shown % #self.hazards + 1
  self.session.history:forget()
  assert(world:rewind(self.surveyed))
  local route, played = assert(self.survey:route(self.hazards[self.shown])), 0
  local actor = assert(world:spawn(self.spawn))
  self.actor, self.ticks_left = actor, #route + LINGER_SECONDS * world:tick_rate()
  function self.session.direct()
    played, self.ticks_left = played + 1, self.ticks_left - 1
    actor:command(route[played])
  end
end

---@param is_cut_short boolean
function Survey:update(is_cut_short)
  if not self.actor or self.ticks_left > 0 and not is_cut_short then return end
  notices.say("Played", ("%s, to %s"):format(self.hazards[self.shown].kind, vector.words { self.actor:position() }))
  self:stop()
end

---@return string?
function Survey:status()
  return self.actor and ("Playing %d of %d: %s"):format(self.shown, #self.hazards, self.hazards[self.shown].kind)
end

function Survey:draw_in_scene()
  if not self.mesh then return end
  love.graphics.setColor(STOOD)
  stage.draw(self.mesh, { 0, 0, 0 })
end

---@param camera playtest.Camera
function Survey:draw_over(camera)
  for _, place in ipairs(camera.view == "flat" and self.places or {}) do
    if math.abs(place[1] - camera.eye[1]) < FLAT_RANGE_METRES then sketch.dot(camera, place, STOOD) end
  end
  for i, hazard in ipairs(self.hazards) do
    sketch.dot(camera, hazard.position, theme.bad)
    sketch.label(camera, hazard.position, ("%d %s"):format(i, hazard.kind), theme.bad)
  end
end

return Survey
