-- The gate, the ends of states, buttons and stats.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, within, equal = H.case, H.near, H.within, H.equal

local function standing(more, rate)
  local world = H.world({ tick_rate = rate }, [[
    rules.tags { "Key", "Status.Stunned" }
    rules.stat "mana" { max = 50 }
    rules.vars { n = 0 }
  ]] .. more)
  H.floor(world)
  return world, H.stand(world, 0, 0, 0)
end

local function states(c) return table.concat(c:states(), " ") end
local function refusal(c, state)
  local started, reason = c:request(state)
  equal("started", started, false)
  return reason
end

case("a refusal lists every failed clause in order, with the source of a blocking tag", function()
  local world, c = standing [[
    rules.state "Cast" { requires = { "Key" }, forbids = { "Status" }, cooldown = 1,
      checks = { b_second = function(c) return c.vars.n == 0 end,
                 a_first = function(c) return c.vars.n == 0, "n is " .. c.vars.n end } }]]
  c:add_tag "Key"
  assert(c:request "Cast")
  H.contains("twice", refusal(c, "Cast"), "already active")
  assert(c:cancel "Cast")
  c:remove_tag "Key"
  c:add_tag("Status.Stunned", 0.9)
  c:set_var("n", 3)
  world:step(30)
  local expected = 'Cast refused: requires "Key" (missing); '
    .. 'forbids "Status" (has Status.Stunned, from the host, 0.4 s left); cooldown (0.5 s left); '
    .. "a_first failed (n is 3); b_second failed"
  equal("request", refusal(c, "Cast"), expected)
  equal("why", select(2, c:why "Cast"), expected)
end)

case("a blocking tag's source may be a state, a volume or a rule", function()
  local world, c = standing [[
    rules.state "Cast" { forbids = { "Status" } }
    rules.state "Daze" { grants = { "Status.Stunned" }, enter = function(c) c:add_tag "Status.Stunned" end }]]
  world:add_volume { tags = { "Status.Stunned" } }
  world:step()
  assert(c:request "Daze")
  H.contains("reason", refusal(c, "Cast"), "from a rule", "from the state Daze", "from a volume")
end)

