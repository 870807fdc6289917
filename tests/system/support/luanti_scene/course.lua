-- Thirty mobs cross terraces, a wall that has to be dug through, a moat and a cliff with ladders.
local scene = ...

local WALL, CLIFF, TOP = 12, 28, 4

local function node_at(x, y, z)
  local ground = x < 4 and 0 or x < 10 and (math.floor(x / 2) + math.floor(z / 3)) % 2 or x >= CLIFF and TOP or 0
  if x >= 18 and x <= 22 and y <= 0 and y >= -3 then return "scene:water" end
  if x == CLIFF - 1 and z % 4 == 0 and y >= 1 and y <= TOP then return "scene:ladder" end
  return (y <= ground or x == WALL and y <= 6) and "scene:stone" or "air"
end

scene.build(vector.new(0, -16, -16), vector.new(47, 15, 15), node_at)

local mobs, goal = {}, vector.new(32, TOP + 0.5, 0)
for i = 1, 30 do mobs[i] = scene.spawn(1 + i % 3, 2, math.floor(i / 3) * 2 - 10) end

local function count(is_so)
  local found = 0
  for _, mob in ipairs(mobs) do found = found + (is_so(mob) and 1 or 0) end
  return found
end

local function send_all(seconds)
  for _, mob in ipairs(mobs) do
    mob.result = nil
    assert(mob.body:go_to(goal))
  end
  scene.wait_until("every task ended", seconds, function() return count(function(mob) return mob.result end) == 30 end)
end

scene.wait(1)
send_all(5)
assert(count(function(mob) return mob.result == "unreachable" end) == 30, "the wall did not stop them")
assert(not mobs[1].body:go_to(vector.new(500, 0, 0)), "a far goal was taken")

-- A tunnel is dug under the wall, and a block is built in the way to it.
local before_digging = mobs[1]:get_staticdata()
for x = WALL - 2, WALL + 2 do
  for z = -1, 1 do
    for y = -math.min(1, 2 - math.abs(x - WALL)), x == WALL and 0 or 1 do minetest.dig_node(vector.new(x, y, z)) end
    minetest.dig_node(vector.new(x, 1, z))
  end
end
for y = 1, 5 do minetest.place_node(vector.new(WALL + 4, y, 0), { name = "scene:stone" }) end
scene.wait(0.3)
local world = scene.world
assert(world:raycast(WALL, 0, 0, 0, -9, 0) == 1.5, "digging did not reach the grid")
assert(world:raycast(WALL + 4, 9.5, 0, 0, -9, 0) == 4, "building did not reach the grid")

-- Saves, of the world and of a mob, outlast digging.
local save, hash = world:save(), world:hash()
world:find "block (0,0,0)":set_cell(5, 5, 5, 1)
world:step(5)
assert(world:restore(save))
assert(world:hash() == hash, "the world's save did not put it back")
local x, y, z = mobs[1].body.character:position()
mobs[1].object:remove()
mobs[1] = scene.spawn(x, y, z, before_digging .. "a note")
assert(mobs[1].note == "a note" and mobs[1].body.character:position() == x, "the mob's save did not put it back")

send_all(60)
local arrived = count(function(mob)
  return mob.result == "reached" and vector.distance(mob.object:get_pos(), goal) < 1.5
end)
print(("%d of 30 mobs arrived"):format(arrived))
assert(count(function(mob) return mob.did["Movement.Swim"] end) == 30, "not all swam")
assert(count(function(mob) return mob.did["UnusualSkills.OnLadder"] end) == 30, "not all climbed")

-- A jump shows in the entity, and a walk toward +Z has Luanti's yaw of 0.
local jumper = mobs[2]
jumper.body.character:command { buttons = { jump = true } }
scene.wait_until("it jumped", 2, function() return jumper.object:get_pos().y > TOP + 1.2 end)

local function write_rules(line)
  local file = assert(io.open(minetest.get_worldpath() .. "/rules.lua", "a"))
  file:write(line, "\n")
  file:close()
end

write_rules 'rules.gait "Jog" { speed = 1.5 }'
jumper.body:teleport(vector.new(40, TOP + 0.5, -12))
jumper.body:go_to(vector.new(40, TOP + 0.5, 12))
local function has_new_pace() return math.abs(jumper.body.character:planar_speed() - 1.5) < 1e-3 end
scene.wait_until("the rules reloaded", 5, has_new_pace)
write_rules 'rules.gait "Jog" { sped = 3 }'
scene.wait(1)
assert(has_new_pace(), "a mistake in the rules stopped the mob")
assert(minetest.yaw_to_dir(jumper.object:get_yaw()).z > 0.99, "it does not face the way that it walks")

-- A node box is turned as Luanti turns it, and what a VoxelManip writes is noticed.
for facedir = 0, 23 do
  minetest.set_node(vector.new(2 * facedir, 12, 8), { name = "scene:corner", param2 = facedir })
end
local nodes = minetest.get_voxel_manip(goal, goal)
nodes:set_node_at(vector.new(33, 12, 3), { name = "scene:stone" })
nodes:write_to_map(false)
scene.wait_until("the VoxelManip was noticed", 20, function() return world:raycast(33, 14, 3, 0, -2, 0) end)
scene.wait()
for facedir = 0, 23 do
  for _, offset in ipairs { { -0.25, -0.25 }, { -0.25, 0.25 }, { 0.25, -0.25 }, { 0.25, 0.25 } } do
    for _, way in ipairs { -1, 1 } do
      local from = vector.new(2 * facedir + offset[1], 12 - way, 8 + offset[2])
      local hit = minetest.raycast(from, vector.offset(from, 0, 2 * way, 0), false):next()
      local theirs, ours = hit and math.abs(hit.intersection_point.y - from.y), world:raycast(from, 0, 2 * way, 0)
      assert(math.abs((theirs or 9) - (ours or 9)) < 1e-3, "facedir " .. facedir .. " is turned wrongly")
    end
  end
end

-- Luanti puts away the mobs of a block that nobody is near, and brings them back as they were.
jumper.body:teleport(vector.new(40, TOP + 0.5, 12))
jumper.body:stop()
jumper.body.character:set_stat("health", 37)
scene.wait()
minetest.forceload_free_block(vector.new(40, 0, 12), true)
scene.wait_until("it was put away", 5, function() return not jumper.body end)
minetest.forceload_block(vector.new(40, 0, 12), true)
scene.wait_until("it came back", 5, function()
  local object = minetest.get_objects_inside_radius(vector.new(40, TOP + 0.5, 12), 1)[1]
  return object and object:get_luaentity().body.character:stat "health" == 37
end)
