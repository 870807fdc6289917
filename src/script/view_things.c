// The things that a rule finds: `c:near` and `c:nearest`, and the members of what they give.
#include <stdlib.h>

#include "collide/order.h"
#include "collide/splines.h"
#include "sandbox/library/library.h"
#include "script/view.h"

#define SEARCH_WORK 100
#define EFFORT_WORK 10
#define MEMBER_WORK 20
#define LARGEST_RADIUS_METRES 1e4

// The nearest is looked for within this first, and then twice as far each time.
#define FIRST_RADIUS_METRES 8.0

// The metatable's name. The string's address is its key in the registry.
static const char thing_metatable[] = "thing";

// clang-format off
#define FIELDS(X) \
  X(kind) X(id) X(name) X(position) X(center) X(velocity) X(forward) X(tags) X(properties) X(length) X(closed)
// clang-format on
#define AS_CONSTANT(name) FIELD_##name,
#define AS_NAME(name) #name,
typedef enum field { FIELDS(AS_CONSTANT) FIELD_COUNT } field;
static const char *const field_names[] = {FIELDS(AS_NAME)};

void view_push_thing(lua_State *L, lope_thing thing) {
  *(lope_thing *)lua_newuserdatauv(L, sizeof thing, 0) = thing;
  lua_rawgetp(L, LUA_REGISTRYINDEX, thing_metatable);
  lua_setmetatable(L, -2);
}

const lope_thing *view_test_thing(lua_State *L, int index) {
  if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index)) return NULL;
  lua_rawgetp(L, LUA_REGISTRYINDEX, thing_metatable);
  bool matches = lua_rawequal(L, -1, -2);
  lua_pop(L, 2);
  return matches ? lua_touserdata(L, index) : NULL;
}

lookup_view view_look(lua_State *L, const actor *a, lope_thing thing) {
  lookup_view view = {0};
  if (!actor_look(a, thing, &view))
    sandbox_error(L, "this %s is gone: keep a thing in a rules.thing() var, which is then nil",
                  lookup_kind_names[thing.kind]);
  return view;
}

void view_need_lookup(lua_State *L, const actor *a) {
  if (!a->rules->sees)
    sandbox_error(L, "write this call out by name: lope shows other characters only to a pack that does");
}

// ---- Searching

typedef struct gathering {
  lookup_search search;
  lookup_find *finds;
  size_t count, capacity; // the count goes on past the capacity
} gathering;

static int compare_finds(const void *first, const void *second) {
  const lookup_find *a = first, *b = second;
  if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
  if (a->thing.kind != b->thing.kind) return a->thing.kind < b->thing.kind ? -1 : 1;
  if (a->thing.id == b->thing.id) return 0;
  // Only a character has the same id on a server and its client.
  if (a->thing.kind == LOPE_HANDLE_CHARACTER) return a->thing.id < b->thing.id ? -1 : 1;
  return collide_breaks_tie(a->scene, a->thing, b->thing) ? -1 : 1;
}

static void keep_all(lookup_search *search, const lookup_find *find) {
  gathering *g = (gathering *)search;
  if (g->count < g->capacity) g->finds[g->count] = *find;
  g->count++;
}

static void keep_nearest(lookup_search *search, const lookup_find *find) {
  gathering *g = (gathering *)search;
  if (g->count++ == 0 || compare_finds(find, g->finds) < 0) *g->finds = *find;
}

static lookup_search check_search(lua_State *L, const actor *a) {
  view_need_lookup(L, a);
  lookup_search search = {.tag = ruleset_name(a->rules, RULESET_TAG, view_check_name(L, a, 2, RULESET_TAG)),
                          .asker = a->id};
  search.radius = view_check_number(L, 3, "the radius", 0, LARGEST_RADIUS_METRES);
  search.from = lua_isnoneornil(L, 4) ? up_position(a->c) : view_check_world_place(L, a, 4, "the place to look from");
  return search;
}

static void gather(lua_State *L, const actor *a, gathering *g) {
  g->count = g->search.effort = 0;
  a->stage->lookup.search(a->stage->lookup.world, &g->search);
  sandbox_charge(L, SEARCH_WORK + (int64_t)g->search.effort * EFFORT_WORK);
}

