-- How a pack's files are found and read: folders, require, extends, encodings and half-written files.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"

local RULES = 'local rules = require "lope.rules"\n'
local BASE = RULES .. 'rules.extends "base"\n'

--- A world whose files are those of the table, so that a case needs no disk.
local function load(files, name)
  return lope.new_world { rules = name or "game", read = function(path) return files[path] end }
end

local function refusal(files, name)
  local world, problem = load(files, name)
  H.equal("world", world, nil)
  return problem
end

local function stats(world, problem)
  local c, found = assert(world, problem):spawn {}, {}
  for i, name in ipairs(c:stats()) do found[i] = ("%s=%d"):format(name, c:stat(name)) end
  return table.concat(found, " ")
end

local function stat(name, max) return RULES .. ('rules.stat "%s" { max = %s }\n'):format(name, max) end

H.case("a pack is a built-in name, a file or a folder", function()
  local folder = H.temp_folder { ["init.lua"] = BASE .. 'require "more"', ["more.lua"] = stat("a", 1) }
  for _, name in ipairs { folder, folder .. "/", folder .. "/init.lua" } do
    H.equal(name, stats(lope.new_world { rules = name }), "a=1")
  end
  H.equal("base", table.concat(assert(lope.new_world { rules = "base" }):spawn {}:gaits(), " "), "Crouch Run Sprint")
end)

H.case("a missing pack is named, with the nearest built-in one", function()
  H.contains("name", refusal({}, "bsae"), "bsae/init.lua", 'did you mean "base"?')
  H.contains("file", refusal({}, "my/game.lua"), "my/game.lua")
  H.contains("extended", refusal { ["game/init.lua"] = RULES .. 'rules.extends "bas"' }, "game/init.lua:2:", '"base"?')
end)

H.case("require runs a file of the pack once, and gives what it returns", function()
  local files = {
    ["game/init.lua"] = BASE .. 'require "a.b"; require "a/b"; rules.stat "s" { max = require "a".count }',
    ["game/a/init.lua"] = "return { count = 0 }",
    ["game/a/b.lua"] = 'local a = require "a"; a.count = a.count + 1',
  }
  H.equal("stats", stats(load(files)), "s=1")
end)

H.case("a reader gets the host's folder as it was spelt, and plain paths after it", function()
  for _, folder in ipairs { "", "./", "mods//", "x/../", "C:\\mods\\" } do
    local files = {
      [folder .. "game/init.lua"] = RULES .. 'rules.extends "./sub/../../other/"; require "a.b"',
      [folder .. "game/a/b.lua"] = stat("a", 1),
      [folder .. "other/init.lua"] = BASE .. 'require "more"',
      [folder .. "other/more.lua"] = stat("b", 2),
    }
    H.equal(folder, stats(load(files, folder .. "game")), "a=1 b=2")
  end
end)

H.case("a reader that knows an extended pack only by its wholly simplified path still serves it", function()
  local files = { ["./game/init.lua"] = RULES .. 'rules.extends "../b"', ["b/init.lua"] = BASE .. stat("a", 1) }
  H.equal("stats", stats(load(files, "./game")), "a=1")
end)

H.case("each pack has its own modules", function()
  local files = {
    ["game/init.lua"] = RULES .. 'require "gaits"; rules.extends "../other"; require "late"',
    ["game/gaits.lua"] = stat("a", 1),
    ["game/late.lua"] = stat("c", 3),
    ["other/init.lua"] = BASE .. 'require "gaits"',
    ["other/gaits.lua"] = stat("b", 2),
  }
  H.equal("stats", stats(load(files)), "a=1 b=2 c=3")
end)

