-- Finds the rows of a chooser that can never be chosen, and the holes between its rows.
local logic = require "lope.check.logic"
local map = require "lope.check.map"
local native = require "lope.native"
local report = require "lope.check.report"
local rows = require "lope.check.rows"
local tags = require "lope.check.tags"

local function row_path(self, row, ...)
  local is_fallback = self.declaration.given.fallback and row == self.declaration.values.rows[#self.terms]
  return { self.declaration, is_fallback and { "fallback" } or { "row", row.name, ... } }, is_fallback
end

-- ---- Hidden rows ----------------------------------------------------------------------------------------------------

local function why_never(row)
  for _, cell in ipairs(row.cells) do
    if cell.kind == "tags" and not tags.can_hold(cell) then return (tags.clash(cell)) end
  end
  if row.chooser then return ('no row of "%s" can match together with it'):format(row.chooser) end
  return "the core never gives its columns these values together"
end

local function check_row(self, index, earlier_count)
  local row, wanted = self.declaration.values.rows[index], self.terms[index]
  local earlier = table.move(self.all, 1, earlier_count, 1, {})
  if logic.solve(wanted, logic.join(earlier, self.laws)) then return end
  local suspect, is_fallback = row_path(self, row)
  local title = ('chooser "%s": %s'):format(self.declaration.name,
    is_fallback and "fallback" or 'row "' .. row.name .. '"')
  if not logic.solve(wanted, self.laws) then
    return report.fault("row", report.spot { suspect }, "%s can never match: %s", title, why_never(row))
  end
  local names, suspects = {}, { suspect }
  for at, culprit in ipairs(logic.culprits(wanted, earlier, self.laws)) do
    names[at], suspects[at + 1] = culprit.name, row_path(self, culprit)
  end
  -- A fallback under rows that share all inputs between them is only careful.
  if is_fallback and names[2] then return end
  report.fault("row", report.spot(suspects), "%s is hidden by the earlier %s %s, which %s all that it does; %s", title,
    names[2] and "rows" or "row", report.list(names), names[2] and "together match" or "matches",
    is_fallback and "leave it out" or "move it up, or remove it")
end

-- ---- Holes ----------------------------------------------------------------------------------------------------------

--- The terms that ask for a range of the column, by where it starts.
local function ranges_in(terms, name)
  local ranges = {}
  for index, term in ipairs(terms) do
    local set = rows.set_of(term, name)
    if set and #set == 2 and set[1] < set[2] then
      ranges[#ranges + 1] = { low = set[1], high = set[2], rest = rows.without(term, name), index = index }
    end
  end
  table.sort(ranges, function(a, b) return a.low < b.low or a.low == b.low and a.index < b.index end)
  return ranges
end

--- A hole lies just above a row's range, with all else equal, when nothing matches there but something does higher up.
local function find_hole_above(self, name, lower, ranges, excluded, noted)
  local just_above = logic.join(lower.rest, { name, { lower.high + 1, lower.high + 1 } })
  if not logic.solve({ just_above }, excluded) then return end
  for _, upper in ipairs(ranges) do
    if upper.low > lower.high + 1 and logic.solve({ logic.join(just_above, upper.rest) }, excluded) then
      local hole = ("%s between %.6g and %.6g"):format(name, rows.value(self, name, lower.high),
        rows.value(self, name, upper.low))
      if noted[hole] then return end
      noted[hole] = true
      local spot = report.spot { row_path(self, lower.rest.owner, "when", name), (row_path(self, upper.rest.owner)) }
      return report.note("hole", spot, 'chooser "%s": no row matches %s, above "%s" and below "%s"',
        self.declaration.name, hole, lower.rest.row.name, upper.rest.row.name)
    end
  end
end

local function check_holes(self, terms)
  local excluded, noted = logic.join(terms, self.laws), {}
  for _, name in ipairs(native.sorted_keys(self.columns)) do
    local ranges = self.columns[name].is_boolean and {} or ranges_in(terms, name)
    for _, lower in ipairs(ranges) do
      if lower.high < ranges[#ranges].low then
        report.job(self.declaration, function() find_hole_above(self, name, lower, ranges, excluded, noted) end)
      end
    end
  end
end

-- ---- Every chooser --------------------------------------------------------------------------------------------------

local function spread_use(pack, name, use, uses)
  if uses[name] then return end
  uses[name] = use
  for _, row in ipairs(pack.declared.chooser[name].values.rows) do
    if row.chooser then spread_use(pack, row.chooser, use, uses) end
  end
end

local function check_chooser(self, traversal, is_nested, with_maps)
  local earlier_count = 0
  for index, terms in ipairs(self.terms) do
    local count = earlier_count
    report.job(self.declaration, function() check_row(self, index, count) end)
    earlier_count = earlier_count + #terms
  end
  if traversal then
    local terms = map.for_plain_obstacles(self, traversal)
    check_holes(self, terms)
    if with_maps then map.draw(self, terms, traversal) end
  elseif not is_nested then -- what a nested one leaves goes on to the rows after it
    check_holes(self, self.all)
  end
end

---@param pack lope.Pack
---@param with_maps boolean
return function(pack, with_maps)
  local uses, traversals, nested = {}, {}, {}
  for _, name in ipairs(pack.names.state) do
    local motion = pack.declared.state[name].values.motion
    if type(motion) == "table" and motion.motion == "traversal" then
      traversals[motion.settings.chooser] = motion.settings
      spread_use(pack, motion.settings.chooser, "ledge", uses)
    end
  end
  if pack.declared.chooser.animation then spread_use(pack, "animation", "animation", uses) end
  for _, declaration in next, pack.declared.chooser do
    for _, row in ipairs(declaration.values.rows) do nested[row.chooser or false] = true end
  end
  for _, name in ipairs(pack.names.chooser) do
    local declaration = pack.declared.chooser[name]
    report.job(declaration, function()
      check_chooser(rows.read(pack, declaration, uses[name]), traversals[name], nested[name], with_maps)
    end)
  end
end
