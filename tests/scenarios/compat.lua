-- The kept files of every format version still open, with what tests/compat/regenerate.lua put in them,
-- and the kept Lua host and pack still run.
-- Their hashes are not asked for: a release may move a body differently.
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

local function run_host(program)
  H.equal("output", H.shell(("%s tests/compat/host-1.lua %s"):format(program, H.quote(H.temp_path()))).text, "ok\n")
end

H.case("the kept Lua host runs the kept pack", function() run_host(H.quote(H.tool_path) .. " run") end)

H.case("the same under LuaJIT", function()
  local folder = H.build .. "/lib/lua/5.1"
  if H.shell "command -v luajit".status ~= 0 or not H.exists(folder .. "/lope.so") then H.skip "no LuaJIT module" end
  run_host(('LD_PRELOAD="$LOPE_PRELOAD" LUA_CPATH=%s luajit'):format(H.quote(folder .. "/?.so")))
end)

H.finish()
