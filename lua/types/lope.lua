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
--- A built-in pack's name, a `.lua` file, or a folder with `init.lua`. By default "action_rpg".
---@field rules? string
--- Ticks a second, from 10 to 250. By default 60.
---@field tick_rate? integer
--- Reload when a file of a pack changes.
---@field watch? boolean
--- Blend render values between ticks. By default true.
---@field interpolate? boolean
--- For the rules' random numbers. By default 0.
---@field seed? integer
--- How many threads step the characters, up to 64. By default 1.
---@field threads? integer
--- Supplies packs and levels, as from an archive.
---@field read? fun(path: string): string|nil

---@class lope.Counters
--- Calls into Lua since the world was made.
---@field rule_calls integer
--- The memory that the rules' Lua holds now.
---@field rule_bytes integer
---@field characters integer
---@field colliders integer

---@class lope.Event
---@field type lope.EventType
---@field tick integer
---@field character? lope.Character
---@field collider? lope.Collider
---@field volume? lope.Volume
--- The index of the surface or the kind of cell that was stood on or touched, if it has one.
---@field surface? integer
--- The tags of the collider and of that surface.
---@field tags? string[]
---@field name? string
---@field message? string
--- Its own values, such as a landing's `speed`.
---@field [string] any

--- Makes a world.
---@param options lope.WorldOptions?
---@return lope.World?
---@return string? message
function lope.new_world(options) end

--- Frees the world now. Otherwise the collector does, or a `<close>` variable under Lua 5.4.
function World:destroy() end

--- Runs as many ticks as `seconds` covers, and keeps the remainder. After a stall it runs a quarter of a second's ticks
--- at most.
---@param seconds number
---@return integer ticks
function World:update(seconds) end

--- Runs exactly that many ticks, or one.
---@param ticks integer?
function World:step(ticks) end

--- The number of ticks run so far.
---@return integer
function World:tick() end

--- The ticks in a second.
---@return integer
function World:tick_rate() end

--- Calls `callback(tick)` before each tick: the place to move platforms. `nil` removes it.
---@param callback (fun(tick: integer))?
function World:before_tick(callback) end

--- The events since the last call, oldest first.
---@return lope.Event[]
function World:events() end

--- Loads every pack again. On failure the old rules keep running.
---@return true?
---@return string? message
function World:reload() end

--- Loads a further pack now, so that volumes and commands may use its names.
---@param rules string
---@return true?
---@return string? message
function World:load_rules(rules) end

--- Counts for profiling and tests.
---@return lope.Counters
function World:counters() end

--- Every call that adds a thing takes these too.
---@class lope.ThingOptions
--- Any text, by which `world:find` gives it.
---@field name? string
--- They mean nothing to lope.
---@field properties? table<string, number|string|boolean>

--- The thing with that name. Of several, it gives the first by kind, in this order, and then by id.
---@param name string
---@return lope.Collider|lope.Volume|lope.Ladder|lope.Character|lope.Object|lope.Spline|nil
function World:find(name) end

---@return string?
function Thing:name() end

--- A copy.
---@return table<string, number|string|boolean>
function Thing:properties() end

--- Every call that adds a collider takes these too. It has the fields of ThingOptions too.
---@class lope.ColliderOptions: lope.ThingOptions
---@field rotation? lope.Rotation
--- Dotted names that rules can ask for.
---@field tags? string[]
--- Its pose is then in the parent's frame. It moves with the parent, and is removed with it.
---@field parent? lope.Collider
--- It stops only a body that comes down on its top, and has the tag `OneWay`.
---@field one_way? boolean
--- In its own frame. It carries what stands on it, as a conveyor does.
---@field surface_velocity? lope.Vector
--- In kilograms, for one that mirrors a rigid body. Characters trade momentum with it.
---@field mass? number

--- It has the fields of ColliderOptions too.
---@class lope.BoxOptions: lope.ColliderOptions
---@field center? lope.Vector
--- Its full lengths. By default { 1, 1, 1 }.
---@field size? lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.SphereOptions: lope.ColliderOptions
---@field center? lope.Vector
--- By default 0.5.
---@field radius? number

--- It has the fields of ColliderOptions too.
---@class lope.CapsuleOptions: lope.ColliderOptions
---@field center? lope.Vector
--- By default 0.5.
---@field radius? number
--- The whole length, along its own Y. By default 2.
---@field height? number

--- It has the fields of ColliderOptions too.
---@class lope.CylinderOptions: lope.ColliderOptions
---@field center? lope.Vector
--- By default 0.5.
---@field radius? number
--- The whole length, along its own Y. By default 2.
---@field height? number

--- It has the fields of ColliderOptions too.
---@class lope.ConvexOptions: lope.ColliderOptions
--- A flat list with the x, y and z of each.
---@field points number[]
---@field position? lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.MeshOptions: lope.ColliderOptions
--- A flat list with the x, y and z of each.
---@field vertices number[]
--- A flat list with three for each triangle, from 1.
---@field indices integer[]
---@field position? lope.Vector
--- Lists of tags, which `surface_of` gives to parts of it.
---@field surfaces? string[][]
--- For each triangle, its place in `surfaces`, or 0 for none.
---@field surface_of? integer[]

--- It has the fields of ColliderOptions too.
---@class lope.InstanceOptions: lope.ColliderOptions
--- Its size and surfaces are shared too, but not its pose or its tags.
---@field of lope.Collider
---@field position? lope.Vector
--- By default { 1, 1, 1 }.
---@field scale? number|lope.Vector

