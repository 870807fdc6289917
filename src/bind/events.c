// `world:events`: the queue as a list of flat tables.
#include <string.h>

#include "bind/bind.h"

static void push_event(lua_State *L, const lope_event *event) {
  lua_createtable(L, 0, 5 + (int)event->value_count);
  bind_set_fields(L, event->values, event->value_count); // first, so that a rule's value cannot replace `type`
  bind_set_string(L, "type", lope_event_type_name(event->type));
  bind_set_integer(L, "tick", event->tick);
  bind_set_handle(L, "character", BIND_CHARACTER, event->character.id);
  bind_set_handle(L, "collider", BIND_COLLIDER, event->collider.id);
  bind_set_handle(L, "volume", BIND_VOLUME, event->volume.id);
  if (event->surface) bind_set_integer(L, "surface", event->surface);
  if (event->tags.count) bind_set_tags(L, "tags", event->tags);
  bind_set_string(L, "name", event->name);
  bind_set_string(L, "message", event->message);
}

int bind_world_events(lua_State *L) {
  lope_world *core = bind_pin(L);
  lua_newtable(L);
  int count = 0;
  for (const lope_event *event = lope_world_next_event(core); event; event = lope_world_next_event(core)) {
    push_event(L, event);
    lua_rawseti(L, -2, ++count);
  }
  return bind_unpin(L, 1);
}

static void push_types(lua_State *L) {
  lua_newtable(L);
  for (int type = 0;; type++) {
    const char *name = lope_event_type_name((lope_event_type)type);
    if (strcmp(name, "unknown") == 0) return;
    lua_pushstring(L, name);
    lua_rawseti(L, -2, type + 1);
  }
}

void bind_open_events(lua_State *L) {
  push_types(L);
  lua_setfield(L, 1, "event_types");
}
