-- What is drawn over the scene at places in the world: drawings, compared paths, a rope, corrections.
local Routes = require "draw.routes"
local sketch = require "draw.sketch"
local theme = require "hud.theme"
local vector = require "vector"

local BEFORE, AFTER, ONWARD = { 0.95, 0.96, 1 }, { 1, 0.35, 0.75 }, { 1, 0.35, 0.75, 0.5 }
local ROPE, FORECAST, TARGET = { 0.15, 0.12, 0.1 }, { 0.2, 0.8, 1 }, { 1, 0.85, 0.2 }

---@param camera playtest.Camera
---@param comparison playtest.Comparison
local function draw_comparison(camera, comparison)
  local before, after, onward = comparison.before, comparison.after, comparison.onward
  sketch.path(camera, before, theme.card, 5)
  sketch.path(camera, before, BEFORE)
  sketch.path(camera, after, AFTER, 3)
  sketch.path(camera, onward, ONWARD, 3)
  sketch.dot(camera, before[#before], BEFORE)
  sketch.dot(camera, onward[#onward], AFTER)
  sketch.label(camera, before[#before], "as played", BEFORE)
  sketch.label(camera, after[#after], "new rules", AFTER, true)
end

--- traversal_adventure keeps the far end of its grapple in a var.
---@param camera playtest.Camera
---@param session playtest.Session
local function draw_rope(camera, session)
  local hero = session.hero
  if not (session:pack_has("states", "Movement.Grapple") and session:pack_has("vars", "hook")) then return end
  local hook = { hero:var "hook" }
  if not hook[3] then return end
  sketch.line(camera, vector.out_of(vector.stance_of(hero), { 0, hero:height() * 0.75, 0 }), hook, ROPE)
  sketch.dot(camera, hook, theme.warm)
end

---@param camera playtest.Camera
---@param corrections playtest.Correction[]
local function draw_corrections(camera, corrections)
  for i, correction in ipairs(corrections) do
    local color = { theme.bad[1], theme.bad[2], theme.bad[3], math.min(correction.fade * 2, 1) }
    sketch.line(camera, correction.from, correction.to, color, 4)
    sketch.dot(camera, correction.from, color)
    if i == #corrections then sketch.label(camera, correction.from, "Corrected by " .. correction.text, color, true) end
  end
end

--- The next second, and where the hands and feet belong.
---@param camera playtest.Camera
---@param hero lope.Character
local function draw_animation(camera, hero)
  for _, entry in ipairs(hero:predict(1, 10)) do sketch.dot(camera, entry.position, FORECAST) end
  for _, target in pairs(hero:limb_targets()) do sketch.dot(camera, target.position, TARGET) end
end

---@param game playtest.Game
return function(game)
  local session, camera = game.session, game.camera
  draw_rope(camera, session)
  draw_corrections(camera, session.corrections)
  if session.guide then Routes.draw_over(camera, session.guide) end
  if game.survey then game.survey:draw_over(camera) end
  if session.history.comparison then draw_comparison(camera, session.history.comparison) end
  sketch.shapes(camera, session.hero:debug_draw "rules")
  if not game.shows.overlay then return end
  if camera.view ~= "first" then sketch.shapes(camera, session.hero:debug_draw "hull") end
  draw_animation(camera, session.hero)
  sketch.shapes(camera, session.hero:debug_draw("contacts", "probe", "traversal", "verdict"))
end
