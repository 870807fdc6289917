-- Writes measurements as a table for people, or as JSON.
local figures = require "commands.measure.figures"
local json = require "commands.terminal.json"

local report = {}

local SAME = 0.005 -- half of the last digit shown

--- The gait to compare with: the one of the same name or, for the plain gait, the other's plain gait.
---@param other measure.Sheet?
---@param gait measure.Gait
---@param index integer
---@return measure.Gait?
local function counterpart(other, gait, index)
  for _, candidate in ipairs(other and other.gaits or {}) do
    if candidate.name == gait.name then return candidate end
  end
  return other and index == 1 and other.gaits[1] or nil
end

--- A figure of a gait, in the sheet's unit.
---@param sheet measure.Sheet
---@param gait measure.Gait?
---@param figure measure.Figure
---@return number?
local function value_of(sheet, gait, figure)
  local value = gait and gait[figure.key]
  return value and figure.unit:find "^m" and value * sheet.unit.per_metre or value
end

--- A main figure always has a row, so that its absence shows. A variant has one where it says something new.
---@param sheet measure.Sheet
---@param figure measure.Figure
local function has_row(sheet, figure)
  for _, gait in ipairs(figure.under and sheet.gaits or {}) do
    local value, main = gait[figure.key], gait[figure.under]
    if value and (not figure.key:find "height" or not main or math.abs(value - main) >= SAME) then return true end
  end
  return not figure.under
end

local function width_of(text) return utf8.len(text) or #text end

--- Lines up rows of cells: the first two to the left, and the rest to the right.
---@param rows string[][]
local function lay_out(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do widths[i] = math.max(widths[i] or 0, width_of(cell)) end
  end
  for n, row in ipairs(rows) do
    local line = ""
    for i, cell in ipairs(row) do
      local padding = (" "):rep(widths[i] - width_of(cell))
      if i <= 2 then
        line = line .. cell .. padding .. " "
      elseif widths[i] > 0 then -- a value, and then its change
        line = line .. (i % 2 == 1 and "   " .. padding .. cell or " " .. cell .. padding)
      end
    end
    lines[n] = line:gsub(" +$", "")
  end
  return table.concat(lines, "\n")
end

--- A figure's two cells: its value, and its change if that shows.
---@param figure measure.Figure
---@param value number?
---@param old number?
---@param unit cli.Unit
local function cells(figure, value, old, unit)
  if not value then return "-", "" end
  local format = "." .. (figure.digits or figure.unit:find "^m" and unit.digits or 2) .. "f"
  local change = ("(%+" .. format .. ")"):format(value - (old or value))
  return ("%" .. format):format(value), change:find "[1-9]" and change or ""
end

---@param sheet measure.Sheet
---@param other measure.Sheet?
local function table_of(sheet, other)
  local rows = { { "", "" }, { "", "" } }
  local function append(row, ...) table.move({ ... }, 1, 2, #row + 1, row) end
  for _, gait in ipairs(sheet.gaits) do
    append(rows[1], gait.name, "")
    append(rows[2], gait.setup.label ~= "" and "[" .. gait.setup.label .. "]" or "", "")
  end
  for n, figure in ipairs(figures) do
    if figure.opens and n > 1 then rows[#rows + 1] = {} end
    local row = { (figure.under and "  " or "") .. figure.label, (figure.unit:gsub("^m", sheet.unit.name)) }
    for i, gait in ipairs(sheet.gaits) do
      local old = value_of(sheet, counterpart(other, gait, i), figure)
      append(row, cells(figure, value_of(sheet, gait, figure), old, sheet.unit))
    end
    if has_row(sheet, figure) then rows[#rows + 1] = row end
  end
  local title = ("%s at %d Hz"):format(sheet.pack, sheet.tick_rate)
  if other then title = ("%s, with the change from %s"):format(title, other.pack) end
  local note = sheet.passing[1] and "\n\nGaits that hold only in passing: " .. table.concat(sheet.passing, ", ")
  return title .. "\n\n" .. lay_out(rows) .. (note or "")
end

---@param sheet measure.Sheet
---@param other measure.Sheet?
---@return string
function report.text(sheet, other) return table_of(sheet, other) .. (other and "\n\n" .. table_of(other) or "") end

---@param sheet measure.Sheet
---@param other measure.Sheet?
---@param indent string?
---@return string
function report.json(sheet, other, indent)
  indent = indent or ""
  local gaits, passing = {}, {}
  for i, gait in ipairs(sheet.gaits) do
    local fields = { '"name": ' .. json.quoted(gait.name), '"reached_by": ' .. json.quoted(gait.setup.label) }
    for _, figure in ipairs(figures) do
      local value = value_of(sheet, gait, figure)
      fields[#fields + 1] = ('"%s": %s'):format(figure.key, value and ("%.6g"):format(value) or "null")
    end
    gaits[i] = json.enclosed("{", fields, "}", indent .. "    ")
  end
  for i, name in ipairs(sheet.passing) do passing[i] = json.quoted(name) end
  return json.enclosed("{", {
    '"pack": ' .. json.quoted(sheet.pack),
    '"tick_rate": ' .. sheet.tick_rate,
    '"unit": ' .. json.quoted(sheet.unit.name),
    '"gaits": ' .. json.enclosed("[", gaits, "]", indent .. "  "),
    '"passing_gaits": [' .. table.concat(passing, ", ") .. "]",
    other and '"against": ' .. report.json(other, nil, indent .. "  "),
  }, "}", indent)
end

return report