--- It has the fields of ColliderOptions too.
---@class lope.HeightfieldOptions: lope.ColliderOptions
--- Of the first sample, at a height of 0.
---@field position? lope.Vector
--- Between samples. By default 1.
---@field spacing? number
--- The samples in a row, which runs along +X.
---@field columns integer
--- Whole rows, which follow each other along +Z. `false` is a hole.
---@field heights (number|false)[]
--- Lists of tags, which `surface_of` gives to parts of it.
---@field surfaces? string[][]
--- For each cell, in rows of `columns - 1`, its place in `surfaces`, or 0 for none.
---@field surface_of? integer[]

---@class lope.CellKind
---@field tags? string[]
--- What is solid of it, as shares of the cell from 0 to 1.
---@field boxes? { min: lope.Vector?, max: lope.Vector? }[]
---@field one_way? boolean
--- Then it is not solid, apart from its boxes.
---@field water? boolean
--- The same. Its rungs are on the side that has a wall.
---@field ladder? boolean

--- It has the fields of ColliderOptions too.
---@class lope.GridOptions: lope.ColliderOptions
--- Its lowest corner.
---@field position? lope.Vector
--- The size of one. By default { 1, 1, 1 }.
---@field cell? number|lope.Vector
--- The cells along X, Y and Z.
---@field count integer[]
--- Left out, there is one, which is solid.
---@field kinds? lope.CellKind[]

--- It has the fields of ThingOptions too.
---@class lope.LevelOptions: lope.ThingOptions
--- Metres for each unit of the file. By default 1.
---@field scale? number
--- By default "y".
---@field up? "y"|"z"
---@field position? lope.Vector
---@field rotation? lope.Rotation
---@field tags? string[]
---@field parent? lope.Collider

---@class lope.Measures
--- The dropped ones too.
---@field triangles integer
--- Those with no area.
---@field dropped integer
---@field area number
--- With `max`, its bounds in the world.
---@field min number[]
---@field max number[]

--- It has the fields of Measures too.
---@class lope.Level: lope.Measures
---@field collider lope.Collider

--- It has the fields of Measures too.
---@class lope.ColliderInfo: lope.Measures
---@field shape "box"|"sphere"|"capsule"|"cylinder"|"convex"|"mesh"|"heightfield"|"grid"
---@field parent? lope.Collider
---@field one_way boolean
---@field surface_velocity number[]
---@field mass? number
--- A grid's cells; a heightfield's columns, 1 and rows.
---@field count? number[]
--- Of those two: it changes whenever their cells or heights do.
---@field geometry? string

---@class lope.ColliderPart
---@field role "solid"|"one_way"|"water"|"ladder"
--- Its place in `surfaces` or `kinds`, or 0.
---@field surface integer
--- Of that surface or kind.
---@field tags string[]
--- Water has the sides on which it ends. A column of ladder cells has two triangles, of which the first runs from a
--- climber's lower left, right, and then up.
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

--- Adds the smallest convex solid that holds the points.
---@param options lope.ConvexOptions
---@return lope.Collider
function World:add_convex(options) end

--- Adds a surface with two sides.
---@param options lope.MeshOptions
---@return lope.Collider
function World:add_mesh(options) end

--- Adds a collider that shares another's geometry, and outlives it.
---@param options lope.InstanceOptions
---@return lope.Collider
function World:add_instance(options) end

--- Adds terrain: a surface of samples.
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

--- Sets the pose that it reaches during the next tick, carrying riders and pushing what it hits. A child's is in its
--- parent's frame.
---@param x number
---@param y number
---@param z number
---@param qx number?
---@param qy number?
---@param qz number?
---@param qw number?
---@overload fun(self: lope.Collider, position: lope.Vector, rotation: lope.Rotation?)
function Collider:move(x, y, z, qx, qy, qz, qw) end

--- Sets the pose at once, carrying nobody.
---@param x number
---@param y number
---@param z number
---@param qx number?
---@param qy number?
---@param qz number?
---@param qw number?
---@overload fun(self: lope.Collider, position: lope.Vector, rotation: lope.Rotation?)
function Collider:teleport(x, y, z, qx, qy, qz, qw) end

--- Its children go with it.
function Collider:remove() end

--- The kind of a grid's cell. Cells count from 0.
---@param x integer
---@param y integer
---@param z integer
---@return integer
function Collider:cell(x, y, z) end

--- A kind counts from 1, and 0 is empty.
---@param x integer
---@param y integer
---@param z integer
---@param kind integer
function Collider:set_cell(x, y, z, kind) end

--- Sets them all, along X, then Y, then Z: from a list, or from a string with a byte for each.
---@param kinds integer[]|string
function Collider:set_cells(kinds) end

--- One of a heightfield's samples. They count from 0.
---@param column integer
---@param row integer
---@return number|false
function Collider:height(column, row) end

--- Changes the patch that starts at that sample, and has rows of `columns` heights.
---@param column integer
---@param row integer
---@param columns integer
---@param heights (number|false)[]
function Collider:set_heights(column, row, columns, heights) end

--- In the world, as its rotation is.
---@return number x
---@return number y
---@return number z
function Collider:position() end

---@return number x
---@return number y
---@return number z
---@return number w
function Collider:rotation() end

--- Blended between ticks.
---@return number x
---@return number y
---@return number z
function Collider:render_position() end

--- Blended between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Collider:render_rotation() end

---@return string[]
function Collider:tags() end

---@return lope.ColliderInfo
function Collider:info() end

--- For drawing: a flat list of nine numbers for each triangle, in the collider's own frame.
---@return number[]
function Collider:triangles() end

--- For drawing: the same triangles by role and surface, with those of a grid's water and ladders.
---@return lope.ColliderPart[]
function Collider:parts() end

