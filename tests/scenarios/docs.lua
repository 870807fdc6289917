-- Runs every Lua example in README.md and docs/.
--
-- A block that mentions `rules.` and no world is a pack. Without its own `rules.extends` it continues the page's last
-- pack, or extends action_rpg. It is loaded, and a character plays under it.
-- Any other block is a host script, with `lope`, `world`, `hero` and `c` ready and the page's earlier locals in reach.
-- A first line such as `-- mygame/init.lua` saves the block under that path, for later blocks to load.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local lope = require "lope"
local tool = require "lope.tool"

local LEVEL = "examples/levels/garden.obj"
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
local function play(rules, read)
  local world <close> = assert(lope.new_world { rules = rules, read = read })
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
  if block.path then
    -- The files that it requires may come later on the page.
    return play(block.path:gsub("/init%.lua$", ""), function(path) return page.files[path] or page.later[path] end)
  end
  page.pack = source:find "rules%.extends" and source or (page.pack or DEFAULT_PACK) .. "do " .. source .. " end\n"
  play(H.pack(page.pack))
end

--- Something that can be called, indexed and added: it stands for an engine's own API.
local function stand_in()
  local function zero() return 0 end
  return setmetatable({}, {
    __index = function(self, key)
      self[key] = (key == "yaw" or key == "pitch") and 0 or stand_in()
      return self[key]
    end,
    __call = function() return false end, __add = zero, __sub = zero, __mul = zero,
  })
end

--- The module, with the page's files and a level in place of the reader's own.
local function module_for(page)
  local function read(path)
    if page.files[path] then return page.files[path] end
    if path:find "%.obj$" or path:find "%.gl[bt]f?$" then return H.read(LEVEL) end
    if path == "mygame/init.lua" then return 'local rules = require "lope.rules"\n' .. (page.pack or DEFAULT_PACK) end
    return H.exists(path) and tool.list_folder(path) == nil and H.read(path) or nil
  end
  return setmetatable({
    new_world = function(options)
      options = table.move(options or {}, 1, 0, 1)
      options.read = read
      return lope.new_world(options)
    end,
  }, { __index = lope })
end

local function host_environment(page)
  local module = module_for(page)
  local world = assert(module.new_world { rules = "mygame" })
  H.floor(world)
  local hero = H.stand(world, 0, 0, 0)
  return setmetatable({
    lope = module, world = world, hero = hero, c = hero, love = stand_in(), camera = stand_in(), print = function() end,
    require = function(name) return name == "lope" and module or require(name) end,
  }, { __index = _G })
end

local function run_host(page, block)
  page.environment = page.environment or host_environment(page)
  local environment = page.environment
  local source = ("\n"):rep(block.line - 1) .. block.source
  assert(load(source, "@" .. block.page))
  -- As globals of the page, top-level locals reach its later blocks.
  source = source:gsub("\nlocal function ", "\nfunction "):gsub("\nlocal ([%w_, ]+=)", "\n%1")
  assert(load(source, "@" .. block.page, "t", environment))()
  for _, callback in ipairs { "load", "update" } do
    if type(rawget(environment.love, callback)) == "function" then environment.love[callback](1 / 60) end
  end
  environment.love = stand_in()
end

local function add_cases(path)
  local page, blocks = { files = {}, later = {} }, blocks_of(path)
  for _, block in ipairs(blocks) do
    block.path = block.source:match "^%-%- ([%w_./-]+%.lua)"
    if block.path then page.later[block.path] = page.later[block.path] or block.source end
  end
  for _, block in ipairs(blocks) do
    H.case(("%s:%d"):format(path, block.line), function()
      if block.path then page.files[block.path] = block.source end
      if is_pack(block.source) then run_pack(page, block) else run_host(page, block) end
    end)
  end
end

if H.exists "README.md" then add_cases "README.md" end
for _, name in ipairs(assert(tool.list_folder "docs")) do
  if name:find "%.md$" then add_cases("docs/" .. name) end
end

H.finish()
