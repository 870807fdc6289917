// The built-in motions by name, and how the settings of lua/lope/motion_schema.lua lie in each one's struct.
#include "motor/motions.h"

#include <string.h>

#include "script/marshal.h"

static const struct built_in_motion {
  const motion_type *type;
  const marshal_field *fields; // NULL when it has no settings
  size_t size;
} built_in_motions[] = {
    {&motor_fly_motion, NULL, 0},
};

static const struct built_in_motion *find_motion(const char *name) {
  for (size_t i = 0; i < sizeof built_in_motions / sizeof *built_in_motions; i++)
    if (strcmp(name, built_in_motions[i].type->name) == 0) return &built_in_motions[i];
  return NULL;
}

void marshal_motion(marshal *m, ruleset_motion *motion) {
  lua_State *L = m->L;
  lua_getfield(L, -1, "motion");
  const struct built_in_motion *built_in = find_motion(luaL_checkstring(L, -1));
  if (!built_in) {
    luaL_error(L, "the library has no motion \"%s\"", lua_tostring(L, -1));
    return;
  }
  motion->type = built_in->type;
  lua_getfield(L, -2, "settings");
  if (built_in->fields) {
    void *settings = loader_new(L, m->load, 1, built_in->size);
    marshal_fields(m, built_in->fields, settings);
    motion->settings = settings;
  }
  lua_pop(L, 2);
}