case("a refusal and a question change nothing, whatever the checks wrote", function()
  local world, c = standing [[
    local function meddle(c)
      c.vars.n, c.velocity = c.vars.n + 1, rules.vec3(0, 9, 0)
      c:emit "meddled"
      c:request "Other"
      return c:has_tag "Key"
    end
    rules.state "Other" {}
    rules.state "Cast" { checks = { meddle = meddle }, cost = { mana = 5 } }]]
  refusal(c, "Cast")
  c:add_tag "Key"
  equal("why", c:why "Cast", true)
  equal("traces", ("%g %g %s %d"):format(c:var "n", c:stat "mana", states(c), #world:events()), "0 50  0")
  equal("grounded", c:grounded(), true)
  assert(c:request "Cast")
  equal("kept on success", c:var "n" .. " " .. states(c), "1 Cast Other")
end)

case("a check that counts on the clauses before it reports no error without them", function()
  local world, c = standing [[
    rules.state "Kick" { requires = { "Body.AtWall" }, checks = { ahead = function(c) return c.wall.z > 0 end } }]]
  H.contains("reason", refusal(c, "Kick"), "Body.AtWall", "ahead failed")
  equal("errors", #H.events(world).script_error, 0)
end)

case("cancels, cost, enter, grants, cancels_after", function()
  local world, c = standing [[
    local function mark(name)
      return function(c) c:emit(name, { mana = c:stat "mana", glow = c:has_tag "Glow" }) end
    end
    rules.state "Old.A" { exit = mark "cancels" }
    rules.state "Later" { exit = mark "cancels_after" }
    rules.state "Cast" { cancels = { "Old" }, cost = { mana = 20 }, enter = mark "enter", grants = { "Glow" },
      cancels_after = { "Later" } }]]
  assert(c:request "Old.A" and c:request "Later" and c:request "Cast")
  local seen = {}
  for i, event in ipairs(H.events(world).notify) do
    seen[i] = ("%s %g %s"):format(event.name, event.mana, event.glow)
  end
  equal("order", table.concat(seen, ", "), "cancels 50 false, enter 30 false, cancels_after 30 true")
  equal("states", states(c), "Cast")
end)

case("buttons and rules meet the same gate as the host", function()
  local world, c = standing [[
    rules.state "Cast" { requires = { "Key" } }
    rules.state "Ask" { duration = 0.01, enter = function(c) c:request "Cast" end }
    rules.button "cast" { press = { "Cast" } }]]
  c:report_refusals(true)
  assert(c:request "Ask")
  local refused = H.drive(world, c, 2, { buttons = { cast = true } }).events.refused
  equal("states", states(c), "")
  equal("report", #refused .. " " .. refused[1].name .. " " .. refused[1].message, "1 cast " .. refusal(c, "Cast"))
  c:add_tag "Key"
  assert(c:request "Ask")
  equal("with the key", states(c), "Ask Cast")
end)

H.case_at_rates("duration, then next, then the cooldown", function(rate)
  local world, c = standing([[
    rules.state "Cast" { duration = 0.5, cooldown = 1, next = "Recover" }
    rules.state "Recover" { forbids = { "Cast" } }]], rate)
  assert(c:request "Cast")
  world:step(rate // 2 - 1)
  equal("its last tick", states(c), "Cast")
  world:step()
  equal("then", states(c), "Recover")
  world:step(rate - 1)
  equal("cooling", (c:why "Cast"), false)
  world:step()
  equal("cooled", c:why "Cast", true)
end)

case("ends_on, ends_when_empty, release and cancel each lead to next", function()
  local ends = {
    function(c) c:add_tag "Status.Stunned" end,
    function(c) c:set_stat("mana", 0) end,
    function(c) c:command {} end,
    function(c) assert(c:cancel "Cast") end,
  }
  for i, finish in ipairs(ends) do
    local world, c = standing [[
      rules.state "Cast" { ends_on = { "Status" }, ends_when_empty = "mana", next = "After", forbids = { "After" } }
      rules.state "After" {}
      rules.button "cast" { hold = { "Cast" } }]]
    H.drive(world, c, 5, { buttons = { cast = true } })
    equal("before", states(c), "Cast")
    finish(c)
    world:step()
    equal("after end " .. i, states(c), "After")
  end
end)

case("automatic and held states follow their conditions, and requested ones do not", function()
  local world, c = standing [[
    rules.state "Auto" { auto = true, requires = { "Held" } }
    rules.state "Held" { requires = { "Key" }, forbids = { "Status" } }
    rules.state "Once" { requires = { "Key" } }
    rules.button "hold" { hold = { "Held" } }]]
  H.drive(world, c, 5, { buttons = { hold = true } })
  equal("without the key", states(c), "")
  c:add_tag "Key"
  assert(c:request "Once")
  world:step()
  equal("all in one tick", states(c), "Auto Held Once")
  c:add_tag("Status.Stunned", 0.1)
  world:step()
  equal("stunned", states(c), "Once")
  world:step(6)
  equal("recovered", states(c), "Auto Held Once")
  c:remove_tag "Key"
  world:step()
  equal("key gone", states(c), "Once")
end)

case("a state does not flicker on its own tags, its ends_on or its empty stat", function()
  local world, c = standing [[
    rules.state "Skill.A" { auto = true, requires = { "Key" }, forbids = { "Skill" } }
    rules.state "Air" { auto = true, ends_on = { "Body.Grounded" } }
    rules.state "Burn" { auto = true, requires = { "Key" }, drain = { mana = 100 }, ends_when_empty = "mana" }]]
  c:add_tag "Key"
  local run = H.drive(world, c, 120)
  equal("entered", H.names(run.events.state_entered), "Burn Skill.A")
  equal("ended", H.names(run.events.state_exited), "Burn")
end)

case("follow-ups and requests that go round in a circle come to an end", function()
  local world, c = standing [[
    rules.state "A" { next = "B", enter = function(c) c:cancel "A" end }
    rules.state "B" { next = "A", enter = function(c) c:cancel "B" end }
    rules.state "C" { auto = true, requires = { "Key" }, cancels = { "D" } }
    rules.state "D" { auto = true, requires = { "Key" }, cancels = { "C" } }]]
  c:request "A"
  within("entries", #H.events(world).state_entered, 2, 1 + 256) -- the request, and a follow-up for each possible state
  equal("states", states(c), "")
  c:add_tag "Key"
  within("entries in a tick", H.drive(world, c, 1).count.state_entered, 1, 2)
end)

case("a suspended state stays applied, without its tags", function()
  local world, c = standing [[
    rules.state "Aura" { grants = { "Glow" }, suspended_by = { "Mute" }, drain = { mana = 10 } }
    rules.state "Mute" { suspended_by = { "Status" } }]]
  assert(c:request "Aura" and c:request "Mute")
  equal("tags", c:has_any("Aura", "Glow"), false)
  equal("ends", H.drive(world, c, 60).count.state_exited, 0)
  near("still draining", c:stat "mana", 40, 1e-9)
  c:add_tag "Status.Stunned"
  equal("its suspender suspended", c:has_all("Aura", "Glow") and not c:has_tag "Mute", true)
  c:remove_tag "Status.Stunned"
  assert(c:cancel "Mute")
  equal("returned", c:has_all("Aura", "Glow"), true)
end)

case("a press starts the first state that may, and a hold all of them", function()
  local world, c = standing [[
    rules.state "Z" { requires = { "Key" } }
    rules.state "Y" {}
    rules.state "X" {}
    rules.button "try" { press = { "Z", "Y", "X" } }
    rules.button "all" { hold = { "Z", "Y", "X" } }
    rules.button "also" { hold = { "X" } }]]
  H.drive(world, c, 5, { buttons = { try = true } })
  H.drive(world, c, 5)
  equal("pressed and released", states(c), "Y")
  assert(c:cancel "Y")
  H.drive(world, c, 1, { buttons = { all = true, also = true } })
  equal("held", states(c), "X Y")
  equal("ends while another button holds it", H.drive(world, c, 1, { buttons = { all = true } }).count.state_exited, 0)
  H.drive(world, c, 1)
  equal("released", states(c), "")
end)

case("the highest priority moves the body, then the first by name", function()
  local world, c = standing [[
    for name, priority in pairs { A = 1, B = 2, C = 2 } do
      local velocity = rules.vec3(name:byte() - 64, 0, 0)
      rules.state(name) { priority = priority, motion = function(c) c.velocity = velocity end }
    end]]
  assert(c:request "C" and c:request "B" and c:request "A")
  for _, step in ipairs { { "B", 2 }, { "C", 3 }, { "A", 1 } } do
    near("under " .. step[1], H.drive(world, c, 60).dx, step[2], 1e-4)
    assert(c:cancel(step[1]))
  end
end)

H.case_at_rates("cost, drain, delay and regeneration", function(rate)
  local world, c = standing([[
    rules.stat "mana" { regen = 4, regen_delay = 0.5 }
    rules.state "Cast" { cost = { mana = 10 }, drain = { mana = 6 }, duration = 2 }
    rules.state "Slow" { spread_cost = { mana = 7 }, duration = 0.33 }]], rate)
  assert(c:request "Cast")
  near("cost", c:stat "mana", 40, 0)
  world:step(2 * rate)
  near("drain", c:stat "mana", 28, 1e-9)
  world:step(rate // 2)
  near("delay", c:stat "mana", 28, 1e-9)
  world:step(rate)
  near("regeneration", c:stat "mana", 32, 1e-9)
  world:step(10 * rate)
  near("maximum", c:stat "mana", 50, 0)
  assert(c:request "Slow")
  world:step(rate // 2)
  near("spread over a length that is no whole number of ticks", c:stat "mana", 43, 1e-9)
end)

case("a stat can change by an amount in each period", function()
  local world, c = standing [[
    rules.stat "mana" { regen = 3, period = 0.5 }
    rules.state "Cast" { drain = { mana = 10 }, duration = 1 }]]
  assert(c:request "Cast")
  for _, step in ipairs { { 29, 50 }, { 1, 40 }, { 30, 30 }, { 29, 30 }, { 1, 33 } } do
    world:step(step[1])
    near("mana", c:stat "mana", step[2], 0)
  end
end)

case("a stat stays in range, and once empty is exhausted until recover_at", function()
  local world, c = standing [[
    rules.stat "mana" { regen = 10, recover_at = 20 }
    rules.state "Cast" { cost = { mana = 30 }, checks = { rested = rules.not_exhausted "mana" }, duration = 0.01 }]]
  c:set_stat("mana", 1e9)
  near("above", c:stat "mana", 50, 0)
  c:set_stat("mana", 1)
  assert(c:request "Cast")
  near("below", c:stat "mana", 0, 0)
  world:step(119)
  H.contains("exhausted", refusal(c, "Cast"), "rested failed", "19.8", "20")
  world:step()
  assert(c:request "Cast")
end)

case("speed modifiers stack and expire", function()
  local world, c = standing ""
  c:set_speed_modifier("haste", 3)
  c:set_speed_modifier("haste", 2)
  c:set_speed_modifier("slow", 0.25, 1)
  near("both", H.drive(world, c, 60, H.toward(0)).dx, 2, 1e-4)
  near("one expired", H.drive(world, c, 60, H.toward(0)).dx, 8, 1e-4)
  c:set_speed_modifier("haste", 1)
  near("none", H.drive(world, c, 60, H.toward(0)).dx, 4, 1e-4)
end)

case("a held hop starts again on each landing, though landing is what ends it", function()
  for _, hop in ipairs { "Movement.Jump", "Hop" } do
    local world, c = standing(([[
      rules.state "Hop" {
        requires = { "Body.Grounded" }, ends_on = { "Body.Grounded" },
        enter = function(c) c.velocity = c.up * 7 end,
      }
      rules.button "hop" { hold = { %q } }
    ]]):format(hop))
    equal("landings of 42 ticks each", H.drive(world, c, 140, { buttons = { hop = true } }).count.landed, 3)
  end
end)

case("lowering a stat's maximum takes an earlier recover_at down with it", function()
  local _, c = standing [[
    rules.stat "mana" { recover_at = 20 }
    rules.stat "mana" { max = 10 }
    rules.state "Spell" { checks = { rested = rules.not_exhausted "mana" } }
  ]]
  c:set_stat("mana", 0)
  c:set_stat("mana", 9)
  equal("short of full", (c:why "Spell"), false)
  c:set_stat("mana", 10)
  equal("full", c:why "Spell", true)
end)

case("a tag or a speed modifier for 0 seconds does not last for ever", function()
  local world, c = standing [[
    rules.state "Daze" { enter = function(c) c:add_tag("Key", 0) c:set_speed_modifier("daze", 0.5, 0) end }
  ]]
  c:request "Daze"
  c:add_tag("Status.Stunned", 0)
  c:set_speed_modifier("stun", 0, 0)
  equal("tags", c:has_any("Key", "Status"), false)
  near("travel", H.drive(world, c, 60, H.toward(0)).dx, 4, 1e-4)
  H.raises("a misspelt tag", function() c:add_tag("Kye", 0) end, '"Key"')
end)

case("a max_fall_speed beyond any speed is no limit", function()
  local world = H.world({}, "rules.motor { max_fall_speed = 1e6 }")
  local c = world:spawn { position = { 0, 0, 0 } }
  world:step(600)
  near("after 10 s at 20", select(2, c:velocity()), -200, 0.01)
end)

H.finish()
