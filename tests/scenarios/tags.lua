-- Tags, timers and volumes.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, equal = H.case, H.equal

local function standing(more, rate)
  local tags = 'rules.tags { "Status.Stunned.Hard", "Status.Wet", "Stat" }; '
  local world = H.world({ tick_rate = rate }, tags .. (more or ""))
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

case("a child satisfies its parent, never the reverse", function()
  local _, c = standing()
  c:add_tag "Status.Stunned"
  equal("parent", c:has_tag "Status", true)
  equal("child", c:has_tag "Status.Stunned.Hard", false)
  equal("a mere prefix", c:has_tag "Stat", false)
end)

case("tags can be matched as all, any, none or exact", function()
  local _, c = standing()
  c:add_tag "Status.Wet"
  equal("all", c:has_all("Status", "Body.Grounded"), true)
  equal("not all", c:has_all("Status", "Stat"), false)
  equal("any", c:has_any("Stat", "Status"), true)
  equal("not any", c:has_any("Stat", "Body.Airborne"), false)
  equal("none", c:has_none("Stat", "Body.Airborne"), true)
  equal("not none", c:has_none("Stat", "Status"), false)
  equal("exact", c:has_exact "Status.Wet", true)
  equal("not exact", c:has_exact "Status", false)
end)

case("tags are counted by source", function()
  local _, c = standing 'rules.state "Soak" { grants = { "Status.Wet" } }'
  assert(c:request "Soak")
  c:remove_tag "Status.Wet"
  equal("the host cannot take a state's", c:has_tag "Status.Wet", true)
  c:add_tag "Status.Wet"
  c:add_tag "Status.Wet"
  assert(c:cancel "Soak")
  c:remove_tag "Status.Wet"
  equal("one addition left", c:has_tag "Status.Wet", true)
  c:remove_tag "Status.Wet"
  equal("none left", c:has_tag "Status", false)
end)

case("the core's own tags follow the body", function()
  local world, c = standing()
  equal("at rest", table.concat(c:tags(), " "), "Body.Footing Body.Grounded")
  H.box(world, 1, 0, -5, 2, 3, 5)
  H.drive(world, c, 2, H.toward(0, { sprint = true }))
  equal("moving", c:has_all("Body.Moving", "Input.Move", "Button.sprint"), true)
  world:step(60)
  equal("against a wall", c:has_all("Input.Move", "Body.AtWall") and not c:has_tag "Body.Moving", true)
  H.drive(world, c, 2, { buttons = { jump = true } })
  equal("rising", c:has_tag "Body.Airborne" and c:has_none("Body.Falling", "Body.Footing", "Body.Grounded"), true)
  world:step(25)
  equal("falling", c:has_tag "Body.Falling", true)
end)

case("seconds round up to whole ticks", function()
  for _, trial in ipairs { { 60, 0.1, 6 }, { 60, 0.101, 7 }, { 30, 0.25, 8 }, { 144, 1e-9, 1 }, { 100, 0.07, 7 } } do
    local world, c = standing("", trial[1])
    c:add_tag("Status.Wet", trial[2])
    world:step(trial[3] - 1)
    equal("the last tick", c:has_tag "Status.Wet", true)
    world:step()
    equal("the one after", c:has_tag "Status.Wet", false)
  end
end)

case("a timed tag lasts for the longest of its additions, and for one character", function()
  local world, c = standing()
  local other = world:spawn { position = { 3, 0, 0 } }
  c:add_tag("Status.Wet", 1)
  c:add_tag("Status.Wet", 0.1)
  world:step(59)
  equal("held", c:has_tag "Status.Wet" and not other:has_tag "Status.Wet", true)
  c:add_tag "Status.Wet"
  world:step(10)
  equal("an untimed one outlasts it", c:has_tag "Status.Wet", true)
end)

case("timers fire once or repeat", function()
  local world, c = standing [[
    rules.timer "once" { fire = function(c) c:emit "once" end }
    rules.timer "again" { repeats = true, fire = function(c) c:emit "again" end }
    rules.state "Start" {
      enter = function(c) c:start_timer("once", 0.25); c:start_timer("again", 0.1) end,
      exit = function(c) c:stop_timer "again" end,
    }]]
  assert(c:request "Start")
  local fired = H.drive(world, c, 24).events.notify
  equal("order", H.names(fired), "again again once again again")
  equal("ticks", fired[3].tick - 40 .. " " .. fired[5].tick - 40, "15 24")
  assert(c:cancel "Start")
  equal("stopped", H.drive(world, c, 60).count.notify, 0)
end)

case("a full list of timers is refused", function()
  local _, c = standing()
  H.raises("the limit", function()
    for i = 1, 100 do c:set_speed_modifier("slow" .. i, 0.9) end
  end, "at most 11 timers")
end)

case("a volume grants its tags while the hull touches it", function()
  local world, c = standing()
  local puddle = world:add_volume { center = { 2, 0, 0 }, size = { 1, 1, 1 }, tags = { "Status.Wet" } }
  local run = H.drive(world, c, 30, H.toward(0))
  equal("entered", run.events.volume_entered[1].volume, puddle)
  equal("inside", c:has_tag "Status.Wet", true)
  equal("left", H.drive(world, c, 30, H.toward(0)).count.volume_exited, 1)
  equal("outside", c:has_tag "Status.Wet", false)
  c:teleport(2, 0, 0)
  equal("teleported in", c:has_tag "Status.Wet", true)
  puddle:remove()
  equal("removed", H.drive(world, c, 1).count.volume_exited, 1)
  equal("its tag", c:has_tag "Status.Wet", false)
end)

case("a volume that is crossed within one tick is noticed, and one that is teleported past is not", function()
  local world = H.world({ speed = 600 }, [[
    rules.tags { "Zone.Wire" }
    rules.state "Tripped" { auto = true, requires = { "Zone.Wire" } }]])
  H.floor(world)
  world:add_volume { center = { 5, 1, 0 }, size = { 0.01, 1, 1 }, tags = { "Zone.Wire" } }
  local c = H.stand(world, 0, 0, 0)
  local run = H.drive(world, c, 4, H.toward(0))
  equal("events", run.count.volume_entered .. " " .. run.count.volume_exited, "1 1")
  equal("the rules saw it", H.names(run.events.state_entered), "Tripped")
  c:teleport(0, 0, 0)
  equal("teleported past", H.drive(world, c, 2).count.volume_entered, 0)
end)

case("a volume's unknown tag or gait is refused", function()
  local world = standing()
  H.raises("tag", function() world:add_volume { tags = { "Status.Wett" } } end, '"Status.Wet"')
  H.raises("gait", function() world:add_volume { gait = "Sprnt" } end, '"Sprint"')
end)

H.finish()
