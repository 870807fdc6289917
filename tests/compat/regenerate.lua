-- Writes the kept files that a release lacks, and never touches one that it has. Run it just before the next release:
--   build/bin/lope run tests/compat/regenerate.lua COMMIT_OF_THE_LAST_RELEASE
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.system"
local Host = require "support.busy_host"
local tool = require "lope.tool"

local SET = 2
local release = arg[1]

local function git_has(object) return H.shell("git cat-file -e " .. H.quote(object)).status == 0 end

if not (release and git_has(release .. ":tests/compat")) then error("give the commit of the last release", 0) end

local function keep(name, bytes)
  local path = "tests/compat/" .. name
  if not git_has(release .. ":" .. path) then print(H.write(path, bytes)) end
end

local function keep_version(kind, bytes) keep(("%s-%d.bin"):format(kind, (("<I4"):unpack(bytes, 9))), bytes) end

local function recording_of(world, play)
  local path = H.temp_path()
  assert(world:record(path))
  play()
  assert(world:stop_recording())
  return H.read(path)
end

--- One file for each version of each format, all with the same contents.
local function write_versions()
  local host = Host.new()
  host.hero:teleport(1.5, 0, -2.5)
  host.hero:set_stat("health", 42)
  host.hero:set_var("score", 7)
  host.hero:add_tag("Weapon.Sword", 0.5)
  assert(host.hero:request "UI.Open")
  keep_version("world", host.world:save())
  keep_version("character", host.hero:save())
  host.world:add_box { center = { -4, 0.5, 4 }, size = { 2, 1, 2 } }
  assert(host.world:build_navmesh())
  keep_version("navmesh", host.world:save_navmesh())
  host = Host.new()
  keep_version("recording", recording_of(host.world, function() host:play() end))
end

--- Makes the recorded calls that this release added, which leave the state that scenarios/compat.lua looks for.
local function play_release(world)
  local hero = world:spawn { name = "hero", properties = { team = "red" }, up = { 0, 1, 0 } }
  local copy = world:copy()
  world:find("ball"):remove()
  assert(world:rewind(copy))
  assert(world:load_scene "yard.obj"):remove()
  world:add_spline { points = { { 0, 0, 0 }, { 1, 0, 0 }, { 0, 0, 1 } }, smooth = true, closed = true }:remove()
  for tick = 1, 40 do
    world:find("deck"):move(6, 2 + tick / 40, 0)
    world:step()
  end
  assert(world:restore(world:save(), { partial = true }))
  world:find("mine"):set_cells { 1, 2, 3 }
  world:find("mine"):set_cell(0, 0, 0, 0)
  world:find("rink"):set_heights(1, 1, 1, { 0.25 })
  world:find("dummy"):move_component("head", 1, 2, 0)
  world:find("dummy"):move_socket("head", "hat", 2, 0, 0)
  hero:add_root_turn(0.5)
  assert(hero:request("Spring", { power = 7 }))
  hero:set_var("foe", world:find "dummy")
  hero:teleport(0, 50, 0)
  hero:reset_up(1, 0, 0)
  hero:set_up(1, 0, 0)
  hero:set_scales("afloat", { gravity = 0 })
  hero:set_velocity(0, 0, 0)
  hero:set_drift("wind", 0, 0, 2, 100)
  world:step()
end

local function write_release()
  local level, folder = dofile(("tests/compat/level-%d.lua"):format(SET)), ("saves-%d/"):format(SET)
  local world = level.new()
  keep(folder .. "play.recording", recording_of(world, function() play_release(world) end))
  keep(folder .. "world.bin", world:save())
  keep(folder .. "character.bin", world:find("hero"):save())
  world = level.new()
  assert(world:build_navmesh())
  keep(folder .. "navmesh.bin", world:save_navmesh())
  for _, name in ipairs(assert(tool.list_folder "tests/pins")) do
    if name:find "%.recording$" then keep(("recordings-%d/%s"):format(SET, name), H.read("tests/pins/" .. name)) end
  end
end

write_versions()
write_release()
H.clean_up()
