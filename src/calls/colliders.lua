local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "Colliders"

describe.table "lope.ColliderOptions" {
  doc = "Every call that adds a collider takes these too.",
  options = true,
  name = "collider_options",
  includes = "thing",
  "rotation: quat -- A quaternion.",
  "tags: strings -- Dotted names that rules can ask for.",
  "parent: collider -- The collider is placed in this one's frame, moves with it, and is removed with it.",
  "one_way: boolean -- The collider stops only a body that comes down on its top, and has the tag `OneWay`.",
  "surface_velocity: vec3 -- Carries what stands on the collider, as a conveyor does. It is in the collider's "
    .. "own frame.",
  "mass: positive -- In kilograms, for a collider that mirrors a rigid body. Characters exchange momentum with it.",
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

local SURFACES = "surfaces: surfaces -- A list of lists of tags. `surface_of` says which part of the collider has "
    .. "which."
local RADIUS, HEIGHT = "radius: number = 0.5 -- In metres.", "height: number = 2 -- The whole length, along its own Y."

shape("box", "Adds a solid box.") { "center: vec3", "size: vec3 = { 1, 1, 1 } -- The box's full lengths." }
shape("sphere", "Adds a solid sphere.") { "center: vec3", RADIUS }
shape("capsule", "Adds a solid capsule.") { "center: vec3", RADIUS, HEIGHT }
shape("cylinder", "Adds a solid cylinder.") { "center: vec3", RADIUS, HEIGHT }
shape("convex", "Adds the convex hull of the points, as a solid.") {
  "points: number[] = required -- A flat list with the x, y and z of each point.",
  "position: vec3 -- The origin of the points.",
}
shape("mesh", "Adds a triangle mesh. It is a two-sided surface, and not a solid.") {
  "vertices: number[] = required -- A flat list with the x, y and z of each vertex.",
  "indices: integer[] = required -- A flat list with three vertex numbers for each triangle, counted from 1.",
  "position: vec3 -- The origin of the vertices.",
  SURFACES,
  "surface_of: integer[] -- For each triangle, an index into `surfaces`, or 0 for none.",
}
shape("instance", "Adds a collider that shares another's geometry. It stays if the other is removed.") {
  "of: collider = required -- The collider to copy. Its size and surfaces are shared, but not its pose or its tags.",
  "position: vec3 -- Where the copy's origin goes.",
  "scale: scale = { 1, 1, 1 } -- One factor, or one for each of its own axes.",
}
shape("heightfield", "Adds terrain, as a grid of height samples.") {
  "position: vec3 -- The place of the first sample, at a height of 0.",
  "spacing: number = 1 -- The distance between neighbouring samples.",
  "columns: count = required -- The number of samples in a row. A row runs along +X.",
  "heights: (number|false)[] = required -- Whole rows, which follow each other along +Z. `false` is a hole.",
  SURFACES,
  "surface_of: integer[] -- For each cell, an index into `surfaces`, or 0 for none. A row has `columns - 1` cells.",
}

describe.table "lope.CellKind" {
  options = true,
  "tags: string[] -- The tags of cells of this kind.",
  "boxes: { min: lope.Vector?, max: lope.Vector? }[] -- The solid parts of the cell, in fractions of it from 0 to 1.",
  "one_way: boolean -- The cell stops only a body that comes down on its top.",
  "water: boolean -- The cell is water. It is not solid, apart from its boxes.",
  "ladder: boolean -- The cell is a ladder, with its rungs on the side that has a wall. It is not solid, apart "
    .. "from its boxes.",
}

shape("grid", "Adds a grid of cells, which start empty.") {
  "position: vec3 -- The grid's lowest corner.",
  "cell: scale = { 1, 1, 1 } -- The size of one cell.",
  "count: integer[] = required -- The number of cells along X, Y and Z.",
  "kinds: lope.CellKind[] -- The kinds of cell, numbered from 1. By default there is one kind, which is solid.",
}

describe.table "lope.LevelOptions" {
  options = true,
  includes = "thing",
  "scale: number = 1 -- Metres for each unit of the file.",
  "up: \"y\"|\"z\" = \"y\" -- The file's up axis.",
  "position: lope.Vector -- Where the file's origin goes.",
  "rotation: lope.Rotation -- A quaternion that turns the whole file.",
  "tags: strings -- The collider's tags.",
  "parent: collider -- A collider in whose frame the level is placed.",
}

describe.table "lope.Measures" {
  "triangles: integer -- The number of triangles, with the dropped ones.",
  "dropped: integer -- The number of triangles that were dropped because they have no area.",
  "area: number -- The surface area, in square metres.",
  "min: vec3 -- The low corner of the bounds, in the world.",
  "max: vec3 -- The high corner of the bounds.",
}

describe.table "lope.Level" { is = "lope.Measures", doc = "It has the fields of Measures too.", "collider: collider" }

describe.table "lope.ColliderInfo" {
  is = "lope.Measures",
  doc = "It has the fields of Measures too.",
  'shape: "box"|"sphere"|"capsule"|"cylinder"|"convex"|"mesh"|"heightfield"|"grid" -- An instance has the shape '
    .. "of the collider that it copies.",
  "parent: collider?",
  "one_way: boolean",
  "surface_velocity: vec3",
  "mass: number?",
  "count: number[]? -- For a grid, its cells along each axis. For a heightfield, its columns, 1 and its rows.",
  "geometry: string? -- For a grid or a heightfield, a value that changes whenever its cells or heights do.",
}

call "World:load_level(path: string, options: lope.LevelOptions?) -> lope.Level" {
  "Adds an OBJ or glTF file as one mesh.",
  c = "level_read", also = { "level_mesh", "level_free" }, fails = true, by_hand = true,
}

change "Collider:move(position: vec3, rotation: quat?)" {
  "Sets the pose that the collider reaches during the next tick. It carries its riders and pushes what it hits.",
  "A child's pose is in its parent's frame.",
  recorded_by_hand = true,
}
change "Collider:teleport(position: vec3, rotation: quat?)" {
  "Sets the collider's pose at once. It carries and pushes nobody.",
  effect = "move",
}
change "Collider:set_surface_velocity(velocity: vec3)" {
  "Starts, changes or stops a conveyor. The velocity is in the collider's own frame.",
}
change "Collider:remove()" { "Removes the collider and all of its children." }

call "Collider:cell(x: count, y: count, z: count) -> count" { "The kind of a grid's cell. Cells count from 0." }
change "Collider:set_cell(x: count, y: count, z: count, kind: count)" {
  "Sets the kind of a grid's cell. Kinds count from 1, and 0 is empty.",
}
change "Collider:set_cells(kinds: cells)" {
  "Sets every cell of a grid, along X, then Y, then Z. It takes a list, or a string with one byte for each cell.",
  by_hand = true,
}
call "Collider:height(column: count, row: count) -> number|false" {
  "The height of a heightfield's sample, or `false` for a hole. Columns and rows count from 0.", by_hand = true,
}
change "Collider:set_heights(column: count, row: count, columns: count, heights: heights)" {
  "Changes a rectangle of a heightfield. It starts at that sample, and has rows of `columns` heights.", by_hand = true,
}

local function getter(signature, member, doc)
  call("Collider:" .. signature) { doc, c = "collider_get", member = "collider_info." .. member }
end

getter("position() -> vec3", "pose.position", "The collider's position, in the world's frame.")
getter("rotation() -> quat", "pose.rotation", "The collider's rotation, in the world's frame.")
getter("render_position() -> vec3", "render_pose.position", "The position, interpolated between ticks.")
getter("render_rotation() -> quat", "render_pose.rotation", "The rotation, interpolated between ticks.")
getter("tags() -> strings", "tags", "The collider's own tags.")
call "Collider:info() -> lope.ColliderInfo" {
  "The collider's shape, bounds and settings.", c = "collider_get", by_hand = true,
}
call "Collider:triangles() -> number[]" {
  "For drawing: a flat list of nine numbers for each triangle, in the collider's own frame.", by_hand = true,
}

describe.table "lope.ColliderPart" {
  'role: "solid"|"one_way"|"water"|"ladder" -- What these triangles are.',
  "surface: integer -- An index into `surfaces` or `kinds`, or 0.",
  "tags: strings -- The tags of that surface or kind.",
  "triangles: number[] -- Nine numbers for each triangle. Water has only its outer sides. A column of ladder "
    .. "cells has two triangles, and the first runs from a climber's lower left to the right, and then up.",
}

call "Collider:parts() -> lope.ColliderPart[]" {
  "For drawing: the collider's triangles, grouped by role and surface, with those of a grid's water and ladders.",
  c = "collider_faces", by_hand = true,
}