H.case("require reaches nothing outside the pack", function()
  for _, name in ipairs { "../x", "..x", "/x", "a/../../x", "..\\\\x", "c:x", "a\\0", "" } do
    local asked = {}
    local world, problem = lope.new_world {
      rules = "game",
      read = function(path)
        asked[#asked + 1] = path
        return path == "game/init.lua" and BASE .. ('require "%s"'):format(name) or "return 1"
      end,
    }
    H.equal(name, world, nil)
    H.contains(name, problem, "game/init.lua:3: require takes a file inside the pack")
    H.equal("files asked for", table.concat(asked, " "), "game/init.lua")
  end
  for _, name in ipairs { "io", "os", "debug", "lope.native", "lope.packs", "lope" } do
    H.contains(name, refusal { ["game/init.lua"] = ("require %q"):format(name) }, "game/init.lua:1: require")
  end
end)

H.case("bytecode is refused", function()
  H.contains("message", refusal { ["game/init.lua"] = string.dump(function() end) }, "game/init.lua")
end)

H.case("circles of require and of extends are refused", function()
  local files = { ["game/init.lua"] = 'require "a"', ["game/a.lua"] = 'require "b"', ["game/b.lua"] = 'require "a"' }
  H.contains("require", refusal(files), 'game/b.lua:1: require "a" goes in a circle')
  files = { ["game/init.lua"] = RULES .. 'rules.extends "../b"', ["b/init.lua"] = RULES .. 'rules.extends "../game/."' }
  H.contains("extends", refusal(files), "b/init.lua:2: rules.extends goes in a circle: game extends ../b extends game")
end)

H.case("a chain of packs with no end is refused", function()
  local _, problem = lope.new_world { rules = "game", read = function() return RULES .. 'rules.extends "./in"' end }
  H.contains("message", problem, "more than 32 deep")
end)

H.case("a pack that two others extend runs once, under both", function()
  local files = {
    ["game/init.lua"] = RULES .. 'rules.extends "left.lua"; rules.extends "right.lua"',
    ["game/left.lua"] = RULES .. 'rules.extends "./root"; rules.stat "a" { max = 2 }',
    ["game/right.lua"] = RULES .. 'local root = rules.extends "root/"; rules.stat "b" { max = root.b }',
    ["game/root/init.lua"] = BASE .. 'rules.stat "a" { max = 1 }; return { b = 5 }',
  }
  H.equal("stats", stats(load(files)), "a=2 b=5")
end)

H.case("a pack's declarations outrank those it extends, wherever it says so", function()
  local files = { ["game/init.lua"] = stat("a", 2) .. 'rules.extends "../b"', ["b/init.lua"] = BASE .. stat("a", 1) }
  H.equal("stats", stats(load(files)), "a=2")
end)

H.case("an empty file, or one of comments, is refused", function()
  for _, text in ipairs { "", " \r\n", "-- soon", "-- a\n--[==[ b\n]] ]==]\n", "\239\187\191" } do
    H.contains("first file", refusal { ["game/init.lua"] = text }, "game/init.lua:1: the file is empty")
    local files = { ["game/init.lua"] = BASE .. 'require "a"', ["game/a.lua"] = text }
    H.contains("further file", refusal(files), "game/a.lua:1: the file is empty")
  end
end)

H.case("a pack with no gait is refused", function()
  H.contains("message", refusal { ["game/init.lua"] = RULES }, "game/init.lua:1: the pack has no gait")
end)

local function utf16(text, big_endian)
  local units = { big_endian and "\254\255" or "\255\254" }
  for _, code in utf8.codes(text) do units[#units + 1] = string.pack(big_endian and ">I2" or "<I2", code) end
  return table.concat(units)
end

for name, save in pairs {
  ["a byte-order mark"] = function(text) return "\239\187\191" .. text end,
  ["CRLF"] = function(text) return (text:gsub("\n", "\r\n")) end,
  ["UTF-16, little-endian"] = function(text) return utf16(text, false) end,
  ["UTF-16, big-endian"] = function(text) return utf16(text, true) end,
} do
  H.case("a pack saved with " .. name .. " loads the same, with the same lines", function()
    local files = { ["game/init.lua"] = save(BASE .. 'require "a"'), ["game/a.lua"] = save(stat("énergie", 7)) }
    H.equal("stats", stats(load(files)), "énergie=7")
    files["game/a.lua"] = save(RULES .. 'rules.stat "a" {\n-- note\n  mx = 1,\n}\n')
    H.contains("message", refusal(files), 'game/a.lua:4: stat "a": unknown field "mx"')
  end)
end

H.case("a long path with spaces and accents loads, and is given whole in messages", function()
  local folder = H.temp_folder() .. "/Règles du jeu 100% (copie)/" .. ("un très long dossier "):rep(8) .. "x"
  H.write(folder .. "/init.lua", BASE .. 'require "états"')
  local path = H.write(folder .. "/états.lua", stat("a", 1))
  H.equal("stats", stats(lope.new_world { rules = folder }), "a=1")
  for _, fault in ipairs { 'rules.stat "a" { mx = 1 }', "rules.sate()", "x = = 1", "x = nil + 1", 'error "no"' } do
    H.write(path, RULES .. fault)
    H.contains(fault, select(2, lope.new_world { rules = folder }), path .. ":2:")
  end
end)

H.case("every byte prefix of a shipped file loads, or is refused with the old rules intact", function()
  local files = {}
  for _, name in ipairs { "init", "defaults", "gaits", "jump", "flight", "resolver" } do
    files["game/" .. name .. ".lua"] = H.read("rules/base/" .. name .. ".lua")
  end
  local world = assert(load(files))
  local c, loaded, refused = world:spawn {}, 0, 0
  for _, path in ipairs { "game/gaits.lua", "game/init.lua" } do
    local whole = files[path]
    for length = 0, #whole do
      local before = table.concat(c:declared_states(), " ") .. table.concat(c:gaits(), " ")
      files[path] = whole:sub(1, length)
      local ok, problem = world:reload()
      if ok then
        loaded = loaded + 1
      else
        refused = refused + 1
        assert(problem:find "^game/%a+%.lua:%d+: ", problem)
        H.equal("rules", table.concat(c:declared_states(), " ") .. table.concat(c:gaits(), " "), before)
      end
      world:step()
      world:events()
    end
  end
  assert(loaded > 10 and refused > 10)
  H.equal("gaits at the end", table.concat(c:gaits(), " "), "Crouch Run Sprint")
end)

H.finish()
