// A character of no world, on which a move can be tried. It sees no things, and nobody hears its events.
#ifndef LOPE_MOTOR_STAND_IN_H
#define LOPE_MOTOR_STAND_IN_H

#include "character/actor.h"

// It must not move once it is made.
typedef struct stand_in {
  const lope_allocator *memory;
  actor a; // as the last tick left it
  actor_stage stage;
  actor_workspace workspace;
  events errors;
  solver_cache cache;
} stand_in;

// `script` is a Lua state for the rules, which nothing else may be using while it ticks. It is to be freed even after a
// failure.
bool stand_in_create(stand_in *s, const lope_allocator *memory, const ruleset *rules, void *script);
void stand_in_free(stand_in *s);

// Puts it into a scene, with a fresh record. A hull of no size is the pack's.
void stand_in_spawn(stand_in *s, collide_scene *scene, solver_scratch *scratch, solver_hull hull, lope_vec3 position,
                    float yaw);

// Makes it what a character is now, in that one's surroundings but for other characters.
void stand_in_copy(stand_in *s, const actor *model);

// One tick, steered as a task steers: by a wish, and with those of the buttons in `mask` held that are in `held`.
// False once a rule has failed, until it is spawned or copied again.
bool stand_in_tick(stand_in *s, vec3s wish, uint64_t mask, uint64_t held);

#endif
