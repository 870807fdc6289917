-- What only Windows has: backslashes, drive letters, and names that its code pages cannot hold.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local tool = require "lope.tool"

local AWKWARD = "Zoë's jeux 游戏"

local PACK = 'require("lope.rules").extends "../parent"'

local function parent(speed)
  return ('local rules = require "lope.rules"\nrules.extends "action_rpg"\nrules.gait "Jog" { speed = %g }')
    :format(speed)
end

--- A new folder with those files, as Explorer would give its path.
local function folder_with(files)
  local inside = {}
  for path, text in pairs(files) do inside[AWKWARD .. "/" .. path] = text end
  local path = assert(tool.absolute_path(H.temp_folder(inside) .. "/" .. AWKWARD)):gsub("/", "\\")
  H.equal("a drive letter", path:find "^%a:\\" ~= nil, true)
  return path
end

local function top_speed(world, c)
  c:command { move = { 0, 1 } }
  world:step(120)
  return c:planar_speed()
end

local FLOOR = "v -90 0 -90\r\nv 90 0 -90\r\nv 90 0 90\r\nv -90 0 90\r\nf 1 2 3 4\r\n"

H.case("a pack and a level load from such a path, reload when saved, and are recorded there", function()
  local folder = folder_with { ["game/init.lua"] = PACK, ["parent/init.lua"] = parent(3), ["é.obj"] = FLOOR }
  local world <close> = assert(lope.new_world { rules = folder .. "\\game\\", watch = true, threads = 2 })
  assert(world:load_level(folder .. "\\é.obj"))
  local c = assert(world:spawn {})
  assert(world:record(folder .. "\\é.recording"))
  H.near("the speed", top_speed(world, c), 3, 0.01)
  H.write(folder .. "\\parent\\init.lua", parent(4))
  H.near("the speed after a save", top_speed(world, c), 4, 0.01)
  assert(world:stop_recording())
  local result = H.tool("replay", folder .. "\\é.recording")
  H.equal(result.text .. "status", result.status, 0)
  H.contains("the report", result.text, "240 ticks")
end)

H.case("lope new makes folders along such a path, and extends a pack that is named by one", function()
  local folder = folder_with { ["parent/init.lua"] = parent(3) }
  local result = H.tool("new", folder .. "\\mes packs\\été\\", "--extends", folder .. "\\parent")
  H.equal(result.text .. "status", result.status, 0)
  H.contains("the pack", H.read(folder .. "\\mes packs\\été\\init.lua"), '"../../parent"')
  result = H.tool("check", folder .. "\\mes packs\\été")
  H.equal(result.text .. "status", result.status, 0)
end)

H.case("lope play hands LÖVE its words whole, and ends with its status", function()
  local folder = folder_with {
    ["parent/init.lua"] = parent(3), ["echo.lua"] = "print(table.concat(arg, '|')) os.exit(7)",
  }
  local words = { 'a "b" c', "d\\", 'e\\"', "", AWKWARD }
  local script = ("require('lope.tool').become(%q, 'run', %q, %q, %q, %q, %q, %q)")
    :format(tool.executable(), folder .. "\\echo.lua", table.unpack(words))
  local result = H.tool("run", H.temp_file("become.lua", script))
  H.equal("the words", result.text, table.concat(words, "|") .. "\n")
  H.equal("status", result.status, 7)

  result = H.shell(("LOPE_LOVE=nowhere %s play --rules %s"):format(H.quote(H.tool_path), H.quote(folder .. "\\parent")))
  H.contains("it gets as far as starting LÖVE", result.text, "nowhere: No such file")
end)

H.finish()