--- It has the fields of LevelOptions too. The `tags` go to each collider, and the `name` and `properties` to each node
--- that lacks them.
---@class lope.SceneOptions: lope.LevelOptions
--- Leaves out a mesh that has no kind or hint.
---@field only_marked? boolean
--- A Lua file that adds kinds, or says which kind a node is.
---@field mapping? string
--- One level of a project.
---@field level? string
--- In a map of tiles, the names of what is solid.
---@field solid? string[]
---@field one_way? string[]
---@field ladder? string[]
---@field water? string[]

---@class lope.Spawn
---@field name? string
---@field position number[]
---@field yaw number
---@field properties? table<string, number|string|boolean>

---@class lope.NodesOptions
--- Metres for each unit of the file. By default 1.
---@field scale? number
--- By default "y".
---@field up? "y"|"z"
--- Read a glTF file as a character: with `skins`, `parts` and `images` in place of `meshes`.
---@field model? boolean
--- Supplies the file, and those that it names.
---@field read? fun(path: string): string|nil

--- Adds what a designer marked in a level file. In a world that watches, it is reloaded when the file changes.
---@param path string
---@param options lope.SceneOptions?
---@return lope.Scene?
---@return string? message
function World:load_scene(path, options) end

--- The places to start, in order of name.
---@return lope.Spawn[]
function Scene:spawns() end

--- A line for each mark that was not followed, or looks like a mistake.
---@return string[]
function Scene:notes() end

--- Reads the file again and replaces the things that have changed, all or nothing.
---@return true?
---@return string? message
function Scene:reload() end

--- Removes all of its things.
function Scene:remove() end

--- A level file as [plain tables](nodes.md), with no world.
---@param path string
---@param options lope.NodesOptions?
---@return table?
---@return string? message
function lope.read_nodes(path, options) end

--- A sphere or an upright capsule, or with no radius a point.
---@class lope.Query
---@field center? lope.Vector
---@field radius? number
--- The whole length of a capsule.
---@field height? number
--- Colliders, triangles and cells that have any of these tags are passed through.
---@field ignore? string[]
--- Meet solid characters too.
---@field characters? boolean

---@class lope.SweepHit
--- How far the centre went.
---@field distance number
--- Where it touches.
---@field position number[]
---@field normal number[]
---@field collider? lope.Collider
---@field character? lope.Character
--- The index of the triangle's surface or the cell's kind, or 0.
---@field surface integer
--- The collider's, and then those of the triangle or cell.
---@field tags string[]

--- The first surface within the delta, or `nil`. The normal faces the start. It gives the tags only when there are
--- options, even empty ones, so that a plain ray makes no garbage.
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

--- The first thing that stops it on its way. What it starts by touching stops it only if it moves into that.
---@param query lope.Query
---@param x number
---@param y number
---@param z number
---@return lope.SweepHit?
---@overload fun(self: lope.World, query: lope.Query, delta: lope.Vector): lope.SweepHit?, ...
function World:sweep(query, x, y, z) end

--- All that it reaches into or is inside.
---@param query lope.Query
---@return (lope.Collider|lope.Character)[]
function World:overlap(query) end

--- It has the fields of ThingOptions too.
---@class lope.VolumeOptions: lope.ThingOptions
---@field center? lope.Vector
--- Its full lengths. By default { 1, 1, 1 }.
---@field size? lope.Vector
--- Its top is then the surface.
---@field water? boolean
--- Granted while inside.
---@field tags? string[]
--- Forced while inside.
---@field gait? string
--- Makes it a sphere, in place of a size.
---@field radius? number
---@field rotation? lope.Rotation
--- It is then placed in the parent's frame, moves with it, and is removed with it.
---@field parent? lope.Collider
--- A velocity in its own frame, which is added to whatever moves a character inside.
---@field drift? lope.Vector
--- For those inside: a direction in its own frame, or `"out"` from its centre, or `"in"`. The smallest wins.
---@field up? lope.Vector|"out"|"in"

--- It has the fields of ThingOptions too.
---@class lope.LadderOptions: lope.ThingOptions
--- The middle of its foot.
---@field position? lope.Vector
--- Up to the deck. By default 3.
---@field height? number
--- The way a climber faces.
---@field yaw? number
--- By default 0.8.
---@field width? number
--- It is then placed in the parent's frame, moves with it, and is removed with it.
---@field parent? lope.Collider

--- Adds a box or a sphere that acts on a character while its hull touches it.
---@param options lope.VolumeOptions?
---@return lope.Volume
function World:add_volume(options) end

--- The table that would make it again.
---@return lope.VolumeOptions
function Volume:info() end

function Volume:remove() end

---@param options lope.LadderOptions?
---@return lope.Ladder
function World:add_ladder(options) end

--- The table that would make it again.
---@return lope.LadderOptions
function Ladder:info() end

function Ladder:remove() end

--- It has the fields of ThingOptions too.
---@class lope.SplineOptions: lope.ThingOptions
--- At least 2.
---@field points lope.Vector[]
--- It curves through the points, and does not turn at them.
---@field smooth? boolean
--- It goes on from the last point to the first.
---@field closed? boolean
--- By which rules find it.
---@field tags? string[]
--- The points are then in the parent's frame. It moves with the parent, and is removed with it.
---@field parent? lope.Collider

--- Adds a line for rules to find and follow. Nothing collides with it.
---@param options lope.SplineOptions
---@return lope.Spline
function World:add_spline(options) end

--- The table that would make it again.
---@return lope.SplineOptions
function Spline:info() end

---@return number
function Spline:length() end

--- In the world. A distance beyond an end is that end, or wraps round a closed spline.
---@param distance number
---@return number[] position
---@return number[] direction
function Spline:at(distance) end

--- The distance at which it comes nearest to the place.
---@param x number
---@param y number
---@param z number
---@return number distance
---@overload fun(self: lope.Spline, place: lope.Vector): number, ...
function Spline:along(x, y, z) end

function Spline:remove() end

