-- The sandbox's own keys, in the order of the key card.
local input = require "input"
local notices = require "notices"

local SLOWER = { [1] = 0.25, [0.25] = 0.1, [0.1] = 1 }
local NEXT_VIEW = { third = "first", first = "side", side = "third" }
local FLYING = "Movement.Fly"

---@class playtest.Action
---@field key string a scancode
---@field pad? string
---@field text? string without one, it is not on the card
---@field cap? string what the card calls the key
---@field online? boolean it is offered on a server too
---@field repeats? boolean while the key is held
---@field run? fun(game: playtest.Game)
---@field hold? fun(game: playtest.Game, held: boolean) called in every frame
---@field is_on? fun(game: playtest.Game): boolean
---@field offered? fun(game: playtest.Game): boolean

---@return playtest.Action
local function toggle(key, text, what)
  return {
    key = key, text = text, online = true,
    run = function(game) game.shows[what] = not game.shows[what] end,
    is_on = function(game) return what ~= "keys" and what ~= "panel" and game.shows[what] end,
  }
end

---@param game playtest.Game
local function has_depth(game) return game.camera.view ~= "flat" end

---@param game playtest.Game
local function has_parts(game) return #game.session.level.places > 1 end

---@param game playtest.Game
---@param way integer
local function change_part(game, way)
  local places, index = game.session.level.places, way > 0 and 0 or 1
  for i, place in ipairs(places) do
    if place == game.session.start then index = i end
  end
  game:respawn(places[(index + way - 1) % #places + 1])
  game:name_place()
end

---@param game playtest.Game
local function next_pack(game)
  if input.is_down "lalt" or input.is_down "lgui" then return end -- on the way to another window
  game:switch_pack(game.pack_index + (input.is_shifted() and -1 or 1))
  notices.say("Pack", ("%s (%d of %d)"):format(game.session.pack.name, game.pack_index, #game.packs), "plain", 2)
end

---@param game playtest.Game
local function toggle_flight(game)
  local hero = game.session.hero
  game.session.history:cut()
  if hero:cancel(FLYING) then return end
  local started, reason = hero:request(FLYING)
  if not started then notices.say("Cannot fly", reason, "bad") end
end

---@type playtest.Action[]
local ACTIONS = {
  { key = "r", pad = "back", text = "respawn", run = function(game) game:respawn() end },
  {
    key = "t", text = "respawn here from now",
    run = function(game)
      game.session.start = game.session:here()
      notices.say("You will respawn here", nil, "plain", 2)
    end,
  },
  {
    key = "]", cap = "[  ]", text = "next place to start", offered = has_parts,
    run = function(game) change_part(game, 1) end,
  },
  { key = "[", offered = has_parts, run = function(game) change_part(game, -1) end },
  { key = "tab", text = "next pack", run = next_pack },
  {
    key = "v", pad = "rightstick", text = "next camera", online = true, offered = has_depth,
    run = function(game) game.camera:reset(game.camera.yaw, NEXT_VIEW[game.camera.view]) end,
  },
  {
    key = "p", pad = "start", text = "pause",
    run = function(game) game.paused = not game.paused end,
    is_on = function(game) return game.paused end,
  },
  { key = ".", text = "one tick", repeats = true, run = function(game) game:step() end },
  {
    key = "backspace", pad = "dpleft", text = "hold to rewind",
    hold = function(game, held) game.rewinding = held end,
    is_on = function(game) return game.rewinding end,
  },
  {
    key = "m", text = "slow motion",
    run = function(game) game.pace = SLOWER[game.pace] end,
    is_on = function(game) return game.pace < 1 end,
  },
  toggle("f1", "this card", "keys"),
  toggle("f2", "contacts and probe", "overlay"),
  {
    key = "f3", text = "navmesh", offered = has_depth,
    run = function(game) game:toggle_routes() end,
    is_on = function(game) return game.routes ~= nil end,
  },
  {
    key = "f4", text = "fly", run = toggle_flight,
    offered = function(game) return game.session:pack_has("declared_states", FLYING) end,
    is_on = function(game) return game.session.hero:has_tag(FLYING) end,
  },
  {
    key = "f5", text = "record",
    run = function(game) game.session:toggle_recording() end,
    is_on = function(game) return game.session.recording ~= nil end,
  },
  {
    key = "f6", text = "be escorted", offered = has_depth,
    run = function(game)
      local guide = game:guide()
      if guide then guide:escort() end
    end,
  },
  {
    key = "f7", text = "survey the level",
    run = function(game) game:toggle_survey() end,
    is_on = function(game) return game.survey ~= nil end,
  },
  {
    key = "f8", text = "play the next hazard",
    offered = function(game) return game.survey ~= nil and game.survey.hazards[1] ~= nil end,
    run = function(game) game.survey:play_next() end,
  },
  toggle("f10", "panel", "panel"),
  { key = "escape", online = true, run = function() love.mouse.setRelativeMode(false) end },
}

--- Those that are on offer now.
---@param game playtest.Game
---@return playtest.Action[]
return function(game)
  local offered = {}
  for _, action in ipairs(ACTIONS) do
    local allowed = action.online or not game.session.is_online
    if allowed and (not action.offered or action.offered(game)) then offered[#offered + 1] = action end
  end
  return offered
end
