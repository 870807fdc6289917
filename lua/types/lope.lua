---@meta lope
-- The host's API, for editors. Generated from src/calls by `./run generate`.
-- Metres, seconds and radians; right-handed, Y up; at yaw 0 forward is -Z.

---@alias lope.Vector number[]|{ x: number, y: number, z: number }|userdata

---@alias lope.Rotation number[]|{ x: number, y: number, z: number, w: number }|userdata a quaternion

---@alias lope.EventType "jumped"|"landed"|"stepped"|"footstep"|"state_entered"|"state_exited"|"gait_changed"
---| "traversal"|"notify"|"volume_entered"|"volume_exited"|"crushed"|"stuck"|"task_finished"|"reloaded"
---| "reload_failed"|"script_error"|"refused"|"overflow"|"recording_failed"|"bumped"|"pushed"
---| "appeared"|"disappeared"|"corrected"|"disconnected"|"level_differs"

---@alias lope.Copy userdata

---@alias lope.WorldCopy userdata

---@alias lope.TaskResult "reached"|"already_there"|"unreachable"|"unknown_destination"|"no_navmesh"
---| "escortee_unavailable"|"move_failed"|"cancelled"

---@alias lope.DebugLayer "hull"|"contacts"|"probe"|"traversal"|"verdict"|"rules"

---@class lope
---@field version string
---@field movement_revision integer
---@field event_types lope.EventType[]
local lope = {}

--- One value for each thing, so it can be compared and used as a key. It keeps its world alive.
---@class lope.Handle
local Handle = {}

--- It still works after removal.
---@return integer
function Handle:id() end

---@class lope.World
local World = {}

---@class lope.Thing: lope.Handle
local Thing = {}

---@class lope.Collider: lope.Thing
local Collider = {}

---@class lope.Volume: lope.Thing
local Volume = {}

---@class lope.Ladder: lope.Thing
local Ladder = {}

---@class lope.Character: lope.Thing
local Character = {}

---@class lope.Object: lope.Thing
local Object = {}

---@class lope.Spline: lope.Thing
local Spline = {}

---@class lope.Connection: lope.Handle
local Connection = {}

---@class lope.Scene: lope.Handle
local Scene = {}

---@class lope.Task
local Task = {}

---@class lope.Replay
local Replay = {}

---@class lope.Survey
local Survey = {}

---@class lope.WorldOptions
--- The pack: a built-in name, a `.lua` file, or a folder with `init.lua`. By default "action_rpg".
---@field rules? string
--- Ticks a second, from 10 to 250. By default 60.
---@field tick_rate? integer
--- Reloads a pack or a scene when one of its files changes.
---@field watch? boolean
--- Interpolates the `render_` values between ticks. By default true.
---@field interpolate? boolean
--- The seed of the rules' random numbers. By default 0.
---@field seed? integer
--- How many threads step the characters, up to 64. By default 1.
---@field threads? integer
--- Returns a file's contents, in place of the file system. Use it to load from an archive.
---@field read? fun(path: string): string|nil

---@class lope.Counters
--- The number of calls of rule functions since the world was made.
---@field rule_calls integer
--- The memory that the rules' Lua holds now.
---@field rule_bytes integer
--- The number of characters.
---@field characters integer
--- The number of colliders.
---@field colliders integer

---@class lope.Event
--- What happened.
---@field type lope.EventType
--- The tick in which it happened.
---@field tick integer
--- The character that it happened to.
---@field character? lope.Character
--- The collider that was stood on, bumped or pushed, or that crushed the body.
---@field collider? lope.Collider
--- The volume that was entered or left.
---@field volume? lope.Volume
--- The index of the surface or the kind of cell that was stood on or touched, if it has one.
---@field surface? integer
--- The tags of the collider and of that surface.
---@field tags? string[]
--- The state, gait, action or other name that the event is about.
---@field name? string
--- Text for people to read, such as an error.
---@field message? string
--- The further values of this type of event, such as a landing's `speed`.
---@field [string] any

--- Makes a world.
---@param options lope.WorldOptions?
---@return lope.World?
---@return string? message
function lope.new_world(options) end

--- Frees the world now. Otherwise the garbage collector frees it, or a `<close>` variable under Lua 5.4.
function World:destroy() end

--- Runs as many ticks as fit in `seconds`, and keeps the remainder for the next call. After a stall it runs at most a
--- quarter of a second's ticks.
---@param seconds number
---@return integer ticks
function World:update(seconds) end

--- Runs exactly that many ticks, or one by default.
---@param ticks integer?
function World:step(ticks) end

--- The number of ticks run so far.
---@return integer
function World:tick() end

--- The number of ticks in a second.
---@return integer
function World:tick_rate() end

--- Calls `callback(tick)` before each tick. Move platforms there. `nil` removes the callback.
---@param callback (fun(tick: integer))?
function World:before_tick(callback) end

--- The events since the last call, oldest first.
---@return lope.Event[]
function World:events() end

--- Loads every pack again, and then every scene. If a pack fails to load, the old rules keep running.
---@return true?
---@return string? message
function World:reload() end

--- Loads a further pack now, so that volumes and commands may use its names.
---@param rules string
---@return true?
---@return string? message
function World:load_rules(rules) end

--- Counters for profiling and tests.
---@return lope.Counters
function World:counters() end

--- Every call that adds a thing takes these too.
---@class lope.ThingOptions
--- Any text. `world:find` looks a thing up by it.
---@field name? string
--- Your game's own data. Rules can read it, and lope itself ignores it.
---@field properties? table<string, number|string|boolean>

--- The thing with that name, or `nil`. If several share it, the first kind in this list wins, and then the lowest id.
---@param name string
---@return lope.Collider|lope.Volume|lope.Ladder|lope.Character|lope.Object|lope.Spline|nil
function World:find(name) end

--- The name that the thing was added with.
---@return string?
function Thing:name() end

--- A copy of the properties that the thing was added with.
---@return table<string, number|string|boolean>
function Thing:properties() end

--- Every call that adds a collider takes these too. It has the fields of ThingOptions too.
---@class lope.ColliderOptions: lope.ThingOptions
--- A quaternion.
---@field rotation? lope.Rotation
--- Dotted names that rules can ask for.
---@field tags? string[]
--- The collider is placed in this one's frame, moves with it, and is removed with it.
---@field parent? lope.Collider
--- The collider stops only a body that comes down on its top, and has the tag `OneWay`.
---@field one_way? boolean
--- Carries what stands on the collider, as a conveyor does. It is in the collider's own frame.
---@field surface_velocity? lope.Vector
--- In kilograms, for a collider that mirrors a rigid body. Characters exchange momentum with it.
---@field mass? number

--- It has the fields of ColliderOptions too.
---@class lope.BoxOptions: lope.ColliderOptions
---@field center? lope.Vector
--- The box's full lengths. By default { 1, 1, 1 }.
---@field size? lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.SphereOptions: lope.ColliderOptions
---@field center? lope.Vector
--- In metres. By default 0.5.
---@field radius? number

--- It has the fields of ColliderOptions too.
---@class lope.CapsuleOptions: lope.ColliderOptions
---@field center? lope.Vector
--- In metres. By default 0.5.
---@field radius? number
--- The whole length, along its own Y. By default 2.
---@field height? number

--- It has the fields of ColliderOptions too.
---@class lope.CylinderOptions: lope.ColliderOptions
---@field center? lope.Vector
--- In metres. By default 0.5.
---@field radius? number
--- The whole length, along its own Y. By default 2.
---@field height? number

