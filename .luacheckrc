std = "lua54"
max_line_length = 120
self = false -- a method need not use `self`

-- These run under LÖVE's LuaJIT too, or only there.
files["app"] = { std = "max+love" }
files["examples"] = { std = "max+love" }
files["tests"] = { std = "max+love" }
files["lua/commands"] = { std = "max" }
files["lua/host"] = { std = "min" }
files["lua/rig"] = { std = "min" }

local luanti = { globals = { "lope", "minetest" }, read_globals = { "vector", "VoxelArea", "PcgRandom" } }
files["examples/luanti"], files["tests/system/support/luanti_scene"] = luanti, luanti

-- Definitions for editors have signatures and no bodies.
files["lua/types"] = { unused = false, unused_args = false }
