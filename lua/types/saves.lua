---@meta
-- Hashes, saves, copies, recordings and replays.

---@class (partial) lope
local lope = {}

---@class (partial) lope.World
local World = {}

---@class (partial) lope.Character
local Character = {}

--- 16 hex digits for all that changes, the same on every machine.
---@return string
function World:hash() end

---@return string bytes
function World:save() end

--- All or nothing, and it fires nothing. The world must hold all that the saved one did, added in the same order.
---@param bytes string
---@return true?, string? message
function World:restore(bytes) end

---@return string
function Character:hash() end

--- A save of this character alone, which any world can take.
---@return string bytes
function Character:save() end

---@param bytes string
---@return true?, string? message
function Character:restore(bytes) end

---@param bytes string from `Character:save`
---@param rules string? another pack than the world's
---@return lope.Character?, string? message
function World:spawn_saved(bytes, rules) end

---@class lope.Copy

--- A quick copy in memory, for prediction.
---@param into lope.Copy? an earlier one, which is reused if it fits
---@return lope.Copy
function Character:copy(into) end

--- Refused when the copy was made under other rules or another tick rate.
---@param copy lope.Copy
---@return true?, string? message
function Character:rewind(copy) end

--- Writes the world to a file, and then every call that changes it and a hash for each tick.
---@param path string
---@return true?, string? message
function World:record(path) end

--- Reports a failure that ended the recording early.
---@return true?, string? message
function World:stop_recording() end

---@class lope.Replay
local Replay = {}

---@class lope.ReplayOptions
---@field rules? string a pack to play under, in place of the recorded world's own
---@field read? fun(path: string): string? supplies the recording and that pack

---@param path string
---@param options lope.ReplayOptions?
---@return lope.Replay?, string? message
function lope.open_replay(path, options) end

--- An ordinary world, with the recorded ids.
---@return lope.World
function Replay:world() end

--- Plays a tick and checks its hash. False when no tick is left.
---@return boolean?, string? message
function Replay:step() end

---@class lope.Difference
---@field tick integer
---@field character? lope.Character nil when it is the rest of the world that differs
---@field fields string such as "body.position, stats.energy"

--- The first hash that was not the recorded one.
---@return lope.Difference?
function Replay:difference() end

---@class lope.ReplayInfo
---@field version string of the library that recorded it
---@field revision integer of the movement that it recorded
---@field first_tick integer
---@field tick_count integer
---@field ticks_played integer
---@field cut_off boolean it was never stopped

---@return lope.ReplayInfo
function Replay:info() end

--- Destroys its world too.
function Replay:close() end
