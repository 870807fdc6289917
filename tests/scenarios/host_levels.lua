-- `world:load_level`, on files of our own and on the shared ones with their manifests.
package.path = "tests/scenarios/?.lua;" .. package.path
local H = require "support.harness"
local case, near, near_all, equal = H.case, H.near, H.near_all, H.equal

local SQUARE_AND_SLIVER = "v 0 0 1\nv 4 0 1\nv 4 2 1\nv 0 2 1\nf 1 2 3 4\nf 1 2 2\n"

case("scale, up axis, place and tags", function()
  local world = H.world()
  local path = H.temp_file("square.obj", SQUARE_AND_SLIVER)
  local level = assert(world:load_level(path, { scale = 0.5, up = "z", position = { 10, 0, 0 }, tags = { "Stone" } }))
  near_all("counts", { level.triangles, level.dropped, level.area }, { 3, 1, 2 }, 1e-6)
  near_all("min", level.min, { 10, 0.5, -1 }, 1e-4)
  near_all("max", level.max, { 12, 0.5, 0 }, 1e-4)
  equal("tag", level.collider:tags()[1], "Stone")
  equal("hit", select(5, world:raycast(11, 1, -0.3, 0, -1, 0)), level.collider)
  level.collider:remove()
  equal("hit after removal", world:raycast(11, 1, -0.3, 0, -1, 0), nil)
end)

case("a bad file is named, and leaves the world as it was", function()
  local world = H.world()
  for name, text in pairs {
    ["empty.obj"] = "", ["index.obj"] = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 4\n", ["cut.glb"] = "glTF\2\0\0\0",
    ["nan.obj"] = "v 0 0 0\nv nan 0 0\nv 0 0 1\nf 1 2 3\n", ["far.obj"] = "v 0 0 0\nv 1e20 0 0\nv 0 0 1\nf 1 2 3\n",
  } do
    local level, problem = world:load_level(H.temp_file(name, text))
    equal(name, level, nil)
    H.contains(name, problem, name)
  end
  equal("colliders", world:counters().colliders, 0)
end)

case("a reader gets the host's path as it was, and a plain one for what the level names", function()
  for uri, wanted in pairs {
    ["./floor.bin"] = "./maps//a/floor.bin", ["art/../floor.bin"] = "./maps//a/floor.bin",
    ["art/../../b/./floor.bin"] = "./maps//b/floor.bin",
  } do
    local files = {
      [wanted] = string.pack("<fffffffff", 0, 0, 0, 0, 0, 1, 1, 0, 0),
      ["./maps//a/floor.gltf"] = [[{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": "]] .. uri .. '" }] }',
    }
    local world <close> = assert(require("lope").new_world { read = function(path) return files[path] end })
    equal(uri, assert(world:load_level "./maps//a/floor.gltf").triangles, 1)
  end
end)

local function check_row(row, scale)
  local world <close> = H.world()
  local level, problem = world:load_level(row.path, { scale = scale, up = row.up })
  if not level and problem:find "this lope was built without" then return H.contains(row.file, problem, row.file) end
  assert(level, problem)
  if not tonumber(row.triangles) then return end
  equal(row.file .. " triangles", level.triangles, tonumber(row.triangles))
  near(row.file .. " area", level.area / scale ^ 2 / tonumber(row.area), 1, 1e-4)
end

case("the shared formats match their manifest", function()
  for _, row in ipairs(H.manifest "formats") do check_row(row, 1) end
end)

case("the shared levels match their manifest", function()
  for _, row in ipairs(H.manifest "levels") do check_row(row, tonumber(row.scale)) end
end)

H.finish()
