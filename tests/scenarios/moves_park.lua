-- Each move is played at its station of the sandbox's park by a client, which the server never has to correct.
package.path = "tests/scenarios/?.lua;examples/moves/?.lua;" .. package.path
local H = require "support.harness"
local M = require "support.moves"
local N = require "support.network"
local lope = require "lope"
local park = require "park"

local PACK, SECONDS = "examples/moves", 12

local function starts_of(world)
  local starts = {}
  for _, start in ipairs(park.build(world, {})) do starts[start.name] = start end
  return starts
end

local function on_floor(x, y)
  return function(c, at) return c:grounded() and at.x > x and math.abs(at.y - y) < 0.1 end
end

--- For each: the state that must be entered, the stick and buttons at a place and tick, and what ends the try.
local TRIES = {
  prone = { "UnusualSkills.Prone", function() return 1, { prone = true } end, on_floor(9.5, 0) },
  triple_jump = {
    "Movement.Jump.Third",
    function(c, at) return 1, { jump = at.x > 4 and select(2, c:velocity()) > -5 } end,
    on_floor(14, 2),
  },
  surfaces = { "Effects.Bounce", function() return 1 end, on_floor(29, 3.2) },
  knockback = {
    "Effects.Knockback", function() return 1 end, function(c, at) return c:has_tag "Effects" and at.x < 5 end,
  },
  lock_on = {
    "Stance.LockedOn", function() return 0, { lock_on = true }, 1 end, function(c) return c:facing() > -1.2 end,
  },
  lunge = { "UnusualSkills.Lunge", function() return 0, { lunge = true } end, on_floor(3, 0) },
  beam = { "UnusualSkills.Beam", function() return 1 end, on_floor(13, 2) },
  grind = { "UnusualSkills.Grind", function(_, at) return 1, { jump = at.x > 1 and at.x < 3 } end, on_floor(44, 0) },
  drop_through = {
    "Movement.DropThrough", function(_, at) return at.x < 4 and 1 or 0, { drop = at.tick % 20 < 10 } end,
    on_floor(3, 0),
  },
  rope = {
    "UnusualSkills.Rope", function(_, at) return 1, { jump = at.x > 1.7 and at.x < 4 or at.x > 8.3 } end,
    on_floor(11, 3),
  },
  free_climb = { "UnusualSkills.Climb", function() return 1, { climb = true } end, on_floor(4, 8) },
  zipline = { "UnusualSkills.Zipline", function() return 0, { jump = true } end, on_floor(42, 0) },
  glide = { "UnusualSkills.Glide", function(_, at) return 1, { glide = at.x < 40 } end, on_floor(38, 9) },
  gravity_flip = {
    "Movement.GravityFlip", function(_, at) return 1, { flip = at.x > 2 and at.x < 3 or at.x > 16 and at.x < 17 } end,
    on_floor(16, 0),
  },
}

for _, move in ipairs(M.ALL) do
  H.case(move .. " gets through its station, and is predicted", function()
    local state, play, is_through = table.unpack(TRIES[move:match "%.(.*)"])
    local starts
    local game = N.game { rules = move, build = function(world) starts = starts_of(world) end }
    local start = assert(starts[move], "it has no station")
    local player, at = game:join { position = start.position }, {}
    player.body:set_facing(start.yaw)
    game:run(1.5)
    local hero = player.hero
    for tick = 1, SECONDS * 60 do
      at.x, at.y = hero:position()
      at.x, at.tick = at.x - start.position[1], tick
      if is_through(hero, at) then break end
      local forward, buttons, right = play(hero, at)
      hero:command { move = { right or 0, forward }, yaw = start.yaw, buttons = buttons }
      game:frame()
    end
    H.equal(("through, at %.1f, %.1f"):format(at.x, at.y), is_through(hero, at), true)
    H.equal("they agree", game:agrees(player), true)
    H.equal(state, #N.only(game.events, "state_entered", state) > 0, true)
    H.equal("corrections", #N.only(player.events, "corrected"), 0)
  end)
end

H.case("random buttons all over the park raise no error, and never put two whole-body moves in force", function()
  local world <close> = assert(lope.new_world { rules = PACK, seed = 1 })
  local random, players = N.random(tonumber(os.getenv "LOPE_SEED") or 1), {}
  for i, start in ipairs(park.build(world, {})) do
    players[i] = { c = world:spawn { position = start.position }, start = start, buttons = {} }
  end
  local buttons = players[1].c:buttons()
  for tick = 1, 1500 do
    for _, player in ipairs(players) do
      local c, pressed = player.c, buttons[math.ceil(random() * #buttons)]
      if tick % 250 == 0 then
        c:teleport(player.start.position)
        c:set_stat("energy", 100)
      end
      local down = player.buttons[pressed]
      if random() < (down and 0.5 or 0.15) then player.buttons[pressed] = not down end
      if random() < 0.05 then player.buttons.jump = not player.buttons.jump end
      c:command { move = { random() - 0.5, 1 }, yaw = player.start.yaw, buttons = player.buttons }
      local whole = {}
      for _, state in ipairs(c:states()) do whole[#whole + 1] = state:find "^UnusualSkills" and state or nil end
      H.equal(table.concat(whole, " and "), #whole < 2, true)
    end
    world:step()
    for _, event in ipairs(world:events()) do
      if event.type == "script_error" or event.type == "stuck" then error(event.message or event.type, 0) end
    end
  end
end)

H.finish()
