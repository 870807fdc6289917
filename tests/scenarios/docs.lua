-- Runs every Lua example in README.md and docs/, each page in a folder of its own with a level and the pack `mygame`.
--
-- A block that mentions `rules.` and no world is a pack. Without its own `rules.extends` it continues the page's last
-- pack, or extends action_rpg. It is checked, and a character plays under it.
-- Any other block is a host script, with `lope`, `world`, `hero` and `c` ready and the page's earlier locals in reach.
-- A first line such as `-- mygame/init.lua` saves the block under that path, for later blocks to load.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local tool = require "lope.tool"

local ROOT = assert(tool.absolute_path ".")
local PRELUDE = 'local rules = require "lope.rules"; '
local GLTF_FLOOR = [[{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
  "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
  "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
  "bufferViews": [{ "buffer": 0, "byteLength": 36 }], "buffers": [{ "byteLength": 36,
  "uri": "data:application/octet-stream;base64,AADGwgAAAAAAAMbCAAAAAAAAAAAAAMZCAADGQgAAAAAAAMbC" }] }]]
local DEFAULT_PACK = 'rules.extends "action_rpg"\n'

local function blocks_of(page)
  local blocks, open, number = {}, nil, 0
  for line in io.lines(page) do
    number = number + 1
    if open and line:find "^%s*```" then
      open.source, open = table.concat(open, "\n") .. "\n", nil
    elseif open then
      open[#open + 1] = line
    elseif line:find "^%s*```lua%s*$" then
      open = { page = page, line = number + 1 }
      blocks[#blocks + 1] = open
    end
  end
  return blocks
end

local function is_pack(source)
  local code = source:gsub("%-%-[^\n]*", ""):gsub('"[^"\n]*"', '""')
  return code:find "%f[%w_]rules%." and not code:find "world[:%s]"
end

--- Presses each button in turn while walking, so that the example's functions run too.
local function play(rules)
  for _, finding in ipairs(assert(lope.check_rules { rules = rules })) do
    error(("lope check: %s:%d: %s"):format(finding.file, finding.line, finding.message), 0)
  end
  local world <close> = assert(lope.new_world { rules = rules })
  H.floor(world)
  local c = H.stand(world, 0, 0, 0)
  for _, button in ipairs(c:buttons()) do
    local run = H.drive(world, c, 90, function(tick)
      return { move = { 0, 1 }, buttons = { jump = tick > 45 and tick < 60, [button] = tick % 45 > 10 } }
    end)
    for _, event in ipairs(run.events.script_error) do error(event.message, 0) end
    c:teleport(0, 0, 0)
  end
end

local function run_pack(page, block)
  local source = block.source
  if block.path and not source:find "rules%.extends" then return assert(load(source, "=" .. block.path)) end
  if block.path then return play((block.path:gsub("/init%.lua$", ""))) end
  page.pack = source:find "rules%.extends" and source or (page.pack or DEFAULT_PACK) .. "do " .. source .. " end\n"
  play(H.pack(page.pack))
  if not page.saves["mygame/init.lua"] then H.write("mygame/init.lua", PRELUDE .. page.pack) end
end

--- Something that can be indexed and called: it stands for an engine's own API.
local function stand_in(succeeds)
  return setmetatable({}, {
    __index = function(self, key)
      self[key] = (key == "yaw" or key == "pitch") and 0 or stand_in(succeeds)
      return self[key]
    end,
    __call = function() return succeeds == true and stand_in(true) end,
  })
end

local function love()
  local engine = stand_in()
  function engine.filesystem.read(path) return H.exists(path) and not tool.list_folder(path) and H.read(path) or nil end
  return engine
end

--- The files that a page has its reader copy need LÖVE itself. tests/system plays those pages' games.
local function require_copied(name)
  return (name == "sketch" or name == "enet_server") and stand_in(true) or require(name)
end

local function host_environment()
  local world = assert(lope.new_world { rules = "mygame" })
  H.floor(world)
  local hero = H.stand(world, 0, 0, 0)
  return setmetatable({
    lope = lope, world = world, hero = hero, c = hero, love = love(), camera = stand_in(), print = function() end,
    require = require_copied,
  }, { __index = _G })
end

local function run_host(page, block)
  page.environment = page.environment or host_environment()
  local environment = page.environment
  local source = ("\n"):rep(block.line - 1) .. block.source
  assert(load(source, "@" .. block.page))
  -- As globals of the page, top-level locals reach its later blocks.
  source = source:gsub("\nlocal function ", "\nfunction "):gsub("\nlocal ([%w_, ]+=)", "\n%1")
  assert(load(source, "@" .. block.page, "t", environment))()
  for _, callback in ipairs { "load", "update" } do
    if type(rawget(environment.love, callback)) == "function" then environment.love[callback](1 / 60) end
  end
  environment.love = love()
end

--- A reader's own project. It starts with each file as the page first shows it, since one may require a later one.
local function project_folder(page)
  local level = H.read(ROOT .. "/examples/levels/garden.obj")
  local files = {
    ["level.obj"] = level, ["examples/levels/garden.obj"] = level, ["level.glb"] = GLTF_FLOOR,
    ["map.tmx"] = H.read(ROOT .. "/examples/love_platformer/cove.tmx"),
    ["examples/marked/canal.glb"] = H.read(ROOT .. "/examples/marked/canal.glb"),
    ["level.gltf"] = GLTF_FLOOR, ["mygame/init.lua"] = PRELUDE .. DEFAULT_PACK,
  }
  for path, source in pairs(page.saves) do files[path] = source end
  return H.temp_folder(files)
end

local function add_cases(path)
  local page = { saves = {} }
  for _, block in ipairs(blocks_of(path)) do
    block.path = block.source:match "^%-%- ([%w_][%w_/-]*%.lua)"
    if block.path then page.saves[block.path] = page.saves[block.path] or block.source end
    H.case(("%s:%d"):format(path, block.line), function()
      page.folder = page.folder or project_folder(page)
      assert(tool.change_folder(page.folder))
      if block.path then H.write(block.path, block.source) end
      if is_pack(block.source) then run_pack(page, block) else run_host(page, block) end
    end)
  end
end

if H.exists "README.md" then add_cases "README.md" end
for _, folder in ipairs { "docs", "docs/guides", "docs/reference" } do
  for _, name in ipairs(assert(tool.list_folder(folder))) do
    if name:find "%.md$" then add_cases(folder .. "/" .. name) end
  end
end

H.case("the manual's loader for LÖVE is the example's", function()
  local page = H.read(ROOT .. "/docs/guides/shipping.md")
  H.contains("the page", page, H.read(ROOT .. "/examples/love_minimal/load_lope.lua"))
end)

H.finish()
