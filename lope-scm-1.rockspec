-- Installs the module from a checkout: `luarocks make`. docs/reference/building.md lists what the build needs.
rockspec_format = "3.0"
package = "lope"
version = "scm-1"
source = { url = "file://." }
description = {
  summary = "Character movement in C, under Lua rules that reload live",
  license = "MIT",
}
dependencies = { "lua >= 5.1, < 5.5" }
build = {
  type = "cmake",
  variables = {
    CMAKE_INSTALL_PREFIX = "$(LIBDIR)",
    LOPE_ROCK_LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
    LOPE_EXAMPLES = "OFF",
    LOPE_INSTALL = "OFF",
    LOPE_TESTS = "OFF",
  },
  copy_directories = { "docs", "app", "examples", "rules" },
}
