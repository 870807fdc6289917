// Reads an option table into a struct, and refuses a key that it does not know.
#include "bind/bind.h"

#include <float.h>
#include <math.h>
#include <string.h>

void bind_to_double(lua_State *L, int index, const char *what, void *field) {
  *(double *)field = bind_number(L, index, what);
}

void bind_to_positive(lua_State *L, int index, const char *what, void *field) {
  double number = *(double *)field = bind_number(L, index, what);
  if (number <= 0) bind_raise(L, "\"%s\" must be above 0, or be left out (got %g)", what, number);
}

void bind_to_float(lua_State *L, int index, const char *what, void *field) {
  double number = bind_number(L, index, what);
  if (fabs(number) > (double)FLT_MAX) bind_raise(L, "\"%s\" is too large (got %g)", what, number);
  *(float *)field = (float)number;
}

void bind_to_count(lua_State *L, int index, const char *what, void *field) {
  *(uint32_t *)field = bind_count(L, index, what);
}

void bind_to_whole(lua_State *L, int index, const char *what, void *field) {
  *(uint64_t *)field = bind_whole(L, index, what);
}

void bind_to_boolean(lua_State *L, int index, const char *what, void *field) {
  *(bool *)field = bind_boolean(L, index, what);
}

void bind_to_string(lua_State *L, int index, const char *what, void *field) {
  *(const char **)field = bind_string(L, index, what);
}

void bind_to_vec3(lua_State *L, int index, const char *what, void *field) {
  *(lope_vec3 *)field = bind_vec3(L, index, what);
}

void bind_to_direction(lua_State *L, int index, const char *what, void *field) {
  lope_vec3 way = *(lope_vec3 *)field = bind_vec3(L, index, what);
  if (way.x == 0 && way.y == 0 && way.z == 0) bind_raise(L, "\"%s\" must be a direction, not all zero", what);
}

void bind_to_up(lua_State *L, int index, const char *what, void *field) {
  const char *word = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
  if (word && strcmp(word, "out") != 0 && strcmp(word, "in") != 0)
    bind_raise(L, "\"%s\" must be a vector, \"out\" or \"in\", not \"%s\"", what, word);
  *(lope_volume_up *)field = word ? (lope_volume_up){*word == 'o' ? LOPE_VOLUME_UP_OUT : LOPE_VOLUME_UP_IN}
                                  : (lope_volume_up){LOPE_VOLUME_UP_DIRECTION, bind_vec3(L, index, what)};
}

void bind_to_up_axis(lua_State *L, int index, const char *what, void *field) {
  const char *axis = bind_string(L, index, what);
  if (strlen(axis) != 1 || !strchr("yYzZ", *axis))
    bind_raise(L, "\"%s\" must be \"y\" or \"z\" (got \"%s\")", what, axis);
  *(lope_up_axis *)field = strchr("zZ", *axis) ? LOPE_UP_Z : LOPE_UP_Y;
}

void bind_to_scale(lua_State *L, int index, const char *what, void *field) {
  double even = lua_type(L, index) == LUA_TNUMBER ? bind_number(L, index, what) : 0;
  *(lope_vec3 *)field = lua_type(L, index) == LUA_TNUMBER ? (lope_vec3){even, even, even} : bind_vec3(L, index, what);
}

void bind_to_collider(lua_State *L, int index, const char *what, void *field) {
  ((lope_collider *)field)->id = bind_check_handle(L, index, what, BIND_COLLIDER);
}

void bind_to_quat(lua_State *L, int index, const char *what, void *field) {
  *(lope_quat *)field = bind_quat(L, index, what);
}

void bind_to_strings(lua_State *L, int index, const char *what, void *field) {
  size_t count = 0;
  const char *const *strings = bind_strings(L, index, what, &count);
  *(const char *const **)field = strings;
  memcpy((char *)field + sizeof strings, &count, sizeof count);
}

void bind_to_points(lua_State *L, int index, const char *what, void *field) {
  size_t count = bind_list(L, index, what);
  lope_vec3 *points = bind_scratch(L, count, sizeof *points);
  for (int top = lua_gettop(L), i = 0; i < (int)count; i++, lua_settop(L, top)) {
    lua_rawgeti(L, index, i + 1);
    points[i] = bind_vec3(L, top + 1, lua_pushfstring(L, "%s[%d]", what, i + 1));
  }
  *(const lope_vec3 **)field = points;
  memcpy((char *)field + sizeof(void *), &count, sizeof count);
}

void bind_to_index(lua_State *L, int index, const char *what, void *field) {
  (void)L, (void)what;
  *(int *)field = index;
}

static _Noreturn void refuse_key(lua_State *L, int index, const bind_option *options) {
  size_t count = 0;
  while (options[count].name) count++;
  const char **names = bind_scratch(L, count, sizeof *names);
  for (size_t i = 0; i < count; i++) names[i] = options[i].name;
  const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
  const char *nearest = key ? lope_nearest_name(key, names, count) : NULL;
  if (nearest) bind_raise(L, "unknown field \"%s\" (did you mean \"%s\"?)", key, nearest);
  lua_pushstring(L, names[0]);
  for (size_t i = 1; i < count; i++) {
    lua_pushfstring(L, ", %s", names[i]);
    lua_concat(L, 2);
  }
  if (key) bind_raise(L, "unknown field \"%s\" (the fields are %s)", key, lua_tostring(L, -1));
  bind_raise(L, "each value needs a field's name (the fields are %s)", lua_tostring(L, -1));
}

static const bind_option *find_option(lua_State *L, int index, const bind_option *options) {
  if (lua_type(L, index) == LUA_TSTRING) {
    const char *key = lua_tostring(L, index);
    for (const bind_option *option = options; option->name; option++)
      if (option->name[0] == key[0] && strcmp(option->name, key) == 0) return option;
  }
  refuse_key(L, index, options);
}

// The value is on top, and stays there so that what points into it stays valid.
static void convert(lua_State *L, const bind_option *option, void *target) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  option->convert(L, lua_gettop(L), option->name, (char *)target + option->offset);
}

// Refuses unknown keys. With a target it converts each value on the way, which is the quickest.
static void go_through(lua_State *L, int index, const bind_option *options, void *target) {
  if (!lua_istable(L, index)) bind_wrong_type(L, index, "options", "a table");
  lua_pushnil(L);
  while (lua_next(L, index)) {
    int key = lua_gettop(L) - 1;
    const bind_option *option = find_option(L, key, options);
    if (target) convert(L, option, target);
    lua_pushvalue(L, key);
  }
}

void bind_options_in_order(lua_State *L, int index, const bind_option *options, void *target) {
  bool given = !lua_isnoneornil(L, index);
  index = lua_absindex(L, index);
  if (given) go_through(L, index, options, NULL);
  for (const bind_option *option = options; option->name; option++) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (given) lua_getfield(L, index, option->name);
    if (given && !lua_isnil(L, -1))
      convert(L, option, target);
    else if (option->required)
      bind_raise(L, "\"%s\" is missing", option->name);
  }
}

void bind_options(lua_State *L, int index, const bind_option *options, void *target) {
  if (lua_isnoneornil(L, index)) return;
  index = lua_absindex(L, index);
  if (lua_getmetatable(L, index)) // it may inherit fields
    bind_options_in_order(L, index, options, target);
  else
    go_through(L, index, options, target);
}
