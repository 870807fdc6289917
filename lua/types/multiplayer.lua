---@meta
-- Multiplayer. docs/multiplayer.md explains it.

---@class lope.ServeOptions
---@field requests? string[] The states that the client may request and cancel by name. None by default.
---@field snapshot_rate? number A second; 20.
---@field view_distance? number The client is told of the characters within this many metres; 200.
---@field timeout? number Seconds of silence that close the connection; 10.

---@class lope.JoinOptions
---@field accept_rules? boolean Take the server's rules where they differ (the default), or close the connection.
---@field smoothing? number Seconds over which the render position takes up a correction; 0.15.
---@field timeout? number Seconds of silence that close the connection; 10.

---@class lope.ConnectionCounters
---@field bytes_sent integer
---@field bytes_received integer
---@field packets_refused integer
---@field missed_commands integer On a server: ticks that ran before their command came.
---@field corrections integer On a client: snapshots that disagreed with the prediction.
---@field lead number On a client: seconds by which it runs ahead of the last snapshot.
---@field delay number On a client: seconds by which the others are shown behind the last snapshot.

---@class (partial) lope.World
local World = {}

--- Opens the server's end of a connection, whose client will drive this character.
---@param character lope.Character
---@param options? lope.ServeOptions
---@return lope.Connection?
---@return string? message
function World:serve(character, options) end

--- Opens the client's end, in a world with the server's level and no characters.
---@param options? lope.JoinOptions
---@return lope.Connection?
---@return string? message
function World:join(options) end

---@class lope.Connection
local Connection = {}

---@return integer
function Connection:id() end

--- Takes a packet from the other end. One that is refused does no harm.
---@param packet string
---@return true?
---@return string? message
function Connection:receive(packet) end

--- The next packet for the other end. After each update, call it until it gives nil.
---@return string?
function Connection:send() end

---@return "connecting"|"playing"|"closed"
---@return string? reason
function Connection:status() end

--- The player's character. On a client it is nil until it has appeared.
---@return lope.Character?
function Connection:character() end

--- The other characters that the client knows of.
---@return lope.Character[]
function Connection:others() end

---@return lope.ConnectionCounters
function Connection:counters() end

--- Ends the connection. The packets that are left to send tell the other end why.
---@param reason? string
function Connection:close(reason) end

--- Frees it. A server keeps the player's character; a client loses all of its characters.
function Connection:remove() end
