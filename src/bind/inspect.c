// Lists of a world's handles, what a button does, and debug drawing.
#include <string.h>

#include "bind/bind.h"

static const char *const layer_names[] = {"hull", "contacts", "probe", "traversal", "verdict", "rules"};
#define LAYER_COUNT (sizeof layer_names / sizeof *layer_names)

static int push_handles(lua_State *L, lope_handle_kind kind, const char *metatable) {
  size_t capacity = 0, count = 0;
  bind_check(L, lope_world_list(bind_core(L), kind, NULL, 0, &capacity));
  uint32_t *ids = bind_scratch(L, capacity, sizeof *ids);
  bind_check(L, lope_world_list(bind_core(L), kind, ids, capacity, &count));
  lua_createtable(L, (int)capacity, 0);
  for (size_t i = 0; i < count && i < capacity; i++) {
    bind_push_handle(L, metatable, ids[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return 1;
}

int bind_world_colliders(lua_State *L) { return push_handles(L, LOPE_HANDLE_COLLIDER, BIND_COLLIDER); }
int bind_world_volumes(lua_State *L) { return push_handles(L, LOPE_HANDLE_VOLUME, BIND_VOLUME); }
int bind_world_ladders(lua_State *L) { return push_handles(L, LOPE_HANDLE_LADDER, BIND_LADDER); }
int bind_world_splines(lua_State *L) { return push_handles(L, LOPE_HANDLE_SPLINE, BIND_SPLINE); }
int bind_world_objects(lua_State *L) { return push_handles(L, LOPE_HANDLE_OBJECT, BIND_OBJECT); }
int bind_world_characters(lua_State *L) { return push_handles(L, LOPE_HANDLE_CHARACTER, BIND_CHARACTER); }

static void push_button_states(lua_State *L, const char *button, lope_button_use use) {
  size_t capacity = 0, count = 0;
  bind_check(L, lope_character_button_states(bind_core(L), bind_character(L), button, use, NULL, 0, &capacity));
  const char **states = bind_scratch(L, capacity, sizeof *states);
  bind_check(L, lope_character_button_states(bind_core(L), bind_character(L), button, use, states, capacity, &count));
  bind_pin(L);
  bind_push_strings(L, states, count < capacity ? count : capacity);
  bind_unpin(L, 0);
  lua_remove(L, -2);
}

int bind_character_button_states(lua_State *L) {
  bind_self(L);
  const char *button = bind_string(L, 2, "the button");
  push_button_states(L, button, LOPE_BUTTON_PRESS);
  push_button_states(L, button, LOPE_BUTTON_HOLD);
  return 2;
}

static unsigned layer_named(lua_State *L, const char *name) {
  for (size_t i = 0; i < LAYER_COUNT; i++)
    if (strcmp(name, layer_names[i]) == 0) return 1u << i;
  bind_raise(L, "unknown layer \"%s\" (known: hull, contacts, probe, traversal, verdict, rules)", name);
}

static void push_shape(lua_State *L, const lope_debug_shape *shape) {
  static const char *const kinds[] = {"line", "point", "label"};
  lua_createtable(L, 0, 6);
  bind_set_string(L, "kind", kinds[shape->kind]);
  for (size_t i = 0; i < LAYER_COUNT; i++)
    if (shape->layer == 1u << i) bind_set_string(L, "layer", layer_names[i]);
  bind_set_vector(
      L, "color",
      (lope_vec3){(shape->color >> 16) / 255.0, (shape->color >> 8 & 255) / 255.0, (shape->color & 255) / 255.0});
  bind_set_vector(L, "from", shape->from);
  if (shape->kind == LOPE_DEBUG_LINE) bind_set_vector(L, "to", shape->to);
  bind_set_string(L, "text", shape->text);
}

int bind_character_debug_draw(lua_State *L) {
  bind_self(L);
  int given = lua_gettop(L);
  unsigned layers = given == 1 ? LOPE_DEBUG_ALL : 0;
  for (int i = 2; i <= given; i++) layers |= layer_named(L, bind_string(L, i, "a layer"));
  size_t capacity = LOPE_MAX_DEBUG_SHAPES + (layers & LOPE_DEBUG_RULES ? LOPE_MAX_RULE_SHAPES : 0u);
  lope_debug_shape *shapes = bind_scratch(L, capacity, sizeof *shapes);
  size_t count = 0;
  bind_check(L, lope_character_debug_draw(bind_core(L), bind_character(L), layers, shapes, capacity, &count));
  bind_pin(L);
  lua_createtable(L, (int)count, 0);
  for (size_t i = 0; i < count; i++) {
    push_shape(L, &shapes[i]);
    lua_rawseti(L, -2, (int)i + 1);
  }
  return bind_unpin(L, 1);
}
