-- Transforms as twelve numbers, as `lope.read_nodes` has them: where X, Y and Z go, and then the origin.
-- Like all of this folder, it serves both the tool and the sandbox, whose Lua is LuaJIT.
local affine = {}

---@alias rig.Matrix number[]

---@type rig.Matrix
affine.IDENTITY = { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }

affine.atan2 = rawget(math, "atan2") or math.atan

---@param position number[]
---@param rotation number[] a quaternion of any length
---@param scale number[]
---@return rig.Matrix
function affine.of(position, rotation, scale)
  local x, y, z, w = rotation[1], rotation[2], rotation[3], rotation[4]
  local k, a, b, c = 2 / math.max(x * x + y * y + z * z + w * w, 1e-30), scale[1], scale[2], scale[3]
  return {
    a * (1 - k * (y * y + z * z)), a * k * (x * y + z * w), a * k * (x * z - y * w),
    b * k * (x * y - z * w), b * (1 - k * (x * x + z * z)), b * k * (y * z + x * w),
    c * k * (x * z + y * w), c * k * (y * z - x * w), c * (1 - k * (x * x + y * y)),
    position[1], position[2], position[3],
  }
end

--- A turn to the left about the upright, and then a move.
---@param position number[]
---@param yaw number
---@return rig.Matrix
function affine.upright(position, yaw)
  local sine, cosine = math.sin(yaw), math.cos(yaw)
  return { cosine, 0, -sine, 0, 1, 0, sine, 0, cosine, position[1], position[2], position[3] }
end

--- `inner`, and then `outer`.
---@param outer rig.Matrix
---@param inner rig.Matrix
---@return rig.Matrix
function affine.times(outer, inner)
  local product = { 0, 0, 0, 0, 0, 0, 0, 0, 0, outer[10], outer[11], outer[12] }
  for at = 0, 9, 3 do
    local x, y, z = inner[at + 1], inner[at + 2], inner[at + 3]
    for k = 1, 3 do product[at + k] = product[at + k] + outer[k] * x + outer[k + 3] * y + outer[k + 6] * z end
  end
  return product
end

---@param m rig.Matrix
---@param v number[]
---@return number[]
function affine.direction(m, v)
  local x, y, z = v[1], v[2], v[3]
  return { m[1] * x + m[4] * y + m[7] * z, m[2] * x + m[5] * y + m[8] * z, m[3] * x + m[6] * y + m[9] * z }
end

---@param m rig.Matrix
---@param v number[]
---@return number[]
function affine.place(m, v)
  local turned = affine.direction(m, v)
  return { turned[1] + m[10], turned[2] + m[11], turned[3] + m[12] }
end

---@param m rig.Matrix
---@return number[]
function affine.origin(m) return { m[10], m[11], m[12] } end

--- One that flattens has none, and gives zeros.
---@param m rig.Matrix
---@return rig.Matrix
function affine.inverse(m)
  local inverse = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  for row = 0, 2 do
    local a, b = (row + 1) % 3 * 3, (row + 2) % 3 * 3
    for k = 0, 2 do
      local i, j = (k + 1) % 3 + 1, (k + 2) % 3 + 1
      inverse[3 * k + row + 1] = m[a + i] * m[b + j] - m[a + j] * m[b + i]
    end
  end
  local volume = m[1] * inverse[1] + m[2] * inverse[4] + m[3] * inverse[7]
  for i = 1, 9 do inverse[i] = volume ~= 0 and inverse[i] / volume or 0 end
  local back = affine.direction(inverse, affine.origin(m))
  inverse[10], inverse[11], inverse[12] = -back[1], -back[2], -back[3]
  return inverse
end

--- The turn about the upright that comes nearest to taking one transform to another.
---@param from rig.Matrix
---@param to rig.Matrix
---@return number
function affine.yaw_between(from, to)
  local turn = affine.times(to, affine.inverse(from))
  return affine.atan2(turn[7] - turn[3], turn[1] + turn[9])
end

---@param a number[]
---@param b number[]
---@return number
function affine.distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2) end

return affine
