-- NEVER EDIT: a pack as written for lope's second release, with all that it added. See tests/compat/README.md.
local rules = require "lope.rules"

rules.extends "action_rpg"
rules.extends "moves.drop_through"
rules.in_side_view "side.lua"

rules.motor {
  passes_through = { "Curtain" }, mass = 70, push_force = 400, foot = "round",
  up_turn_rate_deg = 720, spare_timers = 12,
}
rules.navigation { moves = false }
rules.tags { "Curtain", "Grate", "Rail", "Team.Enemy", "Zone.Wind" }
rules.surfaces { "Surface.Ice" }
rules.vars { foe = rules.thing(), power = 0, grip = rules.anchor(), passed = false }

rules.state "Effects.OnIce" {
  auto = true, requires = { "Surface.Ice" },
  scales = {
    speed = 0.5, acceleration = 0.2, braking = 0.05, friction = 1, air_acceleration = 1, jump_speed = 1, gravity = 1,
  },
}

rules.state "Lunge" {
  checks = {
    target = function(c)
      c.vars.foe = c:nearest("Team.Enemy", 6)
      return c.vars.foe ~= nil
    end,
  },
  motion = rules.root_motion {
    clip = { seconds = 0.5, distance = 1.5, speed = 3, turn_deg = 0, direction_deg = 0, loops = false },
    warp_to = "foe", stop_short = 1, max_distance = 6,
  },
  notifies = { { at = 0.25, name = "hit" } },
  next_when_done = "Recover",
}
rules.state "Recover" { duration = 1, passes_through = { "Grate" } }

rules.state "Spring" { restarts = true, duration = 0.5, enter = function(c) c:jump(c.vars.power) end }
rules.state "Cutscene" { motion = rules.root_motion { source = "host", turns = false } }
rules.state "Flip" { duration = 0.1, enter = function(c) c.up = -c.up end }

rules.state "Hold" {
  grounded = true, hands = "grip", hands_at = rules.vec3(0, 2, 0),
  enter = function(c) c.vars.grip = c.position + rules.vec3(0, 2, 0) end,
  motion = function(c)
    c:ride(c:nearest("Curtain", 50))
    c.velocity, c.phase = rules.vec3(0, 0, 0), 0.25
    if c.stick.y > 0 then c:finish "Hold" end
  end,
}

local function near(got, wanted) assert(math.abs(got - wanted) < 0.02, ("%s is not %s"):format(got, wanted)) end

--- Reads what is new in `c`, for a character that stands at the origin of level-2.lua.
local function examine(c)
  local rail = c:near("Rail", 20)[1]
  assert(rail.kind == "spline" and rail.name == "rail" and rail.properties.speed == 9 and rail.id > 0)
  assert(rail.tags["Rail"] and rail:has_tag "Rail" and not rail.closed and rail.velocity:length() == 0)
  local place, direction = rail:at(1)
  near(rail.length + rail:along(place) + direction.x, 6)
  near(rail:closest(place):distance(rail.position) + rail.center.x + rail.forward:length(), 4)
  near(c.gravity, 19.62)
  near(c.own_up.y + c:to_world(c.up).y + c:from_world(c.up).y + c.stick:length(), 3)
  assert(c.contacts[1].thing == c.ground.thing and c.ground.thing.name == "floor" and c.contacts[1].normal.y == 1)
  assert(not c:raycast(c.eye, c.up * -5, { ignore = { "Surface.Ice", "Level" }, characters = true }))
  assert(c:sweep(c.up * -2, c.eye, { characters = false }).thing.name == "floor")
  c:set_scales("exam", { gravity = 0.5 }, 0.1)
  c:set_drift("exam", c.forward, 0.1)
  c:draw_line(c.position, c.eye, "red")
  c:draw_point(c.eye)
  c:draw_label(c.eye, "exam", 0x00ff00)
  c.vars.passed = c:request("Spring", { power = 3 })
end

rules.tags { "Level" }
rules.state "Exam" { duration = 0.1, enter = examine }
