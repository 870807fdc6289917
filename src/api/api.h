// What the calls of lope.h share: checks of their arguments and handles.
#ifndef LOPE_API_API_H
#define LOPE_API_API_H

#include "api/generated.h"
#include "character/character.h"
#include "net/controls.h"
#include "net/net.h"
#include "persist/recorder.h"

#define API_MOST_THREADS 64

#define API_TRY(call)                                                                                                  \
  do {                                                                                                                 \
    lope_status tried = (call);                                                                                        \
    if (tried) return tried;                                                                                           \
  } while (0)

// Every call that changes the world starts with this. For most, api/generated.c sees to that.
lope_status api_may_change(lope_world *world);

// The same for one that runs ticks or winds them back.
lope_status api_may_step(lope_world *world);

// Frees a world that one of its own callbacks destroyed. Ends every call that can reach a callback.
lope_status api_leave(lope_world *world, lope_status status);

// The same for a call that has asked for a path, during which a bake may have failed.
lope_status api_leave_navigation(lope_world *world, lope_status status);
// Whether other rules might have let the call through.
static inline bool api_was_up_to_rules(lope_status status) { return !status || status == LOPE_OVER_LIMIT; }

lope_status api_need(lope_world *world, const void *pointer, const char *what);
// For a call that fills as much of the caller's list as fits, and counts all the items.
lope_status api_need_list(lope_world *world, const void *items, size_t capacity, const size_t *count, const char *what);
lope_status api_check_number(lope_error *error, double number, double low, double high, const char *what);
lope_status api_check_seconds(lope_world *world, double seconds, uint32_t *ticks);
lope_status api_check_tick_rate(lope_error *error, uint32_t tick_rate);
lope_status api_check_angle(lope_error *error, double radians, const char *what);
lope_status api_check_command(lope_error *error, const lope_command *command);
lope_status api_check_velocity(lope_error *error, lope_vec3 velocity, const char *what);

// Gives the caller's def, which may be smaller or larger than ours, the defaults and its size.
void api_init_def(void *def, size_t size, const void *defaults, size_t own_size);

// Lays the caller's def over `own`, which holds the defaults.
lope_status api_take_def(lope_error *error, void *own, size_t own_size, const void *def);

// Copies as much of a result as the caller's struct holds.
lope_status api_give(lope_world *world, void *out, size_t size, const void *own, size_t own_size);

lope_status api_stale(lope_world *world, const char *kind, uint32_t id);
lope_status api_check_thing(lope_world *world, lope_thing thing);
lope_status api_character(lope_world *world, lope_character handle, world_character **entry);

// To read a character, and to change one.
lope_status api_read(lope_world *world, lope_character handle, actor *a);
lope_status api_act(lope_world *world, lope_character handle, actor *a);

// The name's index in the actor's rules; NAMES_NONE when only another pack, or an earlier load, has it.
lope_status api_name(lope_world *world, const actor *a, ruleset_kind kind, const char *name, int *index);

lope_status api_timers_full(lope_world *world, const actor *a, const char *name);

// A thing's name and properties are checked before it is added, and attached once `status` tells that it was.
#define API_LABEL_OF(def) ((lope_thing_info){(def)->name, (def)->properties, (def)->property_count})
lope_status api_make_label(lope_world *world, lope_thing_info given, collide_label **label);
lope_status api_attach_label(lope_world *world, lope_status status, collide_label *label, lope_thing thing);

// Both at once, for a replay.
lope_status api_label(lope_world *world, lope_thing thing, lope_thing_info given);

// Removes a thing of any kind but a character.
lope_status api_remove(lope_world *world, lope_thing thing);

// A collider's tags and then a surface's, joined in `room` if need be. False when memory runs out.
bool api_tags_of(lope_world *world, world_tag_list *room, uint32_t collider, uint32_t surface, lope_tags *tags);

#endif
