// Vectors in a sandbox.
#ifndef LOPE_SANDBOX_VECTOR_H
#define LOPE_SANDBOX_VECTOR_H

#include "sandbox/sandbox.h"

void vector_open(lua_State *L);
void vector_push(lua_State *L, lope_vec3 value);

// The vector at `index` on the stack, or NULL for any other value. Never raises.
const lope_vec3 *vector_test(lua_State *L, int index);

// After a call that no other set off: keeps the vectors that it made and dropped, to be used again.
void vector_end_call(sandbox *box);

// A vector, or a table of three numbers. False for any other value.
bool vector_read(lua_State *L, int index, lope_vec3 *value);

// A Lua function that makes one from nothing, three numbers, a vector, `{ x, y, z }` or `{ x =, y =, z = }`.
int vector_new(lua_State *L);

#endif
