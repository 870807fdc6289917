---@meta _
-- Commands and snapshots for many characters in one call.

--- Each is a list with an entry for each character, or one value for all.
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
---@field facing? number[]
---@field planar_speed? number[]
---@field height? number[]
---@field eye_height? number[]
---@field immersion? number[]
---@field grounded? boolean[]
---@field crouched? boolean[]
---@field motion? string[]
---@field state? (string|false)[]
---@field gait? string[]

---@class (partial) lope.World
local World = {}

---@param characters lope.Character[]
---@param columns lope.CommandColumns
function World:command_all(characters, columns) end

---@param characters lope.Character[]
---@param columns lope.SnapshotColumns
---@return lope.SnapshotColumns columns
function World:snapshot_all(characters, columns) end
