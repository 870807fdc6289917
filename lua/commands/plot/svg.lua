-- Writes SVG, in the one style that all of the tool's plots share.
local svg = {}

svg.PAPER, svg.INK, svg.FAINT_INK = "#fbfaf7", "#22303c", "#66727d"

local SERIES_COLOURS = { "#d6452f", "#e8890c", "#7b3fb5", "#1565d8", "#c72c7e", "#1b8a4b", "#8a4b1f", "#0097b2" }
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

--- Makes any bytes, a file's name for one, safe as XML text.
---@param text string
---@return string
function svg.escape(text)
  if not utf8.len(text) then text = text:gsub("[\128-\255]", "?") end
  text = text:gsub("\239\191[\190\191]", "?") -- XML has no U+FFFE or U+FFFF
  return (text:gsub("%c", " "):gsub('[&<>"]', ENTITIES))
end

--- An element. An underscore in an attribute's name stands for a hyphen; the list part holds its content, as XML.
---@param name string
---@param fields table
---@return string
function svg.element(name, fields)
  local attributes = {}
  for key, value in pairs(fields) do
    if type(key) == "string" then
      local text = type(value) == "number" and ("%.6g"):format(value) or svg.escape(value)
      attributes[#attributes + 1] = (' %s="%s"'):format(key:gsub("_", "-"), text)
    end
  end
  table.sort(attributes)
  local opening = "<" .. name .. table.concat(attributes)
  if not fields[1] then return opening .. "/>" end
  local gap = fields[2] and "\n" or ""
  return opening .. ">" .. gap .. table.concat(fields, "\n") .. gap .. "</" .. name .. ">"
end

---@param x number
---@param y number
---@param text string
---@param style table? more attributes
---@return string
function svg.text(x, y, text, style)
  local fields = { x = x, y = y, svg.escape(text) }
  for key, value in pairs(style or {}) do fields[key] = value end
  return svg.element("text", fields)
end

--- A plot's title, and the line under it.
---@param left number
---@param title string
---@param subtitle string
function svg.heading(left, title, subtitle)
  return svg.text(left, 38, title, { font_size = 20, font_weight = "bold" }) .. "\n"
    .. svg.text(left, 60, subtitle, { font_size = 13, fill = svg.FAINT_INK })
end

--- A whole file.
---@param width number
---@param height number
---@param title string
---@param elements string[]
---@return string
function svg.document(width, height, title, elements)
  return svg.element("svg", {
    xmlns = "http://www.w3.org/2000/svg", width = width, height = height, viewBox = ("0 0 %g %g"):format(width, height),
    font_family = "system-ui, 'DejaVu Sans', sans-serif", font_size = 12, fill = svg.INK,
    svg.element("title", { svg.escape(title) }),
    svg.element("rect", { width = width, height = height, fill = svg.PAPER }),
    table.concat(elements, "\n"),
  }) .. "\n"
end

--- The colour of the nth line of a plot.
---@param n integer
---@return string
function svg.series_colour(n) return SERIES_COLOURS[(n - 1) % #SERIES_COLOURS + 1] end

--- The colour at `share` (0 to 1) of the way along a list of { red, green, blue }.
---@param stops number[][]
---@param share number
---@return string
function svg.blend(stops, share)
  local place = 1 + share * (#stops - 1)
  local index = math.min(math.floor(place), #stops - 1)
  local from, to = stops[index], stops[index + 1]
  local function channel(i) return math.floor(from[i] + (to[i] - from[i]) * (place - index) + 0.5) end
  return ("#%02x%02x%02x"):format(channel(1), channel(2), channel(3))
end

--- The least of 1, 2 or 5 times a power of ten that is at least `size`, for an axis's ticks.
---@param size number above 0
---@return number
function svg.round_step(size)
  local power = 10 ^ math.floor(math.log(size, 10))
  for _, factor in ipairs { 1, 2, 5 } do
    if factor * power >= size then return factor * power end
  end
  return 10 * power
end

return svg