--- It has the fields of ColliderOptions too.
---@class lope.ConvexOptions: lope.ColliderOptions
--- A flat list with the x, y and z of each point.
---@field points number[]
--- The origin of the points.
---@field position? lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.MeshOptions: lope.ColliderOptions
--- A flat list with the x, y and z of each vertex.
---@field vertices number[]
--- A flat list with three vertex numbers for each triangle, counted from 1.
---@field indices integer[]
--- The origin of the vertices.
---@field position? lope.Vector
--- A list of lists of tags. `surface_of` says which part of the collider has which.
---@field surfaces? string[][]
--- For each triangle, an index into `surfaces`, or 0 for none.
---@field surface_of? integer[]

--- It has the fields of ColliderOptions too.
---@class lope.InstanceOptions: lope.ColliderOptions
--- The collider to copy. Its size and surfaces are shared, but not its pose or its tags.
---@field of lope.Collider
--- Where the copy's origin goes.
---@field position? lope.Vector
--- One factor, or one for each of its own axes. By default { 1, 1, 1 }.
---@field scale? number|lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.HeightfieldOptions: lope.ColliderOptions
--- The place of the first sample, at a height of 0.
---@field position? lope.Vector
--- The distance between neighbouring samples. By default 1.
---@field spacing? number
--- The number of samples in a row. A row runs along +X.
---@field columns integer
--- Whole rows, which follow each other along +Z. `false` is a hole.
---@field heights (number|false)[]
--- A list of lists of tags. `surface_of` says which part of the collider has which.
---@field surfaces? string[][]
--- For each cell, an index into `surfaces`, or 0 for none. A row has `columns - 1` cells.
---@field surface_of? integer[]

---@class lope.CellKind
--- The tags of cells of this kind.
---@field tags? string[]
--- The solid parts of the cell, in fractions of it from 0 to 1.
---@field boxes? { min: lope.Vector?, max: lope.Vector? }[]
--- The cell stops only a body that comes down on its top.
---@field one_way? boolean
--- The cell is water. It is not solid, apart from its boxes.
---@field water? boolean
--- The cell is a ladder, with its rungs on the side that has a wall. It is not solid, apart from its boxes.
---@field ladder? boolean

--- It has the fields of ColliderOptions too.
---@class lope.GridOptions: lope.ColliderOptions
--- The grid's lowest corner.
---@field position? lope.Vector
--- The size of one cell. By default { 1, 1, 1 }.
---@field cell? number|lope.Vector
--- The number of cells along X, Y and Z.
---@field count integer[]
--- The kinds of cell, numbered from 1. By default there is one kind, which is solid.
---@field kinds? lope.CellKind[]

--- It has the fields of ThingOptions too.
---@class lope.LevelOptions: lope.ThingOptions
--- Metres for each unit of the file. By default 1.
---@field scale? number
--- The file's up axis. By default "y".
---@field up? "y"|"z"
--- Where the file's origin goes.
---@field position? lope.Vector
--- A quaternion that turns the whole file.
---@field rotation? lope.Rotation
--- The collider's tags.
---@field tags? string[]
--- A collider in whose frame the level is placed.
---@field parent? lope.Collider

---@class lope.Measures
--- The number of triangles, with the dropped ones.
---@field triangles integer
--- The number of triangles that were dropped because they have no area.
---@field dropped integer
--- The surface area, in square metres.
---@field area number
--- The low corner of the bounds, in the world.
---@field min number[]
--- The high corner of the bounds.
---@field max number[]

--- It has the fields of Measures too.
---@class lope.Level: lope.Measures
---@field collider lope.Collider

--- It has the fields of Measures too.
---@class lope.ColliderInfo: lope.Measures
--- An instance has the shape of the collider that it copies.
---@field shape "box"|"sphere"|"capsule"|"cylinder"|"convex"|"mesh"|"heightfield"|"grid"
---@field parent? lope.Collider
---@field one_way boolean
---@field surface_velocity number[]
---@field mass? number
--- For a grid, its cells along each axis. For a heightfield, its columns, 1 and its rows.
---@field count? number[]
--- For a grid or a heightfield, a value that changes whenever its cells or heights do.
---@field geometry? string

---@class lope.ColliderPart
--- What these triangles are.
---@field role "solid"|"one_way"|"water"|"ladder"
--- An index into `surfaces` or `kinds`, or 0.
---@field surface integer
--- The tags of that surface or kind.
---@field tags string[]
--- Nine numbers for each triangle. Water has only its outer sides. A column of ladder cells has two triangles, and the
--- first runs from a climber's lower left to the right, and then up.
---@field triangles number[]

--- Adds a solid box.
---@param options lope.BoxOptions?
---@return lope.Collider
function World:add_box(options) end

--- Adds a solid sphere.
---@param options lope.SphereOptions?
---@return lope.Collider
function World:add_sphere(options) end

--- Adds a solid capsule.
---@param options lope.CapsuleOptions?
---@return lope.Collider
function World:add_capsule(options) end

--- Adds a solid cylinder.
---@param options lope.CylinderOptions?
---@return lope.Collider
function World:add_cylinder(options) end

--- Adds the convex hull of the points, as a solid.
---@param options lope.ConvexOptions
---@return lope.Collider
function World:add_convex(options) end

--- Adds a triangle mesh. It is a two-sided surface, and not a solid.
---@param options lope.MeshOptions
---@return lope.Collider
function World:add_mesh(options) end

--- Adds a collider that shares another's geometry. It stays if the other is removed.
---@param options lope.InstanceOptions
---@return lope.Collider
function World:add_instance(options) end

--- Adds terrain, as a grid of height samples.
---@param options lope.HeightfieldOptions
---@return lope.Collider
function World:add_heightfield(options) end

--- Adds a grid of cells, which start empty.
---@param options lope.GridOptions
---@return lope.Collider
function World:add_grid(options) end

--- Adds an OBJ or glTF file as one mesh.
---@param path string
---@param options lope.LevelOptions?
---@return lope.Level?
---@return string? message
function World:load_level(path, options) end

--- Sets the pose that the collider reaches during the next tick. It carries its riders and pushes what it hits. A
--- child's pose is in its parent's frame.
---@param x number
---@param y number
---@param z number
---@param qx number?
---@param qy number?
---@param qz number?
---@param qw number?
---@overload fun(self: lope.Collider, position: lope.Vector, rotation: lope.Rotation?)
function Collider:move(x, y, z, qx, qy, qz, qw) end

--- Sets the collider's pose at once. It carries and pushes nobody.
---@param x number
---@param y number
---@param z number
---@param qx number?
---@param qy number?
---@param qz number?
---@param qw number?
---@overload fun(self: lope.Collider, position: lope.Vector, rotation: lope.Rotation?)
function Collider:teleport(x, y, z, qx, qy, qz, qw) end

--- Starts, changes or stops a conveyor. The velocity is in the collider's own frame.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Collider, velocity: lope.Vector)
function Collider:set_surface_velocity(x, y, z) end

--- Removes the collider and all of its children.
function Collider:remove() end

--- The kind of a grid's cell. Cells count from 0.
---@param x integer
---@param y integer
---@param z integer
---@return integer
function Collider:cell(x, y, z) end

--- Sets the kind of a grid's cell. Kinds count from 1, and 0 is empty.
---@param x integer
---@param y integer
---@param z integer
---@param kind integer
function Collider:set_cell(x, y, z, kind) end

--- Sets every cell of a grid, along X, then Y, then Z. It takes a list, or a string with one byte for each cell.
---@param kinds integer[]|string
function Collider:set_cells(kinds) end

--- The height of a heightfield's sample, or `false` for a hole. Columns and rows count from 0.
---@param column integer
---@param row integer
---@return number|false
function Collider:height(column, row) end

--- Changes a rectangle of a heightfield. It starts at that sample, and has rows of `columns` heights.
---@param column integer
---@param row integer
---@param columns integer
---@param heights (number|false)[]
function Collider:set_heights(column, row, columns, heights) end