--- It has the fields of ThingOptions too.
---@class lope.SpawnOptions: lope.ThingOptions
--- Of the feet.
---@field position? lope.Vector
---@field yaw? number
--- Another pack than the world's.
---@field rules? string
--- Solid characters block each other.
---@field solid? boolean
--- When false, ticks skip the character until `c:set_hull`. By default true.
---@field has_hull? boolean
--- Its frame, in which its yaws are measured, is +Y turned to this by the shortest arc. By default { 0, 1, 0 }.
---@field up? lope.Vector

---@class lope.Command
--- The stick. Left out, it is centred.
---@field move? number[]|{ right: number?, forward: number? }
--- Left out, it stays.
---@field yaw? number
--- Left out, it stays.
---@field pitch? number
--- By the pack's names. Those that are left out are released.
---@field buttons? table<string, boolean>

--- It has a field for each getter from `position` to `queued_gait`, and these.
---@class lope.Snapshot
--- Of the feet.
---@field position number[]
--- Blended between ticks.
---@field render_position number[]
--- Its own, without that of a platform under it.
---@field velocity number[]
--- A yaw.
---@field facing number
--- Turns a model that is upright along +Y and faces -Z to stand and face as the body does.
---@field rotation number[]
--- Blended between ticks.
---@field render_rotation number[]
--- Now, which may be part of the way through a turn.
---@field up number[]
--- Turns what is in its frame, as its facing and its command's angles are, into the world's.
---@field frame number[]
--- Blended between ticks.
---@field render_frame number[]
---@field planar_speed number
---@field radius number
---@field height number
---@field eye_height number
--- Blended between ticks.
---@field render_eye_height number
---@field grounded boolean
---@field crouched boolean
---@field enabled boolean
--- The share of its height that is under water.
---@field immersion number
--- `"walk"`, `"fall"`, `"script"`, or a built-in motion's name.
---@field motion string
--- The state that moves the body.
---@field state? string
---@field gait string
---@field queued_gait? string
---@field ground? lope.Collider
---@field ground_normal? number[]
---@field ground_tags? string[]
---@field animation { clip: string?, phase: number, overlay: string? }
--- The one in force.
---@field command lope.Command

---@class lope.Contact
---@field collider? lope.Collider
--- In place of a collider.
---@field character? lope.Character
---@field position number[]
--- Toward the body.
---@field normal number[]
--- At which the two came together in the last move; 0 when they only rest.
---@field speed number
--- The index of the triangle's surface or the cell's kind, or 0.
---@field surface integer

--- It fails only when `rules` does not load or a limit is reached.
---@param options lope.SpawnOptions?
---@return lope.Character
---@return string? message
function World:spawn(options) end

function Character:remove() end

--- Says what the player asks for, and holds until it is replaced. A press between two ticks counts once.
---@param command lope.Command?
function Character:command(command) end

--- Moves it at once. It keeps its velocity.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, position: lope.Vector)
function Character:teleport(x, y, z) end

--- An upward velocity lifts it off the ground.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, velocity: lope.Vector)
function Character:set_velocity(x, y, z) end

---@param yaw number
function Character:set_facing(yaw) end

--- It turns to this up, as fast as its rules and the room allow, except in a volume that has one.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, up: lope.Vector)
function Character:set_up(x, y, z) end

--- Gives it at once the frame that a spawn with this up has, as for a respawn. Its feet stay put, as in a teleport.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, up: lope.Vector)
function Character:reset_up(x, y, z) end

--- Disabled (in a vehicle, say), it is neither moved nor solid, and its timers stand still.
---@param on boolean
function Character:set_enabled(on) end

--- Gives it a standing capsule of its own. `nil` takes the pack's figure.
---@param radius number?
---@param height number?
function Character:set_hull(radius, height) end

--- Puts it under another pack, or with `nil` the world's.
---@param rules string?
---@return true?
---@return string? message
function Character:set_rules(rules) end

--- Adds to what your animation moves it by in the next tick, in its own frame.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, delta: lope.Vector)
function Character:add_root_motion(x, y, z) end

--- The same for what it turns it by, which is done after that move.
---@param yaw number
function Character:add_root_turn(yaw) end

--- Of the feet.
---@return number x
---@return number y
---@return number z
function Character:position() end

--- Blended between ticks.
---@return number x
---@return number y
---@return number z
function Character:render_position() end

--- Its own, without that of a platform under it.
---@return number x
---@return number y
---@return number z
function Character:velocity() end

--- A yaw.
---@return number
function Character:facing() end

--- Turns a model that is upright along +Y and faces -Z to stand and face as the body does.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:rotation() end

--- Blended between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:render_rotation() end

--- Now, which may be part of the way through a turn.
---@return number x
---@return number y
---@return number z
function Character:up() end

--- Turns what is in its frame, as its facing and its command's angles are, into the world's.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:frame() end

--- Blended between ticks.
---@return number x
---@return number y
---@return number z
---@return number w
function Character:render_frame() end

---@return number
function Character:planar_speed() end

---@return number
function Character:radius() end

---@return number
function Character:height() end

---@return number
function Character:eye_height() end

--- Blended between ticks.
---@return number
function Character:render_eye_height() end

---@return boolean
function Character:grounded() end

---@return boolean
function Character:crouched() end

---@return boolean
function Character:enabled() end

--- The share of its height that is under water.
---@return number
function Character:immersion() end

--- `"walk"`, `"fall"`, `"script"`, or a built-in motion's name.
---@return string
function Character:motion() end

--- The state that moves the body.
---@return string?
function Character:state() end

---@return string
function Character:gait() end

---@return string?
function Character:queued_gait() end

--- Those of the collider that it stands on, and then of the triangle or cell.
---@return string[]
function Character:ground_tags() end

