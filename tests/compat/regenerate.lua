-- Writes the kept files of format versions that have none. Usage: build/bin/lope run tests/compat/regenerate.lua
-- Once a version has been released, its files are never deleted: they prove that later releases open them.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.system"
local Host = require "support.busy_host"

local function keep(kind, bytes)
  local version = ("<I4"):unpack(bytes, 9)
  local path = ("tests/compat/%s-%d.bin"):format(kind, version)
  if not H.exists(path) then print(H.write(path, bytes)) end
end

local host, path = Host.new(), H.temp_path()
host.hero:teleport(1.5, 0, -2.5)
host.hero:set_stat("health", 42)
host.hero:set_var("score", 7)
host.hero:add_tag("Weapon.Sword", 0.5)
assert(host.hero:request "UI.Open")
keep("world", host.world:save())
keep("character", host.hero:save())
host.world:add_box { center = { -4, 0.5, 4 }, size = { 2, 1, 2 } }
assert(host.world:build_navmesh())
keep("navmesh", host.world:save_navmesh())

host = Host.new()
assert(host.world:record(path))
host:play()
assert(host.world:stop_recording())
keep("recording", H.read(path))
H.clean_up()
