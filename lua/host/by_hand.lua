-- The calls that the 2D view cannot convert by the names of their values alone. Each gets the 2D handle, the call as it
-- would otherwise be converted, and the host's arguments.
local require = ...
local units = require "units"

local HANDLE, VIEW, DEPTH = units.HANDLE, units.VIEW, units.DEPTH
local LEAST_BETWEEN_SWEEPS = 256

---@type table<string, any>
local calls = { added = { in_3d = true, pixels_per_metre = true, direction = true } }

function calls.in_3d(self) return self[HANDLE] end
function calls.pixels_per_metre(self) return self[VIEW].scale end
calls["character:direction"] = function(self) return math.sin(self[HANDLE]:facing()) > 0 and -1 or 1 end

local function copy_of(values)
  if values ~= nil and type(values) ~= "table" then units.refuse('"options" must be a table (got %s)', type(values)) end
  local copy = {}
  for key, value in pairs(values or {}) do copy[key] = value end
  return copy
end

--- Goes so far along the up of something that has this rotation.
local function raised(x, y, metres, _, _, qz, qw)
  qz, qw = qz or 0, qw or 1
  return x - 2 * qz * qw * metres, y + (1 - 2 * qz * qz) * metres
end

--- However the grid is turned, its bounds are about its middle.
local function height_of(grid, info)
  local x, y = grid:position()
  local up_x, up_y = raised(0, 0, 1, grid:rotation())
  return (info.min[1] - x + (info.max[1] - x)) * up_x + (info.min[2] - y + (info.max[2] - y)) * up_y
end

--- How far a collider's 2D origin is above its own and before it, its parent, and a grid's counts.
local function layout_of(collider)
  local layouts = collider[VIEW].layouts
  if not layouts[collider] then
    local info, _, _, z = collider[HANDLE]:info(), collider[HANDLE]:position()
    local is_grid = info.shape == "grid"
    layouts[collider] = {
      rise = is_grid and height_of(collider[HANDLE], info) or 0, before = 0 - z, count = is_grid and info.count,
      parent = info.parent and collider[VIEW].wrap(info.parent),
    }
  end
  return layouts[collider]
end

-- After these, a collider's id may be given to another.
for _, name in ipairs { "world:rewind", "replay:seek" } do
  calls[name] = function(self, plain, ...)
    self[VIEW].layouts = setmetatable({}, getmetatable(self[VIEW].layouts))
    return plain(self, ...)
  end
end

--- Moves a place from a parent's 2D origin to its own.
local function from_parent(place, parent)
  local layout = parent and layout_of(parent) or { rise = 0, before = 0 }
  return place[1], place[2] + layout.rise, place[3] + layout.before
end

-- These give places in their parent's frame, which go back to its 2D origin.
for class, key in pairs { volume = "center", ladder = "position", spline = "points" } do
  calls[class .. ":info"] = function(self)
    local info = self[HANDLE]:info()
    local rise = info.parent and layout_of(self[VIEW].wrap(info.parent)).rise or 0
    for _, place in ipairs(key == "points" and info.points or { info[key] }) do place[2] = place[2] - rise end
    return units.give(self[VIEW], "info", info)
  end
end

-- ---- Adding things

local CENTRED = { add_box = true, add_sphere = true, add_capsule = true, add_cylinder = true, add_volume = true }

local function place_child(name, def, parent)
  if type(parent) ~= "table" or not parent.triangles then return end -- which the call itself refuses
  local key = CENTRED[name] and "center" or "position"
  local place = def[key] or { 0, 0, 0 }
  if name ~= "add_spline" and type(place) == "table" then def[key] = { from_parent(place, parent) } end
  local points = name == "add_spline" and def.points or {}
  for i, point in ipairs(points) do points[i] = { from_parent(point, parent) } end
end

--- Lets go of the things that have gone with their parents, or by a rewind.
local function sweep(view)
  view.until_sweep = LEAST_BETWEEN_SWEEPS
  for thing in pairs(view.live) do
    view.live[thing] = pcall(thing[HANDLE].name, thing[HANDLE]) or nil
    if view.live[thing] then view.until_sweep = view.until_sweep + 1 end
  end
