local describe = require "generate.calls.describe"
local call = describe.call

describe.subject "Scenes"

describe.table "lope.SceneOptions" {
  is = "lope.LevelOptions",
  doc = "It has the fields of LevelOptions too. The `tags` go to each collider, and the `name` and `properties` to "
    .. "each node that lacks them.",
  options = true,
  "only_marked: boolean -- Leaves out a mesh that has no kind or hint.",
  "mapping: string -- A Lua file that adds kinds, or says which kind a node is.",
  "level: string -- One level of a project.",
  "solid: strings -- In a map of tiles, the names of what is solid.",
  "one_way: strings",
  "ladder: strings",
  "water: strings",
}

describe.table "lope.Spawn" {
  "name: string?",
  "position: vec3",
  "yaw: number",
  "properties: table<string, number|string|boolean>?",
}

call "World:load_scene(path: string, options: lope.SceneOptions?) -> lope.Scene" {
  "Adds what a designer marked in a level file. In a world that watches, it is reloaded when the file changes.",
  c = "scene_load", fails = true, by_hand = true,
}
call "Scene:spawns() -> lope.Spawn[]" { "The places to start, in order of name.", by_hand = true }
call "Scene:notes() -> string[]" {
  "A line for each mark that was not followed, or looks like a mistake.", by_hand = true,
}
call "Scene:reload()" {
  "Reads the file again and replaces the things that have changed, all or nothing.", fails = true, by_hand = true,
}
call "Scene:remove()" { "Removes all of its things.", by_hand = true }

describe.table "lope.NodesOptions" {
  options = true,
  "scale: number = 1 -- Metres for each unit of the file.",
  'up: "y"|"z" = "y"',
  "model: boolean -- Read a glTF file as a character: with `skins`, `parts` and `images` in place of `meshes`.",
  "read: fun(path: string): string|nil -- Supplies the file, and those that it names.",
}

call "lope.read_nodes(path: string, options: lope.NodesOptions?) -> table" {
  "A level file as [plain tables](nodes.md), with no world.", c = "level_read_nodes", fails = true, by_hand = true,
}
