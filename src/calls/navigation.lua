local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "The navmesh"

describe.table "lope.NavmeshOptions" {
  options = true,
  "links: boolean = true -- Join the mesh by ledges, ladders and drops.",
  "progress: fun(done: number) -- Is told how far the bake is, from 0 to 1.",
  "lazy: boolean -- Bake nothing until a path needs it.",
}

describe.table "lope.Link" { 'kind: "drop"|"ladder"|"traversal"|"move"', "from: vec3", "to: vec3" }

change "World:build_navmesh(options: lope.NavmeshOptions?)" {
  "Bakes a navmesh for the world's pack. From then on it follows colliders, ladders and reloads by itself.",
  c = "navmesh_build", fails = true, by_hand = true, recorded_by_hand = true,
}
call "World:save_navmesh() -> bytes: bytes" { "For `load_navmesh`.", c = "navmesh_save", fails = true }

describe.table "lope.NavmeshLoadOptions" {
  options = true,
  "progress: fun(done: number) -- Is told how far it is, from 0 to 1.",
  "lazy: boolean -- Unpack and mend nothing until a path needs it.",
}

change "World:load_navmesh(saved: bytes, options: lope.NavmeshLoadOptions?) -> mended: integer" {
  "As `build_navmesh`, but it bakes only the tiles where the level differs, and says how many those were.",
  c = "navmesh_load", fails = true, by_hand = true, recorded_by_hand = true,
}
call "World:navmesh_triangles() -> number[]" {
  "For drawing: nine numbers for each triangle.", c = "navmesh_triangles", by_hand = true,
}
call "World:navmesh_links() -> lope.Link[]" { c = "navmesh_links", by_hand = true }
call "World:find_path(from: lope.Vector, to: lope.Vector) -> corners: number[][]?, length: number|string" {
  "The corners of the shortest way, with both ends, and its length; or `nil` and a message.", by_hand = true,
}
change "World:supply_paths(find: fun(from: number[], to: number[]): lope.Vector[]|nil?)" {
  "Takes paths from the host in place of the navmesh, or with `nil` goes back to it.",
  "`find(from, to)` gives the corners after `from`, ending at `to`.",
  by_hand = true, recorded_by_hand = true,
}

describe.subject "Destinations and tasks"

describe.table "lope.ObjectDef" {
  doc = "Points, components and sockets are all relative to the object, and turn with it.",
  options = true,
  includes = "thing",
  "position: lope.Vector",
  "yaw: number",
  "size: lope.Vector -- Of its bounds, centred on `position`.",
  "points: lope.PointDef[]",
  "components: table<string, lope.ComponentDef>",
  "tags: string[] -- By which rules find it.",
  "fallback_to_object: boolean -- Go to the object itself when no point can be reached.",
  "acceptance_radius: number -- For a task that is given none. By default the pack's.",
}

describe.table "lope.PointDef" { options = true, "position: lope.Vector", "enabled: boolean = true" }
describe.table "lope.ComponentDef" { options = true, "position: lope.Vector", "sockets: table<string, lope.Vector>" }

change "World:add_object(options: lope.ObjectDef) -> object" {
  "Adds a destination.", c = "object_add", by_hand = true, recorded_by_hand = true,
}
change "Object:move(position: vec3, yaw: number?)" { "Places it, and it stops following." }
change "Object:follow(leader: lope.Character|lope.Collider|nil)" {
  "From now on it is where the leader is. `nil` leaves it where it is.",
  c = "object_follow_character", also = { "object_follow_collider" }, by_hand = true, recorded_by_hand = true,
}
change "Object:enable_point(index: index, on: boolean)" {}
change "Object:move_component(component: string, position: vec3)" {
  "The position is relative to the object. The component takes its sockets along.",
}
change "Object:move_socket(component: string, socket: string, position: vec3)" {
  "The position is relative to the object.",
}
call "Object:position() -> vec3" { c = "object_get", member = "object_info.position" }
call "Object:tags() -> strings" { "The tags that it was added with.", c = "object_get", member = "object_info.tags" }
call "Object:points() -> { position: number[], enabled: boolean }[]" {
  "Its points, in the world's frame.", c = "object_get", by_hand = true,
}
change "Object:remove()" {}

describe.table "lope.DestinationOptions" {
  options = true,
  "acceptance_radius: number -- By default the object's, or else the pack's.",
  'component: string -- `""` is the object\'s own position.',
  "socket: string",
}

describe.table "lope.Resolution" {
  "position: vec3 -- The goal.",
  "acceptance_radius: number",
  "point: integer? -- The one that was chosen.",
  "path_length: number?",
  "already_there: boolean",
  "reachable: boolean",
  "points: { cost: number?, rejected: string? }[] -- One for each of the object's.",
}

describe.alias "lope.TaskResult" [["reached"|"already_there"|"unreachable"|"unknown_destination"|"no_navmesh"
  | "escortee_unavailable"|"move_failed"|"cancelled"]]

local DESTINATION = "object: object, options: lope.DestinationOptions?"

call("Character:resolve(" .. DESTINATION .. ") -> lope.Resolution?, problem: string?, detail: string?") {
  "Says where it would go, and changes nothing.", by_hand = true,
}
change("Character:move_to(" .. DESTINATION .. ") -> lope.Task") {
  "Cancels its task, and starts one that steers it in place of its command's `move`.",
  by_hand = true, recorded_by_hand = true,
}
change("Character:escort(other: character, " .. DESTINATION .. ") -> lope.Task") {
  "The same, waiting for the other on the way.", by_hand = true, recorded_by_hand = true,
}
call "Character:path() -> corners: number[][], length: number" {
  "The way to its task's goal. It is empty without a task.", by_hand = true,
}
call "Task:result() -> lope.TaskResult?" { "`nil` while it runs.", by_hand = true }
change "Task:cancel()" { by_hand = true, recorded_by_hand = true }
