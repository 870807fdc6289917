-- Vectors, as lists of three numbers.
local vector = {}

---@alias playtest.Vector number[]

--- a + b * factor
---@param a playtest.Vector
---@param b playtest.Vector
---@param factor number?
---@return playtest.Vector
function vector.add(a, b, factor)
  factor = factor or 1
  return { a[1] + b[1] * factor, a[2] + b[2] * factor, a[3] + b[3] * factor }
end

function vector.sub(a, b) return vector.add(a, b, -1) end
function vector.scale(a, factor) return { a[1] * factor, a[2] * factor, a[3] * factor } end
function vector.mix(a, b, share) return vector.add(a, vector.sub(b, a), share) end
function vector.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function vector.length(a) return math.sqrt(vector.dot(a, a)) end
function vector.unit(a) return vector.scale(a, 1 / math.max(vector.length(a), 1e-12)) end
function vector.above(a, metres) return { a[1], a[2] + metres, a[3] } end

function vector.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

---@param a playtest.Vector
---@return string
function vector.words(a) return (("%.1f, %.1f, %.1f"):format(a[1], a[2], a[3]):gsub("%-0%.0", "0.0")) end

--- The axes of a view.
---@param yaw number
---@param pitch number
---@return playtest.Vector right
---@return playtest.Vector up
---@return playtest.Vector forward
function vector.axes(yaw, pitch)
  local level = math.cos(pitch)
  local right = { math.cos(yaw), 0, -math.sin(yaw) }
  local forward = { -math.sin(yaw) * level, math.sin(pitch), -math.cos(yaw) * level }
  return right, vector.cross(right, forward), forward
end

--- The axes of a body that a quaternion has turned.
---@param x number
---@param y number
---@param z number
---@param w number
---@return playtest.Vector right
---@return playtest.Vector up
---@return playtest.Vector forward
function vector.turned_axes(x, y, z, w)
  local right = { 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w) }
  local up = { 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w) }
  return right, up, vector.cross(up, right)
end

---@class playtest.Frame
---@field origin playtest.Vector
---@field [integer] playtest.Vector its X, Y and Z

--- The frame of what is drawn at a place, and has been turned by a quaternion.
local function frame_at(origin, ...)
  local right, up, forward = vector.turned_axes(...)
  return { origin = origin, right, up, vector.scale(forward, -1) }
end

--- A character's frame as it is drawn, about its feet. Its Y is the character's up, and yaws are measured in it.
---@param character lope.Character
---@return playtest.Frame
function vector.stance_of(character) return frame_at({ character:render_position() }, character:render_frame()) end

--- The frame of a collider, or of a character's body, as it is drawn; or with neither, the world's.
---@param thing lope.Collider|lope.Character|nil
---@return playtest.Frame
function vector.frame_of(thing)
  if not thing then return { origin = { 0, 0, 0 }, { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } end
  return frame_at({ thing:render_position() }, thing:render_rotation())
end

--- A direction in a frame, as it lies in the world.
---@param frame playtest.Frame
---@param a playtest.Vector
function vector.turn(frame, a)
  return vector.add(vector.add(vector.scale(frame[1], a[1]), frame[2], a[2]), frame[3], a[3])
end

--- A place in a frame, in the world.
---@param frame playtest.Frame
---@param a playtest.Vector
function vector.out_of(frame, a) return vector.add(frame.origin, vector.turn(frame, a)) end

--- A place in the world, in a frame.
---@param frame playtest.Frame
---@param a playtest.Vector
---@return playtest.Vector
function vector.into(frame, a)
  local offset = vector.sub(a, frame.origin)
  return { vector.dot(offset, frame[1]), vector.dot(offset, frame[2]), vector.dot(offset, frame[3]) }
end

--- The share of the way to a target that is covered in some seconds, whatever the frame rate.
---@param seconds number
---@param rate number a second
---@return number
function vector.ease(seconds, rate) return 1 - math.exp(-seconds * rate) end

return vector
