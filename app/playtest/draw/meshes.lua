-- Makes the meshes that the shaders take: a position and a normal for each vertex.
local ffi = require "ffi"

local FORMAT = { { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 } }
local FLOATS_PER_VERTEX = 6
local ROUND_SEGMENTS = 20

local meshes = {}

--- Flat-shaded triangles, or nil for none.
---@param corners number[] nine for each
---@return love.Mesh?
function meshes.of_triangles(corners)
  if #corners == 0 then return nil end
  local data = love.data.newByteData(#corners / 3 * FLOATS_PER_VERTEX * ffi.sizeof "float")
  local floats = ffi.cast("float *", data:getFFIPointer())
  for i = 1, #corners, 9 do
    local ux, uy, uz = corners[i + 3] - corners[i], corners[i + 4] - corners[i + 1], corners[i + 5] - corners[i + 2]
    local vx, vy, vz = corners[i + 6] - corners[i], corners[i + 7] - corners[i + 1], corners[i + 8] - corners[i + 2]
    local nx, ny, nz = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    local length = math.max(math.sqrt(nx * nx + ny * ny + nz * nz), 1e-30)
    for from = i, i + 6, 3 do
      local at = (from - 1) / 3 * FLOATS_PER_VERTEX
      floats[at], floats[at + 1], floats[at + 2] = corners[from], corners[from + 1], corners[from + 2]
      floats[at + 3], floats[at + 4], floats[at + 5] = nx / length, ny / length, nz / length
    end
  end
  local mesh = love.graphics.newMesh(FORMAT, #corners / 3, "triangles", "static")
  mesh:setVertices(data)
  return mesh
end

---@param rings integer
---@param vertex fun(share: number, x: number, z: number): number[] a share of the way up, and a direction
local function lathe(rings, vertex)
  local vertices, indices = {}, {}
  for ring = 0, rings do
    for segment = 0, ROUND_SEGMENTS do
      local angle = 2 * math.pi * segment / ROUND_SEGMENTS
      vertices[#vertices + 1] = vertex(ring / rings, math.cos(angle), math.sin(angle))
      local here, below = #vertices, #vertices - ROUND_SEGMENTS - 1
      local quad = ring > 0 and segment > 0 and { below - 1, here - 1, here, below - 1, here, below } or {}
      for _, index in ipairs(quad) do indices[#indices + 1] = index end
    end
  end
  local mesh = love.graphics.newMesh(FORMAT, vertices, "triangles", "static")
  mesh:setVertexMap(indices)
  return mesh
end

--- Of radius 1.
meshes.ball = lathe(10, function(share, x, z)
  local y, level = -math.cos(share * math.pi), math.sin(share * math.pi)
  return { x * level, y, z * level, x * level, y, z * level }
end)

--- Of radius 1, from y = 0 to y = 1.
meshes.tube = lathe(1, function(share, x, z) return { x, share, z, x, 0, z } end)

--- The faces of a cube of side 1 about the origin. The first is its top.
local function cube_faces(count)
  local corners = {}
  for face = 0, count - 1 do
    local axis, side = (math.floor(face / 2) + 1) % 3, face % 2 == 0 and 0.5 or -0.5
    for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { -1, 1 } } do
      local at = #corners + 1
      for k = 0, 2 do corners[at + k] = k == axis and side or corner[(k - axis) % 3] / 2 end
    end
  end
  return assert(meshes.of_triangles(corners))
end

meshes.cube, meshes.lid = cube_faces(6), cube_faces(1)

return meshes
