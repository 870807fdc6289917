-- Choosing gaits, their queue, their tags and overrides.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, equal = H.case, H.near, H.equal

-- Stroll takes a whole second to reach its speed.
local function standing(more)
  local world = H.world_from([[
    rules.tags { "Fast", "Faster", "Tired" }
    rules.gait "Stroll" { speed = 2, acceleration = 2, grants = { "Event.Stroll" } }
    rules.gait "Trot" { speed = 4, requires = { "Fast" }, priority = 1, grants = { "Event.Trot" } }
    rules.gait "Gallop" { speed = 8, requires = { "Faster" }, forbids = { "Tired" }, priority = 2 }
  ]] .. (more or ""))
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

local function ticks_until(world, c, done)
  for tick = 1, 600 do
    H.drive(world, c, 1, H.toward(270))
    if done() then return tick end
  end
end

case("tags, then priority, then name choose one gait", function()
  local world, c = standing 'rules.gait "Amble" { speed = 3, requires = { "Fast" }, priority = 1 }'
  equal("no tags", c:gait(), "Stroll")
  for _, step in ipairs { { "Fast", "Amble" }, { "Faster", "Gallop" }, { "Tired", "Amble" } } do
    c:add_tag(step[1])
    equal("the event", H.names(H.drive(world, c, 2).events.gait_changed), step[2])
    equal("with " .. step[1], c:gait(), step[2])
  end
  H.contains("why", c:why_gait(), "Amble is in force", 'Gallop: forbids "Tired"', "Trot: its priority (1) loses")
end)

case("a new gait waits until the current one is within 2% of its speed", function()
  local world, c = standing()
  H.drive(world, c, 10, H.toward(270))
  c:add_tag "Fast"
  H.drive(world, c, 10, H.toward(270))
  equal("queued", c:gait() .. " " .. c:queued_gait(), "Stroll Trot")
  H.contains("why", c:why_gait(), "blending in", "Trot: queued")
  c:add_tag "Faster"
  -- 1.96 m/s takes 59 ticks, and the next one switches.
  equal("replaced in the queue", ticks_until(world, c, function() return c:gait() ~= "Stroll" end), 40)
  equal("gait", c:gait(), "Gallop")
end)

case("what it asks for includes the stick, and is 0 with no input", function()
  local world, c = standing()
  H.drive(world, c, 30, { move = { 0, 0.5 } })
  c:add_tag "Fast"
  world:step()
  equal("at half stick", c:gait(), "Trot")
  H.drive(world, c, 30, { move = { 0, 1 } })
  c:remove_tag "Fast"
  H.drive(world, c, 5)
  equal("braking", c:gait(), "Trot")
  world:step(3)
  equal("stopped", c:gait(), "Stroll")
end)

case("a wall blocks the queue for max_wait at most", function()
  for wait, more in pairs { [90] = "", [30] = 'rules.gait "Trot" { max_wait = 0.5 }' } do
    local world, c = standing(more)
    H.box(world, -5, 0, -1, 5, 3, -0.31)
    c:add_tag "Fast"
    equal("ticks", ticks_until(world, c, function() return c:gait() == "Trot" end), wait + 1)
  end
end)

case('switch = "now", a choice taken back, and the cooldown', function()
  local world, c = standing 'rules.gait "Gallop" { switch = "now" }'
  c:add_tag("Fast", 0.1)
  equal("taken back", H.drive(world, c, 20, H.toward(0)).count.gait_changed, 0)
  equal("queue", c:queued_gait(), nil)
  c:add_tag "Faster"
  world:step()
  equal("now", c:gait(), "Gallop")

  world, c = standing "rules.motor { gait_cooldown = 0.5 }"
  c:add_tag "Fast"
  world:step()
  c:add_tag "Faster"
  world:step(29)
  equal("cooling", c:gait(), "Trot")
  world:step()
  equal("cooled", c:gait(), "Gallop")
end)

case("a gait's tags come with its speed, and go with a stop or a change", function()
  local world, c = standing()
  equal("at rest", c:has_tag "Event", false)
  equal("ticks to the tag", ticks_until(world, c, function() return c:has_tag "Event.Stroll" end), 59)
  c:add_tag "Fast"
  world:step()
  equal("just changed", c:has_tag "Event", false)
  world:step(3)
  equal("at the new speed", c:has_tag "Event.Trot", true)
  H.drive(world, c, 6)
  equal("stopped", c:has_tag "Event", false)
  local _, _, z = c:position()
  H.box(world, -5, 0, z - 1, 5, 3, z - 0.31)
  equal("against a wall", ticks_until(world, c, function() return c:has_tag "Event" end), nil)
end)

case("speed by direction against facing", function()
  local world, c = standing 'rules.gait "Stroll" { speed = 5, strafe_speed = 3, back_speed = 2, acceleration = 100 }'
  for degrees, speed in pairs { [0] = 5, [45] = 4, [90] = 3, [-90] = 3, [135] = 2.5, [180] = 2 } do
    H.drive(world, c, 30, { move = { math.sin(math.rad(degrees)), math.cos(math.rad(degrees)) }, yaw = 2.5 })
    near("at " .. degrees, c:planar_speed(), speed, 1e-4)
  end
end)

case("an override applies at once and holds, and the host's outranks a volume's", function()
  local world, c = standing 'rules.state "Bolt" { enter = function(c) c:set_gait_override "Gallop" end }'
  H.drive(world, c, 5, H.toward(0))
  local mud = world:add_volume { size = { 100, 1, 100 }, gait = "Trot" }
  world:step()
  equal("a volume", c:gait(), "Trot")
  c:add_tag "Faster"
  world:step(100)
  equal("against input", c:gait(), "Trot")
  H.contains("why", c:why_gait(), "from a volume")
  c:set_gait_override "Stroll"
  equal("the host", c:gait(), "Stroll")
  assert(c:request "Bolt")
  equal("a rule", c:gait(), "Gallop")
  c:set_gait_override(nil)
  equal("cleared", c:gait(), "Trot")
  mud:remove()
  world:step(30)
  equal("free again", c:gait(), "Gallop")
end)

case("the gaits example walks, jogs and is slowed by its trigger box", function()
  local world = assert(require("lope").new_world { rules = "examples/gaits" })
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  local function seen()
    local input = c:has_tag "Input.Movement.Walk" and "walk" or c:has_tag "Input.Movement.Jog" and "jog" or "none"
    return ("%s %.1f %s"):format(input, c:planar_speed(), c:has_tag "Event.Movement.Jog")
  end
  equal("at rest", seen(), "none 0.0 false")
  H.drive(world, c, 60, H.toward(0))
  equal("walking", seen(), "walk 1.5 false")
  H.drive(world, c, 60, H.toward(0, { jog = true }))
  equal("jogging", seen(), "jog 3.0 true")
  H.drive(world, c, 60, H.toward(0))
  equal("walking again", seen(), "walk 1.5 false")

  local demo = H.tool("run", "examples/gaits/demo.lua")
  equal("status", demo.status, 0)
  H.contains("timeline", demo.out, "Input.Movement.Jog", "Trudge", "camera pulls back", "camera comes in")
end)

H.finish()
