-- The tick: its rate, its phases, and what it publishes.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local lope = require "lope"

local function standing(changes, more)
  local world = H.world(changes, more)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

case("tick rates from 10 to 250, and no other", function()
  equal("default", assert(lope.new_world { rules = "base" }):tick_rate(), 60)
  for _, rate in ipairs { 10, 250 } do
    equal("rate", assert(lope.new_world { rules = "base", tick_rate = rate }):tick_rate(), rate)
  end
  for _, rate in ipairs { 0, 9, 251 } do
    local world, problem = lope.new_world { rules = "base", tick_rate = rate }
    equal("world", world, nil)
    H.contains("message", problem, "tick_rate", "10", "250")
  end
end)

case("the frame rate never changes the result", function()
  local function run(frames)
    local world, c = standing()
    c:command { move = { 0.3, 1 }, yaw = 1, buttons = { jump = true } }
    for _ = 1, frames do world:update(0.5 / frames) end
    equal("ticks at " .. frames .. " frames", world:tick(), 70)
    return { c:position() }
  end
  for _, frames in ipairs { 2, 7, 15, 72, 500 } do H.near_all("position", run(frames), run(30), 0) end
end)

case("a stall runs a bounded number of ticks, and is then forgotten", function()
  local world = standing()
  equal("after an hour", world:update(3600), 15)
  equal("the next frame", world:update(1 / 60), 1)
end)

case("the phases run in order", function()
  local world, c = standing({}, [[
    local function mark(name) return function(c) c:emit(name, { x = c.position.x }) end end
    rules.sensor "look" { requires = { "Button.go" }, sense = mark "sense" }
    rules.modifier "watch" { requires = { "Button.go" }, before_select = mark "before", after_move = mark "after" }
    rules.button "go" { hold = { "Going" } }
    rules.state "Going" {
      enter = mark "select",
      motion = function(c) c:emit "simulate"; c.velocity = rules.vec3(6, 0, 0) end,
    }]])
  local marks = H.drive(world, c, 1, { buttons = { go = true } }).events.notify
  equal("order", H.names(marks), "sense before select simulate after")
  near("before the move", marks[3].x, 0, 0)
  near("after the move", marks[5].x, 0.1, 1e-6)
end)

H.case_at_rates("a sensor runs as often as it asks, and grants while it answers yes", function(rate)
  local world, c = standing({ tick_rate = rate }, [[
    rules.vars { runs = 0 }
    rules.tags { "Alert" }
    rules.sensor "far" { requires = { "Alert" }, every = 0.5, grants = { "Far" },
      sense = function(c) c.vars.runs = c.vars.runs + 1; return c.position.x > 1 end }]])
  c:add_tag "Alert"
  H.drive(world, c, 2 * rate, H.toward(0))
  equal("runs", c:var "runs", 4)
  equal("granted", c:has_tag "Far", true)
  c:remove_tag "Alert"
  world:step()
  equal("without its requires", c:has_tag "Far", false)
end)

H.case_at_rates("a sensor that runs after the move as well has its tag right on the tick of a landing", function(rate)
  local world, c = standing({ tick_rate = rate }, [[
    local function grounded(c) return c.ground ~= nil end
    rules.sensor "early" { sense = grounded, grants = { "Early" } }
    rules.sensor "late" { sense = grounded, grants = { "Late" }, after_move = true }
    rules.sensor "slow" { requires = { "Body.Grounded" }, sense = grounded, grants = { "Slow" },
      every = 5, after_move = true }
    rules.state "Falling" { ends_on = { "Late" } }]])
  c:teleport(0, 1, 0)
  world:step()
  assert(c:request "Falling")
  repeat world:step() until c:grounded()
  for tag, held in pairs { Early = false, Late = true, Slow = true, Falling = false } do
    equal(tag, c:has_tag(tag), held)
  end
end)

H.case_at_rates("a sensor runs after the move only in the ticks in which it is due", function(rate)
  local world, c = standing({ tick_rate = rate }, [[
    rules.vars { runs = 0 }
    rules.tags { "Alert" }
    rules.sensor "far" { requires = { "Alert" }, every = 0.5, after_move = true,
      sense = function(c) c.vars.runs = c.vars.runs + 1 end }]])
  c:add_tag "Alert"
  world:step(2 * rate)
  equal("runs", c:var "runs", 8)
end)

case("a sensor's after_move is true or false, and not a function as a modifier's is", function()
  H.contains("the refusal", H.refusal 'rules.sensor "s" { sense = print, after_move = function() end }',
    'sensor "s"', "after_move", "true or false")
end)

case("the position is the feet, and heading is apart from movement", function()
  local world, c = standing()
  local run = H.drive(world, c, 60, { move = { 1, 0 }, yaw = math.pi / 2 })
  H.near_all("right of a view along -X", { run.x, run.y, run.z }, { 0, 0, -4 }, 1e-4)
  near("facing", c:facing(), math.pi / 2, 1e-6)
  near("a stick longer than 1", H.drive(world, c, 60, { move = { 3, 4 } }).across, 4, 1e-4)
  near("half a stick", H.drive(world, c, 60, { move = { 0, 0.5 } }).across, 2, 1e-4)
end)