--- What its last move left it touching, the ground included.
---@return lope.Contact[]
function Character:contacts() end

--- What it stands on and the normal there, or `nil` in the air.
---@return lope.Collider?
---@return number nx
---@return number ny
---@return number nz
function Character:ground() end

--- The angles of the last command.
---@return number yaw
---@return number pitch
function Character:view() end

--- All of these, as a new table.
---@return lope.Snapshot
function Character:snapshot() end

--- The vectors are in the body's frame, where +X is right, +Y is up and -Z is forward.
---@class lope.BlendValues
--- Without what a platform gives.
---@field velocity number[]
--- In the last tick.
---@field acceleration number[]
--- Radians a second, positive to the left.
---@field turn_rate number
--- Radians by which the ground rises ahead; 0 in the air.
---@field slope number
--- The same, to the right.
---@field side_slope number

---@class lope.Prediction
--- From now.
---@field seconds number
---@field position number[]
---@field velocity number[]
---@field facing number
---@field rotation number[]
---@field grounded boolean

--- The measures of your model. Each that is left out follows from the hull and the pack.
---@class lope.LimbOptions
--- Where the clip has it, in the body's frame.
---@field left_foot? lope.Vector
---@field right_foot? lope.Vector
--- From one hand to the other, on a ledge or a rung.
---@field hand_spacing? number
--- Of a climber's hands above the body's position, on average.
---@field hand_height? number
--- As you draw ladders, from their foot.
---@field rung_spacing? number

---@class lope.LimbTarget
--- A hold is the place in a state's `hands`.
---@field on "ground"|"ledge"|"rung"|"rail"|"hold"
---@field position number[]
---@field normal number[]
--- It rises to 1 as the limb reaches out, and falls as it lets go.
---@field weight number

--- A limb that is free is left out.
---@class lope.LimbTargets
---@field left_hand? lope.LimbTarget
---@field right_hand? lope.LimbTarget
---@field left_foot? lope.LimbTarget
---@field right_foot? lope.LimbTarget

--- What the pack's chooser `animation` picks.
---@return string? clip
---@return number phase
---@return string? overlay
function Character:animation() end

--- What clips are blended by.
---@return lope.BlendValues
function Character:blend_values() end

--- Where the command or task that it has will take it: evenly spaced, the last at `seconds`. It changes nothing.
---@param seconds number
---@param count integer?
---@return lope.Prediction[]
function Character:predict(seconds, count) end

--- Where the hands and feet belong, in the world as it is drawn between ticks.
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

--- A child satisfies a query for its parent. An active state's name is a tag too.
---@param tag string
---@return boolean
function Character:has_tag(tag) end

--- The tags come as arguments or as one list.
---@param ... string|string[]
---@return boolean
function Character:has_all(...) end

---@param ... string|string[]
---@return boolean
function Character:has_any(...) end

---@param ... string|string[]
---@return boolean
function Character:has_none(...) end

--- Whether it has these very tags, and not merely children of them.
---@param ... string|string[]
---@return boolean
function Character:has_exact(...) end

--- Without `seconds`, it lasts until it is removed; with 0, none is added. Additions are counted, so each needs its own
--- removal.
---@param tag string
---@param seconds number?
function Character:add_tag(tag, seconds) end

---@param tag string
function Character:remove_tag(tag) end

--- Starts a state now, through the same gate as a button. `vars` has values for vars, which its checks see, and which
--- are kept only if it starts.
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

--- What `request` would return, without acting. The reason lists every failed clause.
---@param state string
---@return boolean
---@return string? reason
function Character:why(state) end

--- How long it has run, or `nil` when it is not active.
---@param state string
---@return number? seconds
function Character:time_in(state) end

--- Each press that starts nothing, and each `next` state that is refused, then gives a `refused` event.
---@param on boolean
function Character:report_refusals(on) end

---@param stat string
---@return number
function Character:stat(stat) end

---@param stat string
---@return number
function Character:stat_max(stat) end

--- A stat stays between 0 and its maximum.
---@param stat string
---@param value number
function Character:set_stat(stat, value) end

--- Whether the stat ran out and is not yet back at its `recover_at`.
---@param stat string
---@return boolean
function Character:exhausted(stat) end

--- Multiplies gait speed, for `seconds` or until it is set again. Different names stack, the same name replaces, and a
--- factor of 1 or `nil` removes.
---@param name string
---@param factor number?
---@param seconds number?
function Character:set_speed_modifier(name, factor, seconds) end

--- Multiplies the gait's figures, for `seconds` or until it is set again. Different names stack, the same name
--- replaces, and `nil` removes. A speed modifier is its name's `speed`.
---@param name string
---@param scales lope.ScaleOptions?
---@param seconds number?
function Character:set_scales(name, scales, seconds) end

--- Adds a velocity to whatever moves the body, for `seconds` or until it is set again. Different names add up, the same
--- name replaces, and `nil` removes.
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

--- Why the gait in force is in force, and each other one is not.
---@return string
function Character:why_gait() end

--- A vector, or an anchor's place in the world, comes as three numbers, and a thing as its handle.
---@param var string
---@return any value
---@return number? y
---@return number? z
function Character:var(var) end

---@param var string
---@param value number|boolean|lope.Vector|lope.Thing|nil
---@overload fun(self: lope.Character, var: string, x: number, y: number, z: number)
function Character:set_var(var, value) end

--- Runs a chooser. Gives the first matching row's `name` and outputs, and why each earlier row failed.
---@param chooser string
---@param inputs table<string, any>?
---@return table<string, any>? row
---@return string? why
function Character:choose(chooser, inputs) end

--- Those that it has now, without the parents that they imply.
---@return string[]
function Character:tags() end

--- Those that are active.
---@return string[]
function Character:states() end

