-- A layer of tiles. Squares and boxes become the cells of a grid, and any other shape a collider of its own.
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local things = require "lope.scene.maps.things"
local tiles = require "lope.scene.maps.tiles"

local MOST_KINDS, MOST_BOXES = 255, 64
local MOST_CELLS = 1 << 22 -- in one grid, whose cells must fit in a string of the sandbox's

-- An infinite map's chunks make one grid, unless that would be large and mostly empty.
local SMALL_CELLS, SPARSEST = 1 << 20, 16

---@class scene.Layer
---@field scene scene.Scene
---@field roles scene.Roles
---@field node table
---@field shapes table the node of its colliders and ladders
---@field kinds table[]
---@field numbers table<integer, integer> of the kinds, by their digests
---@field ladders table<integer, boolean> by `place_of`
---@field rungs integer[][] the same cells, in the order of the file
local Layer = {}
Layer.__index = Layer

local function place_of(column, row) return column << 32 | row & 0xFFFFFFFF end

--- A byte for the grid, or nil when it has room for no more kinds.
function Layer:kind(def)
  local digest = host.digest(def)
  if not self.numbers[digest] and #self.kinds < MOST_KINDS then
    self.kinds[#self.kinds + 1], self.numbers[digest] = def, #self.kinds + 1
  end
  return self.numbers[digest] and string.char(self.numbers[digest])
end

--- The parts as the boxes of one kind of cell, if they can be.
local function as_kind(parts, tags)
  local boxes = {}
  for i, part in ipairs(parts) do
    local left, bottom, right, top = outlines.bounds(part.outline)
    local fits = left >= 0 and bottom >= 0 and right <= 1 and top <= 1 and part.role == parts[1].role
    if i > MOST_BOXES or not fits or part.node.shape == "polyline" or not outlines.is_box(part.outline) then return end
    boxes[i] = { min = { left, bottom, 0 }, max = { right, top, 1 } }
    if right - left == 1 and top - bottom == 1 and #parts == 1 then boxes = {} end
  end
  return { boxes = boxes[1] and boxes or nil, one_way = parts[1].role == "one_way" or nil, tags = tags }
end

--- What to do wherever a number stands: the byte for the grid, and any colliders or ladder.
function Layer:plan(cell)
  local node, roles, pitch = self.node, self.roles, self.node.cell
  local tile = tiles.find(self.scene.file, node, cell)
  local role, name = roles:within({ properties = tile.set.properties }, nil, node.role, node.by)
  role, name = roles:within(tile, nil, role, name)
  if not role and tile.shapes and tile.shapes[1] then role, name = roles:own({ name = "tile shapes" }, "name") end
  local tags, plan, parts = things.surface(self.scene, node, tile, {}), { byte = "\0" }, {}
  if role == "ladder" or role == "water" then
    roles:use(role, name)
    return { byte = role == "water" and self:kind { water = true } or "\0", is_ladder = role == "ladder" }
  end
  for _, part in ipairs(tiles.parts(tile, cell)) do
    local own, by = roles:within(part.node, "shape", role, name)
    if own == "solid" or own == "one_way" then
      roles:use(own, by)
      node.has_solids = node.has_solids or own == "solid"
      part.role, part.outline = own, outlines.map(part.outline, tiles.in_cell(tile, cell, pitch))
      parts[#parts + 1] = part
    end
  end
  local kind = parts[1] and as_kind(parts, tags)
  plan.byte = kind and self:kind(kind) or "\0"
  if plan.byte ~= "\0" or not parts[1] then return plan end
  for _, part in ipairs(parts) do
    local outline = outlines.map(part.outline, function(x, y) return x * pitch[1], y * pitch[2] end)
    part.solids = outlines.solids(outline, part.node.shape == "polyline")
    part.with = { one_way = part.role == "one_way" or nil, tags = things.tags(self.scene, node, tile) }
  end
  plan.parts = parts
  return plan
end

function Layer:add_extras(plan, column, row)
  local pitch = self.node.cell
  if plan.is_ladder then self.ladders[place_of(column, row)], self.rungs[#self.rungs + 1] = true, { column, row } end
  for _, part in ipairs(plan.parts or {}) do
    things.solids(self.scene, self.shapes, part.solids, column * pitch[1], -(row + 1) * pitch[2], part.with)
  end
end

--- Gives the chunk a string for each of its rows, as `lines`, unless the grid has nothing there.
function Layer:read(chunk, plans)
  local lines, line, byte = {}, {}, string.byte
  for y = 1, chunk.rows do
    local cells = chunk.cells[y]
    for x = 1, chunk.columns do
      if x & 1023 == 1 then host.refresh() end
      local a, b, c, d = byte(cells, 4 * x - 3, 4 * x)
      local plan = plans[a | b << 8 | c << 16 | d << 24]
      if plan.parts or plan.is_ladder then self:add_extras(plan, chunk.column + x - 1, chunk.row + y - 1) end
      line[x] = plan.byte
    end
    host.refresh()
    lines[y], chunk.cells[y] = table.concat(line), false
    if not chunk.lines and lines[y]:find "[^\0]" then chunk.lines = lines end
  end
end

--- Chunks of one size that tile the plane, as one.
local function joined(chunks)
  local first, at, left, top, right, bottom = chunks[1], {}, 0, 0, 0, 0
  for _, chunk in ipairs(chunks) do
    host.refresh()
    local x, y = (chunk.column - first.column) / first.columns, (chunk.row - first.row) / first.rows
    if chunk.columns ~= first.columns or chunk.rows ~= first.rows or x % 1 ~= 0 or y % 1 ~= 0 then return nil end
    x, y = math.tointeger(x), math.tointeger(y)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    at[place_of(x, y)] = chunk.lines
  end
  local columns, rows = (right - left + 1) * first.columns, (bottom - top + 1) * first.rows
  local most = math.max(SMALL_CELLS, SPARSEST * #chunks * first.columns * first.rows)
  if columns * rows > most or columns > SMALL_CELLS // SPARSEST then return nil end
  local lines, empty = {}, ("\0"):rep(first.columns)
  for y = 0, rows - 1 do
    local line = {}
    for x = left, right do
      host.refresh()
      local own = at[place_of(x, top + y // first.rows)]
      line[#line + 1] = own and own[y % first.rows + 1] or empty
    end
    lines[y + 1] = table.concat(line)
  end
  return { { column = first.column + left * first.columns, row = first.row + top * first.rows, columns = columns,
    rows = rows, lines = lines } }
end

--- Of the chunk's rows from `first` to `last`.
function Layer:add_grid(chunk, first, last)
  local upward, pitch = {}, self.node.cell
  for y = last, first, -1 do
    host.refresh()
    upward[#upward + 1] = chunk.lines[y]
  end
  self.scene:add("grid", self.node, {
    position = { chunk.column * pitch[1], -(chunk.row + last) * pitch[2], -outlines.DEPTH / 2 },
    cell = { pitch[1], pitch[2], outlines.DEPTH }, count = { chunk.columns, #upward, 1 },
    kinds = self.kinds, cells = table.concat(upward), tags = things.tags(self.scene, self.node),
  })
end

--- One for each column of ladder tiles.
function Layer:add_ladders()
  local wide, high = self.node.cell[1], self.node.cell[2]
  for _, rung in ipairs(self.rungs) do
    local column, top = rung[1], rung[2]
    local below = top
    host.refresh()
    while not self.ladders[place_of(column, top - 1)] and self.ladders[place_of(column, below)] do below = below + 1 end
    if below > top then
      things.ladder(self.scene, self.shapes, column * wide, -below * high, (column + 1) * wide, -top * high)
    end
  end
end

---@param scene scene.Scene
---@param roles scene.Roles
return function(scene, roles, node)
  -- The layer's name is the grid's alone, so that `world:find` gives that.
  local shapes = { world = node.world, name = node.name and node.name .. " tile" }
  local layer = setmetatable({
    scene = scene, roles = roles, node = node, shapes = shapes, kinds = {}, numbers = {}, ladders = {}, rungs = {},
  }, Layer)
  local plans = setmetatable({ [0] = { byte = "\0" } }, {
    __index = function(known, cell)
      host.refresh()
      known[cell] = layer:plan(cell)
      return known[cell]
    end,
  })
  local filled = {}
  for _, chunk in ipairs(node.chunks) do
    layer:read(chunk, plans)
    filled[#filled + 1] = chunk.lines and chunk or nil
  end
  for _, chunk in ipairs(filled[2] and joined(filled) or filled) do
    local band = math.max(1, MOST_CELLS // chunk.columns)
    for first = 1, chunk.rows, band do layer:add_grid(chunk, first, math.min(first + band - 1, chunk.rows)) end
  end
  layer:add_ladders()
end
