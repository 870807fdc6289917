// Reads checked Lua tables into C structs.
#include "script/marshal.h"

#include <stdio.h>
#include <string.h>

#include "base/ticks.h"

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

uint64_t *marshal_add_tags(marshal *m, uint64_t *set) {
  lua_State *L = m->L;
  int count = lua_istable(L, -1) ? (int)lua_rawlen(L, -1) : 0;
  if (count > 0 && !set) set = loader_new(L, m->load, (size_t)m->rules->shape.tag_words, sizeof *set);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, -1, i);
    int tag = ruleset_find(m->rules, RULESET_TAG, luaL_checkstring(L, -1));
    if (tag != NAMES_NONE) bits_put(set, tag, true);
    lua_pop(L, 1);
  }
  return set;
}

static lope_value read_value(marshal *m) {
  lua_State *L = m->L;
  const lope_vec3 *vector = vector_test(L, -1);
  if (vector) return (lope_value){.type = LOPE_VECTOR, .vector = *vector};
  switch (lua_type(L, -1)) {
  case LUA_TBOOLEAN: return (lope_value){.type = LOPE_BOOLEAN, .boolean = lua_toboolean(L, -1)};
  case LUA_TNUMBER: return (lope_value){.type = LOPE_NUMBER, .number = lua_tonumber(L, -1)};
  case LUA_TSTRING: return (lope_value){.type = LOPE_STRING, .string = loader_string(L, m->load, lua_tostring(L, -1))};
  default: return (lope_value){.type = LOPE_NIL};
  }
}

static void read_vector(marshal *m, float *into) {
  const lope_vec3 *vector = vector_test(m->L, -1);
  if (!vector) return;
  into[0] = (float)vector->x;
  into[1] = (float)vector->y;
  into[2] = (float)vector->z;
}

static int read_choice(marshal *m, const marshal_field *field) {
  const char *given = luaL_checkstring(m->L, -1);
  for (int i = 0; field->choices[i]; i++)
    if (strcmp(given, field->choices[i]) == 0) return field->first + i;
  return luaL_error(m->L, "the library has no choice \"%s\" for %s", given, field->name);
}

static ruleset_function read_function(marshal *m, const char *field) {
  char label[512];
  snprintf(label, sizeof label, "%s \"%s\": %s", m->kind, m->name, field);
  return sandbox_register(m->L, lua_gettop(m->L), label);
}

static void read_list(marshal *m, const marshal_field *field, char *owner) {
  lua_State *L = m->L;
  int count = (int)lua_rawlen(L, -1);
  char *items = loader_new(L, m->load, (size_t)count, field->item_size);
  for (int i = 0; i < count; i++) {
    lua_rawgeti(L, -1, i + 1);
    marshal_value(m, field->item, items + (size_t)i * field->item_size);
    lua_pop(L, 1);
  }
  memcpy(owner + field->offset, (void *)&items, sizeof items);
  memcpy(owner + field->count_offset, &count, sizeof count);
}

void marshal_value(marshal *m, const marshal_field *field, void *into) {
  lua_State *L = m->L;
  void *at = (char *)into + field->offset;
  if (!lua_toboolean(L, -1) && field->type != MARSHAL_VALUE) {
    if (field->type == MARSHAL_INDEX) *(int *)at = NAMES_NONE;
    return;
  }
  switch (field->type) {
  case MARSHAL_FLOAT: *(float *)at = (float)lua_tonumber(L, -1); break;
  case MARSHAL_DOUBLE: *(double *)at = lua_tonumber(L, -1); break;
  case MARSHAL_INT: *(int *)at = (int)lua_tonumber(L, -1); break;
  case MARSHAL_BOOL: *(bool *)at = true; break;
  case MARSHAL_TICKS: *(uint32_t *)at = ticks_from_seconds(lua_tonumber(L, -1), m->rules->tick_rate); break;
  case MARSHAL_RADIANS: *(float *)at = (float)(lua_tonumber(L, -1) * RADIANS_PER_DEGREE); break;
  case MARSHAL_STRING: *(const char **)at = loader_string(L, m->load, luaL_checkstring(L, -1)); break;
  case MARSHAL_VECTOR: read_vector(m, at); break;
  case MARSHAL_VALUE: *(lope_value *)at = read_value(m); break;
  case MARSHAL_CHOICE: *(int *)at = read_choice(m, field); break;
  case MARSHAL_INDEX: *(int *)at = ruleset_find(m->rules, field->of, luaL_checkstring(L, -1)); break;
  case MARSHAL_TAGS: *(const uint64_t **)at = marshal_add_tags(m, NULL); break;
  case MARSHAL_FUNCTION: *(ruleset_function *)at = read_function(m, field->name); break;
  case MARSHAL_RECORD:
  case MARSHAL_INLINE: marshal_fields(m, field->fields, at); break;
  case MARSHAL_LIST: read_list(m, field, into); break;
  case MARSHAL_CUSTOM: field->read(m, at); break;
  }
}

void marshal_fields(marshal *m, const marshal_field *fields, void *into) {
  luaL_checkstack(m->L, 8, NULL);
  for (const marshal_field *field = fields; field->name; field++) {
    if (field->type == MARSHAL_INLINE)
      lua_pushvalue(m->L, -1);
    else
      lua_getfield(m->L, -1, field->name);
    marshal_value(m, field, into);
    lua_pop(m->L, 1);
  }
}
