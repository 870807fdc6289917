-- Finds and runs the files of a pack, and of the packs that it extends.
local native = require "lope.native"

---@class lope.File
---@field path string
---@field text string

---@class lope.Place
---@field file lope.File
---@field line integer

---@class lope.Layer One pack. Its steps are laid over those of the packs that it extends.
---@field name string
---@field built_in boolean
---@field file lope.File
---@field modules table<string, any>
---@field steps lope.Step[]
---@field moves lope.Layer[] The moves that it extends, which lie between it and its other packs.
---@field in_side_view? { name: string, place: lope.Place } What lies over it when the motor has `side_view`.
---@field is_move? boolean
---@field parent? lope.Layer The pack that it is being run for.
---@field depth? integer
---@field done? boolean
---@field result? any

local packs = {}

local DEFAULTS = "rules/base/defaults.lua"
local BASE, RESOLVER = "rules/base/init.lua", "rules/base/resolver.lua"
local TWO_D_PREFIX, TWO_D_DEFAULTS = "2d:", "rules/base/two_dimensions.lua"
local UNDER_A_LONE_MOVE = "action_rpg"
local MAX_DEPTH = 32
local LOADING = {}

local files, by_path = {}, {}
packs.files = files
local layers = {} ---@type lope.Layer[]
local running ---@type lope.Layer?

--- The line of the pack that is being run.
---@param what string What it asks for, which is refused once the pack has loaded.
---@return lope.Place, lope.Layer
function packs.here(what)
  local path, line = native.caller()
  if not running then
    error(("%s:%d: %s works only while the pack loads, not in a rule function"):format(path or "?", line or 0, what), 0)
  end
  return { file = files[path] or running.file, line = line or 1 }, running
end

---@param place? lope.Place
function packs.refuse(place, message)
  error(place and ("%s:%d: %s"):format(place.file.path, place.line, message) or message, 0)
end

local function read(path, built_in)
  local text, why = native.read(path, built_in)
  if not text then return nil, why end
  files[path] = { path = path, text = text }
  return files[path]
end

local function has_code(text)
  local at = text:find "%S"
  while at and text:sub(at, at + 1) == "--" do
    local level = text:match("^%[(=*)%[", at + 2)
    local _, last = text:find(level and "]" .. level .. "]" or "[\r\n]", at, level ~= nil)
    if not last then return level ~= nil end
    at = text:find("%S", last + 1)
  end
  return at ~= nil
end

-- An editor that is saving a file leaves it empty for a moment, and that must not take its rules away.
local function run_file(file, ...)
  if not has_code(file.text) then packs.refuse({ file = file, line = 1 }, "the file is empty, or has only comments") end
  return (native.load(file.text, file.path)(...))
end

--- How the first release spelt the path: it simplified the host's part too. Its recordings hold files under that
--- spelling, and a reader that was written for it may know no other.
local function first_spelling(file, name)
  if name:find "^/" or name:find "^%a:" then return name end
  local path, parts = (file:match "^.*[/\\]" or "") .. name, {}
  for part in path:gmatch "[^/]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (path:match "^/" or "") .. table.concat(parts, "/")
end

--- The path of a pack's first file, whether it is built in, and another path to try.
local function locate(name, from)
  local path = "rules/" .. name .. "/init.lua"
  if not name:find "[/\\.]" and native.is_built_in(path) then return path, true end
  path = name:sub(-4):lower() == ".lua" and name or name:gsub("/+$", "") .. "/init.lua"
  if not from then return path, false end
  return native.beside(from.file.path, path), from.built_in, first_spelling(from.file.path, path)
end

--- For "moves.NAME": the game's own moves/NAME.lua, or else the library's.
---@return lope.File?, boolean built_in
local function find_move(name, from)
  local path = name:find "^moves%.[%w_]+$" and name:lower() ~= "moves.lua" and name:gsub("%.", "/") .. ".lua"
  if not path then return nil, false end
  local own = not (from and from.built_in) and read(from and native.beside(from.file.path, path) or path, false)
  if own then return own, false end
  return read("rules/" .. path, true), true
end

