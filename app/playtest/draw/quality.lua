-- Trades the picture's fineness for frame rate, since a slow window hides how the rules feel.

local SLOW_FPS, SLOW_SECONDS = 28, 1.5
local FAST_FPS, FAST_SECONDS = 58, 10
local STALL_SECONDS = 0.25 -- one long frame, as a level loads, counts for no more

---@class playtest.Fineness
---@field samples integer for each pixel
---@field scale number of the window's size

---@type playtest.Fineness[]
local STEPS = {
  { samples = 4, scale = 1 }, { samples = 0, scale = 1 }, { samples = 0, scale = 0.7 }, { samples = 0, scale = 0.5 },
}

local fixed = os.getenv "LOPE_PLAY_FINEST" ~= nil
local step, frames, elapsed, fast_for = 1, 0, 0, 0
-- A software renderer would take seconds to find out that it cannot smooth edges.
if not fixed and select(4, love.graphics.getRendererInfo()):find "llvmpipe" then step = 2 end

local quality = {}

---@param seconds number that the last frame took
function quality.update(seconds)
  frames, elapsed = frames + 1, elapsed + math.min(seconds, STALL_SECONDS)
  if fixed or elapsed < SLOW_SECONDS then return end
  local fps = frames / elapsed
  fast_for = fps >= FAST_FPS and fast_for + elapsed or 0
  if fps < SLOW_FPS then step = math.min(step + 1, #STEPS) end
  if fast_for >= FAST_SECONDS then step, fast_for = math.max(step - 1, 1), 0 end
  frames, elapsed = 0, 0
end

---@return playtest.Fineness
function quality.now() return STEPS[step] end

return quality
