-- A layer of tiles. Squares and boxes become the cells of a grid, and any other part a thing of its own.
local boxes = require "lope.scene.maps.boxes"
local host = require "lope.scene.host"
local outlines = require "lope.scene.maps.outlines"
local things = require "lope.scene.maps.things"
local tiles = require "lope.scene.maps.tiles"
local traits = require "lope.scene.maps.traits"

local SOLID, VOLUMES = { solid = true, one_way = true }, { water = true, volume = true }

local MOST_KINDS, MOST_BOXES = 255, 64
local MOST_CELLS = 1 << 22 -- in one grid, whose cells must fit in a string of the sandbox's

-- An infinite map's chunks make one grid, unless that would be large and mostly empty.
local SMALL_CELLS, SPARSEST = 1 << 20, 16

--- The ladders, waters or triggers of a layer that are alike, which are joined where they meet.
---@class scene.Area
---@field part scene.Part the first
---@field boxes scene.Box[]

---@class scene.Layer
---@field scene scene.Scene
---@field roles scene.Roles
---@field node table
---@field owners table[] its groups, and itself
---@field kinds table[]
---@field numbers table<integer, integer> of the kinds, by their digests
---@field areas scene.Area[]
---@field area_of table<integer, scene.Area> by their digests
---@field has_colliders? boolean in its grid
local Layer = {}
Layer.__index = Layer

local function place_of(column, row) return column << 32 | row & 0xFFFFFFFF end

local function fills_cell(outline)
  local left, bottom, right, top = outlines.bounds(outline)
  return left == 0 and bottom == 0 and right == 1 and top == 1 and outlines.is_box(outline)
end

--- A byte for the grid, or nil when it has room for no more kinds.
function Layer:kind(def)
  local digest = host.digest(def)
  if not self.numbers[digest] and #self.kinds < MOST_KINDS then
    self.kinds[#self.kinds + 1], self.numbers[digest] = def, #self.kinds + 1
  end
  return self.numbers[digest] and string.char(self.numbers[digest])
end

--- A tile's solid parts as the boxes of one kind of cell, if they can be. A grid has one belt for all its cells.
---@param parts scene.Part[]
function Layer:solid_kind(parts)
  local list, kind, digest = {}, nil, nil
  for i, part in ipairs(parts) do
    local left, bottom, right, top = outlines.bounds(part.outline)
    local own = traits.read(self.scene, self.node, part.role, part.owners)
    kind = { one_way = part.role == "one_way" or nil, tags = things.tags({}, own, part.tile) }
    digest = digest or host.digest(kind)
    local fits = left >= 0 and bottom >= 0 and right <= 1 and top <= 1 and host.digest(kind) == digest
    if i > MOST_BOXES or not fits or own.belt_speed or part.shape == "polyline" then return nil end
    if not outlines.is_box(part.outline) then return nil end
    list[i] = { min = { left, bottom, 0 }, max = { right, top, 1 } }
  end
  if not kind then return nil end
  kind.boxes = (parts[2] or not fills_cell(parts[1].outline)) and list or nil
  return self:kind(kind)
end

--- A grid's water fills its cell, and acts in no other way.
---@param part scene.Part
function Layer:water_kind(part)
  local is_plain = part.role == "water" and fills_cell(part.outline) and not next(part.traits)
  return is_plain and self:kind { water = true } or nil
end

--- The layer's name is the grid's alone, so that `world:find` gives that.
---@param part scene.Part
function Layer:node_for(part)
  local name = part.role == "spawn" and part.by.text or self.node.name and self.node.name .. " tile"
  return { world = self.node.world, name = name, properties = VOLUMES[part.role] and self.node.properties }
end

--- What the part's box is joined with, if it is one that can be.
---@param part scene.Part
---@return scene.Area?
function Layer:area_for(part)
  if not (VOLUMES[part.role] or part.role == "ladder") or not outlines.is_box(part.outline) then return nil end
  local digest = host.digest { part.role, part.traits, VOLUMES[part.role] and things.properties(self.node, part) }
  if not self.area_of[digest] then
    self.area_of[digest] = { part = part, boxes = {} }
    self.areas[#self.areas + 1] = self.area_of[digest]
  end
  return self.area_of[digest]
end

--- What to do wherever a number stands: the `byte` for the grid, and a list of the parts that it cannot hold.
function Layer:plan(cell)
  local node, roles, pitch = self.node, self.roles, self.node.cell
  local tile, parts, solids = tiles.find(self.scene.file, node, cell), {}, {}
  tile.is_mapped, tile.set.is_mapped = true, true
  for _, part in ipairs(tiles.parts(roles, tile, cell, tiles.role(roles, tile, nil, node.role, node.by))) do
    if part.role and part.role ~= "nocol" then
      roles:use(part.role, part.by)
      node.has_solids = node.has_solids or part.role == "solid"
      part.outline = outlines.map(part.outline, tiles.in_cell(tile, cell, pitch))
      part.traits = part.role == "spawn" and {} or traits.read(self.scene, node, part.role, self.owners, part.owners)
      parts[#parts + 1], solids[#solids + 1] = part, SOLID[part.role] and part or nil
    end
  end
  local byte = self:solid_kind(solids)
  self.has_colliders = self.has_colliders or byte ~= nil
  local plan = { byte = byte or #parts == 1 and self:water_kind(parts[1]) or "\0" }
  for _, part in ipairs((byte or plan.byte == "\0") and parts or {}) do
    if not (byte and SOLID[part.role]) then
      part.outline = outlines.map(part.outline, function(x, y) return x * pitch[1], y * pitch[2] end)
      plan[#plan + 1] = { part = part, node = self:node_for(part), area = self:area_for(part) }
    end
  end
  return plan
end

function Layer:add_extras(plan, column, row)
  local x, y = column * self.node.cell[1], -(row + 1) * self.node.cell[2]
  for _, extra in ipairs(plan) do
    host.refresh()
    if extra.area then
      local left, bottom, right, top = outlines.bounds(extra.part.outline)
      table.insert(extra.area.boxes, { left + x, bottom + y, right + x, top + y })
    else
      things.add(self.scene, extra.node, extra.part, x, y)
    end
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
      if plan[1] then self:add_extras(plan, chunk.column + x - 1, chunk.row + y - 1) end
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
  local own = self.has_colliders and traits.read(self.scene, self.node, "solid", self.owners) or {}
  local def = things.collider(self.scene, self.node, own)
  def.position = { chunk.column * pitch[1], -(chunk.row + last) * pitch[2], -outlines.DEPTH / 2 }
  def.cell, def.count = { pitch[1], pitch[2], outlines.DEPTH }, { chunk.columns, #upward, 1 }
  def.kinds, def.cells = self.kinds, table.concat(upward)
  self.scene:add("grid", self.node, def)
end

--- Ladders are joined only into columns.
---@param area scene.Area
function Layer:add_area(area)
  local part, node = area.part, self:node_for(area.part)
  local rows = part.role == "ladder" and area.boxes or boxes.joined(area.boxes, boxes.ACROSS)
  for _, box in ipairs(boxes.joined(rows, boxes.UP)) do
    part.outline, part.shape = outlines.rectangle(table.unpack(box)), nil
    things.add(self.scene, node, part, 0, 0)
  end
end

---@param scene scene.Scene
---@param roles scene.Roles
return function(scene, roles, node)
  local layer = setmetatable({
    scene = scene, roles = roles, node = scene:prepare(node), owners = traits.owners(scene, node), kinds = {},
    numbers = {}, areas = {}, area_of = {},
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
  for _, area in ipairs(layer.areas) do layer:add_area(area) end
end
