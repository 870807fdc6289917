-- The types that a description may name, and how each is written in C, in Lua and in a recording.
-- Any other type is taken as a LuaCATS annotation, for something that is converted by hand.

---@class calls.Type
---@field lua string Its LuaCATS type as an argument.
---@field c string
---@field counted? boolean In C it is a pointer, and a `size_t` follows.
---@field letter? string In a recording; see src/persist/recorder.h.
---@field put? string From its C value to what the recorder takes, if that differs.
---@field get? string From a `playback_argument` to its C value.
---@field read? string Reads the Lua argument at `at`, and moves on. The format takes its name.
---@field convert? string As a field of an option table: the end of a `bind_to_` function's name.
---@field push? string Pushes it as a result.
---@field parts? string[] The names of the numbers that it can be spread over.
---@field field? string Its LuaCATS type in a table that is returned, if that differs.
---@field set? string As a field of such a table: the end of a `bind_set_` function's name.
---@field default? string In C, where it is not all zero.
---@field kind? string Of a handle: the name of its metatable.
---@field is_label? boolean
---@field is_borrowed? boolean It is a struct that points into the world's memory.
---@field optional? calls.Type What differs when it may be nil.

---@type table<string, calls.Type>
local types = {
  boolean = {
    lua = "boolean", c = "bool", letter = "b", get = "%s.whole", read = "bind_boolean(L, at++, %q)",
    convert = "boolean", push = "lua_pushboolean(L, %s)", set = "boolean",
  },
  number = {
    lua = "number", c = "double", letter = "n", get = "%s.number", read = "bind_number(L, at++, %q)",
    convert = "double", push = "lua_pushnumber(L, %s)", set = "number",
    optional = {
      lua = "number", c = "const double *", put = "recorder_optional_number(%s)",
      get = "playback_optional_number(&%s)", read = "bind_number_or_nil(L, &at, %q, &(double){0})",
    },
  },
  -- In C, 0 stands for none.
  positive = { lua = "number", c = "double", convert = "positive" },
  -- A float of the core's, rounded so that a pack's 1.8 comes back as the same Lua number.
  metres = { lua = "number", c = "double", push = "lua_pushnumber(L, bind_as_written(%s))", set = "metres" },
  count = {
    lua = "integer", c = "uint32_t", letter = "i", get = "%s.id", read = "bind_count(L, at++, %q)", convert = "count",
    push = "lua_pushinteger(L, (lua_Integer)%s)", set = "integer",
  },
  -- From 1 in Lua, and from 0 in C.
  index = {
    lua = "integer", c = "size_t", letter = "i", put = "(uint32_t)%s", get = "%s.id",
    read = "(size_t)bind_count(L, at++, %q) - 1",
  },
  hash = { lua = "string", c = "uint64_t", push = "bind_push_hash(L, %s)" },
  string = {
    lua = "string", c = "const char *", letter = "s", get = "%s.name", read = "bind_string(L, at++, %q)",
    convert = "string", push = "lua_pushstring(L, %s)", set = "string",
    optional = { lua = "string", c = "const char *", read = "bind_optional_string(L, at++, %q)" },
  },
  -- A path may differ between machines, so a pack is recorded by its place in the world's list.
  pack = {
    lua = "string", c = "const char *", letter = "i", put = "world_pack_index(world, %s)",
    get = "world_pack_name(world, %s.id)", read = "bind_optional_string(L, at++, %q)", convert = "string",
  },
  strings = {
    lua = "string[]", c = "const char *const *", counted = true, letter = "S", get = "%s.items", convert = "strings",
    push = "bind_push_strings(L, %s)", set = "strings",
  },
  tags = {
    lua = "string[]", c = "lope_tags", convert = "strings", push = "bind_push_tags(L, %s)", set = "tags",
    is_borrowed = true,
  },
  notes = { lua = "string[]", c = "lope_notes", push = "bind_push_notes(L, %s)", is_borrowed = true },
  -- A thing's name and properties, which are recorded in a call of their own.
  label = { lua = "string", c = "const char *", convert = "string", set = "string", is_label = true },
  properties = {
    lua = "table<string, number|string|boolean>", c = "const lope_field *", counted = true, convert = "properties",
    set = "properties", is_label = true,
  },
  points = {
    lua = "lope.Vector[]", c = "const lope_vec3 *", counted = true, letter = "L", get = "%s.items", convert = "points",
    field = "number[][]", set = "points",
  },
  surfaces = { lua = "string[][]", c = "const lope_tags *", counted = true, convert = "surfaces" },
  heights = { lua = "(number|false)[]", c = "const double *", counted = true, letter = "D", get = "%s.items" },
  cells = { lua = "integer[]|string", c = "const void *", counted = true, letter = "x", get = "%s.items" },
  scale = { lua = "number|lope.Vector", c = "lope_vec3", convert = "scale" },
  bytes = {
    lua = "string", c = "const void *", counted = true, letter = "x", get = "%s.items",
    read = "bind_bytes(L, at++, %q, &size)", push = "lua_pushlstring(L, %s)",
  },
  value = {
    lua = "number|boolean|lope.Vector|lope.Thing|nil", c = "const lope_value *", letter = "V", get = "&%s.value",
  },
  vec3 = {
    lua = "lope.Vector", c = "lope_vec3", letter = "v", get = "%s.point", read = "bind_vec3_arguments(L, &at, %q)",
    convert = "vec3", push = "bind_push_xyz(L, %s)", parts = { "x", "y", "z" }, field = "number[]", set = "vector",
  },
  -- A vector that Lua may not give as all zero, which in C stands for the default.
  direction = { lua = "lope.Vector", c = "lope_vec3", letter = "v", get = "%s.point", convert = "direction" },
  up = {
    lua = 'lope.Vector|"out"|"in"', c = "lope_volume_up", letter = "q",
    put = "recorder_up(%s)", get = "playback_up(&%s)",
    convert = "up", field = 'number[]|"out"|"in"', set = "up",
  },
  quat = {
    lua = "lope.Rotation", c = "lope_quat", letter = "q", get = "%s.rotation",
    read = "bind_quat_arguments(L, &at, %q)", convert = "quat", push = "bind_push_xyzw(L, %s)",
    parts = { "x", "y", "z", "w" }, field = "number[]", set = "rotation", default = "{ 0, 0, 0, 1 }",
    optional = {
      lua = "lope.Rotation", c = "const lope_quat *", put = "recorder_optional_rotation(%s)",
      get = "playback_optional_rotation(&%s)", read = "bind_quat_or_nil(L, &at, %q, &(lope_quat){0})",
    },
  },
}

for _, name in ipairs { "collider", "volume", "ladder", "character", "object", "spline", "connection", "scene" } do
  local kind = "BIND_" .. name:upper()
  types[name] = {
    lua = "lope." .. name:gsub("^.", string.upper), c = "lope_" .. name, kind = kind, letter = "i", put = "%s.id",
    get = ("(lope_%s){%%s.id}"):format(name), push = ("bind_push_handle(L, %s, %%s.id)"):format(kind),
    read = ("(lope_%s){bind_check_handle(L, at++, %%q, %s)}"):format(name, kind),
  }
end

types.collider.convert = "collider"

for _, each in pairs(types) do
  if each.optional then setmetatable(each.optional, { __index = each }) end
end

return types