end

local function keep(view, handle, ...)
  if not handle then return handle, ... end
  view.until_sweep = view.until_sweep - 1
  if view.until_sweep < 0 then sweep(view) end
  local thing = view.wrap(handle)
  view.live[thing] = true
  return thing
end

function calls.remove(self, plain)
  plain(self)
  self[VIEW].live[self] = nil
end

--- `finish` gets the converted options, and those named in `own` as the host gave them.
local function adds(name, own, finish)
  calls["world:" .. name] = function(self, _, options)
    local view, rest, given = self[VIEW], copy_of(options), {}
    setmetatable(rest, options and getmetatable(options))
    for key in own:gmatch "%S+" do given[key], rest[key] = rest[key], nil end
    local def = units.take(view, "options", rest)
    if finish then finish(def, given, view) end
    place_child(name, def, rest.parent)
    return keep(view, self[HANDLE][name](self[HANDLE], def))
  end
end

for name in ("spawn add_sphere add_capsule add_cylinder add_ladder add_spline add_object"):gmatch "%S+" do
  adds(name, "")
end

--- Puts the def's 2D origin, which is so far above its own and before it, at its position.
local function place_origin(def, rise, before)
  local at, turn = def.position or { 0, 0 }, def.rotation or {}
  if type(at) ~= "table" then return end -- which the call itself refuses
  local x, y = raised(at[1], at[2], -rise, 0, 0, turn[3], turn[4])
  def.position = { x, y, 0 - before }
end

adds("add_instance", "", function(def, _, view)
  local of, given = view.wrap(def.of or {}), def.scale or 1
  local scale = type(given) == "number" and { given, given, given } or given
  if type(of) ~= "table" or not of.triangles or type(scale) ~= "table" then return end
  place_origin(def, layout_of(of).rise * scale[2], layout_of(of).before * scale[3])
end)
adds("add_box", "", function(def) def.size = def.size or { 1, 1, DEPTH } end)
adds("add_volume", "", function(def)
  local is_default = def.size == nil or type(def.size) == "table" and def.size[1] == 1 and def.size[2] == 1
  if is_default then def.size = not def.radius and { 1, 1, DEPTH } or nil end
end)

