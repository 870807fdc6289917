-- Draws a map from the side, with the paths that characters took over it.
local lope = require "lope"
local svg = require "commands.plot.svg"

local WIDTH, MOST_HEIGHT, MARGIN, TOP = 1200, 900, 48, 64
local FILLS = { solid = "#b9b2a6", one_way = "#c98f3f", water = "#8fc3e8", ladder = "#8a4b1f" }

--- The outlines of all that the world holds, by role, in the plot's pixels.
---@param world lope.View2d
local function outlines_of(world)
  local paths = { solid = {}, one_way = {}, water = {}, ladder = {} }
  local function box(role, x, y, width, height)
    table.insert(paths[role], ("M%.1f %.1fh%.1fv%.1fh%.1fz"):format(x - width / 2, y, width, height, -width))
  end
  for _, collider in ipairs(world:colliders()) do
    local x, y = collider:position()
    local cosine, sine = math.cos(collider:rotation()), math.sin(collider:rotation())
    for _, part in ipairs(collider:parts()) do
      local t, path = part.triangles, paths[part.role]
      for i = 1, #t, 2 do
        path[#path + 1] = (i % 6 == 1 and "M%.1f %.1f" or i % 6 == 3 and "L%.1f %.1f" or "L%.1f %.1fz")
          :format(x + cosine * t[i] - sine * t[i + 1], y + sine * t[i] + cosine * t[i + 1])
      end
    end
  end
  for _, handle in ipairs(world:ladders()) do
    local ladder = handle:info()
    box("ladder", ladder.position[1], ladder.position[2], ladder.width / 3, -ladder.height)
  end
  for _, handle in ipairs(world:volumes()) do
    local volume = handle:info()
    local center, size = volume.center, volume.size
    if volume.water then box("water", center[1], center[2] - size[2] / 2, size[1], size[2]) end
  end
  return paths
end

--- Ticks along the top and the left, in the unit, with y down.
local function axes(level, unit, zoom, into)
  local step, style = svg.round_step(80 / zoom * unit.per_metre), { fill = svg.FAINT_INK, text_anchor = "middle" }
  local gap, left, top = step / unit.per_metre * zoom, level.min[1] * zoom, -level.max[2] * zoom
  for x = math.ceil(level.min[1] * unit.per_metre / step), level.max[1] * unit.per_metre // step do
    into[#into + 1] = svg.text(x * gap, top - 6, ("%g"):format(x * step), style)
  end
  style.text_anchor = "end"
  for y = math.ceil(-level.max[2] * unit.per_metre / step), -level.min[2] * unit.per_metre // step do
    into[#into + 1] = svg.text(left - 6, y * gap + 4, ("%g"):format(y * step), style)
  end
end

---@param level level.Level
---@param paths { series: integer, [integer]: number }[] each with x and y in metres
---@param unit cli.Unit
---@param more (fun(zoom: number): string)? draws over it, with y down and so many pixels to a metre
---@return string
return function(level, paths, unit, title, subtitle, more)
  local wide, high = level.max[1] - level.min[1], level.max[2] - level.min[2]
  local zoom = math.max(1e-3, math.min((WIDTH - 2 * MARGIN) / wide, MOST_HEIGHT / high, 100))
  local drawn = { transform = ("translate(%.1f %.1f)"):format(MARGIN - level.min[1] * zoom, TOP + level.max[2] * zoom) }
  local outlines = outlines_of(lope.view_2d(level.world, zoom))
  for _, role in ipairs { "water", "solid", "one_way", "ladder" } do
    local fill = FILLS[role]
    drawn[#drawn + 1] = svg.element("path", {
      d = table.concat(outlines[role]), fill = fill, stroke = fill, stroke_linejoin = "round",
    })
  end
  for _, path in ipairs(paths) do
    local points = {}
    for i = 1, #path, 2 do points[#points + 1] = ("%.1f,%.1f"):format(path[i] * zoom, -path[i + 1] * zoom) end
    drawn[#drawn + 1] = svg.element("polyline", {
      points = table.concat(points, " "), fill = "none", stroke = svg.series_colour(path.series), stroke_opacity = 0.7,
    })
  end
  drawn[#drawn + 1] = more and more(zoom)
  axes(level, unit, zoom, drawn)
  return svg.document(WIDTH, math.ceil(high * zoom) + TOP + MARGIN, title, {
    svg.text(MARGIN, 22, title, { font_size = 16, font_weight = "bold" }),
    svg.text(MARGIN, 39, ("%s; the axes are in %s"):format(subtitle, unit.name), { fill = svg.FAINT_INK }),
    svg.element("g", drawn),
  })
end