--- The collider's position, in the world's frame.
---@return number x
---@return number y
---@return number z
function Collider:position() end

--- The collider's rotation, in the world's frame.
---@return number x
---@return number y
---@return number z
---@return number w
function Collider:rotation() end

--- The position, interpolated between ticks.
---@return number x
---@return number y
---@return number z
function Collider:render_position() end

--- The rotation, interpolated between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Collider:render_rotation() end

--- The collider's own tags.
---@return string[]
function Collider:tags() end

--- The collider's shape, bounds and settings.
---@return lope.ColliderInfo
function Collider:info() end

--- For drawing: a flat list of nine numbers for each triangle, in the collider's own frame.
---@return number[]
function Collider:triangles() end

--- For drawing: the collider's triangles, grouped by role and surface, with those of a grid's water and ladders.
---@return lope.ColliderPart[]
function Collider:parts() end

--- It has the fields of LevelOptions too. The `tags` go to each collider, and the `name` and `properties` to each node
--- that lacks them.
---@class lope.SceneOptions: lope.LevelOptions
--- Leaves out each mesh that has no kind or hint.
---@field only_marked? boolean
--- A Lua file that adds kinds, or says which kind a node is.
---@field mapping? string
--- The name of the one level of an LDtk project to load.
---@field level? string
--- In a tile map, the names of the layers, classes, properties or IntGrid values that are solid.
---@field solid? string[]
--- The names of those that are one-way platforms.
---@field one_way? string[]
--- The names of those that are ladders.
---@field ladder? string[]
--- The names of those that are water.
---@field water? string[]

---@class lope.Spawn
--- The name of its node.
---@field name? string
--- Where the feet go.
---@field position number[]
--- The direction to face.
---@field yaw number
--- The up that a volume gives there, unless that is +Y.
---@field up? number[]
--- The properties of its node.
---@field properties? table<string, number|string|boolean>

---@class lope.NodesOptions
--- Metres for each unit of the file. By default 1.
---@field scale? number
--- The file's up axis. By default "y".
---@field up? "y"|"z"
--- Read a glTF file as a character: with `skins`, `parts` and `images` in place of `meshes`.
---@field model? boolean
--- Returns the contents of the file, and of those that it names.
---@field read? fun(path: string): string|nil

--- Adds the things that a designer marked in a level file. With `watch`, the scene is reloaded when the file changes.
---@param path string
---@param options lope.SceneOptions?
---@return lope.Scene?
---@return string? message
function World:load_scene(path, options) end

--- The places to start, in order of name.
---@return lope.Spawn[]
function Scene:spawns() end

--- A line of text for each mark that was ignored, or looks like a mistake.
---@return string[]
function Scene:notes() end

--- Reads the file again and replaces the things that have changed, all or nothing.
---@return true?
---@return string? message
function Scene:reload() end

--- Removes all of the scene's things.
function Scene:remove() end

--- Reads a level file as [plain tables](nodes.md). It needs no world.
---@param path string
---@param options lope.NodesOptions?
---@return table?
---@return string? message
function lope.read_nodes(path, options) end

--- A sphere or an upright capsule, or with no radius a point.
---@class lope.Query
--- The middle of the shape.
---@field center? lope.Vector
--- Without one, the shape is a point.
---@field radius? number
--- The whole length of a capsule. Without one, the shape is a sphere.
---@field height? number
--- The query passes through colliders, triangles and cells that have any of these tags.
---@field ignore? string[]
--- The query hits solid characters too.
---@field characters? boolean

---@class lope.SweepHit
--- How far the shape's centre moved.
---@field distance number
--- The point of contact.
---@field position number[]
--- The normal of the surface there.
---@field normal number[]
--- The collider that was hit.
---@field collider? lope.Collider
--- The solid character that was hit.
---@field character? lope.Character
--- The index of the triangle's surface or the cell's kind, or 0.
---@field surface integer
--- The collider's tags, and then those of the triangle or cell.
---@field tags string[]

--- The first surface between the start and the start plus the delta, or `nil`. The normal faces the start. The tags are
--- returned only when you pass options, even empty ones, so that a plain ray makes no garbage.
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@param options { ignore: string[]? }?
---@return number? distance
---@return number nx
---@return number ny
---@return number nz
---@return lope.Collider
---@return string[]? tags
---@overload fun(self: lope.World, from: lope.Vector, delta: lope.Vector, options: { ignore: string[]? }?): number?, ...
function World:raycast(x, y, z, dx, dy, dz, options) end

--- Moves a shape along the delta and returns its first hit, or `nil`. A surface that the shape touches at the start
--- counts only if the shape moves into it.
---@param query lope.Query
---@param x number
---@param y number
---@param z number
---@return lope.SweepHit?
---@overload fun(self: lope.World, query: lope.Query, delta: lope.Vector): lope.SweepHit?, ...
function World:sweep(query, x, y, z) end

--- The colliders and characters that the shape overlaps or is inside.
---@param query lope.Query
---@return (lope.Collider|lope.Character)[]
function World:overlap(query) end

--- It has the fields of ThingOptions too.
---@class lope.VolumeOptions: lope.ThingOptions
--- The middle of the box or sphere.
---@field center? lope.Vector
--- The box's full lengths. By default { 1, 1, 1 }.
---@field size? lope.Vector
--- The volume is water, and its top is the surface.
---@field water? boolean
--- Tags that a character has while it is inside.
---@field tags? string[]
--- A gait that is forced on a character while it is inside.
---@field gait? string
--- Makes the volume a sphere, in place of a box.
---@field radius? number
--- A quaternion.
---@field rotation? lope.Rotation
--- The thing is placed in this collider's frame, moves with it, and is removed with it.
---@field parent? lope.Collider
--- A velocity that is added to the motion of any character inside. It is in the volume's own frame.
---@field drift? lope.Vector
--- The up of characters inside: a direction in the volume's own frame, `"out"` from its centre, or `"in"` toward it.
--- Where volumes overlap, the smallest wins.
---@field up? lope.Vector|"out"|"in"

--- It has the fields of ThingOptions too.
---@class lope.LadderOptions: lope.ThingOptions
--- The middle of the ladder's foot.
---@field position? lope.Vector
--- From the foot up to the deck. By default 3.
---@field height? number
--- The direction that a climber faces.
---@field yaw? number
--- From rail to rail. By default 0.8.
---@field width? number
--- The thing is placed in this collider's frame, moves with it, and is removed with it.
---@field parent? lope.Collider

--- Adds a trigger volume: a box or a sphere that acts on a character whose hull touches it.
---@param options lope.VolumeOptions?
---@return lope.Volume
function World:add_volume(options) end

--- The options that would add the same volume again.
---@return lope.VolumeOptions
function Volume:info() end

--- Removes the volume.
function Volume:remove() end

--- Adds a ladder. It is not solid.
---@param options lope.LadderOptions?
---@return lope.Ladder
function World:add_ladder(options) end

--- The options that would add the same ladder again.
---@return lope.LadderOptions
function Ladder:info() end

--- Removes the ladder. Anyone who is climbing it falls.
function Ladder:remove() end

--- It has the fields of ThingOptions too.
---@class lope.SplineOptions: lope.ThingOptions
--- A list of at least 2 vectors.
---@field points lope.Vector[]
--- The line curves through the points. Otherwise it is straight between them.
---@field smooth? boolean
--- The line goes on from the last point to the first.
---@field closed? boolean
--- Rules find the spline by these.
---@field tags? string[]
--- The points are in this collider's frame. The spline moves with it, and is removed with it.
---@field parent? lope.Collider

--- Adds a line for rules to find and follow. Nothing collides with it.
---@param options lope.SplineOptions
---@return lope.Spline
function World:add_spline(options) end

--- The options that would add the same spline again.
---@return lope.SplineOptions
function Spline:info() end

