// A private world with one character, in the borrowed level of another. Each thread of a search plays in its own.
#ifndef LOPE_EXPLORE_RIG_H
#define LOPE_EXPLORE_RIG_H

#include "character/up.h"
#include "world/world.h"

// Starts as all zero, and must not move.
typedef struct rig {
  lope_world *world;
  const ruleset *rules;
  world_character *entry;
  character *c;
  lope_vec3 origin; // the start, from which all its points are measured
  uint64_t first_tick;

  // Its own empty level, while it has another's.
  bool is_borrowing;
  collide_scene scene;
  slots objects;
  memory_arena borrowed;
  collide_bounds bounds; // of all that a body can stand on or be in

  // Of the last tick.
  bool dropped; // the body stepped down further than it can step up
  bool stuck, crushed;
  lope_error failure; // of a rule, or of memory; it stays
} rig;

// Loads the pack of that name as `model` has it, or else through its reader. With `like`, it is that rig's pack.
lope_status rig_create(rig *r, lope_world *model, const char *rules, const rig *like);
void rig_free(rig *r);

// Between these two the model must stay as it is.
bool rig_borrow(rig *r, const lope_world *model);
void rig_give_back(rig *r);

// Makes the character just what the next one would be that `model` spawns.
lope_status rig_spawn(rig *r, lope_world *model, const lope_character_def *def);

// Ticks since the spawn.
static inline uint32_t rig_age(const rig *r) { return (uint32_t)(r->world->stage.tick - r->first_tick); }
static inline size_t rig_record_size(const rig *r) { return r->rules->shape.record_size; }

// Rounded up.
static inline uint32_t rig_ticks_in(const rig *r, double seconds) {
  return (uint32_t)ceil(seconds * r->rules->tick_rate);
}

// Goes to a moment that some rig has been at.
void rig_go(rig *r, const void *record, uint32_t age);

// The command's buttons are the pack's. False after a failure.
bool rig_tick(rig *r, const lope_command *command);

// ---- The body. Points are in the world's frame, from the origin; ways are in the character's, where up is +Y.

static inline vec3s rig_point(const rig *r) { return point_between(r->origin, up_position(r->c)); }
static inline bool rig_stands(const rig *r) { return body_has_footing(r->c, r->rules); }
static inline bool rig_floats(const rig *r) { return r->c->immersion > 0 && r->c->mover != NAMES_NONE; }
static inline bool rig_is_held_up(const rig *r) { return rig_stands(r) || rig_floats(r); }

static inline vec3s rig_velocity(const rig *r) { return r->c->body.velocity; }
static inline vec3s rig_to_world(const rig *r, vec3s way) { return vec_narrow(up_to_world(r->c, vec_widen(way))); }

static inline vec3s rig_way_to(const rig *r, vec3s point) {
  return point_between(r->c->body.position, up_from_world(r->c, point_offset(r->origin, point)));
}

static inline vec3s rig_up(const rig *r) { return rig_to_world(r, vec_new(0, 1, 0)); }

// Whether anything in the level moves by itself.
static inline bool rig_is_animated(const rig *r) { return r->world->stage.scene->animated_count > 0; }

// How much of its stats that come back it has spent: 1 for all of one.
double rig_weariness(const rig *r);

// Casts a ray along a way. The second is for ground that is straight down, and says whether it can be walked on.
bool rig_is_clear(const rig *r, vec3s from, vec3s way);
typedef enum rig_ground { RIG_NO_GROUND, RIG_STEEP_GROUND, RIG_GROUND } rig_ground;
rig_ground rig_look_down(const rig *r, vec3s from, double metres, vec3s *ground);

// Whether the body would have room with its feet there, if it were that high.
bool rig_fits(const rig *r, vec3s point, float height);

// How far it is above the lowest point of the level.
double rig_height(const rig *r);
bool rig_has_fallen_out(const rig *r);

// The command that a player would give to go a level way, or with none to stand still.
lope_command rig_steer(const rig *r, vec3s way, uint64_t buttons);

static inline bool rig_is_same_command(const lope_command *a, const lope_command *b) {
  return a->right == b->right && a->forward == b->forward && a->yaw == b->yaw && a->pitch == b->pitch &&
         a->buttons == b->buttons;
}

#endif
