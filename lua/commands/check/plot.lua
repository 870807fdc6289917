-- A picture of what a traversal's chooser does with each obstacle: one height-by-depth panel for each situation.
local svg = require "commands.plot.svg"

-- In pixels.
local PANEL_WIDTH, PANEL_HEIGHT, ACROSS, DOWN, MARGIN, HEADER, FOOTER, AXIS = 270, 270, 350, 370, 32, 96, 40, 48
local LETTER_WIDTH, LINE_HEIGHT, LEAST_LABEL_GAP = 7.4, 14, 13
local MOST_COLUMNS = 4

local COLOURS = { "#8fbcec", "#93d3a8", "#f3c77e", "#c3a9e6", "#86d3dc", "#d8b79b", "#eeb1d2", "#c9d384" }
local UNCOVERED, HOLE = "#e9e7e1", "#d6452f"

--- A row's ends are inclusive, so one that ends at 1.25 gives way at 1.251.
local function metres(value) return ("%g"):format(math.floor(value * 100 + 0.5) / 100) end

--- Groups the cells by chooser, situation and speed, each as a grid from the lowest and thinnest.
local function panels_of(cells)
  local panels, panel = {}, {}
  for _, cell in ipairs(cells) do
    if cell.low_height == 0 and cell.low_depth == 0 then
      panel = { first = cell, grid = {}, look = cell.chooser }
      panels[#panels + 1] = panel
    end
    if cell.low_depth == 0 then panel.grid[#panel.grid + 1] = {} end
    table.insert(panel.grid[#panel.grid], cell)
    panel.look = panel.look .. "\n" .. (cell.action or "")
  end
  return panels
end

--- Joins neighbouring speeds that look the same, and then the two floors of a stance.
local function merged(panels)
  local by_speed, kept, twins = {}, {}, {}
  for _, panel in ipairs(panels) do
    local last, first = by_speed[#by_speed], panel.first
    if last and last.look == panel.look and last.title == first.message then
      last.high_speed = first.high_speed
    else
      panel.title, panel.high_speed, by_speed[#by_speed + 1] = first.message, first.high_speed, panel
    end
  end
  for _, panel in ipairs(by_speed) do
    local stance = panel.title:match "^[^,]*"
    local key = table.concat({ stance, panel.first.low_speed, panel.high_speed or "", panel.look }, "\n")
    if twins[key] then twins[key].title = stance else twins[key], kept[#kept + 1] = panel, panel end
  end
  return kept
end

local function covered_toward(grid, h, d, up, right)
  repeat
    h, d = h + up, d + right
    local cell = grid[h] and grid[h][d]
    if cell and cell.action then return true end
  until not cell
  return false
end

local function is_hole(grid, h, d)
  return covered_toward(grid, h, d, 1, 0) and covered_toward(grid, h, d, -1, 0)
    or covered_toward(grid, h, d, 0, 1) and covered_toward(grid, h, d, 0, -1)
end

--- The cells as a few large rectangles, each of one action, of holes, or of nothing.
local function areas_of(grid)
  local areas, open = {}, {}
  for h, line in ipairs(grid) do
    local runs = {}
    for d, cell in ipairs(line) do
      local hole, run = not cell.action and is_hole(grid, h, d), runs[#runs]
      if not (run and run.action == cell.action and run.hole == hole) then
        run = { action = cell.action, hole = hole, left = cell.low_depth, bottom = cell.low_height }
        runs[#runs + 1] = run
      end
      run.right, run.top = cell.high_depth, cell.high_height
    end
    for _, run in ipairs(runs) do
      local key = table.concat({ run.left, run.right, run.action or "", tostring(run.hole) }, " ")
      if open[key] and open[key].top == run.bottom then
        open[key].top = run.top
      else
        open[key], areas[#areas + 1] = run, run
      end
    end
  end
  return areas
end

--- Labels the ends of the areas along one axis, leaving out those that would collide.
local function axis_labels(areas, keys, scale, gap, label)
  local values, labels, last = { 0 }, {}, -math.huge
  for _, area in ipairs(areas) do
    for _, key in ipairs(keys) do values[#values + 1] = area[key] end
  end
  table.sort(values)
  for _, value in ipairs(values) do
    if value * scale - last >= gap then
      labels[#labels + 1], last = label(value * scale, metres(value)), value * scale
    end
  end
  return table.concat(labels, "\n")
end

local function speeds(panel)
  local low, high = panel.first.low_speed, panel.high_speed
  if not high then return low == 0 and "any speed" or ("from %s m/s"):format(metres(low)) end
  return ("%s to %s m/s"):format(metres(low), metres(high))
end

local function draw_panel(panel, colour_of)
  local grid, areas = panel.grid, areas_of(panel.grid)
  local corner = grid[#grid][#grid[1]]
  local across, up = PANEL_WIDTH / corner.high_depth, PANEL_HEIGHT / corner.high_height
  local group = {
    svg.text(0, -26, panel.title, { font_size = 14, font_weight = "bold" }),
    svg.text(0, -9, ('chooser "%s", %s'):format(panel.first.chooser, speeds(panel)), { fill = svg.FAINT_INK }),
  }
  for _, area in ipairs(areas) do
    local x, y = area.left * across, PANEL_HEIGHT - area.top * up
    local width, height = (area.right - area.left) * across, (area.top - area.bottom) * up
    local name = area.action or area.hole and "hole" or nil
    group[#group + 1] = svg.element("rect", {
      x = x, y = y, width = math.max(width, 1), height = math.max(height, 1), class = area.hole and "hole" or nil,
      fill = area.action and colour_of(area.action) or area.hole and HOLE or UNCOVERED, shape_rendering = "crispEdges",
    })
    if name and height >= LINE_HEIGHT and width >= #name * LETTER_WIDTH then
      local style = { text_anchor = "middle", fill = area.hole and "white" or svg.INK }
      group[#group + 1] = svg.text(x + width / 2, y + height / 2 + 4, name, style)
    end
  end
  group[#group + 1] = svg.element("g", {
    fill = svg.FAINT_INK, font_size = 11,
    svg.element("rect", { width = PANEL_WIDTH, height = PANEL_HEIGHT, fill = "none", stroke = svg.FAINT_INK }),
    axis_labels(areas, { "bottom", "top" }, up, LEAST_LABEL_GAP, function(y, text)
      return svg.text(-6, PANEL_HEIGHT - y + 4, text, { text_anchor = "end" })
    end),
    axis_labels(areas, { "left", "right" }, across, 2 * LEAST_LABEL_GAP, function(x, text)
      return svg.text(x, PANEL_HEIGHT + 15, text, { text_anchor = "middle" })
    end),
    svg.text(PANEL_WIDTH / 2, PANEL_HEIGHT + 32, "depth (m)", { text_anchor = "middle" }),
    svg.text(-PANEL_HEIGHT / 2, -38, "height (m)", { text_anchor = "middle", transform = "rotate(-90)" }),
  })
  return group
end

local function legend(entries, y)
  local group, x = {}, MARGIN
  for _, entry in ipairs(entries) do
    group[#group + 1] = svg.element("rect", { x = x, y = y - 11, width = 14, height = 14, fill = entry[2] })
    group[#group + 1] = svg.text(x + 20, y, entry[1])
    x = x + 40 + #entry[1] * LETTER_WIDTH
  end
  return svg.element("g", group), x
end

---@param cells lope.Finding[] as `lope.check_rules` gives them
---@param pack string
---@return string svg
return function(cells, pack)
  local panels, entries, colours = merged(panels_of(cells)), {}, {}
  local function colour_of(action)
    if not colours[action] then
      colours[action] = COLOURS[#entries % #COLOURS + 1]
      entries[#entries + 1] = { action, colours[action] }
    end
    return colours[action]
  end
  local lines = math.ceil(#panels / MOST_COLUMNS)
  local columns, title = math.ceil(#panels / lines), "Traversal under " .. pack
  local elements = {
    svg.heading(MARGIN, title, "The action for a plain block, from close by, with nothing above it and no added tags."),
  }
  for index, panel in ipairs(panels) do
    local group = draw_panel(panel, colour_of)
    group.transform = ("translate(%d %d)"):format(MARGIN + AXIS + (index - 1) % columns * ACROSS,
      HEADER + 26 + (index - 1) // columns * DOWN)
    elements[#elements + 1] = svg.element("g", group)
  end
  table.move({ { "No row", UNCOVERED }, { "A hole between rows", HOLE } }, 1, 2, #entries + 1, entries)
  local height = HEADER + lines * DOWN + FOOTER - 16
  local key, key_width = legend(entries, height - 24)
  elements[#elements + 1] = key
  return svg.document(math.max(2 * MARGIN + math.max(columns, 2) * ACROSS - 24, key_width), height, title, elements)
end
