-- Choosers: checks their rows, merges them by name, and puts them in the form that C reads.
local field = require "lope.field"
local native = require "lope.native"
local schema = require "lope.schema"

local fail, wrong, under, each, sorted_keys = field.fail, field.wrong, field.under, field.each, native.sorted_keys

local MAX_NESTING, MAX_OUTPUTS, MAX_ROWS = 8, 32, 1024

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
      local _, problem = wrong("a number, or nil for an open end", bound)
      return under(problem, index)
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
  local _, problem = field.name:check(column)
  if problem then return nil, problem end
  if field.is_plain(given) and next(given) == nil then return false end
  if column == "tags" then return check_tags(given) end
  local values = field.made[given] and field.made[given].values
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
  if problem then return under(problem, column) end
  return cell
end

local when = {
  lua = "table<string, lope.Cell>",
  check = function(_, given) return each("a table of column = value", given, check_column) end,
}

--- The keys of a row that are not outputs.
chooser.row = field.record("lope.Row", {
  { "name", field.string, "Rows merge by it.", required = true, always = true },
  { "when", when, "The columns that must all match.", always = true },
  { "chooser", field.name, "A further chooser that must match too. Its outputs are laid over the row's." },
  { "remove", field.boolean, "Takes away the row of this name." },
})

local function check_output(key, value)
  local _, problem = field.name:check(key)
  if problem then return nil, problem end
  if native.is_vector(value) then return field.vector:check(value) end
  if type(value) ~= "table" and type(value) ~= "function" then return check_value(nil, value) end
  local meant = native.nearest(key, sorted_keys(chooser.row.by_name))
  return wrong("a number, a boolean, a string or a vector", value, meant and (' (did you mean "%s"?)'):format(meant))
end

local function check_row_key(is_fallback, key, value)
  local entry = chooser.row.by_name[key]
  if entry and is_fallback and key ~= "chooser" then return fail("must not be given in a fallback", key) end
  if entry and not (value or entry.always) then return false end
  local copy, problem
  if entry then copy, problem = entry[2]:check(value) else copy, problem = check_output(key, value) end
  if problem then return under(problem, key) end
  return copy
end

local function check_row(given, is_fallback)
  local row, problem = each(is_fallback and "a table of outputs" or "a row", given, check_row_key, is_fallback)
  if row and not is_fallback and not row.name then return fail 'must have a name, as in { name = "Low", ... }' end
  return row, problem
end

local names = field.list(field.name)
local any_list = field.list { lua = "any", check = function(_, value) return value end }

local fallback = { lua = "table<string, lope.Output>", check = function(_, given) return check_row(given, true) end }

--- The keys of a chooser that are not rows.
chooser.settings = field.record("lope.Chooser", {
  { "fallback", fallback, 'The outputs when no row matches. Its row name is "fallback".' },
  { "columns", names, "The columns that rows may test, so that a misspelt one is refused." },
  { "outputs", names, "The outputs that rows may give, likewise." },
})

-- A chooser's lists are replaced whole, so "..." would stand for nothing in them.
chooser.settings.never_merges, schema.condition.never_merges = true, true

--- Gives the settings, with the rows in `order` and by name in `row`.
function chooser.check(_, given)
  if not field.is_plain(given) then return wrong("a list of rows", given) end
  local rows, rest = {}, {}
  for key, value in next, given do (type(key) == "string" and rest or rows)[key] = value end
  local values, problem = chooser.settings:check(rest)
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
      if type(name) ~= "string" then return under(problem, index) end
      return under(problem, "row", name)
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
      return fail(native.unknown("row", name, sorted_keys(rows)), "row", name)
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

--- Takes what `field.fail` returns.
local function refuse(declaration, row, _, problem)
  if row.is_fallback then under(problem, "fallback") else under(problem, "row", row.name) end
  require("lope.explain").refuse_merged(declaration, problem)
end

