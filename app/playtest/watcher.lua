-- Notices when files change. The world watches its own; this is for a pack or a level that never loaded.

local POLL_SECONDS = 0.2
local MAX_BUSY_SHARE = 0.02 -- of the time, so a large level is looked at less often

---@class playtest.Watcher
---@field private contents table<string, string|false>
---@field private due number
---@field private settling boolean
local Watcher = {}
Watcher.__index = Watcher

---@return playtest.Watcher
function Watcher.new() return setmetatable({ contents = {}, due = 0, settling = false }, Watcher) end

--- Reads a file, and watches it from now on, even if it is missing.
---@param path string
---@return string?
function Watcher:read(path)
  local file = io.open(path, "rb")
  local bytes = file and file:read "*a"
  if file then file:close() end
  self.contents[path] = bytes or false
  return bytes
end

--- True once after a change, when the files have come to rest.
---@return boolean
function Watcher:changed()
  local started = love.timer.getTime()
  if started < self.due then return false end
  local differs = false
  for path, before in pairs(self.contents) do differs = (self:read(path) or false) ~= before or differs end
  self.due = started + math.max(POLL_SECONDS, (love.timer.getTime() - started) / MAX_BUSY_SHARE)
  local settled = self.settling and not differs
  self.settling = differs
  return settled
end

return Watcher
