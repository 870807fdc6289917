-- Loads a scene, or loads it again: reads the file, maps its nodes to things, and gives those to the world.
local check_places = require "lope.scene.checks"
local commit = require "lope.scene.commit"
local host = require "lope.scene.host"
local marks = require "lope.scene.marks"
local native = require "lope.native"
local Scene = require "lope.scene.scene"
local STOCK = require "lope.scene.kinds"
local walk = require "lope.scene.walk"

local MOST_METRES = 1e9
local MAP_FORMATS = { tiled = true, ldtk = true }

---@class scene.Mapping
---@field kinds? table<string, scene.Kind>
---@field kind_of? fun(node: scene.Node, scene: scene.Scene): string?

--- A game's own file, which runs as a pack's does.
---@param path string
---@return scene.Mapping
local function read_mapping(path)
  host.watch(path)
  local text, problem = native.read(path, false)
  local mapping = native.load(text or host.fail(problem --[[@as string]]), path)()
  local function expect(holds, what) return holds or host.fail(("%s: %s"):format(path, what)) end
  expect(type(mapping) == "table", "a mapping must return a table, with kind_of or kinds")
  for key in pairs(mapping) do
    expect(key == "kinds" or key == "kind_of", native.unknown("field", tostring(key), { "kind_of", "kinds" }))
  end
  expect(mapping.kind_of == nil or type(mapping.kind_of) == "function", "kind_of must be a function")
  expect(mapping.kinds == nil or type(mapping.kinds) == "table", "kinds must be a table of functions")
  for name, kind in pairs(mapping.kinds or {}) do
    expect(type(name) == "string" and name:find "^%a+$" and type(kind) == "function",
      ("kinds.%s must be a function, with a name of letters alone"):format(tostring(name)))
  end
  return mapping
end

---@param scene scene.Scene
local function list_spawns(scene)
  local spawns = {}
  for i, spawn in ipairs(scene.spawns) do
    host.refresh()
    local def = spawn.def
    for _, number in ipairs(def.rest.position) do
      local is_in_range = math.abs(number) <= MOST_METRES and math.abs(def.rest.rotation[4]) <= 2
      if not is_in_range then scene:fail(spawn.node, ("lies more than %g m from the origin"):format(MOST_METRES)) end
    end
    def.parent = spawn.parent and spawn.parent.id or not spawn.parent and scene.options.parent or nil
    def.key, def.index, spawns[i] = marks.order(def.name), i, def
  end
  return scene.sorted(spawns)
end

--- Gives what src/api/scenes.c keeps.
return function(given)
  local mapping = given.options.mapping and read_mapping(given.options.mapping) or {}
  local kinds = native.copy(STOCK)
  for name, kind in pairs(mapping.kinds or {}) do kinds[name:lower()] = kind end
  local scene = Scene.new(given, kinds)
  scene.mapping = mapping
  local file, problem = host.read(given.options.path)
  scene.file = file or host.fail(problem --[[@as string]])
  scene.file.nodes = scene.file.nodes or {}
  if MAP_FORMATS[scene.file.format] then
    require "lope.scene.maps.map"(scene, scene.file)
  else
    walk(scene, STOCK, mapping.kind_of)
  end
  if not scene.things[1] and not scene.spawns[1] then
    scene:note(nil, given.options.only_marked and "the file has no node with a kind or a hint, so the scene is empty"
      or "the file has no mesh with faces and no node with a kind, so the scene is empty")
  end
  local all_marks, changes = commit(scene, given.marks)
  if not scene.unchecked then check_places(scene) end
  return {
    notes = scene.notes, spawns = list_spawns(scene), marks = all_marks, changes = changes,
    awaits_rules = scene.awaits_rules,
  }
end
