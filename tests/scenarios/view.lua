-- `c` and vectors, as a rule function uses them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local R = require "support.rule"

H.case("vectors have the usual operators and methods", function()
  R.passes [[
    local v, zero, x = vec3(3, 4, 12), vec3(), vec3(1, 0, 0)
    same(v + x, vec3(4, 4, 12)); same(v - x, vec3(2, 4, 12)); same(-v, vec3(-3, -4, -12)); same(v * x, vec3(3, 0, 0))
    same(v * 2, vec3(6, 8, 24)); same(2 * v, v * 2); same(v / 2, vec3(1.5, 2, 6)); assert(v ~= x and v ~= 3)
    same(vec3 { 3, 4, 12 }, v); same(vec3 { x = 3, y = 4, z = 12 }, v); same(vec3(v:unpack()), v)
    same(v.x + v.y + v.z, 19); same(tostring(v / 2), "(1.5, 2, 6)"); same("at " .. x, "at (1, 0, 0)")
    same(v:length(), 13); same(v:length_squared(), 169); same(v:distance(v + x), 1); same(v:dot(x), 3)
    same(x:cross(c.up), vec3(0, 0, 1)); same(x:angle(c.up), math.pi / 2); same(v:flat(), vec3(3, 0, 12))
    same(v:with_x(0):with_y(1):with_z(2), vec3(0, 1, 2)); near(v:normalized(), v / 13, 1e-15)
    near(v:with_length(26), v * 2); near(v:clamped(6.5), v / 2); same(v:clamped(20), v)
    same(zero:lerp(v, 0.5), v / 2); near(zero:move_toward(v, 6.5), v / 2); same(zero:move_toward(v, 20), v)
    same(v:project(x * 2), vec3(3, 0, 0)); same(v:slide(x), vec3(0, 4, 12)); same(v:reflect(x), vec3(-3, 4, 12))
    near(vec3(0, 2, -1):rotated(math.pi / 2), vec3(-1, 2, 0)); same((-x):yaw(), math.pi / 2)
    same(vec3(0, 1, 1):pitch(), math.pi / 4)
    same(zero:normalized(), zero); same(zero:with_length(3), zero); same(v:project(zero), zero); same(v:slide(zero), v)
    same(zero:yaw(), 0); same(zero:pitch(), 0); same((-v):angle(zero), 0); same(v:move_toward(v, 0), v)
  ]]
end)

H.case("a mistake with a vector says what to write", function()
  H.contains("component", R.fails "\nc.velocity.y = 5", "pack.lua:2:", "immutable", "c.velocity = v:with_y(5)")
  H.contains("typo", R.fails "c.up:normalised()", 'did you mean "normalized"')
  H.contains("operands", R.fails "return c.up + 1", "vector + number")
  H.contains("arguments", R.fails "vec3(1, 2)", "number expected")
  H.contains("a ray's length", R.fails "c:raycast(c.eye, c.aim, 5)", "way * length")
end)

H.case("a motion that returns a vector is told to assign it, and a check may return one", function()
  local world = H.world_from [[rules.extends "base"
    rules.state "Up" { checks = { any = function(c) return c.up end }, motion = function(c) return c.up end }]]
  local c = world:spawn {}
  assert(c:request "Up")
  world:step()
  H.contains("message", H.events(world).script_error[1].message, "pack.lua:2:", "assign it to c.velocity")
  H.equal("the state", c:has_tag "Up", false)
end)

H.case("c reads the body and the view", function()
  local world, c = R.world(R.probe [[
    near(c.position, vec3(-1, 0, 0), 0.01); near(c.velocity, vec3(-4, 0, 0)); near(c.speed, 4); near(c.gait_speed, 4)
    near(c.facing, math.pi / 2); near(c.yaw, math.pi / 2); near(c.pitch, math.pi / 6); same(c.gait, "Run")
    near(c.forward, vec3(-1, 0, 0)); near(c.right, vec3(0, 0, -1)); same(c.up, vec3(0, 1, 0)); near(c.wish, c.forward)
    near(c.aim, vec3(-math.sqrt(0.75), 0.5, 0)); near(c.eye, c.position + c.up * 1.6)
    near(c.height, 1.8); near(c.radius, 0.3); same(c.immersion, 0); same(c.wall, nil); same(dt, 1 / 60)
    near(c.ground.normal, c.up); near(c:walk_velocity(dt), c.velocity)
  ]])
  H.drive(world, c, 15, { move = { 0, 1 }, yaw = math.pi / 2, pitch = math.pi / 6 })
  R.run(world, c)
end)

