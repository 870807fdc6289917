local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Colliders"

describe.table "lope.ColliderOptions" {
  doc = "Every call that adds a collider takes these too.",
  options = true,
  name = "collider_options",
  includes = "thing",
  "rotation: quat",
  "tags: strings -- Dotted names that rules can ask for.",
  "parent: collider -- Its pose is then in the parent's frame. It moves with the parent, and is removed with it.",
  "one_way: boolean -- It stops only a body that comes down on its top, and has the tag `OneWay`.",
  "surface_velocity: vec3 -- In its own frame. It carries what stands on it, as a conveyor does.",
  "mass: positive -- In kilograms, for one that mirrors a rigid body. Characters trade momentum with it.",
}

--- Describes the def of a kind of collider, and the call that adds one.
local function shape(name, doc)
  return function(def)
    def.class, def.includes = ("lope.%sOptions"):format(name:gsub("^.", string.upper)), "collider_options"
    describe.def(name)(def)
    local optional = table.concat(def):find "required" and "" or "?"
    change(("World:add_%s(options: %s_def%s) -> collider"):format(name, name, optional)) {
      doc, c = "collider_add_" .. name, noted_by = "recorder_note_collider",
    }
  end
end

local SURFACES = "surfaces: surfaces -- Lists of tags, which `surface_of` gives to parts of it."
local RADIUS, HEIGHT = "radius: number = 0.5", "height: number = 2 -- The whole length, along its own Y."

shape("box", "Adds a solid box.") { "center: vec3", "size: vec3 = { 1, 1, 1 } -- Its full lengths." }
shape("sphere", "Adds a solid sphere.") { "center: vec3", RADIUS }
shape("capsule", "Adds a solid capsule.") { "center: vec3", RADIUS, HEIGHT }
shape("cylinder", "Adds a solid cylinder.") { "center: vec3", RADIUS, HEIGHT }
shape("convex", "Adds the smallest convex solid that holds the points.") {
  "points: number[] = required -- A flat list with the x, y and z of each.",
  "position: vec3",
}
shape("mesh", "Adds a surface with two sides.") {
  "vertices: number[] = required -- A flat list with the x, y and z of each.",
  "indices: integer[] = required -- A flat list with three for each triangle, from 1.",
  "position: vec3",
  SURFACES,
  "surface_of: integer[] -- For each triangle, its place in `surfaces`, or 0 for none.",
}
shape("instance", "Adds a collider that shares another's geometry, and outlives it.") {
  "of: collider = required -- Its size and surfaces are shared too, but not its pose or its tags.",
  "position: vec3",
  "scale: scale = { 1, 1, 1 }",
}
shape("heightfield", "Adds terrain: a surface of samples.") {
  "position: vec3 -- Of the first sample, at a height of 0.",
  "spacing: number = 1 -- Between samples.",
  "columns: count = required -- The samples in a row, which runs along +X.",
  "heights: (number|false)[] = required -- Whole rows, which follow each other along +Z. `false` is a hole.",
  SURFACES,
  "surface_of: integer[] -- For each cell, in rows of `columns - 1`, its place in `surfaces`, or 0 for none.",
}

describe.table "lope.CellKind" {
  options = true,
  "tags: string[]",
  "boxes: { min: lope.Vector?, max: lope.Vector? }[] -- What is solid of it, as shares of the cell from 0 to 1.",
  "one_way: boolean",
  "water: boolean -- Then it is not solid, apart from its boxes.",
  "ladder: boolean -- The same. Its rungs are on the side that has a wall.",
}

shape("grid", "Adds a grid of cells, which start empty.") {
  "position: vec3 -- Its lowest corner.",
  "cell: scale = { 1, 1, 1 } -- The size of one.",
  "count: integer[] = required -- The cells along X, Y and Z.",
  "kinds: lope.CellKind[] -- Left out, there is one, which is solid.",
}

