local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Scenes"

describe.table "lope.SceneOptions" {
  is = "lope.LevelOptions",
  doc = "It has the fields of LevelOptions too. The `tags` go to each collider, and the `name` and `properties` to "
    .. "each node that lacks them.",
  options = true,
  "only_marked: boolean -- Leaves out each mesh that has no kind or hint.",
  "mapping: string -- A Lua file that adds kinds, or says which kind a node is.",
  "level: string -- The name of the one level of an LDtk project to load.",
  "solid: strings -- In a tile map, the names of the layers, classes, properties or IntGrid values that are solid.",
  "one_way: strings -- The names of those that are one-way platforms.",
  "ladder: strings -- The names of those that are ladders.",
  "water: strings -- The names of those that are water.",
}

describe.table "lope.Spawn" {
  "name: string? -- The name of its node.",
  "position: vec3 -- Where the feet go.",
  "yaw: number -- The direction to face.",
  "up: vec3? -- The up that a volume gives there, unless that is +Y.",
  "properties: table<string, number|string|boolean>? -- The properties of its node.",
}

call "World:load_scene(path: string, options: lope.SceneOptions?) -> lope.Scene" {
  "Adds the things that a designer marked in a level file.",
  "With `watch`, the scene is reloaded when the file changes.",
  c = "scene_load", fails = true, by_hand = true,
}
call "Scene:spawns() -> lope.Spawn[]" { "The places to start, in order of name.", by_hand = true }
call "Scene:notes() -> notes" { "A line of text for each mark that was ignored, or looks like a mistake." }
call "Scene:reload()" {
  "Reads the file again and replaces the things that have changed, all or nothing.", fails = true,
}
call "Scene:remove()" { "Removes all of the scene's things." }

describe.table "lope.NodesOptions" {
  options = true,
  "scale: number = 1 -- Metres for each unit of the file.",
  "up: \"y\"|\"z\" = \"y\" -- The file's up axis.",
  "model: boolean -- Read a glTF file as a character: with `skins`, `parts` and `images` in place of `meshes`.",
  "read: fun(path: string): string|nil -- Returns the contents of the file, and of those that it names.",
}

call "lope.read_nodes(path: string, options: lope.NodesOptions?) -> table" {
  "Reads a level file as [plain tables](nodes.md). It needs no world.",
  c = "level_read_nodes", fails = true, by_hand = true,
}