H.case("c.ground has the collider and its tags, and c.wall the wall's normal", function()
  local world, c = R.world(R.probe [[
    local tags = c.ground.tags
    same(#tags, 1); same(tags[1], "Surface.Ice"); assert(tags.Surface and tags["Surface.Ice"] and not tags.Surf)
    near(c.wall, vec3(-1, 0, 0)); c:emit("on", { collider = c.ground.collider })
    c.velocity = c.up * 3; same(c.ground, nil); near(c:walk_velocity(0.1).y, 3 - 20 * 0.1)
  ]])
  local ice = world:add_box { center = { 0, 0.1, 0 }, size = { 8, 0.2, 8 }, tags = { "Surface.Ice" } }
  H.box(world, 1, 0, -5, 2, 3, 5)
  c:teleport(0, 0.2, 0)
  H.drive(world, c, 30, H.toward(0))
  H.equal("collider", R.run(world, c).notify[1].collider, ice:id())
end)

H.case("c writes velocity, facing, wish and vars", function()
  local _, _, c = R.passes([[
    c.velocity = { 1, 2, 3 }; c.facing = 2 * math.pi + 1; near(c.facing, 1); c.facing = vec3(1, 5, 0)
    c.wish = vec3(3, 9, 4); near(c.wish, vec3(0.6, 0, 0.8))
    c.vars.count = c.vars.count + 1; same(math.type(c.vars.count), "integer")
    c.vars.on = true; c.vars.way = c.up; same(c.vars.way, c.up); same(c.vars.on, true)
  ]], "rules.vars { count = 0, on = false, way = vec3() }")
  H.near_all("velocity", { c:velocity() }, { 1, 2, 3 }, 0)
  H.near("facing", c:facing(), -math.pi / 2, 1e-6)
  H.equal("count", c:var "count", 1)
end)

H.case("a modifier that writes c.wish steers the walk", function()
  local world, c = R.world 'rules.modifier "Mirror" { before_select = function(c) c.wish = -c.wish end }'
  H.near("way", H.drive(world, c, 60, H.toward(0)).dx, -4, 0.01)
end)

H.case("a c that was kept raises, even in a later call", function()
  for _, use in ipairs { "return kept.position", "kept.velocity = c.up", "kept_vars.n = 1", "c.jump(kept)" } do
    local world, c = R.world("local kept, kept_vars; rules.vars { n = 0 }"
      .. R.probe("if kept then " .. use .. " end kept, kept_vars = c, c.vars"))
    R.run(world, c)
    H.raises(use, function() R.run(world, c) end, "kept from another call")
  end
end)

H.case("c is valid again once a rule that it set off has returned", function()
  R.passes('assert(c:request "Inner"); same(c.vars.n, 1)',
    'rules.vars { n = 0 }; rules.state "Inner" { enter = function(c) c.vars.n = 1 end }')
end)

H.case("an unknown name raises with the nearest", function()
  local declarations = 'rules.vars { glides = 0 }; rules.stat "energy" { max = 100 }'
    .. 'rules.chooser "pick" { { name = "A" } }'
  for body, nearest in pairs {
    ["return c.velocty"] = "velocity", ["c.facng = 1"] = "facing", ["c:reqest 'x'"] = "request",
    ["return c.vars.glide"] = "glides", ["c.vars.glids = 1"] = "glides", ["c:has_tag 'Body.Grouned'"] = "Body.Grounded",
    ["c:request 'Movement.Jmp'"] = "Movement.Jump", ["c:stat 'enrgy'"] = "energy", ["c:choose 'pik'"] = "pick",
    ["c:set_gait_override 'Sprnt'"] = "Sprint", ["c:jump(3, 'jmp')"] = "jump",
  } do
    H.contains(body, R.fails("\n" .. body, declarations), "pack.lua:2:", ('did you mean "%s"'):format(nearest))
  end
  H.contains("dot", R.fails "c.has_tag 'Body'", "colon")
  H.contains("read-only", R.fails "c.position = c.eye", "read-only", "c:move")
end)

H.case("a NaN, infinite or over-limit value is a script error, never a position", function()
  local declarations = 'rules.vars { n = 0.5, v = vec3(), hook = rules.anchor() }; rules.stat "energy" { max = 100 }'
  local uses = { "c.velocity = c.up * BAD", "c.wish = c.right * BAD", "c:move(c.right * BAD)", "c:jump(BAD)",
    "c:sweep(c.right * BAD)", "c:raycast(c.eye, c.up * BAD)", "c:raycast(c.up * BAD, c.up)", "c:fits(c.up * BAD)",
    "c:trace_water(c.eye, c.up * BAD)", "c:start_timer('t', BAD)", "c:add_tag('Probe', BAD)", "c:walk_velocity(BAD)",
    "c:set_speed_modifier('m', BAD)", "c.vars.hook = c.up * BAD", "c.vars.hook = { position = c.up * BAD }" }
  local unlimited = { "c.facing = BAD", "c.vars.n = BAD", "c.vars.v = c.up * BAD", "c:set_stat('energy', BAD)",
    "c:emit('e', { n = BAD })" }
  local function refused(list, values)
    return "for _, BAD in ipairs " .. values .. " do raises('must be', function() "
      .. table.concat(list, " end) raises('must be', function() ") .. " end) end "
  end
  local _, world, c = R.passes(refused(uses, "{ 0 / 0, 1 / 0, -1 / 0, 1e10, 1e300 }")
    .. refused(unlimited, "{ 0 / 0, 1 / 0 }") .. refused({ uses[1] }, "{ 10001 }"), declarations)
  world:step(10)
  H.near_all("position", { c:position() }, { 0, 0, 0 }, 1e-6)
end)

H.case("c acts on tags, states, stats and gaits", function()
  local _, world, c = R.passes([[
    c:add_tag "Status.Slow"; assert(c:has_tag "Status")
    local allowed, reason = c:why "Rest"; same(allowed, false); assert(reason:find "Status.Slow")
    same(select(2, c:request "Rest"), reason); same(c:cancel "Rest", false); same(c:time_in "Rest", nil)
    c:remove_tag "Status.Slow"; same(c:why "Rest", true); same(c:has_tag "Rest", false)
    same(c:request "Rest", true); same(c:time_in "Rest", 0); same(c:stat "energy", 70); same(c:cancel "Rest", true)
    same(c:exhausted "energy", false); c:set_stat("energy", -5); same(c:stat "energy", 0); assert(c:exhausted "energy")
    c:set_gait_override "Crouch"; same(c.gait, "Crouch"); assert(c:why_gait():find "Crouch"); c:set_gait_override(nil)
    c:add_tag("Status.Slow", 0.5); c:set_speed_modifier("slow", 0.5)
  ]], [[rules.tags { "Status.Slow" }; rules.stat "energy" { max = 100, recover_at = 20 }
    rules.state "Rest" { forbids = { "Status" }, cost = { energy = 30 } }]])
  world:step(29)
  H.equal("tag after 29 ticks", c:has_tag "Status.Slow", true)
  world:step(2)
  H.equal("tag after 31 ticks", c:has_tag "Status.Slow", false)
  H.near("slowed", H.drive(world, c, 60, H.toward(0)).dx, 2, 0.01)
end)

H.case("c runs timers, declared or not, and times a state", function()
  local world, c = R.world([[rules.vars { beats = 0 }; rules.state "Rest" {}
    rules.timer "beat" { fire = function(c) c.vars.beats = c.vars.beats + 1 end }]] .. R.probe [[
    if c:request "Rest" then c:start_timer("beat", 0.1, true); c:start_timer("free", 2); return end
    same(c:timer "free", 1); same(c:time_in "Rest", 1); c:stop_timer "beat"; same(c:timer "beat", nil)
    raises("no room", function() for i = 1, 1000 do c:start_timer("t" .. i, 1) end end)
  ]])
  R.run(world, c)
  world:step(60)
  R.run(world, c)
  world:step(60)
  H.equal("beats", c:var "beats", 10)
end)

H.case("c:jump takes off at the gait's speed or a given one", function()
  for call, speed in pairs { ["c:jump()"] = 7, ["c:jump(4)"] = 4 } do
    local _, world, c = R.passes(call)
    H.near(call, H.drive(world, c, 60).top, speed ^ 2 / 40, 0.005)
  end
end)

H.case("c asks the world with rays, sweeps and traces, and moves by a sweep", function()
  local world, c = R.world(R.probe [[
    local hit = c:raycast(c.eye, c.right * 5)
    near(hit.distance, 2); near(hit.position, vec3(2, 1.6, 0)); near(hit.normal, -c.right); assert(hit.tags.Wall)
    same(c:raycast(c.eye, c.right), nil); same(c:raycast(c.eye, vec3()), nil)
    local swept = c:sweep(c.right * 5)
    near(swept.distance, 1.69, 0.011); near(swept.feet, c.right * swept.distance); near(swept.position.x, 2, 0.011)
    same(swept.collider, hit.collider); same(c:sweep(c.right), nil)
    near(c:sweep(c.right, c.right).distance, 0.69, 0.011)
    same(c:fits(c.right), true); same(c:fits(c.right * 1.9), false)
    local at, inside = c:trace_water(vec3(-10, 3, 0), vec3(-10, 0, 0)); near(at, vec3(-10, 1, 0)); same(inside, false)
    same(select(2, c:trace_water(vec3(-10, 0.5, 0), c.eye)), true); same(c:trace_water(c.eye, c.position), nil)
    near(c:move(c.right * 5), c.right * 1.69, 0.011)
  ]])
  world:add_box { center = { 2.5, 2, 0 }, size = { 1, 4, 10 }, tags = { "Wall" } }
  world:add_volume { center = { -10, 0, 0 }, size = { 2, 2, 2 }, water = true }
  R.run(world, c)
  H.near("x", c:position(), 1.69, 0.011)
end)

H.case("a hit in an anchor var moves with its collider", function()
  local world, c = R.world("rules.vars { hook = rules.anchor(), seen = vec3() }" .. R.probe [[
    c.vars.hook = c.vars.hook == nil and c:raycast(c.eye, c.up * 9) or nil
  ]] .. 'rules.modifier "Watch" { after_move = function(c) c.vars.seen = c.vars.hook or vec3(9, 9, 9) end }'
    .. 'rules.state "Tell" { enter = function(c) c:emit("hook", { y = c.vars.seen.y, x = c.vars.seen.x }) end }')
  local function seen()
    world:step()
    c:request "Tell"
    c:cancel "Tell"
    local event = R.events(world).notify[1]
    return { event.x, event.y }
  end
  local beam = world:add_box { center = { 0, 5.5, 0 }, size = { 1, 1, 1 } }
  R.run(world, c)
  H.near_all("on the beam", seen(), { 0, 5 }, 1e-5)
  beam:move(3, 6.5, 0)
  H.near_all("moved", seen(), { 3, 6 }, 1e-5)
  R.run(world, c)
  H.near_all("cleared", seen(), { 9, 9 }, 0)
end)

H.case("c:choose gives the row and its outputs, and explains on request", function()
  R.passes([[
    local row, extra = c:choose("landing", { speed = 12 })
    same(row.name, "Hard"); same(row.damage, 5); same(extra, nil); same(c:choose("landing", { speed = 99 }), nil)
    assert(select(2, c:choose("landing", { speed = 12 }, true)):find "Soft.*speed")
  ]], [[rules.chooser "landing" {
    { name = "Soft", when = { speed = { 0, 10 } }, damage = 0 },
    { name = "Hard", when = { speed = { 10, 20 } }, damage = 5 },
  }]])
end)

H.case("c:emit sends named values", function()
  local event = R.passes [[
    c:emit("thud", { loud = true, force = 2.5, surface = "wood" })
    raises("needs a name", c.emit, c, "list", { 1 }); raises("must be", c.emit, c, "nested", { f = print })
    raises("limit is 16", function() local t = {} for i = 1, 17 do t["v" .. i] = i end c:emit("many", t) end)
  ]].notify[1]
  H.equal("values", ("%s %s %s %s"):format(event.name, event.loud, event.force, event.surface), "thud true 2.5 wood")
end)

H.finish()
