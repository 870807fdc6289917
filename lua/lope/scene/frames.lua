-- Vectors, rotations, poses and matrices, as plain lists. A matrix is where X, Y and Z go, and then the origin.
local frames = {}

local sqrt, abs, max = math.sqrt, math.abs, math.max

local SHEAR_SHARE = 1e-5 -- files hold matrices as floats
local LEAST_SCALE = 1e-6

---@class scene.Pose
---@field position number[]
---@field rotation number[]

frames.ZERO, frames.UNTURNED = { 0, 0, 0 }, { 0, 0, 0, 1 }
frames.X, frames.Y, frames.Z = { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }
frames.IDENTITY = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }

---@type scene.Pose
frames.ORIGIN = { position = frames.ZERO, rotation = frames.UNTURNED }

function frames.along(a, b, share) return { a[1] + b[1] * share, a[2] + b[2] * share, a[3] + b[3] * share } end
function frames.scaled(v, share) return { v[1] * share, v[2] * share, v[3] * share } end
function frames.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end

function frames.cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local along, dot, cross = frames.along, frames.dot, frames.cross

--- Nothing for a vector that is no longer than `least`.
---@return number[]?
function frames.unit(v, least)
  local length = sqrt(dot(v, v))
  return length > least and { v[1] / length, v[2] / length, v[3] / length } or nil
end

-- Rotations

--- First `b`, and then `a`.
function frames.times(a, b)
  return {
    a[4] * b[1] + a[1] * b[4] + a[2] * b[3] - a[3] * b[2], a[4] * b[2] - a[1] * b[3] + a[2] * b[4] + a[3] * b[1],
    a[4] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[4], a[4] * b[4] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
  }
end

function frames.undone(q) return { -q[1], -q[2], -q[3], q[4] } end

function frames.normalised(q)
  local length = sqrt(dot(q, q) + q[4] * q[4])
  return { q[1] / length, q[2] / length, q[3] / length, q[4] / length }
end

function frames.turn(q, v)
  local twice = frames.scaled(cross(q, v), 2)
  return along(along(v, twice, q[4]), cross(q, twice), 1)
end

function frames.of_yaw(yaw) return { 0, math.sin(yaw / 2), 0, math.cos(yaw / 2) } end
function frames.is_upright(q) return abs(q[1]) + abs(q[3]) < 1e-6 end

--- The way that -Z points. Where that is straight up or down, as on a plane that was stood on end, Y takes its place.
function frames.yaw(q)
  local back = frames.turn(q, frames.Z)
  if abs(back[2]) > 0.999 then back = frames.scaled(frames.turn(q, frames.Y), back[2] > 0 and -1 or 1) end
  return math.atan(back[1], back[3])
end

local function of_axes(x, y, z)
  local xx, yy, zz = x[1], y[2], z[3]
  local best = max(xx + yy + zz, xx, yy, zz)
  return frames.normalised(best == xx + yy + zz and { y[3] - z[2], z[1] - x[3], x[2] - y[1], 1 + xx + yy + zz }
    or best == xx and { 1 + xx - yy - zz, y[1] + x[2], z[1] + x[3], y[3] - z[2] }
    or best == yy and { y[1] + x[2], 1 - xx + yy - zz, z[2] + y[3], z[1] - x[3] }
    or { z[1] + x[3], z[2] + y[3], 1 - xx - yy + zz, x[2] - y[1] })
end

-- Poses

---@param pose scene.Pose
function frames.place(pose, point)
  if pose.rotation ~= frames.UNTURNED then point = frames.turn(pose.rotation, point) end
  return along(pose.position, point, 1)
end

--- The pose of what has the pose `own` in the frame of `outer`.
---@return scene.Pose
function frames.compose(outer, own)
  if outer == frames.ORIGIN or own == frames.ORIGIN then return outer == frames.ORIGIN and own or outer end
  return { position = frames.place(outer, own.position), rotation = frames.times(outer.rotation, own.rotation) }
end

---@return scene.Pose
function frames.inverse(pose)
  local back = frames.undone(pose.rotation)
  return { position = frames.scaled(frames.turn(back, pose.position), -1), rotation = back }
end

-- Matrices

--- With a `weight` of 0 it takes a direction.
function frames.apply(m, v, weight)
  local x, y, z = v[1], v[2], v[3]
  return {
    m[1] * x + m[4] * y + m[7] * z + m[10] * weight, m[2] * x + m[5] * y + m[8] * z + m[11] * weight,
    m[3] * x + m[6] * y + m[9] * z + m[12] * weight,
  }
end

--- `inner` is the twelve numbers that follow `skipped` others.
function frames.multiply(outer, inner, skipped)
  local product = {}
  for at = 0, 9, 3 do
    local from = skipped + at
    local column = frames.apply(outer, { inner[from + 1], inner[from + 2], inner[from + 3] }, at == 9 and 1 or 0)
    table.move(column, 1, 3, at + 1, product)
  end
  return product
end

local function axes_of(x, y, z)
  local least = 1e-12 * sqrt(max(dot(x, x), dot(y, y), dot(z, z)))
  local up = frames.unit(y, least) or frames.unit(cross(z, x), 0)
  local back = up and (frames.unit(along(z, up, -dot(z, up)), least) or frames.unit(cross(x, up), 0))
  if not back then return frames.X, frames.Y, frames.Z end
  return cross(up, back), up, back
end

--- Parts a matrix into a pose and what is left to do first, as a matrix. Y and Z keep their ways, so that a mirror is
--- always left as one across X.
---@return scene.Pose
---@return number[] stretch
function frames.split(m)
  local x, y, z = { m[1], m[2], m[3] }, { m[4], m[5], m[6] }, { m[7], m[8], m[9] }
  local position = { m[10], m[11], m[12] }
  if x[2] == 0 and x[3] == 0 and y[1] == 0 and y[3] == 0 and z[1] == 0 and z[2] == 0 and y[2] > 0 and z[3] > 0 then
    return { position = position, rotation = frames.UNTURNED }, { x[1], 0, 0, 0, y[2], 0, 0, 0, z[3], 0, 0, 0 }
  end
  local right, up, back = axes_of(x, y, z)
  return { position = position, rotation = of_axes(right, up, back) }, {
    dot(x, right), dot(x, up), dot(x, back), dot(y, right), dot(y, up), dot(y, back),
    dot(z, right), dot(z, up), dot(z, back), 0, 0, 0,
  }
end

-- A matrix that has been turned comes back with scales such as 0.9999999999999998, for which the solver would pay.
local function tidy(scale) return abs(scale - 1) < 1e-12 and 1 or scale end

--- The scale that a stretch comes to, apart from a mirror. Nothing when it shears or flattens.
---@return number[]?
function frames.scale_of(m)
  local x, y, z = abs(m[1]), m[5], m[9]
  local shears = abs(m[2]) + abs(m[3]) > SHEAR_SHARE * x or abs(m[4]) + abs(m[6]) > SHEAR_SHARE * y
    or abs(m[7]) + abs(m[8]) > SHEAR_SHARE * z
  if shears or math.min(x, y, z) < LEAST_SCALE or max(x, y, z) > 1 / LEAST_SCALE then return nil end
  return { tidy(x), tidy(y), tidy(z) }
end

return frames
