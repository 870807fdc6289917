-- NEVER EDIT: rule functions, as written for lope 0.1.
local rules = require "lope.rules"
local vec3 = rules.vec3

local function near(a, b) assert(math.abs(a - b) < 1e-3, ("%g is not %g"):format(a, b)) end
local function same(a, b) near(a:distance(b), 0) end

local function use_vectors()
  local v, x, y = vec3(3, 4, 0), vec3(1, 0, 0), vec3(0, 1, 0)
  assert(vec3(v:unpack()) == v and v.x == 3 and v.y == 4 and v.z == 0)
  near(v:length() + v:length_squared() + v:dot(x), 33)
  near(x:angle(y) + x:yaw() + x:pitch(), 0)
  same(x:cross(y), vec3(0, 0, 1))
  same(v:normalized() + v:with_length(10) - v:clamped(1), v * 2)
  same(v:with_x(0):with_y(0):with_z(2) / 2, -x:rotated(math.pi / 2))
  same(v:lerp(v:flat(), 0.5), v:move_toward(x * 3, 2))
  same(v:project(x) - v:slide(x), v:reflect(y))
end

local function read_body(c)
  same(c.forward:cross(c.up), c.right)
  same(c.eye - c.position, c.up * 1.6)
  same(c.velocity + c.wish + c:walk_velocity(), vec3(0, 0, 0))
  near(c.facing + c.yaw + c.pitch + c.speed + c.immersion + c.aim.y, 0)
  near(c.height + c.radius, 2.1)
  assert(c.gait == "Run" and c.gait_speed >= 0 and not c.wall and c.ground.tags["Surface"])
end

local function ask_world(c)
  local floor = c:raycast(c.eye, -c.up * 2)
  near(floor.distance, 1.6)
  same(floor.position + floor.normal + floor.velocity, c.ground.position + c.ground.normal + c.ground.velocity)
  assert(floor.collider == c.ground.collider and floor.tags[1] == "Surface.Stone")
  assert(c:sweep(-c.up * 2, c.position + c.up).feet and c:fits(c.position) and not c:fits(c.position - c.up))
  assert(not c:probe_ledge() and not c:trace_water(c.eye, c.position))
  assert(c:choose("landing", { speed = 10 }).clip == "roll" and #c:path_lengths { c.position } == 1)
  near(c:path_length(c.position) or 0, 0)
  near(c:move(c.right * 0.5):length(), 0.5)
  c.vars.hook = floor
end

local function act(c)
  c:add_tag("Status.Stunned", 1)
  assert(c:has_tag "Status" and not c:why "Cast")
  c:remove_tag "Status.Stunned"
  assert(c:request "Crawl" and c:time_in "Crawl" and c:cancel "Crawl")
  c:set_stat("mana", c:stat "mana" - 1)
  assert(c:stat_max "mana" == 50 and not c:exhausted "mana" and c:why_gait())
  c:set_gait_override(nil)
  c:set_speed_modifier("calm", 1)
  c:start_timer("spare", 1)
  near(c:timer "spare", 1)
  c:stop_timer "spare"
  c:start_timer("luck", 0.1)
  c.velocity, c.facing, c.wish = c.velocity, c.forward, c.wish
  c:jump(1)
end

-- A host requests this for a character that stands at yaw 0 on Surface.Stone. A failure is a script_error.
rules.state "Exam" {
  duration = 0.05,
  enter = function(c)
    use_vectors()
    read_body(c)
    ask_world(c)
    act(c)
  end,
}
rules.timer "luck" { fire = function(c) c.vars.lucky = true end, repeats = false }

rules.state "Rise" { motion = function(c, dt) c.velocity = c.up * (dt > 0 and 2 or 0) end }
rules.sensor "altitude" {
  requires = { "Body.Airborne" }, every = 0.1, grants = { "High" }, sense = function(c) return c.position.y > 1 end,
}
rules.modifier "roots" {
  requires = { "Status.Rooted" },
  before_select = function(c) c.wish = vec3(0, 0, 0) end,
  after_move = function(c) c.vars.home = c.position end,
}