--- In the order that they are tried, without those that nest a chooser that was removed.
local function list_rows(given, known)
  local rows = {}
  local function add(row, name)
    row.name = name
    if known.chooser[row.chooser] or not known.removed.chooser[row.chooser] then rows[#rows + 1] = row end
  end
  for _, name in ipairs(given.order) do add(given.row[name], name) end
  if given.fallback then
    given.fallback.is_fallback = true
    add(given.fallback, "fallback")
  end
  return rows
end

--- Follows the nested choosers. Gives the most tables, and the most outputs, on any path from this one down.
local function measure(pack, name, sizes, depth)
  if sizes[name] then return sizes[name] end
  local declaration, size = pack.declared.chooser[name], { tables = 1, outputs = 0 }
  sizes[name] = false
  for _, row in ipairs(declaration.given.rows) do
    local nested, below = row.chooser, { tables = 0, outputs = 0 }
    if nested and not pack.known.chooser[nested] then
      refuse(declaration, row, fail(native.unknown("chooser", nested, pack.names.chooser), "chooser"))
    elseif sizes[nested] == false then
      refuse(declaration, row, fail(("must not lead back to this chooser, as %q does"):format(nested), "chooser"))
    elseif nested then
      below = depth < MAX_NESTING and measure(pack, nested, sizes, depth + 1) or { tables = MAX_NESTING }
    end
    if below.tables >= MAX_NESTING then
      refuse(declaration, row, fail(("must nest at most %d deep"):format(MAX_NESTING), "chooser"))
    end
    local outputs = #sorted_keys(row.outputs) + below.outputs
    if outputs > MAX_OUTPUTS then
      refuse(declaration, row, fail(("must have at most %d outputs, with those that it nests"):format(MAX_OUTPUTS)))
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
    if row.chooser then inform(pack, row.chooser, source, knowledge) end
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

---@param kind lope.Type Of a column that the core fills.
local function check_against(kind, cell, known)
  if cell.kind == "range" and kind.lua ~= "number" then return fail("must be a " .. kind.lua .. ", not a range") end
  for _, value in ipairs(cell.values or {}) do
    local _, problem = kind:check(value)
    if not problem and kind.resolve then _, problem = kind:resolve(value, known) end
    -- An input that is missing equals false.
    if problem and (value or kind.lua == "number") then return nil, problem end
  end
end

local function resolve_cell(column, cell, columns, known)
  if cell.kind == "tags" then return resolve_tags(cell, known) end
  local entry = columns and columns[column]
  if columns and not entry then
    local _, problem = field.unknown("column", column, add_names({ tags = true }, columns))
    problem.names_key = true
    return nil, problem
  end
  if type(entry) == "table" then
    local _, problem = check_against(entry[2], cell, known)
    if problem then return nil, problem end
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
    if not cell then return under(problem, "when", column) end
    cells[index], cell.column = cell, column
  end
  for index, name in ipairs(sorted_keys(row.outputs)) do
    local value, problem = resolve_output(name, row.outputs[name], knowledge)
    if problem then return under(problem, name) end
    outputs[index] = { name = name, value = value }
  end
  return { name = row.name, cells = cells, outputs = outputs, chooser = row.chooser }
end

--- The first row through which the chooser can match without giving the output.
local function row_without(pack, name, output, cleared)
  if cleared[name] then return nil end
  cleared[name] = true
  for _, row in ipairs(pack.declared.chooser[name].given.rows) do
    local lacks = not row.outputs[output]
    if lacks and (not row.chooser or row_without(pack, row.chooser, output, cleared)) then return row end
  end
end

local function inform_of_use(pack, name, use, knowledge)
  inform(pack, name, { columns = use.columns.by_name, outputs = use.outputs.by_name }, knowledge)
  for _, output in ipairs(use.needs) do
    local row = row_without(pack, name, output, {})
    if row then
      refuse(pack.declared.chooser[name], row, fail(("must have the output %q"):format(output)))
    end
  end
end

--- Sets each chooser's values to `{ rows }`, where a row is `{ name, cells, outputs, chooser }`.
---@param pack lope.Pack
function chooser.finish(pack)
  local declared, knowledge, sizes = pack.declared.chooser, {}, {}
  for _, declaration in next, declared do declaration.given.rows = list_rows(declaration.given, pack.known) end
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
      if problem then require("lope.explain").go_on(refuse, declared[name], row, nil, problem) end
      rows[#rows + 1] = resolved
    end
    declared[name].values = { rows = rows }
  end
end

return chooser
