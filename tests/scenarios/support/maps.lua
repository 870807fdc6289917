-- Writes Tiled maps from pictures.
local maps = {}

-- Each is a tile of the tileset below, by its place here.
local LEGEND = "#/\\-H~_"

local function shaped(id, shape) return ('<tile id="%d"><objectgroup>%s</objectgroup></tile>'):format(id, shape) end

maps.TILESET = table.concat({
  '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16">',
  shaped(1, '<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>'),
  shaped(2, '<object x="0.2" y="0.3"><polygon points="0,0 15.6,15.5 0,15.6"/></object>'), -- as drawn by hand
  '<tile id="3" type="OneWay"/> <tile id="4" class="ladder"/>',
  '<tile id="5"><properties><property name="water" type="bool" value="true"/></properties></tile>',
  shaped(6, '<object x="0" y="8" width="16" height="8"/>'),
  "</tileset>",
}, "\n")

--- The tiles' numbers, and how many there are to a row.
---@return integer[] cells, integer columns
function maps.cells(picture)
  local cells = {}
  for tile in picture:gmatch "%S" do cells[#cells + 1] = LEGEND:find(tile, 1, true) or 0 end
  return cells, #picture:match "%S+"
end

--- A map whose one layer is called Ground. `more` follows that, and `data` stands in for its CSV.
---@param parts? { more: string?, data: string?, tileset: string? }
function maps.tmx(picture, parts)
  local cells, columns = maps.cells(picture)
  local size = ('width="%d" height="%d"'):format(columns, #cells / columns)
  parts = parts or {}
  return table.concat({
    '<?xml version="1.0" encoding="UTF-8"?>',
    ('<map version="1.8" orientation="orthogonal" %s tilewidth="16" tileheight="16" infinite="0">'):format(size),
    parts.tileset or maps.TILESET,
    ('<layer id="1" name="Ground" %s>'):format(size),
    parts.data or ('<data encoding="csv">\n%s\n</data>'):format(table.concat(cells, ",")),
    "</layer>", parts.more or "", "</map>\n",
  }, "\n")
end

--- Storeys of rolling ground with slopes, platforms and gaps, inside a wall. The same size gives the same picture.
function maps.storeys(columns, rows)
  local STOREY = {
    "........................................",
    "........................................",
    "........................................",
    "........................................",
    "................----..........###.......",
    "......./##\\.............................",
    "....../####\\...........#................",
    "##################################...###",
  }
  local lines = {}
  for row = 1, rows do
    local line = STOREY[(row - rows - 1) % #STOREY + 1]:rep(math.ceil(columns / 40) + 1)
    local shift = math.floor((rows - row) / #STOREY) * 13 % 40
    lines[row] = row == rows and ("#"):rep(columns) or "#" .. line:sub(shift + 1, shift + columns - 2) .. "#"
  end
  return table.concat(lines, "\n")
end

return maps
