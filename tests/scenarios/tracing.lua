-- The means to trace a move that is wrong but raises no error: prints, drawings, causes and refusals.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"
local lope = require "lope"

H.case("a check that refuses is heard to print, once, but what it emitted is undone", function()
  local world, c = R.world [[
    rules.state "Try" { checks = { no = function(c) print("speed", c.speed) c:emit "tried" return false end } }
    rules.button "try" { press = { "Try" } }]]
  c:report_refusals(true)
  local notified = H.drive(world, c, 2, { buttons = { try = true } }).events.notify
  H.equal("events", H.names(notified), "print")
  H.equal("text", notified[1].message, "speed\t0.0")
  c:why "Try"
  H.equal("asking why prints nothing", #world:events(), 0)
end)

H.case("an exit names the tag or the state that caused it", function()
  local world, c = R.world [[
    rules.tags { "Status.Stunned", "Hot", "Cold", "Wet" }
    rules.state "Ends" { ends_on = { "Status" } }
    rules.state "Status.Forbids" { auto = true, forbids = { "Status" }, requires = { "Wet" } }
    rules.state "Requires" { auto = true, requires = { "Body.Grounded", "Hot" } }
    rules.state "Any" { auto = true, requires_any = { "Hot", "Cold" } }
    rules.state "Victim" {}
    rules.state "Bully" { cancels = { "Victim" } }]]
  local causes = {}
  local function note()
    for _, exit in ipairs(H.drive(world, c, 2).events.state_exited) do causes[exit.name] = exit.message end
  end
  c:add_tag "Hot"
  c:add_tag "Wet"
  note()
  c:remove_tag "Hot"
  c:add_tag "Status.Stunned"
  for _, state in ipairs { "Ends", "Victim", "Bully" } do assert(c:request(state)) end
  note()
  H.equal("ends_on", causes.Ends, "a tag in its ends_on appeared: Status.Stunned")
  H.equal("forbids", causes["Status.Forbids"], "its requires or forbids no longer holds: it has Status.Stunned")
  H.equal("requires", causes.Requires, "its requires or forbids no longer holds: it lacks Hot")
  H.equal("requires_any", causes.Any, "its requires or forbids no longer holds: it lacks Cold, Hot")
  H.equal("cancels", causes.Victim, "cancelled by another state: Bully")
end)

H.case("a refused next is reported like a refused press, and reporting changes nothing", function()
  local hashes = {}
  for _, reporting in ipairs { false, true } do
    local world, c = R.world [[
      rules.state "First" { duration = 0.1, next = "Second" }
      rules.state "Second" { requires = { "Body.Airborne" }, checks = { dice = function() return math.random() end } }]]
    c:report_refusals(reporting)
    assert(c:request "First")
    local refused = H.drive(world, c, 10).events.refused
    H.equal("refusals", H.names(refused), reporting and "Second" or "")
    if reporting then H.contains("why", refused[1].message, 'requires "Body.Airborne"', "to follow First") end
    hashes[#hashes + 1] = world:hash()
  end
  H.equal("the hash", hashes[1], hashes[2])
end)

local DRAWS = [[
  rules.modifier "draw" {
    after_move = function(c)
      c:draw_line(c.position, c.eye, "red")
      c:draw_point(c.eye)
      c:draw_label(c.eye, c.speed, 0x0000ff)
    end,
  }]]

H.case("rules draw only while the host asks, in a layer of their own, and that changes no result", function()
  local world, c = R.world(DRAWS)
  local unseen = R.world(DRAWS)
  H.equal("at first", #c:debug_draw "rules", 0)
  world:step(2)
  local line, point, label = table.unpack(c:debug_draw "rules")
  H.equal("shapes", #c:debug_draw "rules", 3)
  H.equal("kinds", ("%s %s %s, %s"):format(line.kind, point.kind, label.kind, line.layer), "line point label, rules")
  H.near_all("the line's end", line.to, { 0, 1.6, 0 }, 1e-5)
  H.near_all("a color", label.color, { 0, 0, 1 }, 0)
  H.equal("the label", label.text, "0.0")
  for _, shape in ipairs(c:debug_draw()) do H.equal("among all the others", shape.layer == "rules", false) end
  world:step(70)
  H.equal("after a second of not asking", #c:debug_draw "rules", 0)
  unseen:step(72)
  H.equal("the hash", world:hash(), unseen:hash())
end)

H.case("a drawing holds 256 shapes, and a mistake in one is an error even when nobody looks", function()
  local world, c = R.world [[
    rules.modifier "draw" { after_move = function(c) for i = 1, 300 do c:draw_point(c.up * i) end end }]]
  c:debug_draw "rules"
  world:step()
  H.equal("shapes", #c:debug_draw "rules", 256)
  H.contains("a color", R.fails 'c:draw_point(c.eye, "gren")', '"green"?')
  H.contains("a place", R.fails "c:draw_line(c.eye)", "a line's end must be a vector")
end)

H.case("lope check finds a write to a member of c that is read-only", function()
  local findings = assert(lope.check_rules { rules = H.pack [[rules.extends "base"
    rules.state "Blink" { enter = function(c)
      c.position = c.position + c.forward
      c.velocity, c.facing, c.wish, c.phase = c.up, 0, c.up, 0
    end }]] })
  H.equal("findings", #findings, 1)
  H.equal("line", findings[1].line, 3)
  H.contains("message", findings[1].message, "c.position is read-only", "c:move(delta)")
end)

H.finish()
