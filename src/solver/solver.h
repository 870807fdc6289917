// Moves an upright capsule through a scene: sweep and slide, steps, ground, platforms and depenetration.
// Every place and direction is in the context's frame, where up is +Y.
// A result depends on the scene, the crowd, the hull and the body alone, never on a cache or the scratch.
#ifndef LOPE_SOLVER_SOLVER_H
#define LOPE_SOLVER_SOLVER_H

#include "collide/scene.h"
#include "solver/cache.h"
#include "solver/crowd.h"

// The gap that the body keeps from walls and ceilings. The feet keep none.
#define SOLVER_SKIN_METRES 0.01f

typedef struct solver_hull {
  float radius, height; // the height is at least twice the radius
  float step_height, snap_distance;
  float min_ground_y; // the cosine of the slope limit
  bool flat_foot;     // see solver/sole.h
  char axis;          // 'x' or 'z' for a body that may be freed only along that and up, as in a side view; otherwise 0
} solver_hull;

// Starts zeroed, then `solver_place`. It has no padding, so it can be hashed and saved as bytes.
typedef struct solver_body {
  lope_vec3 position; // the feet
  vec3s velocity;
  vec3s ground_normal; // meaningful while grounded, as are the next two
  uint32_t ground;     // a collider's id; 0 when wedged between other characters
  float contact_rise;  // how far above the feet the ground is touched: the feet sink round an edge
  uint32_t crusher;    // the collider that is crushing the body, or 0
  bool grounded;
  uint8_t flags; // the solver's own
  uint8_t unused[2];
} solver_body;

// One for each thread, used with one scene.
typedef struct solver_scratch solver_scratch;

// The allocator must outlast the scratch.
solver_scratch *solver_scratch_create(const lope_allocator *memory);
void solver_scratch_destroy(solver_scratch *scratch);

// Whether an allocation failed since this was last asked. The call that needed it left its body where it was.
bool solver_scratch_take_failure(solver_scratch *scratch);

typedef struct solver_contact {
  lope_vec3 point;
  vec3s normal;
  uint32_t collider; // 0 for another character
  uint32_t surface, character;
  float depth; // negative for a gap
} solver_contact;

#define SOLVER_MAX_INTRUDERS 16

// A collider with a mass that overlaps the body in this tick: see intruders.h.
typedef struct solver_intruder {
  solver_contact contact; // where it was first found
  lope_pose pose;         // at which it only touches
  double time;            // how far through the tick it was found
  int shifts;
  bool overlooked; // it is too deep in to have such a pose
} solver_intruder;

// Settling fills it, and it holds for the rest of that tick.
typedef struct solver_intruders {
  const collide_collider *ridden; // the rigid body that carries this one, or NULL
  int count;
  bool overflowed; // then all that are not listed are overlooked
  solver_intruder list[SOLVER_MAX_INTRUDERS];
} solver_intruders;

typedef struct solver_context {
  const collide_scene *scene;
  solver_scratch *scratch;
  solver_cache *cache;          // may be NULL
  const solver_crowd *crowd;    // NULL unless this character is solid
  uint32_t self;                // its id in the crowd
  const collide_filter *filter; // what the body passes through, or NULL for the scene's own filter
  solver_intruders *intruders;  // with NULL, a collider that has a mass is like any other
  const lope_quat *frame;       // NULL for the world's
} solver_context;

// Calls add to a report that starts zeroed.
typedef struct solver_report {
  bool landed, hit_wall, hit_ceiling;
  bool stuck, crushed;     // set on every tick for which it is so
  bool near_mover, shoved; // a collider was moving near the body, or into it
  uint32_t crushed_by;     // a collider's id
  float landing_speed;     // downward
  float step;              // the height of a discrete step that was taken, negative for one down; 0 on slopes
  float stair_rise;        // how far the feet rose over steps and round their edges, as opposed to along slopes
  vec3s wall_normal;
  vec3s first_normal;  // of the first wall or ceiling that it met, even if it slid past; 0 for none
  lope_vec3 hit_place; // of the feet, there
  float carried_turn;  // the change of yaw that a turning platform gave
} solver_report;

typedef enum solver_mode {
  SOLVER_WALK, // grounded: a level move with steps and snapping, which may walk off an edge
  SOLVER_FALL, // airborne: slides and lands, and gains no foothold on a steep face
  SOLVER_FLY,  // free sweep and slide; grounded only when it ends resting on ground
} solver_mode;

// Puts the body somewhere, as a spawn or a teleport does. It keeps its velocity.
void solver_place(solver_body *body, lope_vec3 position);