case("the snapshot holds what the last tick published", function()
  local world = H.world()
  local ice = world:add_box { center = { 0, -1, 0 }, size = { 20, 2, 20 }, tags = { "Surface.Ice" } }
  local c = H.stand(world, 0, 0, 0)
  H.drive(world, c, 30, H.toward(0, { crouch = true }))
  local seen = c:snapshot()
  H.near_all("velocity", seen.velocity, { 2, 0, 0 }, 1e-5)
  H.near_all("normal", seen.ground_normal, { 0, 1, 0 }, 1e-6)
  equal("ground", c:ground(), ice)
  equal("its tags", seen.ground_tags[1], "Surface.Ice")
  equal("the rest", ("%s %s %s"):format(seen.motion, seen.gait, seen.crouched), "walk Crouch true")
  near("planar speed", seen.planar_speed, 2, 1e-5)
end)

case("the render position blends between ticks, but not across a teleport", function()
  local world, c = standing()
  c:command(H.toward(0))
  world:update(1.25 / 60)
  near("a quarter into the tick", (c:render_position()), 0.25 * 4 / 60, 1e-6)
  c:teleport(20, 0, 0)
  near("after a teleport", (c:render_position()), 20, 0)
  world:update(1 / 60)
  near("a tick later", (c:render_position()), 20 + 0.25 * 4 / 60, 1e-6)

  world = H.world_from(H.reference(), { interpolate = false })
  c = world:spawn { position = { 0, 0, 0 } }
  world:update(1.25 / 60)
  H.near_all("turned off", { c:render_position() }, { c:position() }, 0)
end)

local function yaw_of(x, y, z, w)
  H.near_all("a turn about the upright", { x, z, y * y + w * w }, { 0, 0, 1 }, 1e-12)
  return 2 * math.atan(y, w) % (2 * math.pi)
end

case("the render rotation and eye height blend between ticks, the short way round", function()
  local world, c = standing()
  H.drive(world, c, 1, { yaw = 3 })
  c:command { yaw = -3, buttons = { crouch = true } }
  world:update(1.25 / 60)
  near("rotation", yaw_of(c:rotation()), 2 * math.pi - 3, 1e-6)
  near("a quarter into the turn", yaw_of(c:render_rotation()), 3 + (2 * math.pi - 6) / 4, 1e-6)
  near("a quarter into the eye's fall", c:render_eye_height(), 1.6 - 0.6 / 9 / 4, 1e-5)
  local seen = c:snapshot()
  local lists = world:snapshot_all({ c }, { rotation_y = {}, render_rotation_w = {}, render_eye_height = {} })
  H.near_all("in the snapshot", seen.render_rotation, { c:render_rotation() }, 0)
  H.near_all("in a batch", { lists.rotation_y[1], lists.render_rotation_w[1], lists.render_eye_height[1] },
    { seen.rotation[2], seen.render_rotation[4], seen.render_eye_height }, 1e-6)
  c:set_facing(1)
  near("after set_facing", yaw_of(c:render_rotation()), 1, 1e-6)
end)

case("the rotation is the facing's, all the way round", function()
  local _, c = standing()
  for yaw = -3.14, 3.14, 0.157 do
    c:set_facing(yaw)
    H.near_all("at " .. yaw, { c:rotation() }, { 0, math.sin(c:facing() / 2), 0, math.cos(c:facing() / 2) }, 1e-9)
  end
end)

case("no rotation or eye height is blended across a teleport, or when that is turned off", function()
  local function is_unblended(c)
    H.near_all("rotation", { c:render_rotation() }, { c:rotation() }, 0)
    equal("eye height", c:render_eye_height(), c:eye_height())
  end
  local function turning(options)
    local world = H.world_from(H.reference(), options)
    local c = world:spawn {}
    c:command { yaw = 2, buttons = { crouch = true } }
    world:update(1.25 / 60)
    return c
  end
  is_unblended(turning({ interpolate = false }))
  local c = turning()
  c:teleport(5, 0, 0)
  is_unblended(c)
end)

case("the eye follows the hull over 0.15 s, and the hull changes at once", function()
  local world, c = standing()
  near("standing", c:eye_height(), 1.6, 1e-6)
  H.drive(world, c, 1, { buttons = { crouch = true } })
  near("hull", c:height(), 1.2, 1e-6)
  near("after one of nine ticks", c:eye_height(), 1.6 - 0.6 / 9, 1e-4)
  world:step(8)
  near("crouched", c:eye_height(), 1, 1e-6)
  H.drive(world, c, 9)
  near("standing again", c:eye_height(), 1.6, 1e-6)
end)

