-- Vectors and quaternions as lists, sharing nothing with the library.
local R = { NONE = { 0, 0, 0, 1 } }

function R.dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end
function R.length(a) return math.sqrt(R.dot(a, a)) end
function R.along(a, b, times) return { a[1] + b[1] * times, a[2] + b[2] * times, a[3] + b[3] * times } end
function R.unit(a) return R.along({ 0, 0, 0 }, a, 1 / R.length(a)) end
function R.cross(a, b) return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] } end
function R.inverse(q) return { -q[1], -q[2], -q[3], q[4] } end

function R.rotate(q, v)
  local once = R.cross(q, v)
  return R.along(R.along(v, once, 2 * q[4]), R.cross(q, once), 2)
end

--- `b`, and then `a`.
function R.multiply(a, b)
  local product = R.along(R.along(R.cross(a, b), b, a[4]), a, b[4])
  product[4] = a[4] * b[4] - R.dot(a, b)
  return product
end

function R.about(axis, angle)
  local q = R.along({ 0, 0, 0 }, R.unit(axis), math.sin(angle / 2))
  q[4] = math.cos(angle / 2)
  return q
end

--- The shortest arc from +Y; a reversal is about Z.
function R.from_y(up)
  up = R.unit(up)
  local half = math.sqrt(2 + 2 * up[2])
  return half > 1e-6 and { up[3] / half, 0, -up[1] / half, half / 2 } or { 0, 0, 1, 0 }
end

return R
