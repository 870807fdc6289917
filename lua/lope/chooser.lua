-- Choosers: checks their rows, merges them by name, and puts them in the form that C reads.
local field = require "lope.field"
local native = require "lope.native"
local schema = require "lope.schema"

local fail, wrong, under, each, sorted_keys = field.fail, field.wrong, field.under, field.each, native.sorted_keys

local MAX_NESTING, MAX_OUTPUTS, MAX_ROWS = 8, 32, 1024
local ROW_KEYS = { "chooser", "name", "remove", "when" }

local chooser = {}

-- ---- Checking a declaration -----------------------------------------------------------------------------------------

local function check_value(_, value)
  if type(value) == "number" then return field.any_number:check(value) end
  if type(value) == "string" then return field.string:check(value) end
  if type(value) == "boolean" then return value end
  return wrong("a number, a string or a boolean", value)
end

local value_list = field.list { lua = "any", check = check_value }

chooser.values = {
  check = function(_, given)
    if field.is_plain(given) and next(given) == nil then return fail "must have at least one value" end
    return value_list:check(given)
  end,
}

local function check_range(given)
  for key in next, given do
    if key ~= 1 and key ~= 2 then
      return fail "must be a range { low, high }; for a set of numbers write rules.one_of { ... }"
    end
  end
  for index = 1, 2 do
    local bound = given[index]
    if bound ~= nil and (type(bound) ~= "number" or bound ~= bound) then
      return under(index, select(2, wrong("a number, or nil for an open end", bound)))
    end
  end
  local low, high = given[1] or -math.huge, given[2] or math.huge
  if low > high then return fail(("must go from low to high, not from %g to %g"):format(low, high)) end
  return { kind = "range", low = low, high = high }
end

local function check_tags(given)
  if type(given) == "string" then given = { given } end
  local is_list = not field.is_plain(given) or given[1] ~= nil
  local tags, problem = (is_list and field.tags or schema.condition):check(given)
  if problem then return nil, problem end
  return { kind = "tags", tags = tags, is_list = is_list }
end

--- A cell, or false for `{}`, which takes the column out of the row.
local function check_cell(column, given)
  if field.is_plain(given) and next(given) == nil then return false end
  if column == "tags" then return check_tags(given) end
  local values, problem = field.made[given] and field.made[given].values, nil
  if field.is_plain(given) then
    if type(given[1]) ~= "string" and type(given[1]) ~= "boolean" then return check_range(given) end
    values, problem = value_list:check(given)
  elseif not values then
    local value
    value, problem = check_value(nil, given)
    values = { value }
  end
  if problem then return nil, problem end
  return { kind = "one_of", values = values }
end

local function check_column(_, column, given)
  local cell, problem = check_cell(column, given)
  if problem then return under(column, problem) end
  return cell
end

local function check_output(key, value)
  if native.is_vector(value) then return field.vector:check(value) end
  if type(value) ~= "table" and type(value) ~= "function" then return check_value(nil, value) end
  local meant = native.nearest(key, ROW_KEYS)
  return wrong("a number, a boolean, a string or a vector", value, meant and (' (did you mean "%s"?)'):format(meant))
end

local function check_row_key(is_fallback, key, value)
  local copy, problem
  if is_fallback and (key == "when" or key == "remove" or key == "name") then
    copy, problem = fail "must not be given in a fallback"
  elseif key == "when" then
    copy, problem = each("a table of column = value", value, check_column)
  elseif key == "name" or key == "chooser" then
    copy, problem = false, nil
    if value or key == "name" then copy, problem = (key == "name" and field.string or field.name):check(value) end
  elseif key == "remove" then
    copy, problem = field.boolean:check(value)
  else
    copy, problem = check_output(key, value)
  end
  if problem then return under(key, problem) end
  return copy
end

local function check_row(given, is_fallback)
  local row, problem = each(is_fallback and "a table of outputs" or "a row", given, check_row_key, is_fallback)
  if row and not is_fallback and not row.name then return fail 'must have a name, as in { name = "Low", ... }' end
  return row, problem
end

local names = field.list(field.name)
local any_list = field.list { lua = "any", check = function(_, value) return value end }

local settings = field.record("", {
  { "columns", names },
  { "outputs", names },
  { "fallback", { check = function(_, given) return check_row(given, true) end } },
})

--- Gives the settings, with the rows in `order` and by name in `row`.
function chooser.check(_, given)
  if not field.is_plain(given) then return wrong("a list of rows", given) end
  local rows, rest = {}, {}
  for key, value in next, given do (type(key) == "string" and rest or rows)[key] = value end
  local values, problem = settings:check(rest)
  if problem then return nil, problem end
  _, problem = any_list:check(rows)
  if problem then return nil, problem end
  values.order, values.row = {}, {}
  for index = 1, #rows do
    local row
    row, problem = check_row(rows[index], false)
    if row and values.row[row.name] then return fail(("has the name of an earlier row, %q"):format(row.name), index) end
    if not row then
      local name = field.is_plain(rows[index]) and rows[index].name
      if type(name) ~= "string" then return under(index, problem) end
      return under("row", select(2, under(name, problem)))
    end
    values.order[index], values.row[row.name] = row.name, row
  end
  return values
