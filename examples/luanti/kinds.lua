-- What a node is to a body: one of a grid's kinds of cell. Nodes of the same shape share one table.
local kinds = { SOLID = {}, WATER = { water = true }, LADDER = { ladder = true } }

-- Where a node's top points, by its facedir over 4.
local TOPS = {
  [0] = vector.new(0, 1, 0), vector.new(0, 0, 1), vector.new(0, 0, -1),
  vector.new(1, 0, 0), vector.new(-1, 0, 0), vector.new(0, -1, 0),
}
local MOST_BOXES = 64

local function share(offset) return math.min(math.max(offset + 0.5, 0), 1) end

--- A node box as shares of its cell, or nil when none of it is inside.
local function turned(box, facedir)
  local top, back = TOPS[math.floor(facedir / 4)], minetest.facedir_to_dir(facedir)
  local side = vector.cross(top, back)
  local min, max = {}, {}
  for i, axis in ipairs { "x", "y", "z" } do
    local a = share(side[axis] * box[1] + top[axis] * box[2] + back[axis] * box[3])
    local b = share(side[axis] * box[4] + top[axis] * box[5] + back[axis] * box[6])
    if a == b then return nil end
    min[i], max[i] = math.min(a, b), math.max(a, b)
  end
  return { min = min, max = max }
end

local by_shape = {}

---@return lope.CellKind|false
local function of_boxes(fixed, facedir)
  local boxes, words = {}, {}
  for _, box in ipairs(type(fixed[1]) == "number" and { fixed } or fixed) do
    box = turned(box, facedir)
    if box then
      boxes[#boxes + 1] = box
      words[#words + 1] = table.concat(box.min, " ") .. " " .. table.concat(box.max, " ")
    end
  end
  if #boxes > MOST_BOXES then return kinds.SOLID end
  local shape = table.concat(words, ", ")
  by_shape[shape] = by_shape[shape] or #boxes > 0 and { boxes = boxes }
  return by_shape[shape]
end

---@return lope.CellKind|false
local function of_node(def, param2)
  if not def then return kinds.SOLID end -- as an unknown node is to Luanti
  if not def.walkable then return def.climbable and kinds.LADDER or def.liquidtype ~= "none" and kinds.WATER end
  local box = def.collision_box or def.node_box
  -- One that depends on its neighbours or its wall, such as a fence, fills its cell.
  if not box or box.type ~= "fixed" or not box.fixed then return kinds.SOLID end
  local turns = def.paramtype2 == "facedir" or def.paramtype2 == "colorfacedir"
  return of_boxes(box.fixed, turns and param2 % 32 % 24 or 0)
end

local known = {}

--- False for a node that a body passes through.
---@return lope.CellKind|false
function kinds.of(content, param2)
  local key = content * 256 + param2
  if known[key] == nil then
    known[key] = of_node(minetest.registered_nodes[minetest.get_name_from_content_id(content)], param2)
  end
  return known[key]
end

return kinds
