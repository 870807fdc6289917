-- The kept files of every format version still open, with what tests/compat/regenerate.lua put in them,
-- and the kept Lua hosts and packs still run.
-- Hashes are asked for only under the same revision of movement.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local Host = require "support.busy_host"
local lope = require "lope"

local function check_hero(world, hero)
  H.near_all("position", { hero:position() }, { 1.5, 0, -2.5 }, 0)
  H.near_all("health and score", { hero:stat "health", hero:var "score" }, { 42, 7 }, 0)
  H.equal("the state", hero:has_tag "UI.Open", true)
  world:step(29)
  H.equal("the timed tag", hero:has_tag "Weapon.Sword", true)
  world:step()
  H.equal("the timed tag, after its half second", hero:has_tag "Weapon.Sword", false)
end

local function each_version(kind, current, check)
  for version = 1, ("<I4"):unpack(current, 9) do
    local path = ("tests/compat/%s-%d.bin"):format(kind, version)
    H.case(path, function() check(path) end)
  end
end

local sample, recording = Host.new(), H.temp_path()
assert(sample.world:record(recording))

each_version("world", sample.world:save(), function(path)
  local host = Host.new()
  host.world:step(5)
  assert(host.world:restore(H.read(path)))
  H.equal("the tick", host.world:tick(), 20)
  H.near_all("the lift", { host.lift:position() }, { 5, 0.2, 0 }, 0)
  check_hero(host.world, host.hero)
end)

each_version("character", sample.hero:save(), function(path)
  local world = Host.new().world
  check_hero(world, assert(world:spawn_saved(H.read(path))))
end)

each_version("recording", H.read(recording), function(path)
  local replay = assert(lope.open_replay(path))
  local world = replay:world()
  H.equal("the first hash, which no movement has yet touched", replay:difference(), nil)
  for _ = 1, 55 do H.equal("a step", replay:step(), true) end
  H.equal("a further step", replay:step(), false)
  H.equal("cut off", replay:info().cut_off, false)
  local hero = world:characters()[1]
  H.near_all("characters and colliders", { #world:characters(), world:counters().colliders }, { 3, 3 }, 0)
  H.near_all("health, score and mark", { hero:stat "health", hero:var "score", hero:var "mark" }, { 42, 7, 1, 2, 3 }, 0)
  H.equal("the button that a reload added", hero:has_tag "Gamble", true)
end)

H.case("a recording finds its pack's files under the paths that its release gave them", function()
  local replay = assert(lope.open_replay "tests/compat/extends-1.bin")
  H.equal("a stat of the extended pack", replay:world():characters()[1]:stat "luck", 7)
  for _ = 1, 3 do H.equal("a step", replay:step(), true) end
end)

local second = dofile "tests/compat/level-2.lua"

--- The hero floats in a wind, with +X for its up.
local function check_second_hero(world, hero)
  H.near_all("up and power", { hero:var "power", hero:up() }, { 7, 1, 0, 0 }, 1e-6)
  local x, y, z = hero:position()
  world:step(30)
  H.near_all("after half a second", { hero:position() }, { x, y, z + 1 }, 1e-4)
end

local function check_second_world(world)
  local hero, mine = world:find "hero", world:find "mine"
  H.equal("a property", hero:properties().team, "red")
  H.equal("a thing in a var", hero:var "foe", world:find "dummy")
  H.near_all("cells and heights", { mine:cell(0, 0, 0), mine:cell(2, 0, 0), world:find("rink"):height(1, 1) },
    { 0, 3, 0.25 }, 0)
  H.near_all("the deck", { world:find("deck"):position() }, { 6, 3, 0 }, 0)
  H.near("a moved socket", world:spawn({}):resolve(world:find "dummy", { component = "head", socket = "hat" })
    .position[1], 2, 1e-6)
  check_second_hero(world, hero)
end

H.case("a host may restore all that its reader returns, and a pack may replace the ledge hang", function()
  local world = H.world_from [[rules.extends "traversal_adventure" rules.remove "hang_hands"
    rules.state "Movement.LedgeHang" { enter = false, exit = false, motion = function() end }]]
  local save = world:save()
  H.equal("restored", world:restore(save, #save), true)
end)

H.case("the second release's save of a world", function()
  local world = second.new()
  local restored, left_out = assert(world:restore(H.read "tests/compat/saves-2/world.bin", { partial = true }))
  H.equal("all of it is restored", restored and #left_out, 0)
  check_second_world(world)
end)

H.case("the second release's save of a character", function()
  local world = second.new()
  check_second_hero(world, assert(world:spawn_saved(H.read "tests/compat/saves-2/character.bin")))
end)

H.case("the second release's recording", function()
  local replay = assert(lope.open_replay "tests/compat/saves-2/play.recording")
  for _ = 1, 41 do H.equal("a step", replay:step(), true) end
  H.equal("a further step", replay:step(), false)
  if replay:info().revision == lope.movement_revision then H.equal("a difference", replay:difference(), nil) end
  check_second_world(replay:world())
end)

H.case("the second release's navmesh", function()
  local world = second.new()
  if not world:build_navmesh { lazy = true } then H.skip "no navmesh in this build" end
  assert(world:load_navmesh(H.read "tests/compat/saves-2/navmesh.bin"))
  H.near("a path over the open floor", select(2, world:find_path({ 0, 0, 0 }, { 3, 0, 4 })), 5, 0.2)
end)

local function run_host(program)
  for set = 1, 2 do
    local command = ("%s tests/compat/host-%d.lua %s"):format(program, set, H.quote(H.temp_path()))
    H.equal("the output of host " .. set, H.shell(command).text, "ok\n")
  end
end

H.case("the kept Lua hosts run the kept packs", function() run_host(H.quote(H.tool_path) .. " run") end)

H.case("the same under LuaJIT", function()
  local folder = H.build .. "/lib/lua/5.1"
  if H.shell "command -v luajit".status ~= 0 or not H.exists(folder .. "/lope.so") then H.skip "no LuaJIT module" end
  run_host(('LD_PRELOAD="$LOPE_PRELOAD" LUA_CPATH=%s luajit'):format(H.quote(folder .. "/?.so")))
end)

H.finish()
