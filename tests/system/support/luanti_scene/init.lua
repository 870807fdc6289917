-- A game with a few nodes and one mob, which plays the scene that the setting `scene` names, and stops the server.
local scene = { world = lope.get_world(minetest.request_insecure_environment()) }

local LIQUID = {
  walkable = false, liquid_range = 0, liquid_renewable = false, liquidtype = "source",
  liquid_alternative_source = "scene:water", liquid_alternative_flowing = "scene:water",
}
local STAIR = { type = "fixed", fixed = { { -0.5, -0.5, -0.5, 0.5, 0, 0.5 }, { -0.5, 0, 0, 0, 0.5, 0.5 } } }

minetest.register_node("scene:stone", { groups = { dig_immediate = 3 } })
minetest.register_node("scene:water", LIQUID)
minetest.register_node("scene:ladder", { walkable = false, climbable = true })
minetest.register_node("scene:corner", { drawtype = "nodebox", paramtype2 = "facedir", node_box = STAIR })

minetest.register_entity("scene:mob", lope.mob {
  initial_properties = { pointable = false },
  on_activate = function(self, staticdata) self.note, self.did = staticdata, {} end,
  get_staticdata = function(self) return self.note end,
  on_event = function(self, event)
    self.did[event.name or event.type] = true
    if event.type == "task_finished" then self.result = event.name end
  end,
})

--- Lets the server run for a step, or for some seconds.
function scene.wait(seconds)
  local waited = 0
  repeat waited = waited + coroutine.yield() until waited >= (seconds or 0)
end

function scene.wait_until(what, seconds, is_so)
  while not is_so() do
    seconds = seconds - coroutine.yield()
    assert(seconds > 0, "it never happened that " .. what)
  end
end

--- Loads the blocks between two places, keeps them active, and sets each node to what `name_at(x, y, z)` gives.
function scene.build(low, high, name_at)
  local loaded = false
  minetest.emerge_area(low, high, function(block, _, left)
    minetest.forceload_block(block * 16, true)
    loaded = left == 0
  end)
  scene.wait_until("the map loaded", 60, function() return loaded end)
  local nodes = minetest.get_voxel_manip(low, high)
  local area, contents = VoxelArea:new { MinEdge = low, MaxEdge = high }, {}
  for i in area:iterp(low, high) do
    local at = area:position(i)
    contents[i] = minetest.get_content_id(name_at(at.x, at.y, at.z))
  end
  nodes:set_data(contents)
  nodes:write_to_map(false)
  scene.wait_until("the map was active", 60, function() return minetest.compare_block_status(high, "active") end)
end

function scene.spawn(x, y, z, staticdata)
  return minetest.add_entity(vector.new(x, y, z), "scene:mob", staticdata):get_luaentity()
end

local play = coroutine.create(assert(loadfile(("%s/%s.lua"):format(minetest.get_modpath "scene",
  minetest.settings:get "scene"))))

minetest.register_globalstep(function(seconds)
  if coroutine.status(play) == "dead" then return end
  local ok, problem = coroutine.resume(play, not scene.started and scene or seconds)
  scene.started = true
  if coroutine.status(play) ~= "dead" then return end
  print(ok and "the scene passed" or debug.traceback(play, problem))
  minetest.request_shutdown()
end)
