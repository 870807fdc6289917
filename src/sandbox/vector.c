// Immutable values of three doubles. No method gives NaN for a zero vector.
#include "sandbox/vector.h"

#include "base/maths.h"
#include "base/vec.h"
#include "sandbox/library/library.h"

bool vector_read(lua_State *L, int index, lope_vec3 *value) {
  const lope_vec3 *found = vector_test(L, index);
  if (found) *value = *found;
  if (found || !lua_istable(L, index)) return found != NULL;
  index = lua_absindex(L, index);
  size_t length = lua_rawlen(L, index);
  double parts[3];
  for (int i = 0; i < 3; i++) {
    const char name[] = {"xyz"[i], '\0'};
    int type = length == 3 ? lua_rawgeti(L, index, i + 1) : lua_getfield(L, index, name);
    parts[i] = lua_tonumber(L, -1);
    lua_pop(L, 1);
    if (type != LUA_TNUMBER) return false;
  }
  *value = (lope_vec3){parts[0], parts[1], parts[2]};
  return true;
}

static lope_vec3 check(lua_State *L, int index) {
  lope_vec3 value = {0, 0, 0};
  if (!vector_read(L, index, &value)) luaL_typeerror(L, index, "vector");
  return value;
}

static double check_number(lua_State *L, int index) {
  luaL_checktype(L, index, LUA_TNUMBER);
  return lua_tonumber(L, index);
}

static int give(lua_State *L, lope_vec3 value) {
  vector_push(L, value);
  return 1;
}

static int give_number(lua_State *L, double number) {
  lua_pushnumber(L, number);
  return 1;
}

int vector_new(lua_State *L) {
  if (lua_gettop(L) == 0) return give(L, (lope_vec3){0, 0, 0});
  if (lua_gettop(L) == 1 && lua_type(L, 1) != LUA_TNUMBER) return give(L, check(L, 1));
  double x = check_number(L, 1), y = check_number(L, 2);
  return give(L, (lope_vec3){x, y, check_number(L, 3)});
}

// ---- Operators

static const char *kind_of(lua_State *L, int index) {
  return vector_test(L, index) ? "vector" : luaL_typename(L, index);
}

static int refuse_operands(lua_State *L, const char *sign) {
  return sandbox_error(L, "cannot work out %s %s %s", kind_of(L, 1), sign, kind_of(L, 2));
}

static int vector_add(lua_State *L) {
  const lope_vec3 *a = vector_test(L, 1), *b = vector_test(L, 2);
  return a && b ? give(L, point_add(*a, *b)) : refuse_operands(L, "+");
}

static int vector_subtract(lua_State *L) {
  const lope_vec3 *a = vector_test(L, 1), *b = vector_test(L, 2);
  return a && b ? give(L, point_sub(*a, *b)) : refuse_operands(L, "-");
}

static int vector_multiply(lua_State *L) {
  const lope_vec3 *a = vector_test(L, 1), *b = vector_test(L, 2);
  if (a && b) return give(L, (lope_vec3){a->x * b->x, a->y * b->y, a->z * b->z});
  int factor = a ? 2 : 1;
  if ((!a && !b) || lua_type(L, factor) != LUA_TNUMBER) return refuse_operands(L, "*");
  return give(L, point_scale(a ? *a : *b, lua_tonumber(L, factor)));
}

static lope_vec3 divided(lope_vec3 v, double by) { return (lope_vec3){v.x / by, v.y / by, v.z / by}; }

static int vector_divide(lua_State *L) {
  const lope_vec3 *a = vector_test(L, 1);
  return a && lua_type(L, 2) == LUA_TNUMBER ? give(L, divided(*a, lua_tonumber(L, 2))) : refuse_operands(L, "/");
}

static int vector_negate(lua_State *L) { return give(L, point_sub((lope_vec3){0, 0, 0}, check(L, 1))); }

static int vector_equal(lua_State *L) {
  const lope_vec3 *a = vector_test(L, 1), *b = vector_test(L, 2);
  lua_pushboolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
  return 1;
}

static int vector_text(lua_State *L) {
  lope_vec3 v = check(L, 1);
  const double parts[] = {v.x, v.y, v.z};
  char bytes[128];
  text out = text_in(bytes, sizeof bytes);
  for (int i = 0; i < 3; i++) {
    sandbox_charge(L, LIBRARY_NUMBER_TEXT_WORK);
    // Adding 0 drops the sign of a zero.
    text_add(&out, "%s%.7g", i ? ", " : "(", isnan(parts[i]) ? copysign((double)NAN, 1) : parts[i] + 0.0);
  }
  lua_pushfstring(L, "%s)", bytes);
  return 1;
}

static int vector_join(lua_State *L) {
  library_push_text(L, 1, NULL);
  library_push_text(L, 2, NULL);
  lua_concat(L, 2);
  return 1;
}

// The upvalue holds the methods, and the names of the components for the sake of a typo's message.
static int vector_index(lua_State *L) {
  const lope_vec3 *v = vector_test(L, 1);
  size_t length = 0;
  const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : NULL;
  if (v && length == 1 && *name >= 'x' && *name <= 'z')
    return give_number(L, *name == 'x' ? v->x : *name == 'y' ? v->y : v->z);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TFUNCTION) return 1;
  return library_unknown_key(L, "vector member", lua_upvalueindex(1));
}

static int vector_assign(lua_State *L) {
  const char *name = library_push_text(L, 2, NULL);
  bool component = *name >= 'x' && *name <= 'z' && name[1] == '\0';
  return sandbox_error(L, "cannot assign to .%.60s: vectors are immutable, so write `c.velocity = v:with_%s(5)`", name,
                       component ? name : "y");
}

