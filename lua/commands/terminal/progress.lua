-- A progress bar on standard error. It shows only on a terminal, and leaves nothing behind.
local tool = require "lope.tool"

local BAR_CELLS, SECONDS_PER_DRAW = 30, 0.1
local ERASE_LINE = "\r\27[K"

---@class Progress
---@field private visible boolean
---@field private next_draw number
local Progress = {}
Progress.__index = Progress

--- Keep it in a `<close>` variable.
---@return Progress
function Progress.new()
  return setmetatable({ visible = tool.is_terminal(io.stderr) and os.getenv "TERM" ~= "dumb", next_draw = 0 }, Progress)
end

--- Shows what is going on and, if it is known, the share that is done.
---@param label string
---@param done number? from 0 to 1
function Progress:show(label, done)
  if not self.visible or done and tool.clock() < self.next_draw then return end
  if done then
    local filled = math.floor(done * BAR_CELLS)
    label = ("%s [%s%s] %3.0f%%"):format(label, ("#"):rep(filled), ("."):rep(BAR_CELLS - filled), done * 100)
    self.next_draw = tool.clock() + SECONDS_PER_DRAW
  end
  io.stderr:write(ERASE_LINE .. label)
end

function Progress:clear()
  if self.visible then io.stderr:write(ERASE_LINE) end
end

Progress.__close = Progress.clear

return Progress
