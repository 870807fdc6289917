-- Keeps a grid for each loaded map block that a mob needs, with the cells that the block's nodes now have.
---@type lope.World, table
local world, kinds = ...

local SIDE, CELLS = 16, 4096
local MOST_KINDS = 255
local READS_A_STEP = 8
local KEPT_SECONDS = 30

---@class luanti.Block
---@field low table The position of its lowest node.
---@field wanted number When a mob last needed it.
---@field queued boolean?
---@field cells string? A byte for each node; nil until it has been read.
---@field kinds lope.CellKind[]
---@field numbers table<lope.CellKind|false, integer> The place of each in `kinds`.
---@field grid lope.Collider? One that is all air has none.

local map = { now = 0 }

---@type table<number, luanti.Block>
local blocks = {}
local queue, first, last = {}, 1, 0
local rounds = {} -- the keys of the blocks that have yet to be read in this round
local contents, param2s, cells = {}, {}, {}

local function block_of(coordinate) return math.floor((coordinate + 0.5) / SIDE) end
local function key_of(x, y, z) return (z * 8192 + y) * 8192 + x end

--- A number for the block that holds a place.
function map.key_at(x, y, z) return key_of(block_of(x), block_of(y), block_of(z)) end

function map.is_ready(key) return blocks[key] ~= nil and blocks[key].cells ~= nil end

--- How many reads have been asked for so far, and how many of them are done.
function map.progress() return last, first - 1 end

local function is_loaded(block)
  local node = minetest.get_node_or_nil(block.low)
  return node ~= nil and node.name ~= "ignore"
end

local function enqueue(block)
  if not block or block.queued or not is_loaded(block) then return end
  last = last + 1
  queue[last], block.queued = block, true
end

-- Every grid starts with the usual kinds, so that digging and building seldom need a new one.
local function new_block(x, y, z)
  return {
    low = vector.new(x * SIDE, y * SIDE, z * SIDE),
    kinds = { kinds.SOLID, kinds.WATER, kinds.LADDER },
    numbers = { [false] = 0, [kinds.SOLID] = 1, [kinds.WATER] = 2, [kinds.LADDER] = 3 },
  }
end

--- Asks for the blocks between two places, and one more each way.
function map.want(a, b)
  for z = block_of(math.min(a.z, b.z)) - 1, block_of(math.max(a.z, b.z)) + 1 do
    for y = block_of(math.min(a.y, b.y)) - 1, block_of(math.max(a.y, b.y)) + 1 do
      for x = block_of(math.min(a.x, b.x)) - 1, block_of(math.max(a.x, b.x)) + 1 do
        local key = key_of(x, y, z)
        local block = blocks[key] or new_block(x, y, z)
        if not block.cells and block.wanted ~= map.now then enqueue(block) end
        blocks[key], block.wanted = block, map.now
      end
    end
  end
end

local function number_of(block, kind)
  if not block.numbers[kind] and #block.kinds < MOST_KINDS then
    table.insert(block.kinds, kind)
    block.numbers[kind] = #block.kinds
  end
  return block.numbers[kind] or block.numbers[kinds.SOLID]
end

--- Fills `cells`, which runs in the same order as Luanti's nodes, and returns them as a string.
local function read_cells(block)
  local nodes = minetest.get_voxel_manip(block.low, block.low)
  nodes:get_data(contents)
  nodes:get_param2_data(param2s)
  for i = 1, CELLS do
    local is_as_last = contents[i] == contents[i - 1] and param2s[i] == param2s[i - 1]
    cells[i] = is_as_last and cells[i - 1] or number_of(block, kinds.of(contents[i], param2s[i]))
  end
  return string.char(unpack(cells)) ---@diagnostic disable-line: deprecated
end

local function replace_grid(block)
  if block.grid then block.grid:remove() end
  block.grid = world:add_grid {
    name = "block " .. minetest.pos_to_string(block.low / SIDE),
    position = vector.subtract(block.low, 0.5), count = { SIDE, SIDE, SIDE }, kinds = block.kinds,
  }
  block.grid:set_cells(block.cells)
end

local function read(block)
  local old, kind_count = block.cells, #block.kinds
  block.cells = read_cells(block)
  if block.cells == old or not block.grid and not block.cells:find "[^%z]" then return end
  if not block.grid or #block.kinds > kind_count then return replace_grid(block) end
  -- Cell by cell, so that only the paths near a change are worked out again.
  for i = 0, CELLS - 1 do
    if cells[i + 1] ~= old:byte(i + 1) then
      block.grid:set_cell(i % SIDE, math.floor(i / SIDE) % SIDE, math.floor(i / SIDE ^ 2), cells[i + 1])
    end
  end
end

-- Luanti tells nobody what a VoxelManip writes, so each step looks at one block in turn.
local function go_round()
  if #rounds == 0 then
    for key in pairs(blocks) do rounds[#rounds + 1] = key end
  end
  while #rounds > 0 do
    local key = table.remove(rounds)
    local block = blocks[key]
    if block.queued or map.now - block.wanted < KEPT_SECONDS then return enqueue(block) end
    if block.grid then block.grid:remove() end
    blocks[key] = nil
  end
end

function map.update(seconds)
  map.now = map.now + seconds
  go_round()
  for _ = 1, math.min(last - first + 1, READS_A_STEP) do
    local block = queue[first]
    queue[first], first, block.queued = nil, first + 1, false
    if is_loaded(block) then read(block) end
  end
end

-- Edits

local function changed(position) enqueue(blocks[map.key_at(position.x, position.y, position.z)]) end

local function all_changed(positions)
  for _, position in ipairs(positions) do changed(position) end
end

-- Digging, building, doors and falling sand all go through these.
for name, note in pairs {
  set_node = changed, add_node = changed, swap_node = changed, remove_node = changed, bulk_set_node = all_changed,
} do
  local edit = minetest[name]
  minetest[name] = function(where, ...)
    local done = edit(where, ...)
    note(where)
    return done
  end
end
minetest.register_on_liquid_transformed(all_changed)

return map
