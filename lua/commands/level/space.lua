-- From a collider's frame to the world's.
local space = {}

---@param q number[] a rotation
---@return number, number, number
function space.turn(q, x, y, z)
  local tx, ty, tz = 2 * (q[2] * z - q[3] * y), 2 * (q[3] * x - q[1] * z), 2 * (q[1] * y - q[2] * x)
  return x + q[4] * tx + q[2] * tz - q[3] * ty, y + q[4] * ty + q[3] * tx - q[1] * tz,
    z + q[4] * tz + q[1] * ty - q[2] * tx
end

---@param collider lope.Collider? without one, the place is in the world already
---@return number, number, number
function space.place(collider, x, y, z)
  if not collider then return x, y, z end
  local px, py, pz = collider:position()
  x, y, z = space.turn({ collider:rotation() }, x, y, z)
  return px + x, py + y, pz + z
end

--- A flat list of nine numbers for each of its triangles.
---@param collider lope.Collider
---@return number[]
function space.triangles(collider)
  local corners, rotation = collider:triangles(), { collider:rotation() }
  local px, py, pz = collider:position()
  if px == 0 and py == 0 and pz == 0 and rotation[4] == 1 then return corners end
  for i = 1, #corners, 3 do
    local x, y, z = space.turn(rotation, corners[i], corners[i + 1], corners[i + 2])
    corners[i], corners[i + 1], corners[i + 2] = px + x, py + y, pz + z
  end
  return corners
end

return space
