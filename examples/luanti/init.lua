-- lope as a Luanti mod: docs/guides/luanti.md has the set-up. A node is a metre. Luanti's coordinates are used
-- as they are, so lope's world is a mirror image, in which only a yaw has to be converted.
local folder = minetest.get_modpath(minetest.get_current_modname())

local trusted = minetest.request_insecure_environment()
if not trusted then
  error("lope is a C library, which only a trusted mod may load: add `lope` to the setting `secure.trusted_mods` in "
    .. "minetest.conf, as in `secure.trusted_mods = lope`", 0)
end

local library = folder .. (trusted.package.config:find "^\\" and "/lope.dll" or "/lope.so")
local open, problem = trusted.package.loadlib(library, "luaopen_lope")
if not open then error(("copy lope's module for Lua 5.1 to %s (%s)"):format(library, problem), 0) end

-- Through Luanti's own `io`, so that no pack's path leads outside what mods may read.
local function read(path)
  local allowed, file = pcall(io.open, path, "rb")
  if not (allowed and file) then return nil end
  local text = file:read "*a"
  file:close()
  return text
end

local rules = minetest.settings:get "lope.rules" or ""
local world = assert(open().new_world {
  rules = rules ~= "" and rules or folder .. "/rules.lua", read = read, watch = true, tick_rate = 20,
})
assert(world:build_navmesh { lazy = true })

local map = assert(loadfile(folder .. "/map.lua"))(world, dofile(folder .. "/kinds.lua"))
local mobs = assert(loadfile(folder .. "/mobs.lua"))(world, map)

local LOG_LEVELS = { reloaded = "action", reload_failed = "error", script_error = "error", overflow = "warning" }
local microseconds = 0

minetest.register_globalstep(function(seconds)
  local start = minetest.get_us_time()
  map.update(seconds)
  mobs.before_update()
  world:update(seconds)
  mobs.after_update()
  for _, event in ipairs(world:events()) do
    if LOG_LEVELS[event.type] then
      minetest.log(LOG_LEVELS[event.type], ("[lope] %s: %s"):format(event.type, event.message))
    end
    mobs.tell(event)
  end
  microseconds = minetest.get_us_time() - start
end)

--- What other mods see.
lope = { mob = mobs.define } ---@diagnostic disable-line: lowercase-global

--- How long the mod took in the server's last step.
function lope.step_seconds() return microseconds / 1e6 end

--- The world can write files, so only another trusted mod gets it.
---@param environment table What `minetest.request_insecure_environment` gave that mod.
---@return lope.World
function lope.get_world(environment)
  assert(rawequal(environment, trusted), "lope.get_world is for mods that are in the setting `secure.trusted_mods`")
  return world
end

dofile(folder .. "/walker.lua")