--- The spline's length, in metres.
---@return number
function Spline:length() end

--- The place and direction at that distance along the spline, in the world's frame. A distance beyond an end gives that
--- end, or wraps round a closed spline.
---@param distance number
---@return number[] position
---@return number[] direction
function Spline:at(distance) end

--- The distance along the spline at which it comes nearest to the place.
---@param x number
---@param y number
---@param z number
---@return number distance
---@overload fun(self: lope.Spline, place: lope.Vector): number, ...
function Spline:along(x, y, z) end

--- Removes the spline.
function Spline:remove() end

--- It has the fields of ThingOptions too.
---@class lope.SpawnOptions: lope.ThingOptions
--- Where the feet are.
---@field position? lope.Vector
--- The direction that it faces. The view starts that way too, except in a 2D world.
---@field yaw? number
--- A pack for this character, in place of the world's.
---@field rules? string
--- Solid characters block each other.
---@field solid? boolean
--- When false, ticks skip the character until `c:set_hull`. By default true.
---@field has_hull? boolean
--- Its up direction. Its frame, in which its yaws are measured, is the world's turned by the shortest arc from +Y to
--- this. By default { 0, 1, 0 }.
---@field up? lope.Vector

---@class lope.Command
--- The stick. If you leave it out, it is centred.
---@field move? number[]|{ right: number?, forward: number? }
--- The view's yaw. If you leave it out, it stays as it was.
---@field yaw? number
--- The view's pitch. If you leave it out, it stays as it was.
---@field pitch? number
--- The buttons that are down, by the pack's names. All others are released.
---@field buttons? table<string, boolean>

--- It has a field for each getter from `position` to `queued_gait`, and also these.
---@class lope.Snapshot
--- The position of the feet.
---@field position number[]
--- The position, interpolated between ticks.
---@field render_position number[]
--- The body's own velocity, without that of a platform under it.
---@field velocity number[]
--- The body's yaw.
---@field facing number
--- The rotation for a model that is upright along +Y and faces -Z. It combines the frame and the facing.
---@field rotation number[]
--- The rotation, interpolated between ticks.
---@field render_rotation number[]
--- The current up direction, which may be part of the way through a turn.
---@field up number[]
--- The rotation from the character's frame to the world's. The facing and the command's angles are in that frame.
---@field frame number[]
--- The frame, interpolated between ticks.
---@field render_frame number[]
--- The horizontal speed.
---@field planar_speed number
--- The radius of the hull.
---@field radius number
--- The height of the hull, which is lower in a crouch.
---@field height number
--- The height of the eye above the feet.
---@field eye_height number
--- The eye height, interpolated between ticks.
---@field render_eye_height number
--- Whether the body is on the ground.
---@field grounded boolean
--- Whether the hull is lowered.
---@field crouched boolean
--- Whether the character is enabled.
---@field enabled boolean
--- The fraction of the hull's height that is under water.
---@field immersion number
--- What moves the body: `"walk"`, `"fall"`, `"script"`, or a built-in motion's name.
---@field motion string
--- The state that moves the body.
---@field state? string
--- The active gait.
---@field gait string
--- The gait that is waiting to become active.
---@field queued_gait? string
--- The collider that it stands on.
---@field ground? lope.Collider
--- The normal of the ground.
---@field ground_normal? number[]
--- The tags of the ground.
---@field ground_tags? string[]
--- What `c:animation()` returns.
---@field animation { clip: string?, phase: number, overlay: string? }
--- The current command.
---@field command lope.Command

---@class lope.Contact
--- The collider that the body touches.
---@field collider? lope.Collider
--- The character that the body touches, in place of a collider.
---@field character? lope.Character
--- The point of contact.
---@field position number[]
--- Points toward the body.
---@field normal number[]
--- The speed at which the two met in the last move, or 0 if they only rest against each other.
---@field speed number
--- The index of the triangle's surface or the cell's kind, or 0.
---@field surface integer

--- Adds a character. It fails only when `rules` does not load or a limit is reached.
---@param options lope.SpawnOptions?
---@return lope.Character
---@return string? message
function World:spawn(options) end

--- Removes the character.
function Character:remove() end

--- Sets the player's input, which holds until the next command. A press between two ticks counts once.
---@param command lope.Command?
function Character:command(command) end

--- Moves the character at once. It keeps its velocity.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, position: lope.Vector)
function Character:teleport(x, y, z) end

--- Sets the velocity. An upward one lifts the character off the ground.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, velocity: lope.Vector)
function Character:set_velocity(x, y, z) end

--- Turns the body to that yaw at once.
---@param yaw number
function Character:set_facing(yaw) end

--- Starts to turn the character to this up, as fast as its rules and the room allow. A volume that has an up overrides
--- it.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, up: lope.Vector)
function Character:set_up(x, y, z) end

--- For a respawn: turns the character at once, as if it had been spawned with this up. Its feet stay where they are.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, up: lope.Vector)
function Character:reset_up(x, y, z) end

--- A disabled character, such as one in a vehicle, does not move and is not solid, and its timers stand still.
---@param on boolean
function Character:set_enabled(on) end

--- Gives the character a standing capsule of its own. `nil` goes back to the pack's value.
---@param radius number?
---@param height number?
function Character:set_hull(radius, height) end

--- Puts the character under another pack, or with `nil` under the world's.
---@param rules string?
---@return true?
---@return string? message
function Character:set_rules(rules) end

--- Adds to how far your animation moves the body in the next tick, in the body's frame.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, delta: lope.Vector)
function Character:add_root_motion(x, y, z) end

--- Adds to how far your animation turns the body in the next tick. The turn follows the move.
---@param yaw number
function Character:add_root_turn(yaw) end

--- The position of the feet.
---@return number x
---@return number y
---@return number z
function Character:position() end

--- The position, interpolated between ticks.
---@return number x
---@return number y
---@return number z
function Character:render_position() end

--- The body's own velocity, without that of a platform under it.
---@return number x
---@return number y
---@return number z
function Character:velocity() end

--- The body's yaw.
---@return number
function Character:facing() end

--- The rotation for a model that is upright along +Y and faces -Z. It combines the frame and the facing.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:rotation() end

--- The rotation, interpolated between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:render_rotation() end

--- The current up direction, which may be part of the way through a turn.
---@return number x
---@return number y
---@return number z
function Character:up() end

--- The rotation from the character's frame to the world's. The facing and the command's angles are in that frame.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:frame() end

--- The frame, interpolated between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:render_frame() end

--- The horizontal speed.
---@return number
function Character:planar_speed() end

--- The radius of the hull.
---@return number
function Character:radius() end

--- The height of the hull, which is lower in a crouch.
---@return number
function Character:height() end

--- The height of the eye above the feet.
---@return number
function Character:eye_height() end

--- The eye height, interpolated between ticks.
---@return number
function Character:render_eye_height() end

--- Whether the body is on the ground.
---@return boolean
function Character:grounded() end

--- Whether the hull is lowered.
---@return boolean
function Character:crouched() end

--- Whether the character is enabled.
---@return boolean
function Character:enabled() end

--- The fraction of the hull's height that is under water.
---@return number
function Character:immersion() end

--- What moves the body: `"walk"`, `"fall"`, `"script"`, or a built-in motion's name.
---@return string
function Character:motion() end

--- The state that moves the body.
---@return string?
function Character:state() end

--- The active gait.
---@return string
function Character:gait() end

--- The gait that is waiting to become active.
---@return string?
function Character:queued_gait() end

--- The tags of the collider that it stands on, and then those of the triangle or cell.
---@return string[]
function Character:ground_tags() end

--- Everything that the body touched at the end of its last move, including the ground.
---@return lope.Contact[]
function Character:contacts() end

