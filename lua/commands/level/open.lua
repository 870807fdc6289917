-- Opens the level that a command names, with its marks and its setup script. The sandbox runs this too, under LuaJIT.
local lope = require "lope"

---@class level.Options
---@field level string
---@field scale? number
---@field up? "y"|"z"
---@field only_marked? boolean|string
---@field mapping? string
---@field setup? string
---@field as_solid? string names with commas between, as the next three are
---@field as_one_way? string
---@field as_ladder? string
---@field as_water? string
---@field ldtk_level? string

---@class level.Level: lope.Measures of all the world's colliders
---@field scene lope.Scene
---@field before_tick? fun(tick: integer) the setup script's. The world calls it, until the caller sets its own.
---@field world lope.World
local Level = {}
Level.__index = Level

--- To be called again after a reload.
function Level:measure()
  local min, max = { math.huge, math.huge, math.huge }, { -math.huge, -math.huge, -math.huge }
  self.triangles, self.dropped, self.area = 0, 0, 0
  for _, collider in ipairs(self.world:colliders()) do
    local info = collider:info()
    self.triangles, self.dropped = self.triangles + info.triangles, self.dropped + info.dropped
    self.area = self.area + info.area
    for axis = 1, info.triangles > info.dropped and 3 or 0 do
      min[axis], max[axis] = math.min(min[axis], info.min[axis]), math.max(max[axis], info.max[axis])
    end
  end
  self.min, self.max = min[1] < math.huge and min or { 0, 0, 0 }, min[1] < math.huge and max or { 0, 0, 0 }
end

--- A world has one `before_tick`, and a command may need it too. So the script's is noted as it is set.
---@private
function Level:call_setup(chunk)
  local methods = getmetatable(self.world).__index
  local set_before_tick = methods.before_tick
  function methods.before_tick(world, callback)
    set_before_tick(world, callback)
    if world == self.world then self.before_tick = callback end
  end
  local ran, result = pcall(chunk, self.world, self.scene)
  if ran and type(result) == "function" then ran, result = pcall(result, self.world, self.scene) end
  methods.before_tick = set_before_tick
  return not ran and tostring(result) or nil
end

---@package
---@return string? problem
function Level:run_setup(path)
  local globals = setmetatable({ lope = lope, world = self.world, scene = self.scene }, { __index = _G })
  local chunk, problem = loadfile(path, "t", globals)
  return problem or self:call_setup(chunk)
end

---@param text string?
local function names_in(text)
  local names = {}
  for name in (text or ""):gmatch "%s*([^,]+)" do names[#names + 1] = name end
  return names
end

--- Gives no level when the file does not load. When only the setup script fails, it gives the level and the problem.
---@param world lope.World
---@param options level.Options
---@return level.Level?
---@return string? problem
return function(world, options)
  local scene, problem = world:load_scene(options.level, {
    scale = options.scale, up = options.up, only_marked = options.only_marked and true, mapping = options.mapping,
    solid = names_in(options.as_solid), one_way = names_in(options.as_one_way), ladder = names_in(options.as_ladder),
    water = names_in(options.as_water), level = options.ldtk_level,
  })
  if not scene then return nil, (tostring(problem):gsub("the option solid, as in solid = %b{}", "--as-solid")) end
  local level = setmetatable({ world = world, scene = scene }, Level)
  problem = options.setup and level:run_setup(options.setup)
  level:measure()
  return level, problem
end