--- Those of its pack, in order of name.
---@return string[]
function Character:declared_tags() end

--- Those of its pack, in order of name.
---@return string[]
function Character:declared_states() end

--- Those of its pack, in order of name.
---@return string[]
function Character:gaits() end

--- Those of its pack, in order of name.
---@return string[]
function Character:stats() end

--- Those of its pack, in order of name.
---@return string[]
function Character:vars() end

--- Those of its pack, in order of name.
---@return string[]
function Character:buttons() end

--- Those of its pack, in order of name.
---@return string[]
function Character:choosers() end

--- Each is a list with an entry for each character, or one value for all. What is left out is as in `c:command`.
---@class (exact) lope.CommandColumns
---@field right? number[]|number
---@field forward? number[]|number
---@field yaw? number[]|number
---@field pitch? number[]|number
---@field buttons? table<string, boolean[]|boolean>

--- The lists to fill.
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
--- Supplies the recording and that pack.
---@field read? fun(path: string): string|nil

---@class lope.ReplayInfo
--- Of the library that recorded it.
---@field version string
--- Of the movement that it recorded. Under another, hashes are expected to differ.
---@field revision integer
---@field first_tick integer
---@field tick_count integer
---@field ticks_played integer
--- It was never stopped.
---@field cut_off boolean

---@class lope.Difference
---@field tick integer
--- `nil` when it is the rest of the world that differs.
---@field character? lope.Character
--- Such as `"body.position, stats.energy"`.
---@field fields string

--- 16 hex digits for all that changes, the same on every machine.
---@return string
function World:hash() end

---@return string bytes
function World:save() end

--- All or nothing, and it fires nothing. The world must hold a match for all that the saved one did. With `{ partial =
--- true }` after the save it takes what it can match, spawns and removes characters as the save has them, and also
--- gives a list of what it left out.
---@param save string
---@return true?
---@return string? message
---@overload fun(self: lope.World, save: string, options: { partial: boolean? }): true?, string[]|string
function World:restore(save) end

--- A quick copy in memory, for rollback. It fills `into` again, if that is given.
---@param into lope.WorldCopy?
---@return lope.WorldCopy
function World:copy(into) end

--- Puts a copy back, across any additions and removals, unless it was made under other rules.
---@param copy lope.WorldCopy
---@return true?
---@return string? message
function World:rewind(copy) end

--- The same for one character, without its id.
---@return string
function Character:hash() end

--- A save of this character alone, which any world can take.
---@return string bytes
function Character:save() end

---@param save string
---@return true?
---@return string? message
function Character:restore(save) end

--- Spawns a character from its save. `rules` is another pack than the world's.
---@param save string
---@param rules string?
---@return lope.Character?
---@return string? message
function World:spawn_saved(save, rules) end

--- A quick copy in memory, for prediction. It reuses `into` if that fits.
---@param into lope.Copy?
---@return lope.Copy
function Character:copy(into) end

--- Puts a copy back, unless it was made under other rules or another tick rate.
---@param copy lope.Copy
---@return true?
---@return string? message
function Character:rewind(copy) end

--- Writes the world to a file, and then every call that changes it and a hash for each tick.
---@param path string
---@return true?
---@return string? message
function World:record(path) end

--- It reports a failure that ended the recording early.
---@return true?
---@return string? message
function World:stop_recording() end

---@param path string
---@param options lope.ReplayOptions?
---@return lope.Replay?
---@return string? message
function lope.open_replay(path, options) end

--- An ordinary world, with the recorded ids.
---@return lope.World
function Replay:world() end

--- Plays a tick and checks its hash. It gives `false` when no tick is left.
---@return boolean?
---@return string? message
function Replay:step() end

--- Puts its world at that tick, earlier or later, with no events.
---@param tick integer
---@return true?
---@return string? message
function Replay:seek(tick) end

--- The first hash that was not the recorded one.
---@return lope.Difference?
function Replay:difference() end

---@return lope.ReplayInfo
function Replay:info() end

--- Destroys its world too, as destroying the world closes the replay.
function Replay:close() end

---@class lope.NavmeshOptions
--- Join the mesh by ledges, ladders and drops. By default true.
---@field links? boolean
--- Is told how far the bake is, from 0 to 1.
---@field progress? fun(done: number)
--- Bake nothing until a path needs it.
---@field lazy? boolean

---@class lope.Link
---@field kind "drop"|"ladder"|"traversal"|"move"
---@field from number[]
---@field to number[]

---@class lope.NavmeshLoadOptions
--- Is told how far it is, from 0 to 1.
---@field progress? fun(done: number)
--- Unpack and mend nothing until a path needs it.
---@field lazy? boolean

--- Bakes a navmesh for the world's pack. From then on it follows colliders, ladders and reloads by itself.
---@param options lope.NavmeshOptions?
---@return true?
---@return string? message
function World:build_navmesh(options) end

--- For `load_navmesh`.
---@return string? bytes
---@return string? message
function World:save_navmesh() end

--- As `build_navmesh`, but it bakes only the tiles where the level differs, and says how many those were.
---@param saved string
---@param options lope.NavmeshLoadOptions?
---@return integer? mended
---@return string? message
function World:load_navmesh(saved, options) end

--- For drawing: nine numbers for each triangle.
---@return number[]
function World:navmesh_triangles() end

---@return lope.Link[]
function World:navmesh_links() end

--- The corners of the shortest way, with both ends, and its length; or `nil` and a message.
---@param from lope.Vector
---@param to lope.Vector
---@return number[][]? corners
---@return number|string length
function World:find_path(from, to) end

--- Takes paths from the host in place of the navmesh, or with `nil` goes back to it. `find(from, to)` gives the corners
--- after `from`, ending at `to`.
---@param find (fun(from: number[], to: number[]): lope.Vector[]|nil)?
function World:supply_paths(find) end

