-- What a rule's own motion can do: read the stick and gravity, ride a collider, count as grounded, set the phase.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"

H.case("the stick is raw whatever the view, and gravity is the gait's with its scales", function()
  local world, c = R.world(R.probe [[near(c.stick, vec3(0.6, -0.8, 0)); near(c.gravity, 15)]]
    .. 'rules.gait "Run" { gravity = 30 } rules.state "Light" { auto = true, scales = { gravity = 0.5 } }')
  H.drive(world, c, 1, { move = { 3, -4 }, yaw = 2 })
  R.run(world, c)
end)

local CLING = [[
  rules.state "Cling" {
    facing = "state",
    motion = function(c)
      c:ride(assert(c:raycast(c.eye, c.forward)))
      c.velocity = c.up * c.stick.y
    end,
  }]]

local function clinging(rate, move)
  local world = H.world({ tick_rate = rate }, CLING)
  local wall = world:add_box { center = { 0, 0, 0 }, size = { 2, 40, 2 } }
  local c = world:spawn { position = { 0, 5, 1.35 } }
  assert(c:request "Cling")
  world:step()
  world:before_tick(function(tick) move(wall, (tick - 1) / rate) end)
  return world, c, wall
end

H.case_at_rates("a collider carries its rider toward, away and along, and passes its velocity on", function(rate)
  for _, speed in ipairs { 6, -6 } do
    local world, c = clinging(rate, function(wall, seconds) wall:move(2 * seconds, seconds, speed * seconds) end)
    H.drive(world, c, rate, { move = { 0, 1 } })
    R.events(world)
    H.near_all("position", { c:position() }, { 2, 7, 1.35 + speed }, 0.002)
    H.near_all("its own velocity", { c:velocity() }, { 0, 1, 0 }, 1e-4)
    c:cancel "Cling"
    H.drive(world, c, 1)
    H.near_all("on letting go", { c:velocity() }, { 2, 2 - 20 / rate, speed }, 1e-3)
  end
end)

H.case("a turning collider turns its rider, and one that is removed lets go", function()
  local world, c, wall = clinging(60, function(wall, seconds)
    wall:move(0, 0, 0, 0, math.sin(seconds * math.pi / 4), 0, math.cos(seconds * math.pi / 4))
  end)
  world:step(30)
  local save = world:save()
  world:step(30)
  H.near_all("position", { c:position() }, { 1.35, 5, 0 }, 0.002)
  H.near("facing", c:facing(), math.pi / 2, 1e-4)
  local hash = world:hash()
  assert(world:restore(save))
  world:step(30)
  H.equal("from a save", world:hash(), hash)
  world:before_tick(nil)
  wall:remove()
  world:step(2)
  H.equal("the state", c:has_tag "Cling", false)
end)

H.case("riding outside a motion is an error", function()
  H.contains("message", R.fails "c:ride(c.ground)", "only while a motion function")
end)

H.case("a state that is grounded gives footing in mid-air, and coyote time after", function()
  local world, c = R.world 'rules.state "Rail" { grounded = true, motion = function(c) c.velocity = c.right end }'
  c:teleport(0, 5, 0)
  world:step(10)
  assert(c:request "Rail")
  H.equal("at once", c:has_tag "Body.Grounded", true)
  H.equal("ticks in the air", H.drive(world, c, 30).airborne, 0)
  H.equal("falling", c:has_any("Body.Falling", "Body.Airborne"), false)
  c:cancel "Rail"
  H.equal("airborne again", c:has_tag "Body.Airborne", true)
  H.near("a late jump", H.drive(world, c, 40, { buttons = { jump = true } }).top - (5 - 10 / 36), 1.225, 0.01)
  H.contains("with no motion", H.refusal(H.reference() .. 'rules.state "X" { grounded = true }'), "must have a motion")
end)

H.case("a rule sets the clip's phase, which wraps round, on the ground too", function()
  local world, c = R.world [[
    rules.chooser "animation" { { name = "Any", clip = "crawl" } }
    rules.state "Crawl" {
      enter = function(c) c.phase = 0 end,
      motion = function(c, dt) c.velocity, c.phase = c.forward, c.phase + dt end,
    }]]
  assert(c:request "Crawl")
  world:step(75)
  H.near("phase", select(2, c:animation()), 0.25, 1e-4)
end)

H.finish()
