-- Saves of worlds and of characters, copies, and what a hash covers.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local files = require "support.files"
local lope = require "lope"

local PACK = H.reference() .. [[
  rules.tags { "Status.Slowed" }
  rules.stat "fuel" { max = 50 }
  rules.vars { entries = 0, luck = 0, hook = rules.anchor() }
  rules.state "Roll" {
    duration = 1, cooldown = 2,
    enter = function(c)
      c.vars.entries, c.vars.luck = c.vars.entries + 1, math.random()
      c.vars.hook = c:raycast(c.eye, c.up * -5)
    end,
    exit = function(c) c.vars.entries = c.vars.entries + 100 end,
  }
]]

local function scene(source, options)
  local world = H.world_from(source or PACK, options)
  local floor = H.floor(world)
  return world, H.stand(world, 0, 0, 0), floor
end

local refused = H.refused

H.case("a restore brings back vars, stats, tags, timers and the tick, and fires nothing", function()
  local world, c = scene()
  assert(c:request "Roll")
  c:set_stat("fuel", 12)
  c:add_tag("Status.Slowed", 0.5)
  world:step(10)
  local save, hash = world:save(), world:hash()
  world:step(100)
  c:set_stat("fuel", 1)
  H.equal("the exit ran", c:var "entries", 101)
  world:events()
  local calls = world:counters().rule_calls
  assert(world:restore(save))
  H.equal("rule calls", world:counters().rule_calls, calls)
  H.equal("events", #world:events(), 0)
  H.equal("hash", world:hash(), hash)
  H.equal("saved again", world:save() == save, true)
  H.near_all("tick, var and stat", { world:tick(), c:var "entries", (c:stat "fuel") }, { 50, 1, 12 }, 0)
  world:step(19)
  H.equal("the tag, 29 ticks into its 30", c:has_tag "Status.Slowed", true)
  world:step()
  H.equal("and after them", c:has_tag "Status.Slowed", false)
end)

H.case("random numbers, a pending press and a platform's target are saved", function()
  local world, c, floor = scene()
  c:command { buttons = { jump = true } }
  c:command {}
  floor:move(0.1, -0.5, 0)
  local save = world:save()
  local function go_on()
    c:request "Roll"
    world:step()
    H.equal("jumps", #H.events(world).jumped, 1)
    H.near("carried", (c:position()), 0.1, 1e-5)
    return c:var "luck"
  end
  local luck = go_on()
  floor:teleport(9, -3, 0)
  assert(world:restore(save))
  H.equal("the random number", go_on(), luck)
end)

H.case("under every built-in pack, and at every limit, a save restores to the same hash on every tick", function()
  math.randomseed(1)
  for _, pack in ipairs(H.presets()) do
    local world = assert(lope.new_world { rules = pack, tick_rate = math.random(10, 250) })
    local floor, c = H.floor(world), world:spawn {}
    H.ramp(world, 2, 0, 5, 5)
    H.box(world, -6, 0, -9, -2, 2.2, 9)
    world:add_volume { center = { 0, 1, 6 }, size = { 4, 4, 4 }, water = true }
    local limits = {
      function() for i = 1, 8 do c:set_speed_modifier(tostring(i), 1000, 0.1) end end,
      function() c:set_velocity(6e3, -5e3, 6e3) end,
      function() c:teleport(1e9, -1e9, 1e9) end,
      function() c:set_hull(50, 100) end,
      function() c:set_hull(0.05, 0.1) end,
      function() c:command { move = { 1e9, -1e9 }, yaw = 1e9, pitch = -1e9 } end,
      function() floor:move(0, 500, 0) end,
    }
    for tick = 1, 700 do
      local buttons = {}
      for _, name in ipairs(c:buttons()) do buttons[name] = math.random(3) == 1 end
      if tick % 8 == 0 then c:command { move = { 0, 1 }, yaw = tick // 50 * 1.6, pitch = 0.3, buttons = buttons } end
      if tick % 100 == 80 then limits[tick // 100 + 1]() end
      world:step()
      local hash = world:hash()
      H.equal(pack, select(2, world:restore(world:save())), nil)
      H.equal(pack .. " at tick " .. tick, world:hash(), hash)
      if tick % 100 == 0 then c:teleport(0, 0, 0) c:set_velocity(0, 0, 0) c:set_hull() end
    end
  end
end)

H.case("the hash follows every change", function()
  local world, c, floor = scene()
  local seen = { [world:hash()] = true }
  for i, change in ipairs {
    function() world:step() end,
    function() c:command { pitch = 0.1 } end,
    function() c:command { buttons = { jump = true } } end,
    function() c:set_stat("fuel", 49) end,
    function() c:set_var("luck", 1e-300) end,
    function() c:add_tag "Status.Slowed" end,
    function() c:add_tag "Status.Slowed" end,
    function() c:add_tag("Status.Slowed", 1) end,
    function() c:set_speed_modifier("a", 2) end,
    function() c:set_gait_override "Crouch" end,
    function() c:set_facing(1) end,
    function() c:set_enabled(false) end,
    function() floor:move(0, -0.5, 1) end,
    function() floor:teleport(0, -0.5, 1) end,
    function() world:add_volume {} end,
    function() world:add_ladder {} end,
    function() world:spawn {} end,
  } do
    change()
    H.equal("change " .. i .. " gave a known hash", seen[world:hash()], nil)
    seen[world:hash()] = true
  end
end)

H.case("and nothing else: not paths, frame times, questions, unused names or the scene's history", function()
  local plain, one = scene()
  local other, two, floor = scene(PACK .. 'rules.tags { "Aardvark" }; rules.vars { unused = 0 }; rules.state "Abc" {}')
  for _, c in ipairs { one, two } do c:command { move = { 0, 1 } } end
  plain:step(30)
  other:add_box { center = { 0, 9, 0 } }:remove()
  floor:teleport(5, 5, 5)
  other:hash()
  floor:teleport(-0.0, -0.5, 0, 0, 0, 0, -1)
  for _ = 1, 51 do
    other:update(0.01)
    two:why "Roll"
  end
  H.equal("the world's", other:hash(), plain:hash())
  H.equal("the character's", two:hash(), one:hash())
end)

H.case("a save opens under edited rules, by name", function()
  local world, c = scene()
  assert(c:request "Roll")
  c:set_stat("fuel", 40)
  c:add_tag "Status.Slowed"
  local edited, other = scene(H.reference() .. [[
    rules.tags { "A.First", "Status.Slowed" }
    rules.stat "air" { max = 7 }
    rules.stat "fuel" { max = 30 }
    rules.vars { added = 3, entries = 0, luck = false }
  ]])
  assert(edited:restore(world:save()))
  H.near_all("stats", { other:stat "air", other:stat "fuel" }, { 7, 30 }, 0)
  H.near_all("vars", { other:var "added", other:var "entries" }, { 3, 1 }, 0)
  H.equal("a var of another type", other:var "luck", false)
  H.equal("the tag", other:has_tag "Status.Slowed", true)
  H.equal("states", #other:states(), 0)
  H.equal("events", #edited:events(), 0)
end)

H.case("a restore puts a character back under the pack that it had", function()
  local world, c = scene()
  local own = world:save()
  assert(c:set_rules "action_rpg")
  local changed = world:save()
  assert(world:restore(own))
  H.equal("fuel", c:stat "fuel", 50)
  assert(world:restore(changed))
  H.equal("energy", c:stat "energy", 100)
  refused("a world without it", 'under the rules "action_rpg"')(scene():restore(changed))
end)

H.case("a world that lacks something is told what, and is left as it was", function()
  local world, c = scene()
  local box, volume, second = H.box(world, 5, 0, 5, 6, 1, 6), world:add_volume {}, world:spawn {}
  local save = world:save()
  c:teleport(9, 0, 9)
  world:step()
  for _, missing in ipairs { { second, "character 2" }, { volume, "volume 1" }, { box, "collider 2" } } do
    missing[1]:remove()
    local hash = world:hash()
    refused(missing[2], missing[2], "lacks")(world:restore(save))
    H.equal("the hash", world:hash(), hash)
  end
  local other = scene()
  H.box(other, 5, 0, 5, 6, 2, 6)
  refused("another box", "collider 2 has another shape")(other:restore(save))
  refused("another rate", "60 ticks a second", "30")(scene(PACK, 30):restore(save))
  refused("the wrong kind", "a character's save, not a world's")(world:restore(c:save()))
  H.raises("no string", function() world:restore(5) end, "save")
end)

H.case("what was added since the save stays, and what comes after a restore gets the same ids", function()
  local world, c = scene()
  world:spawn {}:remove()
  local save = world:save()
  local late = world:spawn { position = { 3, 0, 0 } }
  c:teleport(9, 0, 9)
  assert(world:restore(save))
  H.near_all("x of each", { (c:position()), (late:position()) }, { 0, 3 }, 0)
  local fresh = scene(PACK, { seed = 5 })
  assert(fresh:restore(save))
  H.equal("the id", fresh:spawn { position = { 3, 0, 0 } }:id(), late:id())
  H.equal("the hash", fresh:hash(), world:hash())
end)

H.case("every truncation and flipped byte of a save is refused, and changes nothing", function()
  local world, c = scene()
  assert(c:request "Roll")
  local saves = { [world] = world:save(), [c] = c:save() }
  world:step(5)
  local hash = world:hash()
  for target, save in pairs(saves) do
    for at = 1, #save do
      H.equal("cut at " .. at, target:restore(save:sub(1, at - 1)), nil)
      H.equal("flipped at " .. at, target:restore(files.flip(save, at, 1 << at % 8)), nil)
    end
    refused("a longer one", "damaged")(target:restore(save .. "\0"))
    refused("a newer one", "version " .. save:byte(9) + 8)(target:restore(files.flip(save, 9, 8)))
  end
  H.equal("a spawn", world:spawn_saved(saves[c]:sub(1, -2)), nil)
  H.equal("the hash", world:hash(), hash)
end)

H.case("a good checksum does not let in a NaN, but a later release's field and section are passed over", function()
  local world, c = scene()
  c:teleport(1.5, 0, 0)
  c:set_facing(1)
  local save = world:save()
  local function with(old, new)
    return files.edit_save(save, function(bytes) return files.replace(bytes, old, new) end)
  end
  refused("NaN", "body.position is out of range")(world:restore(with(("<d"):pack(1.5), ("<d"):pack(0 / 0))))
  assert(world:restore(files.edit_save(save, function(bytes) return "\4new\0" .. ("<s8"):pack "data" .. bytes end)))
  H.equal("facing", c:facing(), 1)
  assert(world:restore(with("\7facing\0", "\7facinx\0")))
  H.near_all("a field that the save lacks, and one that it has", { c:facing(), (c:position()) }, { 0, 1.5 }, 0)
end)

H.case("a character's save is exact where its surroundings are the same", function()
  local world, c = scene()
  assert(c:request "Roll")
  c:command { move = { 1, 0 } }
  world:step(5)
  local twin_world = scene()
  H.box(twin_world, 50, 0, 50, 51, 1, 51)
  local twin = assert(twin_world:spawn_saved(c:save()))
  H.equal("events", #twin_world:events(), 0)
  for _ = 1, 100 do
    H.equal("the hash", twin:hash(), c:hash())
    world:step()
    twin_world:step()
  end
end)

H.case("in another world it lets go of ids, and keeps its times in seconds", function()
  local world, c = scene()
  assert(c:request "Roll")
  c:add_tag("Status.Slowed", 2)
  c:command { move = { 1, 0 } }
  world:step(30)
  local other = H.world_from(PACK, 120)
  H.box(other, 90, 0, 90, 91, 1, 91)
  local floor = H.floor(other)
  other:add_volume { center = { 2, 1, 0 }, gait = "Crouch" }
  local arrived = assert(other:spawn_saved(c:save()))
  H.equal("events", #other:events(), 0)
  H.near_all("position", { arrived:position() }, { 2, 0, 0 }, 1e-4)
  H.equal("the anchor", arrived:var "hook", nil)
  H.equal("entries", arrived:var "entries", 1)
  other:step()
  H.equal("the ground", arrived:ground(), floor)
  H.equal("the volume's gait", arrived:gait(), "Crouch")
  other:step(58)
  H.equal("rolling for the other half second", arrived:has_tag "Roll", true)
  other:step(2)
  H.equal("and no longer", arrived:has_tag "Roll", false)
  other:step(118)
  H.equal("the tag, for 1.5 s more", arrived:has_tag "Status.Slowed", true)
  other:step()
  H.equal("and no longer", arrived:has_tag "Status.Slowed", false)
end)

H.case("a mantle goes on after a restore, and is let go where the ledge is another", function()
  local function ledge_world(height)
    local world = assert(lope.new_world {})
    H.floor(world)
    H.box(world, -2, 0, -5, 2, height, -0.6)
    return world, H.stand(world, 0, 0, 0)
  end
  local world, c = ledge_world(1.2)
  assert(c:request "Movement.Parkour")
  world:step(12)
  local whole, own = world:save(), c:save()
  for _, restore in ipairs { function(w) return w:restore(whole) end, function(_, x) return x:restore(own) end } do
    local same, climber = ledge_world(1.2)
    assert(restore(same, climber))
    same:step(120)
    H.near("on top", select(2, climber:position()), 1.2, 0.001)
  end
  local other, faller = ledge_world(3)
  assert(faller:restore(own))
  H.equal("parkour", faller:has_tag "Movement.Parkour", false)
  H.equal("events", #other:events(), 0)
  other:step(120)
  H.near("on the floor", select(2, faller:position()), 0, 0.001)
end)

H.case("a restored or rewound solid character blocks where it now is", function()
  for _, way in ipairs { "save", "copy", "world" } do
    local world = H.world()
    H.floor(world)
    local post, walker = world:spawn { position = { 2, 0, 0 }, solid = true }, world:spawn { solid = true }
    local save, copy, whole = post:save(), post:copy(), world:save()
    post:teleport(30, 0, 30)
    assert(way == "save" and post:restore(save) or way == "copy" and post:rewind(copy) or world:restore(whole))
    walker:command { move = { 1, 0 } }
    walker:teleport(1.35, 0, 0)
    post:set_enabled(true)
    world:step(2)
    H.within(way, (walker:position()), 1.35, 1.41)
  end
end)

H.case("a copy outlasts an unchanged reload, is refused under other rules, and makes no garbage", function()
  local world, c = scene()
  local copy, hash = c:copy(), c:hash()
  collectgarbage "stop"
  local before = collectgarbage "count"
  for _ = 1, 100 do c:rewind(c:copy(copy)) end
  H.within("kilobytes", collectgarbage "count" - before, 0, 1)
  collectgarbage "restart"
  c:teleport(1, 2, 3)
  assert(world:reload())
  assert(c:rewind(copy))
  H.equal("the hash", c:hash(), hash)
  assert(H.reload(world, PACK .. 'rules.stat "more" {}'))
  refused("edited", "other rules")(c:rewind(copy))
  refused("another rate", "tick rate")(select(2, scene(PACK, 30)):rewind(copy))
  H.raises("a save", function() c:rewind(c:save()) end, "c:copy()")
end)

H.finish()
