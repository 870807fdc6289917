// The Lua module "lope.tool": what commands and scripts need and plain Lua lacks.
#ifndef LOPE_CLI_TOOL_H
#define LOPE_CLI_TOOL_H

#include <lua.h>

int tool_open(lua_State *L);

#endif