--- Points, components and sockets are all relative to the object, and turn with it. It has the fields of ThingOptions
--- too.
---@class lope.ObjectDef: lope.ThingOptions
---@field position? lope.Vector
---@field yaw? number
--- Of its bounds, centred on `position`.
---@field size? lope.Vector
---@field points? lope.PointDef[]
---@field components? table<string, lope.ComponentDef>
--- By which rules find it.
---@field tags? string[]
--- Go to the object itself when no point can be reached.
---@field fallback_to_object? boolean
--- For a task that is given none. By default the pack's.
---@field acceptance_radius? number

---@class lope.PointDef
---@field position? lope.Vector
--- By default true.
---@field enabled? boolean

---@class lope.ComponentDef
---@field position? lope.Vector
---@field sockets? table<string, lope.Vector>

---@class lope.DestinationOptions
--- By default the object's, or else the pack's.
---@field acceptance_radius? number
--- `""` is the object's own position.
---@field component? string
---@field socket? string

---@class lope.Resolution
--- The goal.
---@field position number[]
---@field acceptance_radius number
--- The one that was chosen.
---@field point? integer
---@field path_length? number
---@field already_there boolean
---@field reachable boolean
--- One for each of the object's.
---@field points { cost: number?, rejected: string? }[]

--- Adds a destination.
---@param options lope.ObjectDef
---@return lope.Object
function World:add_object(options) end

--- Places it, and it stops following.
---@param x number
---@param y number
---@param z number
---@param yaw number?
---@overload fun(self: lope.Object, position: lope.Vector, yaw: number?)
function Object:move(x, y, z, yaw) end

--- From now on it is where the leader is. `nil` leaves it where it is.
---@param leader lope.Character|lope.Collider|nil
function Object:follow(leader) end

---@param index integer
---@param on boolean
function Object:enable_point(index, on) end

--- The position is relative to the object. The component takes its sockets along.
---@param component string
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Object, component: string, position: lope.Vector)
function Object:move_component(component, x, y, z) end

--- The position is relative to the object.
---@param component string
---@param socket string
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Object, component: string, socket: string, position: lope.Vector)
function Object:move_socket(component, socket, x, y, z) end

---@return number x
---@return number y
---@return number z
function Object:position() end

--- The tags that it was added with.
---@return string[]
function Object:tags() end

--- Its points, in the world's frame.
---@return { position: number[], enabled: boolean }[]
function Object:points() end

function Object:remove() end

--- Says where it would go, and changes nothing.
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Resolution?
---@return string? problem
---@return string? detail
function Character:resolve(object, options) end

--- Cancels its task, and starts one that steers it in place of its command's `move`.
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Task
function Character:move_to(object, options) end

--- The same, waiting for the other on the way.
---@param other lope.Character
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Task
function Character:escort(other, object, options) end

--- The way to its task's goal. It is empty without a task.
---@return number[][] corners
---@return number length
function Character:path() end

--- `nil` while it runs.
---@return lope.TaskResult?
function Task:result() end

function Task:cancel() end

---@class lope.ExploreOptions
--- Where the character is spawned.
---@field from? lope.Vector
---@field yaw? number
--- As for a spawn.
---@field up? lope.Vector
--- Another pack than the world's.
---@field rules? string
--- The most that it plays. By default 2000000.
---@field ticks? integer
--- By default 0.
---@field seed? integer
--- Buttons that it never presses.
---@field without? string[]
--- By default one for each processor. They change no result.
---@field threads? integer
--- About the most memory that it keeps. By default 1536.
---@field megabytes? integer
--- Is told how far it is, from 0 to 1. `false` ends the search early.
---@field progress? fun(done: number): boolean

---@class lope.Hazard
---@field kind "exit"|"trap"|"stuck"|"crushed"
--- Of an exit, where the body last stood.
---@field position number[]
--- Its place in `survey:hazards()`.
---@field number integer

---@class lope.SurveyInfo
--- That were played.
---@field ticks integer
--- It had played its ticks, `progress` stopped it, or its memory was full.
---@field ended "finished"|"stopped"|"full"

--- Searches the level by playing it, and leaves the world as it was. It fails for a start inside a wall or over
--- nothing, and when a rule does.
---@param options lope.ExploreOptions?
---@return lope.Survey?
---@return string? message
function World:explore(options) end

--- Whether a body stood within 1 m of it. `false` means only that no way was found.
---@param x number
---@param y number
---@param z number
---@return boolean
---@overload fun(self: lope.Survey, place: lope.Vector): boolean, ...
function Survey:reaches(x, y, z) end

--- A command for each tick, for a character that is spawned as the survey's was. It also takes a hazard.
---@param x number
---@param y number
---@param z number
---@return lope.Command[]?
---@overload fun(self: lope.Survey, place: lope.Vector): lope.Command[]?, ...
---@overload fun(self: lope.Survey, hazard: lope.Hazard): lope.Command[]
function Survey:route(x, y, z) end

--- Where a body fell out of the level.
---@return lope.Hazard[]
function Survey:exits() end

--- From where no way back was found.
---@return lope.Hazard[]
function Survey:traps() end

--- Both of those, and where a body was stuck or crushed.
---@return lope.Hazard[]
function Survey:hazards() end

--- The square metres that were stood on.
---@return number
function Survey:area() end

--- Where bodies stood: one place for each cube of that size that has any.
---@param spacing number?
---@return number[][]
function Survey:places(spacing) end

--- What limited the search.
---@return string[]
function Survey:notes() end

---@return lope.SurveyInfo
function Survey:info() end

