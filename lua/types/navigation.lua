---@meta
-- The navmesh, destinations and tasks.

---@class (partial) lope.World
local World = {}

---@class (partial) lope.Character
local Character = {}

---@class lope.Object: lope.Handle
local Object = {}

---@class lope.Task
local Task = {}

---@alias lope.TaskResult "reached"|"already_there"|"unreachable"|"unknown_destination"|"no_navmesh"
---|"escortee_unavailable"|"move_failed"|"cancelled"

---@class lope.NavmeshOptions
---@field links? boolean join the mesh by ledges, ladders and drops; true by default
---@field progress? fun(done: number) from 0 to 1

---@class lope.Link
---@field kind "drop"|"ladder"|"traversal"
---@field from number[]
---@field to number[]

---@class lope.PointDef
---@field position? lope.Vector
---@field enabled? boolean true by default

---@class lope.ComponentDef
---@field position? lope.Vector
---@field sockets? table<string, lope.Vector>

--- Points, components and sockets are all relative to the object, and turn with it.
---@class lope.ObjectDef
---@field position? lope.Vector
---@field yaw? number
---@field size? lope.Vector of its bounds, centred on `position`
---@field points? lope.PointDef[]
---@field components? table<string, lope.ComponentDef>
---@field fallback_to_object? boolean go to the object itself when no point can be reached

---@class lope.DestinationOptions
---@field acceptance_radius? number the pack's by default
---@field component? string "" is the object's own position
---@field socket? string

---@class lope.Resolution
---@field position number[] the goal
---@field acceptance_radius number
---@field point? integer
---@field path_length? number
---@field already_there boolean
---@field reachable boolean
---@field points { cost: number?, rejected: string? }[] one for each of the object's

--- Bakes a navmesh for the world's pack. From then on it follows colliders, ladders and reloads by itself.
---@param options lope.NavmeshOptions?
---@return true?, string? message
function World:build_navmesh(options) end

---@return number[] corners nine numbers for each triangle
function World:navmesh_triangles() end

---@return lope.Link[]
function World:navmesh_links() end

--- The corners of the shortest way, with both ends, and its length; or nil and a message.
---@param from lope.Vector
---@param to lope.Vector
---@return number[][]?, number|string
function World:find_path(from, to) end

--- Takes paths from the host in place of the navmesh; nil goes back to it.
---@param find (fun(from: number[], to: number[]): lope.Vector[]?)? gives the corners after `from`, ending at `to`
function World:supply_paths(find) end

---@param def lope.ObjectDef
---@return lope.Object
function World:add_object(def) end

--- Places it, and it stops following.
---@param x number
---@param y number
---@param z number
---@param yaw number?
---@overload fun(self: lope.Object, position: lope.Vector, yaw: number?)
function Object:move(x, y, z, yaw) end

---@param leader lope.Character|lope.Collider|nil nil leaves it where it is
function Object:follow(leader) end

---@param index integer
---@param on boolean
function Object:enable_point(index, on) end

---@return number x, number y, number z
function Object:position() end

---@return { position: number[], enabled: boolean }[] points in the world
function Object:points() end

--- Where it would go. Nothing changes.
---@param object lope.Object
---@param options lope.DestinationOptions?
---@return lope.Resolution?, string? problem, string? detail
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

--- The way to its task's goal; empty without a task.
---@return number[][] corners, number length
function Character:path() end

---@return lope.TaskResult? result nil while it runs
function Task:result() end

function Task:cancel() end