case("the eye smooths a step, and not a slope", function()
  for _, direction in ipairs { 0, 180 } do
    local world = H.world { speed = 7 }
    H.floor(world)
    H.box(world, 0, 0, -5, 10, 0.3, 5)
    local c = direction == 0 and H.stand(world, -1, 0, 0) or H.stand(world, 1, 0.3, 0)
    local function eye() return select(2, c:position()) + c:eye_height() end
    local last, sign, steps = eye(), direction == 0 and 1 or -1, 0
    for _ = 1, 40 do
      steps = steps + H.drive(world, c, 1, H.toward(direction)).count.stepped
      within("the eye's move in a tick", sign * (eye() - last), -1e-4, 0.06)
      last = eye()
    end
    equal("stepped events", steps, 1)
    near("settled", c:eye_height(), 1.6, 1e-5)
  end
  local world = H.world()
  H.ramp(world, -10, -5, 10, 5)
  local c = H.stand(world, 0, 0.1, 0)
  H.drive(world, c, 30, H.toward(0))
  near("on a slope", c:eye_height(), 1.6, 1e-5)
end)

case("facing follows the view, the movement, or only states", function()
  local world, c = standing { facing = "movement" }
  H.drive(world, c, 5, { move = { -1, 0 }, yaw = 0 })
  near("five ticks at 720 degrees a second", math.deg(c:facing()), 60, 1e-3)
  world:step(10)
  near("turned left", math.deg(c:facing()), 90, 1e-3)
  H.drive(world, c, 10, { yaw = -2 })
  near("no input, no turn", math.deg(c:facing()), 90, 1e-3)

  world, c = standing({ facing = "state" }, 'rules.state "Turn" { enter = function(c) c.facing = 1 end }')
  H.drive(world, c, 10, { move = { 1, 0 }, yaw = 2 })
  near("neither view nor movement", c:facing(), 0, 0)
  assert(c:request "Turn")
  world:step(10)
  near("a state", c:facing(), 1, 1e-6)
end)

case("the initial state starts once, when its gate allows", function()
  local world = H.world({ initial_state = "Ready" }, 'rules.state "Ready" { requires = { "Body.Grounded" } }')
  H.floor(world)
  local c = world:spawn { position = { 0, 1, 0 } }
  equal("in the air", c:has_tag "Ready", false)
  world:step(30)
  equal("landed", c:has_tag "Ready", true)
  assert(c:cancel "Ready")
  world:step(5)
  equal("cancelled", c:has_tag "Ready", false)
end)

case("ban tags hold facing and gait speed", function()
  local world, c = standing({}, [[
    rules.tags { "Lock.Turn", "Lock.Speed" }
    rules.motor { rotation_ban_tags = { "Lock.Turn" }, speed_ban_tags = { "Lock.Speed" } }]])
  c:add_tag "Lock.Turn"
  c:add_tag "Lock.Speed"
  H.drive(world, c, 120, { move = { 0, 1 }, yaw = 1, buttons = { sprint = true } })
  near("facing", c:facing(), 0, 0)
  near("speed", c:planar_speed(), 4, 1e-4)
  c:remove_tag "Lock.Turn"
  c:remove_tag "Lock.Speed"
  world:step(30)
  near("facing afterwards", c:facing(), 1, 1e-6)
  near("speed afterwards", c:planar_speed(), 7, 1e-4)
end)

case("footsteps alternate, one for each stride", function()
  local world, c = standing { stride = 1 }
  equal("steps in 4.2 m", H.names(H.drive(world, c, 63, H.toward(0)).events.footstep), "left right left right")
end)

case("a disabled character stands still, timers and all", function()
  local world, c = standing({}, 'rules.tags { "Dizzy" }')
  c:add_tag("Dizzy", 0.1)
  c:set_enabled(false)
  c:teleport(0, 5, 0)
  near("path", H.drive(world, c, 60, H.toward(0)).path, 0, 0)
  equal("timed tag", c:has_tag "Dizzy", true)
  c:set_enabled(true)
  near("enabled again", H.drive(world, c, 60).y, 0, 1e-4)
end)

case("an overflow of events is reported, and an error still gets through", function()
  local world, c = standing({}, [[
    rules.state "Chatty" { motion = function(c) for _ = 1, 100 do c:emit "word" end end }
    rules.state "Broken" { enter = function() error "late" end }]])
  assert(c:request "Chatty")
  world:step(1000)
  c:request "Broken"
  local events = H.events(world)
  equal("overflows", #events.overflow, 1)
  equal("all accounted for", #events.notify + #events.state_entered + #events.state_exited + events.overflow[1].dropped,
    100 * 1000 + 3)
  H.contains("error", events.script_error[1].message, "late")
end)

case("plain running calls no Lua", function()
  for _, pack in ipairs { "base", "action_rpg" } do
    local world = assert(lope.new_world { rules = pack })
    H.floor(world)
    local c = H.stand(world, 0, 0, 0)
    local run = H.drive(world, c, 600, function(tick) return H.toward(tick, { sprint = tick > 300 }) end)
    within("distance", run.path, 40, 70)
    equal("calls under " .. pack, world:counters().rule_calls, 0)
  end
end)

case("the hull's sizes come back as the numbers that the pack gave", function()
  local world, c = standing()
  equal("radius", c:radius(), 0.3)
  equal("height", c:height(), 1.8)
  equal("eye height", c:eye_height(), 1.6)
  H.drive(world, c, 30, { buttons = { crouch = true } })
  equal("crouched", c:height(), 1.2)
  equal("crouched eye", c:eye_height(), 1)
end)

H.finish()