// Whether it has not been settled since.
bool solver_is_placed(const solver_body *body);

// Once a tick, before the rules. Carries a rider, lets moving colliders push or crush, notices ground that has gone,
// frees a body that overlaps or reports it stuck, and finds the ground under one that was placed on a floor.
void solver_settle(const solver_context *context, const solver_hull *hull, solver_body *body, solver_report *report);

// The same for a body that a collider takes along although it stands on nothing. Returns whether it may have changed or
// turned the body.
bool solver_settle_carried(const solver_context *context, const solver_hull *hull, uint32_t carrier, solver_body *body,
                           solver_report *report);

// Moves by `delta` as far as the scene allows, and takes from the velocity its part into what was hit.
void solver_move(const solver_context *context, const solver_hull *hull, solver_body *body, solver_mode mode,
                 vec3s delta, solver_report *report);

// A body that has been turned into the context's frame from one close to it, by which no part of its hull has swung
// further than `swing`, is eased clear of what it meets. One that is grounded looks for its ground again. False, with
// the body unchanged, when there is no room. `from` is where its feet would be if its foot had not swung.
bool solver_turn(const solver_context *context, const solver_hull *hull, lope_vec3 from, double swing, bool feet_moved,
                 solver_body *body);

// Takes intruders, or NULL, along into a new frame.
void solver_turn_intruders(solver_intruders *all, lope_quat turn);

// The velocity that a collider gives to what it carries at a place, as `collide_velocity_at` has it.
static inline vec3s solver_velocity_at(const solver_context *context, const collide_collider *collider, lope_vec3 place,
                                       float dt, bool on_surface) {
  lope_vec3 velocity = collide_velocity_at(collider, collide_from_frame(context->frame, place), dt, on_surface);
  return vec_narrow(collide_into_frame(context->frame, velocity));
}

// The velocity of the ground under the body in this tick, which take-off passes on. Zero when there is no ground.
// Ask before clearing `grounded`, or of a copy of the body from before it walked off.
vec3s solver_ground_velocity(const solver_context *context, const solver_body *body, float dt);

// The number of the surface that a grounded body stands on, or 0.
uint32_t solver_ground_surface(const solver_context *context, const solver_hull *hull, const solver_body *body);

// A ray that passes through what the body does, and meets what is one-way only from above.
static inline bool solver_raycast(const solver_context *context, lope_vec3 from, lope_vec3 delta, lope_hit *hit) {
  return collide_raycast_in(context->scene, context->frame, context->filter ? context->filter : context->scene->filter,
                            from, delta, hit);
}

// Whether the hull has room with its feet at `position`.
bool solver_fits(const solver_context *context, const solver_hull *hull, lope_vec3 position);

typedef struct solver_hit {
  float fraction;     // of the delta; 1 on a miss
  lope_vec3 position; // of the feet
  lope_vec3 point;    // where the hull touches
  vec3s normal;       // from the point toward the hull
  uint32_t collider;  // 0 for another character
  uint32_t surface, character;
} solver_hit;

// Moves the hull in a straight line until it hits something. A surface that it starts by touching stops it only when
// it moves into that surface. `hit` is filled on a miss too.
bool solver_sweep(const solver_context *context, const solver_hull *hull, lope_vec3 from, vec3s delta, solver_hit *hit);

// Stores up to `capacity` of the places where the hull touches the scene, and returns how many it stored.
size_t solver_contacts(const solver_context *context, const solver_hull *hull, lope_vec3 position,
                       solver_contact *contacts, size_t capacity);

// The same, with one for each thing where several touch from one side. If nothing touches on the side that `lead`
// points to, the nearest thing there counts, up to that far off.
size_t solver_touches(const solver_context *context, const solver_hull *hull, lope_vec3 position, vec3s lead,
                      solver_contact *contacts, size_t capacity);

// Visits all that reaches into the hull or holds it, some of it more than once: a collider's part, or a character.
typedef void solver_overlap_visitor(void *user, collide_part part, uint32_t character);
void solver_each_overlap(const solver_context *context, const solver_hull *hull, lope_vec3 position,
                         solver_overlap_visitor *visit, void *user);

// An upright capsule of the host's, which has no skin. The two calls below are as their namesakes above.
typedef struct solver_probe {
  lope_vec3 foot;
  double radius, height;
} solver_probe;

bool solver_probe_sweep(const solver_context *context, solver_probe probe, lope_vec3 delta, solver_hit *hit);
void solver_probe_each_overlap(const solver_context *context, solver_probe probe, solver_overlap_visitor *visit,
                               void *user);

#endif