--- The collider that it stands on and the normal there, or `nil` in the air.
---@return lope.Collider?
---@return number nx
---@return number ny
---@return number nz
function Character:ground() end

--- The yaw and pitch of the last command.
---@return number yaw
---@return number pitch
function Character:view() end

--- The values of all the getters, as a new table.
---@return lope.Snapshot
function Character:snapshot() end

--- The vectors are in the body's frame, where +X is right, +Y is up and -Z is forward.
---@class lope.BlendValues
--- The body's velocity, without that of a platform.
---@field velocity number[]
--- The acceleration in the last tick.
---@field acceleration number[]
--- In radians a second, positive to the left.
---@field turn_rate number
--- The angle in radians by which the ground rises ahead, or 0 in the air.
---@field slope number
--- The angle by which the ground rises to the right.
---@field side_slope number

---@class lope.Prediction
--- The time from now.
---@field seconds number
--- The position of the feet at that time.
---@field position number[]
---@field velocity number[]
---@field facing number
---@field rotation number[]
---@field grounded boolean

--- The measurements of your model. Any that you leave out is worked out from the hull and the pack.
---@class lope.LimbOptions
--- Where the clip has the left foot, in the body's frame.
---@field left_foot? lope.Vector
--- Where the clip has the right foot.
---@field right_foot? lope.Vector
--- The distance between the hands, on a ledge or a rung.
---@field hand_spacing? number
--- The average height of a climber's hands above the body's position.
---@field hand_height? number
--- The distance between the rungs that you draw, counted from the ladder's foot.
---@field rung_spacing? number

---@class lope.LimbTarget
--- What the limb rests on. A hold is the place in a state's `hands` or `hands_at`.
---@field on "ground"|"ledge"|"rung"|"rail"|"hold"
--- The point on that surface.
---@field position number[]
--- The normal of that surface.
---@field normal number[]
--- Rises to 1 as the limb reaches out, and falls to 0 as it lets go.
---@field weight number

--- A limb that is free is left out.
---@class lope.LimbTargets
---@field left_hand? lope.LimbTarget
---@field right_hand? lope.LimbTarget
---@field left_foot? lope.LimbTarget
---@field right_foot? lope.LimbTarget

--- The clip, phase and overlay pose that the pack's chooser `animation` picks.
---@return string? clip
---@return number phase
---@return string? overlay
function Character:animation() end

--- Parameters for blending animation clips.
---@return lope.BlendValues
function Character:blend_values() end

--- Runs the character's rules ahead under its current command or task, and changes nothing. It returns `count` evenly
--- spaced entries, of which the last is at `seconds`.
---@param seconds number
---@param count integer?
---@return lope.Prediction[]
function Character:predict(seconds, count) end

--- Targets for inverse kinematics: where the hands and feet belong, interpolated between ticks.
---@param options lope.LimbOptions?
---@return lope.LimbTargets
function Character:limb_targets(options) end

---@class lope.ScaleOptions
--- By default 1.
---@field speed? number
--- By default 1.
---@field acceleration? number
--- By default 1.
---@field braking? number
--- By default 1.
---@field friction? number
--- By default 1.
---@field air_acceleration? number
--- By default 1.
---@field jump_speed? number
--- By default 1.
---@field gravity? number

--- Whether the character has the tag or a child of it. An active state's name is a tag too.
---@param tag string
---@return boolean
function Character:has_tag(tag) end

--- Whether it has all of the tags. Give them as arguments or as one list.
---@param ... string|string[]
---@return boolean
function Character:has_all(...) end

--- Whether it has at least one of the tags.
---@param ... string|string[]
---@return boolean
function Character:has_any(...) end

--- Whether it has none of the tags.
---@param ... string|string[]
---@return boolean
function Character:has_none(...) end

--- Whether it has exactly these tags. A child does not count for its parent.
---@param ... string|string[]
---@return boolean
function Character:has_exact(...) end

--- Adds a tag for `seconds`, or without them until it is removed. With 0 seconds nothing is added. Additions are
--- counted, so each needs its own removal.
---@param tag string
---@param seconds number?
function Character:add_tag(tag, seconds) end

--- Takes back one addition of the tag, or else all of its timed additions.
---@param tag string
function Character:remove_tag(tag) end

--- Starts a state now, if it passes the same gate as for a button. `vars` holds new values for vars. The state's checks
--- see them, and they are kept only if it starts.
---@param state string
---@param vars table<string, any>?
---@return boolean
---@return string? reason
function Character:request(state, vars) end

--- Ends a state now.
---@param state string
---@return boolean
---@return string? reason
function Character:cancel(state) end

--- Ends a state as completed, so that its `next_when_done` is requested. A client may not do this.
---@param state string
---@return boolean
---@return string? reason
function Character:finish(state) end

--- Returns what `request` would, without starting the state. The reason lists every condition that failed.
---@param state string
---@param vars table<string, any>?
---@return boolean
---@return string? reason
function Character:why(state, vars) end

--- The seconds that the state has run, or `nil` when it is not active.
---@param state string
---@return number? seconds
function Character:time_in(state) end

--- While this is on, each press that starts nothing and each refused `next` state gives a `refused` event.
---@param on boolean
function Character:report_refusals(on) end

--- The stat's value.
---@param stat string
---@return number
function Character:stat(stat) end

--- The stat's maximum.
---@param stat string
---@return number
function Character:stat_max(stat) end

--- Sets a stat. The value is clamped between 0 and the stat's maximum.
---@param stat string
---@param value number
function Character:set_stat(stat, value) end

--- Whether the stat ran out and is not yet back at its `recover_at`.
---@param stat string
---@return boolean
function Character:exhausted(stat) end

--- Multiplies the gait's speed, for `seconds` or until it is set again. Modifiers with different names stack, and one
--- with the same name is replaced. A factor of 1 or `nil` removes it.
---@param name string
---@param factor number?
---@param seconds number?
function Character:set_speed_modifier(name, factor, seconds) end

--- Multiplies the gait's figures, for `seconds` or until they are set again. Scales with different names stack, and
--- those with the same name are replaced. `nil` removes them. A speed modifier is a scale that has only `speed`.
---@param name string
---@param scales lope.ScaleOptions?
---@param seconds number?
function Character:set_scales(name, scales, seconds) end

--- Adds a velocity to whatever moves the body, for `seconds` or until it is set again. Drifts with different names add
--- up, and one with the same name is replaced. `nil` removes it.
---@param name string
---@param x number?
---@param y number?
---@param z number?
---@param seconds number?
---@overload fun(self: lope.Character, name: string, velocity: lope.Vector?, seconds: number?)
function Character:set_drift(name, x, y, z, seconds) end

--- Forces a gait at once, until it is cleared with `nil`.
---@param gait string?
function Character:set_gait_override(gait) end

--- Explains why the active gait was chosen, and why each other one was not.
---@return string
function Character:why_gait() end

--- The value of a var. A vector, or an anchor's place in the world, comes as three numbers, and a thing as its handle.
---@param var string
---@return any value
---@return number? y
---@return number? z
function Character:var(var) end

--- Sets a var. A vector may be given as three numbers.
---@param var string
---@param value number|boolean|lope.Vector|lope.Thing|nil
---@overload fun(self: lope.Character, var: string, x: number, y: number, z: number)
function Character:set_var(var, value) end

--- Runs a chooser. It returns the first matching row's `name` and outputs, and why each earlier row failed.
---@param chooser string
---@param inputs table<string, any>?
---@return table<string, any>? row
---@return string? why
function Character:choose(chooser, inputs) end

--- The character's tags now, without the parents that they imply.
---@return string[]
function Character:tags() end

--- The character's active states.
---@return string[]
function Character:states() end

--- The tags that its pack declares, in order of name.
---@return string[]
function Character:declared_tags() end