static int view_nearest(lua_State *L) {
  const actor *a = view_actor(L, MEMBER_WORK);
  lookup_find nearest;
  gathering g = {check_search(L, a), &nearest};
  g.search.found = keep_nearest;
  double radius = g.search.radius;
  g.search.radius = FIRST_RADIUS_METRES / 2;
  do {
    g.search.radius = bounds_lesser(2 * g.search.radius, radius);
    gather(L, a, &g);
  } while (g.count == 0 && g.search.radius < radius);
  if (g.count == 0) {
    lua_pushnil(L);
    return 1;
  }
  view_push_thing(L, nearest.thing);
  lua_pushnumber(L, nearest.distance);
  view_push_from_world(L, a, nearest.place);
  return 3;
}

static int view_near(lua_State *L) {
  const actor *a = view_actor(L, MEMBER_WORK);
  lookup_find few[32];
  gathering g = {check_search(L, a), few, .capacity = sizeof few / sizeof *few};
  g.search.found = keep_all;
  gather(L, a, &g);
  if (g.count > g.capacity) {
    g.capacity = g.count;
    g.finds = lua_newuserdatauv(L, g.count * sizeof *g.finds, 0);
    gather(L, a, &g);
  }
  qsort(g.finds, g.count, sizeof *g.finds, compare_finds);
  lua_createtable(L, (int)g.count, 0);
  for (size_t i = 0; i < g.count; i++) {
    view_push_thing(L, g.finds[i].thing);
    lua_rawseti(L, -2, (lua_Integer)i + 1);
  }
  return 1;
}

const luaL_Reg view_things[] = {{"near", view_near}, {"nearest", view_nearest}, {NULL, NULL}};

// ---- Members

// The thing at index 1, with the actor whose rule is running.
typedef struct looked_up {
  const actor *a;
  lope_thing thing;
  lookup_view view;
} looked_up;

static looked_up check_self(lua_State *L) {
  const lope_thing *self = view_test_thing(L, 1);
  if (!self) sandbox_error(L, "call the methods of a thing with a colon, as in rail:at(distance)");
  sandbox_charge(L, MEMBER_WORK);
  const actor *a = sandbox_of(L)->frame->def->subject;
  lope_thing thing = self ? *self : (lope_thing){0};
  return (looked_up){a, thing, view_look(L, a, thing)};
}

static const collide_spline *check_spline(lua_State *L, const looked_up *seen, const char *member) {
  if (seen->thing.kind != LOPE_HANDLE_SPLINE)
    sandbox_error(L, "only a spline has `%s`, and this is a %s", member, lookup_kind_names[seen->thing.kind]);
  return slots_find(&seen->a->stage->scene->splines, seen->thing.id);
}

static void push_tags(lua_State *L, const lookup_view *view) {
  view_push_tags(L, view->tags, (lope_tags){0});
  if (!view->rules) return;
  lua_Integer count = 0;
  BITS_EACH(tag, view->exact_tags, view->rules->shape.tag_words) {
    sandbox_charge(L, EFFORT_WORK);
    lua_pushstring(L, ruleset_name(view->rules, RULESET_TAG, tag));
    lua_rawseti(L, -2, ++count);
  }
}

static void push_properties(lua_State *L, lope_thing_info label) {
  sandbox_charge(L, (int64_t)label.property_count * EFFORT_WORK);
  lua_createtable(L, 0, (int)label.property_count);
  for (size_t i = 0; i < label.property_count; i++) {
    view_push_value(L, &label.properties[i].value);
    lua_setfield(L, -2, label.properties[i].name);
  }
}

