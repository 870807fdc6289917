local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Colliders"

local TAGS = "tags: strings -- Dotted names that rules can ask for."

describe.def "box" {
  class = "lope.BoxOptions",
  recorded_as = { "center", "rotation", "tags", "size" },
  "center: vec3",
  "size: vec3 = { 1, 1, 1 } -- Its full lengths.",
  "rotation: quat",
  TAGS,
}

describe.def "mesh" {
  class = "lope.MeshOptions",
  "vertices: number[] = required -- A flat list with the x, y and z of each.",
  "indices: integer[] = required -- A flat list with three for each triangle, from 1.",
  "position: vec3",
  "rotation: quat",
  TAGS,
}

describe.table "lope.LevelOptions" {
  options = true,
  "scale: number = 1 -- Metres for each unit of the file.",
  'up: "y"|"z" = "y"',
  "position: lope.Vector",
  "rotation: lope.Rotation",
  TAGS,
}

describe.table "lope.Measures" {
  "triangles: integer -- The dropped ones too.",
  "dropped: integer -- Those with no area.",
  "area: number",
  "min: vec3 -- With `max`, its bounds in the world.",
  "max: vec3",
}

describe.table "lope.Level" { is = "lope.Measures", doc = "It has the fields of Measures too.", "collider: collider" }

change "World:add_box(options: box_def?) -> collider" { "Adds a solid box.", c = "collider_add_box" }
change "World:add_mesh(options: mesh_def) -> collider" {
  "Adds a surface with two sides.", c = "collider_add_mesh", recorded_by_hand = true,
}
call "World:load_level(path: string, options: lope.LevelOptions?) -> lope.Level" {
  "Adds an OBJ or glTF file as one mesh.",
  c = "level_read", also = { "level_mesh", "level_free" }, fails = true, by_hand = true,
}
call "World:raycast(from: vec3, delta: vec3) -> distance: number?, nx: number, ny: number, nz: number, collider" {
  "The first surface within the delta, or `nil`. The normal faces the start.", by_hand = true,
}

change "Collider:move(position: vec3, rotation: quat?)" {
  "Sets the pose that it reaches during the next tick, carrying riders and pushing what it hits.",
}
change "Collider:teleport(position: vec3, rotation: quat?)" { "Sets the pose at once, carrying nobody." }
change "Collider:remove()" {}

local function getter(signature, member, doc)
  call("Collider:" .. signature) { doc, c = "collider_get", member = "collider_info." .. member }
end

getter("position() -> vec3", "pose.position")
getter("rotation() -> quat", "pose.rotation")
getter("render_position() -> vec3", "render_pose.position", "Blended between ticks.")
getter("render_rotation() -> quat", "render_pose.rotation", "Blended between ticks.")
getter("tags() -> strings", "tags")
call "Collider:info() -> lope.Measures" { c = "collider_get", by_hand = true }
call "Collider:triangles() -> number[]" {
  "For drawing: a flat list of nine numbers for each triangle, in the collider's own frame.", by_hand = true,
}
