-- Where a command's character starts: where --at says, at the level's spawn, or at an open place that is found for it.
local cli = require "commands.terminal.cli"
local level_options = require "commands.level.options"
local lope = require "lope"
local map = require "commands.level.map"
local places = require "commands.level.places"
local Faces = require "commands.level.faces"

local start = {}

local MAX_COORDINATE = 1e9
local START_CANDIDATES = 40
local DIRECTIONS = 16
local VIEW_METRES = 25
local ORIGIN_METRES, ROAM_METRES = 1, 2.5
start.USUAL_HULL = { radius = 0.3, height = 1.8 }

--- How open a place is, and the yaw of its longest view.
---@param world lope.World
local function outlook(world, place)
  local total, longest, best_yaw = 0, 0, 0
  for i = 0, DIRECTIONS - 1 do
    local yaw = 2 * math.pi * i / DIRECTIONS
    local dx, dz = -math.sin(yaw), -math.cos(yaw)
    local view = world:raycast(place[1], place[2] + 1, place[3], dx * VIEW_METRES, 0, dz * VIEW_METRES)
    -- A view of nothing, as from a roof, is worth less than one of a wall far off.
    local behind = world:raycast(place[1], place[2] + 1.5, place[3], -dx * 4, 1, -dz * 4)
    local worth = (view or VIEW_METRES / 4) * (behind and 0.3 or 1)
    total = total + math.sqrt(worth)
    if worth > longest then longest, best_yaw = worth, yaw end
  end
  return total, best_yaw
end

--- Many levels are built to be entered at their origin. Gives the floor there, if a character can walk away from it.
---@param world lope.World
local function floor_at_origin(world)
  local drop = world:raycast(0, ORIGIN_METRES, 0, 0, -2 * ORIGIN_METRES, 0)
  if not drop or world:raycast(0, ORIGIN_METRES - drop + 0.01, 0, 0, start.USUAL_HULL.height, 0) then return nil end
  local place = { 0, ORIGIN_METRES - drop, 0 }
  local model = cli.check(world:spawn { position = place })
  model:command { move = { 0, 1 }, yaw = select(2, outlook(world, place)) }
  world:step(world:tick_rate())
  local x, _, z = model:position()
  return model:grounded() and math.sqrt(x * x + z * z) > ROAM_METRES and place or nil
end

--- Checks the level, and gives "x,y,z,yaw" of a place to start, unless it has a spawn. A setup script may need the
--- player's pack, so that is not run.
function start.choose(given)
  local world <close> = cli.check(lope.new_world { rules = "base" })
  local level = level_options.open(world, setmetatable({ setup = false }, { __index = given }))
  if given.at or level.scene:spawns()[1] then return given.at end
  math.randomseed(1)
  if given.tile_pixels then return table.concat(map.places(level, 1)[1], ",") end
  local best, chosen, origin = -1, nil, floor_at_origin(world)
  local found = origin and { origin }
    or places.find(world, Faces.of(world, level), start.USUAL_HULL, START_CANDIDATES)
  for _, place in ipairs(found) do
    local worth, yaw = outlook(world, place)
    if worth > best then
      best, chosen = worth, ("%.3f,%.3f,%.3f,%.3f"):format(place[1], place[2] + 0.01, place[3], yaw)
    end
  end
  local min, max = level.min, level.max
  return chosen or cli.fail(("%s: no place to stand. The level is %.3g x %.3g x %.3g m: are --scale and --up right? "
    .. "--at X,Y,Z starts anywhere."):format(given.level, max[1] - min[1], max[2] - min[2], max[3] - min[3]))
end

---@type cli.Parser
local function parse_place(word)
  local count = 0
  for part in (word .. ","):gmatch "(.-)," do
    count = math.abs(tonumber(part) or math.huge) <= MAX_COORDINATE and count + 1 or math.huge
  end
  return (count >= 2 and count <= 4) and word or nil, "three numbers, such as 4,0,-2.5, or on a map two"
end

--- On a map, --at is in its pixels.
function start.in_metres(given)
  local x, y = given.at:match "^([^,]*),([^,]*)$"
  if x and given.tile_pixels then return ("%.17g,%.17g,0"):format(x * given.scale, -y * given.scale) end
  if x then cli.misuse "--at must be three numbers, such as 4,0,-2.5" end
  return given.tile_pixels and cli.misuse "on a map, --at must be two numbers in pixels, such as 64,200" or given.at
end

---@type cli.Option
start.AT = { name = "at", value = "X,Y,Z", help = "Where to start; a fourth number is the yaw", parse = parse_place }

return start