// ---- Methods

static lope_vec3 unit(lope_vec3 v) {
  double length = point_length(v);
  return length == 0 ? (lope_vec3){0, 0, 0} : divided(v, length);
}

static lope_vec3 at_most(lope_vec3 v, double length) {
  return point_length(v) <= length ? v : point_scale(unit(v), length < 0 ? 0 : length);
}

// The part of the first argument that lies along the second.
static lope_vec3 part_along(lua_State *L) {
  lope_vec3 v = check(L, 1), direction = check(L, 2);
  double square = point_dot(direction, direction);
  return square == 0 ? (lope_vec3){0, 0, 0} : point_scale(direction, point_dot(v, direction) / square);
}

// Every method gets its receiver first, so that of two wrong arguments the same one is blamed by any compiler.
#define METHOD(name, result)                                                                                           \
  static int vector_##name(lua_State *L) {                                                                             \
    const lope_vec3 v = check(L, 1);                                                                                   \
    return result;                                                                                                     \
  }

METHOD(dot, give_number(L, point_dot(v, check(L, 2))))
METHOD(cross, give(L, point_cross(v, check(L, 2))))
METHOD(length, give_number(L, point_length(v)))
METHOD(length_squared, give_number(L, point_dot(v, v)))
METHOD(distance, give_number(L, point_length(point_sub(v, check(L, 2)))))
METHOD(normalized, give(L, unit(v)))
METHOD(with_length, give(L, point_scale(unit(v), check_number(L, 2))))
METHOD(clamped, give(L, at_most(v, check_number(L, 2))))
METHOD(with_x, give(L, (lope_vec3){check_number(L, 2), v.y, v.z}))
METHOD(with_y, give(L, (lope_vec3){v.x, check_number(L, 2), v.z}))
METHOD(with_z, give(L, (lope_vec3){v.x, v.y, check_number(L, 2)}))
METHOD(flat, give(L, (lope_vec3){v.x, 0, v.z}))
METHOD(slide, give(L, point_sub(v, part_along(L))))
METHOD(reflect, give(L, point_sub(v, point_scale(part_along(L), 2))))
METHOD(yaw, give_number(L, maths_atan2(0 - v.x, 0 - v.z)))
METHOD(pitch, give_number(L, maths_atan2(v.y, sqrt(v.x *v.x + v.z * v.z))))

static int vector_project(lua_State *L) { return give(L, part_along(L)); }

static int vector_lerp(lua_State *L) {
  lope_vec3 from = check(L, 1), to = check(L, 2);
  double share = check_number(L, 3);
  return give(L, share == 1 ? to : point_lerp(from, to, share));
}

static int vector_move_toward(lua_State *L) {
  lope_vec3 from = check(L, 1), to = check(L, 2), gap = point_sub(to, from);
  double distance = check_number(L, 3);
  return give(L, point_length(gap) <= distance ? to : point_add(from, at_most(gap, distance)));
}

static int vector_angle(lua_State *L) {
  lope_vec3 a = check(L, 1), b = check(L, 2);
  return give_number(L, maths_atan2(point_length(point_cross(a, b)), point_dot(a, b) + 0.0));
}

static int vector_rotated(lua_State *L) {
  lope_vec3 v = check(L, 1);
  double sine, cosine;
  maths_sincos(check_number(L, 2), &sine, &cosine);
  return give(L, (lope_vec3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine});
}

static int vector_unpack(lua_State *L) {
  lope_vec3 v = check(L, 1);
  lua_pushnumber(L, v.x);
  lua_pushnumber(L, v.y);
  lua_pushnumber(L, v.z);
  return 3;
}

static const luaL_Reg operators[] = {{"__add", vector_add},         {"__sub", vector_subtract},
                                     {"__mul", vector_multiply},    {"__div", vector_divide},
                                     {"__unm", vector_negate},      {"__eq", vector_equal},
                                     {"__tostring", vector_text},   {"__concat", vector_join},
                                     {"__newindex", vector_assign}, {NULL, NULL}};

static const luaL_Reg members[] = {{"x", NULL},
                                   {"y", NULL},
                                   {"z", NULL},
                                   {"angle", vector_angle},
                                   {"clamped", vector_clamped},
                                   {"cross", vector_cross},
                                   {"distance", vector_distance},
                                   {"dot", vector_dot},
                                   {"flat", vector_flat},
                                   {"length", vector_length},
                                   {"length_squared", vector_length_squared},
                                   {"lerp", vector_lerp},
                                   {"move_toward", vector_move_toward},
                                   {"normalized", vector_normalized},
                                   {"pitch", vector_pitch},
                                   {"project", vector_project},
                                   {"reflect", vector_reflect},
                                   {"rotated", vector_rotated},
                                   {"slide", vector_slide},
                                   {"unpack", vector_unpack},
                                   {"with_length", vector_with_length},
                                   {"with_x", vector_with_x},
                                   {"with_y", vector_with_y},
                                   {"with_z", vector_with_z},
                                   {"yaw", vector_yaw},
                                   {NULL, NULL}};

void vector_open(lua_State *L) {
  library_new_metatable(L, "vector");
  luaL_setfuncs(L, operators, 0);
  lua_newtable(L);
  luaL_setfuncs(L, members, 0);
  lua_pushcclosure(L, vector_index, 1);
  lua_setfield(L, -2, "__index");
  sandbox_of(L)->vectors.metatable = lua_topointer(L, -1);
  sandbox_of(L)->vectors.reference = luaL_ref(L, LUA_REGISTRYINDEX);
}