--- The states that its pack declares, in order of name.
---@return string[]
function Character:declared_states() end

--- The gaits that its pack declares, in order of name.
---@return string[]
function Character:gaits() end

--- The stats that its pack declares, in order of name.
---@return string[]
function Character:stats() end

--- The vars that its pack declares, in order of name.
---@return string[]
function Character:vars() end

--- The buttons that its pack declares, in order of name.
---@return string[]
function Character:buttons() end

--- The choosers that its pack declares, in order of name.
---@return string[]
function Character:choosers() end

--- Each field is a list with an entry for each character, or one value for all. The defaults are `c:command`'s.
---@class (exact) lope.CommandColumns
---@field right? number[]|number
---@field forward? number[]|number
---@field yaw? number[]|number
---@field pitch? number[]|number
---@field buttons? table<string, boolean[]|boolean>

--- The lists to fill, with an entry for each character. Each holds what the getter of that name returns.
---@class (exact) lope.SnapshotColumns
---@field x? number[]
---@field y? number[]
---@field z? number[]
---@field render_x? number[]
---@field render_y? number[]
---@field render_z? number[]
---@field velocity_x? number[]
---@field velocity_y? number[]
---@field velocity_z? number[]
---@field rotation_x? number[]
---@field rotation_y? number[]
---@field rotation_z? number[]
---@field rotation_w? number[]
---@field render_rotation_x? number[]
---@field render_rotation_y? number[]
---@field render_rotation_z? number[]
---@field render_rotation_w? number[]
---@field render_eye_height? number[]
---@field facing? number[]
---@field planar_speed? number[]
---@field height? number[]
---@field eye_height? number[]
---@field immersion? number[]
---@field grounded? boolean[]
---@field crouched? boolean[]
---@field motion? string[]
--- `false` for none.
---@field state? (string|false)[]
---@field gait? string[]

--- Gives each character its command.
---@param characters lope.Character[]
---@param columns lope.CommandColumns
function World:command_all(characters, columns) end

--- Fills the lists that you give, and returns `columns`.
---@param characters lope.Character[]
---@param columns lope.SnapshotColumns
---@return lope.SnapshotColumns
function World:snapshot_all(characters, columns) end

---@class lope.ReplayOptions
--- A pack to play under, in place of the recorded world's own.
---@field rules? string
--- Returns the contents of the recording, and of that pack's files.
---@field read? fun(path: string): string|nil

---@class lope.ReplayInfo
--- The version of the library that made the recording.
---@field version string
--- Its revision of movement. Under another revision, hashes are expected to differ.
---@field revision integer
--- The world's tick when the recording began.
---@field first_tick integer
--- The number of ticks in the recording.
---@field tick_count integer
--- The number of those that have been played.
---@field ticks_played integer
--- True if the recording was never stopped, as after a crash.
---@field cut_off boolean

---@class lope.Difference
--- The tick whose hash differed.
---@field tick integer
--- The character that differs, or `nil` when it is the rest of the world.
---@field character? lope.Character
--- The parts that differ, such as `"body.position, stats.energy"`.
---@field fields string

--- A hash of the world's changing state, as 16 hex digits.
---@return string
function World:hash() end

--- The world's changing state, as a string.
---@return string bytes
function World:save() end

--- Restores a save, whole or not at all, and sends no events. The world must have a match for every thing in the save.
--- With `{ partial = true }` after the save, it restores what it can match, and spawns and removes characters to fit
--- the save. It then also returns a list of what it left out.
---@param save string
---@return true?
---@return string? message
---@overload fun(self: lope.World, save: string, options: { partial: boolean? }): true?, string[]|string
function World:restore(save) end

--- Takes a quick copy of the world in memory, for rollback. It reuses `into`, if you give one.
---@param into lope.WorldCopy?
---@return lope.WorldCopy
function World:copy(into) end

--- Puts the world back as it was in the copy, undoing additions and removals too. It fails if the copy was made under
--- other rules.
---@param copy lope.WorldCopy
---@return true?
---@return string? message
function World:rewind(copy) end

--- A hash of one character's state. It does not depend on the character's id.
---@return string
function Character:hash() end

--- A save of this character alone, which can be restored in any world.
---@return string bytes
function Character:save() end

--- Restores a character's save into this character.
---@param save string
---@return true?
---@return string? message
function Character:restore(save) end

--- Spawns a character from its save. `rules` is a pack to use in place of the world's.
---@param save string
---@param rules string?
---@return lope.Character?
---@return string? message
function World:spawn_saved(save, rules) end

--- Takes a quick copy of the character in memory, for prediction. It reuses `into` if that is large enough.
---@param into lope.Copy?
---@return lope.Copy
function Character:copy(into) end

--- Puts the character back as it was in the copy. It fails if the copy was made under other rules or another tick rate.
---@param copy lope.Copy
---@return true?
---@return string? message
function Character:rewind(copy) end

--- Writes the world to a file, and then every call that changes it and a hash for each tick.
---@param path string
---@return true?
---@return string? message
function World:record(path) end

--- Finishes the file. It reports any failure that ended the recording early.
---@return true?
---@return string? message
function World:stop_recording() end

--- Opens a recording, and builds its world as it was when the recording began.
---@param path string
---@param options lope.ReplayOptions?
---@return lope.Replay?
---@return string? message
function lope.open_replay(path, options) end

--- The replay's world. It is an ordinary world, whose things have the recorded ids.
---@return lope.World
function Replay:world() end

--- Plays a tick and checks its hash. It gives `false` when no tick is left.
---@return boolean?
---@return string? message
function Replay:step() end

--- Puts the replay's world at that tick, earlier or later. It sends no events.
---@param tick integer
---@return true?
---@return string? message
function Replay:seek(tick) end

--- The first tick whose hash differed from the recorded one, or `nil`.
---@return lope.Difference?
function Replay:difference() end

--- Facts about the recording, and how much of it has been played.
---@return lope.ReplayInfo
function Replay:info() end

--- Closes the replay and destroys its world. Destroying the world closes the replay too.
function Replay:close() end

---@class lope.NavmeshOptions
--- Adds off-mesh links for ledges, ladders, drops and the pack's `moves`. By default true.
---@field links? boolean
--- Is called with the fraction of the bake that is done.
---@field progress? fun(done: number)
--- Bakes nothing until a path needs it.
---@field lazy? boolean

---@class lope.Link
---@field kind "drop"|"ladder"|"traversal"|"move"
---@field from number[]
---@field to number[]

---@class lope.NavmeshLoadOptions
--- Is called with the fraction of the work that is done.
---@field progress? fun(done: number)
--- Unpacks and bakes nothing until a path needs it.
---@field lazy? boolean

--- Bakes a navmesh for the world's pack. From then on it keeps up with colliders, ladders and reloads by itself.
---@param options lope.NavmeshOptions?
---@return true?
---@return string? message
function World:build_navmesh(options) end

--- The navmesh as a string, for `load_navmesh`.
---@return string? bytes
---@return string? message
function World:save_navmesh() end

--- Loads a saved navmesh in place of `build_navmesh`. It bakes only the tiles where the level has changed, and returns
--- how many those were.
---@param saved string
---@param options lope.NavmeshLoadOptions?
---@return integer? mended
---@return string? message
function World:load_navmesh(saved, options) end

--- For drawing: nine numbers for each triangle.
---@return number[]
function World:navmesh_triangles() end

--- For drawing: the off-mesh links. Each goes one way.
---@return lope.Link[]
function World:navmesh_links() end

--- The corners of the shortest path, including both ends, and its length. Without a path it returns `nil` and a
--- message.
---@param from lope.Vector
---@param to lope.Vector
---@return number[][]? corners
---@return number|string length
function World:find_path(from, to) end