end

-- ---- Merging --------------------------------------------------------------------------------------------------------

local function merge_row(old, new)
  local row = old or { when = {}, outputs = {} }
  for key, value in next, new do
    if key == "when" then
      for column, cell in next, value do row.when[column] = cell or nil end
    elseif key == "chooser" then
      row.chooser = value or nil
    elseif key ~= "name" and key ~= "remove" then
      row.outputs[key] = value
    end
  end
  return row
end

--- Lays a checked declaration over `merged`.
function chooser.merge(merged, new)
  local rows, order = merged.row or {}, {}
  for _, name in ipairs(new.order) do
    local removes = new.row[name].remove
    if removes and not rows[name] then
      return under("row", select(2, under(name, select(2, field.unknown("row", name, rows)))))
    end
    if not rows[name] then order[#order + 1] = name end
    rows[name] = not removes and merge_row(rows[name], new.row[name]) or nil
  end
  for _, name in ipairs(merged.order or {}) do order[#order + 1] = rows[name] and name or nil end
  if #order > MAX_ROWS then return fail(("must have at most %d rows, not %d"):format(MAX_ROWS, #order)) end
  merged.row, merged.order = rows, order
  if new.fallback ~= nil then merged.fallback = new.fallback and merge_row(merged.fallback, new.fallback) or nil end
  for _, key in ipairs { "columns", "outputs" } do
    if new[key] ~= nil then merged[key] = new[key] and merged[key] or new[key] and {} or nil end
    for _, name in ipairs(new[key] or {}) do merged[key][name] = true end
  end
end

-- ---- Resolving ------------------------------------------------------------------------------------------------------

local function refuse(declaration, row, problem)
  if row.is_fallback then under("fallback", problem) else under("row", select(2, under(row.name, problem))) end
  require("lope.explain").refuse_merged(declaration, problem)
end

local function list_rows(values)
  local rows = {}
  for index, name in ipairs(values.order) do
    rows[index] = values.row[name]
    rows[index].name = name
  end
  if values.fallback then
    rows[#rows + 1] = values.fallback
    values.fallback.name, values.fallback.is_fallback = "fallback", true
  end
  return rows
end

--- Follows the nested choosers. Gives the most tables, and the most outputs, on any path from this one down.
local function measure(pack, name, sizes, depth)
  if sizes[name] then return sizes[name] end
  local declaration, size = pack.declared.chooser[name], { tables = 1, outputs = 0 }
  sizes[name] = false
  for _, row in ipairs(declaration.given.rows) do
    local below = { tables = 0, outputs = 0 }
    if row.chooser and pack.known.removed.chooser[row.chooser] and not pack.known.chooser[row.chooser] then
      row.gone = true
    elseif row.chooser then
      local problem
      if not pack.known.chooser[row.chooser] then
        problem = select(2, field.unknown("chooser", row.chooser, pack.known.chooser))
      elseif sizes[row.chooser] == false then
        problem = select(2, fail(("must not lead back to this chooser, as %q does"):format(row.chooser)))
      else
        below = depth < MAX_NESTING and measure(pack, row.chooser, sizes, depth + 1) or { tables = MAX_NESTING }
        if below.tables >= MAX_NESTING then
          problem = select(2, fail(("must nest at most %d deep"):format(MAX_NESTING)))
        end
      end
      if problem then refuse(declaration, row, select(2, under("chooser", problem))) end
    end
    local outputs = #sorted_keys(row.outputs) + below.outputs
    if outputs > MAX_OUTPUTS then
      refuse(declaration, row, select(2, fail(("must have at most %d outputs in all"):format(MAX_OUTPUTS))))
    end
    size.tables, size.outputs = math.max(size.tables, below.tables + 1), math.max(size.outputs, outputs)
  end
  sizes[name] = size
  return size
end

local function add_names(set, more)
  for name, value in next, more or {} do
    set = set or {}
    if value ~= true or not set[name] then set[name] = value end
  end
  return set
end

--- Tells a chooser, and those that it nests, which columns and outputs `source` knows: each is true or an entry.
local function inform(pack, name, source, knowledge)
  local own = knowledge[name] or {}
  knowledge[name] = own
  if own[source] then return end
  own[source], own.closed = true, own.closed or source.closed
  own.columns, own.outputs = add_names(own.columns, source.columns), add_names(own.outputs, source.outputs)
  for _, row in ipairs(pack.declared.chooser[name].given.rows) do
    if row.chooser and not row.gone then inform(pack, row.chooser, source, knowledge) end
  end
end

local function resolve_tags(cell, known)
  local tags, problem
  if cell.is_list then
    tags, problem = field.tags:resolve(cell.tags, known)
    tags = { requires = tags }
  else
    tags, problem = schema.condition:resolve(field.overlay(schema.condition, {}, cell.tags), known)
  end
  if problem then return nil, problem end
  tags.kind = "tags"
  return tags
end

local function resolve_cell(column, cell, columns, known)
  if cell.kind == "tags" then return resolve_tags(cell, known) end
  local entry = columns and columns[column]
  if columns and not entry then
    local _, problem = field.unknown("column", column, add_names({ tags = true }, columns))
    problem.names_key = true
    return nil, problem
  end
  local kind = type(entry) == "table" and entry[2]
  if kind and cell.kind == "range" and kind.lua ~= "number" then
    return fail("must be a " .. kind.lua .. ", not a range")
  end
  for _, value in ipairs(kind and cell.values or {}) do
    local _, problem = kind:check(value)
    if not problem and kind.resolve then _, problem = kind:resolve(value, known) end
    -- An input that is missing equals false.
    if problem and (value or kind.lua == "number") then return nil, problem end
  end
  return { kind = cell.kind, low = cell.low, high = cell.high, values = cell.values }
end

local function resolve_output(name, value, knowledge)
  local entry = knowledge.outputs and knowledge.outputs[name]
  if type(entry) == "table" and value then return entry[2]:check(value) end
  if entry or not knowledge.outputs then return value end
  -- The core ignores an output that it does not know, so only what looks like a slip for one of its own is refused.
  local meant = native.nearest(name, sorted_keys(knowledge.outputs))
  if not knowledge.closed and not (meant and math.abs(#meant - #name) <= 1 and meant:sub(1, 1) == name:sub(1, 1)) then
    return value
  end
  local _, problem = field.unknown("output", name, knowledge.outputs)
  problem.cause, problem.names_key = problem.cause .. "; a new one must be listed in outputs", true
  return nil, problem
end

local function resolve_row(row, knowledge, known)
  local cells, outputs = {}, {}
  for index, column in ipairs(sorted_keys(row.when)) do
    local cell, problem = resolve_cell(column, row.when[column], knowledge.columns, known)
    if not cell then return under("when", select(2, under(column, problem))) end
    cells[index], cell.column = cell, column
  end
  for index, name in ipairs(sorted_keys(row.outputs)) do
    local value, problem = resolve_output(name, row.outputs[name], knowledge)
    if problem then return under(name, problem) end
    outputs[index] = { name = name, value = value }
  end
  return { name = row.name, cells = cells, outputs = outputs, chooser = row.chooser }
end

--- The first row through which the chooser can match without giving the output.
local function row_without(pack, name, output, cleared)
  if cleared[name] then return nil end
  cleared[name] = true
  for _, row in ipairs(pack.declared.chooser[name].given.rows) do
    local lacks = not (row.outputs[output] or row.gone)
    if lacks and (not row.chooser or row_without(pack, row.chooser, output, cleared)) then return row end
  end
end

local function inform_of_use(pack, name, use, knowledge)
  inform(pack, name, { columns = use.columns.by_name, outputs = use.outputs.by_name }, knowledge)
  for _, output in ipairs(use.needs) do
    local row = row_without(pack, name, output, {})
    if row then
      refuse(pack.declared.chooser[name], row, select(2, fail(("must have the output %q"):format(output))))
    end
  end
end

--- Sets each chooser's values to `{ rows }`, where a row is `{ name, cells, outputs, chooser }`.
---@param pack lope.Pack
function chooser.finish(pack)
  local declared, knowledge, sizes = pack.declared.chooser, {}, {}
  for _, declaration in next, declared do declaration.given.rows = list_rows(declaration.given) end
  for _, name in ipairs(pack.names.chooser) do measure(pack, name, sizes, 1) end
  for _, name in ipairs(pack.names.chooser) do
    local values = declared[name].given
    inform(pack, name, { columns = values.columns, outputs = values.outputs, closed = values.outputs }, knowledge)
    if schema.choosers[name] then inform_of_use(pack, name, schema.choosers[name], knowledge) end
    for _, use in ipairs(pack.known.chooser_uses[name] or {}) do inform_of_use(pack, name, use, knowledge) end
  end
  for _, name in ipairs(pack.names.chooser) do
    local rows = {}
    for _, row in ipairs(declared[name].given.rows) do
      local resolved, problem = resolve_row(row, knowledge[name], pack.known)
      if problem then refuse(declared[name], row, problem) end
      rows[#rows + 1] = not row.gone and resolved or nil
    end
    declared[name].values = { rows = rows }
  end
end

return chooser
