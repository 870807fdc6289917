---@meta lope
-- The host's API, for editors. Metres, seconds and radians; right-handed, Y up; at yaw 0 forward is -Z.

---@alias lope.Vector number[]|{ x: number, y: number, z: number }|userdata
---@alias lope.Rotation number[]|{ x: number, y: number, z: number, w: number }|userdata a quaternion

---@class (partial) lope
---@field version string
---@field movement_revision integer
---@field event_types lope.EventType[]
local lope = {}

---@class (partial) lope.World
local World = {}

--- One value for each thing, so it can be compared and used as a key. It keeps its world alive.
---@class lope.Handle
local Handle = {}

---@class (partial) lope.Collider: lope.Handle
local Collider = {}

---@class (partial) lope.Character: lope.Handle
local Character = {}

---@class (partial) lope.Volume: lope.Handle
---@class (partial) lope.Ladder: lope.Handle

--- Still works after removal.
---@return integer
function Handle:id() end

function Handle:remove() end

---@class lope.WorldOptions
---@field rules? string a built-in pack, a .lua file, or a folder with init.lua; "action_rpg"
---@field tick_rate? integer 10 to 250; 60
---@field watch? boolean reload when a file of a pack changes
---@field interpolate? boolean blend the render position between ticks; true
---@field seed? integer for the rules' random numbers
---@field threads? integer how many step the characters, 1 to 64; 1
---@field read? fun(path: string): string? supplies packs and levels, from an archive for example

---@param options lope.WorldOptions?
---@return lope.World?, string? message
function lope.new_world(options) end

--- Frees the world now, without waiting for the collector.
function World:destroy() end

---@param ticks integer? 1
function World:step(ticks) end

--- Runs as many ticks as `seconds` covers, and keeps the remainder.
---@param seconds number
---@return integer ticks
function World:update(seconds) end

--- The number of ticks run so far.
---@return integer
function World:tick() end

---@return integer
function World:tick_rate() end

--- Calls `callback` before each tick: the place to move platforms. nil removes it.
---@param callback fun(tick: integer)?
function World:before_tick(callback) end

--- Loads every pack again. On failure the old rules keep running.
---@return true?, string? message
function World:reload() end

--- Loads a further pack ahead of the first character that uses it.
---@param rules string
---@return true?, string? message
function World:load_rules(rules) end

---@return { rule_calls: integer, rule_bytes: integer, characters: integer, colliders: integer }
function World:counters() end

---@alias lope.EventType "jumped"|"landed"|"stepped"|"footstep"|"state_entered"|"state_exited"|"gait_changed"
---| "traversal"|"notify"|"volume_entered"|"volume_exited"|"crushed"|"stuck"|"task_finished"|"reloaded"
---| "reload_failed"|"script_error"|"refused"|"overflow"|"recording_failed"
---| "appeared"|"disappeared"|"corrected"|"disconnected"|"level_differs"

---@class lope.Event
---@field type lope.EventType
---@field tick integer
---@field character? lope.Character
---@field collider? lope.Collider
---@field volume? lope.Volume
---@field name? string
---@field message? string
---@field [string] any its own values, such as a landing's `speed`

--- The events since the last call, oldest first.
---@return lope.Event[]
function World:events() end

---@class lope.BoxOptions
---@field center? lope.Vector
---@field size? lope.Vector full lengths; { 1, 1, 1 }
---@field rotation? lope.Rotation
---@field tags? string[] dotted names that rules can ask for

--- A box is solid.
---@param options lope.BoxOptions?
---@return lope.Collider
function World:add_box(options) end

---@class lope.MeshOptions
---@field vertices number[] x, y and z of each
---@field indices integer[] three for each triangle, from 1
---@field position? lope.Vector
---@field rotation? lope.Rotation
---@field tags? string[] dotted names that rules can ask for

--- A mesh is a surface with two sides.
---@param options lope.MeshOptions
---@return lope.Collider
function World:add_mesh(options) end

---@class lope.LevelOptions
---@field scale? number metres for each unit of the file; 1
---@field up? "y"|"z"
---@field position? lope.Vector
---@field rotation? lope.Rotation
---@field tags? string[] dotted names that rules can ask for

