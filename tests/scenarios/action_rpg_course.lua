-- action_rpg on the course and on a real level: the scripted lap, and random input checked on every tick.
package.path = "tests/scenarios/?.lua;examples/course/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local Driver = require "driver"
local course = require "course"
local script = require "script"

H.case_at_rates("the scripted lap takes every part of the course in its own way", function(rate)
  local world = assert(lope.new_world { tick_rate = rate })
  course.build(world)
  local drive = Driver.new(world, world:spawn(course.part.stairs.start))
  script(drive, course)
  local seen = {}
  for _, sample in ipairs(drive.samples) do
    seen[sample.part .. " " .. (sample.action or sample.state)], seen[sample.part .. " " .. sample.gait] = true, true
  end
  for _, wanted in ipairs {
    "slopes Sprint", "tunnel Crouch", "hurdle Hurdle", "mantle Mantle", "climb Climb", "gap UnusualSkills.SimpleDash",
    "vault Vault", "turn UnusualSkills.JumpDash", "ladder UnusualSkills.LadderSpeed", "pool Effects.HeadUnderWater",
    "pool Mantle", "shallows Wade",
  } do H.equal(wanted, seen[wanted], true) end
  H.near_all("the end, at the door", { drive.hero:position() }, { 7, 0, 10 }, 0.2)
end)

H.case("the tour prints a timeline, and ends with the path of its plot", function()
  local path = H.temp_path "course.svg"
  local result = H.tool("run", "examples/course/tour.lua", path)
  H.equal("status", result.status, 0)
  H.contains("the timeline", result.out, "energy", "Movement.Parkour: Hurdle", "Movement.Swim")
  H.equal("the last word", result.out:match "(%S+)%s*$", path)
  H.contains("the plot", H.read(path), "<svg", "From above", "From the side")
end)

local DASHES = { "UnusualSkills.SimpleDash", "UnusualSkills.JumpDash", "UnusualSkills.StepDodge" }
local MOVERS = { "Movement.Parkour", "Movement.Swim", "UnusualSkills.OnLadder", table.unpack(DASHES) }
local HOST_STATES = { "Combat.Attacking", "UI.Open" }

