-- Loads made-up marked levels, from a `read` function in place of the disk.
local G = require "support.gltf"
local H = require "support.harness"
local lope = require "lope"

local M = {}

--- A world, and the table of files that it reads. The level is "level.glb".
function M.world(nodes, def)
  local files, own = { ["level.glb"] = nodes and G.glb(nodes) }, {}
  for key, value in pairs(def or {}) do own[key] = value end
  own.read = function(path) return files[path] end
  return assert(lope.new_world(own)), files
end

function M.load(nodes, options, def)
  local world, files = M.world(nodes, def)
  return world, assert(world:load_scene("level.glb", options)), files
end

--- The path of a level that is a cube with its own gravity, and has its spawn on the underside.
function M.planet()
  return H.temp_file("planet.glb", G.glb {
    { name = "Planet", mesh = G.box(10, 10, 10) },
    { name = "Air-volume", mesh = G.box(60, 60, 60), extras = { up = "out" } },
    { name = "Start-spawn", translation = { 0, -5, 0 }, rotation = G.turn("z", 180) },
  })
end

function M.notes(scene) return table.concat(scene:notes(), "\n") end

--- The message with which a level is refused. The world must be as it was.
function M.refusal(nodes, options, edit)
  local world, files = M.world()
  local before = world:hash()
  files["level.glb"] = G.glb(nodes, edit)
  local scene, problem = world:load_scene("level.glb", options)
  H.equal("the scene", scene, nil)
  H.equal("the world's hash", world:hash(), before)
  return problem
end

--- The height of what a ray from above meets, and its collider.
function M.top(world, x, z)
  local distance, _, _, _, collider = world:raycast(x, 100, z, 0, -200, 0)
  return distance and 100 - distance, collider
end

function M.bounds(collider)
  local info = collider:info()
  return { info.min[1], info.min[2], info.min[3], table.unpack(info.max) }
end

return M