---@class lope.ServeOptions
--- The states that the client may request and cancel by name.
---@field requests? string[]
--- The vars for which those requests may carry values.
---@field vars? string[]
--- Snapshots a second. By default 20.
---@field snapshot_rate? number
--- The client is told of the characters within this many metres. By default 200.
---@field view_distance? number
--- Seconds of silence that close the connection. By default 10.
---@field timeout? number

---@class lope.JoinOptions
--- Take the server's rules where they differ, or else close the connection. By default true.
---@field accept_rules? boolean
--- Seconds over which the render position takes up a correction. By default 0.15.
---@field smoothing? number
--- Seconds of silence that close the connection. By default 10.
---@field timeout? number

---@class lope.ConnectionCounters
---@field bytes_sent integer
---@field bytes_received integer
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

--- Takes a packet from the other end. One that is refused does no harm.
---@param packet string
---@return true?
---@return string? message
function Connection:receive(packet) end

--- The next packet for the other end. After each update, call it until it gives `nil`.
---@return string? packet
function Connection:send() end

---@return "connecting"|"playing"|"closed"
---@return string? reason
function Connection:status() end

--- The player's character. On a client it is `nil` until it has appeared.
---@return lope.Character?
function Connection:character() end

--- The other characters that the client knows of.
---@return lope.Character[]
function Connection:others() end

---@return lope.ConnectionCounters
function Connection:counters() end

--- Ends the connection. The packets that are left to send tell the other end why.
---@param reason string?
function Connection:close(reason) end

--- Frees it. A server keeps the player's character; a client loses all of its characters.
function Connection:remove() end

---@class lope.DebugShape
---@field kind "line"|"point"|"label"
---@field layer lope.DebugLayer
--- Red, green and blue, from 0 to 1.
---@field color number[]
--- Where it is, or where a line starts.
---@field from number[]
--- Where a line ends.
---@field to? number[]
--- A label's.
---@field text? string

---@class lope.CheckOptions
--- A built-in pack, a `.lua` file or a folder.
---@field rules? string
--- Also give the cells of each traversal chooser's map.
---@field maps? boolean
--- Supplies the files.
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

--- Those that it holds.
---@return lope.Collider[]
function World:colliders() end

--- Those that it holds.
---@return lope.Volume[]
function World:volumes() end

--- Those that it holds.
---@return lope.Ladder[]
function World:ladders() end

--- Those that it holds.
---@return lope.Spline[]
function World:splines() end

--- Those that it holds.
---@return lope.Object[]
function World:objects() end

--- Those that it holds.
---@return lope.Character[]
function World:characters() end

--- The shapes of the layers that are named, or of all but `rules`. It changes no result. Rules draw only for a second
--- after each call for their layer, so the first call finds nothing there.
---@param ... lope.DebugLayer
---@return lope.DebugShape[]
function Character:debug_draw(...) end

--- The states that a press asks for, and those that holding it does, in the pack's order.
---@param button string
---@return string[] press
---@return string[] hold
function Character:button_states(button) end

--- Faults first, then notes, each by file and line. It fails when the pack is not there.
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
--- Level, and at most 1 long.
---@field wish? lope.Vector
---@field facing? number
---@field grounded? boolean

--- Those of `lope.Figures`, and these.
---@class lope.LocomotionFigures: lope.Figures
---@field jump_speed? number
--- Left out, releasing the button never cuts a jump.
---@field jump_cut_speed? number|false
---@field coyote_time? number
---@field jump_buffer? number
--- In every direction. Left out, crouching changes no speed.
---@field crouch_speed? number
--- Likewise.
---@field fly_speed? number

---@class lope.LocomotionIntent
--- Level, and at most 1 long.
---@field wish? lope.Vector
---@field facing? number
--- Flight follows it.
---@field pitch? number
--- Whether the button is down.
---@field jump? boolean
--- Likewise.
---@field crouch? boolean
--- For as long as flight lasts.
---@field fly? boolean
---@field grounded? boolean
--- Lets a jump outrun a slope.
---@field ground_normal? lope.Vector
--- A crouched body could not stand up.
---@field no_headroom? boolean

--- It starts empty. Its other fields are the step's own.
---@class lope.Locomotion
--- Between steps, take from it what your collisions stopped.
---@field velocity? number[]
--- In the last step.
---@field jumped? boolean
---@field crouched? boolean
---@field flying? boolean

--- Takes one step of walking or falling, exactly as a tick does. Gives the new velocity, and the displacement.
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

--- That step with jumps, coyote time, the jump buffer, crouching and flight. Changes `state`.
---@param figures lope.LocomotionFigures
---@param intent lope.LocomotionIntent
---@param seconds number
---@param state lope.Locomotion
---@return number x
---@return number y
---@return number z
function lope.locomotion_step(figures, intent, seconds, state) end

--- Those of `lope.new_world`, with `modern_platformer` for its rules by default, and this.
---@class lope.World2dOptions: lope.WorldOptions
--- By default 16.
---@field pixels_per_metre? number

--- A world or a handle, seen in pixels with y down. It has all the calls of what it stands for, and these.
---@class lope.View2d
--- What it stands for, which speaks in metres.
---@field in_3d fun(self: lope.View2d): any
---@field pixels_per_metre fun(self: lope.View2d): number
--- Of a character: 1 when it faces right, and -1 when left.
---@field direction fun(self: lope.View2d): integer
---@field [string] any

--- Makes a world that is seen from the side: see [Two dimensions](../guides/two-dimensions.md).
---@param options lope.World2dOptions?
---@return lope.View2d?
---@return string? message
function lope.new_world_2d(options) end

--- Sees a world, a replay or any other handle in pixels. It changes no rules.
---@param handle any
---@param pixels_per_metre number?
---@return lope.View2d
function lope.view_2d(handle, pixels_per_metre) end

return lope