--- Takes paths from your own pathfinder in place of the navmesh. `find(from, to)` returns the corners after `from`,
--- ending at `to`. `nil` goes back to the navmesh.
---@param find (fun(from: number[], to: number[]): lope.Vector[]|nil)?
function World:supply_paths(find) end

--- Points, components and sockets are all relative to the object, and turn with it. It has the fields of ThingOptions
--- too.
---@class lope.ObjectDef: lope.ThingOptions
---@field position? lope.Vector
---@field yaw? number
--- The size of its bounds, which are centred on `position`.
---@field size? lope.Vector
--- Movement points: the places at which a character may stand.
---@field points? lope.PointDef[]
--- Named parts, which a character can be sent to.
---@field components? table<string, lope.ComponentDef>
--- Rules find the object by these.
---@field tags? string[]
--- Sends a character to the object itself when no point can be reached.
---@field fallback_to_object? boolean
--- How near the goal a task ends, unless the task has its own. By default it is the pack's.
---@field acceptance_radius? number

---@class lope.PointDef
---@field position? lope.Vector
--- By default true.
---@field enabled? boolean

---@class lope.ComponentDef
---@field position? lope.Vector
---@field sockets? table<string, lope.Vector>

---@class lope.DestinationOptions
--- How near the goal the task ends. By default it is the object's, or else the pack's.
---@field acceptance_radius? number
--- The component to go to. `""` means the object's own position.
---@field component? string
--- A socket on that component.
---@field socket? string

---@class lope.Resolution
--- The goal.
---@field position number[]
--- How near the goal a task would end.
---@field acceptance_radius number
--- The index of the movement point that was chosen.
---@field point? integer
--- The length of the path, if there is one.
---@field path_length? number
--- Whether the character has no need to move.
---@field already_there boolean
--- Whether there is a path.
---@field reachable boolean
--- For each of the object's points, its cost or why it was rejected.
---@field points { cost: number?, rejected: string? }[]

--- Adds an object that characters can be sent to.
---@param options lope.ObjectDef
---@return lope.Object
function World:add_object(options) end

--- Places the object. It stops following its leader.
---@param x number
---@param y number
---@param z number
---@param yaw number?
---@overload fun(self: lope.Object, position: lope.Vector, yaw: number?)
function Object:move(x, y, z, yaw) end

--- Keeps the object where the leader is from now on. `nil` leaves it where it is.
---@param leader lope.Character|lope.Collider|nil
function Object:follow(leader) end

--- Turns one of the object's movement points on or off.
---@param index integer
---@param on boolean
function Object:enable_point(index, on) end

--- Moves a component, and its sockets with it. The position is relative to the object.
---@param component string
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Object, component: string, position: lope.Vector)
function Object:move_component(component, x, y, z) end

--- Moves a socket. The position is relative to the object.
---@param component string
---@param socket string
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Object, component: string, socket: string, position: lope.Vector)
function Object:move_socket(component, socket, x, y, z) end

--- The object's position now.
---@return number x
---@return number y
---@return number z
function Object:position() end

--- The direction that it faces now.
---@return number
function Object:yaw() end

--- The tags that it was added with.
---@return string[]
function Object:tags() end

--- The object's movement points, in the world's frame.
---@return { position: number[], enabled: boolean }[]
function Object:points() end

--- Removes the object.
function Object:remove() end

--- Works out where `move_to` would send the character, and changes nothing.
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Resolution?
---@return string? problem
---@return string? detail
function Character:resolve(object, options) end

--- Sends the character to the object. The task replaces any earlier one, and steers in place of the command's `move`.
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Task
function Character:move_to(object, options) end

--- Like `move_to`, but the character waits for the other on the way.
---@param other lope.Character
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Task
function Character:escort(other, object, options) end

--- The path to the goal of the character's task. It is empty without a task.
---@return number[][] corners
---@return number length
function Character:path() end

--- How the task ended, or `nil` while it runs.
---@return lope.TaskResult?
function Task:result() end

--- Ends the task with the result `cancelled`, unless it has already ended.
function Task:cancel() end

---@class lope.ExploreOptions
--- Where the character is spawned.
---@field from? lope.Vector
--- The direction that it faces at first.
---@field yaw? number
--- Its up direction, as for a spawn.
---@field up? lope.Vector
--- A pack to use in place of the world's.
---@field rules? string
--- The most ticks that the search plays. By default 2000000.
---@field ticks? integer
--- The same seed gives the same survey. By default 0.
---@field seed? integer
--- Buttons that the search never presses.
---@field without? string[]
--- By default there is one for each processor. The number changes no result.
---@field threads? integer
--- Roughly the most memory that the search keeps. By default 1536.
---@field megabytes? integer
--- Is called with the fraction that is done. Return `false` to stop early.
---@field progress? fun(done: number): boolean

---@class lope.Hazard
---@field kind "exit"|"trap"|"stuck"|"crushed"
--- Where it is. For an exit, this is where the body last stood.
---@field position number[]
--- Its index in `survey:hazards()`.
---@field number integer

---@class lope.SurveyInfo
--- The number of ticks that were played.
---@field ticks integer
--- Whether the search played all its ticks, was stopped by `progress`, or filled its memory.
---@field ended "finished"|"stopped"|"full"

--- Searches the level by playing it, and leaves the world as it was. It fails if the start is inside a wall or has no
--- ground under it, or if a rule has an error.
---@param options lope.ExploreOptions?
---@return lope.Survey?
---@return string? message
function World:explore(options) end

--- Whether a body stood within 1 m of the place. `false` means only that no way was found.
---@param x number
---@param y number
---@param z number
---@return boolean
---@overload fun(self: lope.Survey, place: lope.Vector): boolean, ...
function Survey:reaches(x, y, z) end

--- A command for each tick, which takes a character from the survey's start to the place, or `nil`. You may pass a
--- hazard in place of a position.
---@param x number
---@param y number
---@param z number
---@return lope.Command[]?
---@overload fun(self: lope.Survey, place: lope.Vector): lope.Command[]?, ...
---@overload fun(self: lope.Survey, hazard: lope.Hazard): lope.Command[]
function Survey:route(x, y, z) end

--- The places where a body fell out of the level.
---@return lope.Hazard[]
function Survey:exits() end

--- The places from which no way back was found.
---@return lope.Hazard[]
function Survey:traps() end

--- The exits, the traps, and the places where a body was stuck or crushed.
---@return lope.Hazard[]
function Survey:hazards() end

--- The square metres that were stood on.
---@return number
function Survey:area() end

--- The places where bodies stood, thinned to one for each cube of that size.
---@param spacing number?
---@return number[][]
function Survey:places(spacing) end

--- Lines of text that say what limited the search.
---@return string[]
function Survey:notes() end

--- How long the search ran, and why it ended.
---@return lope.SurveyInfo
function Survey:info() end

---@class lope.ServeOptions
--- The states that the client may request and cancel by name.
---@field requests? string[]
--- The vars for which those requests may carry values.
---@field vars? string[]
--- The number of snapshots sent each second. By default 20.
---@field snapshot_rate? number
--- The client is told of the characters within this many metres. By default 200.
---@field view_distance? number
--- Seconds of silence that close the connection. By default 10.
---@field timeout? number

---@class lope.JoinOptions
--- Takes the server's rules where they differ. When false, a difference closes the connection. By default true.
---@field accept_rules? boolean
--- The seconds over which a correction is blended into the render position. By default 0.15.
---@field smoothing? number
--- Seconds of silence that close the connection. By default 10.
---@field timeout? number