static void push_field(lua_State *L, const looked_up *seen, field which) {
  const actor *a = seen->a;
  const collide_labels *labels = &a->stage->scene->labels;
  switch (which) {
  case FIELD_kind: lua_pushstring(L, lookup_kind_names[seen->thing.kind]); break;
  case FIELD_id: lua_pushinteger(L, seen->thing.id); break;
  case FIELD_name: lua_pushstring(L, collide_label_of(labels, seen->thing).name); break;
  case FIELD_position: view_push_from_world(L, a, seen->view.position); break;
  case FIELD_center: view_push_from_world(L, a, seen->view.center); break;
  case FIELD_velocity: view_push_from_world(L, a, seen->view.velocity); break;
  case FIELD_forward:
    view_push_from_world(L, a, collide_rotate(seen->view.frame.rotation, (lope_vec3){0, 0, -1}));
    break;
  case FIELD_tags: push_tags(L, &seen->view); break;
  case FIELD_properties: push_properties(L, collide_label_of(labels, seen->thing)); break;
  case FIELD_length: lua_pushnumber(L, collide_curve_length(&check_spline(L, seen, "length")->curve)); break;
  case FIELD_closed:
  case FIELD_COUNT: lua_pushboolean(L, check_spline(L, seen, "closed")->curve.closed); break;
  }
}

static int thing_index(lua_State *L) {
  lua_pushvalue(L, 2);
  int type = lua_rawget(L, lua_upvalueindex(1));
  if (type == LUA_TNIL) library_unknown_key(L, "member of a thing", lua_upvalueindex(1));
  if (type != LUA_TNUMBER) return 1;
  field which = (field)lua_tointeger(L, -1);
  looked_up seen = check_self(L);
  push_field(L, &seen, which);
  return 1;
}

static int thing_assign(lua_State *L) {
  return sandbox_error(L, "a rule cannot change a thing; tell the host, with c:emit");
}

static int thing_equals(lua_State *L) {
  const lope_thing *a = view_test_thing(L, 1), *b = view_test_thing(L, 2);
  lua_pushboolean(L, a && b && a->kind == b->kind && a->id == b->id);
  return 1;
}

static int thing_to_string(lua_State *L) {
  const lope_thing *thing = lua_touserdata(L, 1);
  lua_pushfstring(L, "%s %I", lookup_kind_names[thing->kind], (lua_Integer)thing->id);
  return 1;
}

static int thing_has_tag(lua_State *L) {
  looked_up seen = check_self(L);
  int tag = view_check_name(L, seen.a, 2, RULESET_TAG);
  lua_pushboolean(L, lookup_has_tag(&seen.view, ruleset_name(seen.a->rules, RULESET_TAG, tag)));
  return 1;
}

static int thing_closest(lua_State *L) {
  looked_up seen = check_self(L);
  lookup_find nearest = {.place = seen.view.position};
  gathering g = {{.from = view_check_world_place(L, seen.a, 2, "the place"), .found = keep_nearest}, &nearest};
  seen.a->stage->lookup.measure(seen.a->stage->lookup.world, seen.thing, &g.search);
  sandbox_charge(L, SEARCH_WORK + (int64_t)g.search.effort * EFFORT_WORK);
  view_push_from_world(L, seen.a, nearest.place);
  return 1;
}

static int thing_at(lua_State *L) {
  looked_up seen = check_self(L);
  const collide_spline *spline = check_spline(L, &seen, "at");
  lope_spline_place at = collide_spline_at(spline, view_check_number(L, 2, "the distance", -HUGE_VAL, HUGE_VAL));
  view_push_from_world(L, seen.a, at.position);
  view_push_from_world(L, seen.a, at.direction);
  return 2;
}

static int thing_along(lua_State *L) {
  looked_up seen = check_self(L);
  const collide_spline *spline = check_spline(L, &seen, "along");
  sandbox_charge(L, SEARCH_WORK);
  lua_pushnumber(L, collide_spline_along(spline, view_check_world_place(L, seen.a, 2, "the place")));
  return 1;
}

void view_open_things(lua_State *L) {
  static const luaL_Reg methods[] = {
      {"along", thing_along}, {"at", thing_at}, {"closest", thing_closest}, {"has_tag", thing_has_tag}, {NULL, NULL}};
  static const luaL_Reg accessors[] = {{"__index", thing_index},
                                       {"__newindex", thing_assign},
                                       {"__eq", thing_equals},
                                       {"__tostring", thing_to_string},
                                       {NULL, NULL}};
  library_new_metatable(L, thing_metatable);
  lua_newtable(L);
  for (int i = 0; i < FIELD_COUNT; i++) {
    lua_pushinteger(L, i);
    lua_setfield(L, -2, field_names[i]);
  }
  luaL_setfuncs(L, methods, 0);
  luaL_setfuncs(L, accessors, 1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, thing_metatable);
}
