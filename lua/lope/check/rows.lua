-- A chooser's rows as terms of logic. Each column's values are numbered so that a range of them is a range of numbers.
local logic = require "lope.check.logic"
local tags = require "lope.check.tags"

local rows = {}

local TRUE, FALSE = logic.TRUE, logic.FALSE
local NEGATIVE = { -math.huge, -1 }

--- The probe measures to the millimetre.
rows.STEPS_A_METRE = 1000
local ROUNDING = 1e-6

--- The numbers from here up stand for strings, booleans, and whatever no row names.
local FIRST_WORD = 1 << 50

--- What the core never asks.
local LAWS = {
  ledge = {
    { "front_ledge", FALSE }, { "airborne", TRUE, "swimming", TRUE }, { "speed", NEGATIVE }, { "depth", NEGATIVE },
    { "distance", NEGATIVE }, { "headroom", NEGATIVE },
  },
  animation = { { "speed", NEGATIVE } },
}

---@class lope.Column
---@field bounds number[] The numbers that rows name, rising. The nth is numbered 2n, and 0 is among them.
---@field place table<any, integer> The number of each value.
---@field words integer
---@field zero integer
---@field is_boolean boolean
---@field is_number boolean The core always gives it a number.

---@class lope.Rows
---@field pack lope.Pack
---@field declaration lope.Declaration
---@field use? "ledge"|"animation" What the core runs it for.
---@field columns table<string, lope.Column>
---@field terms lope.Term[][] Of each row. A term's `row` is the innermost, and its `owner` the chooser's own.
---@field all lope.Term[] Those of every row.
---@field laws lope.Term[]

local function gather_columns(self, name, seen)
  seen[name] = true
  for _, row in ipairs(self.pack.declared.chooser[name].values.rows) do
    for _, cell in ipairs(row.cells) do
      local column = self.columns[cell.column] or { bounds = {}, place = {}, words = 0, is_boolean = true }
      self.columns[cell.column] = cell.kind ~= "tags" and column or nil
      for _, value in ipairs(cell.values or { cell.low, cell.high }) do
        column.is_boolean = column.is_boolean and type(value) == "boolean"
        if type(value) ~= "number" then
          column.words = column.words + 1
          column.place[value] = column.place[value] or FIRST_WORD + column.words
        elseif not column.place[value] then
          column.place[value], column.bounds[#column.bounds + 1] = 0, value
        end
      end
    end
    if row.chooser and not seen[row.chooser] then gather_columns(self, row.chooser, seen) end
  end
end

local function number_columns(self)
  for name, column in pairs(self.columns) do
    column.is_number = self.use and column.words == 0 and (self.use == "ledge" or name == "speed") or false
    if not column.place[0] then table.insert(column.bounds, 0) end
    table.sort(column.bounds)
    for index, bound in ipairs(column.bounds) do
      if bound == 0 then column.zero = index end
    end
    for index, bound in ipairs(column.bounds) do column.place[bound] = 2 * (index - column.zero) end
  end
end

local function range_of(self, column, low, high)
  if self.use == "ledge" then
    local scale = rows.STEPS_A_METRE
    return -((ROUNDING - low * scale) // 1), (high * scale + ROUNDING) // 1
  end
  return column.place[low], column.place[high]
end

local function cell_set(self, cell)
  local column = self.columns[cell.column]
  if cell.kind == "range" then
    local low, high = range_of(self, column, cell.low, cell.high)
    if cell.low == -math.huge then low = -math.huge end
    if cell.high == math.huge then high = column.is_number and math.huge or FIRST_WORD - 1 end
    return low <= high and { low, high } or {}
  end
  local rest = { -math.huge, math.huge }
  for _, value in ipairs(cell.values) do
    local set = { column.place[value], column.place[value] }
    if column.is_boolean then set = value and TRUE or FALSE end
    if type(value) == "number" then
      set = cell_set(self, { column = cell.column, kind = "range", low = value, high = value })
    end
    rest = logic.intersect(rest, logic.complement(set))
  end
  return logic.complement(rest)
end

local function row_terms(self, row)
  local terms, common = { {} }, {}
  for _, cell in ipairs(row.cells) do
    if cell.kind == "tags" then
      terms = tags.terms(cell)
    else
      common = logic.join(common, { cell.column, cell_set(self, cell) })
    end
  end
  local inner = { { row = row } }
  if row.chooser then
    inner = {}
    for _, nested in ipairs(self.pack.declared.chooser[row.chooser].values.rows) do
      inner = logic.join(inner, row_terms(self, nested))
    end
  end
  local all = {}
  for _, term in ipairs(terms) do
    for _, below in ipairs(inner) do
      local whole = logic.join(common, term, below)
      whole.owner, whole.row, whole.action = row, below.row, below.action
      for _, output in ipairs(row.outputs) do
        if output.name == "action" then whole.action = whole.action or output.value end
      end
      all[#all + 1] = whole
    end
  end
  return all
end

---@param pack lope.Pack
---@param declaration lope.Declaration
---@param use? "ledge"|"animation"
---@return lope.Rows
function rows.read(pack, declaration, use)
  local self = { pack = pack, declaration = declaration, use = use, columns = {}, terms = {}, all = {} }
  gather_columns(self, declaration.name, {})
  number_columns(self)
  for index, row in ipairs(declaration.values.rows) do
    self.terms[index] = row_terms(self, row)
    table.move(self.terms[index], 1, #self.terms[index], #self.all + 1, self.all)
  end
  self.laws = logic.join(LAWS[use] or {}, tags.laws(self.all))
  return self
end

--- The number that a row's bound stands for.
---@param self lope.Rows
function rows.value(self, name, place)
  if self.use == "ledge" then return place / rows.STEPS_A_METRE end
  return self.columns[name].bounds[place // 2 + self.columns[name].zero]
end

--- All that a term asks of a column.
---@return lope.Set?
function rows.set_of(term, name)
  local set
  for index = 1, #term, 2 do
    if term[index] == name then set = set and logic.intersect(set, term[index + 1]) or term[index + 1] end
  end
  return set
end

--- The term without what it asks of a column.
---@return lope.Term
function rows.without(term, name)
  local rest = { owner = term.owner, row = term.row, action = term.action }
  for index = 1, #term, 2 do
    if term[index] ~= name then table.move(term, index, index + 1, #rest + 1, rest) end
  end
  return rest
end

return rows
