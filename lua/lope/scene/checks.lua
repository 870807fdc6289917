-- Looks at a scene's ladders and spawns once the world has its things, and notes those that cannot work.
local frames = require "lope.scene.frames"
local host = require "lope.scene.host"

local STEP_METRES = 0.4
local GAP_METRES = 0.1
local REACH_METRES = 2.4 -- from a floor up to a ladder's foot, with a jump
local JOINT_METRES = 0.5 -- between ladders that stand end to end
local FAR_METRES = 1000
local LEAST_RADIUS_SHARE = 0.7
local WAYS_OUT = { frames.Y, frames.X, frames.Z, { -1, 0, 0 }, { 0, 0, -1 } }

---@param scene scene.Scene
---@param thing scene.Thing
---@return scene.Pose
local function pose_now(scene, thing)
  local parent = thing.parent and thing.parent.id or scene.options.parent
  local now = host.pose { position = thing.def.position, rotation = thing.def.rotation, parent = parent }
  return { position = { now[1], now[2], now[3] }, rotation = { now[4], now[5], now[6], now[7] } }
end

local function cast(pose, from, way, metres)
  local delta = frames.turn(pose.rotation, frames.scaled(way, metres))
  return host.raycast { from = frames.place(pose, from), delta = delta }
end

--- The id of what a body would be in, between these heights. A mesh has no inside, so there it is one whose faces
--- are seen from behind all round.
local function blocker(scene, pose, x, z, low, high)
  local radius = scene.hull.radius * LEAST_RADIUS_SHARE
  for _, y in ipairs { low, (low + high) / 2, high } do
    local met = host.overlap { center = frames.place(pose, { x, y, z }), radius = radius }
    if met then return met[1] end
  end
  local around
  for _, way in ipairs(WAYS_OUT) do
    local hit = cast(pose, { x, (low + high) / 2, z }, way, FAR_METRES)
    if not hit or hit[3] <= 0 or around and hit[2] ~= around then return nil end
    around = hit[2]
  end
  return around
end

local function name_of(scene, colliders, id)
  local name = colliders[id] and colliders[id].def.name
  return name and scene.quoted(name) or "a collider"
end

local function check_spawn(scene, spawn, colliders)
  host.refresh()
  local radius, height = scene.hull.radius, scene.hull.height
  local low = math.min(STEP_METRES + radius, height / 2)
  local id = blocker(scene, pose_now(scene, spawn), 0, 0, low, math.max(low, height - radius))
  if id then scene:note(spawn.node, "a character that starts here is inside " .. name_of(scene, colliders, id)) end
end

local function has_floor(pose, x, z, from, to) return cast(pose, { x, from, z }, frames.Y, to - from) ~= nil end

--- Whether there is a floor at either side of the climber, behind it, or where it is.
local function has_floor_near(pose, stand, from, to)
  for _, side in ipairs { { 0, 0 }, { 0, 2 }, { 2, 0 }, { -2, 0 } } do
    if has_floor(pose, side[1] * stand, stand + side[2] * stand, from, to) then return true end
  end
  return false
end

local function has_water(pose, stand, height)
  local from, to = frames.place(pose, { 0, height, stand }), frames.place(pose, { 0, -JOINT_METRES, stand })
  return host.water { from = from, to = to } ~= nil
end

local function cell_of(place, dx, dy, dz)
  return ("%d %d %d"):format(place[1] // 1 + dx, place[2] // 1 + dy, place[3] // 1 + dz)
end

--- Whether one of the places, which are filed by the metre, is near.
local function meets(filed, place)
  for i = 0, 26 do
    for _, other in ipairs(filed[cell_of(place, i % 3 - 1, i // 3 % 3 - 1, i // 9 - 1)] or {}) do
      local gap = frames.along(other, place, -1)
      if frames.dot(gap, gap) < JOINT_METRES ^ 2 then return true end
    end
  end
  return false
end

local function file_under(filed, place)
  local cell = cell_of(place, 0, 0, 0)
  filed[cell] = filed[cell] or {}
  table.insert(filed[cell], place)
end

local function check_ladder(scene, ladder, around)
  local pose, height, stand = ladder.pose, ladder.height, scene.hull.radius + GAP_METRES
  local id = blocker(scene, pose, 0, stand, height / 2, height / 2)
  if id then
    return scene:note(ladder.node, ("nobody can reach it: a climber would be inside %s. A climber faces its -Z, which "
      .. "is Blender's +Y"):format(name_of(scene, around.colliders, id)))
  end
  if not (has_floor_near(pose, stand, math.max(height / 2, height - scene.hull.height), -REACH_METRES)
    or has_water(pose, stand, height) or meets(around.tops, pose.position)) then
    scene:note(ladder.node, ("nobody can reach it from below: no floor is within %g m of its foot")
      :format(REACH_METRES))
  end
  local from, to = height + STEP_METRES, math.max(height - scene.hull.height, math.min(JOINT_METRES, height / 2))
  if not (has_floor(pose, 0, -stand, from, to) or has_floor(pose, 0, -2 * stand, from, to)
    or has_floor_near(pose, stand, from, to) or meets(around.feet, ladder.top)) then
    scene:note(ladder.node, "nobody can leave it at the top: it must end level with a deck, or a little above one")
  end
end

---@param scene scene.Scene
return function(scene)
  local around, ladders = { colliders = {}, tops = {}, feet = {} }, {}
  for _, thing in ipairs(scene.things) do
    host.refresh()
    local def = thing.def
    if thing.id and def.shape then
      around.colliders[thing.id] = thing
    elseif thing.id and def.type == "ladder" then
      local pose, height = pose_now(scene, thing), def.height or 3
      local top = frames.place(pose, { 0, height, 0 })
      ladders[#ladders + 1] = { node = thing.node, pose = pose, height = height, top = top }
      file_under(around.feet, pose.position)
      file_under(around.tops, top)
    end
  end
  for _, ladder in ipairs(ladders) do
    host.refresh()
    check_ladder(scene, ladder, around)
  end
  for _, spawn in ipairs(scene.spawns) do check_spawn(scene, spawn, around.colliders) end
end