local FORBIDDEN = {}
local function forbid(one, others)
  for _, other in ipairs(others) do
    if other ~= one then FORBIDDEN[#FORBIDDEN + 1] = { one, other } end
  end
end
for _, state in ipairs(MOVERS) do forbid(state, MOVERS) end
for _, state in ipairs { "Movement.Run", "Movement.Run.Sprint", "Movement.Jump" } do forbid(state, MOVERS) end
for _, state in ipairs(HOST_STATES) do
  forbid(state, { "Movement.Run.Sprint", "Movement.Parkour", table.unpack(DASHES) })
end
forbid("Movement.Crouch", { "Movement.Run.Sprint", "Movement.Parkour", "Movement.Swim", "UnusualSkills.OnLadder" })

local NEEDS = {
  ["UnusualSkills.LadderSpeed"] = "UnusualSkills.OnLadder",
  ["UnusualSkills.LadderForceDown"] = "UnusualSkills.OnLadder",
  ["Effects.Suffocating"] = "Effects.HeadUnderWater",
}

local function set_of(list)
  local set = {}
  for _, name in ipairs(list) do set[name] = true end
  return set
end

--- Whether something that the test can see for itself accounts for a tag.
local function has_source(player, tag, states)
  local family, rest = tag:match "^(%a+)%.(.*)"
  if family == "Button" then return player.command.buttons[rest] end
  if family == "Water" then return player.was_wet end
  if tag == "Body.Grounded" or tag == "Body.Airborne" then return player.c:grounded() == (tag == "Body.Grounded") end
  if tag == "Status.Stunned" then return player.stunned end
  return states[tag] or family == "Body" or family == "Input"
end

local function check(player, seen)
  local c = player.c
  for _, value in ipairs { c:facing(), c:eye_height(), (select(2, c:animation())), c:velocity() } do
    H.within("a value", value, -100, 100)
  end
  for _, value in ipairs { c:position() } do H.within("a coordinate", value, -100, 100) end
  for _, stat in ipairs { "energy", "breath", "health" } do H.within(stat, c:stat(stat), 0, 100) end
  assert(c:animation(), "no clip")
  local states = set_of(c:states())
  for _, pair in ipairs(FORBIDDEN) do
    if states[pair[1]] and states[pair[2]] then error(pair[1] .. " together with " .. pair[2]) end
  end
  for state in pairs(states) do seen[state] = true end
  -- A state that a motion's end leaves without its ground is put out at the start of the next tick.
  for state, needed in pairs(NEEDS) do
    assert(not states[state] or states[needed] or player.states[needed], state .. " without " .. needed)
  end
  for _, tag in ipairs(c:tags()) do assert(has_source(player, tag, states), tag .. " has no source") end
  player.states, player.was_wet = states, c:has_tag "Body.InWater"
end

local function mash(player, rate)
  local c, command = player.c, player.command
  local function once_in(seconds) return math.random() * seconds * rate < 1 end
  for _, button in ipairs { "jump", "sprint", "crouch", "walk", "dash", "aim", "force_down" } do
    local seconds = command.buttons[button] and 0.25 or button == "jump" and 0.4 or 1.5
    if once_in(seconds) then command.buttons[button] = not command.buttons[button] end
  end
  if once_in(1.5) then command.yaw, command.pitch = math.random() * 6.28, math.random() * 2 - 1.2 end
  if once_in(1) then command.move = math.random(3) == 1 and { math.random(-1, 1), math.random(-1, 1) } or { 0, 1 } end
  if once_in(5) then c:request(HOST_STATES[math.random(2)]) end
  if once_in(0.3) then c:cancel(HOST_STATES[math.random(2)]) end
  if once_in(player.stunned and 0.3 or 8) then
    player.stunned = not player.stunned
    c[player.stunned and "add_tag" or "remove_tag"](c, "Status.Stunned")
  end
  if once_in(2) then c:set_stat("energy", math.random(0, 4) * 25) end
  if once_in(5) then c:set_stat("breath", 0) end
  if once_in(3) or select(2, c:position()) < -6 then
    c:teleport(table.unpack(player.start.position))
    command.yaw, command.move = player.start.yaw, { 0, 1 }
  end
  c:command(command)
end

H.case_at_rates("random buttons all over the course break no rule on any tick", function(rate)
  math.randomseed(tonumber(os.getenv "LOPE_SEED") or rate)
  local world = assert(lope.new_world { tick_rate = rate })
  course.build(world)
  local players, seen = {}, {}
  for _, part in ipairs(course.parts) do
    if part.start and not part.aside then
      local command = { move = { 0, 1 }, yaw = part.start.yaw, buttons = {} }
      players[#players + 1] = { c = world:spawn(part.start), start = part.start, command = command, states = {} }
    end
  end
  for _ = 1, 1200 do
    for _, player in ipairs(players) do mash(player, rate) end
    world:step()
    H.equal("errors", #H.events(world).script_error, 0)
    for _, player in ipairs(players) do check(player, seen) end
  end
  for _, state in ipairs(MOVERS) do H.equal(state .. " was reached", seen[state], true) end
end)

H.case("on a deathmatch map, wanderers that keep pressing jump mantle, and are never stuck in a state", function()
  math.randomseed(1)
  local world = assert(lope.new_world {})
  assert(world:load_level(H.shared "levels/zdm2.glb"))
  local wanderers, counts = {}, { Hurdle = 0, Vault = 0, Mantle = 0, Climb = 0 }
  for i = 1, 24 do wanderers[i] = { c = world:spawn { position = { -1.391, -6.796, -8.641 } } } end
  local by_character, finished, cut_short = {}, 0, 0
  for _, wanderer in ipairs(wanderers) do by_character[wanderer.c:id()] = wanderer end
  for tick = 1, 3600 do
    for _, wanderer in ipairs(wanderers) do
      if tick == 1 or math.random(90) == 1 then wanderer.yaw = math.random() * 2 * math.pi end
      wanderer.c:set_stat("energy", 100)
      wanderer.c:command { move = { 0, 1 }, yaw = wanderer.yaw, buttons = { jump = tick % 24 < 18 } }
      assert(not wanderer.due or tick <= wanderer.due, "a traversal outlasted its length")
    end
    world:step()
    for _, event in ipairs(world:events()) do
      local wanderer = by_character[event.character:id()]
      assert(event.type ~= "stuck" and event.type ~= "crushed" and event.type ~= "script_error", event.type)
      if event.type == "traversal" then
        counts[event.name], wanderer.due = counts[event.name] + 1, tick + math.floor(event.seconds * 60 + 0.5) - 1
        H.within("seconds", event.seconds, 0.4, 2.5)
      elseif event.type == "state_exited" and event.name == "Movement.Parkour" then
        if tick == wanderer.due then finished = finished + 1 else cut_short = cut_short + 1 end
        wanderer.due = nil
      end
    end
  end
  H.within("mantles", counts.Mantle, 20, math.huge)
  H.within("the share that was cut short, in a level where nothing moves", cut_short / finished, 0, 0.01)
end)

H.case("the soak's own geometry finds no tick inside or through a level", function()
  for _, level in ipairs { "recast_nav_test", "box3d_building" } do
    local path = H.shared("levels/" .. level .. ".obj")
    local result = H.tool("run", H.shared "cases/soak.lua", path, "action_rpg", 8, 600)
    H.contains(level, result.text, " 0 inside", " 0 through")
    H.equal("status", result.status, 0)
  end
end)

H.finish()