---@class lope.Measures
---@field triangles integer the dropped ones too
---@field dropped integer those with no area
---@field area number
---@field min number[]
---@field max number[]

---@class lope.Level: lope.Measures
---@field collider lope.Collider

--- Adds an .obj, .gltf or .glb file as one mesh.
---@param path string
---@param options lope.LevelOptions?
---@return lope.Level?, string? message
function World:load_level(path, options) end

--- The first surface between (x, y, z) and that plus (dx, dy, dz), or nil. The normal faces the start.
---@param x number
---@param y number
---@param z number
---@param dx number
---@param dy number
---@param dz number
---@return number? distance, number nx, number ny, number nz, lope.Collider collider
---@overload fun(self: lope.World, from: lope.Vector, delta: lope.Vector): number?, ...
function World:raycast(x, y, z, dx, dy, dz) end

--- Sets the pose that it reaches during the next tick, carrying riders and pushing what it hits.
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

---@return number x, number y, number z
function Collider:position() end

---@return number x, number y, number z, number w
function Collider:rotation() end

--- Blended between ticks.
---@return number x, number y, number z
function Collider:render_position() end

--- Blended between ticks.
---@return number x, number y, number z, number w
function Collider:render_rotation() end

---@return lope.Measures
function Collider:info() end

---@return string[]
function Collider:tags() end

--- Nine numbers for each triangle, in the collider's own frame.
---@return number[]
function Collider:triangles() end

---@class lope.VolumeOptions
---@field center? lope.Vector
---@field size? lope.Vector full lengths; { 1, 1, 1 }
---@field water? boolean its top is the surface
---@field tags? string[] granted while inside
---@field gait? string forced while inside

---@param options lope.VolumeOptions?
---@return lope.Volume
function World:add_volume(options) end

---@class lope.LadderOptions
---@field position? lope.Vector the middle of its foot
---@field height? number up to the deck; 3
---@field yaw? number the way a climber faces
---@field width? number 0.8

---@param options lope.LadderOptions?
---@return lope.Ladder
function World:add_ladder(options) end

---@class lope.SpawnOptions
---@field position? lope.Vector of the feet
---@field yaw? number
---@field rules? string another pack than the world's
---@field solid? boolean blocks other solid characters
---@field has_hull? boolean when false, ticks skip the character until `set_hull`

--- Gives nil and a message only when `rules` does not load or a limit is reached.
---@param options lope.SpawnOptions?
---@return lope.Character, string? message
function World:spawn(options) end

---@class lope.Command
---@field move? number[]|{ right: number?, forward: number? } the stick; omitted, it is centred
---@field yaw? number omitted, it stays
---@field pitch? number omitted, it stays
---@field buttons? table<string, boolean> omitted ones are released

--- What the player asks for. It holds until replaced.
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

--- Adds to what the host's animation moves it by in the next tick, in its own frame.
---@param x number
---@param y number
---@param z number
---@overload fun(self: lope.Character, delta: lope.Vector)
function Character:add_root_motion(x, y, z) end

---@param yaw number
function Character:set_facing(yaw) end

--- A disabled character is neither moved nor solid.
---@param on boolean
function Character:set_enabled(on) end

--- Gives it a standing capsule of its own. nil takes the pack's figure.
---@param radius number?
---@param height number?
function Character:set_hull(radius, height) end

--- Puts it under another pack, or with nil the world's.
---@param rules string?
---@return true?, string? message
function Character:set_rules(rules) end

--- Of the feet.
---@return number x, number y, number z
function Character:position() end

--- Blended between ticks.
---@return number x, number y, number z
function Character:render_position() end

--- Its own, without that of a platform under it.
---@return number x, number y, number z
function Character:velocity() end

---@return boolean
function Character:grounded() end

---@return boolean
function Character:crouched() end

---@return boolean
function Character:enabled() end

--- A yaw.
---@return number
function Character:facing() end

---@return number
function Character:planar_speed() end

---@return number
function Character:radius() end

---@return number
function Character:height() end

