// How the private Lua writes a value as text.
#ifndef LOPE_SANDBOX_LUA_NUMBERS_H
#define LOPE_SANDBOX_LUA_NUMBERS_H

#include <stddef.h>

// As snprintf, for a format that is one conversion. What C leaves to each library is fixed.
int sandbox_format(char *out, size_t size, const char *format, ...);

#endif
