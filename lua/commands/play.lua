-- `lope play`: unpacks the sandbox in app/playtest, and hands over to LÖVE.
local cli = require "commands.terminal.cli"
local clip_names = require "rig.clip_names"
local level_options = require "commands.level.options"
local lope = require "lope"
local map = require "commands.level.map"
local start = require "commands.level.start"
local Skeleton = require "rig.skeleton"
local starter = require "commands.new.starter"
local tool = require "lope.tool"

local WINDOWS = package.config:sub(1, 1) == "\\"
local NO_SUCH_FILE = 2
local SANDBOX_PARTS = "app/playtest/ examples/course/ examples/gaits/ examples/moves/ examples/network/ "
  .. "examples/planets/ lua/commands/level/open.lua lua/rig/"
local NO_LOVE = [[
the sandbox needs LÖVE 11, and there is no `love` on the PATH.
On Debian or Ubuntu: sudo apt install love. Elsewhere: https://love2d.org
If you have it under another name, set LOPE_LOVE to that.]]

---@param variable string of the XDG base directories
---@param usual string under the home folder
local function own_folder(variable, usual)
  if WINDOWS then return cli.check(os.getenv "LOCALAPPDATA", "LOCALAPPDATA is not set") .. "/lope" end
  local base, home = os.getenv(variable), os.getenv "HOME"
  if not (base and base:find "^/") then base = home and home ~= "" and home .. "/" .. usual or nil end
  return cli.check(base, ("neither %s nor HOME is set, so there is nowhere to keep files"):format(variable)) .. "/lope"
end

local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read "a"
end

--- The tool carries the sandbox, so it is the same from a build folder and once installed.
local function unpack_sandbox()
  local folder = ("%s/%s"):format(own_folder("XDG_CACHE_HOME", ".cache"), lope.version)
  for part in SANDBOX_PARTS:gmatch "%S+" do
    for _, path in ipairs(tool.embedded_paths(part)) do
      local target, text = folder .. "/" .. path, cli.check(tool.embedded(path))
      cli.check(tool.make_folder(target:match "^(.*)/"))
      if read(target) ~= text then cli.write_file(target, text) end
    end
  end
  return folder .. "/app/playtest"
end

local function find_module()
  local prefix = cli.check(tool.executable()):gsub("[^/]*/[^/]*$", "")
  local path = prefix .. "lib/lua/5.1/lope." .. (WINDOWS and "dll" or "so")
  if cli.exists(path) then return path end
  return cli.fail(("LÖVE needs lope's module for LuaJIT, and %s is missing. It is built when Lua 5.1's headers "
    .. "(liblua5.1-0-dev) are there."):format(path))
end

--- The pack, and its first file unless it is built in. A mistake inside it is for the window to show.
local function choose_rules(rules, is_map)
  if not rules then
    rules = own_folder("XDG_DATA_HOME", ".local/share") .. (is_map and "/scratch_2d" or "/scratch")
    starter.write(rules, is_map and map.RULES or "action_rpg")
  end
  local built_in <close> = lope.new_world { rules = rules, read = function() end }
  if built_in then
    print(("%s is built in. To change it: lope new DIR --extends %s"):format(rules, rules))
    return rules
  end
  local file = rules:lower():find "%.lua$" and rules or rules:gsub("/+$", "") .. "/init.lua"
  if not cli.exists(file) then cli.check(lope.new_world { rules = rules }) end
  return rules, file
end

local function check_model(given)
  if not given.model then return (given.root or given.clips) and cli.misuse "--root and --clips go with --model" end
  local skeleton = cli.check(Skeleton.read(given.model, { root = given.root }))
  if given.clips then cli.check(clip_names.read(given.clips, skeleton)) end
end

---@type cli.Parser
local function parse_address(word)
  local port = tonumber(word:match "^[^:]+:(%d+)$")
  return port and port > 0 and port < 65536 and word or nil, "a host and a port, such as 127.0.0.1:7460"
end

---@type cli.Command
return {
  summary = "Walk round a level in a window, while you edit its rules",
  description = "Opens the playtest sandbox, which needs LÖVE 11. Save a rule or the level, and the change is live.",
  arguments = { { name = "level", help = "An OBJ or glTF file, or a map; without one, the course", optional = true } },
  options = level_options.after {
    { name = "rules", value = "PACK", help = "A built-in pack, a .lua file or a folder (default: a scratch pack)" },
    start.AT,
    { name = "join", value = "HOST:PORT", help = "Play on a server, such as 127.0.0.1:7460", parse = parse_address },
    { name = "model", value = "MODEL", help = "Show characters as this skinned glTF file" },
    { name = "clips", value = "FILE.lua", help = "A table from the pack's clips to the model's" },
    { name = "root", value = "JOINT", help = "The model's joint whose travel is the body's" },
    cli.TICK_RATE,
    { name = "trace", help = "Print the character's state ten times a second" },
  },
  run = function(given)
    if given.join and (given.rules or given.at) then cli.misuse "with --join, the server chooses --rules and --at" end
    if not given.level and (given.setup or given.mapping) then cli.misuse "--setup and --mapping need a level" end
    if given.setup then cli.check(loadfile(given.setup, "t")) end
    local is_map = map.prepare(given)
    if is_map and given.join then cli.misuse "--join does not take a map of tiles" end
    given.at = given.at and start.in_metres(given)
    if is_map and given.model then cli.misuse "--model does not go with a map of tiles, which is drawn flat" end
    check_model(given)
    local at, rules, file = given.level and start.choose(given) or given.at, nil, nil
    if not given.join then rules, file = choose_rules(given.rules, is_map) end
    if is_map and rules then rules = rules:gsub("^2d:", "") end -- the sandbox adds that to every pack
    local words = { os.getenv "LOPE_LOVE" or "love", unpack_sandbox() }
    for name, value in pairs {
      module = find_module(), rules = rules, edit = file, level = given.level, at = at, scale = given.scale,
      up = given.up, join = given.join, trace = given.trace, tick_rate = given.tick_rate,
      only_marked = given.only_marked, mapping = given.mapping, setup = given.setup,
      tile_pixels = given.tile_pixels, as_solid = given.as_solid, as_one_way = given.as_one_way,
      as_ladder = given.as_ladder, as_water = given.as_water, ldtk_level = given.ldtk_level,
      model = given.model, root = given.root, clips = given.clips,
    } do
      -- In one word, since LÖVE takes some words for its own wherever they stand.
      words[#words + 1] = ("--%s=%s"):format(name, value)
    end
    local _, problem, code = tool.become(table.unpack(words))
    cli.fail(code == NO_SUCH_FILE and words[1] == "love" and NO_LOVE or problem)
  end,
}