---@class lope.ConnectionCounters
---@field bytes_sent integer
---@field bytes_received integer
--- Packets that were damaged, or were not for this connection.
---@field packets_refused integer
--- On a server: ticks that ran before their command came.
---@field missed_commands integer
--- On a client: snapshots that disagreed with the prediction.
---@field corrections integer
--- On a client: seconds by which it runs ahead of the last snapshot.
---@field lead number
--- On a client: seconds by which the others are shown behind the last snapshot.
---@field delay number
--- On a server: events of far characters for which this client had no room.
---@field events_dropped integer

--- Opens the server's end of a connection, whose client will drive this character.
---@param character lope.Character
---@param options lope.ServeOptions?
---@return lope.Connection?
---@return string? message
function World:serve(character, options) end

--- Opens the client's end, in a world with the server's level and no characters.
---@param options lope.JoinOptions?
---@return lope.Connection?
---@return string? message
function World:join(options) end

--- Takes a packet from the other end. A packet that is refused does no harm.
---@param packet string
---@return true?
---@return string? message
function Connection:receive(packet) end

--- The next packet for the other end. After each update, call it until it gives `nil`.
---@return string? packet
function Connection:send() end

--- The state of the connection and, once it has closed, the reason.
---@return "connecting"|"playing"|"closed"
---@return string? reason
function Connection:status() end

--- The player's character. On a client it is `nil` until it has appeared.
---@return lope.Character?
function Connection:character() end

--- The other characters that the client knows of.
---@return lope.Character[]
function Connection:others() end

--- The connection's traffic and timing.
---@return lope.ConnectionCounters
function Connection:counters() end

--- Ends the connection. The packets that are left to send tell the other end why.
---@param reason string?
function Connection:close(reason) end

--- Frees the connection. A server keeps the player's character, and a client loses all of its characters.
function Connection:remove() end

---@class lope.DebugShape
---@field kind "line"|"point"|"label"
---@field layer lope.DebugLayer
--- Red, green and blue, from 0 to 1.
---@field color number[]
--- The shape's place, or where a line starts.
---@field from number[]
--- Where a line ends.
---@field to? number[]
--- The text of a label.
---@field text? string

---@class lope.CheckOptions
--- A built-in pack, a `.lua` file or a folder.
---@field rules? string
--- Also give the cells of each traversal chooser's map.
---@field maps? boolean
--- Returns a file's contents, in place of the file system.
---@field read? fun(path: string): string|nil

---@class lope.Finding
---@field type "fault"|"note"|"map_cell"|"setting"
--- What a fault or note is about, or the kind of a setting's declaration.
---@field kind string
---@field file string
---@field line integer
---@field message string
--- The further values of a map's cell or a setting.
---@field [string] any

--- All of the world's colliders.
---@return lope.Collider[]
function World:colliders() end

--- All of the world's volumes.
---@return lope.Volume[]
function World:volumes() end

--- All of the world's ladders.
---@return lope.Ladder[]
function World:ladders() end

--- All of the world's splines.
---@return lope.Spline[]
function World:splines() end

--- All of the world's objects.
---@return lope.Object[]
function World:objects() end

--- All of the world's characters.
---@return lope.Character[]
function World:characters() end

--- The debug shapes of the named layers, or by default of all but `rules`. It changes no result. Rules draw only for a
--- second after each call that names their layer, so the first such call finds nothing there.
---@param ... lope.DebugLayer
---@return lope.DebugShape[]
function Character:debug_draw(...) end

--- The states that pressing the button requests, and those that holding it does, in the pack's order.
---@param button string
---@return string[] press
---@return string[] hold
function Character:button_states(button) end

--- Checks a pack as `lope check` does. Faults come first and then notes, each by file and line. The call fails only
--- when the pack is not there.
---@param options lope.CheckOptions?
---@return lope.Finding[]?
---@return string? message
function lope.check_rules(options) end

--- Every value that the character's pack sets.
---@return lope.Finding[]
function Character:list_rules() end

--- These mean what they do in a gait.
---@class lope.Figures
---@field speed? number
---@field strafe_speed? number
---@field back_speed? number
---@field acceleration? number
---@field braking? number
---@field air_acceleration? number
---@field friction? number
---@field stop_speed? number
---@field air_speed_cap? number
---@field gravity? number
---@field max_fall_speed? number

---@class lope.Intent
--- The direction to move in: horizontal, and at most 1 long.
---@field wish? lope.Vector
--- The body's yaw.
---@field facing? number
--- Whether the body is on the ground.
---@field grounded? boolean

--- It has the fields of Figures too. These mean what they do in a motor or a gait.
---@class lope.LocomotionFigures: lope.Figures
---@field jump_speed? number
--- If you leave it out, releasing the button never cuts a jump.
---@field jump_cut_speed? number|false
---@field coyote_time? number
---@field jump_buffer? number
--- The speed in every direction while crouched. If you leave it out, crouching changes no speed.
---@field crouch_speed? number
--- The speed in every direction in flight. If you leave it out, flying changes no speed.
---@field fly_speed? number

---@class lope.LocomotionIntent
--- The direction to move in: horizontal, and at most 1 long.
---@field wish? lope.Vector
--- The body's yaw.
---@field facing? number
--- The view's pitch, which flight follows.
---@field pitch? number
--- Whether the jump button is down.
---@field jump? boolean
--- Whether the crouch button is down.
---@field crouch? boolean
--- True for as long as flight lasts.
---@field fly? boolean
--- Whether the body is on the ground.
---@field grounded? boolean
--- The normal of the ground, so that a jump uphill leaves the slope.
---@field ground_normal? lope.Vector
--- True when a crouched body has no room to stand up.
---@field no_headroom? boolean

--- The state that is carried from step to step. Start with an empty table, and leave its other fields alone.
---@class lope.Locomotion
--- Between steps, remove from it whatever your own collisions stopped.
---@field velocity? number[]
--- Whether a jump started in the last step.
---@field jumped? boolean
--- Whether the body is crouched.
---@field crouched? boolean
--- Whether the body is flying.
---@field flying? boolean

--- Takes one step of walking or falling, exactly as a tick does. It returns the new velocity and the displacement.
---@param figures lope.Figures
---@param intent lope.Intent
---@param seconds number
---@param x number
---@param y number
---@param z number
---@return number x
---@return number y
---@return number z
---@return number dx
---@return number dy
---@return number dz
---@overload fun(figures: lope.Figures, intent: lope.Intent, seconds: number, velocity: lope.Vector): number, ...
function lope.movement_step(figures, intent, seconds, x, y, z) end

--- Like `movement_step`, but with jumps, coyote time, the jump buffer, crouching and flight. It changes `state`.
---@param figures lope.LocomotionFigures
---@param intent lope.LocomotionIntent
---@param seconds number
---@param state lope.Locomotion
---@return number x
---@return number y
---@return number z
function lope.locomotion_step(figures, intent, seconds, state) end

--- It has the fields of WorldOptions too, but `rules` is `modern_platformer` by default.
---@class lope.World2dOptions: lope.WorldOptions
--- The scale between your pixels and the rules' metres. By default 16.
---@field pixels_per_metre? number

--- A world or a handle that works in pixels, with y down. It has all of the usual calls, and also these.
---@class lope.View2d
--- Returns the underlying world or handle, which works in metres.
---@field in_3d fun(self: lope.View2d): any
--- Returns the view's scale.
---@field pixels_per_metre fun(self: lope.View2d): number
--- For a character, returns 1 when it faces right and -1 when it faces left.
---@field direction fun(self: lope.View2d): integer
---@field [string] any

--- Makes a world that is seen from the side: see [2D worlds](two-dimensional-worlds.md).
---@param options lope.World2dOptions?
---@return lope.View2d?
---@return string? message
function lope.new_world_2d(options) end

--- Wraps a world, a replay or any other handle, so that it works in pixels. It changes no rules.
---@param handle any
---@param pixels_per_metre number?
---@return lope.View2d
function lope.view_2d(handle, pixels_per_metre) end

return lope