---@return number
function Character:eye_height() end

--- The share of its height that is under water.
---@return number
function Character:immersion() end

--- "walk", "fall", "script", or a built-in motion's name.
---@return string
function Character:motion() end

--- The state that moves the body.
---@return string?
function Character:state() end

---@return string
function Character:gait() end

---@return string?
function Character:queued_gait() end

--- What it stands on and the normal there, or nil in the air.
---@return lope.Collider?, number nx, number ny, number nz
function Character:ground() end

--- The angles of the last command.
---@return number yaw, number pitch
function Character:view() end

--- What the pack's chooser `animation` picks.
---@return string? clip, number phase, string? overlay
function Character:animation() end

---@class lope.Snapshot
---@field position number[]
---@field render_position number[]
---@field velocity number[]
---@field grounded boolean
---@field crouched boolean
---@field enabled boolean
---@field facing number
---@field planar_speed number
---@field radius number
---@field height number
---@field eye_height number
---@field immersion number
---@field motion string
---@field state string?
---@field gait string
---@field queued_gait string?
---@field ground lope.Collider?
---@field ground_normal number[]?
---@field ground_tags string[]?
---@field animation { clip: string?, phase: number, overlay: string? }
---@field command lope.Command

--- All of the getters, as a new table.
---@return lope.Snapshot
function Character:snapshot() end

--- A child satisfies a query for its parent.
---@param tag string
---@return boolean
function Character:has_tag(tag) end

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

--- Additions are counted, so each needs its own removal.
---@param tag string
---@param seconds number? nil: until it is removed
function Character:add_tag(tag, seconds) end

---@param tag string
function Character:remove_tag(tag) end

--- Starts a state now, through the same gate as a button.
---@param state string
---@return boolean, string? reason
function Character:request(state) end

--- What `request` would return, without acting.
---@param state string
---@return boolean, string? reason
function Character:why(state) end

--- Ends a state now.
---@param state string
---@return boolean, string? reason
function Character:cancel(state) end

--- With `on`, each press that starts nothing gives a `refused` event.
---@param on boolean
function Character:report_refusals(on) end

---@param stat string
---@return number
function Character:stat(stat) end

---@param stat string
---@return number
function Character:stat_max(stat) end

--- Whether the stat ran out and is not yet back at its `recover_at`.
---@param stat string
---@return boolean
function Character:exhausted(stat) end

---@param state string
---@return number? seconds that it has run, or nil when it is not active
function Character:time_in(state) end

---@param stat string
---@param value number kept between 0 and the maximum
function Character:set_stat(stat, value) end

--- Multiplies gait speed. Different names stack, and the same name replaces.
---@param name string
---@param factor number? nil or 1 removes it
---@param seconds number? nil: until it is set again
function Character:set_speed_modifier(name, factor, seconds) end

--- Forces a gait at once, until it is cleared with nil.
---@param gait string?
function Character:set_gait_override(gait) end

--- Why the gait in force is in force, and each other one is not.
---@return string
function Character:why_gait() end

--- A vector, or an anchor's place in the world, comes as three numbers.
---@param var string
---@return any value, number? y, number? z
function Character:var(var) end

---@param var string
---@param value number|boolean|lope.Vector|nil
---@overload fun(self: lope.Character, var: string, x: number, y: number, z: number)
function Character:set_var(var, value) end

--- Runs a chooser. Gives the first matching row's `name` and outputs, and why each earlier row failed.
---@param chooser string
---@param inputs table<string, any>?
---@return table<string, any>? row, string? explanation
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
---@field wish? lope.Vector level, and at most 1 long
---@field facing? number
---@field grounded? boolean

--- One step of walking or falling, exactly as a tick takes it, with no world.
---@param figures lope.Figures
---@param intent lope.Intent
---@param seconds number
---@param vx number
---@param vy number
---@param vz number
---@return number vx, number vy, number vz, number dx, number dy, number dz
---@overload fun(figures: lope.Figures, intent: lope.Intent, seconds: number, velocity: lope.Vector): number, ...
function lope.movement_step(figures, intent, seconds, vx, vy, vz) end

return lope