--- Moves are laid in order of name, so that the order in which they are extended never matters.
local function lay(layer)
  table.sort(layer.moves, function(a, b) return a.name < b.name end)
  for _, move in ipairs(layer.moves) do lay(move) end
  layers[#layers + 1] = layer
end

local function refuse_circle(place, layer)
  local chain, at = { layer.name }, running
  while at do
    table.insert(chain, 1, at.name)
    at = at ~= layer and at.parent or nil
  end
  packs.refuse(place, "rules.extends goes in a circle: " .. table.concat(chain, " extends "))
end

local function run_layer(layer)
  layer.parent, running = running, layer
  layer.depth = layer.parent and layer.parent.depth + 1 or 1
  layer.result = run_file(layer.file)
  if running ~= layer then packs.refuse({ file = layer.file, line = 1 }, "it goes on after rules.extends failed") end
  layer.done, running = true, layer.parent
  if layer.is_move and running then table.insert(running.moves, layer) else lay(layer) end
  return layer
end

local function new_layer(name, file, built_in)
  local modules = { [file.path] = LOADING, [DEFAULTS] = built_in or nil }
  return { name = name, file = file, built_in = built_in, modules = modules, steps = {}, moves = {} }
end

--- One pack, however it is reached.
local function key_of(path, built_in) return (built_in and "built in " or "file ") .. native.beside("", path) end

--- Runs a pack, unless it has been run.
---@param name string
---@param place? lope.Place Of the `rules.extends` that asks for it.
---@return lope.Layer
function packs.run(name, place)
  local path, built_in, other_path = locate(name, running)
  local key = key_of(path, built_in)
  local file, why = by_path[key] and by_path[key].file, nil
  if not file then file, why = read(path, built_in) end
  if not file and other_path and other_path ~= path then file = read(other_path, built_in) end
  local is_move = not file
  if is_move then file, built_in = find_move(name, running) end
  if not file then packs.refuse(place, require("lope.explain").missing_pack(name, path, why)) end
  if is_move then key = key_of(assert(file).path, built_in) end
  local layer = by_path[key]
  if layer and not layer.done then refuse_circle(place, layer) end
  if layer then return layer end
  if running and running.depth >= MAX_DEPTH then
    packs.refuse(place, ("packs extend each other more than %d deep"):format(MAX_DEPTH))
  end
  by_path[key] = new_layer(name, file, built_in)
  by_path[key].is_move = is_move
  return run_layer(by_path[key])
end

--- lope.check.loading replaces this, to go on after a file that fails.
function packs.run_module(run, ...) return run(...) end

local function is_baked(module)
  if type(module) ~= "table" or getmetatable(module) or next(module) == nil then return false end
  for name, clip in next, module do
    if type(name) ~= "string" or type(clip) ~= "table" then return false end
    if not (rawget(clip, "seconds") and rawget(clip, "footfalls")) then return false end
  end
  return true
end

--- A file from `lope bake` is plain data, in which a misspelt clip would be only a nil.
local function guard_clips(clips, path)
  setmetatable(clips, { __index = function(_, name)
    if type(name) ~= "string" then return nil end
    local names = native.sorted_keys(clips)
    local hint = native.unknown("clip", name, names):match " %(did you mean.*%)" or ""
    error(('%s has no clip "%s"%s; it has: %s'):format(path, name, hint, table.concat(names, ", ")), 2)
  end })
end

--- The `require` that packs see.
function packs.require(name)
  if name == "lope.rules" then return require "lope.rules" end
  local place, layer = packs.here "require"
  local stem = type(name) == "string" and name:gsub("%.", "/")
  if not stem or ("/" .. stem .. "/"):find("//", 1, true) or stem:find "[%c\\:]" then
    local shown = require("lope.explain").value(name)
    packs.refuse(place, ('require takes a file inside the pack, as "topic" or "folder.topic", not %s'):format(shown))
  end
  local path = native.beside(layer.file.path, stem .. ".lua")
  local module = layer.modules[path]
  if module == LOADING then packs.refuse(place, ("require %q goes in a circle"):format(name)) end
  if module ~= nil then return module end
  local file, why = read(path, layer.built_in)
  file = file or read(native.beside(layer.file.path, stem .. "/init.lua"), layer.built_in)
  if not file then packs.refuse(place, require("lope.explain").missing_module(name, path, why)) end
  layer.modules[path] = LOADING
  module = packs.run_module(run_file, file, name)
  if module == nil then module = true end
  if is_baked(module) then guard_clips(module, stem .. ".lua") end
  layer.modules[path] = module
  return module
end

local function is_lone_move(layer)
  for _, step in ipairs(layer.steps) do
    if step.kind == "gait" then return false end
  end
  return ("/" .. layer.file.path):find "[/\\]moves[/\\][%w_]+%.lua$" ~= nil
end

local function read_defaults(path) return read(path, true) or packs.refuse(nil, path .. " is missing") end

local function has_side_view()
  local on = false
  for _, layer in ipairs(layers) do
    for _, step in ipairs(layer.steps) do
      if step.kind == "motor" and step.values and step.values.side_view ~= nil then on = step.values.side_view end
    end
  end
  return on
end

--- Only the finished motor tells whether these are wanted, so they are run last, and laid in where they belong.
local function lay_side_views()
  local plain = layers
  layers = {}
  for _, layer in ipairs(plain) do
    layers[#layers + 1] = layer
    running = layer
    if layer.in_side_view then packs.run(layer.in_side_view.name, layer.in_side_view.place) end
    running = nil
  end
end

--- Runs the defaults and then the pack. With "2d:" before its name, the defaults are those of a 2D world.
---@return lope.Layer[] layers From the bottom up.
function packs.load(name)
  local file = read_defaults(DEFAULTS)
  -- The defaults in an earlier release's recording lack whatever has since been added.
  local newer = native.newer_text(DEFAULTS)
  if newer then run_layer(new_layer("defaults", { path = DEFAULTS, text = newer }, true)) end
  run_layer(new_layer("defaults", file, true))
  if name:sub(1, #TWO_D_PREFIX) == TWO_D_PREFIX then
    name = name:sub(#TWO_D_PREFIX + 1)
    run_layer(new_layer("defaults", read_defaults(TWO_D_DEFAULTS), true))
  end
  local above_defaults = #layers + 1
  local top = packs.run(name)
  -- A move that suits any pack extends none, and needs one to be tried or checked by itself.
  if #layers == above_defaults and is_lone_move(top) then
    table.remove(layers)
    packs.run(UNDER_A_LONE_MOVE)
    lay(top)
  end
  if has_side_view() then lay_side_views() end
  -- Destinations work under any pack, so one that is not built on base still gets base's resolver.
  local resolver = not by_path["built in " .. BASE] and read(RESOLVER, true)
  if resolver then
    run_layer(new_layer("defaults", resolver, true))
    table.insert(layers, above_defaults, table.remove(layers))
  end
  return layers
end

return packs