--- A flat list of x and y becomes those points at the front, and then again at the back.
local function extrude(view, name, flat)
  if type(flat) ~= "table" or #flat % 2 ~= 0 then units.refuse('"%s" must be a flat list of x and y', name) end
  local points = {}
  for side = 1, -1, -2 do
    for i = 1, #flat, 2 do
      local x, y = units.vector_in(view, name, flat[i], flat[i + 1])
      points[#points + 1], points[#points + 2], points[#points + 3] = x, y, side * DEPTH / 2
    end
  end
  return points
end

adds("add_convex", "points", function(def, given, view) def.points = extrude(view, "points", given.points) end)

-- The triangles are kept for drawing, and their outline becomes walls.
adds("add_mesh", "vertices", function(def, given, view)
  def.vertices = extrude(view, "vertices", given.vertices)
  if type(def.indices) ~= "table" then return end
  local corners, back, surfaces, edges = def.indices, #given.vertices / 2, def.surface_of, {}
  local function edge(at) return corners[at], corners[at % 3 == 0 and at - 2 or at + 1] end
  local function key(a, b) return math.min(a, b) * back + math.max(a, b) end
  if #corners % 3 ~= 0 then return end
  for at = 1, #corners do
    if type(corners[at]) ~= "number" or corners[at] > back then units.refuse("indices[%d] names no vertex", at) end
  end
  for at = 1, #corners do edges[key(edge(at))] = (edges[key(edge(at))] or 0) + 1 end
  def.indices, def.surface_of = copy_of(corners), surfaces and copy_of(surfaces)
  for at = 1, #corners do
    local a, b = edge(at)
    for i, corner in ipairs(edges[key(a, b)] == 1 and { a, b, b + back, a, b + back, a + back } or {}) do
      def.indices[#def.indices + 1] = math.floor(corner)
      if surfaces and i % 3 == 0 then def.surface_of[#def.surface_of + 1] = surfaces[math.ceil(at / 3)] end
    end
  end
end)

-- ---- Heightfields: one row of heights, which go up from the position

local function two_rows(view, heights)
  if type(heights) ~= "table" then units.refuse('"heights" must be a list (got %s)', type(heights)) end
  local rows = {}
  for i, height in ipairs(heights) do rows[i] = units.take(view, "height", height) end
  for i = 1, #heights do rows[#heights + i] = rows[i] end
  return rows
end

adds("add_heightfield", "", function(def, _, view)
  def.heights = two_rows(view, def.heights)
  def.columns = def.columns or math.floor(#def.heights / 2)
  place_origin(def, 0, type(def.spacing) == "number" and def.spacing / 2 or 0.5)
end)

calls["collider:height"] = function(self, plain, column) return plain(self, column, 0) end
calls["collider:set_heights"] = function(self, _, column, heights)
  local rows = two_rows(self[VIEW], heights)
  self[HANDLE]:set_heights(column, 0, #heights, rows)
end

-- ---- Grids, which are placed by their top left corner and count their rows downward

local function box_in(box)
  local left, top, right, bottom = 0, 0, 1, 1
  if box.min then left, top = units.pair("min", box.min) end
  if box.max then right, bottom = units.pair("max", box.max) end
  local own = copy_of(box)
  own.min, own.max = { left, 1 - bottom, 0 }, { right, 1 - top, 1 }
  return own
end

local function kind_in(kind)
  if type(kind) ~= "table" or type(kind.boxes) ~= "table" then return kind end
  local own = copy_of(kind)
  own.boxes = {}
  for i, box in ipairs(kind.boxes) do own.boxes[i] = box_in(box) end
  return own
end

adds("add_grid", "count kinds", function(def, given, view)
  if given.count == nil then units.refuse '"count" is missing' end
  local columns, rows = units.pair("count", given.count)
  local side = type(def.cell) == "number" and def.cell / view.scale or 1
  def.cell, def.count = type(def.cell) == "table" and def.cell or { side, side, DEPTH }, { columns, rows, 1 }
  place_origin(def, rows * def.cell[2], DEPTH / 2)
  def.kinds = given.kinds and copy_of(given.kinds)
  for i, kind in ipairs(def.kinds or {}) do def.kinds[i] = kind_in(kind) end
end)

local function row_of(grid, y)
  local count = layout_of(grid).count
  if not count or type(y) ~= "number" then return y end
  if y < 0 or y >= count[2] then units.refuse("row %g is outside the grid, which has %d", y, count[2]) end
  return count[2] - 1 - y
end

calls["collider:cell"] = function(self, _, x, y) return self[HANDLE]:cell(x, row_of(self, y), 0) end
calls["collider:set_cell"] = function(self, _, x, y, kind, more)
  if more ~= nil then units.refuse "it takes x, y and a kind in a 2D world" end
  self[HANDLE]:set_cell(x, row_of(self, y), 0, kind)
end

calls["collider:set_cells"] = function(self, _, cells)
  local count, rows, is_text = layout_of(self).count, {}, type(cells) == "string"
  if not count or not (is_text or type(cells) == "table") or #cells ~= count[1] * count[2] then
    return self[HANDLE]:set_cells(cells)
  end
  for start = #cells - count[1], 0, -count[1] do
    if is_text then rows[#rows + 1] = cells:sub(start + 1, start + count[1]) end
    for x = 1, is_text and 0 or count[1] do rows[#rows + 1] = cells[start + x] end
  end
  self[HANDLE]:set_cells(is_text and table.concat(rows) or rows)
end

for name, rotation in pairs { position = "rotation", render_position = "render_rotation" } do
  calls["collider:" .. name] = function(self)
    local handle, rise = self[HANDLE], layout_of(self).rise
    local x, y = handle[name](handle)
    if rise ~= 0 then x, y = raised(x, y, rise, handle[rotation](handle)) end
    return units.vector_out(self[VIEW], name, x, y)
  end
end

for _, name in ipairs { "move", "teleport" } do
  calls["collider:" .. name] = function(self, _, x, y, angle, more)
    if type(x) ~= "number" and x ~= nil then angle, more, x, y = y, angle, units.pair("position", x) end
    if more ~= nil then units.refuse "it takes x, y and an angle in a 2D world" end
    local handle, layout = self[HANDLE], layout_of(self)
    x, y = units.vector_in(self[VIEW], "position", x, y)
    local z = -layout.before
    if layout.rise ~= 0 then
      local turned = angle or self:rotation() - (layout.parent and layout.parent:rotation() or 0)
      x, y = raised(x, y, -layout.rise, units.angle_in("rotation", turned))
    end
    if layout.parent then x, y, z = from_parent({ x, y, z }, layout.parent) end
    if angle == nil then return handle[name](handle, x, y, z) end
    return handle[name](handle, x, y, z, units.angle_in("rotation", angle))
  end
end

calls["collider:info"] = function(self, plain)
  local info = plain(self)
  if info.count then info.count[3] = nil end
  return info
end

-- ---- Drawing

local LINE_METRES = 0.12

--- Six numbers for each triangle that is seen from the front. Where all are seen edge on, as a polyline's or a
--- heightfield's are, they are given a little thickness.
local function front_triangles(collider, corners, thickness)
  local view, rise, flat = collider[VIEW], layout_of(collider).rise, {}
  local middle = layout_of(collider).count and DEPTH / 2 or 0
  local function add(x, y) flat[#flat + 1], flat[#flat + 2] = units.vector_out(view, "corner", x, y - rise) end
  for at = 0, #corners - 1, 9 do
    local x, y = corners[at + 1], corners[at + 2]
    local ax, ay, bx, by = corners[at + 4] - x, corners[at + 5] - y, corners[at + 7] - x, corners[at + 8] - y
    local dx, dy = ax, ay
    if ax == 0 and ay == 0 then dx, dy = bx, by end
    local length = math.sqrt(dx * dx + dy * dy)
    local is_in_front = corners[at + 3] + corners[at + 6] + corners[at + 9] >= 3 * middle
    if is_in_front and math.abs(ax * by - bx * ay) > 1e-9 then
      for i = at + 1, at + 7, 3 do add(corners[i], corners[i + 1]) end
    elseif is_in_front and thickness and length > 0 then
      local down = (dx < 0 and -thickness or thickness) / length
      for _, k in ipairs { 0, 1, 3, 0, 3, 2 } do
        add(x + k % 2 * dx + (k > 1 and dy * down or 0), y + k % 2 * dy - (k > 1 and dx * down or 0))
      end
    end
  end
  return (flat[1] or thickness) and flat or front_triangles(collider, corners, LINE_METRES)
end

calls["collider:triangles"] = function(self) return front_triangles(self, self[HANDLE]:triangles()) end
calls["collider:parts"] = function(self)
  local parts = self[HANDLE]:parts()
  for _, part in ipairs(parts) do part.triangles = front_triangles(self, part.triangles) end
  return parts
end

calls["world:navmesh_triangles"] = function(self)
  local corners, flat = self[HANDLE]:navmesh_triangles(), {}
  for i = 1, #corners, 3 do
    flat[#flat + 1], flat[#flat + 2] = units.vector_out(self[VIEW], "corner", corners[i], corners[i + 1])
  end
  return flat
end

-- ---- Characters

calls["character:command"] = function(self, _, command)
  local stick = type(command) == "table" and command.move
  if type(stick) == "table" and stick.up ~= nil then
    command = copy_of(command)
    command.move = copy_of(stick)
    command.move.forward, command.move.up = stick.up, nil
  end
  self[HANDLE]:command(command)
end

calls["character:var"] = function(self, _, name)
  local value, y = self[HANDLE]:var(name)
  if y then return units.vector_out(self[VIEW], "value", value, y) end
  return units.give(self[VIEW], "value", value)
end

calls["character:set_var"] = function(self, plain, name, value, y, ...)
  return plain(self, name, y and { value, y, ... } or value)
end

-- As for root motion, x is the way that it faces.
calls["character:blend_values"] = function(self)
  local values = self[HANDLE]:blend_values()
  for _, name in ipairs { "velocity", "acceleration" } do
    values[name] = { units.vector_out(self[VIEW], name, 0 - values[name][3], values[name][2]) }
  end
  return values
end

calls["character:limb_targets"] = function(self, _, options)
  local own = units.take(self[VIEW], "options", copy_of(options))
  for _, name in ipairs { "left_foot", "right_foot" } do
    own[name] = type(own[name]) == "table" and { 0, own[name][2], -own[name][1] } or own[name]
  end
  return units.give(self[VIEW], "targets", self[HANDLE]:limb_targets(own))
end

-- In its own frame, x is the way that it faces.
calls["character:add_root_motion"] = function(self, _, x, y)
  if type(x) ~= "number" and x ~= nil then x, y = units.pair("delta", x) end
  x, y = units.vector_in(self[VIEW], "delta", x, y)
  self[HANDLE]:add_root_motion(0, y, -x)
end

-- These are the rules' own figures, which stay in metres.
for _, name in ipairs { "choose", "list_rules" } do
  calls["character:" .. name] = function(self, _, ...) return self[HANDLE][name](self[HANDLE], ...) end
end

-- ---- Crowds

local function handles_of(view, characters)
  if type(characters) ~= "table" then return characters end
  local handles = view.handles or {}
  view.handles = handles
  for i = 1, math.max(#characters, #handles) do
    local each = characters[i]
    handles[i] = type(each) == "table" and each[HANDLE] or each
  end
  return handles
end

calls["world:command_all"] = function(self, _, characters, columns)
  if type(columns) == "table" and columns.up ~= nil then
    columns = copy_of(columns)
    columns.forward, columns.up = columns.up, nil
  end
  self[HANDLE]:command_all(handles_of(self[VIEW], characters), columns)
end

calls["world:snapshot_all"] = function(self, _, characters, columns)
  self[HANDLE]:snapshot_all(handles_of(self[VIEW], characters), columns)
  for name, list in pairs(columns) do
    local axis = not name:find "rotation" and ("_" .. name):match "_([xy])$"
    local factor = axis and (axis == "y" and -1 or 1) * self[VIEW].scale or units.give(self[VIEW], name, 1)
    for i = 1, factor == 1 and 0 or #list do list[i] = list[i] * factor + 0 end
  end
  return columns
end

-- ---- Levels and paths

local MAPS = { tmx = true, tmj = true, xml = true, json = true, lua = true, ldtk = true, ldtkl = true }

local function given_back(view, name, result, ...) return units.give(view, name, result), ... end

-- `scale` is pixels for each unit of the file. A map's units are pixels, and any other file's are metres.
for _, name in ipairs { "load_level", "load_scene" } do
  calls["world:" .. name] = function(self, _, path, options)
    local own, is_map = copy_of(options), MAPS[tostring(path):lower():match "%.(%w+)$"]
    local scale = own.scale or is_map and 1
    if type(scale) == "number" then own.scale = scale / self[VIEW].scale end
    for _, role in ipairs { "solid", "one_way", "ladder", "water" } do -- an IntGrid's values may be given by number
      if type(own[role]) == "table" then own[role] = copy_of(own[role]) end
      for i, each in ipairs(type(own[role]) == "table" and own[role] or {}) do
        if type(each) == "number" then own[role][i] = ("%.14g"):format(each) end
      end
    end
    local def = units.take(self[VIEW], "options", own)
    place_child(name, def, own.parent)
    return given_back(self[VIEW], name, self[HANDLE][name](self[HANDLE], path, def))
  end
end

calls["world:supply_paths"] = function(self, plain, find)
  local view = self[VIEW]
  return plain(self, type(find) == "function" and function(from, to)
    return units.take(view, "corners", find(units.give(view, "from", from), units.give(view, "to", to)))
  end or find)
end

calls["survey:route"] = function(self, plain, place, ...)
  if type(place) == "table" and place.number then return self[HANDLE]:route(place) end
  return plain(self, place, ...)
end

return calls
