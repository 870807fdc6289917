-- Entities that lope moves. Each has a character for as long as Luanti keeps it active.
---@type lope.World, table
local world, map = ...

local WANT_EVERY_SECONDS = 10
local SEARCH_MICROSECONDS = 10000 -- in one step; the other mobs set out in the next
local FURTHEST_GOAL = 128

local mobs = {}

local list, characters, by_character = {}, {}, {} -- the first two are in the same order
local seen = { render_x = {}, render_y = {}, render_z = {}, facing = {} }

--- What a mob has as `self.body`.
---@class luanti.Body
---@field character lope.Character For commands, tags, states and stats.
---@field entity table
---@field index integer In the list.
---@field lift number From its feet to the entity's position.
---@field feet table
---@field shown table The entity's position.
---@field yaw number?
---@field block number? The key of the block under its feet.
---@field held boolean? It waits for that block.
---@field wanted number When it last asked for its blocks.
---@field goal table?
---@field reads integer? Its task starts once the map has done this many.
---@field object lope.Object?
---@field task lope.Task?
local Body = {}
Body.__index = Body

local function want_blocks(body)
  map.want(body.feet, body.goal or body.feet)
  body.wanted = map.now
end

--- Walks to a place. The event `task_finished` says how that ended.
---@return true?, string?
function Body:go_to(position)
  local distance = vector.distance(self.feet, position)
  if distance > FURTHEST_GOAL or distance ~= distance then
    return nil, ("the goal is %.0f nodes away, and the limit is %d"):format(distance, FURTHEST_GOAL)
  end
  self:stop()
  self.goal = vector.copy(position)
  want_blocks(self)
  self.reads = map.progress()
  return true
end

function Body:stop()
  if self.task then self.task:cancel() end
  self.goal, self.reads, self.task = nil, nil, nil
end

--- Use this in place of the entity's `set_pos`.
function Body:teleport(feet)
  self.character:teleport(feet)
  self.feet = vector.copy(feet)
end

local function set_out(body)
  body.object = body.object or world:add_object {}
  body.object:move(body.goal)
  body.task, body.reads = body.character:move_to(body.object, { component = "" }), nil
end

local function attach(entity, def, save)
  local lift, shown = def.lift or 0, entity.object:get_pos()
  local feet = vector.offset(shown, 0, -lift, 0)
  local character = save and world:spawn_saved(minetest.decode_base64(save) or "")
    or assert(world:spawn { position = feet, yaw = math.pi - entity.object:get_yaw(), solid = def.solid })
  local body = { character = character, entity = entity, index = #list + 1, lift = lift, feet = feet, shown = shown }
  list[body.index], characters[body.index], by_character[character] = body, character, body
  want_blocks(body)
  return setmetatable(body, Body)
end

local function detach(body)
  local moved = list[#list]
  list[body.index], characters[body.index], moved.index = moved, moved.character, body.index
  list[#list], characters[#characters], by_character[body.character] = nil, nil, nil
  body.character:remove()
  if body.object then body.object:remove() end
end

--- Makes an entity's definition that of a mob, for `minetest.register_entity`. It may also have `lift`, `solid`, and
--- `on_event(self, event)`.
function mobs.define(def)
  local on_activate, on_deactivate, get_staticdata = def.on_activate, def.on_deactivate, def.get_staticdata

  function def:on_activate(staticdata, ...)
    local save, own = staticdata:match "^lope (%S*) (.*)$"
    self.body = attach(self, def, save)
    if on_activate then on_activate(self, own or staticdata, ...) end
  end

  function def:get_staticdata()
    local save = self.body and minetest.encode_base64(self.body.character:save())
    local own = get_staticdata and get_staticdata(self) or ""
    return save and ("lope %s %s"):format(save, own) or own
  end

  function def:on_deactivate(...)
    if on_deactivate then on_deactivate(self, ...) end
    if self.body then detach(self.body) end
    self.body = nil
  end

  return def
end

function mobs.before_update()
  local _, reads = map.progress()
  local deadline = minetest.get_us_time() + SEARCH_MICROSECONDS
  for _, body in ipairs(list) do
    local feet = body.feet
    local block = map.key_at(feet.x, feet.y - 1, feet.z)
    if block ~= body.block or body.held then map.want(feet, feet) end
    if map.now - body.wanted > WANT_EVERY_SECONDS then want_blocks(body) end
    -- With no ground to stand on yet, it would fall.
    local held = not map.is_ready(block)
    if held ~= body.held then body.character:set_enabled(not held) end
    body.block, body.held = block, held
    if body.reads and body.reads <= reads and not held and minetest.get_us_time() < deadline then set_out(body) end
  end
end

function mobs.after_update()
  world:snapshot_all(characters, seen)
  for i, body in ipairs(list) do
    local feet, shown, x, y, z = body.feet, body.shown, seen.render_x[i], seen.render_y[i], seen.render_z[i]
    feet.x, feet.y, feet.z = x, y, z
    if x ~= shown.x or y + body.lift ~= shown.y or z ~= shown.z then
      shown.x, shown.y, shown.z = x, y + body.lift, z
      body.entity.object:move_to(shown, true)
    end
    if seen.facing[i] ~= body.yaw then
      body.yaw = seen.facing[i]
      body.entity.object:set_yaw(math.pi - body.yaw)
    end
  end
end

---@param event lope.Event
function mobs.tell(event)
  local body = by_character[event.character]
  if not body then return end
  if event.type == "task_finished" and body.task and body.task:result() then body.goal, body.task = nil, nil end
  if body.entity.on_event then body.entity:on_event(event) end
end

return mobs
