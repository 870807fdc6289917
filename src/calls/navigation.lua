local describe = require "generate.calls.describe"
local call, change = describe.call, describe.change

describe.subject "The navmesh"

describe.table "lope.NavmeshOptions" {
  options = true,
  "links: boolean = true -- Adds off-mesh links for ledges, ladders, drops and the pack's `moves`.",
  "progress: fun(done: number) -- Is called with the fraction of the bake that is done.",
  "lazy: boolean -- Bakes nothing until a path needs it.",
}

describe.table "lope.Link" { 'kind: "drop"|"ladder"|"traversal"|"move"', "from: vec3", "to: vec3" }

change "World:build_navmesh(options: lope.NavmeshOptions?)" {
  "Bakes a navmesh for the world's pack. From then on it keeps up with colliders, ladders and reloads by itself.",
  c = "navmesh_build", fails = true, by_hand = true, recorded_by_hand = true,
}
call "World:save_navmesh() -> bytes: bytes" {
  "The navmesh as a string, for `load_navmesh`.", c = "navmesh_save", fails = true,
}

describe.table "lope.NavmeshLoadOptions" {
  options = true,
  "progress: fun(done: number) -- Is called with the fraction of the work that is done.",
  "lazy: boolean -- Unpacks and bakes nothing until a path needs it.",
}

change "World:load_navmesh(saved: bytes, options: lope.NavmeshLoadOptions?) -> mended: integer" {
  "Loads a saved navmesh in place of `build_navmesh`.",
  "It bakes only the tiles where the level has changed, and returns how many those were.",
  c = "navmesh_load", fails = true, by_hand = true, recorded_by_hand = true,
}
call "World:navmesh_triangles() -> number[]" {
  "For drawing: nine numbers for each triangle.", c = "navmesh_triangles", by_hand = true,
}
call "World:navmesh_links() -> lope.Link[]" {
  "For drawing: the off-mesh links. Each goes one way.", c = "navmesh_links", by_hand = true,
}
call "World:find_path(from: lope.Vector, to: lope.Vector) -> corners: number[][]?, length: number|string" {
  "The corners of the shortest path, including both ends, and its length.",
  "Without a path it returns `nil` and a message.",
  by_hand = true,
}
change "World:supply_paths(find: fun(from: number[], to: number[]): lope.Vector[]|nil?)" {
  "Takes paths from your own pathfinder in place of the navmesh.",
  "`find(from, to)` returns the corners after `from`, ending at `to`. `nil` goes back to the navmesh.",
  by_hand = true, recorded_by_hand = true,
}

describe.subject "Destinations and tasks"

describe.table "lope.ObjectDef" {
  doc = "Points, components and sockets are all relative to the object, and turn with it.",
  options = true,
  includes = "thing",
  "position: lope.Vector",
  "yaw: number",
  "size: lope.Vector -- The size of its bounds, which are centred on `position`.",
  "points: lope.PointDef[] -- Movement points: the places at which a character may stand.",
  "components: table<string, lope.ComponentDef> -- Named parts, which a character can be sent to.",
  "tags: string[] -- Rules find the object by these.",
  "fallback_to_object: boolean -- Sends a character to the object itself when no point can be reached.",
  "acceptance_radius: number -- How near the goal a task ends, unless the task has its own. By default it is "
    .. "the pack's.",
}

describe.table "lope.PointDef" { options = true, "position: lope.Vector", "enabled: boolean = true" }
describe.table "lope.ComponentDef" { options = true, "position: lope.Vector", "sockets: table<string, lope.Vector>" }

change "World:add_object(options: lope.ObjectDef) -> object" {
  "Adds an object that characters can be sent to.", c = "object_add", by_hand = true, recorded_by_hand = true,
}
change "Object:move(position: vec3, yaw: number?)" { "Places the object. It stops following its leader." }
change "Object:follow(leader: lope.Character|lope.Collider|nil)" {
  "Keeps the object where the leader is from now on. `nil` leaves it where it is.",
  c = "object_follow_character", also = { "object_follow_collider" }, by_hand = true, recorded_by_hand = true,
}
change "Object:enable_point(index: index, on: boolean)" { "Turns one of the object's movement points on or off." }
change "Object:move_component(component: string, position: vec3)" {
  "Moves a component, and its sockets with it. The position is relative to the object.",
}
change "Object:move_socket(component: string, socket: string, position: vec3)" {
  "Moves a socket. The position is relative to the object.",
}
call "Object:position() -> vec3" { "The object's position now.", c = "object_get", member = "object_info.position" }
call "Object:yaw() -> number" { "The direction that it faces now.", c = "object_get", member = "object_info.yaw" }
call "Object:tags() -> strings" { "The tags that it was added with.", c = "object_get", member = "object_info.tags" }
call "Object:points() -> { position: number[], enabled: boolean }[]" {
  "The object's movement points, in the world's frame.", c = "object_get", by_hand = true,
}
change "Object:remove()" { "Removes the object." }

describe.table "lope.DestinationOptions" {
  options = true,
  "acceptance_radius: number -- How near the goal the task ends. By default it is the object's, or else the pack's.",
  "component: string -- The component to go to. `\"\"` means the object's own position.",
  "socket: string -- A socket on that component.",
}

describe.table "lope.Resolution" {
  "position: vec3 -- The goal.",
  "acceptance_radius: number -- How near the goal a task would end.",
  "point: integer? -- The index of the movement point that was chosen.",
  "path_length: number? -- The length of the path, if there is one.",
  "already_there: boolean -- Whether the character has no need to move.",
  "reachable: boolean -- Whether there is a path.",
  "points: { cost: number?, rejected: string? }[] -- For each of the object's points, its cost or why it was rejected.",
}

describe.alias "lope.TaskResult" [["reached"|"already_there"|"unreachable"|"unknown_destination"|"no_navmesh"
  | "escortee_unavailable"|"move_failed"|"cancelled"]]

local DESTINATION = "object: object, options: lope.DestinationOptions?"

call("Character:resolve(" .. DESTINATION .. ") -> lope.Resolution?, problem: string?, detail: string?") {
  "Works out where `move_to` would send the character, and changes nothing.", by_hand = true,
}
change("Character:move_to(" .. DESTINATION .. ") -> lope.Task") {
  "Sends the character to the object. The task replaces any earlier one, and steers in place of the command's `move`.",
  by_hand = true, recorded_by_hand = true,
}
change("Character:escort(other: character, " .. DESTINATION .. ") -> lope.Task") {
  "Like `move_to`, but the character waits for the other on the way.", by_hand = true, recorded_by_hand = true,
}
call "Character:path() -> corners: number[][], length: number" {
  "The path to the goal of the character's task. It is empty without a task.", by_hand = true,
}
call "Task:result() -> lope.TaskResult?" { "How the task ended, or `nil` while it runs.", by_hand = true }
change "Task:cancel()" {
  "Ends the task with the result `cancelled`, unless it has already ended.", by_hand = true, recorded_by_hand = true,
}