describe.table "lope.LevelOptions" {
  options = true,
  includes = "thing",
  "scale: number = 1 -- Metres for each unit of the file.",
  'up: "y"|"z" = "y"',
  "position: lope.Vector",
  "rotation: lope.Rotation",
  "tags: strings",
  "parent: collider",
}

describe.table "lope.Measures" {
  "triangles: integer -- The dropped ones too.",
  "dropped: integer -- Those with no area.",
  "area: number",
  "min: vec3 -- With `max`, its bounds in the world.",
  "max: vec3",
}

describe.table "lope.Level" { is = "lope.Measures", doc = "It has the fields of Measures too.", "collider: collider" }

describe.table "lope.ColliderInfo" {
  is = "lope.Measures",
  doc = "It has the fields of Measures too.",
  'shape: "box"|"sphere"|"capsule"|"cylinder"|"convex"|"mesh"|"heightfield"|"grid"',
  "parent: collider?",
  "one_way: boolean",
  "surface_velocity: vec3",
  "mass: number?",
  "count: number[]? -- A grid's cells; a heightfield's columns, 1 and rows.",
  "geometry: string? -- Of those two: it changes whenever their cells or heights do.",
}

call "World:load_level(path: string, options: lope.LevelOptions?) -> lope.Level" {
  "Adds an OBJ or glTF file as one mesh.",
  c = "level_read", also = { "level_mesh", "level_free" }, fails = true, by_hand = true,
}

change "Collider:move(position: vec3, rotation: quat?)" {
  "Sets the pose that it reaches during the next tick, carrying riders and pushing what it hits.",
  "A child's is in its parent's frame.", recorded_by_hand = true,
}
change "Collider:teleport(position: vec3, rotation: quat?)" { "Sets the pose at once, carrying nobody." }
change "Collider:remove()" { "Its children go with it." }

call "Collider:cell(x: count, y: count, z: count) -> count" { "The kind of a grid's cell. Cells count from 0." }
change "Collider:set_cell(x: count, y: count, z: count, kind: count)" { "A kind counts from 1, and 0 is empty." }
change "Collider:set_cells(kinds: cells)" {
  "Sets them all, along X, then Y, then Z: from a list, or from a string with a byte for each.", by_hand = true,
}
call "Collider:height(column: count, row: count) -> number|false" {
  "One of a heightfield's samples. They count from 0.", by_hand = true,
}
change "Collider:set_heights(column: count, row: count, columns: count, heights: heights)" {
  "Changes the patch that starts at that sample, and has rows of `columns` heights.", by_hand = true,
}

local function getter(signature, member, doc)
  call("Collider:" .. signature) { doc, c = "collider_get", member = "collider_info." .. member }
end

getter("position() -> vec3", "pose.position", "In the world, as its rotation is.")
getter("rotation() -> quat", "pose.rotation")
getter("render_position() -> vec3", "render_pose.position", "Blended between ticks.")
getter("render_rotation() -> quat", "render_pose.rotation", "Blended between ticks.")
getter("tags() -> strings", "tags")
call "Collider:info() -> lope.ColliderInfo" { c = "collider_get", by_hand = true }
call "Collider:triangles() -> number[]" {
  "For drawing: a flat list of nine numbers for each triangle, in the collider's own frame.", by_hand = true,
}

describe.table "lope.ColliderPart" {
  'role: "solid"|"one_way"|"water"|"ladder"',
  "surface: integer -- Its place in `surfaces` or `kinds`, or 0.",
  "tags: strings -- Of that surface or kind.",
  "triangles: number[] -- Water has the sides on which it ends. A column of ladder cells has two triangles, of which "
    .. "the first runs from a climber's lower left, right, and then up.",
}

call "Collider:parts() -> lope.ColliderPart[]" {
  "For drawing: the same triangles by role and surface, with those of a grid's water and ladders.",
  c = "collider_faces", by_hand = true,
}
